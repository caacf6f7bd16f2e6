//! The values of a JSON file, read as the types that a format asks for, with a message if they are not.

use jsonc_parser::ParseOptions;
use rollatlas_core::error::{Locate, Result, ensure, fault, quote};
use rollatlas_core::limits;
use serde_json::Value;

/// An object whose keys match in any letter case, and with any spaces around them.
pub struct Object(pub serde_json::Map<String, Value>);

impl Object {
    /// The value of a key, unless it is null.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.0
            .iter()
            .find(|(written, _)| written.trim().eq_ignore_ascii_case(key))
            .map(|(_, value)| value)
            .filter(|v| !v.is_null())
    }

    /// The value of a key that must be there.
    pub fn require(&self, key: &str) -> Result<&Value> {
        self.get(key).ok_or_else(|| fault!("the key \"{key}\" is missing"))
    }

    /// The list under a key that must be there.
    pub fn list(&self, key: &str) -> Result<&[Value]> {
        list(self.require(key)?).at(|| format!("\"{key}\""))
    }

    /// Whether every key is a whole number, as in the thesis's dictionaries of solids and tilings.
    pub(crate) fn is_numbered(&self) -> bool {
        self.0.keys().all(|key| key.parse::<i64>().is_ok())
    }
}

/// Parses JSON that is nested more deeply than `serde_json` allows. A refutation, the proof that a solid
/// rolls the plane on no tiling, can be that deep.
pub fn deep(text: &str) -> Result<Value> {
    jsonc_parser::parse_to_serde_value(text, &ParseOptions::default()).map_err(|error| fault!("{error}"))
}

/// The items of a value that must be a list.
pub fn list(value: &Value) -> Result<&[Value]> {
    value.as_array().map(Vec::as_slice).ok_or_else(|| fault!("expected a list, found {}", shown(value)))
}

/// A value as an error message shows it: quoted, escaped and short.
pub fn shown(value: &Value) -> String {
    quote(&value.as_str().map_or_else(|| value.to_string(), str::to_string))
}

/// A number, also if it is written as a string.
pub fn number(value: &Value) -> Result<f64> {
    match value {
        Value::String(text) => super::text::number(text.trim()),
        _ => value.as_f64().ok_or_else(|| fault!("expected a number, found {}", shown(value))),
    }
}

/// A whole number of at most [`limits::DIGITS`] digits.
pub fn integer(value: &Value) -> Result<i32> {
    let number = number(value)?;
    ensure!(number.fract() == 0.0, "expected a whole number, found {number:?}");
    ensure!(number.abs() < 10f64.powi(limits::DIGITS), TooLarge: "expected a whole number of at most {} digits, found {number:?}", limits::DIGITS);
    Ok(number as i32)
}

/// A whole number from 0 up.
pub fn index(value: &Value) -> Result<usize> {
    let number = integer(value)?;
    usize::try_from(number).map_err(|_| fault!("expected a number from 0 up, found {number}"))
}

/// A list of exactly `N` numbers, each read by `item`.
pub(crate) fn tuple<T, const N: usize>(value: &Value, item: impl Fn(&Value) -> Result<T>) -> Result<[T; N]> {
    let items: Vec<T> = list(value)?.iter().map(item).collect::<Result<_>>()?;
    items.try_into().map_err(|_| fault!("expected {N} numbers, found {}", shown(value)))
}
