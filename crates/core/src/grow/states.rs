//! The components of the solid's states on an unfinished symbol, and the tiles that they give up.
//!
//! A state is a chamber with a flag that fits it. The component that rolls the plane has a state
//! on every tile, and from there it leads arbitrarily far in any direction. Until the symbol's
//! group spans the plane, its copies fill at most a strip, so that way crosses a side that no star
//! has shown yet, over an edge of the solid that starts an endless walk. That is an *exit*.

use super::pieces::{Piece, Pieces};
use super::{GrowingSymbol, WORDS};
use crate::tiling::enumerate::{Chamber, Table};
use crate::tiling::{EDGE, FACE, VERTEX};

/// The states on one chamber: that of a flag is the node `first + component[flag]`.
#[derive(Clone, Copy)]
struct Nodes<'a> {
    first: u32,
    component: &'a [u16],
}

impl Nodes<'_> {
    fn of(self, flag: u16) -> u32 {
        self.first + u32::from(self.component[usize::from(flag)])
    }

    fn all(self) -> impl Iterator<Item = u32> {
        self.component.iter().map(move |&component| self.first + u32::from(component))
    }
}

#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    size: u32,
    /// The last test in which this root's component had an exit.
    exit_in: u64,
}

/// A moment to which [`States`] can return.
#[derive(Clone, Copy)]
pub struct Mark {
    nodes: usize,
    merged: usize,
    tiles: usize,
}

/// A union-find forest that can be undone.
pub struct States<'a> {
    pieces: &'a Pieces,
    on: Table<Nodes<'a>, WORDS>,
    nodes: Vec<Node>,
    /// The nodes that have been given a parent, in order.
    merged: Vec<u32>,
    /// At least one chamber of each tile.
    tiles: Vec<Chamber>,
    test: u64,
}

impl<'a> States<'a> {
    pub fn new(pieces: &'a Pieces) -> States<'a> {
        let on = Table::filled(Nodes { first: 0, component: &[] });
        States { pieces, on, nodes: Vec::new(), merged: Vec::new(), tiles: Vec::new(), test: 0 }
    }

    pub fn mark(&self) -> Mark {
        Mark { nodes: self.nodes.len(), merged: self.merged.len(), tiles: self.tiles.len() }
    }

    pub fn undo(&mut self, mark: Mark) {
        for child in self.merged.drain(mark.merged..).rev() {
            let Node { parent, size, .. } = self.nodes[child as usize];
            self.nodes[parent as usize].size -= size;
            self.nodes[child as usize].parent = child;
        }
        self.nodes.truncate(mark.nodes);
        self.tiles.truncate(mark.tiles);
    }

    /// Adds the states on the star whose chambers start at `base`.
    pub fn add_star(&mut self, patch: &GrowingSymbol, piece: &'a Piece, base: Chamber) {
        let first = self.nodes.len() as u32;
        let nodes = first..first + u32::from(piece.components);
        self.nodes.extend(nodes.map(|parent| Node { parent, size: 1, exit_in: 0 }));
        for (chamber, component) in (base..).zip(&piece.component) {
            self.on[chamber] = Nodes { first, component };
            let beside = patch.step[EDGE][chamber];
            if chamber <= beside.min(patch.step[VERTEX][chamber]).min(patch.step[VERTEX][beside]) {
                self.tiles.push(chamber);
            }
        }
    }

    /// Joins the states on a chamber to those on its image under s0.
    pub fn join(&mut self, patch: &GrowingSymbol, chamber: Chamber) {
        let here = self.on[chamber];
        let there = self.on[patch.step[VERTEX][chamber]];
        let shape = &self.pieces.shapes[usize::from(patch.size[chamber])];
        for (node, &image) in here.all().zip(&shape.along_edge) {
            let mut small = self.root(node);
            let mut large = self.root(there.of(image));
            if small != large {
                if self.nodes[small].size > self.nodes[large].size {
                    std::mem::swap(&mut small, &mut large);
                }
                self.nodes[small].parent = large as u32;
                self.nodes[large].size += self.nodes[small].size;
                self.merged.push(small as u32);
            }
        }
    }

    fn root(&self, mut node: u32) -> usize {
        while self.nodes[node as usize].parent != node {
            node = self.nodes[node as usize].parent;
        }
        node as usize
    }

    /// Whether some tile of an unfinished symbol has no state in a component with an exit.
    ///
    /// Once the group spans the plane a component may do so without an exit. It must still reach
    /// the unfinished tiles, so then every state on those counts as an exit.
    pub fn has_dead_tile(&mut self, patch: &GrowingSymbol, spans_plane: bool) -> bool {
        self.test += 1;
        for edge in patch.open_edges() {
            for end in [edge, patch.step[FACE][edge]] {
                // Either end of a chain speaks for its tile.
                if patch.closer(end) < end {
                    continue;
                }
                let nodes = self.on[end];
                if spans_plane {
                    self.note_exits(nodes.all());
                } else {
                    let unseen_sides = usize::from(patch.slack(end) / 2).saturating_sub(1);
                    let exits = &self.pieces.shapes[usize::from(patch.size[end])].exits[unseen_sides];
                    self.note_exits(exits.iter().map(|&flag| nodes.of(flag)));
                }
            }
        }
        let has_exit = |node| self.nodes[self.root(node)].exit_in == self.test;
        self.tiles.iter().rev().any(|&tile| !self.on[tile].all().any(has_exit))
    }

    fn note_exits(&mut self, nodes: impl Iterator<Item = u32>) {
        for node in nodes {
            let root = self.root(node);
            self.nodes[root].exit_in = self.test;
        }
    }

    /// Whether one component of a finished symbol has a state on every tile.
    pub fn one_component_covers(&self) -> bool {
        let reaches = |root, tile| self.on[tile].all().any(|node| self.root(node) == root);
        let mut roots = self.on[0].all().map(|node| self.root(node));
        roots.any(|root| self.tiles.iter().all(|&tile| reaches(root, tile)))
    }
}
