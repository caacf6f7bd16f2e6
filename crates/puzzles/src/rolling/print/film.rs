//! A board's answer as a film, with the numbers on the solid's faces and on the tiles.

use super::board_view::{BoardView, could_mislead};
use crate::rolling::board::{Board, BoardRoute};
use rollatlas_core::error::Result;
use rollatlas_draw::Look;
use rollatlas_draw::film::{Film, FloorTile, Script, Stop};

/// Of a larger board the film shows only what lies round the route.
const WHOLE_TILES: usize = 1_000;

/// As on dice, a full stop tells 6 from 9.
fn numeral(number: u32) -> String {
    format!("{number}{}", if could_mislead(number) { "." } else { "" })
}

pub fn solution_film(
    board: &Board,
    route: &BoardRoute,
    title: &str,
    subtitle: &str,
    look: Look,
) -> Result<Film> {
    let view = BoardView::new(board);
    let Board { solid, floor, .. } = board;
    let stops = board
        .positions(route)
        .into_iter()
        .map(|at| Stop { corners: floor.tile_polygon(at.tile), dart: at.dart });
    let script = Script {
        title: title.into(),
        subtitle: format!("{subtitle}. {}", view.heading()),
        solid,
        stops: stops.collect(),
        face_labels: solid.map.faces().map(|face| numeral(board.number_on(face))).collect(),
        in_view: if view.tiles().count() <= WHOLE_TILES { view.polygons().concat() } else { Vec::new() },
        legend: view.legend_of_all(),
    };
    let tile = |tile| FloorTile {
        corners: floor.tile_polygon(tile),
        fill: view.fill(tile),
        label: board.open.get(&tile).copied().flatten().map(numeral),
    };
    Film::new(script, look, |_| Ok(view.tiles().map(tile).collect()))
}
