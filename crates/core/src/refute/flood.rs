//! The state graph on a patch: its exits, its dead tiles, and the cuts that strangle a fork.

use super::bits::Bits;
use super::darts::{Heading, Merged};
use super::patch::{Patch, PatchSide};
use super::stars::{Corner, DIRECTIONS};
use rustc_hash::{FxHashMap, FxHashSet};

/// A tile of the patch, and the merged dart on its side 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct State {
    pub tile: usize,
    pub dart: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Roll {
    pub from: State,
    pub over: usize,
}

impl Roll {
    pub fn side(self) -> PatchSide {
        PatchSide { tile: self.from.tile, side: self.over }
    }
}

/// A live side of a state.
#[derive(Clone, Copy)]
struct Way {
    over: usize,
    /// The dart that comes down, and the size of its face.
    landing: usize,
    size: usize,
}

/// Where a live roll ends.
enum Landing {
    /// On this state, which rolls back over this side.
    Inside(Roll),
    /// The tile across has another size.
    Blocked(usize),
    /// The side is open, and needs a tile of this size.
    Open(usize),
}

/// One case's live rolls, as tables.
pub struct Rules<'a> {
    pub darts: &'a [Merged],
    /// By the index of the heading on side 0.
    ways: Vec<Vec<Way>>,
    /// By a tile's size and direction, the darts on its side 0 that have some way on.
    movable: [[Vec<usize>; DIRECTIONS]; 13],
}

