//! Whether a file's polygons are the surface of the solid that its vertices span: each lies in
//! one face, and together they cover every face once.

use super::shape::{Face, Polyhedron};
use super::{Polygon, edges};
use rollatlas_core::error::{Result, ensure};
use rollatlas_core::solid::{Vec3, area_vector, centroid, face_name};

/// Lines across each face, along which its cover is measured.
const SCAN_LINES: usize = 64;

pub fn check_vertices(shape: &Polyhedron, points: &[Vec3]) -> Result<()> {
    for (vertex, point) in points.iter().enumerate() {
        ensure!(
            shape.distance(shape.nearest_face(point), point) <= shape.tolerance,
            NotConvex: "the solid is not convex: vertex {vertex} lies inside the hull of the others"
        );
    }
    Ok(())
}

pub fn check_polygons(shape: &Polyhedron, points: &[Vec3], polygons: &[Polygon]) -> Result<()> {
    let corners =
        |vertices: &[usize]| -> Vec<Vec3> { vertices.iter().map(|&vertex| points[vertex]).collect() };
    let mut pieces = vec![Vec::new(); shape.faces.len()];
    for polygon in polygons {
        let piece = corners(&polygon.vertices);
        let face = shape.nearest_face(&centroid(&piece));
        ensure!(
            piece.iter().all(|corner| shape.distance(face, corner) <= shape.tolerance),
            NotConvex: "this is not one convex solid: face {} runs inside the hull of the vertices, as in a dent, a star or a compound, or is bent by more than --tolerance allows; for a die with pips, a name such as d6 or d20 gives the ideal one",
            polygon.number
        );
        pieces[face].push(piece);
    }
    for (face, pieces) in shape.faces.iter().zip(&pieces) {
        let Flaws { bare, doubled } = flaws(face, &corners(&face.vertices), pieces, shape.edge);
        // A vertex in mid-edge that is off by the tolerance leaves a sliver of this area at each side.
        let perimeter: f64 = edges(&face.vertices).map(|(a, b)| (points[a] - points[b]).norm()).sum();
        let slack = perimeter / shape.edge * shape.tolerance / 2.0;
        let name = face_name(&face.vertices);
        ensure!(bare <= slack, NotConvex: "the surface is open: polygons do not fill {name}");
        ensure!(doubled <= slack, NotConvex: "this is not one convex solid: polygons overlap in {name}");
    }
    Ok(())
}

/// The areas of a face, in square edges, that are covered less and more often than once.
struct Flaws {
    bare: f64,
    doubled: f64,
}

fn flaws(face: &Face, outline: &[Vec3], pieces: &[Vec<Vec3>], edge: f64) -> Flaws {
    // Askew, so that no line runs along a side or a diagonal.
    let spoke = (outline[0] - face.centre).normalize();
    let right = (spoke + 0.37 * face.normal.cross(&spoke)).normalize();
    let up = face.normal.cross(&right);
    let radius = outline.iter().map(|corner| (corner - face.centre).norm()).fold(0.0, f64::max) / edge;
    let spacing = 2.0 * radius / SCAN_LINES as f64;
    // Lines are at the whole values of y.
    let flat = |point: Vec3| {
        let offset = (point - face.centre) / edge;
        [offset.dot(&right), (offset.dot(&up) + radius) / spacing - 0.5]
    };

    // Where each line crosses a side, and by how much the cover changes there. The face counts as -1.
    let mut crossings: Vec<Vec<(f64, i32)>> = vec![Vec::new(); SCAN_LINES];
    for (polygon, weight) in pieces.iter().map(|piece| (&piece[..], 1)).chain([(outline, -1)]) {
        let weight = if area_vector(polygon).dot(&face.normal) < 0.0 { -weight } else { weight };
        for (from, to) in edges(polygon) {
            let [[x0, y0], [x1, y1]] = [from, to].map(flat);
            let end = y0.max(y1).ceil() as usize;
            let start = y0.min(y1).ceil() as usize;
            for (y, line) in crossings.iter_mut().enumerate().take(end).skip(start) {
                let x = x0 + (x1 - x0) * (y as f64 - y0) / (y1 - y0);
                line.push((x, if y1 < y0 { weight } else { -weight }));
            }
        }
    }

    let mut flaws = Flaws { bare: 0.0, doubled: 0.0 };
    for line in &mut crossings {
        line.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut excess = 0;
        for pair in line.windows(2) {
            excess += pair[0].1;
            let area = (pair[1].0 - pair[0].0) * spacing;
            match excess {
                0 => {}
                ..0 => flaws.bare += area,
                _ => flaws.doubled += area,
            }
        }
    }
    flaws
}
