//! The detailed route: the super-position graph of the unreduced solid (Baes, definition 54).
//!
//! A super-position is a connected set of states inside one supertile. A search of their graph
//! gives each the shift at which it is first reached; every other edge closes a loop, and the
//! shifts of those loops generate the component's lattice exactly.

use super::{Class, Pair, Position, Verdict};
use crate::error::{Result, ensure};
use crate::lattice::{Lattice, Shift};
use crate::limits;
use crate::map::Dart;
use crate::tiling::{Cell, Tile};
use std::ops::Range;

const UNSEEN: u32 = u32::MAX;

pub struct SuperPosition {
    /// Its least state.
    pub start: Position,
    pub states: u32,
    pub component: u32,
    /// Where it is reached from its component's start, modulo the component's lattice.
    pub offset: Shift,
    /// Shared by the super-positions with the same component and offset, which therefore lie on
    /// the same supertiles: the number of the first of them.
    layer: u32,
    links: Range<u32>,
}

/// A connected component of the state graph on one period.
pub struct Component {
    pub class: Class,
    pub lattice: Lattice,
    /// Its least state.
    pub start: Position,
    pub states: u32,
    pub super_positions: u32,
    /// Tiles reached, modulo the lattice, and how many of them are complete.
    pub tiles: u32,
    pub face_complete: u32,
    pub orientation_complete: u32,
}

/// The states in which one component reaches one tile.
#[derive(Clone, Copy)]
pub struct Visit {
    pub component: u32,
    pub offset: Shift,
    pub every_face: bool,
    pub every_state: bool,
}

pub struct Graph<'a> {
    pub pair: Pair<'a>,
    pub super_positions: Vec<SuperPosition>,
    /// In the order of their least states.
    pub components: Vec<Component>,
    /// The solid's darts by the size of their face, and each dart's place in its list.
    darts: [Vec<Dart>; 13],
    rank: Vec<u32>,
    /// States are numbered by cell and then by dart.
    first_state: Vec<u32>,
    super_of: Vec<u32>,
    /// The rolls that leave the supertile: the state reached, and the shift.
    links: Vec<(u32, Shift)>,
    /// Ordered by cell.
    visits: Vec<Visit>,
    first_visit: Vec<u32>,
}

impl<'a> Graph<'a> {
    pub fn new(pair: Pair<'a>) -> Result<Graph<'a>> {
        let cells = &pair.tiling.map;
        let mut darts: [Vec<Dart>; 13] = Default::default();
        let mut rank = vec![0; pair.solid.map.dart_count()];
        for dart in pair.solid.map.darts() {
            if let Some(alike) = darts.get_mut(pair.solid.map.size(dart)) {
                rank[dart.index()] = alike.len() as u32;
                alike.push(dart);
            }
        }
        let (mut first_state, mut count) = (Vec::with_capacity(cells.face_count()), 0);
        for cell in cells.faces() {
            first_state.push(count as u32);
            count += darts[cells.sides(cell)].len();
        }
        ensure!(
            count <= limits::STATES,
            "{} on {} has {count} states, and the limit is {}",
            pair.solid.id,
            pair.tiling.id,
            limits::STATES
        );
        let mut graph = Graph {
            pair,
            super_positions: Vec::new(),
            components: Vec::new(),
            darts,
            rank,
            first_state,
            super_of: vec![UNSEEN; count],
            links: Vec::new(),
            visits: Vec::new(),
            first_visit: vec![0],
        };
        graph.find_super_positions();
        graph.find_components();
        graph.count_tiles();
        Ok(graph)
    }

    /// The darts that can lie on a cell; none if it is incompatible.
    pub fn darts_on(&self, cell: Cell) -> &[Dart] {
        &self.darts[self.pair.tiling.map.sides(cell)]
    }

    /// Every state, as its position in the supertile at (0,0).
    pub fn states(&self) -> impl Iterator<Item = Position> + '_ {
        let tiles = self.pair.tiling.map.faces().map(|cell| Tile { cell, shift: Shift::ZERO });
        tiles.flat_map(|tile| self.darts_on(tile.cell).iter().map(move |&dart| Position { tile, dart }))
    }

    fn number(&self, position: Position) -> usize {
        (self.first_state[position.tile.cell.index()] + self.rank[position.dart.index()]) as usize
    }

    pub fn super_position(&self, position: Position) -> &SuperPosition {
        &self.super_positions[self.super_of[self.number(position)] as usize]
    }

