//! A model of a human solver, who follows the solution and tries every other legal move on the way.
//!
//! The player follows such a turn until a dead end is visible: no move is legal, or a small pocket
//! with a label still to visit is walled in. The player never returns to a state without having
//! ticked off a label in between, for that gains nothing. So if every turn dies, the solution is the
//! only route, with not even a detour. A turn that is not seen to die is a *doubt*.
//!
//! A move offers a *real choice* if such a turn leads onto a tile not yet stood on, and dies. Stepping
//! back, a detour, and the other way round a cycle are therefore no choices. Nor is a move that can be
//! made *by eye*: onto a label, where no other chain of labels looks as if it went on.

use super::draft::{Draft, Mark};
use super::ground::Ground;
use super::rating::{Choice, HORIZON, Rating};
use crate::rolling::board::Objective;

/// The moves that the player tries after one turn before leaving it in doubt. It bounds the cost of a rating.
const PATIENCE: usize = 400;
/// A turn that meets a route longer than this again is in doubt at once: it would run on along it.
pub const LONG: usize = 110;
/// The most tiles of a walled-in pocket that the player notices: about what the eye takes in at once.
const POCKET: usize = 8;

pub struct Playthrough {
    pub rating: Rating,
    /// For each turn that solves the puzzle too, or was not followed to its end, the moves before it.
    pub doubts: Vec<usize>,
    /// The moves tried.
    pub steps: usize,
}

struct Player<'a> {
    ground: &'a Ground,
    marks: &'a [Mark],
    objective: Objective,
    /// The last tile of the solution: a maze's goal, or a cycle's start.
    end: usize,
    /// The state on each tile of a long route.
    long_route: Option<Vec<Option<usize>>>,
    /// The states so far, and how often each tile is among them.
    line: Vec<usize>,
    stood: Vec<u16>,
    /// Where in the line a tile was ticked off, and how many there are to tick off.
    ticks: Vec<usize>,
    labels: usize,
    steps: usize,
}

impl Player<'_> {
    /// Whether the tile must still be visited. A cycle's start is due to the last.
    fn is_due(&self, tile: usize) -> bool {
        let visits = if self.objective == Objective::Cycle && tile == self.end { 2 } else { 1 };
        self.counts(tile) && self.stood[tile] < visits
    }

    /// Whether the tile is to be visited exactly once.
    fn counts(&self, tile: usize) -> bool {
        match self.objective {
            Objective::Maze | Objective::AbbottMaze => false,
            Objective::Tour => self.marks[tile].is_open(),
            _ => self.marks[tile].is_label(),
        }
    }

    fn is_legal(&self, state: usize) -> bool {
        let tile = self.ground.tile_of[state];
        if !self.marks[tile].admits(self.ground.label_for(*self.line.last().unwrap_or(&state), state)) {
            return false;
        }
        if self.stood[tile] == 0 {
            return true;
        }
        if !self.counts(tile) {
            return !self.line[self.ticks.last().copied().unwrap_or(0)..].contains(&state);
        }
        self.objective == Objective::Cycle && state == self.line[0] && self.ticks.len() + 1 == self.labels
    }

    fn enter(&mut self, state: usize) {
        let tile = self.ground.tile_of[state];
        if self.is_due(tile) {
            self.ticks.push(self.line.len());
        }
        self.line.push(state);
        self.stood[tile] += 1;
        self.steps += 1;
    }

    fn leave(&mut self, state: usize) {
        self.line.pop();
        self.stood[self.ground.tile_of[state]] -= 1;
        self.ticks.pop_if(|tick| *tick == self.line.len());
    }

    /// Whether the passable tiles that hang together with `first` are few, have one that is due,
    /// and are cut off from the tile `here`.
    fn is_walled_in(&self, first: usize, here: usize) -> bool {
        let is_passable =
            |tile: usize| self.marks[tile] == Mark::Free && !self.counts(tile) || self.is_due(tile);
        if first == here || !is_passable(first) {
            return false;
        }
        let mut pocket = [first; POCKET];
        let mut found = 1;
        let mut done = 0;
        while done < found {
            for next in self.ground.neighbours(pocket[done]) {
                if next == here {
                    return false;
                }
                if is_passable(next) && !pocket[..found].contains(&next) {
                    if found == POCKET {
                        return false;
                    }
                    pocket[found] = next;
                    found += 1;
                }
            }
            done += 1;
        }
        pocket[..found].iter().any(|&tile| self.is_due(tile))
    }

    /// Only the tile that was just left, for good, can have closed a wall.
    fn sees_dead_end(&self) -> bool {
        let [.., before, now] = self.line[..] else { return false };
        let left = self.ground.tile_of[before];
        let here = self.ground.tile_of[now];
        self.counts(left) && self.ground.neighbours(left).any(|beside| self.is_walled_in(beside, here))
    }

    /// The most new tiles on a line that goes on with this state; `None` if the line is in doubt.
    fn follow(&mut self, state: usize, last_step: usize) -> Option<usize> {
        let ground = self.ground;
        let tile = ground.tile_of[state];
        let is_new = self.stood[tile] == 0;
        self.enter(state);
        let is_solved =
            if self.objective.is_maze() { tile == self.end } else { self.ticks.len() == self.labels };
        let rejoins = is_new && self.long_route.as_ref().is_some_and(|route| route[tile] == Some(state));
        let deepest = if is_solved || self.steps > last_step {
            None
        } else if self.sees_dead_end() {
            Some(0)
        } else if rejoins {
            None
        } else {
            ground.rolls(state).try_fold(0, |deepest, next| {
                Some(if self.is_legal(next) { self.follow(next, last_step)?.max(deepest) } else { deepest })
            })
        };
        self.leave(state);
        Some(deepest? + usize::from(is_new))
    }

    /// The tiles not yet stood on, beside this one, whose labels can follow `label`.
    fn sequels(&self, tile: usize, label: u32) -> impl Iterator<Item = (usize, u32)> {
        self.ground.neighbours(tile).filter_map(move |next| match self.marks[next] {
            Mark::Label(next_label) if self.stood[next] == 0 && self.ground.may_follow(label, next_label) => {
                Some((next, next_label))
            }
            _ => None,
        })
    }

    /// Whether the labels alone lead from `here`, which suits `label`, to the `right` state. They do
    /// not if another label can be rolled onto, or begins a *false chain* of two or more.
    fn is_led_by_eye(&self, here: usize, label: u32, right: usize) -> bool {
        let ground = self.ground;
        let right = ground.tile_of[right];
        let is_rival = |turn: usize| {
            let tile = ground.tile_of[turn];
            tile != right && self.stood[tile] == 0 && self.marks[tile].is_label() && self.is_legal(turn)
        };
        let is_false_chain = |(tile, next_label): (usize, u32)| {
            tile != right && self.sequels(tile, next_label).any(|(next, _)| next != right)
        };
        self.marks[right].is_label()
            && !ground.rolls(here).any(is_rival)
            && !self.sequels(ground.tile_of[here], label).any(is_false_chain)
    }

    fn try_turn(&mut self, state: usize) -> Option<usize> {
        self.follow(state, self.steps + PATIENCE)
    }
}

