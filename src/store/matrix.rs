//! A table of verdicts in memory, at a byte a pair.

use super::ids::{Ids, read_id};
use super::rows::PairRow;
use super::table::CsvReader;
use rollatlas_core::error::{Result, ensure, fault};
use rollatlas_core::limits;
use rollatlas_core::roll::Verdict;
use std::path::Path;

/// A pair, by the places of its tiling and its solid in a matrix. A run's tables are in this order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PairPlace {
    pub tiling: usize,
    pub solid: usize,
}

#[derive(Default)]
pub struct Matrix {
    pub solids: Ids,
    pub tilings: Ids,
    /// For each tiling. A CSV file may lack k, and may lack pairs.
    ks: Vec<Option<u32>>,
    rows: Vec<Vec<Option<Verdict>>>,
}

impl Matrix {
    pub fn k(&self, tiling: usize) -> Option<u32> {
        self.ks[tiling]
    }

    pub fn get(&self, place: PairPlace) -> Option<Verdict> {
        *self.rows[place.tiling].get(place.solid)?
    }

    pub fn place(&self, solid: &str, tiling: &str) -> Option<PairPlace> {
        Some(PairPlace { tiling: self.tilings.find(tiling)?, solid: self.solids.find(solid)? })
    }

    pub fn find(&self, solid: &str, tiling: &str) -> Option<Verdict> {
        self.get(self.place(solid, tiling)?)
    }

    /// As in `cube on 1u02`.
    pub(super) fn name(&self, place: PairPlace) -> String {
        format!("{} on {}", self.solids.list[place.solid], self.tilings.list[place.tiling])
    }

    /// Every pair, tiling after tiling.
    pub fn pairs(&self) -> impl Iterator<Item = (PairPlace, Verdict)> + '_ {
        self.rows.iter().enumerate().flat_map(|(tiling, row)| {
            let verdicts = row.iter().enumerate();
            verdicts.filter_map(move |(solid, verdict)| Some((PairPlace { tiling, solid }, (*verdict)?)))
        })
    }

    /// The verdicts on one tiling, solid after solid.
    pub(super) fn verdicts_on(&self, tiling: usize) -> Vec<Verdict> {
        self.rows[tiling].iter().flatten().copied().collect()
    }

    /// The pair that a row of one of a run's tables names. `last` is that of the row before.
    pub(super) fn locate(
        &self,
        solid: &str,
        tiling: &str,
        k: Option<u32>,
        last: PairPlace,
    ) -> Result<PairPlace> {
        let find = |ids: &Ids, field: &str, noun: &str, last: usize| {
            if let Some(place) = ids.find_near(field, last) {
                return Ok(place);
            }
            let id = read_id(field, noun)?;
            ids.find(&id).ok_or_else(|| fault!(Damaged: "the run has no {noun} {id}"))
        };
        let place = PairPlace {
            solid: find(&self.solids, solid, "solid", last.solid)?,
            tiling: find(&self.tilings, tiling, "tiling", last.tiling)?,
        };
        if let (Some(given), Some(known)) = (k, self.k(place.tiling)) {
            ensure!(given == known, Damaged: "k is {given}, and {known} in tilings.csv");
        }
        Ok(place)
    }

    pub(super) fn add_solid(&mut self, field: &str) -> Result<usize> {
        let place = self.solids.add(field, "solid")?;
        ensure!(
            place < limits::TABLE_SOLIDS,
            TooLarge: "the table has more solids than the limit of {}",
            limits::TABLE_SOLIDS
        );
        Ok(place)
    }

    pub(super) fn add_tiling(&mut self, field: &str, k: Option<u32>) -> Result<usize> {
        let place = self.tilings.add(field, "tiling")?;
        if place == self.rows.len() {
            self.ks.push(k);
            self.rows.push(Vec::new());
        }
        Ok(place)
    }

    /// A pair may be set again, but only to the same verdict.
    pub(super) fn set(&mut self, place: PairPlace, verdict: Verdict) -> Result<()> {
        let row = &mut self.rows[place.tiling];
        if row.len() <= place.solid {
            row.resize(self.solids.list.len(), None);
        }
        let before = row[place.solid].replace(verdict).unwrap_or(verdict);
        ensure!(before == verdict, Damaged: "{} stands twice, as {before} and as {verdict}", self.name(place));
        Ok(())
    }

    pub fn read_csv(path: &Path) -> Result<Matrix> {
        let mut matrix = Matrix::default();
        CsvReader::<PairRow>::open(path)?.visit(|row| {
            let solid = matrix.add_solid(row.solid)?;
            let tiling = matrix.add_tiling(row.tiling, row.k)?;
            matrix.set(PairPlace { tiling, solid }, row.verdict()?)
        })?;
        Ok(matrix)
    }
}
