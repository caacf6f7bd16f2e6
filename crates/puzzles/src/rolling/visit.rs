//! "Each labelled tile exactly once", as a tour of a graph.
//!
//! The nodes are the states on labelled tiles, grouped by tile. Two are linked if one roll, or a
//! walk over free tiles, joins them; so detours do not make solutions differ. A path becomes a
//! tour through two more nodes, its beginning and its end, which are linked to each other.
//!
//! Open space links nearly every node to every other, which drowns the solver and gives long
//! detours. So it first tries each node's nearest links alone; only the last try, with all links,
//! can show that there are no more solutions.

use super::reduce::reduce;
use super::states::States;
use super::tour::{self, Link, Problem, Tours};
use super::{Answer, Board, Limit, Objective};
use rollatlas_core::error::{Result, ensure, fault};
use rollatlas_core::limits;
use rollatlas_core::roll::Position;
use std::collections::{BTreeMap, BTreeSet};

/// The links of each node in the early tries, and the solver's steps for each link of such a try.
const NEAREST: [usize; 3] = [6, 12, 24];
const STEPS: u64 = 100;
/// More links over free tiles than this would blacken a figure.
const DRAWN_DETOURS: usize = 20_000;

struct Visits<'a> {
    board: &'a Board,
    states: States,
    /// The state of each node, and the number of labelled tiles.
    nodes: Vec<usize>,
    tiles: usize,
    /// For each free state, its component among the free states.
    region: Vec<Option<usize>>,
    /// The nodes that border each such region.
    shores: BTreeMap<usize, BTreeSet<usize>>,
}

