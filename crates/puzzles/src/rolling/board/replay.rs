//! The rules of every task, stated once: as the replay of a route. No solver's answer is trusted without it.

use super::{Board, BoardRoute, Objective};
use rollatlas_core::error::{Result, ensure, fault};
use rollatlas_core::roll::Position;
use std::collections::BTreeSet;

impl Board {
    /// Whether a route has nothing to visit and nothing to reach.
    pub fn asks_nothing(&self, objective: Objective) -> bool {
        let has_no_end = self.goal.is_none() && self.conditions.end.is_none();
        self.open.values().all(Option::is_none)
            && (objective == Objective::Cycle || objective == Objective::Path && has_no_end)
    }

    pub fn may_start(&self, at: Position) -> bool {
        self.start.is_none_or(|start| start == at.tile)
            && self.orientations.as_ref().is_none_or(|darts| darts.contains(&at.dart))
            && (!self.is_forbidden(at.dart) || self.start_face().is_some())
    }

    /// Whether a route may end so. That a closed one is back at its start is not checked here.
    pub fn may_end(&self, at: Position, objective: Objective) -> bool {
        let goal = match objective {
            Objective::Path | Objective::Tour => self.goal,
            Objective::Maze | Objective::AbbottMaze => self.goal.or(self.start),
            Objective::Cycle | Objective::ClosedTour => None,
        };
        goal.is_none_or(|goal| goal == at.tile)
            && match self.conditions.end {
                Some(face) => face == self.shown(at.dart),
                None => !self.is_forbidden(at.dart),
            }
    }

    /// The route's sum, if one is asked for.
    pub fn cost(&self, route: &BoardRoute) -> Option<u64> {
        let sum = self.conditions.sum.as_ref()?;
        let counted = self.positions(route).into_iter().skip(usize::from(!sum.counts_start));
        Some(counted.map(|at| u64::from(sum.values[&self.shown(at.dart)])).sum())
    }

    /// The start and the position after each move, as far as the moves are valid rolls.
    pub fn positions(&self, route: &BoardRoute) -> Vec<Position> {
        let mut sides = route.sides.iter();
        std::iter::successors(Some(route.start), |&here| self.roll(here, *sides.next()?)).collect()
    }

    /// Checks a route against the rules, by the core's rolling step and nothing of the solvers'.
    pub fn replay(&self, route: &BoardRoute, objective: Objective) -> Result<()> {
        let positions = self.positions(route);
        ensure!(positions.len() == route.sides.len() + 1, "move {} is not a valid roll", positions.len());
        ensure!(self.lies(route.start.dart, route.start.tile.cell), "its first face does not fit");
        ensure!(self.may_start(route.start), "it does not begin at the start");
        let last = positions[route.sides.len()];
        // Whether a tile must be visited exactly once.
        let is_due = |label: &Option<u32>| objective.is_tour() || label.is_some() && !objective.is_maze();
        let mut visited = BTreeSet::new();
        for (moves, here) in positions.iter().enumerate() {
            let place = self.place(here.tile);
            let label = self
                .open
                .get(&here.tile)
                .ok_or_else(|| fault!("after {moves} moves {place:?} is blocked"))?;
            let judged = if objective == Objective::AbbottMaze { moves.checked_sub(1) } else { Some(moves) };
            let fits =
                label.zip(judged).is_none_or(|(label, judged)| label == self.shown(positions[judged].dart));
            ensure!(fits, "after {moves} moves the label of {place:?} does not match");
            let is_between = moves > 0 && moves < route.sides.len();
            ensure!(
                !is_between || !self.is_forbidden(here.dart),
                "after {moves} moves a forbidden face shows"
            );
            let counts = is_due(label) && (moves > 0 || !objective.is_closed());
            ensure!(!counts || visited.insert(here.tile), "after {moves} moves {place:?} is visited again");
        }
        let all_visited = visited.len() == self.open.values().filter(|label| is_due(label)).count();
        let has_moved = !route.sides.is_empty();
        let has_arrived = match objective {
            Objective::Path | Objective::Tour => true,
            Objective::Cycle => has_moved && last == route.start,
            Objective::ClosedTour => has_moved && last.tile == route.start.tile,
            Objective::Maze | Objective::AbbottMaze => {
                has_moved && last.tile == self.goal.unwrap_or(route.start.tile)
            }
        };
        ensure!(
            all_visited && has_arrived && self.may_end(last, objective),
            "it ends before the goal is met"
        );
        Ok(())
    }
}
