//! What puzzle designers ask of a pair (Baes, definitions 38 to 50), over its best components:
//! those that have the pair's class.

use super::{Component, Position, Rolling, Start};
use crate::error::Error;
use crate::lattice::{Lattice, Shift};
use crate::map::Face;
use crate::tiling::{Tile, Wallpaper};
use num_integer::gcd;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::cmp::{Ordering, Reverse};
use std::fmt;

const MILLION: u64 = 1_000_000;

/// An exact fraction, in lowest terms. It is serialised as its [`value`](Share::value), so a share
/// that has been read back is exact only to a millionth.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Share {
    part: u64,
    whole: u64,
}

impl Share {
    /// So many out of a whole, which must not be 0.
    pub fn new(part: u64, whole: u64) -> Share {
        let common = gcd(part, whole);
        Share { part: part / common, whole: whole / common }
    }

    /// Rounded to six decimals.
    pub fn value(self) -> f64 {
        (self.part as f64 / self.whole as f64 * MILLION as f64).round() / MILLION as f64
    }

    /// As tables spell it exactly: `68/77`, `0` or `1`.
    pub fn fraction(self) -> String {
        if self.whole == 1 { self.part.to_string() } else { format!("{}/{}", self.part, self.whole) }
    }
}

impl Ord for Share {
    fn cmp(&self, other: &Share) -> Ordering {
        (u128::from(self.part) * u128::from(other.whole))
            .cmp(&(u128::from(other.part) * u128::from(self.whole)))
    }
}

impl PartialOrd for Share {
    fn partial_cmp(&self, other: &Share) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.value().fmt(f)
    }
}

impl Serialize for Share {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.value())
    }
}

impl<'de> Deserialize<'de> for Share {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Share, D::Error> {
        let value = f64::deserialize(deserializer)?;
        if !(0.0..=1.0).contains(&value) {
            return Err(de::Error::custom(format_args!("{value} is not a share from 0 to 1")));
        }
        Ok(Share::new((value * MILLION as f64).round() as u64, MILLION))
    }
}

/// Serialises a share exactly, as `"68/77"`.
mod as_fraction {
    use super::Share;
    use crate::error::quote;
    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<S: Serializer>(share: &Share, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&share.fraction())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Share, D::Error> {
        let text = String::deserialize(deserializer)?;
        let (part, whole) = text.split_once('/').unwrap_or((text.trim_end_matches(".0"), "1"));
        match (part.trim().parse(), whole.trim().parse()) {
            (Ok(part), Ok(whole)) if whole > 0 && part <= whole => Ok(Share::new(part, whole)),
            _ => Err(de::Error::custom(format_args!(
                "{} is not a fraction such as 68/77: a spreadsheet has probably damaged it; import the column as text",
                quote(&text)
            ))),
        }
    }
}

/// A pair's properties, which `docs/method.md` defines. Each field is a column of `rollers.csv`,
/// `diff` and `query`, and a key of their JSON. A new one goes last.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Properties {
    /// The components of the state graph on one primitive period.
    pub components: usize,
    /// Those of them that have the pair's class.
    pub best_components: usize,
    /// The share of the compatible tiles that are stable.
    pub stable_share: Share,
    /// The highest share of a best component's tiles on which every compatible face can land.
    pub face_complete_share: Share,
    /// The same, for every face in every orientation.
    pub orientation_complete_share: Share,
    /// Every best component reaches each of its tiles in one state only.
    pub face_static: bool,
    /// Some best component uses every face.
    pub perfect: bool,
    /// The share of all tiles that the representative reaches.
    pub density: Share,
    /// The density again, which is serialised as a fraction.
    #[serde(with = "as_fraction")]
    pub density_exact: Share,
    /// The representative's lattice, which is serialised as the rows of its normal form.
    pub basis: Lattice,
    /// The representative's least state, which is serialised as cell, face and side.
    pub start: Start,
    /// The tiling's orbits of vertices.
    pub k: u32,
    /// The symmetries of the tiling that keep the representative's area, unless that is a band or bounded.
    pub area_symmetry: Option<Wallpaper>,
    /// The share of the plane's area that the representative covers, to six decimals.
    pub area_density: f64,
    /// The distinct sizes of the holes in that area, in tiles and in rising order.
    pub holes: Vec<u32>,
    /// The last of them, or 0 if there is no hole. Round a band or a bounded area the floor is endless: `None`.
    pub largest_hole: Option<u32>,
}