    /// The super-positions that one roll out of the supertile reaches, with the shift.
    pub fn links(&self, from: usize) -> impl Iterator<Item = (usize, Shift)> + '_ {
        let Range { start, end } = self.super_positions[from].links;
        self.links[start as usize..end as usize]
            .iter()
            .map(|&(state, shift)| (self.super_of[state as usize] as usize, shift))
    }

    pub fn visits(&self, cell: Cell) -> &[Visit] {
        &self.visits[self.first_visit[cell.index()] as usize..self.first_visit[cell.index() + 1] as usize]
    }

    pub fn verdict(&self) -> Verdict {
        Verdict::of_components(self.components.iter().map(|component| component.class))
    }

    /// Whether some sequence of rolls leads from one position to the other.
    pub fn connects(&self, from: Position, to: Position) -> bool {
        let (a, b) = (self.super_position(from), self.super_position(to));
        let gap = (to.tile.shift - b.offset) - (from.tile.shift - a.offset);
        a.component == b.component && self.components[a.component as usize].lattice.reduce(gap) == Shift::ZERO
    }

    fn find_super_positions(&mut self) {
        let (pair, mut stack) = (self.pair, Vec::new());
        for cell in pair.tiling.map.faces() {
            for rank in 0..self.darts_on(cell).len() {
                let (first, own) =
                    (self.first_state[cell.index()] as usize + rank, self.super_positions.len() as u32);
                if self.super_of[first] != UNSEEN {
                    continue;
                }
                let start =
                    Position { tile: Tile { cell, shift: Shift::ZERO }, dart: self.darts_on(cell)[rank] };
                let (first_link, mut states) = (self.links.len() as u32, 0);
                self.super_of[first] = own;
                stack.push(start);
                while let Some(here) = stack.pop() {
                    states += 1;
                    for (_, there) in pair.rolls(here) {
                        let state = self.number(there);
                        if there.tile.shift != Shift::ZERO {
                            self.links.push((state as u32, there.tile.shift));
                        } else if std::mem::replace(&mut self.super_of[state], own) == UNSEEN {
                            stack.push(there);
                        }
                    }
                }
                let links = first_link..self.links.len() as u32;
                self.super_positions.push(SuperPosition {
                    start,
                    states,
                    component: UNSEEN,
                    offset: Shift::ZERO,
                    layer: own,
                    links,
                });
            }
        }
    }

    fn find_components(&mut self) {
        let (supers, mut members) = (&mut self.super_positions, Vec::new());
        for first in 0..supers.len() {
            if supers[first].component != UNSEEN {
                continue;
            }
            let (own, mut lattice, mut read) = (self.components.len() as u32, Lattice::default(), 0);
            supers[first].component = own;
            members.clear();
            members.push(first);
            while let Some(&member) = members.get(read) {
                read += 1;
                let (here, Range { start, end }) = (supers[member].offset, supers[member].links.clone());
                for &(state, shift) in &self.links[start as usize..end as usize] {
                    let other = self.super_of[state as usize] as usize;
                    if supers[other].component == UNSEEN {
                        (supers[other].component, supers[other].offset) = (own, here + shift);
                        members.push(other);
                    } else if supers[other].offset != here + shift {
                        lattice.include(here + shift - supers[other].offset);
                    }
                }
            }
            members.iter().for_each(|&member| supers[member].offset = lattice.reduce(supers[member].offset));
            members.sort_unstable_by_key(|&member| (supers[member].offset, member));
            for pair in members.windows(2) {
                if supers[pair[0]].offset == supers[pair[1]].offset {
                    supers[pair[1]].layer = supers[pair[0]].layer;
                }
            }
            self.components.push(Component {
                class: Class::Bounded,
                lattice,
                start: supers[first].start,
                states: members.iter().map(|&member| supers[member].states).sum(),
                super_positions: members.len() as u32,
                tiles: 0,
                face_complete: 0,
                orientation_complete: 0,
            });
        }
    }

    /// Groups each cell's states by layer, which gives the tiles reached and so the classes.
    fn count_tiles(&mut self) {
        /// States and faces of one layer on the current cell, and the last face counted.
        #[derive(Clone, Copy, Default)]
        struct Tally(u32, u32, u32);
        let cells = &self.pair.tiling.map;
        let (mut tallies, mut layers, mut compatible) =
            (vec![Tally::default(); self.super_positions.len()], Vec::new(), 0);
        for cell in cells.faces() {
            let (count, sides) = (self.darts_on(cell).len(), cells.sides(cell));
            compatible += u64::from(count > 0);
            let states = &self.super_of[self.first_state[cell.index()] as usize..][..count];
            for (face, states) in (1..).zip(states.chunks_exact(sides)) {
                for layer in states.iter().map(|&own| self.super_positions[own as usize].layer as usize) {
                    let Tally(states, faces, last_face) = tallies[layer];
                    if states == 0 {
                        layers.push(layer);
                    }
                    tallies[layer] = Tally(states + 1, faces + u32::from(last_face != face), face);
                }
            }
            for layer in layers.drain(..) {
                let Tally(states, faces, _) = std::mem::take(&mut tallies[layer]);
                let SuperPosition { component, offset, .. } = self.super_positions[layer];
                let (every_face, every_state) = (faces as usize * sides == count, states as usize == count);
                self.visits.push(Visit { component, offset, every_face, every_state });
                let component = &mut self.components[component as usize];
                component.tiles += 1;
                component.face_complete += u32::from(every_face);
                component.orientation_complete += u32::from(every_state);
            }
            self.first_visit.push(self.visits.len() as u32);
        }
        for component in &mut self.components {
            let covers = component
                .lattice
                .index()
                .is_some_and(|index| index * compatible == u64::from(component.tiles));
            component.class = Class::of_component(
                component.lattice.rank(),
                covers,
                compatible == cells.face_count() as u64,
            );
        }
    }
}
