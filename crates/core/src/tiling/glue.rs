//! Glues the polygons of one period side to side, and says where they fail to be a floor.

use super::joiner::Joiner;
use super::point::{coordinates, gauss_reduce, nearest_shift, translation};
use crate::error::{Error, Result, ensure, fault};
use crate::lattice::Shift;
use crate::limits;
use crate::map::{Dart, Face, Map};
use crate::shapes::{self, Polygon, Precision, Vec2};
use std::f64::consts::TAU;

/// One period of a floor.
#[derive(Debug, Clone)]
pub(crate) struct Period {
    pub map: Map,
    /// For each dart, the period that lies across it.
    pub shift: Vec<Shift>,
    /// Counter-clockwise.
    pub polygons: Vec<Polygon>,
    pub vectors: [Vec2; 2],
}

pub(crate) fn spot(point: Vec2) -> String {
    let short = |coordinate: f64| format!("{coordinate:.5e}").parse().unwrap_or(coordinate) + 0.0;
    format!("({}, {})", short(point.x), short(point.y))
}

/// Whether a point lies on a side, and at neither of its ends.
pub(crate) fn is_in_middle(point: Vec2, side: [Vec2; 2], reach: f64) -> bool {
    shapes::distance_to_side(point, side) <= reach && side.iter().all(|end| (point - end).norm() > reach)
}

/// Whether each of two sides has the other's ends on either hand.
pub(crate) fn cross(first: [Vec2; 2], second: [Vec2; 2]) -> bool {
    let parts = |[a, b]: [Vec2; 2], [c, d]: [Vec2; 2]| {
        (b - a).perp(&(c - a)) * (b - a).perp(&(d - a)) < -1e-18 * (b - a).norm_squared().powi(2)
    };
    parts(first, second) && parts(second, first)
}

/// A polygon's corner lies in the middle of another's side.
pub(crate) fn not_edge_to_edge((tile, corner): (usize, Vec2), (other, side): (usize, [Vec2; 2])) -> Error {
    fault!(
        NotATiling: "the floor is not edge to edge: the corner {} of polygon {tile} lies in the middle of the side of polygon {other} from {} to {}; give that side a straight corner there",
        spot(corner), spot(side[0]), spot(side[1])
    )
}

/// Two polygons lie on the same side of a side.
pub(crate) fn overlap([first, second]: [usize; 2], [from, to]: [Vec2; 2]) -> Error {
    fault!(NotATiling: "polygons {first} and {second} overlap, at the side from {} to {}", spot(from), spot(to))
}

/// Rounding moves a corner by less than one step, and in a floor each period that leads to it adds as much.
const ROUNDED_CORNER_STEPS: f64 = 4.0;

/// The distance within which corners are one vertex. Each may be off by the tolerance of the shortest side.
pub(crate) fn reach(polygons: &[Polygon], precision: Precision) -> f64 {
    let shortest = shapes::shortest_side(polygons);
    let rounding = if precision.lasting_error() > 0.0 { ROUNDED_CORNER_STEPS * precision.step } else { 0.0 };
    (2.0 * precision.tolerance.share() * shortest + rounding).min(2.0 * limits::TOLERANCE * shortest)
}

/// Two sides whose ends are closer than this share of the shortest side were meant to be one.
pub(crate) const CRACK: f64 = 2.0 * limits::TOLERANCE;

/// Two polygons have sides whose ends miss each other by `gap`, as a share of the shortest side.
pub(crate) fn crack([first, second]: [usize; 2], [from, to]: [Vec2; 2], gap: f64) -> Error {
    fault!(
        NotATiling: "polygons {first} and {second} nearly share the side from {} to {}, but are {:.2}% of the shortest side apart; mend that, or give a larger --tolerance",
        spot(from), spot(to), 100.0 * gap
    )
}

