//! A run's pairs, counted by solid, k and verdict, and the three charts that need no more than that.

use super::bars::{self, Counts};
use super::heat::{self, Entry, HeatMap};
use super::labels::Label;
use rollatlas_core::roll::{Rule, Verdict};
use rollatlas_draw::{Canvas, Look};
use std::collections::BTreeSet;

/// So many pairs of a solid and the tilings of one k have this verdict.
pub struct Count<'a> {
    pub solid: &'a str,
    pub k: u32,
    pub verdict: Verdict,
    pub pairs: u64,
}

pub struct Tally<'a> {
    /// The ids, in the order of the rows.
    pub solids: &'a [String],
    pub counts: Vec<Count<'a>>,
    pub rule: Rule,
}

impl Tally<'_> {
    fn sum(&self, belongs: impl Fn(&Count) -> bool) -> Counts {
        let mut sum = Counts::new();
        for count in self.counts.iter().filter(|count| count.pairs > 0 && belongs(count)) {
            *sum.entry(count.verdict).or_default() += count.pairs;
        }
        sum
    }

    fn ks(&self) -> (Vec<u32>, Vec<Label>) {
        let ks: BTreeSet<u32> = self.counts.iter().map(|count| count.k).collect();
        ks.into_iter().map(|k| (k, Label::of_k(k))).unzip()
    }

    fn solid_labels(&self) -> Vec<Label> {
        self.solids.iter().map(|id| Label::of_solid(id)).collect()
    }

    pub fn classes_by_solid(&self, look: Look) -> Canvas {
        let counts = Vec::from_iter(self.solids.iter().map(|id| self.sum(|count| count.solid == id)));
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
            self.sum(|count| count.k == ks[column] && count.solid == self.solids[row]).into_keys().max()
        };
        let map = heat::of_verdicts(&HeatMap::new(&self.solid_labels(), &labels, look, 1.0), &best);
        let subtitle = "over all tilings of each k in the run";
        heat::page("The best that each solid does", subtitle, self.rule, heat::legend(|_| None), map)
    }
}
