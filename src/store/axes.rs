//! The solids and tilings of a table. Frames hold their places here, and not their ids.

use compact_str::CompactString;
use indexmap::IndexSet;
use rollatlas_core::catalog;
use rollatlas_core::error::{Result, ensure, fault, printable, quote};
use rollatlas_core::limits;
use rollatlas_core::roll::Verdict;
use rollatlas_formats::{Finder, Found};
use rustc_hash::FxHashMap;
use std::sync::OnceLock;

/// So many ids are tried in turn before one is looked up.
const NEAR: usize = 32;

/// What a spreadsheet has made of an id, if it shows.
fn damage(id: &str) -> Option<&'static str> {
    if id.starts_with(['#', '=']) || id.starts_with("err:") {
        return Some("an error or a formula");
    }
    // Only a tiling's id begins with a digit.
    let after_k = id.trim_start_matches(|c: char| c.is_ascii_digit());
    if after_k == id {
        return None;
    }
    let Some(label) = after_k.strip_prefix('u') else { return Some("a number or a date") };
    let digest = label.trim_end_matches("_mirror").strip_prefix('-')?;
    let is_whole = digest.len() == 16 && digest.bytes().all(|digit| digit.is_ascii_hexdigit());
    (!is_whole).then_some("a cut or altered digest")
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

/// Distinct ids, each with its place.
#[derive(Default)]
pub struct Ids {
    list: Vec<CompactString>,
    /// It is made on the first search, which most commands never make.
    places: OnceLock<FxHashMap<CompactString, u32>>,
}

impl Ids {
    pub fn len(&self) -> usize {
        self.list.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.list.iter().map(CompactString::as_str)
    }

    pub fn find(&self, id: &str) -> Option<usize> {
        let places = self.places.get_or_init(|| self.list.iter().cloned().zip(0..).collect());
        places.get(id).map(|&place| place as usize)
    }

    /// Finds an id that is likely to be at the `last` place or soon after it, and moves `last` there.
    pub(super) fn find_after(&self, id: &str, last: &mut usize) -> Option<usize> {
        let near = self.list[*last..].iter().take(NEAR).position(|other| other == id);
        *last = near.map(|steps| *last + steps).or_else(|| self.find(id))?;
        Some(*last)
    }

    /// Adds an id that is known to be new.
    pub(super) fn push(&mut self, id: &str) {
        self.places.get_mut().map(|places| places.insert(id.into(), self.list.len() as u32));
        self.list.push(id.into());
    }

    /// The place of the id in a table's field. A new id is added.
    pub(super) fn add(&mut self, field: &str, noun: &str) -> Result<usize> {
        let id = read_id(field, noun)?;
        Ok(self.find(&id).unwrap_or_else(|| {
            self.push(&id);
            self.len() - 1
        }))
    }

    /// The places of what a user has named, each once. A word such as `all` may stand for others too.
    fn named<T>(&self, found: Found<T>, id_of: impl Fn(&T) -> String) -> Result<Vec<usize>> {
        if let Some(error) = found.refused.into_iter().next() {
            return Err(error);
        }
        let mut places = IndexSet::<usize>::new();
        for of_one_word in found.entries.chunk_by(|(source, _), (other, _)| source == other) {
            let ids: Vec<String> = of_one_word.iter().map(|(_, entry)| id_of(entry)).collect();
            let known: Vec<usize> = ids.iter().filter_map(|id| self.find(id)).collect();
            ensure!(!known.is_empty(), UnknownName: "the run has no {}", ids[0]);
            places.extend(known);
        }
        Ok(places.into_iter().collect())
    }
}

impl std::ops::Index<usize> for Ids {
    type Output = str;

    fn index(&self, place: usize) -> &str {
        &self.list[place]
    }
}

/// A pair, by the places of its tiling and its solid. A run's tables are in this order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PairPlace {
    pub tiling: usize,
    pub solid: usize,
}

impl PairPlace {
    /// As one number, in the same order: the key by which frames are joined.
    pub(super) fn key(self) -> u64 {
        (self.tiling as u64) << 32 | self.solid as u64
    }

    pub(super) fn of_key(key: u64) -> PairPlace {
        PairPlace { tiling: (key >> 32) as usize, solid: key as u32 as usize }
    }
}

/// The verdicts on a few tilings.
pub type Matrix = FxHashMap<PairPlace, Verdict>;

#[derive(Default)]
pub struct Axes {
    pub solids: Ids,
    pub tilings: Ids,
    /// For each tiling. A user's table may lack it.
    pub(super) ks: Vec<Option<u32>>,
}

impl Axes {
    pub fn k(&self, tiling: usize) -> Option<u32> {
        self.ks.get(tiling).copied().flatten()
    }

    pub fn place(&self, solid: &str, tiling: &str) -> Option<PairPlace> {
        Some(PairPlace { tiling: self.tilings.find(tiling)?, solid: self.solids.find(solid)? })
    }

    /// As in `cube on 1u02`.
    pub(super) fn name(&self, place: PairPlace) -> String {
        format!("{} on {}", &self.solids[place.solid], &self.tilings[place.tiling])
    }

    pub(super) fn add_solid(&mut self, field: &str) -> Result<usize> {
        let place = self.solids.add(field, "solid")?;
        let most = limits::TABLE_SOLIDS;
        ensure!(place < most, TooLarge: "the table has more solids than the limit of {most}");
        Ok(place)
    }

    /// In the order of the names; with none, all.
    pub fn solids_named(&self, finder: &Finder, names: &[String]) -> Result<Vec<usize>> {
        if names.is_empty() {
            return Ok((0..self.solids.len()).collect());
        }
        self.solids.named(finder.solids(names)?, |solid| solid.id().to_string())
    }

    /// In the order of the names; with none, all.
    pub fn tilings_named(&self, finder: &Finder, names: &[String]) -> Result<Vec<usize>> {
        if names.is_empty() {
            return Ok((0..self.tilings.len()).collect());
        }
        self.tilings.named(finder.tilings(names)?, catalog::tiling_id)
    }
}
