//! The die on the square grid, as a table. It is the catalog's cube on `1u02`, rolled by the
//! core's own step; an orientation is the dart that lies on the tile's side 0.

use rollatlas_core::catalog;
use rollatlas_core::lattice::Shift;
use rollatlas_core::map::{Dart, Face};
use rollatlas_core::roll::{Fit, Pair, Position};
use rollatlas_core::solid::Solid;
use rollatlas_core::tiling::{Tile, Tiling, VertexType};
use std::sync::LazyLock;

/// The sides of the square tile, in order.
pub const DIRECTIONS: [char; 4] = ['S', 'E', 'N', 'W'];
pub const SOUTH: usize = 0;
pub const EAST: usize = 1;
pub const NORTH: usize = 2;
pub const WEST: usize = 3;
pub const ORIENTATIONS: usize = 24;

static CUBE: LazyLock<Solid> =
    LazyLock::new(|| rollatlas_core::Solid::find("cube").expect("the catalog has the cube"));
static GRID: LazyLock<Tiling> = LazyLock::new(|| regular_tiling(4).expect("squares tile the plane"));

pub fn pair() -> Pair<'static> {
    Pair { solid: &CUBE, tiling: &GRID, fit: Fit::REGULAR }
}

/// The tiling by polygons with so many sides alone, if there is one.
pub(crate) fn regular_tiling(sides: usize) -> Option<Tiling> {
    let at_a_vertex = 2 * sides / (sides - 2);
    let vertex = VertexType::new(&vec![u8::try_from(sides).ok()?; at_a_vertex]);
    let form = catalog::thesis_tilings().iter().find(|form| form.vertex_types == [vertex.clone()])?;
    Some(catalog::tiling(form.clone()))
}

/// Rows count southward from 0, and columns eastward.
pub fn tile(row: i32, column: i32) -> Tile {
    Tile { cell: Face(0), shift: Shift(column, -row) }
}

pub fn row_and_column(tile: Tile) -> (i32, i32) {
    (-tile.shift.1, tile.shift.0)
}

/// A die's orientation as people give it.
#[derive(Clone, Copy)]
pub struct Pips {
    pub top: u8,
    pub north: u8,
}

#[derive(Clone)]
pub struct Die {
    /// The orientation after rolling over each side.
    pub roll: [[usize; 4]; ORIENTATIONS],
    /// The pips on top, and on the faces towards each side.
    pub top: [u8; ORIENTATIONS],
    pub beside: [[u8; 4]; ORIENTATIONS],
}

impl Die {
    /// Opposite faces sum to 7. On a right-handed die 1, 2 and 3 run counter-clockwise round their corner.
    pub fn new(left_handed: bool) -> Die {
        let pair = pair();
        let mut pips = [0; 6];
        let cube = &pair.solid.map;
        let round_the_one = if left_handed { [3, 2, 4, 5] } else { [2, 3, 5, 4] };
        for (dart, count) in cube.darts_of(Face(0)).zip(round_the_one) {
            pips[cube.across(dart).index()] = count;
        }
        pips[0] = 1;
        let pips = pips.map(|count| if count == 0 { 6 } else { count });
        let dart = |orientation: usize| Dart(orientation as u32);
        let rolled = |from: usize, side: usize| {
            pair.roll(Position { tile: tile(0, 0), dart: dart(from) }, side)
                .map_or(from, |to| to.dart.index())
        };
        let roll: [[usize; 4]; ORIENTATIONS] =
            std::array::from_fn(|from| std::array::from_fn(|side| rolled(from, side)));
        let down = |orientation: usize| pips[cube.face(dart(orientation)).index()];
        // The face towards a side is the one that rolling over it brings down.
        Die {
            top: std::array::from_fn(|orientation| 7 - down(orientation)),
            beside: roll.map(|after| after.map(down)),
            roll,
        }
    }

    /// The pips at top, bottom, north, east, south and west.
    pub fn faces(&self, orientation: usize) -> [u8; 6] {
        let [south, east, north, west] = self.beside[orientation];
        [self.top[orientation], 7 - self.top[orientation], north, east, south, west]
    }
}

pub fn letters(sides: impl IntoIterator<Item = usize>) -> String {
    sides.into_iter().map(|side| DIRECTIONS[side]).collect()
}

#[test]
fn the_die_rolls_as_a_real_one() {
    for (left_handed, east) in [(false, 4), (true, 3)] {
        let die = Die::new(left_handed);
        assert!((0..ORIENTATIONS).any(|orientation| die.faces(orientation) == [1, 6, 2, east, 5, 7 - east]));
        for orientation in 0..ORIENTATIONS {
            let [top, bottom, north, east, south, west] = die.faces(orientation);
            assert_eq!(die.faces(die.roll[orientation][EAST]), [west, east, north, top, south, bottom]);
            assert_eq!(die.faces(die.roll[orientation][NORTH]), [south, north, top, east, bottom, west]);
        }
    }
    let step = |side| pair().tiling.neighbour(tile(0, 0), side).0;
    assert_eq!([SOUTH, EAST, NORTH, WEST].map(step), [tile(1, 0), tile(0, 1), tile(-1, 0), tile(0, -1)]);
}
