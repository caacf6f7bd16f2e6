//! The ways to cut a solid open: spanning trees of its edges, all of them or a seeded sample.
//!
//! Edges are decided one by one. The cut ones form a spanning tree exactly when they close no
//! cycle of vertices and the others close no cycle of faces. Faces that stay joined round a
//! vertex will be neighbours round a vertex of the tiling, so a tree is dropped as soon as
//! they are part of no vertex type. That leaves a small share of the trees to unfold.

use crate::map::Dart;
use crate::solid::Solid;
use crate::tiling::chambers;
use std::ops::ControlFlow;

/// A set of edges. The largest solid whose faces can all be tiles has 72, with 48 vertices.
pub type Cut = u128;
const MOST_VERTICES: usize = 48;
/// Steps of one random descent, after which the next begins.
const DESCENT: u64 = 400;

/// Which vertices, or faces, are connected so far.
#[derive(Clone, Copy)]
struct Groups([u8; MOST_VERTICES]);

impl Groups {
    /// The groups after an edge joins `a` and `b`, or `None` if that closes a cycle.
    #[inline(always)]
    fn joined(&self, [a, b]: [usize; 2]) -> Option<Groups> {
        let a = self.0[a];
        let b = self.0[b];
        (a != b).then(|| Groups(self.0.map(|group| if group == a { b } else { group })))
    }
}

struct Edge {
    ends: [usize; 2],
    faces: [usize; 2],
    /// Its bit among the edges at each end.
    bits: [u8; 2],
}

pub struct Skeleton {
    edge_of: Vec<u32>,
    edges: Vec<Edge>,
    /// For each vertex, and each set of its edges left uncut: whether a tiling could have that.
    allowed: Vec<Vec<bool>>,
    /// For each symmetry of the solid but the identity, the edge that it moves onto each edge.
    symmetries: Vec<Vec<u32>>,
}

/// The edges being decided one by one, depth first.
struct Backtracking<'a> {
    skeleton: &'a Skeleton,
    uncut: [u8; MOST_VERTICES],
    steps_left: u64,
    /// Decides which choice is tried first.
    rng: Option<&'a mut fastrand::Rng>,
    visit: &'a mut dyn FnMut(Cut) -> ControlFlow<()>,
}

impl Skeleton {
    /// `may_meet` says whether tiles of these sizes can follow each other round a vertex.
    pub fn new(Solid { map, tail, points, .. }: &Solid, may_meet: impl Fn(&[u8]) -> bool) -> Skeleton {
        let mut bit = vec![0; map.dart_count()];
        let mut allowed = vec![Vec::new(); points.len()];
        let mut by_vertex: Vec<Dart> = map.darts().collect();
        by_vertex.sort_by_key(|dart| tail[dart.index()]);
        for darts in by_vertex.chunk_by(|a, b| tail[a.index()] == tail[b.index()]) {
            // Edge i of this ring lies between the faces of darts i and i + 1.
            let ring: Vec<Dart> = map.around(darts[0]).collect();
            for (i, dart) in ring.iter().enumerate() {
                bit[dart.index()] = 1 << i;
            }
            let wedge = |uncut: usize, from: usize| -> Vec<u8> {
                let joined =
                    (from..from + ring.len() - 1).take_while(|i| uncut >> (i % ring.len()) & 1 == 1).count();
                (from..=from + joined).map(|i| map.size(ring[i % ring.len()]) as u8).collect()
            };
            let fits = |uncut: usize| (0..ring.len()).all(|from| may_meet(&wedge(uncut, from)));
            allowed[tail[darts[0].index()]] = (0..1 << ring.len()).map(fits).collect();
        }
        let mut edge_of = vec![0; map.dart_count()];
        let mut edges = Vec::new();
        for dart in by_vertex.into_iter().filter(|&dart| tail[dart.index()] < tail[map.twin(dart).index()]) {
            let both = [dart, map.twin(dart)];
            for dart in both {
                edge_of[dart.index()] = edges.len() as u32;
            }
            let ends = both.map(|dart| tail[dart.index()]);
            let bits = both.map(|dart| bit[dart.index()]);
            edges.push(Edge { ends, bits, faces: both.map(|dart| map.face(dart).index()) });
        }
        let on_edges = |images: &Vec<u32>| {
            let mut moved = vec![0; edges.len()];
            for (chamber, &image) in images.iter().enumerate() {
                moved[edge_of[image as usize / 2] as usize] = edge_of[chamber / 2];
            }
            moved
        };
        let symmetries = chambers(map).automorphisms()[1..].iter().map(on_edges).collect();
        Skeleton { edge_of, edges, allowed, symmetries }
    }

