//! The rows that `solids` and `tilings` print.

use super::rows::TilingRow;
use rollatlas_core::catalog;
use rollatlas_core::solid::Solid;
use rollatlas_core::tiling::Form;
use serde::Serialize;
use std::collections::BTreeMap;

pub const OF_SOLIDS: &[&str] = &["solid", "name", "faces", "edges", "vertices", "face_types"];
pub const OF_TILINGS: &[&str] = &["tiling", "k", "vertex_types", "name", "cells", "chiral", "symmetry"];

/// A solid's fields, with which `solids.csv` begins too.
pub(super) fn solid_fields(solid: &Solid) -> impl Serialize + Send + use<> {
    let counts = (solid.map.face_count(), solid.map.dart_count() / 2, solid.points.len());
    (solid.id().to_string(), solid.name().to_string(), counts)
}

/// The face types are as in `4{3}+1{4}`.
pub fn of_solid(solid: &Solid) -> impl Serialize + Send + use<> {
    let mut by_sides = BTreeMap::<usize, usize>::new();
    solid.map.faces().for_each(|face| *by_sides.entry(solid.map.sides(face)).or_default() += 1);
    let types: Vec<String> = by_sides.iter().map(|(sides, count)| format!("{count}{{{sides}}}")).collect();
    (solid_fields(solid), types.join("+"))
}

pub fn of_tiling(form: &Form) -> impl Serialize + Send + use<> {
    let row = TilingRow::new(&catalog::tiling(form.clone()));
    (row.tiling, row.k, row.vertex_types, catalog::full_name(form), row.cells, row.chiral, row.symmetry)
}
