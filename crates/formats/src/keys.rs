//! An object is understood whole, or refused.
//!
//! A reader names the parts that it reads, and gets them only if every other key is harmless: its
//! name says that it describes the thing, or its value is too plain to hold geometry. An answer
//! from the rest of a file would be wrong in silence, as the cube for the faces of a brick.

use super::literal::Object;
use super::text;
use rollatlas_core::error::{Result, ensure, fault, quote};
use serde_json::Value;

/// The keys under which a part may stand. All but the first count only if they hold a list.
pub type Spellings = &'static [&'static str];

/// The last words of keys that describe, whatever they hold, as in `faceColors`.
const DESCRIPTIONS: &str = "name title id category comment description note tag reference source author \
    license licence version date symmetry type color colour rgb rgba material texture uv label pip camera";

/// Words of keys that change the answer with a single flag, word or number.
const CHANGES: &str = "mirror mirrored reflect reflected flip flipped invert inverted reverse reversed scale \
    scaling stretch transform winding clockwise cw ccw handedness directed empty blank";

/// The coordinates of a tetrahedron. Fewer numbers outside a list are measures or counts.
const FEWEST_NUMBERS: usize = 12;

impl Object {
    /// Whether the object has this part, under any spelling.
    pub(crate) fn has(&self, part: Spellings) -> bool {
        self.0.iter().any(|(key, value)| is_part(key, value, part))
    }

    /// The values of the parts. `implied` are the last words of keys that these parts determine.
    pub fn parts<const N: usize>(&self, parts: [Spellings; N], implied: &str) -> Result<[Option<&Value>; N]> {
        let missing: Vec<&str> =
            parts.iter().filter(|part| !self.has(part)).flat_map(|part| *part).copied().collect();
        let others = Others { implied, missing: &missing.join(" ") };
        let mut found: [Option<(&str, &Value)>; N] = [None; N];
        for (key, value) in &self.0 {
            match parts.iter().position(|part| is_part(key, value, part)) {
                Some(part) => {
                    if let Some((earlier, _)) = found[part].replace((key, value)) {
                        return Err(fault!(
                            "both {} and {} give the {}",
                            quote(earlier),
                            quote(key),
                            parts[part][0]
                        ));
                    }
                }
                None => {
                    ensure!(
                        others.is_harmless(key, value),
                        Unsupported: "the key {} is not understood, and could change the answer; remove it, or give what it holds as {}",
                        quote(key),
                        parts.map(|part| quote(part[0])).join(" or ")
                    );
                }
            }
        }
        Ok(found.map(|part| part.map(|(_, value)| value)))
    }
}

fn is_part(key: &str, value: &Value, part: Spellings) -> bool {
    match part.iter().position(|spelling| key.trim().eq_ignore_ascii_case(spelling)) {
        Some(0) => !value.is_null(),
        Some(_) => value.is_array(),
        None => false,
    }
}

/// Whether nothing that a key holds is ever read, so that it may even be repeated.
pub fn is_description(key: &str) -> bool {
    key == "//" || words(key).last().is_some_and(|word| is_among(word, DESCRIPTIONS))
}

/// What the keys that are no part are judged by.
struct Others<'a> {
    implied: &'a str,
    /// The spellings of the parts that the object lacks.
    missing: &'a str,
}

impl Others<'_> {
    fn is_harmless(&self, key: &str, value: &Value) -> bool {
        let words = words(key);
        let mentions = |list: &str| words.iter().any(|word| is_among(word, list));
        if is_description(key) || words.last().is_some_and(|word| is_among(word, self.implied)) {
            return true;
        }
        match value {
            Value::Null => true,
            // One positive factor changes no shape, and `"ccw": false` alone denies what is usual.
            Value::Number(factor) if words == ["scale"] => factor.as_f64() > Some(0.0),
            Value::Bool(false) => words != ["ccw"],
            _ if mentions(CHANGES) => false,
            Value::Bool(true) | Value::Number(_) => true,
            // Text may be a packed list, or the name of the file that has the missing part.
            Value::String(_) => numbers(value) < FEWEST_NUMBERS && !mentions(self.missing),
            Value::Array(items) => {
                items.iter().all(|item| !item.is_array() && numbers(item) == 0 && self.is_harmless(key, item))
            }
            Value::Object(members) => {
                numbers(value) < FEWEST_NUMBERS
                    && members.iter().all(|(key, value)| self.is_harmless(key, value))
            }
        }
    }
}

/// How many numbers a value holds, also as words of a text, apart from those of descriptions.
fn numbers(value: &Value) -> usize {
    match value {
        Value::Null | Value::Bool(_) => 0,
        Value::Number(_) => 1,
        Value::String(text) => {
            let words = text.split(['[', ']', '(', ')', '{', '}', ';', '/']).flat_map(text::words);
            words.filter(|word| word.parse().is_ok_and(f64::is_finite)).count()
        }
        Value::Array(items) => items.iter().map(numbers).sum(),
        Value::Object(members) => {
            members.iter().filter(|(key, _)| !is_description(key)).map(|(_, value)| numbers(value)).sum()
        }
    }
}

/// The words of `face_colors` or `faceColors`, in lower case.
fn words(key: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut is_after_lower = false;
    for c in key.chars() {
        if is_after_lower && c.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(c);
        is_after_lower = c.is_lowercase();
    }
    spaced
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// Whether the word, or its singular, is in a list of words.
fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|known| word == known || word.strip_suffix('s') == Some(known))
}
