//! The properties of a plane, quasi or hollow pair, from the solid divided by its [`rotations`](super::rotations).
//!
//! One search stands for all the components that the rotations take to each other. They have the same area,
//! lattice and shares, and the search starts from the least state of them all.

use super::machine::{Beyond, SHAPES};
use super::rotations::{Faces, Lying, Rotations, Voltages};
use super::sides::{Sides, unpack};
use crate::lattice::{Lattice, Shift};
use crate::map::{Dart, Face};
use crate::roll::area::{Area, SameArea};
use crate::roll::shape::AreaShape;
use crate::roll::{Class, Properties, Share, Start, Verdict};
use crate::solid::Solid;
use crate::tiling::{Cell, Tile, Tiling};
use std::cmp::Reverse;
use std::ops::Range;

const UNSEEN: u32 = u32::MAX;

/// A position that a search has reached.
#[derive(Clone, Copy)]
struct State {
    shift: u64,
    /// The rolls from it, but for the one back.
    rolls: Beyond,
    cell: u32,
    dart: u16,
}

/// The components of rank 2 that one search stands for.
struct Family {
    /// The search's run of the states.
    states: Range<usize>,
    components: usize,
    class: Class,
    lattice: Lattice,
    /// Those by which the area repeats, and one tile of each class modulo them.
    translations: Lattice,
    tiles: Vec<Tile>,
    /// How many periods of the area make one of the lattice.
    copies: usize,
    density: Share,
    face_complete: Share,
    orientation_complete: Share,
    is_static: bool,
    is_perfect: bool,
}

/// What one component has on one tile.
#[derive(Clone, Copy, Default)]
struct Tally {
    faces: Faces,
    orbits: usize,
}

/// Room for one solid after another on one tiling.
pub struct Rollers<'a> {
    tiling: &'a Tiling,
    sides: &'a Sides,
    /// States are numbered by cell and then by orbit.
    first_number: Vec<u32>,
    /// By number, the place in `states`.
    place: Vec<u32>,
    states: Vec<State>,
    tallies: Vec<Tally>,
    /// A plane or quasi area is all the tiles of some shapes, whatever the solid.
    covered: Vec<([bool; SHAPES], AreaShape)>,
}

