//! All solids as one automaton, specialised to the kinds of edge that a tiling has.
//!
//! A solid's edge between a p-gon and a q-gon is a wall unless a roll over it is valid, and the tiling has such an edge.
//! Two darts are merged if the same sequences of rolls are valid from both. That divides out
//! each solid's rotations and much more: all deltahedra become a single dart.

use crate::map::Action;
use crate::roll::definition::is_crossable_between;
use crate::solid::Solid;
use crate::tiling::{TILE_SIZES, Tiling};
use std::collections::BTreeMap;

pub const SHAPES: usize = TILE_SIZES.len();
/// In place of a shape: the neighbouring face can never land.
const WALL: usize = SHAPES;

pub fn shape(sides: usize) -> usize {
    TILE_SIZES.iter().position(|&size| size == sides).unwrap_or(WALL)
}

/// For each side of a face or a cell, the shape that lies beyond it: a bit for each side and shape.
/// A face can roll off a cell over the sides where the two agree.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Beyond(u64);

impl Beyond {
    pub fn insert(&mut self, side: usize, shape: usize) {
        self.0 |= 1 << (side * SHAPES + shape);
    }

    pub fn without(self, side: usize) -> Beyond {
        Beyond(self.0 & !(((1 << SHAPES) - 1) << (side * SHAPES)))
    }

