//! Rolls convex solids on periodic tilings, and decides exactly where they can go.
//!
//! ```
//! use rollatlas::{Class, Solid, Tiling, classify};
//!
//! let pyramid = Solid::find("square pyramid")?;
//! let verdict = classify(&pyramid, &Tiling::find("3.3.4.3.4")?);
//! assert_eq!((verdict.class(), verdict.stable()), (Class::Plane, Some(false)));
//!
//! // On how many of the 2-uniform tilings can it reach every tile?
//! let tilings = Tiling::enumerate(2)?.into_iter().filter(|tiling| tiling.k() == 2);
//! assert_eq!(tilings.filter(|tiling| classify(&pyramid, tiling).class() == Class::Plane).count(), 2);
//! # Ok::<(), rollatlas::Error>(())
//! ```
//!
//! This is the API of `rollatlas-core`, with `rollatlas-formats` as [`formats`]; those two build much
//! faster alone. Tables, figures and puzzles are the work of the program, which is [`main`].

#![forbid(unsafe_code)]
#![warn(missing_docs)]

// Each module uses only those before it.
mod disk;

mod store;

mod command_line;
mod explain;

mod figures;

mod atlas;

mod pipeline;

mod cli;

pub use cli::main;
pub use rollatlas_core::*;
pub use rollatlas_formats as formats;