/// Counter-clockwise, and without a corner that repeats the one before it.
pub(crate) fn tidied(polygon: &[Vec2]) -> Result<Polygon> {
    let mut corners = polygon.to_vec();
    ensure!(
        corners.iter().flatten().all(|coordinate| coordinate.abs() < 1e100),
        "a coordinate is no finite number"
    );
    corners.dedup();
    if corners.len() > 1 && corners.first() == corners.last() {
        corners.pop();
    }
    let (count, most) = (corners.len(), limits::TILE_SIDES);
    ensure!(count >= 3, NotATiling: "it has fewer than 3 corners");
    ensure!(count <= most, TooLarge: "it has {count} sides, and the limit is {most}");
    let side = |number: usize| [corners[number], corners[(number + 1) % count]];
    for (first, second) in
        (0..count).flat_map(|second| (0..second).map(move |first| (side(first), side(second))))
    {
        ensure!(!cross(first, second), NotATiling: "its sides from {} and from {} cross", spot(first[0]), spot(second[0]));
    }
    let area = shapes::area(&corners);
    ensure!(area.abs() > 1e-9 * shapes::longest_side(&corners).powi(2), NotATiling: "it has no area");
    if area < 0.0 {
        corners.reverse();
    }
    Ok(corners)
}

/// A side that no other tile has: its polygon and its ends.
type Open = (usize, [Vec2; 2]);

/// Why the first of the open sides is open.
fn fault_at(open: &[Open], vectors: [Vec2; 2], reach: f64, shortest: f64) -> Error {
    let (tile, [from, to]) = open[0];
    for &(other, [other_from, other_to]) in &open[1..] {
        let moved = translation(vectors, nearest_shift(vectors, from - other_to));
        let gap = (from - other_to - moved).norm().max((to - other_from - moved).norm()) / shortest;
        if gap <= CRACK {
            return crack([tile, other], [from, to], gap);
        }
    }
    let meets = |&(tile, corners): &Open, &(other, side): &Open| {
        corners.into_iter().find_map(|corner| {
            let nearest = nearest_shift(vectors, corner - (side[0] + side[1]) / 2.0);
            let mut copies =
                (0..9).map(|step| corner - translation(vectors, nearest + Shift(step % 3 - 1, step / 3 - 1)));
            copies
                .any(|point| is_in_middle(point, side, reach))
                .then(|| not_edge_to_edge((tile, corner), (other, side)))
        })
    };
    open.iter().find_map(|other| meets(&open[0], other).or_else(|| meets(other, &open[0]))).unwrap_or_else(|| {
        fault!(NotATiling: "no tile shares the side of polygon {tile} from {} to {}: there is a gap or an overlap", spot(from), spot(to))
    })
}

/// Returns the area that they span.
fn check_periods([u, v]: [Vec2; 2]) -> Result<f64> {
    let area = u.perp(&v).abs();
    ensure!(area > 1e-9 * u.norm() * v.norm() && area.is_finite(), NotATiling: "the two periods are parallel");
    Ok(area)
}

impl Period {
    /// The polygons may come in any order and either winding, and lie in any period.
    pub(super) fn glue(vectors: [Vec2; 2], polygons: &[Polygon], precision: Precision) -> Result<Period> {
        check_periods(vectors)?;
        let shortest = gauss_reduce(vectors, |vector| vector, |u, v, times| u - v * times as f64);
        Period::glue_as_given(shortest, polygons, precision)
    }

