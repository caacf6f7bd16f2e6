//! The Laves tilings, which are the duals of the uniform ones, and the recognition of a floor as one of them.

use super::tilings::{thesis_tilings, tiling};
use crate::error::{Result, ensure};
use crate::lattice::Shift;
use crate::map::Dart;
use crate::shapes::{self, Polygon, Tolerance};
use crate::tiling::{Form, Hand, Tile, Tiling};
use std::sync::LazyLock;

/// The floor whose corners are the centres of a uniform tiling's tiles.
pub(super) fn dual(form: &Form) -> Result<Form> {
    let uniform = tiling(form.clone());
    ensure!(uniform.is_regular() && uniform.k() == 1, UnknownName: "{} is no uniform tiling, and only those have a dual here", uniform.id);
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
        map.darts().filter(|&dart| map.around(dart).all(|own| own >= dart)).map(round).collect();
    Form::of_polygons(uniform.period, &polygons, Tolerance::EXACT)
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

/// The Laves tiling that a floor is within its tolerance of, or else the floor itself.
pub fn shaped_floor(form: Form) -> Form {
    if form.is_regular() {
        return form;
    }
    let own = Tiling::new(String::new(), form.clone());
    if own.tolerance().is_widened() {
        return form;
    }
    let alike = with_originals()
        .iter()
        .map(|(laves, _)| laves)
        .filter(|laves| laves.vertex_types == form.vertex_types);
    let hands =
        alike.flat_map(|laves| [Some(laves.clone()), (laves.hand != Hand::Achiral).then(|| laves.mirror())]);
    let is_it = |laves: &Form| {
        let other = Tiling::new(String::new(), laves.clone());
        let outlines = (&other.map, |dart| other.outline(other.shape(dart)));
        shapes::deviation((&own.map, |dart| own.outline(own.shape(dart))), outlines, other.map.darts())
            .is_some_and(|distance| distance <= own.tolerance().share())
    };
    hands.flatten().find(is_it).unwrap_or(form)
}
