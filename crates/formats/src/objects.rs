//! Finds the objects in JSON as people type it, and in Python dictionaries read as data.
//!
//! `jsonc-parser` reads each `{…}` at the top level of a text, with its comments, trailing commas,
//! single quotes and numeric keys, once `dialect` has respelt what else people write.

use super::Entry;
use super::dialect::{self, Excerpt};
use super::keys::{FACES, VERTICES};
use super::literal::Object;
use super::text::line;
use jsonc_parser::ParseOptions;
use rollatlas_core::error::{Result, ensure, fault};
use rollatlas_core::limits;
use serde_json::Value;

/// The only object of a text.
pub fn only(text: &str) -> Result<Object> {
    let mut objects = all(text);
    ensure!(objects.len() == 1, "expected one JSON object, found {}", objects.len());
    objects.remove(0).value
}

/// Every object in the text. An object that only collects other objects stands for those.
pub(crate) fn all(text: &str) -> Vec<Entry<Object>> {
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
