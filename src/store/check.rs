//! A run folder says much twice, and is read only if it agrees with itself.
//!
//! A table is *sealed* if it has the checksum that the manifest records: it is as the run wrote it. The Parquet files
//! must be sealed, and are taken as true. A CSV table that is not sealed may only have been saved again, so its values
//! are held against the verdicts, however it spells or orders them.

use super::axes::PairPlace;
use super::frame::{numbers, pairs_in, places_in};
use super::load::{LINE, at_row};
use super::manifest::PAIR_PARTS;
use super::parquet::damaged;
use super::run::{Run, disagreement};
use super::schema::*;
use super::totals::{PairCount, Totals};
use crate::disk::checksum;
use itertools::{EitherOrBoth::*, Itertools};
use polars::prelude::DataFrame;
use polars_arrow::array::StaticArray;
use rayon::prelude::*;
use rollatlas_core::error::{Locate, Result};
use rollatlas_core::roll::{Class, Verdict};
use std::collections::BTreeMap;
use std::path::Path;

/// The tables that are checked only by a command that reads them.
pub(super) static DETAILS: [&Table; 2] = [&EXTENTS, &COMPONENTS];

impl Run {
    /// A complete run whose usual tables agree.
    pub fn open(folder: &Path) -> Result<Run> {
        Run::unchecked(folder)?.complete()?.checked(&[])
    }

