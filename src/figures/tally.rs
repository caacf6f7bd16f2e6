//! A run's pairs, counted by solid, k and verdict, and the three charts that need no more than that.

use super::bars::{self, Counts};
use super::heat::{self, Entry, HeatMap};
use super::labels::Label;
use crate::store::PairCount;
use rollatlas_core::roll::Rule;
use rollatlas_draw::{Canvas, Look};
use std::collections::{BTreeMap, BTreeSet};

pub struct ClassCounts<'a> {
    /// The ids, in the order of the rows.
    pub solids: &'a [String],
    pub counts: Vec<PairCount>,
    pub parts_of_k: BTreeMap<u32, String>,
    pub rule: Rule,
}

impl ClassCounts<'_> {
    fn sum(&self, belongs: impl Fn(&PairCount) -> bool) -> Counts {
        let mut sum = Counts::new();
        for count in self.counts.iter().filter(|count| count.pairs > 0 && belongs(count)) {
            *sum.entry(count.verdict).or_default() += count.pairs;
        }
        sum
    }

    fn ks(&self) -> (Vec<u32>, Vec<Label>) {
        let ks: BTreeSet<u32> = self.counts.iter().map(|count| count.k).collect();
        ks.into_iter().map(|k| (k, Label::of_k(k, self.parts_of_k.get(&k)))).unzip()
    }

    fn solid_labels(&self) -> Vec<Label> {
        self.solids.iter().map(|id| Label::of_solid(id)).collect()
    }

    pub fn classes_by_solid(&self, look: Look) -> Canvas {
        let counts =
            Vec::from_iter((0..self.solids.len()).map(|solid| self.sum(|count| count.solid == solid)));
        bars::classes("Classes by solid", &self.solid_labels(), &counts, self.rule, look)
    }

    pub fn classes_by_k(&self, look: Look) -> Canvas {
        let (ks, labels) = self.ks();
        let counts = Vec::from_iter(ks.iter().map(|&k| self.sum(|count| count.k == k)));
        bars::classes("Classes by k", &labels, &counts, self.rule, look)
    }

    pub fn best_by_k(&self, look: Look) -> Canvas {
        let (ks, labels) = self.ks();
        let best = |(row, column): Entry| {
            self.sum(|count| count.k == ks[column] && count.solid == row).into_keys().max()
        };
        let map = heat::of_verdicts(&HeatMap::new(&self.solid_labels(), &labels, look, 1.0), &best);
        let subtitle = "over all tilings of each k in the run";
        heat::page("The best that each solid does", subtitle, self.rule, heat::legend(|_| None), map)
    }
}
