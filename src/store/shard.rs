//! Turns a shard's tables back into the records that they were written from.

use super::check::DETAILS;
use super::frame::{for_each_row, numbers, places_in, spelt};
use super::load::Cursor;
use super::reading::integers;
use super::rows::{Record, TilingRow};
use super::run::Run;
use super::schema::*;
use rollatlas_core::error::{Locate, Result};
use rollatlas_core::lattice::Shift;
use rollatlas_core::map::Face;
use rollatlas_core::roll::{Class, ComponentKind, Member, Start};
use std::fs::File;
use std::io::{BufRead, BufReader, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

impl Run {
    /// A shard, all of whose tables agree.
    pub fn open_shard(folder: &Path) -> Result<Run> {
        Run::unchecked(folder)?.checked(&DETAILS)
    }

    /// Whether the tables that records are read from are all there, and as the shard wrote them.
    pub fn is_as_written(&self) -> bool {
        [&TILINGS, &ROLLERS, &EXTENTS, &COMPONENTS]
            .into_iter()
            .all(|table| !self.manifest.has(table) || self.is_sealed(table))
    }
}

/// Hands out a shard's records, one part after another.
pub struct ShardReader<'a> {
    run: &'a Run,
    /// Without them a record has only its tiling and its verdicts.
    with_details: bool,
    parts: std::vec::IntoIter<Range<usize>>,
    tilings: Cursor<'a>,
    components: Option<Cursor<'a>>,
    /// How far `rollers.csv` and `extents.csv` have been read. They are not held open, since shards can be many.
    offsets: [u64; 2],
}

impl<'a> ShardReader<'a> {
    /// The details can be read only if the shard [is as written](Run::is_as_written).
    pub fn new(run: &'a Run, with_details: bool) -> Result<ShardReader<'a>> {
        let cursor = |table| run.chunks(table, |_| true, &[]).map(Cursor::new);
        let components = (with_details && run.has(&COMPONENTS)).then(|| cursor(&COMPONENTS)).transpose()?;
        let tilings = cursor(&TILINGS)?;
        Ok(ShardReader {
            run,
            with_details,
            parts: run.parts().into_iter(),
            tilings,
            components,
            offsets: [0; 2],
        })
    }

    /// The records of the next part; none at the end.
    pub fn next_part(&mut self) -> Result<Vec<Record>> {
        let (run, mut records) = (self.run, Vec::new());
        let Some(part) = self.parts.next() else { return Ok(records) };
        let all_verdicts = run.verdicts(&part)?;
        let mut verdicts = all_verdicts.chunks(run.axes().solids.len().max(1));
        for_each_row(&self.tilings.until(part.end)?, TILINGS.columns, run.axes(), |values| {
            let fields = csv::StringRecord::from_iter(values.iter().map(|value| value.unwrap_or_default()));
            let tiling: TilingRow = fields.deserialize(None).in_file(&run.path(&TILINGS))?;
            records.push(Record {
                tiling,
                verdicts: verdicts.next().unwrap_or_default().into(),
                ..Record::default()
            });
            Ok(())
        })?;
        for (table, offset) in [&ROLLERS, &EXTENTS].into_iter().zip(&mut self.offsets) {
            if self.with_details && run.has(table) {
                let path = run.path(table);
                copy_lines(rollatlas_core::input::open(&path)?, table, offset, &mut records)
                    .in_file(&path)?;
            }
        }
        if let Some(cursor) = &mut self.components {
            add_components(&cursor.until(part.end)?, run, part.start, &mut records);
        }
        Ok(records)
    }
}

/// Gives each record its lines of a table. They are one for each of its pairs of the table's classes.
fn copy_lines(file: File, table: &Table, offset: &mut u64, records: &mut [Record]) -> std::io::Result<()> {
    let mut file = BufReader::new(file);
    if file.seek(SeekFrom::Start(*offset))? == 0 {
        file.skip_until(b'\n')?;
    }
    for Record { verdicts, rollers, extents, .. } in records {
        let lines = if *table == ROLLERS { rollers } else { extents };
        for _ in verdicts.iter().filter(|verdict| table.classes.contains(&verdict.class())) {
            file.read_line(lines)?;
        }
    }
    *offset = file.stream_position()?;
    Ok(())
}

/// `records` are those of the tilings from the `first` on.
fn add_components(frame: &polars::prelude::DataFrame, run: &Run, first: usize, records: &mut [Record]) {
    let [.., number, class, states, super_positions, basis, start] = COMPONENTS.columns else { return };
    let [number, class, states, super_positions] =
        [number, class, states, super_positions].map(|column| numbers(frame, column.name));
    let [basis, start] = [basis, start].map(|column| spelt(frame, column, run.axes()));
    for (row, place) in places_in(frame).enumerate() {
        let components = &mut records[place.tiling - first].components;
        if components.last().is_none_or(|&(solid, _)| solid != place.solid) {
            components.push((place.solid, Default::default()));
        }
        let (Some((_, all)), Some(&[cell, face, side])) =
            (components.last_mut(), start[row].as_deref().and_then(integers).as_deref())
        else {
            continue;
        };
        let start = Start { cell: Face(cell), face: Face(face), side };
        all.members.push(Member { kind: all.kinds.len() as u32, number: number.value(row) as u32, start });
        all.kinds.push(ComponentKind {
            class: Class::ALL[class.value(row) as usize],
            lattice: basis[row]
                .as_deref()
                .and_then(integers)
                .unwrap_or_default()
                .chunks(2)
                .map(|vector| Shift(vector[0], vector[1]))
                .collect(),
            states: states.value(row) as u32,
            super_positions: super_positions.value(row) as u32,
        });
    }
}
