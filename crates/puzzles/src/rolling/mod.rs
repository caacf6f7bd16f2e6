//! Rolling puzzles (Buchin et al., 2007; De Biasi, 2012), for any solid on a patch of any tiling.

mod board;
mod design;
mod diagram;
mod figure;
mod grid;
mod maze;
mod read;
mod reduce;
pub mod sat;
mod settings;
mod states;
mod tour;
mod visit;

#[cfg(test)]
mod tests;

pub use board::{Board, Goal, Labels, Walk};
pub use design::design;
pub use diagram::Diagram;
pub use figure::{design_figure, solution_figure};
pub use grid::parse_grid;
pub use read::read_board;
pub use sat::Limit;
pub use settings::Settings;

use rollatlas_core::error::{Result, fault};

pub struct Answer {
    /// The first solution, replayed.
    pub walk: Option<Walk>,
    pub count: u64,
    /// Whether `count` is all of them. If not and it is 0, the answer is "unknown".
    pub complete: bool,
}

impl Answer {
    pub fn solvable(&self) -> Option<bool> {
        (self.count > 0 || self.complete).then_some(self.count > 0)
    }

    pub fn unique(&self) -> Option<bool> {
        (self.count > 1 || self.complete).then_some(self.count == 1)
    }
}

/// Solves a board, counting up to `most` solutions within the limit. For a maze the solutions
/// are the shortest ones, and all are counted.
pub fn solve(board: &Board, goal: Goal, most: u64, limit: Limit) -> Result<Answer> {
    let answer = match goal {
        Goal::Path | Goal::Cycle => visit::solve(board, goal, most, limit)?,
        Goal::Maze | Goal::AbbottMaze => maze::solve(board, goal)?,
    };
    if let Some(walk) = &answer.walk {
        board
            .replay(walk, goal)
            .map_err(|error| fault!("a defect in rollatlas: its own solution fails: {error}"))?;
    }
    Ok(answer)
}
