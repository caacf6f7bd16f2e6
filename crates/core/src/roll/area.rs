//! Reachable areas as sets of tiles (Baes, definition 34), and stable tiles (definition 47).

use super::families::Visit;
use super::{Class, Position, Rolling, Start};
use crate::error::Result;
use crate::lattice::{Lattice, Shift};
use crate::tiling::Tile;
use rustc_hash::FxHashMap;
use std::cell::OnceCell;
use std::collections::BTreeSet;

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

impl Rolling {
    /// The area of the member of a family that was searched, moved.
    fn area_of(&self, family: usize, moved: Shift) -> Area {
        let family = &self.found.all[family];
        let (lattice, footprint) = (family.lattice, self.footprint(family));
        let copies =
            BTreeSet::from_iter(self.found.voltages(family).iter().map(|voltage| lattice.reduce(voltage.1)));
        let copy = |copy: Shift| {
            let place = move |tile: Tile| Tile { shift: lattice.reduce(tile.shift + copy + moved), ..tile };
            footprint.tiles.iter().map(move |&(tile, coverage)| (place(tile), coverage))
        };
        Area { lattice, tiles: copies.into_iter().flat_map(copy).collect() }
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

    /// The tiles reached from a position anywhere in the plane.
    pub fn area_from(&self, from: Position) -> Area {
        let (family, searched) = self.family_of(from);
        self.area_of(family, from.tile.shift - searched.tile.shift)
    }

    /// For each cell, whether its tiles are stable: all positions on such a tile are in best
    /// components and reach the same tiles. Incompatible cells are not stable.
    pub(crate) fn stable_cells(&self) -> Vec<bool> {
        let (class, cells) = (self.verdict().class(), self.ground.tiling.map.faces());
        if self.verdict().stable() == Some(true) {
            return cells.map(|cell| !self.darts_on(cell).is_empty()).collect();
        }
        let areas = Vec::from_iter(
            self.found.all.iter().filter(|_| class < Class::Quasi).map(|_| OnceCell::<Box<Area>>::new()),
        );
        let area = |family: usize| areas[family].get_or_init(|| self.area_of(family, Shift::ZERO).into());
        let mut compared = FxHashMap::default();
        let mut reach_the_same = |first: Visit, other: Visit| {
            let [a, b] = [first.family, other.family].map(|family| family as usize);
            let by = self.found.all[b].lattice.reduce(other.position.tile.shift - first.position.tile.shift);
            a == b && by == Shift::ZERO
                || *compared.entry((a, b, by)).or_insert_with(|| area(a).moved_is(by, area(b)))
        };
        let stable = |cell| {
            let orbits = self.moves.orbits(self.ground.shape(cell));
            let mut visits = orbits.iter().map(|&dart| self.found.visit(&self.moves, cell, dart));
            // Plane and quasi components all reach the same tiles by definition.
            visits.clone().all(|visit| self.classes[visit.family as usize] == class)
                && visits.next().is_some_and(|first| {
                    class >= Class::Quasi || visits.all(|other| reach_the_same(first, other))
                })
        };
        cells.map(stable).collect()
    }
}
