//! Pictures of rolling puzzles: the board, its state graph, the route, and pages to print and play.

mod board_view;
mod cutout;
mod figures;
mod film;
mod handout;
mod rules;
mod state_graph;

pub use figures::{Puzzle, solution_figure};
pub use film::solution_film;
pub use handout::Printing;
