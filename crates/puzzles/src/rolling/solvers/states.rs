//! A board's state graph: a vertex for each way to stand on an open tile, an edge for each roll.
//!
//! States and open tiles are numbered in their natural order, so the states of one tile follow each other.

use crate::rolling::board::{Board, BoardRoute, Objective};
use pathfinding::prelude::{bfs, bfs_reach};
use rollatlas_core::error::{Result, ensure};
use rollatlas_core::limits;
use rollatlas_core::roll::Position;
use std::ops::Range;

pub struct States {
    pub position: Vec<Position>,
    /// The states of each open tile.
    pub on_tile: Vec<Range<usize>>,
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
        let mut on_tile = Vec::new();
        let mut labels = Vec::new();
        let mut outer = Vec::new();
        for (&tile, &label) in &board.open {
            let first_state = position.len();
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
            on_tile.push(first_state..position.len());
            ensure!(
                position.len() <= limits::BOARD_STATES,
                TooLarge: "the board has more states than the limit of {}",
                limits::BOARD_STATES
            );
        }
        let mut rolls = Vec::new();
        let mut first = vec![0];
        for of_one_tile in position.chunk_by(|a, b| a.tile == b.tile) {
            let states_of = |tile| {
                position.partition_point(|at| at.tile < tile)..position.partition_point(|at| at.tile <= tile)
            };
            let across = |side| board.floor.across(of_one_tile[0].tile, side).map_or(0..0, states_of);
            let beside: Vec<_> = (0..board.floor.sides(of_one_tile[0].tile)).map(across).collect();
            for &here in of_one_tile {
                for (side, there) in board.rolls(here) {
                    let candidates = &position[beside[side].clone()];
                    if let Ok(rank) = candidates.binary_search_by_key(&there.dart, |at| at.dart) {
                        rolls.push((side as u8, (beside[side].start + rank) as u32));
                    }
                }
                first.push(rolls.len() as u32);
            }
        }
        Ok(States { position, on_tile, label: labels, outer, is_tour: objective.is_tour(), rolls, first })
    }

    pub fn all(&self) -> Range<usize> {
        0..self.position.len()
    }

    /// The number of each state's tile.
    pub fn tile_numbers(&self) -> Vec<usize> {
        self.on_tile.iter().enumerate().flat_map(|(tile, states)| states.clone().map(move |_| tile)).collect()
    }

    #[inline]
    fn rolls_with_sides(&self, from: usize) -> &[(u8, u32)] {
        &self.rolls[self.first[from] as usize..self.first[from + 1] as usize]
    }

    /// The states that one roll leads to.
    #[inline]
    pub fn rolls(&self, from: usize) -> impl Iterator<Item = usize> {
        self.rolls_with_sides(from).iter().map(|&(_, to)| to as usize)
    }

    /// Every roll, as the states before and after it.
    pub fn all_rolls(&self) -> impl Iterator<Item = [usize; 2]> {
        self.all().flat_map(|from| self.rolls(from).map(move |to| [from, to]))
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

    /// Whether a detour may pass through the state.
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
                    stack.extend(self.rolls(state).filter(|&to| within(to)));
                }
            }
        }
        component
    }

    /// For each tile, the tiles that some roll leads to.
    pub fn tile_graph(&self) -> Vec<Vec<usize>> {
        let tile = self.tile_numbers();
        let mut neighbours = vec![Vec::new(); self.on_tile.len()];
        for [from, to] in self.all_rolls() {
            if !neighbours[tile[from]].contains(&tile[to]) {
                neighbours[tile[from]].push(tile[to]);
            }
        }
        neighbours
    }

    /// The states to which a detour that began at `from` can go on from `here`.
    fn detour_rolls(&self, from: usize, here: usize) -> impl Iterator<Item = usize> {
        let goes_on = here == from || self.is_passable(here);
        self.rolls(here).filter(move |_| goes_on)
    }

    /// A shortest walk of at least one move, over free tiles only, to a state that `arrives`.
    /// Gives the states after `from`.
    pub fn detour(&self, from: usize, arrives: impl Fn(usize) -> bool) -> Option<Vec<usize>> {
        // `None` is the walk before its first move, for it may arrive where it began.
        let onward = |here: &Option<usize>| self.detour_rolls(from, here.unwrap_or(from)).map(Some);
        let walk = bfs(&None, onward, |here| here.is_some_and(&arrives))?;
        Some(walk.into_iter().flatten().collect())
    }

    /// The labelled states that one roll or a walk over free tiles leads to, the nearest first.
    pub fn nearest(&self, from: usize) -> impl Iterator<Item = usize> {
        let reached = bfs_reach(from, move |&here| self.detour_rolls(from, here));
        reached.skip(1).filter(|&state| !self.is_free(state))
    }

    /// The route through states that follow each other.
    pub fn route(&self, states: &[usize]) -> BoardRoute {
        let side = |pair: &[usize]| {
            let &(side, _) =
                self.rolls_with_sides(pair[0]).iter().find(|&&(_, to)| to as usize == pair[1])?;
            Some(usize::from(side))
        };
        BoardRoute { start: self.position[states[0]], sides: states.windows(2).filter_map(side).collect() }
    }
}
