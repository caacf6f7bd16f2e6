//! Rolling a solid on a tiling (Baes, chapters 2 and 3), in integers alone.
//!
//! [`definition`] says which rolls are valid and which class a component has. Three [`Method`]s search by it, and
//! check each other. A [`Classifier`] gives many verdicts, and a [`Rolling`] all else about one pair.

mod area;
mod certificate;
mod classifier;
mod components;
pub mod definition;
mod detailed;
mod families;
mod fast;
mod fit;
mod footprint;
mod inspection;
mod moves;
mod plain;
mod properties;
mod report;
mod rolling;
mod rotations;
mod route;
mod share;
mod verdict;

#[cfg(test)]
mod irregular_tests;
#[cfg(test)]
mod property_tests;
#[cfg(test)]
mod shape_tests;
#[cfg(test)]
mod tests;

pub use crate::shapes::NearMiss;
pub use area::{Area, Coverage};
pub use certificate::Certificate;
pub use classifier::{Classifier, Method, classify};
pub use components::{Component, ComponentKind, Member, UnboundedComponents};
pub use detailed::SuperPosition;
pub use fast::Glimpse;
pub use fit::{Fit, Rule, check_cell};
pub use inspection::Inspection;
pub use moves::Ground;
pub use properties::Properties;
pub use report::Report;
pub use rolling::Rolling;
pub use route::{Destination, Move, RouteAnswer, Searched};
pub use share::Share;
pub use verdict::{Class, Verdict};

use crate::error::Result;
use crate::map::{Dart, Face};
use crate::solid::Solid;
use crate::tiling::{Cell, Tile, Tiling};
use serde::{Deserialize, Serialize};
use std::fmt;

/// A tile, and the solid's dart that lies on its side 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// Where the solid stands.
    pub tile: Tile,
    /// How it stands there.
    pub dart: Dart,
}

impl Position {
    /// The position as users name it.
    pub fn stance(self, solid: &Solid) -> Stance {
        Stance { tile: self.tile, face: solid.map.face(self.dart), side: solid.map.side(self.dart) as u32 }
    }
}

impl Stance {
    /// Its state, which leaves out the shift.
    pub fn start(self) -> Start {
        Start { cell: self.tile.cell, face: self.face, side: self.side }
    }
}

/// A state as users name it: on this cell lies this face, with this side on the cell's side 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "(Cell, Face, u32)", from = "(Cell, Face, u32)")]
pub struct Start {
    /// The cell of the period.
    pub cell: Cell,
    /// The face that is down.
    pub face: Face,
    /// The side of the face that lies on the cell's side 0.
    pub side: u32,
}

/// A position as users name it: like a [`Start`], but on any tile of the plane.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stance {
    /// The tile that the solid stands on.
    pub tile: Tile,
    /// The face that is down.
    pub face: Face,
    /// The side of the face that lies on the tile's side 0.
    pub side: u32,
}

impl From<(Cell, Face, u32)> for Start {
    fn from((cell, face, side): (Cell, Face, u32)) -> Start {
        Start { cell, face, side }
    }
}

impl From<Start> for (Cell, Face, u32) {
    fn from(start: Start) -> (Cell, Face, u32) {
        (start.cell, start.face, start.side)
    }
}

impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({},{},{})", self.cell.0, self.face.0, self.side)
    }
}

/// A solid and a tiling: the rule of rolling, with nothing worked out.
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    /// What rolls.
    pub solid: &'a Solid,
    /// What it rolls on.
    pub tiling: &'a Tiling,
    /// Which darts lie on which.
    pub fit: &'a Fit,
}

impl<'a> Pair<'a> {
    /// Whether the solid can stand on the cell with this dart on its side 0.
    #[inline]
    pub fn lies(&self, dart: Dart, cell: Cell) -> bool {
        self.fit.of_dart(self.solid, dart) == self.fit.of_side(self.tiling, self.tiling.map.dart(cell, 0))
    }

    /// Whether the face can lie on the cell, turned in some way.
    pub fn fits(&self, face: Face, cell: Cell) -> bool {
        self.solid.map.sides(face) == self.tiling.map.sides(cell)
            && self.solid.map.darts_of(face).any(|dart| self.lies(dart, cell))
    }

    /// Rolls over one side of the tile, if the next face has the shape of the next tile.
    #[inline]
    pub fn roll(&self, from: Position, side: usize) -> Option<Position> {
        let dart =
            self.fit.roll(self.solid, self.tiling, from.dart, self.tiling.map.dart(from.tile.cell, side))?;
        Some(Position { tile: self.tiling.neighbour(from.tile, side).0, dart })
    }

    /// Every valid roll: the side crossed and the position reached.
    #[inline]
    pub fn rolls(self, from: Position) -> impl Iterator<Item = (usize, Position)> + 'a {
        (0..self.tiling.map.sides(from.tile.cell))
            .filter_map(move |side| Some((side, self.roll(from, side)?)))
    }

    /// The position's state, as users name it.
    pub fn start_of(&self, position: Position) -> Start {
        position.stance(self.solid).start()
    }

    /// The position in the supertile at (0,0), if there is such a state.
    pub fn position(&self, start: Start) -> Result<Position> {
        self.fit.position(self.solid, self.tiling, start)
    }
}
