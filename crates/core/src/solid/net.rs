//! Unfolding a solid into the plane along a spanning tree of its faces.

use super::Solid;
use crate::error::{Result, fault};
use crate::map::{Dart, Face};
use crate::shapes::{self, Vec2};
use nalgebra::Rotation2;

/// Random trees tried after the breadth-first one. A few are enough for every solid.
const ATTEMPTS: u64 = 2000;

/// Each face's corners, from its corner 0, counter-clockwise as seen from outside.
pub type Net = Vec<Vec<Vec2>>;

impl Solid {
    /// A net without overlap, grown from `root`.
    pub fn net(&self, root: Face) -> Result<Net> {
        let nets =
            (0..ATTEMPTS).map(|seed| self.unfold(root, (seed > 0).then(|| fastrand::Rng::with_seed(seed))));
        nets.into_iter()
            .find(|net| !overlaps(net))
            .ok_or_else(|| fault!(Defect: "no net of {} without overlap was found", self.id))
    }

    fn unfold(&self, root: Face, mut rng: Option<fastrand::Rng>) -> Net {
        let map = &self.map;
        let mut net: Net = vec![Vec::new(); map.face_count()];
        let mut hinges: std::collections::VecDeque<(Dart, Vec2, Vec2)> =
            [(map.dart(root, 0), Vec2::zeros(), Vec2::x())].into();
        while !hinges.is_empty() {
            let next = rng.as_mut().map_or(0, |rng| rng.usize(..hinges.len().min(8)));
            let Some((entry, mut corner, mut edge)) = hinges.remove(next) else { break };
            let corners = &mut net[map.face(entry).index()];
            let sides = map.size(entry);
            if corners.is_empty() {
                let turn = Rotation2::new(std::f64::consts::TAU / sides as f64);
                let face = shapes::outline(&self.polygon(map.face(entry)), 2 * map.side(entry));
                let laid = (!self.is_regular()).then(|| shapes::laid(&face, corner, edge));
                corners.resize(sides, corner);
                for (step, dart) in (0..sides).map(|step| (step, map.turn(entry, step))) {
                    if let Some(laid) = &laid {
                        edge = laid[(step + 1) % sides] - laid[step];
                    }
                    corners[map.side(dart)] = corner;
                    hinges.push_back((map.twin(dart), corner + edge, -edge));
                    corner += edge;
                    edge = turn * edge;
                }
            }
        }
        net
    }
}

/// Whether convex, counter-clockwise polygons share more than a boundary. They are apart if a side of one
/// has all of the other on or beyond it.
pub fn polygons_overlap(first: &[Vec2], second: &[Vec2]) -> bool {
    let separates = |polygon: &[Vec2], other: &[Vec2]| {
        let mut sides = polygon.iter().zip(polygon.iter().cycle().skip(1));
        sides.any(|(a, b)| other.iter().all(|point| (b - a).perp(&(point - a)) < 1e-7))
    };
    !separates(first, second) && !separates(second, first)
}

fn overlaps(net: &Net) -> bool {
    let centres: Vec<Vec2> = net.iter().map(|face| face.iter().sum::<Vec2>() / face.len() as f64).collect();
    let radii: Vec<f64> = net
        .iter()
        .zip(&centres)
        .map(|(face, centre)| face.iter().map(|corner| (corner - centre).norm()).fold(0.0, f64::max))
        .collect();
    let meet = |i: usize, j: usize| {
        (centres[i] - centres[j]).norm() < radii[i] + radii[j] && polygons_overlap(&net[i], &net[j])
    };
    (0..net.len()).any(|i| (0..i).any(|j| meet(i, j)))
}

#[test]
fn every_solid_has_a_net_from_every_face_and_overlap_is_noticed() {
    for solid in super::construct().unwrap() {
        for face in solid.map.faces() {
            let mut net = solid.net(face).unwrap();
            net.push(net[0].iter().map(|corner| corner + Vec2::new(0.1, 0.1)).collect());
            assert!(overlaps(&net));
        }
    }
}
