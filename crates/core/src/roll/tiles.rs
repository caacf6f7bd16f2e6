//! What the rule of fit asks of a floor, periodic or finite, and of a solid.

use crate::map::{Dart, Map};
use crate::patch::Patch;
use crate::shapes::{Polygon, Tolerance};
use crate::solid::Solid;
use crate::tiling::Tiling;

/// Glued polygons whose darts have shapes.
pub trait Tiles {
    /// What a message calls one of the polygons.
    const NOUN: &str;
    /// How they are glued.
    fn map(&self) -> &Map;
    /// The shape of a dart.
    fn shape(&self, dart: Dart) -> u32;
    /// The tile whose side 0 has this shape.
    fn outline(&self, shape: u32) -> Polygon;
    /// That by which the shapes were sorted.
    fn tolerance(&self) -> Tolerance;
    /// How far rounding may have moved one end of a side against the other.
    fn rounding(&self) -> f64;
    /// Whether all are regular, with sides of one length.
    fn is_regular(&self) -> bool;
}

/// A tiling and a solid have all these methods of their own.
macro_rules! by_own_methods {
    ($type:ident, $noun:literal) => {
        impl Tiles for $type {
            const NOUN: &str = $noun;

            #[inline]
            fn map(&self) -> &Map {
                &self.map
            }

            #[inline]
            fn shape(&self, dart: Dart) -> u32 {
                $type::shape(self, dart)
            }

            fn outline(&self, shape: u32) -> Polygon {
                $type::outline(self, shape)
            }

            fn tolerance(&self) -> Tolerance {
                $type::tolerance(self)
            }

            fn rounding(&self) -> f64 {
                $type::rounding(self)
            }

            fn is_regular(&self) -> bool {
                $type::is_regular(self)
            }
        }
    };
}

by_own_methods!(Tiling, "cell");
by_own_methods!(Solid, "face");

impl Tiles for Patch {
    const NOUN: &str = "tile";

    #[inline]
    fn map(&self) -> &Map {
        &self.map
    }

    #[inline]
    fn shape(&self, dart: Dart) -> u32 {
        Patch::shape(self, dart)
    }

    fn outline(&self, shape: u32) -> Polygon {
        self.shapes().outline(shape).clone()
    }

    fn tolerance(&self) -> Tolerance {
        self.shapes().tolerance
    }

    fn rounding(&self) -> f64 {
        self.shapes().rounding
    }

    fn is_regular(&self) -> bool {
        self.shapes().are_regular()
    }
}
