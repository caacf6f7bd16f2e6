//! Tours of every tile, by deciding for two neighbours at a time whether the tour joins them.
//!
//! A walk meets a label only when it gets there, and on a large board that is too late. This search grows
//! pieces of the tour anywhere. It *blames* a tile for each conflict there, and turns first to the tiles
//! with most blame. From time to time it begins anew, and keeps only the blame.

mod cuts;
mod partial_tour;
mod undo;

use super::chessboard::colours;
use super::states::States;
use super::{Answer, Limit};
use crate::rolling::board::{Board, Objective};
use partial_tour::{Conflict, Graph, MOST_STATES, Moment, PartialTour, StateSet, Status};
use rollatlas_core::error::Result;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The steps of the first attempt. They are few, for its first decisions are made without any blame.
const FIRST_ATTEMPT: u64 = 1_000;
/// Each further attempt has so many percent more steps, so that one is at last long enough to see every tour.
const GROWTH_PERCENT: u64 = 20;
/// Blame is divided by this before each attempt, so that recent conflicts weigh most.
const FORGETTING: u64 = 3;
/// Looking for cut tiles costs more than a step, so it is done only once in so many.
const STEPS_PER_CHECK: u64 = 8;

struct Joiner<'a> {
    board: &'a Board,
    states: States,
    /// For each tile 1 or -1, such that neighbours differ, or all 0.
    colour: Vec<i64>,
    /// Each state's tile.
    tile: Vec<usize>,
    /// The states of the first tour found.
    first: Option<Vec<usize>>,
}

/// The tours within one component of the state graph that begin on one colour.
struct Case {
    tour: PartialTour,
    /// The moment before any decision.
    root: Moment,
    /// For each tile, the states that the bits of its `StateSet` stand for.
    states: Vec<Vec<usize>>,
    /// For each node, one more than its recent conflicts.
    blame: Vec<u64>,
    /// The most tours that one attempt has found.
    count: u64,
}

impl Joiner<'_> {
    fn may_start(&self, state: usize) -> bool {
        self.board.may_start(self.states.position[state])
    }

    fn may_end(&self, state: usize) -> bool {
        self.board.may_end(self.states.position[state], Objective::Tour)
    }

    /// The colours that a tour's first and last tile can have. Colours alternate along it, so these two add
    /// up to twice the sum of all.
    fn end_colours(&self) -> Vec<[i64; 2]> {
        let is_reversible = self.states.all().all(|state| self.may_start(state) == self.may_end(state));
        match self.colour.iter().sum::<i64>() {
            0 if self.colour[0] == 0 => vec![[0, 0]],
            0 if is_reversible => vec![[1, -1]],
            0 => vec![[1, -1], [-1, 1]],
            excess => vec![[excess, excess]],
        }
    }

    /// The case with these states on each tile, and these colours at the ends. `None` if it plainly has no tour.
    fn case(&self, states: &[Vec<usize>], [first, last]: [i64; 2]) -> Option<Case> {
        let tiles = states.len();
        let [beginning, end] = [(tiles, 0), (tiles + 1, 0)];
        let place = |state: usize| {
            let tile = self.tile[state];
            (tile, states[tile].partition_point(|&other| other < state))
        };
        let mut graph = Graph::new(tiles);
        for &state in states.iter().flatten() {
            let (tile, bit) = place(state);
            for to in self.states.rolls(state).filter(|&to| to > state) {
                graph.add_roll((tile, bit), place(to));
            }
            if self.colour[tile] == first && self.may_start(state) {
                graph.add_roll((tile, bit), beginning);
            }
            if self.colour[tile] == last && self.may_end(state) {
                graph.add_roll((tile, bit), end);
            }
            graph.outer[tile] |= StateSet::from(self.states.is_outer(state)) << bit;
        }
        let tour = PartialTour::new(graph).ok()?;
        Some(Case { root: tour.moment(), tour, states: states.to_vec(), blame: vec![1; tiles + 2], count: 0 })
    }

    /// Counts the tours of a case whose edges are all decided. Of a tour and its reversal only one counts.
    fn count(&mut self, case: &Case) -> u64 {
        let mut count = 0;
        for stops in case.tour.finished_tours() {
            let tour: Vec<usize> = stops.into_iter().map(|(tile, bit)| case.states[tile][bit]).collect();
            let (first, last) = (tour[0], tour[tour.len() - 1]);
            let rank = |state: usize| (self.colour[self.tile[state]], state);
            let is_reversible = self.may_start(last) && self.may_end(first);
            count += u64::from(!is_reversible || rank(first) >= rank(last));
            self.first.get_or_insert(tour);
        }
        count
    }

    /// Searches until it has `most` tours or the limit comes. Says whether it has seen all, and the steps taken.
    fn attempt(&mut self, case: &mut Case, most: u64, limit: Limit) -> (bool, u64) {
        case.tour.return_to(case.root);
        case.blame.iter_mut().for_each(|blame| *blame = *blame / FORGETTING + 1);
        // The edges that are joined on trial. When a trial is over, its edge is dropped instead.
        let mut trials = Vec::new();
        let mut outcome = Ok(());
        let mut count = 0;
        for step in 0..limit.steps {
            if count >= most || step % STEPS_PER_CHECK == 0 && limit.is_late() {
                return (false, step);
            }
            if step % STEPS_PER_CHECK == 0 {
                outcome = outcome.and_then(|()| cuts::check(&case.tour));
            }
            match outcome.map(|()| case.next_edge()) {
                Ok(Some(edge)) => {
                    trials.push((case.tour.moment(), edge));
                    outcome = case.tour.decide(edge, Status::Joined);
                    continue;
                }
                Ok(None) => {
                    count += self.count(case);
                    case.count = case.count.max(count);
                }
                Err(Conflict(node)) => case.blame[node] += 1,
            }
            let Some((moment, edge)) = trials.pop() else { return (true, step) };
            case.tour.return_to(moment);
            outcome = case.tour.decide(edge, Status::Dropped);
        }
        (false, limit.steps)
    }
}

