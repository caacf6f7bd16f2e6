//! Exact isometries of a tiling without octagons, whose edges have twelve directions.
//!
//! Points lie in Z[ω], ω = exp(iπ/6), and an edge has length six, so that the centres of tiles and
//! edges are points too. A chamber's *frame* is the isometry that takes the standard chamber to it:
//! the one with its vertex at 0, its edge along the x axis and its tile above.

use std::array;
use std::ops::{Add, Mul, Sub};

const EDGE_LENGTH: i64 = 6;

/// The coefficients of 1, ω, ω² and ω³.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Vector(pub [i64; 4]);

/// The powers of ω, by ω⁴ = ω² − 1.
const POWERS: [Vector; 12] = {
    let mut powers = [Vector([1, 0, 0, 0]); 12];
    let mut n = 1;
    while n < 12 {
        let [a, b, c, d] = powers[n - 1].0;
        powers[n] = Vector([-d, a, b + d, c]);
        n += 1;
    }
    powers
};

impl Vector {
    pub const ZERO: Vector = Vector([0; 4]);
    /// The middle of the standard chamber's edge.
    pub const EDGE_CENTRE: Vector = Vector([EDGE_LENGTH / 2, 0, 0, 0]);

    /// The centre of the standard chamber's tile: the mean of its corners.
    pub fn tile_centre(sides: u8) -> Vector {
        let mut corner = Vector::ZERO;
        let mut sum = Vector::ZERO;
        for &direction in POWERS.iter().step_by(usize::from(12 / sides)) {
            corner = corner + direction * EDGE_LENGTH;
            sum = sum + corner;
        }
        Vector(sum.0.map(|coefficient| coefficient / i64::from(sides)))
    }

    /// Twice the signed area of the parallelogram, as a and b in a + b√3.
    pub fn cross(self, other: Vector) -> [i64; 2] {
        let minor = |i: usize, j: usize| self.0[i] * other.0[j] - self.0[j] * other.0[i];
        [minor(0, 1) + minor(1, 2) + minor(2, 3) + 2 * minor(0, 3), minor(0, 2) + minor(1, 3)]
    }
}

impl Add for Vector {
    type Output = Vector;
    fn add(self, other: Vector) -> Vector {
        Vector(array::from_fn(|i| self.0[i] + other.0[i]))
    }
}

impl Sub for Vector {
    type Output = Vector;
    fn sub(self, other: Vector) -> Vector {
        Vector(array::from_fn(|i| self.0[i] - other.0[i]))
    }
}

impl Mul<i64> for Vector {
    type Output = Vector;
    fn mul(self, factor: i64) -> Vector {
        Vector(self.0.map(|coefficient| coefficient * factor))
    }
}

/// An isometry that fixes 0: a flip in the x axis or none, and then a turn by twelfths.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Linear {
    pub turn: u8,
    pub flip: bool,
}

impl Linear {
    pub const IDENTITY: Linear = Linear { turn: 0, flip: false };

    /// The frames of the standard chamber's images under s1 and s2.
    pub fn round_vertex(sides: u8) -> [Linear; 2] {
        [Linear { turn: 6 - 12 / sides, flip: true }, Linear { turn: 0, flip: true }]
    }

    pub fn inverse(self) -> Linear {
        if self.flip || self.turn == 0 { self } else { Linear { turn: 12 - self.turn, flip: false } }
    }
}

impl Mul for Linear {
    type Output = Linear;
    fn mul(self, first: Linear) -> Linear {
        let turn = self.turn + if self.flip { 12 - first.turn } else { first.turn };
        Linear { turn: if turn >= 12 { turn - 12 } else { turn }, flip: self.flip != first.flip }
    }
}

impl Mul<Vector> for Linear {
    type Output = Vector;
    fn mul(self, Vector([a, b, c, d]): Vector) -> Vector {
        let [a, b, c, d] = if self.flip { [a + c, b, -c, -b - d] } else { [a, b, c, d] };
        let turned = Vector(match self.turn % 6 {
            0 => [a, b, c, d],
            1 => [-d, a, b + d, c],
            2 => [-c, -d, a + c, b + d],
            3 => [-b - d, -c, b, a + c],
            4 => [-a - c, -b - d, a, b],
            _ => [-b, -a - c, -d, a],
        });
        if self.turn < 6 { turned } else { Vector::ZERO - turned }
    }
}

/// The map x ↦ `linear` x + `shift`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Isometry {
    pub linear: Linear,
    pub shift: Vector,
}

impl Isometry {
    /// The isometry with this linear part that takes one point to another.
    pub fn taking(from: Vector, to: Vector, linear: Linear) -> Isometry {
        Isometry { linear, shift: to - linear * from }
    }

    /// Given a chamber's frame, that of its image under s0.
    pub fn along_edge(self) -> Isometry {
        Isometry {
            linear: self.linear * Linear { turn: 6, flip: true },
            shift: self.shift + POWERS[usize::from(self.linear.turn)] * EDGE_LENGTH,
        }
    }
}

#[test]
fn linear_maps_permute_the_directions_as_they_compose() {
    let all = || (0..12).flat_map(|turn| [false, true].map(|flip| Linear { turn, flip }));
    for outer in all() {
        assert_eq!(outer * outer.inverse(), Linear::IDENTITY);
        for inner in all() {
            assert_eq!(outer * POWERS[usize::from(inner.turn)], POWERS[usize::from((outer * inner).turn)]);
        }
    }
}
