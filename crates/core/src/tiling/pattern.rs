//! A set of tiles that repeats in two directions: its symmetries, and its holes.

use super::wallpaper::{Isometry, SymmetryGroup};
use super::{Tile, Tiling};
use crate::lattice::{Lattice, Shift};
use crate::map::Face;

/// A set of tiles that a lattice of rank 2 repeats.
pub struct Pattern<'a> {
    tiling: &'a Tiling,
    lattice: Lattice,
    /// One shift of each coset of the lattice, in the order of their numbers.
    cosets: Vec<Shift>,
    /// By coset and then by cell.
    holds: Vec<bool>,
}

impl<'a> Pattern<'a> {
    /// These tiles and their translates by a lattice, if that has rank 2.
    pub fn new(tiling: &'a Tiling, lattice: Lattice, tiles: impl IntoIterator<Item = Tile>) -> Option<Self> {
        let cosets = lattice.cosets()?;
        let holds = vec![false; cosets.len() * tiling.map.face_count()];
        let mut pattern = Pattern { tiling, lattice, cosets, holds };
        for tile in tiles {
            let place = pattern.place(tile);
            pattern.holds[place] = true;
        }
        Some(pattern)
    }

    fn place(&self, tile: Tile) -> usize {
        self.lattice.coset_number(tile.shift) * self.tiling.map.face_count() + tile.cell.index()
    }

    /// The number of all tiles in one of its periods, in the set or not.
    pub(crate) fn tiles_in_period(&self) -> usize {
        self.holds.len()
    }

    /// Whether the tile is in the set.
    pub(crate) fn contains(&self, tile: Tile) -> bool {
        self.holds[self.place(tile)]
    }

    /// One tile of each class modulo the lattice, in the pattern or outside it.
    fn tiles(&self, inside: bool) -> Vec<Tile> {
        let mut tiles = Vec::new();
        for (&shift, holds) in self.cosets.iter().zip(self.holds.chunks(self.tiling.map.face_count())) {
            let cells = (0..).zip(holds).filter(|&(_, &holds)| holds == inside);
            tiles.extend(cells.map(|(cell, _)| Tile { cell: Face(cell), shift }));
        }
        tiles
    }

    /// The share of the plane's area that it covers, summed tile by tile over so many copies of its period.
    pub(crate) fn share_of_plane(&self, copies: usize) -> f64 {
        let cells = self.tiling.map.face_count();
        let areas = |cell: Face| {
            let held = self.holds[cell.index()..].iter().step_by(cells).filter(|&&holds| holds).count();
            std::iter::repeat_n(self.tiling.tile_area(cell), held * copies)
        };
        let covered: f64 = self.tiling.map.faces().flat_map(areas).sum();
        covered / ((self.cosets.len() * copies) as f64 * self.tiling.period_area())
    }

    /// The symmetries of the tiling that keep the pattern.
    pub fn group(&self) -> SymmetryGroup<'a> {
        // They keep the other tiles too, and the smaller set shows sooner what fails.
        let inside = 2 * self.holds.iter().filter(|&&holds| holds).count() <= self.holds.len();
        let tiles = self.tiles(inside);
        let keeps =
            |isometry: &Isometry| tiles.iter().all(|&tile| self.contains(isometry.apply(tile)) == inside);

        let symmetries = self.tiling.symmetries();
        let mut translations = self.lattice;
        for &then in &self.cosets {
            if !translations.contains(then) && keeps(&Isometry { symmetry: &symmetries[0], then }) {
                translations.include(then);
            }
        }

        // A symmetry that keeps the translations keeps the pattern if it keeps one period of it.
        let basis = translations.basis();
        let shifts = translations.cosets().unwrap_or_default();
        let mut cosets = vec![Isometry { symmetry: &symmetries[0], then: Shift::ZERO }];
        for symmetry in &symmetries[1..] {
            if basis.iter().all(|&shift| translations.contains(symmetry.linear.apply(shift))) {
                cosets.extend(shifts.iter().map(|&then| Isometry { symmetry, then }).find(keeps));
            }
        }
        SymmetryGroup { translations, cosets }
    }

    /// The distinct sizes of the holes, in tiles and in rising order. A hole is a set of tiles outside
    /// the pattern that is joined by edges.
    ///
    /// The pattern must be joined by edges too. Then paths along two of its translations make a
    /// grid that no hole can cross, so every hole is finite and meets none of its own translates.
    pub(crate) fn hole_sizes(&self) -> Vec<u32> {
        let map = &self.tiling.map;
        let cells = map.face_count();
        let mut filled = self.holds.clone();
        let mut sizes = Vec::new();
        let mut stack = Vec::new();
        for first in 0..filled.len() {
            if std::mem::replace(&mut filled[first], true) {
                continue;
            }
            let mut size = 0;
            stack.push((first / cells, Face((first % cells) as u32)));
            while let Some((coset, cell)) = stack.pop() {
                size += 1;
                for dart in map.darts_of(cell) {
                    let next = map.across(dart);
                    let coset = match self.tiling.shift[dart.index()] {
                        Shift::ZERO => coset,
                        shift => self.lattice.coset_number(self.cosets[coset] + shift),
                    };
                    if !std::mem::replace(&mut filled[coset * cells + next.index()], true) {
                        stack.push((coset, next));
                    }
                }
            }
            sizes.push(size);
        }
        sizes.sort_unstable();
        sizes.dedup();
        sizes
    }
}
