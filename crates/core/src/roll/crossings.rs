//! All valid rolls over one edge of the tiling at once, by the numbers of their states.
//!
//! This is [`Pair::roll`] turned inside out: it lists the solid's edges that fit the tiling's edge,
//! and so never tries a roll that fails. A test holds the two against each other.

use super::Pair;
use crate::map::Dart;

/// The solid's edges that lie between the same two shapes, each as the places of its two darts in `rings`.
struct Edges {
    beyond: usize,
    darts: Vec<[u32; 2]>,
}

pub struct Crossings<'a> {
    pair: Pair<'a>,
    first_state: &'a [u32],
    /// For each face, the ranks of its darts twice over, so that turning round it is adding.
    rings: Vec<u32>,
    /// By the shape on this side of the edge.
    edges: Vec<Vec<Edges>>,
}

impl<'a> Crossings<'a> {
    /// `darts` has the darts that fit each shape of the floor, and `rank` each one's place there.
    pub fn new(pair: Pair<'a>, darts: &[Vec<Dart>], rank: &[u32], first_state: &'a [u32]) -> Self {
        let solid = &pair.solid.map;
        let mut rings = Vec::with_capacity(2 * rank.len());
        for face in solid.faces() {
            let ring = &rank[solid.dart(face, 0).index()..][..solid.sides(face)];
            rings.extend_from_slice(ring);
            rings.extend_from_slice(ring);
        }
        let place = |dart: Dart| 2 * dart.0 - solid.side(dart) as u32;
        let edges_from = |fitting: &Vec<Dart>| {
            let mut all: Vec<Edges> = Vec::new();
            for &dart in fitting {
                let twin = solid.twin(dart);
                let beyond = pair.fit.of_dart(pair.solid, twin);
                match all.iter_mut().find(|edges| edges.beyond == beyond) {
                    Some(edges) => edges.darts.push([place(dart), place(twin)]),
                    None => all.push(Edges { beyond, darts: vec![[place(dart), place(twin)]] }),
                }
            }
            all
        };
        Crossings { pair, first_state, rings, edges: darts.iter().map(edges_from).collect() }
    }

    /// The state before and the state after each roll over a dart of the tiling.
    pub fn over(&self, dart: Dart) -> impl Iterator<Item = (u32, u32)> {
        let Pair { tiling, fit, .. } = self.pair;
        let map = &tiling.map;
        // With a dart on this side of the cell, the one on its side 0 is so many further round the face.
        let state_on = |dart: Dart| {
            let first = self.first_state[map.face(dart).index()];
            let ring = &self.rings[map.side(dart).min(self.rings.len())..];
            move |lying: u32| first + ring[lying as usize]
        };
        let before = state_on(dart);
        let after = state_on(map.twin(dart));
        let beyond = fit.of_side(tiling, map.twin(dart));
        let edges = self.edges[fit.of_side(tiling, dart)].iter().find(|edges| edges.beyond == beyond);
        edges
            .map_or(&[][..], |edges| &edges.darts)
            .iter()
            .map(move |&[lying, landing]| (before(lying), after(landing)))
    }
}
