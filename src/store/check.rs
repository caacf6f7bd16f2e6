//! A run folder says much twice, and is read only if it agrees with itself.
//!
//! A table with the checksum that the manifest records is as the run wrote it. The Parquet files
//! must have theirs, and are taken as true. Every other table is held against them, by its values,
//! however it spells or orders them.

use super::axes::PairPlace;
use super::frame::{Entries, pairs_in, places_in};
use super::load::{Cursor, at_row};
use super::manifest::PAIR_PARTS;
use super::parquet::damaged;
use super::rows::SolidSummaryRow;
use super::run::{Run, disagreement};
use super::schema::*;
use super::totals::Totals;
use super::value::Value;
use crate::disk::checksum;
use polars::prelude::DataFrame;
use rayon::prelude::*;
use rollatlas_core::error::{Locate, Result, fault};
use rollatlas_core::roll::{Class, Verdict};
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

/// The tables that are checked only by a command that reads them.
pub(super) static DETAILS: [&Table; 2] = [&EXTENTS, &COMPONENTS];

/// Whether a column of a table of pairs repeats something of the verdicts.
fn is_repeated(column: &Column) -> bool {
    column.kind == Type::Class || column.name == "k" || !column.classes.contains(&Class::Incompatible)
}

impl Run {
    /// A complete run whose usual tables agree.
    pub fn open(folder: &Path) -> Result<Run> {
        Run::unchecked(folder)?.complete()?.checked(&[], None)
    }

