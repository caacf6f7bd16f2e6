//! A board's state graph: a vertex for each way to stand on an open tile, an edge for each roll.

use crate::rolling::board::{Board, BoardRoute, Objective};
use rollatlas_core::error::{Result, ensure};
use rollatlas_core::limits;
use rollatlas_core::roll::Position;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;

pub struct States {
    pub position: Vec<Position>,
    /// The label of each state's tile.
    label: Vec<Option<u32>>,
    /// Whether each state shows a forbidden face, and so can only begin or end a route.
    outer: Vec<bool>,
    /// In a tour no tile may be left out or repeated, so none counts as free.
    is_tour: bool,
    /// The rolls of state i are `rolls[first[i]..first[i + 1]]`, as side and state reached.
    rolls: Vec<(u8, u32)>,
    first: Vec<u32>,
}

impl States {
    /// The states that show their tile's label; under Abbott's rule, which judges rolls instead, all.
    /// One that shows a forbidden face is kept only if a route may start or end with it.
    pub fn new(board: &Board, objective: Objective) -> Result<States> {
        let matching = objective != Objective::AbbottMaze;
        let mut position = Vec::new();
        let mut labels = Vec::new();
        let mut outer = Vec::new();
        for (&tile, &label) in &board.open {
            for dart in board.darts_on(tile) {
                let at = Position { tile, dart };
                let fits = !matching || label.is_none_or(|label| label == board.shown(dart));
                let is_outer = board.is_forbidden(dart);
                if fits && (!is_outer || board.may_start(at) || board.may_end(at, objective)) {
                    position.push(at);
                    labels.push(label);
                    outer.push(is_outer);
                }
            }
            ensure!(
                position.len() <= limits::BOARD_STATES,
                TooLarge: "the board has more states than the limit of {}",
                limits::BOARD_STATES
            );
        }
        let mut rolls = Vec::new();
        let mut first = vec![0];
        // Positions were pushed in their own order.
        for own in position.chunk_by(|a, b| a.tile == b.tile) {
            let states_of = |tile| {
                position.partition_point(|at| at.tile < tile)..position.partition_point(|at| at.tile <= tile)
            };
            let across = |side| board.floor.across(own[0].tile, side).map_or(0..0, states_of);
            let beside: Vec<_> = (0..board.floor.sides(own[0].tile)).map(across).collect();
            for &here in own {
                for (side, there) in board.rolls(here) {
                    let candidates = &position[beside[side].clone()];
                    if let Ok(rank) = candidates.binary_search_by_key(&there.dart, |at| at.dart) {
                        rolls.push((side as u8, (beside[side].start + rank) as u32));
                    }
                }
                first.push(rolls.len() as u32);
            }
        }
        Ok(States { position, label: labels, outer, is_tour: objective.is_tour(), rolls, first })
    }

    pub fn all(&self) -> std::ops::Range<usize> {
        0..self.position.len()
    }

    #[inline]
    pub fn rolls(&self, from: usize) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.rolls[self.first[from] as usize..self.first[from + 1] as usize]
            .iter()
            .map(|&(side, to)| (side.into(), to as usize))
    }

    pub fn starts(&self, board: &Board) -> impl Iterator<Item = usize> {
        self.all().filter(|&state| board.may_start(self.position[state]))
    }

    /// Whether the rule allows this roll: Abbott's wants the label to show before it.
    #[inline]
    pub fn allows(&self, board: &Board, objective: Objective, from: usize, to: usize) -> bool {
        objective != Objective::AbbottMaze
            || self.label[to].is_none_or(|label| label == board.shown(self.position[from].dart))
    }

    pub fn is_free(&self, state: usize) -> bool {
        self.label[state].is_none() && !self.is_tour
    }

    #[inline]
    pub fn is_outer(&self, state: usize) -> bool {
        self.outer[state]
    }

    /// Whether a detour may pass through it.
    pub fn is_passable(&self, state: usize) -> bool {
        self.is_free(state) && !self.is_outer(state)
    }

    /// For each state in `within`, the least state that it can reach without leaving `within`.
    pub fn components(&self, within: impl Fn(usize) -> bool) -> Vec<Option<usize>> {
        let mut component = vec![None; self.position.len()];
        for root in self.all().filter(|&root| within(root)) {
            let mut stack = vec![root];
            while let Some(state) = stack.pop() {
                if component[state].is_none() {
                    component[state] = Some(root);
                    stack.extend(self.rolls(state).map(|(_, to)| to).filter(|&to| within(to)));
                }
            }
        }
        component
    }

    /// For each of so many tiles, those that some roll leads to; `tile` has each state's.
    pub fn tile_graph(&self, tile: &[usize], tiles: usize) -> Vec<Vec<usize>> {
        let mut neighbours = vec![Vec::new(); tiles];
        for from in self.all() {
            for (_, to) in self.rolls(from) {
                if !neighbours[tile[from]].contains(&tile[to]) {
                    neighbours[tile[from]].push(tile[to]);
                }
            }
        }
        neighbours
    }

    /// A shortest walk of at least one move, over free tiles only, to a state that `arrives`.
    /// Gives the states after `from`.
    pub fn detour(&self, from: usize, arrives: impl Fn(usize) -> bool) -> Option<Vec<usize>> {
        let mut before = FxHashMap::default();
        let mut queue = VecDeque::from([from]);
        while let Some(here) = queue.pop_front() {
            for (_, there) in self.rolls(here) {
                if arrives(there) {
                    let back = std::iter::successors(Some(here), |state| before.get(state).copied())
                        .take_while(|&state| state != from);
                    let mut states: Vec<usize> = std::iter::once(there).chain(back).collect();
                    states.reverse();
                    return Some(states);
                }
                if self.is_passable(there) && there != from && !before.contains_key(&there) {
                    before.insert(there, here);
                    queue.push_back(there);
                }
            }
        }
        None
    }

    /// The labelled states that one roll or a walk over free tiles leads to, the nearest first.
    pub fn nearest(&self, from: usize) -> impl Iterator<Item = usize> + '_ {
        let mut seen = FxHashSet::from_iter([from]);
        let mut queue = VecDeque::from([from]);
        std::iter::from_fn(move || {
            loop {
                let here = queue.pop_front()?;
                if here != from && !self.is_free(here) {
                    return Some(here);
                }
                if here == from || self.is_passable(here) {
                    queue.extend(self.rolls(here).map(|(_, to)| to).filter(|&to| seen.insert(to)));
                }
            }
        })
    }

    /// The route through states that follow each other.
    pub fn route(&self, states: &[usize]) -> BoardRoute {
        let side = |pair: &[usize]| self.rolls(pair[0]).find(|&(_, to)| to == pair[1]).map(|(side, _)| side);
        BoardRoute { start: self.position[states[0]], sides: states.windows(2).filter_map(side).collect() }
    }
}
