//! Why a position cannot be reached.

use serde::Serialize;
use std::fmt;

/// The first thing that stands in the way. Places are judged before orientations, so with one of
/// the last three kinds the tiles can reach their places. A `block` is given by its tiles.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Obstacle {
    /// The empty vertex never gets to this one, which is not as it was at first.
    Stranded { vertex: usize },
    /// The tile would have to leave its block, which does not hold the vertex that leads to it.
    OtherBlock { tile: usize, vertex: usize },
    /// The tiles of a polygon are out of their cyclic order.
    CyclicOrder { block: Vec<usize> },
    /// The permutation of a bipartite block is odd.
    OddPermutation { block: Vec<usize> },
    /// The permutation is none of θ0's 120.
    ThetaPermutation { block: Vec<usize> },
    /// No way to that vertex turns the tile so.
    Orientation { tile: usize, vertex: usize },
    /// The tiles of a polygon have not gone round equally often.
    UnequalTurns { block: Vec<usize> },
    /// The product of the orientations does not go with the permutation.
    OrientationProduct { block: Vec<usize> },
}

impl fmt::Display for Obstacle {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        const HOME: &str = "With the empty vertex moved back to 0";
        const PLACES: &str = "The tiles can reach these places, but not in these orientations";
        match self {
            Obstacle::Stranded { vertex } => {
                write!(
                    out,
                    "The empty vertex cannot get to vertex {vertex}, so its tile never moves or turns."
                )
            }
            Obstacle::OtherBlock { tile, vertex } => {
                write!(
                    out,
                    "Tile {tile} cannot lie on vertex {vertex}. It would have to leave its block of the graph, or stay on \
                     the vertex through which the empty place enters and leaves that block."
                )
            }
            Obstacle::CyclicOrder { block } => {
                write!(out, "The tiles {block:?} lie on a polygon, and cannot change their order round it.")
            }
            Obstacle::OddPermutation { block } => write!(
                out,
                "{HOME}, the permutation of the tiles {block:?} is odd, and a bipartite graph allows only even ones."
            ),
            Obstacle::ThetaPermutation { block } => {
                write!(
                    out,
                    "{HOME}, the permutation of the tiles {block:?} is none of the 120 that θ0 allows."
                )
            }
            Obstacle::Orientation { tile, vertex } => write!(
                out,
                "{PLACES}: tiles turn as they move, and tile {tile} never lies on vertex {vertex} turned as asked. \
                 A tile that is given no orientation is asked to be turned as at first."
            ),
            Obstacle::UnequalTurns { block } => write!(
                out,
                "{PLACES}: the tiles {block:?} go round a polygon together, so the turn of one decides those of all."
            ),
            Obstacle::OrientationProduct { block } => write!(
                out,
                "{PLACES}: each of the tiles {block:?} can be turned as asked, but not all at once, for their \
                 permutation restricts the product of their orientations."
            ),
        }
    }
}
