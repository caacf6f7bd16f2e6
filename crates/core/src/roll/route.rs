//! Shortest routes: sequences of rolls on a tiling or on a patch.

use super::{Fit, Position, Rolling, Rule, Stance, Start, check_cell};
use crate::error::{Result, ensure, fault};
use crate::floor::Floor;
use crate::limits;
use crate::map::{Dart, Face};
use crate::solid::Solid;
use crate::tiling::Tile;
use itertools::Itertools;
use pathfinding::prelude::bfs;
use serde::Serialize;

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

impl Destination {
    /// As users give it: a tile, perhaps followed by a face, and then by its side.
    pub fn new(tile: Tile, rest: &[u32]) -> Option<Destination> {
        match *rest {
            [] => Some(Destination::Tile(tile)),
            [face] => Some(Destination::Face(tile, Face(face))),
            [face, side] => Some(Destination::Stance(Stance { tile, face: Face(face), side })),
            _ => None,
        }
    }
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

/// The answer to a search for a route, as JSON has it.
#[derive(Debug, Clone, Serialize)]
pub struct RouteAnswer {
    reachable: bool,
    moves: Option<Vec<usize>>,
    /// After each move the cell, on a tiling its shift, the face and the side.
    positions: Option<Vec<Vec<i32>>>,
}

impl RouteAnswer {
    /// There are no moves if there is no way.
    pub fn new(floor: &dyn Floor, moves: Option<&[Move]>) -> RouteAnswer {
        let numbers = |&Move { to: Stance { tile, face, side }, .. }: &Move| {
            let shift = if floor.is_patch() { &[][..] } else { &[tile.shift.0, tile.shift.1] };
            [&[tile.cell.0 as i32], shift, &[face.0 as i32, side as i32]].concat()
        };
        RouteAnswer {
            reachable: moves.is_some(),
            moves: moves.map(|moves| moves.iter().map(|step| step.over).collect()),
            positions: moves.map(|moves| moves.iter().map(numbers).collect()),
        }
    }
}

/// A solid on a floor, at the size at which it does best, and with all its states searched.
pub trait Searched {
    /// What rolls, what it rolls on, and which darts lie on which.
    fn setting(&self) -> (&Solid, &dyn Floor, &Fit);

    /// The start that does best. There is none if no face fits.
    fn best_position(&self) -> Option<Position>;

    /// A test of whether the solid gets from this position to a tile.
    fn reaches(&self, from: Position) -> Result<Box<dyn Fn(Tile) -> bool>>;

    /// The positions along a shortest way to a tile, with one of these darts on its side 0.
    fn way(&self, from: Position, to: Tile, darts: &[Dart]) -> Result<Option<Vec<Position>>>;

    /// The rule of fit.
    fn rule(&self) -> Rule;

    /// The position of this start, or else of the best.
    fn position_or_best(&self, start: Option<Start>) -> Result<Option<Position>> {
        let (solid, floor, fit) = self.setting();
        start.map_or_else(|| Ok(self.best_position()), |start| fit.position(solid, floor, start).map(Some))
    }

    /// A shortest route from any position, or `None` if there is no route.
    fn route_from(&self, from: Position, to: Destination) -> Result<Option<Vec<Move>>> {
        let (solid, floor, fit) = self.setting();
        let (tile, darts) = match to {
            Destination::Tile(tile) => {
                check_cell(floor, tile.cell)?;
                let shape = fit.of_side(floor, floor.map().dart(tile.cell, 0));
                (tile, solid.map.darts().filter(|&dart| fit.of_dart(solid, dart) == shape).collect())
            }
            Destination::Face(tile, face) => (tile, fit.darts_lying(solid, floor, face, tile.cell)?),
            Destination::Stance(stance) => {
                (stance.tile, vec![fit.position(solid, floor, stance.start())?.dart])
            }
        };
        let between = |(from, to): (Position, Position)| {
            let leads_there = |(side, edge)| {
                floor.across(from.tile, side) == Some(to.tile)
                    && fit.roll(solid, floor, from.dart, edge) == Some(to.dart)
            };
            Some(Move {
                over: floor.map().darts_of(from.tile.cell).enumerate().position(leads_there)?,
                to: to.stance(solid),
            })
        };
        Ok(self
            .way(from, tile, &darts)?
            .and_then(|way| way.into_iter().tuple_windows().map(between).collect()))
    }
}

impl Searched for Rolling {
    fn setting(&self) -> (&Solid, &dyn Floor, &Fit) {
        (self.pair().solid, self.pair().tiling, self.pair().fit)
    }

    fn rule(&self) -> Rule {
        self.ground.rule
    }

    fn best_position(&self) -> Option<Position> {
        self.best_start()
    }

    fn reaches(&self, from: Position) -> Result<Box<dyn Fn(Tile) -> bool>> {
        let area = self.area_from(from);
        Ok(Box::new(move |tile| area.coverage(tile).is_some()))
    }

    fn way(&self, from: Position, tile: Tile, darts: &[Dart]) -> Result<Option<Vec<Position>>> {
        let most = limits::ROUTE_POSITIONS;
        let periods = tile.shift.0.unsigned_abs().max(tile.shift.1.unsigned_abs());
        ensure!(periods as usize <= most, TooLarge: "the goal lies beyond the limit of {most} periods");
        // The lattice decides first whether there is a way, because a search of the plane would not end.
        if !darts.iter().any(|&dart| self.connects(from, Position { tile, dart })) {
            return Ok(None);
        }
        let (pair, mut searched) = (self.pair(), 0);
        let rolls = |&from: &Position| {
            searched += 1;
            pair.rolls(from).map(|(_, to)| to).take(if searched < most { usize::MAX } else { 0 })
        };
        let way = bfs(&from, rolls, |at| at.tile == tile && darts.contains(&at.dart));
        way.map(Some).ok_or_else(|| fault!(TooLarge: "the goal can be reached, but lies beyond the limit of {most} positions searched"))
    }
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
}
