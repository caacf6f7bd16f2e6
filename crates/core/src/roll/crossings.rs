//! All valid rolls over one edge of the tiling at once, by the numbers of their states.
//!
//! This is [`Pair::roll`] turned inside out: it lists the solid's edges that fit the tiling's edge,
//! and so never tries a roll that fails. A test holds the two against each other.

use super::Pair;
use crate::map::Dart;
use crate::tiling::TILE_SIZES;

const SHAPES: usize = TILE_SIZES[TILE_SIZES.len() - 1] + 1;

/// A dart of the solid: the rank of its face's side 0 among the darts of that shape, and its side.
#[derive(Clone, Copy)]
struct Ranked {
    first: u32,
    side: u32,
}

pub struct Crossings<'a> {
    pair: Pair<'a>,
    first_state: &'a [u32],
    /// By the shapes of two tiles, the darts that can lie on the edge between them, with their twins.
    edges: Vec<Vec<[Ranked; 2]>>,
}

impl<'a> Crossings<'a> {
    /// `darts` has the darts that fit each shape of tile, and `rank` each one's place there.
    pub fn new(pair: Pair<'a>, darts: &[Vec<Dart>; SHAPES], rank: &[u32], first_state: &'a [u32]) -> Self {
        let solid = &pair.solid.map;
        let ranked = |dart: Dart| {
            let side = solid.side(dart) as u32;
            Ranked { first: rank[dart.index()] - side, side }
        };
        let mut edges = vec![Vec::new(); SHAPES * SHAPES];
        for (shape, fitting) in darts.iter().enumerate() {
            for &dart in fitting {
                let twin = solid.twin(dart);
                if darts.get(solid.size(twin)).is_some_and(|fitting| !fitting.is_empty()) {
                    edges[shape * SHAPES + solid.size(twin)].push([ranked(dart), ranked(twin)]);
                }
            }
        }
        Crossings { pair, first_state, edges }
    }

    /// The state before and the state after each roll over a dart of the tiling.
    pub fn over(&self, dart: Dart) -> impl Iterator<Item = (u32, u32)> {
        let map = &self.pair.tiling.map;
        // With a dart on this side of the cell, the one on its side 0 is so many further round the face.
        let state_on = |dart: Dart| {
            let first = self.first_state[map.face(dart).index()];
            let side = map.side(dart) as u32;
            let size = map.size(dart) as u32;
            move |lying: Ranked| {
                let turned = lying.side + side;
                first + lying.first + turned.min(turned.wrapping_sub(size))
            }
        };
        let before = state_on(dart);
        let after = state_on(map.twin(dart));
        let edges = &self.edges[map.size(dart) * SHAPES + map.size(map.twin(dart))];
        edges.iter().map(move |&[lying, landing]| (before(lying), after(landing)))
    }
}
