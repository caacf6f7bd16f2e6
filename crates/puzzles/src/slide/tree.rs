//! A breadth-first spanning tree from the empty vertex, and the graph's blocks.

use super::{Permutation, SlidingPuzzle};
use crate::replace_all;
use std::collections::BTreeMap;

/// An edge that is not in the tree.
pub type Chord = (usize, usize);

/// A block of the graph.
#[derive(Default)]
pub struct Subgraph {
    /// The one nearest to vertex 0 comes first.
    pub vertices: Vec<usize>,
    pub chords: Vec<Chord>,
}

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
        let mut tree =
            Tree { order: vec![0], parent: vec![None; edges.len()], depth: vec![0; edges.len()], turn };
        let mut read = 0;
        while let Some(&from) = tree.order.get(read) {
            read += 1;
            for (&to, turn) in &edges[from] {
                if to != 0 && tree.parent[to].is_none() {
                    tree.parent[to] = Some(from);
                    tree.depth[to] = tree.depth[from] + 1;
                    tree.turn[to] = tree.turn[from].then(turn);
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

    /// The graph's blocks. A tree edge is known by its lower end, and two lie in one block if a
    /// chain of chords' cycles links them.
    pub fn blocks(&self, puzzle: &SlidingPuzzle) -> Vec<Subgraph> {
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
                    replace_all(&mut block, gone, kept);
                }
                *lower = self.parent[*lower].unwrap_or(0);
            }
        }
        let mut blocks = BTreeMap::<usize, Subgraph>::new();
        for &vertex in &self.order[1..] {
            let vertices = &mut blocks.entry(block[vertex]).or_default().vertices;
            if vertices.is_empty() {
                vertices.extend(self.parent[vertex]);
            }
            vertices.push(vertex);
        }
        for (from, to) in chords {
            blocks.entry(block[from]).or_default().chords.push((from, to));
        }
        blocks.into_values().collect()
    }
}
