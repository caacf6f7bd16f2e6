//! Tours of every tile, by deciding for two neighbours at a time whether the tour joins them.
//!
//! A walk meets a label only when it gets there, and on a large board that is too late. This search
//! grows pieces of the tour anywhere, first round the tiles at
//! which it has failed most often. It begins anew from time to time, with what it has learnt of those.

mod cuts;
mod undo;
mod web;

use super::backtrack::colours;
use super::states::States;
use super::{Answer, Limit};
use crate::rolling::board::{Board, Objective};
use rollatlas_core::error::Result;
use rollatlas_core::tiling::Tile;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use web::{Conflict, Moment, Node, Plan, STATES, Status, Web, bits};

/// The steps of the first attempt; each further one has a fifth more.
const FIRST_ATTEMPT: u64 = 1_000;
/// Looking for cut tiles costs more than a step, so it waits for every so many.
const STEPS_PER_CHECK: u64 = 8;

struct Joiner<'a> {
    board: &'a Board,
    states: States,
    /// For each tile 1 or -1, such that neighbours differ, or all 0.
    colour: Vec<i64>,
    /// Each state's tile.
    tile: Vec<usize>,
    first: Option<Vec<usize>>,
}

/// The tours within one component of the state graph that begin on one colour.
struct Case {
    web: Web,
    root: Moment,
    /// For each tile, the states that the web's bits stand for.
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

    /// The colours of a tour's first and last tile. Colours alternate, so twice their sum is that of these two.
    fn end_colours(&self) -> Vec<[i64; 2]> {
        let is_reversible = self.states.all().all(|state| self.may_start(state) == self.may_end(state));
        match self.colour.iter().sum::<i64>() {
            0 if self.colour[0] == 0 => vec![[0, 0]],
            0 if is_reversible => vec![[1, -1]],
            0 => vec![[1, -1], [-1, 1]],
            excess => vec![[excess, excess]],
        }
    }

    /// `None` if it plainly has no tour.
    fn case(&self, states: &[Vec<usize>], [first, last]: [i64; 2]) -> Option<Case> {
        let tiles = states.len();
        let place =
            |state: usize| (self.tile[state], states[self.tile[state]].partition_point(|&own| own < state));
        let mut plan = Plan::new(tiles);
        for &state in states.iter().flatten() {
            let (tile, bit) = place(state);
            for (_, to) in self.states.rolls(state).filter(|&(_, to)| to > state) {
                plan.add_roll((tile, bit), place(to));
            }
            if self.colour[tile] == first && self.may_start(state) {
                plan.add_roll((tile, bit), (tiles, 0));
            }
            if self.colour[tile] == last && self.may_end(state) {
                plan.add_roll((tile, bit), (tiles + 1, 0));
            }
            plan.outer[tile] |= u64::from(self.states.is_outer(state)) << bit;
        }
        let web = Web::new(plan).ok()?;
        Some(Case { root: web.moment(), web, states: states.to_vec(), blame: vec![1; tiles + 2], count: 0 })
    }

    /// Counts the tours of a web whose ways are all decided. Of a tour and its reversal only one counts.
    fn count(&mut self, case: &Case) -> u64 {
        let web = &case.web;
        let mut count = 0;
        for bit in bits(web.nodes[web.ways[web.first_way()].to].states) {
            let tour: Vec<usize> =
                web.tour(bit).into_iter().map(|(tile, bit)| case.states[tile][bit]).collect();
            let (first, last) = (tour[0], tour[tour.len() - 1]);
            let rank = |state: usize| (self.colour[self.tile[state]], state);
            count += u64::from(rank(first) >= rank(last) || !self.may_start(last) || !self.may_end(first));
            self.first.get_or_insert(tour);
        }
        count
    }

