//! Shortest routes: sequences of rolls in the plane.

use super::{Position, Rolling, Stance, Start};
use crate::error::{Result, ensure, fault};
use crate::limits;
use crate::map::Face;
use crate::tiling::Tile;
use itertools::Itertools;
use pathfinding::prelude::bfs;

/// Where a route is to end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Destination {
    /// On this tile, in any orientation.
    Tile(Tile),
    /// On this tile, with this face and side.
    Stance(Stance),
    /// On this tile with this face down, turned anyhow.
    Face(Tile, Face),
}

/// One roll of a route.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The side of the tile that the solid leaves.
    pub over: usize,
    /// How it lands.
    pub to: Stance,
}

impl Rolling {
    /// A shortest route from a start in the period at (0,0), or `None` if there is no route.
    ///
    /// ```
    /// use rollatlas_core::{Destination, Face, Rolling, Shift, Solid, Stance, Start, Tile, Tiling};
    ///
    /// let die = Rolling::new(&Solid::find("cube")?, &Tiling::find("4.4.4.4")?)?;
    /// let start = Start { cell: Face(0), face: Face(0), side: 0 };
    /// let tile = Tile { cell: Face(0), shift: Shift(0, 0) };
    /// let turned = |side| Destination::Stance(Stance { tile, face: Face(0), side });
    /// // It can come back turned by a half, but not by a quarter.
    /// assert_eq!(die.route(start, turned(2))?.map(|moves| moves.len()), Some(6));
    /// assert_eq!(die.route(start, turned(1))?, None);
    /// # Ok::<(), rollatlas_core::Error>(())
    /// ```
    pub fn route(&self, start: Start, to: Destination) -> Result<Option<Vec<Move>>> {
        self.route_from(self.pair().position(start)?, to)
    }

    /// A shortest route from a position anywhere in the plane.
    pub fn route_from(&self, from: Position, to: Destination) -> Result<Option<Vec<Move>>> {
        let ends: Vec<Position> = match to {
            Destination::Tile(tile) => {
                self.pair().check_cell(tile.cell)?;
                self.darts_on(tile.cell).iter().map(|&dart| Position { tile, dart }).collect()
            }
            Destination::Stance(stance) => vec![self.pair().position_of(stance)?],
            Destination::Face(tile, face) => {
                self.pair().check_cell(tile.cell)?;
                let darts =
                    self.darts_on(tile.cell).iter().filter(|&&dart| self.pair().solid.map.face(dart) == face);
                let ends: Vec<Position> = darts.map(|&dart| Position { tile, dart }).collect();
                // Where there is none, this says why.
                if ends.is_empty() {
                    vec![self.pair().position_of(Stance { tile, face, side: 0 })?]
                } else {
                    ends
                }
            }
        };
        let periods = |end: &Position| end.tile.shift.0.unsigned_abs().max(end.tile.shift.1.unsigned_abs());
        ensure!(
            ends.iter().all(|end| periods(end) as usize <= limits::ROUTE_POSITIONS),
            TooLarge: "the goal lies beyond the limit of {} periods", limits::ROUTE_POSITIONS
        );
        // The lattice decides first whether there is a way, because a search of the plane would not end.
        if !ends.iter().any(|&end| self.connects(from, end)) {
            return Ok(None);
        }

        let (pair, mut searched) = (self.pair(), 0);
        let rolls = |&from: &Position| {
            searched += 1;
            pair.rolls(from).map(|(_, to)| to).take(if searched < limits::ROUTE_POSITIONS {
                usize::MAX
            } else {
                0
            })
        };
        let positions = bfs(&from, rolls, |at| at.tile == ends[0].tile && ends.contains(at)).ok_or_else(|| {
            fault!(TooLarge: "the goal can be reached, but lies beyond the limit of {} positions searched", limits::ROUTE_POSITIONS)
        })?;
        let between = |(&from, &to)| {
            Some(Move { over: pair.rolls(from).find(|roll| roll.1 == to)?.0, to: pair.stance_of(to) })
        };
        Ok(positions.iter().tuple_windows().map(between).collect())
    }
}
