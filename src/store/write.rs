//! Writes a run's tables from its records, a batch of tilings at a time.

use super::csv::CsvWriter;
use super::encode::{self, GroupWriter, RowGroup};
use super::journal::{Index, Place};
use super::manifest::{self, BATCH, Manifest};
use super::record::Record;
use super::schema::*;
use super::totals::{self, Totals};
use crate::disk::{Stage, checksum};
use rayon::prelude::*;
use rollatlas_core::error::{Locate, Result, ensure};
use rollatlas_core::solid::Solid;
use serde::Serialize;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;

/// The CSV tables that are being written, by their names.
struct Tables<'a> {
    stage: &'a Stage,
    manifest: &'a Manifest,
    files: BTreeMap<&'static str, File>,
}

/// Some rows of a table, as CSV.
type Lines = (&'static Table, Vec<u8>);

impl<'a> Tables<'a> {
    fn begin(stage: &'a Stage, manifest: &'a Manifest) -> Result<Tables<'a>> {
        let mut tables = Tables { stage, manifest, files: BTreeMap::new() };
        for table in OF_RUNS.into_iter().filter(|&table| manifest.has(table) && *table != COMPONENTS) {
            let headings: Vec<&str> = manifest.selection.columns(table).map(|own| own.heading).collect();
            tables.files.insert(table.file, stage.create(table.file)?);
            tables.append((table, CsvWriter::new(Vec::new(), &headings)?.finish()?))?;
        }
        Ok(tables)
    }

    /// Adds the rule of fit where it is due. A table that the run does not have gets no rows.
    fn lines(&self, table: &'static Table, rows: impl IntoIterator<Item: Serialize>) -> Result<Lines> {
        let selection = &self.manifest.selection;
        let fit = (table.has(&FIT) && selection.has(&FIT)).then_some(selection.fit);
        let is_wanted = self.manifest.has(table);
        let rows = rows.into_iter().take_while(|_| is_wanted).map(|row| (row, fit.as_slice()));
        Ok((table, CsvWriter::new(Vec::new(), &[])?.write_all(rows)?))
    }

    fn append(&self, (table, bytes): Lines) -> Result<()> {
        let Some(mut file) = self.files.get(table.file) else { return Ok(()) };
        file.write_all(&bytes).in_file(&self.stage.path().join(table.file))
    }

    /// Writes a batch's own file of pairs, `part`, and gives its share of the files that all batches append to.
    fn batch(&self, part: &str, mut records: Vec<Record>) -> Result<([Lines; 4], RowGroup, Vec<Record>)> {
        let solids = &self.manifest.selection.solids;
        let is_for_these = records.iter().all(|record| record.verdicts.len() == solids.len());
        ensure!(is_for_these, Damaged: "the records are for other solids");
        let write_pairs = || {
            let group = RowGroup::of_pairs(&records, solids)?;
            encode::write(self.stage.create(part)?, &group).in_file(&self.stage.path().join(part))?;
            self.lines(&PAIRS, records.iter().flat_map(|record| record.pair_rows(solids)))
        };
        let (pairs, components) = rayon::join(write_pairs, || RowGroup::of_components(&records, solids));
        let lines = [
            pairs?,
            self.lines(&TILINGS, records.iter().map(|record| &record.tiling))?,
            self.lines(&ROLLERS, records.iter().flat_map(|record| record.roller_rows(solids)))?,
            self.lines(&EXTENTS, records.iter().flat_map(|record| record.extent_rows(solids)))?,
        ];
        // The totals need none of these.
        records.iter_mut().for_each(|own| (own.rollers, own.components, own.extents) = Default::default());
        Ok((lines, components?, records))
    }

    /// Writes the rows of each tiling, and returns what they add up to.
    fn write_batches(&self, index: &Index) -> Result<Totals> {
        let components_path = self.stage.path().join(COMPONENTS.file);
        let begin =
            || GroupWriter::new(self.stage.create(COMPONENTS.file)?, &RowGroup::of_components(&[], &[])?);
        let mut groups = self.manifest.has(&COMPONENTS).then(begin).transpose()?;
        let places = index.places.chunks(BATCH).chain([&[][..]]);
        let parts: Vec<(String, &[Place])> = self.manifest.parts().into_iter().zip(places).collect();
        let mut totals = Totals::default();
        for wave in parts.chunks(2 * rayon::current_num_threads().min(8)) {
            let batches = wave.par_iter().map(|(part, places)| self.batch(part, index.read(places)?));
            for (lines, components, records) in batches.collect::<Result<Vec<_>>>()? {
                lines.into_iter().try_for_each(|lines| self.append(lines))?;
                groups
                    .iter_mut()
                    .try_for_each(|groups| groups.write(&components))
                    .in_file(&components_path)?;
                records.iter().for_each(|record| totals.add_record(record));
            }
        }
        groups.map(GroupWriter::finish).transpose().in_file(&components_path)?;
        Ok(totals)
    }
}

/// Fills the stage with the tables of the indexed records, and with the manifest, which it completes.
pub fn write_tables(
    stage: &Stage,
    manifest: &mut Manifest,
    solids: &[Solid],
    index: &Index,
) -> Result<Totals> {
    manifest.count(index.places.len());
    let tables = Tables::begin(stage, manifest)?;
    let totals = tables.write_batches(index)?;
    let by_solid = totals.by_solid(&manifest.selection.solids);
    tables.append(tables.lines(&SUMMARY, totals::by_k(&by_solid)?)?)?;
    tables.append(tables.lines(&SUMMARY_BY_SOLID, by_solid)?)?;
    tables.append(tables.lines(&SOLIDS, totals.solid_rows(solids))?)?;
    tables
        .files
        .into_par_iter()
        .try_for_each(|(name, file)| file.sync_all().in_file(&stage.path().join(name)))?;

    let seal = |table: String| checksum(&stage.path().join(&table)).map(|sum| (table, sum));
    manifest.checksums = Some(manifest.tables().into_par_iter().map(seal).collect::<Result<_>>()?);
    let mut file = stage.create(manifest::FILE)?;
    let written = file.write_all(manifest.to_json()?.as_bytes()).and_then(|()| file.sync_all());
    written.in_file(&stage.path().join(manifest::FILE)).map(|()| totals)
}
