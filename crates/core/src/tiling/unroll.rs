//! Unrolls a symbol whose tiles are of any shape into one period, as `period` does for regular ones.
//!
//! Two darts of the plane differ by a translation exactly when they have the same chamber and the same
//! direction. The directions of one chamber differ by multiples of 30°, so rounding tells them apart.

use super::glue::Period;
use super::point::{gauss_reduce, translation};
use super::{EDGE, FACE, VERTEX};
use crate::error::{Error, Result, fault};
use crate::lattice::{Shift, cross};
use crate::limits;
use crate::map::{Action, Dart, Map};
use crate::shapes::{self, Polygon, Vec2};
use rustc_hash::FxHashMap;
use std::f64::consts::TAU;

const DIRECTIONS: usize = 12;

fn not_flat() -> Error {
    fault!(NotATiling: "the tiles do not repeat in the plane: they close up only within a larger tolerance, if at all")
}

/// Numbers the darts of the plane up to translation.
struct Slots {
    /// For each chamber, the direction of the first dart that had it.
    bearings: Vec<Option<Vec2>>,
}

impl Slots {
    fn new(chambers: usize) -> Slots {
        Slots { bearings: vec![None; chambers] }
    }

    fn of(&mut self, chamber: u32, along: Vec2) -> usize {
        let first = *self.bearings[chamber as usize].get_or_insert(along);
        let turns = first.perp(&along).atan2(first.dot(&along)) / TAU;
        chamber as usize * DIRECTIONS
            + ((turns * DIRECTIONS as f64).round() as isize).rem_euclid(DIRECTIONS as isize) as usize
    }
}

impl Period {
    /// For each dart, the mean vector of the darts that a translation of the floor takes it to. `chamber` gives a
    /// dart's chamber of the minimal symbol. So no copy of a tile counts for more because a file lists it first.
    pub(super) fn mean_sides(&self, chamber: impl Fn(Dart) -> u32) -> Vec<Vec2> {
        let mut joined = self.clone();
        joined.join_corners();
        let mut slots = Slots::new(2 * self.map.dart_count());
        let mut sums = FxHashMap::<usize, (Vec2, f64)>::default();
        let add = |(dart, side): (Dart, Vec2)| {
            let slot = slots.of(chamber(dart), side);
            let (sum, count) = sums.entry(slot).or_default();
            (*sum, *count) = (*sum + side, *count + 1.0);
            slot
        };
        let sides = joined.polygons.iter().flat_map(|polygon| shapes::sides(polygon));
        let slots: Vec<usize> = self.map.darts().zip(sides).map(add).collect();
        slots.iter().map(|slot| sums[slot].0 / sums[slot].1).collect()
    }

    /// Lays tiles breadth first from chamber 0. A tile is whatever the caller needs to give its
    /// `corners`, from its side 0 on, and the tile `across` a side, whose side 0 that is.
    pub(super) fn unroll<T>(
        symbol: &Action<3>,
        first: T,
        corners: impl Fn(&T) -> Polygon,
        across: impl Fn(&T, &Polygon, usize) -> T,
    ) -> Result<Period> {
        let mut slots = Slots::new(symbol.len());
        let mut slot = |chamber: u32, along: Vec2| slots.of(chamber, along);
        let mut number: Vec<Option<Dart>> = vec![None; symbol.len() * DIRECTIONS];
        let mut tiles: Vec<(T, Polygon)> = Vec::new();
        // For each dart its chamber, its tile and its side.
        let mut darts: Vec<(u32, usize, usize)> = Vec::new();
        let mut twins = Vec::new();
        let mut next = (0, first);
        loop {
            let (mut chamber, tile) = next;
            let polygon = corners(&tile);
            let known = number[slot(chamber, polygon[1] - polygon[0])];
            if !tiles.is_empty() {
                twins.push(known.unwrap_or(Dart(darts.len() as u32)));
            }
            if known.is_none() {
                for (side, along) in shapes::sides(&polygon).enumerate() {
                    number[slot(chamber, along)] = Some(Dart(darts.len() as u32));
                    darts.push((chamber, tiles.len(), side));
                    chamber = symbol.apply(EDGE, symbol.apply(VERTEX, chamber));
                }
                tiles.push((tile, polygon));
            }
            if tiles.len() > limits::CELLS {
                return Err(
                    fault!(TooLarge: "the period has more cells than the limit of {}", limits::CELLS),
                );
            }
            let Some(&(chamber, tile, side)) = darts.get(twins.len()) else { break };
            next = (
                symbol.apply(FACE, symbol.apply(VERTEX, chamber)),
                across(&tiles[tile].0, &tiles[tile].1, side),
            );
        }
        if twins.iter().enumerate().any(|(dart, twin)| twins[twin.index()].index() != dart) {
            return Err(not_flat());
        }
        let polygons: Vec<Polygon> = tiles.into_iter().map(|(_, polygon)| polygon).collect();
        let map = Map::new(polygons.iter().map(Vec::len), twins);
        let (shift, generators) = shifts(&map).ok_or_else(not_flat)?;
        let mut period = Period { map, shift, polygons, vectors: [Vec2::zeros(); 2] };
        period.vectors =
            generators.map(|dart| period.tail(dart) - period.tail(period.map.next(period.map.twin(dart))));
        if period.vectors[0].perp(&period.vectors[1]).abs() < shapes::area(&period.polygons[0]) / 2.0 {
            return Err(not_flat());
        }
        period.join_corners();
        period.pose();
        period.reduce_basis();
        Ok(period)
    }

