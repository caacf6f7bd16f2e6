//! Text as people save it: UTF-8 or marked UTF-16, any line ending, comments and blank lines.

use rollatlas_core::error::{Locate, Result, ensure, fault, printable, quote};
use rollatlas_core::limits;
use std::io::Read;
use std::path::Path;

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let read = || -> Result<Vec<u8>> {
        let file = rollatlas_core::input::open(path)?;
        let too_large =
            || fault!(TooLarge: "the file is larger than the limit of {} MiB", limits::FILE_BYTES >> 20);
        if file.metadata()?.len() > limits::FILE_BYTES {
            return Err(too_large());
        }
        // A pipe or a device tells no length.
        let mut bytes = Vec::new();
        let length = file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)?;
        if length as u64 > limits::FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
    };
    read().in_file(path)
}

/// A file's text, as [`decode`] gives it.
pub fn read(path: &Path) -> Result<String> {
    decode(&read_bytes(path)?).in_file(path)
}

/// UTF-8, or UTF-16 with its byte-order mark, with `\n` between lines. Other bytes, as in a Latin-1
/// comment, become U+FFFD.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
    let text = text.trim_start_matches('\u{FEFF}').trim_end_matches(['\u{1A}', '\0']);
    ensure!(!text.contains('\0'), Unsupported: "the file is binary, or UTF-16 without a byte-order mark, where text is expected");
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// The lines that say something, with their numbers and without `#` and `//` comments.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().map(uncommented)).filter(|(_, line)| !line.is_empty())
}

pub(crate) fn uncommented(line: &str) -> &str {
    let line = line.split('#').next().unwrap_or_default();
    // OBJ writes `7//2` for a vertex and its normal, so a comment's slashes must not follow a digit.
    let comment =
        line.match_indices("//").find(|&(at, _)| !line[..at].ends_with(|c: char| c.is_ascii_digit()));
    line[..comment.map_or(line.len(), |(at, _)| at)].trim()
}

/// The words of a line, where commas count as spaces.
pub fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty())
}

/// A user's text as a CSV field that neither a spreadsheet nor a terminal will run.
#[inline]
pub fn inert(text: &str) -> std::borrow::Cow<'_, str> {
    let is_formula = matches!(text.as_bytes().first(), Some(b'=' | b'+' | b'-' | b'@'));
    if !is_formula && text.bytes().fold(true, |is_plain, byte| is_plain & (b' '..=b'~').contains(&byte)) {
        return text.into();
    }
    format!("{}{}", if is_formula { "'" } else { "" }, printable(text)).into()
}

/// A finite number, with either minus sign.
pub fn number(word: &str) -> Result<f64> {
    let value: f64 = word.replace('−', "-").parse().map_err(|_| fault!("{} is not a number", quote(word)))?;
    ensure!(value.is_finite(), "{} is not a finite number", quote(word));
    Ok(value)
}

pub(crate) fn count(word: &str) -> Result<usize> {
    word.parse().map_err(|_| fault!("{} is not a whole number from 0 up", quote(word)))
}

/// The next three words as coordinates.
pub(crate) fn coordinates<'a>(words: &mut impl Iterator<Item = &'a str>) -> Result<[f64; 3]> {
    let mut next = || number(words.next().ok_or_else(|| fault!("a vertex needs three coordinates"))?);
    Ok([next()?, next()?, next()?])
}

/// A line as the place of an error.
pub fn line(number: usize) -> impl FnOnce() -> String {
    move || format!("line {number}")
}