impl<'a> Visits<'a> {
    fn new(board: &'a Board) -> Result<Visits<'a>> {
        let states = States::new(board, Objective::Path)?;
        let tiles = board.open.values().flatten().count();
        // Only a component that reaches every labelled tile can hold a solution.
        let component = states.components(|_| true);
        let labelled = || states.all().filter(|&state| !states.is_free(state));
        let mut reached = BTreeMap::<_, BTreeSet<_>>::new();
        for state in labelled() {
            reached.entry(component[state]).or_default().insert(states.position[state].tile);
        }
        let nodes: Vec<usize> =
            labelled().filter(|&state| reached[&component[state]].len() == tiles).collect();

        let region = states.components(|state| states.is_free(state));
        let mut shores = BTreeMap::<_, BTreeSet<_>>::new();
        for (node, &state) in nodes.iter().enumerate() {
            for bordered in states.rolls(state).filter_map(|(_, to)| region[to]) {
                shores.entry(bordered).or_default().insert(node);
            }
        }
        Ok(Visits { board, states, nodes, tiles, region, shores })
    }

    fn position(&self, node: usize) -> Position {
        self.states.position[self.nodes[node]]
    }

    /// The shores of the regions that have such a state.
    fn shores_of(&self, wanted: impl Fn(Position) -> bool) -> Vec<&BTreeSet<usize>> {
        let regions: BTreeSet<usize> = self
            .states
            .all()
            .filter(|&state| wanted(self.states.position[state]))
            .filter_map(|state| self.region[state])
            .collect();
        regions.iter().filter_map(|region| self.shores.get(region)).collect()
    }

    /// The nodes that are such a state, or that free tiles join to one.
    fn near(&self, wanted: impl Fn(Position) -> bool) -> BTreeSet<usize> {
        let shores = self.shores_of(&wanted).into_iter().flatten().copied();
        (0..self.nodes.len()).filter(|&node| wanted(self.position(node))).chain(shores).collect()
    }

    fn is_start(&self, state: usize) -> bool {
        self.board.may_start(self.states.position[state])
    }

    /// Roughly the number of links over free tiles.
    fn detours(&self) -> usize {
        self.shores.values().map(|shore| shore.len().pow(2) / 2).sum()
    }

    fn link(&self, a: usize, b: usize) -> Option<Link> {
        (self.position(a).tile != self.position(b).tile).then_some(tour::link(a, b))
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
            self.states.rolls(state).filter_map(move |(_, to)| self.link_to_state(node, to))
        });
        let across = self.shores.values().flat_map(|shore| {
            shore.iter().flat_map(move |&a| shore.range(a..).filter_map(move |&b| self.link(a, b)))
        });
        Ok(direct.chain(across).collect())
    }

    fn near_links(&self, each: usize) -> BTreeSet<Link> {
        let own = |(node, &state): (usize, &usize)| {
            self.states.nearest(state).filter_map(move |to| self.link_to_state(node, to)).take(each)
        };
        self.nodes.iter().enumerate().flat_map(own).collect()
    }

    fn problem(&self, objective: Objective, mut links: BTreeSet<Link>) -> Problem {
        let board = self.board;
        let count = self.nodes.len();
        let tiles =
            self.nodes.chunk_by(|&a, &b| self.states.position[a].tile == self.states.position[b].tile);
        let mut group: Vec<usize> = tiles.enumerate().flat_map(|(tile, own)| vec![tile; own.len()]).collect();
        let mut one_of = None;
        if objective == Objective::Path {
            let first = self.near(|at| board.may_start(at));
            let last = self.near(|at| board.goal.is_none_or(|end| end == at.tile));
            let beginning = count;
            let end = count + 1;
            links.extend(first.iter().map(|&node| [node, beginning]));
            links.extend(last.iter().map(|&node| [node, end]));
            links.insert([beginning, end]);
            group.extend([self.tiles, self.tiles + 1]);
            one_of = Some(BTreeSet::from([[beginning, end]]));
        } else if board.start.is_some() || board.orientations.is_some() {
            // Some link must begin at a start, or cross a region that has one.
            let shores = self.shores_of(|at| board.may_start(at));
            let has_start = |&link: &Link| {
                link.iter().any(|&node| self.is_start(self.nodes[node]))
                    || shores.iter().any(|shore| link.iter().all(|node| shore.contains(node)))
            };
            one_of = Some(links.iter().copied().filter(has_start).collect());
        }
        Problem {
            groups: self.tiles + 2 * usize::from(objective == Objective::Path),
            group,
            links,
            one_of,
            real_nodes: count,
        }
    }

    /// The states of a walk through `stops` in turn.
    fn through(&self, stops: &[usize]) -> Option<Vec<usize>> {
        let mut route = vec![*stops.first()?];
        for pair in stops.windows(2) {
            route.extend(self.states.detour(pair[0], |state| state == pair[1])?);
        }
        Some(route)
    }

    /// A path through the stops, drawn out over free tiles to the start and the goal.
    fn path(&self, stops: &[usize]) -> Option<Vec<usize>> {
        let is_goal =
            |state: usize| self.board.goal.is_none_or(|end| end == self.states.position[state].tile);
        let tail = |end: usize, wanted: &dyn Fn(usize) -> bool| {
            if wanted(end) {
                Some(Vec::new())
            } else {
                self.states.detour(end, |state| self.states.is_free(state) && wanted(state))
            }
        };
        let before = tail(*stops.first()?, &|state| self.is_start(state))?;
        let after = tail(*stops.last()?, &is_goal)?;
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
            let regions = |state: usize| {
                self.states.rolls(state).filter_map(|(_, to)| self.region[to]).collect::<Vec<_>>()
            };
            let behind = regions(stops[(first + stops.len() - 1) % stops.len()]);
            let fits = |state: usize| {
                self.region[state].is_some_and(|region| behind.contains(&region)) && self.is_start(state)
            };
            let start = *self.states.detour(stops[first], fits)?.last()?;
            self.through(&[start].into_iter().chain(from(first)).chain([start]).collect::<Vec<_>>())
        };
        (0..stops.len()).find_map(on_stop).or_else(|| (0..stops.len()).find_map(between))
    }

    /// With no labelled tile there is one solution or none. A cycle through one or two goes there
    /// and back, which is no tour of the graph. These few cases are simply tried.
    fn small_solutions(&self, objective: Objective) -> Result<Vec<Vec<usize>>> {
        let close = |stops: &[usize]| {
            if objective == Objective::Cycle { self.cycle(stops) } else { self.path(stops) }
        };
        let nodes = &self.nodes;
        let mut tried = BTreeSet::new();
        Ok(match self.tiles {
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
    fn search(&self, objective: Objective, links: BTreeSet<Link>, most: u64, limit: Limit) -> Result<Answer> {
        let Some(problem) = reduce(self.problem(objective, links)) else {
            return Ok(Answer { route: None, count: 0, complete: true });
        };
        let Tours { first, count, complete } = tour::search(&problem, most, limit);
        let route = |mut tour: Vec<usize>| {
            if objective == Objective::Path {
                let beginning = tour.iter().position(|&node| node == problem.real_nodes).unwrap_or(0);
                tour.rotate_left(beginning);
                if tour[1] >= problem.real_nodes {
                    tour.reverse();
                }
            }
            let stops: Vec<usize> = tour.iter().filter_map(|&node| self.nodes.get(node).copied()).collect();
            let states = if objective == Objective::Path { self.path(&stops) } else { self.cycle(&stops) };
            states
                .map(|states| self.states.route(&states))
                .ok_or_else(|| fault!(Defect: "a defect in rollatlas: its tour is no walk"))
        };
        Ok(Answer { route: first.map(route).transpose()?, count, complete })
    }
}

pub fn solve(board: &Board, objective: Objective, most: u64, limit: Limit) -> Result<Answer> {
    let visits = Visits::new(board)?;
    if visits.tiles == 0 || objective == Objective::Cycle && visits.tiles < 3 {
        let all = visits.small_solutions(objective)?;
        let route = all.first().map(|states| visits.states.route(states));
        return Ok(Answer { route, count: all.len() as u64, complete: true });
    }
    let mut best = Answer { route: None, count: 0, complete: false };
    for each in NEAREST.into_iter().filter(|each| each * visits.nodes.len() < visits.detours()) {
        let links = visits.near_links(each);
        let steps = limit.steps.min(STEPS * links.len() as u64);
        let early = visits.search(objective, links, most, Limit { steps, ..limit })?;
        best.route = best.route.or(early.route);
        best.count = best.count.max(early.count);
        if best.count == most || limit.is_late() {
            return Ok(best);
        }
    }
    match visits.links() {
        Err(_) if best.count > 0 => Ok(best),
        links => {
            let all = visits.search(objective, links?, most, limit)?;
            Ok(Answer {
                route: best.route.or(all.route),
                count: best.count.max(all.count),
                complete: all.complete,
            })
        }
    }
}

/// The links that elimination and cutting spare; where free tiles join too many, only the nearest.
pub fn spared_links(board: &Board, objective: Objective) -> Result<Vec<[Position; 2]>> {
    let visits = Visits::new(board)?;
    let links = if visits.detours() > DRAWN_DETOURS {
        visits.near_links(NEAREST[0])
    } else if visits.tiles < 3 {
        visits.links()?
    } else {
        reduce(visits.problem(objective, visits.links()?)).map(|problem| problem.links).unwrap_or_default()
    };
    let real = links.iter().filter(|link| link[1] < visits.nodes.len());
    Ok(real.map(|link| link.map(|node| visits.position(node))).collect())
}
