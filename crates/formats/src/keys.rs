//! An object is understood whole, or refused.
//!
//! A reader names the parts that it reads, and gets them only if every other key is known to be
//! harmless, by its name and by its value. An answer from the rest of a file would be wrong in
//! silence, as the cube for the faces of a brick. Where a part is missing, any key might hold it,
//! so fewer pass.

use super::literal::Object;
use super::text;
use rollatlas_core::error::{Result, ensure, fault, quote};
use serde_json::Value;

/// The keys under which a part may stand. All but the first count only if they hold a list.
pub type Spellings = &'static [&'static str];

pub const VERTICES: Spellings =
    &["vertices", "vertex", "verts", "points", "positions", "coordinates", "coords"];
pub const FACES: Spellings = &["faces", "face", "cells", "indices", "polygons", "triangles", "facets"];

/// The last words of keys that describe, as in `displayName`.
const DESCRIPTIONS: &str = "name title id category comment description note tag reference source author \
    license licence version date symmetry type generator unit";

/// The last words of keys that say how a thing looks, as in `faceColors`. They may hold tables.
const LOOKS: &str = "color colour rgb rgba material texture uv label pip camera";

/// The last words of keys whose one number or flag is a measure or a count, and changes nothing.
const MEASURES: &str = "k volume area radius circumradius inradius midradius mass count index number vertices \
    face edge triangle cell tile convex chiral regular uniform";

/// Keys that only group others.
const GROUPS: &str = "metadata meta info";

/// Words of flags that do nothing while they are false.
const SWITCHES: &str = "mirror mirrored reflect reflected flip flipped invert inverted reverse reversed \
    clockwise cw directed dual";

/// Words, in a key or its text, that speak of a change of shape or hand.
const CHANGES: &str = "mirror mirrored reflect reflected flip flipped invert inverted reverse reversed scale \
    scaling stretch transform winding clockwise counterclockwise anticlockwise cw ccw hand handed handedness \
    chirality enantiomorph orientation order front left right laevo dextro directed empty blank";

/// The endings of files that may hold geometry.
const MESH_FILES: &str = "obj off stl ply wrl gltf glb bin json csv txt dat npy";

/// Letters and digits in a row from which a text may be packed data, as in base64.
const PACKED: usize = 24;

/// The coordinates of a tetrahedron. A description with fewer numbers holds no solid.
const FEWEST_NUMBERS: usize = 12;

impl Object {
    /// Whether the object has this part, under any spelling.
    pub(crate) fn has(&self, part: Spellings) -> bool {
        self.0.iter().any(|(key, value)| is_part(key, value, part))
    }

    /// The values of the parts. `implied` are the last words of keys that these parts determine.
    pub fn parts<const N: usize>(&self, parts: [Spellings; N], implied: &str) -> Result<[Option<&Value>; N]> {
        let is_given = |part: &Spellings| {
            self.0
                .iter()
                .any(|(key, value)| is_part(key, value, part) && value.as_array() != Some(&Vec::new()))
        };
        let others = Others { implied, is_whole: parts.iter().all(is_given) };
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

/// Whether a key describes, so that it may be repeated.
pub fn is_description(key: &str) -> bool {
    key == "//" || words(key).last().is_some_and(|word| is_among(word, DESCRIPTIONS) || is_among(word, LOOKS))
}

/// What the keys that are no part are judged by.
struct Others<'a> {
    implied: &'a str,
    /// Whether the object has all its parts.
    is_whole: bool,
}

impl Others<'_> {
    fn is_harmless(&self, key: &str, value: &Value) -> bool {
        let words = words(key);
        let mentions = |list: &str| words.iter().any(|word| is_among(word, list));
        let ends_in = |list: &str| words.last().is_some_and(|word| is_among(word, list));
        if value.is_null() || ends_in(self.implied) || self.is_whole && ends_in(LOOKS) {
            return true;
        }
        if is_description(key) && !mentions(CHANGES) && !value.is_object() {
            return numbers(value) < FEWEST_NUMBERS && (self.is_whole || !may_lead_to_data(value));
        }
        match value {
            // One positive factor changes no shape.
            Value::Number(factor) if words == ["scale"] => factor.as_f64() > Some(0.0),
            Value::Bool(false) if mentions(SWITCHES) && !mentions("counter anti") => true,
            _ if mentions(CHANGES) => false,
            Value::Bool(_) | Value::Number(_) => ends_in(MEASURES),
            Value::Object(members) => {
                (self.is_whole || ends_in(GROUPS) || is_description(key))
                    && members.iter().all(|(key, value)| self.is_harmless(key, value))
            }
            // Beside all the parts, mere words are a remark under any key.
            Value::String(text) => {
                self.is_whole
                    && numbers(value) == 0
                    && !may_lead_to_data(value)
                    && !self::words(text).iter().any(|word| is_among(word, CHANGES))
            }
            Value::Array(items) => {
                self.is_whole && items.iter().all(|item| item.is_string() && self.is_harmless(key, item))
            }
            Value::Null => true,
        }
    }
}

/// Whether a value names a file of geometry, or may be packed data or a table.
fn may_lead_to_data(value: &Value) -> bool {
    match value {
        Value::String(text) => {
            let ending = text.trim().rsplit_once('.').map(|(_, ending)| ending.to_lowercase());
            ending.is_some_and(|ending| is_among(&ending, MESH_FILES))
                || text.split(|c: char| !c.is_ascii_alphanumeric()).any(|run| run.len() >= PACKED)
        }
        Value::Array(items) => items.iter().any(|item| item.is_array() || may_lead_to_data(item)),
        Value::Object(_) => true,
        Value::Null | Value::Bool(_) | Value::Number(_) => false,
    }
}

/// How many numbers a value holds, also as words of a text.
fn numbers(value: &Value) -> usize {
    match value {
        Value::Null | Value::Bool(_) => 0,
        Value::Number(_) => 1,
        Value::String(text) => {
            let words = text.split(['[', ']', '(', ')', '{', '}', ';', '/']).flat_map(text::words);
            words.filter(|word| word.parse().is_ok_and(f64::is_finite)).count()
        }
        Value::Array(items) => items.iter().map(numbers).sum(),
        Value::Object(members) => members.values().map(numbers).sum(),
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
