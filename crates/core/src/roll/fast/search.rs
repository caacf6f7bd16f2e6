//! Searches one piece on one tiling, starting from the seams of the period.
//!
//! For a linear form f on Z², the seam of f is the set of edges whose shift s has f(s) > 0. A
//! loop whose shift f does not kill crosses that seam. So every component of rank 2 crosses
//! any one seam, and every component of rank 1 crosses one of any two independent seams.

use super::machine::{BLOCKED, Machine, Piece, edge_type, entry, shape};
use crate::lattice::{Lattice, Shift};
use crate::tiling::{TILE_SIZES, Tiling};

/// What the components of a piece come to. A component covers if it reaches every tile whose
/// shape the piece has.
#[derive(Clone, Copy, Default)]
pub struct Outcome {
    pub rank: usize,
    pub some_cover: bool,
    pub all_cover: bool,
}

/// A shift in one word, so that adding and comparing are one instruction each.
fn pack(shift: Shift) -> u64 {
    (i64::from(shift.0) + (i64::from(shift.1) << 32)) as u64
}

fn unpack(word: u64) -> Shift {
    let x = word as i32;
    Shift(x, ((word as i64).wrapping_sub(x.into()) >> 32) as i32)
}

/// Searches start at this packed shift, which keeps 0 free to mean "not reached".
const ORIGIN: u64 = 1 << 63;

/// One side of a cell.
#[derive(Clone, Copy)]
struct Side {
    shift: u64,
    to: u32,
    entry: u16,
    edge_type: u8,
}

pub struct Search {
    sides: Vec<Side>,
    first_side: Vec<u32>,
    cells_by_shape: [usize; TILE_SIZES.len()],
    /// The two seams that start the fewest searches.
    seams: [Vec<Side>; 2],
    /// For each cell and dart, the packed shift at which it was first reached.
    reached: Vec<u64>,
    /// The current piece's states so far, as cell and dart; each component is a run.
    states: Vec<(u32, u16)>,
    tiles: Vec<bool>,
}

impl Search {
    pub fn new(tiling: &Tiling, machine: &Machine) -> Search {
        let map = &tiling.map;
        let side = |dart: crate::map::Dart| {
            let twin = map.twin(dart);
            Side {
                shift: pack(tiling.shift[dart.index()]),
                to: map.face(twin).0,
                entry: entry(shape(map.size(twin)), map.side(twin)) as u16,
                edge_type: edge_type(shape(map.size(dart)), shape(map.size(twin))) as u8,
            }
        };
        let sides: Vec<Side> = map.darts().map(side).collect();
        let mut seams = [(1, 0), (0, 1), (1, 1), (1, -1)].map(|(x, y)| {
            let crossing = sides.iter().zip(&tiling.shift).filter(|(_, shift)| x * shift.0 + y * shift.1 > 0);
            crossing.map(|(&side, _)| side).collect::<Vec<_>>()
        });
        seams.sort_by_cached_key(|seam| {
            seam.iter().map(|s| machine.weight[usize::from(s.edge_type)]).sum::<usize>()
        });
        let [cheapest, second, ..] = seams;
        let widest = machine.pieces.iter().map(|piece| piece.exit.len()).max().unwrap_or(0);
        Search {
            first_side: map
                .faces()
                .map(|cell| map.dart(cell, 0).0)
                .chain([map.dart_count() as u32])
                .collect(),
            cells_by_shape: TILE_SIZES
                .map(|size| map.faces().filter(|&cell| map.sides(cell) == size).count()),
            sides,
            seams: [cheapest, second],
            reached: vec![0; map.face_count() * widest],
            states: Vec::new(),
            tiles: Vec::new(),
        }
    }

    pub fn run(&mut self, piece: &Piece) -> Outcome {
        let outcome = self.settle(piece);
        for (cell, dart) in self.states.drain(..) {
            self.reached[cell as usize * piece.exit.len() + usize::from(dart)] = 0;
        }
        outcome
    }

    fn settle(&mut self, piece: &Piece) -> Outcome {
        let mut outcome = Outcome::default();
        let mut all_so_far_cover = true;
        for seam in 0..2 {
            for edge in 0..self.seams[seam].len() {
                let side = self.seams[seam][edge];
                for &row in &piece.through[usize::from(side.edge_type)] {
                    // The second seam can only add a band.
                    let no_better = seam == 1 && outcome.rank > 0 || outcome.rank == 2 && !piece.may_cover;
                    if no_better {
                        return outcome;
                    }
                    let start = self.states.len();
                    let dart = piece.land[usize::from(row + side.entry)];
                    if self.reached[side.to as usize * piece.exit.len() + usize::from(dart)] != 0 {
                        continue;
                    }
                    let lattice = self.flood(piece, side.to, dart);
                    let covers = piece.may_cover && self.covers(piece, start, lattice);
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

    /// Appends the component of a state to `states`, and returns its lattice.
    fn flood(&mut self, piece: &Piece, cell: u32, dart: u16) -> Lattice {
        let width = piece.exit.len();
        let reached = &mut self.reached[..];
        let states = &mut self.states;
        let mut lattice = Lattice::default();
        let mut last_loop = 0;
        let mut read = states.len();
        reached[cell as usize * width + usize::from(dart)] = ORIGIN;
        states.push((cell, dart));
        while let Some(&(cell, dart)) = states.get(read) {
            read += 1;
            let cell = cell as usize;
            let dart = usize::from(dart);
            let here = reached[cell * width + dart];
            let sides = &self.sides[self.first_side[cell] as usize..self.first_side[cell + 1] as usize];
            for (side, &row) in sides.iter().zip(&piece.exit[dart]) {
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
        self.tiles.resize((self.first_side.len() - 1) * index as usize, false);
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
