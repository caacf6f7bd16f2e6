//! A run folder says much twice. Its Parquet files of pairs have checksums, so they are taken as
//! true, and every CSV table must agree with them in its values, however it spells or orders them.

use super::ids::read_id;
use super::manifest::{PAIRS, ROLLERS, SOLIDS, SUMMARY, SUMMARY_BY_SOLID};
use super::matrix::{Matrix, PairPlace};
use super::parts::Decoded;
use super::rollers::Roller;
use super::rows::{PairRow, SolidRow, SummaryRow};
use super::run::Run;
use super::totals::Totals;
use rayon::prelude::*;
use rollatlas_core::error::{Error, Locate, Result, ensure, fault};
use rollatlas_core::roll::{Class, Verdict};
use std::collections::BTreeMap;
use std::fmt::Display;

fn disagreement(cause: impl Display) -> Error {
    fault!(Damaged: "{cause}; the folder disagrees with itself")
}

/// Pairs by solid, k and verdict. `summary.csv` names no solid.
type Counts = BTreeMap<(Option<String>, u32, Verdict), u64>;

/// Only pairs of class `worst` or better are compared.
fn compare_counts(given: &Counts, counted: &Counts, worst: Class) -> Result<()> {
    for key in given.keys().chain(counted.keys()).filter(|(.., verdict)| verdict.class() >= worst) {
        let given = given.get(key).unwrap_or(&0);
        let counted = counted.get(key).unwrap_or(&0);
        if given != counted {
            let (solid, k, verdict) = key;
            let of_solid = solid.as_ref().map_or(String::new(), |solid| format!(" of {solid}"));
            return Err(disagreement(format_args!(
                "it counts {given} {verdict} pairs{of_solid} with k = {k}, and pairs/*.parquet has {counted}"
            )));
        }
    }
    Ok(())
}

fn add(counts: &mut Counts, solid: Option<String>, row: &SummaryRow) {
    let count = counts.entry((solid, row.k, row.verdict())).or_default();
    *count = count.saturating_add(row.pairs);
}

/// Some of a matrix's pairs, at a bit for each.
struct PairSet {
    solids: usize,
    bits: Vec<u8>,
}

impl PairSet {
    fn within(matrix: &Matrix) -> PairSet {
        let solids = matrix.solids.list.len();
        PairSet { solids, bits: vec![0; (matrix.tilings.list.len() * solids).div_ceil(8)] }
    }

    fn contains(&self, place: PairPlace) -> bool {
        let number = place.tiling * self.solids + place.solid;
        self.bits[number / 8] & 1 << (number % 8) != 0
    }

    fn insert(&mut self, place: PairPlace) {
        let number = place.tiling * self.solids + place.solid;
        self.bits[number / 8] |= 1 << (number % 8);
    }
}

impl Run {
    /// The run's verdicts, if all its tables agree. A table that only repeats others may be missing.
    pub fn check(&self) -> Result<Matrix> {
        self.check_beside(None)
    }

    /// The same, and every property in `rollers.csv` can be read.
    pub fn check_with_properties(&self) -> Result<Matrix> {
        let (matrix, properties) = rayon::join(|| self.check(), || self.check_properties());
        let matrix = matrix?;
        properties.map(|()| matrix)
    }

    pub(super) fn check_beside(&self, known: Option<Decoded>) -> Result<Matrix> {
        let matrix = self.matrix(known)?;
        if self.manifest.has_pairs_csv() && self.has(PAIRS) {
            self.check_pairs(PAIRS, Class::Incompatible, &matrix)?;
        }
        let (rollers, totals) =
            rayon::join(|| self.check_pairs(ROLLERS, Class::Hollow, &matrix), || Totals::of_matrix(&matrix));
        rollers?;
        self.check_totals(&totals, Class::Incompatible, &matrix)?;
        Ok(matrix)
    }

    /// A matrix that has at least the run's rollers. In a large run with checksums they come from
    /// `rollers.csv`, if the summaries count just those, and no Parquet file is decoded.
    pub(super) fn check_rollers(&self) -> Result<Matrix> {
        if self.manifest.has_pairs_csv() || self.manifest.checksums.is_none() || !self.has(SUMMARY_BY_SOLID) {
            return self.check();
        }
        // Only the Parquet files can tell which of two tables is wrong.
        self.counted_rollers().or_else(|_| self.check())
    }

    fn counted_rollers(&self) -> Result<Matrix> {
        self.manifest.parts().par_iter().try_for_each(|part| self.is_sealed(part).map(drop))?;
        let mut matrix = self.axes()?;
        let solids = matrix.solids.list.len();
        let product = solids as u64 * matrix.tilings.list.len() as u64;
        ensure!(product == self.manifest.pairs, Damaged: "the manifest counts other pairs");
        let mut rollers = self.rollers(&matrix)?;
        rollers.sort_unstable_by_key(Roller::place);
        let mut totals = Totals::default();
        for on_one in rollers.chunk_by(|first, second| first.place().tiling == second.place().tiling) {
            let tiling = on_one[0].place().tiling;
            let mut row = vec![None; solids];
            for roller in on_one {
                let is_new = row[roller.place().solid].replace(roller.verdict).is_none();
                ensure!(is_new && roller.verdict.class() >= Class::Hollow, Damaged: "a row is too many");
            }
            matrix.set_row(tiling, &row);
            let verdicts: Vec<Verdict> = row.iter().map(|own| own.unwrap_or(Verdict::Incompatible)).collect();
            totals.add(matrix.k(tiling).unwrap_or(0), &verdicts);
        }
        self.check_totals(&totals, Class::Hollow, &matrix)?;
        Ok(matrix)
    }

