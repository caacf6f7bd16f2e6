//! Sliding puzzles whose tiles turn as they move (Berenbom, Fendel, Gilbert and Hatcher, 1997).
//! Vertex 0 is empty at first, and each tile is named by the vertex on which it starts.

mod factor;
mod group;
pub mod message;
mod obstacle;
mod presets;
mod read;
mod search;
mod tree;

#[cfg(test)]
mod tests;

pub use factor::{Case, Factor};
pub use group::Permutation;
pub use obstacle::Obstacle;
pub use presets::{hex, plain_grid, rolling};
pub use read::{read_position, read_puzzle};
pub use search::{Reachability, solve};

use num_bigint::BigUint;
use rayon::prelude::*;
use std::collections::BTreeMap;
use tree::Tree;

pub struct SlidingPuzzle {
    /// For each vertex its neighbours, with what moving there does to a tile's orientation.
    pub edges: Vec<BTreeMap<usize, Permutation>>,
    /// The number of points that orientations permute.
    pub points: usize,
}

/// The tile on each vertex with its orientation, or `None` on the empty one.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Configuration(pub Vec<Option<(usize, Permutation)>>);

impl Configuration {
    pub fn empty(&self) -> usize {
        self.0.iter().position(Option::is_none).expect("a position has an empty vertex")
    }

    fn vertex_of(&self, tile: usize) -> usize {
        let holds_it =
            |place: &Option<(usize, Permutation)>| place.as_ref().is_some_and(|(held, _)| *held == tile);
        self.0.iter().position(holds_it).expect("a position has every tile")
    }
}

impl SlidingPuzzle {
    fn new(vertices: usize, points: usize) -> SlidingPuzzle {
        SlidingPuzzle { edges: vec![BTreeMap::new(); vertices], points }
    }

    fn join(&mut self, from: usize, to: usize, turn: Permutation) {
        self.edges[to].insert(from, turn.inverse());
        self.edges[from].insert(to, turn);
    }

    pub fn start(&self) -> Configuration {
        Configuration(
            (0..self.edges.len())
                .map(|tile| (tile > 0).then(|| (tile, Permutation::identity(self.points))))
                .collect(),
        )
    }

    /// Slides the tiles on these vertices, one after the other, into the empty one beside them.
    pub fn slide(&self, position: &mut Configuration, vertices: impl IntoIterator<Item = usize>) {
        let mut empty = position.empty();
        for from in vertices {
            position.0[empty] = position.0[from]
                .take()
                .map(|(tile, orientation)| (tile, orientation.then(&self.edges[from][&empty])));
            empty = from;
        }
    }
}

/// The puzzle's group: the direct product of those of its blocks.
pub struct Analysis {
    tree: Tree,
    /// The puzzle with its orientations renamed so that the tree's edges turn no tile (theorem 1).
    pub normalised: SlidingPuzzle,
    pub factors: Vec<Factor>,
    /// The vertices that the empty one cannot reach, whose tiles never move.
    pub stranded: Vec<usize>,
}

impl Analysis {
    pub fn new(puzzle: &SlidingPuzzle) -> Analysis {
        let tree = Tree::new(puzzle);
        let mut normalised = SlidingPuzzle::new(puzzle.edges.len(), puzzle.points);
        for &from in &tree.order {
            for (&to, turn) in puzzle.edges[from].range(from..) {
                normalised.join(from, to, tree.normalise(from, turn, to));
            }
        }
        let factors =
            tree.blocks(puzzle).into_par_iter().map(|block| Factor::new(&normalised, &tree, block)).collect();
        let stranded = (1..puzzle.edges.len()).filter(|&vertex| tree.parent[vertex].is_none()).collect();
        Analysis { tree, normalised, factors, stranded }
    }

    pub fn order(&self) -> BigUint {
        self.factors.iter().map(|factor| &factor.order).product()
    }

    /// The only factor, if the graph is not separable.
    pub fn whole(&self) -> Option<&Factor> {
        self.factors.first().filter(|_| self.factors.len() == 1 && self.stranded.is_empty())
    }

    pub fn reaches(&self, position: &Configuration) -> bool {
        self.obstacle(position).is_none()
    }

    /// Why the position cannot be reached, if it cannot.
    pub fn obstacle(&self, asked: &Configuration) -> Option<Obstacle> {
        let start = self.normalised.start();
        if let Some(&vertex) = self.stranded.iter().find(|&&vertex| asked.0[vertex] != start.0[vertex]) {
            return Some(Obstacle::Stranded { vertex });
        }
        let normalise = |(vertex, tile): (usize, &Option<(usize, Permutation)>)| {
            tile.as_ref().map(|(tile, orientation)| (*tile, self.tree.normalise(*tile, orientation, vertex)))
        };
        let mut position = Configuration(asked.0.iter().enumerate().map(normalise).collect());
        let home = self.tree.to_root(position.empty()).skip(1);
        self.normalised.slide(&mut position, home);
        let factors = || self.factors.iter();
        factors()
            .find_map(|factor| factor.misplaced(&self.normalised, &position, asked))
            .or_else(|| factors().find_map(|factor| factor.misturned(&position, asked)))
            .or_else(|| factors().find_map(|factor| factor.mismatched(&self.normalised, &position)))
    }
}
