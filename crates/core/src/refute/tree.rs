//! The search for a tree that closes a patch.
//!
//! It branches where the tiles near the seed have few exits left. Each closed branch returns the
//! tiles that it needed, and a tile that is not among them is jumped over and left out of the tree.

use super::bits::Bits;
use super::exits::{Exits, Opening};
use super::flood::{Roll, Rules, State};
use super::patch::{PatchSide, Paving};
use super::stars::SIZES;
use crate::stop::Stop;

/// Tiles are numbered as in the search, where some may lie that the tree has left out.
pub enum Tree {
    Dead(usize),
    Cut(Vec<Roll>),
    /// With the number of the new tile, and a tree for each size that it can have.
    Branch(PatchSide, usize, Vec<(usize, Tree)>),
}

/// Why a patch was not closed.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Failure {
    OutOfSteps,
    /// Some branch grew to the largest patch with every tile alive. More steps would not help.
    Alive,
}

/// How the choice of a side weighs the tiles that could be reached through it.
#[derive(Debug, Clone, Copy)]
pub struct Taste {
    /// The powers of a tile's distance from the seed, and of the number of its exits, to divide by.
    pub distance: u32,
    pub exits: u32,
}

pub struct Closer<'a> {
    rules: &'a Rules<'a>,
    patch: Paving,
    fork: Option<State>,
    taste: Taste,
    /// For each tile, one more than its distance from the seed in tiles when it was laid.
    distance: Vec<u64>,
    exits: Exits,
    pub steps_left: u64,
    stop: &'a Stop,
}

impl<'a> Closer<'a> {
    pub fn new(
        rules: &'a Rules,
        seed: Paving,
        fork: Option<State>,
        taste: Taste,
        steps: u64,
        stop: &'a Stop,
    ) -> Closer<'a> {
        let distance = vec![1; seed.tiles.len()];
        Closer { rules, patch: seed, fork, taste, distance, exits: Exits::default(), steps_left: steps, stop }
    }

    /// A tree for the current patch, and the tiles that it needs.
    pub fn close(&mut self) -> Result<(Tree, Bits), Failure> {
        if self.stop.is_requested() {
            return Err(Failure::OutOfSteps);
        }
        self.steps_left = self.steps_left.checked_sub(1).ok_or(Failure::OutOfSteps)?;
        let openings = self.openings();
        if let Some(stuck) = openings.iter().find(|opening| opening.sizes == 0) {
            return self.branch(stuck.side);
        }
        if openings.len() > Bits::CAPACITY || self.patch.tiles.len() == Bits::CAPACITY {
            return Err(Failure::Alive);
        }
        self.exits.find(self.rules, &self.patch, &openings);
        if let Some(leaf) = self.dead_tile() {
            return Ok(leaf);
        }
        let arms = match self.fork.map(|fork| (fork, self.rules.arms(&self.patch, fork))) {
            Some((fork, Err(cut))) => {
                let trap = self.rules.trap(&self.patch, [fork].into_iter(), &cut);
                return Ok((Tree::Cut(trap.cut), trap.tiles));
            }
            Some((_, Ok(arms))) => arms.to_vec(),
            None => Vec::new(),
        };
        let side = self.choose(&openings, &arms);
        self.branch(side)
    }

    fn openings(&self) -> Vec<Opening> {
        let mut openings = Vec::new();
        for (tile, laid) in self.patch.tiles.iter().enumerate() {
            for side in (0..laid.shape.size).filter(|&side| laid.across[side].is_none()) {
                let side = PatchSide { tile, side };
                let sizes = SIZES.iter().map(|&size| u16::from(self.patch.fits(side, size)) << size).sum();
                openings.push(Opening { side, sizes });
            }
        }
        openings
    }

    /// Of the dead tiles, the one that lets the search jump back furthest.
    fn dead_tile(&self) -> Option<(Tree, Bits)> {
        let dead = (0..self.patch.tiles.len()).filter(|&tile| self.exits.of_tile[tile].is_empty());
        let leaf = |tile: usize| {
            let mut needed = self.rules.trap(&self.patch, self.rules.states(&self.patch, tile), &[]).tiles;
            needed.insert(tile);
            (Tree::Dead(tile), needed)
        };
        dead.map(leaf).min_by_key(|(_, needed)| needed.lateness())
    }

    fn choose(&self, openings: &[Opening], arms: &[PatchSide]) -> PatchSide {
        const WHOLE: u64 = 1 << 56;
        let mut score = vec![0; openings.len()];
        for (exits, distance) in self.exits.of_tile.iter().zip(&self.distance) {
            let share =
                WHOLE / distance.pow(self.taste.distance) / (exits.count() as u64).pow(self.taste.exits);
            for place in exits.iter() {
                score[place] += share;
            }
        }
        let merit = |&(opening, &score): &(&Opening, &u64)| {
            let distance = self.distance[opening.side.tile];
            let arm =
                if arms.contains(&opening.side) { WHOLE / distance.pow(self.taste.distance) } else { 0 };
            match opening.sizes.count_ones() {
                1 => (true, u64::MAX - distance),
                choices => (false, (score + arm) / u64::from(choices)),
            }
        };
        openings.iter().zip(&score).rev().max_by_key(merit).expect("a live tile has an exit").0.side
    }

    fn branch(&mut self, open: PatchSide) -> Result<(Tree, Bits), Failure> {
        let new = self.patch.tiles.len();
        let mut needed = Bits::from_iter([open.tile]);
        let mut branches = Vec::new();
        for size in SIZES {
            if let Some(obstacle) = self.patch.obstacle(open, size) {
                needed |= obstacle;
                continue;
            }
            self.patch.push_across(open, size);
            let neighbours = self.patch.tiles[new].across.iter().flatten().filter(|other| other.tile < new);
            self.distance.push(1 + neighbours.map(|other| self.distance[other.tile]).min().unwrap_or(0));
            let closed = self.close();
            self.distance.pop();
            self.patch.pop();

            let (tree, below) = closed?;
            if !below.contains(new) {
                return Ok((tree, below));
            }
            needed |= below;
            branches.push((size, tree));
        }
        needed.remove(new);
        Ok((Tree::Branch(open, new, branches), needed))
    }
}
