//! The convex hull of points in the unit ball, by Quickhull (Barber, Dobkin and Huhdanpaa, 1996).
//! Points are rounded to a fine grid, so every test of a side is exact, however many are coplanar.

use super::edges;
use nalgebra::Vector3;
use rollatlas_core::solid::Vec3;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, BinaryHeap};

/// Steps of the grid in a unit: few enough that a determinant of differences fits in 128 bits.
const GRID: f64 = (1u64 << 38) as f64;
/// Bounds the work on a curved surface. Far points go first, and the caller checks those left out.
const MOST_VERTICES: usize = 32 * rollatlas_core::limits::PRISM_ORDER;

/// A closed surface of triangles: each edge, counter-clockwise from outside, with the third vertex.
pub type Hull = BTreeMap<(usize, usize), usize>;

fn on_grid(point: &Vec3) -> Vector3<i128> {
    point.map(|x| i128::from((x * GRID) as i64))
}

struct Facet {
    vertices: [usize; 3],
    normal: Vector3<i128>,
    offset: i128,
    /// The points that wait above this facet.
    above: Vec<usize>,
}

impl Facet {
    fn new(points: &[Vec3], vertices: [usize; 3]) -> Facet {
        let [a, b, c] = vertices.map(|vertex| on_grid(&points[vertex]));
        let normal = (b - a).cross(&(c - a));
        Facet { vertices, normal, offset: normal.dot(&a), above: Vec::new() }
    }

    /// The height of a point above the facet, times the normal's length.
    fn volume(&self, point: &Vec3) -> i128 {
        self.normal.dot(&on_grid(point)) - self.offset
    }
}

struct Growth<'a> {
    points: &'a [Vec3],
    facets: Vec<Facet>,
    /// The facet on the left of each edge of the present hull.
    left_of: FxHashMap<(usize, usize), usize>,
    /// For each facet with points above it: the greatest height, that point, and the facet.
    farthest: BinaryHeap<(u64, usize, usize)>,
}

impl Growth<'_> {
    fn add_facet(&mut self, vertices: [usize; 3], waiting: &mut Vec<usize>) {
        let number = self.facets.len();
        let mut facet = Facet::new(self.points, vertices);
        facet.above = waiting.extract_if(.., |point| facet.volume(&self.points[*point]) > 0).collect();
        let volumes = facet.above.iter().map(|&point| (facet.volume(&self.points[point]), point));
        if let Some((volume, point)) = volumes.max() {
            let height = volume as f64 / facet.normal.map(|x| x as f64).norm();
            self.farthest.push((height as u64, point, number));
        }
        self.left_of.extend(edges(&vertices).map(|edge| (edge, number)));
        self.facets.push(facet);
    }

    /// Replaces the facets that `point` sees, of which `first` is one, by a cone over their horizon.
    fn add_point(&mut self, point: usize, first: usize) {
        let mut seen = FxHashSet::from_iter([first]);
        let mut stack = vec![first];
        let mut horizon = Vec::new();
        let mut waiting = Vec::new();
        while let Some(facet) = stack.pop() {
            waiting.extend(std::mem::take(&mut self.facets[facet].above));
            for (a, b) in edges(&self.facets[facet].vertices) {
                let neighbour = self.left_of[&(b, a)];
                if self.facets[neighbour].volume(&self.points[point]) <= 0 {
                    horizon.push([a, b, point]);
                } else if seen.insert(neighbour) {
                    stack.push(neighbour);
                }
            }
        }
        for edge in seen.iter().flat_map(|&facet| edges(&self.facets[facet].vertices)) {
            self.left_of.remove(&edge);
        }
        for vertices in horizon {
            self.add_facet(vertices, &mut waiting);
        }
    }
}

/// The hull of the chosen points, or of [`MOST_VERTICES`] of them, unless they lie in one plane.
pub fn of(points: &[Vec3], chosen: &[usize]) -> Option<Hull> {
    let farthest = |distance: &dyn Fn(&Vec3) -> f64| {
        chosen.iter().copied().max_by(|&i, &j| distance(&points[i]).total_cmp(&distance(&points[j])))
    };
    let a = farthest(&|point| point.norm())?;
    let b = farthest(&|point| (point - points[a]).norm())?;
    let c = farthest(&|point| (point - points[a]).cross(&(points[b] - points[a])).norm())?;
    let base = Facet::new(points, [a, b, c]);
    let d = farthest(&|point| base.volume(point).abs() as f64)?;
    let [a, b] = match base.volume(&points[d]) {
        0 => return None,
        ..0 => [a, b],
        _ => [b, a],
    };

    let mut growth =
        Growth { points, facets: Vec::new(), left_of: FxHashMap::default(), farthest: BinaryHeap::new() };
    let mut waiting = chosen.to_vec();
    for vertices in [[a, b, c], [b, a, d], [c, b, d], [a, c, d]] {
        growth.add_facet(vertices, &mut waiting);
    }
    let mut count = 4;
    while let Some((_, point, facet)) = growth.farthest.pop().filter(|_| count < MOST_VERTICES) {
        // A facet that has been replaced has given its points away.
        if !growth.facets[facet].above.is_empty() {
            growth.add_point(point, facet);
            count += 1;
        }
    }
    let third = |(&(a, b), &facet): (&(usize, usize), &usize)| {
        ((a, b), growth.facets[facet].vertices.iter().sum::<usize>() - a - b)
    };
    Some(growth.left_of.iter().map(third).collect())
}
