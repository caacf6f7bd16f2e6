//! The fast method: the class and stability of many solids on one tiling.
//!
//! It visits far fewer states than there are, for three reasons.
//! - Darts that behave alike on the edges that this tiling has are merged, across all solids,
//!   and the result falls into independent pieces ([`machine`]).
//! - A component that is not bounded has a loop with a shift, which must cross the border of the
//!   supertile. So searches start on that border only ([`seams`]), and keep out of dead ends ([`search`]).
//! - A piece is left as soon as its answer is settled.

mod machine;
mod seams;
mod search;
mod sides;

use super::{Class, Fit, Rolling, Rule, Verdict};
use crate::map::Action;
use crate::solid::Solid;
use crate::tiling::Tiling;
use machine::{EdgeTypes, Machine};
use rustc_hash::FxHashMap;
use seams::Seams;
use search::{Outcome, Search};
use sides::Sides;
use std::sync::{Arc, Mutex, PoisonError};

/// The class and stability of one pair.
pub fn classify(solid: &Solid, tiling: &Tiling) -> Verdict {
    Classifier::new(std::slice::from_ref(solid)).classify(tiling)[0]
}

/// Classifies many solids on many tilings, much faster than pair by pair. Threads can share one.
pub struct Classifier {
    /// The darts of all solids that can lie on a tile, merged where no tiling tells them apart.
    darts: Action<2>,
    /// Those of each solid.
    of_solid: Vec<Vec<u32>>,
    machines: Mutex<FxHashMap<EdgeTypes, Arc<Machine>>>,
    solids: Vec<Arc<Solid>>,
    rule: Rule,
}

impl Classifier {
    /// Prepares for these solids.
    pub fn new(solids: &[Solid]) -> Classifier {
        Classifier::with_rule(solids, Rule::Shape)
    }

    /// The same under either rule.
    pub fn with_rule(solids: &[Solid], rule: Rule) -> Classifier {
        let (darts, of_solid) = machine::merge_solids(solids);
        Classifier {
            darts,
            of_solid,
            machines: Mutex::default(),
            solids: solids.iter().cloned().map(Arc::new).collect(),
            rule,
        }
    }

    fn machine(&self, types: EdgeTypes) -> Arc<Machine> {
        let cache = || self.machines.lock().unwrap_or_else(PoisonError::into_inner);
        let known = cache().get(&types).cloned();
        known.unwrap_or_else(|| {
            let machine = Arc::new(Machine::new(&self.darts, &self.of_solid, types));
            cache().insert(types, Arc::clone(&machine));
            machine
        })
    }

    /// One verdict for each solid, in their order. Where [`Rolling::new`] would refuse a pair because a
    /// face is within the tolerance of two different tiles, it is taken to fit one of them.
    pub fn classify(&self, tiling: &Tiling) -> Vec<Verdict> {
        let in_detail = |solid: &Arc<Solid>| {
            let best = Rolling::best_of(
                solid,
                &Arc::new(tiling.clone()),
                self.rule,
                Fit::all(solid, tiling, self.rule).0,
                usize::MAX,
            );
            best.expect("there is no limit to exceed").verdict()
        };
        let verdicts = self.quickly(tiling).into_iter().zip(&self.solids);
        verdicts.map(|(verdict, solid)| verdict.unwrap_or_else(|| in_detail(solid))).collect()
    }

    /// The verdicts that the fast method gives: those on regular tiles, where numbers of sides decide.
    pub fn quickly(&self, tiling: &Tiling) -> Vec<Option<Verdict>> {
        if !tiling.is_regular() {
            return vec![None; self.solids.len()];
        }
        let types = EdgeTypes::of(tiling);
        let machine = self.machine(types);
        let sides = Sides::new(tiling);
        let mut search = Search::new(tiling, &sides, &machine);
        let mut outcomes = vec![Outcome::default(); machine.pieces.len()];
        for batch in &machine.batches {
            let seams = Seams::new(&sides, &batch.traffic);
            for &piece in &batch.pieces {
                outcomes[piece] = search.run(&machine.pieces[piece], &seams);
            }
        }
        let verdict = |solid: &machine::Owner| {
            let classes = solid.pieces.iter().flat_map(|&piece| {
                let Outcome { rank, some_cover, all_cover } = outcomes[piece];
                let covers = some_cover && machine.pieces[piece].shapes == solid.shapes;
                let best = Class::of_component(rank, covers, solid.shapes == types.shapes());
                // Which lesser class the other components have does not matter.
                [best, if all_cover { best } else { Class::Bounded }]
            });
            Verdict::of_components(classes)
        };
        let applies = |solid: &Solid| solid.is_regular() || self.rule == Rule::Sides;
        machine
            .solids
            .iter()
            .zip(&self.solids)
            .map(|(owner, solid)| applies(solid).then(|| verdict(owner)))
            .collect()
    }
}
