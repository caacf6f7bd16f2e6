//! Proves that a solid rolls the plane on no tiling with tiles of several sizes.
//!
//! A tile all of whose states are trapped cannot be reached from far away. So a vertex star is
//! impossible if every way to go on tiling round it traps some tile, and with each star that falls
//! the others fall more easily. `docs/refutations.md` has the terms, and `docs/proofs.md` the proof.

mod argument;
mod bits;
mod case;
mod darts;
mod exits;
mod flood;
mod leaves;
mod names;
mod outset;
mod patch;
mod proof;
mod rectangles;
mod replay;
mod stars;
mod step;
mod tally;
mod tree;

#[cfg(test)]
mod tests;

pub use argument::{
    Account, Argument, CaseTree, Deduction, Ending, Flood, LaidTile, Leaf, Ledger, Outcome, Premise, Sieve,
    Tally, Vertex,
};
pub use outset::Outset;
pub use proof::{Refutation, Rule, Scope};
pub use rectangles::Tooth;

use crate::solid::Solid;
use crate::stop::Stop;
use crate::tiling::VertexType;
use case::Case;
use proof::Namer;
use std::collections::BTreeSet;
use step::Refuter;

/// The cases that no step could close.
pub struct Survivors {
    cases: Vec<Case>,
    /// Whether the budget ran out. If not, every seed has a branch that stays alive.
    pub out_of_steps: bool,
}

impl Survivors {
    /// A periodic tiling with several sizes of tile on which the solid rolls the plane has only these.
    pub fn vertex_types(&self) -> BTreeSet<VertexType> {
        self.cases.iter().flat_map(outset::vertex_types).collect()
    }
}

/// Searches at most `budget` patches. The tilings with one size of tile, and 4.8², are left to the caller.
pub fn refute(solid: &Solid, budget: u64, stop: &Stop) -> Result<Refutation, Survivors> {
    let darts = darts::merge(&solid.map);
    let namer = Namer { map: &solid.map, darts: &darts };
    let mut refuter = Refuter::new(namer, budget, stop);
    let mut open = Case::everything(&darts).split(&darts);
    let mut steps = Vec::new();
    let mut stuck = Vec::new();
    while let Some(case) = open.pop() {
        match refuter.step(&case) {
            Some((step, rest)) => {
                open.extend(rest);
                steps.push(step);
            }
            None => stuck.push(case),
        }
    }
    if !stuck.is_empty() {
        return Err(Survivors { cases: stuck, out_of_steps: refuter.is_spent() });
    }
    Ok(Refutation::new(solid, steps))
}
