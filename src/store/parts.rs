//! Reads `pairs/*.parquet` into a matrix, a few files at a time.
//!
//! A file that is just as the program writes it is read by columns. Any other is read row by row,
//! which is slower and can say what is wrong.

use super::manifest::{BATCH, PAIR_PARTS};
use super::matrix::{Matrix, PairPlace};
use super::rows::PairRow;
use super::run::Run;
use super::table::parquet::{FrameRows, RowReader};
use super::table::{Row, Value};
use crate::disk::have_same_bytes;
use rayon::prelude::*;
use rollatlas_core::error::{Locate, Result, fault};
use rollatlas_core::roll::Verdict;
use std::ops::Range;

/// A run and its verdicts, which need not be decoded again where another run has the same file.
#[derive(Clone, Copy)]
pub struct Decoded<'a> {
    pub run: &'a Run,
    pub matrix: &'a Matrix,
}

/// For each tiling of a part, the verdict of each solid.
type Rows = Vec<Vec<Option<Verdict>>>;

struct Part<'a> {
    run: &'a Run,
    table: &'a str,
    /// The run's solids and tilings, and the places of those tilings that belong in this file.
    axes: &'a Matrix,
    tilings: Range<usize>,
}

impl Part<'_> {
    fn read(&self, known: Option<Decoded>) -> Result<Rows> {
        self.run.is_sealed(self.table)?;
        if let Some(known) = known
            && self.is_also_in(known)?
        {
            return Ok(self.tilings.clone().map(|tiling| known.matrix.row(tiling).collect()).collect());
        }
        let reader = RowReader::<PairRow>::open(&self.run.folder.join(self.table), &PairRow::columns())?;
        match reader.whole().and_then(|frame| self.by_columns(frame)) {
            Some(rows) => Ok(rows),
            None => self.by_rows(reader),
        }
    }

    /// Whether the other run has the same file, for the same solids and tilings.
    fn is_also_in(&self, Decoded { run, matrix }: Decoded) -> Result<bool> {
        let is_same = |tiling: usize| {
            matrix.tilings.list[tiling] == self.axes.tilings.list[tiling]
                && matrix.k(tiling) == self.axes.k(tiling)
        };
        Ok(matrix.has_solids_of(self.axes)
            && self.tilings.end == matrix.tilings.list.len().min(self.tilings.start + BATCH)
            && self.tilings.clone().all(is_same)
            && have_same_bytes(&run.folder.join(self.table), &self.run.folder.join(self.table))?)
    }

    /// `None` unless the file has every pair in its place and in the program's spelling.
    fn by_columns(&self, frame: &FrameRows<PairRow<'static>>) -> Option<Rows> {
        let solids: Vec<&str> = self.axes.solids.list.iter().collect();
        if frame.count != self.tilings.len() * solids.len() {
            return None;
        }
        let solid_in = frame.column("solid")?;
        let tiling_in = frame.column("tiling")?;
        let k_in = frame.column("k")?;
        let class_in = frame.column("class")?;
        let stable_in = frame.column("stable")?;
        let spellings = Verdict::ALL.map(|verdict| {
            (verdict, verdict.class().name(), verdict.stable().map_or(Value::Empty, Value::Bool))
        });
        let mut rows = Vec::new();
        for tiling in self.tilings.clone() {
            let id = Value::Text(&self.axes.tilings.list[tiling]);
            let k = Value::U32(self.axes.k(tiling)?);
            let mut row = Vec::with_capacity(solids.len());
            for (pair, &solid) in (rows.len() * solids.len()..).zip(&solids) {
                if solid_in(pair) != Value::Text(solid) || tiling_in(pair) != id || k_in(pair) != k {
                    return None;
                }
                let class = class_in(pair);
                let stable = stable_in(pair);
                let (verdict, ..) =
                    spellings.iter().find(|&&(_, name, own)| class == Value::Text(name) && stable == own)?;
                row.push(Some(*verdict));
            }
            rows.push(row);
        }
        Some(rows)
    }

    fn by_rows(&self, mut reader: RowReader<PairRow<'static>>) -> Result<Rows> {
        let mut rows = vec![Vec::new(); self.tilings.len()];
        let mut place = PairPlace::default();
        while let Some(row) = reader.next()? {
            let verdict = row.verdict();
            let located = self.axes.locate(row.solid, row.tiling, row.k, place);
            place = located.map_err(|error| reader.locate(error))?;
            let verdict = verdict.map_err(|error| reader.locate(error))?;
            if !self.tilings.contains(&place.tiling) {
                let pair = self.axes.name(place);
                return Err(reader.locate(fault!("by tilings.csv, {pair} belongs in another file")));
            }
            let entered = self.axes.enter(&mut rows[place.tiling - self.tilings.start], place, verdict);
            entered.in_file(&self.run.folder.join(PAIR_PARTS))?;
        }
        Ok(rows)
    }
}

impl Run {
    /// The verdicts in the Parquet files, which must be those of the run's solids on its tilings.
    pub fn matrix(&self, known: Option<Decoded>) -> Result<Matrix> {
        let mut matrix = self.axes()?;
        let count = matrix.tilings.list.len();
        let tables: Vec<(usize, String)> = (0..).step_by(BATCH).zip(self.manifest.parts()).collect();
        let mut found = 0;
        // In waves, because a thread that waits for polars takes up the next file meanwhile.
        for wave in tables.chunks(2 * rayon::current_num_threads().min(4)) {
            let read = |(first, table): &(usize, String)| {
                let tilings = count.min(*first)..count.min(first + BATCH);
                Part { run: self, table, axes: &matrix, tilings }.read(known)
            };
            let parts: Vec<Result<Rows>> = wave.par_iter().map(read).collect();
            for (&(first, _), rows) in wave.iter().zip(parts) {
                for (tiling, row) in (first..).zip(rows?) {
                    found += row.iter().flatten().count() as u64;
                    matrix.set_row(tiling, &row);
                }
            }
        }
        let product = self.manifest.selection.solids.len() as u64 * self.manifest.tilings as u64;
        for promised in [self.manifest.pairs, product] {
            if found != promised {
                let error =
                    fault!(Damaged: "the files hold {found} pairs, and the manifest promises {promised}");
                return Err(error.in_file(&self.folder.join(PAIR_PARTS)));
            }
        }
        Ok(matrix)
    }
}
