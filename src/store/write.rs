//! Writes a run's tables from its records, a batch of tilings at a time.

use super::csv::CsvWriter;
use super::encode::{self, GroupWriter, RowGroup};
use super::journal::{Index, Place};
use super::manifest::{self, BATCH, Manifest};
use super::record::Record;
use super::rows::SummaryRow;
use super::schema::{COMPONENTS, EXTENTS, PAIRS, ROLLERS, SOLIDS, SUMMARY, SUMMARY_BY_SOLID, TILINGS, Table};
use super::totals::{self, Totals, Witnesses};
use crate::disk::{Stage, checksum};
use rayon::prelude::*;
use rollatlas_core::error::{Locate, Result, ensure};
use rollatlas_core::solid::Solid;
use serde::Serialize;
use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

/// Rows as CSV, without a header.
fn csv_lines(rows: impl IntoIterator<Item: Serialize>) -> Result<Vec<u8>> {
    CsvWriter::new(Vec::new(), &[])?.write_all(rows)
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

    fn with_header(stage: &Stage, table: &Table) -> Result<TableFile> {
        let file = TableFile::create(stage, table.file)?;
        file.append(&csv_lines([table.headings()])?)?;
        Ok(file)
    }

    fn append(&self, bytes: &[u8]) -> Result<()> {
        (&self.file).write_all(bytes).in_file(&self.path)
    }

    fn close(self) -> Result<()> {
        self.file.sync_all().in_file(&self.path)
    }
}

fn write_csv(stage: &Stage, table: &Table, rows: impl IntoIterator<Item: Serialize>) -> Result<()> {
    let file = TableFile::with_header(stage, table)?;
    file.append(&csv_lines(rows)?)?;
    file.close()
}

/// One batch's share of the files that all batches append to.
struct Batch {
    tilings: Vec<u8>,
    rollers: Vec<u8>,
    pairs: Vec<u8>,
    extents: Vec<u8>,
    components: RowGroup,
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
        let write_pairs = || {
            encode::write(&part.file, &RowGroup::of_pairs(&records, solids)?).in_file(&part.path)?;
            part.close()?;
            let listed = records.iter().filter(|_| manifest.has_pairs_csv());
            csv_lines(listed.flat_map(|record| record.pair_rows(solids)))
        };
        let (pairs, components) = rayon::join(write_pairs, || RowGroup::of_components(&records, solids));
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
    let tilings = TableFile::with_header(stage, &TILINGS)?;
    let rollers = TableFile::with_header(stage, &ROLLERS)?;
    let pairs = manifest.has_pairs_csv().then(|| TableFile::with_header(stage, &PAIRS));
    let pairs = pairs.transpose()?;
    let extents = manifest.extents.then(|| TableFile::with_header(stage, &EXTENTS));
    let extents = extents.transpose()?;
    let components_path = stage.path().join(COMPONENTS.file);
    let components = manifest.selection.components.then(|| TableFile::create(stage, COMPONENTS.file));
    let components = components.transpose()?;
    let groups =
        components.as_ref().map(|table| GroupWriter::new(&table.file, &RowGroup::of_components(&[], &[])?));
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

/// Fills the stage with the tables of the indexed records, and with the manifest, which it completes.
/// Returns the rows of `summary.csv`.
pub fn write_tables(
    stage: &Stage,
    manifest: &mut Manifest,
    solids: &[Solid],
    index: &Index,
) -> Result<Vec<SummaryRow>> {
    manifest.count(index.places.len());
    let (totals, witnesses) = write_batches(stage, manifest, index)?;
    let by_solid = totals.by_solid(&manifest.selection.solids);
    let by_k = totals::by_k(&by_solid)?;
    write_csv(stage, &SUMMARY, &by_k)?;
    write_csv(stage, &SUMMARY_BY_SOLID, by_solid)?;
    write_csv(stage, &SOLIDS, witnesses.rows(solids))?;

    let seal = |table: String| checksum(&stage.path().join(&table)).map(|sum| (table, sum));
    manifest.checksums = Some(manifest.tables().into_par_iter().map(seal).collect::<Result<_>>()?);
    let file = TableFile::create(stage, manifest::FILE)?;
    file.append(manifest.to_json()?.as_bytes())?;
    file.close().map(|()| by_k)
}
