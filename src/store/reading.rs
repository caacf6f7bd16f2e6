//! Reads one value of a table by its column's type, in any spelling that a spreadsheet or a data frame gives it.

use super::schema::Type;
use itertools::Itertools;
use rollatlas_core::error::{Error, Result, ensure, fault, quote};
use rollatlas_core::lattice::{Lattice, Shift};
use rollatlas_core::roll::{Class, Share};
use rollatlas_core::shapes::rounded;
use rollatlas_core::tiling::Wallpaper;
use std::collections::BTreeSet;
use std::str::FromStr;

fn is_one_of(words: &[&str], text: &str) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// As R, pandas and databases write that there is no value.
pub fn means_nothing(text: &str) -> bool {
    is_one_of(&["", "na", "n/a", "nan", "null", "none", "-"], text)
}

/// A comma inside a field is a decimal comma.
fn real(text: &str) -> Option<f64> {
    text.parse().or_else(|_| text.replace(',', ".").parse()).ok().filter(|number: &f64| number.is_finite())
}

/// `3`, also as `3.0`, `3,00` or `3E+00`. Three digits after the mark could be a group of thousands.
fn whole(text: &str) -> Option<u64> {
    text.parse().ok().or_else(|| {
        let is_ambiguous = text.split_once(['.', ',']).is_some_and(|(_, decimals)| decimals.len() == 3);
        real(text)
            .filter(|&number| !is_ambiguous && number == f64::from(number as u32))
            .map(|number| number as u64)
    })
}

/// The items of a list, with any brackets, commas and spaces between them.
pub fn integers<T: FromStr>(list: &str) -> Option<Vec<T>> {
    let items = list.split(|c: char| c.is_whitespace() || matches!(c, ',' | '(' | ')' | '[' | ']'));
    items.filter(|item| !item.is_empty()).map(|item| item.parse().ok()).collect()
}

fn fraction(text: &str) -> Option<String> {
    let (part, all) = text.split_once('/').unwrap_or((text, "1"));
    let (part, all) = (whole(part.trim())?, whole(all.trim())?);
    (all > 0 && part <= all).then(|| Share::new(part, all).fraction())
}

/// Any basis of a lattice stands for its normal form.
fn basis(text: &str) -> Option<String> {
    // Beyond this the determinant could overflow.
    let numbers = integers::<i32>(text).filter(|all| all.iter().all(|n| n.unsigned_abs() < 1 << 30))?;
    let vectors: Vec<Shift> = numbers.chunks_exact(2).map(|pair| Shift(pair[0], pair[1])).collect();
    let lattice = matches!(numbers.len(), 2 | 4).then(|| Lattice::from_iter(vectors.iter().copied()))?;
    // No entry of the normal form is greater than the index.
    let fits = lattice.index().is_none_or(|index| i32::try_from(index).is_ok());
    (fits && lattice.basis().len() == vectors.len()).then(|| lattice.to_string())
}

fn start(text: &str) -> Option<String> {
    let [cell, face, side] = integers::<u32>(text)?[..] else { return None };
    Some(format!("({cell},{face},{side})"))
}

fn sizes(text: &str) -> Option<String> {
    let sizes = if means_nothing(text) { Some(Vec::new()) } else { integers::<u32>(text) };
    let sizes = BTreeSet::from_iter(sizes.or_else(|| Some(vec![whole(text)?.try_into().ok()?]))?);
    (!sizes.contains(&0)).then(|| sizes.iter().join(" "))
}

fn is_not(text: &str, expected: &str) -> Error {
    fault!("{} is not {expected}", quote(text))
}

pub fn class(text: &str) -> Result<Class> {
    let class = Class::ALL.into_iter().find(|class| class.name().eq_ignore_ascii_case(text));
    class.ok_or_else(|| is_not(text, &format!("a class; they are {}", Class::ALL.iter().join(", "))))
}

pub fn truth(text: &str) -> Result<bool> {
    let holds = is_one_of(&["true", "1", "1.0"], text);
    (holds || is_one_of(&["false", "0", "0.0"], text))
        .then_some(holds)
        .ok_or_else(|| is_not(text, "true or false"))
}

pub fn count(text: &str) -> Result<u64> {
    whole(text).ok_or_else(|| is_not(text, "a whole number"))
}

impl Type {
    /// Whether a frame holds it as text.
    pub fn is_text(self) -> bool {
        matches!(
            self,
            Type::Fraction | Type::Basis | Type::Start | Type::Sizes | Type::Wallpaper | Type::Text
        )
    }

    pub fn read_real(self, text: &str) -> Result<f64> {
        let number = real(text).map(rounded).ok_or_else(|| is_not(text, "a number"))?;
        ensure!(self != Type::Share || (0.0..=1.0).contains(&number), "{number} is not a share from 0 to 1");
        Ok(number)
    }

    /// A value that is held as text, in the one spelling that the program gives it.
    pub fn respell(self, text: &str) -> Result<String> {
        let groups = serde_aux::serde_introspection::serde_introspect::<Wallpaper>();
        let (spelt, expected) = match self {
            Type::Fraction => (fraction(text), "a fraction from 0 to 1, as in 68/77"),
            Type::Basis => (basis(text), "one or two independent vectors, as in (1,1) (0,2)"),
            Type::Start => (start(text), "a cell, a face and a side, as in (0,2,1)"),
            Type::Sizes => (sizes(text), "a list of sizes from 1 up, as in 1 4, or nothing for no holes"),
            Type::Wallpaper if !is_one_of(groups, text) => {
                (None, &*format!("a wallpaper group; they are {}", groups.join(", ")))
            }
            Type::Wallpaper => return Ok(text.to_lowercase()),
            _ => return Ok(text.into()),
        };
        spelt.ok_or_else(|| is_not(text, expected))
    }

    /// A value in the program's spelling, with the type that `inspect --json` gives it.
    pub fn to_json(self, text: &str) -> serde_json::Value {
        let numbers = || integers::<i64>(text).unwrap_or_default();
        match self {
            Type::Truth => (text == "true").into(),
            Type::Count => whole(text).into(),
            Type::Real | Type::Share => real(text).into(),
            Type::Basis => numbers().chunks(2).collect(),
            Type::Start | Type::Sizes => numbers().into(),
            _ => text.into(),
        }
    }
}
