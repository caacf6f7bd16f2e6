//! Makes a changed draft valid again: its labels suit its route, it has the right number of tiles, they are
//! connected, and not too many are free. Each method gives `None` if that cannot be done.

use super::chance::below;
use super::draft::{Draft, Mark};
use super::workshop::{Pass, Workshop};

impl Workshop<'_> {
    /// A label for a tile: on the route the one that suits it, and beside it in a maze a random one.
    /// Other spare tiles must stay free.
    pub fn firm_mark(&mut self, tile: usize, on_route: Option<u32>) -> Mark {
        let states = &self.ground.states.on_tile[tile];
        match on_route {
            Some(label) => Mark::Label(label),
            None if self.objective.is_maze() => {
                Mark::Label(self.ground.shown[states.start + below(&mut self.rng, states.len())])
            }
            None => Mark::Free,
        }
    }

    /// All tiles, from a random one on, to break ties.
    fn tiles_from_anywhere(&mut self) -> impl Iterator<Item = usize> + use<> {
        let count = self.ground.tiles.len();
        let first = below(&mut self.rng, count);
        (first..count).chain(0..first)
    }

    /// Gives the draft another route, and repairs it.
    pub fn with_route(&mut self, mut draft: Draft, route: Vec<usize>) -> Option<Draft> {
        let ground = self.ground;
        self.charge(0, Pass::Thorough);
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
    /// The tile `except` stays as it is.
    pub fn fit_size(&mut self, draft: &mut Draft, except: Option<usize>) -> Option<()> {
        let ground = self.ground;
        let stances = draft.stances(ground);
        let open = draft.count(Mark::is_open);
        for _ in 0..open.abs_diff(self.size) {
            self.charge(0, Pass::Scan);
            // By how many sides the border shrinks if the tile is blocked, or grows if it is opened.
            let bulge =
                |&tile: &usize| 2 * draft.exposed(ground, tile) as i32 - ground.tiles[tile].sides as i32;
            let spare =
                self.tiles_from_anywhere().filter(|&tile| stances[tile].is_none() && Some(tile) != except);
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
    pub fn limit_free(&mut self, mut draft: Draft) -> Option<Draft> {
        let ground = self.ground;
        for moves in [0, self.covered(&draft.route) - 1] {
            draft.marks[ground.tile_of[draft.route[moves]]] = Mark::Label(draft.label_at(ground, moves));
        }
        let mut excess = draft.count(|mark| mark == Mark::Free).saturating_sub(self.most_free);
        if excess > 0 {
            let labels = draft.route_labels(ground);
            for tile in self.tiles_from_anywhere() {
                if excess > 0 && draft.marks[tile] == Mark::Free {
                    draft.marks[tile] = self.firm_mark(tile, labels[tile]);
                    excess -= usize::from(draft.marks[tile].is_label());
                }
            }
        }
        (excess == 0).then_some(draft)
    }
}
