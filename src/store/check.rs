//! A run folder says much twice, and is read only if it agrees with itself.
//!
//! A table with the checksum that the manifest records is as the run wrote it. The Parquet files
//! must have theirs, and are taken as true. Every other table is held against them, by its values,
//! however it spells or orders them.

use super::axes::PairPlace;
use super::frame::{Entries, PLACE};
use super::load::{Cursor, LINE, at_line};
use super::parquet::damaged;
use super::run::{Run, disagreement};
use super::schema::{
    COMPONENTS, Column, EXTENTS, FIRST_PLANE_K, FIRST_PLANE_TILING, PAIR_COUNT, PAIRS, ROLLERS, SOLID,
    SOLIDS, SUMMARY, SUMMARY_BY_SOLID, TILINGS, Table, Type,
};
use super::totals::Totals;
use super::value::Value;
use crate::disk::checksum;
use polars::prelude::DataFrame;
use rayon::prelude::*;
use rollatlas_core::error::{Locate, Result};
use rollatlas_core::roll::{Class, Verdict};
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

/// The tables that every reader checks.
static USUAL: [&Table; 6] = [&PAIRS, &ROLLERS, &TILINGS, &SUMMARY, &SUMMARY_BY_SOLID, &SOLIDS];
/// Those that are checked only by a command that reads them.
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
        self.check_pair_count()?;
        let mut tables: Vec<&Table> =
            USUAL.iter().chain(details).copied().filter(|table| self.has(table)).collect();
        let files = self.manifest.parts().into_iter().chain(tables.iter().map(|table| table.file.into()));
        let sum = |file: String| checksum(&self.folder.join(&file)).map(|sum| (file, sum));
        let sums: Vec<Result<_>> = files.collect::<Vec<_>>().into_par_iter().map(sum).collect();
        self.sums = sums.into_iter().collect::<Result<_>>()?;
        for (file, &sum) in self.sums.iter().filter(|(file, _)| file.ends_with(".parquet")) {
            if self.manifest.checksums.is_some() && self.manifest.checksum(file) != Some(sum) {
                return Err(
                    damaged("its checksum is not the one in manifest.json").in_file(&self.folder.join(file))
                );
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
        for &table in
            tables.iter().filter(|table| [&PAIRS, &ROLLERS, &EXTENTS, &COMPONENTS, &TILINGS].contains(table))
        {
            cursors.push((table, Cursor::new(self.chunks(table, is_repeated, true)?)));
        }
        let solids = self.axes().solids.len();
        let mut totals = Totals::default();
        let parts = self.parts();
        for wave in parts.chunks(self.wave()) {
            let tilings = wave[0].tilings.start..wave[wave.len() - 1].tilings.end;
            let (verdicts, frames): (Vec<_>, Vec<_>) = rayon::join(
                || wave.par_iter().map(|part| self.verified_verdicts(part)).collect(),
                || {
                    cursors
                        .par_iter_mut()
                        .map(|(table, cursor)| (*table, cursor.until(tilings.end)))
                        .collect()
                },
            );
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
        for &table in tables.iter().filter(|table| table.has(&PAIR_COUNT)) {
            self.check_summary(table, &totals)?;
        }
        if tables.contains(&&SOLIDS) { self.check_solids(&totals) } else { Ok(()) }
    }

    /// The rows of these tilings must be just the pairs of the table's classes, each once and with its
    /// verdict. Of components a pair has several, and the best has its class.
    fn check_pairs(
        &self,
        table: &Table,
        frame: &DataFrame,
        tilings: Range<usize>,
        verdicts: &[Verdict],
    ) -> Result<()> {
        let axes = self.axes();
        let repeated = table.columns.iter().filter(|column| is_repeated(column));
        let repeated: Vec<_> =
            repeated.map(|own| Ok((own, Entries::of(frame, own.name)?))).collect::<Result<_>>()?;
        let entries = |heading: &str| {
            repeated.iter().find(|(own, _)| own.heading == heading).map(|(_, entries)| entries)
        };
        let (k, class, stable) = (entries("k"), entries("class"), entries("stable"));
        let (places, lines) = (Entries::of(frame, PLACE)?, Entries::of(frame, LINE)?);
        let are_components = *table == COMPONENTS;

        let mut best: Vec<Option<Class>> = vec![None; verdicts.len()];
        let mut fault_in = |row: usize| {
            let place = places.place(row);
            let number = (place.tiling - tilings.start) * axes.solids.len() + place.solid;
            let stored = verdicts[number];
            let before = best[number];
            best[number] = before.max(class.map_or(Some(stored.class()), |class| class.class(row)));
            let known = axes.k(place.tiling).unwrap_or(0);
            if let Some(given) = k.and_then(|k| k.get(row).whole()).filter(|&given| given != u64::from(known))
            {
                return Some(format!("k is {given}, and {known} in tilings.csv"));
            }
            let given = class.zip(stable).and_then(|(class, stable)| class.verdict(stable, row));
            if let Some(given) = given.filter(|&given| given != stored) {
                return Some(format!(
                    "{} is {given} here, and {stored} in pairs/*.parquet",
                    axes.name(place)
                ));
            }
            let fits = |(column, entries): &(&Column, Entries)| {
                column.name == "k"
                    || column.classes.contains(&stored.class()) == (entries.get(row) != Value::Empty)
            };
            if !table.classes.contains(&stored.class()) || !repeated.iter().all(fits) {
                return Some(format!(
                    "the row does not fit the class of {}, which is {stored}",
                    axes.name(place)
                ));
            }
            (before.is_some() && !are_components).then(|| format!("{} stands twice", axes.name(place)))
        };
        if let Some((row, fault)) = (0..frame.height()).find_map(|row| Some((row, fault_in(row)?))) {
            return Err(at_line(disagreement(fault), &self.path(table), lines.get(row).whole().unwrap_or(0)));
        }
        for ((place, verdict), best) in self.places_on(tilings).zip(verdicts).zip(best) {
            if table.classes.contains(&verdict.class()) && best != Some(verdict.class()) {
                let pair = axes.name(place);
                let fault = match best {
                    None => format!("it lacks {pair}"),
                    Some(_) => format!("the components of {pair} do not give its class"),
                };
                return Err(disagreement(fault).in_file(&self.path(table)));
            }
        }
        Ok(())
    }

    fn check_summary(&self, table: &'static Table, totals: &Totals) -> Result<()> {
        let solids = &self.manifest.selection.solids;
        let of_solid = |solid: &str| if table.has(&SOLID) { format!(" of {solid}") } else { String::new() };
        // What the table gives and what was counted, by solid, k and verdict.
        let mut counts = BTreeMap::<(String, u64, Verdict), (u64, u64)>::new();
        let frame = self.whole(table)?;
        let [places, k, class, stable, pairs] =
            [PLACE, "k", "class", "stable", "pairs"].map(|name| Entries::of(&frame, name));
        let (places, k, class, stable, pairs) = (places?, k?, class?, stable?, pairs?);
        for row in 0..frame.height() {
            let solid = of_solid(&self.axes().solids[places.place(row).solid]);
            let verdict = class.verdict(&stable, row).unwrap_or(Verdict::Incompatible);
            let (given, _) = counts.entry((solid, k.get(row).whole().unwrap_or(0), verdict)).or_default();
            *given = given.saturating_add(pairs.get(row).whole().unwrap_or(0));
        }
        for row in totals.by_solid(solids) {
            counts
                .entry((of_solid(&row.solid), row.summary.k.into(), row.summary.verdict()))
                .or_default()
                .1 += row.summary.pairs;
        }
        match counts.into_iter().find(|(_, (given, counted))| given != counted) {
            Some(((of_solid, k, verdict), (given, counted))) => Err(disagreement(format_args!(
                "it counts {given} {verdict} pairs{of_solid} with k = {k}, and pairs/*.parquet has {counted}"
            ))
            .in_file(&self.path(table))),
            None => Ok(()),
        }
    }

    /// Each solid must have one row, and its witness must be a plane pair of the least k.
    fn check_solids(&self, totals: &Totals) -> Result<()> {
        let axes = self.axes();
        let frame = self.whole(&SOLIDS)?;
        let [places, ks, witnesses] =
            [PLACE, FIRST_PLANE_K.name, FIRST_PLANE_TILING.name].map(|name| Entries::of(&frame, name));
        let (places, ks, witnesses) = (places?, ks?, witnesses?);
        let witness = |row| witnesses.get(row).whole().map(|tiling| tiling as usize);
        let matrix = self.matrix((0..frame.height()).filter_map(witness))?;
        let fault_of = |solid: usize| {
            let id = &axes.solids[solid];
            let rows: Vec<usize> =
                (0..frame.height()).filter(|&row| places.place(row).solid == solid).collect();
            let [row] = rows[..] else { return Some(format!("it has {} rows for {id}", rows.len())) };
            let least_k = totals.first_plane_k(solid);
            let holds = witness(row).map_or(least_k.is_none(), |tiling| {
                axes.k(tiling) == least_k && matrix[&PairPlace { tiling, solid }].class() == Class::Plane
            });
            (!holds || ks.get(row).whole() != least_k.map(u64::from))
                .then(|| format!("{id} has another first plane tiling in pairs/*.parquet"))
        };
        (0..axes.solids.len())
            .find_map(fault_of)
            .map_or(Ok(()), |fault| Err(disagreement(fault)))
            .in_file(&self.path(&SOLIDS))
    }
}
