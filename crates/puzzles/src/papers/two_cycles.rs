//! Boards with two Hamiltonian cycles (Buchin et al., observation 2; De Biasi, proposition 3.1).
//!
//! Take two rings of cells round which the die rolls back to its own orientation, and join each
//! cell of one by a strand to a cell of the other. Using every second edge of both rings strings
//! the strands into one cycle, and using the other edges into a second. The strands must fill the
//! board, and all must deliver the die to the second ring in orientations that fit each other.
//! Simulated annealing finds such strands by turning pairs of parallel edges. A 3 × 3 ring has a
//! blocked centre; a 2 × 5 ring has none, and gives a fully labelled board.

use super::bitboard::Stop;
use super::{ResultFile, Topic};
use crate::die::{Die, EAST, NORTH, ORIENTATIONS, SOUTH, WEST};
use crate::rolling::solvers::sat::Sat;
use crate::rolling::{Limit, Objective, Settings, parse_grid, solve};
use rollatlas_core::error::{Result, ensure};

/// The runs of annealing that are tried for one board, and the moves of each. They only bound a search that fails.
const SEEDS: u64 = 20;
const MOVES: u64 = 5_000_000;

/// The cost of each fault. A move that adds n to the cost is accepted once in 2ⁿ times. Loops are
/// cheap because cells pass from one strand to another only as a loop.
const RETURNING: usize = 14;
const DISAGREEING: usize = 5;
const LOOP: usize = 4;

#[derive(Clone, Copy)]
struct Layout {
    case: &'static str,
    file: &'static str,
    rows: usize,
    columns: usize,
    /// The rings' height and width, and the upper left cell of each.
    ring: (usize, usize),
    corners: [(usize, usize); 2],
}

#[derive(Clone, Copy)]
struct RingCell {
    cell: usize,
    /// The die's orientation here, for each one at the ring's first cell.
    orientations: [usize; ORIENTATIONS],
}

struct Strands<'a> {
    layout: &'a Layout,
    die: Die,
    /// The sides of each cell over which a strand passes, as bits.
    sides: Vec<u8>,
    /// Each ring's cells in order.
    rings: [Vec<RingCell>; 2],
    /// For a cell of a ring, the ring and the place on it.
    place: Vec<Option<(usize, usize)>>,
    /// The top face on each cell as last traced, and 0 where the trace did not come.
    labels: Vec<u8>,
}

impl<'a> Strands<'a> {
    fn step(&self, cell: usize, side: usize) -> usize {
        cell.wrapping_add_signed([self.layout.columns as isize, 1, -(self.layout.columns as isize), -1][side])
    }

