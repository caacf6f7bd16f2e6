//! A board with its planted route.
//!
//! Tiles beside the route are *spare*. In a maze they may have any label; elsewhere every label must
//! be visited, so they are free. A tour has none.

use super::ground::Ground;

#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Blocked,
    Free,
    Label(u32),
}

impl Mark {
    pub fn is_open(self) -> bool {
        self != Mark::Blocked
    }

    pub fn is_label(self) -> bool {
        matches!(self, Mark::Label(_))
    }

    pub fn admits(self, shown: u32) -> bool {
        self == Mark::Free || self == Mark::Label(shown)
    }
}

#[derive(Clone)]
pub struct Draft {
    /// States of the ground, each on a tile of its own, except that a cycle's last is its first.
    pub route: Vec<usize>,
    /// One for each tile of the ground.
    pub marks: Vec<Mark>,
}

impl Draft {
    /// A draft whose tiles are all still blocked.
    pub fn blocked(ground: &Ground, route: Vec<usize>) -> Draft {
        Draft { route, marks: vec![Mark::Blocked; ground.tiles.len()] }
    }

    pub fn count(&self, wanted: impl Fn(Mark) -> bool) -> usize {
        self.marks.iter().filter(|&&mark| wanted(mark)).count()
    }

    /// The sides of a tile at which no open tile lies.
    pub fn exposed(&self, ground: &Ground, tile: usize) -> usize {
        ground.tiles[tile].sides - ground.neighbours(tile).filter(|&next| self.marks[next].is_open()).count()
    }

    /// The length of the board's border, that of its holes included.
    pub fn border(&self, ground: &Ground) -> usize {
        let open = (0..self.marks.len()).filter(|&tile| self.marks[tile].is_open());
        open.map(|tile| self.exposed(ground, tile)).sum()
    }

    /// The route's state on each tile.
    pub fn stances(&self, ground: &Ground) -> Vec<Option<usize>> {
        let mut stances = vec![None; self.marks.len()];
        for &state in &self.route {
            stances[ground.tile_of[state]] = Some(state);
        }
        stances
    }

    /// The label that suits the route's state number `moves`. The first is what the solid starts with.
    pub fn label_at(&self, ground: &Ground, moves: usize) -> u32 {
        ground.label_for(self.route[moves.saturating_sub(1)], self.route[moves])
    }

    /// For each tile that the route stands on, the label that suits it.
    pub fn route_labels(&self, ground: &Ground) -> Vec<Option<u32>> {
        let mut labels = vec![None; self.marks.len()];
        for (moves, &state) in self.route.iter().enumerate() {
            labels[ground.tile_of[state]] = Some(self.label_at(ground, moves));
        }
        labels
    }

    pub fn is_connected(&self, ground: &Ground) -> bool {
        let mut unseen: Vec<bool> = self.marks.iter().map(|mark| mark.is_open()).collect();
        let mut stack = vec![ground.tile_of[self.route[0]]];
        while let Some(tile) = stack.pop() {
            stack.extend(ground.neighbours(tile).filter(|&next| std::mem::take(&mut unseen[next])));
        }
        !unseen.contains(&true)
    }
}
