//! JSON as people type it, and Python dictionaries read as data.
//!
//! Each `{…}` at the top level is rewritten as strict JSON, line for line, and handed to
//! serde_json. Comments, trailing commas, single quotes, bare keys and tuples are allowed, and
//! whatever stands between the objects, such as `nets['j1'] =`, only gives them names.

use super::Entry;
use super::text::quote;
use crate::error::{Locate, Result, ensure, fault};
use serde_json::Value;

/// An object whose keys match in any letter case.
pub struct Object(pub serde_json::Map<String, Value>);

impl Object {
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.0
            .iter()
            .find(|(own, _)| own.trim().eq_ignore_ascii_case(key))
            .map(|(_, value)| value)
            .filter(|v| !v.is_null())
    }

    pub fn require(&self, key: &str) -> Result<&Value> {
        self.get(key).ok_or_else(|| fault!("the key \"{key}\" is missing"))
    }

    pub fn list(&self, key: &str) -> Result<&[Value]> {
        list(self.require(key)?).at(|| format!("\"{key}\""))
    }

    pub fn is_numbered(&self) -> bool {
        self.0.keys().all(|key| key.parse::<i64>().is_ok())
    }
}

pub fn list(value: &Value) -> Result<&[Value]> {
    value.as_array().map(Vec::as_slice).ok_or_else(|| fault!("expected a list, found {}", shown(value)))
}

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

/// A whole number of at most nine digits, so that sums of a few cannot overflow.
pub fn integer(value: &Value) -> Result<i32> {
    let number = number(value)?;
    ensure!(
        number.fract() == 0.0 && number.abs() < 1e9,
        "expected a whole number of at most nine digits, found {number:?}"
    );
    Ok(number as i32)
}

pub fn index(value: &Value) -> Result<usize> {
    let number = integer(value)?;
    usize::try_from(number).map_err(|_| fault!("expected a number from 0 up, found {number}"))
}

/// A list of exactly `N` items.
pub fn tuple<T, const N: usize>(value: &Value, item: impl Fn(&Value) -> Result<T>) -> Result<[T; N]> {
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
pub fn objects(text: &str) -> Vec<Entry<Object>> {
    // Each value follows a comma or an opening bracket. An object costs as much as several.
    let weight = |byte: u8| match byte {
        b',' | b'[' | b'(' => 1,
        b'{' => 8,
        _ => 0,
    };
    if text.bytes().map(weight).sum::<usize>() > crate::limits::JSON_VALUES {
        let error = fault!("the file has more values than the limit of {}", crate::limits::JSON_VALUES);
        return vec![Entry { name: String::new(), value: Err(error) }];
    }
    let mut entries = Vec::new();
    let (mut json, mut name, mut depth, mut line, mut first_line) = (String::new(), String::new(), 0, 1, 1);
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        let token = &rest[..token_length(rest)];
        rest = &rest[token.len()..];
        let is_string = matches!(c, '"' | '\'');
        if depth == 0 && c != '{' {
            if is_string {
                name = token.trim_matches(c).to_string();
            }
        } else if is_string {
            push_string(&mut json, token);
        } else if c == '#'
            || token.starts_with("//")
            || token.starts_with("/*")
            || c.is_whitespace()
            || c == '\\'
        {
            json.push(' ');
            json.extend(token.matches('\n'));
        } else if matches!(c, '{' | '[' | '(') {
            first_line = if depth == 0 { line } else { first_line };
            depth += 1;
            json.push(if c == '{' { c } else { '[' });
        } else if matches!(c, '}' | ']' | ')') {
            let end = json.trim_end().len();
            if json[..end].ends_with(',') {
                json.remove(end - 1);
            }
            json.push(if c == '}' { c } else { ']' });
            depth -= 1;
            if depth == 0 {
                collect(
                    std::mem::take(&mut name),
                    parse(&std::mem::take(&mut json), first_line),
                    &mut entries,
                );
            }
        } else if matches!(c, ',' | ':') {
            json.push(c);
        } else {
            push_word(&mut json, token, rest.trim_start().starts_with(':'));
        }
        line += token.matches('\n').count();
    }
    if depth > 0 {
        let error = fault!("the bracket opened here is never closed").at(format!("line {first_line}"));
        entries.push(Entry { name, value: Err(error) });
    }
    entries
}

fn token_length(text: &str) -> usize {
    let through =
        |skip: usize, end: &str| text[skip..].find(end).map_or(text.len(), |at| skip + at + end.len());
    let bytes = text.as_bytes();
    match bytes {
        [b'#', ..] | [b'/', b'/', ..] => through(1, "\n"),
        [b'/', b'*', ..] => through(2, "*/"),
        [b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..] => through(3, &text[..3]),
        [delimiter @ (b'"' | b'\''), ..] => {
            let mut escaped = true;
            let ends = |byte: &u8| {
                let ends = !escaped && byte == delimiter || *byte == b'\n';
                escaped = !escaped && *byte == b'\\';
                ends
            };
            bytes.iter().position(ends).map_or(text.len(), |at| at + 1)
        }
        _ => match text.find(|c: char| !c.is_alphanumeric() && !"+-−._".contains(c)) {
            Some(0) => text.chars().next().map_or(1, char::len_utf8),
            end => end.unwrap_or(text.len()),
        },
    }
}

fn push_string(json: &mut String, token: &str) {
    if token.starts_with('"') && serde_json::from_str::<String>(token).is_ok() {
        json.push_str(token);
    } else {
        json.push_str(&Value::from(token.trim_matches(['"', '\''])).to_string());
        json.extend(token.matches('\n'));
    }
}

/// Words that JSON does not know, such as `NaN`, become strings and are refused where they are used.
fn push_word(json: &mut String, word: &str, is_key: bool) {
    let plain = word.strip_prefix('-').unwrap_or(word);
    let small = (1..10).contains(&plain.len()) && plain.bytes().all(|b| b.is_ascii_digit());
    if !is_key && small && (plain == "0" || !plain.starts_with('0')) {
        return json.push_str(word);
    }
    let value = match word.to_ascii_lowercase().as_str() {
        _ if is_key => word.into(),
        "true" => true.into(),
        "false" => false.into(),
        "null" | "none" => Value::Null,
        _ => super::text::number(word).map_or_else(|_| word.into(), Value::from),
    };
    json.push_str(&value.to_string());
}

fn parse(json: &str, first_line: usize) -> Result<Object> {
    serde_json::from_str(json).map(Object).map_err(|error| {
        let cause = error.to_string();
        let cause = cause.split(" at line ").next().unwrap_or_default();
        fault!("{cause}").at(format!("line {}", first_line + error.line().max(1) - 1))
    })
}

fn collect(name: String, value: Result<Object>, entries: &mut Vec<Entry<Object>>) {
    let holds_objects = |value: &Value| {
        value.as_array().is_some_and(|list| !list.is_empty() && list.iter().all(Value::is_object))
    };
    match value {
        Ok(Object(members)) if members.values().all(|member| member.is_object() || holds_objects(member)) => {
            for (key, member) in members {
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
