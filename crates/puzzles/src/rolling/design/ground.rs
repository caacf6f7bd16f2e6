//! The tiles that a design may use and the solid's states on them, numbered for a fast search.

use crate::die;
use crate::rolling::board::{Board, Labels, Objective};
use crate::rolling::solvers::states::States;
use rollatlas_core::error::Result;
use rollatlas_core::roll::Position;
use rollatlas_core::tiling::Tile;
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub struct Ground {
    /// All its tiles, free, and the objective.
    pub board: Board,
    pub states: States,
    pub tiles: Vec<Plot>,
    /// The tile of each state, and the label that it shows.
    pub tile_of: Vec<usize>,
    pub shown: Vec<u32>,
    /// The labels that can show before and after a roll.
    sequels: FxHashSet<[u32; 2]>,
    /// The state that a ground was laid around.
    pub centre: Option<usize>,
}

/// A tile of the ground.
pub struct Plot {
    pub tile: Tile,
    pub sides: usize,
    pub neighbours: Vec<usize>,
    /// How far it lies outside a round board, in hundredths of an edge.
    pub remoteness: u32,
}

/// Whether a board can be written as a grid: the die's pips on squares.
pub fn suits_a_grid(board: &Board) -> bool {
    matches!(board.labels, Labels::Pips(_))
        && !board.floor.is_patch()
        && board.floor.id() == die::pair().tiling.id()
}

impl Ground {
    /// The open tiles of a board whose tiles are all free.
    pub fn of(board: Board) -> Result<Ground> {
        let states = States::new(&board, Objective::Path)?;
        let plot =
            |(&tile, neighbours)| Plot { tile, sides: board.floor.sides(tile), neighbours, remoteness: 0 };
        let tiles = board.open.keys().zip(board.neighbours_by_number()).map(plot).collect();
        let tile_of = states.tile_numbers();
        let shown: Vec<u32> = states.position.iter().map(|at| board.shown(at.dart)).collect();
        let sequels = states.all_rolls().map(|roll| roll.map(|state| shown[state])).collect();
        Ok(Ground { board, states, tiles, tile_of, shown, sequels, centre: None })
    }

    /// The nearest `room` tiles that the solid reaches from `centre`, for a board of `size` tiles.
    pub fn around(blank: &Board, centre: Position, size: usize, room: usize) -> Result<Ground> {
        let middle = blank.floor.tile_centre(centre.tile);
        let distance = |tile: Tile| (100.0 * (blank.floor.tile_centre(tile) - middle).norm()).round() as u32;
        let mut board = blank.clone();
        board.is_grid = suits_a_grid(blank);
        let mut radius = u32::MAX;
        let mut seen = FxHashSet::from_iter([centre]);
        let mut nearest = BinaryHeap::from([Reverse((0, centre))]);
        while let Some(Reverse((away, here))) = nearest.pop().filter(|_| board.open.len() < room) {
            if board.open.insert(here.tile, None).is_none() && board.open.len() == size {
                radius = away;
            }
            for (_, there) in blank.rolls(here).filter(|&(_, there)| seen.insert(there)) {
                nearest.push(Reverse((distance(there.tile), there)));
            }
        }
        let mut ground = Ground::of(board)?;
        for plot in &mut ground.tiles {
            plot.remoteness = distance(plot.tile).saturating_sub(radius);
        }
        ground.centre = ground.states.position.binary_search(&centre).ok();
        Ok(ground)
    }

    /// The label that allows a roll: what shows after it, or under Abbott's rule before.
    #[inline]
    pub fn label_for(&self, from: usize, to: usize) -> u32 {
        self.shown[if self.board.objective == Some(Objective::AbbottMaze) { from } else { to }]
    }

    /// Whether these labels can follow each other, if the solid is turned to suit.
    pub fn may_follow(&self, first: u32, second: u32) -> bool {
        self.sequels.contains(&[first, second])
    }

    /// The states that one roll leads to.
    pub fn rolls(&self, state: usize) -> impl Iterator<Item = usize> + '_ {
        self.states.rolls(state)
    }

    pub fn neighbours(&self, tile: usize) -> impl Iterator<Item = usize> + '_ {
        self.tiles[tile].neighbours.iter().copied()
    }
}
