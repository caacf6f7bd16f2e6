//! Combinatorial maps: polygons glued side to side. A solid is one on the sphere, and a
//! tiling's period is one on the torus. Nothing here knows a coordinate.

mod action;
mod refine;

pub use action::Action;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// One side of one polygon, directed counter-clockwise.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Dart(pub u32);

/// One polygon of a map.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Face(pub u32);

impl Dart {
    /// Its number, as a place in a list.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Face {
    /// Its number, as a place in a list.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The first 64 bits of the SHA-256 of a text.
pub fn digest(text: &str) -> u64 {
    Sha256::digest(text)[..8].iter().fold(0, |bits, &byte| bits << 8 | u64::from(byte))
}

/// A map whose darts are numbered face after face, so that `next` needs no table.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Map {
    first: Vec<u32>,
    face: Vec<Face>,
    twin: Vec<Dart>,
}

impl Map {
    /// Polygons of the given sizes, glued by the involution `twin`.
    pub fn new(sizes: impl IntoIterator<Item = usize>, twin: Vec<Dart>) -> Map {
        let mut first = vec![0];
        let mut face = Vec::with_capacity(twin.len());
        for (number, size) in sizes.into_iter().enumerate() {
            face.resize(face.len() + size, Face(number as u32));
            first.push(face.len() as u32);
        }
        assert_eq!(face.len(), twin.len(), "every side has one twin");
        Map { first, face, twin }
    }

    /// The number of polygons.
    pub fn face_count(&self) -> usize {
        self.first.len() - 1
    }

    /// The number of darts, which is twice that of the edges.
    pub fn dart_count(&self) -> usize {
        self.twin.len()
    }

    /// All polygons, in order.
    pub fn faces(&self) -> impl Iterator<Item = Face> + Clone + use<> {
        (0..self.face_count() as u32).map(Face)
    }

    /// All darts, face after face.
    pub fn darts(&self) -> impl DoubleEndedIterator<Item = Dart> + Clone + use<> {
        (0..self.dart_count() as u32).map(Dart)
    }

    /// The darts of one face, from its side 0 on.
    pub fn darts_of(&self, face: Face) -> impl Iterator<Item = Dart> + Clone + use<> {
        (self.first[face.index()]..self.first[face.index() + 1]).map(Dart)
    }

    /// The number of the face's sides.
    pub fn sides(&self, face: Face) -> usize {
        (self.first[face.index() + 1] - self.first[face.index()]) as usize
    }

    /// The dart that is this side of the face.
    pub fn dart(&self, face: Face, side: usize) -> Dart {
        Dart(self.first[face.index()] + side as u32)
    }

    /// The face that the dart belongs to.
    pub fn face(&self, dart: Dart) -> Face {
        self.face[dart.index()]
    }

    /// Which side of its face the dart is.
    pub fn side(&self, dart: Dart) -> usize {
        (dart.0 - self.first[self.face(dart).index()]) as usize
    }

    /// The number of sides of the dart's face.
    pub fn size(&self, dart: Dart) -> usize {
        self.sides(self.face(dart))
    }

    /// The other dart of the same edge.
    pub fn twin(&self, dart: Dart) -> Dart {
        self.twin[dart.index()]
    }

    /// The face on the other side of the dart.
    pub fn across(&self, dart: Dart) -> Face {
        self.face(self.twin(dart))
    }

    /// The dart `steps` sides further round its face; at most one full turn.
    pub fn turn(&self, dart: Dart, steps: usize) -> Dart {
        let face = self.face(dart).index();
        let first = self.first[face];
        let end = self.first[face + 1];
        let ahead = dart.0 + steps as u32;
        Dart(if ahead >= end { ahead - (end - first) } else { ahead })
    }

    /// The dart `steps` sides back round its face; at most one full turn.
    pub fn turn_back(&self, dart: Dart, steps: usize) -> Dart {
        self.turn(dart, self.size(dart) - steps)
    }

    /// The following dart of the same face.
    pub fn next(&self, dart: Dart) -> Dart {
        self.turn(dart, 1)
    }

    /// The darts that leave the same vertex as `start`, itself first.
    pub fn around(&self, start: Dart) -> impl Iterator<Item = Dart> + '_ {
        std::iter::successors(Some(start), move |&dart| {
            Some(self.next(self.twin(dart))).filter(|&d| d != start)
        })
    }

    /// The vertex that each dart leaves, numbered in order of appearance.
    pub(crate) fn tails(&self) -> Vec<usize> {
        let mut tails = vec![usize::MAX; self.dart_count()];
        let mut count = 0;
        for start in self.darts() {
            if tails[start.index()] == usize::MAX {
                for dart in self.around(start) {
                    tails[dart.index()] = count;
                }
                count += 1;
            }
        }
        tails
    }

    /// Darts under `next` and `twin`, coloured by the sizes of their face and vertex. On a
    /// sphere the classes of this action are the orbits of the map's rotations.
    pub fn action(&self) -> Action<2> {
        Action {
            colour: self
                .darts()
                .map(|dart| (self.size(dart) << 16 | self.around(dart).count()) as u32)
                .collect(),
            image: self.darts().map(|dart| [self.next(dart).0, self.twin(dart).0]).collect(),
        }
    }

    /// The map renumbered breadth first from `root`, and the old name of each new dart.
    /// Each face's side 0 is the one through which it was first entered.
    pub fn rooted(&self, root: Dart) -> (Map, Vec<Dart>) {
        let mut old = Vec::<Dart>::with_capacity(self.dart_count());
        let mut sizes = Vec::new();
        let mut new = vec![None; self.dart_count()];
        let mut twin = Vec::with_capacity(self.dart_count());
        let mut enter = |entry: Dart, old: &mut Vec<Dart>| {
            if let Some(known) = new[entry.index()] {
                return known;
            }
            let first = Dart(old.len() as u32);
            sizes.push(self.size(entry));
            for dart in (0..self.size(entry)).map(|steps| self.turn(entry, steps)) {
                new[dart.index()] = Some(Dart(old.len() as u32));
                old.push(dart);
            }
            first
        };
        enter(root, &mut old);
        while let Some(&dart) = old.get(twin.len()) {
            twin.push(enter(self.twin(dart), &mut old));
        }
        (Map::new(sizes, twin), old)
    }

    /// The numbering that all isomorphic connected maps share, as in [`Map::rooted`].
    pub(crate) fn canonical(&self) -> (Map, Vec<Dart>) {
        self.rooted(Dart(self.action().least_root(self.darts().map(|dart| dart.0).collect())))
    }
}
