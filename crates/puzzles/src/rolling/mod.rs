//! Rolling puzzles (Buchin et al., 2007; De Biasi, 2012), for any solid on a patch of any tiling.
//!
//! `board` states the rules, `files` reads and writes boards, and `solvers` finds routes. `message` gives
//! an answer as JSON, `design` makes new boards, and `print` draws them. Each uses only those before it.

mod board;
pub mod design;
mod files;
pub mod message;
mod print;
pub(crate) mod solvers;

#[cfg(test)]
mod tests;

pub use board::{Board, BoardRoute, Conditions, Labels, Objective, SharedFloor, Sum, fit_of};
pub use files::{FaceSettings, Settings, find_floor, parse_grid, read_board};
pub use print::{Printing, Puzzle, solution_figure, solution_film};
pub use solvers::{Answer, Limit, solve};
