//! The state graph of the open grid: its two halves (Buchin et al., section 2.2) and its shortest
//! cycles (fact 1).

use super::Topic;
use super::bitboard::shape;
use crate::die::{self, Die, ORIENTATIONS};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct DieState {
    /// Row and column.
    cell: (i32, i32),
    orientation: usize,
}

/// A roll over a side, and where it leads.
struct Roll {
    side: usize,
    state: DieState,
}

fn rolls(die: &Die, DieState { cell: (row, column), orientation }: DieState) -> [DieState; 4] {
    let cells = [(row + 1, column), (row, column + 1), (row - 1, column), (row, column - 1)];
    std::array::from_fn(|side| DieState { cell: cells[side], orientation: die.roll[orientation][side] })
}

pub fn parity(largest: i32) -> Topic {
    let die = Die::new(false);
    let mut topic = Topic::new("parity");
    for (rows, columns) in (1..=largest).flat_map(|rows| (rows..=largest).map(move |columns| (rows, columns)))
    {
        let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        let mut left: BTreeSet<DieState> = cells
            .flat_map(|cell| (0..ORIENTATIONS).map(move |orientation| DieState { cell, orientation }))
            .collect();
        let mut sizes = Vec::new();
        while let Some(first) = left.pop_first() {
            let mut stack = vec![first];
            let mut size = 0;
            while let Some(state) = stack.pop() {
                size += 1;
                stack.extend(rolls(&die, state).into_iter().filter(|next| left.remove(next)));
            }
            sizes.push(size.to_string());
        }
        topic.add(format!("{rows}x{columns}"), "components", sizes.len());
        sizes.dedup();
        topic.add(format!("{rows}x{columns}"), "states in each", sizes.join(" "));
    }
    topic
}

#[derive(Default)]
struct Closed {
    cycles: usize,
    repeating_no_cell: usize,
    shapes: BTreeSet<Vec<(i32, i32)>>,
    example: Option<String>,
    same_top_only: usize,
}

/// Extends a walk that repeats no state, and notes each return to its first cell.
fn extend(die: &Die, walk: &mut Vec<Roll>, longest: usize, closed: &mut BTreeMap<usize, Closed>) {
    let start = walk[0].state;
    let length = walk.len();
    for (side, next) in rolls(die, walk[length - 1].state).into_iter().enumerate() {
        if next.cell == start.cell && length > 2 {
            let cells: Vec<_> = walk.iter().map(|roll| roll.state.cell).collect();
            let simple = cells.iter().collect::<BTreeSet<_>>().len() == length;
            let same_top = die.top[next.orientation] == die.top[start.orientation];
            let own = closed.entry(length).or_default();
            own.cycles += usize::from(next == start);
            own.same_top_only += usize::from(simple && next != start && same_top);
            if simple && next == start {
                let edges: Vec<_> =
                    cells.iter().zip(cells.iter().cycle().skip(1)).map(|(&a, &b)| [a, b]).collect();
                let sides = walk[1..].iter().map(|roll| roll.side).chain([side]);
                own.repeating_no_cell += 1;
                own.shapes.insert(shape(&edges, 8));
                own.example.get_or_insert_with(|| die::letters(sides));
            }
        }
        let (row, column) = next.cell;
        let can_return = length + (row.abs() + column.abs()) as usize <= longest;
        if can_return && length < longest && walk.iter().all(|roll| roll.state != next) {
            walk.push(Roll { side, state: next });
            extend(die, walk, longest, closed);
            walk.pop();
        }
    }
}

pub fn shortest(longest: usize) -> Topic {
    let mut topic = Topic::new("shortest cycles");
    let mut closed = BTreeMap::new();
    let start = Roll { side: 0, state: DieState { cell: (0, 0), orientation: 0 } };
    extend(&Die::new(false), &mut vec![start], longest, &mut closed);
    let girth = closed.iter().find(|(_, own)| own.cycles > 0).map_or(0, |(&length, _)| length);
    topic.add("any", "girth", girth);
    for (length, own) in closed {
        let case = format!("length {length}");
        topic.add(&case, "directed cycles through a state", own.cycles);
        topic.add(&case, "of which repeat no cell", own.repeating_no_cell);
        topic.add(&case, "their shapes up to symmetry", own.shapes.len());
        topic.add(&case, "returns with the same top only", own.same_top_only);
        if let Some(moves) = &own.example {
            topic.add(&case, "example", moves);
        }
    }
    topic
}