    /// Checks the usual tables, and the `details` too.
    pub(super) fn checked(mut self, details: &[&'static Table]) -> Result<Run> {
        let (found, promised) = (self.axes().solids.len() * self.axes().tilings.len(), self.manifest.pairs);
        if found as u64 != promised {
            let cause = format!("the run has {found} pairs, and the manifest promises {promised}");
            return Err(disagreement(cause).in_file(&self.folder.join(PAIR_PARTS)));
        }
        let mut tables = OF_RUNS.to_vec();
        tables.retain(|table| self.has(table) && (details.contains(table) || !DETAILS.contains(table)));
        let files =
            [self.manifest.parts(), tables.iter().map(|table| self.manifest.file(table).into()).collect()]
                .concat();
        let sums: Vec<Result<u32>> = files.par_iter().map(|file| checksum(&self.folder.join(file))).collect();
        for (file, sum) in files.into_iter().zip(sums) {
            let sum = sum?;
            if file.ends_with(".parquet")
                && self.manifest.checksums.is_some()
                && self.manifest.checksum(&file) != Some(sum)
            {
                return Err(
                    damaged("its checksum is not the one in manifest.json").in_file(&self.folder.join(file))
                );
            }
            self.sums.insert(file, sum);
        }
        self.check_order_of_solids()?;
        tables.retain(|table| !self.is_sealed(table));
        if !tables.is_empty() {
            self.shuffled = self.check_unsealed(&tables)?;
        }
        Ok(self)
    }

    /// Gives those of the tables whose rows are out of order.
    fn check_unsealed(&self, tables: &[&'static Table]) -> Result<Vec<&'static Table>> {
        let read = |part| {
            if tables.contains(&&TILINGS) { self.verified_verdicts(part) } else { self.verdicts(part) }
        };
        let (parts, mut totals) = (self.parts(), Totals::default());
        for (part, verdicts) in parts.iter().zip(parts.par_iter().map(read).collect::<Vec<_>>()) {
            for (tiling, verdicts) in part.clone().zip(verdicts?.chunks(self.axes().solids.len().max(1))) {
                totals.add(self.axes().k(tiling).unwrap_or(0), verdicts);
            }
        }
        let mut shuffled = Vec::new();
        for &table in tables {
            // Every value must be readable, but only those that repeat something are kept.
            let repeats =
                |column: &Column| column.kind == Type::Class || *column == K || column.classes != EVERY_CLASS;
            let frame = self.whole_after_reading_all(table, repeats)?;
            if !numbers(&frame, LINE).values().is_sorted() {
                shuffled.push(table);
            }
            match table {
                _ if table.has(&SOLID) && table.has(&TILING) => self.check_pairs(table, &frame),
                _ if table.has(&PAIR_COUNT) => self.check_summary(table, &totals),
                _ if *table == SOLIDS => self.check_solids(&totals),
                _ => Ok(()),
            }
            .in_file(&self.path(table))?;
        }
        Ok(shuffled)
    }

    /// A table of pairs must have rows for just the pairs of its classes.
    fn check_pairs(&self, table: &Table, frame: &DataFrame) -> Result<()> {
        let (axes, places) = (self.axes(), places_in(frame).collect_vec());
        let given = table.has(&STABLE).then(|| pairs_in(frame));
        let ks = table.has(&K).then(|| numbers(frame, K.name));
        let component_classes = table.has(&COMPONENT_CLASS).then(|| numbers(frame, COMPONENT_CLASS.name));
        let sizes = (*table == EXTENTS).then(|| numbers(frame, TILES.name));

        // What is wrong with the rows of one pair, which has this verdict in the matrix.
        let fault = |rows: &[usize], stored: Verdict| {
            let (row, name) = (rows[0], || axes.name(places[rows[0]]));
            let k = u64::from(axes.k(places[row].tiling)?);
            if let Some(given_k) = ks.as_ref().and_then(|ks| ks.get(row)).filter(|&given| given != k) {
                Some(format!("k is {given_k}, and {k} among the tilings"))
            } else if let Some(given) =
                given.as_ref().map(|pairs| pairs[row].1).filter(|&given| given != stored)
            {
                Some(format!("{} is {given} here, and {stored} in pairs/*.parquet", name()))
            } else if let Some(classes) = &component_classes {
                let best = rows.iter().filter_map(|&row| classes.get(row)).max();
                (best != Some(stored.class() as u64))
                    .then(|| format!("the components of {} do not give its class", name()))
            } else if !table.classes.contains(&stored.class())
                || sizes
                    .as_ref()
                    .is_some_and(|tiles| tiles.get(row).is_some() != TILES.classes.contains(&stored.class()))
            {
                Some(format!("the row does not fit the class of {}, which is {stored}", name()))
            } else {
                (rows.len() > 1).then(|| format!("{} stands twice", name()))
            }
        };

        let all_rows = Vec::from_iter(0..places.len());
        let mut rows_by_pair = all_rows.chunk_by(|&a, &b| places[a] == places[b]).peekable();
        for part in self.parts() {
            for (place, stored) in self.pairs_of(&part)? {
                match rows_by_pair.next_if(|rows| places[rows[0]] == place) {
                    Some(rows) => fault(rows, stored).map_or(Ok(()), |fault| {
                        Err(at_row(disagreement(fault), &self.path(table), frame, rows[rows.len() - 1]))
                    })?,
                    None if table.classes.contains(&stored.class()) => {
                        return Err(disagreement(format!("it lacks {}", axes.name(place))));
                    }
                    None => {}
                }
            }
        }
        Ok(())
    }

    fn check_summary(&self, table: &'static Table, totals: &Totals) -> Result<()> {
        let sums = |counts: Vec<PairCount>| {
            let mut sums = BTreeMap::<_, u64>::new();
            for PairCount { k, verdict, solid, pairs } in counts.into_iter().filter(|count| count.pairs > 0) {
                let sum = sums.entry((table.has(&SOLID).then_some(solid), k, verdict)).or_default();
                *sum = sum.saturating_add(pairs);
            }
            sums
        };
        let both = sums(self.summary(table)?)
            .into_iter()
            .merge_join_by(sums(totals.counts().collect()), |a, b| a.0.cmp(&b.0));
        let mut both = both.map(|both| match both {
            Both((key, given), (_, counted)) => (key, given, counted),
            Left((key, given)) => (key, given, 0),
            Right((key, counted)) => (key, 0, counted),
        });
        let Some(((solid, k, verdict), given, counted)) = both.find(|(_, given, counted)| given != counted)
        else {
            return Ok(());
        };
        let of_solid = or_blank(solid.map(|solid| format!(" of {}", &self.axes().solids[solid])));
        Err(disagreement(format!(
            "it counts {given} {verdict} pairs{of_solid} with k = {k}, and pairs/*.parquet has {counted}"
        )))
    }

    /// Each solid must have one row, and its witness must be a plane pair of the least k.
    fn check_solids(&self, totals: &Totals) -> Result<()> {
        let (axes, frame) = (self.axes(), self.whole(&SOLIDS, |_| true)?);
        let [ks, witnesses] = [FIRST_PLANE_K, FIRST_PLANE_TILING].map(|column| numbers(&frame, column.name));
        let matrix = self.matrix(witnesses.non_null_values_iter().map(|tiling| tiling as usize))?;
        let planes = totals.counts().filter(|count| count.verdict.class() == Class::Plane).collect_vec();
        for (solid, id) in axes.solids.iter().enumerate() {
            let rows = places_in(&frame).positions(|place| place.solid == solid).collect_vec();
            let [row] = rows[..] else {
                return Err(disagreement(format!("it has {} rows for {id}", rows.len())));
            };
            let least_k = planes.iter().find(|count| count.solid == solid).map(|count| count.k);
            let is_witness = |tiling| {
                axes.k(tiling) == least_k && matrix[&PairPlace { tiling, solid }].class() == Class::Plane
            };
            let holds = witnesses.get(row).map_or(least_k.is_none(), |tiling| is_witness(tiling as usize));
            if !holds || ks.get(row) != least_k.map(u64::from) {
                return Err(disagreement(format!("{id} has another first plane tiling in pairs/*.parquet")));
            }
        }
        Ok(())
    }
}
