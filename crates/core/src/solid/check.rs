//! What makes a list of faces a solid: closed, a sphere, convex, regular.
//! Constructions and imported files pass the same checks, with different tolerances.

use super::{Vec3, area_vector, centroid, circumradius};
use crate::error::{Result, ensure, fault};
use crate::map::{Dart, Map};
use rustc_hash::FxHashMap;

/// A closed, connected surface of genus 0, in its own numbering.
pub struct Surface {
    /// How its faces are glued.
    pub map: Map,
    /// The vertex that each dart leaves.
    pub tail: Vec<usize>,
}

/// What messages call a face that has no number in the user's file.
pub fn face_name(vertices: &[usize]) -> String {
    let first: Vec<String> = vertices.iter().take(3).map(usize::to_string).collect();
    format!("the face through vertices {}", first.join(", "))
}

impl Surface {
    /// Glues consistently wound faces along their shared edges.
    pub fn glue(faces: &[Vec<usize>]) -> Result<Surface> {
        ensure!(faces.len() >= 4, NotConvex: "a solid needs at least 4 faces, and this has {}", faces.len());
        let mut edges = Vec::new();
        let mut dart_of = FxHashMap::default();
        for (number, face) in faces.iter().enumerate() {
            ensure!(face.len() >= 3, "face {number} has fewer than 3 vertices");
            for (&from, &to) in face.iter().zip(face.iter().cycle().skip(1)) {
                ensure!(from != to, "face {number} repeats vertex {from}");
                ensure!(
                    dart_of.insert((from, to), Dart(edges.len() as u32)).is_none(),
                    "face {number} runs from vertex {from} to {to}, as another face does; \
                     faces must all be counter-clockwise from outside"
                );
                edges.push((number, from, to));
            }
        }
        let twin = edges.iter().map(|&(face, from, to)| {
            let open = || fault!(NotConvex: "the surface is open: edge {from}-{to} of face {face} has no second face");
            dart_of.get(&(to, from)).copied().ok_or_else(open)
        });
        let map = Map::new(faces.iter().map(Vec::len), twin.collect::<Result<_>>()?);
        ensure!(map.rooted(Dart(0)).1.len() == edges.len(), NotConvex: "the faces form more than one surface");
        let vertices = map.tails().into_iter().max().map_or(0, |last| last + 1);
        ensure!(vertices + faces.len() == edges.len() / 2 + 2, NotConvex: "the surface is not convex: it has a handle");
        Ok(Surface { map, tail: edges.iter().map(|edge| edge.1).collect() })
    }

    /// The vector along each dart.
    pub(crate) fn edges(&self, vertices: &[Vec3]) -> impl Iterator<Item = Vec3> {
        let tail = |dart: Dart| vertices[self.tail[dart.index()]];
        self.map.darts().map(move |dart| tail(self.map.next(dart)) - tail(dart))
    }

    /// Checks that all edges have length `edge`, that all faces are regular and that the solid
    /// bends outward at every edge and vertex, each within `tolerance` of an edge's length.
    /// A star can do that too, so the faces must be those of a convex hull.
    pub fn check_shape(&self, vertices: &[Vec3], edge: f64, tolerance: f64) -> Result<()> {
        for face in self.map.faces() {
            let corners: Vec<usize> = self.map.darts_of(face).map(|dart| self.tail[dart.index()]).collect();
            let points: Vec<Vec3> = corners.iter().map(|&corner| vertices[corner] / edge).collect();
            let name = face_name(&corners);
            let centre = centroid(&points);
            let normal = area_vector(&points).normalize();
            let radius = circumradius(points.len());
            for (point, following) in points.iter().zip(points.iter().cycle().skip(1)) {
                let length = (following - point).norm();
                let spoke = point - centre;
                ensure!(
                    (length - 1.0).abs() <= tolerance,
                    NotRegular: "{name} is not regular: one of its edges is {length:.3} times as long as the solid's others"
                );
                ensure!(spoke.dot(&normal).abs() <= 2.0 * tolerance * radius, NotRegular: "{name} is not flat");
                ensure!(
                    (spoke.norm() / radius - 1.0).abs() <= 2.0 * tolerance,
                    NotRegular: "{name} is not regular: its angles differ"
                );
            }
            for dart in self.map.darts_of(face) {
                let beyond = vertices[self.tail[self.map.turn(self.map.twin(dart), 2).index()]] / edge;
                let angle: f64 = self.map.around(dart).map(|d| 0.5 - 1.0 / self.map.size(d) as f64).sum();
                let vertex = self.tail[dart.index()];
                ensure!(
                    (beyond - vertices[vertex] / edge).dot(&normal) < tolerance.min(1e-3) - 1e-6,
                    NotConvex: "the solid is not convex at an edge of {name}"
                );
                ensure!(angle < 1.0 - 1e-9, NotConvex: "the solid is not strictly convex at vertex {vertex}");
            }
        }
        Ok(())
    }
}
