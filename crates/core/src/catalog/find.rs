//! Solids and tilings from the catalog, by id or name or all at once.

use super::{enumerated, named_solid, named_tiling, solids, tiling, unknown_solid, unknown_tiling};
use crate::error::{Error, Result, ensure, fault, quote};
use crate::limits;
use crate::solid::Solid;
use crate::tiling::Tiling;
use std::path::Path;

/// Whether the text can only mean a file. Names ignore punctuation, so a file called `j.1` must come
/// before the solid J1.
pub fn is_path(text: &str) -> bool {
    text.contains(['/', '\\']) || text.contains('.') && Path::new(text).exists()
}

fn by_name<T>(
    text: &str,
    named: impl Fn(&str) -> Result<Option<T>>,
    unknown: fn(&str) -> Error,
) -> Result<T> {
    let is_file =
        || fault!(Unsupported: "{} is a path; `rollatlas_formats::Finder` reads files", quote(text));
    if is_path(text) {
        return Err(is_file());
    }
    named(text)?.ok_or_else(|| if Path::new(text).exists() { is_file() } else { unknown(text) })
}

impl Solid {
    /// The solid with this id (`j1`) or name (`square pyramid`). `rollatlas_formats::Finder` takes files too.
    pub fn find(text: &str) -> Result<Solid> {
        by_name(text, named_solid, unknown_solid)
    }

    /// The catalog's 129 solids.
    pub fn all() -> Vec<Solid> {
        solids().to_vec()
    }
}

impl Tiling {
    /// The tiling with this id (`1u07`) or these vertex types (`3.4.6.4`). `rollatlas_formats::Finder` takes files too.
    pub fn find(text: &str) -> Result<Tiling> {
        by_name(text, |text| named_tiling(text, &|_, _| Ok(None)), unknown_tiling).map(tiling)
    }

    /// Every k-uniform tiling with k ≤ `max_k`, mirror images counted once, ordered by k and id.
    /// Their number doubles with each k, and `max_k` must be from 1 to 20.
    pub fn enumerate(max_k: u32) -> Result<Vec<Tiling>> {
        ensure!((1..=limits::MAX_K).contains(&max_k), OutOfRange: "k must be from 1 to {}, not {max_k}", limits::MAX_K);
        Ok(enumerated(max_k).into_iter().map(|(id, form)| Tiling::new(id, form)).collect())
    }
}
