//! The solid with regular faces that a set of points spans.
//!
//! Rounding lifts points out of edges and faces and makes them vertices of the hull. No one height
//! tells them from corners, since a corner of the 500-gonal prism stands out by less than the
//! tolerance. So ever higher bumps are levelled until what is left passes the check.

use super::hull::{self, Hull};
use super::{TOLERANCE, edges};
use rollatlas_core::error::{Error, Result, ensure, fault};
use rollatlas_core::map::Map;
use rollatlas_core::solid::{Surface, Vec3, area_vector, centroid};
use rustc_hash::{FxHashMap, FxHashSet};

/// Heights of bumps, as shares of the radius: from below a corner of the largest prism to the
/// tolerance on a tetrahedron.
const BUMPS: [f64; 7] = [1e-5, 4e-5, 2e-4, 6e-4, 2e-3, 6e-3, 0.017];

/// A hull in the unit ball that holds a ball of this radius is no solid's. The roundest solid, the
/// rhombicosidodecahedron, holds one of 0.925.
const TOO_ROUND: f64 = 0.97;

pub struct Polyhedron {
    pub map: Map,
    pub faces: Vec<Face>,
    /// The length of an edge.
    pub edge: f64,
}

pub struct Face {
    pub vertices: Vec<usize>,
    pub centre: Vec3,
    pub normal: Vec3,
    /// How far its own corners are from its plane.
    pub warp: f64,
}

impl Face {
    fn new(points: &[Vec3], vertices: Vec<usize>) -> Face {
        let corners: Vec<Vec3> = vertices.iter().map(|&vertex| points[vertex]).collect();
        let centre = centroid(&corners);
        let normal = area_vector(&corners).normalize();
        let warp = corners.iter().map(|corner| (corner - centre).dot(&normal).abs()).fold(0.0, f64::max);
        Face { vertices, centre, normal, warp }
    }

    pub fn height(&self, point: &Vec3) -> f64 {
        (point - self.centre).dot(&self.normal)
    }
}

impl Polyhedron {
    /// The face that a point is highest above, or least deep below.
    pub fn nearest_face(&self, point: &Vec3) -> usize {
        let heights = self.faces.iter().map(|face| face.height(point)).enumerate();
        heights.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(face, _)| face)
    }

    /// How far a point is above or below a face, in edges.
    pub fn distance(&self, face: usize, point: &Vec3) -> f64 {
        (self.faces[face].height(point).abs() - self.faces[face].warp) / self.edge
    }

    fn check_holds(&self, points: &[Vec3], used: &[usize]) -> Result<()> {
        for &vertex in used {
            let point = &points[vertex];
            let face = self.nearest_face(point);
            let distance = self.distance(face, point);
            ensure!(
                self.faces[face].height(point) < 0.0 || distance <= TOLERANCE,
                NotRegular: "the faces are not regular: vertex {vertex} stands {:.1}% of an edge above one, and the limit is 1%",
                100.0 * distance
            );
        }
        Ok(())
    }
}

