//! `manifest.json`: what a folder holds, and the mark by which it is known to be a run.

use super::schema::*;
use crate::disk::WORKSPACE;
use rollatlas_core::error::{Error, ErrorKind, Locate, Result, ensure, fault, quote};
use rollatlas_core::limits;
use rollatlas_core::roll::{Method, Rule};
use rollatlas_core::solid::Solid;
use rollatlas_formats::{Finder, text};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::Path;

pub const FILE: &str = "manifest.json";
pub const PAIR_PARTS: &str = "pairs";
/// A shard of the first release also kept its records, which nothing reads now.
const RECORDS: &str = "records.bin";

/// Tilings in one Parquet file of pairs.
pub const BATCH: usize = 1024;
const FORMAT: &str = "rollatlas run";
/// Version 2 is that of a large run. It has its tilings in Parquet.
const FORMAT_VERSIONS: [u64; 2] = [1, 2];

fn version_for(pairs: u64) -> u64 {
    if pairs > limits::SMALL_RUN_PAIRS { 2 } else { 1 }
}

pub fn part_file(number: usize) -> String {
    format!("{PAIR_PARTS}/part-{number:05}.parquet")
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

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
    /// The one method that gave the verdicts, if they were not checked against the plain search.
    #[serde(default, skip_serializing_if = "is_default")]
    pub method: Option<Method>,
    // A run of regular solids on regular tiles, by their shapes, has none of the rest.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fit: Rule,
    /// Whether a solid's size depends on the pair.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_sizes: bool,
    /// Of the solids that came from files and have no name, by their ids.
    #[serde(default, skip_serializing_if = "is_default")]
    pub forms: BTreeMap<String, String>,
}

impl Selection {
    /// Whether its tables are written with this column.
    pub fn has(&self, column: &Column) -> bool {
        (*column != FIT || self.fit != Rule::Shape) && (column.heading != SIZE.heading || self.has_sizes)
    }

    /// For each k of which it has only some tilings, how many, as in `39 of 151`.
    pub fn parts_of_k(&self) -> BTreeMap<u32, String> {
        rollatlas_core::catalog::parts_of_k(self.tilings.as_deref().unwrap_or_default())
    }

    pub(super) fn columns(&self, table: &Table) -> impl Iterator<Item = &'static Column> {
        table.columns.iter().filter(|column| self.has(column))
    }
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
    /// A checksum of the source of the algorithms. Commits up to 7443994 recorded none.
    pub code: Option<String>,
    pub catalog_digest: String,
    /// False for a shard. An interrupted run has no manifest at all.
    pub complete: bool,
    pub shard: Option<Shard>,
    pub tilings: usize,
    pub pairs: u64,
    pub selection: Selection,
    /// The CRC-32 of each table. Commit 83f1d20 recorded none, and c8497f6 few of the CSV tables'.
    pub checksums: Option<BTreeMap<String, u32>>,
    /// Whether it has `extents.csv`, which comes with the components. Commit 83f1d20 wrote none.
    #[serde(default)]
    pub extents: bool,
}

impl Manifest {
    /// The manifest of a run that has no tilings yet. With all its shards it will have at least so many `pairs`.
    pub fn new(selection: Selection, shard: Option<Shard>, pairs: u64) -> Manifest {
        Manifest {
            format: FORMAT.into(),
            format_version: version_for(pairs),
            program_version: env!("CARGO_PKG_VERSION").into(),
            code: Some(format!("{:08x}", rollatlas_core::fingerprint())),
            catalog_digest: rollatlas_core::catalog::digest(),
            complete: shard.is_none(),
            shard,
            tilings: 0,
            pairs: 0,
            extents: selection.components,
            selection,
            checksums: Some(BTreeMap::new()),
        }
    }

    /// As in `0.2.0 (code 1a2b3c4d)`. It has only letters, digits and dots from the file.
    pub fn maker(&self) -> String {
        let plain = |text: &str| text.replace(|c: char| !c.is_ascii_alphanumeric() && c != '.', "");
        plain(&self.program_version)
            + &or_blank(self.code.as_deref().map(|code| format!(" (code {})", plain(code))))
    }

