//! The floor of a `.tes` file whose tiles are not all regular. Each is drawn from its lengths and
//! angles, and their chambers are then glued as those of regular tiles are, with shapes for sizes.

use super::glue::{self, Corner, Gluing, Prototile};
use crate::text::line;
use rollatlas_core::error::{Locate, Result, ensure, fault};
use rollatlas_core::shapes::{self, Polygon, Shapes, Tolerance, Vec2};
use rollatlas_core::tiling::{EDGE, FACE, Form};
use std::f64::consts::{PI, TAU};

/// A tile counter-clockwise from its side 0, in lengths of `unit`.
fn polygon(
    tile: &Prototile,
    number: usize,
    clockwise: bool,
    unit: f64,
    tolerance: Tolerance,
) -> Result<Polygon> {
    let (mut at, mut bearing) = (Vec2::zeros(), 0.0_f64);
    let mut polygon = Vec::new();
    for &Corner { length, angle } in tile.corners.iter().cycle().take(tile.sides) {
        ensure!(length > 0.0 && length / unit > 1e-9, NotATiling: "tile {number} has a side of length {length}");
        ensure!(angle != 0.0 && angle.abs() < TAU, NotATiling: "tile {number} has an angle of {:.1}°", angle.to_degrees());
        polygon.push(at);
        at += Vec2::new(bearing.cos(), bearing.sin()) * (length / unit);
        bearing += (PI - angle.abs()) * if clockwise { -1.0 } else { 1.0 };
    }
    let shortest = tile.corners.iter().map(|corner| corner.length / unit).fold(f64::MAX, f64::min);
    ensure!(
        (bearing.abs() - TAU).abs() <= TAU * tolerance.share() && (bearing < 0.0) == clockwise,
        NotATiling: "tile {number} does not close: its outline turns by {:.2}°, not 360°",
        bearing.abs().to_degrees()
    );
    ensure!(
        at.norm() <= 2.0 * tolerance.share() * shortest,
        NotATiling: "tile {number} does not close: its outline ends {:.2}% of its shortest side from its start",
        100.0 * at.norm() / shortest
    );
    if clockwise {
        polygon.rotate_left(2);
        polygon.reverse();
    }
    Ok(polygon)
}

pub fn form(tiles: &[Prototile], gluings: &[Gluing], clockwise: bool, tolerance: Tolerance) -> Result<Form> {
    let longest = tiles.iter().flat_map(|tile| &tile.corners).map(|corner| corner.length).fold(0.0, f64::max);
    let draw = |(number, tile): (usize, &Prototile)| {
        polygon(tile, number, clockwise, longest, tolerance).at(line(tile.line))
    };
    let polygons: Vec<Polygon> = tiles.iter().enumerate().map(draw).collect::<Result<_>>()?;
    let (shapes, colours) = Shapes::of(&polygons, tolerance.into(), |tile| format!("tile {tile}"))?;
    let (symbol, name) = glue::fold(tiles, gluings, clockwise, colours)?;
    let outline = |chamber: u32| shapes.outline(symbol.colour[chamber as usize]);

    let reached = std::collections::BTreeSet::from_iter(symbol.orbit(0));
    if let Some(apart) = (0..symbol.len() as u32).find(|chamber| !reached.contains(chamber)) {
        return Err(
            fault!(NotATiling: "the tiles are not connected: no path leads from {} to {}", name(0), name(apart)),
        );
    }
    let length = |chamber: u32| (outline(chamber)[1] - outline(chamber)[0]).norm();
    for chamber in 0..symbol.len() as u32 {
        let across = symbol.apply(FACE, chamber);
        ensure!(
            (length(chamber) / length(across)).ln().abs() <= 2.0 * tolerance.share(),
            NotATiling: "the sides that are glued at {} and {} differ in length",
            name(chamber),
            name(across)
        );
    }
    for vertex in symbol.orbit_starts(EDGE, FACE) {
        let sum: f64 = symbol.cycle(EDGE, FACE, vertex).map(|round| shapes::angle(outline(round), 0)).sum();
        ensure!(
            [1.0, 2.0, 3.0, 4.0, 6.0].iter().any(|order| (sum * order / TAU - 1.0).abs() <= tolerance.share()),
            NotATiling: "the angles at {} sum to {:.2}°, which does not fill the plane there",
            name(vertex),
            sum.to_degrees()
        );
    }
    Form::of_shaped_symbol(&symbol, |chamber| outline(chamber).clone(), tolerance)
}
