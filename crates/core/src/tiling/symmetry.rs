//! The symmetries of a tiling, as exact maps from tiles to tiles.
//!
//! A symmetry is fixed by the chamber to which it takes chamber 0, and that may be any chamber of
//! the period with the same number in the minimal symbol. Up to translations there are at most twelve.

use super::{EDGE, FACE, Tile, Tiling, VERTEX};
use crate::lattice::{Shift, cross};
use crate::map::{Action, Dart, Face, Map};

/// What a symmetry does to translations: the images of the period's two vectors.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Linear(pub [Shift; 2]);

impl Linear {
    /// The map that takes two independent vectors to these images, which must be a map of Z².
    fn taking([u, v]: [Shift; 2], [image_of_u, image_of_v]: [Shift; 2]) -> Linear {
        let image = |unit: Shift| {
            let combine = |of_u: i32, of_v: i32| {
                ((cross(unit, v) * i64::from(of_u) + cross(u, unit) * i64::from(of_v)) / cross(u, v)) as i32
            };
            Shift(combine(image_of_u.0, image_of_v.0), combine(image_of_u.1, image_of_v.1))
        };
        Linear([image(Shift(1, 0)), image(Shift(0, 1))])
    }

    /// The image of a translation.
    pub(crate) fn apply(self, shift: Shift) -> Shift {
        self.0[0] * shift.0 + self.0[1] * shift.1
    }

    /// The order of the rotation, or `None` for a reflection.
    pub fn rotation_order(self) -> Option<u32> {
        let [first, second] = self.0;
        // The trace is twice the cosine of the angle.
        (cross(first, second) > 0).then(|| match first.0 + second.1 {
            2 => 1,
            1 => 6,
            0 => 4,
            -1 => 3,
            _ => 2,
        })
    }
}

/// One symmetry of the tiling out of each coset of its translations.
#[derive(Debug, Clone)]
pub(crate) struct Symmetry {
    pub linear: Linear,
    /// The image of each tile of the supertile at (0,0).
    images: Vec<Tile>,
}

impl Symmetry {
    pub(crate) fn reflects(&self) -> bool {
        self.linear.rotation_order().is_none()
    }

    /// The image of each cell.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Face> {
        self.images.iter().map(|tile| tile.cell)
    }

    #[inline]
    pub(crate) fn apply(&self, tile: Tile) -> Tile {
        let image = self.images[tile.cell.index()];
        Tile { shift: image.shift + self.linear.apply(tile.shift), ..image }
    }
}

/// A tile on a cell, and where a symmetry takes it.
#[derive(Clone, Copy)]
struct Carried {
    from: Shift,
    to: Shift,
    /// The image of the cell's side 0.
    side_0: Dart,
}

/// The dart through which a cell other than 0 was first entered. It belongs to an earlier cell.
fn entry(map: &Map, cell: Face) -> Dart {
    map.twin(map.dart(cell, 0))
}

/// The symbol's chamber at the start of each dart of the period that it unrolls to.
pub(super) fn chambers_of_darts(symbol: &Action<3>, map: &Map) -> Vec<u32> {
    let mut chambers = Vec::with_capacity(map.dart_count());
    for cell in map.faces() {
        let mut chamber = match cell {
            Face(0) => 0,
            _ => symbol.apply(FACE, symbol.apply(VERTEX, chambers[entry(map, cell).index()])),
        };
        for _ in map.darts_of(cell) {
            chambers.push(chamber);
            chamber = symbol.apply(EDGE, symbol.apply(VERTEX, chamber));
        }
    }
    chambers
}

impl Tiling {
    /// The identity comes first.
    pub(crate) fn symmetries(&self) -> &[Symmetry] {
        self.symmetries.get_or_init(|| {
            let symbol = &self.form.symbol.0;
            let mut symmetries = Vec::new();
            for (dart, chamber) in self.map.darts().zip(chambers_of_darts(symbol, &self.map)) {
                if chamber == 0 {
                    symmetries.push(self.symmetry_onto(dart, false));
                }
                if symbol.apply(VERTEX, chamber) == 0 {
                    symmetries.push(self.symmetry_onto(dart, true));
                }
            }
            symmetries
        })
    }

    /// The symmetry that lays dart 0 on `root`, backwards if it reflects.
    fn symmetry_onto(&self, root: Dart, reflects: bool) -> Symmetry {
        let map = &self.map;
        let cross_over = |before: Carried, dart: Dart| {
            let side = map.side(dart);
            let image =
                if reflects { map.turn_back(before.side_0, side) } else { map.turn(before.side_0, side) };
            Carried {
                from: before.from + self.shift[dart.index()],
                to: before.to + self.shift[image.index()],
                side_0: map.twin(image),
            }
        };
        let mut carried = Vec::with_capacity(map.face_count());
        carried.push(Carried { from: Shift::ZERO, to: Shift::ZERO, side_0: root });
        for entry in map.faces().skip(1).map(|cell| entry(map, cell)) {
            carried.push(cross_over(carried[map.face(entry).index()], entry));
        }

        // Every edge closes a loop, and two loops that are independent give the linear part.
        let mut loops = map.darts().rev().map(|dart| {
            let arrived = cross_over(carried[map.face(dart).index()], dart);
            let known = carried[map.across(dart).index()];
            (arrived.from - known.from, arrived.to - known.to)
        });
        let first = loops.find(|&(shift, _)| shift != Shift::ZERO).expect("a torus has loops");
        let second = loops.find(|&(shift, _)| cross(first.0, shift) != 0).expect("its loops have rank 2");
        let linear = Linear::taking([first.0, second.0], [first.1, second.1]);
        let image = |carried_cell: &Carried| Tile {
            cell: map.face(carried_cell.side_0),
            shift: carried_cell.to - linear.apply(carried_cell.from),
        };
        Symmetry { linear, images: carried.iter().map(image).collect() }
    }
}
