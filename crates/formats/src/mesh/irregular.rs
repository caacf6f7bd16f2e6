//! The solid with faces of any shape that a set of points spans.
//!
//! Vertices that stand out by less than the tolerance are levelled, and triangles that lie in one
//! plane within it are merged. The tolerance is a share of the shortest edge, which only the result
//! shows. So the work begins coarsely, and is repeated with the last result's edge until that stays.

use super::hull::Hull;
use super::shape::{Polyhedron, allowed_height, is_ball, levelled, merged};
use rollatlas_core::error::{Error, Result, fault};
use rollatlas_core::limits;
use rollatlas_core::shapes::{Precision, Tolerance};
use rollatlas_core::solid::{Surface, Vec3};
use rustc_hash::FxHashMap;

/// A diagonal, or a piece of an edge, is a near enough first guess that a few rounds do. The last
/// also decides a face that is flat by its diagonal, but not by its sides.
const ROUNDS: usize = 4;

/// Corners must be this many times higher than the tolerance, if bumps nearly reach it.
const GAP: f64 = 4.0;

pub fn flat() -> Error {
    fault!(NotConvex: "all vertices lie in one plane")
}

fn curved(tolerance: Tolerance) -> Error {
    let or_larger = if tolerance.wider().next().is_some() { " or a larger" } else { "" };
    fault!(
        NotConvex: "the surface is curved: a tolerance of {} cannot tell its edges from its faces; if it has flat faces, give a smaller{or_larger} --tolerance",
        tolerance.percent()
    )
}

fn too_fine() -> Error {
    fault!(TooLarge: "the surface is curved, or has more faces than the limit of {}", limits::IRREGULAR_FACES)
}

/// Whether a hull in the unit ball has less volume than a disc of this thickness.
fn is_thin(points: &[Vec3], hull: &Hull, thickness: f64) -> bool {
    // Each triangle is listed three times, and a determinant is six times its cone's volume.
    let volumes = hull.iter().map(|(&(a, b), &c)| points[a].cross(&points[b]).dot(&points[c]) / 18.0);
    volumes.sum::<f64>() < std::f64::consts::PI * thickness
}

pub fn find(points: &[Vec3], used: &[usize], hull: &Hull, precision: Precision) -> Result<Polyhedron> {
    let tolerance = precision.tolerance;
    // No solid within the limit has so many corners, and levelling them would take seconds.
    if hull.len() > 12 * limits::IRREGULAR_FACES && is_ball(points, hull) {
        return Err(too_fine());
    }
    let length = |(a, b): (usize, usize)| (points[a] - points[b]).norm();
    let longest = hull.keys().copied().map(length).fold(0.0, f64::max);
    let mut height = allowed_height([Vec3::repeat(1.0).normalize() * longest / 2.0].into_iter(), precision);
    for round in 1..=ROUNDS {
        let shapeless = || match is_thin(points, hull, GAP * height) {
            true => {
                fault!(NotConvex: "{} within a tolerance of {}; if the solid is that thin, give a smaller --tolerance", flat().cause(), tolerance.percent())
            }
            false => curved(tolerance),
        };
        let level = levelled(points, hull.clone(), height).ok_or_else(shapeless)?;
        let faces = faces(points, &level, height);
        if faces.len() > limits::IRREGULAR_FACES {
            return Err(too_fine());
        }
        if faces.is_empty() {
            return Err(shapeless());
        }
        let shape = Polyhedron::new(points, faces.clone(), precision);
        let finer = shape.tolerance * shape.edge;
        if finer < 0.99 * height && round < ROUNDS {
            height = finer;
            continue;
        }
        // On a curve it is chance which vertices are levelled: some go late, and others barely stay.
        let differs = |from: &Hull, height| {
            levelled(points, from.clone(), height).is_none_or(|other| other.len() != level.len())
        };
        let is_chance =
            level.len() < hull.len() && differs(&level, height * GAP) && differs(hull, height / GAP.powi(3));
        if is_chance || Surface::glue(&faces).is_err() {
            break;
        }
        if shape.is_flat() && shape.holds(points, used) {
            return Ok(shape);
        }
        break;
    }
    Err(curved(tolerance))
}

/// The faces that are flat within `height`, without corners in mid-edge.
fn faces(points: &[Vec3], hull: &Hull, height: f64) -> Vec<Vec<usize>> {
    // Rounding tilts a thin triangle at will, so the measure is no angle, but the gap between
    // the two diagonals of a pair of triangles.
    let is_diagonal = |a: usize, b: usize| {
        let (a, b) = (a.min(b), a.max(b));
        let [along, left, right] = [b, hull[&(a, b)], hull[&(b, a)]].map(|vertex| points[vertex] - points[a]);
        along.cross(&left).dot(&right).abs() <= height * along.cross(&(left - right)).norm()
    };
    let mut faces = merged(hull, is_diagonal);
    let mut degree: FxHashMap<usize, usize> = FxHashMap::default();
    faces.iter().flatten().for_each(|&vertex| *degree.entry(vertex).or_default() += 1);
    faces.iter_mut().for_each(|face| face.retain(|vertex| degree[vertex] > 2));
    faces.retain(|face| !face.is_empty());
    faces
}
