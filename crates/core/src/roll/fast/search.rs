//! Searches one piece on one tiling, starting from the seams of the period.

use super::machine::{Beyond, Machine, Piece};
use super::seams::Seams;
use super::sides::{Sides, unpack};
use crate::lattice::Lattice;
use crate::tiling::{TILE_SIZES, Tiling};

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
    cells_by_shape: [usize; TILE_SIZES.len()],
    /// For each cell and dart, the packed shift at which it was first reached.
    reached: Vec<u64>,
    /// The current piece's states so far; each component is a run.
    states: Vec<State>,
    tiles: Vec<bool>,
}

impl<'a> Search<'a> {
    pub fn new(tiling: &Tiling, sides: &'a Sides, machine: &Machine) -> Search<'a> {
        let map = &tiling.map;
        let widest = machine.pieces.iter().map(|piece| piece.exit.len()).max().unwrap_or(0);
        Search {
            cells_by_shape: TILE_SIZES
                .map(|size| map.faces().filter(|&cell| map.sides(cell) == size).count()),
            sides,
            reached: vec![0; map.face_count() * widest],
            states: Vec::new(),
            tiles: Vec::new(),
        }
    }

    pub fn run(&mut self, piece: &Piece, seams: &Seams) -> Outcome {
        let outcome = self.settle(piece, seams);
        for State { cell, dart, .. } in self.states.drain(..) {
            self.reached[cell as usize * piece.exit.len() + usize::from(dart)] = 0;
        }
        outcome
    }

    fn settle(&mut self, piece: &Piece, seams: &Seams) -> Outcome {
        let mut outcome = Outcome::default();
        let mut all_so_far_cover = true;
        let may_cover = piece.may_cover && seams.rank == 2;
        // If no component can cover, nothing is to be learnt once this rank is found.
        let enough = if may_cover { usize::MAX } else { seams.rank };
        for (seam, edges) in seams.edges.iter().enumerate() {
            for side in edges {
                for &landing in &piece.through[usize::from(side.edge_type)] {
                    // The second seam can only add a band.
                    if seam == 1 && outcome.rank > 0 || outcome.rank == enough {
                        return outcome;
                    }
                    let start = self.states.len();
                    let dart = piece.land[usize::from(landing)][usize::from(side.back)];
                    let ahead = self.sides.beyond[side.to as usize];
                    let onward = piece.onward[usize::from(dart)].common(ahead);
                    // A loop goes on over another side.
                    if onward.without(side.back.into()).is_empty() {
                        continue;
                    }
                    if self.reached[side.to as usize * piece.exit.len() + usize::from(dart)] != 0 {
                        continue;
                    }
                    self.reached[side.to as usize * piece.exit.len() + usize::from(dart)] = ORIGIN;
                    self.states.push(State { cell: side.to, dart, ahead });
                    // Dead ends matter only to a component that might cover.
                    let lattice = self.flood(piece, &piece.onward, start, enough);
                    if may_cover && lattice.rank() == 2 && piece.beyond != piece.onward {
                        self.flood(piece, &piece.beyond, start, enough);
                    }
                    let covers = may_cover && self.covers(piece, start, lattice);
                    all_so_far_cover &= covers;
                    outcome.rank = outcome.rank.max(lattice.rank());
                    outcome.some_cover |= covers;
                    outcome.all_cover = all_so_far_cover && self.states.len() == self.state_count(piece);
                    if outcome.some_cover && !all_so_far_cover {
                        return outcome;
                    }
                }
            }
        }
        outcome
    }

    fn state_count(&self, piece: &Piece) -> usize {
        self.cells_by_shape.iter().zip(piece.darts_by_shape).map(|(cells, darts)| cells * darts).sum()
    }

    /// Appends to `states` all that the `rolls` lead to from those at `read` and later, and returns the
    /// lattice of their loops. It stops early at the rank `enough`.
    fn flood(&mut self, piece: &Piece, rolls: &[Beyond], mut read: usize, enough: usize) -> Lattice {
        let width = piece.exit.len();
        let reached = &mut self.reached[..];
        let states = &mut self.states;
        let mut lattice = Lattice::default();
        let mut last_loop = 0;
        while let Some(&State { cell, dart, ahead }) = states.get(read) {
            read += 1;
            let cell = cell as usize;
            let dart = usize::from(dart);
            let here = reached[cell * width + dart];
            let mut open = rolls[dart].common(ahead);
            while let Some(number) = open.pop() {
                let side = self.sides.get(cell, number);
                let back = usize::from(side.back);
                let landed = piece.land[usize::from(piece.exit[dart][number])][back];
                let there = here.wrapping_add(side.shift);
                let first = &mut reached[side.to as usize * width + usize::from(landed)];
                if *first == 0 {
                    *first = there;
                    let ahead = self.sides.beyond[side.to as usize].without(back);
                    states.push(State { cell: side.to, dart: landed, ahead });
                } else if *first != there && there.wrapping_sub(*first) != last_loop {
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
        let cells = self.cells_by_shape.iter().zip(piece.darts_by_shape).filter(|(_, darts)| *darts > 0);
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
