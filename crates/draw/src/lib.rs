//! The pictures of rollatlas: sheets, films and explanations. Everything is drawn once, as SVG
//! with its text in outlines. The feature `render` adds PNG, PDF and GIF.
//!
//! This crate serves the other crates of rollatlas, and its interface may change in any release.

#![forbid(unsafe_code)]

mod adjacency;
pub mod body;
mod canvas;
pub mod film;
mod floor;
mod font;
#[cfg(feature = "render")]
mod format;
pub mod frame;
mod hatch;
mod interior;
pub mod legend;
pub mod look;
pub mod markup;
pub mod names;
mod nets;
pub mod page;
pub mod palette;
pub mod patch;
#[cfg(feature = "render")]
pub mod pdf;
#[cfg(feature = "render")]
mod png;
pub mod reach;
pub mod route;
pub mod scene;
pub mod sheet;
mod symmetry;
pub mod text;
#[cfg(feature = "render")]
mod tree;
pub mod why;

pub use body::solid_figure;
pub use canvas::Canvas;
pub use floor::tiling_figure;
#[cfg(feature = "render")]
pub use format::Format;
pub use look::Look;
pub use names::typeset;
pub use nets::tessellation_figure;
pub use patch::patch_figure;
pub use sheet::{Overlay, Panel, View, pair_figure};
