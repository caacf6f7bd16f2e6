//! The ids of solids and tilings, as tables give them.

use super::packed::Set;
use rollatlas_core::error::{Result, ensure, fault, printable};
use rollatlas_core::formats::text::quote;

/// What a spreadsheet writes in numbers, dates and times, apart from digits and marks.
const DATE_WORDS: [&str; 16] = [
    "e", "t", "am", "pm", "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
];

/// What a spreadsheet has made of an id, if it shows.
fn damage(id: &str) -> Option<&'static str> {
    if id.starts_with(['#', '=']) || id.starts_with("err:") {
        return Some("an error or a formula");
    }
    let mut words = id.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    if words.all(|word| DATE_WORDS.contains(&word)) {
        return Some("a number or a date");
    }
    let (k, digest) = id.trim_end_matches("_mirror").split_once("u-")?;
    let is_digest = digest.len() == 16 && digest.bytes().all(|digit| digit.is_ascii_hexdigit());
    (k.parse::<u32>().is_ok() && !is_digest).then_some("a cut or altered digest")
}

/// The id in a field: in lower case, and with any control character spelt out. `noun` says of what.
pub fn read_id(field: &str, noun: &str) -> Result<String> {
    ensure!(!field.is_empty(), "the {noun} is missing");
    let id = printable(&field.to_lowercase());
    match damage(&id) {
        None => Ok(id),
        Some(damage) => Err(fault!(
            "the {noun} {} is not an id but {damage}: a spreadsheet has probably damaged it; import the column as text",
            quote(field)
        )),
    }
}

/// Ids, numbered in order of appearance.
pub type Ids = Set<String>;

impl Ids {
    /// In a sorted table an id is nearly always the `last` one or the one after it.
    pub(super) fn find_near(&self, id: &str, last: usize) -> Option<usize> {
        let is_at = |place: &usize| *place < self.list.len() && self.list[*place] == *id;
        [last, last + 1].into_iter().find(is_at).or_else(|| self.find(id))
    }

    /// The place of the id in a table's field, which is added if it is new.
    pub(super) fn add(&mut self, field: &str, noun: &str) -> Result<usize> {
        if let Some(place) = self.find(field) {
            return Ok(place);
        }
        Ok(self.insert(&read_id(field, noun)?))
    }
}
