//! The search of a patch: breadth first, with one byte for each state.
//!
//! Darts that a rotation of the solid exchanges reach the same tiles, so they may share their byte.
//! The search still rolls the real solid, and a route needs no lifting.

use crate::error::{Result, ensure};
use crate::limits;
use crate::map::{Action, Dart};
use crate::patch::Patch;
use crate::roll::Fit;
use crate::solid::Solid;
use crate::tiling::Cell;
use std::collections::VecDeque;

const UNSEEN: u8 = 0;
/// Any other mark is one more than the side through which the state was entered.
const ROOT: u8 = u8::MAX;

/// A tile, and the solid's dart that lies on its side 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct State {
    pub tile: Cell,
    pub dart: Dart,
}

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
    fn roll(self, from: State, side: usize) -> Option<(State, usize)> {
        let map = &self.patch.map;
        let edge = map.dart(from.tile, side);
        if self.patch.is_rim(edge) {
            return None;
        }
        let dart = self.fit.roll(self.solid, self.patch, from.dart, edge)?;
        Some((State { tile: map.across(edge), dart }, map.side(map.twin(edge))))
    }

    fn shape_of(self, tile: Cell) -> usize {
        self.fit.of_side(self.patch, self.patch.map.dart(tile, 0))
    }
}

pub(super) struct Search<'a> {
    rules: Rules<'a>,
    /// For each shape of the patch, one dart of each class that lies on it.
    standing: Vec<Vec<Dart>>,
    /// The place of each dart's class there.
    place: Vec<usize>,
    /// The most places of any shape.
    width: usize,
    marks: Vec<u8>,
    queue: VecDeque<State>,
}

impl<'a> Search<'a> {
    /// For questions about tiles alone.
    pub fn up_to_rotation(rules: Rules<'a>) -> Result<Search<'a>> {
        let Rules { solid, fit, .. } = rules;
        let colour = solid.map.darts().map(|dart| fit.of_dart(solid, dart) as u32).collect();
        Search::new(rules, &Action { colour, ..solid.map.action() }.classes())
    }

    /// For questions about faces too.
    pub fn exact(rules: Rules<'a>) -> Result<Search<'a>> {
        Search::new(rules, &Vec::from_iter(0..rules.solid.map.dart_count() as u32))
    }

    fn new(rules: Rules<'a>, class: &[u32]) -> Result<Search<'a>> {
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
        Ok(Search { rules, standing, place, width, marks: vec![UNSEEN; count], queue: VecDeque::new() })
    }

    /// One dart of each class that can lie on the tile's side 0.
    pub fn darts_on(&self, tile: Cell) -> &[Dart] {
        &self.standing[self.rules.shape_of(tile)]
    }

    #[inline]
    fn index(&self, state: State) -> usize {
        state.tile.index() * self.width + self.place[state.dart.index()]
    }

    #[inline]
    fn enter(&mut self, state: State, mark: u8) {
        let index = self.index(state);
        if self.marks[index] == UNSEEN {
            self.marks[index] = mark;
            self.queue.push_back(state);
        }
    }

    /// The states that can be reached from this one, the nearest first; none if an earlier flood has met it.
    pub fn flood(&mut self, from: State) -> impl Iterator<Item = State> {
        self.queue.clear();
        self.enter(from, ROOT);
        std::iter::from_fn(move || {
            let state = self.queue.pop_front()?;
            for side in 0..self.rules.patch.map.sides(state.tile) {
                if let Some((next, entry)) = self.rules.roll(state, side) {
                    self.enter(next, entry as u8 + 1);
                }
            }
            Some(state)
        })
    }

    /// The rolls by which a flood came to a state: each side crossed, and the state after it.
    pub fn way_to(&self, mut state: State) -> Vec<(usize, State)> {
        let mut way = Vec::new();
        while self.marks[self.index(state)] != ROOT {
            let entry = usize::from(self.marks[self.index(state)]) - 1;
            let (before, over) = self.rules.roll(state, entry).expect("a roll can be undone");
            way.push((over, state));
            state = before;
        }
        way.reverse();
        way
    }
}
