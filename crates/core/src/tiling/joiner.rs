//! Finds the corners that meet and the sides that are shared, among polygons on a torus. A patch is laid on a torus
//! so large that it does not meet itself.

use super::point::{coordinates, nearest_shift, translation};
use crate::lattice::Shift;
use crate::map::Dart;
use crate::shapes::Vec2;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::iter::successors;

/// A grid cell is so many times as wide as the reach, so that few corners lie near its border.
const CELL_REACHES: f64 = 16.0;

/// A corner, as its vertex and the period in which it lies.
pub(crate) type Corner = (u32, Shift);

struct Vertex {
    point: Vec2,
    /// The vertices of a grid cell, and the darts that leave a vertex, are linked lists.
    next_in_cell: Option<u32>,
    last_dart: Option<u32>,
}

struct Side {
    /// Its end, with the shift from its start.
    head: Corner,
    next_of_vertex: Option<u32>,
}

pub(crate) struct Joiner {
    vectors: [Vec2; 2],
    /// Corners that are this close are one vertex.
    reach: f64,
    /// Along each vector, the grid's cells and the reach as a share of a period.
    grid: [(i64, f64); 2],
    last_in_cell: FxHashMap<[i64; 2], u32>,
    vertices: Vec<Vertex>,
    sides: Vec<Side>,
    /// For each dart so far, where it begins, and its twin. A side that is not shared is its own twin.
    pub tails: Vec<Corner>,
    pub twins: Vec<Dart>,
}

impl Joiner {
    pub fn new(vectors: [Vec2; 2], reach: f64) -> Joiner {
        let area = vectors[0].perp(&vectors[1]).abs();
        let shares = [1, 0].map(|other| reach * vectors[other].norm() / area);
        let grid = shares.map(|share| ((1.0 / share / CELL_REACHES).clamp(1.0, 1e12) as i64, share.min(1.0)));
        let (last_in_cell, vertices, sides, tails, twins) = Default::default();
        Joiner { vectors, reach, grid, last_in_cell, vertices, sides, tails, twins }
    }

    pub fn corner(&mut self, point: Vec2) -> Corner {
        let periods = coordinates(self.vectors, point);
        let cell = |axis: usize, reaches: f64| {
            let (cells, share) = self.grid[axis];
            ((periods[axis] + reaches * share).rem_euclid(1.0) * cells as f64) as i64 % cells
        };
        let [columns, rows] =
            [0, 1].map(|axis| [0.0, -1.0, 1.0].into_iter().map(move |reaches| cell(axis, reaches)).dedup());
        for (column, row) in columns.cartesian_product(rows) {
            let last = self.last_in_cell.get(&[column, row]).copied();
            for vertex in successors(last, |&vertex| self.vertices[vertex as usize].next_in_cell) {
                let gap = point - self.vertices[vertex as usize].point;
                let shift = nearest_shift(self.vectors, gap);
                if (gap - translation(self.vectors, shift)).norm() <= self.reach {
                    return (vertex, shift);
                }
            }
        }
        let (vertex, home) = (self.vertices.len() as u32, [cell(0, 0.0), cell(1, 0.0)]);
        self.vertices.push(Vertex {
            point,
            next_in_cell: self.last_in_cell.insert(home, vertex),
            last_dart: None,
        });
        (vertex, Shift::ZERO)
    }

    /// The dart that runs between two corners, or between their translates.
    pub fn dart(&self, from: Corner, to: Corner) -> Option<Dart> {
        let mut leaving = successors(self.vertices[from.0 as usize].last_dart, |&dart| {
            self.sides[dart as usize].next_of_vertex
        });
        leaving.find(|&dart| self.sides[dart as usize].head == (to.0, to.1 - from.1)).map(Dart)
    }

    /// Adds a polygon's sides. It fails at a side that is there already, and gives its number and the earlier dart.
    pub fn add(&mut self, corners: &[Corner]) -> Result<(), (usize, Dart)> {
        for (side, (&from, &to)) in corners.iter().circular_tuple_windows().enumerate() {
            self.dart(from, to).map_or(Ok(()), |earlier| Err((side, earlier)))?;
            let dart = Dart(self.twins.len() as u32);
            let twin = self.dart(to, from).unwrap_or(dart);
            self.twins.push(twin);
            self.twins[twin.index()] = dart;
            self.tails.push(from);
            let next_of_vertex = self.vertices[from.0 as usize].last_dart.replace(dart.0);
            self.sides.push(Side { head: (to.0, to.1 - from.1), next_of_vertex });
        }
        Ok(())
    }
}