pub fn find(points: &[Vec3], used: &[usize]) -> Result<Polyhedron> {
    let mut failure = fault!(NotConvex: "all vertices lie in one plane");
    let mut hull = hull::of(points, used);
    // Levelling a finely divided sphere would take seconds.
    if hull.as_ref().is_some_and(|hull| is_ball(points, hull)) {
        return Err(curved());
    }
    for height in BUMPS {
        hull = hull.and_then(|hull| levelled(points, hull, height));
        let Some(hull) = &hull else { break };
        match regular(points, hull).and_then(|shape| shape.check_holds(points, used).map(|()| shape)) {
            Ok(shape) => return Ok(shape),
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

fn curved() -> Error {
    fault!(NotRegular: "the faces are not regular: the surface is curved, with no edge between flat faces")
}

fn is_ball(points: &[Vec3], hull: &Hull) -> bool {
    hull.iter().all(|(&(a, b), &c)| {
        let normal = area_vector(&[points[a], points[b], points[c]]).normalize();
        normal.dot(&points[a]) > TOO_ROUND
    })
}

/// The hull without the vertices that stand less than `height` above their neighbours.
fn levelled(points: &[Vec3], mut hull: Hull, height: f64) -> Option<Hull> {
    loop {
        let mut normals: FxHashMap<usize, Vec3> = FxHashMap::default();
        for (&(a, b), &c) in &hull {
            let [along, across] = [b, c].map(|vertex| points[vertex] - points[a]);
            let normal = along.cross(&across).try_normalize(0.0).unwrap_or_default();
            *normals.entry(a).or_default() += normal * along.angle(&across);
        }
        let mut rise: FxHashMap<usize, f64> = FxHashMap::default();
        for &(a, b) in hull.keys() {
            let least = rise.entry(a).or_insert(f64::MAX);
            *least = least.min((points[a] - points[b]).dot(&normals[&a].normalize()));
        }
        // A corner seems low while a bump is close to it, so of two neighbours only the lower goes.
        let stays = |&(a, b): &(usize, usize)| rise[&a] >= height || (rise[&a], a) > (rise[&b], b);
        let mut kept: Vec<usize> = hull.keys().filter(|edge| stays(edge)).map(|edge| edge.0).collect();
        kept.dedup();
        if kept.len() == rise.len() {
            return Some(hull);
        }
        hull = hull::of(points, &kept)?;
    }
}

/// The hull as a solid, if its faces are regular.
fn regular(points: &[Vec3], hull: &Hull) -> Result<Polyhedron> {
    let length = |(a, b): (usize, usize)| (points[a] - points[b]).norm();
    let bend = |(a, b): (usize, usize)| {
        let normal = |a: usize, b: usize| area_vector(&[points[a], points[b], points[hull[&(a, b)]]]);
        normal(a, b).angle(&normal(b, a)).to_degrees()
    };
    let mut sharp: Vec<f64> = hull.keys().copied().filter(|&edge| bend(edge) > 12.0).map(length).collect();
    sharp.sort_by(f64::total_cmp);
    let edge = *sharp.get(sharp.len() / 2).ok_or_else(curved)?;
    // The angle alone cannot tell a face's diagonals: real edges bend by under 6° on J24 and by less
    // on a large prism, while noise bends a decagon's thin triangles by more. Their length tells.
    let is_diagonal = |a: usize, b: usize| {
        let ends = (a.min(b), a.max(b));
        bend(ends) < if (length(ends) / edge - 1.0).abs() > 0.05 { 12.0 } else { 0.05 }
    };

    let mut faces = Vec::new();
    let mut walked = FxHashSet::default();
    for &(mut a, mut b) in hull.keys().filter(|&&(a, b)| !is_diagonal(a, b)) {
        let mut face = Vec::new();
        while walked.insert((a, b)) {
            face.push(a);
            let mut next = hull[&(a, b)];
            while is_diagonal(b, next) {
                next = hull[&(next, b)];
            }
            a = b;
            b = next;
        }
        if !face.is_empty() {
            faces.push(face);
        }
    }

    let mut sides: Vec<(usize, usize)> = faces.iter().flat_map(|face| edges(face)).collect();
    sides.sort_by(|&one, &other| length(one).total_cmp(&length(other)));
    let [shortest, longest] = [sides[0], sides[sides.len() - 1]];
    let spread = length(longest) / length(shortest) - 1.0;
    ensure!(
        spread <= TOLERANCE,
        NotRegular: "the solid is not regular: edges differ in length by {:.1}%, from {}-{} to {}-{}, and the limit is 1%",
        100.0 * spread,
        shortest.0,
        shortest.1,
        longest.0,
        longest.1
    );
    let surface = Surface::glue(&faces).map_err(|_| curved())?;
    surface.check_shape(points, edge, TOLERANCE)?;
    Ok(Polyhedron {
        map: surface.map,
        faces: faces.into_iter().map(|face| Face::new(points, face)).collect(),
        edge,
    })
}
