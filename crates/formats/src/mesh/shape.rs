//! The nearly regular faces that a set of points spans, if there are any.
//!
//! Rounding lifts points out of edges and faces and makes them vertices of the hull. No one height
//! tells them from corners, since a corner of the 500-gonal prism stands out by less than the
//! tolerance. So ever higher bumps are levelled until what is left passes the check.

use super::edges;
use super::hull::{self, Hull};
use rollatlas_core::limits;
use rollatlas_core::shapes::Precision;
use rollatlas_core::solid::{Surface, Vec3, area_vector, centroid};
use rustc_hash::{FxHashMap, FxHashSet};

/// Heights of bumps, as shares of the radius: from below a corner of the largest prism to a
/// hundredth of a tetrahedron's edge.
const BUMPS: [f64; 7] = [1e-5, 4e-5, 2e-4, 6e-4, 2e-3, 6e-3, 0.017];

/// A hull in the unit ball that holds a ball of this radius is no regular solid's. The roundest solid, the
/// rhombicosidodecahedron, holds one of 0.925.
const TOO_ROUND: f64 = 0.97;

/// Faces whose edges differ by less than this share are always tried as regular ones.
const LEAST_SLACK: f64 = 0.0101;

/// By what share of an `edge` faces may miss being regular and still be tried as such.
pub fn slack(precision: Precision, edge: f64) -> f64 {
    let explained = 2.0 * precision.tolerance.share() + 3.0 * precision.step / edge;
    explained.clamp(LEAST_SLACK, 2.0 * limits::TOLERANCE)
}

/// How far a point may stray from a face, in a solid with these edges.
pub fn allowed_height(edges: impl Iterator<Item = Vec3> + Clone, precision: Precision) -> f64 {
    let shortest = edges.clone().map(|edge| edge.norm()).fold(f64::MAX, f64::min);
    let precision = precision.with_sides(edges);
    2.0 * precision.tolerance.share() * shortest
        + if precision.may_be_exact() { 0.0 } else { precision.side_error }
}

pub struct Polyhedron {
    pub faces: Vec<Face>,
    /// The length of the longest edge.
    pub edge: f64,
    /// The share of that by which points may stray from a face.
    pub tolerance: f64,
}

pub struct Face {
    pub vertices: Vec<usize>,
    pub centre: Vec3,
    pub normal: Vec3,
    /// How far its own corners are from its plane.
    pub warp: f64,
}

impl Face {
    pub fn new(points: &[Vec3], vertices: Vec<usize>) -> Face {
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
    pub fn new(points: &[Vec3], faces: Vec<Vec<usize>>, precision: Precision) -> Polyhedron {
        let sides: Vec<Vec3> =
            faces.iter().flat_map(|face| edges(face)).map(|(a, b)| points[b] - points[a]).collect();
        let edge = sides.iter().map(Vec3::norm).fold(0.0, f64::max);
        let tolerance = allowed_height(sides.into_iter(), precision) / edge;
        Polyhedron { faces: faces.into_iter().map(|face| Face::new(points, face)).collect(), edge, tolerance }
    }

    /// Whether no face is bent by more than the tolerance.
    pub fn is_flat(&self) -> bool {
        self.faces.iter().all(|face| face.warp <= self.tolerance * self.edge)
    }

    /// The face that a point is highest above, or least deep below.
    pub fn nearest_face(&self, point: &Vec3) -> usize {
        let heights = self.faces.iter().map(|face| face.height(point)).enumerate();
        heights.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(face, _)| face)
    }

    /// How far a point is above or below a face, in edges.
    pub fn distance(&self, face: usize, point: &Vec3) -> f64 {
        (self.faces[face].height(point).abs() - self.faces[face].warp) / self.edge
    }

    /// Whether no vertex stands above a face by more than the tolerance.
    pub fn holds(&self, points: &[Vec3], used: &[usize]) -> bool {
        used.iter().map(|&vertex| &points[vertex]).all(|point| {
            let face = self.nearest_face(point);
            self.faces[face].height(point) < 0.0 || self.distance(face, point) <= self.tolerance
        })
    }
}

pub fn find_regular(
    points: &[Vec3],
    used: &[usize],
    hull: &Hull,
    precision: Precision,
) -> Option<Polyhedron> {
    // Levelling a finely divided sphere would take seconds.
    if is_ball(points, hull) {
        return None;
    }
    let mut hull = hull.clone();
    for height in BUMPS {
        hull = levelled(points, hull, height)?;
        if let Some(found) = regular(points, &hull, precision).filter(|shape| shape.holds(points, used)) {
            return Some(found);
        }
    }
    None
}

pub fn is_ball(points: &[Vec3], hull: &Hull) -> bool {
    hull.iter().all(|(&(a, b), &c)| {
        let normal = area_vector(&[points[a], points[b], points[c]]).normalize();
        normal.dot(&points[a]) > TOO_ROUND
    })
}

/// The hull without the vertices that stand less than `height` above their neighbours.
pub fn levelled(points: &[Vec3], mut hull: Hull, height: f64) -> Option<Hull> {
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

/// The hull's faces, if they are nearly regular.
fn regular(points: &[Vec3], hull: &Hull, precision: Precision) -> Option<Polyhedron> {
    let length = |(a, b): (usize, usize)| (points[a] - points[b]).norm();
    let bend = |(a, b): (usize, usize)| {
        let normal = |a: usize, b: usize| area_vector(&[points[a], points[b], points[hull[&(a, b)]]]);
        normal(a, b).angle(&normal(b, a)).to_degrees()
    };
    let mut sharp: Vec<f64> = hull.keys().copied().filter(|&edge| bend(edge) > 12.0).map(length).collect();
    sharp.sort_by(f64::total_cmp);
    let edge = *sharp.get(sharp.len() / 2)?;
    // The angle alone cannot tell a face's diagonals: real edges bend by under 6° on J24 and by less
    // on a large prism, while noise bends a decagon's thin triangles by more. Their length tells.
    let is_diagonal = |a: usize, b: usize| {
        let ends = (a.min(b), a.max(b));
        bend(ends) < if (length(ends) / edge - 1.0).abs() > 0.05 { 12.0 } else { 0.05 }
    };

    let faces = merged(hull, is_diagonal);
    let lengths = || faces.iter().flat_map(|face| edges(face)).map(length);
    let slack = slack(precision, edge);
    if lengths().fold(0.0, f64::max) / lengths().fold(f64::MAX, f64::min) - 1.0 > slack {
        return None;
    }
    Surface::glue(&faces).ok()?.check_shape(points, edge, slack).ok()?;
    Some(Polyhedron::new(points, faces, precision))
}

/// The faces that the hull's triangles form, once they are joined across diagonals.
pub fn merged(hull: &Hull, is_diagonal: impl Fn(usize, usize) -> bool) -> Vec<Vec<usize>> {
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
    faces
}
