//! Sorts the outlines of a solid's faces or a floor's tiles into shapes, within one tolerance.
//!
//! Closeness is not transitive. A shape is a set of outlines that are all within the tolerance of each
//! other and of no other; where there are no such sets, the polygons form a *chain*.

use super::measure::{Profile, Side};
use super::{Polygon, Tolerance, Vec2, angle, area, sides};
use crate::error::{Result, ensure};
use crate::limits;
use std::collections::BTreeMap;
use std::f64::consts::PI;

/// Polygons that differ by less than this share of the tolerance are copies, and are compared only once.
const COPY: f64 = 1.0 / 16.0;
/// What takes the place of [`COPY`] once there are [`MANY`] originals. In a large file rounding alone makes
/// thousands of polygons differ by more, and each would be held against all the others.
const ROUGH_COPY: f64 = 1.0 / 4.0;
const MANY: usize = 128;

/// Polygons, sorted.
pub(super) struct Sorted {
    /// For each shape the mean of its outlines, in an order that depends on the shapes alone.
    pub outlines: Vec<Polygon>,
    /// The shape at each [chamber](super::outline), polygon after polygon.
    pub chambers: Vec<u32>,
}

/// The chamber of a second polygon that matches `chamber` of the first, if `image` matches its chamber 0.
fn carried(chamber: usize, image: usize, sides: usize) -> usize {
    let side =
        if image.is_multiple_of(2) { image / 2 + chamber / 2 } else { image / 2 + sides - chamber / 2 };
    2 * (side % sides) + (chamber + image) % 2
}

/// The chamber of the first polygon that matches chamber 0 of the second, if `image` matches its chamber 0.
fn carried_back(image: usize, sides: usize) -> usize {
    if image.is_multiple_of(2) { (2 * sides - image) % (2 * sides) } else { image }
}

/// A sum of profiles, and their number.
#[derive(Default)]
struct ProfileSum {
    sides: Vec<Side>,
    count: f64,
}

impl ProfileSum {
    fn add(&mut self, profile: &Profile, chamber: usize, weight: f64) {
        self.sides.resize(profile.0.len(), Side::default());
        for (sum, side) in self.sides.iter_mut().zip(profile.sides_from(chamber)) {
            sum.log_length += weight * side.log_length;
            sum.turn += weight * side.turn;
        }
        self.count += weight;
    }

    fn mean(&self) -> Profile {
        let mean = |sum: &Side| Side { log_length: sum.log_length / self.count, turn: sum.turn / self.count };
        Profile(self.sides.iter().map(mean).collect())
    }
}

/// A polygon that is no copy of an earlier one.
struct Original {
    profile: Profile,
    /// Its place among all the polygons.
    number: usize,
    /// The place of its chamber 0 among the chambers of all originals.
    first_chamber: usize,
    /// Itself and its copies.
    copies: ProfileSum,
}

#[derive(Default)]
struct Originals {
    all: Vec<Original>,
    chambers: usize,
    /// The number of sides, the [`size_key`] and the place of each. Close polygons are close in this order.
    by_size: std::collections::BTreeSet<(usize, i64, usize)>,
}

fn size_key(log_size: f64) -> i64 {
    (log_size * 1e12) as i64
}

impl Originals {
    /// Each original and chamber of it whose outline is within `limit` of the profile.
    fn near(&self, profile: &Profile, limit: f64) -> impl Iterator<Item = (usize, usize)> {
        let (count, size) = (profile.0.len(), profile.log_size());
        let of_like_size = (count, size_key(size - limit), 0)..=(count, size_key(size + limit), usize::MAX);
        self.by_size.range(of_like_size).flat_map(move |&(.., original)| {
            let other = &self.all[original].profile;
            let is_near = move |&chamber: &usize| {
                (other.0[chamber / 2].log_length - profile.0[0].log_length).abs() <= limit
                    && profile.difference_at(other, chamber, [0.0; 2]).at(1.0) <= limit
            };
            (0..2 * count).filter(is_near).map(move |chamber| (original, chamber))
        })
    }

    /// Counts a polygon as a copy, or else makes it an original. Returns that original, and the chamber of it
    /// that matches the polygon's chamber 0.
    fn add(&mut self, profile: Profile, number: usize, tolerance: Tolerance) -> Result<(usize, usize)> {
        let (place, sides) = (self.all.len(), profile.0.len());
        let share = if place < MANY { COPY } else { ROUGH_COPY };
        let copied = self.near(&profile, tolerance.share() * share).next();
        let (original, image) = copied.unwrap_or((place, 0));
        if copied.is_none() {
            let most = limits::DISTINCT_POLYGONS;
            ensure!(place < most, TooLarge: "there are more different polygons than the limit of {most}");
            self.by_size.insert((sides, size_key(profile.log_size()), place));
            let (profile, copies) = (profile.clone(), ProfileSum::default());
            self.all.push(Original { profile, number, first_chamber: self.chambers, copies });
            self.chambers += 2 * sides;
        }
        self.all[original].copies.add(&profile, carried_back(image, sides), 1.0);
        Ok((original, image))
    }

