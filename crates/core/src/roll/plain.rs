//! The plain search: every state of the solid divided by its rotations, each visited once.
//!
//! It is the twin against which tests hold the tuned classifier, and the benchmark's baseline. So it
//! skips no state, but wastes nothing on one: a roll is two look-ups, and no pair allocates.

use super::{Class, Quotient, Verdict};
use crate::lattice::{Lattice, Shift};
use crate::map::Dart;
use crate::tiling::{TILE_SIZES, Tiling};

const UNSEEN: Shift = Shift(i32::MIN, 0);
const SIZES: usize = TILE_SIZES[TILE_SIZES.len() - 1] + 1;

/// One side of a cell, and what lies across it.
#[derive(Clone, Copy)]
struct Crossing {
    cell: u32,
    size: u8,
    /// The number that the other cell gives this side.
    entry: u8,
    shift: Shift,
}

/// A quotient's darts, numbered apart for each size of face. Both tables are by size, and then by dart and side.
pub struct Plain {
    /// Over that side of the tile: the size of the next face, and the dart that it brings down.
    exits: [Vec<(u8, u16)>; SIZES],
    /// If the dart comes down on that side: the one on side 0.
    landings: [Vec<u16>; SIZES],
}

impl Plain {
    /// Lays out the tables.
    pub fn new(quotient: &Quotient) -> Plain {
        let Quotient { size, twin, turn } = quotient;
        let number = |dart: usize| size[..dart].iter().filter(|&&own| own == size[dart]).count() as u16;
        let mut plain = Plain { exits: Default::default(), landings: Default::default() };
        for (dart, &sides) in size.iter().enumerate().filter(|&(_, &sides)| sides < SIZES) {
            for side in 0..sides {
                let next = twin[turn[dart][sides - side]];
                plain.exits[sides].push((size[next].min(SIZES) as u8, number(next)));
                plain.landings[sides].push(number(turn[dart][side]));
            }
        }
        plain
    }

    /// For each solid the verdict, and the number of states visited.
    pub fn classify(solids: &[Plain], tiling: &Tiling) -> Vec<(Verdict, usize)> {
        let map = &tiling.map;
        let crossing = |dart: Dart| {
            let twin = map.twin(dart);
            let (size, entry) = (map.size(twin) as u8, map.side(twin) as u8);
            Crossing { cell: map.face(twin).0, size, entry, shift: tiling.shift[dart.index()] }
        };
        let cells = map.faces().map(|cell| map.darts_of(cell).map(crossing).collect()).collect();
        let mut search = Search { cells, ..Search::default() };
        solids.iter().map(|solid| (search.verdict(solid), search.reached.len())).collect()
    }
}

#[derive(Default)]
struct Search {
    cells: Vec<Vec<Crossing>>,
    /// Each cell's first state, and at the end the number of all.
    first: Vec<usize>,
    /// The shift at which each state was first reached.
    reached: Vec<Shift>,
    /// The cell and dart of each state in the current component.
    component: Vec<(u32, u16)>,
    tiles: Vec<bool>,
}

impl Search {
    fn verdict(&mut self, solid: &Plain) -> Verdict {
        let darts: [usize; SIZES] = std::array::from_fn(|size| solid.exits[size].len() / size.max(1));
        self.first.clear();
        self.first.push(0);
        for (cell, sides) in self.cells.iter().enumerate() {
            self.first.push(self.first[cell] + darts[sides.len()]);
        }
        self.reached.clear();
        self.reached.resize(self.first[self.cells.len()], UNSEEN);
        let compatible = self.cells.iter().filter(|sides| darts[sides.len()] > 0).count();

        // The worst class and the best.
        let mut classes: Option<[Class; 2]> = None;
        for cell in 0..self.cells.len() {
            for dart in 0..darts[self.cells[cell].len()] {
                if self.reached[self.first[cell] + dart] == UNSEEN {
                    let lattice = self.flood(solid, cell as u32, dart as u16);
                    let covers = self.covers(lattice, compatible);
                    let own = Class::of_component(lattice.rank(), covers, compatible == self.cells.len());
                    classes = Some(classes.map_or([own; 2], |[worst, best]| [worst.min(own), best.max(own)]));
                }
            }
        }
        Verdict::of_components(classes.into_iter().flatten())
    }

    fn flood(&mut self, solid: &Plain, cell: u32, dart: u16) -> Lattice {
        let Search { cells, first, reached, component, .. } = self;
        let mut lattice = Lattice::default();
        let mut read = 0;
        reached[first[cell as usize] + usize::from(dart)] = Shift::ZERO;
        component.clear();
        component.push((cell, dart));
        while let Some(&(cell, dart)) = component.get(read) {
            read += 1;
            let (sides, dart) = (&cells[cell as usize], usize::from(dart));
            let here = reached[first[cell as usize] + dart];
            for (to, &(size, down)) in sides.iter().zip(&solid.exits[sides.len()][dart * sides.len()..]) {
                if size != to.size {
                    continue;
                }
                let size = usize::from(size);
                let landed = solid.landings[size][usize::from(down) * size + usize::from(to.entry)];
                let (there, known) =
                    (here + to.shift, &mut reached[first[to.cell as usize] + usize::from(landed)]);
                if known.0 == UNSEEN.0 {
                    *known = there;
                    component.push((to.cell, landed));
                } else if *known != there {
                    lattice.include(there - *known);
                }
            }
        }
        lattice
    }

    /// Whether the current component reaches every compatible tile.
    fn covers(&mut self, lattice: Lattice, compatible: usize) -> bool {
        let Some(index) = lattice.index().map(|index| index as usize) else { return false };
        if self.component.len() < index * compatible {
            return false;
        }
        self.tiles.clear();
        self.tiles.resize(index * self.cells.len(), false);
        for &(cell, dart) in &self.component {
            let shift = self.reached[self.first[cell as usize] + usize::from(dart)];
            self.tiles[cell as usize * index + lattice.coset_number(shift)] = true;
        }
        self.tiles.iter().filter(|&&is_reached| is_reached).count() == index * compatible
    }
}
