//! Searches one piece on one tiling, starting from the seams of the period.

use super::machine::{BLOCKED, Machine, Piece};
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

pub struct Search<'a> {
    sides: &'a Sides,
    cells_by_shape: [usize; TILE_SIZES.len()],
    /// For each cell and dart, the packed shift at which it was first reached.
    reached: Vec<u64>,
    /// The current piece's states so far, as cell and dart; each component is a run.
    states: Vec<(u32, u16)>,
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
        for (cell, dart) in self.states.drain(..) {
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
                for &row in &piece.through[usize::from(side.edge_type)] {
                    // The second seam can only add a band.
                    if seam == 1 && outcome.rank > 0 || outcome.rank == enough {
                        return outcome;
                    }
                    let start = self.states.len();
                    let dart = piece.land[usize::from(row + side.entry)];
                    if self.reached[side.to as usize * piece.exit.len() + usize::from(dart)] != 0 {
                        continue;
                    }
                    self.reached[side.to as usize * piece.exit.len() + usize::from(dart)] = ORIGIN;
                    self.states.push((side.to, dart));
                    // Dead ends matter only to a component that might cover.
                    let lattice = self.flood(piece, &piece.exit_onward, start, enough);
                    if may_cover && lattice.rank() == 2 && piece.exit != piece.exit_onward {
                        self.flood(piece, &piece.exit, start, enough);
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

    /// Appends to `states` all that `exit` leads to from those at `read` and later, and returns the
    /// lattice of their loops. It stops early at the rank `enough`.
    fn flood(&mut self, piece: &Piece, exit: &[[u16; 12]], mut read: usize, enough: usize) -> Lattice {
        let width = piece.exit.len();
        let reached = &mut self.reached[..];
        let states = &mut self.states;
        let mut lattice = Lattice::default();
        let mut last_loop = 0;
        while let Some(&(cell, dart)) = states.get(read) {
            read += 1;
            let cell = cell as usize;
            let dart = usize::from(dart);
            let here = reached[cell * width + dart];
            for (side, &row) in self.sides.of(cell).iter().zip(&exit[dart]) {
                let landed = piece.land[usize::from(row + side.entry)];
                if landed == BLOCKED {
                    continue;
                }
                let there = here.wrapping_add(side.shift);
                let first = &mut reached[side.to as usize * width + usize::from(landed)];
                if *first == 0 {
                    *first = there;
                    states.push((side.to, landed));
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
        for &(cell, dart) in &self.states[start..] {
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
