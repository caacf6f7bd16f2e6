//! Reachable areas as sets of tiles (Baes, definition 34), and stable tiles (definition 47).

use super::{Class, Position, Rolling, Start};
use crate::error::Result;
use crate::lattice::{Lattice, Shift};
use crate::tiling::Tile;
use rustc_hash::FxHashMap;
use std::cell::LazyCell;

/// How a tile is reached (definitions 39 and 41).
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Coverage {
    /// In some state.
    Reached,
    /// With every compatible face.
    FaceComplete,
    /// With every compatible face in every orientation.
    OrientationComplete,
}

/// The tiles reached from one position: a finite set, repeated by a lattice.
#[derive(Debug, Clone)]
pub struct Area {
    /// The translations by which the area repeats.
    pub lattice: Lattice,
    /// Shifts are reduced modulo the lattice.
    tiles: FxHashMap<Tile, Coverage>,
}

impl Area {
    /// Of tiles whose shifts are reduced, however they are reached.
    pub(super) fn of(lattice: Lattice, tiles: &[Tile]) -> Area {
        Area { lattice, tiles: tiles.iter().map(|&tile| (tile, Coverage::Reached)).collect() }
    }

    /// How the tile is reached, if it is.
    pub fn coverage(&self, tile: Tile) -> Option<Coverage> {
        self.tiles.get(&Tile { cell: tile.cell, shift: self.lattice.reduce(tile.shift) }).copied()
    }

    /// One tile for each class modulo the lattice, in order.
    pub fn tiles(&self) -> Vec<(Tile, Coverage)> {
        let mut tiles: Vec<_> = self.tiles.iter().map(|(&tile, &coverage)| (tile, coverage)).collect();
        tiles.sort_unstable();
        tiles
    }

    fn moved_lies_in(&self, by: Shift, other: &Area) -> bool {
        self.tiles
            .keys()
            .all(|tile| other.coverage(Tile { cell: tile.cell, shift: tile.shift + by }).is_some())
    }

    /// Whether this area, moved, is the other. Their lattices may differ even so, because an area
    /// can repeat sooner than the states on it do; then each must repeat by the other's lattice.
    fn moved_is(&self, by: Shift, other: &Area) -> bool {
        let repeats =
            |area: &Area, lattice: Lattice| lattice.basis().into_iter().all(|v| area.moved_lies_in(v, area));
        if self.lattice == other.lattice {
            return self.tiles.len() == other.tiles.len() && self.moved_lies_in(by, other);
        }
        self.moved_lies_in(by, other)
            && other.moved_lies_in(-by, self)
            && repeats(self, other.lattice)
            && repeats(other, self.lattice)
    }
}

/// The areas of some components, by their numbers.
type Areas = FxHashMap<usize, Area>;

/// Compares areas, which it makes only when they are needed, and remembers the answers.
pub(super) struct SameArea<F> {
    areas: LazyCell<Areas, F>,
    compared: FxHashMap<(usize, usize, Shift), bool>,
}

impl<F: FnOnce() -> Areas> SameArea<F> {
    pub fn new(areas: F) -> Self {
        SameArea { areas: LazyCell::new(areas), compared: FxHashMap::default() }
    }

    /// Whether all visits of one cell reach the same tiles. A visit is a component, and the shift at which it is there.
    pub fn holds(&mut self, mut visits: impl Iterator<Item = (usize, Shift)>) -> bool {
        let Some(first @ (component, shift)) = visits.next() else { return true };
        visits.filter(|&visit| visit != first).all(|(other, other_shift)| {
            let area = &self.areas[&other];
            let by = area.lattice.reduce(other_shift - shift);
            let compare =
                || other == component && by == Shift::ZERO || self.areas[&component].moved_is(by, area);
            *self.compared.entry((component, other, by)).or_insert_with(compare)
        })
    }
}

impl Rolling {
    /// The areas of the chosen components, each as reached from its start and then moved.
    fn areas(&self, chosen: impl Fn(u32) -> bool, moved: Shift) -> Areas {
        let mut areas = FxHashMap::default();
        for cell in self.tiling.map.faces() {
            for visit in self.visits(cell).iter().filter(|visit| chosen(visit.component)) {
                let lattice = self.components[visit.component as usize].lattice;
                let coverage = match (visit.every_face, visit.every_state) {
                    (_, true) => Coverage::OrientationComplete,
                    (true, _) => Coverage::FaceComplete,
                    _ => Coverage::Reached,
                };
                let area = areas
                    .entry(visit.component as usize)
                    .or_insert_with(|| Area { lattice, tiles: FxHashMap::default() });
                area.tiles.insert(Tile { cell, shift: lattice.reduce(visit.offset + moved) }, coverage);
            }
        }
        areas
    }

    /// The tiles reached from a start in the period at (0,0).
    ///
    /// ```
    /// use rollatlas_core::{Face, Rolling, Shift, Solid, Tile, Tiling};
    ///
    /// let pair = Rolling::new(&Solid::find("rhombicuboctahedron")?, &Tiling::find("4.4.4.4")?)?;
    /// let area = pair.area(pair.representative().expect("it has squares").start)?;
    /// // It misses every second square of every second row.
    /// let block = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(x, y)| Tile { cell: Face(0), shift: Shift(x, y) });
    /// assert_eq!(block.iter().filter(|&&tile| area.coverage(tile).is_some()).count(), 3);
    /// # Ok::<(), rollatlas_core::Error>(())
    /// ```
    pub fn area(&self, start: Start) -> Result<Area> {
        Ok(self.area_from(self.pair().position(start)?))
    }

    /// The same from a position anywhere in the plane.
    pub fn area_from(&self, from: Position) -> Area {
        let own = self.super_position(from);
        let mut areas = self.areas(|component| component == own.component, from.tile.shift - own.offset);
        areas.remove(&(own.component as usize)).expect("a component reaches its own start")
    }

    /// For each cell, whether its tiles are stable: all positions on such a tile are in best
    /// components and reach the same tiles. Incompatible cells are not stable.
    pub(crate) fn stable_cells(&self) -> Vec<bool> {
        let class = self.verdict().class();
        let is_best = |component: u32| self.components[component as usize].class == class;
        let mut same_area = SameArea::new(|| self.areas(is_best, Shift::ZERO));
        let stable = |cell| {
            let visits = self.visits(cell);
            let reached = visits.iter().map(|visit| (visit.component as usize, visit.offset));
            // Plane and quasi components all reach the same tiles by definition.
            !visits.is_empty()
                && visits.iter().all(|visit| is_best(visit.component))
                && (class >= Class::Quasi || same_area.holds(reached))
        };
        self.tiling.map.faces().map(stable).collect()
    }
}
