//! A solid's rotations, and the group of those that its loops on a floor bring about.
//!
//! Rolling commutes with the solid's rotations and with the floor's translations. So a search need visit only
//! one dart of each orbit on each cell. If it comes back with another dart or shift, it has found a rotation and
//! a translation that together keep the component (a voltage, in the sense of Gross and Tucker).

use super::machine::{Beyond, SHAPES, shape};
use crate::lattice::{Lattice, Shift};
use crate::map::{Dart, Face};
use crate::solid::Solid;

/// A set of faces, as bits.
pub type Faces = u128;
/// A rotation by its number; 0 is the identity.
pub type Rotation = usize;

/// Only prisms and antiprisms have more.
const MOST_ROTATIONS: usize = 64;

/// A dart, with the place of its orbit among those of its shape.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Lying {
    pub dart: u16,
    pub orbit: u16,
}

/// What follows from the dart that lies on side 0 of a tile.
#[derive(Clone, Default)]
pub struct Moves {
    pub beyond: Beyond,
    /// By side: the dart that rolling over it brings down.
    pub exit: [u16; 12],
    /// By side: if the dart comes down there instead, the one on side 0.
    pub land: [Lying; 12],
}

pub struct Rotations {
    /// By dart.
    pub moves: Vec<Moves>,
    /// By shape: the least dart of each orbit.
    pub orbits: [Vec<Lying>; SHAPES],
    pub faces_by_shape: [Faces; SHAPES],
    pub all_faces: Faces,
    /// By rotation and dart: the face of the dart's image.
    face: Vec<Vec<Face>>,
    /// By dart: the rotation that takes the least of its orbit there.
    rotation_to: Vec<Rotation>,
    /// `product[a][b]` is b and then a.
    product: Vec<Vec<Rotation>>,
    inverse: Vec<Rotation>,
    /// One dart of each face.
    first_darts: Vec<u16>,
}

impl Rotations {
    /// `None` if the faces or the rotations are too many for a set of bits.
    pub fn new(Solid { map, .. }: &Solid) -> Option<Rotations> {
        let images = (map.face_count() < Faces::BITS as usize).then(|| map.action().automorphisms());
        let images = images.filter(|images| images.len() <= MOST_ROTATIONS)?;
        let lands = |dart: &Dart| shape(map.size(*dart)) < SHAPES;

        let mut orbits: [Vec<Lying>; SHAPES] = Default::default();
        let mut lying = vec![Lying::default(); map.dart_count()];
        let mut rotation_to = vec![0; map.dart_count()];
        for least in map.darts().filter(|dart| images.iter().all(|image| image[dart.index()] >= dart.0)) {
            let orbits = orbits.get_mut(shape(map.size(least)));
            let orbit = orbits.as_ref().map_or(0, |known| known.len() as u16);
            for (rotation, dart) in images.iter().map(|image| image[least.index()] as usize).enumerate() {
                (lying[dart], rotation_to[dart]) = (Lying { dart: dart as u16, orbit }, rotation);
            }
            orbits.into_iter().for_each(|known| known.push(lying[least.index()]));
        }

        let mut moves = vec![Moves::default(); map.dart_count()];
        let mut faces_by_shape = [0; SHAPES];
        for dart in map.darts().filter(lands) {
            faces_by_shape[shape(map.size(dart))] |= 1 << map.face(dart).0;
            let own = &mut moves[dart.index()];
            for side in 0..map.size(dart) {
                let landing = map.twin(map.turn_back(dart, side));
                (own.exit[side], own.land[side]) = (landing.0 as u16, lying[map.turn(dart, side).index()]);
                if lands(&landing) {
                    own.beyond.insert(side, shape(map.size(landing)));
                }
            }
        }

        let after = |a: &Vec<u32>| images.iter().map(|b| rotation_to[a[b[0] as usize] as usize]).collect();
        let product: Vec<Vec<Rotation>> = images.iter().map(after).collect();
        Some(Rotations {
            moves,
            orbits,
            faces_by_shape,
            all_faces: (1 << map.face_count()) - 1,
            face: images.iter().map(|own| own.iter().map(|&dart| map.face(Dart(dart))).collect()).collect(),
            inverse: product.iter().filter_map(|row| row.iter().position(|&both| both == 0)).collect(),
            product,
            rotation_to,
            first_darts: map.faces().map(|face| map.dart(face, 0).0 as u16).collect(),
        })
    }

