//! "Each labelled tile exactly once", as a tour of a graph.
//!
//! The nodes are the states on labelled tiles, grouped by tile. Two are linked if one roll, or a
//! walk over free tiles, joins them; so detours do not make solutions differ. A path becomes a
//! tour through two more nodes, its beginning and its end, which are linked to each other.

use super::reduce::reduce;
use super::states::States;
use super::tour::{self, Problem};
use super::{Answer, Board, Goal};
use crate::error::{Result, ensure, fault};
use crate::limits;
use crate::roll::Position;
use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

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
        let states = States::new(board, true)?;
        let tiles = board.open.values().flatten().count();
        // Only a component that reaches every labelled tile can hold a solution.
        let component = states.components(|_| true);
        let labelled = || states.all().filter(|&state| !states.is_free(state));
        let mut reached = BTreeMap::<_, BTreeSet<_>>::new();
        labelled().for_each(|state| {
            _ = reached.entry(component[state]).or_default().insert(states.position[state].tile)
        });
        let nodes: Vec<usize> =
            labelled().filter(|&state| reached[&component[state]].len() == tiles).collect();

        let (region, mut shores) =
            (states.components(|state| states.is_free(state)), BTreeMap::<_, BTreeSet<_>>::new());
        for (node, &state) in nodes.iter().enumerate() {
            states
                .rolls(state)
                .filter_map(|(_, to)| region[to])
                .for_each(|region| _ = shores.entry(region).or_default().insert(node));
        }
        let links: usize = shores.values().map(|shore| shore.len().pow(2) / 2).sum();
        ensure!(
            links <= limits::BOARD_LINKS,
            "free tiles join {links} pairs of labelled states, and the limit is {}",
            limits::BOARD_LINKS
        );
        Ok(Visits { board, states, nodes, tiles, region, shores })
    }

    fn position(&self, node: usize) -> Position {
        self.states.position[self.nodes[node]]
    }

    /// The nodes that are such a state, or that free tiles join to one.
    fn near(&self, wanted: impl Fn(Position) -> bool) -> BTreeSet<usize> {
        let regions: BTreeSet<usize> = self
            .states
            .all()
            .filter(|&state| wanted(self.states.position[state]))
            .filter_map(|state| self.region[state])
            .collect();
        let shores = regions.iter().filter_map(|region| self.shores.get(region)).flatten().copied();
        (0..self.nodes.len()).filter(|&node| wanted(self.position(node))).chain(shores).collect()
    }

    fn is_start(&self, state: usize) -> bool {
        self.board.may_start(self.states.position[state])
    }

    fn problem(&self, goal: Goal) -> Problem {
        let (board, count) = (self.board, self.nodes.len());
        let mut group: Vec<usize> = Vec::new();
        for node in 0..count {
            group.push(if node == 0 {
                0
            } else {
                group[node - 1] + usize::from(self.position(node).tile != self.position(node - 1).tile)
            });
        }
        let mut links = BTreeSet::new();
        for (node, &state) in self.nodes.iter().enumerate() {
            links.extend(
                self.states
                    .rolls(state)
                    .filter_map(|(_, to)| self.nodes.binary_search(&to).ok())
                    .map(|other| [node, other]),
            );
        }
        let pairs = |shore: &BTreeSet<usize>| {
            shore.iter().flat_map(|&a| shore.range(a..).map(move |&b| [a, b])).collect::<Vec<_>>()
        };
        links.extend(self.shores.values().flat_map(pairs));
        links.retain(|&[a, b]| group[a] < group[b]);

        let mut one_of = None;
        if goal == Goal::Path {
            let (first, last) = (
                self.near(|at| board.may_start(at)),
                self.near(|at| board.goal.is_none_or(|goal| goal == at.tile)),
            );
            links.extend(
                first
                    .iter()
                    .map(|&node| [node, count])
                    .chain(last.iter().map(|&node| [node, count + 1]))
                    .chain([[count, count + 1]]),
            );
            group.extend([self.tiles, self.tiles + 1]);
            one_of = Some(BTreeSet::from([[count, count + 1]]));
        } else if board.start.is_some() || board.orientations.is_some() {
            // Some link must begin at a start, or cross a region that has one.
            let regions: BTreeSet<usize> = self
                .states
                .all()
                .filter(|&state| self.is_start(state))
                .filter_map(|state| self.region[state])
                .collect();
            let crossing = regions
                .iter()
                .filter_map(|region| self.shores.get(region))
                .flat_map(pairs)
                .filter(|link| links.contains(link));
            let direct =
                links.iter().copied().filter(|link| link.iter().any(|&node| self.is_start(self.nodes[node])));
            one_of = Some(crossing.chain(direct).collect());
        }
        Problem {
            groups: self.tiles + 2 * usize::from(goal == Goal::Path),
            group,
            links,
            one_of,
            real_nodes: count,
        }
    }

    /// The states of a walk through `stops` in turn.
    fn through(&self, stops: &[usize]) -> Option<Vec<usize>> {
        let mut walk = vec![*stops.first()?];
        for pair in stops.windows(2) {
            walk.extend(self.states.detour(pair[0], |state| state == pair[1])?);
        }
        Some(walk)
    }

    /// A path through the stops, drawn out over free tiles to the start and the goal.
    fn path(&self, stops: &[usize]) -> Option<Vec<usize>> {
        let is_goal =
            |state: usize| self.board.goal.is_none_or(|goal| goal == self.states.position[state].tile);
        let tail = |end: usize, wanted: &dyn Fn(usize) -> bool| {
            if wanted(end) {
                Some(Vec::new())
            } else {
                self.states.detour(end, |state| self.states.is_free(state) && wanted(state))
            }
        };
        let (before, after) =
            (tail(*stops.first()?, &|state| self.is_start(state))?, tail(*stops.last()?, &is_goal)?);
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
    fn small_solutions(&self, goal: Goal) -> Vec<Vec<usize>> {
        let close = |stops: &[usize]| if goal == Goal::Cycle { self.cycle(stops) } else { self.path(stops) };
        let (nodes, mut tried) = (&self.nodes, BTreeSet::new());
        match self.tiles {
            0 => self
                .states
                .all()
                .filter(|&state| self.is_start(state) && tried.insert(self.region[state]))
                .find_map(|state| close(&[state]))
                .into_iter()
                .collect(),
            1 => nodes.iter().filter_map(|&state| close(&[state])).collect(),
            _ => self
                .problem(goal)
                .links
                .iter()
                .filter_map(|link| close(&link.map(|node| nodes[node])))
                .collect(),
        }
    }
}

