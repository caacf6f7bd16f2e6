//! The Laves tilings, which are the duals of the uniform ones, and the recognition of a floor as one of them.

use super::Identified;
use super::embedded::thesis_tilings;
use super::namesakes::DigestId;
use crate::error::{Result, ensure};
use crate::lattice::Shift;
use crate::map::Dart;
use crate::shapes::Polygons;
use crate::shapes::{self, Difference, Polygon, Profile, Tolerance};
use crate::tiling::{Form, Hand, Tile, Tiling};
use std::sync::LazyLock;

/// The floor whose corners are the centres of a uniform tiling's tiles.
pub(super) fn dual(form: &Form) -> Result<Form> {
    let uniform = Tiling::new(String::new(), form.clone());
    ensure!(uniform.is_regular() && uniform.k() == 1, UnknownName: "{} is no uniform tiling, and only those have a dual here", form.name());
    let map = &uniform.map;
    let round = |start: Dart| -> Polygon {
        let mut shift = Shift::ZERO;
        let centre = |dart: Dart| {
            let tile = Tile { cell: map.face(dart), shift };
            shift = shift + uniform.shift[dart.index()];
            uniform.centre(tile)
        };
        map.around(start).map(centre).collect()
    };
    let polygons: Vec<Polygon> =
        map.darts().filter(|&dart| map.around(dart).all(|leaving| leaving >= dart)).map(round).collect();
    Form::of_polygons(uniform.period, &polygons, Tolerance::EXACT.into())
}

/// The eight with irregular tiles, each with the uniform tiling whose dual it is.
pub(super) fn with_originals() -> &'static [(Form, &'static Form)] {
    static ALL: LazyLock<Vec<(Form, &Form)>> = LazyLock::new(|| {
        let duals = thesis_tilings().iter().filter_map(|form| Some((dual(form).ok()?, form)));
        duals.filter(|(dual, _)| !dual.is_regular()).collect()
    });
    &ALL
}

/// The eight Laves tilings with irregular tiles, `1u04_dual` to `1u11_dual`.
pub fn laves_tilings() -> Vec<Form> {
    with_originals().iter().map(|(form, _)| form.clone()).collect()
}

/// The Laves tiling that a form is in either hand, and the uniform tiling whose dual that is.
pub(super) fn as_laves(form: &Form) -> Option<&'static (Form, &'static Form)> {
    form.floor
        .as_ref()
        .filter(|floor| floor.fine_digest.is_none())
        .and_then(|_| with_originals().iter().find(|(laves, _)| laves.digest == form.digest))
}

/// The Laves tiling that a floor is within its tolerance and its rounding of, or else the floor itself.
pub fn shaped_floor(mut form: Form) -> Form {
    if form.is_regular() {
        return form;
    }
    let floor = Tiling::new(String::new(), form.clone());
    let alike = with_originals()
        .iter()
        .map(|(laves, _)| laves)
        .filter(|laves| laves.vertex_types == form.vertex_types && !floor.tolerance().is_widened());
    let hands =
        alike.flat_map(|laves| [Some(laves.clone()), (laves.hand != Hand::Achiral).then(|| laves.mirror())]);
    let is_it = |laves: &Form| {
        let laves = Tiling::new(String::new(), laves.clone());
        let profile = |tiling: &Tiling, dart| Profile::of(&tiling.outline(tiling.shape(dart)));
        let difference = |under: Vec<Dart>| {
            let firsts = floor.map.faces().map(|cell| floor.map.dart(cell, 0));
            let of_tile = |dart: Dart| {
                profile(&floor, dart).difference_at(
                    &profile(&laves, under[dart.index()]),
                    0,
                    [floor.rounding(), 0.0],
                )
            };
            firsts.map(of_tile).fold(Difference::NONE, Difference::and)
        };
        let allowed = floor.tolerance().share().min(Tolerance::default().share());
        shapes::matchings(&floor.map, &laves.map, laves.map.darts())
            .any(|under| difference(under).least() <= allowed)
    };
    hands.flatten().find(is_it).unwrap_or_else(|| {
        // An id of a Laves tiling must mean that tiling, whatever else has its digest.
        if as_laves(&form).is_some() {
            form.lengthen_id();
        }
        form
    })
}

/// The floor that a run has stored under this id. Nothing is derived again that the two say.
pub fn stored_floor(id: &str, text: &str) -> Result<Form> {
    match DigestId::parse(id) {
        Some(id) => Form::stored(text, id.digest, id.fine_digest, id.is_mirror),
        None => Form::of_floor_text(text).map(shaped_floor),
    }
}
