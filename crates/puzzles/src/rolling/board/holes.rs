//! The holes of a board, which a player must see as blocked.

use super::Board;
use rollatlas_core::tiling::Tile;
use rustc_hash::FxHashSet;

/// A larger gap counts as lying outside the board. The wall round it shows all the same.
const LARGEST_HOLE: usize = 2_000;

/// The tiles that the board surrounds and does not have.
pub fn holes(board: &Board) -> Vec<Tile> {
    let is_missing = |tile: &Tile| !board.open.contains_key(tile);
    let is_at_rim = |tile: Tile| board.floor.neighbours(tile).count() < board.floor.sides(tile);
    let mut outside = FxHashSet::default();
    let mut inside = FxHashSet::default();
    let mut holes = Vec::new();
    for first in board.open.keys().flat_map(|&tile| board.floor.neighbours(tile)).filter(is_missing) {
        if outside.contains(&first) || inside.contains(&first) {
            continue;
        }
        let mut gap = vec![first];
        let mut seen = FxHashSet::from_iter([first]);
        let mut read = 0;
        let is_outside = |tile: Tile| outside.contains(&tile) || is_at_rim(tile);
        while read < gap.len() && gap.len() <= LARGEST_HOLE && !is_outside(gap[read]) {
            let around = board.floor.neighbours(gap[read]).filter(is_missing);
            gap.extend(around.filter(|&next| seen.insert(next)));
            read += 1;
        }
        if read == gap.len() {
            inside.extend(seen);
            holes.extend(gap);
        } else {
            outside.extend(seen);
        }
    }
    holes
}

#[test]
fn a_gap_is_blocked_if_the_board_surrounds_it() {
    use super::Labels;
    use crate::die;
    let mut board = Board::new(die::pair(), Labels::Down, true);
    for (row, line) in (0..).zip(["......", ".  . .", ".... ."]) {
        let open = (0..).zip(line.chars()).filter(|&(_, cell)| cell == '.');
        board.open.extend(open.map(|(column, _)| (die::tile(row, column), None)));
    }
    assert_eq!(holes(&board), [die::tile(1, 1), die::tile(1, 2)]);
}
