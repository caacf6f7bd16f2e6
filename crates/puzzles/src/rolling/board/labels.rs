//! Which face of the solid a tile's label names.

use crate::die::{self, Die};
use rollatlas_core::error::{Result, fault};
use rollatlas_core::map::Face;
use rollatlas_core::shapes::Polygons;
use rollatlas_core::solid::{Solid, area_vector};

/// What a label is compared with.
#[derive(Clone)]
pub enum Labels {
    /// The pips on top of a die.
    Pips(Box<Die>),
    /// The number of the face that is down.
    Down,
    /// The number of the face on top, for each face that is down.
    Top(Vec<Face>),
}

impl Labels {
    /// Pips for the cube, and else the face that is down.
    pub fn usual(solid: &Solid, left_handed: bool) -> Labels {
        if solid.id() == die::pair().solid.id() {
            Labels::Pips(Box::new(Die::new(left_handed)))
        } else {
            Labels::Down
        }
    }

    /// Labels that name the face on top. For the cube they are its pips.
    pub fn on_top(solid: &Solid, left_handed: bool) -> Result<Labels> {
        match Labels::usual(solid, left_handed) {
            Labels::Down => Labels::top(solid),
            pips => Ok(pips),
        }
    }

    pub(crate) fn top(solid: &Solid) -> Result<Labels> {
        let normals: Vec<_> =
            solid.map.faces().map(|face| area_vector(&solid.corners(face)).normalize()).collect();
        let slack = (4.0 * solid.tolerance().share()).max(1e-6);
        let opposite = |face: Face| {
            solid.map.faces().find(|other| (normals[face.index()] + normals[other.index()]).norm() < slack)
        };
        let tops = solid.map.faces().map(|face| {
            opposite(face)
                .ok_or_else(|| fault!(OutOfRange: "{} has no top when face {} is down", solid.id(), face.0))
        });
        tops.collect::<Result<_>>().map(Labels::Top)
    }
}
