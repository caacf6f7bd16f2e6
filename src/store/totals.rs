//! What is summed over all of a run's tilings: the summaries, and each solid's simplest plane tiling.

use super::axes::Axes;
use super::frame::{Filling, Rows, collect, failed};
use super::record::Record;
use super::rows::{SolidRow, SolidSummaryRow, SummaryRow, TilingRow};
use super::schema::{PAIR_COUNT, SUMMARY};
use super::value::Value;
use polars::prelude::{DataFrame, IntoLazy, col};
use rollatlas_core::error::Result;
use rollatlas_core::roll::{Class, Verdict};
use rollatlas_core::solid::Solid;
use std::collections::BTreeMap;

/// For each verdict, by its index.
type PairCounts = [u64; Verdict::ALL.len()];

/// Solids are known by their place in the run's selection.
#[derive(Default)]
pub struct Totals {
    /// By k, and then by solid.
    pairs: BTreeMap<u32, Vec<PairCounts>>,
}

impl Totals {
    /// Counts the verdicts on one tiling.
    pub fn add(&mut self, k: u32, verdicts: &[Verdict]) {
        let by_solid = self.pairs.entry(k).or_insert_with(|| vec![PairCounts::default(); verdicts.len()]);
        for (counts, verdict) in by_solid.iter_mut().zip(verdicts) {
            counts[verdict.index()] += 1;
        }
    }

    pub fn first_plane_k(&self, solid: usize) -> Option<u32> {
        let has_plane = |counts: &PairCounts| {
            counts[Verdict::StablePlane.index()] > 0 || counts[Verdict::UnstablePlane.index()] > 0
        };
        self.pairs.iter().find(|(_, by_solid)| has_plane(&by_solid[solid])).map(|(&k, _)| k)
    }

    /// In order of k, verdict and solid.
    pub fn by_solid(&self, solids: &[String]) -> Vec<SolidSummaryRow> {
        let mut rows = Vec::new();
        for (&k, by_solid) in &self.pairs {
            for verdict in Verdict::ALL {
                for (solid, counts) in solids.iter().zip(by_solid) {
                    let pairs = counts[verdict.index()];
                    if pairs > 0 {
                        let summary =
                            SummaryRow { k, class: verdict.class(), stable: verdict.stable(), pairs };
                        rows.push(SolidSummaryRow { solid: solid.clone(), summary });
                    }
                }
            }
        }
        rows
    }
}

/// The sums over all solids, in the same order.
pub fn by_k(by_solid: &[SolidSummaryRow]) -> Result<Vec<SummaryRow>> {
    let mut fillings: Vec<Filling> = SUMMARY.columns.iter().map(|column| Filling::new(column.kind)).collect();
    for &SummaryRow { k, class, stable, pairs } in by_solid.iter().map(|row| &row.summary) {
        let stable = stable.map_or(Value::Empty, Value::Truth);
        let values = [Value::Whole(k.into()), Value::Whole(class as u64), stable, Value::Whole(pairs)];
        fillings.iter_mut().zip(values).for_each(|(filling, value)| filling.push(value));
    }
    let columns =
        fillings.into_iter().zip(SUMMARY.columns).map(|(filling, column)| filling.finish(column.name));
    let groups =
        DataFrame::new(columns.collect()).map_err(failed)?.lazy().group_by_stable(["k", "class", "stable"]);
    let sums = collect(groups.agg([col(PAIR_COUNT.name).sum()]))?;
    let axes = Axes::default();
    let rows = Rows::new(&sums, SUMMARY.columns, &axes)?;
    (0..sums.height()).map(|row| rows.parse(row)).collect()
}

/// A tiling on which a solid rolls the plane. The least is the simplest.
struct Witness {
    k: u32,
    cells: usize,
    tiling: String,
}

/// The simplest witness so far, by the solid's place.
#[derive(Default)]
pub struct Witnesses(BTreeMap<usize, Witness>);

impl Witnesses {
    /// Tilings must come in the order of the tables, so that of two equally simple ones the first stays.
    pub fn add(&mut self, record: &Record) {
        let TilingRow { k, cells, ref tiling, .. } = record.tiling;
        for (solid, verdict) in record.verdicts.iter().enumerate() {
            if verdict.class() == Class::Plane
                && self.0.get(&solid).is_none_or(|known| (k, cells) < (known.k, known.cells))
            {
                self.0.insert(solid, Witness { k, cells, tiling: tiling.clone() });
            }
        }
    }

    pub fn rows(&self, solids: &[Solid]) -> impl Iterator<Item = SolidRow> {
        solids.iter().enumerate().map(|(place, solid)| {
            let witness = self.0.get(&place);
            SolidRow {
                solid: solid.id().to_string(),
                name: solid.name().to_string(),
                faces: solid.map.face_count(),
                edges: solid.map.dart_count() / 2,
                vertices: solid.points.len(),
                first_plane_k: witness.map(|witness| witness.k),
                first_plane_tiling: witness.map(|witness| witness.tiling.clone()),
                form: solid.form(),
            }
        })
    }
}
