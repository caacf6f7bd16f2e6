//! Delaney-Dress symbols: a tiling divided by a group of its symmetries.
//!
//! A chamber is a vertex, an edge and a tile that touch; three involutions each replace one of
//! the three. Here a chamber's colour is the size of its tile, from which the degree of its
//! vertex follows. Unlike in the literature a symbol has a hand: chamber 0 lies at the start of
//! its edge as the tile is walked counter-clockwise.

use super::{TILE_SIZES, VertexType};
use crate::error::{Result, ensure};
use crate::map::{Action, Map};
use std::fmt;

/// The involution that replaces a chamber's vertex: s0.
pub const VERTEX: usize = 0;
/// The one that replaces its edge: s1.
pub const EDGE: usize = 1;
/// The one that replaces its tile: s2.
pub const FACE: usize = 2;

/// The symbol of a Euclidean tiling by regular polygons.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Symbol(pub(super) Action<3>);

/// The chambers of a map: 2d at the start of dart d, and 2d + 1 at its end.
pub fn chambers(map: &Map) -> Action<3> {
    let pair = |dart| {
        let next = map.next(dart).0;
        let before = map.turn_back(dart, 1).0;
        let twin = map.twin(dart).0;
        [[2 * dart.0 + 1, 2 * before + 1, 2 * twin + 1], [2 * dart.0, 2 * next, 2 * twin]]
    };
    Action {
        colour: map.darts().flat_map(|dart| [map.size(dart) as u32; 2]).collect(),
        image: map.darts().flat_map(pair).collect(),
    }
}

impl Action<3> {
    /// The chambers met by applying `first` and then `second` again and again, `start` included.
    pub fn cycle(&self, first: usize, second: usize, start: u32) -> impl Iterator<Item = u32> + Clone + '_ {
        let step = move |&chamber: &u32| {
            Some(self.apply(second, self.apply(first, chamber))).filter(|&c| c != start)
        };
        std::iter::successors(Some(start), step)
    }

    /// The least chamber of each orbit of two involutions.
    pub fn orbit_starts(&self, first: usize, second: usize) -> Vec<u32> {
        let mut seen = vec![false; self.len()];
        let mut starts = Vec::with_capacity(self.len());
        for start in 0..self.len() as u32 {
            if seen[start as usize] {
                continue;
            }
            starts.push(start);
            for chamber in self.cycle(first, second, start) {
                seen[chamber as usize] = true;
                seen[self.apply(first, chamber) as usize] = true;
            }
        }
        starts
    }

    /// The sum of the angles, in degrees, of one cycle round the chamber's vertex.
    pub fn angle_sum(&self, chamber: u32) -> f64 {
        self.cycle(EDGE, FACE, chamber).map(|c| 180.0 - 360.0 / f64::from(self.colour[c as usize])).sum()
    }
}

impl Symbol {
    /// Checks that three involutions, whose tiles and edges close, describe a flat tiling.
    /// `name` says where a chamber's vertex is in the user's terms. With `cones`, a vertex may
    /// show only one sector of its full turn.
    pub fn new(action: Action<3>, cones: bool, name: impl Fn(u32) -> String) -> Result<Symbol> {
        ensure!(!action.is_empty(), "the tiling has no tiles");
        let mut reached = vec![false; action.len()];
        for chamber in action.orbit(0) {
            reached[chamber as usize] = true;
        }
        let apart = reached.iter().position(|&reached| !reached).unwrap_or(0) as u32;
        ensure!(apart == 0, NotATiling: "the tiles are not connected: no path leads from {} to {}", name(0), name(apart));
        for vertex in action.orbit_starts(EDGE, FACE) {
            let sum = action.angle_sum(vertex);
            let sectors = if cones { (360.0 / sum).round().max(1.0) } else { 1.0 };
            ensure!(
                (sum * sectors - 360.0).abs() < 1e-6,
                NotATiling: "the angles at {} sum to {sum:.1}°, {}{}",
                name(vertex),
                if sectors > 1.0 { "which does not divide 360°" } else { "not 360°" },
                if sum > 360.0 { ": the tiling is hyperbolic or wrongly glued" } else { "" }
            );
        }
        for (chamber, &size) in (0..).zip(&action.colour) {
            ensure!(
                TILE_SIZES.contains(&(size as usize)),
                NotATiling: "the tile at {} has {size} sides, and no such polygon occurs in a tiling of the plane",
                name(chamber)
            );
        }
        Ok(Symbol(action))
    }

    /// The tiling that a map on the torus, or on one of its quotients by rotations, unrolls to.
    pub fn of_map(map: &Map, cones: bool, cell_name: impl Fn(usize) -> String) -> Result<Symbol> {
        Symbol::new(chambers(map), cones, |chamber| {
            let dart = map.turn(crate::map::Dart(chamber / 2), chamber as usize % 2);
            format!("corner {} of {}", map.side(dart), cell_name(map.face(dart).index()))
        })
    }

    /// The symbol of the same tiling under all its symmetries.
    pub(crate) fn minimal(&self) -> Symbol {
        let class = self.0.classes();
        Symbol(self.0.quotient(&class).rooted(class[0]))
    }

    /// The polygons round the chamber's vertex, for one full turn.
    fn figure(&self, chamber: u32) -> impl Iterator<Item = u8> {
        let sizes = self.0.cycle(EDGE, FACE, chamber).map(|c| self.0.colour[c as usize] as u8).cycle();
        sizes.scan(super::FULL_TURN, |left, size| {
            *left = left.checked_sub(super::HALF_TURN - super::exterior_angle(size.into()))?;
            Some(size)
        })
    }

    /// The type of each orbit of vertices, sorted.
    pub fn vertex_types(&self) -> Vec<VertexType> {
        let starts = self.0.orbit_starts(EDGE, FACE);
        let mut types: Vec<_> =
            starts.into_iter().map(|start| VertexType::new(&Vec::from_iter(self.figure(start)))).collect();
        types.sort();
        types
    }

    /// The usual notation, `<1.1:size:s0,s1,s2:m01,m12>`, counting chambers from 1. A census spells millions.
    pub(crate) fn text(&self) -> String {
        fn list(text: &mut String, numbers: impl Iterator<Item = u32>, end: char) {
            for number in numbers {
                text.push_str(itoa::Buffer::new().format(number));
                text.push(' ');
            }
            text.pop();
            text.push(end);
        }
        let action = &self.0;
        let mut text = String::with_capacity(10 * action.len());
        text += "<1.1:";
        list(&mut text, [action.len() as u32].into_iter(), ':');
        for (involution, end) in [(VERTEX, ','), (EDGE, ','), (FACE, ':')] {
            let upward = (0..).zip(&action.image).filter(|&(chamber, image)| image[involution] >= chamber);
            list(&mut text, upward.map(|(_, image)| image[involution] + 1), end);
        }
        list(
            &mut text,
            action.orbit_starts(VERTEX, EDGE).into_iter().map(|c| action.colour[c as usize]),
            ',',
        );
        list(
            &mut text,
            action.orbit_starts(EDGE, FACE).into_iter().map(|c| self.figure(c).count() as u32),
            '>',
        );
        text
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text())
    }
}
