//! The symmetries that an unfinished symbol has shown so far.
//!
//! Each gluing that closes a loop, and each star with a symmetry of its own, gives an isometry of
//! the tiling. They generate a subgroup of its wallpaper group. Once that has two independent
//! translations it is the whole group, because a connected part of a flat orbifold carries either
//! all of its fundamental group or a subgroup with at most one. Then the symbol's area is known.

use super::isometry::{Isometry, Linear, Vector};
use std::ops::{Add, Sub};

/// An area a + b√3, in 24ths of a square tile. No tile has a negative part.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Area(pub i64, pub i64);

impl Area {
    pub fn of_chamber(sides: u32) -> Area {
        match sides {
            3 => Area(0, 1),
            4 => Area(3, 0),
            6 => Area(0, 3),
            // A dodecagon is a hexagon, six squares and six triangles.
            _ => Area(6, 3),
        }
    }

    /// A measure in which all vertices of squares and triangles are equal.
    pub fn weight(self) -> i64 {
        self.0 + 2 * self.1
    }
}

impl Add for Area {
    type Output = Area;
    fn add(self, other: Area) -> Area {
        Area(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Area {
    type Output = Area;
    fn sub(self, other: Area) -> Area {
        Area(self.0 - other.0, self.1 - other.1)
    }
}

/// A lattice of rank at most two, in echelon form.
#[derive(Clone, Copy, Default)]
struct Translations {
    rank: usize,
    rows: [Vector; 2],
    /// Where each row has its first coefficient that is not zero.
    pivots: [usize; 2],
}

impl Translations {
    fn contains(&self, mut vector: Vector) -> bool {
        for (&row, &pivot) in self.rows.iter().zip(&self.pivots).take(self.rank) {
            vector = vector - row * (vector.0[pivot] / row.0[pivot]);
        }
        vector == Vector::ZERO
    }

    /// Fails if the rank would be three.
    fn include(&mut self, mut vector: Vector) -> Option<()> {
        for place in 0..2 {
            let Some(pivot) = vector.0.iter().position(|&coefficient| coefficient != 0) else { break };
            if place == self.rank || pivot < self.pivots[place] {
                (self.rank < 2).then_some(())?;
                self.rank += 1;
                self.rows[1] = self.rows[0];
                self.pivots[1] = self.pivots[0];
                self.rows[place] = vector;
                self.pivots[place] = pivot;
                return Some(());
            }
            let row = &mut self.rows[place];
            let pivot = self.pivots[place];
            while vector.0[pivot] != 0 {
                (*row, vector) = (vector, *row - vector * (row.0[pivot] / vector.0[pivot]));
            }
        }
        (vector == Vector::ZERO).then_some(())
    }
}

/// A group whose rotations of highest order include those about 0. They, the translations and at
/// most one reflection or glide generate it.
#[derive(Clone, Copy)]
pub struct Subgroup {
    order: u8,
    /// The turns of the rotations, as bits.
    turns: u16,
    reversal: Option<Isometry>,
    translations: Translations,
    /// The area of a fundamental domain, once the group is whole.
    pub area: Option<Area>,
}

impl Subgroup {
    pub fn of_rotation(order: u8) -> Subgroup {
        Subgroup {
            order,
            turns: (0..order).fold(0, |turns, times| turns | 1 << (12 / order * times)),
            reversal: None,
            translations: Translations::default(),
            area: None,
        }
    }

    /// Whether an isometry with this linear part could join without bringing a new rotation.
    pub fn admits(&self, linear: Linear) -> bool {
        let turn = match (linear.flip, self.reversal) {
            (false, _) => linear.turn,
            (true, Some(reversal)) => (linear * reversal.linear).turn,
            (true, None) => return self.area.is_none(),
        };
        self.turns >> turn & 1 == 1
    }

    /// The translation by which an admitted isometry differs from a member, unless it is the first
    /// that reverses the plane.
    fn excess(&self, isometry: Isometry) -> Option<Vector> {
        if isometry.linear.flip { Some(isometry.shift - self.reversal?.shift) } else { Some(isometry.shift) }
    }

    /// Whether an admitted isometry is a member.
    pub fn contains(&self, isometry: Isometry) -> bool {
        self.excess(isometry).is_some_and(|shift| self.translations.contains(shift))
    }

    /// The group that a further isometry generates, if a tiling can have it.
    pub fn with(mut self, isometry: Isometry) -> Option<Subgroup> {
        if !self.admits(isometry.linear) {
            return None;
        }
        if self.area.is_some() {
            return self.contains(isometry).then_some(self);
        }
        if let Some(shift) = self.excess(isometry) {
            self.include(shift)?;
        } else {
            self.reversal = Some(isometry);
            let Isometry { linear, shift } = isometry;
            for row in self.translations.rows {
                self.include(row)?;
            }
            // The squares of the reversal, and of the reversal after the least rotation.
            self.include(shift + linear * shift)?;
            self.include(shift + linear * self.least_rotation() * shift)?;
        }
        Some(self)
    }

    /// Whether it has two independent translations.
    pub fn spans_plane(&self) -> bool {
        self.translations.rank == 2
    }

    /// A group that spans the plane as the tiling's whole group, if it can be that. The patch must
    /// be closed round the centre at 0: until then a mirror through it may be missing.
    pub fn whole(self) -> Option<Subgroup> {
        Some(Subgroup { area: Some(self.domain()?), ..self })
    }

    fn least_rotation(&self) -> Linear {
        Linear { turn: 12 / self.order % 12, flip: false }
    }

    /// Adds a translation and its conjugates.
    fn include(&mut self, shift: Vector) -> Option<()> {
        let mirrored = self.reversal.map(|reversal| reversal.linear * shift);
        for shift in std::iter::once(shift).chain(mirrored) {
            self.translations.include(shift)?;
            if self.order > 2 {
                self.translations.include(self.least_rotation() * shift)?;
            }
        }
        Some(())
    }

    /// The area of a fundamental domain, if chambers can add up to it.
    fn domain(&self) -> Option<Area> {
        let [u, v] = self.translations.rows;
        let [a, b] = u.cross(v);
        // `cross` counts 72 for a square tile.
        let divisor = 3 * i64::from(self.order) * if self.reversal.is_some() { 2 } else { 1 };
        let possible = a.signum() + b.signum() != 0 && a % divisor == 0 && b % divisor == 0;
        possible.then(|| Area(a.abs() / divisor, b.abs() / divisor))
    }
}
