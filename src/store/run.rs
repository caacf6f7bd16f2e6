//! A run folder, and its tables as frames. [`Run::open`] also holds them against each other.

use super::axes::{Axes, read_id};
use super::csv::CsvReader;
use super::forms::FormIndex;
use super::frame::{PLACE, failed};
use super::load::{Chunks, LINE, Loader, Places, gathered, is_parquet};
use super::manifest::{self, Manifest, Shard};
use super::schema::{Column, ROLLERS, TILINGS, Table, Type};
use polars::prelude::DataFrame;
use rollatlas_core::error::{Error, Locate, Result, fault};
use rollatlas_core::input;
use rollatlas_core::roll::Class;
use rollatlas_core::solid::Solid;
use rollatlas_formats::Finder;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

pub struct Run {
    pub folder: PathBuf,
    pub manifest: Manifest,
    index: FormIndex,
    own_solids: Vec<Solid>,
    /// The checksums that the tables have now, of those that were checked.
    pub(super) sums: BTreeMap<String, u32>,
    /// The tables that were saved again with their rows in another order.
    pub(super) shuffled: Vec<&'static Table>,
}

pub(super) fn disagreement(cause: impl Display) -> Error {
    fault!(Damaged: "{cause}; restore the file or make the run again, for the folder disagrees with itself")
}

impl Run {
    /// A run or a shard whose tables are taken on trust.
    pub fn unchecked(folder: &Path) -> Result<Run> {
        let manifest = Manifest::read(folder)?;
        // A run is an input as a whole, whichever of its tables are read.
        let tables = manifest.tables().into_iter().map(|table| folder.join(table));
        tables.filter(|table| table.is_file()).try_for_each(|table| input::open(&table).map(drop))?;
        let index = FormIndex::of(folder, &manifest)?;
        let own_solids = manifest.own_solids().in_file(&folder.join(manifest::FILE))?;
        let (folder, sums) = (folder.into(), BTreeMap::new());
        Ok(Run { folder, manifest, index, own_solids, sums, shuffled: Vec::new() })
    }

    /// Refuses a shard.
    pub(super) fn complete(self) -> Result<Run> {
        let error = match &self.manifest.shard {
            Some(Shard { index, count, .. }) => {
                fault!(Unsupported: "this is shard {index} of {count}, not a complete run; `rollatlas merge` joins shards")
            }
            None if !self.manifest.complete => {
                fault!(Damaged: "the manifest says that the run is incomplete; make it again")
            }
            None => return Ok(self),
        };
        Err(error.in_file(&self.folder))
    }

    pub fn axes(&self) -> &Axes {
        &self.index.axes
    }

    pub fn solids(&self) -> Result<Vec<Solid>> {
        self.manifest.solids().in_file(&self.folder.join(manifest::FILE))
    }

    /// The finder, which now also knows this run's tilings.
    pub fn teach(&self, mut finder: Finder) -> Finder {
        finder.stored.push(Box::new(self.index.clone()));
        finder.solids.extend_from_slice(&self.own_solids);
        let complete_to = self.manifest.selection.max_k.filter(|_| self.manifest.complete);
        finder.complete_to = finder.complete_to.max(complete_to.unwrap_or(0));
        finder
    }

    pub fn finder(&self) -> Finder {
        self.teach(Finder::default())
    }

    pub(super) fn path(&self, table: &Table) -> PathBuf {
        self.folder.join(self.manifest.file(table))
    }

    /// A table that only repeats others may have been deleted.
    pub(super) fn has(&self, table: &Table) -> bool {
        self.manifest.has(table) && (self.path(table).exists() || [&ROLLERS, &TILINGS].contains(&table))
    }

    /// Whether a table is known to be just as the run wrote it.
    pub(super) fn is_sealed(&self, table: &Table) -> bool {
        let file = self.manifest.file(table);
        self.manifest.checksum(file).is_some_and(|sealed| self.sums.get(file) == Some(&sealed))
    }

    /// The columns of a table that the run does not store, being older or larger than those that do.
    pub(super) fn absent(&self, table: &'static Table) -> Result<Vec<&'static Column>> {
        match self.has(table) {
            true if is_parquet(&self.path(table)) => Ok(Vec::new()),
            true => Ok(CsvReader::open(&self.path(table), table)?.absent()),
            false => Ok(table.columns.iter().collect()),
        }
    }

    pub(super) fn places(&self) -> impl Places + Send {
        let mut last_tiling = 0;
        move |kind, field: &str| {
            let Axes { solids, tilings, .. } = self.axes();
            let noun = if kind == Type::Solid { "solid" } else { "tiling" };
            let mut find = |id: &str| {
                if kind == Type::Solid { solids.find(id) } else { tilings.find_after(id, &mut last_tiling) }
            };
            find(field).map(Ok).unwrap_or_else(|| {
                let id = read_id(field, noun)?;
                find(&id).ok_or_else(|| disagreement(format!("the run has no {noun} {id}")))
            })
        }
    }

    fn loader(&self, table: &'static Table, wanted: impl Fn(&Column) -> bool) -> Result<Loader> {
        let mut loader = Loader::open(&self.path(table), table, wanted)?;
        loader.is_sealed = self.is_sealed(table);
        Ok(loader)
    }

    /// The wanted columns of all of a table, in the order of its places.
    pub(super) fn whole(&self, table: &'static Table, wanted: impl Fn(&Column) -> bool) -> Result<DataFrame> {
        self.loader(table, wanted)?.whole(self.places())
    }

    /// Like [`whole`](Run::whole), but it fails if any other column has a value that cannot be read.
    pub(super) fn whole_after_reading_all(
        &self,
        table: &'static Table,
        wanted: impl Fn(&Column) -> bool,
    ) -> Result<DataFrame> {
        let names = || {
            table
                .columns
                .iter()
                .filter(|column| wanted(column))
                .map(|column| column.name)
                .chain([PLACE, LINE])
        };
        gathered(
            self.loader(table, |_| true)?
                .chunks(self.places())
                .map(|chunk| chunk?.select(names()).map_err(failed)),
        )
    }

    /// The wanted columns of a table in the order of its places, in at least one frame. It may leave out the pairs of
    /// the `skipped` classes. Only a table whose rows were put in another order is held whole.
    pub(super) fn chunks(
        &self,
        table: &'static Table,
        wanted: impl Fn(&Column) -> bool,
        skipped: &[Class],
    ) -> Result<Chunks<'_>> {
        if self.shuffled.contains(&table) {
            return Ok(Box::new(std::iter::once(self.whole(table, wanted))));
        }
        let mut loader = self.loader(table, wanted)?;
        loader.skipped = skipped.into();
        Ok(Box::new(loader.chunks(self.places())))
    }
}
