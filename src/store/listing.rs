//! The rows that `solids` and `tilings` print.

use rollatlas_core::catalog;
use rollatlas_core::solid::Solid;
use rollatlas_core::tiling::{Form, Hand, Wallpaper};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
pub struct SolidListing {
    solid: String,
    name: String,
    faces: usize,
    edges: usize,
    vertices: usize,
    /// As in `4{3}+1{4}`.
    face_types: String,
}

impl SolidListing {
    pub const HEADINGS: &[&str] = &["solid", "name", "faces", "edges", "vertices", "face_types"];

    pub fn new(solid: &Solid) -> SolidListing {
        let mut by_sides = BTreeMap::<usize, usize>::new();
        for face in solid.map.faces() {
            *by_sides.entry(solid.map.sides(face)).or_default() += 1;
        }
        let types: Vec<String> =
            by_sides.iter().map(|(sides, count)| format!("{count}{{{sides}}}")).collect();
        SolidListing {
            solid: solid.id().to_string(),
            name: solid.name().to_string(),
            faces: solid.map.face_count(),
            edges: solid.map.dart_count() / 2,
            vertices: solid.points.len(),
            face_types: types.join("+"),
        }
    }
}

#[derive(Serialize)]
pub struct TilingListing {
    tiling: String,
    k: usize,
    vertex_types: String,
    name: String,
    cells: usize,
    chiral: bool,
    symmetry: Wallpaper,
}

impl TilingListing {
    pub const HEADINGS: &[&str] = &["tiling", "k", "vertex_types", "name", "cells", "chiral", "symmetry"];

    pub fn new(form: &Form) -> TilingListing {
        let tiling = catalog::tiling(form.clone());
        TilingListing {
            tiling: tiling.id().to_string(),
            k: form.vertex_types.len(),
            vertex_types: form.name(),
            name: catalog::full_name(form),
            cells: tiling.map.face_count(),
            chiral: form.hand != Hand::Achiral,
            symmetry: tiling.symmetry(),
        }
    }
}