    /// Searches until it has `most` tours or the limit comes. Says whether it has seen all, and the steps taken.
    fn attempt(&mut self, case: &mut Case, most: u64, limit: Limit) -> (bool, u64) {
        case.web.return_to(case.root);
        case.blame.iter_mut().for_each(|blame| *blame = *blame / 3 + 1);
        // The ways that are joined on trial.
        let mut trials = Vec::new();
        let mut outcome = Ok(());
        let mut count = 0;
        for step in 0..limit.steps {
            if count >= most || step % STEPS_PER_CHECK == 0 && limit.is_late() {
                return (false, step);
            }
            if step % STEPS_PER_CHECK == 0 {
                outcome = outcome.and_then(|()| cuts::check(&case.web));
            }
            match outcome.map(|()| case.next_way()) {
                Ok(Some(way)) => {
                    trials.push((case.web.moment(), way));
                    outcome = case.web.decide(way, Status::Joined);
                    continue;
                }
                Ok(None) => {
                    count += self.count(case);
                    case.count = case.count.max(count);
                }
                Err(Conflict(node)) => case.blame[node] += 1,
            }
            let Some((moment, way)) = trials.pop() else { return (true, step) };
            case.web.return_to(moment);
            outcome = case.web.decide(way, Status::Apart);
        }
        (false, limit.steps)
    }
}

impl Case {
    /// At the tile with most blame for each of its options, the way to the most troubled neighbour.
    fn next_way(&self) -> Option<usize> {
        let web = &self.web;
        let mut best = (None, 0, 1);
        for (tile, (&Node { joined, open, .. }, &blame)) in
            web.nodes[..web.tiles].iter().zip(&self.blame).enumerate()
        {
            let options = u64::from(if joined == 0 { open * (open - 1) / 2 } else { open - 1 });
            if joined < 2 && blame * best.2 > best.1 * options {
                best = (Some(tile), blame, options);
            }
        }
        let trouble = |&way: &usize| {
            let to = web.ways[way].to;
            Reverse((
                to < web.tiles,
                self.blame[to] * STATES as u64 / u64::from(web.nodes[to].states.count_ones()),
            ))
        };
        let ways = web.ways_of[best.0?].iter().copied();
        ways.filter(|&way| web.ways[way].status == Status::Undecided).min_by_key(trouble)
    }
}

/// Counts open tours up to `most`. It knows nothing if the solid can come to stand on one tile in more
/// than [`STATES`] ways.
pub fn solve(board: &Board, most: u64, limit: Limit) -> Result<Answer> {
    let states = States::new(board, Objective::Tour)?;
    let tiles: Vec<Tile> = board.open.keys().copied().collect();
    let tile: Vec<usize> =
        states.position.iter().map(|at| tiles.partition_point(|&own| own < at.tile)).collect();
    let Some(colour) = colours(&states.tile_graph(&tile, tiles.len())) else {
        return Ok(Answer::new(None, 0, true));
    };
    let mut components = BTreeMap::<_, Vec<usize>>::new();
    for (state, component) in states.components(|_| true).into_iter().enumerate() {
        components.entry(component).or_default().push(state);
    }
    let mut joiner = Joiner { board, states, colour, tile, first: None };
    let end_colours = joiner.end_colours();
    let mut cases = Vec::new();
    for component in components.values() {
        let own: Vec<Vec<usize>> =
            component.chunk_by(|&a, &b| joiner.tile[a] == joiner.tile[b]).map(Vec::from).collect();
        if own.len() < tiles.len() {
            continue;
        }
        if own.iter().any(|states| states.len() > STATES) || limit.is_late() {
            return Ok(Answer::default());
        }
        cases.extend(end_colours.iter().filter_map(|&ends| joiner.case(&own, ends)));
    }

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
            steps += steps / 5;
        }
    }
    let route = joiner.first.map(|tour| joiner.states.route(&tour));
    let count = count.clamp(u64::from(route.is_some()), most);
    Ok(Answer::new(route, count, cases.is_empty() && count < most))
}
