//! Reads the tables of a run folder.

use super::sheet::{Row, Sheet};
use super::{Manifest, Matrix, parquet};
use rayon::prelude::*;
use rollatlas_core::catalog::Finder;
use rollatlas_core::error::{Locate, Result, fault};
use rollatlas_core::formats::text;
use rollatlas_core::roll::{Class, Verdict};
use rollatlas_core::solid::Solid;
use std::path::{Path, PathBuf};

pub struct Run {
    pub folder: PathBuf,
    pub manifest: Manifest,
}

/// A row of `summary-by-solid.csv`.
pub struct Tally {
    pub solid: String,
    pub k: u32,
    pub verdict: Verdict,
    pub pairs: u64,
}

/// A row of `rollers.csv`.
pub struct Roller {
    pub solid: String,
    pub tiling: String,
    pub verdict: Verdict,
    /// The values of [`Roller::PROPERTIES`], separated by tabs, which takes far less memory than a list.
    values: String,
}

impl Roller {
    pub const PROPERTIES: [&str; 11] = [
        "components",
        "best_components",
        "stable_share",
        "face_complete_share",
        "orientation_complete_share",
        "face_static",
        "perfect",
        "density",
        "density_exact",
        "basis",
        "start",
    ];

    pub fn values(&self) -> impl Iterator<Item = &str> {
        self.values.split('\t')
    }
}

impl Run {
    /// Opens a complete run; a shard is refused.
    pub fn open(folder: &Path) -> Result<Run> {
        let run = Run::open_part(folder)?;
        let cause = match &run.manifest.shard {
            Some(shard) => format!(
                "this is shard {} of {}, not a complete run; `rollatlas merge` joins shards",
                shard.index, shard.count
            ),
            None if !run.manifest.complete => "the manifest says that the run is incomplete".into(),
            None => return Ok(run),
        };
        Err(fault!("{cause}").in_file(folder))
    }

    /// Opens a complete run or a shard.
    pub fn open_part(folder: &Path) -> Result<Run> {
        if folder.join(super::manifest::READY).join(super::manifest::FILE).exists() {
            return Err(
                fault!("the run is incomplete; the command that began it will finish it").in_file(folder)
            );
        }
        Run::open_any(folder)
    }

    /// Opens a run even while another takes its place.
    pub(super) fn open_any(folder: &Path) -> Result<Run> {
        Ok(Run { folder: folder.to_owned(), manifest: Manifest::read(folder)? })
    }

    fn table<T, const N: usize>(
        &self,
        name: &str,
        columns: [&str; N],
        read: impl Fn(&Row, [usize; N]) -> Result<T>,
    ) -> Result<Vec<T>> {
        let path = self.folder.join(name);
        let (sheet, mut rows) = (Sheet::open(&path, &columns)?, Vec::new());
        let columns = columns.map(|name| sheet.column(name));
        sheet.rows(|row| read(row, columns).map(|row| rows.push(row))).in_file(&path)?;
        Ok(rows)
    }

    pub fn matrix(&self) -> Result<Matrix> {
        let folder = self.folder.join("pairs");
        let parts: Vec<PathBuf> = self.manifest.parts().map(|part| self.folder.join(part)).collect();
        let mut matrix = Matrix::default();
        // In waves, because a thread that waits for polars takes up the next file meanwhile.
        for wave in parts.chunks(4 * rayon::current_num_threads().min(4)) {
            for part in wave.par_iter().map(|path| parquet::read_pairs(path)).collect::<Result<Vec<_>>>()? {
                matrix.append(&part).in_file(&folder)?;
            }
        }
        let (found, promised) = (matrix.pairs().count() as u64, self.manifest.pairs);
        if found != promised {
            return Err(
                fault!("the files hold {found} pairs, and the manifest promises {promised}").in_file(&folder)
            );
        }
        Ok(matrix)
    }

    pub fn rollers(&self) -> Result<Vec<Roller>> {
        let pair = ["solid", "tiling", "class", "stable"];
        let columns: [&str; 15] =
            std::array::from_fn(|i| if i < 4 { pair[i] } else { Roller::PROPERTIES[i - 4] });
        let rollers =
            self.table("rollers.csv", columns, |row, [solid, tiling, class, stable, properties @ ..]| {
                let values = properties.map(|column| row.get(column)).join("\t").to_lowercase();
                Ok(Roller {
                    solid: row.get(solid).into(),
                    tiling: row.get(tiling).into(),
                    verdict: row.verdict(class, stable)?,
                    values,
                })
            })?;
        let tallies = self.tallies()?.into_iter().filter(|tally| tally.verdict.class() >= Class::Hollow);
        let (found, counted) =
            (rollers.len() as u64, tallies.map(|tally| tally.pairs).fold(0, u64::saturating_add));
        if found != counted {
            let cause = fault!("it has {found} rows, and summary-by-solid.csv counts {counted} rollers");
            return Err(cause.in_file(&self.folder.join("rollers.csv")));
        }
        Ok(rollers)
    }

    pub fn tallies(&self) -> Result<Vec<Tally>> {
        self.table(
            "summary-by-solid.csv",
            ["solid", "k", "class", "stable", "pairs"],
            |row, [solid, k, class, stable, pairs]| {
                let (k, pairs) = (text::count(row.get(k))? as u32, text::count(row.get(pairs))? as u64);
                Ok(Tally { solid: row.get(solid).into(), k, verdict: row.verdict(class, stable)?, pairs })
            },
        )
    }

    pub fn solids(&self) -> Result<Vec<Solid>> {
        let solids = self.manifest.selection.solids.iter().map(|id| Finder::default().solid(id));
        solids.collect::<Result<_>>().in_file(&self.folder.join(super::manifest::FILE))
    }

    /// Each solid that rolls the plane, with the simplest tiling on which it does.
    pub fn witnesses(&self) -> Result<Vec<(String, String)>> {
        let mut pairs = self.table("solids.csv", ["solid", "first_plane_tiling"], two_texts)?;
        pairs.retain(|(_, tiling)| !tiling.is_empty());
        Ok(pairs)
    }

    /// A finder that also knows this run's tilings.
    pub fn finder(&self) -> Result<Finder> {
        let forms = self.table("tilings.csv", ["tiling", "form"], two_texts)?;
        let complete_to = self.manifest.selection.max_k.filter(|_| self.manifest.complete).unwrap_or(0);
        Ok(Finder { stored: forms.into_iter().collect(), complete_to })
    }

    /// Calls `each` with solid, tiling and basis of every stored component.
    pub(super) fn bases(&self, each: impl FnMut(&str, &str, &str)) -> Result<()> {
        parquet::read_bases(&self.folder.join("components.parquet"), each)
    }
}

fn two_texts(row: &Row, [first, second]: [usize; 2]) -> Result<(String, String)> {
    Ok((row.get(first).into(), row.get(second).into()))
}
