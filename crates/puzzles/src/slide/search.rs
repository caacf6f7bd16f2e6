//! Shortest solutions, by breadth-first search from both ends.

use super::{Analysis, Configuration, Obstacle, Permutation, SlidingPuzzle};
use rollatlas_core::error::{Result, ensure};
use rollatlas_core::limits;
use rustc_hash::FxHashMap;

pub enum Reachability {
    Unreachable(Obstacle),
    /// It can be reached, but the search for a shortest solution outgrows its limit.
    BeyondSearch,
    /// The vertices whose tiles slide, in turn.
    Shortest(Vec<usize>),
}

/// Decides by the puzzle's group whether `goal` can be reached. A solution is replayed before it is given.
pub fn solve(puzzle: &SlidingPuzzle, analysis: &Analysis, goal: &Configuration) -> Result<Reachability> {
    if let Some(obstacle) = analysis.obstacle(goal) {
        return Ok(Reachability::Unreachable(obstacle));
    }
    let Some(moves) = shortest_solution(puzzle, goal) else { return Ok(Reachability::BeyondSearch) };
    let mut replayed = puzzle.start();
    puzzle.slide(&mut replayed, moves.iter().copied());
    ensure!(replayed == *goal, Defect: "a defect in rollatlas: its own solution fails");
    Ok(Reachability::Shortest(moves))
}

/// For each vertex a tile and the number of its orientation, in one word; the empty one has 0.
type Packed = Box<[u32]>;
const TILE_BITS: u32 = 10;
/// However small a position is, it counts as so many words of memory, for its entry in a table has a cost too.
const LEAST_WORDS: usize = 8;

/// The orientations met so far, and what each edge makes of them.
#[derive(Default)]
struct Orientations {
    list: Vec<Permutation>,
    number: FxHashMap<Permutation, u32>,
    moved: FxHashMap<(u32, usize, usize), u32>,
}

impl Orientations {
    fn number(&mut self, orientation: Permutation) -> u32 {
        *self.number.entry(orientation).or_insert_with_key(|new| {
            self.list.push(new.clone());
            self.list.len() as u32 - 1
        })
    }

    fn pack(&mut self, position: &Configuration) -> Packed {
        position
            .0
            .iter()
            .map(|place| {
                place
                    .clone()
                    .map_or(0, |(tile, orientation)| self.number(orientation) << TILE_BITS | tile as u32)
            })
            .collect()
    }

    fn slide(&mut self, puzzle: &SlidingPuzzle, position: &Packed, from: usize) -> Packed {
        let mut next = position.clone();
        let empty = empty(position);
        let orientation = position[from] >> TILE_BITS;
        let turned = self.moved.get(&(orientation, from, empty)).copied().unwrap_or_else(|| {
            let turned = self.number(self.list[orientation as usize].then(&puzzle.edges[from][&empty]));
            self.moved.insert((orientation, from, empty), turned);
            turned
        });
        let tile = position[from] & ((1 << TILE_BITS) - 1);
        next[empty] = turned << TILE_BITS | tile;
        next[from] = 0;
        next
    }
}

fn empty(position: &Packed) -> usize {
    position.iter().position(|&place| place == 0).unwrap_or(0)
}

/// The vertices whose tiles slide, in turn, to reach `goal`; `None` if the search outgrows its limit.
pub fn shortest_solution(puzzle: &SlidingPuzzle, goal: &Configuration) -> Option<Vec<usize>> {
    const { assert!(limits::SLIDE_VERTICES <= 1 << TILE_BITS) };
    let mut orientations = Orientations::default();
    let ends = [puzzle.start(), goal.clone()].map(|end| orientations.pack(&end));
    // For each position, the vertex that was empty before it.
    let mut seen = ends.clone().map(|end| FxHashMap::<Packed, Option<u16>>::from_iter([(end, None)]));
    let mut layers = ends.map(|end| vec![end]);
    let mut side = 0;
    let middle = loop {
        if let Some(middle) = layers[side].iter().find(|position| seen[1 - side].contains_key(*position)) {
            break middle.clone();
        }
        side = usize::from(layers[1].len() < layers[0].len());
        for position in std::mem::take(&mut layers[side]) {
            for &from in puzzle.edges[empty(&position)].keys() {
                seen[side].entry(orientations.slide(puzzle, &position, from)).or_insert_with_key(|next| {
                    layers[side].push(next.clone());
                    Some(empty(&position) as u16)
                });
            }
            if (seen[0].len() + seen[1].len()) * position.len().max(LEAST_WORDS) > limits::SLIDE_SEARCH {
                return None;
            }
        }
        if layers[side].is_empty() {
            return None;
        }
    };
    let [mut first, second] = seen.map(|seen| {
        let back = |position: &Packed| Some(orientations.slide(puzzle, position, seen[position]?.into()));
        std::iter::successors(Some(middle.clone()), back).map(|position| empty(&position)).collect::<Vec<_>>()
    });
    first.reverse();
    Some([&first[1..], &second[1..]].concat())
}
