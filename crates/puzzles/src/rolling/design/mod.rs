//! Designs puzzles with one solution: plant a route, label its tiles, and improve route, shape and
//! labels by local search, judged by a model of a human player.

mod anneal;
mod draft;
mod ground;
mod message;
mod outline;
mod player;
mod publish;
mod rating;
mod refusal;
mod walk;
mod workshop;

#[cfg(test)]
mod tests;

pub use message::DesignMessage;
pub use outline::Outline;
pub use rating::{Difficulty, Rating};

use super::{Board, BoardRoute, Limit, Objective, solve};
use anneal::Judged;
use ground::Ground;
use refusal::refusal;
use rollatlas_core::error::{Result, ensure, fault};
use rollatlas_core::limits;
use rollatlas_core::roll::{Class, Pair, Position, Rolling};
use workshop::Workshop;

/// The fewest tiles of a design.
const SMALLEST: usize = 4;
/// The room of each round for a shape of the designer's own, in percent of its tiles. Little room
/// makes a board compact, but a solid that few rolls suit needs more.
const ROOM: [usize; 4] = [108, 130, 200, 500];
/// The percent of a large outline that each round fills, until one finds a puzzle. Blocking a tile is
/// often the only way to end a wrong turn over it.
const FILLED: [usize; 4] = [100, 97, 92, 85];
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
    /// A path, a cycle or a maze.
    pub objective: Objective,
    pub difficulty: Difficulty,
    /// The most free tiles; `None` leaves it to the difficulty.
    pub free: Option<usize>,
    pub seed: u64,
}

impl Request {
    fn most_free(&self) -> usize {
        self.free.unwrap_or(self.difficulty.usual_free(self.shape.size()))
    }

    fn check(&self, pair: Pair) -> Result<()> {
        let size = self.shape.size();
        let most = limits::DESIGN_TILES;
        ensure!(
            matches!(self.objective, Objective::Path | Objective::Cycle | Objective::Maze),
            Unsupported: "only paths, cycles and mazes are designed"
        );
        ensure!((SMALLEST..=most).contains(&size), OutOfRange: "a design has {SMALLEST} to {most} tiles");
        ensure!(self.most_free() <= size / 2, OutOfRange: "--free may be at most half of the {size} tiles");
        match &self.shape {
            Footprint::Compact(_) => Ok(()),
            Footprint::Outline(outline) => outline.check(pair, self.objective, self.most_free()),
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
        let tiling = self.board.tiling.id();
        let size = self.board.open.len();
        (reached != self.asked).then(|| {
            format!(
                "{solid} on {tiling} did not reach the level {} with {size} tiles: this puzzle is {reached}",
                self.asked
            )
        })
    }
}

/// The states from which the solid reaches enough tiles.
fn roomy_states(pair: Pair, size: usize) -> Result<Vec<Position>> {
    let graph = Rolling::new(pair.solid, pair.tiling)?;
    let best = graph.verdict().class();
    let is_roomy = |at: &Position| {
        let component = graph.component_of(*at);
        component.class == best && (best > Class::Bounded || component.tiles as usize >= size)
    };
    let states: Vec<Position> = graph.states().filter(is_roomy).collect();
    if states.is_empty() {
        let most = graph.components().iter().map(|component| component.tiles).max().unwrap_or(0);
        let why = format!("cannot roll far enough: its largest area has {most} of the {size} tiles needed");
        return Err(refusal(pair, why));
    }
    Ok(states)
}

/// The best draft of a few rounds, which end as soon as one has the level asked for.
fn search(pair: Pair, request: &Request) -> Result<Option<(Ground, Judged)>> {
    let mut rng = fastrand::Rng::with_seed(request.seed);
    let centres = match request.shape {
        Footprint::Compact(size) => roomy_states(pair, size)?,
        Footprint::Outline(_) => Vec::new(),
    };
    let mut best: Option<(Ground, Judged)> = None;
    let mut work = 0;
    for (room, filled) in ROOM.into_iter().zip(FILLED) {
        if work > LAST_ROUND {
            break;
        }
        let ground = match &request.shape {
            Footprint::Compact(size) => {
                let centre = centres[workshop::below(&mut rng, centres.len())];
                Ground::around(pair, centre, *size, size * room / 100 + 12)?
            }
            Footprint::Outline(outline) => Ground::of(outline.board(pair))?,
        };
        let mut size = request.shape.size();
        if matches!(request.shape, Footprint::Outline(_)) && size > player::LONG {
            if best.is_some() {
                break;
            }
            size = size * filled / 100;
        }
        let mut shop = Workshop::new(&ground, request, size, rng.fork());
        let found = anneal::improve(&mut shop);
        work += shop.work;
        let Some(found) = found else { continue };
        let is_reached = found.rating.level() == request.difficulty;
        if best
            .as_ref()
            .is_none_or(|(_, best)| found.rank(request.difficulty) > best.rank(request.difficulty))
        {
            best = Some((ground, found));
        }
        if is_reached {
            break;
        }
    }
    Ok(best)
}

pub fn design(pair: Pair, request: &Request) -> Result<Design> {
    request.check(pair)?;
    let Some((ground, found)) = search(pair, request)? else {
        let size = request.shape.size();
        let goal = message::name(request.objective);
        let why = format!(
            "gave no {goal} with one solution on {size} tiles, of which at most {} are free",
            request.most_free()
        );
        return Err(match request.shape {
            Footprint::Compact(_) => refusal(pair, why),
            Footprint::Outline(_) => fault!(
                OutOfRange: "{} in this outline {why}; try a wider outline, more free tiles or another seed",
                pair.solid.id()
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