/// The properties that need no start, and that an incompatible pair has too.
#[derive(Serialize)]
pub(super) struct Counts {
    components: usize,
    best_components: usize,
    k: u32,
}

impl Component {
    /// Tiles per period of the plane or of a band's direction, or all the tiles of a bounded area.
    fn extent(&self) -> Share {
        let steps = || self.basis.first().map_or(1, |v| gcd(v.0, v.1) as u64);
        Share::new(self.tiles.into(), self.lattice.index().unwrap_or_else(steps))
    }

    /// The share of its tiles on which every compatible face lands.
    pub fn face_complete_share(&self) -> Share {
        Share::new(self.face_complete.into(), self.tiles.into())
    }

    /// The same, for every face in every orientation.
    pub fn orientation_complete_share(&self) -> Share {
        Share::new(self.orientation_complete.into(), self.tiles.into())
    }
}

impl Rolling {
    fn best(&self) -> impl Iterator<Item = &Component> + Clone {
        let class = self.verdict().class();
        self.components.iter().filter(move |component| component.class == class)
    }

    /// The best component with the largest area, then the highest face-complete share, then the
    /// least state. An incompatible pair has none.
    pub fn representative(&self) -> Option<Component> {
        self.best()
            .min_by_key(|component| Reverse((component.extent(), component.face_complete_share())))
            .cloned()
    }

    /// The faces that never land after this start.
    pub fn unused_faces(&self, start: Start) -> Result<Vec<Face>, Error> {
        Ok(self.unused_faces_from(self.pair().position(start)?))
    }

    pub(super) fn unused_faces_from(&self, start: Position) -> Vec<Face> {
        let (solid, own) = (&self.solid.map, self.super_position(start).component);
        let mut used = vec![false; solid.face_count()];
        for state in self.states().filter(|&state| self.super_position(state).component == own) {
            used[solid.face(state.dart).index()] = true;
        }
        solid.faces().filter(|face| !used[face.index()]).collect()
    }

    fn is_perfect(&self) -> bool {
        let (solid, cells) = (&self.solid.map, &self.tiling.map);
        let class = self.verdict().class();
        // The components that land every face so far. Nearly always few are left after a few faces.
        let mut left: Vec<bool> = self.components.iter().map(|component| component.class == class).collect();
        solid.faces().all(|face| {
            let mut lands = vec![false; left.len()];
            for cell in cells.faces().filter(|&cell| self.pair().fits(face, cell)) {
                for dart in solid.darts_of(face).filter(|&dart| self.pair().lies(dart, cell)) {
                    let tile = Tile { cell, shift: Shift::ZERO };
                    let own = self.super_position(Position { tile, dart }).component as usize;
                    lands[own] = left[own];
                }
            }
            left = lands;
            left.contains(&true)
        })
    }

    pub(super) fn counts(&self) -> Counts {
        Counts { components: self.components.len(), best_components: self.best().count(), k: self.tiling.k() }
    }

    /// The columns of `rollers.csv`. An incompatible pair has none.
    pub fn properties(&self) -> Option<Properties> {
        self.properties_from(self.representative()?.position)
    }

    /// The pair's properties, but with this start in the place of the representative's.
    pub(crate) fn properties_from(&self, start: Position) -> Option<Properties> {
        let component = self.component_of(start);
        let shape = self.shape(component);
        let best = self.best();
        let compatible = self.tiling.map.faces().filter(|&cell| !self.darts_on(cell).is_empty()).count();
        let stable = self.stable_cells().into_iter().filter(|&stable| stable).count();
        let Counts { components, best_components, k } = self.counts();
        Some(Properties {
            components,
            best_components,
            stable_share: Share::new(stable as u64, compatible as u64),
            face_complete_share: best.clone().map(Component::face_complete_share).max()?,
            orientation_complete_share: best.clone().map(Component::orientation_complete_share).max()?,
            face_static: best.clone().all(|component| component.tiles as usize == component.states),
            perfect: self.is_perfect(),
            density: component.density,
            density_exact: component.density,
            basis: component.lattice,
            start: self.pair().start_of(start),
            k,
            area_symmetry: shape.symmetry,
            area_density: shape.area_density,
            largest_hole: shape.largest_hole(),
            holes: shape.holes.unwrap_or_default(),
        })
    }
}
