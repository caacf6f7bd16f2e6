//! Tours of every tile, by a walk that backtracks.
//!
//! It prefers the tile with the fewest ways on (Warnsdorff's rule), and turns back when the tiles
//! that are left fall apart, have too many dead ends, or must cost more than the best tour so far.

use super::chessboard::colours;
use super::states::States;
use super::{Answer, Limit};
use crate::rolling::board::{Board, Objective};
use rollatlas_core::error::Result;
use rollatlas_core::roll::Position;
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use std::ops::Range;

/// The open tiles as a graph, and which of them are still to visit.
struct TilesLeft {
    neighbours: Vec<Vec<usize>>,
    is_left: Vec<bool>,
    /// For each tile, its neighbours that are left.
    ways: Vec<usize>,
    /// The number of narrow tiles: those that are left, with at most one neighbour that is left.
    narrow: usize,
    /// The number of the last flood that reached each tile, and the queue of the last flood.
    flooded: Vec<u64>,
    floods: u64,
    queue: Vec<usize>,
}

impl TilesLeft {
    fn new(neighbours: Vec<Vec<usize>>) -> TilesLeft {
        let tiles = neighbours.len();
        let ways: Vec<usize> = neighbours.iter().map(Vec::len).collect();
        TilesLeft {
            is_left: vec![true; tiles],
            narrow: ways.iter().filter(|&&ways| ways <= 1).count(),
            flooded: vec![0; tiles],
            floods: 0,
            queue: Vec::new(),
            neighbours,
            ways,
        }
    }

    fn is_narrow(&self, tile: usize) -> bool {
        self.is_left[tile] && self.ways[tile] <= 1
    }

    fn enter(&mut self, tile: usize) {
        self.narrow -= usize::from(self.is_narrow(tile));
        self.is_left[tile] = false;
        for &next in &self.neighbours[tile] {
            self.ways[next] -= 1;
            self.narrow += usize::from(self.is_left[next] && self.ways[next] == 1);
        }
    }

    fn take_back(&mut self, tile: usize) {
        for &next in &self.neighbours[tile] {
            self.narrow -= usize::from(self.is_left[next] && self.ways[next] == 1);
            self.ways[next] += 1;
        }
        self.is_left[tile] = true;
        self.narrow += usize::from(self.is_narrow(tile));
    }

    /// Whether the tiles that are left still hang together, if they did before `tile` was entered.
    fn is_whole_without(&mut self, tile: usize) -> bool {
        let around = &self.neighbours[tile];
        self.floods += 1;
        self.queue.clear();
        self.queue.extend(around.iter().find(|&&next| self.is_left[next]));
        let mut missing = self.ways[tile];
        let mut read = 0;
        while let Some(&here) = self.queue.get(read) {
            self.flooded[here] = self.floods;
            missing -= usize::from(around.contains(&here));
            if missing == 0 {
                break;
            }
            for &next in &self.neighbours[here] {
                if self.is_left[next] && self.flooded[next] != self.floods {
                    self.flooded[next] = self.floods;
                    self.queue.push(next);
                }
            }
            read += 1;
        }
        missing == 0
    }
}

/// The path so far, and the best tours that it has found.
struct Walk<'a> {
    board: &'a Board,
    objective: Objective,
    states: States,
    tiles: TilesLeft,
    /// For each state, its tile and what a move to it costs; nothing, unless the faces have values.
    tile: Vec<usize>,
    price: Vec<u64>,
    /// For each tile, the least price of its states.
    least: Vec<u64>,
    goal: Option<usize>,
    path: Vec<usize>,
    /// The cost of the path, and the least for each tile that is left.
    bound: u64,
    /// Pairs of first states whose tours have all been seen. They tell whether a tour was counted in reverse.
    exhausted: FxHashSet<[usize; 2]>,
    best: Option<Vec<usize>>,
    best_cost: u64,
    count: u64,
    most: u64,
    steps: u64,
}

