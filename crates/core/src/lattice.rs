//! Sublattices of Z², kept exactly in Hermite normal form.
//!
//! The thesis (section 4.4) keeps the two shortest independent vectors that it meets, which
//! can generate a proper sublattice. Here every vector is folded in by Euclid's algorithm.

use num_integer::gcd;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

/// A translation by whole periods of a tiling.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Shift(
    /// Steps along the period's first vector.
    pub i32,
    /// Steps along its second.
    pub i32,
);

impl Shift {
    /// No translation.
    pub const ZERO: Shift = Shift(0, 0);
}

/// The signed area of their parallelogram, in periods.
pub(crate) fn cross(u: Shift, v: Shift) -> i64 {
    i64::from(u.0) * i64::from(v.1) - i64::from(u.1) * i64::from(v.0)
}

impl Add for Shift {
    type Output = Shift;
    fn add(self, other: Shift) -> Shift {
        Shift(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Shift {
    type Output = Shift;
    fn sub(self, other: Shift) -> Shift {
        Shift(self.0 - other.0, self.1 - other.1)
    }
}

impl Neg for Shift {
    type Output = Shift;
    fn neg(self) -> Shift {
        Shift::ZERO - self
    }
}

impl Mul<i32> for Shift {
    type Output = Shift;
    fn mul(self, factor: i32) -> Shift {
        Shift(self.0 * factor, self.1 * factor)
    }
}

impl fmt::Display for Shift {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({},{})", self.0, self.1)
    }
}

/// The lattice with rows (a, b) and (0, d): a, d ≥ 0, b = 0 if a = 0, and 0 ≤ b < d if d > 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "Vec<Shift>", from = "Vec<Shift>")]
pub struct Lattice {
    a: i64,
    b: i64,
    d: i64,
}

impl Lattice {
    /// All of Z².
    pub(crate) const WHOLE: Lattice = Lattice { a: 1, b: 0, d: 1 };

    /// Grows the lattice so that it holds `vector`.
    pub fn include(&mut self, vector: Shift) {
        if self.index() == Some(1) {
            return;
        }
        let mut x = i64::from(vector.0);
        let mut y = i64::from(vector.1);
        while x != 0 {
            let times = self.a / x;
            (self.a, self.b, x, y) = (x, y, self.a - times * x, self.b - times * y);
        }
        if self.a < 0 {
            self.a = -self.a;
            self.b = -self.b;
        }
        self.d = gcd(self.d as u64, y.unsigned_abs()) as i64;
        if self.d > 0 {
            self.b = self.b.rem_euclid(self.d);
        }
    }

    /// 0, 1 or 2.
    pub fn rank(&self) -> usize {
        usize::from(self.a > 0) + usize::from(self.d > 0)
    }

    /// The number of cosets, if it is finite.
    pub fn index(&self) -> Option<u64> {
        (self.rank() == 2).then_some((self.a * self.d) as u64)
    }

    /// The one vector that stands for `vector`'s coset.
    pub fn reduce(&self, vector: Shift) -> Shift {
        let mut x = i64::from(vector.0);
        let mut y = i64::from(vector.1);
        if self.a > 0 {
            let times = x.div_euclid(self.a);
            x -= times * self.a;
            y -= times * self.b;
        }
        if self.d > 0 {
            y = y.rem_euclid(self.d);
        }
        Shift(x as i32, y as i32)
    }

    /// Whether `vector` is one of its translations.
    pub fn contains(&self, vector: Shift) -> bool {
        self.reduce(vector) == Shift::ZERO
    }

    /// For a lattice of rank 2: the vector that stands for each coset, in the order of their numbers.
    pub fn cosets(&self) -> Option<Vec<Shift>> {
        let row = |x| (0..self.d as i32).map(move |y| Shift(x, y));
        (self.rank() == 2).then(|| (0..self.a as i32).flat_map(row).collect())
    }

    /// For a lattice of rank 2: the coset of `vector`, as a number below the index.
    pub(crate) fn coset_number(&self, vector: Shift) -> usize {
        self.number_of_reduced(self.reduce(vector))
    }

    /// The [`coset_number`](Lattice::coset_number) of a vector that is reduced already.
    pub(crate) fn number_of_reduced(&self, Shift(x, y): Shift) -> usize {
        x as usize * self.d as usize + y as usize
    }

    /// The non-zero rows of the normal form.
    pub fn basis(&self) -> Vec<Shift> {
        self.rows().collect()
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = Shift> + use<> {
        let rows = [Shift(self.a as i32, self.b as i32), Shift(0, self.d as i32)];
        rows.into_iter().filter(|&row| row != Shift::ZERO)
    }
}

impl FromIterator<Shift> for Lattice {
    fn from_iter<I: IntoIterator<Item = Shift>>(vectors: I) -> Self {
        let mut lattice = Lattice::default();
        for vector in vectors {
            lattice.include(vector);
        }
        lattice
    }
}

impl From<Vec<Shift>> for Lattice {
    fn from(generators: Vec<Shift>) -> Lattice {
        generators.into_iter().collect()
    }
}

impl From<Lattice> for Vec<Shift> {
    fn from(lattice: Lattice) -> Vec<Shift> {
        lattice.basis()
    }
}

impl fmt::Display for Lattice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (i, row) in self.rows().enumerate() {
            write!(f, "{}{row}", if i > 0 { " " } else { "" })?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_two_shortest_vectors_need_not_be_a_basis() {
        let shortest = [Shift(2, 0), Shift(0, 2)];
        assert_eq!(Lattice::from_iter(shortest).index(), Some(4));
        assert_eq!(Lattice::from_iter(shortest.into_iter().chain([Shift(3, 3)])).index(), Some(2));
    }

    #[test]
    fn the_form_ignores_order_and_its_index_is_the_gcd_of_the_minors() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let mut vectors: Vec<_> =
                (0..rng.usize(..5)).map(|_| Shift(rng.i32(-6..7), rng.i32(-6..7))).collect();
            let lattice: Lattice = vectors.iter().copied().collect();
            let minors = vectors.iter().flat_map(|u| vectors.iter().map(move |v| u.0 * v.1 - u.1 * v.0));
            assert_eq!(lattice.index().unwrap_or(0), minors.fold(0, |g, m| gcd(g, m.unsigned_abs().into())));
            let point = Shift(rng.i32(-20..20), rng.i32(-20..20));
            assert!(vectors.iter().all(|&v| lattice.reduce(point + v) == lattice.reduce(point)));
            rng.shuffle(&mut vectors);
            assert_eq!(lattice, vectors.into_iter().map(|v| -v).collect());
        }
    }
}
