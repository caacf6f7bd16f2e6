//! A file that lists whole faces says where its corners are. That matters on a prism with hundreds
//! of sides, whose corners stick out less than the tolerance, so that no hull can find them.

use super::shape::slack;
use super::{Polygon, edges};
use rollatlas_core::shapes::Precision;
use rollatlas_core::solid::{Surface, Vec3, area_vector, centroid};

/// The polygons wound outward, if they are nearly regular, wound alike, and each has all vertices behind it.
pub fn whole_faces(
    points: &[Vec3],
    used: &[usize],
    polygons: &[Polygon],
    precision: Precision,
) -> Option<Vec<Vec<usize>>> {
    if used.len() > 2 * rollatlas_core::limits::PRISM_ORDER {
        return None;
    }
    let corners = |face: &[usize]| -> Vec<Vec3> { face.iter().map(|&vertex| points[vertex]).collect() };
    let mut faces: Vec<Vec<usize>> = polygons.iter().map(|polygon| polygon.vertices.clone()).collect();
    let volume: f64 = faces
        .iter()
        .map(|face| corners(face))
        .map(|outline| centroid(&outline).dot(&area_vector(&outline)))
        .sum();
    if volume < 0.0 {
        for face in &mut faces {
            face.reverse();
        }
    }
    let surface = Surface::glue(&faces).ok()?;

    let lengths = || faces.iter().flat_map(|face| edges(face)).map(|(a, b)| (points[a] - points[b]).norm());
    let edge = lengths().fold(f64::MAX, f64::min);
    let slack = slack(precision, edge);
    surface.check_shape(points, edge, slack).ok()?;
    let is_on_hull = |face: &Vec<usize>| {
        let outline = corners(face);
        let centre = centroid(&outline);
        let normal = area_vector(&outline).normalize();
        used.iter().all(|&vertex| (points[vertex] - centre).dot(&normal) <= slack * edge)
    };
    faces.iter().all(is_on_hull).then_some(faces)
}
