//! Finds, among many things in the plane, those whose upright bounding boxes meet another.

use super::Vec2;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, Envelope, RTree};

/// An upright box.
pub type Bounds = AABB<[f64; 2]>;

/// The box round some points, with a margin on every side.
pub fn bounds(points: &[Vec2], margin: f64) -> Bounds {
    let around =
        |point: &Vec2| AABB::from_corners(point.add_scalar(-margin).into(), point.add_scalar(margin).into());
    points.iter().fold(AABB::new_empty(), |bounds, point| bounds.merged(&around(point)))
}

/// Items, each in a box.
pub struct Boxes<T>(RTree<GeomWithData<Rectangle<[f64; 2]>, T>>);

impl<T: Copy> Boxes<T> {
    /// The coordinates must be finite.
    pub fn new(items: impl Iterator<Item = (T, Bounds)>) -> Boxes<T> {
        Boxes(RTree::bulk_load(items.map(|(item, bounds)| GeomWithData::new(bounds.into(), item)).collect()))
    }

    /// The items whose boxes meet this one, in no particular order.
    pub fn meeting(&self, bounds: Bounds) -> impl Iterator<Item = T> {
        self.0.locate_in_envelope_intersecting(&bounds).map(|item| item.data)
    }
}
