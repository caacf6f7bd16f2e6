//! The search of a patch: breadth first, with one byte for each state.
//!
//! Darts that a rotation of the solid exchanges reach the same tiles, so they may share their byte.
//! The search still rolls the real solid, and a route needs no lifting.

use crate::error::{Result, ensure};
use crate::limits;
use crate::map::{Action, Dart};
use crate::patch::Patch;
use crate::roll::{Fit, Position};
use crate::solid::Solid;
use crate::tiling::Cell;
use std::collections::VecDeque;

const UNSEEN: u8 = 0;
/// Any other mark is one more than the side through which the state was entered.
const ROOT: u8 = u8::MAX;

/// The rule of rolling, at one size.
#[derive(Clone, Copy)]
pub(super) struct Rules<'a> {
    pub solid: &'a Solid,
    pub patch: &'a Patch,
    pub fit: &'a Fit,
}

impl Rules<'_> {
    /// Rolls over one side of the tile. Also gives the side through which the next is entered.
    #[inline]
    fn roll(self, from: Position, side: usize) -> Option<(Position, usize)> {
        let map = &self.patch.map;
        let edge = map.dart(from.tile.cell, side);
        if self.patch.is_rim(edge) {
            return None;
        }
        let dart = self.fit.roll(self.solid, self.patch, from.dart, edge)?;
        Some((Position { tile: map.across(edge).into(), dart }, map.side(map.twin(edge))))
    }

    fn shape_of(self, tile: Cell) -> usize {
        self.fit.of_side(self.patch, self.patch.map.dart(tile, 0))
    }
}

pub(super) struct PatchSearch<'a> {
    rules: Rules<'a>,
    /// For each shape of the patch, one dart of each class that lies on it.
    standing: Vec<Vec<Dart>>,
    /// The place of each dart's class there.
    place: Vec<usize>,
    /// The most places of any shape.
    width: usize,
    marks: Vec<u8>,
    queue: VecDeque<Position>,
}

impl<'a> PatchSearch<'a> {
    /// For questions about tiles alone.
    pub fn up_to_rotation(rules: Rules<'a>) -> Result<PatchSearch<'a>> {
        let Rules { solid, fit, .. } = rules;
        let colour = solid.map.darts().map(|dart| fit.of_dart(solid, dart) as u32).collect();
        PatchSearch::new(rules, &Action { colour, ..solid.map.action() }.classes())
    }

    /// For questions about faces too.
    pub fn exact(rules: Rules<'a>) -> Result<PatchSearch<'a>> {
        PatchSearch::new(rules, &Vec::from_iter(0..rules.solid.map.dart_count() as u32))
    }

    fn new(rules: Rules<'a>, class: &[u32]) -> Result<PatchSearch<'a>> {
        let Rules { solid, patch, fit } = rules;
        let shapes = patch.map.faces().map(|tile| rules.shape_of(tile)).max().map_or(0, |last| last + 1);
        let mut standing = vec![Vec::new(); shapes];
        let mut of_class = vec![None; class.len()];
        let mut place = vec![0; class.len()];
        for dart in solid.map.darts() {
            if let Some(darts) = standing.get_mut(fit.of_dart(solid, dart)) {
                place[dart.index()] = *of_class[class[dart.index()] as usize].get_or_insert_with(|| {
                    darts.push(dart);
                    darts.len() - 1
                });
            }
        }
        let width = standing.iter().map(Vec::len).max().unwrap_or(0);
        let (count, most) = (width * patch.tiles(), limits::PATCH_STATES);
        ensure!(count <= most, TooLarge: "{} has {count} states on this patch, and the limit is {most}", solid.id());
        Ok(PatchSearch { rules, standing, place, width, marks: vec![UNSEEN; count], queue: VecDeque::new() })
    }

    /// One dart of each class that can lie on the tile's side 0.
    pub fn darts_on(&self, tile: Cell) -> &[Dart] {
        &self.standing[self.rules.shape_of(tile)]
    }

    #[inline]
    fn index(&self, state: Position) -> usize {
        state.tile.cell.index() * self.width + self.place[state.dart.index()]
    }

    #[inline]
    fn enter(&mut self, state: Position, mark: u8) {
        let index = self.index(state);
        if self.marks[index] == UNSEEN {
            self.marks[index] = mark;
            self.queue.push_back(state);
        }
    }

    /// The states that can be reached from this one, the nearest first; none if an earlier flood has met it.
    pub fn flood(&mut self, from: Position) -> impl Iterator<Item = Position> {
        self.queue.clear();
        self.enter(from, ROOT);
        std::iter::from_fn(move || {
            let state = self.queue.pop_front()?;
            for side in 0..self.rules.patch.map.sides(state.tile.cell) {
                if let Some((next, entry)) = self.rules.roll(state, side) {
                    self.enter(next, entry as u8 + 1);
                }
            }
            Some(state)
        })
    }

    /// The positions by which a flood came to this one, from its start on.
    pub fn way_to(&self, end: Position) -> Vec<Position> {
        let before = |&state: &Position| {
            let mark = Some(self.marks[self.index(state)]).filter(|&mark| mark != ROOT)?;
            self.rules.roll(state, usize::from(mark) - 1).map(|(before, _)| before)
        };
        let mut way = Vec::from_iter(std::iter::successors(Some(end), before));
        way.reverse();
        way
    }
}
