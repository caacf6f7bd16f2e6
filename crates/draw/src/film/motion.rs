//! Where the solid's vertices are in each frame. The floor is the plane z = 0.
//!
//! Each roll starts afresh from the pose on its tile, so a file's rounding does not add up along a route.

use super::Stop;
use crate::scene::centre;
use nalgebra::{Matrix3, Rotation3, Unit};
use rollatlas_core::error::{Result, fault};
use rollatlas_core::shapes;
use rollatlas_core::solid::{Solid, Vec3, area_vector, centroid};

/// Hundredths of a second for a frame of a roll, for the rest between rolls, and at the film's two ends.
const ROLLING: u16 = 4;
const RESTING: u16 = 10;
const OPENING: u16 = 70;
const CLOSING: u16 = 180;

pub struct Frame {
    /// The solid's vertices.
    pub points: Vec<Vec3>,
    /// The number of the stop, unless the solid is on an edge.
    pub rests_on: Option<usize>,
    pub delay: u16,
}

fn at_rest(solid: &Solid, stop: &Stop) -> Vec<Vec3> {
    let face = solid.corners(solid.map.face(stop.dart));
    let [tail, head] =
        [stop.dart, solid.map.next(stop.dart)].map(|dart| solid.points[solid.tail[dart.index()]]);
    let axes = |along: Vec3, up: Vec3| {
        let across = up.cross(&along).normalize();
        Matrix3::from_columns(&[across.cross(&up), across, up])
    };
    // The face is seen from inside, so its dart runs against the tile's side.
    let on_solid = axes(tail - head, -area_vector(&face).normalize());
    let turn = axes((stop.corners[1] - stop.corners[0]).push(0.0), Vec3::z()) * on_solid.transpose();
    let size = (2.0 * shapes::area(&stop.corners) / area_vector(&face).norm()).sqrt();
    let (from, to) = (centroid(&face), centre(&stop.corners).push(0.0));
    solid.points.iter().map(|point| to + turn * (point - from) * size).collect()
}

/// The tile's side over which the solid leaves. Two faces of a convex solid share at most one edge.
pub fn side_towards(solid: &Solid, from: &Stop, to: &Stop) -> Option<usize> {
    let map = &solid.map;
    (0..from.corners.len()).find(|&side| map.across(map.turn_back(from.dart, side)) == map.face(to.dart))
}

/// The poses strictly between two stops. A wider turn has more of them.
fn tipping(solid: &Solid, from: &Stop, to: &Stop) -> Option<Vec<Vec<Vec3>>> {
    let map = &solid.map;
    let points = at_rest(solid, from);
    let hinge = map.turn_back(from.dart, side_towards(solid, from, to)?);
    let [tail, head] = [hinge, map.next(hinge)].map(|dart| points[solid.tail[dart.index()]]);
    let [down, next] = [from, to].map(|stop| area_vector(&solid.corners(map.face(stop.dart))));
    let angle = down.angle(&next);
    let steps = 5 + (angle.to_degrees() / 14.0) as u8;
    let pose = |step: u8| {
        let time = f64::from(step) / f64::from(steps);
        // It is lifted slowly, and still has speed when it lands.
        let share = time * time * (2.4 - 1.4 * time);
        let turn = Rotation3::from_axis_angle(&Unit::new_normalize(tail - head), angle * share);
        points.iter().map(|point| tail + turn * (point - tail)).collect()
    };
    Some((1..steps).map(pose).collect())
}

pub fn frames(solid: &Solid, stops: &[Stop]) -> Result<Vec<Frame>> {
    let broken = || fault!(Defect: "a defect in rollatlas: a film's stops are not a route");
    let mut frames = Vec::new();
    for (number, stop) in stops.iter().enumerate() {
        let delay = if number == 0 { OPENING } else { RESTING };
        frames.push(Frame { points: at_rest(solid, stop), rests_on: Some(number), delay });
        if let Some(next) = stops.get(number + 1) {
            let poses = tipping(solid, stop, next).ok_or_else(broken)?;
            frames.extend(poses.into_iter().map(|points| Frame { points, rests_on: None, delay: ROLLING }));
        }
    }
    frames.last_mut().ok_or_else(broken)?.delay = CLOSING;
    Ok(frames)
}