    pub fn count(&self) -> usize {
        self.inverse.len()
    }

    /// The rotation that takes one dart to another of its orbit.
    pub fn between(&self, from: u16, to: u16) -> Rotation {
        self.product[self.rotation_to[usize::from(to)]][self.inverse[self.rotation_to[usize::from(from)]]]
    }

    /// The face of the dart that the rotation takes to this one.
    pub fn face_before(&self, rotation: Rotation, dart: u16) -> Face {
        self.face[self.inverse[rotation]][usize::from(dart)]
    }

    /// For each face, its images under a group of rotations.
    pub fn orbits_of_faces(&self, group: &[Rotation]) -> Vec<Faces> {
        let mut orbits = vec![0; self.first_darts.len()];
        for (face, &dart) in self.first_darts.iter().enumerate() {
            if orbits[face] == 0 {
                let images = || group.iter().map(|&rotation| self.face[rotation][usize::from(dart)]);
                let orbit = images().fold(0, |faces, image| faces | 1 << image.0);
                images().for_each(|image| orbits[image.index()] = orbit);
            }
        }
        orbits
    }
}

/// The pairs of a rotation and a translation that keep one component.
pub struct Voltages<'a> {
    solid: &'a Rotations,
    generators: Vec<(Rotation, Shift)>,
    /// The rotations that occur, the identity first.
    pub rotations: Vec<Rotation>,
    /// The translation that goes with each, modulo the lattice.
    shifts: [Option<Shift>; MOST_ROTATIONS],
    /// The translations that go with the identity.
    pub lattice: Lattice,
}

impl<'a> Voltages<'a> {
    pub fn new(solid: &'a Rotations) -> Voltages<'a> {
        let mut shifts = [None; MOST_ROTATIONS];
        shifts[0] = Some(Shift::ZERO);
        Voltages { solid, generators: Vec::new(), rotations: vec![0], shifts, lattice: Lattice::default() }
    }

    /// Leaves only the identity.
    pub fn clear(&mut self) {
        self.rotations.drain(1..).for_each(|rotation| self.shifts[rotation] = None);
        self.generators.clear();
        self.lattice = Lattice::default();
    }

    /// Grows the group so that it holds this pair.
    pub fn include(&mut self, rotation: Rotation, shift: Shift) {
        if !self.enter(rotation, shift) {
            return;
        }
        self.generators.push((rotation, shift));
        let mut read = 0;
        while let Some(&member) = self.rotations.get(read) {
            read += 1;
            for place in 0..self.generators.len() {
                let (rotation, shift) = self.generators[place];
                self.enter(self.solid.product[member][rotation], self.shift(member) + shift);
            }
        }
    }

    /// Says whether the rotation is new. If not, the two translations differ by one of the lattice.
    fn enter(&mut self, rotation: Rotation, shift: Shift) -> bool {
        let Some(known) = self.shifts[rotation] else {
            self.shifts[rotation] = Some(shift);
            self.rotations.push(rotation);
            return true;
        };
        if shift != known && self.lattice != Lattice::WHOLE && !self.lattice.contains(shift - known) {
            self.lattice.include(shift - known);
        }
        false
    }

    /// The translation that goes with one of its rotations.
    pub fn shift(&self, rotation: Rotation) -> Shift {
        self.shifts[rotation].unwrap_or_default()
    }

    /// All its translations, by which the component's area repeats.
    pub fn translations(&self) -> Lattice {
        let mut translations = self.lattice;
        self.generators.iter().for_each(|&(_, shift)| translations.include(shift));
        translations
    }

    /// The rotations that need no translation.
    pub fn on_the_spot(&self) -> Vec<Rotation> {
        self.rotations.iter().copied().filter(|&own| self.lattice.contains(self.shift(own))).collect()
    }
}
