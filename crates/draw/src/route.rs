//! A route as a line through the middles of its tiles.

use crate::frame;
use crate::interior::Interior;
use crate::palette::{BLUE, INK, WHITE};
use crate::scene::Scene;
use rollatlas_core::describe::counted;
use rollatlas_core::error::{Error, Result, fault};
use rollatlas_core::floor::{Floor, FloorKind};
use rollatlas_core::roll::{Destination, Position, Searched, Stance};
use rollatlas_core::shapes;
use rollatlas_core::tiling::{Tile, Vec2};
use std::collections::BTreeMap;

/// The radius of a disc that holds a label.
const DISC: f64 = 8.5;

pub(crate) fn no_way() -> Error {
    fault!(OutOfRange: "there is no way from the start to that goal")
}

pub(crate) fn heading(moves: usize) -> String {
    format!("A shortest route: {}", counted(moves, "move"))
}

/// Passes over one tile are set apart a little, so that a route that returns can be followed. `place` gives
/// a tile's middle, and how far from it they may lie.
fn stops(tiles: &[Tile], place: impl Fn(Tile) -> (Vec2, f64)) -> Vec<Vec2> {
    let mut passes = BTreeMap::<Tile, (f64, f64)>::new();
    for &tile in tiles {
        passes.entry(tile).or_default().1 += 1.0;
    }
    let stop = |&tile: &Tile| {
        let (pass, all) = passes.entry(tile).or_default();
        *pass += 1.0;
        let (point, apart) = place(tile);
        let (sin, cos) = (0.8 + std::f64::consts::TAU * *pass / *all).sin_cos();
        point + Vec2::new(cos, sin) * if *all > 1.0 { apart } else { 0.0 }
    };
    tiles.iter().map(stop).collect()
}

/// The start, by default the best, and the stance after each move of a shortest route.
pub(crate) fn shortest(
    searched: &dyn Searched,
    start: Option<Position>,
    to: Destination,
) -> Result<Vec<Stance>> {
    let start = start.or_else(|| searched.best_position()).ok_or_else(no_way)?;
    let moves = searched.route_from(start, to)?.ok_or_else(no_way)?;
    Ok([start.stance(searched.setting().0)].into_iter().chain(moves.iter().map(|step| step.to)).collect())
}

/// The corners of the route's line. Between irregular tiles a straight line may cross a third, so
/// there it passes through the middle of a side that the two share.
fn line(floor: &dyn Floor, tiles: &[Tile], stops: &[Vec2]) -> Vec<Vec2> {
    let mut line = Vec::new();
    for (number, (&tile, &stop)) in tiles.iter().zip(stops).enumerate() {
        line.push(stop);
        if let Some(&next) = tiles.get(number + 1).filter(|_| !floor.are_regular()) {
            let corners = floor.tile_polygon(tile);
            let shared =
                shapes::edges(&corners).enumerate().find(|&(side, _)| floor.across(tile, side) == Some(next));
            line.extend(shared.map(|(_, [from, to])| (from + to) / 2.0));
        }
    }
    line
}

/// Draws a route with the face that is down at each stop, and gives its heading and what a legend calls its line.
pub(crate) fn trace_faces(
    scene: &mut Scene,
    floor: &dyn Floor,
    stances: &[Stance],
) -> (String, &'static str) {
    let (tiles, faces): (Vec<_>, Vec<_>) = stances.iter().map(|at| (at.tile, at.face.0.to_string())).unzip();
    let shows_faces = trace(scene, floor, &tiles, &faces);
    (heading(stances.len() - 1), if shows_faces { "route, with the face that is down" } else { "route" })
}

/// Draws the route, and at each stop its label if there are labels and room. Returns whether they were drawn.
pub fn trace(scene: &mut Scene, floor: &dyn Floor, tiles: &[Tile], labels: &[String]) -> bool {
    let stops = &stops(tiles, |tile| {
        let Interior { point, room } = Interior::of_tile(floor, tile);
        (point, if floor.sides(tile) == 3 || !floor.are_regular() { 0.15 * room } else { 0.24 })
    });
    let line = &line(floor, tiles, stops);
    let edge = if let FloorKind::Periodic(tiling) = floor.kind() { frame::edge(tiling) } else { 1.0 };
    let (points, line) = (scene.pixels(stops), scene.pixels(line));
    let is_labelled = !labels.is_empty() && scene.scale * edge >= 5.5 * DISC;
    let width = (scene.scale / 12.0).clamp(1.0, 2.6);
    let canvas = &mut scene.canvas;
    for (colour, edge) in [(WHITE, 1.6), (BLUE, 0.0)] {
        canvas.lines([&line[..line.len().saturating_sub(1)]], colour, width + edge);
    }
    if let [.., from, to] = line[..] {
        let short = if is_labelled { (from - to).normalize() * DISC } else { Vec2::zeros() };
        canvas.arrow(from, to + short, BLUE, width);
    }
    if is_labelled {
        let style = canvas.look.text(11.0).anchor(0.5);
        for (number, (point, label)) in points.iter().zip(labels).enumerate() {
            let (disc, rim) = if number == 0 { (WHITE, INK) } else { (BLUE, BLUE) };
            canvas.dot(*point, DISC, disc, rim);
            canvas.text((point.x, point.y), label, style.colour(disc.contrast()));
        }
    } else if let Some(&start) = points.first() {
        canvas.dot(start, (1.9 * width).max(3.0), WHITE, INK);
    }
    is_labelled
}
