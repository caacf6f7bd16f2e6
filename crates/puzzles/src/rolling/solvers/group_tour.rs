//! Tours that pass through exactly one node of every group, by SAT.
//!
//! The clauses say that each group has one chosen node with two chosen links. A model may still
//! be several small cycles; each is then forbidden by a clause that some link must leave its
//! groups, and the solver goes on. Cycles that two other links can join are joined first, which
//! on open boards ends the search at once.

use super::Limit;
use super::sat::{Lit, Sat};
use crate::replace_all;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// Two nodes, the lesser first.
pub type Link = [usize; 2];

pub struct Problem {
    /// Each node's group, ascending.
    pub group: Vec<usize>,
    pub groups: usize,
    pub links: BTreeSet<Link>,
    /// A tour must use one of these.
    pub one_of: Option<BTreeSet<Link>>,
    /// A tour that passes one of these nodes must link it to a node after the real ones.
    pub outer: BTreeSet<usize>,
    /// Tours that differ only in their links to later nodes are the same solution.
    pub real_nodes: usize,
}

impl Problem {
    pub fn neighbours(&self) -> Vec<Vec<usize>> {
        neighbours(self.group.len(), self.links.iter().copied())
    }
}

fn neighbours(nodes: usize, links: impl Iterator<Item = Link>) -> Vec<Vec<usize>> {
    let mut neighbours = vec![Vec::new(); nodes];
    for [a, b] in links {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    neighbours
}

pub fn link(a: usize, b: usize) -> Link {
    [a.min(b), a.max(b)]
}

fn links_of(cycle: &[usize]) -> impl Iterator<Item = Link> + '_ {
    cycle.iter().zip(cycle.iter().cycle().skip(1)).map(|(&a, &b)| link(a, b))
}

/// The cycles of a graph in which every node has two neighbours or none.
fn cycles(next: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut cycles = Vec::new();
    let mut seen = vec![false; next.len()];
    for start in (0..next.len()).filter(|&start| !next[start].is_empty()) {
        let mut cycle = Vec::new();
        let mut here = Some(start).filter(|&start| !seen[start]);
        while let Some(node) = here {
            seen[node] = true;
            cycle.push(node);
            here = next[node].iter().copied().find(|&other| !seen[other]);
        }
        if !cycle.is_empty() {
            cycles.push(cycle);
        }
    }
    cycles
}

struct TourSolver<'a> {
    problem: &'a Problem,
    neighbours: Vec<Vec<usize>>,
    sat: Sat,
    node: Vec<Lit>,
    link: FxHashMap<Link, Lit>,
}

