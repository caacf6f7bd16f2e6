//! Decides which shapes the polygons of a file have.
//!
//! The tolerance decides. If the file's rounding could have made equal shapes differ by more than that, there is a
//! second reading, in which they are equal. Where only one of the two readings holds together it is taken, and
//! where both do the file is refused.

use super::measure::{Difference, Profile};
use super::sorting::{FINE_STEP, Sorted, id_step, measures, sort};
use super::{Polygon, Precision, Tolerance};
use crate::error::{ErrorKind, Result, fault};
use crate::limits;
use crate::map::digest;
use std::collections::BTreeSet;

/// Nobody means two shapes that differ by no more than this, and then rounds them so that it cannot be seen.
const SLIGHT: f64 = 0.003;
/// Two entries are one if their shapes differ by no more than this. The tolerance itself would be too much: a
/// tile may be within it of one entry's face, and not of the other's.
const ONE_ENTRY: f64 = 3e-5;

/// The shapes of some polygons and of their mirror images, in an order that depends on the shapes alone.
#[derive(Debug, Clone)]
pub struct Shapes {
    /// The tolerance by which they were sorted.
    pub tolerance: Tolerance,
    /// How far rounding may have moved one end of a side against the other, where the longest side is 1.
    pub rounding: f64,
    /// For each shape, the mean of its outlines.
    outlines: Vec<Polygon>,
    are_regular: bool,
}

/// Shapes, and the shape at each [chamber](super::outline), polygon after polygon.
type Reading = (Shapes, Vec<u32>);

/// The distance of the polygons from regular ones of one size, beyond what an `error` in each side explains.
/// `None` if it is more than `limit`.
fn distance_from_regular(polygons: &[Polygon], error: f64, limit: f64) -> Option<f64> {
    let add = |difference: Difference, polygon: &Polygon| {
        let further = Profile::regular(polygon.len()).difference_at(&Profile::of(polygon), 0, [0.0, error]);
        Some(difference.and(further)).filter(|difference| difference.least() <= limit)
    };
    polygons.iter().try_fold(Difference::NONE, add).map(Difference::least)
}

/// Whether two of the shapes differ so little that rounding may have made them out of one.
fn has_rounded_copies(sorted: &Sorted, precision: Precision) -> bool {
    let mut profiles: Vec<(f64, Profile)> =
        sorted.outlines.iter().map(|outline| Profile::of(outline)).map(|one| (one.log_size(), one)).collect();
    profiles.sort_by(|a, b| a.0.total_cmp(&b.0));
    profiles.iter().enumerate().any(|(place, (size, profile))| {
        let larger = profiles[place + 1..].iter().take_while(|other| other.0 - size <= limits::TOLERANCE);
        larger.map(|other| &other.1).any(|other| {
            (profile.0[0].log_length - other.0[0].log_length).abs() <= limits::TOLERANCE
                && profile.difference(other).at(1.0) <= limits::TOLERANCE
                && profile.difference_at(other, 0, [precision.side_error; 2]).at(1.0)
                    <= precision.tolerance.share()
        })
    })
}

