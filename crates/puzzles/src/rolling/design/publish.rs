//! A finished draft as a board.

use super::draft::{Draft, Mark};
use super::ground::Ground;
use super::request::{Footprint, Request};
use crate::die;
use crate::rolling::board::{Board, BoardRoute, holes};
use rollatlas_core::error::Result;
use rollatlas_core::floor::FloorKind;
use rollatlas_core::lattice::Shift;
use rollatlas_core::map::Face;
use rollatlas_core::patch::Patch;
use rollatlas_core::shapes::Polygons;
use rollatlas_core::tiling::Tile;
use std::collections::BTreeSet;
use std::sync::Arc;

/// The missing tiles that a player could take for free ones: those that open tiles enclose, or
/// border on most sides. On a grid they are all the others of its rectangle.
fn gaps(board: &Board) -> BTreeSet<Tile> {
    let is_missing = |tile: &Tile| !board.open.contains_key(tile);
    if board.is_grid {
        let shifts = || board.open.keys().map(|tile| tile.shift);
        let span = |axis: fn(Shift) -> i32| {
            shifts().map(axis).min().unwrap_or(0)..=shifts().map(axis).max().unwrap_or(0)
        };
        let row = |y: i32| span(|shift| shift.0).map(move |x| die::tile(-y, x));
        return span(|shift| shift.1).flat_map(row).filter(is_missing).collect();
    }
    let is_notch = |tile: &Tile| {
        2 * board.floor.neighbours(*tile).filter(|next| !is_missing(next)).count() > board.floor.sides(*tile)
    };
    let around = board.open.keys().flat_map(|&tile| board.floor.neighbours(tile)).filter(is_missing);
    around.filter(is_notch).chain(holes(board)).collect()
}

/// The board on a patch of its own tiles alone, so that its file is small and complete; and what becomes of `start`.
fn cut_out(board: &Board, patch: &Patch, start: Tile) -> Result<(Board, Tile)> {
    let mut tiles: Vec<Tile> = board.open.keys().chain(&board.blocked).copied().collect();
    tiles.sort_unstable();
    let polygons = tiles.iter().map(|&tile| board.floor.tile_polygon(tile)).collect();
    let piece = Patch::new(patch.name(), polygons, patch.tolerance().into())?;
    let renumbered =
        |tile: Tile| Tile { cell: Face(tiles.partition_point(|&other| other < tile) as u32), ..tile };
    let mut cut = Board::on(&board.solid, Arc::new(piece), board.labels.clone())?;
    cut.open = board.open.iter().map(|(&tile, &label)| (renumbered(tile), label)).collect();
    cut.blocked = board.blocked.iter().copied().map(renumbered).collect();
    Ok((cut, renumbered(start)))
}

/// The board that a draft stands for, and its route.
pub fn publish(ground: &Ground, draft: &Draft, request: &Request) -> Result<(Board, BoardRoute)> {
    let open = || ground.tiles.iter().zip(&draft.marks).filter(|(_, mark)| mark.is_open());
    // A grid's rows and columns count from its top left corner.
    let mut corner = Shift::ZERO;
    if ground.board.is_grid && matches!(request.shape, Footprint::Compact(_)) {
        corner.0 = open().map(|(plot, _)| plot.tile.shift.0).min().unwrap_or(0);
        corner.1 = open().map(|(plot, _)| plot.tile.shift.1).max().unwrap_or(0);
    }
    let placed = |tile: Tile| Tile { cell: tile.cell, shift: tile.shift - corner };

    let mut board = ground.board.clone();
    board.open.clear();
    for (plot, mark) in open() {
        board.open.insert(placed(plot.tile), if let Mark::Label(label) = mark { Some(*label) } else { None });
    }
    let mut blocked = gaps(&board);
    blocked.extend(&board.blocked);
    if let Footprint::Outline(outline) = &request.shape {
        blocked.extend(outline.tiles.iter().filter(|tile| !board.open.contains_key(tile)));
    }
    board.blocked = blocked.into_iter().collect();
    Board::check_size(board.open.len() + board.blocked.len())?;

    let mut route = ground.states.route(&draft.route);
    route.start.tile = placed(route.start.tile);
    if let FloorKind::Patch(patch) = ground.board.floor.kind() {
        (board, route.start.tile) = cut_out(&board, patch, route.start.tile)?;
    }
    board.objective = Some(request.objective);
    board.start = Some(route.start.tile);
    board.orientations = Some(vec![route.start.dart]);
    if request.objective.is_maze() {
        board.goal = board.positions(&route).last().map(|end| end.tile);
    }
    Ok((board, route))
}
