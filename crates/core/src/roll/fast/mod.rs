//! The fast method: the class and stability of many solids on one tiling.
//!
//! It visits far fewer states than there are, for three reasons.
//! - Darts that behave alike on the edges that this tiling has are merged, across all solids,
//!   and the result falls into independent pieces ([`machine`]).
//! - A component that is not bounded has a loop with a shift, which must cross the border of the
//!   supertile. So searches start on that border only ([`seams`]), and keep out of dead ends ([`search`]).
//! - A piece is left as soon as its answer is settled. On an achiral tiling its mirror image has the same.

mod machine;
mod seams;
mod search;
mod sides;

use super::definition::{Reach, class_of};
use super::{Class, Rule, Verdict};
use crate::map::Action;
use crate::solid::Solid;
use crate::tiling::{Hand, Tiling};
use machine::{EdgeTypes, Machine, Owner};
use rustc_hash::FxHashMap;
use seams::Seams;
use search::{Outcome, Search};
use sides::Sides;
use std::sync::{Arc, Mutex, PoisonError};

/// What the fast method learns of one pair.
#[derive(Debug, Clone, Copy)]
pub struct Glimpse {
    /// Its class and stability.
    pub verdict: Verdict,
    /// The most tiles that a start reaches, if the pair is bounded and that was asked for.
    pub largest_area: Option<usize>,
}

/// Some solids, with their darts merged where no tiling tells them apart.
pub struct Automaton {
    darts: Action<2>,
    /// For each solid its darts, and whether numbers of sides decide where it fits.
    of_solid: Vec<Vec<u32>>,
    fits_by_sides: Vec<bool>,
    machines: Mutex<FxHashMap<EdgeTypes, Arc<Machine>>>,
}

impl Automaton {
    pub fn new(solids: &[Solid], rule: Rule) -> Automaton {
        let (darts, of_solid) = machine::merge_solids(solids);
        let fits_by_sides = solids.iter().map(|solid| solid.is_regular() || rule == Rule::Sides).collect();
        Automaton { darts, of_solid, fits_by_sides, machines: Mutex::default() }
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

    pub fn glimpses(&self, tiling: &Tiling, with_areas: bool) -> Vec<Option<Glimpse>> {
        if !tiling.is_regular() || !self.fits_by_sides.contains(&true) {
            return vec![None; self.of_solid.len()];
        }
        let (types, sides) = (EdgeTypes::of(tiling), &Sides::new(tiling));
        let machine = self.machine(types);
        let mut search = Search::new(sides, &machine);
        let mut seams = Seams::new(tiling, sides);
        // The mirror image of a piece does the same on an achiral tiling, and may have been searched.
        let earlier_image = |number: usize| {
            machine.pieces[number].mirror.filter(|&image| tiling.form.hand == Hand::Achiral && image < number)
        };
        let mut outcomes = vec![Outcome::default(); machine.pieces.len()];
        for batch in &machine.batches {
            seams.find(batch);
            for &number in batch.pieces.iter().filter(|_| seams.rank > 0) {
                let piece = &machine.pieces[number];
                outcomes[number] = match earlier_image(number)
                    .filter(|&image| machine.pieces[image].may_cover == piece.may_cover)
                {
                    Some(image) => outcomes[image],
                    None => search.run(piece, &seams, piece.mirror != Some(number)),
                };
            }
        }

        let shapes = types.shapes();
        let mut areas = vec![None; if with_areas { machine.pieces.len() } else { 0 }];
        let mut glimpse = |solid: &Owner| {
            let (mut best, mut worst) = (Class::Incompatible, Class::Plane);
            for &piece in &solid.pieces {
                let Outcome { rank, some_cover, all_cover } = outcomes[piece];
                let class = class_of(Reach {
                    rank,
                    covers_compatible_tiles: some_cover && machine.pieces[piece].shapes == solid.shapes,
                    all_tiles_are_compatible: solid.shapes == shapes,
                    density: None,
                });
                // Which lesser class the other components have does not matter.
                (best, worst) = (best.max(class), worst.min(if all_cover { class } else { Class::Bounded }));
            }
            let area = |&number: &usize| {
                let number = earlier_image(number).unwrap_or(number);
                let piece = &machine.pieces[number];
                *areas[number].get_or_insert_with(|| {
                    search.largest_area(piece, seams.first_cells(piece.mirror != Some(number)))
                })
            };
            let largest_area =
                solid.pieces.iter().filter(|_| with_areas && best == Class::Bounded).map(area).max();
            Glimpse { verdict: Verdict::new(best, best == worst), largest_area }
        };
        machine
            .solids
            .iter()
            .zip(&self.fits_by_sides)
            .map(|(solid, applies)| applies.then(|| glimpse(solid)))
            .collect()
    }
}
