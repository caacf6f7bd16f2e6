//! What a search reaches, and the search of the solid divided by its [rotations](super::rotations).
//!
//! The rotations of the solid take components to components. A *family* is one orbit of them. Its members have the
//! same area, lattice and class, so one search stands for them all. It keeps one state for each cell and orbit of darts.

use super::Position;
use super::moves::{Ground, Moves, NO_SIDE};
use super::rotations::{Voltage, Voltages};
use crate::lattice::{Lattice, Shift};
use crate::map::Dart;
use crate::tiling::{Cell, Tile};
use std::ops::Range;

const UNSEEN: u32 = u32::MAX;

/// A position that a search has reached, from the start of its family in the period at (0,0).
#[derive(Clone, Copy)]
pub struct Visit {
    pub position: Position,
    pub family: u32,
    /// The side by which it was entered, or one that no tile has.
    entry: u32,
}

/// Components that rotations of the solid take to each other.
pub struct Family {
    /// The run of the visits that the search of one member has made. The first is that member's start.
    pub visits: Range<usize>,
    /// The run of the voltages that keep that member. The first is the identity.
    pub voltages: Range<usize>,
    pub lattice: Lattice,
}

/// The families that have been found, in the order of their starts.
pub struct Families {
    pub all: Vec<Family>,
    pub visits: Vec<Visit>,
    pub voltages: Vec<Voltage>,
    /// By cell, the place in `places` of its first orbit.
    firsts: Vec<u32>,
    /// By cell and orbit, the place in `visits`.
    places: Vec<u32>,
}

/// How far a search goes.
#[derive(Clone, Copy, PartialEq)]
pub enum Within {
    /// It finds components.
    Plane,
    /// It finds super-positions.
    Period,
}

impl Families {
    pub fn none(moves: &Moves, ground: &Ground) -> Families {
        let mut count = 0;
        let first = |cell| {
            let next = count + moves.orbits(ground.shape(cell)).len() as u32;
            std::mem::replace(&mut count, next)
        };
        let firsts = ground.tiling.map.faces().map(first).collect();
        let (visits, places) = (Vec::with_capacity(count as usize), vec![UNSEEN; count as usize]);
        Families {
            all: Vec::with_capacity(count as usize / 4),
            visits,
            voltages: vec![(0, Shift::ZERO)],
            firsts,
            places,
        }
    }

    /// All families, in the order of their least states.
    pub fn of(moves: &Moves, ground: &Ground, within: Within) -> Families {
        let (mut found, mut voltages) = (Families::none(moves, ground), Voltages::new(&moves.rotations));
        for cell in ground.tiling.map.faces() {
            for (slot, &dart) in (found.firsts[cell.index()] as usize..).zip(moves.orbits(ground.shape(cell)))
            {
                if found.places[slot] == UNSEEN {
                    found.search(moves, ground, within, (cell, dart), &mut voltages);
                }
            }
        }
        found
    }

    /// The super-positions of these states.
    pub fn within_period(moves: &Moves, ground: &Ground, starts: impl Iterator<Item = Position>) -> Families {
        let (mut found, mut voltages) = (Families::none(moves, ground), Voltages::new(&moves.rotations));
        starts.for_each(|Position { tile, dart }| {
            if found.places[found.slot(moves, tile.cell, dart)] == UNSEEN {
                found.search(moves, ground, Within::Period, (tile.cell, dart), &mut voltages);
            }
        });
        found
    }

    fn slot(&self, moves: &Moves, cell: Cell, dart: Dart) -> usize {
        self.firsts[cell.index()] as usize + moves.orbit(dart)
    }

    /// Adds a position to the family that is being searched.
    #[inline]
    pub fn add_visit(&mut self, moves: &Moves, position: Position) {
        let slot = self.slot(moves, position.tile.cell, position.dart);
        self.places[slot] = self.visits.len() as u32;
        self.visits.push(Visit { position, family: self.all.len() as u32, entry: NO_SIDE });
    }

    /// Ends the family whose visits begin at `first`.
    #[inline]
    pub fn add_family(&mut self, first: usize, voltages: &[Voltage], lattice: Lattice) {
        // Most have the identity alone, and share it.
        let mut kept = 0..1;
        if voltages.len() > 1 {
            kept = self.voltages.len()..self.voltages.len() + voltages.len();
            self.voltages.extend(voltages);
        }
        self.all.push(Family { visits: first..self.visits.len(), voltages: kept, lattice });
    }

    /// Adds the family of a state that has not been visited.
    fn search(
        &mut self,
        moves: &Moves,
        ground: &Ground,
        within: Within,
        (cell, dart): (Cell, Dart),
        voltages: &mut Voltages,
    ) {
        let first = self.visits.len();
        self.add_visit(moves, Position { tile: Tile { cell, shift: Shift::ZERO }, dart });
        let (visits, firsts, places, mut read) =
            (&mut self.visits, &self.firsts[..], &mut self.places[..], first);
        while let Some(&Visit { position: Position { tile, dart }, family, entry }) = visits.get(read) {
            read += 1;
            for (side, dart, orbit) in moves.rolls(dart, ground.sides(tile.cell), entry) {
                if within == Within::Period && side.shift != Shift::ZERO {
                    continue;
                }
                let position =
                    Position { tile: Tile { cell: side.cell, shift: tile.shift + side.shift }, dart };
                let place = &mut places[firsts[side.cell.index()] as usize + orbit];
                if *place == UNSEEN {
                    *place = visits.len() as u32;
                    visits.push(Visit { position, family, entry: side.entry });
                // Each loop is met from both ends, and the later one is enough.
                } else if let Some(Visit { position: known, .. }) =
                    visits[..read].get(*place as usize).filter(|known| known.position != position)
                {
                    voltages.include((
                        moves.rotations.between(known.dart, dart),
                        position.tile.shift - known.tile.shift,
                    ));
                }
            }
        }
        self.add_family(first, &voltages.members, voltages.lattice);
        voltages.clear();
    }

    /// The visit of a state's cell and orbit, which must have been searched.
    #[inline]
    pub fn visit(&self, moves: &Moves, cell: Cell, dart: Dart) -> Visit {
        self.visits[self.places[self.slot(moves, cell, dart)] as usize]
    }

    pub fn positions(&self, family: &Family) -> impl Iterator<Item = Position> + Clone {
        self.visits[family.visits.clone()].iter().map(|visit| visit.position)
    }

    /// The start of the member that was searched. It is the least state of the whole family.
    pub fn start(&self, family: &Family) -> Position {
        self.visits[family.visits.start].position
    }

    pub fn voltages(&self, family: &Family) -> &[Voltage] {
        &self.voltages[family.voltages.clone()]
    }

    /// The translations by which a family's area repeats. That may be sooner than its states do.
    pub fn translations(&self, family: &Family) -> Lattice {
        let mut translations = family.lattice;
        self.voltages(family)[1..].iter().for_each(|&(_, shift)| translations.include(shift));
        translations
    }
}