pub fn solve(board: &Board, goal: Goal, most: u64, deadline: Option<Instant>) -> Result<Answer> {
    let visits = Visits::new(board)?;
    if visits.tiles == 0 || goal == Goal::Cycle && visits.tiles < 3 {
        let all = visits.small_solutions(goal);
        return Ok(Answer {
            walk: all.first().map(|states| visits.states.walk(states)),
            count: all.len() as u64,
            complete: true,
        });
    }
    let Some(problem) = reduce(visits.problem(goal)) else {
        return Ok(Answer { walk: None, count: 0, complete: true });
    };
    let (first, count, complete) = tour::search(&problem, most, deadline);
    let walk = |mut tour: Vec<usize>| {
        if goal == Goal::Path {
            let beginning = tour.iter().position(|&node| node == problem.real_nodes).unwrap_or(0);
            tour.rotate_left(beginning);
            if tour[1] >= problem.real_nodes {
                tour.reverse();
            }
        }
        let stops: Vec<usize> = tour.iter().filter_map(|&node| visits.nodes.get(node).copied()).collect();
        let states = if goal == Goal::Path { visits.path(&stops) } else { visits.cycle(&stops) };
        states
            .map(|states| visits.states.walk(&states))
            .ok_or_else(|| fault!("a defect in rollatlas: its tour is no walk"))
    };
    Ok(Answer { walk: first.map(walk).transpose()?, count, complete })
}

/// The state graph as the papers draw it: each link, and whether elimination and cutting spare it.
pub struct Diagram(pub Vec<([Position; 2], bool)>);

impl Diagram {
    pub fn new(board: &Board, goal: Goal) -> Result<Diagram> {
        let states = States::new(board, goal != Goal::AbbottMaze)?;
        let mut links = BTreeMap::new();
        let is_maze = matches!(goal, Goal::Maze | Goal::AbbottMaze);
        let reachable = states.components(|_| true);
        let starts: BTreeSet<_> = states
            .all()
            .filter(|&state| board.may_start(states.position[state]))
            .map(|state| reachable[state])
            .collect();
        for (from, to) in states.all().flat_map(|from| states.rolls(from).map(move |(_, to)| (from, to))) {
            let allowed = goal != Goal::AbbottMaze
                || states.label[to].is_none_or(|label| label == board.shown(states.position[from].dart));
            if allowed
                && if is_maze {
                    starts.contains(&reachable[from])
                } else {
                    !states.is_free(from) && !states.is_free(to)
                }
            {
                links.insert([from.min(to), from.max(to)].map(|state| states.position[state]), false);
            }
        }
        if !is_maze {
            let visits = Visits::new(board)?;
            let problem = Some(visits.problem(goal));
            let spared = if visits.tiles < 3 { problem } else { problem.and_then(reduce) }
                .map(|problem| problem.links)
                .unwrap_or_default();
            links.extend(
                spared
                    .iter()
                    .filter(|link| link[1] < visits.nodes.len())
                    .map(|link| (link.map(|node| visits.position(node)), true)),
            );
        }
        Ok(Diagram(links.into_iter().collect()))
    }
}
