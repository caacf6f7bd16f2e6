//! A tiling's cells and their sides, packed for the searches.

use super::machine::{Beyond, edge_type, shape};
use crate::lattice::Shift;
use crate::map::Dart;
use crate::tiling::Tiling;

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
}

impl Sides {
    pub fn new(tiling: &Tiling) -> Sides {
        let map = &tiling.map;
        let side = |dart: Dart| {
            let twin = map.twin(dart);
            PackedSide {
                shift: pack(tiling.shift[dart.index()]),
                to: map.face(twin).0,
                back: map.side(twin) as u8,
                edge_type: edge_type(shape(map.size(dart)), shape(map.size(twin))) as u8,
            }
        };
        let mut beyond = vec![Beyond::default(); map.face_count()];
        for dart in map.darts() {
            beyond[map.face(dart).index()].insert(map.side(dart), shape(map.size(map.twin(dart))));
        }
        Sides {
            beyond,
            all: map.darts().map(side).collect(),
            first: map.faces().map(|cell| map.dart(cell, 0).0).chain([map.dart_count() as u32]).collect(),
        }
    }

    pub fn cell_count(&self) -> usize {
        self.first.len() - 1
    }

    pub fn get(&self, cell: usize, side: usize) -> PackedSide {
        self.all[self.first[cell] as usize + side]
    }

    pub fn of(&self, cell: usize) -> &[PackedSide] {
        &self.all[self.first[cell] as usize..self.first[cell + 1] as usize]
    }
}
