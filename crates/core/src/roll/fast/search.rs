//! Searches one piece on one tiling, starting from the seams of the period.

use super::machine::{Beyond, Machine, Piece};
use super::seams::Seams;
use super::sides::{PackedSide, Sides, unpack};
use crate::lattice::Lattice;

/// What the components of a piece come to. A component covers if it reaches every tile whose
/// shape the piece has.
#[derive(Clone, Copy, Default)]
pub struct Outcome {
    pub rank: usize,
    pub some_cover: bool,
    pub all_cover: bool,
}

/// Searches start at this packed shift, which keeps 0 free to mean "not reached".
const ORIGIN: u64 = 1 << 63;

#[derive(Clone, Copy)]
struct State {
    cell: u32,
    dart: u16,
    /// The rolls that do not lead straight back to where the state was reached from.
    ahead: Beyond,
}

pub struct Search<'a> {
    sides: &'a Sides,
    /// For each cell and dart, the packed shift at which it was first reached.
    reached: Vec<u64>,
    /// The current piece's states so far; each component is a run.
    states: Vec<State>,
    tiles: Vec<bool>,
}

impl<'a> Search<'a> {
    pub fn new(sides: &'a Sides, machine: &Machine) -> Search<'a> {
        let widest = machine.pieces.iter().map(|piece| piece.exit.len()).max().unwrap_or(0);
        Search {
            sides,
            reached: vec![0; sides.cell_count() * widest],
            states: Vec::with_capacity(8 * sides.cell_count()),
            tiles: Vec::new(),
        }
    }

    pub fn run(&mut self, piece: &Piece, seams: &Seams, is_chiral: bool) -> Outcome {
        let outcome = self.settle(piece, seams, is_chiral);
        self.forget(piece);
        outcome
    }

    fn forget(&mut self, piece: &Piece) {
        for State { cell, dart, .. } in self.states.drain(..) {
            self.reached[cell as usize * piece.exit.len() + usize::from(dart)] = 0;
        }
    }

    /// The most tiles that a bounded piece reaches from one of these cells.
    pub fn largest_area(&mut self, piece: &Piece, cells: impl Iterator<Item = usize>) -> usize {
        let width = piece.exit.len();
        let (mut largest, mut tiles) = (0, Vec::new());
        for cell in cells {
            for &dart in &piece.darts_by_shape[usize::from(self.sides.shape[cell])] {
                let (start, first) = (self.states.len(), &mut self.reached[cell * width + usize::from(dart)]);
                if *first != 0 {
                    continue;
                }
                *first = ORIGIN;
                self.states.push(State { cell: cell as u32, dart, ahead: self.sides.beyond[cell] });
                self.flood::<true>(piece, start, 0);
                if self.states.len() - start > largest {
                    let tile = |&State { cell, dart, .. }: &State| {
                        (cell, self.reached[cell as usize * width + usize::from(dart)])
                    };
                    tiles.splice(.., self.states[start..].iter().map(tile));
                    tiles.sort_unstable();
                    largest = largest.max(tiles.chunk_by(PartialEq::eq).count());
                }
            }
        }
        self.forget(piece);
        largest
    }

    fn settle(&mut self, piece: &Piece, seams: &Seams, is_chiral: bool) -> Outcome {
        let mut outcome = Outcome::default();
        let mut all_so_far_cover = true;
        let may_cover = piece.may_cover && seams.rank == 2;
        // If no component can cover, nothing is to be learnt once this rank is found.
        let enough = if may_cover { usize::MAX } else { seams.rank };
        for side in seams.first.edges(is_chiral) {
            for &roll in &piece.through[usize::from(side.edge_type)] {
                let Some(start) = self.begin(piece, side, roll) else { continue };
                let lattice = self.flood::<false>(piece, start, enough);
                // Dead ends matter only to a component that might cover.
                let covers = may_cover && lattice.rank() == 2 && {
                    self.flood::<true>(piece, start, enough);
                    self.covers(piece, start, lattice)
                };
                all_so_far_cover &= covers;
                outcome.rank = outcome.rank.max(lattice.rank());
                outcome.some_cover |= covers;
                outcome.all_cover = all_so_far_cover && self.states.len() == self.state_count(piece);
                if outcome.rank == enough || outcome.some_cover && !all_so_far_cover {
                    return outcome;
                }
            }
        }
        // The second seam can only add a band.
        for side in seams.second.edges(is_chiral) {
            for &roll in &piece.through[usize::from(side.edge_type)] {
                if outcome.rank > 0 {
                    return outcome;
                }
                outcome.rank = self
                    .begin(piece, side, roll)
                    .map_or(0, |start| self.flood::<false>(piece, start, 1).rank());
            }
        }
        outcome
    }

    /// Adds the state after a roll and gives its place, unless it is known or the roll is part of no loop.
    #[inline(always)]
    fn begin(&mut self, piece: &Piece, side: &PackedSide, [lying, landing]: [u16; 2]) -> Option<usize> {
        let arrive = |side: &PackedSide, dart: u16| {
            let dart = piece.land[usize::from(dart)][usize::from(side.back)];
            (dart, !piece.onward[usize::from(dart)].common(side.ahead).is_empty())
        };
        let (dart, goes_on) = arrive(side, landing);
        let (_, goes_back) = arrive(self.sides.get(side.to as usize, side.back.into()), lying);
        let first = &mut self.reached[side.to as usize * piece.exit.len() + usize::from(dart)];
        if !(goes_on & goes_back & (*first == 0)) {
            return None;
        }
        *first = ORIGIN;
        self.states.push(State { cell: side.to, dart, ahead: self.sides.beyond[side.to as usize] });
        Some(self.states.len() - 1)
    }

    fn state_count(&self, piece: &Piece) -> usize {
        self.sides
            .cells_by_shape
            .iter()
            .zip(&piece.darts_by_shape)
            .map(|(cells, darts)| cells * darts.len())
            .sum()
    }

    /// Appends to `states` all that those at `read` and later lead to, and returns the lattice of their
    /// loops. It stops early at the rank `enough`.
    fn flood<const DEAD_ENDS: bool>(&mut self, piece: &Piece, mut read: usize, enough: usize) -> Lattice {
        let width = piece.exit.len();
        let rolls = &(if DEAD_ENDS { &piece.beyond } else { &piece.onward })[..width];
        let land = &piece.land[..width];
        let reached = &mut self.reached[..];
        let states = &mut self.states;
        let mut lattice = Lattice::default();
        let mut last_loop = 0;
        while let Some(&State { cell, dart, ahead }) = states.get(read) {
            read += 1;
            let cell = cell as usize;
            let dart = usize::from(dart);
            let here = reached[cell * width + dart];
            let (exit, sides) = (&piece.exit[dart], self.sides.of(cell));
            let mut open = rolls[dart].common(ahead);
            while let Some(number) = open.pop() {
                let side = &sides[number];
                let landed = land[usize::from(exit[number])][usize::from(side.back)];
                if !DEAD_ENDS && rolls[usize::from(landed)].common(side.ahead).is_empty() {
                    continue;
                }
                let there = here.wrapping_add(side.shift);
                let first = &mut reached[side.to as usize * width + usize::from(landed)];
                if *first == 0 {
                    *first = there;
                    states.push(State { cell: side.to, dart: landed, ahead: side.ahead });
                } else if !DEAD_ENDS && *first != there && there.wrapping_sub(*first) != last_loop {
                    last_loop = there.wrapping_sub(*first);
                    lattice.include(unpack(last_loop));
                    if lattice.rank() == enough {
                        return lattice;
                    }
                }
            }
        }
        lattice
    }

    /// Whether the component `states[start..]` covers.
    fn covers(&mut self, piece: &Piece, start: usize, lattice: Lattice) -> bool {
        let Some(index) = lattice.index() else { return false };
        let cells = self
            .sides
            .cells_by_shape
            .iter()
            .zip(&piece.darts_by_shape)
            .filter(|(_, darts)| !darts.is_empty());
        let mut missing = index * cells.map(|(&cells, _)| cells as u64).sum::<u64>();
        if missing > (self.states.len() - start) as u64 {
            return false;
        }
        self.tiles.clear();
        self.tiles.resize(self.sides.cell_count() * index as usize, false);
        for &State { cell, dart, .. } in &self.states[start..] {
            let shift = unpack(
                self.reached[cell as usize * piece.exit.len() + usize::from(dart)].wrapping_sub(ORIGIN),
            );
            let coset = if index == 1 { 0 } else { lattice.coset_number(shift) };
            missing -=
                u64::from(!std::mem::replace(&mut self.tiles[cell as usize * index as usize + coset], true));
        }
        missing == 0
    }
}
