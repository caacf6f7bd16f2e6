//! Exact positions. Every edge points in one of 24 directions, so every vertex lies in Z[ζ],
//! ζ = exp(2πi/24), where equality needs no tolerance.

use crate::lattice::Shift;
use crate::shapes::Vec2;
use std::array;
use std::ops::{Add, Mul, Sub};

pub const FULL_TURN: u8 = 24;
pub const HALF_TURN: u8 = 12;

/// The left turn between two sides of a tile, in 24ths.
pub fn exterior_angle(sides: usize) -> u8 {
    FULL_TURN / sides as u8
}

/// The unit vector in a direction, from a table so that it is the same on every platform.
fn unit(direction: u8) -> Vec2 {
    const QUADRANT: [f64; 7] = [
        1.0,
        0.965_925_826_289_068_3,
        0.866_025_403_784_438_6,
        std::f64::consts::FRAC_1_SQRT_2,
        0.5,
        0.258_819_045_102_520_8,
        0.0,
    ];
    const COSINES: [f64; 24] = {
        let mut cosines = [0.0; 24];
        let mut direction = 0;
        while direction < 24 {
            let angle = if direction <= 12 { direction } else { 24 - direction };
            cosines[direction] = if angle <= 6 { QUADRANT[angle] } else { -QUADRANT[12 - angle] };
            direction += 1;
        }
        cosines
    };
    Vec2::new(COSINES[usize::from(direction % FULL_TURN)], COSINES[usize::from((direction + 18) % FULL_TURN)])
}

/// The corners of a tile, from its corner 0 and the direction of its side 0.
pub fn polygon(mut corner: Vec2, direction: u8, sides: usize) -> Vec<Vec2> {
    let step = |side: usize| {
        let here = corner;
        corner += unit(direction + side as u8 * exterior_angle(sides));
        here
    };
    (0..sides).map(step).collect()
}

/// The vector from a tile's corner 0 to its centre.
pub fn to_centre(direction: u8, sides: usize) -> Vec2 {
    let turn = unit(exterior_angle(sides));
    (unit(direction) + unit(direction + 6) * (1.0 + turn.x) / turn.y) / 2.0
}

/// The area of a tile with edges of length 1.
pub fn tile_area(sides: usize) -> f64 {
    sides as f64 * to_centre(0, sides).y / 2.0
}

/// The vector in terms of a basis.
pub fn coordinates([u, v]: [Vec2; 2], vector: Vec2) -> Vec2 {
    Vec2::new(vector.perp(&v), u.perp(&vector)) / u.perp(&v)
}

/// Gauss's reduction of an exact basis; `embed` only chooses the steps, `subtract` takes them.
pub fn gauss_reduce<T: Copy>(
    [mut u, mut v]: [T; 2],
    embed: impl Fn(T) -> Vec2,
    subtract: impl Fn(T, T, i64) -> T,
) -> [T; 2] {
    loop {
        v = subtract(v, u, (embed(u).dot(&embed(v)) / embed(u).norm_squared()).round() as i64);
        if embed(v).norm_squared() > embed(u).norm_squared() * (1.0 - 1e-9) {
            return [u, v];
        }
        (u, v) = (v, u);
    }
}

/// The coefficients of 1, ζ, …, ζ⁷.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Point(pub [i64; 8]);

/// The powers of ζ, by ζ⁸ = ζ⁴ − 1.
const POWERS: [Point; 24] = {
    let mut powers = [Point([0; 8]); 24];
    let mut n = 0;
    while n < 24 {
        let power = n % 12;
        let sign = if n < 12 { 1 } else { -1 };
        if power < 8 {
            powers[n].0[power] = sign;
        } else {
            powers[n].0[power - 4] = sign;
            powers[n].0[power - 8] = -sign;
        }
        n += 1;
    }
    powers
};

impl Point {
    /// The unit vector in this direction, in 24ths of a turn.
    pub fn unit(direction: u8) -> Point {
        POWERS[usize::from(direction % FULL_TURN)]
    }

    pub(super) fn is_zero(self) -> bool {
        self.0.iter().fold(0, |bits, coefficient| bits | coefficient) == 0
    }

    /// Its coordinates in the plane.
    pub fn embed(self) -> Vec2 {
        self.0.iter().zip(0..).map(|(&times, power)| unit(power) * times as f64).sum()
    }
}

impl Add for Point {
    type Output = Point;
    fn add(self, other: Point) -> Point {
        Point(array::from_fn(|i| self.0[i] + other.0[i]))
    }
}

impl Sub for Point {
    type Output = Point;
    fn sub(self, other: Point) -> Point {
        Point(array::from_fn(|i| self.0[i] - other.0[i]))
    }
}

impl Mul<i64> for Point {
    type Output = Point;
    fn mul(self, factor: i64) -> Point {
        Point(self.0.map(|coefficient| coefficient * factor))
    }
}

pub(super) fn translation([u, v]: [Vec2; 2], shift: Shift) -> Vec2 {
    u * f64::from(shift.0) + v * f64::from(shift.1)
}

pub(super) fn nearest_shift(vectors: [Vec2; 2], vector: Vec2) -> Shift {
    let periods = coordinates(vectors, vector);
    Shift(periods.x.round() as i32, periods.y.round() as i32)
}

#[test]
fn exact_and_approximate_directions_agree() {
    for direction in 0..FULL_TURN {
        let (sin, cos) = (f64::from(direction) * 15.0).to_radians().sin_cos();
        assert!((Point::unit(direction).embed() - Vec2::new(cos, sin)).norm() < 1e-14);
    }
}
