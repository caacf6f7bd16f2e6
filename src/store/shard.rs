//! Turns a shard's tables back into the records that they were written from.

use super::check::DETAILS;
use super::csv::CsvWriter;
use super::frame::{Rows, in_order, places_in};
use super::record::Record;
use super::run::Run;
use super::schema::{COMPONENTS, Column, EXTENTS, ROLLERS, TILINGS, Table};
use crate::disk::Checksum;
use rollatlas_core::error::{Locate, Result, fault};
use std::path::Path;

/// Fails unless a CSV table has the values that the shard wrote. It may have been saved again.
fn check_seal(run: &Run, table: &'static Table) -> Result<()> {
    let Some(sealed) = run.manifest.checksum(table.file).filter(|_| !run.is_sealed(table)) else {
        return Ok(());
    };
    let columns = || run.manifest.selection.columns(table);
    let mut rewritten =
        CsvWriter::new(Checksum::default(), &Vec::from_iter(columns().map(|own| own.heading)))?;
    for chunk in run.chunks(table, |_| true, true)? {
        let chunk = chunk?;
        let rows = Rows::new(&chunk, columns().map(|own| own as &Column), run.axes());
        for row in 0..chunk.height() {
            rewritten.write(rows.shown(row).map(|shown| shown.to_string()).collect::<Vec<_>>())?;
        }
    }
    let cause =
        "the table is damaged, edited or of another run: its checksum is not the one in manifest.json";
    match rewritten.finish()?.value() == sealed {
        true => Ok(()),
        false => Err(fault!(Damaged: "{cause}; run this shard again").in_file(&run.path(table))),
    }
}

/// Adds a row of a table of pairs to the record of its tiling.
fn enter(record: &mut Record, solid: usize, table: &Table, rows: &Rows, row: usize) -> Result<()> {
    match table.file {
        file if file == ROLLERS.file => record.rollers.push((solid, rows.parse(row)?, rows.parse(row)?)),
        file if file == EXTENTS.file => record.extents.push((solid, rows.parse(row)?, rows.parse(row)?)),
        _ => record.components.push((solid, rows.parse(row)?)),
    }
    Ok(())
}

pub struct ShardRecords {
    run: Run,
    /// The shard is of an earlier release: it lacks a column or a table, or nothing vouches for its
    /// values. Its records have only the tilings and the verdicts.
    pub is_outdated: bool,
}

impl ShardRecords {
    pub fn open(folder: &Path) -> Result<ShardRecords> {
        let run = Run::unchecked(folder)?.checked(&DETAILS, None)?;
        [&TILINGS, &ROLLERS, &EXTENTS].into_iter().try_for_each(|table| check_seal(&run, table))?;
        let absent = [run.absent(&TILINGS)?, run.absent(&ROLLERS)?].concat();
        let is_outdated = run.manifest.checksum(ROLLERS.file).is_none()
            || absent.iter().any(|column| run.manifest.selection.has(column))
            || run.manifest.extents != run.manifest.selection.components;
        Ok(ShardRecords { run, is_outdated })
    }

    /// Calls `each` with the records of one part after another.
    pub fn visit(&self, mut each: impl FnMut(Vec<Record>) -> Result<()>) -> Result<()> {
        let run = &self.run;
        let details = [&ROLLERS, &EXTENTS, &COMPONENTS].into_iter();
        let details = details.filter(|table| run.manifest.has(table) && !self.is_outdated);
        let cursors = details.map(|table| Ok((table, run.cursor(table, |_| true)?)));
        let (mut tilings, mut cursors) =
            (run.cursor(&TILINGS, |_| true)?, cursors.collect::<Result<Vec<_>>>()?);
        for part in run.parts() {
            let rows = Rows::new(&tilings.until(part.tilings.end)?, TILINGS.columns, run.axes());
            let mut records = Vec::new();
            for (row, verdicts) in run.verdicts(&part)?.chunks(run.axes().solids.len().max(1)).enumerate() {
                let tiling = rows.parse(row).in_file(&run.path(&TILINGS))?;
                records.push(Record { verdicts: verdicts.to_vec(), ..Record::new(tiling) });
            }
            for (table, cursor) in &mut cursors {
                let frame = in_order(cursor.until(part.tilings.end)?)?;
                let rows = Rows::new(&frame, table.columns, run.axes());
                for (row, place) in places_in(&frame).enumerate() {
                    let record = &mut records[place.tiling - part.tilings.start];
                    enter(record, place.solid, table, &rows, row).in_file(&run.path(table))?;
                }
            }
            each(records)?;
        }
        Ok(())
    }
}
