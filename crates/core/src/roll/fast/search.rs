//! Searches one piece on one tiling, starting from the seams of the period.

use super::machine::{Beyond, Machine, Piece};
use super::seams::Seams;
use super::sides::{PackedSide, Sides, unpack};
use crate::lattice::Lattice;

/// Searches start at this packed shift, which keeps 0 free to mean "not reached".
const ORIGIN: u64 = 1 << 63;

#[derive(Clone, Copy)]
struct Arrival {
    cell: u32,
    dart: u16,
    /// The rolls that do not lead straight back to where the state was reached from.
    ahead: Beyond,
}

pub struct PieceSearch<'a> {
    sides: &'a Sides,
    /// For each cell and dart, the packed shift at which it was first reached.
    reached: Vec<u64>,
    /// The current piece's states so far; each component is a run.
    states: Vec<Arrival>,
}

impl<'a> PieceSearch<'a> {
    pub fn new(sides: &'a Sides, machine: &Machine) -> PieceSearch<'a> {
        let widest = machine.pieces.iter().map(|piece| piece.exit.len()).max().unwrap_or(0);
        PieceSearch {
            sides,
            reached: vec![0; sides.cell_count() * widest],
            states: Vec::with_capacity(8 * sides.cell_count()),
        }
    }

    /// The highest rank of the piece's components.
    pub fn rank(&mut self, piece: &Piece, seams: &Seams, is_chiral: bool) -> usize {
        let mut rank = self.rank_across(piece, seams.first.edges(is_chiral), seams.rank);
        // The second seam can only add a band.
        if rank == 0 {
            rank = self.rank_across(piece, seams.second.edges(is_chiral), 1);
        }
        self.forget(piece);
        rank
    }

    fn forget(&mut self, piece: &Piece) {
        for Arrival { cell, dart, .. } in self.states.drain(..) {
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
                self.states.push(Arrival { cell: cell as u32, dart, ahead: self.sides.beyond[cell] });
                self.flood::<true>(piece, start, 0);
                if self.states.len() - start > largest {
                    let tile = |&Arrival { cell, dart, .. }: &Arrival| {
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

    /// The highest rank of a component that crosses one of these edges. It stops at the rank `enough`.
    fn rank_across<'e>(
        &mut self,
        piece: &Piece,
        edges: impl Iterator<Item = &'e PackedSide>,
        enough: usize,
    ) -> usize {
        let mut rank = 0;
        for side in edges {
            for &roll in &piece.through[usize::from(side.edge_type)] {
                let Some(start) = self.begin(piece, side, roll) else { continue };
                rank = rank.max(self.flood::<false>(piece, start, enough).rank());
                if rank == enough {
                    return rank;
                }
            }
        }
        rank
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
        self.states.push(Arrival { cell: side.to, dart, ahead: self.sides.beyond[side.to as usize] });
        Some(self.states.len() - 1)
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
        while let Some(&Arrival { cell, dart, ahead }) = states.get(read) {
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
                    states.push(Arrival { cell: side.to, dart: landed, ahead: side.ahead });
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
}