    /// Also checks the `details`. What `twin` has in the same bytes is not checked again.
    pub(super) fn checked(mut self, details: &[&'static Table], twin: Option<&Run>) -> Result<Run> {
        let (found, promised) = (self.axes().solids.len() * self.axes().tilings.len(), self.manifest.pairs);
        if found as u64 != promised {
            let error = fault!(Damaged: "the run has {found} pairs, and the manifest promises {promised}; make it again");
            return Err(error.in_file(&self.folder.join(PAIR_PARTS)));
        }
        let mut tables = OF_RUNS.to_vec();
        tables.retain(|table| self.has(table) && (details.contains(table) || !DETAILS.contains(table)));
        let files = self.manifest.parts().into_iter().chain(tables.iter().map(|table| table.file.into()));
        let sum = |file: String| checksum(&self.folder.join(&file)).map(|sum| (file, sum));
        let sums: Vec<Result<_>> = files.collect::<Vec<_>>().into_par_iter().map(sum).collect();
        self.sums = sums.into_iter().collect::<Result<_>>()?;
        for (file, &sum) in self.sums.iter().filter(|(file, _)| file.ends_with(".parquet")) {
            if self.manifest.checksums.is_some() && self.manifest.checksum(file) != Some(sum) {
                let error = damaged("its checksum is not the one in manifest.json");
                return Err(error.in_file(&self.folder.join(file)));
            }
        }
        // No checksum covers the manifest's own list of solids.
        self.verified_verdicts(&self.parts()[0])?;

        tables.retain(|table| !self.is_sealed(table));
        match twin.filter(|twin| twin.sums == self.sums) {
            Some(twin) => self.is_shuffled = twin.is_shuffled,
            // Rows are nearly always in order, and are first read as if they were.
            None if tables.is_empty() || self.check_tables(&tables).is_ok() => {}
            None => {
                self.is_shuffled = true;
                self.check_tables(&tables)?;
            }
        }
        Ok(self)
    }

    fn check_tables(&self, tables: &[&'static Table]) -> Result<()> {
        let mut cursors = Vec::new();
        for &table in tables.iter().filter(|table| table.has(&TILING)) {
            cursors.push((table, Cursor::new(self.chunks(table, is_repeated, true)?)));
        }
        let solids = self.axes().solids.len();
        let mut totals = Totals::default();
        let parts = self.parts();
        for wave in parts.chunks(self.wave()) {
            let tilings = wave[0].tilings.start..wave[wave.len() - 1].tilings.end;
            let verdicts = wave.par_iter().map(|part| self.verified_verdicts(part));
            let frames = cursors.par_iter_mut().map(|(table, cursor)| (*table, cursor.until(tilings.end)));
            let (verdicts, frames): (Vec<_>, Vec<_>) =
                rayon::join(|| verdicts.collect(), || frames.collect());
            let verdicts = verdicts.into_iter().collect::<Result<Vec<_>>>()?.concat();
            for (table, frame) in frames {
                let frame = frame?;
                if table.has(&SOLID) {
                    self.check_pairs(table, &frame, tilings.clone(), &verdicts)?;
                }
            }
            for (tiling, verdicts) in tilings.zip(verdicts.chunks(solids.max(1))) {
                totals.add(self.axes().k(tiling).unwrap_or(0), verdicts);
            }
        }
        let counted = totals.by_solid(&self.manifest.selection.solids);
        for &table in tables.iter().filter(|table| table.has(&PAIR_COUNT)) {
            self.check_summary(table, &counted)?;
        }
        if tables.contains(&&SOLIDS) { self.check_solids(&counted) } else { Ok(()) }
    }

    /// The rows of these tilings must be just the pairs of the table's classes, each once and with its
    /// verdict. Of components a pair has several, and the best has its class.
    fn check_pairs(
        &self,
        table: &Table,
        frame: &DataFrame,
        tilings: Range<usize>,
        all: &[Verdict],
    ) -> Result<()> {
        let axes = self.axes();
        let repeated = table.columns.iter().filter(|column| is_repeated(column));
        let repeated: Vec<_> = repeated.map(|own| (own, Entries::of(frame, own.name))).collect();
        let under =
            |heading| repeated.iter().find(|(own, _)| own.heading == heading).map(|(_, entries)| entries);
        let (k, class, stable) = (under("k"), under("class"), under("stable"));

        let mut best: Vec<Option<Class>> = vec![None; all.len()];
        for (row, place) in places_in(frame).enumerate() {
            let number = (place.tiling - tilings.start) * axes.solids.len() + place.solid;
            let (stored, before, known) = (all[number], best[number], axes.k(place.tiling).unwrap_or(0));
            best[number] = before.max(class.map_or(Some(stored.class()), |class| class.class(row)));
            let given_k = k.and_then(|k| k.get(row).whole()).filter(|&given| given != u64::from(known));
            let given = class.zip(stable).and_then(|(class, stable)| class.verdict(stable, row));
            let fits = |(own, entries): &(&Column, Entries)| {
                own.name == "k" || own.classes.contains(&stored.class()) == (entries.get(row) != Value::Empty)
            };
            let fault = if let Some(given) = given_k {
                format!("k is {given}, and {known} in tilings.csv")
            } else if let Some(given) = given.filter(|&given| given != stored) {
                format!("{} is {given} here, and {stored} in pairs/*.parquet", axes.name(place))
            } else if !table.classes.contains(&stored.class()) || !repeated.iter().all(fits) {
                format!("the row does not fit the class of {}, which is {stored}", axes.name(place))
            } else if before.is_some() && *table != COMPONENTS {
                format!("{} stands twice", axes.name(place))
            } else {
                continue;
            };
            return Err(at_row(disagreement(fault), &self.path(table), frame, row));
        }
        for ((place, verdict), best) in self.places_on(tilings).zip(all).zip(best) {
            let fault = match best {
                _ if !table.classes.contains(&verdict.class()) || best == Some(verdict.class()) => continue,
                None => format!("it lacks {}", axes.name(place)),
                Some(_) => format!("the components of {} do not give its class", axes.name(place)),
            };
            return Err(disagreement(fault).in_file(&self.path(table)));
        }
        Ok(())
    }

    fn check_summary(&self, table: &'static Table, counted: &[SolidSummaryRow]) -> Result<()> {
        let of_solid = |solid: &str| if table.has(&SOLID) { format!(" of {solid}") } else { String::new() };
        // What the table gives and what was counted, by solid, k and verdict.
        let mut counts = BTreeMap::<(String, u64, Verdict), (u64, u64)>::new();
        let frame = self.whole(table)?;
        let [k, pairs] = ["k", "pairs"].map(|name| Entries::of(&frame, name));
        for (row, (place, verdict)) in pairs_in(&frame).enumerate() {
            let solid = of_solid(&self.axes().solids[place.solid]);
            let (given, _) = counts.entry((solid, k.whole(row), verdict)).or_default();
            *given = given.saturating_add(pairs.whole(row));
        }
        for SolidSummaryRow { solid, summary } in counted {
            counts.entry((of_solid(solid), summary.k.into(), summary.verdict())).or_default().1 +=
                summary.pairs;
        }
        let wrong = counts.into_iter().find(|(_, (given, counted))| given != counted);
        let Some(((of_solid, k, verdict), (given, counted))) = wrong else { return Ok(()) };
        let fault = format!("it counts {given} {verdict} pairs{of_solid} with k = {k}");
        Err(disagreement(format!("{fault}, and pairs/*.parquet has {counted}")).in_file(&self.path(table)))
    }

    /// Each solid must have one row, and its witness must be a plane pair of the least k.
    fn check_solids(&self, counted: &[SolidSummaryRow]) -> Result<()> {
        let (axes, frame) = (self.axes(), self.whole(&SOLIDS)?);
        let [ks, witnesses] = [FIRST_PLANE_K, FIRST_PLANE_TILING].map(|own| Entries::of(&frame, own.name));
        let witness = |row| witnesses.get(row).whole().map(|tiling| tiling as usize);
        let matrix = self.matrix((0..frame.height()).filter_map(witness))?;
        let places = Vec::from_iter(places_in(&frame));
        let fault_of = |(solid, id): (usize, &str)| {
            let rows: Vec<usize> = (0..places.len()).filter(|&row| places[row].solid == solid).collect();
            let [row] = rows[..] else { return Some(format!("it has {} rows for {id}", rows.len())) };
            let first = counted.iter().find(|row| row.summary.class == Class::Plane && row.solid == id);
            let least_k = first.map(|row| row.summary.k);
            let holds = witness(row).map_or(least_k.is_none(), |tiling| {
                axes.k(tiling) == least_k && matrix[&PairPlace { tiling, solid }].class() == Class::Plane
            });
            (!holds || ks.get(row).whole() != least_k.map(u64::from))
                .then(|| format!("{id} has another first plane tiling in pairs/*.parquet"))
        };
        let fault = axes.solids.iter().enumerate().find_map(fault_of);
        fault.map_or(Ok(()), |fault| Err(disagreement(fault))).in_file(&self.path(&SOLIDS))
    }
}
