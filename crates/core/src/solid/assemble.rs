//! Johnson's operations (1966) on sets of vertices: set a cap on a face, cut one off, or turn it.

use super::{Vec3, area_vector, centroid, circumradius, hull};
use nalgebra::{Rotation3, Unit};
use std::f64::consts::{PI, TAU};

pub const PHI: f64 = 1.618_033_988_749_895;

/// A piece that stands on a regular polygon.
#[derive(Clone, Copy, PartialEq)]
pub enum Cap {
    Pyramid,
    Prism,
    Antiprism,
    /// Its triangles stand on the even sides of the base, or on the odd ones if turned.
    Cupola {
        turned: bool,
    },
    Rotunda {
        turned: bool,
    },
}

/// A regular polygon in space: where it is, where it faces, and the bearing of its vertex 0.
#[derive(Clone, Copy)]
pub struct Base {
    sides: usize,
    centre: Vec3,
    pub normal: Vec3,
    spoke: Vec3,
}

impl Base {
    /// `count` points on a circle above the base, the first `phase` of the base's sides round it.
    fn ring(&self, count: usize, radius: f64, phase: f64, height: f64) -> impl Iterator<Item = Vec3> + '_ {
        (0..count).map(move |i| {
            let (sin, cos) = (TAU * (i as f64 / count as f64 + phase / self.sides as f64)).sin_cos();
            self.centre
                + radius * (cos * self.spoke + sin * self.normal.cross(&self.spoke))
                + height * self.normal
        })
    }

    /// The height at which a ring is one edge from the base's vertex 0.
    fn height(&self, radius: f64, phase: f64) -> f64 {
        let base_radius = circumradius(self.sides);
        let angle = TAU * phase / self.sides as f64;
        (1.0 - base_radius * base_radius - radius * radius + 2.0 * base_radius * radius * angle.cos()).sqrt()
    }

    /// The vertices that the cap adds.
    fn cap(&self, cap: Cap) -> Vec<Vec3> {
        let n = self.sides;
        let radius = circumradius(self.sides);
        let layer = |count, radius, phase, turned: bool| {
            self.ring(count, radius, phase + f64::from(u8::from(turned)), self.height(radius, phase))
        };
        match cap {
            Cap::Pyramid => layer(1, 0.0, 0.0, false).collect(),
            Cap::Prism => layer(n, radius, 0.0, false).collect(),
            Cap::Antiprism => layer(n, radius, 0.5, false).collect(),
            Cap::Cupola { turned } => layer(n / 2, circumradius(n / 2), 0.5, turned).collect(),
            Cap::Rotunda { turned } => {
                // Half an icosidodecahedron: all vertices lie at distance φ from the base's centre.
                let low = circumradius(5);
                let high = PHI * circumradius(5);
                let top = self.ring(5, low, if turned { 0.5 } else { 1.5 }, high);
                layer(5, high, 0.5, turned).chain(top).collect()
            }
        }
    }
}

/// Caps stacked above and below a regular polygon.
pub fn stack(sides: usize, above: &[Cap], below: &[Cap]) -> Vec<Vec3> {
    let waist = Base { sides, centre: Vec3::zeros(), normal: Vec3::z(), spoke: Vec3::x() };
    let mut points: Vec<Vec3> = waist.ring(sides, circumradius(sides), 0.0, 0.0).collect();
    for (caps, flip) in [(above, 1.0), (below, -1.0)] {
        let mut base = waist;
        for &cap in caps {
            let added = base.cap(cap);
            base.centre = centroid(&added);
            base.spoke = (added[0] - base.centre).normalize();
            points.extend(added.iter().map(|point| Vec3::new(point.x, point.y, flip * point.z)));
        }
    }
    points
}

/// How several sites lie towards each other.
#[derive(Clone, Copy)]
pub enum Spread {
    /// As far apart as they can be: opposite, where there are opposite ones.
    Para,
    /// Pairwise at an obtuse angle, and not opposite.
    Meta,
}