impl<'a> Walk<'a> {
    fn new(board: &'a Board, objective: Objective, most: u64) -> Result<Walk<'a>> {
        let states = States::new(board, objective)?;
        let prices = board.prices();
        let price_of = |at: &Position| prices.as_ref().map_or(0, |prices| prices[at.dart.index()].into());
        let price: Vec<u64> = states.position.iter().map(price_of).collect();
        let least_price = |states: &Range<usize>| price[states.clone()].iter().copied().min().unwrap_or(0);
        let least: Vec<u64> = states.on_tile.iter().map(least_price).collect();
        Ok(Walk {
            board,
            objective,
            tiles: TilesLeft::new(states.tile_graph()),
            goal: board.goal.filter(|_| !objective.is_closed()).map(|goal| board.open.range(..goal).count()),
            path: Vec::new(),
            bound: least.iter().sum(),
            exhausted: FxHashSet::default(),
            best: None,
            best_cost: u64::MAX,
            count: 0,
            most,
            steps: 0,
            tile: states.tile_numbers(),
            states,
            price,
            least,
        })
    }

    /// The starts that the tiles' colours allow, those in corners first.
    fn starts(&self) -> Vec<usize> {
        let Some(colour) = colours(&self.tiles.neighbours) else { return Vec::new() };
        // Colours alternate, so those of the first and the last tile add up to twice the sum of all.
        let excess: i64 = colour.iter().sum();
        let is_balanced = |first: usize| match self.goal {
            _ if self.objective.is_closed() => excess == 0,
            Some(goal) => 2 * excess == colour[first] + colour[goal],
            None => excess == 0 || excess == colour[first],
        };
        let mut starts: Vec<usize> =
            self.states.starts(self.board).filter(|&state| is_balanced(self.tile[state])).collect();
        starts.sort_by_key(|&state| self.tiles.ways[self.tile[state]]);
        starts
    }

    fn may_end(&self, state: usize) -> bool {
        self.board.may_end(self.states.position[state], self.objective)
    }

    /// What it costs to add the state to the path.
    fn next_price(&self, state: usize) -> u64 {
        if self.path.is_empty() && !self.board.counts_start() { 0 } else { self.price[state] }
    }

    fn push(&mut self, state: usize) {
        self.bound = self.bound + self.next_price(state) - self.least[self.tile[state]];
        self.tiles.enter(self.tile[state]);
        self.path.push(state);
    }

    fn pop(&mut self) {
        if let [first, second] = self.path[..] {
            self.exhausted.insert([first, second]);
        }
        let Some(state) = self.path.pop() else { return };
        self.tiles.take_back(self.tile[state]);
        self.bound = self.bound + self.least[self.tile[state]] - self.next_price(state);
    }

    /// Whether the path, which ends on `here` and has tiles left, may yet become a best tour.
    fn is_hopeful(&mut self, here: usize) -> bool {
        let tiles = &self.tiles;
        let first = self.tile[self.path[0]];
        // A narrow tile that is not the next one can only be the last.
        let is_far = |tile: usize| !tiles.neighbours[here].contains(&tile);
        let near = tiles.neighbours[here].iter().filter(|&&next| tiles.is_narrow(next)).count();
        let dead_ends = tiles.narrow - near;
        let is_last_open = match self.goal {
            Some(goal) => {
                tiles.is_left[goal] && dead_ends <= usize::from(tiles.is_narrow(goal) && is_far(goal))
            }
            None if self.objective.is_closed() => {
                let may_be_last = |&next: &usize| tiles.is_narrow(next) && is_far(next);
                tiles.ways[first] > 0 && (dead_ends == 0 || tiles.neighbours[first].iter().any(may_be_last))
            }
            None => true,
        };
        let is_cheap = self.bound < self.best_cost || self.bound == self.best_cost && self.count < self.most;
        is_cheap && is_last_open && dead_ends <= 1 && tiles.narrow <= 2 && self.tiles.is_whole_without(here)
    }

    /// Adds the states that may follow the path to `untried`, the most promising last.
    fn offer(&self, here: usize, untried: &mut Vec<Option<usize>>) {
        let is_last = self.path.len() + 1 == self.least.len() && !self.objective.is_closed();
        let fits = |&to: &usize| {
            self.tiles.is_left[self.tile[to]]
                && if is_last { self.may_end(to) } else { !self.states.is_outer(to) }
        };
        let known = untried.len();
        untried.extend(self.states.rolls(here).filter(fits).map(Some));
        untried[known..]
            .sort_by_key(|to| to.map(|to| Reverse((self.tiles.ways[self.tile[to]], self.price[to]))));
    }

    /// Counts the path, which has visited every tile, if it ends well or can be closed.
    fn finish(&mut self, here: usize) {
        let first = self.path[0];
        let closed = self.objective.is_closed();
        let back = self.states.rolls(here).find(|&to| self.tile[to] == self.tile[first]);
        let Some(last) = (if closed { back } else { Some(here) }).filter(|&last| self.may_end(last)) else {
            return;
        };
        let cost = self.bound + if closed { self.price[last] } else { 0 };
        let tour = || self.path.iter().copied().chain(closed.then_some(last));
        if cost < self.best_cost {
            self.best = Some(tour().collect());
            self.best_cost = cost;
            self.count = 1;
        } else if cost == self.best_cost && self.count < self.most {
            let is_reverse_counted = (self.board.counts_start() || self.price[first] == self.price[last])
                && self.may_end(first)
                && tour().nth_back(1).is_some_and(|second| self.exhausted.contains(&[last, second]));
            self.count += u64::from(!is_reverse_counted);
        }
    }

    /// Whether it has seen every tour that could matter before the limit came.
    fn search(&mut self, limit: Limit) -> bool {
        // `None` stands for taking the last state back.
        let mut untried: Vec<Option<usize>> = self.starts().into_iter().rev().map(Some).collect();
        while let Some(next) = untried.pop() {
            let Some(state) = next else {
                self.pop();
                continue;
            };
            let has_enough = self.count >= self.most && self.board.conditions.sum.is_none();
            if has_enough || self.steps >= limit.steps || limit.is_late_at(self.steps as usize) {
                return false;
            }
            self.steps += 1;
            self.push(state);
            untried.push(None);
            if self.path.len() == self.least.len() {
                self.finish(state);
            } else if self.is_hopeful(self.tile[state]) {
                self.offer(state, &mut untried);
            }
        }
        true
    }
}

/// Counts tours up to `most`; if a sum is asked for, the best ones.
pub fn solve(board: &Board, objective: Objective, most: u64, limit: Limit) -> Result<Answer> {
    let mut walk = Walk::new(board, objective, most)?;
    let has_ended = walk.search(limit);
    let route = walk.best.as_ref().map(|tour| walk.states.route(tour));
    let may_be_worse = !has_ended && route.is_some() && board.conditions.sum.is_some();
    let count = if may_be_worse { 1 } else { walk.count };
    Ok(Answer { may_be_worse, ..Answer::new(route, count, has_ended && count < most) })
}
