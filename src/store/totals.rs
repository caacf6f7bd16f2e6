//! What is summed over all of a run's tilings: the summaries, each solid's simplest plane tiling,
//! and the near misses.

use super::frame::{numbers, pairs_in};
use super::rows::{Record, TilingRow};
use super::run::Run;
use super::schema::{K, PAIR_COUNT, SUMMARY_BY_SOLID, Table};
use itertools::izip;
use rollatlas_core::error::Result;
use rollatlas_core::roll::{Class, Verdict};
use std::collections::BTreeMap;

/// So many pairs of one solid and the tilings of one k have this verdict.
#[derive(Clone, Copy)]
pub struct PairCount {
    pub k: u32,
    pub verdict: Verdict,
    /// Its place in the run's selection.
    pub solid: usize,
    pub pairs: u64,
}

/// Solids are known by their place in the run's selection.
#[derive(Default)]
pub struct Totals {
    /// By k, by solid, and by the verdict's index.
    pairs: BTreeMap<u32, Vec<[u64; Verdict::ALL.len()]>>,
    /// For each solid that rolls the plane: the k, cells and id of the simplest tiling so far.
    pub(super) witnesses: BTreeMap<usize, (u32, u32, String)>,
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
        for (solid, _) in
            record.verdicts.iter().enumerate().filter(|(_, verdict)| verdict.class() == Class::Plane)
        {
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
    pub(super) fn counts(&self) -> impl Iterator<Item = PairCount> {
        let all = self.pairs.iter().flat_map(|(&k, by_solid)| {
            let cells = itertools::iproduct!(Verdict::ALL, 0..by_solid.len());
            cells.map(move |(verdict, solid)| PairCount {
                k,
                verdict,
                solid,
                pairs: by_solid[solid][verdict.index()],
            })
        });
        all.filter(|count| count.pairs > 0)
    }

    /// The pairs of all solids, by k and verdict.
    pub fn by_k(&self) -> BTreeMap<u32, BTreeMap<Verdict, u64>> {
        let mut sums = BTreeMap::<_, BTreeMap<_, _>>::new();
        self.counts().for_each(|count| {
            *sums.entry(count.k).or_default().entry(count.verdict).or_default() += count.pairs
        });
        sums
    }
}

impl Run {
    /// The rows of either summary. That of all solids has them under the first.
    pub(super) fn summary(&self, table: &'static Table) -> Result<Vec<PairCount>> {
        let frame = self.whole(table, |_| true)?;
        let [ks, counts] = [K, PAIR_COUNT].map(|column| numbers(&frame, column.name));
        let rows = izip!(pairs_in(&frame), ks.values_iter(), counts.values_iter());
        Ok(rows
            .map(|((place, verdict), &k, &pairs)| PairCount {
                k: k as u32,
                verdict,
                solid: place.solid,
                pairs,
            })
            .collect())
    }

    pub fn summary_by_solid(&self) -> Result<Vec<PairCount>> {
        self.summary(&SUMMARY_BY_SOLID)
    }
}
