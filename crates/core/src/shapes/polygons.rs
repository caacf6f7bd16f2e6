//! What the rule of fit asks of a solid's faces and of a floor's tiles.

use super::{Polygon, Shapes, Tolerance, regular};
use crate::map::{Dart, Map};

/// Glued polygons whose darts have shapes.
pub trait Polygons {
    /// What a message calls one of the polygons.
    fn noun(&self) -> &'static str;

    /// How they are glued.
    fn map(&self) -> &Map;

    /// Darts have the same shape if a turn and a move take one, with its polygon, to the other. Where no shapes were
    /// measured it is the number of sides.
    fn shape(&self, dart: Dart) -> u32;

    /// The shapes that were measured. Polygons that are regular by construction have none.
    fn shapes(&self) -> Option<&Shapes>;

    /// Whether all are regular, with sides of one length.
    fn are_regular(&self) -> bool {
        self.shapes().is_none()
    }

    /// The polygon whose side 0 has this shape.
    fn outline(&self, shape: u32) -> Polygon {
        self.shapes().map_or_else(|| regular(shape as usize), |shapes| shapes.outline(shape).clone())
    }

    /// The tolerance by which the shapes were sorted.
    fn tolerance(&self) -> Tolerance {
        self.shapes().map_or(Tolerance::EXACT, |shapes| shapes.tolerance)
    }

    /// How far the rounding in a file may have moved one end of a side against the other.
    fn rounding(&self) -> f64 {
        self.shapes().map_or(0.0, |shapes| shapes.rounding)
    }
}