/// The faces with `sides` sides.
fn bases(points: &[Vec3], sides: usize) -> Vec<Base> {
    let base = |face: Vec<usize>| {
        let corners: Vec<Vec3> = face.iter().map(|&i| points[i]).collect();
        let centre = centroid(&corners);
        Base {
            sides,
            centre,
            normal: area_vector(&corners).normalize(),
            spoke: (corners[0] - centre).normalize(),
        }
    };
    hull::faces(points).into_iter().filter(|face| face.len() == sides).map(base).collect()
}

/// `count` of the directions, spread as asked.
fn choose<T: Copy>(sites: &[T], axis: impl Fn(&T) -> Vec3, count: usize, spread: Spread) -> Vec<T> {
    let mut chosen: Vec<T> = sites[..1].to_vec();
    while chosen.len() < count {
        let fits = |site: &&T| {
            chosen.iter().map(|other| axis(other).dot(&axis(site))).all(|cosine| match spread {
                Spread::Para => cosine < -0.99,
                Spread::Meta => (-0.99..-0.01).contains(&cosine),
            })
        };
        chosen.push(*sites.iter().find(fits).expect("each recipe asks for sites that exist"));
    }
    chosen
}

/// Sets a pyramid, or on a face with six sides or more a cupola, on `count` faces of that size.
pub fn augment(mut points: Vec<Vec3>, sides: usize, count: usize, spread: Spread) -> Vec<Vec3> {
    let triangles = bases(&points, 3);
    for base in choose(&bases(&points, sides), |base| base.normal, count, spread) {
        // A cupola's squares go against the solid's triangles; the other way is not strictly convex.
        let side_0 = base.ring(1, circumradius(sides) * (PI / sides as f64).cos(), 0.5, 0.0).sum::<Vec3>();
        let turned = triangles.iter().any(|triangle| (triangle.centre - side_0).norm() < 0.3);
        points.extend(base.cap(if sides < 6 { Cap::Pyramid } else { Cap::Cupola { turned } }));
    }
    points
}

/// Sets a pyramid on the one triangle that borders only pentagons.
pub fn augment_between_pentagons(mut points: Vec<Vec3>) -> Vec<Vec3> {
    let triangles = bases(&points, 3);
    let alone = |base: &&Base| {
        triangles.iter().filter(|other| (other.centre - base.centre).norm() < 0.6).count() == 1
    };
    points.extend(triangles.iter().filter(alone).flat_map(|base| base.cap(Cap::Pyramid)));
    points
}

/// Cuts `count` pentagonal pyramids off an icosahedron.
pub fn diminish(mut points: Vec<Vec3>, count: usize) -> Vec<Vec3> {
    let apexes = choose(&points, |point| point.normalize(), count, Spread::Meta);
    points.retain(|point| !apexes.contains(point));
    points
}

/// Turns `turned` of a rhombicosidodecahedron's cupolas by 36° and cuts `cut` others off.
pub fn gyrate(mut points: Vec<Vec3>, turned: usize, cut: usize, spread: Spread) -> Vec<Vec3> {
    for (i, top) in choose(&bases(&points, 5), |base| base.normal, turned + cut, spread).iter().enumerate() {
        let on_top = |point: &Vec3| (point - top.centre).dot(&top.normal) > -1e-6;
        if i < turned {
            let turn = Rotation3::from_axis_angle(&Unit::new_normalize(top.normal), PI / 5.0);
            for point in points.iter_mut().filter(|point| on_top(point)) {
                *point = turn * *point;
            }
        } else {
            points.retain(|point| !on_top(point));
        }
    }
    points
}

pub fn mirror(points: Vec<Vec3>) -> Vec<Vec3> {
    points.into_iter().map(|point| Vec3::new(-point.x, point.y, point.z)).collect()
}