    /// Keeps the two vectors, which must be short ones, as the basis of the shifts.
    pub(super) fn glue_as_given(
        vectors: [Vec2; 2],
        polygons: &[Polygon],
        precision: Precision,
    ) -> Result<Period> {
        let (count, most) = (polygons.len(), limits::CELLS);
        ensure!(count > 0, NotATiling: "the floor has no polygons");
        ensure!(count <= most, TooLarge: "the period has {count} cells, and the limit is {most}");
        let tidy = |(number, polygon): (usize, &Polygon)| {
            tidied(polygon).map_err(|error| error.at(format_args!("polygon {number}")))
        };
        let polygons: Vec<Polygon> = polygons.iter().enumerate().map(tidy).collect::<Result<_>>()?;
        let area = check_periods(vectors)?;
        let is_near = |corner: &Vec2| coordinates(vectors, *corner).amax() < f64::from(limits::BOARD_PERIODS);
        ensure!(polygons.iter().flatten().all(is_near), TooLarge: "a corner lies more than a million periods from the origin");

        let reach = reach(&polygons, precision);
        let mut joiner = Joiner::new(vectors, reach);
        let numbered = polygons.iter().enumerate();
        let sides: Vec<Open> = numbered
            .flat_map(|(tile, polygon)| shapes::edges(polygon).map(move |ends| (tile, ends)))
            .collect();
        for (tile, polygon) in polygons.iter().enumerate() {
            let corners = Vec::from_iter(polygon.iter().map(|&point| joiner.corner(point)));
            joiner.add(&corners).map_err(|(_, earlier)| {
                overlap([sides[earlier.index()].0, tile], sides[joiner.twins.len()].1)
            })?;
        }
        let Joiner { tails, twins, .. } = joiner;
        let open = Vec::from_iter(
            (0..twins.len()).filter(|&dart| twins[dart].index() == dart).map(|dart| sides[dart]),
        );
        if !open.is_empty() {
            return Err(fault_at(&open, vectors, reach, shapes::shortest_side(&polygons)));
        }
        let map = Map::new(polygons.iter().map(Vec::len), twins);
        let shift = map
            .darts()
            .map(|dart| tails[dart.index()].1 - tails[map.next(map.twin(dart)).index()].1)
            .collect();
        let period = Period { map, shift, polygons, vectors };
        period.check_one_layer(area).map(|()| period)
    }

    /// Sides can all be shared though tiles wind twice round a vertex, or lie in two layers.
    fn check_one_layer(&self, area: f64) -> Result<()> {
        let tails = self.map.tails();
        let mut turns = vec![0.0; tails.len()];
        for dart in self.map.darts() {
            turns[tails[dart.index()]] +=
                shapes::angle(&self.polygons[self.map.face(dart).index()], self.map.side(dart)) / TAU;
        }
        if let Some(dart) = self.map.darts().find(|dart| turns[tails[dart.index()]].round() != 1.0) {
            return Err(
                fault!(NotATiling: "the tiles overlap round the corner {} of polygon {}", spot(self.tail(dart)), self.map.face(dart).0),
            );
        }
        let layers = (self.polygons.iter().map(|polygon| shapes::area(polygon)).sum::<f64>() / area).round();
        let reached = self.map.rooted(Dart(0)).1;
        let mut is_reached = vec![false; self.map.face_count()];
        reached.into_iter().for_each(|dart| is_reached[self.map.face(dart).index()] = true);
        let apart = is_reached.iter().position(|is_reached| !is_reached).unwrap_or(0);
        ensure!(
            layers == 1.0 && apart == 0,
            NotATiling: "the tiles overlap: at {} of polygon {apart}, as everywhere, they cover the plane {layers} times",
            spot(self.tail(self.map.dart(Face(apart as u32), 0)))
        );
        Ok(())
    }

    pub(super) fn longest_side(&self) -> f64 {
        self.polygons.iter().map(|polygon| shapes::longest_side(polygon)).fold(0.0, f64::max)
    }

    /// Its polygons, each moved to the origin, where the longest side is 1.
    pub(super) fn tiles_at_unit_size(&self) -> Vec<Polygon> {
        let longest = self.longest_side();
        let scaled =
            |polygon: &Polygon| polygon.iter().map(|corner| (corner - polygon[0]) / longest).collect();
        self.polygons.iter().map(scaled).collect()
    }

    /// The corner at which a dart begins.
    pub(super) fn tail(&self, dart: Dart) -> Vec2 {
        self.polygons[self.map.face(dart).index()][self.map.side(dart)]
    }
}
