//! A route as a line through the middles of its tiles.

use crate::frame;
use crate::interior::Interior;
use crate::palette::{BLUE, INK, WHITE};
use crate::scene::Scene;
use crate::words::counted;
use rollatlas_core::error::{Error, fault};
use rollatlas_core::patch::Patch;
use rollatlas_core::tiling::{Cell, Tile, Tiling, Vec2};
use std::collections::BTreeMap;

/// The radius of a disc that holds a label.
const DISC: f64 = 8.5;

pub(crate) fn no_way() -> Error {
    fault!(OutOfRange: "there is no way from the start to that goal")
}

pub(crate) fn heading(moves: usize) -> String {
    format!("A shortest route: {}", counted(moves, "move"))
}

/// What a legend calls the line.
pub(crate) fn meaning(shows_faces: bool) -> &'static str {
    if shows_faces { "route, with the face that is down" } else { "route" }
}

/// Passes over one tile are set apart a little, so that a route that returns can be followed. `place` gives
/// a tile's middle, and how far from it they may lie.
fn stops<T: Copy + Ord>(tiles: &[T], place: impl Fn(T) -> (Vec2, f64)) -> Vec<Vec2> {
    let mut passes = BTreeMap::<T, (f64, f64)>::new();
    for &tile in tiles {
        passes.entry(tile).or_default().1 += 1.0;
    }
    let stop = |&tile: &T| {
        let (pass, all) = passes.entry(tile).or_default();
        *pass += 1.0;
        let (point, apart) = place(tile);
        let (sin, cos) = (0.8 + std::f64::consts::TAU * *pass / *all).sin_cos();
        point + Vec2::new(cos, sin) * if *all > 1.0 { apart } else { 0.0 }
    };
    tiles.iter().map(stop).collect()
}

/// The corners of the route's line. Between irregular tiles a straight line may cross a third, so
/// there it passes through the middle of a side that the two share.
fn line(tiling: &Tiling, tiles: &[Tile], stops: &[Vec2]) -> Vec<Vec2> {
    let mut line = Vec::new();
    for (number, (&tile, &stop)) in tiles.iter().zip(stops).enumerate() {
        line.push(stop);
        if let Some(next) = tiles.get(number + 1).filter(|_| !tiling.is_regular()) {
            let shared = tiling.edges(tile).zip(tiling.neighbours(tile)).find(|(_, across)| across == next);
            line.extend(shared.map(|([from, to], _)| (from + to) / 2.0));
        }
    }
    line
}

/// Draws the route, and at each stop its label if there are labels and room. Returns whether they were drawn.
pub fn trace(scene: &mut Scene, tiling: &Tiling, tiles: &[Tile], labels: &[String]) -> bool {
    let stops = stops(tiles, |tile| {
        let Interior { point, room } = Interior::of_tile(tiling, tile);
        (point, if tiling.map.sides(tile.cell) == 3 || !tiling.is_regular() { 0.15 * room } else { 0.24 })
    });
    draw(scene, &stops, &line(tiling, tiles, &stops), frame::edge(tiling), labels)
}

/// The same on a patch, where the line passes through the middle of each of the `sides` that it crosses.
pub fn trace_on_patch(
    scene: &mut Scene,
    patch: &Patch,
    tiles: &[Cell],
    sides: &[usize],
    labels: &[String],
) -> bool {
    let stops = stops(tiles, |tile| {
        let Interior { point, room } = Interior::of(patch.polygon(tile));
        (point, 0.15 * room)
    });
    let mut line = vec![stops[0]];
    for ((&from, &side), &stop) in tiles.iter().zip(sides).zip(&stops[1..]) {
        let corners = patch.polygon(from);
        line.extend([(corners[side] + corners[(side + 1) % corners.len()]) / 2.0, stop]);
    }
    draw(scene, &stops, &line, 1.0, labels)
}

/// The same for any line through the stops, on tiles whose edges are about this long.
fn draw(scene: &mut Scene, stops: &[Vec2], line: &[Vec2], edge: f64, labels: &[String]) -> bool {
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
