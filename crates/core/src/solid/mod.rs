//! Convex solids. Those with regular faces have unit edges, and of any other the longest edge is 1.

mod assemble;
mod check;
mod elementary;
mod hull;
mod irregular;
mod net;
mod recipes;
mod uniform;

pub use net::polygons_overlap;

pub use check::{Surface, face_name};
pub(crate) use irregular::{SolidForm, flat};
pub use recipes::construct;
pub(crate) use recipes::{names, prismatic};

use crate::error::Result;
use crate::map::{Face, Map};
use nalgebra::{Matrix3, Vector3};

/// A point or a vector in space.
pub type Vec3 = Vector3<f64>;

/// How far a constructed or embedded solid may be from regular.
const EXACT: f64 = 1e-9;

/// A convex solid, in canonical numbering and pose: centred, with face 0 down and dart 0 along x.
#[derive(Debug, Clone)]
pub struct Solid {
    pub(crate) id: String,
    pub(crate) name: String,
    /// Faces run counter-clockwise seen from outside.
    pub map: Map,
    /// The vertex that each dart leaves.
    pub tail: Vec<usize>,
    /// Where each vertex lies.
    pub points: Vec<Vec3>,
    /// `None` if they are regular.
    pub(crate) faces: Option<std::sync::Arc<irregular::Faces>>,
}

impl Solid {
    /// Checks that the faces, wound outward, bound a convex solid with regular faces and unit edges.
    pub(crate) fn new(id: &str, name: &str, vertices: &[Vec3], faces: &[Vec<usize>]) -> Result<Solid> {
        let surface = Surface::glue(faces)?;
        surface.check_shape(vertices, 1.0, EXACT)?;
        let (map, old) = surface.map.canonical();
        let mut solid =
            Solid::arranged(id, name, map, old.iter().map(|old| vertices[surface.tail[old.index()]]));
        let x = solid.points[1] - solid.points[0];
        solid.pose(x, (solid.points[2] - solid.points[1]).cross(&x).normalize());
        Ok(solid)
    }

    /// `tails` are the points at which the darts begin.
    fn arranged(id: &str, name: &str, map: Map, tails: impl Iterator<Item = Vec3>) -> Solid {
        let tail = map.tails();
        let mut points = vec![Vec3::zeros(); tail.iter().max().map_or(0, |last| last + 1)];
        for (&vertex, point) in tail.iter().zip(tails) {
            points[vertex] = point;
        }
        Solid { id: id.into(), name: name.into(), map, tail, points, faces: None }
    }

    /// Centres it, and turns these two unit vectors to x and z.
    fn pose(&mut self, x: Vec3, up: Vec3) {
        let centre = centroid(&self.points);
        let pose = Matrix3::from_columns(&[x, up.cross(&x), up]).transpose();
        self.points.iter_mut().for_each(|point| *point = pose * (*point - centre));
    }

    /// Its id in every table, such as `cube` or `j44_mirror`.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Its English name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The coordinates of its vertices. The longest edge has length 1.
    pub fn vertices(&self) -> Vec<[f64; 3]> {
        self.points.iter().map(|&point| point.into()).collect()
    }

    /// The vertices of each face, counter-clockwise from outside. Side i runs from a face's vertex i to the next.
    pub fn faces(&self) -> Vec<Vec<usize>> {
        self.map
            .faces()
            .map(|face| self.map.darts_of(face).map(|dart| self.tail[dart.index()]).collect())
            .collect()
    }

    /// The corners of a face, counter-clockwise from outside.
    pub fn corners(&self, face: Face) -> Vec<Vec3> {
        self.map.darts_of(face).map(|dart| self.points[self.tail[dart.index()]]).collect()
    }

    /// The canonical form as text: faces, separated by `/`, as lists of vertices. An irregular solid has its
    /// coordinates after them.
    pub fn form(&self) -> String {
        let face = |face: &Vec<usize>| face.iter().map(usize::to_string).collect::<Vec<_>>().join(" ");
        let faces = self.faces().iter().map(face).collect::<Vec<_>>().join("/");
        if self.is_regular() { faces } else { faces + &self.geometry() }
    }
}

/// The mean of the points.
pub fn centroid(points: &[Vec3]) -> Vec3 {
    points.iter().sum::<Vec3>() / points.len() as f64
}

/// Twice the vector area of a polygon: its outward normal, not normalised.
pub fn area_vector(corners: &[Vec3]) -> Vec3 {
    corners.windows(2).map(|pair| (pair[0] - corners[0]).cross(&(pair[1] - corners[0]))).sum()
}

/// The circumradius of a regular polygon with unit sides.
pub fn circumradius(sides: usize) -> f64 {
    0.5 / (std::f64::consts::PI / sides as f64).sin()
}
