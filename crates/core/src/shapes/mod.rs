//! The shapes of polygons. Floats are compared here, once, to number them; from there on integers decide.
//!
//! An *outline* is a polygon with one side marked: its corners counter-clockwise from that side's start.

mod boxes;
mod comparison;
mod measure;
mod polygons;
mod precision;
mod reading;
mod sorting;

pub use boxes::{Bounds, Boxes, bounds};
pub use comparison::NearMiss;
pub(crate) use comparison::{Comparison, Size, Specimens};
pub use measure::{Difference, Profile, distance};
pub use polygons::Polygons;
pub use precision::{Precision, Tolerance};
pub use reading::Shapes;

use crate::map::{Dart, Map};
use nalgebra::{Complex, Vector2};
use std::f64::consts::TAU;

/// A point or a vector in the plane.
pub type Vec2 = Vector2<f64>;

/// Corners in order.
pub type Polygon = Vec<Vec2>;

/// Each side, as the vector along it.
pub fn sides(polygon: &[Vec2]) -> impl Iterator<Item = Vec2> + Clone + '_ {
    (0..polygon.len()).map(|side| polygon[(side + 1) % polygon.len()] - polygon[side])
}

/// Each side, as its two ends.
pub fn edges(polygon: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> + Clone + '_ {
    (0..polygon.len()).map(|side| [polygon[side], polygon[(side + 1) % polygon.len()]])
}

/// The length of its longest side.
pub fn longest_side(polygon: &[Vec2]) -> f64 {
    sides(polygon).map(|side| side.norm()).fold(0.0, f64::max)
}

/// The length of the shortest side of any of the polygons.
pub fn shortest_side(polygons: &[Polygon]) -> f64 {
    polygons.iter().flat_map(|polygon| sides(polygon)).map(|side| side.norm()).fold(f64::MAX, f64::min)
}

/// The corners of the polygon that begins at `start` and has these sides.
pub fn walk(start: Vec2, sides: impl Iterator<Item = Vec2>) -> Polygon {
    sides.scan(start, |corner, side| Some(std::mem::replace(corner, *corner + side))).collect()
}

/// Positive if the corners run counter-clockwise.
pub fn area(polygon: &[Vec2]) -> f64 {
    polygon.windows(2).map(|pair| (pair[0] - polygon[0]).perp(&(pair[1] - polygon[0]))).sum::<f64>() / 2.0
}

/// How often the polygon winds counter-clockwise round a point that is on none of its sides.
pub fn winding(polygon: &[Vec2], point: Vec2) -> i32 {
    let crossing = |(from, to): (&Vec2, &Vec2)| {
        let (side, passes) = (to - from, (from.y > point.y) != (to.y > point.y));
        let is_on_the_right = (side.perp(&(point - from)) > 0.0) == (side.y > 0.0);
        if passes && is_on_the_right { side.y.signum() as i32 } else { 0 }
    };
    polygon.iter().zip(polygon.iter().cycle().skip(1)).map(crossing).sum()
}

/// How far a point is from the side between two others.
pub fn distance_to_side(point: Vec2, [from, to]: [Vec2; 2]) -> f64 {
    let along = ((point - from).dot(&(to - from)) / (to - from).norm_squared()).clamp(0.0, 1.0);
    (point - from - (to - from) * along).norm()
}

/// The centre of its area.
pub fn centre(polygon: &[Vec2]) -> Vec2 {
    let moment = |pair: &[Vec2]| {
        (pair[0] + pair[1] - 2.0 * polygon[0]) * (pair[0] - polygon[0]).perp(&(pair[1] - polygon[0]))
    };
    polygon[0] + polygon.windows(2).map(moment).sum::<Vec2>() / (6.0 * area(polygon))
}

/// The angle inside a counter-clockwise polygon at one corner, in radians.
pub fn angle(polygon: &[Vec2], corner: usize) -> f64 {
    let [after, before] =
        [1, polygon.len() - 1].map(|step| polygon[(corner + step) % polygon.len()] - polygon[corner]);
    after.perp(&before).atan2(after.dot(&before)).rem_euclid(TAU)
}

/// With sides of length 1.
pub fn regular(sides: usize) -> Polygon {
    let radius = 0.5 / (TAU / 2.0 / sides as f64).sin();
    (0..sides)
        .map(|corner| (TAU * corner as f64 / sides as f64).sin_cos())
        .map(|(y, x)| Vec2::new(x, y) * radius)
        .collect()
}

/// The outline at one of a polygon's chambers: 2i is side i, and 2i + 1 is side i of its mirror image.
pub fn outline(polygon: &[Vec2], chamber: usize) -> Polygon {
    let (count, side) = (polygon.len(), chamber / 2);
    let mirrored =
        |step: usize| polygon[(side + 1 + count - step) % count].component_mul(&Vec2::new(1.0, -1.0));
    (0..count)
        .map(|step| if chamber.is_multiple_of(2) { polygon[(side + step) % count] } else { mirrored(step) })
        .collect()
}

fn complex(point: Vec2) -> Complex<f64> {
    Complex::new(point.x, point.y)
}

fn turned(point: Vec2, by: Complex<f64>) -> Vec2 {
    let image = complex(point) * by;
    Vec2::new(image.re, image.im)
}

/// An outline turned and moved, so that its marked side begins at `start` and points `along`.
pub fn laid(outline: &[Vec2], start: Vec2, along: Vec2) -> Polygon {
    let turn = complex(along.normalize()) / complex((outline[1] - outline[0]).normalize());
    outline.iter().map(|corner| start + turned(corner - outline[0], turn)).collect()
}

/// The ways to lay a solid or a period on another that is glued alike: for each, the other's dart under each of
/// its own darts. `map` must be numbered breadth first, and dart 0 is laid on each of the `roots`.
pub(crate) fn matchings(
    map: &Map,
    other: &Map,
    roots: impl Iterator<Item = Dart>,
) -> impl Iterator<Item = Vec<Dart>> {
    roots.map(|root| other.rooted(root)).filter(move |(rooted, _)| rooted == map).map(|(_, darts)| darts)
}

/// A measure as tables give it: six decimals, which are the same on every platform.
pub fn rounded(measure: f64) -> f64 {
    (measure * 1e6).round() / 1e6
}

/// A coordinate as forms and files spell it: twelve decimals at most, and no negative zero.
pub fn spelt(coordinate: f64) -> f64 {
    (coordinate * 1e12).round() / 1e12 + 0.0
}
