//! The single components of a pair, which its search knows only by their [families](super::families).

use super::families::{Families, Family};
use super::footprint::periods;
use super::{Class, Coverage, Position, Rolling, Share, Start};
use crate::lattice::{Lattice, Shift};
use crate::map::Dart;
use crate::tiling::Tile;
use serde::{Deserialize, Serialize};

/// A connected component of the state graph on one primitive period.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Component {
    /// Where the solid can go from any of its states.
    pub class: Class,
    /// The translations that the solid can make and land as it began.
    pub lattice: Lattice,
    /// The basis of its lattice, in Hermite normal form.
    pub basis: Vec<Shift>,
    /// Its least state.
    pub start: Start,
    /// Its first state, as a position in the period at (0,0).
    pub position: Position,
    /// The number of its states.
    pub states: usize,
    /// The number of its super-positions.
    pub super_positions: u32,
    /// The number of tiles that it reaches, modulo the lattice.
    pub tiles: u32,
    /// The share of all tiles that it reaches.
    pub density: Share,
    complete_shares: [Share; 2],
}

impl Component {
    /// The share of its tiles on which every compatible face lands.
    pub fn face_complete_share(&self) -> Share {
        self.complete_shares[0]
    }

    /// The share of its tiles on which every compatible face lands in every orientation.
    pub fn orientation_complete_share(&self) -> Share {
        self.complete_shares[1]
    }
}

/// A pair's components of class band or better, as a run stores them.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct UnboundedComponents {
    /// What several of them have in common.
    pub kinds: Vec<ComponentKind>,
    /// In the order of their least states.
    pub members: Vec<Member>,
}

/// What components share that differ only by a rotation of the solid. The fields are those of a [`Component`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct ComponentKind {
    pub class: Class,
    pub lattice: Lattice,
    pub states: u32,
    pub super_positions: u32,
}

/// One of the [`UnboundedComponents`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Member {
    /// Its place in the list of kinds.
    pub kind: u32,
    /// Its place among all the pair's components.
    pub number: u32,
    /// Its least state.
    pub start: Start,
}

impl Rolling {
    /// How many components a family has.
    pub(super) fn size_of(&self, family: &Family) -> usize {
        (self.moves.rotations.count() as u32 / family.voltages.len() as u32) as usize
    }

    /// Calls `each` with the family, the number and the least state of every component whose class is at least
    /// `least`, in the order of those states.
    fn for_each_component(&self, least: Class, mut each: impl FnMut(usize, u32, Position)) {
        let (found, rotations) = (&self.found, &self.moves.rotations);
        let cell_of = |family: &Family| found.start(family).tile.cell;
        let (mut first, mut first_number, mut is_met) = (0, 0, Vec::new());
        // The members of a family all have their least states on one cell.
        for families in found.all.chunk_by(|a, b| cell_of(a) == cell_of(b)) {
            let here = first..first + families.len();
            first = here.end;
            let sizes =
                || here.clone().map(|family| (self.classes[family], self.size_of(&found.all[family]) as u32));
            let mut number = first_number;
            first_number += sizes().map(|(_, size)| size).sum::<u32>();
            let mut wanted: u32 = sizes().filter(|&(class, _)| class >= least).map(|(_, size)| size).sum();
            let tile = Tile { cell: cell_of(&families[0]), shift: Shift::ZERO };
            is_met.clear();
            is_met.resize(if wanted > 0 { families.len() * rotations.count() } else { 0 }, false);
            for &dart in self.darts_on(tile.cell) {
                if wanted == 0 {
                    break;
                }
                let (family, searched) = self.family_of(Position { tile, dart });
                let Some(place) = family.checked_sub(here.start) else { continue };
                // A member is a coset of the rotations that keep the one that was searched.
                let (is_met, to_member) =
                    (&mut is_met[place * rotations.count()..], rotations.between(searched.dart, dart));
                if !is_met[to_member] {
                    let keeping = found.voltages(&families[place]).iter();
                    keeping.for_each(|&(rotation, _)| is_met[rotations.compose(rotation, to_member)] = true);
                    if self.classes[family] >= least {
                        each(family, number, Position { tile, dart });
                        wanted -= 1;
                    }
                    number += 1;
                }
            }
        }
    }

    /// For each family, the super-positions of one member; 0 unless it is among the `wanted`.
    fn super_position_counts(&self, wanted: impl Iterator<Item = usize>) -> Vec<u32> {
        let positions = wanted.flat_map(|family| self.found.positions(&self.found.all[family]));
        let inside = Families::within_period(&self.moves, &self.ground, positions);
        let mut counts = vec![0; self.found.all.len()];
        for part in &inside.all {
            let (family, _) = self.family_of(inside.start(part));
            counts[family] += (self.found.all[family].voltages.len() / part.voltages.len()) as u32;
        }
        counts
    }

