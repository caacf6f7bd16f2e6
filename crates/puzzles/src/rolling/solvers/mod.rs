//! Finds and counts a board's solutions. Every solver searches the graph of `states`.
//!
//! | task | solver |
//! | --- | --- |
//! | maze | `maze`: shortest paths |
//! | path, cycle | `visits`: a problem for `group_tour`, which `reduce` shrinks and `sat` solves |
//! | closed tour, or tour with a sum | `backtrack` |
//! | any other tour | `backtrack` and `joins` in turn |

mod answer;
pub(super) mod backtrack;
pub(super) mod chessboard;
mod group_tour;
pub(super) mod joins;
mod maze;
mod reduce;
pub mod sat;
pub(super) mod states;
pub(super) mod visits;

pub use answer::{Answer, Limit};

use super::board::{Board, Objective};
use rollatlas_core::error::{Result, ensure, fault};
use rollatlas_core::limits;

/// Solves a board, counting up to `most` solutions within the limit. For a maze the solutions
/// are the shortest ones, or those with the best sum, and all are counted.
pub fn solve(board: &Board, objective: Objective, most: u64, limit: Limit) -> Result<Answer> {
    board.check_conditions(objective)?;
    ensure!(
        objective.is_maze() || board.open.len() <= limits::VISITED_TILES,
        TooLarge: "the board has more tiles than the limit of {} for a path, cycle or tour",
        limits::VISITED_TILES
    );
    let answer = match objective {
        Objective::Tour | Objective::ClosedTour => solve_tour(board, objective, most, limit)?,
        Objective::Path | Objective::Cycle => visits::solve(board, objective, most, limit)?,
        Objective::Maze | Objective::AbbottMaze => maze::solve(board, objective, limit)?,
    };
    if let Some(route) = &answer.route {
        board
            .replay(route, objective)
            .map_err(|error| fault!(Defect: "a defect in rollatlas: its own solution fails: {error}"))?;
    }
    Ok(answer)
}

/// The steps of the backtracking walk's first turn: enough for it to finish most small or open boards alone.
const FIRST_STEPS: u64 = 1 << 18;
/// Each round has so many times the steps of the last. A search begins anew in each, and so repeats little work.
const GROWTH: u64 = 4;
/// On a board with labels, where it is strongest, the search by joins gets so many times the work of the walk.
const JOINS_FOR_LABELS: u64 = 128;

/// Backtracking is best on a large board without labels, and the search by joins where there are labels or the
/// shape decides. So they take turns, with more steps each time.
fn solve_tour(board: &Board, objective: Objective, most: u64, limit: Limit) -> Result<Answer> {
    if objective == Objective::ClosedTour || board.conditions.sum.is_some() {
        return backtrack::solve(board, objective, most, limit);
    }
    let has_labels = board.open.values().any(Option::is_some);
    let share = if has_labels { JOINS_FOR_LABELS } else { 1 };
    let tiles = board.open.len().max(1) as u64;
    let within = |steps: u64| Limit { steps, ..limit };
    let searches: [&dyn Fn(u64) -> Result<Answer>; 2] = [
        &|steps| backtrack::solve(board, objective, most, within(steps)),
        // A step of the search by joins looks at every tile.
        &|steps| joins::solve(board, most, within(steps.saturating_mul(share) / tiles)),
    ];
    let mut best = Answer::default();
    let mut steps = FIRST_STEPS.min(limit.steps);
    loop {
        for search in searches {
            let answer = search(steps)?;
            best = Answer::new(best.route.or(answer.route), best.count.max(answer.count), answer.complete);
            if best.complete || best.count >= most || limit.is_late() {
                return Ok(best);
            }
        }
        if steps == limit.steps {
            return Ok(best);
        }
        steps = steps.saturating_mul(GROWTH).min(limit.steps);
    }
}