    pub fn count(&mut self, tilings: usize) {
        self.tilings = tilings;
        self.pairs = tilings as u64 * self.selection.solids.len() as u64;
        self.format_version = self.format_version.max(version_for(self.pairs));
    }

    pub fn solids(&self) -> Result<Vec<Solid>> {
        let finder = Finder { solids: self.own_solids()?, ..Finder::default() };
        self.selection.solids.iter().map(|id| finder.solid(id)).collect()
    }

    /// The solids that came from files, which only this run can give.
    pub fn own_solids(&self) -> Result<Vec<Solid>> {
        let read = |(id, form): (&String, &String)| {
            let solid = rollatlas_core::catalog::stored_solid(id, form);
            solid.map_err(|error| fault!(Damaged: "the form of {id} is damaged: {error}"))
        };
        self.selection.forms.iter().map(read).collect()
    }

    /// The Parquet files of pairs, in order. An empty shard has one too, so that readers find the columns.
    pub fn parts(&self) -> Vec<String> {
        (0..self.tilings.div_ceil(BATCH).max(1)).map(part_file).collect()
    }

    /// The name of a table's file in this run.
    pub(super) fn file(&self, table: &Table) -> &'static str {
        if *table == TILINGS && self.format_version == 2 { "tilings.parquet" } else { table.file }
    }

    pub fn checksum(&self, table: &str) -> Option<u32> {
        self.checksums.as_ref()?.get(table).copied()
    }

    /// Whether a run like this one is written with that table.
    pub(super) fn has(&self, table: &Table) -> bool {
        (*table != PAIRS || self.format_version == 1 && self.pairs <= limits::SMALL_RUN_PAIRS)
            && (*table != COMPONENTS || self.selection.components)
            && (*table != EXTENTS || self.extents)
    }

    /// All of the run's tables, as paths in its folder.
    pub fn tables(&self) -> Vec<String> {
        let named = OF_RUNS.into_iter().filter(|table| self.has(table)).map(|table| self.file(table));
        let records = (self.shard.is_some() && self.checksums.is_none()).then_some(RECORDS);
        self.parts().into_iter().chain(named.chain(records).map(String::from)).collect()
    }

    pub fn read(folder: &Path) -> Result<Manifest> {
        let path = folder.join(FILE);
        if path.is_file() {
            return Manifest::parse(&text::read(&path)?).in_file(&path);
        }
        let error = if folder.join(WORKSPACE).is_dir() {
            fault!(Damaged: "the run is incomplete; the command that began it will finish it")
        } else if folder.is_dir() {
            fault!(Unsupported: "this folder is not a run: it has no manifest.json; give one that `run` or `merge` wrote")
        } else if folder.exists() {
            let cause = "this is a file; give the folder of a run, which has a manifest.json";
            Error::new(ErrorKind::Io(NotADirectory), cause)
        } else {
            Error::new(ErrorKind::Io(NotFound), "there is no such folder")
        };
        Err(error.in_file(folder))
    }

    pub(super) fn parse(text: &str) -> Result<Manifest> {
        let value: serde_json::Value = serde_json::from_str(text)?;
        ensure!(value["format"] == FORMAT, Unsupported: "this is not the manifest of a rollatlas run");
        let version = &value["format_version"];
        ensure!(
            FORMAT_VERSIONS.iter().any(|known| version == known),
            Unsupported: "the run has format version {version}, and this program reads 1 and 2; use a later release"
        );
        let manifest: Manifest = serde_json::from_value(value)?;
        ensure!(manifest.tilings <= limits::RUN_TILINGS, TooLarge: "no run has {} tilings", manifest.tilings);
        for id in &manifest.selection.solids {
            let is_id = id.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            ensure!(is_id, Damaged: "{} is not the id of a solid", quote(id));
        }
        Ok(manifest)
    }

    pub fn to_json(&self) -> Result<String> {
        Ok(serde_json::to_string_pretty(self)? + "\n")
    }
}
