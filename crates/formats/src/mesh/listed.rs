//! A file that lists whole faces says where its corners are. That matters on a prism with hundreds
//! of sides, whose corners stick out less than the tolerance, so that no hull can find them.

use super::{Polygon, TOLERANCE, edges};
use rollatlas_core::map::Map;
use rollatlas_core::solid::{Surface, Vec3, area_vector, centroid};

/// The solid, if the polygons are its regular faces, wound alike, and each has all vertices behind it.
pub fn whole_faces(points: &[Vec3], used: &[usize], polygons: &[Polygon]) -> Option<Map> {
    if used.len() > 2 * rollatlas_core::limits::PRISM_ORDER {
        return None;
    }
    let corners = |face: &[usize]| -> Vec<Vec3> { face.iter().map(|&vertex| points[vertex]).collect() };
    let mut faces: Vec<Vec<usize>> = polygons.iter().map(|polygon| polygon.vertices.clone()).collect();
    let volume: f64 =
        faces.iter().map(|face| corners(face)).map(|own| centroid(&own).dot(&area_vector(&own))).sum();
    if volume < 0.0 {
        for face in &mut faces {
            face.reverse();
        }
    }
    let surface = Surface::glue(&faces).ok()?;

    let lengths = || faces.iter().flat_map(|face| edges(face)).map(|(a, b)| (points[a] - points[b]).norm());
    let edge = lengths().fold(f64::MAX, f64::min);
    surface.check_shape(points, edge, TOLERANCE).ok()?;
    let is_on_hull = |face: &Vec<usize>| {
        let own = corners(face);
        let centre = centroid(&own);
        let normal = area_vector(&own).normalize();
        used.iter().all(|&vertex| (points[vertex] - centre).dot(&normal) <= TOLERANCE * edge)
    };
    faces.iter().all(is_on_hull).then_some(surface.map)
}
