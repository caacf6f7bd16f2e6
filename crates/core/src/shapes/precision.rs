//! How closely a file's numbers are to be taken: the tolerance, and what their rounding may have changed.

use crate::error::{Error, Result, ensure, fault, quote};
use crate::limits;
use nalgebra::SVector;
use std::fmt;
use std::str::FromStr;

/// The share of its own length by which a side may differ from another and still be the same.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tolerance {
    share: f64,
    /// Whether somebody chose it. Then it decides alone, and a file's rounding is no evidence.
    is_given: bool,
}

impl Tolerance {
    /// For what is constructed: it allows for the rounding of floats, and no more.
    pub const EXACT: Tolerance = Tolerance { share: 1e-7, is_given: true };

    /// From 0, which stands for [`EXACT`](Tolerance::EXACT), to 0.05.
    pub fn new(share: f64) -> Result<Tolerance> {
        ensure!((0.0..=limits::TOLERANCE).contains(&share), OutOfRange: "a tolerance is from 0 to 5%, as in 0.001 or 0.1%");
        Ok(Tolerance { share: share.max(Tolerance::EXACT.share), is_given: true })
    }

    /// As a share of a side's length.
    pub fn share(self) -> f64 {
        self.share
    }

    /// Whether it was chosen, and is not the default.
    pub fn is_given(self) -> bool {
        self.is_given
    }

    /// Whether a wider one than the default was chosen. A built-in entry is exact, so a file that is read
    /// with such a tolerance is not taken for an irregular one: it would fit less than the user has allowed.
    pub fn is_widened(self) -> bool {
        self.is_given && self.share > Tolerance::default().share
    }

    /// The round tolerances that are wider than this one, the narrowest first.
    pub fn wider(self) -> impl Iterator<Item = Tolerance> {
        let shares = [0.001, 0.002, 0.003, 0.005, 0.01, 0.02, 0.03, limits::TOLERANCE].into_iter();
        shares.filter(move |&share| share > self.share).map(move |share| Tolerance { share, ..self })
    }

    /// As in `0.1%`.
    pub fn percent(self) -> String {
        format!("{}%", (self.share * 1e9).round() / 1e7)
    }
}

/// A file is read within 0.1%.
impl Default for Tolerance {
    fn default() -> Tolerance {
        Tolerance { share: 1e-3, is_given: false }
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
        self.share.fmt(f)
    }
}

/// Numbers with more significant digits than this count as exact.
const MOST_DIGITS: i32 = 9;
/// A file whose numbers have at least so many significant digits may have been rounded to a count of those, as
/// `%g` does, and not to a count of decimals.
const LEAST_GENERAL_DIGITS: i32 = 4;
/// Nobody rounds so coarsely that a side is shorter than this many steps. Such numbers are exact.
const LEAST_STEPS_IN_A_SIDE: f64 = 8.0;
/// Who types 0.87 for √3/2, or 1.41 for √2, misses the regular shape by less than this many steps.
const CAREFUL_STEPS: f64 = 0.4;

/// A tolerance, and what a file's digits say about its numbers.
#[derive(Debug, Clone, Copy)]
pub struct Precision {
    /// Within which shapes are the same.
    pub tolerance: Tolerance,
    /// What the last digit of a coordinate is worth; 0 if rounding is no evidence.
    pub step: f64,
    /// Whether the coordinates have at most one decimal, as those that people type do.
    is_typed: bool,
    /// Whether most coordinates have fewer decimals than the others, as in `0, 1, 1.41`. Somebody typed those,
    /// and rounded the rest with care or not at all.
    is_sparse: bool,
    /// Whether every side runs along an axis, so that no direction had to be rounded.
    is_along_axes: bool,
    /// How far rounding may have moved one end of a side against the other.
    pub side_error: f64,
}

/// For numbers that are to be taken as they are.
impl From<Tolerance> for Precision {
    fn from(tolerance: Tolerance) -> Precision {
        Precision {
            tolerance,
            step: 0.0,
            is_typed: false,
            is_sparse: false,
            is_along_axes: false,
            side_error: 0.0,
        }
    }
}

