//! Where a solid can go on the few tiles that a refutation has laid so far.
//!
//! A *flood* follows every live roll from some states. It finds an *exit* if it can roll off the laid tiles onto one
//! that may yet be laid. A tile whose flood has no exit is dead, and a fork needs three separate ways to exits.
//! `docs/refutations.md` defines these words.

use super::bits::Bits;
use super::darts::{Heading, Merged};
use super::patch::{PatchSide, Paving};
use super::stars::{Corner, DIRECTIONS};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;

/// The sides of a dodecagon.
const LARGEST_TILE: usize = 12;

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
pub struct Way {
    pub over: usize,
    /// The dart that comes down, and the size of its face.
    landing: usize,
    pub size: usize,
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
    pub ways: Vec<Vec<Way>>,
    /// By a tile's size and direction, the darts on its side 0 that have some way on.
    pub movable: [[Vec<usize>; DIRECTIONS]; LARGEST_TILE + 1],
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
    pub fn states(&self, patch: &Paving, tile: usize) -> impl Iterator<Item = State> {
        let Corner { size, direction } = patch.tiles[tile].shape;
        self.movable[size][direction].iter().map(move |&dart| State { tile, dart })
    }

    /// With `dart` on that side of a tile, the dart on its side 0.
    pub fn on_side_0(&self, dart: usize, side: usize) -> usize {
        let round = &self.darts[dart].round;
        round[if side == 0 { 0 } else { round.len() - side }]
    }

    fn rolls<'b>(&'b self, patch: &'b Paving, from: State) -> impl Iterator<Item = (Roll, Landing)> + 'b {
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
    pub fn trap(&self, patch: &Paving, starts: impl Iterator<Item = State>, cut: &[Roll]) -> Trap {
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

    /// Three paths from a state to exits that share no roll, by their last sides; or else two rolls at most that
    /// every such path takes. By Menger's theorem one of the two exists, and augmenting paths find it.
    pub fn arms(&self, patch: &Paving, fork: State) -> Result<[PatchSide; 3], Vec<Roll>> {
        let mut used: Vec<UsedRoll> = Vec::new();
        let mut exits = [PatchSide { tile: 0, side: 0 }; 3];
        for exit in &mut exits {
            let mut came_by = CameBy::from_iter([(fork, None)]);
            let Some(last) = self.further_exit(patch, fork, &used, &mut came_by) else {
                // The cut is the rolls in use that lead out of all that the search has reached.
                let is_reached = |roll: Roll| came_by.contains_key(&roll.from);
                let cut =
                    used.iter().filter(|taken| is_reached(taken.roll) && !taken.back.is_some_and(is_reached));
                return Err(cut.map(|taken| taken.roll).collect());
            };
            *exit = last.side();
            used.push(UsedRoll { roll: last, back: None });
            // Where the new path runs against an earlier one, the two cancel.
            let mut state = last.from;
            while let Some((roll, back)) = came_by[&state] {
                match used.iter().position(|taken| taken.roll == back) {
                    Some(opposite) => drop(used.swap_remove(opposite)),
                    None => used.push(UsedRoll { roll, back: Some(back) }),
                }
                state = roll.from;
            }
        }
        Ok(exits)
    }

    /// The last roll of a shortest path to an exit that takes the `used` rolls only backwards.
    fn further_exit(
        &self,
        patch: &Paving,
        fork: State,
        used: &[UsedRoll],
        came_by: &mut CameBy,
    ) -> Option<Roll> {
        let mut queue = VecDeque::from([fork]);
        while let Some(state) = queue.pop_front() {
            let backwards = used.iter().filter_map(|taken| Some((taken.back?, Landing::Inside(taken.roll))));
            let unused =
                self.rolls(patch, state).filter(|(roll, _)| used.iter().all(|taken| taken.roll != *roll));
            for (roll, landing) in backwards.filter(|(roll, _)| roll.from == state).chain(unused) {
                match landing {
                    Landing::Open(size) if patch.fits(roll.side(), size) => return Some(roll),
                    Landing::Inside(back) if !came_by.contains_key(&back.from) => {
                        came_by.insert(back.from, Some((roll, back)));
                        queue.push_back(back.from);
                    }
                    _ => {}
                }
            }
        }
        None
    }
}

/// A roll on one of the paths from a fork.
struct UsedRoll {
    roll: Roll,
    /// The roll that undoes it. A roll through an exit has none.
    back: Option<Roll>,
}

/// For each state that a search has reached, the roll that led there and the roll back. Its start has neither.
type CameBy = FxHashMap<State, Option<(Roll, Roll)>>;

/// A flood without an exit.
pub struct Trap {
    pub states: Vec<State>,
    /// The tiles that make it so: it has no exit in any patch that has these.
    pub tiles: Bits,
    /// The rolls of the cut that it met.
    pub cut: Vec<Roll>,
}
