//! A tiling's cells and their sides, packed for the searches.

use super::machine::{Batch, Beyond, edge_type, shape};
use crate::lattice::Shift;
use crate::map::Dart;
use crate::tiling::{Cell, Tiling};

/// A shift in one word, so that adding and comparing are one instruction each.
fn pack(shift: Shift) -> u64 {
    (i64::from(shift.0) + (i64::from(shift.1) << 32)) as u64
}

pub fn unpack(word: u64) -> Shift {
    let x = word as i32;
    Shift(x, ((word as i64).wrapping_sub(x.into()) >> 32) as i32)
}

/// One side of a cell.
#[derive(Clone, Copy)]
pub struct PackedSide {
    pub shift: u64,
    /// What lies beyond the other sides of the other cell.
    pub ahead: Beyond,
    pub to: u32,
    /// The number that the other cell gives this side.
    pub back: u8,
    pub edge_type: u8,
}

pub struct Sides {
    all: Vec<PackedSide>,
    first: Vec<u32>,
    /// By cell.
    pub beyond: Vec<Beyond>,
    pub shape: Vec<u8>,
}

impl Sides {
    pub fn new(tiling: &Tiling) -> Sides {
        let map = &tiling.map;
        let shape: Vec<u8> = map.faces().map(|cell| shape(map.sides(cell)) as u8).collect();
        let shape_of = |cell: Cell| usize::from(shape[cell.index()]);
        let mut beyond = vec![Beyond::default(); map.face_count()];
        for cell in map.faces() {
            for (side, dart) in map.darts_of(cell).enumerate() {
                beyond[cell.index()].insert(side, shape_of(map.across(dart)));
            }
        }
        let side = |dart: Dart| {
            let (to, back) = (map.across(dart), map.side(map.twin(dart)));
            PackedSide {
                shift: pack(tiling.shift[dart.index()]),
                ahead: beyond[to.index()].without(back),
                to: to.0,
                back: back as u8,
                edge_type: edge_type(shape_of(map.face(dart)), shape_of(to)) as u8,
            }
        };
        let all = map.darts().map(side).collect();
        let first = map.faces().map(|cell| map.dart(cell, 0).0).chain([map.dart_count() as u32]).collect();
        Sides { all, first, beyond, shape }
    }

    pub fn cell_count(&self) -> usize {
        self.first.len() - 1
    }

    /// The sides of a cell that the batch's pieces loop over.
    pub fn looped_over(&self, batch: &Batch, cell: usize) -> Beyond {
        batch.crosses[usize::from(self.shape[cell])].common(self.beyond[cell])
    }

    pub fn get(&self, cell: usize, side: usize) -> &PackedSide {
        &self.all[self.first[cell] as usize + side]
    }

    pub fn of(&self, cell: usize) -> &[PackedSide] {
        &self.all[self.first[cell] as usize..self.first[cell + 1] as usize]
    }
}
