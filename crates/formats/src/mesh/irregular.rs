//! The solid with faces of any shape that a set of points spans.
//!
//! Rounding lifts points out of faces and edges, and makes them *bumps* of the convex hull. Vertices that
//! stand out by less than an allowed height are *levelled*, which means left out of the hull. Then triangles
//! that lie in one plane within that height are merged into faces.
//!
//! The height depends on the solid's shortest edge, which only the result shows. So the work begins with a
//! guess, and is repeated with the height that the last result allows, until that stops shrinking.

use super::hull::Hull;
use super::shape::{Polyhedron, allowed_height, is_ball, levelled, merged};
use rollatlas_core::error::{Error, Result, fault};
use rollatlas_core::limits;
use rollatlas_core::shapes::{Precision, Tolerance};
use rollatlas_core::solid::{Surface, Vec3};
use rustc_hash::FxHashMap;

/// The most heights that are tried. The first guess is near enough that a few do. The last round's result is
/// judged as it stands, even if it asks for a smaller height.
const ROUNDS: usize = 4;

/// A further round is worth making if the height shrinks below this share of what it was.
const STILL_SHRINKING: f64 = 0.99;

/// Corners are clearly no bumps if they all stand out by this many times the allowed height.
const CORNER_MARGIN: f64 = 4.0;

/// Bumps are clearly no corners if they all stand out by less than the allowed height divided by this.
const BUMP_MARGIN: f64 = 64.0;

/// A solid with F faces has fewer than 2F corners, and a `Hull` has fewer than six entries for each corner.
const MOST_HULL_ENTRIES: usize = 12 * limits::IRREGULAR_FACES;

/// The error for points that span no solid.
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
    // The hull lists each triangle once for each of its three edges. A determinant is six times the volume
    // of the cone from the origin to the triangle.
    let volumes = hull.iter().map(|(&(a, b), &c)| points[a].cross(&points[b]).dot(&points[c]) / 18.0);
    volumes.sum::<f64>() < std::f64::consts::PI * thickness
}

/// The solid that `hull` bounds, with flat faces. The `points` are scaled to lie in the unit ball, and `used`
/// lists those that belong to the mesh.
pub fn find(points: &[Vec3], used: &[usize], hull: &Hull, precision: Precision) -> Result<Polyhedron> {
    let tolerance = precision.tolerance;
    // A finely divided sphere has more corners than any solid within the limit, and would take seconds to
    // level.
    if hull.len() > MOST_HULL_ENTRIES && is_ball(points, hull) {
        return Err(too_fine());
    }
    let length = |(a, b): (usize, usize)| (points[a] - points[b]).norm();
    let longest = hull.keys().copied().map(length).fold(0.0, f64::max);
    // The guess points along no axis, because such an edge is allowed the larger error of rounding.
    let guessed_edge = Vec3::repeat(1.0).normalize() * longest / 2.0;
    let mut height = allowed_height([guessed_edge].into_iter(), precision);
    for round in 1..=ROUNDS {
        let thin_or_curved = || match is_thin(points, hull, CORNER_MARGIN * height) {
            true => {
                fault!(NotConvex: "{} within a tolerance of {}; if the solid is that thin, give a smaller --tolerance", flat().cause(), tolerance.percent())
            }
            false => curved(tolerance),
        };
        let without_bumps = levelled(points, hull.clone(), height).ok_or_else(thin_or_curved)?;
        let faces = faces(points, &without_bumps, height);
        if faces.len() > limits::IRREGULAR_FACES {
            return Err(too_fine());
        }
        if faces.is_empty() {
            return Err(thin_or_curved());
        }
        let shape = Polyhedron::new(points, faces.clone(), precision);
        let next_height = shape.tolerance * shape.edge;
        if next_height < STILL_SHRINKING * height && round < ROUNDS {
            height = next_height;
            continue;
        }
        // On a curved surface no clear gap parts bumps from corners, so it is chance which vertices are
        // levelled.
        let levels_differently = |from: &Hull, height| {
            levelled(points, from.clone(), height).is_none_or(|other| other.len() != without_bumps.len())
        };
        let has_bumps = without_bumps.len() < hull.len();
        let has_low_corners = || levels_differently(&without_bumps, height * CORNER_MARGIN);
        let has_high_bumps = || levels_differently(hull, height / BUMP_MARGIN);
        let is_chance = has_bumps && has_low_corners() && has_high_bumps();
        if is_chance || Surface::glue(&faces).is_err() {
            break;
        }
        // No face may be bent, and no point of the mesh may lie outside, by more than the tolerance.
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
        // The gap between the two lines is `volume / base`.
        let volume = along.cross(&left).dot(&right).abs();
        let base = along.cross(&(left - right)).norm();
        volume <= height * base
    };
    let mut faces = merged(hull, is_diagonal);
    // At least three faces meet at a true corner. A vertex on only two lies in the middle of an edge.
    let mut faces_at: FxHashMap<usize, usize> = FxHashMap::default();
    faces.iter().flatten().for_each(|&vertex| *faces_at.entry(vertex).or_default() += 1);
    faces.iter_mut().for_each(|face| face.retain(|vertex| faces_at[vertex] > 2));
    faces.retain(|face| !face.is_empty());
    faces
}
