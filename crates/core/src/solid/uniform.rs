//! Platonic and Archimedean solids by Wythoff's construction: the orbit of one point under
//! the reflection group [p, 3], or for a snub solid under its rotations.

use super::Vec3;
use nalgebra::Matrix3;
use std::f64::consts::PI;

/// The images of `seeds` under the group that `generators` generate.
pub fn orbit(seeds: &[Vec3], generators: &[Matrix3<f64>]) -> Vec<Vec3> {
    let mut points = seeds.to_vec();
    let mut read = 0;
    while let Some(&point) = points.get(read) {
        read += 1;
        for image in generators.iter().map(|generator| generator * point) {
            if points.iter().all(|known| (known - image).norm() > 1e-6) {
                points.push(image);
            }
        }
    }
    points
}

pub fn reflection(normal: Vec3) -> Matrix3<f64> {
    Matrix3::identity() - 2.0 * normal * normal.transpose()
}

/// Unit normals of three mirrors that meet at π/p, π/3 and π/2.
fn mirrors(p: u32) -> [Vec3; 3] {
    let cos = (PI / f64::from(p)).cos();
    [Vec3::x(), Vec3::new(-cos, (0.75 - cos * cos).sqrt(), -0.5), Vec3::z()]
}

/// The point at the given distances from the mirrors.
fn point_at([a, b, c]: [Vec3; 3], distances: [f64; 3]) -> Vec3 {
    (distances[0] * b.cross(&c) + distances[1] * c.cross(&a) + distances[2] * a.cross(&b))
        / a.dot(&b.cross(&c))
}

/// The solid whose Coxeter diagram has the given nodes ringed.
pub fn wythoff(p: u32, ringed: [u8; 3]) -> Vec<Vec3> {
    orbit(&[point_at(mirrors(p), ringed.map(|ring| f64::from(ring) / 2.0))], &mirrors(p).map(reflection))
}

/// The snub solid: each of the three rotations must move the seed by one edge.
pub fn snub(p: u32) -> Vec<Vec3> {
    let [a, b, c] = mirrors(p).map(reflection);
    let rotations = [a * b, b * c, c * a];
    let mut seed = point_at(mirrors(p), [0.3; 3]);
    for _ in 0..20 {
        // Newton's method on |Mx|² = 1 for each M = rotation − identity.
        let moves = rotations.map(|rotation| rotation - Matrix3::identity());
        let gradients = moves.map(|m| 2.0 * m.transpose() * m * seed);
        seed -= point_at(gradients, moves.map(|m| (m * seed).norm_squared() - 1.0));
    }
    orbit(&[seed], &rotations)
}
