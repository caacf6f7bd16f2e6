//! Makes a puzzle with one solution: plant a winding path, label its tiles, and free some of
//! them as long as the solver still finds no second solution.

use super::{Board, BoardRoute, Labels, Limit, Objective, solve};
use crate::die;
use rollatlas_core::catalog;
use rollatlas_core::error::{Error, Result, fault};
use rollatlas_core::lattice::Shift;
use rollatlas_core::roll::{Class, Classifier, Graph, Pair, Position, Verdict};
use rollatlas_core::tiling::Tile;
use rustc_hash::FxHashSet;

/// Plantings tried, and the steps that each may take for every tile of the path.
const ATTEMPTS: usize = 60;
const STEPS: usize = 300;
/// What the solver may spend on showing that a path is the only one.
const PROOF: Limit = Limit { deadline: None, steps: 50_000 };
/// Tiles that may fail to become free before the board is left as it is.
const FAILURES: usize = 40;

/// A move of the path that is being planted.
struct Step {
    side: usize,
    reached: Tile,
    /// The rolls from there that are still to try, the best last.
    untried: Vec<(usize, Position)>,
}

/// A path of `size` tiles that never repeats one. It prefers tiles near its start and tiles with
/// few open neighbours, which keeps the board compact and leaves few holes.
fn plant(pair: Pair, start: Position, size: usize, rng: &mut fastrand::Rng) -> Option<BoardRoute> {
    let tiling = pair.tiling;
    let mut used = FxHashSet::from_iter([start.tile]);
    let radius = (size as f64 * tiling.mean_tile_area() / std::f64::consts::PI).sqrt();
    let mut choices = |here: Position, used: &FxHashSet<Tile>| {
        let mut rolls: Vec<_> = pair.rolls(here).filter(|(_, there)| !used.contains(&there.tile)).collect();
        rolls.sort_by_cached_key(|(_, there)| {
            let sides = tiling.map.sides(there.tile.cell);
            let open = tiling.neighbours(there.tile).filter(|next| !used.contains(next)).count();
            let beyond = ((tiling.centre(there.tile) - tiling.centre(start.tile)).norm() - radius).max(0.0);
            std::cmp::Reverse((400 * open / sides) as u32 + (150.0 * beyond) as u32 + rng.u32(..130))
        });
        rolls
    };
    let mut trail = vec![Step { side: 0, reached: start.tile, untried: choices(start, &used) }];
    for step in 1..STEPS * size {
        if trail.len() == size {
            return Some(BoardRoute { start, sides: trail[1..].iter().map(|made| made.side).collect() });
        }
        match trail.last_mut()?.untried.pop() {
            Some((side, there)) if step % STEPS > 0 || trail.len() < 8 => {
                used.insert(there.tile);
                trail.push(Step { side, reached: there.tile, untried: choices(there, &used) });
            }
            // Now and then it backs well off, or it would try every way to fill a pocket.
            Some(_) => {
                for undone in trail.drain(trail.len() - 4..) {
                    used.remove(&undone.reached);
                }
            }
            None => {
                used.remove(&trail.pop()?.reached);
            }
        }
    }
    None
}

fn labelled(pair: Pair, mut route: BoardRoute) -> Board {
    let is_grid = pair.solid.id == die::pair().solid.id && pair.tiling.id == die::pair().tiling.id;
    let mut board = Board::new(pair, Labels::usual(pair.solid, false), is_grid);
    if is_grid {
        let shifts: Vec<Shift> = board.positions(&route).iter().map(|at| at.tile.shift).collect();
        let corner = shifts
            .iter()
            .fold(Shift::ZERO, |corner, shift| Shift(corner.0.min(shift.0), corner.1.max(shift.1)));
        route.start.tile.shift = -corner;
    }
    board.open = board.positions(&route).iter().map(|at| (at.tile, Some(board.shown(at.dart)))).collect();
    board
}

/// The only solution, if the solver shows that there is just one.
fn only_solution(board: &Board) -> Result<Option<BoardRoute>> {
    let answer = solve(board, Objective::Path, 2, PROOF)?;
    Ok(if answer.unique() == Some(true) { answer.route } else { None })
}

/// A board of `size` tiles, of which up to `free` are free, and its only path.
pub fn design(pair: Pair, size: usize, free: usize, seed: u64) -> Result<(Board, BoardRoute)> {
    let graph = Graph::new(pair)?;
    let best = graph.verdict().class();
    let roomy = |at: &Position| {
        let component = &graph.components[graph.super_position(*at).component as usize];
        component.class == best && (best > Class::Bounded || component.tiles as usize >= size)
    };
    let starts: Vec<Position> = graph.states().filter(roomy).collect();
    if starts.is_empty() {
        let most = graph.components.iter().map(|component| component.tiles).max().unwrap_or(0);
        return Err(refusal(
            pair,
            format!("cannot roll far enough: its largest area has {most} of the {size} tiles needed"),
        ));
    }
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut attempt = |_| plant(pair, starts[rng.u64(..starts.len() as u64) as usize], size, &mut rng);
    let mut boards: Vec<Board> =
        (0..ATTEMPTS).filter_map(&mut attempt).map(|route| labelled(pair, route)).collect();
    // The shorter its border, the more wrong turns a board offers.
    boards.sort_by_cached_key(|board| {
        let around = |&tile: &Tile| pair.tiling.neighbours(tile);
        board.open.keys().flat_map(around).filter(|next| !board.open.contains_key(next)).count()
    });
    for mut board in boards {
        let Some(mut route) = only_solution(&board)? else { continue };
        let mut tiles: Vec<Tile> = board.open.keys().copied().collect();
        rng.shuffle(&mut tiles);
        let mut freed = 0;
        for (tried, tile) in tiles.into_iter().enumerate() {
            if freed == free || tried - freed == FAILURES {
                break;
            }
            let label = board.open.insert(tile, None).flatten();
            if let Some(other) = only_solution(&board)? {
                route = other;
                freed += 1;
            } else {
                board.open.insert(tile, label);
            }
        }
        return Ok((board, route));
    }
    Err(refusal(pair, format!("gave no board of {size} tiles with a unique path in {ATTEMPTS} attempts")))
}

struct Suggestion {
    verdict: Verdict,
    solid: String,
    tiling: String,
}

/// Suggests the same solid on another tiling, or else another solid on this one.
fn refusal(Pair { solid, tiling }: Pair, why: String) -> Error {
    let classifier = Classifier::new(std::slice::from_ref(solid));
    let mut others = Vec::new();
    for (_, form) in catalog::labelled_tilings() {
        let other = catalog::tiling(form);
        let verdict = classifier.classify(&other)[0];
        others.push(Suggestion { verdict, solid: solid.id.clone(), tiling: other.id });
    }
    let verdicts = Classifier::new(catalog::solids()).classify(tiling);
    for (verdict, other) in verdicts.into_iter().zip(catalog::solids()) {
        others.push(Suggestion { verdict, solid: other.id.clone(), tiling: tiling.id.clone() });
    }
    others.retain(|other| other.verdict.class() >= Class::Quasi);
    others.retain(|other| other.solid != solid.id || other.tiling != tiling.id);
    let best = others.iter().min_by_key(|other| std::cmp::Reverse(other.verdict.class()));
    let suggestion = best.map_or("cube 1u02".into(), |best| format!("{} {}", best.solid, best.tiling));
    fault!(OutOfRange: "{} on {} {why}; try `{suggestion}`", solid.id, tiling.id)
}
