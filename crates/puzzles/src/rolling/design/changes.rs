//! The small random changes of a draft. After each, its route is still a solution.
//!
//! A change is made near a given place on the route: `near` is the number of moves that lead there.
//! A method gives `None` if its change does not come off.

use super::chance::{below, one_in, weighted};
use super::draft::{Draft, Mark};
use super::workshop::{Pass, Workshop};

/// The most tiles that are altered to lay one wrong turn. More would seldom leave the solution unique.
const WRONG_TURN_TILES: usize = 5;
/// The most rolls from the route to a tile that is relabelled. Wrong turns seldom get farther.
const RELABEL_REACH: usize = 4;
/// The rolls that a random walk may try. Many lead back or off the board, so it needs several for each tile.
const WALK_TRIES: usize = 20;
/// Of the tiles that a wrong turn alters, one in so many is freed and not labelled. Free tiles are rationed.
const ONE_FREED_IN: u8 = 4;
/// What a new stretch of the route pays for a tile that is not yet on the board. It keeps the shape steady.
const NEW_TILE_COST: u32 = 150;
/// The share of the variations that change the route. On a large board few such changes come off.
const REROUTE_PERCENT: u8 = 55;
const REROUTE_PERCENT_IF_LARGE: u8 = 15;

#[derive(Clone, Copy)]
enum Change {
    Reroute,
    LayWrongTurn,
    LayFalseChain,
    FreeNextTile,
    Relabel,
    MoveSpareTile,
}

/// The weights of the variations that keep the route. Wrong turns add choices, and relabelling takes them
/// away, so the two are about equally frequent.
const VARIATIONS: [(Change, u8); 5] = [
    (Change::LayWrongTurn, 4),
    (Change::LayFalseChain, 1),
    (Change::FreeNextTile, 1),
    (Change::Relabel, 3),
    (Change::MoveSpareTile, 1),
];

/// The weights of the changes that may end a doubt. None frees a tile, for that would bring new doubts.
const REMEDIES: [(Change, u8); 3] = [(Change::Reroute, 6), (Change::Relabel, 2), (Change::MoveSpareTile, 2)];

#[derive(Clone, Copy)]
enum RouteChange {
    Direction,
    Middle,
    End,
    Beginning,
}

/// The weights of the changes of a route. Its ends get half of them: a new end need not meet the old route
/// in the right state, and so is far easier to find than a new middle.
const ROUTE_CHANGES: [(RouteChange, u8); 4] = [
    (RouteChange::Direction, 1),
    (RouteChange::Middle, 4),
    (RouteChange::End, 2),
    (RouteChange::Beginning, 3),
];

