//! What one round of the search works with: its ground, its bounds, its random numbers and its clock.
//!
//! `reroute`, `repair`, `plant` and `changes` add the methods that make and alter drafts.

use super::chance::below;
use super::ground::Ground;
use super::player::LONG;
use super::rating::Difficulty;
use super::request::Request;
use crate::rolling::board::Objective;

/// The fewest tiles of a route. With fewer it would be a single move.
pub const SHORTEST_ROUTE: usize = 3;
/// The least share of a maze that its solution stands on, so that the board is not mostly filling.
const MAZE_ROUTE_PERCENT: usize = 60;
/// Wrong turns need free tiles beside the route, and choices need free tiles on it. Each kind is given this
/// share of the board, if so many tiles may be free.
const FREE_PERCENT: usize = 20;

/// A pass over all tiles of the ground. Its value is the number of tiles that count as one step of work.
#[derive(Clone, Copy)]
pub enum Pass {
    /// It copies or fills a list.
    Copy = 16,
    /// It reads each tile.
    Scan = 8,
    /// It reads each tile several times, with its neighbours.
    Thorough = 2,
}

pub struct Workshop<'a> {
    pub ground: &'a Ground,
    pub objective: Objective,
    pub difficulty: Difficulty,
    /// The number of open tiles in every draft.
    pub size: usize,
    pub most_free: usize,
    /// The fewest and the most tiles that a changed route may stand on.
    pub shortest: usize,
    pub longest: usize,
    pub rng: fastrand::Rng,
    /// The steps so far. They stand in for time, which would differ between machines.
    pub work: usize,
}

/// The fewest tiles that the route of a board of `size` tiles should stand on.
fn shortest_route(request: &Request, size: usize, most_free: usize) -> usize {
    match request.objective {
        Objective::Tour => size,
        Objective::Maze | Objective::AbbottMaze => {
            let for_the_level = (request.difficulty.fewest_moves() + 1).min(size);
            (size * MAZE_ROUTE_PERCENT / 100).max(for_the_level).max(SHORTEST_ROUTE)
        }
        _ => {
            // Of the free tiles, the first share may lie beside the route. The second is kept for the route
            // itself, and any more may lie beside it again.
            let share = size * FREE_PERCENT / 100;
            let beside_the_route = most_free.min(share).max(most_free.saturating_sub(share));
            (size - beside_the_route).max(SHORTEST_ROUTE)
        }
    }
}

impl<'a> Workshop<'a> {
    pub fn new(
        ground: &'a Ground,
        request: &Request,
        size: usize,
        most_free: usize,
        rng: fastrand::Rng,
    ) -> Workshop<'a> {
        let (shortest, longest) = match request.moves {
            Some(moves) => (moves + 1, moves + 1),
            None => (shortest_route(request, size, most_free), size),
        };
        let &Request { objective, difficulty, .. } = request;
        Workshop { ground, objective, difficulty, size, most_free, shortest, longest, rng, work: 0 }
    }

    /// Whether the board may have a route too long for the player to follow a wrong turn along it.
    pub fn is_large(&self) -> bool {
        self.size > LONG
    }

    /// Counts so many steps, and a pass over the ground, as work.
    pub fn charge(&mut self, steps: usize, pass: Pass) {
        self.work += steps + self.ground.tiles.len() / pass as usize;
    }

    /// The number of tiles that a route stands on.
    pub fn covered(&self, route: &[usize]) -> usize {
        route.len() - usize::from(self.objective == Objective::Cycle)
    }

    /// The state after a random roll, whatever the labels.
    pub fn any_roll(&mut self, state: usize) -> Option<usize> {
        let count = self.ground.rolls(state).count();
        self.ground.rolls(state).nth(below(&mut self.rng, count.max(1)))
    }
}
