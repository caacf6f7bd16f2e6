//! Shortest sequences of rolls in the plane.

use super::{Graph, Position};
use crate::error::{Result, ensure};
use crate::limits;
use crate::tiling::Tile;
use rustc_hash::FxHashSet;

#[derive(Debug, Clone, Copy)]
pub enum Goal {
    Tile(Tile),
    Position(Position),
}

/// The sides to roll over, each with the position reached; `None` if there is no way.
///
/// The lattice decides first whether there is one, because a search of the plane would not end.
pub fn shortest_moves(graph: &Graph, from: Position, goal: Goal) -> Result<Option<Vec<(usize, Position)>>> {
    let reachable = match goal {
        Goal::Tile(tile) => {
            graph.darts_on(tile.cell).iter().any(|&dart| graph.connects(from, Position { tile, dart }))
        }
        Goal::Position(to) => graph.connects(from, to),
    };
    if !reachable {
        return Ok(None);
    }
    let arrived = |here: Position| match goal {
        Goal::Tile(tile) => here.tile == tile,
        Goal::Position(to) => here == to,
    };
    let mut seen = FxHashSet::from_iter([from]);
    // Each position found, with the side crossed and the index of the one before.
    let (mut found, mut read) = (vec![(from, 0u8, 0u32)], 0);
    while !arrived(found[read].0) {
        ensure!(
            found.len() < limits::ROUTE_POSITIONS,
            "the goal can be reached, but lies beyond the limit of {} positions searched",
            limits::ROUTE_POSITIONS
        );
        let new = graph.pair.rolls(found[read].0).filter(|&(_, there)| seen.insert(there));
        found.extend(new.map(|(side, there)| (there, side as u8, read as u32)));
        read += 1;
    }
    let back = std::iter::successors(Some(read), |&i| Some(found[i].2 as usize)).take_while(|&i| i != 0);
    let mut moves: Vec<_> = back.map(|i| (usize::from(found[i].1), found[i].0)).collect();
    moves.reverse();
    Ok(Some(moves))
}
