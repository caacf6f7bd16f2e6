//! The state graph of the open grid: its two halves (Buchin et al., section 2.2) and its shortest
//! cycles (fact 1).

use super::Topic;
use super::grid::shape;
use crate::die::{self, Die, ORIENTATIONS};
use std::collections::{BTreeMap, BTreeSet};

/// Row and column, and the die's orientation.
type State = ((i32, i32), usize);

fn rolls(die: &Die, ((row, column), orientation): State) -> [State; 4] {
    let cells = [(row + 1, column), (row, column + 1), (row - 1, column), (row, column - 1)];
    std::array::from_fn(|side| (cells[side], die.roll[orientation][side]))
}

pub fn parity(largest: i32) -> Topic {
    let (die, mut topic) = (Die::new(false), Topic::new("parity"));
    for (rows, columns) in (1..=largest).flat_map(|rows| (rows..=largest).map(move |columns| (rows, columns)))
    {
        let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        let mut left: BTreeSet<State> =
            cells.flat_map(|cell| (0..ORIENTATIONS).map(move |own| (cell, own))).collect();
        let mut sizes = Vec::new();
        while let Some(first) = left.pop_first() {
            let (mut stack, mut size) = (vec![first], 0);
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
fn extend(die: &Die, walk: &mut Vec<(usize, State)>, longest: usize, closed: &mut BTreeMap<usize, Closed>) {
    let (start, length) = (walk[0].1, walk.len());
    for (side, next) in rolls(die, walk[length - 1].1).into_iter().enumerate() {
        if next.0 == start.0 && length > 2 {
            let cells: Vec<_> = walk.iter().map(|(_, state)| state.0).collect();
            let (simple, own) =
                (cells.iter().collect::<BTreeSet<_>>().len() == length, closed.entry(length).or_default());
            own.cycles += usize::from(next == start);
            own.same_top_only += usize::from(simple && next != start && die.top[next.1] == die.top[start.1]);
            if simple && next == start {
                own.repeating_no_cell += 1;
                own.shapes.insert(shape(
                    &cells
                        .iter()
                        .zip(cells.iter().cycle().skip(1))
                        .map(|(&a, &b)| [a, b])
                        .collect::<Vec<_>>(),
                    8,
                ));
                own.example
                    .get_or_insert_with(|| die::letters(walk[1..].iter().map(|step| step.0).chain([side])));
            }
        }
        let can_return = length + (next.0.0.abs() + next.0.1.abs()) as usize <= longest;
        if can_return && length < longest && walk.iter().all(|(_, state)| *state != next) {
            walk.push((side, next));
            extend(die, walk, longest, closed);
            walk.pop();
        }
    }
}

pub fn shortest(longest: usize) -> Topic {
    let (mut topic, mut closed) = (Topic::new("shortest cycles"), BTreeMap::new());
    extend(&Die::new(false), &mut vec![(0, ((0, 0), 0))], longest, &mut closed);
    topic.add("any", "girth", closed.iter().find(|(_, own)| own.cycles > 0).map_or(0, |(&length, _)| length));
    for (length, own) in closed {
        let case = format!("length {length}");
        topic.add(&case, "directed cycles through a state", own.cycles);
        topic.add(&case, "of which repeat no cell", own.repeating_no_cell);
        topic.add(&case, "their shapes up to symmetry", own.shapes.len());
        topic.add(&case, "returns with the same top only", own.same_top_only);
        own.example.iter().for_each(|moves| topic.add(&case, "example", moves));
    }
    topic
}
