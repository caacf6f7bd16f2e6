//! Well-known puzzles, and those that the catalog's solids make.

use super::{Permutation, SlidingPuzzle};
use crate::die;
use rollatlas_core::error::{Error, ErrorKind, Result, fault};
use rollatlas_core::lattice::Shift;
use rollatlas_core::limits;
use rollatlas_core::map::Face;
use rollatlas_core::roll::{Fit, Pair, Position};
use rollatlas_core::solid::Solid;
use rollatlas_core::tiling::{Tile, Tiling};

/// The paper's HEX: six hexagons round an empty one, each flipped over the edge that it crosses.
pub fn hex() -> SlidingPuzzle {
    let flip = |direction: u8| Permutation((0..6).map(|side| (2 * direction + 9 - side) % 6).collect());
    let mut puzzle = SlidingPuzzle::new(7, 6);
    for i in 0..6 {
        puzzle.join(0, i + 1, flip(i as u8));
        puzzle.join(i + 1, (i + 1) % 6 + 1, flip(i as u8 + 2));
    }
    puzzle
}

/// The shifts to the next column and to the next row. A period of triangles is a rhombus, and its
/// second triangle's outer sides lead to the next ones; the lattice's own basis need not.
fn steps(tiling: &Tiling) -> [Shift; 2] {
    if tiling.map.face_count() == 1 {
        return [Shift(1, 0), Shift(0, -1)];
    }
    let second = Tile { cell: Face(1), shift: Shift::ZERO };
    let outer: Vec<Shift> =
        tiling.neighbours(second).map(|next| next.shift).filter(|&shift| shift != second.shift).collect();
    outer.try_into().expect("the two triangles of a period share a side")
}

/// A parallelogram of so many rows and columns of periods, numbered by row, column and cell.
/// `turn` says what crossing a side does.
fn patch(
    pair: Pair,
    (rows, columns): (usize, usize),
    points: usize,
    turn: impl Fn(Tile, usize) -> Permutation,
) -> Result<SlidingPuzzle> {
    let count = rows.saturating_mul(columns).saturating_mul(pair.tiling.map.face_count());
    let most = limits::SLIDE_VERTICES;
    if !(2..=most).contains(&count) {
        let kind = if count > most { ErrorKind::TooLarge } else { ErrorKind::OutOfRange };
        return Err(Error::new(kind, format!("a patch may have 2 to {most} cells, not {count}")));
    }
    let [along, down] = steps(pair.tiling);
    let shifts =
        (0..rows as i32).flat_map(|row| (0..columns as i32).map(move |column| along * column + down * row));
    let tiles: Vec<Tile> =
        shifts.flat_map(|shift| pair.tiling.map.faces().map(move |cell| Tile { cell, shift })).collect();
    let mut puzzle = SlidingPuzzle::new(count, points);
    for (from, &tile) in tiles.iter().enumerate() {
        for (side, next) in pair.tiling.neighbours(tile).enumerate() {
            if let Some(to) = tiles.iter().position(|&other| other == next) {
                puzzle.join(from, to, turn(tile, side));
            }
        }
    }
    Ok(puzzle)
}

/// Tiles that slide without turning, as in the 15-puzzle.
pub fn plain_grid(size: (usize, usize)) -> Result<SlidingPuzzle> {
    patch(die::pair(), size, 1, |_, _| Permutation::identity(1))
}

/// Copies of a Platonic solid that roll into the one empty cell, on the regular tiling by its
/// faces. An orientation permutes the darts, as the core's rolling step does.
pub fn rolling(solid: &Solid, size: (usize, usize)) -> Result<SlidingPuzzle> {
    solid.check_regular("a sliding puzzle")?;
    let map = &solid.map;
    let is_regular = map.action().classes().iter().all(|&class| class == 0);
    let tiling = die::regular_tiling(map.sides(Face(0))).filter(|_| is_regular).ok_or_else(|| {
    fault!(
        OutOfRange: "{} has no regular tiling to roll on; the tetrahedron, cube, octahedron and icosahedron do",
        solid.id()
    )
})?;
    let pair = Pair { solid, tiling: &tiling, fit: Fit::REGULAR };
    patch(pair, size, map.dart_count(), |tile, side| {
        let rolled = map.darts().filter_map(|dart| pair.roll(Position { tile, dart }, side));
        Permutation(rolled.map(|to| to.dart.0 as u8).collect())
    })
}