/// The power of ten of a number's first digit, and that of its last; `None` if it has too many digits.
fn digit_places(number: f64) -> Option<(i32, i32)> {
    // STL and SVG keep numbers in 32 bits, which hold a short decimal only nearly.
    let noise = if f64::from(number as f32) == number { 2e-7 } else { 1e-13 };
    let first = (number.abs() * (1.0 + noise)).log10().floor() as i32;
    let is_last = |&place: &i32| {
        let steps = number / 10f64.powi(place);
        (steps - steps.round()).abs() <= steps.abs() * noise
    };
    Some((first, (first + 1 - MOST_DIGITS..=first).rev().find(is_last)?))
}

/// The power of ten to which all the numbers, of which none is zero, may have been rounded.
fn last_place(numbers: &[f64]) -> Option<i32> {
    // The finest place of all; and the most digits, with the coarsest place of a number that has so many.
    let (mut finest, mut longest) = (0, (0, 0));
    for &number in numbers {
        let (first, last) = digit_places(number)?;
        finest = finest.min(last);
        longest = longest.max((first - last + 1, last.min(0)));
    }
    Some(if longest.0 >= LEAST_GENERAL_DIGITS { longest.1 } else { finest })
}

impl Precision {
    /// The precision of a file with these coordinates.
    pub fn of(tolerance: Tolerance, coordinates: impl Iterator<Item = f64>) -> Precision {
        if tolerance.is_given {
            return tolerance.into();
        }
        let numbers: Vec<f64> = coordinates.filter(|number| number.abs() > 1e-30).collect();
        let Some(place) = last_place(&numbers) else { return tolerance.into() };
        let is_short = |&&number: &&f64| digit_places(number).is_some_and(|(_, last)| last > place);
        let is_sparse = 2 * numbers.iter().filter(is_short).count() >= numbers.len();
        Precision { step: 10f64.powi(place), is_typed: place >= -1, is_sparse, ..tolerance.into() }
    }

    /// The precision once all coordinates are multiplied by a factor.
    pub fn scaled(self, factor: f64) -> Precision {
        Precision { step: self.step * factor, side_error: self.side_error * factor, ..self }
    }

    /// The precision of a solid or a floor that has these sides.
    pub fn with_sides<const D: usize>(self, sides: impl Iterator<Item = SVector<f64, D>>) -> Precision {
        let mut is_along_axes = true;
        for side in sides {
            if self.step == 0.0 || side.norm() < LEAST_STEPS_IN_A_SIDE * self.step {
                return self.tolerance.into();
            }
            is_along_axes &= side.abs().sum() - side.amax() < self.step / 2.0;
        }
        // Along an axis, equal lengths are rounded to two neighbouring numbers at worst.
        let steps = if is_along_axes { 0.5 } else { (D as f64).sqrt() };
        Precision { is_along_axes, side_error: steps * self.step, ..self }
    }

    /// Whether the numbers could well be exact, although they have few digits.
    pub fn may_be_exact(self) -> bool {
        self.is_typed || self.is_along_axes
    }

    /// Whether a file that is nearly regular may also be meant as it stands. `is_regular_within` says whether an
    /// error of that length would explain the difference.
    pub(crate) fn leaves_doubt(self, is_regular_within: impl Fn(f64) -> bool) -> bool {
        self.may_be_exact() || self.is_sparse && !is_regular_within(CAREFUL_STEPS * self.step)
    }

    /// The error of a side that still matters once the file is read. Typed numbers are then taken at their word.
    pub(crate) fn lasting_error(self) -> f64 {
        if self.is_typed { 0.0 } else { self.side_error }
    }

    /// Refuses a file that can be read in two ways. `other` says what it is within the `wider` tolerance.
    pub fn two_readings(self, other: &str, wider: Tolerance) -> Error {
        fault!(
            Ambiguous: "its numbers have too few digits to tell whether {other}; give --tolerance {} to take them as exact, or --tolerance {} to take them as rounded",
            self.tolerance.percent(), wider.percent()
        )
    }
}

#[test]
fn the_last_digit_is_found_for_decimals_and_for_significant_digits() {
    for (numbers, place) in [
        (&[0.53, -0.85][..], Some(-2)),
        (&[1.0, 0.5, 0.87], Some(-2)),
        (&[10.0, 310.0], Some(0)),
        (&[123.456, 1.23456, 0.0123456], Some(-3)),
        (&[f64::from(0.53f32), 1.0], Some(-2)),
        (&[1.0, 3f64.sqrt()], None),
    ] {
        assert_eq!(last_place(numbers), place, "{numbers:?}");
    }
}