impl Shapes {
    /// Reads counter-clockwise polygons whose longest side is 1. Returns their shapes, and the shape at each of
    /// their [chambers](super::outline), polygon after polygon. `name` says which a polygon is, in the user's terms.
    pub fn of(polygons: &[Polygon], precision: Precision, name: impl Fn(usize) -> String) -> Result<Reading> {
        let Precision { tolerance, side_error, .. } = precision;
        if distance_from_regular(polygons, 0.0, tolerance.share()).is_some() {
            return Ok(Shapes::regular(polygons, tolerance));
        }
        let literal = sort(polygons, tolerance, &name);
        let is_rounded = side_error > 0.0;
        let is_regular_within =
            |error| distance_from_regular(polygons, error, Tolerance::EXACT.share()).is_some();
        if is_rounded
            && is_regular_within(side_error)
            && let Some(distance) = distance_from_regular(polygons, 0.0, limits::TOLERANCE)
            && let Some(wider) = tolerance.wider().find(|wider| wider.share() >= distance)
        {
            if literal.is_ok() && precision.leaves_doubt(is_regular_within) {
                return Err(precision.two_readings("its polygons are regular", wider));
            }
            return Ok(Shapes::regular(polygons, tolerance));
        }

        let is_clear = |sorted: &Sorted| !is_rounded || !has_rounded_copies(sorted, precision);
        let read = |sorted, tolerance| Ok(Shapes::new(sorted, tolerance, precision.lasting_error()));
        let chain = match literal {
            Ok(sorted) if is_clear(&sorted) => return read(sorted, tolerance),
            other => other.err(),
        };
        let clear_at = |wider| Some((sort(polygons, wider, &name).ok().filter(is_clear)?, wider));
        let explained = 2.0 * side_error / super::shortest_side(polygons);
        match (chain, tolerance.wider().find_map(clear_at)) {
            (Some(_), Some((sorted, wider))) if wider.share() <= explained => read(sorted, wider),
            (None, Some((sorted, wider))) if wider.share() <= SLIGHT && !precision.may_be_exact() => {
                read(sorted, wider)
            }
            (None, Some((_, wider))) => Err(precision.two_readings("some polygons have one shape", wider)),
            (None, None) => Err(fault!(
                Ambiguous: "its numbers have too few digits to tell which polygons have one shape; save it with more, or give --tolerance {} to take them as exact",
                tolerance.percent()
            )),
            (Some(chain), _) if chain.kind() != ErrorKind::Ambiguous && !is_rounded => Err(chain),
            (Some(chain), wider) => {
                let wider = wider.map_or(String::new(), |(_, wider)| format!(", or {}", wider.percent()));
                Err(fault!(Ambiguous: "{}; give a smaller --tolerance{wider}", chain.cause()))
            }
        }
    }

    /// The shapes of a stored form, which was read once and must not be refused now. Commit 7443994 measured
    /// short sides more loosely, so that a form of its runs may need a wider tolerance than it names.
    pub(crate) fn stored(polygons: &[Polygon], tolerance: Tolerance, rounding: f64) -> Result<Reading> {
        let read = |tolerance| {
            sort(polygons, tolerance, |number| format!("polygon {number}"))
                .map(|sorted| Shapes::new(sorted, tolerance, rounding))
        };
        read(tolerance).or_else(|chain| {
            tolerance.wider().chain([Tolerance::EXACT]).find_map(|other| read(other).ok()).ok_or(chain)
        })
    }

    fn new(Sorted { outlines, chambers }: Sorted, tolerance: Tolerance, rounding: f64) -> Reading {
        (Shapes { tolerance, rounding, outlines, are_regular: false }, chambers)
    }

    fn regular(polygons: &[Polygon], tolerance: Tolerance) -> Reading {
        let sizes = Vec::from_iter(BTreeSet::from_iter(polygons.iter().map(Vec::len)));
        let chambers = |polygon: &Polygon| {
            std::iter::repeat_n(sizes.partition_point(|&size| size < polygon.len()) as u32, 2 * polygon.len())
        };
        let outlines = sizes.iter().map(|&size| super::regular(size)).collect();
        let shapes = Shapes { tolerance, rounding: 0.0, outlines, are_regular: true };
        (shapes, polygons.iter().flat_map(chambers).collect())
    }

    /// The outline of one shape.
    pub fn outline(&self, shape: u32) -> &Polygon {
        &self.outlines[shape as usize]
    }

    /// Whether every shape is a regular polygon, all with sides of one length.
    pub fn are_regular(&self) -> bool {
        self.are_regular
    }

    /// What an id takes of the shapes, beside how they are glued.
    pub(crate) fn measures(&self) -> Vec<Vec<i64>> {
        self.outlines.iter().map(|outline| measures(outline, id_step(self.tolerance))).collect()
    }

    /// A digest that tells these shapes from others with the same [`measures`](Shapes::measures).
    pub(crate) fn fine_digest(&self) -> u32 {
        let fine: Vec<_> = self.outlines.iter().map(|outline| measures(outline, FINE_STEP)).collect();
        digest(&format!("{fine:?}{}", self.tolerance)) as u32
    }

    /// Whether two entries that are glued alike have the same shapes, and would fit the same tiles.
    pub(crate) fn agree_with(&self, other: &Shapes) -> bool {
        let [here, there] = [self, other].map(|shapes| shapes.tolerance.share());
        let usual = Tolerance::default().share();
        let agree = |(a, b): (&Polygon, &Polygon)| super::distance(a, 1.0, b) <= ONE_ENTRY;
        here.max(usual) == there.max(usual)
            && self.outlines.len() == other.outlines.len()
            && self.outlines.iter().zip(&other.outlines).all(agree)
    }
}
