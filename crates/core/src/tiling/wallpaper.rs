//! Groups of a tiling's symmetries, and which of the 17 wallpaper groups each is.
//!
//! The type follows from integers: the highest order of a rotation, how many directions have a true
//! mirror and not only glides, and how the reflections act on the lattice (Schattschneider 1978).

use super::symmetry::{Linear, Symmetry};
use super::{Tile, Tiling};
use crate::lattice::{Lattice, Shift};
use serde::{Deserialize, Serialize};
use std::fmt;

/// A wallpaper group, in short crystallographic notation. It is written in lower case, as `p4g`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Wallpaper {
    P1,
    Pm,
    Pg,
    Cm,
    P2,
    Pmm,
    Pmg,
    Pgg,
    Cmm,
    P4,
    P4m,
    P4g,
    P3,
    P3m1,
    P31m,
    P6,
    P6m,
}

impl fmt::Display for Wallpaper {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

/// Any symmetry of the tiling: one of those that stand for the cosets of its translations, and then a translation.
#[derive(Clone, Copy)]
pub struct Isometry<'a> {
    pub(crate) symmetry: &'a Symmetry,
    pub(crate) then: Shift,
}

impl Isometry<'_> {
    /// The image of a tile.
    #[inline]
    pub fn apply(&self, tile: Tile) -> Tile {
        let image = self.symmetry.apply(tile);
        Tile { shift: image.shift + self.then, ..image }
    }

    /// This symmetry, and then a translation.
    pub fn followed_by(self, shift: Shift) -> Self {
        Isometry { then: self.then + shift, ..self }
    }

    /// What it does to translations.
    pub fn linear(&self) -> Linear {
        self.symmetry.linear
    }

    /// For a glide reflection, the translation that doing it twice makes. A mirror's is zero.
    pub fn double_glide(&self) -> Shift {
        self.apply(self.apply(Tile::ORIGIN)).shift
    }
}

/// A group of symmetries with translations in two directions.
pub struct SymmetryGroup<'a> {
    /// All its translations.
    pub translations: Lattice,
    /// One member of each coset of the translations.
    pub cosets: Vec<Isometry<'a>>,
}

impl SymmetryGroup<'_> {
    /// The image of the translations under a linear map.
    fn image(&self, map: impl Fn(Shift) -> Shift) -> Lattice {
        self.translations.basis().into_iter().map(map).collect()
    }

    /// Whether some translation after the glide reflection makes it a mirror.
    fn has_mirror(&self, glide: &Isometry) -> bool {
        self.image(|shift| shift + glide.linear().apply(shift)).contains(glide.double_glide())
    }

    /// Whether the reflection leaves each translation in its coset of a sublattice.
    fn keeps_cosets(&self, reflection: &Isometry, sublattice: Lattice) -> bool {
        let moved_by = |shift| reflection.linear().apply(shift) - shift;
        self.translations.basis().into_iter().all(|shift| sublattice.contains(moved_by(shift)))
    }

    /// Which of the 17 it is.
    pub fn wallpaper(&self) -> Wallpaper {
        let order = |isometry: &Isometry| isometry.linear().rotation_order();
        let rotation = self.cosets.iter().max_by_key(|coset| order(coset)).expect("a group has the identity");
        let highest_order = order(rotation).unwrap_or(1);
        let reflections = || self.cosets.iter().filter(|coset| order(coset).is_none());
        let Some(reflection) = reflections().next() else {
            return match highest_order {
                1 => Wallpaper::P1,
                2 => Wallpaper::P2,
                3 => Wallpaper::P3,
                4 => Wallpaper::P4,
                _ => Wallpaper::P6,
            };
        };
        let mirror_directions = reflections().filter(|glide| self.has_mirror(glide)).count();
        // In a rectangular lattice a reflection only changes the sign of a coordinate.
        let is_centred = || !self.keeps_cosets(reflection, self.image(|shift| shift * 2));
        // A shortest translation generates the three cosets of the image of 1 − rotation.
        let mirrors_run_along_translations =
            || self.keeps_cosets(reflection, self.image(|shift| shift - rotation.linear().apply(shift)));
        match (highest_order, mirror_directions) {
            (1, 0) => Wallpaper::Pg,
            (1, _) if is_centred() => Wallpaper::Cm,
            (1, _) => Wallpaper::Pm,
            (2, 0) => Wallpaper::Pgg,
            (2, 1) => Wallpaper::Pmg,
            (2, _) if is_centred() => Wallpaper::Cmm,
            (2, _) => Wallpaper::Pmm,
            (3, _) if mirrors_run_along_translations() => Wallpaper::P31m,
            (3, _) => Wallpaper::P3m1,
            (4, 4) => Wallpaper::P4m,
            (4, _) => Wallpaper::P4g,
            _ => Wallpaper::P6m,
        }
    }
}

impl Tiling {
    /// All of its symmetries.
    pub fn group(&self) -> SymmetryGroup<'_> {
        let cosets = self.symmetries().iter().map(|symmetry| Isometry { symmetry, then: Shift::ZERO });
        SymmetryGroup { translations: Lattice::WHOLE, cosets: cosets.collect() }
    }
}
