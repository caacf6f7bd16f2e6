//! Hamiltonian paths and cycles of a rectangle of up to 8 × 8, with a die rolling along.
//! They serve to recompute the counts in the papers of Buchin et al. and De Biasi.
//!
//! A set of cells is a `u64`, in which cell (row, column) is bit 8 · row + column. Rows run from north to
//! south, and columns from west to east.

use crate::die::Die;

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// The cells of a rectangle whose north-west corner is cell 0.
pub fn rectangle(rows: usize, columns: usize) -> u64 {
    (0..rows).fold(0, |cells, row| cells | ((1 << columns) - 1) << (8 * row))
}

/// The cells moved one step south, east, north and west, which is the order of a [`Die`]'s sides. The masks
/// keep a cell from wrapping round into another row.
fn moved(cells: u64) -> [u64; 4] {
    [cells << 8, cells << 1 & !FIRST_COLUMN, cells >> 8, (cells & !FIRST_COLUMN) >> 1]
}

/// The neighbours of any of the cells.
fn around(cells: u64) -> u64 {
    moved(cells).into_iter().fold(0, |all, moved| all | moved)
}

/// A cell, and the die's orientation on it.
#[derive(Clone, Copy)]
pub struct Stop {
    pub cell: usize,
    pub orientation: usize,
}

/// A depth-first search for the paths that visit each of some cells once.
pub struct Paths<'a> {
    pub die: &'a Die,
    /// The last cell must be one of these.
    pub ends: u64,
    /// Given an orientation and the number of cells still to visit after it, whether the die may roll into
    /// it.
    pub allowed: &'a dyn Fn(usize, u32) -> bool,
    /// Is called with each complete path.
    pub found: &'a mut dyn FnMut(&[Stop]),
}

impl Paths<'_> {
    /// Reports every way to go on from the last stop through all of `unvisited`.
    pub fn extend(&mut self, path: &mut Vec<Stop>, unvisited: u64) {
        let Stop { cell, orientation } = path[path.len() - 1];
        if unvisited == 0 {
            return (self.found)(path);
        }
        // A cell with fewer than two ways in or out can only be the last.
        let [from_north, from_west, from_south, from_east] = moved(unvisited | 1 << cell);
        let with_two_ways = from_north & from_south
            | from_west & from_east
            | (from_north | from_south) & (from_west | from_east);
        let dead_ends = unvisited & !with_two_ways;
        if dead_ends.count_ones() > 1
            || dead_ends & !self.ends != 0
            || unvisited & self.ends == 0
            || !is_connected(unvisited)
        {
            return;
        }
        for (side, next) in moved(1 << cell).into_iter().enumerate().filter(|(_, next)| next & unvisited != 0)
        {
            let rolled = self.die.roll[orientation][side];
            if (self.allowed)(rolled, unvisited.count_ones() - 1) {
                path.push(Stop { cell: next.trailing_zeros() as usize, orientation: rolled });
                self.extend(path, unvisited & !next);
                path.pop();
            }
        }
    }
}

fn is_connected(cells: u64) -> bool {
    let lowest_cell = cells & cells.wrapping_neg();
    let mut reached = lowest_cell;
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

/// A key that two sets of edges share if a translation and a symmetry take one to the other. Of the square
/// grid's eight symmetries it tries the first `symmetries`: 1 for the identity alone, or 8 for all.
pub fn shape(edges: &[[(i32, i32); 2]], symmetries: usize) -> Vec<(i32, i32)> {
    let image = |symmetry: usize| {
        let [flips_y, flips_x, swaps_axes] = [1, 2, 4].map(|bit| symmetry & bit != 0);
        let turn = |(y, x): (i32, i32)| {
            let (y, x) = if swaps_axes { (x, y) } else { (y, x) };
            (if flips_y { -y } else { y }, if flips_x { -x } else { x })
        };
        let corner = edges
            .iter()
            .flatten()
            .map(|&point| turn(point))
            .fold((i32::MAX, i32::MAX), |low, (y, x)| (low.0.min(y), low.1.min(x)));
        // An edge is named by its midpoint, measured from `corner` and doubled to make it whole.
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
