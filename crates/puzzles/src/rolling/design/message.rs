//! What `puzzle design` prints as JSON. Keys that do not apply are null.

use super::Design;
use super::rating::{Choice, Difficulty};
use crate::rolling::board::Objective;
use crate::rolling::message::RouteMessage;
use serde::Serialize;

#[derive(Serialize)]
struct RatingMessage<'a> {
    level: Difficulty,
    asked: Difficulty,
    reached: bool,
    shortfall: Option<String>,
    moves: usize,
    real_choices: usize,
    by_eye: usize,
    mean_depth: f64,
    choices: &'a [Choice],
}

#[derive(Serialize)]
pub struct DesignMessage<'a> {
    solid: &'a str,
    tiling: &'a str,
    seed: u64,
    unique: bool,
    /// The text of the board's file.
    board: String,
    #[serde(flatten)]
    route: RouteMessage,
    goal: &'static str,
    /// A maze's rule and goal.
    rule: Option<&'static str>,
    to: Option<Vec<i32>>,
    /// The tiles of an outline that had to be blocked.
    unfilled: usize,
    rating: RatingMessage<'a>,
}

impl<'a> DesignMessage<'a> {
    pub fn new(design: &'a Design) -> DesignMessage<'a> {
        let Design { board, rating, .. } = design;
        DesignMessage {
            solid: board.solid.id(),
            tiling: board.floor.id(),
            seed: design.seed,
            unique: true,
            board: design.board.to_text(),
            route: RouteMessage::new(board, &design.route),
            goal: design.objective.task(),
            rule: design.objective.is_maze().then_some(if design.objective == Objective::Maze {
                "paper"
            } else {
                "abbott"
            }),
            to: board.goal.map(|goal| board.place(goal)),
            unfilled: design.unfilled,
            rating: RatingMessage {
                level: rating.level(),
                asked: design.asked,
                reached: rating.level() == design.asked,
                shortfall: design.shortfall(),
                moves: rating.moves,
                real_choices: rating.choices.len(),
                by_eye: rating.by_eye.len(),
                mean_depth: rating.mean_depth(),
                choices: &rating.choices,
            },
        }
    }
}
