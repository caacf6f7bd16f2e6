//! Where to lay a board: the states from which the solid reaches enough tiles.

use super::chance::below;
use super::refusal::refusal;
use crate::rolling::board::Board;
use itertools::Itertools;
use pathfinding::prelude::bfs_reach;
use rollatlas_core::error::Result;
use rollatlas_core::explore::PatchSurvey;
use rollatlas_core::floor::FloorKind;
use rollatlas_core::map::Face;
use rollatlas_core::patch::Patch;
use rollatlas_core::roll::{Class, Position, Rolling};
use rollatlas_core::tiling::{Tile, Tiling};

/// The random states of a patch that are tried. They let seeds differ in where the board lies.
const TRIES: usize = 200;
/// A state has room enough if it reaches twice the tiles asked for, or this share of what the best one reaches.
const NEARLY_BEST_PERCENT: usize = 75;

/// The states that will do, and the number of tiles in the solid's largest area.
type Centres = (Vec<Position>, usize);

fn on_tiling(blank: &Board, tiling: &Tiling, size: usize) -> Result<Centres> {
    let graph = Rolling::new(&blank.solid, tiling)?;
    let best = graph.verdict().class();
    let is_roomy = |at: &Position| {
        let component = graph.component_of(*at);
        component.class == best && (best > Class::Bounded || component.tiles as usize >= size)
    };
    let most = graph.components().iter().map(|component| component.tiles).max().unwrap_or(0);
    Ok((graph.states().filter(is_roomy).collect(), most as usize))
}

fn reaches(blank: &Board, start: Position, wanted: usize) -> bool {
    let reached = bfs_reach(start, |&here| blank.rolls(here).map(|(_, there)| there));
    reached.map(|at| at.tile).unique().nth(wanted - 1).is_some()
}

/// The best start, and random ones with room to choose from, or with nearly as much as the best.
fn on_patch(blank: &Board, patch: &Patch, size: usize, rng: &mut fastrand::Rng) -> Result<Centres> {
    let survey = PatchSurvey::best(&blank.solid, patch, vec![blank.fit.clone()])?;
    let most = survey.counts.reached;
    let Some(best) = survey.best.filter(|_| most >= size) else { return Ok((Vec::new(), most)) };
    let mut states = vec![best];
    for _ in 0..TRIES {
        let tile = Tile::from(Face(below(rng, patch.tiles()) as u32));
        let darts: Vec<_> = blank.darts_on(tile).collect();
        let at = darts.get(below(rng, darts.len().max(1))).map(|&dart| Position { tile, dart });
        states.extend(
            at.filter(|&at| reaches(blank, at, (most * NEARLY_BEST_PERCENT / 100).clamp(size, 2 * size))),
        );
    }
    Ok((states, most))
}

pub fn centres(blank: &Board, size: usize, rng: &mut fastrand::Rng) -> Result<Vec<Position>> {
    let (states, most) = match blank.floor.kind() {
        FloorKind::Periodic(tiling) => on_tiling(blank, tiling, size)?,
        FloorKind::Patch(patch) => on_patch(blank, patch, size, rng)?,
    };
    if states.is_empty() {
        let why = format!("cannot roll far enough: its largest area has {most} of the {size} tiles needed");
        return Err(refusal(blank, why));
    }
    Ok(states)
}
