//! The floor, the trail and the solid as the camera sees them.

use super::camera::Camera;
use super::motion::side_towards;
use super::{FloorTile, Script};
use crate::canvas::Canvas;
use crate::palette::{AMBER, Colour, Fill, INK, Key, WHITE};
use rollatlas_core::map::Face;
use rollatlas_core::shapes;
use rollatlas_core::solid::{Vec3, area_vector, centroid};
use rollatlas_core::tiling::Vec2;
use std::collections::BTreeMap;

pub const TRAIL: Key = Key::new(Fill::plain(Colour(0x7dbdea), 0xb4), "trail");
const LINE: Colour = Colour(0x0a2f6b);
const EDGES: Colour = Colour(0x5a2a12);
/// The size at which a label is set, before it is laid on its polygon.
const TYPE: f64 = 100.0;

/// The width of a tile's edges, in pixels.
fn hairline(camera: &Camera) -> f64 {
    (camera.scale / 50.0).clamp(0.35, 1.0)
}

fn tiles(camera: &Camera, polygons: &[Vec<Vec2>], fill: Fill, canvas: &mut Canvas) {
    canvas.fill(polygons, fill, canvas.look.ground(fill).lit(0.74), hairline(camera));
}

/// Writes on a convex polygon, which runs counter-clockwise, unless the text would be too small to read.
fn label(camera: &Camera, corners: &[Vec3], right: Vec3, text: &str, on: Colour, canvas: &mut Canvas) {
    let centre = centroid(corners);
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    let room = sides
        .map(|(from, to)| (to - from).normalize().cross(&(centre - from)).norm())
        .fold(f64::MAX, f64::min);
    let size = room * if text.len() > 2 { 0.8 } else { 1.1 };
    if size * camera.scale < 5.0 {
        return;
    }
    let down = right.cross(&area_vector(corners).normalize());
    let at = camera.pixel(centre);
    let axes = [right, down].map(|axis| camera.pixel(centre + axis * size / TYPE) - at);
    let style = canvas.look.text(TYPE).bold().anchor(0.5).colour(on.contrast());
    canvas.slanted_text(at, axes, text, style);
}

fn label_tile(camera: &Camera, tile: &FloorTile, on: Fill, canvas: &mut Canvas) {
    if let Some(text) = &tile.label {
        let corners: Vec<Vec3> = tile.corners.iter().map(|corner| corner.push(0.0)).collect();
        label(camera, &corners, camera.right, text, canvas.look.ground(on), canvas);
    }
}

pub fn floor(camera: &Camera, floor: &[FloorTile], mut canvas: Canvas) -> Canvas {
    let mut by_fill = BTreeMap::<(u8, Fill), Vec<Vec<Vec2>>>::new();
    for FloorTile { corners, fill, .. } in floor {
        by_fill.entry((fill.colour.lightness(), *fill)).or_default().push(camera.pixels(corners));
    }
    // The lightest first, so that darker tiles keep their own edges.
    for ((_, fill), polygons) in by_fill.into_iter().rev() {
        tiles(camera, &polygons, fill, &mut canvas);
    }
    floor.iter().for_each(|tile| label_tile(camera, tile, tile.fill, &mut canvas));
    canvas
}

/// What one stop adds, while the solid hides it: the tile's colour, and a curve from the side by which
/// the solid came to that by which it leaves.
pub fn trail(
    camera: &Camera,
    script: &Script,
    number: usize,
    floor: &[FloorTile],
    mut canvas: Canvas,
) -> Canvas {
    let stop = &script.stops[number];
    let centre = shapes::centre(&stop.corners);
    let is_here = |corners: &[Vec2]| (shapes::centre(corners) - centre).norm() < 1e-6;
    if !script.stops[..number].iter().any(|earlier| is_here(&earlier.corners)) {
        tiles(camera, &[camera.pixels(&stop.corners)], TRAIL.fill, &mut canvas);
    }
    let [from, to] = [number.wrapping_sub(1), number + 1].map(|other| {
        let side = script.stops.get(other).and_then(|other| side_towards(script.solid, stop, other));
        side.map_or(centre, |side| (stop.corners[side] + stop.corners[(side + 1) % stop.corners.len()]) / 2.0)
    });
    let bend = |step: u8| {
        let share = f64::from(step) / 8.0;
        from.lerp(&centre, share).lerp(&centre.lerp(&to, share), share)
    };
    // A label must stay legible over the line.
    let colour = if script.face_labels.is_empty() { LINE } else { WHITE };
    let width = (camera.scale / 16.0).clamp(1.2, 3.5);
    canvas.lines([camera.pixels(&Vec::from_iter((0..=8).map(bend)))], colour, width);
    let labelled = floor.iter().find(|tile| tile.label.is_some() && is_here(&tile.corners));
    match labelled {
        Some(tile) => label_tile(camera, tile, TRAIL.fill, &mut canvas),
        None if number == 0 => canvas.dot(camera.pixel(centre.push(0.0)), 1.6 * width, WHITE, LINE),
        None => {}
    }
    canvas
}

/// The convex hull, by Andrew's monotone chain.
fn hull(mut points: Vec<Vec2>) -> Vec<Vec2> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut hull = Vec::new();
    for _ in 0..2 {
        let mut chain: Vec<Vec2> = Vec::new();
        for &point in &points {
            while matches!(chain[..], [.., a, b] if (b - a).perp(&(point - a)) <= 0.0) {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        hull.extend(chain);
        points.reverse();
    }
    hull
}

/// Warm colours, by a face's number of sides.
fn colour_of(sides: usize) -> Colour {
    match sides {
        3 => Colour(0xffc53d),
        4 => Colour(0xff8f4d),
        5 => Colour(0xf7706a),
        6 => Colour(0xffe2a8),
        _ => AMBER,
    }
}

/// A shadow keeps more red than green and blue, or yellow would turn olive.
fn shaded(colour: Colour, light: f64) -> Colour {
    let [red, green, blue] = colour.channels().map(f64::from);
    Colour::from_channels([red * light.powf(0.6), green * light, blue * light].map(|channel| channel as u8))
}

/// The solid with its vertices at these points, over its shadow. It is convex, so no face hides part of another.
pub fn solid(camera: &Camera, script: &Script, points: &[Vec3], mut canvas: Canvas) -> Canvas {
    let solid = script.solid;
    canvas.veil(&hull(points.iter().map(|&point| camera.pixel(camera.shadow(point))).collect()), INK, 0.22);
    let corners_of = |face: Face| -> Vec<Vec3> {
        solid.map.darts_of(face).map(|dart| points[solid.tail[dart.index()]]).collect()
    };
    for face in solid.map.faces() {
        let corners = corners_of(face);
        let normal = area_vector(&corners).normalize();
        let facing = normal.dot(&(camera.eye - corners[0]).normalize());
        if facing <= 0.0 {
            continue;
        }
        let light = 0.5 + 0.5 * (0.25 + 0.75 * normal.dot(&camera.light)).max(0.0);
        let colour = shaded(colour_of(corners.len()), light);
        let pixels: Vec<Vec2> = corners.iter().map(|&corner| camera.pixel(corner)).collect();
        canvas.polygons([pixels], colour, EDGES, 1.2 * hairline(camera));
        if let Some(text) = script.face_labels.get(face.index()).filter(|_| facing > 0.15) {
            label(camera, &corners, (corners[1] - corners[0]).normalize(), text, WHITE, &mut canvas);
        }
    }
    canvas
}
