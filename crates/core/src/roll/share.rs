//! Exact fractions.

use num_integer::gcd;
use serde::{Serialize, Serializer};
use std::cmp::Ordering;
use std::fmt;

const MILLION: u64 = 1_000_000;

/// An exact fraction, in lowest terms. It is serialised as its [`value`](Share::value).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Share {
    part: u64,
    whole: u64,
}

impl Share {
    pub(super) const NONE: Share = Share { part: 0, whole: 1 };

    /// So many out of a whole, which must not be 0.
    pub fn new(part: u64, whole: u64) -> Share {
        let common = gcd(part, whole);
        Share { part: part / common, whole: whole / common }
    }

    /// Rounded to six decimals.
    pub fn value(self) -> f64 {
        (self.part as f64 / self.whole as f64 * MILLION as f64).round() / MILLION as f64
    }

    /// As tables spell it exactly: `68/77`, `0` or `1`.
    pub fn fraction(self) -> String {
        if self.whole == 1 { self.part.to_string() } else { format!("{}/{}", self.part, self.whole) }
    }
}

impl Default for Share {
    fn default() -> Share {
        Share::NONE
    }
}

impl Ord for Share {
    fn cmp(&self, other: &Share) -> Ordering {
        (u128::from(self.part) * u128::from(other.whole))
            .cmp(&(u128::from(other.part) * u128::from(self.whole)))
    }
}

impl PartialOrd for Share {
    fn partial_cmp(&self, other: &Share) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.value().fmt(f)
    }
}

impl Serialize for Share {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.value())
    }
}

/// Serialises a share exactly, as `"68/77"`.
pub(super) fn as_fraction<S: Serializer>(share: &Share, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&share.fraction())
}
