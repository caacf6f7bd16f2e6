//! A solid's rotations, and the group of those that its loops on a floor bring about.
//!
//! Rolling commutes with the solid's rotations and with the floor's translations. So a search need visit only
//! one dart of each orbit on each cell. If it comes back with another dart or shift, it has found a rotation and
//! a translation that together keep the component (a voltage, in the sense of Gross and Tucker).

use super::Rule;
use crate::lattice::{Lattice, Shift};
use crate::map::{Action, Dart};
use crate::shapes::Polygons;
use crate::solid::Solid;

/// A rotation by its number; 0 is the identity.
pub type Rotation = usize;

/// A group of rotations of a solid.
pub struct Rotations {
    /// By rotation and dart.
    images: Vec<Vec<u32>>,
    /// By dart: the rotation that takes the least of its orbit there.
    rotation_to: Vec<Rotation>,
    /// `product[a][b]` is b and then a.
    product: Vec<Vec<Rotation>>,
    inverse: Vec<Rotation>,
}

impl Rotations {
    /// All that keep what the rule of fit looks at.
    pub fn of(solid: &Solid, rule: Rule) -> Rotations {
        let mut darts = solid.map.action();
        if rule == Rule::Shape {
            darts = Action { colour: solid.map.darts().map(|dart| solid.shape(dart)).collect(), ..darts };
        }
        Rotations::new(darts.automorphisms())
    }

    /// The identity alone, with which a search visits every state.
    pub fn identity(solid: &Solid) -> Rotations {
        Rotations::new(vec![solid.map.darts().map(|dart| dart.0).collect()])
    }

    fn new(images: Vec<Vec<u32>>) -> Rotations {
        let mut rotation_to = vec![None; images[0].len()];
        for least in 0..rotation_to.len() {
            if rotation_to[least].is_none() {
                images
                    .iter()
                    .enumerate()
                    .for_each(|(rotation, image)| rotation_to[image[least] as usize] = Some(rotation));
            }
        }
        let rotation_to: Vec<Rotation> = rotation_to.into_iter().flatten().collect();
        let after = |a: &Vec<u32>| images.iter().map(|b| rotation_to[a[b[0] as usize] as usize]).collect();
        let product: Vec<Vec<Rotation>> = images.iter().map(after).collect();
        let inverse = product.iter().filter_map(|row| row.iter().position(|&both| both == 0)).collect();
        Rotations { images, rotation_to, product, inverse }
    }

    pub fn count(&self) -> usize {
        self.images.len()
    }

    #[inline]
    pub fn apply(&self, rotation: Rotation, dart: Dart) -> Dart {
        Dart(self.images[rotation][dart.index()])
    }

    /// The rotation that is `first` and then `second`.
    #[inline]
    pub fn compose(&self, first: Rotation, second: Rotation) -> Rotation {
        self.product[second][first]
    }

    /// The least dart of a dart's orbit.
    pub fn least(&self, dart: Dart) -> Dart {
        self.apply(self.inverse[self.rotation_to[dart.index()]], dart)
    }

    /// The rotation that takes one dart to another of its orbit.
    #[inline]
    pub fn between(&self, from: Dart, to: Dart) -> Rotation {
        self.compose(self.inverse[self.rotation_to[from.index()]], self.rotation_to[to.index()])
    }
}

/// A rotation of the solid and a translation of the floor that together keep a component.
pub type Voltage = (Rotation, Shift);

/// The group of the voltages of one component, while it is searched.
pub struct Voltages<'a> {
    rotations: &'a Rotations,
    generators: Vec<Voltage>,
    /// One for each rotation that occurs, the identity first.
    pub members: Vec<Voltage>,
    /// By rotation, the translation that goes with it.
    shifts: Vec<Option<Shift>>,
    /// The translations that go with the identity.
    pub lattice: Lattice,
}

impl<'a> Voltages<'a> {
    pub fn new(rotations: &'a Rotations) -> Voltages<'a> {
        let mut shifts = vec![None; rotations.count()];
        shifts[0] = Some(Shift::ZERO);
        Voltages {
            rotations,
            generators: Vec::new(),
            members: vec![(0, Shift::ZERO)],
            shifts,
            lattice: Lattice::default(),
        }
    }

    /// Leaves only the identity.
    #[inline]
    pub fn clear(&mut self) {
        self.members.drain(1..).for_each(|(rotation, _)| self.shifts[rotation] = None);
        self.generators.clear();
        self.lattice = Lattice::default();
    }

    /// Grows the group so that it holds this voltage.
    pub fn include(&mut self, voltage: Voltage) {
        if !self.enter(voltage) {
            return;
        }
        self.generators.push(voltage);
        let mut read = 0;
        while let Some(&(member, moved)) = self.members.get(read) {
            read += 1;
            for place in 0..self.generators.len() {
                let (rotation, shift) = self.generators[place];
                self.enter((self.rotations.compose(rotation, member), moved + shift));
            }
        }
    }

    /// Says whether the rotation is new. If not, its two translations differ by one of the lattice.
    fn enter(&mut self, (rotation, shift): Voltage) -> bool {
        let Some(known) = self.shifts[rotation] else {
            self.shifts[rotation] = Some(shift);
            self.members.push((rotation, shift));
            return true;
        };
        if shift != known && self.lattice != Lattice::WHOLE && !self.lattice.contains(shift - known) {
            self.lattice.include(shift - known);
        }
        false
    }
}
