//! The solid with faces of any shape that a set of points spans.
//!
//! Vertices that stand out by less than the tolerance are levelled, and triangles that lie in one
//! plane within it are merged. The tolerance is a share of the longest edge, which only the result
//! shows, so the work is repeated with the last result's edge until that stays.

use super::edges;
use super::hull::Hull;
use super::shape::{Face, Polyhedron, levelled, merged};
use rollatlas_core::error::{Error, Result, ensure, fault};
use rollatlas_core::limits;
use rollatlas_core::shapes::Tolerance;
use rollatlas_core::solid::{Surface, Vec3};
use rustc_hash::FxHashMap;

/// A diagonal, or a piece of an edge, is a near enough first guess that a few rounds do.
const ROUNDS: usize = 4;

/// Corners must be this many times higher than the tolerance, if bumps nearly reach it.
const GAP: f64 = 4.0;

pub fn flat() -> Error {
    fault!(NotConvex: "all vertices lie in one plane")
}

fn curved(tolerance: Tolerance) -> Error {
    fault!(
        NotConvex: "the surface is curved: a tolerance of {}% cannot tell its edges from its faces; give a smaller or a larger --tolerance",
        100.0 * tolerance.share()
    )
}

pub fn find(points: &[Vec3], used: &[usize], hull: &Hull, tolerance: Tolerance) -> Result<Polyhedron> {
    let length = |(a, b): (usize, usize)| (points[a] - points[b]).norm();
    let mut edge = hull.keys().copied().map(length).fold(0.0, f64::max);
    for _ in 0..ROUNDS {
        let height = tolerance.share() * edge;
        let level = levelled(points, hull.clone(), height).ok_or_else(flat)?;
        let faces = faces(points, &level, height);
        let most = limits::IRREGULAR_FACES;
        ensure!(faces.len() <= most, TooLarge: "the surface is curved, or has more faces than the limit of {most}");
        if faces.is_empty() {
            return Err(if level.len() > 3 * most { curved(tolerance) } else { flat() });
        }
        let longest = faces.iter().flat_map(|face| edges(face)).map(length).fold(0.0, f64::max);
        if (std::mem::replace(&mut edge, longest) / longest - 1.0).abs() > 0.01 {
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
        let faces = faces.into_iter().map(|face| Face::new(points, face)).collect();
        let shape = Polyhedron { faces, edge, tolerance: tolerance.share() };
        if shape.faces.iter().all(|face| face.warp <= height) && shape.holds(points, used) {
            return Ok(shape);
        }
        break;
    }
    Err(curved(tolerance))
}

/// The faces that are flat within `height`, without corners in mid-edge.
fn faces(points: &[Vec3], hull: &Hull, height: f64) -> Vec<Vec<usize>> {
    // Rounding tilts a thin triangle at will, so its tip is measured from the plane of the larger one.
    let is_diagonal = |a: usize, b: usize| {
        let (a, b) = (a.min(b), a.max(b));
        let [along, left, right] = [b, hull[&(a, b)], hull[&(b, a)]].map(|vertex| points[vertex] - points[a]);
        let larger = along.cross(&left).norm().max(along.cross(&right).norm());
        along.cross(&left).dot(&right).abs() <= height * larger
    };
    let mut faces = merged(hull, is_diagonal);
    let mut degree: FxHashMap<usize, usize> = FxHashMap::default();
    faces.iter().flatten().for_each(|&vertex| *degree.entry(vertex).or_default() += 1);
    faces.iter_mut().for_each(|face| face.retain(|vertex| degree[vertex] > 2));
    faces.retain(|face| !face.is_empty());
    faces
}