impl<'a> Rollers<'a> {
    pub fn new(tiling: &'a Tiling, sides: &'a Sides) -> Rollers<'a> {
        let (first_number, place, states, tallies, covered) = Default::default();
        Rollers { tiling, sides, first_number, place, states, tallies, covered }
    }

    /// `None` if no component has rank 2.
    pub fn properties(&mut self, solid: &Solid, rotations: &Rotations) -> Option<(Verdict, Properties)> {
        let (components, mut best) = self.search(rotations);
        let class = best.iter().map(|family| family.class).max()?;
        best.retain(|family| family.class == class);
        let best_components = best.iter().map(|family| family.components).sum();
        let chosen = best.iter().min_by_key(|family| Reverse((family.density, family.face_complete)))?;
        let State { cell, dart, .. } = self.states[chosen.states.start];
        let dart = Dart(dart.into());
        let shape = self.shape(chosen, rotations);
        let properties = Properties {
            components,
            best_components,
            stable_share: self.stable_share(&best, class),
            face_complete_share: best.iter().map(|family| family.face_complete).max()?,
            orientation_complete_share: best.iter().map(|family| family.orientation_complete).max()?,
            face_static: best.iter().all(|family| family.is_static),
            perfect: best.iter().any(|family| family.is_perfect),
            density: chosen.density,
            density_exact: chosen.density,
            basis: chosen.lattice,
            start: Start { cell: Face(cell), face: solid.map.face(dart), side: solid.map.side(dart) as u32 },
            k: self.tiling.k(),
            area_symmetry: shape.symmetry,
            area_density: shape.area_density,
            largest_hole: shape.largest_hole(),
            holes: shape.holes.unwrap_or_default(),
        };
        Some((Verdict::new(class, best_components == components), properties))
    }

    /// The number of all components, and those of rank 2 in the order of their least states.
    fn search(&mut self, solid: &Rotations) -> (usize, Vec<Family>) {
        let sides = self.sides;
        let orbits_on = |cell: usize| &solid.orbits[usize::from(sides.shape[cell])];
        let mut count = 0;
        self.first_number.clear();
        for cell in 0..sides.cell_count() {
            self.first_number.push(count);
            count += orbits_on(cell).len() as u32;
        }
        self.first_number.push(count);
        self.place.clear();
        self.place.resize(count as usize, UNSEEN);
        self.states.clear();
        self.states.reserve(count as usize);

        let mut voltages = Voltages::new(solid);
        let mut components = 0;
        let mut families = Vec::new();
        for cell in 0..sides.cell_count() {
            for (number, &Lying { dart, .. }) in (self.first_number[cell] as usize..).zip(orbits_on(cell)) {
                if self.place[number] != UNSEEN {
                    continue;
                }
                let start = self.states.len();
                let rolls = solid.moves[usize::from(dart)].beyond.common(sides.beyond[cell]);
                self.place[number] = start as u32;
                self.states.push(State { shift: 0, rolls, cell: cell as u32, dart });
                voltages.clear();
                self.flood(solid, start, &mut voltages);
                components += solid.count() / voltages.rotations.len();
                if voltages.lattice.rank() == 2 {
                    families.extend(self.family(solid, start..self.states.len(), &voltages));
                }
            }
        }
        (components, families)
    }

    /// Appends all that the state at `read` leads to.
    fn flood(&mut self, solid: &Rotations, mut read: usize, voltages: &mut Voltages) {
        let Rollers { sides, first_number, place, states, .. } = self;
        while let Some(&State { shift, mut rolls, cell, dart }) = states.get(read) {
            read += 1;
            let (exit, own_sides) = (&solid.moves[usize::from(dart)].exit, sides.of(cell as usize));
            while let Some(number) = rolls.pop() {
                let side = own_sides[number];
                let (cell, back) = (side.to as usize, usize::from(side.back));
                let Lying { dart, orbit } = solid.moves[usize::from(exit[number])].land[back];
                let shift = shift.wrapping_add(side.shift);
                let place = &mut place[first_number[cell] as usize + usize::from(orbit)];
                match states.get(*place as usize) {
                    None => {
                        let rolls = solid.moves[usize::from(dart)].beyond.common(side.ahead);
                        *place = states.len() as u32;
                        states.push(State { shift, rolls, cell: side.to, dart });
                    }
                    // Each loop is met from both ends, and the later one is enough.
                    Some(first) if (*place as usize) < read && (first.dart, first.shift) != (dart, shift) => {
                        let moved = unpack(shift.wrapping_sub(first.shift));
                        voltages.include(solid.between(first.dart, dart), moved);
                    }
                    Some(_) => {}
                }
            }
        }
    }

    /// Gathers a search's states by tile.
    fn family(&mut self, solid: &Rotations, states: Range<usize>, voltages: &Voltages) -> Option<Family> {
        let (lattice, translations) = (voltages.lattice, voltages.translations());
        let (periods, cells) = (translations.cosets()?, self.sides.cell_count());
        // A position is the image, under one of the voltages, of a position in one of those periods.
        let mut origins = vec![(0, 0); lattice.index()? as usize];
        for (period, &shift) in periods.iter().enumerate() {
            for &rotation in &voltages.rotations {
                origins[lattice.coset_number(shift + voltages.shift(rotation))] = (period * cells, rotation);
            }
        }
        let on_the_spot = voltages.on_the_spot();
        let with_images = solid.orbits_of_faces(&on_the_spot);
        self.tallies.clear();
        self.tallies.resize(periods.len() * cells, Tally::default());
        let mut last = (0, origins[0]);
        for &State { shift, cell, dart, .. } in &self.states[states.clone()] {
            if origins.len() > 1 && shift != last.0 {
                last = (shift, origins[lattice.coset_number(unpack(shift))]);
            }
            let (first_tile, rotation) = last.1;
            let tally = &mut self.tallies[first_tile + cell as usize];
            tally.faces |= with_images[solid.face_before(rotation, dart).index()];
            tally.orbits += 1;
        }

        let mut tiles = Vec::with_capacity(states.len().min(self.tallies.len()));
        let (mut face_complete, mut orientation_complete, mut used) = (0, 0, 0);
        for (&shift, tallies) in periods.iter().zip(self.tallies.chunks(cells)) {
            for (cell, tally) in tallies.iter().enumerate().filter(|(_, tally)| tally.orbits > 0) {
                let shape = usize::from(self.sides.shape[cell]);
                let darts = solid.orbits[shape].len() * solid.count();
                tiles.push(Tile { cell: Face(cell as u32), shift });
                face_complete += u64::from(tally.faces == solid.faces_by_shape[shape]);
                orientation_complete += u64::from(tally.orbits * on_the_spot.len() == darts);
                used |= tally.faces;
            }
        }
        let compatible = self.compatible_cells().count();
        let covers = tiles.len() == periods.len() * compatible;
        let share = |part| Share::new(part, tiles.len() as u64);
        Some(Family {
            components: solid.count() / voltages.rotations.len(),
            class: Class::of_component(2, covers, compatible == cells),
            lattice,
            translations,
            copies: origins.len() / periods.len(),
            density: Share::new(tiles.len() as u64, self.tallies.len() as u64),
            face_complete: share(face_complete),
            orientation_complete: share(orientation_complete),
            is_static: tiles.len() == states.len() * on_the_spot.len(),
            is_perfect: used == solid.all_faces
                || solid.orbits_of_faces(&voltages.rotations).iter().all(|orbit| orbit & used != 0),
            states,
            tiles,
        })
    }

    /// For each cell that has states, their places.
    fn compatible_cells(&self) -> impl Iterator<Item = &[u32]> {
        let on_cells =
            self.first_number.windows(2).map(|ends| &self.place[ends[0] as usize..ends[1] as usize]);
        on_cells.filter(|places| !places.is_empty())
    }

    fn stable_share(&self, best: &[Family], class: Class) -> Share {
        let visit = |&place: &u32| -> Option<(usize, Shift)> {
            let family = best.iter().position(|family| family.states.contains(&(place as usize)))?;
            Some((family, unpack(self.states[place as usize].shift)))
        };
        let areas = || best.iter().map(|own| Area::of(own.translations, &own.tiles)).enumerate().collect();
        let mut same_area = SameArea::new(areas);
        // Plane and quasi components all reach the same tiles by definition.
        let is_stable = |places: &&[u32]| {
            places.iter().all(|place| visit(place).is_some())
                && (class >= Class::Quasi || same_area.holds(places.iter().filter_map(visit)))
        };
        let stable = self.compatible_cells().filter(is_stable).count();
        Share::new(stable as u64, self.compatible_cells().count() as u64)
    }

    fn shape(&mut self, family: &Family, solid: &Rotations) -> AreaShape {
        if family.class == Class::Hollow {
            return AreaShape::of(self.tiling, family.translations, &family.tiles, family.copies);
        }
        let fitting = std::array::from_fn(|shape| {
            solid.faces_by_shape[shape] != 0 && self.sides.cells_by_shape[shape] > 0
        });
        if let Some((_, shape)) = self.covered.iter().find(|known| known.0 == fitting) {
            return shape.clone();
        }
        let shape = AreaShape::of_cells(self.tiling, |cell: Cell| {
            fitting[usize::from(self.sides.shape[cell.index()])]
        });
        self.covered.push((fitting, shape.clone()));
        shape
    }
}
