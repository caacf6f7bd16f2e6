//! Exact fractions.

use num_integer::gcd;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::cmp::Ordering;
use std::fmt;

const MILLION: u64 = 1_000_000;

/// An exact fraction, in lowest terms. It is serialised as its [`value`](Share::value), so a share
/// that has been read back is exact only to a millionth.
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

impl<'de> Deserialize<'de> for Share {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Share, D::Error> {
        let value = f64::deserialize(deserializer)?;
        if !(0.0..=1.0).contains(&value) {
            return Err(de::Error::custom(format_args!("{value} is not a share from 0 to 1")));
        }
        Ok(Share::new((value * MILLION as f64).round() as u64, MILLION))
    }
}

/// Serialises a share exactly, as `"68/77"`.
pub mod as_fraction {
    use super::Share;
    use crate::error::quote;
    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<S: Serializer>(share: &Share, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&share.fraction())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Share, D::Error> {
        let text = String::deserialize(deserializer)?;
        let (part, whole) = text.split_once('/').unwrap_or((text.trim_end_matches(".0"), "1"));
        match (part.trim().parse(), whole.trim().parse()) {
            (Ok(part), Ok(whole)) if whole > 0 && part <= whole => Ok(Share::new(part, whole)),
            _ => Err(de::Error::custom(format_args!(
                "{} is not a fraction such as 68/77: a spreadsheet has probably damaged it; import the column as text",
                quote(&text)
            ))),
        }
    }
}
