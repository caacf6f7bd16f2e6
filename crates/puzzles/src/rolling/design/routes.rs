//! Routes that never repeat a tile: one is planted, and changed, by replacing a stretch with another
//! that a short random search finds. A cycle is a route whose last state is its first.

use super::ground::Ground;
use super::workshop::{Workshop, below};
use crate::rolling::board::Objective;
use std::collections::VecDeque;
use std::ops::RangeInclusive;

/// The steps of one search, the most tiles that it replaces, and the most that it adds.
const STEPS: usize = 300;
const CUT: usize = 24;
const GAIN: usize = 12;
/// Chance adds up to this much to the cost of a tile, where open neighbours add up to 400.
const NOISE: u32 = 200;
/// The most tiles of the loop that a cycle grows from.
const FIRST_LOOP: usize = 48;
/// Searches in a row that may fail to lengthen a route before it is left as it is.
const STALL: usize = 600;

/// A depth-first search for a new stretch.
struct Stretch<'a> {
    ground: &'a Ground,
    rng: &'a mut fastrand::Rng,
    dislike: &'a dyn Fn(usize) -> u32,
    /// The state on each tile of the route so far.
    stances: Vec<Option<usize>>,
    /// Whether no roll may join two states of the route that do not follow each other.
    shuns_shortcuts: bool,
    /// The state at which it must join the route again, unless it is the route's new end.
    target: Option<usize>,
    /// For each tile, the fewest tiles of a stretch from it to the target.
    needed: Vec<usize>,
    lengths: RangeInclusive<usize>,
    old: &'a [usize],
    new: Vec<usize>,
    steps: usize,
}

impl Stretch<'_> {
    /// Fills `needed`, and says how many tiles are near enough.
    fn measure(&mut self, target: usize) -> usize {
        self.needed.fill(usize::MAX);
        let mut reached = 0;
        let mut queue = VecDeque::from([(self.ground.tile_of[target], 0)]);
        while let Some((tile, tiles)) = queue.pop_front().filter(|(_, tiles)| tiles < self.lengths.end()) {
            reached += 1;
            for next in self.ground.neighbours(tile) {
                if self.stances[next].is_none() && self.needed[next] == usize::MAX {
                    self.needed[next] = tiles + 1;
                    queue.push_back((next, tiles + 1));
                }
            }
        }
        reached
    }

    /// Tiles with few open neighbours come first, which leaves few holes.
    fn cost(&mut self, tile: usize) -> u32 {
        let open = self.ground.neighbours(tile).filter(|&next| self.stances[next].is_none()).count();
        (400 * open / self.ground.tiles[tile].sides) as u32 + (self.dislike)(tile) + self.rng.u32(..NOISE)
    }

    fn has_shortcut(&self, here: usize, next: usize) -> bool {
        let is_on_route = |state: usize| self.stances[self.ground.tile_of[state]] == Some(state);
        self.ground.rolls(next).any(|state| state != here && Some(state) != self.target && is_on_route(state))
    }

    fn extend(&mut self, here: usize) -> bool {
        let ground = self.ground;
        let arrives = self.target.is_none_or(|target| ground.rolls(here).any(|next| next == target));
        if arrives && self.lengths.contains(&self.new.len()) && self.new != self.old {
            return true;
        }
        self.steps += 1;
        if self.shuns_shortcuts && arrives && self.target.is_some() {
            return false;
        }
        let mut options = Vec::new();
        for next in ground.rolls(here) {
            let tile = ground.tile_of[next];
            let is_near = self.needed[tile] <= self.lengths.end() - self.new.len();
            if is_near
                && self.stances[tile].is_none()
                && !(self.shuns_shortcuts && self.has_shortcut(here, next))
            {
                options.push((self.cost(tile), next));
            }
        }
        options.sort_unstable();
        for (_, next) in options {
            if self.steps > STEPS {
                break;
            }
            self.stances[ground.tile_of[next]] = Some(next);
            self.new.push(next);
            if self.extend(next) {
                return true;
            }
            self.new.pop();
            self.stances[ground.tile_of[next]] = None;
        }
        false
    }
}

