//! `manifest.json`: what a folder holds, and the mark by which it is known to be a run.

use rollatlas_core::error::{Locate, Result, ensure, fault};
use rollatlas_core::formats::text;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;

pub const FILE: &str = "manifest.json";
/// Where in its folder a run works, and where its files wait while they replace the previous ones.
pub const WORKSPACE: &str = ".partial";
pub const READY: &str = ".partial/ready";
/// Tilings in one Parquet file of pairs.
pub const BATCH: usize = 1024;
const FORMAT: &str = "rollatlas run";
const FORMAT_VERSION: u64 = 1;

/// What was asked for. Equal selections give equal bytes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Selection {
    pub solids: Vec<String>,
    /// Either every tiling up to this k, or those listed.
    pub max_k: Option<u32>,
    pub tilings: Option<Vec<String>>,
    pub components: bool,
    /// The most sheets to draw; `None` for no figures at all.
    pub sheets: Option<usize>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Shard {
    /// From 1.
    pub index: usize,
    pub count: usize,
    /// The source's fingerprint: other code might cut the work differently.
    pub build: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Manifest {
    format: String,
    format_version: u64,
    pub program_version: String,
    pub catalog_digest: String,
    /// False for a shard. An interrupted run has no manifest at all.
    pub complete: bool,
    pub shard: Option<Shard>,
    pub tilings: usize,
    pub pairs: u64,
    pub selection: Selection,
    /// The CRC-32 of each Parquet file. Commit 83f1d20 recorded none.
    pub checksums: Option<BTreeMap<String, u32>>,
}

impl Manifest {
    /// The manifest of a run that has no tilings yet.
    pub fn new(selection: Selection, shard: Option<Shard>) -> Manifest {
        Manifest {
            format: FORMAT.into(),
            format_version: FORMAT_VERSION,
            program_version: env!("CARGO_PKG_VERSION").into(),
            catalog_digest: rollatlas_core::catalog::digest(),
            complete: shard.is_none(),
            shard,
            tilings: 0,
            pairs: 0,
            selection,
            checksums: Some(BTreeMap::new()),
        }
    }

    /// Ledgers of figures came with the checksums.
    pub fn keeps_ledgers(&self) -> bool {
        self.checksums.is_some()
    }

    pub fn has_pairs_csv(&self) -> bool {
        self.pairs <= rollatlas_core::limits::SMALL_RUN_PAIRS
    }

    /// The Parquet files of pairs, in order. An empty shard has one too, so that readers find the columns.
    pub fn parts(&self) -> impl Iterator<Item = String> + use<> {
        (0..self.tilings.div_ceil(BATCH).max(1)).map(|number| format!("pairs/part-{number:05}.parquet"))
    }

    /// All of the run's tables, as paths in its folder.
    pub fn tables(&self) -> Vec<String> {
        let mut names =
            vec!["summary.csv", "summary-by-solid.csv", "rollers.csv", "solids.csv", "tilings.csv"];
        names.extend(self.has_pairs_csv().then_some("pairs.csv"));
        names.extend(self.selection.components.then_some("components.parquet"));
        names.extend(self.shard.is_some().then_some("records.bin"));
        self.parts().chain(names.into_iter().map(String::from)).collect()
    }

    pub fn read(folder: &Path) -> Result<Manifest> {
        let path = folder.join(FILE);
        if !path.is_file() {
            let cause = match (folder.join(WORKSPACE).is_dir(), folder.is_dir()) {
                (true, _) => "the run is incomplete; the command that began it will finish it",
                (_, true) => "this folder is not a run: it has no manifest.json",
                _ => "there is no such folder",
            };
            return Err(fault!("{cause}").in_file(folder));
        }
        let parse = |text: &str| -> Result<Manifest> {
            let value: serde_json::Value = serde_json::from_str(text)?;
            ensure!(value["format"] == FORMAT, "this is not the manifest of a rollatlas run");
            let version = &value["format_version"];
            ensure!(
                *version == FORMAT_VERSION,
                "the run has format version {version}, and this program reads {FORMAT_VERSION}"
            );
            let manifest: Manifest = serde_json::from_value(value)?;
            ensure!(manifest.tilings <= u32::MAX as usize, "no run has {} tilings", manifest.tilings);
            Ok(manifest)
        };
        parse(&text::read(&path)?).in_file(&path)
    }

    pub fn to_json(&self) -> Result<String> {
        Ok(serde_json::to_string_pretty(self)? + "\n")
    }
}
