//! What a solid rolls on: a periodic tiling, or a finite patch, whose tiles are cells without a shift.

use crate::lattice::Shift;
use crate::patch::Patch;
use crate::shapes::{Polygon, Polygons, Vec2};
use crate::tiling::{Tile, Tiling};

/// A floor as what it is, for the little that differs between the two.
#[derive(Clone, Copy)]
pub enum FloorKind<'a> {
    /// It repeats in two directions.
    Periodic(&'a Tiling),
    /// It ends at a rim.
    Patch(&'a Patch),
}

/// Tiles that lie edge to edge in the plane.
pub trait Floor: Polygons + Send + Sync {
    /// The tiling or the patch that it is.
    fn kind(&self) -> FloorKind<'_>;

    /// A tiling's id, or a patch's name.
    fn id(&self) -> &str;

    /// The tile across a side, unless that is on the rim.
    fn across(&self, tile: Tile, side: usize) -> Option<Tile>;

    /// A tile's corners, counter-clockwise from the start of its side 0.
    fn tile_polygon(&self, tile: Tile) -> Polygon;

    /// The centre of a tile.
    fn tile_centre(&self, tile: Tile) -> Vec2;
}

impl dyn Floor + '_ {
    /// Whether it ends at a rim.
    pub fn is_patch(&self) -> bool {
        matches!(self.kind(), FloorKind::Patch(_))
    }

    /// The number of a tile's sides.
    pub fn sides(&self, tile: Tile) -> usize {
        self.map().sides(tile.cell)
    }

    /// The tiles that share a side with this one.
    pub fn neighbours(&self, tile: Tile) -> impl Iterator<Item = Tile> {
        (0..self.sides(tile)).filter_map(move |side| self.across(tile, side))
    }
}

impl Floor for Tiling {
    fn kind(&self) -> FloorKind<'_> {
        FloorKind::Periodic(self)
    }

    fn id(&self) -> &str {
        &self.id
    }

    fn across(&self, tile: Tile, side: usize) -> Option<Tile> {
        Some(self.neighbour(tile, side).0)
    }

    fn tile_polygon(&self, tile: Tile) -> Polygon {
        self.polygon(tile)
    }

    fn tile_centre(&self, tile: Tile) -> Vec2 {
        self.centre(tile)
    }
}

impl Floor for Patch {
    fn kind(&self) -> FloorKind<'_> {
        FloorKind::Patch(self)
    }

    fn id(&self) -> &str {
        self.name()
    }

    fn across(&self, tile: Tile, side: usize) -> Option<Tile> {
        let dart = self.map.dart(tile.cell, side);
        (!self.is_rim(dart)).then(|| Tile { cell: self.map.across(dart), shift: Shift::ZERO })
    }

    fn tile_polygon(&self, tile: Tile) -> Polygon {
        self.polygon(tile.cell).to_vec()
    }

    fn tile_centre(&self, tile: Tile) -> Vec2 {
        self.centre(tile.cell)
    }
}
