//! Round patches of three floors that never repeat, all with sides of length 1.

use super::Patch;
use crate::error::{Result, ensure};
use crate::limits;
use crate::shapes::{self, Polygon, Tolerance, Vec2};
use fastrand::Rng;
use rustc_hash::FxHashSet;
use std::f64::consts::{PI, TAU};

/// A family of floors that never repeat.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aperiodic {
    /// Thick and thin rhombs.
    Penrose,
    /// Squares, and rhombs of 45°.
    AmmannBeenker,
    /// Squares and triangles.
    Stampfli,
}

impl Aperiodic {
    /// Each of them.
    pub const ALL: [Aperiodic; 3] = [Aperiodic::Penrose, Aperiodic::AmmannBeenker, Aperiodic::Stampfli];
    /// The radius where none is asked for.
    pub const RADIUS: f64 = 12.0;

    /// As users write it.
    pub fn id(self) -> &'static str {
        match self {
            Aperiodic::Penrose => "penrose",
            Aperiodic::AmmannBeenker => "ammann_beenker",
            Aperiodic::Stampfli => "stampfli",
        }
    }

    /// By its id, in any letter case and with a hyphen or a space for the underscore.
    pub fn named(text: &str) -> Option<Aperiodic> {
        let id = text.trim().to_lowercase().replace(['-', '–', ' '], "_");
        Aperiodic::ALL.into_iter().find(|generator| generator.id() == id)
    }

    /// The tiles whose centres lie within `radius` sides of the origin, the nearest first. The seed picks
    /// the floor, so a larger radius adds tiles and keeps the numbers of the others.
    pub fn patch(self, radius: f64, seed: u64) -> Result<Patch> {
        let most = limits::PATCH_RADIUS;
        ensure!((2.0..=most).contains(&radius), OutOfRange: "a patch's radius is from 2 to {most} sides");
        let mut rng = Rng::with_seed(seed);
        let mut polygons = match self {
            Aperiodic::Penrose => {
                // Only offsets that sum to a whole number obey Penrose's matching rules.
                let mut offsets = [(); 5].map(|()| rng.f64());
                offsets[4] = (-offsets[..4].iter().sum::<f64>()).rem_euclid(1.0);
                multigrid(TAU / 5.0, &offsets, radius)
            }
            Aperiodic::AmmannBeenker => multigrid(PI / 4.0, &[(); 4].map(|()| rng.f64()), radius),
            Aperiodic::Stampfli => squares_and_triangles(&wheels(radius + 1.0, rng.u64(..))),
        };
        polygons.retain(|polygon| shapes::centre(polygon).norm() <= radius);
        polygons.sort_by_cached_key(|polygon| {
            let centre = shapes::centre(polygon);
            [centre.norm(), centre.x, centre.y].map(|measure| (measure * 1e6).round() as i32)
        });
        Patch::new(self.id(), polygons, Tolerance::EXACT.into())
    }
}

fn unit(angle: f64) -> Vec2 {
    Vec2::new(angle.cos(), angle.sin())
}

/// De Bruijn's dual of a multigrid, over at least this radius. Each grid is a family of parallel lines. A mesh
/// between the lines becomes the vertex that sums each grid's normal times the number of its strip, so
/// each crossing becomes a rhomb.
fn multigrid(angle: f64, offsets: &[f64], radius: f64) -> Vec<Polygon> {
    let grids = offsets.len();
    let normals: Vec<Vec2> = (0..grids).map(|grid| unit(angle * grid as f64)).collect();
    // A crossing's rhomb lies `grids / 2` times as far out, give or take two sides for each grid.
    let range = 2.0 * radius / grids as f64 + 4.0;
    let lines = || (-range as i32 - 1..=range as i32 + 1).map(f64::from);
    let mut rhombs = Vec::new();
    for (first, second) in (0..grids).flat_map(|second| (0..second).map(move |first| (first, second))) {
        let (u, v) = (normals[first], normals[second]);
        for (a, b) in lines().flat_map(|a| lines().map(move |b| (a, b))) {
            let along = v * (a - offsets[first]) - u * (b - offsets[second]);
            let crossing = Vec2::new(along.y, -along.x) / u.perp(&v);
            if crossing.norm() <= range {
                let others = (0..grids).filter(|&grid| grid != first && grid != second);
                let strips =
                    others.map(|grid| normals[grid] * (crossing.dot(&normals[grid]) + offsets[grid]).ceil());
                let corner = u * a + v * b + strips.sum::<Vec2>();
                rhombs.push(vec![corner, corner + u, corner + u + v, corner + v]);
            }
        }
    }
    rhombs
}

/// a + bω + cω² + dω³, where ω is a twelfth of a turn, so that ω⁴ = ω² − 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Vertex([i32; 4]);

impl Vertex {
    fn plus(self, other: Vertex) -> Vertex {
        Vertex(std::array::from_fn(|power| self.0[power] + other.0[power]))
    }

    fn turned(self, twelfths: usize) -> Vertex {
        Vertex((0..twelfths).fold(self.0, |[a, b, c, d], _| [-d, a, b + d, c]))
    }

    /// One side further, in this direction.
    fn step(self, twelfths: usize) -> Vertex {
        self.plus(Vertex([1, 0, 0, 0]).turned(twelfths))
    }

    /// Times 2 + √3, which is 2 + ω + ω¹¹.
    fn inflated(self) -> Vertex {
        self.plus(self).plus(self.turned(1)).plus(self.turned(11))
    }

    fn point(self) -> Vec2 {
        let [a, b, c, d] = self.0.map(f64::from);
        let root = 3f64.sqrt() / 2.0;
        Vec2::new(a + b * root + c / 2.0, b / 2.0 + c * root + d)
    }
}

/// The vertices within a radius, by Stampfli's substitution: enlarge a floor by 2 + √3, and put on each of its vertices
/// a wheel, which is a hexagon of triangles inside a dodecagon. The hexagon can lie in two ways, and the seed picks.
fn wheels(radius: f64, seed: u64) -> FxHashSet<Vertex> {
    if radius < 1.0 {
        return FxHashSet::from_iter([Vertex([0; 4])]);
    }
    let mixed = |seed: u64, number: i32| Rng::with_seed(seed ^ number as u64).u64(..);
    let mut vertices = FxHashSet::default();
    for parent in wheels((radius + 2.0) / (2.0 + 3f64.sqrt()), mixed(seed, 0)) {
        let hub = parent.inflated();
        let way = (parent.0.into_iter().fold(seed, mixed) % 2) as usize;
        let spokes = (way..12).step_by(2);
        let wheel = spokes.flat_map(|spoke| {
            let end = hub.step(spoke);
            [end, end.step(spoke + 1), end.step(spoke + 11)]
        });
        vertices.extend(wheel.chain([hub]).filter(|vertex| vertex.point().norm() <= radius));
    }
    vertices
}

/// Among squares and triangles, any two vertices at distance 1 are joined. Each tile is found from its
/// side of least direction.
fn squares_and_triangles(vertices: &FxHashSet<Vertex>) -> Vec<Polygon> {
    let mut tiles = Vec::new();
    let mut add = |corners: &[Vertex]| {
        if corners[1..].iter().all(|corner| vertices.contains(corner)) {
            tiles.push(corners.iter().map(|corner| corner.point()).collect());
        }
    };
    for &vertex in vertices {
        for direction in 0..4 {
            let next = vertex.step(direction);
            add(&[vertex, next, vertex.step(direction + 2)]);
            if direction < 3 {
                add(&[vertex, next, next.step(direction + 3), vertex.step(direction + 3)]);
            }
        }
    }
    tiles
}
