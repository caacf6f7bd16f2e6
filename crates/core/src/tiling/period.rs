//! Unrolls a canonical form into one primitive period.
//!
//! Two darts of the plane differ by a translation of the tiling exactly when they have the same
//! chamber of the minimal symbol and the same direction. Those pairs are the darts of the torus.

use super::glue::Period;
use super::point::{coordinates, gauss_reduce, to_centre};
use super::{EDGE, FACE, FULL_TURN, Form, HALF_TURN, Placement, Point, Tiling, VERTEX, exterior_angle};
use crate::lattice::Shift;
use crate::map::{Action, Dart, Face, Map};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

impl Tiling {
    /// Unrolls a form, whose id is known, into one primitive period.
    pub fn new(id: String, form: Form) -> Tiling {
        if let Some(floor) = &form.floor {
            let Period { map, shift, vectors, .. } = &floor.period;
            let (map, shift, period) = (map.clone(), shift.clone(), *vectors);
            return Tiling {
                id,
                form,
                map,
                shift,
                placement: Vec::new(),
                period,
                symmetries: Default::default(),
            };
        }
        let (map, direction) = torus(&form.symbol.0);
        let tail = supertile(&map, &direction);
        // Crossing a dart leads to the twin's cell, moved by the gap between the two copies of their edge.
        // Most have none, and the others have one of a few.
        let mut gaps = vec![Point::default()];
        let mut place_of_gap = |dart: Dart| {
            let gap = tail[dart.index()] - tail[map.next(map.twin(dart)).index()];
            gaps.iter().position(|known| (*known - gap).is_zero()).unwrap_or_else(|| {
                gaps.push(gap);
                gaps.len() - 1
            })
        };
        let places: Vec<usize> = map.darts().map(&mut place_of_gap).collect();
        let period = reduced_basis(gaps.iter().copied()).map(Point::embed);
        let in_periods = gaps.iter().map(|gap| coordinates(period, gap.embed()));
        let shifts = Vec::from_iter(
            in_periods.map(|periods| Shift(periods.x.round() as i32, periods.y.round() as i32)),
        );
        let shift = places.into_iter().map(|place| shifts[place]);
        let placement = map.faces().map(|cell| map.dart(cell, 0).index());
        let placement =
            placement.map(|dart| Placement { corner: tail[dart].embed(), direction: direction[dart] });
        Tiling {
            id,
            form,
            shift: shift.collect(),
            placement: placement.collect(),
            period,
            map,
            symmetries: Default::default(),
        }
    }
}

/// The map on the torus, numbered breadth first from chamber 0, and each dart's direction.
pub(super) fn torus(symbol: &Action<3>) -> (Map, Vec<u8>) {
    let slot =
        |(chamber, direction): (u32, u8)| chamber as usize * usize::from(FULL_TURN) + usize::from(direction);
    let mut number = vec![u32::MAX; symbol.len() * usize::from(FULL_TURN)];
    let mut darts = Vec::with_capacity(4 * symbol.len());
    let mut sizes = Vec::with_capacity(symbol.len());
    let mut twin = Vec::with_capacity(4 * symbol.len());
    let mut enter = |entry: (u32, u8), darts: &mut Vec<(u32, u8)>| {
        if number[slot(entry)] == u32::MAX {
            let size = symbol.colour[entry.0 as usize] as usize;
            let (mut dart, turn) = (entry, exterior_angle(size));
            sizes.push(size);
            for _ in 0..size {
                number[slot(dart)] = darts.len() as u32;
                darts.push(dart);
                dart = (symbol.apply(EDGE, symbol.apply(VERTEX, dart.0)), (dart.1 + turn) % FULL_TURN);
            }
        }
        Dart(number[slot(entry)])
    };
    enter((0, 0), &mut darts);
    while let Some(&(chamber, direction)) = darts.get(twin.len()) {
        let opposite =
            (symbol.apply(FACE, symbol.apply(VERTEX, chamber)), (direction + HALF_TURN) % FULL_TURN);
        twin.push(enter(opposite, &mut darts));
    }
    (Map::new(sizes, twin), darts.into_iter().map(|(_, direction)| direction).collect())
}

/// Lays one copy of each cell in the plane, nearest to cell 0 first, so that the supertile is
/// connected and round. Returns the point at which each dart starts.
fn supertile(map: &Map, direction: &[u8]) -> Vec<Point> {
    let mut tail = vec![Point::default(); map.dart_count()];
    let mut laid = vec![false; map.face_count()];
    let origin = to_centre(0, map.sides(Face(0)));
    let mut frontier = BinaryHeap::from([Reverse((0, Dart(0)))]);
    while let Some(Reverse((_, entry))) = frontier.pop() {
        if std::mem::replace(&mut laid[map.face(entry).index()], true) {
            continue;
        }
        let mut corner = tail[map.next(map.twin(entry)).index()];
        for dart in (0..map.size(entry)).map(|steps| map.turn(entry, steps)) {
            tail[dart.index()] = corner;
            corner = corner + Point::unit(direction[dart.index()]);
            let twin = map.twin(dart);
            if !laid[map.face(twin).index()] {
                let centre = corner.embed() + to_centre(direction[twin.index()], map.size(twin));
                // Rounded, so that equal distances tie and the dart's number decides.
                frontier.push(Reverse((((centre - origin).norm() * 1e4).round() as u64, twin)));
            }
        }
    }
    tail
}

/// The shortest right-handed basis of the lattice that the vectors generate. Among equally
/// short vectors the first counter-clockwise from the x axis is taken.
fn reduced_basis(vectors: impl Iterator<Item = Point>) -> [Point; 2] {
    // Echelon form over Z: row i has its first non-zero coefficient at i, or is zero.
    let mut rows = [Point::default(); 8];
    for mut vector in vectors {
        for (i, row) in rows.iter_mut().enumerate() {
            while vector.0[i] != 0 {
                (*row, vector) = (vector, *row - vector * (row.0[i] / vector.0[i]));
            }
        }
    }
    let rows: Vec<Point> = rows.into_iter().filter(|&row| !row.is_zero()).collect();
    let basis = rows.try_into().expect("the translations of a flat torus have rank 2");
    let [u, v] = gauss_reduce(basis, Point::embed, |u, v, times| u - v * times);

    let mut short: Vec<Point> = [u, v, u + v, u - v].into_iter().flat_map(|w| [w, w * -1]).collect();
    short.sort_by_cached_key(|point| {
        let w = point.embed();
        let bearing = (w.y.atan2(w.x) + 1e-9).rem_euclid(std::f64::consts::TAU);
        ((w.norm() * 1e7).round() as u64, (bearing * 1e7) as u64)
    });
    let area = u.embed().perp(&v.embed()).abs();
    let completes = |second: &&Point| (short[0].embed().perp(&second.embed()) / area - 1.0).abs() < 0.5;
    [short[0], *short.iter().find(completes).expect("one of the short vectors completes the basis")]
}
