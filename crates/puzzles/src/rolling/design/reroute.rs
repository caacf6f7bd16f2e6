//! Changes a route by replacing one stretch with another, which a short random search finds.
//!
//! A route never repeats a tile. A cycle is a route whose last state is its first.

use super::chance::below;
use super::ground::Ground;
use super::workshop::{Pass, Workshop};
use crate::rolling::board::Objective;
use std::collections::VecDeque;
use std::ops::RangeInclusive;

/// The steps of one search. If it is stuck by then, another stretch is a better bet.
const SEARCH_STEPS: usize = 300;
/// The most tiles that are replaced, and the most that the route gains. A longer stretch is too seldom found.
pub const LONGEST_CUT: usize = 24;
const LARGEST_GAIN: usize = 12;
/// The cost of a tile whose neighbours are all off the route. Every other cost of a tile is set against this.
const LONELY_COST: usize = 400;
/// The most that chance adds to a tile's cost: enough to vary the route, and too little to drown the other costs.
const NOISE: u32 = 200;
/// The work of setting a search up, in steps.
const SETUP_STEPS: usize = 4;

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
        (LONELY_COST * open / self.ground.tiles[tile].sides) as u32
            + (self.dislike)(tile)
            + self.rng.u32(..NOISE)
    }

    fn has_shortcut(&self, here: usize, next: usize) -> bool {
        let is_on_route = |state: usize| self.stances[self.ground.tile_of[state]] == Some(state);
        self.ground.rolls(next).any(|state| state != here && Some(state) != self.target && is_on_route(state))
    }

    /// Lengthens the stretch from `here` until it is complete, and says whether that came off.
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
            if self.steps > SEARCH_STEPS {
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
    /// Replaces the `cut` states after the route's state number `from`. The number of new ones is in `lengths`.
    pub fn replace(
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
        // A step of this search weighs each option, and counts double. Measuring a tile counts half.
        let steps = 2 * stretch.steps + measured / 2 + SETUP_STEPS;
        let replaced = is_found.then(|| [head, &stretch.new, tail].concat());
        self.charge(steps, Pass::Copy);
        replaced
    }

    /// Replaces a random stretch near the route's state number `near`. The number of tiles that the new route
    /// stands on is in `covering`, and `dislike` gives a further cost for each tile.
    pub fn reroute(
        &mut self,
        route: &[usize],
        near: usize,
        covering: RangeInclusive<usize>,
        dislike: &dyn Fn(usize) -> u32,
    ) -> Option<Vec<usize>> {
        self.work += 1;
        let last = route.len() - 1 - usize::from(self.objective == Objective::Cycle);
        let span = 1 + below(&mut self.rng, LONGEST_CUT);
        let from = near.min(last).saturating_sub(below(&mut self.rng, span + 1));
        let cut = span.min(last - from);
        let kept = self.covered(route) - cut;
        let fewest = covering.start().saturating_sub(kept);
        let most = covering.end().checked_sub(kept)?.min(cut + LARGEST_GAIN);
        if fewest > most {
            return None;
        }
        // A new end is complete as soon as it is long enough, so its length is drawn beforehand.
        let is_end = from + cut + 1 == route.len();
        let fewest = if is_end { fewest + below(&mut self.rng, most - fewest + 1) } else { fewest };
        self.replace(route, from, cut, fewest..=most, dislike)
    }

    /// Runs the route backwards, or not, and begins a cycle anywhere.
    pub fn redirect(&mut self, route: &mut Vec<usize>) {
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
}
