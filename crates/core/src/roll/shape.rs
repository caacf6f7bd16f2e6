//! The shape of a component's area (Baes, section 6.6): its wallpaper group, its holes, its share of
//! the floor, and a band's width.

use super::{Class, Component, Rolling};
use crate::lattice::Lattice;
use crate::shapes::rounded;
use crate::tiling::{Cell, Pattern, Tile, Tiling, Wallpaper};

/// What does not apply to the area's class is `None`.
#[derive(Clone)]
pub(crate) struct AreaShape {
    pub symmetry: Option<Wallpaper>,
    pub holes: Option<Vec<u32>>,
    pub area_density: f64,
}

impl AreaShape {
    /// Of these tiles, one of each class modulo the lattice, and their translates. A period of the
    /// states holds so many `copies` of them. A share such as 97/128 lies half way between two roundings, so its
    /// last decimal depends on the sum, which is always taken over that period.
    pub fn of(tiling: &Tiling, lattice: Lattice, tiles: &[Tile], copies: usize) -> AreaShape {
        let pattern = Pattern::new(tiling, lattice, tiles.iter().copied());
        AreaShape {
            symmetry: pattern.as_ref().map(|pattern| pattern.group().wallpaper()),
            holes: pattern.as_ref().map(Pattern::hole_sizes),
            area_density: pattern.as_ref().map_or(0.0, |pattern| rounded(pattern.share_of_plane(copies))),
        }
    }

    /// Of all the tiles of some cells.
    pub fn of_cells(tiling: &Tiling, holds: impl Fn(Cell) -> bool) -> AreaShape {
        let cells = tiling.map.faces().filter(|&cell| holds(cell));
        AreaShape::of(
            tiling,
            Lattice::WHOLE,
            &Vec::from_iter(cells.map(|cell| Tile { cell, ..Tile::ORIGIN })),
            1,
        )
    }

    pub fn largest_hole(&self) -> Option<u32> {
        self.holes.as_ref().map(|sizes| sizes.last().copied().unwrap_or(0))
    }
}

impl Rolling {
    /// The tiles that the component reaches from its start, one of each class modulo its lattice.
    fn tiles_of(&self, component: &Component) -> impl Iterator<Item = Tile> {
        let own = self.super_position(component.position).component;
        self.tiling.map.faces().flat_map(move |cell| {
            let visits = self.visits(cell).iter().filter(move |visit| visit.component == own);
            visits.map(move |visit| Tile { cell, shift: visit.offset })
        })
    }

    pub(crate) fn shape(&self, component: &Component) -> AreaShape {
        // A plane or quasi area holds all the tiles of a cell or none, however its states repeat.
        if component.class >= Class::Quasi {
            return AreaShape::of_cells(&self.tiling, |cell| !self.darts_on(cell).is_empty());
        }
        AreaShape::of(&self.tiling, component.lattice, &Vec::from_iter(self.tiles_of(component)), 1)
    }

    /// The width of the narrowest strip that holds a band, where the longest side is 1.
    pub fn width(&self, component: &Component) -> Option<f64> {
        let [along] = component.lattice.basis()[..] else { return None };
        let tiling = &self.tiling;
        let along = tiling.vector(along).normalize();
        let mut low = f64::INFINITY;
        let mut high = f64::NEG_INFINITY;
        for corner in self.tiles_of(component).flat_map(|tile| tiling.polygon(tile)) {
            low = low.min(along.perp(&corner));
            high = high.max(along.perp(&corner));
        }
        Some(rounded(high - low))
    }
}
