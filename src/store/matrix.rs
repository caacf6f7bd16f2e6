//! A table of verdicts in memory, at two bytes a pair.

use super::sheet::{self, Sheet};
use rollatlas_core::error::{Locate, Result, ensure};
use rollatlas_core::limits;
use rollatlas_core::roll::Verdict;
use rustc_hash::FxHashMap;
use std::path::Path;

/// Ids in order of appearance.
#[derive(Default)]
pub struct Ids {
    pub list: Vec<String>,
    number: FxHashMap<String, usize>,
    last: usize,
}

impl Ids {
    pub fn find(&self, id: &str) -> Option<usize> {
        self.number.get(id).copied()
    }

    /// In a sorted table an id is nearly always the last one or the one after it.
    pub(super) fn add(&mut self, id: &str) -> usize {
        let near =
            [self.last, self.last + 1].into_iter().find(|&i| self.list.get(i).is_some_and(|own| own == id));
        self.last = near.or_else(|| self.find(id)).unwrap_or_else(|| {
            self.number.insert(id.into(), self.list.len());
            self.list.push(id.into());
            self.list.len() - 1
        });
        self.last
    }
}

#[derive(Default)]
pub struct Matrix {
    pub solids: Ids,
    pub tilings: Ids,
    /// A row for each tiling. A CSV file may lack pairs.
    rows: Vec<Vec<Option<Verdict>>>,
}

impl Matrix {
    /// The k that a tiling's id begins with.
    pub fn k_of(tiling: &str) -> u32 {
        tiling.split('u').next().and_then(|k| k.parse().ok()).unwrap_or(0)
    }

    pub fn get(&self, solid: usize, tiling: usize) -> Option<Verdict> {
        *self.rows[tiling].get(solid)?
    }

    pub fn find(&self, solid: &str, tiling: &str) -> Option<Verdict> {
        self.get(self.solids.find(solid)?, self.tilings.find(tiling)?)
    }

    /// Every pair, as places in `solids` and `tilings`, tiling after tiling.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize, Verdict)> + '_ {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(|(tiling, row)| {
            row.iter().enumerate().filter_map(move |(solid, cell)| Some((solid, tiling, (*cell)?)))
        })
    }

    pub(super) fn insert(&mut self, solid: &str, tiling: &str, verdict: Verdict) -> Result<()> {
        let place = (self.solids.add(solid), self.tilings.add(tiling));
        self.set(place, verdict)
    }

    fn set(&mut self, (solid, tiling): (usize, usize), verdict: Verdict) -> Result<()> {
        ensure!(
            solid < limits::TABLE_SOLIDS,
            "the table has more solids than the limit of {}",
            limits::TABLE_SOLIDS
        );
        self.rows.resize_with(self.tilings.list.len(), Vec::new);
        let row = &mut self.rows[tiling];
        if row.len() <= solid {
            row.resize(self.solids.list.len(), None);
        }
        let before = row[solid].replace(verdict).unwrap_or(verdict);
        ensure!(
            before == verdict,
            "{} on {} stands twice, as {before} and as {verdict}",
            self.solids.list[solid],
            self.tilings.list[tiling]
        );
        Ok(())
    }

    pub(super) fn append(&mut self, other: &Matrix) -> Result<()> {
        let solids: Vec<usize> = other.solids.list.iter().map(|id| self.solids.add(id)).collect();
        let tilings: Vec<usize> = other.tilings.list.iter().map(|id| self.tilings.add(id)).collect();
        other
            .pairs()
            .try_for_each(|(solid, tiling, verdict)| self.set((solids[solid], tilings[tiling]), verdict))
    }

    pub fn read_csv(path: &Path) -> Result<Matrix> {
        const COLUMNS: [&str; 4] = ["solid", "tiling", "class", "stable"];
        let (sheet, mut matrix) = (Sheet::open(path, &COLUMNS)?, Matrix::default());
        let [solid, tiling, class, stable] = COLUMNS.map(|name| sheet.column(name));
        let add = |row: &sheet::Row| {
            matrix.insert(
                &sheet::id(row.get(solid), "solid")?,
                &sheet::id(row.get(tiling), "tiling")?,
                row.verdict(class, stable)?,
            )
        };
        sheet.rows(add).in_file(path)?;
        Ok(matrix)
    }
}
