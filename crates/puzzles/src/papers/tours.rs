//! Results about visiting every cell once: rollable cycles (Buchin et al., observation 3),
//! Harris's red-faced cube (section 1), and blackening (section 5).

use super::Topic;
use super::bitboard::{Paths, Stop, rectangle, shape, side_between};
use crate::die::{self, Die, EAST, NORTH, ORIENTATIONS};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

fn moves(path: &[Stop]) -> String {
    die::letters(path.windows(2).filter_map(|pair| side_between(pair[0].cell, pair[1].cell)))
}

/// For each pip count of the die in orientation `from`, the count at its place in orientation `to`.
fn renaming(die: &Die, from: usize, to: usize) -> [u8; 7] {
    let mut names = [0; 7];
    for (old, new) in die.faces(from).into_iter().zip(die.faces(to)) {
        names[usize::from(old)] = new;
    }
    names
}

/// Every cycle passes the corner, so it is found once: leaving eastward, returning northward.
pub fn rollable(largest: usize) -> Topic {
    let die = Die::new(false);
    let mut topic = Topic::new("hamiltonian cycles");
    // A second cycle with the same labels might start turned about the vertical.
    let turns: Vec<_> = (0..ORIENTATIONS)
        .filter(|&orientation| die.top[orientation] == die.top[0])
        .map(|orientation| renaming(&die, 0, orientation))
        .collect();
    for (rows, columns) in (2..=largest).flat_map(|rows| (rows..=largest).map(move |columns| (rows, columns)))
    {
        let mut all = 0;
        let mut rollable = 0;
        let mut same_top = 0;
        let mut labellings = FxHashSet::default();
        let mut found = |path: &[Stop]| {
            let back = die.roll[path[path.len() - 1].orientation][NORTH];
            // From any start, the cycle turns the die itself in the same way.
            let turned = renaming(&die, 0, back);
            all += 1;
            let mut tops = path.iter().map(|stop| die.top[stop.orientation]);
            same_top += usize::from(tops.any(|top| turned[usize::from(top)] == top));
            if back == 0 {
                let mut labels = [0; 64];
                for stop in path {
                    labels[stop.cell] = die.top[stop.orientation];
                }
                rollable += 1;
                labellings
                    .extend(turns.iter().map(|names| labels.map(|label| names[usize::from(label)])).min());
            }
        };
        if rows * columns % 2 == 0 {
            let mut paths = Paths { die: &die, ends: 1 << 8, allowed: &|_, _| true, found: &mut found };
            let corner = Stop { cell: 0, orientation: 0 };
            let second = Stop { cell: 1, orientation: die.roll[0][EAST] };
            paths.extend(&mut vec![corner, second], rectangle(rows, columns) & !0b11);
        }
        let case = format!("{rows}x{columns}");
        topic.add(&case, "cycles", all);
        topic.add(&case, "rollable", rollable);
        topic.add(&case, "distinct labellings", labellings.len());
        topic.add(&case, "same top from some start", same_top);
    }
    topic
}

/// Walks, and their routes as they are and up to the board's symmetry.
#[derive(Default)]
struct Routes {
    walks: usize,
    undirected: BTreeSet<Vec<(i32, i32)>>,
    up_to_symmetry: BTreeSet<Vec<(i32, i32)>>,
}

impl Routes {
    fn add(&mut self, path: &[Stop], closed: bool) {
        let point = |&Stop { cell, .. }: &Stop| (cell as i32 / 8, cell as i32 % 8);
        let edges: Vec<_> =
            path.iter().zip(path.iter().cycle().skip(1)).map(|(a, b)| [point(a), point(b)]).collect();
        self.walks += 1;
        let edges = &edges[..edges.len() - usize::from(!closed)];
        self.undirected.insert(shape(edges, 1));
        self.up_to_symmetry.insert(shape(edges, 8));
    }
}