    pub fn common(self, other: Beyond) -> Beyond {
        Beyond(self.0 & other.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Removes the first side.
    pub fn pop(&mut self) -> Option<usize> {
        let bit = std::num::NonZero::new(self.0)?.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some(bit / SHAPES)
    }
}

/// A dart's colour: the shape of its face and of the face across it.
pub fn edge_type(from: usize, other: usize) -> usize {
    from * (SHAPES + 1) + other
}

const EDGE_TYPES: usize = SHAPES * (SHAPES + 1);

fn own_shape(colour: u32) -> usize {
    colour as usize / (SHAPES + 1)
}

/// A set of edge types.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct EdgeTypes(u32);

impl EdgeTypes {
    pub fn of(tiling: &Tiling) -> EdgeTypes {
        let map = &tiling.map;
        let types = map.darts().map(|dart| edge_type(shape(map.size(dart)), shape(map.size(map.twin(dart)))));
        EdgeTypes(types.fold(0, |set, kind| set | 1 << kind))
    }

    fn has(self, colour: u32) -> bool {
        self.0 >> colour & 1 == 1
    }

    /// The shapes of the tiles, as bits.
    fn shapes(self) -> u8 {
        (0..EDGE_TYPES as u32).filter(|&kind| self.has(kind)).fold(0, |set, kind| set | 1 << own_shape(kind))
    }
}

/// The merged darts under `next` and `twin`, where a wall is its own twin, and each solid's darts.
pub fn merge_solids(solids: &[Solid]) -> (Action<2>, Vec<Vec<u32>>) {
    let mut all = Action { colour: Vec::new(), image: Vec::new() };
    let mut ranges = Vec::new();
    for Solid { map, .. } in solids {
        let landing: Vec<_> = map.darts().filter(|&dart| shape(map.size(dart)) != WALL).collect();
        let base = all.len();
        let number = |dart| landing.binary_search(&dart).ok().map(|i| (base + i) as u32);
        for (itself, &dart) in (base as u32..).zip(&landing) {
            let (sides, beyond) = (map.size(dart), map.size(map.twin(dart)));
            let twin = number(map.twin(dart)).filter(|_| is_crossable_between(sides, beyond));
            all.colour.push(edge_type(shape(sides), twin.map_or(WALL, |_| shape(beyond))) as u32);
            all.image.push([number(map.next(dart)), twin].map(|image| image.unwrap_or(itself)));
        }
        ranges.push(base..all.len());
    }
    let class = all.classes();
    (all.quotient(&class), ranges.into_iter().map(|range| distinct(class[range].to_vec())).collect())
}

fn distinct<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items.dedup();
    items
}

/// A connected part of the automaton.
pub struct Piece {
    pub darts_by_shape: [Vec<u16>; SHAPES],
    /// By the dart that lies on side 0 of a tile, the shapes of the faces that it can roll onto.
    pub beyond: Vec<Beyond>,
    /// `beyond` without the rolls that can be part of no loop.
    pub onward: Vec<Beyond>,
    /// `exit[dart][side]`: the dart that rolling over that side brings down.
    pub exit: Vec<[u16; 12]>,
    /// `land[dart][side]`: if the dart comes down on that side of a tile, the one on its side 0.
    pub land: Vec<[u16; 12]>,
    /// By edge type, the rolls that can be part of a loop: the dart that lies on the edge, and the one that comes down.
    pub through: [Vec<[u16; 2]>; EDGE_TYPES],
    /// The piece that is its mirror image, which may be itself.
    pub mirror: Option<usize>,
}

/// How many searches an edge of each type starts.
pub type Traffic = [usize; EDGE_TYPES];

/// Pieces that can share their seams.
pub struct Batch {
    pub pieces: Vec<usize>,
    pub traffic: Traffic,
    /// By the shape of a tile, what may lie beyond a side that they loop over.
    pub crosses: [Beyond; SHAPES],
}

impl Batch {
    fn new(numbers: Vec<usize>, pieces: &[Piece]) -> Batch {
        let traffic: Traffic = std::array::from_fn(|kind| {
            numbers.iter().map(|&number| pieces[number].through[kind].len()).sum()
        });
        let mut crosses = [Beyond::default(); SHAPES];
        for (from, crosses) in crosses.iter_mut().enumerate() {
            for other in (0..SHAPES).filter(|&other| traffic[edge_type(from, other)] > 0) {
                (0..TILE_SIZES[from]).for_each(|side| crosses.insert(side, other));
            }
        }
        Batch { pieces: numbers, traffic, crosses }
    }
}

/// For each dart of a minimal automaton, the dart that behaves like its mirror image, if there is one.
fn mirror_images(darts: &Action<2>) -> Vec<Option<usize>> {
    let count = darts.len();
    let mut both = Action { colour: darts.colour.repeat(2), image: darts.image.repeat(2) };
    for (dart, &[next, twin]) in darts.image.iter().enumerate() {
        both.image[count + next as usize][0] = (count + dart) as u32;
        both.image[count + dart][1] = count as u32 + twin;
    }
    let class = both.classes();
    let mut with_class = vec![None; 2 * count];
    (0..count).for_each(|dart| with_class[class[dart] as usize] = Some(dart));
    class[count..].iter().map(|&class| with_class[class as usize]).collect()
}

pub struct Machine {
    pub pieces: Vec<Piece>,
    /// For each solid, its pieces.
    pub solids: Vec<Vec<usize>>,
    /// The pieces that have a loop at all, grouped by the types of edge that they loop over.
    pub batches: Vec<Batch>,
}

impl Machine {
    pub fn new(darts: &Action<2>, of_solid: &[Vec<u32>], types: EdgeTypes) -> Machine {
        let mut walled = darts.clone();
        for (dart, colour) in walled.colour.iter_mut().enumerate().filter(|(_, colour)| !types.has(**colour))
        {
            *colour = edge_type(own_shape(*colour), WALL) as u32;
            walled.image[dart][1] = dart as u32;
        }
        let class = walled.classes();
        let merged = walled.quotient(&class);

        let mut pieces = Vec::new();
        let mut piece_of = vec![None; merged.len()];
        let shapes = types.shapes();
        for root in 0..merged.len() {
            if piece_of[root].is_none() && shapes >> own_shape(merged.colour[root]) & 1 == 1 {
                for dart in merged.orbit(root as u32) {
                    piece_of[dart as usize] = Some(pieces.len());
                }
                pieces.push(Piece::new(&merged.rooted(root as u32)));
            }
        }
        for (dart, image) in mirror_images(&merged).into_iter().enumerate() {
            if let Some(piece) = piece_of[dart] {
                pieces[piece].mirror = image.and_then(|image| piece_of[image]);
            }
        }
        let pieces_with = |darts: &Vec<u32>| {
            distinct(darts.iter().filter_map(|&dart| piece_of[class[dart as usize] as usize]).collect())
        };
        let solids = of_solid.iter().map(pieces_with).collect();
        let mut batches = BTreeMap::<_, Vec<usize>>::new();
        for (number, piece) in pieces.iter().enumerate() {
            batches.entry(piece.through.each_ref().map(Vec::is_empty)).or_default().push(number);
        }
        batches.remove(&[true; EDGE_TYPES]);
        let batches = batches.into_values().map(|numbers| Batch::new(numbers, &pieces)).collect();
        Machine { pieces, solids, batches }
    }
}

impl Piece {
    fn new(darts: &Action<2>) -> Piece {
        let shape = |dart: usize| own_shape(darts.colour[dart]);
        let sides = |dart: usize| TILE_SIZES[shape(dart)];
        let turn = |dart: usize, steps: usize| (0..steps).fold(dart, |d, _| darts.image[d][0] as usize);
        let is_wall = |dart: usize| darts.colour[dart] as usize % (SHAPES + 1) == WALL;
        let twin = |dart: usize| darts.image[dart][1] as usize;

        // A dart is a dead end if all that lies beyond it is a finite tree of faces.
        let mut dead: Vec<bool> = (0..darts.len()).map(is_wall).collect();
        let leads_nowhere =
            |dead: &[bool], d: usize| (1..sides(twin(d))).all(|steps| dead[turn(twin(d), steps)]);
        while let Some(dart) = (0..darts.len()).find(|&dart| !dead[dart] && leads_nowhere(&dead, dart)) {
            dead[dart] = true;
        }

        let mut piece = Piece {
            darts_by_shape: Default::default(),
            exit: vec![[0; 12]; darts.len()],
            beyond: vec![Beyond::default(); darts.len()],
            onward: vec![Beyond::default(); darts.len()],
            land: vec![[0; 12]; darts.len()],
            through: Default::default(),
            mirror: None,
        };
        for dart in 0..darts.len() {
            piece.darts_by_shape[shape(dart)].push(dart as u16);
            for side in 0..sides(dart) {
                let lying = turn(dart, sides(dart) - side);
                piece.exit[dart][side] = twin(lying) as u16;
                piece.land[dart][side] = turn(dart, side) as u16;
                if !is_wall(lying) {
                    piece.beyond[dart].insert(side, shape(twin(lying)));
                }
                if !dead[lying] && !dead[twin(lying)] {
                    piece.onward[dart].insert(side, shape(twin(lying)));
                }
            }
            if !dead[dart] && !dead[twin(dart)] {
                piece.through[darts.colour[dart] as usize].push([dart, twin(dart)].map(|end| end as u16));
            }
        }
        piece
    }
}
