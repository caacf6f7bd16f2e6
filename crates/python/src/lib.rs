//! `rollatlas._native`, the compiled part of the Python package. It turns arguments into the core's
//! types and answers into Python's, and decides nothing. Doc comments on what it exports are docstrings.

#![cfg(feature = "extension")]
#![forbid(unsafe_code)]

mod area;
mod arguments;
mod classify;
mod explore;
mod floors;
mod pair;
mod settle;
mod solid;
mod tiling;
mod values;
mod work;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        area::Area,
        classify::classify,
        explore::{Exploration, explore},
        floors::floors,
        pair::{Pair, inspect},
        settle::settle,
        solid::{Solid, solids},
        tiling::{Tiling, tilings},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