impl Workshop<'_> {
    /// The tiles that a route stands on.
    pub fn covered(&self, route: &[usize]) -> usize {
        route.len() - usize::from(self.objective == Objective::Cycle)
    }

    /// The route with other states, of a number in `lengths`, for the `cut` ones after `from`.
    fn replace(
        &mut self,
        route: &[usize],
        from: usize,
        cut: usize,
        lengths: RangeInclusive<usize>,
        dislike: &dyn Fn(usize) -> u32,
    ) -> Option<Vec<usize>> {
        let ground = self.ground;
        let (head, rest) = route.split_at(from + 1);
        let (old, tail) = rest.split_at(cut);
        // A shortcut is a second way through a maze, and on a large board a wrong turn that lasts too
        // long to be followed. A cycle's first loop begins beside its end, and cannot be held to this.
        let is_first_loop = route == [route[0]; 2];
        let shuns_shortcuts = (self.objective.is_maze() || self.is_large()) && !is_first_loop;
        let mut stretch = Stretch {
            ground,
            rng: &mut self.rng,
            dislike,
            stances: vec![None; ground.tiles.len()],
            shuns_shortcuts,
            target: tail.first().copied(),
            needed: vec![1; ground.tiles.len()],
            lengths,
            old,
            new: Vec::new(),
            steps: 0,
        };
        for &state in head.iter().chain(tail) {
            stretch.stances[ground.tile_of[state]] = Some(state);
        }
        let measured = stretch.target.map_or(0, |target| stretch.measure(target));
        let is_found = stretch.extend(route[from]);
        self.work += 2 * stretch.steps + measured / 2 + ground.tiles.len() / 16 + 4;
        is_found.then(|| [head, &stretch.new, tail].concat())
    }

    /// The route with a new stretch near its state number `near`, on a number of tiles in `covering`.
    pub fn reroute(
        &mut self,
        route: &[usize],
        near: usize,
        covering: RangeInclusive<usize>,
        dislike: &dyn Fn(usize) -> u32,
    ) -> Option<Vec<usize>> {
        self.work += 1;
        let last = route.len() - 1 - usize::from(self.objective == Objective::Cycle);
        let span = 1 + below(&mut self.rng, CUT);
        let from = near.min(last).saturating_sub(below(&mut self.rng, span + 1));
        let cut = span.min(last - from);
        let kept = self.covered(route) - cut;
        let fewest = covering.start().saturating_sub(kept);
        let most = covering.end().checked_sub(kept)?.min(cut + GAIN);
        if fewest > most {
            return None;
        }
        let is_end = from + cut + 1 == route.len();
        let fewest = if is_end { fewest + below(&mut self.rng, most - fewest + 1) } else { fewest };
        self.replace(route, from, cut, fewest..=most, dislike)
    }

    /// Runs the route backwards, or not, and begins a cycle anywhere.
    pub fn turn(&mut self, route: &mut Vec<usize>) {
        if self.rng.bool() {
            route.reverse();
        }
        if self.objective == Objective::Cycle {
            route.pop();
            let start = below(&mut self.rng, route.len());
            route.rotate_left(start);
            route.push(route[0]);
        }
    }

    /// A route on up to `wanted` tiles, grown from one state or one loop until it stalls or the
    /// work reaches `limit`.
    pub fn grow(&mut self, wanted: usize, limit: usize) -> Option<Vec<usize>> {
        let ground = self.ground;
        let dislike = |tile: usize| ground.tiles[tile].remoteness * 3 / 2;
        let start = ground.centre.unwrap_or_else(|| below(&mut self.rng, ground.tile_of.len()));
        let mut route = vec![start];
        if self.objective == Objective::Cycle {
            let mut start = start;
            for _ in 0..below(&mut self.rng, 2 * FIRST_LOOP) {
                start = self.any_roll(start).unwrap_or(start);
            }
            let most = (2 + below(&mut self.rng, FIRST_LOOP)).min(self.size - 1);
            route = self.replace(&[start, start], 0, 0, 2..=most, &dislike)?;
        }
        let mut stalled = 0;
        while self.covered(&route) < wanted && stalled < STALL + wanted && self.work < limit {
            // A path grows most tidily at its end, so its middle waits until that is stuck.
            let is_stuck = stalled > CUT || self.objective == Objective::Cycle;
            if is_stuck {
                self.turn(&mut route);
            }
            let near =
                if is_stuck && self.rng.bool() { below(&mut self.rng, route.len()) } else { route.len() };
            let covered = self.covered(&route);
            let fewest = covered + usize::from(self.rng.u8(..4) > 0);
            if let Some(other) = self.reroute(&route, near, fewest..=wanted, &dislike) {
                // A large board has no time to be rid of many doubts later.
                let doubts = if self.is_large() { self.doubts_of(&other) } else { 0 };
                if doubts == 0 || doubts <= self.doubts_of(&route) {
                    route = other;
                }
            }
            stalled = if self.covered(&route) > covered { 0 } else { stalled + 1 };
        }
        Some(route)
    }

    pub fn any_roll(&mut self, state: usize) -> Option<usize> {
        let count = self.ground.rolls(state).count();
        self.ground.rolls(state).nth(below(&mut self.rng, count.max(1)))
    }
}
