//! Designs puzzles with one solution: plant a route, label its tiles, and improve route, shape and
//! labels by local search, judged by a model of a human player.
//!
//! The search goes in rounds. Each lays out a `ground` of tiles, `plant`s a `draft` on it, and lets `anneal`
//! try random `changes`, which the `player` rates. `publish` turns the best draft into a board.

mod anneal;
mod centres;
mod chance;
mod changes;
mod draft;
mod ground;
mod message;
mod outline;
mod plant;
mod player;
mod publish;
mod rating;
mod refusal;
mod repair;
mod request;
mod reroute;
mod workshop;

#[cfg(test)]
mod tests;

pub use message::DesignMessage;
pub use outline::Outline;
pub use rating::{Difficulty, Rating};
pub use request::{Footprint, Request};

use super::board::{Board, BoardRoute, Objective};
use super::solvers::{Limit, solve};
use anneal::Judged;
use ground::Ground;
use refusal::refusal;
use rollatlas_core::error::{Result, ensure, fault};
use workshop::Workshop;

/// How much one round of the search allows itself. Each is a percentage of the tiles asked for.
struct Round {
    /// The tiles of the ground, if the designer chooses the shape. Little room makes a board compact, but a
    /// solid that few rolls suit needs more.
    room: usize,
    /// The tiles of a large outline that are used. Blocking a tile is often the only way to end a wrong turn
    /// over it.
    filled: usize,
    /// The tiles that may be free, if the level is still too low and no number was asked for.
    freed: usize,
}

/// Each round gives up more of a neat board than the last.
const ROUNDS: [Round; 4] = [
    Round { room: 108, filled: 100, freed: 0 },
    Round { room: 130, filled: 97, freed: 55 },
    Round { room: 200, filled: 92, freed: 70 },
    Round { room: 500, filled: 85, freed: 70 },
];
/// Further tiles of room, for a percentage gives a small board next to none.
const EXTRA_ROOM: usize = 12;
/// No round begins after so many steps, so that a request which cannot be met still ends in seconds.
const LAST_ROUND: usize = 20_000_000;
/// What the solver may spend on looking for a second solution that the player has missed.
const CROSS_CHECK: Limit = Limit { deadline: None, steps: 50_000 };

pub struct Design {
    /// It has a start with one orientation, and a maze has a goal.
    pub board: Board,
    pub objective: Objective,
    /// The only solution.
    pub route: BoardRoute,
    pub rating: Rating,
    /// The level asked for, which the rating may miss.
    pub asked: Difficulty,
    /// The tiles of an outline that had to be blocked.
    pub unfilled: usize,
    pub seed: u64,
}

impl Design {
    /// A sentence that says so, if the level asked for was not reached.
    pub fn shortfall(&self) -> Option<String> {
        let reached = self.rating.level();
        let solid = self.board.solid.id();
        let tiling = self.board.floor.id();
        let size = self.board.open.len();
        (reached != self.asked).then(|| {
            format!(
                "{solid} on {tiling} did not reach the level {} with {size} tiles: this puzzle is {reached}",
                self.asked
            )
        })
    }
}

/// The best draft of a few rounds, which end as soon as one has the level asked for.
fn search(blank: &Board, request: &Request) -> Result<Option<(Ground, Judged)>> {
    let mut rng = fastrand::Rng::with_seed(request.seed);
    let centres = match request.shape {
        Footprint::Compact(size) => centres::centres(blank, size, &mut rng)?,
        Footprint::Outline(_) => Vec::new(),
    };
    let mut best: Option<(Ground, Judged)> = None;
    let mut work = 0;
    for Round { room, filled, freed } in ROUNDS {
        if work > LAST_ROUND {
            break;
        }
        let ground = match &request.shape {
            Footprint::Compact(size) => {
                let centre = centres[chance::below(&mut rng, centres.len())];
                Ground::around(blank, centre, *size, size * room / 100 + EXTRA_ROOM)?
            }
            Footprint::Outline(outline) => Ground::of(outline.board(blank)?)?,
        };
        let mut size = request.shape.size();
        if matches!(request.shape, Footprint::Outline(_)) && size > player::LONG {
            if best.is_some() {
                break;
            }
            size = (size * filled / 100).max(request.moves.map_or(0, |moves| moves + 1));
        }
        let may_free_more = request.free.is_none()
            && best.as_ref().is_none_or(|(_, best)| best.rating.level() < request.difficulty);
        let most_free = request.most_free().max(if may_free_more { size * freed / 100 } else { 0 });
        let mut shop = Workshop::new(&ground, request, size, most_free, rng.fork());
        let found = anneal::improve(&mut shop);
        work += shop.work;
        let Some(found) = found else { continue };
        let is_reached = found.rating.level() == request.difficulty;
        let is_better = |(_, best): &(Ground, Judged)| {
            // More free tiles than usual must earn a level, for they shorten the route.
            let is_worth_it = most_free == request.most_free() || found.rating.level() > best.rating.level();
            is_worth_it && found.rank(request.difficulty) > best.rank(request.difficulty)
        };
        if best.as_ref().is_none_or(is_better) {
            best = Some((ground, found));
        }
        if is_reached {
            break;
        }
    }
    Ok(best)
}

/// Designs a puzzle. The board `blank` has no tiles, and gives the solid, the floor and the meaning of labels.
pub fn design(blank: &Board, request: &Request) -> Result<Design> {
    let mut blank = blank.clone();
    blank.objective = Some(request.objective);
    request.check(&blank)?;
    let Some((ground, found)) = search(&blank, request)? else {
        let length = request.moves.map_or(String::new(), |moves| format!(" of {moves} moves"));
        let free = request.free.map_or(String::new(), |free| format!(", of which at most {free} are free"));
        let why = format!(
            "gave no {} with one solution{length} on {} tiles{free}",
            request.objective.task(),
            request.shape.size()
        );
        return Err(match request.shape {
            Footprint::Compact(_) => refusal(&blank, why),
            Footprint::Outline(_) => fault!(
                OutOfRange: "{} in this outline {why}; try a wider outline, more free tiles or another seed",
                blank.solid.id()
            ),
        });
    };
    let (board, route) = publish::publish(&ground, &found.draft, request)?;
    board
        .replay(&route, request.objective)
        .map_err(|error| fault!(Defect: "a defect in rollatlas: the route of its design fails: {error}"))?;
    let solutions = solve(&board, request.objective, 2, CROSS_CHECK)?.count;
    ensure!(solutions < 2, Defect: "a defect in rollatlas: its design has a second solution");
    Ok(Design {
        unfilled: request.shape.size() - board.open.len(),
        board,
        objective: request.objective,
        route,
        rating: found.rating,
        asked: request.difficulty,
        seed: request.seed,
    })
}
