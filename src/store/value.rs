//! One entry of a table: how it is read by its column's type, and how it is printed.

use super::axes::Axes;
use super::schema::Type;
use rollatlas_core::error::{Error, Result, ensure, fault, quote};
use rollatlas_core::lattice::{Lattice, Shift};
use rollatlas_core::roll::{Class, Share};
use rollatlas_core::shapes::rounded;
use rollatlas_core::tiling::Wallpaper;
use serde::{Serialize, Serializer};
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

#[derive(Debug, Clone, PartialEq)]
pub enum Value<'a> {
    Empty,
    Truth(bool),
    Whole(u64),
    Real(f64),
    Text(Cow<'a, str>),
}

impl Value<'_> {
    pub fn whole(&self) -> Option<u64> {
        if let Value::Whole(number) = *self { Some(number) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = self { Some(text) } else { None }
    }
}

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
fn integers<T: FromStr>(list: &str) -> Option<Vec<T>> {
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
    (!sizes.contains(&0)).then(|| sizes.iter().map(u32::to_string).collect::<Vec<_>>().join(" "))
}

fn wallpapers() -> &'static [&'static str] {
    serde_aux::serde_introspection::serde_introspect::<Wallpaper>()
}

impl Type {
    pub fn is_text(self) -> bool {
        matches!(
            self,
            Type::Fraction | Type::Basis | Type::Start | Type::Sizes | Type::Wallpaper | Type::Text
        )
    }

    /// A solid or a tiling stays text here, for only its [`Axes`] know its place.
    pub fn read(self, text: &str) -> Result<Value<'_>> {
        let spelt = |text: Option<String>| text.map(|text| Value::Text(text.into()));
        let value = match self {
            Type::Solid | Type::Tiling | Type::Text => Some(Value::Text(text.into())),
            Type::Class => {
                let place = Class::ALL.iter().position(|class| class.name().eq_ignore_ascii_case(text));
                place.map(|place| Value::Whole(place as u64))
            }
            Type::Truth if is_one_of(&["true", "1", "1.0"], text) => Some(Value::Truth(true)),
            Type::Truth => is_one_of(&["false", "0", "0.0"], text).then_some(Value::Truth(false)),
            Type::Count => whole(text).map(Value::Whole),
            Type::Real | Type::Share => real(text).map(rounded).map(Value::Real),
            Type::Fraction => spelt(fraction(text)),
            Type::Basis => spelt(basis(text)),
            Type::Start => spelt(start(text)),
            Type::Sizes => spelt(sizes(text)),
            Type::Wallpaper => {
                let word = wallpapers().iter().find(|word| word.eq_ignore_ascii_case(text));
                word.map(|&word| Value::Text(word.into()))
            }
        };
        if let (Type::Share, Some(Value::Real(share))) = (self, &value) {
            ensure!((0.0..=1.0).contains(share), "{share} is not a share from 0 to 1");
        }
        value.ok_or_else(|| self.refusal(text))
    }

    fn refusal(self, text: &str) -> Error {
        let expected = match self {
            Type::Class => &format!("a class; they are {}", Class::ALL.map(Class::name).join(", ")),
            Type::Wallpaper => &format!("a wallpaper group; they are {}", wallpapers().join(", ")),
            Type::Truth => "true or false",
            Type::Count => "a whole number",
            Type::Fraction => "a fraction from 0 to 1, as in 68/77",
            Type::Basis => "one or two independent vectors, as in (1,1) (0,2)",
            Type::Start => "a cell, a face and a side, as in (0,2,1)",
            Type::Sizes => "a list of sizes from 1 up, as in 1 4, or nothing for no holes",
            _ => "a number",
        };
        fault!("{} is not {expected}", quote(text))
    }
}

/// A value that prints as the run's tables spell it, and has in JSON the type that `inspect --json` gives it.
pub struct Shown<'a> {
    pub(super) value: Value<'a>,
    pub(super) kind: Type,
    pub(super) axes: &'a Axes,
}

impl fmt::Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (&self.value, self.kind) {
            (Value::Empty, _) => Ok(()),
            (Value::Whole(place), Type::Solid) => f.write_str(&self.axes.solids[*place as usize]),
            (Value::Whole(place), Type::Tiling) => f.write_str(&self.axes.tilings[*place as usize]),
            (Value::Whole(place), Type::Class) => f.write_str(Class::ALL[*place as usize].name()),
            (Value::Whole(number), _) => number.fmt(f),
            (Value::Truth(holds), _) => holds.fmt(f),
            (Value::Real(number), _) => number.fmt(f),
            (Value::Text(text), _) => f.write_str(text),
        }
    }
}

impl Serialize for Shown<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let numbers = |text: &str| integers::<i64>(text).unwrap_or_default();
        match (&self.value, self.kind) {
            (Value::Empty, _) => serializer.serialize_none(),
            (Value::Truth(holds), _) => holds.serialize(serializer),
            (Value::Real(number), _) => number.serialize(serializer),
            (Value::Whole(number), Type::Count) => number.serialize(serializer),
            (Value::Text(text), Type::Basis) => serializer.collect_seq(numbers(text).chunks(2)),
            (Value::Text(text), Type::Start | Type::Sizes) => numbers(text).serialize(serializer),
            _ => serializer.collect_str(self),
        }
    }
}
