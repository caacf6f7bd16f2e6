//! The detailed method: the super-position graph of the whole solid (Baes, definition 54).
//!
//! A super-position is a connected set of states inside one supertile. A search of their graph
//! gives each the shift at which it is first reached; every other edge closes a loop, and the
//! shifts of those loops generate the component's lattice exactly.

use super::Position;
use super::families::{Families, Within};
use super::moves::{Ground, Moves, NO_SIDE};
use crate::lattice::{Lattice, Shift};
use crate::tiling::Tile;

/// A connected set of states inside one period.
pub struct SuperPosition {
    /// Its least state.
    pub start: Position,
    /// The number of its states.
    pub states: usize,
    /// The place of its component in [`Rolling::components`](super::Rolling::components).
    pub component: usize,
    /// The super-positions that one roll out of the period reaches, each with the shift.
    pub links: Vec<(usize, Shift)>,
}

/// The super-positions and the components, both in the order of their least states. `moves` must know no rotation
/// but the identity.
pub(super) fn search(moves: &Moves, ground: &Ground) -> (Vec<SuperPosition>, Families) {
    let inside = Families::of(moves, ground, Within::Period);
    let mut graph = Vec::new();
    for part in &inside.all {
        let mut links = Vec::new();
        for Position { tile, dart } in inside.positions(part) {
            let leaving = moves
                .rolls(dart, ground.sides(tile.cell), NO_SIDE)
                .filter(|(side, ..)| side.shift != Shift::ZERO);
            links.extend(
                leaving.map(|(side, dart, _)| {
                    (inside.visit(moves, side.cell, dart).family as usize, side.shift)
                }),
            );
        }
        graph.push(SuperPosition {
            start: inside.start(part),
            states: part.visits.len(),
            component: 0,
            links,
        });
    }

    let mut components = Families::none(moves, ground);
    let mut offsets: Vec<Option<Shift>> = vec![None; graph.len()];
    for first in 0..graph.len() {
        if offsets[first].is_some() {
            continue;
        }
        offsets[first] = Some(Shift::ZERO);
        let (first_visit, mut lattice) = (components.visits.len(), Lattice::default());
        let mut waiting = vec![(first, Shift::ZERO)];
        while let Some((member, shift)) = waiting.pop() {
            graph[member].component = components.all.len();
            for Position { tile, dart } in inside.positions(&inside.all[member]) {
                components.add_visit(moves, Position { tile: Tile { shift, ..tile }, dart });
            }
            for &(other, step) in &graph[member].links {
                match offsets[other] {
                    Some(known) => lattice.include(shift + step - known),
                    None => {
                        offsets[other] = Some(shift + step);
                        waiting.push((other, shift + step));
                    }
                }
            }
        }
        components.add_family(first_visit, &[], lattice);
    }
    (graph, components)
}
