//! What `puzzle roll` prints as JSON. Keys that do not apply are null.

use super::board::{Board, BoardRoute, Objective};
use super::solvers::Answer;
use crate::die;
use rollatlas_core::map::Face;
use serde::Serialize;

#[derive(Serialize)]
#[serde(untagged)]
enum Moves {
    /// Compass letters, on a grid.
    Letters(String),
    Sides(Vec<usize>),
}

/// Where and how a route starts, and its moves.
#[derive(Default, Serialize)]
pub(super) struct RouteMessage {
    start: Option<Vec<i32>>,
    top: Option<u8>,
    north: Option<u8>,
    face: Option<Face>,
    side: Option<u32>,
    moves: Option<Moves>,
}

impl RouteMessage {
    pub(super) fn new(board: &Board, route: &BoardRoute) -> RouteMessage {
        let start = board.start_of(route.start);
        let pips = board.pips(route.start.dart);
        let moves = if board.is_grid {
            Moves::Letters(die::letters(route.sides.iter().copied()))
        } else {
            Moves::Sides(route.sides.clone())
        };
        RouteMessage {
            start: Some(board.place(route.start.tile)),
            top: pips.map(|pips| pips.top),
            north: pips.map(|pips| pips.north),
            face: Some(start.face),
            side: Some(start.side),
            moves: Some(moves),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Solvability {
    Solvable,
    Unsolvable,
    Unknown,
}

#[derive(Serialize)]
pub struct SolutionMessage {
    solvable: Option<bool>,
    status: Solvability,
    #[serde(flatten)]
    route: RouteMessage,
    solutions: u64,
    all_counted: bool,
    unique: Option<bool>,
    /// The route's sum, and whether it is known to be the least, or the greatest.
    cost: Option<u64>,
    cheapest: Option<bool>,
    greatest: Option<bool>,
    endless: bool,
    /// The task that was solved, and whether the board leaves it nothing to do.
    task: &'static str,
    asks_nothing: bool,
}

impl SolutionMessage {
    pub fn new(board: &Board, objective: Objective, answer: &Answer) -> SolutionMessage {
        let status = match answer.solvable() {
            Some(true) => Solvability::Solvable,
            Some(false) => Solvability::Unsolvable,
            None => Solvability::Unknown,
        };
        let cost = answer.route.as_ref().and_then(|route| board.cost(route));
        let is_best = cost.map(|_| !answer.may_be_worse);
        SolutionMessage {
            solvable: answer.solvable(),
            status,
            route: answer.route.as_ref().map(|route| RouteMessage::new(board, route)).unwrap_or_default(),
            solutions: answer.count,
            all_counted: answer.complete,
            unique: answer.unique(),
            cost,
            cheapest: is_best.filter(|_| !board.seeks_greatest()),
            greatest: is_best.filter(|_| board.seeks_greatest()),
            endless: answer.endless,
            task: objective.task(),
            asks_nothing: board.asks_nothing(objective),
        }
    }
}
