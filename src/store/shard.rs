//! Turns a shard's tables back into the records that they were written from.

use super::check::DETAILS;
use super::csv::CsvWriter;
use super::frame::{Entries, PLACE, Rows, in_order};
use super::load::Cursor;
use super::record::Record;
use super::run::Run;
use super::schema::{COMPONENTS, EXTENTS, ROLLERS, TILINGS, Table};
use crate::disk::Checksum;
use rollatlas_core::error::{Locate, Result, fault};
use serde::de::DeserializeOwned;
use std::ops::Range;
use std::path::Path;

/// Fails unless a CSV table has the values that the shard wrote. It may have been saved again.
fn check_seal(run: &Run, table: &'static Table) -> Result<()> {
    let Some(sealed) = run.manifest.checksum(table.file).filter(|_| !run.is_sealed(table)) else {
        return Ok(());
    };
    let mut rewritten = CsvWriter::new(Checksum::default(), &table.headings())?;
    for chunk in run.chunks(table, |_| true, true)? {
        let chunk = chunk?;
        let rows = Rows::new(&chunk, table.columns, run.axes())?;
        for row in 0..chunk.height() {
            rewritten.write(rows.shown(row).map(|shown| shown.to_string()).collect::<Vec<_>>())?;
        }
    }
    if rewritten.finish()?.value() == sealed {
        return Ok(());
    }
    let cause =
        "the table is damaged, edited or of another run: its checksum is not the one in manifest.json";
    Err(fault!(Damaged: "{cause}; run this shard again").in_file(&run.path(table)))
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
        for table in [&TILINGS, &ROLLERS, &EXTENTS] {
            check_seal(&run, table)?;
        }
        let is_up_to_date = run.manifest.checksum(ROLLERS.file).is_some()
            && run.absent(&TILINGS)?.is_empty()
            && run.absent(&ROLLERS)?.is_empty()
            && run.manifest.extents == run.manifest.selection.components;
        Ok(ShardRecords { run, is_outdated: !is_up_to_date })
    }

    fn cursor(&self, table: &'static Table, is_stored: bool) -> Result<Option<(&'static Table, Cursor<'_>)>> {
        is_stored.then(|| Ok((table, self.run.cursor(table, |_| true)?))).transpose()
    }

    /// For each of these tilings its rows, with their solids.
    fn next<T: DeserializeOwned>(
        &self,
        cursor: &mut Option<(&Table, Cursor)>,
        tilings: &Range<usize>,
    ) -> Result<impl Iterator<Item = Vec<(usize, T)>> + use<T>> {
        let mut by_tiling: Vec<Vec<(usize, T)>> = tilings.clone().map(|_| Vec::new()).collect();
        if let Some((table, cursor)) = cursor {
            let frame = in_order(cursor.until(tilings.end)?)?;
            let (places, rows) =
                (Entries::of(&frame, PLACE)?, Rows::new(&frame, table.columns, self.run.axes())?);
            for row in 0..frame.height() {
                let place = places.place(row);
                by_tiling[place.tiling - tilings.start]
                    .push((place.solid, rows.parse(row).in_file(&self.run.path(table))?));
            }
        }
        Ok(by_tiling.into_iter())
    }

    /// Calls `each` with the records of one part after another.
    pub fn visit(&self, mut each: impl FnMut(Vec<Record>) -> Result<()>) -> Result<()> {
        let is_detailed = self.run.manifest.selection.components && !self.is_outdated;
        let mut tilings = self.cursor(&TILINGS, true)?;
        let mut rollers = self.cursor(&ROLLERS, !self.is_outdated)?;
        let mut components = self.cursor(&COMPONENTS, is_detailed)?;
        let mut extents = self.cursor(&EXTENTS, is_detailed)?;
        for part in self.run.parts() {
            let verdicts = self.run.verdicts(&part)?;
            let mut rollers = self.next(&mut rollers, &part.tilings)?;
            let mut components = self.next(&mut components, &part.tilings)?;
            let mut extents = self.next(&mut extents, &part.tilings)?;
            let rows = self.next(&mut tilings, &part.tilings)?.flatten();
            let records = rows.zip(verdicts.chunks(self.run.axes().solids.len().max(1))).map(
                |((_, tiling), verdicts)| Record {
                    tiling,
                    verdicts: verdicts.to_vec(),
                    rollers: rollers
                        .next()
                        .unwrap_or_default()
                        .into_iter()
                        .map(|(solid, own)| (solid, own, None))
                        .collect(),
                    near_misses: Vec::new(),
                    components: components.next().unwrap_or_default(),
                    extents: extents.next().unwrap_or_default(),
                },
            );
            each(records.collect())?;
        }
        Ok(())
    }
}
