//! The plain search, against which a run holds its verdicts.
//!
//! It asks [`Pair::rolls`] for every roll, and so follows any edit of the definitions. Its one economy is that darts
//! which a rotation of the solid exchanges count as one: they reach the same tiles.

use super::definition::{Reach, class_of};
use super::rotations::Rotations;
use super::{Pair, Position, Verdict};
use crate::lattice::{Lattice, Shift};
use crate::map::Dart;
use crate::tiling::Tile;

pub(super) fn verdict(pair: Pair, rotations: &Rotations) -> Verdict {
    let (darts, cells) = (&pair.solid.map, &pair.tiling.map);
    let orbits: Vec<Dart> = darts.darts().filter(|&dart| rotations.least(dart) == dart).collect();
    let orbit: Vec<usize> =
        darts.darts().map(|dart| orbits.partition_point(|&least| least < rotations.least(dart))).collect();
    let state = |position: Position| position.tile.cell.index() * orbits.len() + orbit[position.dart.index()];
    let starts_on = |cell| {
        let tile = Tile { cell, shift: Shift::ZERO };
        orbits.iter().filter(move |&&dart| pair.lies(dart, cell)).map(move |&dart| Position { tile, dart })
    };
    let compatible = cells.faces().filter(|&cell| starts_on(cell).next().is_some()).count();

    // The shift at which each state was first reached.
    let mut shifts: Vec<Option<Shift>> = vec![None; cells.face_count() * orbits.len()];
    let (mut classes, mut waiting, mut tiles) = (Vec::new(), Vec::new(), Vec::new());
    for start in cells.faces().flat_map(starts_on) {
        if shifts[state(start)].is_some() {
            continue;
        }
        shifts[state(start)] = Some(Shift::ZERO);
        waiting.push(start);
        tiles.clear();
        let mut lattice = Lattice::default();
        while let Some(here) = waiting.pop() {
            tiles.push(here.tile);
            for (_, there) in pair.rolls(here) {
                match shifts[state(there)] {
                    Some(first) if first == there.tile.shift => {}
                    Some(first) => lattice.include(there.tile.shift - first),
                    None => {
                        shifts[state(there)] = Some(there.tile.shift);
                        waiting.push(there);
                    }
                }
            }
        }
        if lattice.rank() == 2 {
            tiles.iter_mut().for_each(|tile| tile.shift = lattice.reduce(tile.shift));
            tiles.sort_unstable();
            tiles.dedup();
        }
        classes.push(class_of(Reach::counted(
            lattice.rank(),
            tiles.len(),
            lattice.index(),
            compatible,
            cells.face_count(),
        )));
    }
    Verdict::of_components(classes.into_iter())
}
