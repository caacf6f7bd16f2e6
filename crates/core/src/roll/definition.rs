//! The definitions of Baes's chapters 2 and 3: which rolls are valid, and which class a component has.
//!
//! Every search takes its answers from these two functions, directly or through a table that it compiles from them.
//! `docs/changing.md` says how to edit them.

use super::{Class, Share};

/// A face or a tile, with the side that is rolled over.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shape {
    /// How many sides it has.
    pub sides: usize,
    /// What a face and a tile share if one fits the other.
    pub(super) number: usize,
}

/// Whether the solid may roll off the tile `from` and onto the next tile, when that brings `face` down.
///
/// An edit may forbid more rolls, but allow no others.
#[inline]
#[allow(unused_variables, reason = "an edited rule may need `from`")]
pub fn is_valid(from: Shape, face: Shape, onto: Shape) -> bool {
    face == onto
}

/// Where the solid can go from the states of one component.
#[derive(Debug, Clone, Copy)]
pub struct Reach {
    /// In how many independent directions it goes on for ever: 0, 1 or 2.
    pub rank: usize,
    /// Whether it gets to every tile that it has a face for.
    pub covers_compatible_tiles: bool,
    /// Whether it has a face for every tile.
    pub all_tiles_are_compatible: bool,
    /// The share of all tiles that it gets to. The fast method does not count that, and gives `None`.
    pub density: Option<Share>,
}

/// The class of a component.
pub fn class_of(reach: Reach) -> Class {
    match reach.rank {
        0 => Class::Bounded,
        1 => Class::Band,
        _ if !reach.covers_compatible_tiles => Class::Hollow,
        _ if !reach.all_tiles_are_compatible => Class::Quasi,
        _ => Class::Plane,
    }
}

/// Whether an edge between two faces is no wall: on tiles that they fit, the solid may roll over it and back.
pub(super) fn is_crossable(first: Shape, second: Shape) -> bool {
    is_valid(first, second, second) && is_valid(second, first, first)
}

/// Whether an edge between regular faces with these numbers of sides is no wall.
pub(crate) fn is_crossable_between(first: usize, second: usize) -> bool {
    is_crossable(Shape { sides: first, number: first }, Shape { sides: second, number: second })
}

impl Reach {
    /// The reach of a component that is known to miss a tile that it has a face for.
    pub(super) fn of_rank(rank: usize) -> Reach {
        Reach { rank, covers_compatible_tiles: false, all_tiles_are_compatible: false, density: None }
    }

    /// The reach of a component that has `tiles` in so many `periods` of the floor, or `None` periods below rank 2.
    /// One period has so many `cells`, and so many of them are `compatible`.
    pub(super) fn counted(
        rank: usize,
        tiles: usize,
        periods: Option<u64>,
        compatible: usize,
        cells: usize,
    ) -> Reach {
        Reach {
            rank,
            covers_compatible_tiles: periods
                .is_some_and(|periods| tiles as u64 == periods * compatible as u64),
            all_tiles_are_compatible: compatible == cells,
            density: Some(
                periods.map_or(Share::NONE, |periods| Share::new(tiles as u64, periods * cells as u64)),
            ),
        }
    }
}
