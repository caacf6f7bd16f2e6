//! Mazes: tiles may be repeated, so a search of the state graph for shortest paths solves them
//! (Buchin et al., proposition 1). Without a goal the task is to leave the start and come back.
//!
//! The search is Dijkstra's, and for the fewest moves each costs 1. A route is over as soon as it
//! meets the goal. Moves that cost nothing can form loops, so the cheapest routes are counted
//! afterwards, in topological order; what that order never reaches has endlessly many.

use super::states::States;
use super::{Answer, Limit};
use crate::rolling::board::{Board, Objective};
use rollatlas_core::error::{Result, ensure};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The graph to search. Its nodes are the states as reached by a move, and after them the starts: a route may come
/// back to the state in which it began.
struct Maze<'a> {
    board: &'a Board,
    rule: Objective,
    states: States,
    starts: Vec<usize>,
    /// For each state, whether a move to it ends the route, and what that move costs.
    is_end: Vec<bool>,
    price: Vec<u32>,
    /// Each node's fewest moves, where only shortest routes are allowed.
    layer: Option<Vec<u64>>,
}

/// What the search knows of a node that it has reached.
#[derive(Clone, Copy)]
struct Reached {
    cost: u64,
    before: u32,
    /// The moves that reach it at that cost.
    ways_in: u32,
}

const UNREACHED: Reached = Reached { cost: u64::MAX, before: 0, ways_in: 0 };

impl<'a> Maze<'a> {
    fn new(board: &'a Board, rule: Objective) -> Result<Maze<'a>> {
        let states = States::new(board, rule)?;
        let starts = states.starts(board).collect();
        let is_end = states.position.iter().map(|&at| board.may_end(at, rule)).collect();
        let price = vec![1; states.position.len()];
        Ok(Maze { board, rule, states, starts, is_end, price, layer: None })
    }

    /// Makes the moves cost what the board's sum says. `None` if the time limit comes first.
    fn charge(&mut self, prices: &[u32], limit: Limit) -> Option<()> {
        if self.board.seeks_greatest() {
            let (reached, end) = self.search(false, limit)?;
            let fewest = end.map_or(0, |end| reached[end].cost);
            let layer = |node: &Reached| if node.cost <= fewest { node.cost } else { u64::MAX };
            self.layer = Some(reached.iter().map(layer).collect());
        }
        self.price = self.states.position.iter().map(|at| prices[at.dart.index()]).collect();
        Some(())
    }

    fn start_nodes(&self) -> std::ops::Range<usize> {
        self.price.len()..self.price.len() + self.starts.len()
    }

    fn state(&self, node: usize) -> usize {
        node.checked_sub(self.price.len()).map_or(node, |start| self.starts[start])
    }

    /// Calls `visit` with each node that one move leads to, and its price.
    #[inline]
    fn for_moves(&self, node: usize, mut visit: impl FnMut(usize, u64)) {
        if self.is_end.get(node) == Some(&true) {
            return;
        }
        let from = self.state(node);
        for to in self.states.rolls(from) {
            let may_show = !self.states.is_outer(to) || self.is_end[to];
            let is_onward = self.layer.as_ref().is_none_or(|layer| layer[to] == layer[node] + 1);
            if may_show && is_onward && self.states.allows(self.board, self.rule, from, to) {
                visit(to, self.price[to].into());
            }
        }
    }

    /// Every node's least cost, as far as that of the goal, and the end of a cheapest route with
    /// the fewest moves. A price belongs to the node reached, so the first way to it is a best one.
    /// `None` if the time limit comes first.
    fn search(&self, counts_start: bool, limit: Limit) -> Option<(Vec<Reached>, Option<usize>)> {
        let mut reached = vec![UNREACHED; self.start_nodes().end];
        let mut queue = BinaryHeap::new();
        for node in self.start_nodes() {
            reached[node].cost = if counts_start { self.price[self.state(node)].into() } else { 0 };
            queue.push(Reverse((reached[node].cost, 0u32, node as u32)));
        }
        let mut best = (u64::MAX, 0);
        let mut end = None;
        let mut steps = 0;
        while let Some(Reverse((cost, moves, here))) = queue.pop().filter(|next| next.0.0 <= best.0) {
            if limit.is_late_at(steps) {
                return None;
            }
            steps += 1;
            self.for_moves(here as usize, |there, price| {
                let cost = cost + price;
                if reached[there].cost == u64::MAX {
                    reached[there] = Reached { cost, before: here, ways_in: 0 };
                    queue.push(Reverse((cost, moves + 1, there as u32)));
                    if self.is_end[there] && (cost, moves) < best {
                        best = (cost, moves);
                        end = Some(there);
                    }
                }
                reached[there].ways_in += u32::from(reached[there].cost == cost);
            });
        }
        Some((reached, end))
    }

    /// The number of routes of the least cost, up to `u64::MAX`; `None` if they are endlessly many.
    fn count(&self, mut reached: Vec<Reached>, least: u64) -> Option<u64> {
        let mut walks = vec![0u64; reached.len()];
        walks[self.start_nodes()].fill(1);
        let mut ready: Vec<usize> = self.start_nodes().collect();
        while let Some(here) = ready.pop() {
            self.for_moves(here, |there, price| {
                let cost = reached[here].cost + price;
                if cost <= least && cost == reached[there].cost {
                    walks[there] = walks[there].saturating_add(walks[here]);
                    reached[there].ways_in -= 1;
                    if reached[there].ways_in == 0 {
                        ready.push(there);
                    }
                }
            });
        }
        let mut ends = self.states.all().filter(|&node| self.is_end[node] && reached[node].cost == least);
        ends.try_fold(0u64, |sum, end| (reached[end].ways_in == 0).then(|| sum.saturating_add(walks[end])))
    }
}

pub fn solve(board: &Board, rule: Objective, limit: Limit) -> Result<Answer> {
    ensure!(board.start.is_some(), "a maze needs a start: give --start, or `start` in the file");
    let mut maze = Maze::new(board, rule)?;
    let is_priced = board.prices().map_or(Some(()), |prices| maze.charge(&prices, limit));
    let Some((reached, end)) = is_priced.and_then(|()| maze.search(board.counts_start(), limit)) else {
        return Ok(Answer::default());
    };
    let Some(end) = end else { return Ok(Answer::new(None, 0, true)) };
    let before = |&node: &usize| (!maze.start_nodes().contains(&node)).then(|| reached[node].before as usize);
    let mut path: Vec<usize> =
        std::iter::successors(Some(end), before).map(|node| maze.state(node)).collect();
    path.reverse();
    let least = reached[end].cost;
    let counted = maze.count(reached, least);
    let count = counted.unwrap_or(u64::MAX);
    let answer = Answer::new(Some(maze.states.route(&path)), count, count < u64::MAX);
    Ok(Answer { endless: counted.is_none(), ..answer })
}