    fn has(&self, table: &str) -> bool {
        self.folder.join(table).exists()
    }

    /// `totals` need be right only for pairs of class `worst` or better.
    fn check_totals(&self, totals: &Totals, worst: Class, matrix: &Matrix) -> Result<()> {
        if self.has(SUMMARY) {
            self.check_summary(totals, worst, matrix)?;
        }
        if self.has(SUMMARY_BY_SOLID) {
            self.check_summary_by_solid(totals, worst, matrix)?;
        }
        if self.has(SOLIDS) {
            self.check_solids(totals, matrix)?;
        }
        Ok(())
    }

    /// The table must hold each pair of class `worst` or better once, with its verdict.
    fn check_pairs(&self, table: &str, worst: Class, matrix: &Matrix) -> Result<()> {
        let mut seen = PairSet::within(matrix);
        let mut place = PairPlace::default();
        let mut rows = 0;
        self.csv::<PairRow>(table)?.visit(|row| {
            place = matrix
                .locate(row.solid, row.tiling, row.k, place)
                .map_err(|error| disagreement(error.cause()))?;
            let given = row.verdict()?;
            if let Some(stored) = matrix.get(place).filter(|&stored| stored != given) {
                let pair = matrix.name(place);
                return Err(disagreement(format_args!(
                    "{pair} is {given} here, and {stored} in pairs/*.parquet"
                )));
            }
            ensure!(row.class >= worst, Damaged: "a {given} pair does not belong in this table");
            ensure!(!seen.contains(place), Damaged: "{} stands twice", matrix.name(place));
            seen.insert(place);
            rows += 1;
            Ok(())
        })?;
        match matrix.pairs_from(worst).find(|&(place, _)| !seen.contains(place)) {
            Some((place, _)) => {
                let error =
                    disagreement(format_args!("it has {rows} rows, and lacks {}", matrix.name(place)));
                Err(error.in_file(&self.folder.join(table)))
            }
            None => Ok(()),
        }
    }

    fn check_summary(&self, totals: &Totals, worst: Class, matrix: &Matrix) -> Result<()> {
        let mut given = Counts::new();
        self.csv::<SummaryRow>(SUMMARY)?.visit(|row| {
            add(&mut given, None, &row);
            Ok(())
        })?;
        let mut counted = Counts::new();
        for row in totals.by_solid(&matrix.solids.list.to_vec()) {
            add(&mut counted, None, &row.summary);
        }
        compare_counts(&given, &counted, worst).in_file(&self.folder.join(SUMMARY))
    }

    fn check_summary_by_solid(&self, totals: &Totals, worst: Class, matrix: &Matrix) -> Result<()> {
        let mut given = Counts::new();
        for row in self.summary_by_solid()? {
            add(&mut given, Some(row.solid), &row.summary);
        }
        let mut counted = Counts::new();
        for row in totals.by_solid(&matrix.solids.list.to_vec()) {
            add(&mut counted, Some(row.solid), &row.summary);
        }
        compare_counts(&given, &counted, worst).in_file(&self.folder.join(SUMMARY_BY_SOLID))
    }

    /// Each solid must have a row, and its witness must be a plane pair of the least k.
    fn check_solids(&self, totals: &Totals, matrix: &Matrix) -> Result<()> {
        let mut is_seen = vec![false; matrix.solids.list.len()];
        self.csv::<SolidRow>(SOLIDS)?.visit(|row| {
            let id = read_id(&row.solid, "solid")?;
            let solid = matrix.solids.find(&id);
            let solid = solid.ok_or_else(|| disagreement(format_args!("the run has no solid {id}")))?;
            is_seen[solid] = true;
            let least_k = totals.first_plane_k(solid);
            let witness_holds = match &row.first_plane_tiling {
                Some(tiling) => matrix.place(&id, &read_id(tiling, "tiling")?).is_some_and(|place| {
                    matrix.k(place.tiling) == least_k
                        && matrix.get(place).map(Verdict::class) == Some(Class::Plane)
                }),
                None => least_k.is_none(),
            };
            if row.first_plane_k != least_k || !witness_holds {
                return Err(disagreement(format_args!(
                    "{id} has another first plane tiling in pairs/*.parquet"
                )));
            }
            Ok(())
        })?;
        match is_seen.iter().position(|is_seen| !is_seen) {
            Some(solid) => {
                let error = disagreement(format_args!("it lacks {}", &matrix.solids.list[solid]));
                Err(error.in_file(&self.folder.join(SOLIDS)))
            }
            None => Ok(()),
        }
    }
}
