//! Sorts the outlines of a solid's faces or a floor's tiles into shapes.
//!
//! Closeness is not transitive. A shape is a set of outlines that are all within the tolerance of each
//! other and of no other; where there are no such sets, the polygons are refused.

use super::{Polygon, Tolerance, Vec2, angle, centred, distance, longest_side, outline, over, radius, sides};
use crate::error::{Result, ensure};
use crate::limits;
use std::collections::BTreeMap;
use std::f64::consts::PI;

/// Polygons that differ by less than this share of the tolerance are copies, and count once.
const COPY: f64 = 1.0 / 16.0;
/// The same, once there are [`MANY`] originals. In a large file rounding alone makes thousands of
/// polygons differ by more than [`COPY`], and each would be held against all the others.
const ROUGH_COPY: f64 = 1.0 / 4.0;
const MANY: usize = 128;

/// The shapes of some polygons and of their mirror images, in an order that depends on the shapes alone.
#[derive(Debug, Clone)]
pub struct Shapes {
    /// That by which they were sorted.
    pub tolerance: Tolerance,
    /// For each shape, the mean of its outlines.
    outlines: Vec<Polygon>,
}

/// The chamber of a second polygon that matches `chamber` of the first, if `image` matches its chamber 0.
fn carried(chamber: usize, image: usize, sides: usize) -> usize {
    let side =
        if image.is_multiple_of(2) { image / 2 + chamber / 2 } else { image / 2 + sides - chamber / 2 };
    2 * (side % sides) + (chamber + image) % 2
}

/// The polygons of which all others are copies.
#[derive(Default)]
struct Originals<'a> {
    /// Each with its number among all the polygons, and that of its chamber 0 among the originals' chambers.
    polygons: Vec<(&'a Polygon, usize, usize)>,
    chambers: usize,
    /// By the number of sides and the radius, which close polygons nearly share.
    by_size: BTreeMap<(usize, u64, usize), usize>,
}

impl<'a> Originals<'a> {
    /// Each original and chamber of it whose outline is within `limit` of the polygon.
    fn near(&self, polygon: &'a [Vec2], limit: f64) -> impl Iterator<Item = (usize, usize)> {
        let (count, radius) = (polygon.len(), radius(polygon));
        let slack = 2.0 * limit * longest_side(polygon);
        let [low, high] = [(radius - slack).max(0.0), radius + slack].map(f64::to_bits);
        let first_side = (polygon[1] - polygon[0]).norm();
        self.by_size.range((count, low, 0)..=(count, high, usize::MAX)).flat_map(move |(_, &original)| {
            let other = self.polygons[original].0;
            let is_near = move |&chamber: &usize| {
                let side = other[(chamber / 2 + 1) % count] - other[chamber / 2];
                (side.norm() - first_side).abs() <= 2.0 * slack
                    && distance(polygon, 1.0, &outline(other, chamber)) <= limit
            };
            (0..2 * count).filter(is_near).map(move |chamber| (original, chamber))
        })
    }

    fn add(&mut self, polygon: &'a Polygon, number: usize) -> Result<usize> {
        let (place, most) = (self.polygons.len(), limits::DISTINCT_POLYGONS);
        ensure!(place < most, TooLarge: "there are more different polygons than the limit of {most}");
        self.polygons.push((polygon, number, self.chambers));
        self.chambers += 2 * polygon.len();
        self.by_size.insert((polygon.len(), radius(polygon).to_bits(), place), place);
        Ok(place)
    }

    /// For each of their chambers, the least one of the same shape. `name` says which a polygon is.
    fn representatives(&self, tolerance: Tolerance, name: impl Fn(usize) -> String) -> Result<Vec<usize>> {
        let limit = tolerance.share();
        let mut least = Vec::from_iter(0..self.chambers);
        let mut partners = Vec::new();
        for &(polygon, _, first) in &self.polygons {
            let near: Vec<(usize, usize)> = self.near(polygon, limit).collect();
            for (chamber, least) in least[first..][..2 * polygon.len()].iter_mut().enumerate() {
                let carry = |&(other, image): &(usize, usize)| {
                    self.polygons[other].2 + carried(chamber, image, polygon.len())
                };
                *least = near.iter().map(carry).fold(*least, usize::min);
            }
            partners.push(near);
        }
        // Two outlines that are close must have the same least one, and as many close ones.
        for (&(_, number, first), near) in self.polygons.iter().zip(&partners) {
            for &(other, image) in near {
                let (_, other_number, other_first) = self.polygons[other];
                ensure!(
                    least[first] == least[other_first + image] && near.len() == partners[other].len(),
                    Ambiguous: "the shapes form a chain that a tolerance of {}% cannot sort: {} is close to {}, but not to all that that is close to; give a smaller or a larger --tolerance",
                    limit * 100.0, name(number), name(other_number)
                );
            }
        }
        Ok(least)
    }
}

