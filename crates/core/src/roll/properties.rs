//! What puzzle designers ask of a pair (Baes, definitions 38 to 50), over its best components:
//! those that have the pair's class.

use super::{Component, Graph, Position, Start};
use crate::lattice::{Lattice, Shift, gcd};
use crate::map::Face;
use crate::tiling::Tile;
use serde::{Deserialize, Serialize};
use std::cmp::{Ordering, Reverse};
use std::fmt;

/// An exact fraction, in lowest terms.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Share {
    part: u64,
    whole: u64,
}

impl Share {
    pub fn new(part: u64, whole: u64) -> Share {
        let common = gcd(part, whole);
        Share { part: part / common, whole: whole / common }
    }

    /// Rounded to six decimals.
    pub fn value(self) -> f64 {
        (self.part as f64 / self.whole as f64 * 1e6).round() / 1e6
    }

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

/// The columns of `rollers.csv`, which `docs/method.md` defines.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Properties {
    pub components: usize,
    pub best_components: usize,
    pub stable_share: Share,
    pub face_complete_share: Share,
    pub orientation_complete_share: Share,
    pub face_static: bool,
    pub perfect: bool,
    pub density: Share,
    pub basis: Lattice,
    pub start: Start,
}

impl Component {
    /// Tiles per period of the plane or of a band's direction, or all the tiles of a bounded area.
    fn extent(&self) -> Share {
        let steps = || {
            self.lattice
                .basis()
                .first()
                .map_or(1, |v| gcd(v.0.unsigned_abs().into(), v.1.unsigned_abs().into()))
        };
        Share::new(self.tiles.into(), self.lattice.index().unwrap_or_else(steps))
    }

    pub fn face_complete_share(&self) -> Share {
        Share::new(self.face_complete.into(), self.tiles.into())
    }

    pub fn orientation_complete_share(&self) -> Share {
        Share::new(self.orientation_complete.into(), self.tiles.into())
    }
}

impl Graph<'_> {
    fn best(&self) -> impl Iterator<Item = &Component> + Clone {
        let class = self.verdict().class();
        self.components.iter().filter(move |component| component.class == class)
    }

    /// The best component with the largest area, then the highest face-complete share, then the
    /// least state. An incompatible pair has none.
    pub fn representative(&self) -> Option<&Component> {
        self.best().min_by_key(|component| Reverse((component.extent(), component.face_complete_share())))
    }

    /// The share of all tiles that the component reaches.
    pub fn density(&self, component: &Component) -> Share {
        let cells = self.pair.tiling.map.face_count() as u64;
        component
            .lattice
            .index()
            .map_or(Share::new(0, 1), |index| Share::new(component.tiles.into(), index * cells))
    }

    /// The faces that never land in the component.
    pub fn unused_faces(&self, component: &Component) -> Vec<Face> {
        let (solid, own) = (&self.pair.solid.map, self.super_position(component.start).component);
        let mut used = vec![false; solid.face_count()];
        for state in self.states().filter(|&state| self.super_position(state).component == own) {
            used[solid.face(state.dart).index()] = true;
        }
        solid.faces().filter(|face| !used[face.index()]).collect()
    }

    fn is_perfect(&self) -> bool {
        let (solid, cells) = (&self.pair.solid.map, &self.pair.tiling.map);
        let class = self.verdict().class();
        // The components that land every face so far. Nearly always few are left after a few faces.
        let mut left: Vec<bool> = self.components.iter().map(|component| component.class == class).collect();
        solid.faces().all(|face| {
            let mut lands = vec![false; left.len()];
            for cell in cells.faces().filter(|&cell| self.pair.fits(face, cell)) {
                for dart in solid.darts_of(face) {
                    let tile = Tile { cell, shift: Shift::ZERO };
                    let own = self.super_position(Position { tile, dart }).component as usize;
                    lands[own] = left[own];
                }
            }
            left = lands;
            left.contains(&true)
        })
    }

    /// An incompatible pair has none.
    pub fn properties(&self) -> Option<Properties> {
        let (representative, best) = (self.representative()?, self.best());
        let compatible = self.pair.tiling.map.faces().filter(|&cell| !self.darts_on(cell).is_empty()).count();
        let stable = self.stable_cells().into_iter().filter(|&stable| stable).count();
        Some(Properties {
            components: self.components.len(),
            best_components: best.clone().count(),
            stable_share: Share::new(stable as u64, compatible as u64),
            face_complete_share: best.clone().map(Component::face_complete_share).max()?,
            orientation_complete_share: best.clone().map(Component::orientation_complete_share).max()?,
            face_static: best.clone().all(|component| component.tiles == component.states),
            perfect: self.is_perfect(),
            density: self.density(representative),
            basis: representative.lattice,
            start: self.pair.start_of(representative.start),
        })
    }
}