/// Plays a draft whose route begins and ends on labelled tiles, as a cycle's last move begins too.
pub fn play(ground: &Ground, draft: &Draft, objective: Objective) -> Playthrough {
    let route = &draft.route;
    let moves = route.len() - 1;
    let is_cycle = objective == Objective::Cycle;
    let mut player = Player {
        ground,
        marks: &draft.marks,
        objective,
        end: ground.tile_of[route[moves]],
        long_route: (moves > LONG).then(|| draft.stances(ground)),
        line: Vec::with_capacity(route.len()),
        stood: vec![0; ground.tiles.len()],
        ticks: Vec::with_capacity(route.len()),
        labels: 0,
        steps: 0,
    };
    player.labels =
        (0..ground.tiles.len()).filter(|&tile| player.counts(tile)).count() + usize::from(is_cycle);
    let mut rating = Rating { moves, choices: Vec::new(), by_eye: Vec::new() };
    let mut doubts = Vec::new();
    // Who puts the right face on the start, but turned, must not find a solution either.
    for turned in ground.states.on_tile[ground.tile_of[route[0]]].clone() {
        if turned != route[0] && player.is_legal(turned) && player.try_turn(turned).is_none() {
            doubts.push(0);
        }
    }
    for after in 0..moves {
        player.enter(route[after]);
        let mut depth = 0;
        for turn in ground.rolls(route[after]) {
            // A cycle that begins the other way round is found backwards, from one of the other turns.
            let is_right = turn == route[after + 1] || is_cycle && after == 0 && turn == route[moves - 1];
            if is_right || !player.is_legal(turn) {
                continue;
            }
            match player.try_turn(turn) {
                None => doubts.push(after),
                Some(tiles) if player.stood[ground.tile_of[turn]] == 0 => depth = depth.max(tiles),
                Some(_) => {}
            }
        }
        if depth > 0 {
            let is_led = player.is_led_by_eye(route[after], draft.label_at(ground, after), route[after + 1]);
            let list = if is_led { &mut rating.by_eye } else { &mut rating.choices };
            list.push(Choice { after, depth: depth.min(HORIZON) });
        }
    }
    Playthrough { rating, doubts, steps: player.steps }
}
