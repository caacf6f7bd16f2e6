//! The Johnson solids that no cutting and joining of uniform solids gives.
//!
//! J84 to J90 start from a sketch, two digits for each orbit of vertices, and are solved for
//! unit edges and square squares. J91 and J92 have closed forms in the golden ratio.

use super::assemble::PHI;
use super::uniform::{orbit, reflection, wythoff};
use super::{Vec3, area_vector, hull};
use nalgebra::Rotation3;
use std::f64::consts::{SQRT_2, TAU};

/// Enough for the slowest sketch to settle to the last digit.
const SWEEPS: usize = 10_000;

/// The symmetry of a sketch, about the z axis.
#[derive(Clone, Copy)]
pub enum Symmetry {
    /// Two perpendicular mirrors.
    C2v,
    /// The symmetry of an antiprism of this order.
    Dnd(u32),
}

pub fn solve(symmetry: Symmetry, sketch: &[[f64; 3]]) -> Vec<Vec3> {
    let second = match symmetry {
        Symmetry::C2v => reflection(Vec3::x()),
        Symmetry::Dnd(n) => {
            reflection(Vec3::z())
                * Rotation3::from_axis_angle(&Vec3::z_axis(), TAU / f64::from(2 * n)).matrix()
        }
    };
    let seeds: Vec<Vec3> = sketch.iter().map(|&point| point.into()).collect();
    let mut points = orbit(&seeds, &[reflection(Vec3::y()), second]);
    let Frame { bars, squares } = Frame::of(&points);
    // Kaczmarz's method: meet each condition in turn. The frame is rigid, so this converges.
    for _ in 0..SWEEPS {
        for &(i, j, length) in &bars {
            let bar = points[j] - points[i];
            let excess = bar * (1.0 - length / bar.norm());
            points[i] += excess / 2.0;
            points[j] -= excess / 2.0;
        }
        for &[a, b, c, d] in &squares {
            let warp = (points[a] + points[b] - points[c] - points[d]) / 4.0;
            points[a] -= warp;
            points[b] -= warp;
            points[c] += warp;
            points[d] += warp;
        }
    }
    points
}

/// The conditions that a sketch stands for.
struct Frame {
    /// Two vertices and their distance: the edges, and the diagonals of the squares.
    bars: Vec<(usize, usize, f64)>,
    /// The ends of two diagonals, which must bisect each other.
    squares: Vec<[usize; 4]>,
}

impl Frame {
    fn of(points: &[Vec3]) -> Frame {
        let pairs_at = |length: f64| -> Vec<(usize, usize)> {
            let pairs = (0..points.len()).flat_map(|i| (0..i).map(move |j| (i, j)));
            pairs.filter(|&(i, j)| ((points[i] - points[j]).norm() - length).abs() < 0.03).collect()
        };
        let mut bars: Vec<_> = pairs_at(1.0).into_iter().map(|(i, j)| (i, j, 1.0)).collect();
        let diagonals = pairs_at(SQRT_2);
        let mut squares = Vec::new();
        for (&(a, b), &(c, d)) in diagonals.iter().flat_map(|p| diagonals.iter().map(move |q| (p, q))) {
            if a != c && (points[a] + points[b] - points[c] - points[d]).norm() < 0.05 {
                bars.push((a, b, SQRT_2));
                squares.push([a, b, c, d]);
            }
        }
        Frame { bars, squares }
    }
}

/// The bilunabirotunda, J91.
pub fn bilunabirotunda() -> Vec<Vec3> {
    let seeds =
        [[1.0, 0.0, PHI * PHI], [PHI, 1.0, 1.0], [0.0, PHI, 0.0]].map(|point| Vec3::from(point) / 2.0);
    orbit(&seeds, &[Vec3::x(), Vec3::y(), Vec3::z()].map(reflection))
}

/// The triangular hebesphenorotunda, J92: an icosidodecahedron above the equator of a triangle,
/// on a unit hexagon in the plane of that equator.
pub fn hebesphenorotunda() -> Vec<Vec3> {
    let whole = wythoff(5, [0, 1, 0]);
    let triangle = hull::faces(&whole).into_iter().find(|face| face.len() == 3).expect("it has twenty");
    let up = area_vector(&triangle.iter().map(|&i| whole[i]).collect::<Vec<_>>()).normalize();
    let upper = whole.into_iter().filter(|point| point.dot(&up) > -1e-6);
    upper.map(|point| if point.dot(&up) < 1e-6 { point / PHI } else { point }).collect()
}
