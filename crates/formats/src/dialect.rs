//! What people write in and around JSON that no JSON parser reads.
//!
//! Each `{…}` at the top level is cut out, and what stands before it, such as `nets['j1'] =`, only
//! names it. Inside, Python's tuples, comments, long strings and constants are respelt, and bare
//! words are quoted. Every token stays on its line, so that the parser's messages fit the file.

use super::Entry;
use super::keys::is_description;
use super::text::line;
use rollatlas_core::error::{Locate, Result, fault, quote};
use rollatlas_core::limits;
use rustc_hash::FxHashSet;
use serde_json::Value;

/// One object of a text, as JSON with comments.
pub struct Excerpt {
    pub first_line: usize,
    pub json: String,
}

pub fn excerpts(text: &str) -> Vec<Entry<Excerpt>> {
    let mut excerpts = Vec::new();
    let mut tokens = Tokens { rest: text, line: 1 };
    let mut name = "";
    let is_list = text.trim_start().starts_with('[');
    while let Some(token) = tokens.next() {
        if token == "{" {
            let first_line = tokens.line;
            let json = rest_of_object(&mut tokens);
            let value = json.map(|json| Excerpt { first_line, json });
            excerpts.push(Entry { name: std::mem::take(&mut name).to_string(), value });
        } else if token.starts_with(['"', '\'']) {
            name = token.trim_matches(char::from(token.as_bytes()[0]));
        } else if is_list && is_number(token) {
            let stray = fault!("a list of numbers stands under no key, such as \"vertices\" or \"faces\"");
            return vec![Entry { name: String::new(), value: Err(stray.at(line(tokens.line)())) }];
        }
    }
    excerpts
}

/// The object whose opening brace was the last token. Of a repeated key the parser would keep the last.
fn rest_of_object(tokens: &mut Tokens) -> Result<String> {
    let first_line = tokens.line;
    let mut json = String::from("{");
    let mut depth = 1;
    let mut deepest = 1;
    // The keys of each open object, and the last word or string.
    let mut keys = vec![FxHashSet::default()];
    let mut word = "";
    let mut repeated = None;
    while depth > 0 {
        let token = tokens
            .next()
            .ok_or_else(|| fault!("the bracket opened here is never closed"))
            .at(line(first_line))?;
        match token {
            "{" | "[" | "(" => depth += 1,
            "}" | "]" | ")" => depth -= 1,
            _ => {}
        }
        match token {
            "{" => keys.push(FxHashSet::default()),
            "}" => _ = keys.pop(),
            ":" if keys.last_mut().is_some_and(|open| !open.insert(word)) && !is_description(word) => {
                repeated.get_or_insert((word, tokens.line));
            }
            _ if token.starts_with(|c| is_in_word(c) || c == '"' || c == '\'') => {
                word = token.trim_matches(['"', '\''])
            }
            _ => {}
        }
        deepest = deepest.max(depth);
        respell(token, &mut json);
    }
    let most = limits::JSON_DEPTH;
    if deepest > most {
        return Err(fault!(TooLarge: "brackets are nested beyond the limit of {most}").at(line(first_line)()));
    }
    match repeated {
        Some((key, number)) => Err(fault!("the key {} is set twice", quote(key)).at(line(number)())),
        None => Ok(json),
    }
}

fn respell(token: &str, json: &mut String) {
    match token.as_bytes() {
        b"(" => json.push('['),
        b")" => json.push(']'),
        b"\\" => json.push(' '),
        [b'#', ..] => json.push('\n'),
        [b'"' | b'\'', ..] if is_verbatim(token) => {
            json.push_str(&Value::from(token.trim_matches(['"', '\''])).to_string());
            json.extend(token.matches('\n'));
        }
        _ if token.starts_with(is_in_word) && !is_number(token) => {
            match token.to_ascii_lowercase().as_str() {
                "none" => json.push_str("null"),
                constant @ ("true" | "false" | "null") => json.push_str(constant),
                // Such as `NaN`, which is refused where a number is needed, or `07`, which is not.
                _ => json.push_str(&Value::from(token).to_string()),
            }
        }
        _ => json.push_str(token),
    }
}

/// Python's long strings, and those whose backslashes are not JSON's escapes, as in `'3\times4'`.
fn is_verbatim(string: &str) -> bool {
    let is_long = string.starts_with("\"\"\"") || string.starts_with("'''");
    is_long || string.contains('\\') && serde_json::from_str::<String>(string).is_err()
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '+' | '-' | '−' | '.' | '_')
}

/// Whether the parser takes the word for a finite number, which it does not after a leading zero.
fn is_number(word: &str) -> bool {
    let is_padded = matches!(word.trim_start_matches(['+', '-']).as_bytes(), [b'0', b'0'..=b'9', ..]);
    !is_padded && word.parse().is_ok_and(f64::is_finite)
}

/// Whole comments, strings and words, and any other character alone.
struct Tokens<'a> {
    rest: &'a str,
    /// The line on which `rest` begins.
    line: usize,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let text = self.rest;
        let first = text.chars().next()?;
        let through = |skip: usize, end: &str| text[skip..].find(end).map(|at| skip + at + end.len());
        let length = match text.as_bytes() {
            [b'#', ..] | [b'/', b'/', ..] => through(1, "\n"),
            [b'/', b'*', ..] => through(2, "*/"),
            [b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..] => through(3, &text[..3]),
            [b'"' | b'\'', ..] => string_length(text.as_bytes()),
            _ if is_in_word(first) => text.find(|c| !is_in_word(c)),
            _ => Some(first.len_utf8()),
        };
        let (token, rest) = text.split_at(length.unwrap_or(text.len()));
        self.rest = rest;
        self.line += token.bytes().filter(|&byte| byte == b'\n').count();
        Some(token)
    }
}

/// A string ends at its closing quote, or else with its line.
fn string_length(text: &[u8]) -> Option<usize> {
    let mut escaped = false;
    for (at, &byte) in text.iter().enumerate().skip(1) {
        if byte == b'\n' || byte == text[0] && !escaped {
            return Some(at + 1);
        }
        escaped = !escaped && byte == b'\\';
    }
    None
}
