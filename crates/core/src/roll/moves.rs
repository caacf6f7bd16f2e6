//! The [definition](super::definition) of a valid roll, compiled into two tables: one of the solid, one of the floor.

use super::definition::is_crossable;
use super::rotations::Rotations;
use super::{Fit, Rule};
use crate::lattice::Shift;
use crate::limits;
use crate::map::Dart;
use crate::shapes::Polygons;
use crate::shapes::Specimens;
use crate::shapes::{Polygon, Vec2};
use crate::solid::Solid;
use crate::tiling::{Cell, Tile, Tiling};
use std::num::NonZero;
use std::sync::{Arc, OnceLock};

/// In the place of a shape: no roll leads there.
const WALL: u32 = u32::MAX;
/// The number of a side that no tile has.
pub const NO_SIDE: u32 = limits::TILE_SIDES as u32;

/// Sides are tested so many at a time. Then triangles and squares take the same branches.
const AT_ONCE: usize = 4;

/// What follows from a dart and one side of the tile.
#[derive(Clone, Copy, Default)]
struct Entry {
    /// With the dart on side 0, a roll over the side needs a tile of this shape, and brings this dart down.
    needs: u32,
    brings_down: u16,
    /// If the dart comes down on the side, this dart lies on side 0, and it is of this orbit.
    on_side_0: u16,
    orbit: u16,
}

/// The rolls of a solid at one size.
pub struct Moves {
    pub rotations: Arc<Rotations>,
    /// By dart and side.
    entries: Vec<Entry>,
    /// The entries of one dart.
    stride: usize,
    /// By the shape of a tile, the darts that can lie on its side 0.
    darts: Vec<Vec<Dart>>,
    /// Of those, the least of each orbit.
    orbits: Vec<Vec<Dart>>,
}

impl Moves {
    pub fn new(solid: &Solid, fit: &Fit, rotations: Arc<Rotations>) -> Moves {
        let map = &solid.map;
        let lands =
            |dart: &Dart| map.size(*dart) <= limits::TILE_SIDES && fit.of_dart(solid, *dart) < WALL as usize;
        let shapes = map.darts().filter(lands).map(|dart| fit.of_dart(solid, dart) + 1).max().unwrap_or(0);
        let (mut darts, mut orbits) = (vec![Vec::new(); shapes], vec![Vec::new(); shapes]);
        let mut orbit = vec![0; map.dart_count()];
        for dart in map.darts().filter(lands) {
            let (shape, least) = (fit.of_dart(solid, dart), rotations.least(dart));
            if least == dart {
                orbit[dart.index()] = orbits[shape].len() as u16;
                orbits[shape].push(dart);
            }
            orbit[dart.index()] = orbit[least.index()];
            darts[shape].push(dart);
        }
        let stride = darts.iter().flatten().map(|&dart| map.size(dart)).fold(AT_ONCE, usize::max);
        let mut entries = vec![Entry { needs: WALL, ..Entry::default() }; map.dart_count() * stride];
        for &dart in darts.iter().flatten() {
            for side in 0..map.size(dart) {
                let (hinge, on_side_0) = (Fit::hinge(solid, dart, side), Fit::settled(solid, dart, side));
                let [from, onto] = [hinge, map.twin(hinge)].map(|dart| fit.face_shape(solid, dart));
                entries[dart.index() * stride + side] = Entry {
                    needs: if is_crossable(from, onto) { onto.number as u32 } else { WALL },
                    brings_down: map.twin(hinge).0 as u16,
                    on_side_0: on_side_0.0 as u16,
                    orbit: orbit[on_side_0.index()],
                };
            }
        }
        Moves { rotations, entries, stride, darts, orbits }
    }

    /// The darts that can lie on side 0 of a tile with this shape, in order.
    pub fn darts(&self, shape: usize) -> &[Dart] {
        self.darts.get(shape).map_or(&[], Vec::as_slice)
    }

