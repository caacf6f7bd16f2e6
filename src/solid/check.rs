//! What makes a list of faces a solid: closed, a sphere, convex, regular.
//! Constructions and imported files pass the same checks, with different tolerances.

use super::{Vec3, area_vector, centroid, circumradius};
use crate::error::{Result, ensure, fault};
use crate::map::{Dart, Face, Map};
use rustc_hash::FxHashMap;

/// A closed, connected surface of genus 0, in its own numbering.
pub struct Surface {
    pub map: Map,
    pub tail: Vec<usize>,
    /// The number by which messages call each face.
    pub label: Vec<usize>,
}

impl Surface {
    /// Glues consistently wound faces along their shared edges.
    pub fn glue(faces: &[Vec<usize>]) -> Result<Surface> {
        Surface::glue_labelled(faces, (0..faces.len()).collect())
    }

    pub fn glue_labelled(faces: &[Vec<usize>], label: Vec<usize>) -> Result<Surface> {
        ensure!(faces.len() >= 4, "a solid needs at least 4 faces, and this has {}", faces.len());
        let mut edges = Vec::new();
        let mut dart_of = FxHashMap::default();
        for (&number, face) in label.iter().zip(faces) {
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
            let open = || fault!("the surface is open: edge {from}-{to} of face {face} has no second face");
            dart_of.get(&(to, from)).copied().ok_or_else(open)
        });
        let map = Map::new(faces.iter().map(Vec::len), twin.collect::<Result<_>>()?);
        ensure!(map.rooted(Dart(0)).1.len() == edges.len(), "the faces form more than one surface");
        let vertices = map.tails().into_iter().max().map_or(0, |last| last + 1);
        ensure!(vertices + faces.len() == edges.len() / 2 + 2, "the surface is not convex: it has a handle");
        Ok(Surface { map, tail: edges.iter().map(|edge| edge.1).collect(), label })
    }

    /// Checks that all edges have length `edge`, that all faces are regular and that the solid
    /// is strictly convex, each within `tolerance` of an edge's length.
    pub fn check_shape(&self, vertices: &[Vec3], edge: f64, tolerance: f64) -> Result<()> {
        let corners = |face: Face| -> Vec<Vec3> {
            self.map.darts_of(face).map(|dart| vertices[self.tail[dart.index()]] / edge).collect()
        };
        for face in self.map.faces() {
            let (points, label) = (corners(face), self.label[face.index()]);
            let (centre, normal) = (centroid(&points), area_vector(&points).normalize());
            let radius = circumradius(points.len());
            for (point, following) in points.iter().zip(points.iter().cycle().skip(1)) {
                let (length, spoke) = ((following - point).norm(), point - centre);
                ensure!(
                    (length - 1.0).abs() <= tolerance,
                    "face {label} is not regular: one of its edges is {length:.3} times as long as the solid's others"
                );
                ensure!(spoke.dot(&normal).abs() <= 2.0 * tolerance * radius, "face {label} is not flat");
                ensure!(
                    (spoke.norm() / radius - 1.0).abs() <= 2.0 * tolerance,
                    "face {label} is not regular: its angles differ"
                );
            }
            // A closed surface that bends the same way at every edge, and whose vertices each
            // have less than a full turn of angle, is convex.
            for dart in self.map.darts_of(face) {
                let other = self.map.across(dart);
                let beyond = vertices[self.tail[self.map.turn(self.map.twin(dart), 2).index()]] / edge;
                let angle: f64 = self.map.around(dart).map(|d| 0.5 - 1.0 / self.map.size(d) as f64).sum();
                let vertex = self.tail[dart.index()];
                ensure!(
                    (beyond - vertices[vertex] / edge).dot(&normal) < tolerance.min(1e-3) - 1e-6,
                    "the solid is not convex at the edge between faces {label} and {}",
                    self.label[other.index()]
                );
                ensure!(
                    angle < 1.0 - 1e-9,
                    "the solid is not strictly convex at vertex {vertex} of face {label}"
                );
            }
        }
        Ok(())
    }
}
