//! The answer for one pair: its class and, where that applies, its stability.

use serde::{Deserialize, Serialize};
use std::fmt;

/// Where a solid can go from its best start, from worst to best.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Class {
    /// No face has the shape of any tile.
    Incompatible,
    /// It reaches finitely many tiles.
    Bounded,
    /// It goes on for ever in two opposite directions only.
    Band,
    /// It goes on in all directions, but misses tiles that it has a face for.
    Hollow,
    /// It reaches every tile that it has a face for, and there are others.
    Quasi,
    /// It reaches every tile.
    Plane,
}

impl Class {
    #[doc(hidden)]
    pub const ALL: [Class; 6] =
        [Class::Incompatible, Class::Bounded, Class::Band, Class::Hollow, Class::Quasi, Class::Plane];

    /// The class as tables spell it.
    pub fn name(self) -> &'static str {
        ["incompatible", "bounded", "band", "hollow", "quasi", "plane"][self as usize]
    }

    /// The class of a component whose lattice has this rank. `covers`: it reaches every
    /// compatible tile. `all_compatible`: the tiling has no other tiles.
    pub(crate) fn of_component(rank: usize, covers: bool, all_compatible: bool) -> Class {
        match (rank, covers, all_compatible) {
            (0, ..) => Class::Bounded,
            (1, ..) => Class::Band,
            (_, false, _) => Class::Hollow,
            (_, true, false) => Class::Quasi,
            (_, true, true) => Class::Plane,
        }
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A pair's class and stability.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Verdict(u8);

impl Verdict {
    /// From worst to best; a verdict's [`index`](Verdict::index) is its place here.
    #[doc(hidden)]
    pub const ALL: [Verdict; 8] =
        [Verdict(0), Verdict(1), Verdict(2), Verdict(3), Verdict(4), Verdict(5), Verdict(6), Verdict(7)];

    /// `uniform`: every component has that class.
    #[doc(hidden)]
    pub fn new(class: Class, uniform: bool) -> Verdict {
        match class {
            Class::Quasi => Verdict(4 + u8::from(uniform)),
            Class::Plane => Verdict(6 + u8::from(uniform)),
            other => Verdict(other as u8),
        }
    }

    pub(crate) fn of_components(classes: impl Iterator<Item = Class> + Clone) -> Verdict {
        let best = classes.clone().max();
        Verdict::new(best.unwrap_or(Class::Incompatible), best == classes.min())
    }

    #[doc(hidden)]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The class of the best start.
    pub fn class(self) -> Class {
        Class::ALL[[0, 1, 2, 3, 4, 4, 5, 5][self.index()]]
    }

    /// Whether every start does as well as the best. Only plane and quasi pairs have an answer.
    pub fn stable(self) -> Option<bool> {
        (self.0 >= 4).then_some(self.0 % 2 == 1)
    }

    /// The `stable` column of a CSV file.
    #[doc(hidden)]
    pub fn stable_text(self) -> &'static str {
        self.stable().map_or("", |stable| if stable { "true" } else { "false" })
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let stability = self.stable().map_or("", |stable| if stable { "stable " } else { "unstable " });
        f.pad(&format!("{stability}{}", self.class()))
    }
}
