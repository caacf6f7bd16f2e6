//! Where a polygon has room for a mark. The mean of its corners will not always do: that of a
//! non-convex tile may lie outside it, and a thin tile has little room anywhere.

use rollatlas_core::floor::Floor;
use rollatlas_core::shapes;
use rollatlas_core::tiling::{Tile, Vec2};

/// The mean of the corners.
pub fn centre(corners: &[Vec2]) -> Vec2 {
    corners.iter().sum::<Vec2>() / corners.len() as f64
}

/// Marks are made for the inradius of an equilateral triangle, and no regular polygon has less.
const FULL_ROOM: f64 = 0.288;
/// The places that are tried across the polygon from each side.
const STEPS: u8 = 16;

#[derive(Clone, Copy)]
pub struct Interior {
    pub point: Vec2,
    /// The share of their full size that marks may have there.
    pub room: f64,
}

/// The distance from the boundary, or 0 outside.
fn clearance(corners: &[Vec2], point: Vec2) -> f64 {
    let distances = shapes::edges(corners).map(|side| shapes::distance_to_side(point, side));
    if shapes::winding(corners, point) == 0 { 0.0 } else { distances.fold(f64::MAX, f64::min) }
}

/// The unit vector from a side of a counter-clockwise polygon into it.
pub fn inward(from: Vec2, to: Vec2) -> Vec2 {
    Vec2::new(from.y - to.y, to.x - from.x).normalize()
}

impl Interior {
    /// The centre of a counter-clockwise polygon, unless another point has clearly more room.
    pub fn of(corners: &[Vec2]) -> Interior {
        let at = |point| Interior { point, room: (clearance(corners, point) / FULL_ROOM).min(1.0) };
        let middle = at(centre(corners));
        if middle.room == 1.0 {
            return middle;
        }
        // Ever nearer to the middle of each side, so that some are inside however thin the polygon is.
        let places = shapes::edges(corners).flat_map(|[from, to]| {
            let depth = |step: u8| FULL_ROOM * 0.7f64.powi(step.into());
            (0..STEPS).map(move |step| (from + to) / 2.0 + inward(from, to) * depth(step))
        });
        let best =
            places.map(at).fold(middle, |best, next| if next.room > best.room + 1e-9 { next } else { best });
        if best.room > 1.25 * middle.room { best } else { middle }
    }

    pub fn of_tile(floor: &dyn Floor, tile: Tile) -> Interior {
        if floor.are_regular() {
            return Interior { point: floor.tile_centre(tile), room: 1.0 };
        }
        // All tiles of a cell have theirs at the same place.
        let [first, moved] = [tile.cell.into(), tile].map(|tile| floor.tile_polygon(tile));
        let interior = Interior::of(&first);
        Interior { point: interior.point + moved[0] - first[0], ..interior }
    }
}

#[test]
fn a_mark_lies_inside_a_bent_tile_and_shrinks_in_a_thin_one() {
    let polygon = |corners: &[[f64; 2]]| Vec::from_iter(corners.iter().copied().map(Vec2::from));
    let bent = Interior::of(&polygon(&[[0., 0.], [1., 0.], [1., 0.2], [0.2, 0.2], [0.2, 1.], [0., 1.]]));
    assert!((0.08..0.12).contains(&bent.point.min()) && bent.point.max() < 1.0, "{}", bent.point);

    let thin = Interior::of(&polygon(&[[0., 0.], [1., 0.], [1., 0.1], [0., 0.1]]));
    assert_eq!(thin.point, Vec2::new(0.5, 0.05));
    assert!((thin.room * FULL_ROOM - 0.05).abs() < 1e-12);

    for sides in 3..=12 {
        let regular = rollatlas_core::shapes::regular(sides);
        let interior = Interior::of(&regular);
        assert_eq!((interior.point, interior.room), (centre(&regular), 1.0));
    }
}