/// The red face is the 1, on 8 × 8.
pub fn red_faced() -> Topic {
    let die = Die::new(false);
    let mut topic = Topic::new("red-faced cube");
    let red = |orientation: usize| die.faces(orientation).iter().position(|&pips| pips == 1);
    let with_red_at =
        |place: usize| (0..ORIENTATIONS).find(|&orientation| red(orientation) == Some(place)).unwrap_or(0);

    let mut solutions = Vec::new();
    let at_ends_only = |orientation: usize, left: u32| (die.top[orientation] == 1) == (left == 0);
    Paths { die: &die, ends: 1 << 7, allowed: &at_ends_only, found: &mut |path| solutions.push(moves(path)) }
        .extend(&mut vec![Stop { cell: 0, orientation: with_red_at(0) }], !1);
    topic.add("question 1", "solutions", solutions.len());
    topic.add("question 1", "moves", solutions.join(" "));

    let mut open = Routes::default();
    let mut closed = Routes::default();
    let mut same_red = Routes::default();
    let mut same_orientation = Routes::default();
    let mut found = |path: &[Stop]| {
        let first = path[0];
        let last = path[path.len() - 1];
        open.add(path, false);
        let Some(side) = side_between(last.cell, first.cell) else { return };
        let back = die.roll[last.orientation][side];
        if die.top[back] != 1 {
            closed.add(path, true);
        }
        if red(back) == red(first.orientation) {
            same_red.add(path, true);
        }
        if back == first.orientation {
            same_orientation.add(path, true);
        }
    };
    for (cell, place) in (0..64).flat_map(|cell| (1..6).map(move |place| (cell, place))) {
        let mut paths = Paths {
            die: &die,
            ends: !0,
            allowed: &|orientation, _| die.top[orientation] != 1,
            found: &mut found,
        };
        paths.extend(&mut vec![Stop { cell, orientation: with_red_at(place) }], !(1 << cell));
    }
    let readings = [
        ("open", open),
        ("closed", closed),
        ("closed with red as at first", same_red),
        ("closed in the same orientation", same_orientation),
    ];
    for (name, reading) in readings {
        let case = format!("question 2 {name}");
        topic.add(&case, "walks by start cell and red face", reading.walks);
        topic.add(&case, "undirected routes", reading.undirected.len());
        topic.add(&case, "routes up to symmetry", reading.up_to_symmetry.len());
    }
    topic
}

const COLOURINGS: [(&str, &[u8]); 8] = [
    ("C1", &[1]),
    ("C2s", &[1, 6]),
    ("C2a", &[1, 2]),
    ("C3s", &[1, 2, 3]),
    ("C3a", &[1, 2, 6]),
    ("C4s", &[1, 2, 5, 6]),
    ("C4a", &[1, 2, 3, 5]),
    ("C5", &[1, 2, 3, 4, 5]),
];

/// Turning the colouring in every way stands for starting in every orientation.
pub fn blackening(largest: usize) -> Topic {
    let die = Die::new(false);
    let mut topic = Topic::new("blackening");
    for side in 2..=largest {
        let cells = rectangle(side, side);
        let mut count = 0;
        let mut tallies = FxHashSet::default();
        let mut found = |path: &[Stop]| {
            let mut down = [0u8; 7];
            for stop in path {
                down[usize::from(7 - die.top[stop.orientation])] += 1;
            }
            tallies.insert(down);
            count += 1;
        };
        for cell in (0..64).filter(|cell| cells >> cell & 1 == 1) {
            Paths { die: &die, ends: !0, allowed: &|_, _| true, found: &mut found }
                .extend(&mut vec![Stop { cell, orientation: 0 }], cells & !(1 << cell));
        }
        topic.add(format!("{side}x{side}"), "directed paths", count);
        for (name, black) in COLOURINGS {
            let turned = (0..ORIENTATIONS).map(|orientation| renaming(&die, 0, orientation));
            let scores = turned.flat_map(|names| {
                tallies.iter().map(move |down| {
                    black.iter().map(|&pips| down[usize::from(names[usize::from(pips)])]).sum::<u8>()
                })
            });
            topic.add(format!("{side}x{side} {name}"), "most black cells", scores.max().unwrap_or(0));
        }
    }
    topic
}
