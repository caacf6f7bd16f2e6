//! The headings under which the matrix lists solids and tilings, and their names in the literature's notations.

use rollatlas_core::catalog::is_nameless;
use rollatlas_core::catalog::{self, Family, Names};
use rollatlas_core::map::{Dart, Face};
use rollatlas_core::solid::Solid;
use rollatlas_core::tiling::Tiling;

pub fn of_solid(solid: &Solid) -> &'static str {
    let id = solid.id();
    match Family::of(solid) {
        Family::Irregular if is_nameless(id) => "Other irregular solids",
        Family::Irregular if id.starts_with("box_") => "Boxes",
        Family::Irregular if id.starts_with("bipyramid_") => "Bipyramids",
        Family::Irregular if id.contains("trapezohedron") => "Trapezohedra",
        Family::Irregular => "Catalan solids",
        _ if id.ends_with("_mirror") => "Mirror images",
        Family::Platonic => "Platonic solids",
        Family::Archimedean => "Archimedean solids",
        Family::Johnson(_) => "Johnson solids",
        Family::Prismatic => "Prisms and antiprisms",
    }
}

/// Tilings by regular polygons have none: they go by their k.
pub fn of_tiling(tiling: &Tiling) -> Option<&'static str> {
    let family = if tiling.id().starts_with("floor_") { "Irregular floors" } else { "Laves tilings" };
    (!tiling.is_regular()).then_some(family)
}

/// A uniform solid is also found by its vertex configuration, such as `3.4.3.4`. Its dual is found as that, and by its
/// face configuration, `V3.4.3.4`.
pub fn names(solid: &Solid) -> Names {
    let map = &solid.map;
    let dotted = |sizes: Vec<usize>| Vec::from_iter(sizes.iter().map(usize::to_string)).join(".");
    let named = |name: &str| catalog::named_solid(name).ok().flatten();
    let names_it =
        |name: &str| named(name).is_some_and(|found| found.id() == solid.id().trim_end_matches("_mirror"));
    let mut names = Names::of_solid(solid);
    if solid.is_regular() {
        let vertex = dotted(map.around(Dart(0)).map(|dart| map.size(dart)).collect());
        names.all.extend(names_it(&vertex).then_some(vertex));
        return names;
    }
    let face = dotted(map.darts_of(Face(0)).map(|dart| map.around(dart).count()).collect());
    let as_dual = format!("V{face}");
    if names_it(&as_dual) {
        names.all.push(as_dual);
        names.all.extend(named(&face).map(|uniform| format!("{}_dual", uniform.id())));
    }
    names
}
