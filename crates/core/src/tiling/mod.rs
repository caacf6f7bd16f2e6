//! Periodic edge-to-edge tilings, by regular polygons or by any others.
//!
//! Every tiling, enumerated or imported, takes one road: a Delaney-Dress [`Symbol`], made
//! minimal and canonical as a [`Form`], then unrolled into one primitive period as a [`Tiling`].
//! The numbering of cells, the supertile and the period's basis therefore depend on the form alone.

pub mod enumerate;
mod form;
pub(crate) mod glue;
mod irregular;
pub(crate) mod joiner;
mod pattern;
mod period;
mod point;
mod symbol;
mod symmetry;
mod unroll;
mod vertex;
mod wallpaper;

pub use crate::shapes::Vec2;
pub use form::{Form, Hand};
pub use pattern::Pattern;
pub(crate) use point::{FULL_TURN, HALF_TURN, exterior_angle, polygon};
pub use point::{Point, coordinates};
pub use symbol::{EDGE, FACE, Symbol, VERTEX, chambers};
pub use symmetry::Linear;
pub(crate) use symmetry::Symmetry;
pub use vertex::VertexType;
pub use wallpaper::{Isometry, SymmetryGroup, Wallpaper};

use crate::lattice::Shift;
use crate::map::{Dart, Face, Map};
use crate::shapes::{self};
use std::sync::{Arc, OnceLock};

/// The polygons that occur in edge-to-edge tilings of the plane.
pub const TILE_SIZES: [usize; 5] = [3, 4, 6, 8, 12];

/// A tile of the supertile.
pub type Cell = Face;

/// A tile of the plane: a cell of the supertile at `shift`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile {
    /// Its cell of the period.
    pub cell: Cell,
    /// The period that it lies in.
    pub shift: Shift,
}

impl From<Cell> for Tile {
    /// The cell's tile in the period at (0,0), or on a patch.
    fn from(cell: Cell) -> Tile {
        Tile { cell, shift: Shift::ZERO }
    }
}

impl Tile {
    /// Cell 0 of the period at (0,0).
    pub const ORIGIN: Tile = Tile { cell: Face(0), shift: Shift::ZERO };
}

/// Where a polygon lies: its corner 0, and the direction of its side 0 in 24ths of a turn.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Placement {
    pub corner: Vec2,
    pub direction: u8,
}

/// A periodic edge-to-edge tiling.
///
/// It holds one primitive period: a map on the torus whose darts know the shift that crossing them causes.
#[derive(Debug, Clone)]
pub struct Tiling {
    pub(crate) id: String,
    /// What it was unrolled from.
    pub form: Form,
    /// Cells run counter-clockwise seen from above.
    pub map: Map,
    /// For each dart, the period that lies across it.
    pub shift: Vec<Shift>,
    /// Of each cell, if they are regular.
    pub(crate) placement: Vec<Placement>,
    /// A reduced, right-handed basis of the translations.
    pub period: [Vec2; 2],
    /// Clones share them.
    symmetries: Arc<OnceLock<Vec<Symmetry>>>,
}

impl Tiling {
    /// Its id in every table, such as `3u15`.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The number of cells in its primitive period.
    pub fn cells(&self) -> usize {
        self.map.face_count()
    }

    /// Its distinct vertex types, such as `3^6;3^4.6`.
    pub fn vertex_types(&self) -> String {
        self.form.name()
    }

    /// The wallpaper group of all its symmetries.
    pub fn symmetry(&self) -> Wallpaper {
        self.group().wallpaper()
    }

    /// The number of its orbits of vertices.
    pub fn k(&self) -> u32 {
        self.form.vertex_types.len() as u32
    }

    /// Whether all its tiles are regular polygons.
    #[inline]
    pub fn is_regular(&self) -> bool {
        self.form.is_regular()
    }

    /// The area of a cell's tiles.
    pub fn tile_area(&self, cell: Cell) -> f64 {
        match &self.form.floor {
            Some(floor) => shapes::area(&floor.period.polygons[cell.index()]),
            None => point::tile_area(self.map.sides(cell)),
        }
    }

    /// The tile across `side`, and the side through which it is entered.
    #[inline]
    pub fn neighbour(&self, tile: Tile, side: usize) -> (Tile, usize) {
        let dart: Dart = self.map.dart(tile.cell, side);
        let shift = tile.shift + self.shift[dart.index()];
        (Tile { cell: self.map.across(dart), shift }, self.map.side(self.map.twin(dart)))
    }

    /// The tile across each side, in order.
    pub fn neighbours(&self, tile: Tile) -> impl Iterator<Item = Tile> {
        (0..self.map.sides(tile.cell)).map(move |side| self.neighbour(tile, side).0)
    }

    pub(crate) fn period_area(&self) -> f64 {
        self.period[0].perp(&self.period[1])
    }

    /// The area of a period, divided among its cells.
    pub fn mean_tile_area(&self) -> f64 {
        self.period_area() / self.map.face_count() as f64
    }

    /// The translation of the plane by this shift.
    pub fn vector(&self, shift: Shift) -> Vec2 {
        point::translation(self.period, shift)
    }

    /// The coordinates of a tile's [`polygon`](Tiling::polygon), or `None` if there is no such cell.
    pub fn corners(&self, tile: Tile) -> Option<Vec<[f64; 2]>> {
        (tile.cell.index() < self.cells()).then(|| self.polygon(tile).into_iter().map(Into::into).collect())
    }

    /// The corners of a tile, counter-clockwise from above. The longest side has length 1, and side i runs from
    /// corner i to the next.
    pub fn polygon(&self, tile: Tile) -> Vec<Vec2> {
        if let Some(floor) = &self.form.floor {
            return floor.period.polygons[tile.cell.index()]
                .iter()
                .map(|corner| corner + self.vector(tile.shift))
                .collect();
        }
        let Placement { corner, direction } = self.placement[tile.cell.index()];
        polygon(corner + self.vector(tile.shift), direction, self.map.sides(tile.cell))
    }

    /// The two ends of each side, in order.
    pub fn edges(&self, tile: Tile) -> impl Iterator<Item = [Vec2; 2]> {
        let corners = self.polygon(tile);
        (0..corners.len()).map(move |side| [corners[side], corners[(side + 1) % corners.len()]])
    }

    /// The centre of a tile.
    pub fn centre(&self, tile: Tile) -> Vec2 {
        if !self.is_regular() {
            return shapes::centre(&self.polygon(tile));
        }
        let Placement { corner, direction } = self.placement[tile.cell.index()];
        corner + self.vector(tile.shift) + point::to_centre(direction, self.map.sides(tile.cell))
    }

    /// A basis of the same lattice whose vectors are as short as can be in the plane.
    pub fn shortest_basis(&self, basis: &[Shift]) -> Vec<Shift> {
        match *basis {
            [u, v] => {
                point::gauss_reduce([u, v], |s| self.vector(s), |u, v, times| u - v * times as i32).to_vec()
            }
            _ => basis.to_vec(),
        }
    }
}

impl shapes::Polygons for Tiling {
    fn noun(&self) -> &'static str {
        "cell"
    }

    #[inline]
    fn map(&self) -> &Map {
        &self.map
    }

    #[inline]
    fn shape(&self, dart: Dart) -> u32 {
        self.form.floor.as_ref().map_or_else(|| self.map.size(dart) as u32, |floor| floor.shape[dart.index()])
    }

    fn shapes(&self) -> Option<&shapes::Shapes> {
        self.form.floor.as_ref().map(|floor| &floor.shapes)
    }
}
