//! Where a polygon has room for a mark. The mean of its corners will not always do: that of a
//! non-convex tile may lie outside it, and a thin tile has little room anywhere.

use crate::scene::centre;
use rollatlas_core::tiling::{Tile, Tiling, Vec2};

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

fn sides(corners: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// The distance from the boundary, or 0 outside.
fn clearance(corners: &[Vec2], point: Vec2) -> f64 {
    let distance = |(from, to): (Vec2, Vec2)| {
        let along = ((point - from).dot(&(to - from)) / (to - from).norm_squared()).clamp(0.0, 1.0);
        (from.lerp(&to, along) - point).norm()
    };
    let passes_on_the_right = |&(from, to): &(Vec2, Vec2)| {
        (from.y > point.y) != (to.y > point.y) && ((to - from).perp(&(point - from)) > 0.0) == (to.y > from.y)
    };
    let is_inside = sides(corners).filter(passes_on_the_right).count() % 2 == 1;
    if is_inside { sides(corners).map(distance).fold(f64::MAX, f64::min) } else { 0.0 }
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
        let places = sides(corners).flat_map(|(from, to)| {
            let depth = |step: u8| FULL_ROOM * 0.7f64.powi(step.into());
            (0..STEPS).map(move |step| (from + to) / 2.0 + inward(from, to) * depth(step))
        });
        let best =
            places.map(at).fold(middle, |best, next| if next.room > best.room + 1e-9 { next } else { best });
        if best.room > 1.25 * middle.room { best } else { middle }
    }

    pub fn of_tile(tiling: &Tiling, tile: Tile) -> Interior {
        if tiling.is_regular() {
            return Interior { point: tiling.centre(tile), room: 1.0 };
        }
        // All tiles of a cell have theirs at the same place.
        let own = Interior::of(&tiling.polygon(Tile { cell: tile.cell, ..Tile::ORIGIN }));
        Interior { point: own.point + tiling.vector(tile.shift), ..own }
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
        let own = Interior::of(&regular);
        assert_eq!((own.point, own.room), (centre(&regular), 1.0));
    }
}
