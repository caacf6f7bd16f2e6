//! Finds the shapes of a picture that lie side by side with no other, and so are no tiles of it.

use crate::error::{Result, ensure};
use crate::limits;
use crate::shapes::{self, Boxes, Polygon, Vec2};

/// Sides are parallel, and touch, within this share of the shorter one. It is wide, so that a tile which meets its
/// neighbour badly is refused for that, and not left out.
const TOUCH: f64 = limits::TOLERANCE;

/// Whether two sides run against each other along a stretch.
fn lie_side_by_side(first: [Vec2; 2], second: [Vec2; 2]) -> bool {
    let length = |[from, to]: [Vec2; 2]| (to - from).norm();
    let (long, short) = if length(first) >= length(second) { (first, second) } else { (second, first) };
    let (along, slack) = ((long[1] - long[0]) / length(long), TOUCH * length(short));
    let [from, to] = short.map(|end| end - long[0]);
    along.perp(&from).abs().max(along.perp(&to).abs()) <= slack
        && along.dot(&from).min(length(long)) - along.dot(&to).max(0.0) > 2.0 * slack
}

/// For each polygon, whether another lies beside it along a side. They may have either winding.
pub fn have_neighbours(polygons: &[Polygon]) -> Result<Vec<bool>> {
    let is_clockwise: Vec<bool> = polygons.iter().map(|polygon| shapes::area(polygon) < 0.0).collect();
    let sides = |number: usize| {
        let (corners, is_clockwise) = (&polygons[number], is_clockwise[number]);
        let ends = corners.iter().zip(corners.iter().cycle().skip(1));
        ends.map(move |(&from, &to)| if is_clockwise { [to, from] } else { [from, to] })
    };
    let bounds = |polygon: &Polygon| shapes::bounds(polygon, TOUCH * shapes::longest_side(polygon));
    let boxes = Boxes::new(polygons.iter().map(bounds).enumerate());
    let mut found = vec![false; polygons.len()];
    let mut comparisons = 0;
    for number in 0..polygons.len() {
        if found[number] {
            continue;
        }
        let mut near = boxes.meeting(bounds(&polygons[number])).filter(|&other| other != number);
        let neighbour = near.find(|&other| {
            comparisons += polygons[number].len() * polygons[other].len();
            comparisons > 4 * limits::RIM_COMPARISONS
                || sides(number).any(|side| sides(other).any(|theirs| lie_side_by_side(side, theirs)))
        });
        ensure!(comparisons <= 4 * limits::RIM_COMPARISONS, TooLarge: "too many shapes lie over each other to tell which are tiles");
        if let Some(other) = neighbour {
            (found[number], found[other]) = (true, true);
        }
    }
    Ok(found)
}
