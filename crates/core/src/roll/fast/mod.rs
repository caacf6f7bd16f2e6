//! The fast method's first step: in how many directions each of many solids can go on one tiling.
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
use machine::{EdgeTypes, Machine};
use rustc_hash::FxHashMap;
use seams::Seams;
use search::PieceSearch;
use sides::Sides;
use std::sync::{Arc, Mutex, PoisonError};

/// What the fast method learns of a pair that is no roller, without searching all its states.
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
        let mut search = PieceSearch::new(sides, &machine);
        let mut seams = Seams::new(tiling, sides);
        // The mirror image of a piece does the same on an achiral tiling, and may have been searched.
        let earlier_image = |number: usize| {
            machine.pieces[number].mirror.filter(|&image| tiling.form.hand == Hand::Achiral && image < number)
        };
        let mut ranks = vec![0; machine.pieces.len()];
        for batch in &machine.batches {
            seams.find(batch);
            for &number in batch.pieces.iter().filter(|_| seams.rank > 0) {
                let piece = &machine.pieces[number];
                ranks[number] = match earlier_image(number) {
                    Some(image) => ranks[image],
                    None => search.rank(piece, &seams, piece.mirror != Some(number)),
                };
            }
        }

        let mut areas = vec![None; machine.pieces.len()];
        let mut area = |&number: &usize| {
            let number = earlier_image(number).unwrap_or(number);
            let piece = &machine.pieces[number];
            let cells = seams.first_cells(piece.mirror != Some(number));
            *areas[number].get_or_insert_with(|| search.largest_area(piece, cells))
        };
        let glimpse = |(pieces, &applies): (&Vec<usize>, &bool)| {
            let rank = pieces.iter().map(|&piece| ranks[piece]).max();
            let class = rank.map_or(Class::Incompatible, |rank| class_of(Reach::of_rank(rank)));
            (applies && rank != Some(2)).then(|| {
                let largest_area =
                    pieces.iter().filter(|_| with_areas && class == Class::Bounded).map(&mut area).max();
                Glimpse { verdict: Verdict::new(class, false), largest_area }
            })
        };
        machine.solids.iter().zip(&self.fits_by_sides).map(glimpse).collect()
    }
}
