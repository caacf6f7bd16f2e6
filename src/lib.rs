//! Rolls convex regular-faced solids on periodic tilings, and decides exactly where they can go.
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
//! Tables, figures, proofs and puzzles are the work of the `rollatlas` program.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

// In the order of the layers: each imports only from those above it.
mod error;

mod limits;

mod map;

mod lattice;

mod solid;

mod tiling;

mod formats;

mod catalog;

mod roll;

mod tessellate;

mod puzzle;

mod store;

mod figure;

mod pipeline;

mod cli;

mod api;

pub use api::{Classifier, Solid, Tiling, classify};
pub use error::Error;
pub use roll::{Class, Verdict};

// For this package's own binary and benchmark, and no part of the API.
#[doc(hidden)]
pub use {api::plain_classifier, cli::main};