    /// The member of a family that was searched.
    fn describe(&self, number: usize, super_positions: u32) -> Component {
        let family = &self.found.all[number];
        let (footprint, position) = (self.footprint(family), self.found.start(family));
        let tiles = footprint.tiles.len();
        let cells = self.ground.tiling.cells() as u64;
        Component {
            class: self.classes[number],
            lattice: family.lattice,
            basis: family.lattice.basis(),
            start: self.pair().start_of(position),
            position,
            states: family.visits.len() * family.voltages.len(),
            super_positions,
            tiles: (tiles * footprint.copies) as u32,
            density: footprint
                .translations
                .index()
                .map_or(Share::NONE, |periods| Share::new(tiles as u64, periods * cells)),
            complete_shares: [Coverage::FaceComplete, Coverage::OrientationComplete]
                .map(|least| footprint.share(least)),
        }
    }

    fn starting_at(&self, component: Component, position: Position) -> Component {
        Component { start: self.pair().start_of(position), position, ..component }
    }

    /// All components, in the order of their least states.
    pub fn components(&self) -> Vec<Component> {
        let counts = self.super_position_counts(0..self.found.all.len());
        let searched = Vec::from_iter(
            counts.into_iter().enumerate().map(|(family, count)| self.describe(family, count)),
        );
        let mut all = Vec::new();
        self.for_each_component(Class::Bounded, |family, _, start| {
            all.push(self.starting_at(searched[family].clone(), start))
        });
        all
    }

    /// The components of class band or better.
    pub fn unbounded_components(&self) -> UnboundedComponents {
        let unbounded =
            Vec::from_iter((0..self.classes.len()).filter(|&family| self.classes[family] >= Class::Band));
        let counts = self.super_position_counts(unbounded.iter().copied());
        let kind = |&number: &usize| {
            let family = &self.found.all[number];
            let states = (family.visits.len() * family.voltages.len()) as u32;
            ComponentKind {
                class: self.classes[number],
                lattice: family.lattice,
                states,
                super_positions: counts[number],
            }
        };
        let mut members = Vec::with_capacity(unbounded.len() * self.moves.rotations.count());
        self.for_each_component(Class::Band, |family, number, start| {
            let kind = unbounded.partition_point(|&other| other < family) as u32;
            members.push(Member { kind, number, start: self.pair().start_of(start) });
        });
        UnboundedComponents { kinds: unbounded.iter().map(kind).collect(), members }
    }

    /// The component that has the position's state.
    pub fn component_of(&self, position: Position) -> Component {
        let (number, searched) = self.family_of(position);
        let (family, rotations) = (&self.found.all[number], &self.moves.rotations);
        let (first, to_member) = (self.found.start(family), rotations.between(searched.dart, position.dart));
        let on_first_cell = self.found.positions(family).filter(|other| other.tile.cell == first.tile.cell);
        let images = |Position { dart, .. }| {
            self.found
                .voltages(family)
                .iter()
                .map(move |&(rotation, _)| rotations.apply(rotations.compose(rotation, to_member), dart))
        };
        let dart: Dart = on_first_cell.flat_map(images).min().unwrap_or(first.dart);
        let count = self.super_position_counts([number].into_iter())[number];
        self.starting_at(self.describe(number, count), Position { dart, ..first })
    }

    /// How many components each class has, the best class first.
    pub fn components_by_class(&self) -> Vec<(Class, usize)> {
        Class::ALL[1..].iter().rev().map(|&class| (class, self.count_components(class))).collect()
    }

    pub(super) fn count_components(&self, class: Class) -> usize {
        self.families(class).map(|family| self.size_of(family)).sum()
    }

    pub(super) fn families(&self, class: Class) -> impl Iterator<Item = &Family> + Clone {
        self.found
            .all
            .iter()
            .zip(&self.classes)
            .filter(move |&(_, &other)| other == class)
            .map(|(family, _)| family)
    }

    /// The start of the best component with the largest area, then the highest face-complete share, then the
    /// least state. An incompatible pair has none.
    pub fn best_start(&self) -> Option<Position> {
        let (mut best, families) = (None, Vec::from_iter(self.families(self.verdict().class())));
        if let [only] = families[..] {
            return Some(self.found.start(only));
        }
        for family in families {
            // No area has more tiles than states.
            let most = || Share::new(family.visits.len() as u64, periods(self.found.translations(family)));
            if best.is_some_and(|((extent, _), _)| most() < extent) {
                continue;
            }
            let footprint = self.footprint(family);
            let merit = (footprint.extent(), footprint.share(Coverage::FaceComplete));
            best = best.filter(|&(best, _)| best >= merit).or(Some((merit, self.found.start(family))));
        }
        best.map(|(_, start)| start)
    }

    /// The component of the [`best_start`](Rolling::best_start).
    pub fn representative(&self) -> Option<Component> {
        self.best_start().map(|start| self.component_of(start))
    }
}
