//! The faces of a convex solid with unit edges, from its vertices alone.

use super::{Vec3, centroid};
use rustc_hash::FxHashSet;

const ON_PLANE: f64 = 1e-7;

pub fn is_edge(a: &Vec3, b: &Vec3) -> bool {
    ((a - b).norm() - 1.0).abs() < ON_PLANE
}

/// Each face, counter-clockwise from outside. Two edges at a vertex span a face if no point
/// lies beyond their plane, so a flat polygon has two faces.
pub fn faces(points: &[Vec3]) -> Vec<Vec<usize>> {
    let mut faces = Vec::new();
    let mut corners_seen = FxHashSet::default();
    for (at, corner) in points.iter().enumerate() {
        let neighbours: Vec<usize> = (0..points.len()).filter(|&i| is_edge(corner, &points[i])).collect();
        for (&after, &before) in neighbours.iter().flat_map(|a| neighbours.iter().map(move |b| (a, b))) {
            let forward = points[after] - corner;
            let Some(normal) = forward.cross(&(points[before] - corner)).try_normalize(ON_PLANE) else {
                continue;
            };
            let height = |point: &Vec3| (point - corner).dot(&normal);
            if corners_seen.contains(&(at, after)) || points.iter().any(|point| height(point) > ON_PLANE) {
                continue;
            }
            let mut face: Vec<usize> =
                (0..points.len()).filter(|&i| height(&points[i]) > -ON_PLANE).collect();
            let centre = centroid(&face.iter().map(|&i| points[i]).collect::<Vec<_>>());
            let bearing = |i: usize| {
                let spoke = points[i] - centre;
                spoke.dot(&normal.cross(&forward)).atan2(spoke.dot(&forward)) + 1e-3
            };
            // The offset keeps a vertex that lies straight behind from falling on either end by chance.
            let turn = |i: usize| bearing(i).rem_euclid(std::f64::consts::TAU);
            face.sort_by(|&i, &j| turn(i).total_cmp(&turn(j)));
            corners_seen.extend(face.iter().copied().zip(face.iter().copied().cycle().skip(1)));
            faces.push(face);
        }
    }
    faces
}
