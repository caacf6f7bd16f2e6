//! A run folder says much twice. Its Parquet files of pairs have checksums, so they are taken as
//! true, and every CSV table must agree with them in its values, however it spells or orders them.

use super::ids::read_id;
use super::manifest::{PAIRS, ROLLERS, SOLIDS, SUMMARY, SUMMARY_BY_SOLID};
use super::matrix::{Matrix, PairPlace};
use super::rows::{PairRow, SolidRow, SummaryRow};
use super::run::Run;
use super::totals::Totals;
use rollatlas_core::error::{Error, Locate, Result, ensure, fault};
use rollatlas_core::roll::{Class, Verdict};
use std::collections::BTreeMap;
use std::fmt::Display;

fn disagreement(cause: impl Display) -> Error {
    fault!(Damaged: "{cause}; the folder disagrees with itself")
}

/// Pairs by solid, k and verdict. `summary.csv` names no solid.
type Counts = BTreeMap<(Option<String>, u32, Verdict), u64>;

fn compare_counts(given: &Counts, counted: &Counts) -> Result<()> {
    for key in given.keys().chain(counted.keys()) {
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

impl Run {
    /// The run's verdicts, if all its tables agree. A table that only repeats others may be missing.
    pub fn check(&self) -> Result<Matrix> {
        let matrix = self.matrix()?;
        let has = |table: &str| self.folder.join(table).exists();
        if self.manifest.has_pairs_csv() && has(PAIRS) {
            self.check_pairs(PAIRS, Class::Incompatible, &matrix)?;
        }
        self.check_pairs(ROLLERS, Class::Hollow, &matrix)?;
        let totals = Totals::of_matrix(&matrix);
        if has(SUMMARY) {
            self.check_summary(&totals, &matrix)?;
        }
        if has(SUMMARY_BY_SOLID) {
            self.check_summary_by_solid(&totals, &matrix)?;
        }
        if has(SOLIDS) {
            self.check_solids(&totals, &matrix)?;
        }
        Ok(matrix)
    }

    /// The table must hold each pair of class `worst` or better once, with its verdict.
    fn check_pairs(&self, table: &str, worst: Class, matrix: &Matrix) -> Result<()> {
        let solids = matrix.solids.list.len();
        let number = |place: PairPlace| place.tiling * solids + place.solid;
        let mut is_seen = vec![false; matrix.tilings.list.len() * solids];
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
            ensure!(!is_seen[number(place)], Damaged: "{} stands twice", matrix.name(place));
            is_seen[number(place)] = true;
            rows += 1;
            Ok(())
        })?;
        match matrix.pairs().find(|&(place, verdict)| verdict.class() >= worst && !is_seen[number(place)]) {
            Some((place, _)) => {
                let error =
                    disagreement(format_args!("it has {rows} rows, and lacks {}", matrix.name(place)));
                Err(error.in_file(&self.folder.join(table)))
            }
            None => Ok(()),
        }
    }

    fn check_summary(&self, totals: &Totals, matrix: &Matrix) -> Result<()> {
        let mut given = Counts::new();
        self.csv::<SummaryRow>(SUMMARY)?.visit(|row| {
            add(&mut given, None, &row);
            Ok(())
        })?;
        let mut counted = Counts::new();
        for row in totals.by_solid(&matrix.solids.list) {
            add(&mut counted, None, &row.summary);
        }
        compare_counts(&given, &counted).in_file(&self.folder.join(SUMMARY))
    }

    fn check_summary_by_solid(&self, totals: &Totals, matrix: &Matrix) -> Result<()> {
        let mut given = Counts::new();
        for row in self.summary_by_solid()? {
            add(&mut given, Some(row.solid), &row.summary);
        }
        let mut counted = Counts::new();
        for row in totals.by_solid(&matrix.solids.list) {
            add(&mut counted, Some(row.solid), &row.summary);
        }
        compare_counts(&given, &counted).in_file(&self.folder.join(SUMMARY_BY_SOLID))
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
                let error = disagreement(format_args!("it lacks {}", matrix.solids.list[solid]));
                Err(error.in_file(&self.folder.join(SOLIDS)))
            }
            None => Ok(()),
        }
    }
}
