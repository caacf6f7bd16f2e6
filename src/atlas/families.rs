//! The headings under which the matrix lists solids and tilings, and the other names of the duals.

use rollatlas_core::catalog::{self, Family, Names};
use rollatlas_core::map::Face;
use rollatlas_core::solid::Solid;
use rollatlas_core::tiling::Tiling;

pub fn of_solid(solid: &Solid) -> &'static str {
    let id = solid.id();
    match Family::of(solid) {
        Family::Irregular if id.starts_with("solid_") => "Other irregular solids",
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

/// The dual of a uniform solid is also found as that, and by its face configuration, such as `V3.4.3.4`.
pub fn names(solid: &Solid) -> Names {
    let mut names = Names::of_solid(solid);
    if solid.is_regular() {
        return names;
    }
    let degrees = solid.map.darts_of(Face(0)).map(|dart| solid.map.around(dart).count().to_string());
    let configuration = degrees.collect::<Vec<_>>().join(".");
    let named = |name: &str| catalog::named_solid(name).ok().flatten();
    let as_dual = format!("V{configuration}");
    if named(&as_dual).is_some_and(|own| own.id() == solid.id().trim_end_matches("_mirror")) {
        names.all.push(as_dual);
        names.all.extend(named(&configuration).map(|uniform| format!("{}_dual", uniform.id())));
    }
    names
}
