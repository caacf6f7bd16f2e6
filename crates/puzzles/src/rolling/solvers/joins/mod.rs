//! Tours of every tile, by deciding for two neighbours at a time whether the tour joins them.
//!
//! A search that rolls on from the start learns which face a tile's label asks for only when it gets there.
//! On a large board that is too late, so this search grows parts of the tour anywhere.
//!
//! A *conflict* is a tile at which the decisions so far turn out to allow no tour. The search *blames* that
//! tile, and turns first to the tiles with most blame. From time to time it begins a new *attempt*, and keeps
//! only the blame.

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
/// Looking for cut tiles, whose removal would split the board, costs more than a step. So it is done only
/// once in so many steps, and the clock is read as often.
const STEPS_PER_CHECK: u64 = 8;

struct Joiner<'a> {
    board: &'a Board,
    states: States,
    /// For each tile 1 or -1, such that neighbours differ. All are 0 if there is no such colouring.
    colour: Vec<i64>,
    /// Each state's tile.
    tile: Vec<usize>,
    /// The states of the first tour found.
    first_tour: Option<Vec<usize>>,
}

/// The tours within one component of the state graph that begin on one colour.
struct Case {
    tour: PartialTour,
    /// The moment before any decision.
    root: Moment,
    /// For each tile, its states in ascending order. Bit i of its `StateSet` stands for the ith.
    states: Vec<Vec<usize>>,
    /// For each node, one more than its recent conflicts. The nodes are the tiles, the beginning and the end.
    blame: Vec<u64>,
    /// The most tours that one attempt has found.
    count: u64,
}

/// How an attempt at a case ended.
struct Attempt {
    /// Whether it saw every tour of the case.
    is_finished: bool,
    steps: u64,
}

impl Joiner<'_> {
    fn may_start(&self, state: usize) -> bool {
        self.board.may_start(self.states.position[state])
    }

    fn may_end(&self, state: usize) -> bool {
        self.board.may_end(self.states.position[state], Objective::Tour)
    }

    /// The colours that a tour's first and last tile can have. Colours alternate along it. So if both
    /// are equally common its ends differ, and if one has a tile more, both ends have that colour.
    fn end_colours(&self) -> Vec<[i64; 2]> {
        // If every tour can be rolled backward, it is enough to search for one of the two directions.
        let all_are_reversible = self.states.all().all(|state| self.may_start(state) == self.may_end(state));
        match self.colour.iter().sum::<i64>() {
            0 if self.colour[0] == 0 => vec![[0, 0]],
            0 if all_are_reversible => vec![[1, -1]],
            0 => vec![[1, -1], [-1, 1]],
            // An excess beyond ±1 is no tile's colour, and so allows no tour.
            excess => vec![[excess, excess]],
        }
    }

    /// The case with these states on each tile, and these colours at the ends. `None` if it plainly has no
    /// tour.
    fn case(&self, states: &[Vec<usize>], [first, last]: [i64; 2]) -> Option<Case> {
        let tiles = states.len();
        // The graph names a state by its node and its bit there. Two nodes follow the tiles, with one state
        // each.
        let [beginning, end] = [(tiles, 0), (tiles + 1, 0)];
        let node_and_bit = |state: usize| {
            let tile = self.tile[state];
            (tile, states[tile].partition_point(|&other| other < state))
        };
        let mut graph = Graph::new(tiles);
        for &state in states.iter().flatten() {
            let (tile, bit) = node_and_bit(state);
            // `add_roll` adds both directions at once.
            for to in self.states.rolls(state).filter(|&to| to > state) {
                graph.add_roll((tile, bit), node_and_bit(to));
            }
            if self.colour[tile] == first && self.may_start(state) {
                graph.add_roll((tile, bit), beginning);
            }
            if self.colour[tile] == last && self.may_end(state) {
                graph.add_roll((tile, bit), end);
            }
            // An outer state shows a forbidden face, so it can only begin or end the tour.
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
            // Colour comes first, so that the direction that counts is one that `end_colours` keeps.
            let order = |state: usize| (self.colour[self.tile[state]], state);
            let is_reversible = self.may_start(last) && self.may_end(first);
            count += u64::from(!is_reversible || order(first) >= order(last));
            self.first_tour.get_or_insert(tour);
        }
        count
    }

    /// Searches until it has `most` tours or the limit comes.
    fn attempt(&mut self, case: &mut Case, most: u64, limit: Limit) -> Attempt {
        case.tour.return_to(case.root);
        case.blame.iter_mut().for_each(|blame| *blame = *blame / FORGETTING + 1);
        // The edges that are joined on trial. When a trial is over, its edge is dropped instead.
        let mut trials = Vec::new();
        let mut outcome = Ok(());
        let mut count = 0;
        for step in 0..limit.steps {
            if count >= most || step % STEPS_PER_CHECK == 0 && limit.is_late() {
                return Attempt { is_finished: false, steps: step };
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
            let Some((moment, edge)) = trials.pop() else {
                return Attempt { is_finished: true, steps: step };
            };
            case.tour.return_to(moment);
            outcome = case.tour.decide(edge, Status::Dropped);
        }
        Attempt { is_finished: false, steps: limit.steps }
    }
}

