//! What the designer is asked for, and the requests that it refuses before any search.

use super::outline::{Outline, SMALLEST};
use super::rating::Difficulty;
use crate::rolling::board::{Board, Objective};
use rollatlas_core::error::{Result, ensure};
use rollatlas_core::limits;

/// The tiles that a puzzle is to fill.
pub enum Footprint {
    /// So many tiles, as close together as the solid allows.
    Compact(usize),
    Outline(Outline),
}

impl Footprint {
    pub fn size(&self) -> usize {
        match self {
            Footprint::Compact(size) => *size,
            Footprint::Outline(outline) => outline.tiles.len(),
        }
    }
}

/// What kind of puzzle is wanted.
pub struct Request {
    pub shape: Footprint,
    /// Any task but a closed tour.
    pub objective: Objective,
    /// The length of a maze's solution; `None` leaves it to the search.
    pub moves: Option<usize>,
    pub difficulty: Difficulty,
    /// The most free tiles; `None` leaves it to the difficulty.
    pub free: Option<usize>,
    pub seed: u64,
}

impl Request {
    pub(super) fn most_free(&self) -> usize {
        self.free.unwrap_or(self.difficulty.usual_free(self.shape.size()))
    }

    pub(super) fn check(&self, blank: &Board) -> Result<()> {
        let size = self.shape.size();
        let most = limits::DESIGN_TILES;
        ensure!(
            self.objective != Objective::ClosedTour,
            Unsupported: "closed tours are not designed"
        );
        ensure!((SMALLEST..=most).contains(&size), OutOfRange: "a design has {SMALLEST} to {most} tiles");
        ensure!(self.most_free() <= size - 2, OutOfRange: "--free must leave two of the {size} tiles labelled");
        if let Some(moves) = self.moves {
            ensure!(self.objective.is_maze(), "--moves is for --goal maze");
            ensure!(
                (2..size).contains(&moves),
                OutOfRange: "the solution stands on no tile twice, so a maze of {size} tiles has 2 to {} moves", size - 1
            );
        }
        match &self.shape {
            Footprint::Compact(_) => Ok(()),
            Footprint::Outline(outline) => {
                outline.check(&outline.board(blank)?, self.objective, self.most_free())
            }
        }
    }
}
