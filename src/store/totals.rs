//! What is summed over all of a run's tilings: the summaries, each solid's simplest plane tiling,
//! and the near misses.

use super::axes::Axes;
use super::frame::{Rows, collect, failed};
use super::listing::solid_fields;
use super::record::Record;
use super::rows::{SolidSummaryRow, SummaryRow, TilingRow};
use super::schema::{FIT, SUMMARY};
use polars::prelude::{IntoLazy, col, df};
use rollatlas_core::error::Result;
use rollatlas_core::roll::{Class, Verdict};
use rollatlas_core::solid::Solid;
use serde::Serialize;
use std::collections::BTreeMap;

/// Solids are known by their place in the run's selection.
#[derive(Default)]
pub struct Totals {
    /// By k, by solid, and by the verdict's index.
    pairs: BTreeMap<u32, Vec<[u64; Verdict::ALL.len()]>>,
    /// For each solid that rolls the plane: the k, cells and id of the simplest tiling so far.
    witnesses: BTreeMap<usize, (u32, usize, String)>,
    pub near_misses: BTreeMap<usize, NearMisses>,
}

/// The tilings on which a face of one solid almost fits a tile: how many, and the nearest.
#[derive(Default)]
pub struct NearMisses {
    pub count: u64,
    pub distance: f64,
    pub tiling: String,
}

impl Totals {
    /// Counts the verdicts on one tiling.
    pub(super) fn add(&mut self, k: u32, verdicts: &[Verdict]) {
        let by_solid = self.pairs.entry(k).or_insert_with(|| vec![Default::default(); verdicts.len()]);
        by_solid.iter_mut().zip(verdicts).for_each(|(counts, verdict)| counts[verdict.index()] += 1);
    }

    /// Records must come in the order of the tables, so that of two equally good tilings the first stays.
    pub(super) fn add_record(&mut self, record: &Record) {
        let TilingRow { k, cells, ref tiling, .. } = record.tiling;
        self.add(k, &record.verdicts);
        for (solid, _) in record.verdicts.iter().enumerate().filter(|(_, own)| own.class() == Class::Plane) {
            if self.witnesses.get(&solid).is_none_or(|known| (k, cells) < (known.0, known.1)) {
                self.witnesses.insert(solid, (k, cells, tiling.clone()));
            }
        }
        for &(solid, distance) in &record.near_misses {
            let known = self.near_misses.entry(solid).or_default();
            known.count += 1;
            if known.count == 1 || distance < known.distance {
                (known.distance, known.tiling) = (distance, tiling.clone());
            }
        }
    }

    /// In order of k, verdict and solid.
    pub fn by_solid(&self, solids: &[String]) -> Vec<SolidSummaryRow> {
        let mut rows = Vec::new();
        for (&k, by_solid) in &self.pairs {
            for verdict in Verdict::ALL {
                let counts = solids.iter().zip(by_solid.iter().map(|counts| counts[verdict.index()]));
                for (solid, pairs) in counts.filter(|&(_, pairs)| pairs > 0) {
                    let summary = SummaryRow { k, class: verdict.class(), stable: verdict.stable(), pairs };
                    rows.push(SolidSummaryRow { solid: solid.clone(), summary });
                }
            }
        }
        rows
    }

    /// Those of `solids.csv`.
    pub(super) fn solid_rows(&self, solids: &[Solid]) -> impl Iterator<Item: Serialize> {
        solids.iter().enumerate().map(|(place, solid)| {
            let witness = self.witnesses.get(&place).map(|(k, _, tiling)| (k, tiling));
            (solid_fields(solid), witness.unzip(), solid.form())
        })
    }
}

/// The sums over all solids, in the same order.
pub fn by_k(by_solid: &[SolidSummaryRow]) -> Result<Vec<SummaryRow>> {
    let rows = || by_solid.iter().map(|row| &row.summary);
    let frame = df! {
        "k" => Vec::from_iter(rows().map(|row| row.k)),
        "class" => Vec::from_iter(rows().map(|row| row.class as u32)),
        "stable" => Vec::from_iter(rows().map(|row| row.stable)),
        "pairs" => Vec::from_iter(rows().map(|row| row.pairs)),
    };
    let groups = frame.map_err(failed)?.lazy().group_by_stable(["k", "class", "stable"]);
    let (sums, axes) = (collect(groups.agg([col("pairs").sum()]))?, Axes::default());
    let rows = Rows::new(&sums, SUMMARY.columns.iter().filter(|&column| *column != FIT), &axes);
    (0..sums.height()).map(|row| rows.parse(row)).collect()
}
