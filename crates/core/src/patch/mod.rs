//! Finite patches of a floor, which need not repeat.
//!
//! A patch has the darts and the shapes of a periodic floor. A side that no other tile shares is on
//! the *rim*, and is its own twin.

mod aperiodic;
mod glue;
mod loners;
mod rim;

#[cfg(test)]
mod tests;

pub use aperiodic::Aperiodic;
pub use loners::have_neighbours;

use crate::error::Result;
use crate::map::{Dart, Map};
use crate::shapes::{self, Polygon, Precision, Shapes, Vec2};
use crate::tiling::Cell;
use std::collections::VecDeque;

/// Finitely many tiles, edge to edge. They are numbered in the order given.
#[derive(Debug, Clone)]
pub struct Patch {
    name: String,
    /// Tiles run counter-clockwise seen from above.
    pub map: Map,
    polygons: Vec<Polygon>,
    shapes: Shapes,
    /// The shape of each dart.
    shape: Vec<u32>,
    doubles: usize,
}

impl Patch {
    /// The polygons may have any scale and either winding. One that repeats an earlier one is left out.
    pub fn new(name: &str, polygons: Vec<Polygon>, precision: Precision) -> Result<Patch> {
        let given = polygons.len();
        let glued = glue::Glued::new(polygons, precision)?;
        glued.check_rim()?;
        let glue::Glued { map, mut polygons, numbers, longest, precision, .. } = glued;
        polygons.iter_mut().flatten().for_each(|corner| *corner /= longest);
        let (shapes, chambers) = Shapes::of(&polygons, precision.scaled(1.0 / longest), |tile| {
            format!("polygon {}", numbers[tile])
        })?;
        let shape = chambers.into_iter().step_by(2).collect();
        Ok(Patch { name: name.into(), doubles: given - polygons.len(), map, polygons, shapes, shape })
    }

    /// The name of its generator or its file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of its tiles.
    pub fn tiles(&self) -> usize {
        self.map.face_count()
    }

    /// The number of polygons that were left out because they repeat another.
    pub fn doubles(&self) -> usize {
        self.doubles
    }

    /// The corners of a tile, counter-clockwise from above. The patch's longest side has length 1, and side i
    /// runs from corner i to the next.
    pub fn polygon(&self, tile: Cell) -> &[Vec2] {
        &self.polygons[tile.index()]
    }

    /// The centre of a tile.
    pub fn centre(&self, tile: Cell) -> Vec2 {
        shapes::centre(self.polygon(tile))
    }

    /// Whether no other tile shares this side.
    #[inline]
    pub fn is_rim(&self, dart: Dart) -> bool {
        self.map.twin(dart) == dart
    }

    /// Whether the tile has a side on the rim.
    pub fn is_at_rim(&self, tile: Cell) -> bool {
        self.map.darts_of(tile).any(|dart| self.is_rim(dart))
    }

    /// For each tile, the fewest steps over sides to a tile at the rim.
    pub fn depths(&self) -> Vec<u32> {
        let mut depths = vec![u32::MAX; self.tiles()];
        self.spread(self.map.faces().filter(|&tile| self.is_at_rim(tile)).collect(), &mut depths);
        depths
    }

    /// The number of its parts that share no side with each other.
    pub fn parts(&self) -> usize {
        let mut steps = vec![u32::MAX; self.tiles()];
        let mut parts = 0;
        for tile in self.map.faces() {
            if steps[tile.index()] == u32::MAX {
                self.spread([tile].into(), &mut steps);
                parts += 1;
            }
        }
        parts
    }

    /// Counts the steps from these tiles to all that are joined to them and have no count yet.
    fn spread(&self, mut queue: VecDeque<Cell>, steps: &mut [u32]) {
        queue.iter().for_each(|tile| steps[tile.index()] = 0);
        while let Some(tile) = queue.pop_front() {
            for next in self.map.darts_of(tile).map(|dart| self.map.across(dart)) {
                if steps[next.index()] == u32::MAX {
                    steps[next.index()] = steps[tile.index()] + 1;
                    queue.push_back(next);
                }
            }
        }
    }
}

impl shapes::Polygons for Patch {
    fn noun(&self) -> &'static str {
        "tile"
    }

    #[inline]
    fn map(&self) -> &Map {
        &self.map
    }

    #[inline]
    fn shape(&self, dart: Dart) -> u32 {
        self.shape[dart.index()]
    }

    fn shapes(&self) -> Option<&Shapes> {
        Some(&self.shapes)
    }

    fn are_regular(&self) -> bool {
        self.shapes.are_regular()
    }
}