impl Case {
    /// The unfinished tile with most blame for each way to finish it.
    fn hardest_tile(&self) -> Option<usize> {
        let mut hardest = None;
        let (mut its_blame, mut its_options) = (0, 1);
        for (tile, (node, &blame)) in self.tour.nodes[..self.tour.tiles].iter().zip(&self.blame).enumerate() {
            // The ways to choose the two edges that it needs, or the one that it still needs.
            let others = u64::from(node.remaining) - 1;
            let options = if node.joined == 0 { others * (others + 1) / 2 } else { others };
            if node.joined < 2 && blame * its_options > its_blame * options {
                (hardest, its_blame, its_options) = (Some(tile), blame, options);
            }
        }
        hardest
    }

    /// The edge to decide next: from the hardest tile to the neighbour with most blame for each of its
    /// states. The beginning and the end come last. `None` if all edges are decided.
    fn next_edge(&self) -> Option<usize> {
        let tour = &self.tour;
        let urgency = |edge: usize| {
            let to = tour.edges[edge].to;
            let states = u64::from(tour.nodes[to].states.count_ones());
            (tour.is_tile(to), self.blame[to] * MOST_STATES as u64 / states)
        };
        let edges = tour.edges_of[self.hardest_tile()?].iter().copied();
        edges
            .filter(|&edge| tour.edges[edge].status == Status::Undecided)
            .min_by_key(|&edge| Reverse(urgency(edge)))
    }
}

/// Counts open tours up to `most`. It knows nothing if the solid can come to stand on one tile in more
/// than [`MOST_STATES`] ways.
pub fn solve(board: &Board, most: u64, limit: Limit) -> Result<Answer> {
    let states = States::new(board, Objective::Tour)?;
    let Some(colour) = colours(&states.tile_graph()) else {
        return Ok(Answer::new(None, 0, true));
    };
    let mut components = BTreeMap::<_, Vec<usize>>::new();
    for (state, component) in states.components(|_| true).into_iter().enumerate() {
        components.entry(component).or_default().push(state);
    }
    let mut joiner = Joiner { board, tile: states.tile_numbers(), states, colour, first: None };
    let end_colours = joiner.end_colours();
    let mut cases = Vec::new();
    for component in components.values() {
        let on_tiles: Vec<Vec<usize>> =
            component.chunk_by(|&a, &b| joiner.tile[a] == joiner.tile[b]).map(Vec::from).collect();
        if on_tiles.len() < board.open.len() {
            continue;
        }
        if on_tiles.iter().any(|states| states.len() > MOST_STATES) || limit.is_late() {
            return Ok(Answer::default());
        }
        cases.extend(end_colours.iter().filter_map(|&ends| joiner.case(&on_tiles, ends)));
    }

    // The cases take turns, so that a hard one without tours does not hold up an easy one.
    let mut count = 0;
    let (mut steps, mut left) = (FIRST_ATTEMPT, limit.steps);
    while !cases.is_empty() && count < most && left > 0 && !limit.is_late() {
        let mut case = cases.remove(0);
        let elsewhere = count - case.count;
        let (is_finished, taken) =
            joiner.attempt(&mut case, most - elsewhere, Limit { steps: steps.min(left), ..limit });
        count = elsewhere + case.count;
        left -= taken;
        if !is_finished {
            cases.push(case);
            steps += steps * GROWTH_PERCENT / 100;
        }
    }
    let route = joiner.first.map(|tour| joiner.states.route(&tour));
    let count = count.clamp(u64::from(route.is_some()), most);
    Ok(Answer::new(route, count, cases.is_empty() && count < most))
}
