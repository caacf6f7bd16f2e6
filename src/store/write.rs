//! Writes a run's tables from its records, a batch of tilings at a time.

use super::csv::CsvWriter;
use super::encode::{GroupWriter, RowGroup};
use super::listing::solid_fields;
use super::manifest::{self, Manifest};
use super::rows::Record;
use super::schema::*;
use super::totals::{PairCount, Totals};
use crate::disk::{Stage, checksum};
use rayon::prelude::*;
use rollatlas_core::error::{Locate, Result};
use rollatlas_core::solid::Solid;
use serde::Serialize;
use std::fs::File;
use std::io::Write;

/// A table that is being written.
enum Sink {
    Csv(File),
    Parquet(Box<GroupWriter>),
}

/// Some of a table's rows, ready to be appended.
enum Piece {
    Lines(String),
    Group(RowGroup),
}

impl Sink {
    fn begin(stage: &Stage, name: &str, table: &Table, manifest: &Manifest) -> Result<Sink> {
        let file = stage.create(name)?;
        if name.ends_with(".parquet") {
            return Ok(Sink::Parquet(GroupWriter::new(file, table)?.into()));
        }
        let headings = Vec::from_iter(manifest.selection.columns(table).map(|column| column.heading));
        Ok(Sink::Csv(CsvWriter::new(file, &headings)?.finish()?))
    }

    fn append(&mut self, piece: &Piece) -> Result<()> {
        match (self, piece) {
            (Sink::Csv(file), Piece::Lines(lines)) => Ok(file.write_all(lines.as_bytes())?),
            (Sink::Parquet(writer), Piece::Group(group)) => writer.write(group),
            _ => unreachable!("a table has one format"),
        }
    }

    fn finish(self) -> Result<()> {
        let file = match self {
            Sink::Csv(file) => file,
            Sink::Parquet(writer) => writer.finish()?,
        };
        Ok(file.sync_all()?)
    }
}

/// Rows of a CSV table, with the rule of fit where that is due.
fn lines(table: &Table, manifest: &Manifest, rows: impl IntoIterator<Item: Serialize>) -> Result<Piece> {
    let fit = (table.has(&FIT) && manifest.selection.has(&FIT)).then_some(manifest.selection.fit);
    let mut writer = CsvWriter::continuing();
    rows.into_iter().try_for_each(|row| writer.write((row, fit.as_slice())))?;
    writer.into_text().map(Piece::Lines)
}

/// The rows that a batch of records has in a table. The summaries have none.
fn piece_of_batch(table: &Table, manifest: &Manifest, records: &[Record]) -> Result<Piece> {
    let solids = &manifest.selection.solids;
    match manifest.file(table) {
        name if name.ends_with(".parquet") => RowGroup::new(table, records, solids).map(Piece::Group),
        _ if *table == TILINGS => lines(table, manifest, records.iter().map(|record| &record.tiling)),
        _ if *table == PAIRS => {
            let pairs = records.iter().flat_map(|Record { tiling, verdicts, .. }| {
                solids.iter().zip(verdicts).map(|(solid, verdict)| {
                    (solid, &tiling.tiling, tiling.k, verdict.class(), verdict.stable())
                })
            });
            lines(table, manifest, pairs)
        }
        _ if *table == ROLLERS => Ok(Piece::Lines(records.iter().map(|record| &*record.rollers).collect())),
        _ if *table == EXTENTS => Ok(Piece::Lines(records.iter().map(|record| &*record.extents).collect())),
        _ => Ok(Piece::Lines(String::new())),
    }
}

/// The rows that a table has of the totals, if it is one of the summaries.
fn piece_of_totals(
    table: &Table,
    manifest: &Manifest,
    totals: &Totals,
    solids: &[Solid],
) -> Option<Result<Piece>> {
    Some(if *table == SUMMARY {
        let rows = totals.by_k().into_iter().flat_map(|(k, sums)| {
            sums.into_iter().map(move |(verdict, pairs)| (k, verdict.class(), verdict.stable(), pairs))
        });
        lines(table, manifest, rows)
    } else if *table == SUMMARY_BY_SOLID {
        let row = |PairCount { k, verdict, solid, pairs }| {
            (solids[solid].id(), k, verdict.class(), verdict.stable(), pairs)
        };
        lines(table, manifest, totals.counts().map(row))
    } else if *table == SOLIDS {
        let witness = |place| totals.witnesses.get(&place).map(|(k, _, tiling)| (k, tiling)).unzip();
        lines(
            table,
            manifest,
            solids
                .iter()
                .enumerate()
                .map(|(place, solid)| (solid_fields(solid), witness(place), solid.form())),
        )
    } else {
        return None;
    })
}

/// Fills the stage with a run's tables, and with its manifest, which it completes with their checksums.
/// `next_batches` gives so many more batches of records, in the order of the tables, or all that are left.
pub fn write_tables(
    stage: &Stage,
    manifest: &mut Manifest,
    solids: &[Solid],
    mut next_batches: impl FnMut(usize) -> Result<Vec<Vec<Record>>>,
) -> Result<Totals> {
    let path = |name: &str| stage.path().join(name);
    let mut sinks = Vec::new();
    for table in OF_RUNS.into_iter().filter(|table| manifest.has(table)) {
        let name = manifest.file(table);
        sinks.push((table, path(name), Sink::begin(stage, name, table, manifest).in_file(&path(name))?));
    }
    let tables = Vec::from_iter(sinks.iter().map(|&(table, ..)| table));
    let write_part = |name: &str, records: &[Record]| {
        let mut part = Sink::begin(stage, name, &PAIRS, manifest)?;
        part.append(&Piece::Group(RowGroup::new(&PAIRS, records, &manifest.selection.solids)?))?;
        part.finish()
    };

    let mut totals = Totals::default();
    for parts in manifest.parts().chunks(4 * rayon::current_num_threads().min(8)) {
        let mut batches = next_batches(parts.len())?;
        // A shard without tilings has one part too.
        batches.resize_with(parts.len(), Vec::new);
        let encode = |(part, records): (&String, &Vec<Record>)| {
            write_part(part, records).in_file(&path(part))?;
            tables.par_iter().map(|table| piece_of_batch(table, manifest, records)).collect()
        };
        for pieces in parts.par_iter().zip(&batches).map(encode).collect::<Result<Vec<Vec<Piece>>>>()? {
            sinks
                .iter_mut()
                .zip(pieces)
                .try_for_each(|((_, path, sink), piece)| sink.append(&piece).in_file(path))?;
        }
        batches.iter().flatten().for_each(|record| totals.add_record(record));
    }
    sinks.into_par_iter().try_for_each(|(table, path, mut sink)| {
        piece_of_totals(table, manifest, &totals, solids)
            .map_or(Ok(()), |piece| sink.append(&piece?))
            .and_then(|()| sink.finish())
            .in_file(&path)
    })?;

    let seal = |table: String| checksum(&path(&table)).map(|sum| (table, sum));
    manifest.checksums = Some(manifest.tables().into_par_iter().map(seal).collect::<Result<_>>()?);
    let mut file = stage.create(manifest::FILE)?;
    let written = file.write_all(manifest.to_json()?.as_bytes()).and_then(|()| file.sync_all());
    written.in_file(&path(manifest::FILE)).map(|()| totals)
}
