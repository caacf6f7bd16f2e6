//! The answer for one pair: its class and, where that applies, its stability.

use crate::error::{Error, fault};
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
    /// From worst to best.
    pub const ALL: [Class; 6] =
        [Class::Incompatible, Class::Bounded, Class::Band, Class::Hollow, Class::Quasi, Class::Plane];

    /// The class as tables spell it.
    pub fn name(self) -> &'static str {
        match self {
            Class::Incompatible => "incompatible",
            Class::Bounded => "bounded",
            Class::Band => "band",
            Class::Hollow => "hollow",
            Class::Quasi => "quasi",
            Class::Plane => "plane",
        }
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A pair's class and stability, from worst to best. It is serialised as its place in that order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub enum Verdict {
    /// [`Class::Incompatible`].
    Incompatible,
    /// [`Class::Bounded`].
    Bounded,
    /// [`Class::Band`].
    Band,
    /// [`Class::Hollow`].
    Hollow,
    /// [`Class::Quasi`], but not from every start.
    UnstableQuasi,
    /// [`Class::Quasi`] from every start.
    StableQuasi,
    /// [`Class::Plane`], but not from every start.
    UnstablePlane,
    /// [`Class::Plane`] from every start.
    StablePlane,
}

impl Verdict {
    /// From worst to best; a verdict's [`index`](Verdict::index) is its place here.
    pub const ALL: [Verdict; 8] = [
        Verdict::Incompatible,
        Verdict::Bounded,
        Verdict::Band,
        Verdict::Hollow,
        Verdict::UnstableQuasi,
        Verdict::StableQuasi,
        Verdict::UnstablePlane,
        Verdict::StablePlane,
    ];

    /// `uniform`: every component has that class.
    pub fn new(class: Class, uniform: bool) -> Verdict {
        match (class, uniform) {
            (Class::Incompatible, _) => Verdict::Incompatible,
            (Class::Bounded, _) => Verdict::Bounded,
            (Class::Band, _) => Verdict::Band,
            (Class::Hollow, _) => Verdict::Hollow,
            (Class::Quasi, false) => Verdict::UnstableQuasi,
            (Class::Quasi, true) => Verdict::StableQuasi,
            (Class::Plane, false) => Verdict::UnstablePlane,
            (Class::Plane, true) => Verdict::StablePlane,
        }
    }

    pub(crate) fn of_components(classes: impl Iterator<Item = Class> + Clone) -> Verdict {
        let best = classes.clone().max();
        Verdict::new(best.unwrap_or(Class::Incompatible), best == classes.min())
    }
    /// Its place in [`Verdict::ALL`].
    pub fn index(self) -> usize {
        self as usize
    }

    /// The class of the best start.
    pub fn class(self) -> Class {
        match self {
            Verdict::Incompatible => Class::Incompatible,
            Verdict::Bounded => Class::Bounded,
            Verdict::Band => Class::Band,
            Verdict::Hollow => Class::Hollow,
            Verdict::UnstableQuasi | Verdict::StableQuasi => Class::Quasi,
            Verdict::UnstablePlane | Verdict::StablePlane => Class::Plane,
        }
    }

    /// Whether every start does as well as the best. Only plane and quasi pairs have an answer.
    pub fn stable(self) -> Option<bool> {
        match self {
            Verdict::Incompatible | Verdict::Bounded | Verdict::Band | Verdict::Hollow => None,
            Verdict::UnstableQuasi | Verdict::UnstablePlane => Some(false),
            Verdict::StableQuasi | Verdict::StablePlane => Some(true),
        }
    }
}

impl From<Verdict> for u8 {
    fn from(verdict: Verdict) -> u8 {
        verdict as u8
    }
}

impl TryFrom<u8> for Verdict {
    type Error = Error;

    fn try_from(place: u8) -> Result<Verdict, Error> {
        let verdict = Verdict::ALL.get(usize::from(place));
        verdict.copied().ok_or_else(|| fault!(OutOfRange: "no verdict has the number {place}"))
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let stability = self.stable().map_or("", |stable| if stable { "stable " } else { "unstable " });
        f.pad(&format!("{stability}{}", self.class()))
    }
}

#[test]
fn verdicts_are_ordered_and_serialised_by_their_place() {
    assert!(Verdict::ALL.is_sorted());
    for (place, verdict) in Verdict::ALL.into_iter().enumerate() {
        assert_eq!(Verdict::new(verdict.class(), verdict.stable() == Some(true)), verdict);
        assert_eq!(serde_json::to_value(verdict).unwrap(), place);
        assert_eq!(serde_json::from_value::<Verdict>(place.into()).unwrap(), verdict);
    }
    assert!(serde_json::from_str::<Verdict>("8").is_err());
}
