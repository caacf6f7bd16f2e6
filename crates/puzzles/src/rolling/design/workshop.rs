//! Plants a first draft, and makes the small random changes that keep its route a solution.

use super::draft::{Draft, Mark};
use super::ground::Ground;
use super::player::{LONG, play};
use super::{Difficulty, Request};
use crate::rolling::board::Objective;

/// The most moves of a wrong turn that is laid at once.
const LURE: usize = 5;
/// What a new stretch of the route pays for a tile that is not yet on the board.
const TRESPASS: u32 = 150;

/// A number below `count`, the same whatever the width of `usize`.
pub fn below(rng: &mut fastrand::Rng, count: usize) -> usize {
    rng.u32(..count as u32) as usize
}

/// What one round of the search works with.
pub struct Workshop<'a> {
    pub ground: &'a Ground,
    pub objective: Objective,
    pub difficulty: Difficulty,
    /// The open tiles of every draft.
    pub size: usize,
    most_free: usize,
    /// The fewest and the most tiles that a changed route may stand on.
    shortest: usize,
    longest: usize,
    pub rng: fastrand::Rng,
    /// The steps so far, which stand in for time.
    pub work: usize,
}

impl<'a> Workshop<'a> {
    pub fn new(
        ground: &'a Ground,
        request: &Request,
        size: usize,
        most_free: usize,
        rng: fastrand::Rng,
    ) -> Workshop<'a> {
        let for_the_level = (request.difficulty.fewest_moves() + 1).min(size);
        let (shortest, longest) = match (request.moves, request.objective) {
            (Some(moves), _) => (moves + 1, moves + 1),
            (_, Objective::Tour) => (size, size),
            (_, Objective::Maze | Objective::AbbottMaze) => ((size * 3 / 5).max(3).max(for_the_level), size),
            // Wrong turns need free tiles beside the route: a fifth of the board, or all but a fifth.
            _ => ((size - most_free.min(size / 5).max(most_free.saturating_sub(size / 5))).max(3), size),
        };
        Workshop {
            ground,
            objective: request.objective,
            difficulty: request.difficulty,
            size,
            most_free,
            shortest,
            longest,
            rng,
            work: 0,
        }
    }

    pub fn is_large(&self) -> bool {
        self.size > LONG
    }

    /// The turns that stay in doubt on a board of this route's tiles alone, all labelled.
    pub fn doubts_of(&mut self, route: &[usize]) -> usize {
        let ground = self.ground;
        let mut draft = Draft { route: route.to_vec(), marks: vec![Mark::Blocked; ground.tiles.len()] };
        for (moves, &state) in route.iter().enumerate() {
            draft.marks[ground.tile_of[state]] = Mark::Label(draft.label_at(ground, moves));
        }
        let played = play(ground, &draft, self.objective);
        self.work += played.steps + ground.tiles.len() / 8;
        played.doubts.len()
    }

    /// A first draft, from the longest route that grows before the work reaches `limit`.
    pub fn plant(&mut self, limit: usize) -> Option<Draft> {
        let wanted = match self.ground.centre {
            _ if self.objective.is_maze() => self.shortest,
            Some(_) => self.shortest.max(self.size - self.size.isqrt()),
            // In an outline spare tiles cannot move out of the way, so the fewer the better.
            None => self.size,
        };
        let mut longest: Option<Vec<usize>> = None;
        let mut covered = 0;
        while covered < self.shortest && self.work < limit {
            if let Some(route) = self.grow(wanted, limit).filter(|route| self.covered(route) > covered) {
                covered = self.covered(&route);
                longest = Some(route);
            }
        }
        // Many spare tiles would bring many doubts, and the next round has more room.
        let needs_all = self.shortest == self.longest || self.is_large() && self.ground.centre.is_some();
        if covered < self.shortest && needs_all {
            return None;
        }
        self.shortest = self.shortest.min(covered);
        let empty = Draft { route: Vec::new(), marks: vec![Mark::Blocked; self.ground.tiles.len()] };
        self.with_route(empty, longest.filter(|_| covered >= 3)?)
    }

    /// A random change near the route's state number `near`, if it comes off.
    pub fn vary(&mut self, draft: &Draft, near: usize) -> Option<Draft> {
        self.work += 1 + draft.marks.len() / 16;
        let mut draft = draft.clone();
        // On a large board few changes of the route come off, and each costs as much as any other.
        let percent_rerouted = if self.is_large() { 15 } else { 55 };
        if self.rng.u8(..100) < percent_rerouted {
            let route = self.other_route(&draft, near)?;
            return self.with_route(draft, route);
        }
        match self.rng.u8(..10) {
            0..4 => self.lay_lure(&mut draft, near, false),
            4 => self.lay_lure(&mut draft, near, self.objective.is_maze()),
            5 => self.break_chain(&mut draft, near)?,
            6..9 => self.relabel(&mut draft, near)?,
            _ => self.move_spare(&mut draft, near)?,
        }
        self.limit_free(draft)
    }

    /// A random change that may end a doubt there. It frees no tile, for that would bring new ones.
    pub fn mend(&mut self, draft: &Draft, near: usize) -> Option<Draft> {
        self.work += 1 + draft.marks.len() / 16;
        let mut draft = draft.clone();
        match self.rng.u8(..10) {
            0..6 => {
                let route = self.other_route(&draft, near)?;
                return self.with_route(draft, route);
            }
            6..8 => self.relabel(&mut draft, near)?,
            _ => self.move_spare(&mut draft, near)?,
        }
        self.limit_free(draft)
    }

    fn other_route(&mut self, draft: &Draft, near: usize) -> Option<Vec<usize>> {
        let dislike = |tile: usize| if draft.marks[tile].is_open() { 0 } else { TRESPASS };
        let covering = self.shortest..=self.longest;
        let mut route = draft.route.clone();
        match self.rng.u8(..10) {
            0 => {
                self.turn(&mut route);
                Some(route)
            }
            1..5 => self.reroute(&route, near, covering, &dislike),
            5..7 => self.reroute(&route, route.len(), covering, &dislike),
            _ => {
                route.reverse();
                let mut route = self.reroute(&route, route.len(), covering, &dislike)?;
                route.reverse();
                Some(route)
            }
        }
    }

    /// Frees the tile that the route comes to next, so that the eye cannot follow its labels there.
    fn break_chain(&mut self, draft: &mut Draft, near: usize) -> Option<()> {
        let tile = self.ground.tile_of[*draft.route.get(near + 1)?];
        std::mem::replace(&mut draft.marks[tile], Mark::Free).is_label().then_some(())
    }

    /// Makes a random walk from the route legal. For a false chain it begins with the solid turned
    /// otherwise, so that its labels only look right.
    fn lay_lure(&mut self, draft: &mut Draft, near: usize, is_false: bool) {
        let ground = self.ground;
        let stances = draft.stances(ground);
        let mut before = draft.route[near.saturating_sub(1)];
        let mut here = draft.route[near];
        if is_false {
            let states = ground.tiles[ground.tile_of[here]].states.clone();
            let alike: Vec<usize> = states.filter(|&own| ground.shown[own] == ground.shown[here]).collect();
            here = alike[below(&mut self.rng, alike.len())];
        }
        let mut changes = 1 + below(&mut self.rng, LURE).min(below(&mut self.rng, LURE));
        for _ in 0..4 * LURE {
            let Some(next) = self.any_roll(here) else { return };
            let tile = ground.tile_of[next];
            if next == before || !draft.marks[tile].is_open() || is_false && stances[tile].is_some() {
                continue;
            }
            let label = ground.label_for(here, next);
            if !draft.marks[tile].admits(label) {
                let may_label = stances[tile].is_none() && self.rng.u8(..4) > 0;
                draft.marks[tile] = if may_label { Mark::Label(label) } else { Mark::Free };
                changes -= 1;
            }
            if changes == 0 {
                return;
            }
            before = std::mem::replace(&mut here, next);
        }
    }

    /// Labels a tile on or beside the route anew.
    fn relabel(&mut self, draft: &mut Draft, near: usize) -> Option<()> {
        let ground = self.ground;
        let mut state = draft.route[near];
        for _ in 0..below(&mut self.rng, LURE) {
            state = self.any_roll(state)?;
        }
        let tile = ground.tile_of[state];
        let old = draft.marks[tile];
        draft.marks[tile] = self.firm_mark(tile, draft.route_labels(ground)[tile]);
        (old.is_open() && draft.marks[tile] != old).then_some(())
    }

    /// Blocks the first spare tile that a random walk from the route meets, and opens another.
    fn move_spare(&mut self, draft: &mut Draft, near: usize) -> Option<()> {
        let ground = self.ground;
        let stances = draft.stances(ground);
        let walk = std::iter::successors(Some(draft.route[near]), |&state| self.any_roll(state));
        let mut tiles = walk.take(4 * LURE).map(|state| ground.tile_of[state]);
        let spare = tiles.find(|&tile| draft.marks[tile].is_open() && stances[tile].is_none())?;
        draft.marks[spare] = Mark::Blocked;
        self.fit_size(draft, Some(spare))
    }

    /// A label for the tile, which is the route's if that has one, or `Free` if it can have none.
    fn firm_mark(&mut self, tile: usize, on_route: Option<u32>) -> Mark {
        let states = &self.ground.tiles[tile].states;
        match on_route {
            Some(label) => Mark::Label(label),
            None if self.objective.is_maze() => {
                Mark::Label(self.ground.shown[states.start + below(&mut self.rng, states.len())])
            }
            None => Mark::Free,
        }
    }

    /// All tiles, from a random one on, to break ties.
    fn shuffled_tiles(&mut self) -> impl Iterator<Item = usize> + use<> {
        let count = self.ground.tiles.len();
        let first = below(&mut self.rng, count);
        (first..count).chain(0..first)
    }

    fn with_route(&mut self, mut draft: Draft, route: Vec<usize>) -> Option<Draft> {
        let ground = self.ground;
        self.work += draft.marks.len() / 2;
        draft.route = route;
        for (tile, on_route) in draft.route_labels(ground).into_iter().enumerate() {
            draft.marks[tile] = match (draft.marks[tile], on_route) {
                (Mark::Blocked | Mark::Label(_), Some(label)) => Mark::Label(label),
                (Mark::Label(_), None) if !self.objective.is_maze() => Mark::Free,
                (mark, _) => mark,
            };
        }
        self.fit_size(&mut draft, None)?;
        self.limit_free(draft)
    }

    /// Adds or removes the spare tiles that leave the border shortest, until the size is right.
    fn fit_size(&mut self, draft: &mut Draft, except: Option<usize>) -> Option<()> {
        let ground = self.ground;
        let stances = draft.stances(ground);
        let open = draft.count(Mark::is_open);
        for _ in 0..open.abs_diff(self.size) {
            self.work += draft.marks.len() / 8;
            let bulge =
                |&tile: &usize| 2 * draft.exposed(ground, tile) as i32 - ground.tiles[tile].sides as i32;
            let spare = self.shuffled_tiles().filter(|&tile| stances[tile].is_none() && Some(tile) != except);
            if open > self.size {
                let tile = spare.filter(|&tile| draft.marks[tile].is_open()).max_by_key(bulge)?;
                draft.marks[tile] = Mark::Blocked;
            } else {
                let adjoins = |&tile: &usize| draft.exposed(ground, tile) < ground.tiles[tile].sides;
                let blocked = spare.filter(|&tile| !draft.marks[tile].is_open());
                let tile = blocked.filter(adjoins).min_by_key(bulge)?;
                draft.marks[tile] = self.firm_mark(tile, None);
            }
        }
        draft.is_connected(ground).then_some(())
    }

    /// Labels the ends of the route, and as many other tiles as are free beyond the limit.
    fn limit_free(&mut self, mut draft: Draft) -> Option<Draft> {
        let ground = self.ground;
        for moves in [0, self.covered(&draft.route) - 1] {
            draft.marks[ground.tile_of[draft.route[moves]]] = Mark::Label(draft.label_at(ground, moves));
        }
        let mut excess = draft.count(|mark| mark == Mark::Free).saturating_sub(self.most_free);
        if excess > 0 {
            let labels = draft.route_labels(ground);
            for tile in self.shuffled_tiles() {
                if excess > 0 && draft.marks[tile] == Mark::Free {
                    draft.marks[tile] = self.firm_mark(tile, labels[tile]);
                    excess -= usize::from(draft.marks[tile].is_label());
                }
            }
        }
        (excess == 0).then_some(draft)
    }
}
