//! Compares the widths of bands and the tiles of bounded areas, which are in `extents.csv`.
//!
//! The two files are read in step, and a row waits until its partner comes. In files that the program
//! wrote it comes at once, so only files that were sorted in another order take memory.

use super::{FieldChange, Side};
use crate::disk::have_same_bytes;
use crate::store::manifest::EXTENTS;
use crate::store::matrix::{Matrix, PairPlace};
use crate::store::rows::{ExtentRow, has_extent};
use crate::store::table::CsvReader;
use rollatlas_core::error::{Result, ensure, fault};
use rollatlas_core::roll::{Class, Verdict};
use rustc_hash::FxHashMap;
use serde::Serialize;

pub(super) const COLUMNS: [&str; 2] = ["width", "tiles"];

#[derive(Clone, Copy, PartialEq, Serialize)]
struct Measures {
    width: Option<f64>,
    tiles: Option<u64>,
}

/// Reads one run's file, and fails unless it has exactly one row for each band and bounded pair.
struct Reader<'a> {
    side: Side<'a>,
    rows: CsvReader<ExtentRow>,
    last: PairPlace,
    /// For each pair, in the order of the tables.
    seen: Vec<bool>,
}

fn index(matrix: &Matrix, place: PairPlace) -> usize {
    place.tiling * matrix.solids.list.len() + place.solid
}

impl<'a> Reader<'a> {
    fn open(side: Side<'a>) -> Result<Option<Reader<'a>>> {
        let Some(rows) = side.run.extents()? else { return Ok(None) };
        let pairs = side.matrix.solids.list.len() * side.matrix.tilings.list.len();
        Ok(Some(Reader { side, rows, last: PairPlace::default(), seen: vec![false; pairs] }))
    }

    fn enter(&mut self, row: &ExtentRow) -> Result<PairPlace> {
        let matrix = self.side.matrix;
        let place = matrix.locate(&row.solid, &row.tiling, None, self.last)?;
        let fits = match matrix.get(place).map(Verdict::class) {
            Some(Class::Band) => row.width.is_some() && row.tiles.is_none(),
            Some(Class::Bounded) => row.tiles.is_some() && row.width.is_none(),
            _ => false,
        };
        ensure!(
            fits,
            Damaged: "the row does not fit the class of {}: a band has a width, and a bounded area has tiles",
            matrix.name(place)
        );
        let was_seen = std::mem::replace(&mut self.seen[index(matrix, place)], true);
        ensure!(!was_seen, Damaged: "{} stands twice", matrix.name(place));
        self.last = place;
        Ok(place)
    }

    /// The next pair that has the same verdict on the other side, with its places here and there.
    fn next_alike(&mut self, other: Side) -> Result<Option<(PairPlace, PairPlace, Measures)>> {
        while let Some(row) = self.rows.next()? {
            let here = self.enter(&row).map_err(|error| self.rows.locate(error))?;
            if let Some(there) = self.side.place_if_alike(here, other) {
                return Ok(Some((here, there, Measures { width: row.width, tiles: row.tiles })));
            }
        }
        Ok(None)
    }

    /// Checks the rows that are left, and that none is missing.
    fn finish(mut self) -> Result<()> {
        while let Some(row) = self.rows.next()? {
            self.enter(&row).map_err(|error| self.rows.locate(error))?;
        }
        let matrix = self.side.matrix;
        for (place, verdict) in matrix.pairs_from(Class::Bounded) {
            if has_extent(verdict) && !self.seen[index(matrix, place)] {
                let error = fault!(Damaged: "it lacks {}", matrix.name(place));
                return Err(error.in_file(&self.side.run.folder.join(EXTENTS)));
            }
        }
        Ok(())
    }
}

/// Whether both have the same verdicts and the same file, so that checking one checks the other.
fn are_twins(old: Side, new: Side) -> Result<bool> {
    let tilings = &old.matrix.tilings.list;
    Ok(old.matrix.has_solids_of(new.matrix)
        && tilings.iter().eq(new.matrix.tilings.list.iter())
        && (0..tilings.len()).all(|tiling| old.matrix.packed_row(tiling) == new.matrix.packed_row(tiling))
        && have_same_bytes(&old.run.folder.join(EXTENTS), &new.run.folder.join(EXTENTS))?)
}

/// `None` unless both runs have the table.
pub(super) fn changes(old: Side, new: Side) -> Result<Option<Vec<FieldChange>>> {
    let (Some(mut old_reader), Some(mut new_reader)) = (Reader::open(old)?, Reader::open(new)?) else {
        return Ok(None);
    };
    if are_twins(old, new)? {
        old_reader.finish()?;
        return Ok(Some(Vec::new()));
    }
    // All three are by places on the old side.
    let mut old_waiting = FxHashMap::default();
    let mut new_waiting = FxHashMap::default();
    let mut changed = Vec::new();
    loop {
        let old_row = old_reader.next_alike(new)?.map(|(place, _, was)| (place, was));
        let new_row = new_reader.next_alike(old)?.map(|(_, place, is)| (place, is));
        if old_row.is_none() && new_row.is_none() {
            break;
        }
        if old_row == new_row {
            continue;
        }
        old_waiting.extend(old_row);
        new_waiting.extend(new_row);
        for (place, _) in old_row.into_iter().chain(new_row) {
            if let (Some(&was), Some(&is)) = (old_waiting.get(&place), new_waiting.get(&place)) {
                old_waiting.remove(&place);
                new_waiting.remove(&place);
                changed.extend((was != is).then_some((place, was, is)));
            }
        }
    }
    old_reader.finish()?;
    new_reader.finish()?;

    changed.sort_unstable_by_key(|&(place, ..)| place);
    let mut changes = Vec::new();
    for (place, was, is) in changed {
        changes.extend(old.changed_fields(place, &was, &is, &[])?);
    }
    Ok(Some(changes))
}
