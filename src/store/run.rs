//! Reads the tables of a run folder, each on its own. [`Run::check`] compares them with each other.

use super::files::checksum;
use super::ids::read_id;
use super::manifest::{self, Manifest, PAIR_PARTS, READY, ROLLERS, SOLIDS, SUMMARY_BY_SOLID, TILINGS};
use super::matrix::{Matrix, PairPlace};
use super::rows::{PairRow, RollerRow, SolidRow, SolidSummaryRow, TilingRow};
use super::table::parquet::RowReader;
use super::table::{CsvReader, Row};
use rayon::prelude::*;
use rollatlas_core::catalog::Finder;
use rollatlas_core::error::{Locate, Result, ensure, fault};
use rollatlas_core::roll::Verdict;
use rollatlas_core::solid::Solid;
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};

pub struct Run {
    pub folder: PathBuf,
    pub manifest: Manifest,
}

/// All of `rollers.csv`.
pub struct Rollers {
    pub rows: Vec<RollerRow>,
    /// The properties that it has no column for. Their fields mean nothing.
    pub absent: Vec<&'static str>,
}

impl Run {
    /// Opens a complete run; a shard is refused.
    pub fn open(folder: &Path) -> Result<Run> {
        let run = Run::open_part(folder)?;
        let error = match &run.manifest.shard {
            Some(shard) => fault!(
                Unsupported: "this is shard {} of {}, not a complete run; `rollatlas merge` joins shards",
                shard.index,
                shard.count
            ),
            None if !run.manifest.complete => fault!(Damaged: "the manifest says that the run is incomplete"),
            None => return Ok(run),
        };
        Err(error.in_file(folder))
    }

    /// Opens a complete run or a shard.
    pub fn open_part(folder: &Path) -> Result<Run> {
        if folder.join(READY).join(manifest::FILE).exists() {
            return Err(manifest::incomplete().in_file(folder));
        }
        Run::open_any(folder)
    }

    /// Opens a run even while another takes its place.
    pub(super) fn open_any(folder: &Path) -> Result<Run> {
        Ok(Run { folder: folder.to_owned(), manifest: Manifest::read(folder)? })
    }

    pub(super) fn csv<R: Row>(&self, table: &str) -> Result<CsvReader<R>> {
        CsvReader::open(&self.folder.join(table))
    }

    /// Whether a checksum vouches for a Parquet file. A run of the first release has none; in any
    /// other, a file with another checksum is an error.
    pub(super) fn is_sealed(&self, table: &str) -> Result<bool> {
        if self.manifest.checksums.is_none() {
            return Ok(false);
        }
        let path = self.folder.join(table);
        if self.manifest.checksum(table) != Some(checksum(&path)?) {
            let cause = "the file is damaged or of another run: its checksum is not the one in manifest.json";
            return Err(fault!(Damaged: "{cause}").in_file(&path));
        }
        Ok(true)
    }

    /// The checksum is verified before anything is decoded.
    pub(super) fn parquet<R: Row>(&self, table: &str, columns: &[&str]) -> Result<RowReader<R>> {
        self.is_sealed(table)?;
        RowReader::open(&self.folder.join(table), columns)
    }

    /// The k and the id of every tiling, in the order of the tables.
    pub fn tilings(&self) -> Result<Vec<(u32, String)>> {
        let selection = &self.manifest.selection;
        let listed: Option<FxHashSet<&String>> = selection.tilings.as_ref().map(|ids| ids.iter().collect());
        let mut tilings = Vec::new();
        self.csv::<TilingRow>(TILINGS)?.visit(|row| {
            let id = read_id(&row.tiling, "tiling")?;
            let is_selected = selection.max_k.is_none_or(|most| row.k <= most)
                && listed.as_ref().is_none_or(|listed| listed.contains(&id));
            ensure!(is_selected, Damaged: "{id} is not in the selection that manifest.json records");
            tilings.push((row.k, id));
            Ok(())
        })?;
        tilings.sort();
        if tilings.len() != self.manifest.tilings {
            let error = fault!(
                Damaged: "it has {} tilings, and manifest.json counts {}",
                tilings.len(),
                self.manifest.tilings
            );
            return Err(error.in_file(&self.folder.join(TILINGS)));
        }
        Ok(tilings)
    }