    /// Whether no symmetry turns the tree into an earlier one. Such trees give every net once.
    pub fn is_first_of_its_kind(&self, cut: Cut) -> bool {
        let bit = |edge: u32| cut >> edge & 1;
        self.symmetries
            .iter()
            .all(|moved| moved.iter().copied().map(bit).le((0..moved.len() as u32).map(bit)))
    }

    pub fn is_cut(&self, cut: Cut, dart: Dart) -> bool {
        cut >> self.edge_of[dart.index()] & 1 == 1
    }

    fn backtrack(
        &self,
        steps: u64,
        rng: Option<&mut fastrand::Rng>,
        visit: &mut dyn FnMut(Cut) -> ControlFlow<()>,
    ) -> bool {
        let apart = Groups(std::array::from_fn(|i| i as u8));
        let mut backtracking =
            Backtracking { skeleton: self, uncut: [0; MOST_VERTICES], steps_left: steps, rng, visit };
        backtracking.decide(0, 0, &apart, &apart).is_continue()
    }

    /// Visits the trees in order, and says whether it got through them within `steps` and unstopped.
    pub fn each_tree(&self, steps: u64, mut visit: impl FnMut(Cut) -> ControlFlow<()>) -> bool {
        self.backtrack(steps, None, &mut visit)
    }

    /// Visits the trees near the ends of many random descents, in `steps` in all.
    pub fn sample(&self, steps: u64, seed: u64, mut visit: impl FnMut(Cut)) {
        let mut rng = fastrand::Rng::with_seed(seed);
        for _ in 0..steps.div_ceil(DESCENT) {
            self.backtrack(DESCENT, Some(&mut rng), &mut |cut| {
                visit(cut);
                ControlFlow::Continue(())
            });
        }
    }
}

impl Backtracking<'_> {
    fn decide(&mut self, number: usize, cut: Cut, vertices: &Groups, faces: &Groups) -> ControlFlow<()> {
        let Some(edge) = self.skeleton.edges.get(number) else { return (self.visit)(cut) };
        let Some(steps_left) = self.steps_left.checked_sub(1) else { return ControlFlow::Break(()) };
        self.steps_left = steps_left;
        let cut_first = self.rng.as_mut().is_none_or(|rng| rng.bool());
        for cuts in [cut_first, !cut_first] {
            if cuts {
                if let Some(vertices) = vertices.joined(edge.ends) {
                    self.decide(number + 1, cut | 1 << number, &vertices, faces)?;
                }
            } else if let Some(faces) = faces.joined(edge.faces) {
                let toggle = |uncut: &mut [u8; MOST_VERTICES]| {
                    for (end, bit) in edge.ends.into_iter().zip(edge.bits) {
                        uncut[end] ^= bit;
                    }
                };
                toggle(&mut self.uncut);
                if edge.ends.iter().all(|&end| self.skeleton.allowed[end][usize::from(self.uncut[end])]) {
                    self.decide(number + 1, cut, vertices, &faces)?;
                }
                toggle(&mut self.uncut);
            }
        }
        ControlFlow::Continue(())
    }
}