    /// Moves the corners at each vertex to their mean, so that the tiles meet exactly.
    fn join_corners(&mut self) {
        let mut is_done = vec![false; self.map.dart_count()];
        for start in self.map.darts() {
            if is_done[start.index()] {
                continue;
            }
            let mut shift = Shift::ZERO;
            let mut round = Vec::new();
            for dart in self.map.around(start) {
                round.push((dart, translation(self.vectors, shift)));
                shift = shift + self.shift[dart.index()];
            }
            let mean =
                round.iter().map(|&(dart, moved)| self.tail(dart) + moved).sum::<Vec2>() / round.len() as f64;
            for (dart, moved) in round {
                self.polygons[self.map.face(dart).index()][self.map.side(dart)] = mean - moved;
                is_done[dart.index()] = true;
            }
        }
    }

    /// Dart 0 begins at the origin and runs along x, and the longest side is 1.
    fn pose(&mut self) {
        let longest = self.longest_side();
        let origin = self.polygons[0][0];
        let x = (self.polygons[0][1] - origin).normalize() / longest;
        let posed = |vector: Vec2| Vec2::new(x.dot(&vector), x.perp(&vector));
        self.polygons.iter_mut().flatten().for_each(|corner| *corner = posed(*corner - origin));
        self.vectors = self.vectors.map(posed);
    }

    /// Takes the shortest right-handed basis; among equally short vectors, the first counter-clockwise from x.
    fn reduce_basis(&mut self) {
        let embed = |shift| translation(self.vectors, shift);
        let [u, v] = gauss_reduce([Shift(1, 0), Shift(0, 1)], embed, |u, v, times| u - v * times as i32);
        let mut short: Vec<Shift> =
            [u, v, u + v, u - v].into_iter().flat_map(|vector| [vector, -vector]).collect();
        let unit = embed(u).norm() * 1e-3;
        short.sort_by_cached_key(|&shift| {
            let vector = embed(shift);
            (
                (vector.norm() / unit).round() as u64,
                ((vector.y.atan2(vector.x) + 1e-3).rem_euclid(TAU) * 1e3) as u64,
            )
        });
        let first = short[0];
        let completes =
            |&second: &Shift| cross(first, second).abs() == 1 && embed(first).perp(&embed(second)) > 0.0;
        let second = short.into_iter().find(completes).expect("one of the short vectors completes the basis");
        self.vectors = [first, second].map(embed);
        let sign = cross(first, second);
        for shift in &mut self.shift {
            *shift = Shift((cross(*shift, second) * sign) as i32, (cross(first, *shift) * sign) as i32);
        }
    }
}

/// The shift across each dart of a torus that is numbered breadth first, and two darts whose shifts are
/// (1,0) and (0,1). This is the tree-cotree decomposition (Eppstein 2003): the edges through which cells
/// were entered have no shift, a spanning tree of the vertices leaves two of the others, and the shifts
/// round a vertex sum to zero.
fn shifts(map: &Map) -> Option<(Vec<Shift>, [Dart; 2])> {
    let is_entry = |dart: Dart| map.side(dart) == 0 && map.face(dart).0 > 0;
    let mut is_used: Vec<bool> = map.darts().map(|dart| is_entry(dart) || is_entry(map.twin(dart))).collect();
    let tails = map.tails();
    let mut is_reached = vec![false; tails.len()];
    is_reached[0] = true;
    // For each vertex of the tree, the dart that leads from it to its parent.
    let mut tree = vec![Dart(0)];
    let mut read = 0;
    while let Some(&start) = tree.get(read) {
        read += 1;
        for dart in map.around(start) {
            let back = map.twin(dart);
            if !is_used[dart.index()] && !std::mem::replace(&mut is_reached[tails[back.index()]], true) {
                (is_used[dart.index()], is_used[back.index()]) = (true, true);
                tree.push(back);
            }
        }
    }
    let left: Vec<Dart> =
        map.darts().filter(|&dart| !is_used[dart.index()] && dart <= map.twin(dart)).collect();
    let generators: [Dart; 2] = left.try_into().ok()?;
    let mut shift = vec![Shift::ZERO; map.dart_count()];
    for (dart, unit) in generators.into_iter().zip([Shift(1, 0), Shift(0, 1)]) {
        (shift[dart.index()], shift[map.twin(dart).index()]) = (unit, -unit);
    }
    for &dart in tree[1..].iter().rev() {
        let others = map.around(dart).fold(Shift::ZERO, |sum, leaving| sum + shift[leaving.index()]);
        (shift[dart.index()], shift[map.twin(dart).index()]) = (-others, others);
    }
    Some((shift, generators))
}