    /// The least of each orbit of those darts.
    pub fn orbits(&self, shape: usize) -> &[Dart] {
        self.orbits.get(shape).map_or(&[], Vec::as_slice)
    }

    /// The place of a dart's orbit among the [`orbits`](Moves::orbits) of its shape.
    pub fn orbit(&self, dart: Dart) -> usize {
        self.entries[dart.index() * self.stride].orbit.into()
    }

    /// The valid rolls off a cell that has these sides, `but` for one: each as the side, and the dart that then lies on
    /// side 0 with its orbit.
    #[inline(always)]
    pub fn rolls<'a>(
        &'a self,
        dart: Dart,
        sides: &'a [Crossing],
        but: u32,
    ) -> impl Iterator<Item = (&'a Crossing, Dart, usize)> {
        let entries = &self.entries[dart.index() * self.stride..][..sides.len()];
        // Which rolls are valid cannot be predicted, so that is found without a branch.
        let bit = |side: usize| u64::from(entries[side].needs == sides[side].shape) << side;
        let mut open =
            ((0..AT_ONCE).map(bit).sum::<u64>() | (AT_ONCE..sides.len()).map(bit).sum::<u64>()) & !(1 << but);
        std::iter::from_fn(move || {
            let side = NonZero::new(open)?.trailing_zeros() as usize;
            open &= open - 1;
            let landed = self.entries
                [usize::from(entries[side].brings_down) * self.stride + sides[side].entry as usize];
            Some((&sides[side], Dart(landed.on_side_0.into()), landed.orbit.into()))
        })
    }
}

/// One side of a cell, and what lies across it.
#[derive(Clone, Copy)]
pub struct Crossing {
    pub cell: Cell,
    pub shift: Shift,
    /// The number that the other cell gives this side, and its shape there.
    pub entry: u32,
    shape: u32,
}

/// A tiling that is ready to be rolled on by many solids, under one rule of fit.
pub struct Ground {
    pub(super) tiling: Tiling,
    pub(super) rule: Rule,
    /// By dart.
    crossings: Vec<Crossing>,
    /// By cell, the shape at its side 0.
    shapes: Vec<usize>,
    /// By cell, in the period at (0,0).
    corners: OnceLock<Vec<Polygon>>,
    pub(super) specimens: OnceLock<Specimens>,
}

impl Ground {
    /// Lays out the tiling's sides.
    pub fn new(tiling: Tiling, rule: Rule) -> Arc<Ground> {
        let map = &tiling.map;
        let shape = |dart| if rule == Rule::Sides { map.size(dart) as u32 } else { tiling.shape(dart) };
        let crossing = |dart: Dart| {
            let (twin, shift) = (map.twin(dart), tiling.shift[dart.index()]);
            Crossing { cell: map.face(twin), shift, entry: map.side(twin) as u32, shape: shape(twin) }
        };
        let shapes = map.faces().map(|cell| shape(map.dart(cell, 0)) as usize).collect();
        Arc::new(Ground {
            crossings: map.darts().chain([Dart(0)]).map(crossing).collect(),
            shapes,
            corners: OnceLock::new(),
            specimens: OnceLock::new(),
            tiling,
            rule,
        })
    }

    /// The tiling.
    pub fn tiling(&self) -> &Tiling {
        &self.tiling
    }

    pub(super) fn corners(&self, cell: Cell) -> &[Vec2] {
        let polygons = || {
            self.tiling
                .map
                .faces()
                .map(|cell| self.tiling.polygon(Tile { cell, shift: Shift::ZERO }))
                .collect()
        };
        &self.corners.get_or_init(polygons)[cell.index()]
    }

    pub(super) fn shape(&self, cell: Cell) -> usize {
        self.shapes[cell.index()]
    }

    /// A triangle gets a fourth, over which no roll is valid.
    #[inline]
    pub(super) fn sides(&self, cell: Cell) -> &[Crossing] {
        let map = &self.tiling.map;
        &self.crossings[map.dart(cell, 0).index()..][..map.sides(cell).max(AT_ONCE)]
    }
}
