//! The fast method: the class and stability of many solids on one tiling.
//!
//! It visits far fewer states than there are, for three reasons.
//! - Darts that behave alike on the edges that this tiling has are merged, across all solids,
//!   and the result falls into independent pieces ([`machine`]).
//! - A component that is not bounded has a loop with a shift, which must cross the border of the
//!   supertile. So searches start on that border only ([`seams`]), and keep out of dead ends ([`search`]).
//! - A piece is left as soon as its answer is settled. On an achiral tiling its mirror image has the same.
//!
//! The properties of a roller take a second search, over the solid divided by its rotations ([`roller`]).

mod machine;
mod roller;
mod rotations;
mod seams;
mod search;
mod sides;

use super::{Class, Properties, Rolling, Rule, Verdict};
use crate::error::{Result, fault};
use crate::limits;
use crate::map::Action;
use crate::solid::Solid;
use crate::tiling::{Hand, Tiling};
use machine::{EdgeTypes, Machine};
use roller::Rollers;
use rotations::Rotations;
use rustc_hash::FxHashMap;
use seams::Seams;
use search::{Aim, Outcome, Search};
use sides::Sides;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// The class and stability of one pair.
///
/// # Panics
///
/// If the numbers in a file cannot tell which faces fit. [`Rolling::new`] gives that as an error.
pub fn classify(solid: &Solid, tiling: &Tiling) -> Verdict {
    Classifier::new(std::slice::from_ref(solid)).classify(tiling)[0]
}

/// What the fast method finds on one tiling.
pub struct Findings {
    /// For each solid, unless the method does not apply.
    pub verdicts: Vec<Option<Verdict>>,
    /// Each with its solid's place, in that order.
    pub rollers: Vec<(usize, Properties)>,
}

/// Classifies many solids on many tilings, much faster than pair by pair. Threads can share one.
pub struct Classifier {
    /// The darts of all solids that can lie on a tile, merged where no tiling tells them apart.
    darts: Action<2>,
    /// Those of each solid.
    of_solid: Vec<Vec<u32>>,
    machines: Mutex<FxHashMap<EdgeTypes, Arc<Machine>>>,
    solids: Vec<Arc<Solid>>,
    /// Of each solid that has been a roller.
    rotations: Vec<OnceLock<Option<Rotations>>>,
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
            rotations: solids.iter().map(|_| OnceLock::new()).collect(),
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

    /// One verdict for each solid, in their order.
    ///
    /// # Panics
    ///
    /// If [`try_classify`](Classifier::try_classify) fails, which it can only for an irregular solid or floor.
    pub fn classify(&self, tiling: &Tiling) -> Vec<Verdict> {
        self.try_classify(tiling).unwrap_or_else(|error| panic!("{error}"))
    }

    /// One verdict for each solid, in their order. It fails if the numbers in a file cannot tell which faces fit.
    pub fn try_classify(&self, tiling: &Tiling) -> Result<Vec<Verdict>> {
        let shared = std::cell::LazyCell::new(|| Arc::new(tiling.clone()));
        let in_detail = |solid| Ok(Rolling::of_shared(solid, &shared, self.rule)?.verdict());
        let verdicts = self.quickly(tiling).into_iter().zip(&self.solids);
        verdicts.map(|(verdict, solid)| verdict.map_or_else(|| in_detail(solid), Ok)).collect()
    }

    /// The verdicts that the fast method gives: those on regular tiles, where numbers of sides decide.
    pub fn quickly(&self, tiling: &Tiling) -> Vec<Option<Verdict>> {
        if !tiling.is_regular() {
            return vec![None; self.solids.len()];
        }
        self.verdicts(tiling, &Sides::new(tiling), Aim::Verdict)
    }

    /// The same with the properties of each plane, quasi and hollow pair. The search for those also tells the three
    /// classes apart. It leaves such a pair without a verdict if the solid or the tiling is very large.
    pub fn with_properties(&self, tiling: &Tiling) -> Result<Findings> {
        if !tiling.is_regular() {
            return Ok(Findings { verdicts: self.quickly(tiling), rollers: Vec::new() });
        }
        let sides = Sides::new(tiling);
        let mut verdicts = self.verdicts(tiling, &sides, Aim::Rank);
        let mut search = Rollers::new(tiling, &sides);
        let mut rollers = Vec::new();
        for (place, (solid, verdict)) in self.solids.iter().zip(&mut verdicts).enumerate() {
            if verdict.take_if(|verdict| *verdict == Verdict::Hollow).is_some()
                && tiling.cells() * solid.map.dart_count() <= limits::STATES
                && let Some(rotations) = self.rotations[place].get_or_init(|| Rotations::new(solid))
            {
                let (own, properties) = search.properties(solid, rotations).ok_or_else(|| {
                    fault!(Defect: "a defect in rollatlas: {} on {} has rank 2 by only one of two searches", solid.id, tiling.id)
                })?;
                *verdict = Some(own);
                rollers.push((place, properties));
            }
        }
        Ok(Findings { verdicts, rollers })
    }

    fn verdicts(&self, tiling: &Tiling, sides: &Sides, aim: Aim) -> Vec<Option<Verdict>> {
        let types = EdgeTypes::of(tiling);
        let machine = self.machine(types);
        let mut search = Search::new(sides, &machine, aim);
        let mut seams = Seams::new(tiling, sides);
        let mut outcomes = vec![Outcome::default(); machine.pieces.len()];
        for batch in &machine.batches {
            seams.find(batch);
            for &number in batch.pieces.iter().filter(|_| seams.rank > 0) {
                let piece = &machine.pieces[number];
                let is_known = |&image: &usize| {
                    tiling.form.hand == Hand::Achiral
                        && image < number
                        && machine.pieces[image].may_cover == piece.may_cover
                };
                outcomes[number] = match piece.mirror.filter(is_known) {
                    Some(image) => outcomes[image],
                    None => search.run(piece, &seams, piece.mirror != Some(number)),
                };
            }
        }
        let shapes = types.shapes();
        let verdict = |solid: &machine::Owner| {
            let (mut best, mut worst) = (Class::Incompatible, Class::Plane);
            for &piece in &solid.pieces {
                let Outcome { rank, some_cover, all_cover } = outcomes[piece];
                let covers = some_cover && machine.pieces[piece].shapes == solid.shapes;
                let class = Class::of_component(rank, covers, solid.shapes == shapes);
                // Which lesser class the other components have does not matter.
                (best, worst) = (best.max(class), worst.min(if all_cover { class } else { Class::Bounded }));
            }
            Verdict::new(best, best == worst)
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
