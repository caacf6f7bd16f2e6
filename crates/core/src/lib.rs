//! Rolls convex regular-faced solids on periodic tilings, and decides exactly where they can go.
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
//! Tables, figures and puzzles are the work of the `rollatlas` program.

#![forbid(unsafe_code)]
#![warn(missing_docs)]
#![cfg_attr(test, allow(clippy::disallowed_methods))]

mod api;

pub use api::*;
pub use error::{Error, ErrorKind};
pub use lattice::{Lattice, Shift};
pub use map::Face;
pub use roll::{
    Area, Certificate, Class, Coverage, Destination, Move, Properties, Share, Stance, Start, Verdict,
};
pub use tiling::{Cell, Tile, Wallpaper};

// The workings, which the other crates of rollatlas share. They are no part of the API, and may
// change in any release. Each uses only those before it.
#[doc(hidden)]
pub mod error;

#[doc(hidden)]
pub mod limits;

#[doc(hidden)]
pub mod input;

#[doc(hidden)]
pub mod stop;

#[doc(hidden)]
pub mod map;

#[doc(hidden)]
pub mod lattice;

#[doc(hidden)]
pub mod solid;

#[doc(hidden)]
pub mod tiling;

#[doc(hidden)]
pub mod formats;

#[doc(hidden)]
pub mod catalog;

#[doc(hidden)]
pub mod roll;

#[doc(hidden)]
pub mod grid;

#[doc(hidden)]
pub mod nets;

#[doc(hidden)]
pub mod grow;

#[doc(hidden)]
pub mod refute;

#[doc(hidden)]
pub mod settle;

/// A checksum of this crate's source, which changes with any algorithm.
#[doc(hidden)]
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
