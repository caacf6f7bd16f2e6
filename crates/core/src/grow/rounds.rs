//! Iterative deepening, and how the orders of rotation share a budget.
//!
//! Each round goes so much further that it costs two to four times the last. The order that has
//! got least far bounds what is known of all tilings, so it gets about half of the steps.

use super::MAX_K;
use super::pieces::Pieces;
use super::search::{Allowance, WitnessSearch};
use super::seed::Seed;
use super::witnesses::Witnesses;
use crate::stop::Stop;
use crate::tiling::Form;

/// What classifying a tiling costs in steps, for each orbit of vertices.
const STEPS_TO_CLASSIFY: u64 = 40;

/// The search of the tilings with one highest order of rotation.
pub struct Rounds {
    order: u8,
    /// All of them up to this k have been seen.
    pub done_k: u8,
    /// How much further the next round goes.
    stride: u8,
    /// The steps that the last round took, and that the next is expected to take.
    cost: u64,
    forecast: u64,
}

impl Rounds {
    pub fn new(order: u8) -> Rounds {
        Rounds { order, done_k: 0, stride: 1, cost: 0, forecast: 0 }
    }

    /// The order whose turn it is. Once there is a witness, all steps go to showing that none is simpler.
    pub fn next(all: &mut [Rounds], witness_k: Option<u8>, steps: u64) -> Option<&mut Rounds> {
        let least_k = all.iter().map(|rounds| rounds.done_k).min();
        let is_worth_starting = |rounds: &Rounds| match witness_k {
            Some(k) => rounds.done_k < k && steps > 0,
            None => rounds.done_k < MAX_K && steps > rounds.forecast,
        };
        all.iter_mut().filter(|rounds| is_worth_starting(rounds)).min_by_key(|rounds| {
            if Some(rounds.done_k) == least_k { rounds.forecast / 4 } else { rounds.forecast }
        })
    }

    /// Runs the next round, and returns the steps that are left.
    pub fn deepen(&mut self, pieces: &Pieces, witnesses: &mut Witnesses, steps: u64, stop: &Stop) -> u64 {
        let max_k = (self.done_k + self.stride).min(witnesses.least_k().unwrap_or(MAX_K));
        let mut allowance = Allowance { max_k, steps, stop: stop.clone() };
        let mut report = |symbol, k: u8, allowance: &mut Allowance| {
            if k > self.done_k {
                witnesses.consider(Form::new(&symbol));
                allowance.max_k = max_k.min(witnesses.least_k().unwrap_or(MAX_K));
                allowance.spend(STEPS_TO_CLASSIFY * u64::from(k));
            }
        };
        for seed in Seed::all(pieces, self.order) {
            WitnessSearch::run(pieces, seed, &mut allowance, &mut report);
        }
        if allowance.steps > 0 {
            self.done_k = allowance.max_k;
            self.plan(steps - allowance.steps);
        }
        allowance.steps
    }

    /// Sets the next round's stride and forecast from the cost of this one.
    fn plan(&mut self, cost: u64) {
        let growth = cost / self.cost.max(1);
        if growth < 2 {
            self.stride += 1;
        } else if growth >= 4 && self.stride > 1 {
            self.stride -= 1;
        }
        self.cost = cost;
        self.forecast = cost.saturating_mul((growth + 1).clamp(2, 4));
    }
}
