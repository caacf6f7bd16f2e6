//! The shapes of polygons. Floats are compared here, once, to number them; from there on integers decide.
//!
//! An *outline* is a polygon with one side marked: its corners counter-clockwise from that side's start.
//! Two outlines are laid over each other as well as can be, by least squares. Their distance is then
//! the farthest that a corner is from its partner, as a share of the longest side.

mod sorting;

pub use sorting::Shapes;

use crate::error::{Error, Result, ensure, fault, quote};
use crate::limits;
use crate::map::{Dart, Map};
use nalgebra::{Complex, Vector2};
use std::f64::consts::TAU;
use std::fmt;
use std::str::FromStr;

/// A point or a vector in the plane.
pub type Vec2 = Vector2<f64>;

/// Corners in order.
pub type Polygon = Vec<Vec2>;

/// The distance within which two outlines have the same shape.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub struct Tolerance(f64);

impl Tolerance {
    /// For what is constructed: it allows for the rounding of floats, and no more.
    pub const EXACT: Tolerance = Tolerance(1e-7);

    /// From 0, which stands for [`EXACT`](Tolerance::EXACT), to 0.05.
    pub fn new(share: f64) -> Result<Tolerance> {
        ensure!((0.0..=limits::TOLERANCE).contains(&share), OutOfRange: "a tolerance is from 0 to 5%, as in 0.001 or 0.1%");
        Ok(Tolerance(share.max(Tolerance::EXACT.0)))
    }

    /// As a share of the longest side.
    pub fn share(self) -> f64 {
        self.0
    }

    /// Whether it is wider than that of a file. A built-in entry is exact, so what is read with such a
    /// tolerance is not taken for an irregular one: it would fit less than the user has allowed.
    pub fn is_widened(self) -> bool {
        self > Tolerance::default()
    }
}

/// That of a file: 0.1%.
impl Default for Tolerance {
    fn default() -> Tolerance {
        Tolerance(1e-3)
    }
}

/// `0.001` or `0.1%`.
impl FromStr for Tolerance {
    type Err = Error;

    fn from_str(text: &str) -> Result<Tolerance> {
        let (number, unit) = text.trim().strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
        let number: f64 = number
            .trim()
            .parse()
            .map_err(|_| fault!("{} is not a share such as 0.001 or 0.1%", quote(text)))?;
        Tolerance::new(number / unit)
    }
}

impl fmt::Display for Tolerance {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Each side, as the vector along it.
pub fn sides(polygon: &[Vec2]) -> impl Iterator<Item = Vec2> + Clone + '_ {
    (0..polygon.len()).map(|side| polygon[(side + 1) % polygon.len()] - polygon[side])
}

/// The length of its longest side.
pub fn longest_side(polygon: &[Vec2]) -> f64 {
    sides(polygon).map(|side| side.norm()).fold(0.0, f64::max)
}

/// Positive if the corners run counter-clockwise.
pub fn area(polygon: &[Vec2]) -> f64 {
    polygon.windows(2).map(|pair| (pair[0] - polygon[0]).perp(&(pair[1] - polygon[0]))).sum::<f64>() / 2.0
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

fn centred(polygon: &[Vec2]) -> Polygon {
    let mean = polygon.iter().sum::<Vec2>() / polygon.len() as f64;
    polygon.iter().map(|corner| corner - mean).collect()
}

/// The root of the mean square of the corners' distances from their mean.
fn radius(polygon: &[Vec2]) -> f64 {
    (centred(polygon).iter().map(Vec2::norm_squared).sum::<f64>() / polygon.len() as f64).sqrt()
}

/// The factor that gives one outline the size of another.
pub fn scale_between(from: &[Vec2], to: &[Vec2]) -> f64 {
    radius(to) / radius(from)
}

/// `outline`, scaled, turned and moved to lie over `other`, which is centred.
fn over(outline: &[Vec2], scale: f64, other: &[Vec2]) -> Polygon {
    let own = centred(outline);
    let agreement: Complex<f64> =
        own.iter().zip(other).map(|(&own, &other)| complex(other) * complex(own).conj()).sum();
    let turn = Complex::from_polar(scale, agreement.arg());
    own.into_iter().map(|corner| turned(corner, turn)).collect()
}

/// The distance of `outline`, times `scale`, from `other`. It is infinite if their sides differ in number.
pub fn distance(outline: &[Vec2], scale: f64, other: &[Vec2]) -> f64 {
    if outline.len() != other.len() {
        return f64::INFINITY;
    }
    let other = centred(other);
    let own = over(outline, scale, &other);
    let farthest = own.iter().zip(&other).map(|(own, other)| (own - other).norm()).fold(0.0, f64::max);
    farthest / longest_side(&own).max(longest_side(&other))
}

/// How far a solid or a period is from another, if they are glued alike: the greatest distance between
/// two of their polygons. `own` must be numbered breadth first. Each comes with the outline at a dart.
pub(crate) fn deviation(
    (own, own_outline): (&Map, impl Fn(Dart) -> Polygon),
    (other, other_outline): (&Map, impl Fn(Dart) -> Polygon),
    roots: impl Iterator<Item = Dart>,
) -> Option<f64> {
    let alike = roots.map(|root| other.rooted(root)).filter(|(map, _)| map == own);
    let farthest = |(_, old): (Map, Vec<Dart>)| {
        let firsts = own.faces().map(|face| own.dart(face, 0));
        firsts
            .map(|dart| distance(&own_outline(dart), 1.0, &other_outline(old[dart.index()])))
            .fold(0.0, f64::max)
    };
    alike.map(farthest).min_by(f64::total_cmp)
}

/// A measure as tables give it: six decimals, which are the same on every platform.
pub fn rounded(measure: f64) -> f64 {
    (measure * 1e6).round() / 1e6
}

/// A coordinate as forms and files spell it: twelve decimals at most, and no negative zero.
pub fn spelt(coordinate: f64) -> f64 {
    (coordinate * 1e12).round() / 1e12 + 0.0
}
