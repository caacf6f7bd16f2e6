//! Hamiltonian paths and cycles of a rectangle of up to 8 × 8, with a die rolling along.
//! Cell (row, column) is bit 8 · row + column.

use crate::die::Die;

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

pub fn rectangle(rows: usize, columns: usize) -> u64 {
    (0..rows).fold(0, |cells, row| cells | ((1 << columns) - 1) << (8 * row))
}

/// The cells moved over each side.
fn moved(cells: u64) -> [u64; 4] {
    [cells << 8, cells << 1 & !FIRST_COLUMN, cells >> 8, (cells & !FIRST_COLUMN) >> 1]
}

fn around(cells: u64) -> u64 {
    moved(cells).into_iter().fold(0, |all, moved| all | moved)
}

/// A cell, and the die's orientation on it.
#[derive(Clone, Copy)]
pub struct Stop {
    pub cell: usize,
    pub orientation: usize,
}

pub struct Paths<'a> {
    pub die: &'a Die,
    /// The last cell must be one of these.
    pub ends: u64,
    /// Whether the die may stand so with so many cells still to visit.
    pub allowed: &'a dyn Fn(usize, u32) -> bool,
    pub found: &'a mut dyn FnMut(&[Stop]),
}

impl Paths<'_> {
    /// Reports every way to go on from the last stop through all of `open`.
    pub fn extend(&mut self, path: &mut Vec<Stop>, open: u64) {
        let Stop { cell, orientation } = path[path.len() - 1];
        if open == 0 {
            return (self.found)(path);
        }
        // A cell with fewer than two ways in or out can only be the last.
        let [a, b, c, d] = moved(open | 1 << cell);
        let dead_ends = open & !(a & b | c & d | (a | b) & (c | d));
        if dead_ends.count_ones() > 1
            || dead_ends & !self.ends != 0
            || open & self.ends == 0
            || !is_connected(open)
        {
            return;
        }
        for (side, next) in moved(1 << cell).into_iter().enumerate().filter(|(_, next)| next & open != 0) {
            let rolled = self.die.roll[orientation][side];
            if (self.allowed)(rolled, open.count_ones() - 1) {
                path.push(Stop { cell: next.trailing_zeros() as usize, orientation: rolled });
                self.extend(path, open & !next);
                path.pop();
            }
        }
    }
}

fn is_connected(cells: u64) -> bool {
    let mut reached = cells & cells.wrapping_neg();
    let mut before = 0;
    while reached != before {
        before = reached;
        reached = (reached | around(reached)) & cells;
    }
    reached == cells
}

/// The side over which one cell leads to another, if they are neighbours.
pub fn side_between(from: usize, to: usize) -> Option<usize> {
    moved(1 << from).iter().position(|&next| next == 1 << to)
}

/// A set of edges as a canonical list, the least under `symmetries` of the eight of the plane's
/// grid, and then moved into the corner.
pub fn shape(edges: &[[(i32, i32); 2]], symmetries: usize) -> Vec<(i32, i32)> {
    let image = |symmetry: usize| {
        let turn = |(y, x): (i32, i32)| {
            let (y, x) = if symmetry & 4 == 0 { (y, x) } else { (x, y) };
            (if symmetry & 1 == 0 { y } else { -y }, if symmetry & 2 == 0 { x } else { -x })
        };
        let corner = edges
            .iter()
            .flatten()
            .map(|&point| turn(point))
            .fold((i32::MAX, i32::MAX), |low, (y, x)| (low.0.min(y), low.1.min(x)));
        // Twice its midpoint names an edge.
        let mut middles: Vec<_> = edges
            .iter()
            .map(|edge| edge.map(turn))
            .map(|[p, q]| (p.0 + q.0 - 2 * corner.0, p.1 + q.1 - 2 * corner.1))
            .collect();
        middles.sort_unstable();
        middles
    };
    (0..symmetries).map(image).min().unwrap_or_default()
}
