//! JSON as people type it, and Python dictionaries read as data.
//!
//! `jsonc-parser` reads each `{…}` at the top level of a text, with its comments, trailing commas,
//! single quotes and numeric keys, once `dialect` has respelt what else people write.

use super::Entry;
use super::dialect::{self, Excerpt};
use super::json_solid::{FACES, VERTICES};
use super::text::line;
use jsonc_parser::ParseOptions;
use rollatlas_core::error::{Locate, Result, ensure, fault, quote};
use rollatlas_core::limits;
use serde_json::Value;

/// An object whose keys match in any letter case.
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

    pub(crate) fn is_numbered(&self) -> bool {
        self.0.keys().all(|key| key.parse::<i64>().is_ok())
    }
}

/// JSON that may be nested as deeply as a refutation is, which is more than `serde_json` reads.
pub fn deep(text: &str) -> Result<Value> {
    jsonc_parser::parse_to_serde_value(text, &ParseOptions::default()).map_err(|error| fault!("{error}"))
}

/// The items of a value that must be a list.
pub fn list(value: &Value) -> Result<&[Value]> {
    value.as_array().map(Vec::as_slice).ok_or_else(|| fault!("expected a list, found {}", shown(value)))
}

/// A value inside a message.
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

/// A list of exactly `N` items.
pub(crate) fn tuple<T, const N: usize>(value: &Value, item: impl Fn(&Value) -> Result<T>) -> Result<[T; N]> {
    let items: Vec<T> = list(value)?.iter().map(item).collect::<Result<_>>()?;
    items.try_into().map_err(|_| fault!("expected {N} numbers, found {}", shown(value)))
}

/// The only object of a text.
pub fn object(text: &str) -> Result<Object> {
    let mut objects = objects(text);
    ensure!(objects.len() == 1, "expected one JSON object, found {}", objects.len());
    objects.remove(0).value
}

/// Every object in the text. An object that only collects other objects stands for those.
pub(crate) fn objects(text: &str) -> Vec<Entry<Object>> {
    // Each value follows a comma or an opening bracket. An object costs as much as several.
    let weight = |byte: u8| match byte {
        b',' | b'[' | b'(' => 1,
        b'{' => 8,
        _ => 0,
    };
    if text.bytes().map(weight).sum::<usize>() > limits::JSON_VALUES {
        let error = fault!(TooLarge: "the file has more values than the limit of {}", limits::JSON_VALUES);
        return vec![Entry { name: String::new(), value: Err(error) }];
    }
    let mut entries = Vec::new();
    for Entry { name, value } in dialect::excerpts(text) {
        collect(name, value.and_then(parse), &mut entries);
    }
    entries
}

fn parse(Excerpt { first_line, json }: Excerpt) -> Result<Object> {
    // `[1 2]` may as well be a mistyped `[12]`.
    let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
    jsonc_parser::parse_to_serde_value(&json, &options).map(Object).map_err(|error| {
        let cause = error.kind().to_string().to_lowercase();
        fault!("{cause}").at(line(first_line + error.line_display() - 1)())
    })
}

fn collect(name: String, value: Result<Object>, entries: &mut Vec<Entry<Object>>) {
    let holds_objects = |value: &Value| {
        value.as_array().is_some_and(|list| !list.is_empty() && list.iter().all(Value::is_object))
    };
    let is_collection = |object: &Object| {
        object.0.values().all(|member| member.is_object() || holds_objects(member))
            && !object.has(VERTICES)
            && !object.has(FACES)
    };
    match value {
        Ok(object) if is_collection(&object) => {
            for (key, member) in object.0 {
                let inner = if let Value::Array(list) = member { list } else { vec![member] };
                for object in inner {
                    if let Value::Object(object) = object {
                        collect(key.clone(), Ok(Object(object)), entries);
                    }
                }
            }
        }
        Ok(object) => {
            let name = object.get("name").and_then(Value::as_str).map_or(name, str::to_string);
            entries.push(Entry { name, value: Ok(object) });
        }
        value => entries.push(Entry { name, value }),
    }
}