impl<'a> Rules<'a> {
    pub fn new(darts: &'a [Merged], live: &[bool]) -> Rules<'a> {
        let mut rules = Rules { darts, ways: Vec::new(), movable: Default::default() };
        for (dart, merged) in darts.iter().enumerate() {
            for direction in 0..DIRECTIONS {
                let sides = Heading { dart, direction }.state(darts).enumerate();
                let way = |(over, side): (usize, Heading)| {
                    let landing = darts[side.dart].twin.filter(|_| live[side.index()])?;
                    Some(Way { over, landing, size: darts[landing].size })
                };
                let ways: Vec<Way> = sides.filter_map(way).collect();
                if !ways.is_empty() {
                    rules.movable[merged.size][direction].push(dart);
                }
                rules.ways.push(ways);
            }
        }
        rules
    }

    /// The states of a tile, apart from those that have no live side.
    pub fn states(&self, patch: &Patch, tile: usize) -> impl Iterator<Item = State> {
        let Corner { size, direction } = patch.tiles[tile].shape;
        self.movable[size][direction].iter().map(move |&dart| State { tile, dart })
    }

    /// With `dart` on that side of a tile, the dart on its side 0.
    fn on_side_0(&self, dart: usize, side: usize) -> usize {
        let round = &self.darts[dart].round;
        round[if side == 0 { 0 } else { round.len() - side }]
    }

    fn rolls<'b>(&'b self, patch: &'b Patch, from: State) -> impl Iterator<Item = (Roll, Landing)> + 'b {
        let laid = &patch.tiles[from.tile];
        self.ways[Heading { dart: from.dart, direction: laid.shape.direction }.index()].iter().map(
            move |way| {
                let landing = match laid.across[way.over] {
                    None => Landing::Open(way.size),
                    Some(PatchSide { tile, .. }) if patch.tiles[tile].shape.size != way.size => {
                        Landing::Blocked(tile)
                    }
                    Some(PatchSide { tile, side }) => Landing::Inside(Roll {
                        from: State { tile, dart: self.on_side_0(way.landing, side) },
                        over: side,
                    }),
                };
                (Roll { from, over: way.over }, landing)
            },
        )
    }

    /// The flood from some states, which must have no exit but the rolls of `cut`.
    pub fn trap(&self, patch: &Patch, starts: impl Iterator<Item = State>, cut: &[Roll]) -> Trap {
        let mut trap = Trap { states: starts.collect(), tiles: Bits::default(), cut: Vec::new() };
        let mut seen: FxHashSet<State> = trap.states.iter().copied().collect();
        let mut read = 0;
        while let Some(&state) = trap.states.get(read) {
            read += 1;
            trap.tiles.insert(state.tile);
            for (roll, landing) in self.rolls(patch, state) {
                match landing {
                    _ if cut.contains(&roll) => trap.cut.push(roll),
                    Landing::Inside(back) if seen.insert(back.from) => trap.states.push(back.from),
                    Landing::Inside(_) => {}
                    Landing::Blocked(tile) => trap.tiles.insert(tile),
                    Landing::Open(size) => {
                        trap.tiles |= patch.obstacle(roll.side(), size).expect("a trap has no exit");
                    }
                }
            }
        }
        trap
    }

    /// Three paths from a state to exits that share no roll, by their last sides; or else two rolls
    /// at most that every such path takes (Menger, by augmenting paths).
    pub fn arms(&self, patch: &Patch, fork: State) -> Result<[PatchSide; 3], Vec<Roll>> {
        // Each roll in use, with the roll back unless it is an exit.
        let mut used: Vec<(Roll, Option<Roll>)> = Vec::new();
        let mut exits = [PatchSide { tile: 0, side: 0 }; 3];
        for exit in &mut exits {
            let mut came_by = FxHashMap::from_iter([(fork, None)]);
            let mut queue = vec![fork];
            let mut read = 0;
            let last = 'search: loop {
                let Some(&state) = queue.get(read) else {
                    let leaves = |(roll, back): &&(Roll, Option<Roll>)| {
                        came_by.contains_key(&roll.from)
                            && back.is_none_or(|back| !came_by.contains_key(&back.from))
                    };
                    return Err(used.iter().filter(leaves).map(|&(roll, _)| roll).collect());
                };
                read += 1;
                let undone = used.iter().filter_map(|&(roll, back)| Some((back?, Landing::Inside(roll))));
                let unused =
                    self.rolls(patch, state).filter(|(roll, _)| used.iter().all(|taken| taken.0 != *roll));
                for (roll, landing) in undone.filter(|(roll, _)| roll.from == state).chain(unused) {
                    match landing {
                        Landing::Open(size) if patch.fits(roll.side(), size) => break 'search roll,
                        Landing::Inside(back) if !came_by.contains_key(&back.from) => {
                            came_by.insert(back.from, Some((roll, back)));
                            queue.push(back.from);
                        }
                        _ => {}
                    }
                }
            };
            *exit = last.side();
            used.push((last, None));
            let mut state = last.from;
            while let Some((roll, back)) = came_by[&state] {
                match used.iter().position(|taken| taken.0 == back) {
                    Some(opposite) => drop(used.swap_remove(opposite)),
                    None => used.push((roll, Some(back))),
                }
                state = roll.from;
            }
        }
        Ok(exits)
    }
}

/// A flood without an exit.
pub struct Trap {
    pub states: Vec<State>,
    /// The tiles that make it so: it has no exit in any patch that has these.
    pub tiles: Bits,
    /// The rolls of the cut that it met.
    pub cut: Vec<Roll>,
}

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
    reached: Vec<State>,
    of_component: Vec<Bits>,
}

impl Exits {
    pub fn find(&mut self, rules: &Rules, patch: &Patch, openings: &[Opening]) {
        let slot = |state: State| state.tile * rules.darts.len() + state.dart;
        self.component.resize(Bits::CAPACITY * rules.darts.len(), 0);
        self.of_component.clear();
        for (place, opening) in openings.iter().enumerate() {
            let Corner { size, direction } = patch.corner(opening.side);
            for &dart in &rules.movable[size][direction] {
                let way = rules.ways[Heading { dart, direction }.index()][0];
                if way.over != 0 || opening.sizes >> way.size & 1 == 0 {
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
    fn flood(&mut self, rules: &Rules, patch: &Patch, start: State) {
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