impl<'a> TourSolver<'a> {
    /// `None` if the time limit comes first.
    fn new(problem: &'a Problem, limit: Limit) -> Option<TourSolver<'a>> {
        let mut sat = Sat::new(limit);
        let neighbours = problem.neighbours();
        let node: Vec<Lit> = neighbours.iter().map(|_| sat.variable()).collect();
        let chosen: FxHashMap<Link, Lit> = problem.links.iter().map(|&link| (link, sat.variable())).collect();
        let all: Vec<usize> = (0..node.len()).collect();
        for members in all.chunk_by(|&a, &b| problem.group[a] == problem.group[b]) {
            let members: Vec<Lit> = members.iter().map(|&member| node[member]).collect();
            sat.at_most(1, &members);
            sat.clause(members);
        }
        // A tour stays in one component. Left to find that out by cuts, the solver would need very many.
        let mut seen = vec![false; problem.real_nodes];
        let mut components = Vec::new();
        for first in 0..seen.len() {
            if seen[first] || neighbours[first].is_empty() {
                continue;
            }
            let component = sat.variable();
            let mut stack = vec![first];
            while let Some(reached) = stack.pop() {
                if reached < seen.len() && !std::mem::replace(&mut seen[reached], true) {
                    sat.clause([!node[reached], component]);
                    stack.extend(&neighbours[reached]);
                }
            }
            components.push(component);
        }
        sat.at_most(1, &components);
        for (here, others) in neighbours.iter().enumerate() {
            if limit.is_late() {
                return None;
            }
            let links: Vec<Lit> = others.iter().map(|&other| chosen[&link(here, other)]).collect();
            for &link in &links {
                sat.clause([!link, node[here]]);
            }
            sat.at_most(2, &links);
            sat.at_least_two(node[here], &links);
        }
        for &here in &problem.outer {
            let ends = neighbours[here].iter().filter(|&&other| other >= problem.real_nodes);
            sat.clause(ends.map(|&end| chosen[&[here, end]]).chain([!node[here]]));
        }
        if let Some(links) = &problem.one_of {
            sat.clause(links.iter().filter_map(|link| chosen.get(link).copied()));
        }
        Some(TourSolver { problem, neighbours, sat, node, link: chosen })
    }

    /// Some link must leave the groups of a cycle that is too short.
    fn cut(&mut self, cycle: &[usize]) {
        let group = &self.problem.group;
        let inside: BTreeSet<usize> = cycle.iter().map(|&node| group[node]).collect();
        let members = inside.iter().flat_map(|&member| {
            group.partition_point(|&other| other < member)..group.partition_point(|&other| other <= member)
        });
        let leaving = members.flat_map(|node| {
            self.neighbours[node]
                .iter()
                .filter(|&&other| !inside.contains(&group[other]))
                .map(move |&other| link(node, other))
        });
        self.sat.clause(leaving.map(|link| self.link[&link]));
    }

    /// Joins cycles by exchanging a–b and c–d for a–c and b–d, as long as that is possible.
    fn join(&self, next: &mut [Vec<usize>], cycles: &[Vec<usize>]) {
        let mut owner = vec![usize::MAX; next.len()];
        for (number, cycle) in cycles.iter().enumerate() {
            for &node in cycle {
                owner[node] = number;
            }
        }
        let is_kept = |link: Link| {
            self.problem.one_of.as_ref().is_some_and(|links| links.len() == 1 && links.contains(&link))
                || link[1] >= self.problem.real_nodes && self.problem.outer.contains(&link[0])
        };
        for &a in cycles.iter().flatten() {
            for &c in &self.neighbours[a] {
                if owner[c] == usize::MAX || owner[c] == owner[a] {
                    continue;
                }
                let mut ends = next[a].iter().flat_map(|&b| next[c].iter().map(move |&d| (b, d)));
                if let Some((b, d)) = ends.find(|&(b, d)| {
                    self.link.contains_key(&link(b, d)) && !is_kept(link(a, b)) && !is_kept(link(c, d))
                }) {
                    for (node, old, new) in [(a, b, c), (b, a, d), (c, d, a), (d, c, b)] {
                        replace_all(&mut next[node], old, new);
                    }
                    let kept = owner[a];
                    let gone = owner[c];
                    replace_all(&mut owner, gone, kept);
                }
            }
        }
    }

    /// The literals that say which solution a tour is.
    fn identity(&self, tour: &[usize]) -> Vec<Lit> {
        let links =
            links_of(tour).filter(|link| link[1] < self.problem.real_nodes).map(|link| self.link[&link]);
        let mut literals: Vec<Lit> = links.chain(tour.iter().map(|&node| self.node[node])).collect();
        literals.sort_unstable();
        literals
    }
}

pub struct Tours<T> {
    pub first: Option<T>,
    pub count: u64,
    /// Whether there are no more.
    pub complete: bool,
}

/// Counts tours up to `most`. The first is given to `keep` at once, for counting may use up the time.
pub fn search<T>(problem: &Problem, most: u64, limit: Limit, keep: impl Fn(Vec<usize>) -> T) -> Tours<T> {
    let Some(mut solver) = TourSolver::new(problem, limit) else {
        return Tours { first: None, count: 0, complete: false };
    };
    let mut first = None;
    let mut found = FxHashSet::default();
    let is_tour = |cycle: &Vec<usize>| {
        let uses_one_of = |links: &BTreeSet<Link>| links_of(cycle).any(|link| links.contains(&link));
        cycle.len() == problem.groups && problem.one_of.as_ref().is_none_or(uses_one_of)
    };
    while (found.len() as u64) < most && !limit.is_late() {
        match solver.sat.solve() {
            Some(true) => {}
            Some(false) => return Tours { first, count: found.len() as u64, complete: true },
            None => break,
        }
        let chosen = problem.links.iter().copied().filter(|link| solver.sat.holds(solver.link[link]));
        let mut next = neighbours(solver.node.len(), chosen);
        let before = cycles(&next);
        solver.join(&mut next, &before);
        let mut after = cycles(&next);
        for cycle in before.iter().chain(&after).take_while(|_| !limit.is_late()) {
            if cycle.len() < problem.groups {
                solver.cut(cycle);
            }
        }
        if let Some(tour) = after.pop().filter(is_tour) {
            let identity = solver.identity(&tour);
            solver.sat.clause(identity.iter().map(|&literal| !literal));
            found.insert(identity);
            first.get_or_insert_with(|| keep(tour));
        }
    }
    Tours { first, count: found.len() as u64, complete: false }
}
