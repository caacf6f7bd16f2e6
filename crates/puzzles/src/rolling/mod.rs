//! Rolling puzzles (Buchin et al., 2007; De Biasi, 2012), for any solid on a patch of any tiling.

mod board;
mod design;
mod diagram;
mod figure;
mod grid;
mod maze;
pub mod message;
mod read;
mod reduce;
pub mod sat;
mod settings;
mod states;
mod tour;
mod visit;

#[cfg(test)]
mod tests;

pub use board::{Board, BoardRoute, Labels, Objective};
pub use design::design;
pub use figure::{design_figure, solution_figure};
pub use grid::parse_grid;
pub use read::read_board;
pub use sat::Limit;
pub use settings::Settings;

use rollatlas_core::error::{Result, fault};

pub struct Answer {
    /// The first solution, replayed.
    pub route: Option<BoardRoute>,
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
pub fn solve(board: &Board, objective: Objective, most: u64, limit: Limit) -> Result<Answer> {
    let answer = match objective {
        Objective::Path | Objective::Cycle => visit::solve(board, objective, most, limit)?,
        Objective::Maze | Objective::AbbottMaze => maze::solve(board, objective)?,
    };
    if let Some(route) = &answer.route {
        board
            .replay(route, objective)
            .map_err(|error| fault!(Defect: "a defect in rollatlas: its own solution fails: {error}"))?;
    }
    Ok(answer)
}
