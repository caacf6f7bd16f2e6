//! "Each labelled tile exactly once", as a tour of a graph.
//!
//! The nodes are the states on labelled tiles, grouped by tile. Two are linked if one roll, or a
//! walk over free tiles, joins them; so detours do not make solutions differ. A path becomes a
//! tour through two more nodes, its beginning and its end, which are linked to each other.
//!
//! For a tour of the whole board, every tile counts as labelled. Other searches solve it, but its figure shows this graph.
//!
//! Open space links nearly every node to every other, which drowns the solver and gives long
//! detours. So it first tries each node's nearest links alone; only the last try, with all links,
//! can show that there are no more solutions.

use super::group_tour::{self, Link, Problem, Tours};
use super::reduce::reduce;
use super::states::States;
use super::{Answer, Limit};
use crate::rolling::board::{Board, Objective};
use rollatlas_core::error::{Result, ensure, fault};
use rollatlas_core::limits;
use rollatlas_core::roll::Position;
use rustc_hash::FxHashSet;
use std::collections::{BTreeMap, BTreeSet};

/// The links that each node gets in the early tries. Each try doubles them.
const NEAREST: [usize; 3] = [6, 12, 24];
/// The SAT solver's steps for each link of an early try. Too few links may allow no solution, and proving
/// that would be wasted time.
const STEPS_PER_LINK: u64 = 100;
/// More links over free tiles than this would blacken a figure.
const DRAWN_DETOURS: usize = 20_000;

struct Visits<'a> {
    board: &'a Board,
    objective: Objective,
    /// Once its time is up, detours are not found and links are left out: the caller must not conclude from that.
    limit: Limit,
    states: States,
    /// The state of each node, and the number of labelled tiles.
    nodes: Vec<usize>,
    tiles: usize,
    /// For each state that detours may pass, its component among those.
    region: Vec<Option<usize>>,
    /// The nodes that border each such region.
    shores: BTreeMap<usize, BTreeSet<usize>>,
    /// The regions in which a route may start.
    start_regions: BTreeSet<usize>,
}