    /// For each of their chambers, the least one of the same shape. `name` says which a polygon is.
    fn representatives(&self, tolerance: Tolerance, name: impl Fn(usize) -> String) -> Result<Vec<usize>> {
        let mut least = Vec::from_iter(0..self.chambers);
        let mut partners = Vec::new();
        for Original { profile, first_chamber, .. } in &self.all {
            let near: Vec<(usize, usize)> = self.near(profile, tolerance.share()).collect();
            let sides = profile.0.len();
            for (chamber, least) in least[*first_chamber..][..2 * sides].iter_mut().enumerate() {
                let carry = |&(other, image): &(usize, usize)| {
                    self.all[other].first_chamber + carried(chamber, image, sides)
                };
                *least = near.iter().map(carry).fold(*least, usize::min);
            }
            partners.push(near);
        }
        // Two outlines that are close must have the same least one, and as many close ones.
        for (original, near) in self.all.iter().zip(&partners) {
            for &(place, image) in near {
                let other = &self.all[place];
                ensure!(
                    least[original.first_chamber] == least[other.first_chamber + image]
                        && near.len() == partners[place].len(),
                    Ambiguous: "the shapes form a chain that a tolerance of {} cannot sort: {} is close to a shape of {}, which is close to a third, but the first and the third are not close",
                    tolerance.percent(), name(original.number), name(other.number)
                );
            }
        }
        Ok(least)
    }
}

/// The step of the [`measures`] that tell small shapes apart.
pub(super) const FINE_STEP: f64 = 1e-6;

/// The step of the [`measures`] that go into an id.
pub(super) fn id_step(tolerance: Tolerance) -> f64 {
    let usual = Tolerance::default().share();
    if tolerance == Tolerance::EXACT { usual } else { tolerance.share().min(usual) }
}

/// An outline's measures, as steps of a grid: each side's length, and how far its corner stands out. Ids are
/// digests of these, so nothing here may ever change.
///
/// The grid is shifted by an irrational part of a step, so that no round number lies on a line of it.
pub(super) fn measures(outline: &[Vec2], step: f64) -> Vec<i64> {
    let lengths: Vec<f64> = sides(outline).map(|side| side.norm()).collect();
    let of_corner = |corner: usize| {
        let lever = lengths[corner].min(lengths[(corner + lengths.len() - 1) % lengths.len()]);
        [lengths[corner], (PI - angle(outline, corner)) * lever / 2.0]
    };
    (0..outline.len()).flat_map(of_corner).map(|measure| (measure / step + PI / 7.0).floor() as i64).collect()
}

/// Sorts counter-clockwise polygons, or fails at a chain. `name` says which a polygon is.
pub(super) fn sort(
    polygons: &[Polygon],
    tolerance: Tolerance,
    name: impl Fn(usize) -> String,
) -> Result<Sorted> {
    // Which polygons become originals must not depend on their order in the file.
    let mut order = Vec::from_iter(0..polygons.len());
    order.sort_by_cached_key(|&number| {
        let perimeter: f64 = sides(&polygons[number]).map(|side| side.norm()).sum();
        [perimeter, area(&polygons[number])].map(|measure| (measure / FINE_STEP + PI / 7.0) as u32)
    });
    let mut originals = Originals::default();
    let mut copy_of = vec![(0, 0); polygons.len()];
    for number in order {
        copy_of[number] = originals.add(Profile::of(&polygons[number]), number, tolerance)?;
    }
    let least = originals.representatives(tolerance, name)?;

    let mut sums = BTreeMap::<usize, ProfileSum>::new();
    for Original { first_chamber, copies, .. } in &originals.all {
        let mean = copies.mean();
        for chamber in 0..2 * mean.0.len() {
            sums.entry(least[first_chamber + chamber]).or_default().add(&mean, chamber, copies.count);
        }
    }
    let mut means: Vec<(usize, Polygon)> =
        sums.into_iter().map(|(least, sum)| (least, sum.mean().outline())).collect();
    means.sort_by_cached_key(|(_, mean)| {
        (mean.len(), measures(mean, id_step(tolerance)), measures(mean, FINE_STEP))
    });
    let mut shape_of = vec![0; least.len()];
    (0..).zip(&means).for_each(|(shape, &(least, _))| shape_of[least] = shape);

    let mut chambers = Vec::new();
    for (polygon, (original, image)) in polygons.iter().zip(copy_of) {
        let least = &least[originals.all[original].first_chamber..];
        let shape = |chamber| shape_of[least[carried(chamber, image, polygon.len())]];
        chambers.extend((0..2 * polygon.len()).map(shape));
    }
    Ok(Sorted { outlines: means.into_iter().map(|(_, mean)| mean).collect(), chambers })
}
