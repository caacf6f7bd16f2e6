//! What `puzzle design` prints as JSON. Keys that do not apply are null.

use super::Design;
use super::rating::{Choice, Difficulty};
use crate::rolling::Objective;
use crate::rolling::message::RouteMessage;
use serde::Serialize;

/// What `--goal` calls an objective that can be designed.
pub(super) fn name(objective: Objective) -> &'static str {
    match objective {
        Objective::Path => "path",
        Objective::Cycle => "cycle",
        _ => "maze",
    }
}

#[derive(Serialize)]
struct RatingMessage<'a> {
    level: Difficulty,
    asked: Difficulty,
    reached: bool,
    shortfall: Option<String>,
    moves: usize,
    real_choices: usize,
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
    /// A maze's goal.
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
            tiling: board.tiling.id(),
            seed: design.seed,
            unique: true,
            board: design.board.to_text(),
            route: RouteMessage::new(board, &design.route),
            goal: name(design.objective),
            to: board.goal.map(|goal| board.place(goal)),
            unfilled: design.unfilled,
            rating: RatingMessage {
                level: rating.level(),
                asked: design.asked,
                reached: rating.level() == design.asked,
                shortfall: design.shortfall(),
                moves: rating.moves,
                real_choices: rating.choices.len(),
                mean_depth: rating.mean_depth(),
                choices: &rating.choices,
            },
        }
    }
}
