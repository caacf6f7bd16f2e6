//! Reads `pairs/*.parquet`. Each file is a part: the verdicts of every solid on 1,024 tilings.

use super::axes::{Matrix, PairPlace};
use super::frame::Entries;
use super::load::at_line;
use super::manifest::BATCH;
use super::parquet::{self, damaged};
use super::run::Run;
use super::value::Value;
use rollatlas_core::error::{Error, Result, ensure, fault};
use rollatlas_core::roll::{Class, Verdict};
use std::collections::BTreeSet;
use std::ops::Range;

pub struct Part {
    pub file: String,
    /// The places of its tilings.
    pub tilings: Range<usize>,
}

fn verdict(class: &Entries, stable: &Entries, row: usize) -> Result<Verdict> {
    let named = class.get(row);
    let class = Class::ALL.into_iter().find(|class| named.text() == Some(class.name()));
    match (class, stable.get(row)) {
        (Some(class), Value::Truth(stable)) => Ok(Verdict::new(class, stable)),
        (Some(class), Value::Empty) if class < Class::Quasi => Ok(Verdict::new(class, false)),
        _ => Err(fault!("the row has no verdict")),
    }
}

impl Run {
    pub(super) fn parts(&self) -> Vec<Part> {
        let count = self.axes().tilings.len();
        let part = |(first, file): (usize, String)| Part { file, tilings: first..count.min(first + BATCH) };
        (0..).step_by(BATCH).zip(self.manifest.parts()).map(part).collect()
    }

    /// As many parts as are worked on at once. With more, a thread that waits for polars would take
    /// up the next one meanwhile, until all were in memory.
    pub(super) fn wave(&self) -> usize {
        rayon::current_num_threads().min(4) + 1
    }

    /// The pairs of these tilings, in the order of the tables.
    pub(super) fn places_on(&self, tilings: Range<usize>) -> impl Iterator<Item = PairPlace> + use<> {
        let solids = self.axes().solids.len();
        tilings.flat_map(move |tiling| (0..solids).map(move |solid| PairPlace { tiling, solid }))
    }

    /// The columns of a part, which must have a row for each of its pairs.
    fn decode(&self, part: &Part, headings: &[&str]) -> Result<Vec<Entries>> {
        let path = self.folder.join(&part.file);
        let due = part.tilings.len() * self.axes().solids.len();
        let (columns, rows) = parquet::read(&path, headings, 0..due + 1)?;
        if rows != due {
            let cause = format!("by manifest.json and tilings.csv it should have {due} pairs");
            return Err(damaged(&cause).in_file(&path));
        }
        Ok(columns)
    }

    fn blame(&self, part: &Part, row: usize) -> impl FnOnce(Error) -> Error {
        move |error| at_line(error, &self.folder.join(&part.file), row as u64 + 1)
    }

    /// The verdicts of a part, in the order of the tables.
    pub(super) fn verdicts(&self, part: &Part) -> Result<Vec<Verdict>> {
        // A checksum vouches for the order, and most of the time would go into decoding the ids.
        if self.manifest.checksums.is_none() {
            return self.verified_verdicts(part);
        }
        let columns = self.decode(part, &["class", "stable"])?;
        let rows = 0..part.tilings.len() * self.axes().solids.len();
        rows.map(|row| verdict(&columns[0], &columns[1], row).map_err(self.blame(part, row))).collect()
    }

    /// The same, if the file has just the run's solids on its own tilings.
    pub(super) fn verified_verdicts(&self, part: &Part) -> Result<Vec<Verdict>> {
        let axes = self.axes();
        let columns = self.decode(part, &["solid", "tiling", "k", "class", "stable"])?;
        let mut verdicts = vec![None; part.tilings.len() * axes.solids.len()];
        let solids: Vec<&str> = axes.solids.iter().collect();
        let mut enter = |row: usize, mut place: PairPlace| {
            let (solid, tiling) = (columns[0].get(row), columns[1].get(row));
            let (solid, tiling) = (solid.text().unwrap_or_default(), tiling.text().unwrap_or_default());
            if solid != solids[place.solid] || tiling != &axes.tilings[place.tiling] {
                place.solid = axes.solids.place_of(solid, "solid")?;
                place.tiling = axes.tilings.place_of(tiling, "tiling")?;
                let is_here = self.manifest.checksums.is_none() && part.tilings.contains(&place.tiling);
                ensure!(is_here, "by manifest.json and tilings.csv, {} belongs elsewhere", axes.name(place));
            }
            let k = axes.k(place.tiling).map(u64::from);
            ensure!(columns[2].get(row).whole() == k, "{} has another k in tilings.csv", axes.name(place));
            let slot = &mut verdicts[(place.tiling - part.tilings.start) * solids.len() + place.solid];
            let is_new = slot.replace(verdict(&columns[3], &columns[4], row)?).is_none();
            ensure!(is_new, "{} stands twice", axes.name(place));
            Ok(())
        };
        for (row, place) in self.places_on(part.tilings.clone()).enumerate() {
            enter(row, place).map_err(self.blame(part, row))?;
        }
        Ok(verdicts.into_iter().flatten().collect())
    }

    pub(super) fn pairs_of(&self, part: &Part) -> Result<impl Iterator<Item = (PairPlace, Verdict)> + use<>> {
        Ok(self.places_on(part.tilings.clone()).zip(self.verdicts(part)?))
    }

    pub fn matrix(&self, tilings: impl IntoIterator<Item = usize>) -> Result<Matrix> {
        let wanted = BTreeSet::from_iter(tilings);
        let mut matrix = Matrix::default();
        for part in self.parts().iter().filter(|part| wanted.range(part.tilings.clone()).next().is_some()) {
            matrix.extend(self.pairs_of(part)?.filter(|(place, _)| wanted.contains(&place.tiling)));
        }
        Ok(matrix)
    }
}