impl<'a> Visits<'a> {
    fn new(board: &'a Board, objective: Objective, limit: Limit) -> Result<Visits<'a>> {
        let states = States::new(board, objective)?;
        let tiles = board.open.values().filter(|label| label.is_some() || objective.is_tour()).count();
        // Only a component that reaches every labelled tile can hold a solution.
        let component = states.components(|_| true);
        let labelled = || states.all().filter(|&state| !states.is_free(state));
        let mut reached = BTreeMap::<_, BTreeSet<_>>::new();
        for state in labelled() {
            reached.entry(component[state]).or_default().insert(states.position[state].tile);
        }
        let nodes: Vec<usize> =
            labelled().filter(|&state| reached[&component[state]].len() == tiles).collect();

        let region = states.components(|state| states.is_passable(state));
        let mut shores = BTreeMap::<_, BTreeSet<_>>::new();
        for (node, &state) in nodes.iter().enumerate() {
            for bordered in states.rolls(state).filter_map(|to| region[to]) {
                shores.entry(bordered).or_default().insert(node);
            }
        }
        let start_regions = states.starts(board).filter_map(|state| region[state]).collect();
        Ok(Visits { board, objective, limit, states, nodes, tiles, region, shores, start_regions })
    }

    fn position(&self, node: usize) -> Position {
        self.states.position[self.nodes[node]]
    }

    /// The test whether a state is a wanted one, or free tiles join it to a wanted one among them.
    fn leads_to(&self, wanted: impl Fn(usize) -> bool) -> impl Fn(usize) -> bool {
        let next = |state: usize| self.states.rolls(state);
        let targets = self.states.all().filter(|&state| self.states.is_free(state) && wanted(state));
        let regions: FxHashSet<usize> =
            targets.flat_map(next).filter_map(|state| self.region[state]).collect();
        move |state| {
            let is_on_the_way = |to: usize| {
                self.states.is_free(to) && wanted(to)
                    || self.region[to].is_some_and(|region| regions.contains(&region))
            };
            wanted(state) || next(state).any(is_on_the_way)
        }
    }

    /// The nodes that are a wanted state or lead to one; a forbidden face cannot be on the way.
    fn near(&self, wanted: impl Fn(usize) -> bool) -> Vec<usize> {
        let leads = self.leads_to(&wanted);
        let is_near = |state: usize| if self.states.is_outer(state) { wanted(state) } else { leads(state) };
        (0..self.nodes.len()).filter(|&node| is_near(self.nodes[node])).collect()
    }

    fn is_start(&self, state: usize) -> bool {
        self.board.may_start(self.states.position[state])
    }

    fn is_end(&self, state: usize) -> bool {
        self.board.may_end(self.states.position[state], self.objective)
    }

    fn is_open(&self) -> bool {
        !self.objective.is_closed()
    }

    fn outer_nodes(&self) -> BTreeSet<usize> {
        (0..self.nodes.len()).filter(|&node| self.states.is_outer(self.nodes[node])).collect()
    }

    /// Roughly the number of links over free tiles.
    fn detours(&self) -> usize {
        self.shores.values().map(|shore| shore.len().pow(2) / 2).sum()
    }

    fn link(&self, a: usize, b: usize) -> Option<Link> {
        (self.position(a).tile != self.position(b).tile).then_some(group_tour::link(a, b))
    }

    fn link_to_state(&self, node: usize, state: usize) -> Option<Link> {
        self.link(node, self.nodes.binary_search(&state).ok()?)
    }

    fn links(&self) -> Result<BTreeSet<Link>> {
        let detours = self.detours();
        let most = limits::BOARD_LINKS;
        ensure!(
            detours <= most,
            TooLarge: "free tiles join {detours} pairs of labelled states, and the limit is {most}"
        );
        let direct = self.nodes.iter().enumerate().flat_map(|(node, &state)| {
            self.states.rolls(state).filter_map(move |to| self.link_to_state(node, to))
        });
        let across = self.shores.values().flat_map(|shore| {
            shore.iter().flat_map(move |&a| shore.range(a..).filter_map(move |&b| self.link(a, b)))
        });
        Ok(direct.chain(across).collect())
    }

    fn near_links(&self, each: usize) -> BTreeSet<Link> {
        let links_of = |(node, &state): (usize, &usize)| {
            self.states.nearest(state).filter_map(move |to| self.link_to_state(node, to)).take(each)
        };
        self.nodes.iter().enumerate().take_while(|_| !self.limit.is_late()).flat_map(links_of).collect()
    }

    fn problem(&self, mut links: BTreeSet<Link>) -> Problem {
        let board = self.board;
        let count = self.nodes.len();
        let tiles =
            self.nodes.chunk_by(|&a, &b| self.states.position[a].tile == self.states.position[b].tile);
        let mut group: Vec<usize> =
            tiles.enumerate().flat_map(|(tile, nodes)| vec![tile; nodes.len()]).collect();
        let mut one_of = None;
        if self.is_open() {
            let first = self.near(|state| self.is_start(state));
            let last = self.near(|state| self.is_end(state));
            let beginning = count;
            let end = count + 1;
            links.extend(first.iter().map(|&node| [node, beginning]));
            links.extend(last.iter().map(|&node| [node, end]));
            links.insert([beginning, end]);
            group.extend([self.tiles, self.tiles + 1]);
            one_of = Some(BTreeSet::from([[beginning, end]]));
        } else if board.start.is_some() || board.orientations.is_some() {
            // Some link must begin at a start, or cross a region that has one.
            let shores: Vec<_> =
                self.start_regions.iter().filter_map(|region| self.shores.get(region)).collect();
            let has_start = |&link: &Link| {
                link.iter().any(|&node| self.is_start(self.nodes[node]))
                    || shores.iter().any(|shore| link.iter().all(|node| shore.contains(node)))
            };
            one_of = Some(links.iter().copied().filter(has_start).collect());
        }
        Problem {
            groups: self.tiles + 2 * usize::from(self.is_open()),
            group,
            links,
            one_of,
            outer: self.outer_nodes(),
            real_nodes: count,
        }
    }

    fn detour(&self, from: usize, arrives: impl Fn(usize) -> bool) -> Option<Vec<usize>> {
        if self.limit.is_late() { None } else { self.states.detour(from, arrives) }
    }

    /// The states of a walk through `stops` in turn.
    fn through(&self, stops: &[usize]) -> Option<Vec<usize>> {
        let mut route = vec![*stops.first()?];
        for pair in stops.windows(2) {
            route.extend(self.detour(pair[0], |state| state == pair[1])?);
        }
        Some(route)
    }

    /// A path through the stops, drawn out over free tiles to the start and the goal.
    fn path(&self, stops: &[usize]) -> Option<Vec<usize>> {
        let tail = |end: usize, wanted: &dyn Fn(usize) -> bool| {
            if wanted(end) {
                Some(Vec::new())
            } else {
                self.detour(end, |state| self.states.is_free(state) && wanted(state))
            }
        };
        let before = tail(*stops.first()?, &|state| self.is_start(state))?;
        let after = tail(*stops.last()?, &|state| self.is_end(state))?;
        Some(before.into_iter().rev().chain(self.through(stops)?).chain(after).collect())
    }

    /// A closed walk through the stops that begins at a start.
    fn cycle(&self, stops: &[usize]) -> Option<Vec<usize>> {
        let from = |first: usize| stops[first..].iter().chain(&stops[..first]).copied();
        let on_stop = |first: usize| {
            self.is_start(stops[first])
                .then(|| self.through(&from(first).chain([stops[first]]).collect::<Vec<_>>()))?
        };
        let between = |first: usize| {
            let regions =
                |state: usize| self.states.rolls(state).filter_map(|to| self.region[to]).collect::<Vec<_>>();
            let mut behind = regions(stops[(first + stops.len() - 1) % stops.len()]);
            // A search for a start that is not there would flood the whole region.
            behind.retain(|region| self.start_regions.contains(region));
            regions(stops[first]).iter().find(|ahead| behind.contains(ahead))?;
            let fits = |state: usize| {
                self.region[state].is_some_and(|region| behind.contains(&region)) && self.is_start(state)
            };
            let start = *self.detour(stops[first], fits)?.last()?;
            self.through(&[start].into_iter().chain(from(first)).chain([start]).collect::<Vec<_>>())
        };
        (0..stops.len()).find_map(on_stop).or_else(|| (0..stops.len()).find_map(between))
    }

    /// With no labelled tile there is one solution or none. A cycle through one or two goes there
    /// and back, which is no tour of the graph, and a lone forbidden face may be either end of a path.
    /// These few cases are simply tried.
    fn small_solutions(&self) -> Result<Vec<Vec<usize>>> {
        let close = |stops: &[usize]| {
            if self.is_open() { self.path(stops) } else { self.cycle(stops) }
        };
        let nodes = &self.nodes;
        let mut tried = BTreeSet::new();
        Ok(match self.tiles {
            0 if self.is_open() => {
                let leads_to_end = self.leads_to(|state| self.is_end(state));
                let start = self.states.starts(self.board).find(|&state| leads_to_end(state));
                start.and_then(|state| close(&[state])).into_iter().collect()
            }
            0 => self
                .states
                .starts(self.board)
                .filter(|&state| tried.insert(self.region[state]))
                .find_map(|state| close(&[state]))
                .into_iter()
                .collect(),
            1 => nodes.iter().filter_map(|&state| close(&[state])).collect(),
            _ => self.links()?.iter().filter_map(|link| close(&link.map(|node| nodes[node]))).collect(),
        })
    }

    /// The solutions that use only these links.
    fn search(&self, links: BTreeSet<Link>, most: u64, limit: Limit) -> Result<Answer> {
        if limit.is_late() {
            return Ok(Answer::default());
        }
        let Some(problem) = reduce(self.problem(links), limit) else {
            return Ok(Answer::new(None, 0, true));
        };
        let route = |mut tour: Vec<usize>| {
            if self.is_open() {
                let beginning = tour.iter().position(|&node| node == problem.real_nodes).unwrap_or(0);
                tour.rotate_left(beginning);
                if tour[1] >= problem.real_nodes {
                    tour.reverse();
                }
            }
            let stops: Vec<usize> = tour.iter().filter_map(|&node| self.nodes.get(node).copied()).collect();
            let states = if self.is_open() { self.path(&stops) } else { self.cycle(&stops) };
            states.map(|states| self.states.route(&states))
        };
        let Tours { first, count, complete } = group_tour::search(&problem, most, limit, route);
        match first {
            Some(None) if limit.is_late() => Ok(Answer::default()),
            Some(None) => Err(fault!(Defect: "a defect in rollatlas: its tour is no walk")),
            first => Ok(Answer::new(first.flatten(), count, complete)),
        }
    }
}

pub fn solve(board: &Board, objective: Objective, most: u64, limit: Limit) -> Result<Answer> {
    let visits = Visits::new(board, objective, limit)?;
    let fewest_tiles = match objective {
        Objective::Cycle => 3,
        _ if visits.outer_nodes().is_empty() => 1,
        _ => 2,
    };
    if visits.tiles < fewest_tiles {
        let all = visits.small_solutions()?;
        let route = all.first().map(|states| visits.states.route(states));
        return Ok(Answer::new(route, all.len() as u64, !limit.is_late()));
    }
    let mut best = Answer::default();
    for each in NEAREST.into_iter().filter(|each| each * visits.nodes.len() < visits.detours()) {
        let links = visits.near_links(each);
        let steps = limit.steps.min(STEPS_PER_LINK * links.len() as u64);
        let early = visits.search(links, most, Limit { steps, ..limit })?;
        best.route = best.route.or(early.route);
        best.count = best.count.max(early.count);
        if best.count == most || limit.is_late() {
            return Ok(best);
        }
    }
    match visits.links() {
        Err(_) if best.count > 0 => Ok(best),
        links => {
            let all = visits.search(links?, most, limit)?;
            Ok(Answer::new(best.route.or(all.route), best.count.max(all.count), all.complete))
        }
    }
}

/// The links that elimination and cutting spare; where free tiles join too many, only the nearest.
pub fn spared_links(board: &Board, objective: Objective) -> Result<Vec<[Position; 2]>> {
    let visits = Visits::new(board, objective, Limit::NONE)?;
    let links = if visits.detours() > DRAWN_DETOURS {
        visits.near_links(NEAREST[0])
    } else if visits.tiles < 3 {
        visits.links()?
    } else {
        reduce(visits.problem(visits.links()?), Limit::NONE).map(|problem| problem.links).unwrap_or_default()
    };
    let real = links.iter().filter(|link| link[1] < visits.nodes.len());
    Ok(real.map(|link| link.map(|node| visits.position(node))).collect())
}
