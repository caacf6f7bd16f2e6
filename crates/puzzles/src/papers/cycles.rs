//! The state graph of the open grid: its two halves (Buchin et al., section 2.2) and its shortest
//! cycles (fact 1).

use super::Topic;
use super::bitboard::shape;
use crate::die::{self, Die, ORIENTATIONS};
use pathfinding::prelude::connected_components;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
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
        let states: Vec<DieState> = cells
            .flat_map(|cell| (0..ORIENTATIONS).map(move |orientation| DieState { cell, orientation }))
            .collect();
        let is_on_board =
            |state: &DieState| (0..rows).contains(&state.cell.0) && (0..columns).contains(&state.cell.1);
        let components =
            connected_components(&states, |&state| rolls(&die, state).into_iter().filter(is_on_board));
        let mut sizes: Vec<String> = components.iter().map(|component| component.len().to_string()).collect();
        topic.add(format!("{rows}x{columns}"), "components", sizes.len());
        sizes.dedup();
        topic.add(format!("{rows}x{columns}"), "states in each", sizes.join(" "));
    }
    topic
}

/// The walks of one length that come back to their first cell.
#[derive(Default)]
struct Returns {
    cycles: usize,
    repeating_no_cell: usize,
    shapes: BTreeSet<Vec<(i32, i32)>>,
    example: Option<String>,
    same_top_only: usize,
}

/// Extends a walk that repeats no state, and notes each return to its first cell.
fn extend(die: &Die, walk: &mut Vec<Roll>, longest: usize, closed: &mut BTreeMap<usize, Returns>) {
    let start = walk[0].state;
    let length = walk.len();
    for (side, next) in rolls(die, walk[length - 1].state).into_iter().enumerate() {
        if next.cell == start.cell && length > 2 {
            let cells: Vec<_> = walk.iter().map(|roll| roll.state.cell).collect();
            let simple = cells.iter().collect::<BTreeSet<_>>().len() == length;
            let same_top = die.top[next.orientation] == die.top[start.orientation];
            let returns = closed.entry(length).or_default();
            returns.cycles += usize::from(next == start);
            returns.same_top_only += usize::from(simple && next != start && same_top);
            if simple && next == start {
                let edges: Vec<_> =
                    cells.iter().zip(cells.iter().cycle().skip(1)).map(|(&a, &b)| [a, b]).collect();
                let sides = walk[1..].iter().map(|roll| roll.side).chain([side]);
                returns.repeating_no_cell += 1;
                returns.shapes.insert(shape(&edges, 8));
                returns.example.get_or_insert_with(|| die::letters(sides));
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
    let girth = closed.iter().find(|(_, returns)| returns.cycles > 0).map_or(0, |(&length, _)| length);
    topic.add("any", "girth", girth);
    for (length, returns) in closed {
        let case = format!("length {length}");
        topic.add(&case, "directed cycles through a state", returns.cycles);
        topic.add(&case, "of which repeat no cell", returns.repeating_no_cell);
        topic.add(&case, "their shapes up to symmetry", returns.shapes.len());
        topic.add(&case, "returns with the same top only", returns.same_top_only);
        if let Some(moves) = &returns.example {
            topic.add(&case, "example", moves);
        }
    }
    topic
}
