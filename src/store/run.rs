//! Reads the tables of a run folder, each on its own. [`Run::check`] compares them with each other.

use super::forms::FormIndex;
use super::ids::read_id;
use super::manifest::{self, EXTENTS, Manifest, SOLIDS, SUMMARY_BY_SOLID, TILINGS};
use super::matrix::Matrix;
use super::packed::List;
use super::rows::{ExtentRow, SolidRow, SolidSummaryRow, TilingRow};
use super::table::parquet::RowReader;
use super::table::{CsvReader, Row};
use crate::disk::checksum;
use rollatlas_core::catalog::Finder;
use rollatlas_core::error::{Locate, Result, ensure, fault};
use rollatlas_core::solid::Solid;
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};

pub struct Run {
    pub folder: PathBuf,
    pub manifest: Manifest,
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

    /// A matrix without verdicts: the run's solids and tilings, in the order of the tables.
    pub fn axes(&self) -> Result<Matrix> {
        let selection = &self.manifest.selection;
        let listed: Option<FxHashSet<&String>> = selection.tilings.as_ref().map(|ids| ids.iter().collect());
        let mut ids = List::<String>::default();
        let mut tilings = Vec::new();
        self.csv::<TilingRow>(TILINGS)?.visit(|row| {
            let id = read_id(&row.tiling, "tiling")?;
            let is_selected = selection.max_k.is_none_or(|most| row.k <= most)
                && listed.as_ref().is_none_or(|listed| listed.contains(&id));
            ensure!(is_selected, Damaged: "{id} is not in the selection that manifest.json records");
            tilings.push((row.k, ids.len() as u32));
            ids.push(&id);
            Ok(())
        })?;
        tilings.sort_unstable_by_key(|&(k, number)| (k, &ids[number as usize]));
        if tilings.len() != self.manifest.tilings {
            let error = fault!(
                Damaged: "it has {} tilings, and manifest.json counts {}",
                tilings.len(),
                self.manifest.tilings
            );
            return Err(error.in_file(&self.folder.join(TILINGS)));
        }
        let mut matrix = Matrix::default();
        for id in &self.manifest.selection.solids {
            matrix.add_solid(id).in_file(&self.folder.join(manifest::FILE))?;
        }
        for (k, number) in tilings {
            matrix.add_tiling(&ids[number as usize], Some(k))?;
        }
        Ok(matrix)
    }

    /// `extents.csv`, if the run stores it.
    pub(super) fn extents(&self) -> Result<Option<CsvReader<ExtentRow>>> {
        self.manifest.extents.then(|| self.csv(EXTENTS)).transpose()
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
        finder.stored.push(Box::new(FormIndex::of(self)?));
        if self.manifest.complete {
            finder.complete_to = self.manifest.selection.max_k.unwrap_or(0);
        }
        Ok(finder)
    }
}
