//! The first draft of a round: a route is grown, and its tiles get the labels that it shows.

use super::chance::{below, one_in};
use super::draft::{Draft, Mark};
use super::player::play;
use super::reroute::LONGEST_CUT;
use super::workshop::{Pass, SHORTEST_ROUTE, Workshop};
use crate::rolling::board::Objective;

/// The most tiles of the loop that a cycle grows from. Some solids need a long way to return to a state.
const FIRST_LOOP: usize = 48;
/// A route is left as it is when so many searches in a row, and one more for each tile, fail to lengthen it.
const PATIENCE: usize = 600;
/// One search in so many need not lengthen the route. A new shape may make room for the next.
const ONE_RESHAPES_IN: u8 = 4;
/// What a route pays for a tile, in percent of its remoteness. It keeps the board round.
const REMOTENESS_PERCENT: u32 = 150;

impl Workshop<'_> {
    /// A first draft, from the longest route that grows before the work reaches `limit`.
    pub fn plant(&mut self, limit: usize) -> Option<Draft> {
        let is_outline = self.ground.centre.is_none();
        let wanted = if self.objective.is_maze() {
            self.shortest
        } else if is_outline {
            // In an outline spare tiles cannot move out of the way, so the fewer the better.
            self.size
        } else {
            // About one row of the board is left for spare tiles, which smooth its border.
            self.shortest.max(self.size - self.size.isqrt())
        };
        let mut longest = Vec::new();
        let mut covered = 0;
        while covered < self.shortest && self.work < limit {
            if let Some(route) = self.grow(wanted, limit).filter(|route| self.covered(route) > covered) {
                covered = self.covered(&route);
                longest = route;
            }
        }
        // On a large board many spare tiles would bring many doubts, and the next round has more room.
        let may_fall_short = self.shortest < self.longest && (is_outline || !self.is_large());
        if covered < SHORTEST_ROUTE || covered < self.shortest && !may_fall_short {
            return None;
        }
        self.shortest = self.shortest.min(covered);
        self.with_route(Draft::blocked(self.ground, Vec::new()), longest)
    }

    /// A route on up to `wanted` tiles, grown from one state or one loop until it stalls or the
    /// work reaches `limit`.
    fn grow(&mut self, wanted: usize, limit: usize) -> Option<Vec<usize>> {
        let ground = self.ground;
        let dislike = |tile: usize| ground.tiles[tile].remoteness * REMOTENESS_PERCENT / 100;
        let mut start = ground.centre.unwrap_or_else(|| below(&mut self.rng, ground.tile_of.len()));
        let mut route = vec![start];
        if self.objective == Objective::Cycle {
            // The centre may lie on no loop, so the solid first wanders off.
            for _ in 0..below(&mut self.rng, 2 * FIRST_LOOP) {
                start = self.any_roll(start).unwrap_or(start);
            }
            let most = (2 + below(&mut self.rng, FIRST_LOOP)).min(self.size - 1);
            route = self.replace(&[start, start], 0, 0, 2..=most, &dislike)?;
        }
        let mut failures = 0;
        while self.covered(&route) < wanted && failures < PATIENCE + wanted && self.work < limit {
            // A path grows most tidily at its end, so its middle waits until that is stuck.
            let is_stuck = failures > LONGEST_CUT || self.objective == Objective::Cycle;
            if is_stuck {
                self.redirect(&mut route);
            }
            let near =
                if is_stuck && self.rng.bool() { below(&mut self.rng, route.len()) } else { route.len() };
            let covered = self.covered(&route);
            let fewest = if one_in(&mut self.rng, ONE_RESHAPES_IN) { covered } else { covered + 1 };
            if let Some(other) = self.reroute(&route, near, fewest..=wanted, &dislike) {
                // A large board has no time to be rid of many doubts later.
                let doubts = if self.is_large() { self.doubts_of(&other) } else { 0 };
                if doubts == 0 || doubts <= self.doubts_of(&route) {
                    route = other;
                }
            }
            failures = if self.covered(&route) > covered { 0 } else { failures + 1 };
        }
        Some(route)
    }

    /// The number of the player's doubts on a board of this route's tiles alone, all labelled.
    fn doubts_of(&mut self, route: &[usize]) -> usize {
        let ground = self.ground;
        let mut draft = Draft::blocked(ground, route.to_vec());
        for (moves, &state) in route.iter().enumerate() {
            draft.marks[ground.tile_of[state]] = Mark::Label(draft.label_at(ground, moves));
        }
        let played = play(ground, &draft, self.objective);
        self.charge(played.steps, Pass::Scan);
        played.doubts.len()
    }
}
