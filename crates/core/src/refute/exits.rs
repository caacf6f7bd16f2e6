//! For every laid tile at once, the open sides through which the solid can leave from there.
//!
//! The search for a refutation asks this after each tile that it lays, and goes on where some tile has few exits left.

use super::bits::Bits;
use super::darts::Heading;
use super::flood::{Rules, State};
use super::patch::{PatchSide, Paving};
use super::stars::Corner;

/// An open side, and as bits the sizes that fit across it.
#[derive(Clone, Copy)]
pub struct Opening {
    pub side: PatchSide,
    pub sizes: u16,
}

/// Finds the exits of all tiles at once, by flooding backwards from the open sides.
#[derive(Default)]
pub struct Exits {
    /// For each tile, the places among the openings of those through which it can be reached.
    pub of_tile: Vec<Bits>,
    /// For each tile and dart, the number of its component from 1, or 0.
    component: Vec<u32>,
    /// The states that have a component, so that only they need be cleared.
    reached: Vec<State>,
    /// For each component, the places among the openings of its exits.
    of_component: Vec<Bits>,
}

impl Exits {
    pub fn find(&mut self, rules: &Rules, patch: &Paving, openings: &[Opening]) {
        let slot = |state: State| state.tile * rules.darts.len() + state.dart;
        self.component.resize(Bits::CAPACITY * rules.darts.len(), 0);
        self.of_component.clear();
        for (place, opening) in openings.iter().enumerate() {
            let Corner { size, direction } = patch.corner(opening.side);
            for &dart in &rules.movable[size][direction] {
                let first_way = rules.ways[Heading { dart, direction }.index()][0];
                let rolls_out = first_way.over == 0 && opening.sizes & (1 << first_way.size) != 0;
                if !rolls_out {
                    continue;
                }
                let exit = State { tile: opening.side.tile, dart: rules.on_side_0(dart, opening.side.side) };
                if self.component[slot(exit)] == 0 {
                    self.flood(rules, patch, exit);
                }
                self.of_component[self.component[slot(exit)] as usize - 1].insert(place);
            }
        }
        self.of_tile.clear();
        self.of_tile.resize(patch.tiles.len(), Bits::default());
        for state in self.reached.drain(..) {
            let component = std::mem::take(&mut self.component[slot(state)]);
            self.of_tile[state.tile] |= self.of_component[component as usize - 1];
        }
    }

    /// Any valid roll may be followed here: a shortest path to an exit has only live ones.
    fn flood(&mut self, rules: &Rules, patch: &Paving, start: State) {
        let width = rules.darts.len();
        self.of_component.push(Bits::default());
        let number = self.of_component.len() as u32;
        self.component[start.tile * width + start.dart] = number;
        let mut read = self.reached.len();
        self.reached.push(start);
        while let Some(&State { tile, dart }) = self.reached.get(read) {
            read += 1;
            for (across, &lying) in patch.tiles[tile].across.iter().zip(&rules.darts[dart].round) {
                let (Some(PatchSide { tile, side }), Some(landing)) = (*across, rules.darts[lying].twin)
                else {
                    continue;
                };
                if patch.tiles[tile].shape.size == rules.darts[landing].size {
                    let dart = rules.on_side_0(landing, side);
                    if std::mem::replace(&mut self.component[tile * width + dart], number) == 0 {
                        self.reached.push(State { tile, dart });
                    }
                }
            }
        }
    }
}
