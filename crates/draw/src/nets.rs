//! A tessellation polyhedron's page (Baes, section 11.2): the tiling by its nets, the reachable
//! area on that tiling, and the adjacency matrix of the super-positions.

use crate::canvas::Canvas;
use crate::legend::{Legend, Mark};
use crate::look::Look;
use crate::page::{Page, Part, Picture};
use crate::palette::{Colour, INK, WHITE};
use crate::scene::{Scene, Window};
use crate::{adjacency, frame, reach, sheet};
use rollatlas_core::error::Result;
use rollatlas_core::nets::Tessellation;
use rollatlas_core::roll::{Report, Rolling};
use rollatlas_core::solid::Solid;
use rollatlas_core::tiling::{Tile, Vec2};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// They mean nothing, so they are pale, and none is a colour of the other pictures.
const COPIES: [Colour; 7] = [
    Colour(0xf7f0c0),
    Colour(0xcfe8cf),
    Colour(0xe9c6d8),
    Colour(0xd6cfc2),
    Colour(0xd9d4f0),
    Colour(0xf8dcc6),
    Colour(0xc9e6e4),
];

/// Each copy of the net gets the first colour that none of its neighbours has yet.
fn copies(found: &Tessellation, window: Window, canvas: Canvas) -> Picture {
    let tiling = &found.tiling;
    // A wider view joins the parts of a copy that leaves the picture and comes back.
    let beyond = Scene::new(
        Window { half: window.half.add_scalar(8.0) * 1.4, ..window },
        Canvas::new(canvas.look, canvas.size()),
    );
    let mut scene = Scene::new(window, canvas);
    let pieces = found.net_tiles(&beyond.tiles(tiling, Tile::ORIGIN));
    let by_tile: FxHashMap<Tile, _> = pieces.iter().map(|piece| (piece.tile, piece)).collect();
    let mut colours = FxHashMap::<Tile, Colour>::default();
    let mut first_copy = None;
    for piece in &pieces {
        if colours.contains_key(&piece.tile) {
            continue;
        }
        let beside = |tile: Tile, is_across_boundary: bool| {
            let sides = tiling.neighbours(tile).zip(&by_tile[&tile].on_boundary);
            sides.filter(move |(_, ends)| **ends == is_across_boundary).map(|(next, _)| next)
        };
        let joined = |&tile: &Tile| beside(tile, false).filter(|next| by_tile.contains_key(next));
        let copy: Vec<Tile> = pathfinding::prelude::bfs_reach(piece.tile, joined).collect();
        let round = copy.iter().flat_map(|&tile| beside(tile, true));
        let taken: BTreeSet<Colour> = round.filter_map(|next| colours.get(&next).copied()).collect();
        let colour = COPIES.into_iter().find(|colour| !taken.contains(colour)).unwrap_or(WHITE);
        colours.extend(copy.iter().map(|&tile| (tile, colour)));
        first_copy.get_or_insert(copy);
    }

    let shown: Vec<_> =
        scene.tiles(tiling, Tile::ORIGIN).iter().filter_map(|tile| by_tile.get(tile)).collect();
    scene.fill(shown.iter().map(|piece| (tiling.polygon(piece.tile), colours[&piece.tile].into())));
    let borders = shown.iter().flat_map(|piece| {
        tiling.edges(piece.tile).zip(&piece.on_boundary).filter_map(|(edge, &ends)| ends.then_some(edge))
    });
    scene.lines(borders, INK, 1.7);
    for tile in first_copy.unwrap_or_default() {
        scene.label(tiling.centre(tile), &by_tile[&tile].face.0.to_string(), 0.3, colours[&tile].into());
    }
    Picture::new(
        "The tiling by nets",
        scene.canvas,
        Legend::default().with(Mark::Line(INK), "boundary of a net"),
    )
}

pub fn tessellation_figure(solid: &Solid, found: &Tessellation, look: Look) -> Result<Canvas> {
    let graph = Rolling::new(solid, &found.tiling)?;
    let report = Report::new(&graph, None);
    let size = (520.0, 480.0);
    let window = frame::supertile(&found.tiling, Tile::ORIGIN);
    let window = Window { half: Vec2::repeat((window.half.max() * 1.3).max(6.0)), ..window };
    let parts = vec![
        Part::new(size, 250.0, |canvas| Ok(copies(found, window, canvas))),
        Part::new(size, 190.0, |canvas| Ok(reach::area(&graph, report.as_ref(), canvas))),
        adjacency::part(&graph, size),
    ];
    let (title, subtitle) = sheet::titles(&graph);
    Page::of_rows(look, &title, &subtitle, vec![parts])
}