    /// The verdicts in the Parquet files, which must be those of the run's solids on its tilings.
    pub fn matrix(&self) -> Result<Matrix> {
        let mut matrix = Matrix::default();
        for id in &self.manifest.selection.solids {
            matrix.add_solid(id).in_file(&self.folder.join(manifest::FILE))?;
        }
        for (k, id) in self.tilings()? {
            matrix.add_tiling(&id, Some(k))?;
        }
        let folder = self.folder.join(PAIR_PARTS);
        // In waves, because a thread that waits for polars takes up the next file meanwhile.
        for wave in self.manifest.parts().chunks(2 * rayon::current_num_threads().min(8)) {
            let parts: Vec<_> = wave.par_iter().map(|part| self.read_part(part, &matrix)).collect();
            for part in parts {
                for (place, verdict) in part? {
                    matrix.set(place, verdict).in_file(&folder)?;
                }
            }
        }
        let found = matrix.pairs().count() as u64;
        let product = self.manifest.selection.solids.len() as u64 * self.manifest.tilings as u64;
        for promised in [self.manifest.pairs, product] {
            if found != promised {
                let error =
                    fault!(Damaged: "the files hold {found} pairs, and the manifest promises {promised}");
                return Err(error.in_file(&folder));
            }
        }
        Ok(matrix)
    }

    fn read_part(&self, part: &str, matrix: &Matrix) -> Result<Vec<(PairPlace, Verdict)>> {
        let mut reader = self.parquet::<PairRow>(part, &PairRow::columns())?;
        let mut pairs = Vec::new();
        let mut place = PairPlace::default();
        while let Some(row) = reader.next()? {
            let verdict = row.verdict();
            place =
                matrix.locate(row.solid, row.tiling, row.k, place).map_err(|error| reader.locate(error))?;
            pairs.push((place, verdict.map_err(|error| reader.locate(error))?));
        }
        Ok(pairs)
    }

    pub fn rollers(&self) -> Result<Rollers> {
        let mut reader = self.csv::<RollerRow>(ROLLERS)?;
        let mut rows = Vec::new();
        reader.visit(|row| {
            let solid = read_id(&row.solid, "solid")?;
            let tiling = read_id(&row.tiling, "tiling")?;
            rows.push(RollerRow { solid, tiling, ..row });
            Ok(())
        })?;
        Ok(Rollers { rows, absent: reader.absent() })
    }

    pub fn summary_by_solid(&self) -> Result<Vec<SolidSummaryRow>> {
        let mut rows = Vec::new();
        self.csv::<SolidSummaryRow>(SUMMARY_BY_SOLID)?.visit(|row| {
            rows.push(SolidSummaryRow { solid: read_id(&row.solid, "solid")?, ..row });
            Ok(())
        })?;
        Ok(rows)
    }

    pub fn solids(&self) -> Result<Vec<Solid>> {
        let solids = self.manifest.selection.solids.iter().map(|id| Finder::default().solid(id));
        solids.collect::<Result<_>>().in_file(&self.folder.join(manifest::FILE))
    }

    /// Each solid that rolls the plane, with the simplest tiling on which it does.
    pub fn witnesses(&self) -> Result<Vec<(String, String)>> {
        let mut pairs = Vec::new();
        self.csv::<SolidRow>(SOLIDS)?.visit(|row| {
            if let Some(tiling) = &row.first_plane_tiling {
                pairs.push((read_id(&row.solid, "solid")?, read_id(tiling, "tiling")?));
            }
            Ok(())
        })?;
        Ok(pairs)
    }

    /// A finder that also knows this run's tilings.
    pub fn finder(&self) -> Result<Finder> {
        let mut finder = Finder::default();
        self.csv::<TilingRow>(TILINGS)?.visit(|row| {
            finder.stored.insert(read_id(&row.tiling, "tiling")?, row.form);
            Ok(())
        })?;
        if self.manifest.complete {
            finder.complete_to = self.manifest.selection.max_k.unwrap_or(0);
        }
        Ok(finder)
    }
}