impl Case {
    /// The unfinished tile with the highest ratio of blame to ways of finishing it.
    fn hardest_tile(&self) -> Option<usize> {
        let mut hardest = None;
        let (mut its_blame, mut its_options) = (0, 1);
        for (tile, (node, &blame)) in self.tour.nodes[..self.tour.tiles].iter().zip(&self.blame).enumerate() {
            // The ways to choose the two edges that it needs, or the one that it still needs.
            let edges = u64::from(node.remaining);
            let options = if node.joined == 0 { edges * (edges - 1) / 2 } else { edges - 1 };
            // The last test is blame / options > its_blame / its_options, without division.
            if node.joined < 2 && blame * its_options > its_blame * options {
                (hardest, its_blame, its_options) = (Some(tile), blame, options);
            }
        }
        hardest
    }

    /// The edge to decide next: from the hardest tile to the neighbour with the highest ratio of blame to
    /// possible states. The beginning and the end come last. `None` if all edges are decided.
    fn next_edge(&self) -> Option<usize> {
        let tour = &self.tour;
        let urgency = |edge: usize| {
            let to = tour.edges[edge].to;
            let states = u64::from(tour.nodes[to].states.count_ones());
            // The factor keeps the whole-number division from rounding a small ratio to 0.
            (tour.is_tile(to), self.blame[to] * MOST_STATES as u64 / states)
        };
        let edges = tour.edges_of[self.hardest_tile()?].iter().copied();
        edges
            .filter(|&edge| tour.edges[edge].status == Status::Undecided)
            .min_by_key(|&edge| Reverse(urgency(edge)))
    }
}

/// Counts the tours, which need not return to their start, up to `most`. The answer is "unknown" if the
/// solid can come to stand on one tile in more than [`MOST_STATES`] ways.
pub fn solve(board: &Board, most: u64, limit: Limit) -> Result<Answer> {
    let states = States::new(board, Objective::Tour)?;
    let Some(colour) = colours(&states.tile_graph()) else {
        // The tiles are not connected, so there is certainly no tour.
        return Ok(Answer::new(None, 0, true));
    };
    let mut components = BTreeMap::<_, Vec<usize>>::new();
    for (state, component) in states.components(|_| true).into_iter().enumerate() {
        components.entry(component).or_default().push(state);
    }
    let mut joiner = Joiner { board, tile: states.tile_numbers(), states, colour, first_tour: None };
    let end_colours = joiner.end_colours();
    let mut cases = Vec::new();
    for component in components.values() {
        // The states of one tile have consecutive numbers.
        let on_tiles: Vec<Vec<usize>> =
            component.chunk_by(|&a, &b| joiner.tile[a] == joiner.tile[b]).map(Vec::from).collect();
        let misses_a_tile = on_tiles.len() < board.open.len();
        if misses_a_tile {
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
        // A new attempt finds this case's tours again, so they must not be added twice.
        let in_other_cases = count - case.count;
        let attempt =
            joiner.attempt(&mut case, most - in_other_cases, Limit { steps: steps.min(left), ..limit });
        count = in_other_cases + case.count;
        left -= attempt.steps;
        if !attempt.is_finished {
            cases.push(case);
            steps += steps * GROWTH_PERCENT / 100;
        }
    }
    let route = joiner.first_tour.map(|tour| joiner.states.route(&tour));
    // A tour may have been found only in the direction that does not count, and one step may find several.
    let count = count.clamp(u64::from(route.is_some()), most);
    let is_complete = cases.is_empty() && count < most;
    Ok(Answer::new(route, count, is_complete))
}
