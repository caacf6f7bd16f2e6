//! The holes of a board, which a player must see as blocked.

use super::Board;
use pathfinding::prelude::bfs_reach;
use rollatlas_core::tiling::Tile;
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

/// A larger gap counts as lying outside the board. The wall round it shows all the same.
const LARGEST_HOLE: usize = 2_000;

/// The tiles that the board surrounds and does not have.
pub fn holes(board: &Board) -> BTreeSet<Tile> {
    let missing_beside =
        |&tile: &Tile| board.floor.neighbours(tile).filter(|next| !board.open.contains_key(next));
    let is_at_rim = |tile: Tile| board.floor.neighbours(tile).count() < board.floor.sides(tile);
    let mut outside = FxHashSet::default();
    let mut holes = BTreeSet::new();
    for first in board.open.keys().flat_map(missing_beside) {
        if outside.contains(&first) || holes.contains(&first) {
            continue;
        }
        let mut gap = Vec::new();
        let is_enclosed = bfs_reach(first, missing_beside).all(|tile| {
            gap.push(tile);
            gap.len() <= LARGEST_HOLE && !outside.contains(&tile) && !is_at_rim(tile)
        });
        if is_enclosed { holes.extend(gap) } else { outside.extend(gap) }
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
    assert_eq!(holes(&board), [die::tile(1, 1), die::tile(1, 2)].into());
}