impl Workshop<'_> {
    /// Changes a draft that has only one solution, in the hope of a better rating.
    pub fn vary(&mut self, draft: &Draft, near: usize) -> Option<Draft> {
        let percent = if self.is_large() { REROUTE_PERCENT_IF_LARGE } else { REROUTE_PERCENT };
        let change =
            if self.rng.u8(..100) < percent { Change::Reroute } else { weighted(&mut self.rng, &VARIATIONS) };
        self.apply(change, draft.clone(), near)
    }

    /// Changes a draft in the hope of ending a doubt.
    pub fn mend(&mut self, draft: &Draft, near: usize) -> Option<Draft> {
        let change = weighted(&mut self.rng, &REMEDIES);
        self.apply(change, draft.clone(), near)
    }

    fn apply(&mut self, change: Change, mut draft: Draft, near: usize) -> Option<Draft> {
        self.charge(1, Pass::Copy);
        match change {
            Change::Reroute => {
                let route = self.other_route(&draft, near)?;
                return self.with_route(draft, route);
            }
            Change::LayWrongTurn => self.lay_wrong_turn(&mut draft, near, false),
            // A false chain needs labels beside the route, which only a maze may have.
            Change::LayFalseChain => self.lay_wrong_turn(&mut draft, near, self.objective.is_maze()),
            Change::FreeNextTile => self.free_next_tile(&mut draft, near)?,
            Change::Relabel => self.relabel(&mut draft, near)?,
            Change::MoveSpareTile => self.move_spare_tile(&mut draft, near)?,
        }
        self.limit_free(draft)
    }

    fn other_route(&mut self, draft: &Draft, near: usize) -> Option<Vec<usize>> {
        let dislike = |tile: usize| if draft.marks[tile].is_open() { 0 } else { NEW_TILE_COST };
        let covering = self.shortest..=self.longest;
        let mut route = draft.route.clone();
        match weighted(&mut self.rng, &ROUTE_CHANGES) {
            RouteChange::Direction => self.redirect(&mut route),
            RouteChange::Middle => route = self.reroute(&route, near, covering, &dislike)?,
            RouteChange::End => route = self.reroute(&route, route.len(), covering, &dislike)?,
            RouteChange::Beginning => {
                route.reverse();
                route = self.reroute(&route, route.len(), covering, &dislike)?;
                route.reverse();
            }
        }
        Some(route)
    }

    /// Frees the tile that the route comes to next, so that the eye cannot follow the labels there.
    fn free_next_tile(&mut self, draft: &mut Draft, near: usize) -> Option<()> {
        let tile = self.ground.tile_of[*draft.route.get(near + 1)?];
        std::mem::replace(&mut draft.marks[tile], Mark::Free).is_label().then_some(())
    }

    /// Takes a random walk from the route, and alters the tiles that forbid it. For a false chain the walk
    /// begins with the solid turned otherwise, so that its labels only look right.
    fn lay_wrong_turn(&mut self, draft: &mut Draft, near: usize, is_false_chain: bool) {
        let ground = self.ground;
        let stances = draft.stances(ground);
        let mut before = draft.route[near.saturating_sub(1)];
        let mut here = draft.route[near];
        if is_false_chain {
            let states = ground.states.on_tile[ground.tile_of[here]].clone();
            let alike: Vec<usize> =
                states.filter(|&state| ground.shown[state] == ground.shown[here]).collect();
            here = alike[below(&mut self.rng, alike.len())];
        }
        // The lesser of two draws makes short turns the more frequent.
        let mut to_alter =
            1 + below(&mut self.rng, WRONG_TURN_TILES).min(below(&mut self.rng, WRONG_TURN_TILES));
        for _ in 0..WALK_TRIES {
            let Some(next) = self.any_roll(here) else { return };
            let tile = ground.tile_of[next];
            let is_on_route = stances[tile].is_some();
            if next == before || !draft.marks[tile].is_open() || is_false_chain && is_on_route {
                continue;
            }
            let label = ground.label_for(here, next);
            if !draft.marks[tile].admits(label) {
                // Another label on the route would spoil the solution.
                let is_freed = is_on_route || one_in(&mut self.rng, ONE_FREED_IN);
                draft.marks[tile] = if is_freed { Mark::Free } else { Mark::Label(label) };
                to_alter -= 1;
            }
            if to_alter == 0 {
                return;
            }
            before = std::mem::replace(&mut here, next);
        }
    }

    /// Gives a new label to a tile on or beside the route.
    fn relabel(&mut self, draft: &mut Draft, near: usize) -> Option<()> {
        let ground = self.ground;
        let mut state = draft.route[near];
        for _ in 0..below(&mut self.rng, RELABEL_REACH + 1) {
            state = self.any_roll(state)?;
        }
        let tile = ground.tile_of[state];
        let old = draft.marks[tile];
        draft.marks[tile] = self.firm_mark(tile, draft.route_labels(ground)[tile]);
        (old.is_open() && draft.marks[tile] != old).then_some(())
    }

    /// Blocks the first spare tile that a random walk from the route meets, and opens another.
    fn move_spare_tile(&mut self, draft: &mut Draft, near: usize) -> Option<()> {
        let ground = self.ground;
        let stances = draft.stances(ground);
        let walk = std::iter::successors(Some(draft.route[near]), |&state| self.any_roll(state));
        let mut tiles = walk.take(WALK_TRIES).map(|state| ground.tile_of[state]);
        let spare = tiles.find(|&tile| draft.marks[tile].is_open() && stances[tile].is_none())?;
        draft.marks[spare] = Mark::Blocked;
        self.fit_size(draft, Some(spare))
    }
}
