//! A breadth-first spanning tree from the empty vertex, and the graph's blocks.

use super::{Permutation, SlidingPuzzle};
use std::collections::BTreeMap;

/// An edge that is not in the tree.
pub type Chord = (usize, usize);

pub struct Tree {
    /// The vertices reached, vertex 0 first.
    pub order: Vec<usize>,
    pub parent: Vec<Option<usize>>,
    pub depth: Vec<usize>,
    /// What the tree's path from vertex 0 does to a tile: the paper's τ.
    turn: Vec<Permutation>,
}

impl Tree {
    pub fn new(SlidingPuzzle { edges, points }: &SlidingPuzzle) -> Tree {
        let turn = vec![Permutation::identity(*points); edges.len()];
        let (mut tree, mut read) =
            (Tree { order: vec![0], parent: vec![None; edges.len()], depth: vec![0; edges.len()], turn }, 0);
        while let Some(&from) = tree.order.get(read) {
            read += 1;
            for (&to, turn) in &edges[from] {
                if to != 0 && tree.parent[to].is_none() {
                    (tree.parent[to], tree.depth[to], tree.turn[to]) =
                        (Some(from), tree.depth[from] + 1, tree.turn[from].then(turn));
                    tree.order.push(to);
                }
            }
        }
        tree
    }

    pub fn normalise(&self, from: usize, turn: &Permutation, to: usize) -> Permutation {
        self.turn[from].then(turn).then(&self.turn[to].inverse())
    }

    pub fn to_root(&self, vertex: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(vertex), |&vertex| self.parent[vertex])
    }

    /// The vertices that the empty one passes on its way from 0 over a chord and back.
    pub fn lap(&self, (from, to): Chord) -> Vec<usize> {
        let mut lap: Vec<usize> = self.to_root(to).collect();
        lap.pop();
        lap.reverse();
        lap.extend(self.to_root(from));
        lap
    }

    /// Each block's vertices, the one nearest to 0 first, and its chords. A tree edge is known by
    /// its lower end, and two lie in one block if a chain of chords' cycles links them.
    pub fn blocks(&self, puzzle: &SlidingPuzzle) -> Vec<(Vec<usize>, Vec<Chord>)> {
        let edges = self
            .order
            .iter()
            .flat_map(|&from| puzzle.edges[from].range(from..).map(move |(&to, _)| (from, to)));
        let chords: Vec<Chord> = edges
            .filter(|&(from, to)| self.parent[from] != Some(to) && self.parent[to] != Some(from))
            .collect();
        let mut block: Vec<usize> = (0..self.parent.len()).collect();
        for &(mut a, mut b) in &chords {
            let kept = block[a];
            while a != b {
                let lower = if self.depth[a] >= self.depth[b] { &mut a } else { &mut b };
                let gone = block[*lower];
                if gone != kept {
                    block.iter_mut().filter(|own| **own == gone).for_each(|own| *own = kept);
                }
                *lower = self.parent[*lower].unwrap_or(0);
            }
        }
        let mut blocks = BTreeMap::<usize, (Vec<usize>, Vec<Chord>)>::new();
        for &vertex in &self.order[1..] {
            blocks
                .entry(block[vertex])
                .or_insert_with(|| (self.parent[vertex].into_iter().collect(), Vec::new()))
                .0
                .push(vertex);
        }
        chords.into_iter().for_each(|chord| blocks.entry(block[chord.0]).or_default().1.push(chord));
        blocks.into_values().collect()
    }
}
