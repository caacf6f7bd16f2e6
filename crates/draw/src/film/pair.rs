//! The film of a shortest route on a periodic floor.

use super::{Film, FloorTile, GOAL, INCOMPATIBLE, NOT_REACHED, REACHED, Script, Stop};
use crate::legend::Legend;
use crate::look::Look;
use crate::route::{heading, no_way};
use crate::sheet;
use rollatlas_core::error::{Result, ensure};
use rollatlas_core::limits::PICTURE_TILES;
use rollatlas_core::roll::{Destination, Position, Rolling, Rule};
use rollatlas_core::tiling::Tile;
use rustc_hash::FxHashSet;

/// An error unless a solid can really roll under this rule.
pub fn check_rule(rule: Rule) -> Result<()> {
    ensure!(
        rule == Rule::Shape,
        Unsupported: "a fit by sides has no film: it stretches faces to their tiles, which a rigid solid cannot do"
    );
    Ok(())
}

/// The start, by default the representative's, and the position after each move.
pub(super) fn route(graph: &Rolling, start: Option<Position>, to: Destination) -> Result<Vec<Position>> {
    let start = start.or_else(|| graph.best_start()).ok_or_else(no_way)?;
    let mut moves = graph.route_from(start, to)?.ok_or_else(no_way)?.into_iter();
    Ok(std::iter::successors(Some(start), |&here| graph.pair().roll(here, moves.next()?.over)).collect())
}

pub fn pair_film(graph: &Rolling, start: Option<Position>, to: Destination, look: Look) -> Result<Film> {
    check_rule(graph.rule())?;
    let tiling = graph.pair().tiling;
    let positions = route(graph, start, to)?;
    let moves = positions.len() - 1;
    let area = graph.area_from(positions[0]);
    let key = |tile: Tile| match area.coverage(tile) {
        _ if tile == positions[moves].tile => GOAL,
        Some(_) => REACHED,
        None if graph.darts_on(tile.cell).is_empty() => INCOMPATIBLE,
        None => NOT_REACHED,
    };
    let (title, verdict) = sheet::titles(graph);
    let script = Script {
        title,
        subtitle: format!("{verdict}. {}", heading(moves)),
        solid: graph.pair().solid,
        stops: positions.iter().map(|at| Stop { corners: tiling.polygon(at.tile), dart: at.dart }).collect(),
        face_labels: Vec::new(),
        in_view: Vec::new(),
        legend: Legend::of(&[REACHED, NOT_REACHED, INCOMPATIBLE, GOAL]),
    };
    Film::new(script, look, |shows| {
        let mut floor = Vec::new();
        let mut pending = vec![positions[0].tile];
        let mut seen = FxHashSet::from_iter([positions[0].tile]);
        while let Some(tile) = pending.pop() {
            let corners = tiling.polygon(tile);
            if shows(&corners) {
                floor.push(FloorTile { corners, fill: key(tile).fill, label: None });
                pending.extend(tiling.neighbours(tile).filter(|&next| seen.insert(next)));
            }
            ensure!(
                floor.len() as f64 <= PICTURE_TILES,
                TooLarge: "a film of this route would hold more than {PICTURE_TILES} tiles"
            );
        }
        Ok(floor)
    })
}
