//! Writes a run's tables from its records, a batch of tilings at a time.

use super::journal::{Index, Place};
use super::manifest::{
    self, BATCH, COMPONENTS, EXTENTS, Manifest, PAIRS, ROLLERS, SOLIDS, SUMMARY, SUMMARY_BY_SOLID, TILINGS,
};
use super::record::Record;
use super::rows::{
    ComponentRow, ExtentRow, PairRow, RollerRow, SolidRow, SolidSummaryRow, SummaryRow, TilingRow,
};
use super::table::groups::{self, Group, GroupWriter};
use super::table::{CsvWriter, Row};
use super::totals::{Totals, Witnesses};
use crate::disk::{Stage, checksum};
use rayon::prelude::*;
use rollatlas_core::error::{Locate, Result, ensure};
use rollatlas_core::solid::Solid;
use serde::Serialize;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

/// Rows as CSV, without a header.
fn csv_lines(rows: impl IntoIterator<Item: Serialize>) -> Result<Vec<u8>> {
    let mut writer = CsvWriter::new(Vec::new());
    for row in rows {
        writer.write(&row)?;
    }
    writer.finish()
}

/// A file that is being written, and that names itself in errors.
struct TableFile {
    path: PathBuf,
    file: File,
}

impl TableFile {
    fn create(stage: &Stage, name: &str) -> Result<TableFile> {
        Ok(TableFile { path: stage.path().join(name), file: stage.create(name)? })
    }

    fn with_header<R: Row>(stage: &Stage, name: &str) -> Result<TableFile> {
        let table = TableFile::create(stage, name)?;
        let mut writer = CsvWriter::new(Vec::new());
        writer.header(&R::columns())?;
        table.append(&writer.finish()?)?;
        Ok(table)
    }

    fn append(&self, bytes: &[u8]) -> Result<()> {
        (&self.file).write_all(bytes).in_file(&self.path)
    }

    fn close(self) -> Result<()> {
        self.file.sync_all().in_file(&self.path)
    }
}

fn write_csv<R: Row + Serialize>(stage: &Stage, name: &str, rows: impl IntoIterator<Item = R>) -> Result<()> {
    let table = TableFile::with_header::<R>(stage, name)?;
    table.append(&csv_lines(rows)?)?;
    table.close()
}

/// One batch's share of the files that all batches append to.
struct Batch {
    tilings: Vec<u8>,
    rollers: Vec<u8>,
    pairs: Vec<u8>,
    extents: Vec<u8>,
    components: Group,
    /// For the totals, with their tilings and verdicts only.
    records: Vec<Record>,
}

impl Batch {
    /// Also writes the batch's own file of pairs, `part`.
    fn new(manifest: &Manifest, index: &Index, places: &[Place], part: TableFile) -> Result<Batch> {
        let solids = &manifest.selection.solids;
        let records = index.read(places)?;
        ensure!(
            records.iter().all(|record| record.verdicts.len() == solids.len()),
            Damaged: "the records are for other solids"
        );
        let pair_rows = || records.iter().flat_map(|record| record.pair_rows(solids));
        let write_pairs = || {
            groups::write::<PairRow>(
                &part.file,
                &Group::of::<PairRow>(pair_rows(), records.len() * solids.len())?,
            )
            .in_file(&part.path)?;
            part.close()?;
            if manifest.has_pairs_csv() { csv_lines(pair_rows()) } else { Ok(Vec::new()) }
        };
        let group_components = || {
            let rows = records.iter().flat_map(|record| record.component_rows(solids));
            Group::of::<ComponentRow>(rows, records.iter().map(|record| record.components.len()).sum())
        };
        let (pairs, components) = rayon::join(write_pairs, group_components);
        let slim =
            |record| Record { rollers: Vec::new(), components: Vec::new(), extents: Vec::new(), ..record };
        Ok(Batch {
            tilings: csv_lines(records.iter().map(|record| &record.tiling))?,
            rollers: csv_lines(records.iter().flat_map(|record| record.roller_rows(solids)))?,
            pairs: pairs?,
            extents: csv_lines(records.iter().flat_map(|record| record.extent_rows(solids)))?,
            components: components?,
            records: records.into_iter().map(slim).collect(),
        })
    }
}

/// Writes the tables that have rows for each tiling, and returns what they add up to.
fn write_batches(stage: &Stage, manifest: &Manifest, index: &Index) -> Result<(Totals, Witnesses)> {
    let tilings = TableFile::with_header::<TilingRow>(stage, TILINGS)?;
    let rollers = TableFile::with_header::<RollerRow>(stage, ROLLERS)?;
    let pairs = manifest.has_pairs_csv().then(|| TableFile::with_header::<PairRow>(stage, PAIRS));
    let pairs = pairs.transpose()?;
    let extents = manifest.extents.then(|| TableFile::with_header::<ExtentRow>(stage, EXTENTS));
    let extents = extents.transpose()?;
    let components_path = stage.path().join(COMPONENTS);
    let components = manifest.selection.components.then(|| TableFile::create(stage, COMPONENTS));
    let components = components.transpose()?;
    let groups = components.as_ref().map(|table| GroupWriter::new::<ComponentRow>(&table.file));
    let mut groups = groups.transpose()?;

    let mut chunks = index.places.chunks(BATCH);
    let mut parts = Vec::new();
    for part in manifest.parts() {
        parts.push((part, chunks.next().unwrap_or_default()));
    }
    let mut totals = Totals::default();
    let mut witnesses = Witnesses::default();
    for wave in parts.chunks(2 * rayon::current_num_threads().min(8)) {
        let batches = wave
            .par_iter()
            .map(|(part, places)| Batch::new(manifest, index, places, TableFile::create(stage, part)?));
        for batch in batches.collect::<Result<Vec<Batch>>>()? {
            tilings.append(&batch.tilings)?;
            rollers.append(&batch.rollers)?;
            if let Some(pairs) = &pairs {
                pairs.append(&batch.pairs)?;
            }
            if let Some(extents) = &extents {
                extents.append(&batch.extents)?;
            }
            if let Some(groups) = &mut groups {
                groups.write(&batch.components).in_file(&components_path)?;
            }
            for record in &batch.records {
                totals.add(record.tiling.k, &record.verdicts);
                witnesses.add(record);
            }
        }
    }
    groups.map(GroupWriter::finish).transpose().in_file(&components_path)?;
    [Some(tilings), Some(rollers), pairs, extents, components]
        .into_par_iter()
        .flatten()
        .try_for_each(TableFile::close)?;
    Ok((totals, witnesses))
}

/// Fills the stage with the tables of the indexed records, and with the manifest.
pub fn write_tables(stage: &Stage, mut manifest: Manifest, solids: &[Solid], index: &Index) -> Result<()> {
    manifest.count(index.places.len());
    let (totals, witnesses) = write_batches(stage, &manifest, index)?;
    let ids = &manifest.selection.solids;
    write_csv::<SummaryRow>(stage, SUMMARY, totals.by_k(ids)?)?;
    write_csv::<SolidSummaryRow>(stage, SUMMARY_BY_SOLID, totals.by_solid(ids))?;
    write_csv::<SolidRow>(stage, SOLIDS, witnesses.rows(solids))?;

    let mut checksums = BTreeMap::new();
    for table in manifest.sealed() {
        let sum = checksum(&stage.path().join(&table))?;
        checksums.insert(table, sum);
    }
    manifest.checksums = Some(checksums);
    let file = TableFile::create(stage, manifest::FILE)?;
    file.append(manifest.to_json()?.as_bytes())?;
    file.close()
}
