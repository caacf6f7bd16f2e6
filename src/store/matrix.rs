//! A table of verdicts in memory, at half a byte a pair. Tilings with the same verdicts share a row.

use super::ids::{Ids, read_id};
use super::packed::Set;
use super::rows::PairRow;
use super::table::CsvReader;
use rollatlas_core::error::{Result, ensure, fault};
use rollatlas_core::limits;
use rollatlas_core::roll::{Class, Verdict};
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
    /// For each tiling, the number of its row.
    row_numbers: Vec<u32>,
    /// The distinct rows, with the codes of two solids in each byte.
    rows: Set<Vec<u8>>,
}

/// Four bits, which grow with the verdict. A missing pair has zero.
fn code(verdict: Option<Verdict>) -> u8 {
    verdict.map_or(0, |verdict| verdict.index() as u8 + 1)
}

fn verdict_in(row: &[u8], solid: usize) -> Option<Verdict> {
    let code = row.get(solid / 2)? >> (solid % 2 * 4) & 0xF;
    Some(Verdict::ALL[usize::from(code).checked_sub(1)?])
}

impl Matrix {
    pub fn k(&self, tiling: usize) -> Option<u32> {
        self.ks[tiling]
    }

    pub fn get(&self, place: PairPlace) -> Option<Verdict> {
        verdict_in(self.packed_row(place.tiling), place.solid)
    }

    /// Equal for equal verdicts, in any two matrices with the same solids.
    pub(super) fn packed_row(&self, tiling: usize) -> &[u8] {
        &self.rows.list[self.row_numbers[tiling] as usize]
    }

    /// Each solid's verdict on one tiling.
    pub(super) fn row(&self, tiling: usize) -> impl Iterator<Item = Option<Verdict>> + '_ {
        let row = self.packed_row(tiling);
        (0..self.solids.list.len()).map(move |solid| verdict_in(row, solid))
    }

    /// Whether both have the same solids in the same places.
    pub(super) fn has_solids_of(&self, other: &Matrix) -> bool {
        self.solids.list.iter().eq(other.solids.list.iter())
    }

    pub fn place(&self, solid: &str, tiling: &str) -> Option<PairPlace> {
        Some(PairPlace { tiling: self.tilings.find(tiling)?, solid: self.solids.find(solid)? })
    }

    pub fn find(&self, solid: &str, tiling: &str) -> Option<Verdict> {
        self.get(self.place(solid, tiling)?)
    }

    /// As in `cube on 1u02`.
    pub(super) fn name(&self, place: PairPlace) -> String {
        format!("{} on {}", &self.solids.list[place.solid], &self.tilings.list[place.tiling])
    }

    /// Every pair, tiling after tiling.
    pub fn pairs(&self) -> impl Iterator<Item = (PairPlace, Verdict)> + '_ {
        self.pairs_from(Class::Incompatible)
    }

    /// The pairs of class `worst` or better, tiling after tiling.
    pub(super) fn pairs_from(&self, worst: Class) -> impl Iterator<Item = (PairPlace, Verdict)> + '_ {
        let least = code(Some(Verdict::new(worst, false)));
        (0..self.row_numbers.len()).flat_map(move |tiling| {
            let row = self.packed_row(tiling);
            let bytes = (0..row.len()).filter(move |&at| row[at] >> 4 >= least || row[at] & 0xF >= least);
            bytes.flat_map(|at| [2 * at, 2 * at + 1]).filter_map(move |solid| {
                let verdict = verdict_in(row, solid).filter(|&verdict| code(Some(verdict)) >= least)?;
                Some((PairPlace { tiling, solid }, verdict))
            })
        })
    }

    /// The verdicts on one tiling, solid after solid.
    pub(super) fn verdicts_on(&self, tiling: usize) -> Vec<Verdict> {
        let mut verdicts = Vec::with_capacity(self.solids.list.len());
        verdicts.extend(self.row(tiling).flatten());
        verdicts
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
        if place == self.ks.len() {
            self.ks.push(k);
            self.row_numbers.push(self.rows.insert(&[]) as u32);
        }
        Ok(place)
    }

    pub(super) fn set_row(&mut self, tiling: usize, row: &[Option<Verdict>]) {
        let pack = |two: &[Option<Verdict>]| code(two[0]) | code(two.get(1).copied().flatten()) << 4;
        let mut packed: Vec<u8> = row.chunks(2).map(pack).collect();
        while packed.pop_if(|last| *last == 0).is_some() {}
        self.row_numbers[tiling] = self.rows.insert(&packed) as u32;
    }

    /// Enters a pair in a row that is being gathered. It may come again, but only with the same verdict.
    pub(super) fn enter(
        &self,
        row: &mut Vec<Option<Verdict>>,
        place: PairPlace,
        verdict: Verdict,
    ) -> Result<()> {
        if row.len() <= place.solid {
            row.resize(self.solids.list.len(), None);
        }
        let before = row[place.solid].replace(verdict).unwrap_or(verdict);
        ensure!(before == verdict, Damaged: "{} stands twice, as {before} and as {verdict}", self.name(place));
        Ok(())
    }

    pub fn read_csv(path: &Path) -> Result<Matrix> {
        let mut matrix = Matrix::default();
        let mut rows = Vec::new();
        CsvReader::<PairRow>::open(path)?.visit(|row| {
            let solid = matrix.add_solid(row.solid)?;
            let tiling = matrix.add_tiling(row.tiling, row.k)?;
            rows.resize(matrix.tilings.list.len(), Vec::new());
            matrix.enter(&mut rows[tiling], PairPlace { tiling, solid }, row.verdict()?)
        })?;
        for (tiling, row) in rows.iter().enumerate() {
            matrix.set_row(tiling, row);
        }
        Ok(matrix)
    }
}
