//! Designs puzzles with one solution: plant a route, label its tiles, and improve route, shape and
//! labels by local search, judged by a model of a human player.

mod anneal;
mod centres;
mod draft;
mod ground;
mod message;
mod outline;
mod player;
mod publish;
mod rating;
mod refusal;
mod routes;
mod workshop;

#[cfg(test)]
mod tests;

pub use message::DesignMessage;
pub use outline::Outline;
pub use rating::{Difficulty, Rating};

use super::board::{Board, BoardRoute, Objective};
use super::solvers::{Limit, solve};
use anneal::Judged;
use ground::Ground;
use refusal::refusal;
use rollatlas_core::error::{Result, ensure, fault};
use rollatlas_core::limits;
use workshop::Workshop;

/// The fewest tiles of a design.
const SMALLEST: usize = 4;
/// The room of each round for a shape of the designer's own, in percent of its tiles. Little room
/// makes a board compact, but a solid that few rolls suit needs more.
const ROOM: [usize; 4] = [108, 130, 200, 500];
/// The percent of a large outline that each round fills, until one finds a puzzle. Blocking a tile is
/// often the only way to end a wrong turn over it.
const FILLED: [usize; 4] = [100, 97, 92, 85];
/// The percent of the tiles that each round may leave free, if the level is still too low and no number was asked for.
const FREED: [usize; 4] = [0, 55, 70, 70];
/// No round begins after so many steps.
const LAST_ROUND: usize = 20_000_000;
/// What the solver may spend on looking for a second solution that the player has missed.
const CROSS_CHECK: Limit = Limit { deadline: None, steps: 50_000 };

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
    /// Any but a closed tour.
    pub objective: Objective,
    /// Those of a maze's solution; `None` leaves them to the search.
    pub moves: Option<usize>,
    pub difficulty: Difficulty,
    /// The most free tiles; `None` leaves it to the difficulty.
    pub free: Option<usize>,
    pub seed: u64,
}

impl Request {
    fn most_free(&self) -> usize {
        self.free.unwrap_or(self.difficulty.usual_free(self.shape.size()))
    }

    fn check(&self, blank: &Board) -> Result<()> {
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
    for ((room, filled), freed) in ROOM.into_iter().zip(FILLED).zip(FREED) {
        if work > LAST_ROUND {
            break;
        }
        let ground = match &request.shape {
            Footprint::Compact(size) => {
                let centre = centres[workshop::below(&mut rng, centres.len())];
                Ground::around(blank, centre, *size, size * room / 100 + 12)?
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

/// `blank` has no tiles, and gives the solid, the floor and the meaning of labels.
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
