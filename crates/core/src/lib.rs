//! Rolls convex solids on periodic tilings, and decides exactly where they can go.
//!
//! ```
//! use rollatlas_core::{Class, Solid, Tiling, classify};
//!
//! let pyramid = Solid::find("square pyramid")?;
//! let verdict = classify(&pyramid, &Tiling::find("3.3.4.3.4")?);
//! assert_eq!((verdict.class(), verdict.stable()), (Class::Plane, Some(false)));
//!
//! // On how many of the 2-uniform tilings can it reach every tile?
//! let tilings = Tiling::enumerate(2)?.into_iter().filter(|tiling| tiling.k() == 2);
//! assert_eq!(tilings.filter(|tiling| classify(&pyramid, tiling).class() == Class::Plane).count(), 2);
//! # Ok::<(), rollatlas_core::Error>(())
//! ```
//!
//! [`classify`] and [`Classifier`] give verdicts, and quickly. [`Rolling`] gives all else about one
//! pair: components, bases, properties, areas, routes and a certificate. Errors have a kind:
//!
//! ```
//! use rollatlas_core::{ErrorKind, Solid};
//!
//! assert_eq!(Solid::find("cubbe").unwrap_err().kind(), ErrorKind::UnknownName);
//! ```
//!
//! [`settle::settle`] asks whether a solid rolls the plane on any tiling at all, and [`nets::search`]
//! for its nets that tile the plane. [`explore`] rolls it on a finite patch of any floor.
//!
//! Files are read and written by `rollatlas-formats`. Tables, figures and puzzles are the work of the
//! `rollatlas` program.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

// Each module uses only those before it.
pub mod error;

pub mod limits;

pub mod input;

pub mod stop;

pub mod map;

pub mod lattice;

pub mod shapes;

pub mod solid;

pub mod tiling;

pub mod patch;

mod evidence;

pub mod catalog;

pub mod roll;

pub mod explore;

pub mod matrix;

pub mod nets;

pub mod floor;
pub mod own_floors;

mod grow;

pub mod refute;

pub mod settle;

pub mod describe;

pub use error::{Error, ErrorKind};
pub use lattice::{Lattice, Shift};
pub use map::Face;
pub use own_floors as floors;
pub use roll::{
    Area, Certificate, Class, Classifier, Component, Coverage, Destination, Move, Properties, Rolling, Rule,
    Share, Stance, Start, Verdict, classify,
};
pub use solid::Solid;
pub use tiling::{Cell, Tile, Tiling, Wallpaper};

/// A checksum of this crate's source, which changes with any algorithm.
pub fn fingerprint() -> u32 {
    static SOURCE: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/src");
    let mut hasher = crc32fast::Hasher::new();
    let mut folders = vec![&SOURCE];
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        for file in folder.files() {
            hasher.update(file.contents());
        }
    }
    hasher.finalize()
}
