//! The film of a shortest route, on a tiling or on a patch.

use super::{Film, FloorTile, GOAL, INCOMPATIBLE, NOT_REACHED, REACHED, Script, Shows, Stop};
use crate::legend::Legend;
use crate::look::Look;
use crate::route::{heading, shortest};
use pathfinding::prelude::bfs_reach;
use rollatlas_core::error::{Result, ensure};
use rollatlas_core::floor::{Floor, FloorKind};
use rollatlas_core::limits::PICTURE_TILES;
use rollatlas_core::roll::{Destination, Position, Rule, Searched, Stance};
use rollatlas_core::tiling::Tile;

/// The tiles that show in a picture, of which `first` is one.
pub fn tiles_shown(floor: &dyn Floor, first: Tile, shows: Shows) -> Result<Vec<Tile>> {
    let shows = |tile: &Tile| shows(&floor.tile_polygon(*tile));
    let tiles: Vec<Tile> = match floor.kind() {
        FloorKind::Patch(patch) => patch.map.faces().map(Tile::from).filter(shows).collect(),
        FloorKind::Periodic(_) => bfs_reach(first, |&tile| floor.neighbours(tile).filter(shows))
            .take(PICTURE_TILES as usize + 1)
            .collect(),
    };
    ensure!(tiles.len() as f64 <= PICTURE_TILES, TooLarge: "the picture would hold more than the limit of {PICTURE_TILES} tiles");
    Ok(tiles)
}

/// The start is by default the best. `titles` say which solid rolls on which floor.
pub fn route_film(
    searched: &dyn Searched,
    titles: (String, String),
    start: Option<Position>,
    to: Destination,
    look: Look,
) -> Result<Film> {
    ensure!(
        searched.rule() == Rule::Shape,
        Unsupported: "a fit by sides has no film: it stretches faces to their tiles, which a rigid solid cannot do"
    );
    let ((solid, floor, fit), stances) = (searched.setting(), shortest(searched, start, to)?);
    let dart = |at: &Stance| solid.map.dart(at.face, at.side as usize);
    let (first, moves) = (stances[0], stances.len() - 1);
    let reaches = searched.reaches(Position { tile: first.tile, dart: dart(&first) })?;
    let fits = |tile: Tile| {
        solid
            .map
            .darts()
            .any(|dart| fit.of_dart(solid, dart) == fit.of_side(floor, floor.map().dart(tile.cell, 0)))
    };
    let key = |tile| match tile {
        _ if tile == stances[moves].tile => GOAL,
        _ if reaches(tile) => REACHED,
        _ if fits(tile) => NOT_REACHED,
        _ => INCOMPATIBLE,
    };
    let script = Script {
        title: titles.0,
        subtitle: format!("{}. {}", titles.1, heading(moves)),
        solid,
        stops: stances
            .iter()
            .map(|at| Stop { corners: floor.tile_polygon(at.tile), dart: dart(at) })
            .collect(),
        face_labels: Vec::new(),
        in_view: Vec::new(),
        legend: Legend::of(&[REACHED, NOT_REACHED, INCOMPATIBLE, GOAL]),
    };
    let floor_tile =
        |tile| FloorTile { corners: floor.tile_polygon(tile), fill: key(tile).fill, label: None };
    Film::new(script, look, |shows| {
        Ok(tiles_shown(floor, first.tile, shows)?.into_iter().map(floor_tile).collect())
    })
}
