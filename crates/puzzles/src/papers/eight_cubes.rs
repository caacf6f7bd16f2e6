//! Harris's eight rolling cubes (Buchin et al., figure 2c): on 3 × 3 with the centre empty, turn
//! all marked faces from up to down. A breadth-first search covers all 9 · 6⁸ positions.

use super::Topic;
use super::bitboard::side_between;
use crate::die::{self, Die, ORIENTATIONS};

const CENTRE: usize = 4;
const ARRANGEMENTS: usize = 6usize.pow(8);
const UNSEEN: u8 = u8::MAX;

/// Where the marked face goes when a cube rolls over each side.
struct Cubes([[usize; 4]; 6]);

impl Cubes {
    /// A position is the empty cell, and a digit in base 6 for each cube in reading order.
    /// Gives each neighbouring position with the way that the cube rolls.
    fn moves(&self, position: usize) -> impl Iterator<Item = (usize, usize)> + '_ {
        let empty = position / ARRANGEMENTS;
        let mut rest = position % ARRANGEMENTS;
        let mut marks = [0; 9];
        for cell in (0..9).filter(|&cell| cell != empty) {
            marks[cell] = rest % 6;
            rest /= 6;
        }
        let bit = |cell: usize| cell / 3 * 8 + cell % 3;
        [empty.wrapping_sub(3), empty.wrapping_sub(1), empty + 1, empty + 3]
            .into_iter()
            .filter(|&from| from < 9)
            .filter_map(move |from| {
                let side = side_between(bit(from), bit(empty))?;
                let mut after = marks;
                after[empty] = self.0[marks[from]][side];
                let filled = (0..9).rev().filter(|&cell| cell != from);
                Some((side, filled.fold(from, |number, cell| number * 6 + after[cell])))
            })
    }

    fn shortest_solutions(&self, distance: &[u8], position: usize) -> Vec<String> {
        if distance[position] == 0 {
            return vec![String::new()];
        }
        let nearer = self.moves(position).filter(|&(_, before)| distance[before] == distance[position] - 1);
        // The move that led here is the reverse of the one that leads back.
        nearer
            .flat_map(|(side, before)| {
                self.shortest_solutions(distance, before)
                    .into_iter()
                    .map(move |moves| moves + &die::letters([side ^ 2]))
            })
            .collect()
    }
}

pub fn solve() -> Topic {
    let die = Die::new(false);
    let mut cubes = Cubes([[0; 4]; 6]);
    let mark = |orientation: usize| die.faces(orientation).iter().position(|&pips| pips == 1).unwrap_or(0);
    for orientation in 0..ORIENTATIONS {
        cubes.0[mark(orientation)] = die.roll[orientation].map(mark);
    }

    // Up is digit 0 and down is digit 1.
    let start = CENTRE * ARRANGEMENTS;
    let goal = CENTRE * ARRANGEMENTS + (ARRANGEMENTS - 1) / 5;
    let mut distance = vec![UNSEEN; 9 * ARRANGEMENTS];
    let mut layer = vec![start as u32];
    let mut sizes = Vec::new();
    distance[start] = 0;
    while !layer.is_empty() {
        sizes.push(layer.len().to_string());
        let mut next = Vec::new();
        for (_, position) in layer.into_iter().flat_map(|position| cubes.moves(position as usize)) {
            if distance[position] == UNSEEN {
                distance[position] = sizes.len() as u8;
                next.push(position as u32);
            }
        }
        layer = next;
    }

    let mut topic = Topic::new("eight cubes");
    let mut solutions = cubes.shortest_solutions(&distance, goal);
    solutions.sort();
    for (case, distances) in
        [("any empty cell", &distance[..]), ("centre empty", &distance[start..start + ARRANGEMENTS])]
    {
        let reached = || distances.iter().filter(|&&moves| moves != UNSEEN);
        topic.add(case, "reachable positions", reached().count());
        topic.add(case, "farthest", reached().max().unwrap_or(&0));
    }
    topic.add("any empty cell", "positions by distance", sizes.join(" "));
    topic.add("all down", "fewest moves", distance[goal]);
    topic.add("all down", "shortest solutions", solutions.len());
    topic.add("all down", "moves", solutions.join(" "));
    topic
}