/// An outline's measures, as steps of a grid: each side's length, and how far its corner stands out.
///
/// The grid is shifted by an irrational part of a step, so that no round number lies on a line of it.
fn measures(outline: &[Vec2], tolerance: Tolerance) -> Vec<i64> {
    let step = if tolerance == Tolerance::EXACT {
        Tolerance::default().share()
    } else {
        tolerance.share().min(Tolerance::default().share())
    };
    let lengths: Vec<f64> = sides(outline).map(|side| side.norm()).collect();
    let of_corner = |corner: usize| {
        let lever = lengths[corner].min(lengths[(corner + lengths.len() - 1) % lengths.len()]);
        [lengths[corner], (PI - angle(outline, corner)) * lever / 2.0]
    };
    (0..outline.len()).flat_map(of_corner).map(|measure| (measure / step + PI / 7.0).floor() as i64).collect()
}

impl Shapes {
    /// The shapes of counter-clockwise polygons whose longest side is 1, and the shape at each of their
    /// [chambers](super::outline), polygon after polygon. `name` says which a polygon is, in the user's terms.
    pub fn of(
        polygons: &[Polygon],
        tolerance: Tolerance,
        name: impl Fn(usize) -> String,
    ) -> Result<(Shapes, Vec<u32>)> {
        let mut originals = Originals::default();
        let mut chambers = Vec::new();
        for (number, polygon) in polygons.iter().enumerate() {
            let share = if originals.polygons.len() < MANY { COPY } else { ROUGH_COPY };
            let copied = originals.near(polygon, tolerance.share() * share).next();
            let (original, image) =
                copied.map_or_else(|| originals.add(polygon, number).map(|new| (new, 0)), Ok)?;
            let first = originals.polygons[original].2;
            chambers
                .extend((0..2 * polygon.len()).map(|chamber| first + carried(chamber, image, polygon.len())));
        }
        let least = originals.representatives(tolerance, name)?;

        // The sum of each shape's outlines, and their number.
        let mut sums = BTreeMap::<usize, (Polygon, f64)>::new();
        for &(polygon, _, first) in &originals.polygons {
            for chamber in 0..2 * polygon.len() {
                let own = centred(&outline(polygon, chamber));
                let (sum, count) = sums
                    .entry(least[first + chamber])
                    .or_insert_with(|| (vec![Vec2::zeros(); own.len()], 0.0));
                let own = if *count == 0.0 { own } else { over(&own, 1.0, sum) };
                sum.iter_mut().zip(own).for_each(|(sum, corner)| *sum += corner);
                *count += 1.0;
            }
        }
        let mean = |(least, (sum, count)): (usize, (Polygon, f64))| {
            (least, sum.into_iter().map(|sum| sum / count).collect())
        };
        let mut means: Vec<(usize, Polygon)> = sums.into_iter().map(mean).collect();
        // Small shapes can be distinct and still have the same measures.
        means.sort_by_cached_key(|(_, own)| {
            (own.len(), measures(own, tolerance), measures(own, Tolerance(1e-6)))
        });
        let number: BTreeMap<usize, u32> = means.iter().map(|&(least, _)| least).zip(0..).collect();
        let shapes = Shapes { tolerance, outlines: means.into_iter().map(|(_, mean)| mean).collect() };
        Ok((shapes, chambers.into_iter().map(|chamber| number[&least[chamber]]).collect()))
    }

    /// The outline of one shape.
    pub fn outline(&self, shape: u32) -> &Polygon {
        &self.outlines[shape as usize]
    }

    /// Whether every shape is a regular polygon, all with sides of one length.
    pub(crate) fn are_regular(&self) -> bool {
        self.outlines
            .iter()
            .all(|own| distance(own, 1.0, &super::regular(own.len())) <= self.tolerance.share())
    }

    /// What a digest takes of the shapes, beside how they are glued.
    pub(crate) fn measures(&self) -> Vec<Vec<i64>> {
        self.outlines.iter().map(|own| measures(own, self.tolerance)).collect()
    }
}