    /// Any strands and loops that fill the board, found by SAT. Blocked cells must differ in colour.
    fn new(layout: &'a Layout) -> Option<Strands<'a>> {
        let cells = layout.rows * layout.columns;
        let (height, width) = layout.ring;
        let mut strands = Strands {
            layout,
            die: Die::new(false),
            sides: vec![0; cells],
            rings: Default::default(),
            place: vec![None; cells],
            labels: vec![0; cells],
        };
        let mut degree = vec![2; cells];
        for (ring, (row, column)) in layout.corners.into_iter().enumerate() {
            let mut cell = row * layout.columns + column;
            let mut orientations = std::array::from_fn(|orientation| orientation);
            for i in 0..height * width {
                degree[cell + i / width * layout.columns + i % width] = 0;
            }
            let legs = [(EAST, width), (SOUTH, height), (WEST, width), (NORTH, height)];
            for side in legs.into_iter().flat_map(|(side, length)| vec![side; length - 1]) {
                strands.place[cell] = Some((ring, strands.rings[ring].len()));
                degree[cell] = 1;
                strands.rings[ring].push(RingCell { cell, orientations });
                cell = strands.step(cell, side);
                orientations = orientations.map(|orientation| strands.die.roll[orientation][side]);
            }
        }

        let mut sat = Sat::new(Limit::NONE);
        let mut edges = Vec::new();
        let mut at = vec![Vec::new(); cells];
        for (cell, side) in (0..cells).flat_map(|cell| [(cell, SOUTH), (cell, EAST)]) {
            let other = strands.step(cell, side);
            if other < cells
                && (side == SOUTH || !other.is_multiple_of(layout.columns))
                && degree[cell] + degree[other] > 2
            {
                let used = sat.variable();
                edges.push((cell, side, used));
                at[cell].push(used);
                at[other].push(used);
            }
        }
        for (edges, degree) in at.iter().zip(degree).filter(|(edges, _)| !edges.is_empty()) {
            sat.at_most(degree, edges);
            sat.at_most(edges.len() - degree, &edges.iter().map(|&edge| !edge).collect::<Vec<_>>());
        }
        sat.solve().filter(|&solvable| solvable)?;
        for (cell, side, used) in edges {
            if sat.holds(used) {
                strands.toggle(cell, side);
            }
        }
        Some(strands)
    }

    fn toggle(&mut self, cell: usize, side: usize) {
        let other = self.step(cell, side);
        self.sides[cell] ^= 1 << side;
        self.sides[other] ^= 1 << (side ^ 2);
    }

    /// Turns two parallel edges of the square at `cell` by a quarter, if it has just those.
    fn turn(&mut self, cell: usize) -> bool {
        let edges = [(cell, EAST), (self.step(cell, SOUTH), EAST), (cell, SOUTH), (cell + 1, SOUTH)];
        let present = edges.map(|(cell, side)| self.sides[cell] >> side & 1);
        let along_ring = edges
            .iter()
            .any(|&(cell, side)| self.place[cell].is_some() && self.place[self.step(cell, side)].is_some());
        let turns = matches!(present, [1, 1, 0, 0] | [0, 0, 1, 1]) && !along_ring;
        if turns {
            for (cell, side) in edges {
                self.toggle(cell, side);
            }
        }
        turns
    }

    /// Follows a strand to a ring, or a loop to its start, and labels its cells.
    fn trace(&mut self, start: usize, mut orientation: usize) -> Stop {
        let mut cell = start;
        let mut back = 0;
        self.labels[cell] = self.die.top[orientation];
        loop {
            let side = (self.sides[cell] & !back).trailing_zeros() as usize;
            cell = self.step(cell, side);
            orientation = self.die.roll[orientation][side];
            back = 1 << (side ^ 2);
            self.labels[cell] = self.die.top[orientation];
            if cell == start || self.place[cell].is_some() {
                return Stop { cell, orientation };
            }
        }
    }

    /// Weighs what is wrong: strands that return to their own ring, strands that disagree with
    /// the majority about the second ring's orientation, and closed loops.
    fn faults(&mut self) -> usize {
        let mut votes = [0; ORIENTATIONS];
        let mut returning = 0;
        let mut loops = 0;
        self.labels.fill(0);
        for i in 0..self.rings[0].len() {
            let RingCell { cell, orientations } = self.rings[0][i];
            let end = self.trace(cell, orientations[0]);
            match self.place[end.cell] {
                Some((1, j)) => {
                    for (vote, &orientation) in votes.iter_mut().zip(&self.rings[1][j].orientations) {
                        *vote += usize::from(orientation == end.orientation);
                    }
                }
                _ => returning += 1,
            }
        }
        for cell in 0..self.labels.len() {
            if self.labels[cell] == 0 && self.sides[cell] != 0 {
                loops += usize::from(self.trace(cell, 0).cell == cell);
            }
        }
        let disagreeing = self.rings[0].len() - returning - votes.into_iter().max().unwrap_or(0);
        RETURNING * returning + DISAGREEING * disagreeing + LOOP * loops
    }

    fn anneal(&mut self, seed: u64) -> Option<String> {
        let Layout { rows, columns, .. } = *self.layout;
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut faults = self.faults();
        for _ in 0..MOVES {
            let cell = rng.u32(..rows as u32 - 1) as usize * columns + rng.u32(..columns as u32 - 1) as usize;
            if !self.turn(cell) {
                continue;
            }
            let now = self.faults();
            if now == 0 {
                return Some(self.to_grid());
            }
            if (faults..now).all(|_| rng.bool()) {
                faults = now;
            } else {
                self.turn(cell);
            }
        }
        None
    }

    fn to_grid(&self) -> String {
        let mark = |&label: &u8| if label == 0 { '#' } else { char::from(b'0' + label) };
        let line = |row: &[u8]| row.iter().map(mark).collect::<String>() + "\n";
        self.labels.chunks(self.layout.columns).map(line).collect()
    }
}

pub fn search() -> Result<Topic> {
    let layouts = [
        Layout {
            case: "with blocked cells",
            file: "two-cycles-blocked.txt",
            rows: 13,
            columns: 20,
            ring: (3, 3),
            corners: [(5, 4), (5, 13)],
        },
        Layout {
            case: "fully labelled",
            file: "two-cycles-full.txt",
            rows: 16,
            columns: 22,
            ring: (5, 2),
            corners: [(5, 6), (6, 14)],
        },
    ];
    let mut topic = Topic::new("two hamiltonian cycles");
    for layout in &layouts {
        let Layout { case, file, .. } = *layout;
        let Some(text) = (0..SEEDS).find_map(|seed| Strands::new(layout)?.anneal(seed)) else {
            topic.add(case, "board", format!("none found in {SEEDS} runs of {MOVES} moves"));
            continue;
        };
        let answer = solve(&parse_grid(&text, Settings::default())?, Objective::Cycle, 1000, Limit::NONE)?;
        ensure!(answer.count >= 2, Defect: "a defect in rollatlas: the board {case} has {} cycles", answer.count);
        topic.add(case, "board", file);
        topic.add(case, "size", format!("{}x{}", layout.rows, layout.columns));
        topic.add(case, "blocked cells", text.matches('#').count());
        topic.add(case, "cycles", answer.count);
        topic.boards.push(ResultFile { name: file, bytes: text.into_bytes() });
    }
    Ok(topic)
}
