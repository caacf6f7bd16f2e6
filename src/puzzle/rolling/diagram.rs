//! What a figure shows of a board's state graph.

use super::states::States;
use super::{Board, Goal, visit};
use crate::error::Result;
use crate::roll::Position;
use std::collections::{BTreeMap, BTreeSet};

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
            links.extend(visit::spared_links(board, goal)?.into_iter().map(|link| (link, true)));
        }
        Ok(Diagram(links.into_iter().collect()))
    }
}
