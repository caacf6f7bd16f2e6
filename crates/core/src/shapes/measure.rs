//! The distance between two outlines.
//!
//! One is turned to lie along the other as well as can be. The distance is then the most by which a side differs
//! from its partner: in length, as the logarithm of their ratio, or in direction, in radians. For small
//! differences both are shares of the side's own length, so a short side counts as much as a long one.

use super::{Polygon, Vec2, sides};
use std::f64::consts::TAU;

/// One side of a [`Profile`].
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Side {
    pub log_length: f64,
    /// How far the outline turns left at the side's start, in radians.
    pub turn: f64,
}

/// An outline without its place and direction.
#[derive(Debug, Clone)]
pub struct Profile(pub(super) Vec<Side>);

impl Profile {
    /// The profile of a counter-clockwise outline.
    pub fn of(outline: &[Vec2]) -> Profile {
        let mut before = outline[0] - outline[outline.len() - 1];
        let side = |side: Vec2| {
            let before = std::mem::replace(&mut before, side);
            Side { log_length: side.norm().ln(), turn: before.perp(&side).atan2(before.dot(&side)) }
        };
        Profile(sides(outline).map(side).collect())
    }

    /// The profile of a regular polygon with sides of length 1.
    pub(super) fn regular(sides: usize) -> Profile {
        Profile(vec![Side { log_length: 0.0, turn: TAU / sides as f64 }; sides])
    }

    /// The sides of the [outline](super::outline) at one of the polygon's chambers.
    pub(super) fn sides_from(&self, chamber: usize) -> impl Iterator<Item = Side> {
        let (count, first) = (self.0.len(), chamber / 2);
        (0..count).map(move |step| {
            if chamber.is_multiple_of(2) {
                return self.0[(first + step) % count];
            }
            // A mirror image runs along the sides backwards, so each starts where it ended.
            let side = (first + count - step) % count;
            Side { turn: self.0[(side + 1) % count].turn, ..self.0[side] }
        })
    }

    /// The mean logarithm of the sides' lengths. Two outlines differ in it by at most their distance.
    pub(super) fn log_size(&self) -> f64 {
        self.0.iter().map(|side| side.log_length).sum::<f64>() / self.0.len() as f64
    }

    /// An outline with this profile. A mean of profiles closes only nearly, and all sides share the gap.
    pub(super) fn outline(&self) -> Polygon {
        let mut bearing = -self.0[0].turn;
        let vector = |side: &Side| {
            bearing += side.turn;
            Vec2::new(bearing.cos(), bearing.sin()) * side.log_length.exp()
        };
        let vectors: Vec<Vec2> = self.0.iter().map(vector).collect();
        let gap = vectors.iter().sum::<Vec2>() / vectors.len() as f64;
        super::walk(Vec2::zeros(), vectors.iter().map(|vector| vector - gap))
    }

    /// How `other` differs from this outline.
    pub fn difference(&self, other: &Profile) -> Difference {
        self.difference_at(other, 0, [0.0; 2])
    }

    /// How the outline at a chamber of `other` differs from this one, beyond what rounding explains. `errors` say
    /// how far rounding may have moved the end of a side, here and there.
    pub(crate) fn difference_at(&self, other: &Profile, chamber: usize, errors: [f64; 2]) -> Difference {
        if self.0.len() != other.0.len() {
            return Difference { direction: f64::INFINITY, least_ratio: 0.0, greatest_ratio: 0.0 };
        }
        let mut difference = Difference::NONE;
        let (mut turned, mut least_turned, mut most_turned) = (0.0, f64::MAX, f64::MIN);
        for (side, partner) in self.0.iter().zip(other.sides_from(chamber)) {
            let slack = match errors {
                [0.0, 0.0] => 0.0,
                [here, there] => here / side.log_length.exp() + there / partner.log_length.exp(),
            };
            let ratio = partner.log_length - side.log_length;
            difference.least_ratio = difference.least_ratio.min(ratio + slack);
            difference.greatest_ratio = difference.greatest_ratio.max(ratio - slack);
            turned += partner.turn - side.turn;
            (least_turned, most_turned) = (least_turned.min(turned + slack), most_turned.max(turned - slack));
        }
        Difference { direction: ((most_turned - least_turned) / 2.0).max(0.0), ..difference }
    }
}

/// How some outlines differ from their partners, before it is said at which size they are compared.
#[derive(Debug, Clone, Copy)]
pub struct Difference {
    /// The greatest angle between a side and its partner.
    direction: f64,
    /// The logarithms of the least and the greatest ratio of a partner's length to its side's.
    least_ratio: f64,
    greatest_ratio: f64,
}

impl Difference {
    /// The difference of no outlines at all.
    pub const NONE: Difference =
        Difference { direction: 0.0, least_ratio: f64::MAX, greatest_ratio: f64::MIN };

    /// The difference of both sets of outlines together, which must then have one size.
    pub fn and(self, other: Difference) -> Difference {
        Difference {
            direction: self.direction.max(other.direction),
            least_ratio: self.least_ratio.min(other.least_ratio),
            greatest_ratio: self.greatest_ratio.max(other.greatest_ratio),
        }
    }

    /// The distance, once the outlines are multiplied by `size`.
    pub fn at(self, size: f64) -> f64 {
        self.direction.max(self.greatest_ratio - size.ln()).max(size.ln() - self.least_ratio)
    }

    /// The least and the greatest size at which the lengths are within the tolerance.
    pub fn sizes_within(self, tolerance: f64) -> [f64; 2] {
        [self.greatest_ratio - tolerance, self.least_ratio + tolerance].map(f64::exp)
    }

    /// The size at which the distance is least.
    pub fn best_size(self) -> f64 {
        ((self.least_ratio + self.greatest_ratio) / 2.0).exp()
    }

    /// The distance at the best size.
    pub fn least(self) -> f64 {
        self.direction.max((self.greatest_ratio - self.least_ratio) / 2.0)
    }
}

/// The distance of `outline`, times `size`, from `other`. It is infinite if their sides differ in number.
pub fn distance(outline: &[Vec2], size: f64, other: &[Vec2]) -> f64 {
    Profile::of(outline).difference(&Profile::of(other)).at(size)
}
