//! Which solid some faces are: a built-in one, or a new one.
//!
//! They are a built-in solid if they are within the tolerance of it, or if the rounding of their coordinates
//! explains the difference.

use super::irregular_solids::{catalan_solids, cuboid, dual_prismatic};
use super::solids::identify_solid;
use crate::error::{Result, ensure};
use crate::limits;
use crate::map::{Dart, Face, Map};
use crate::shapes::Polygons;
use crate::shapes::{self, Difference, Precision, Profile, Tolerance};
use crate::solid::{Solid, SolidForm, Surface, Vec3, area_vector, centroid, flat};
use nalgebra::Matrix3;

/// A solid whose faces are within this distance of a built-in one's is said to be near it.
const NEAR: f64 = 0.1;
/// Two faces that fold by less than this many degrees may have been meant as one.
const SLIGHT_FOLD: f64 = 3.0;
/// Rounding moves a coordinate by half a step. Least squares do not find the very pose from which it was rounded,
/// so a little more is allowed.
const ROUNDING_STEPS: f64 = 0.85;
/// Numbers that may be exact get no such benefit of the doubt.
const STRICT_ROUNDING_STEPS: f64 = 0.5;
/// A mesh is taken to be the result of an iteration if so many of its edges are nearly, but not quite, as long as
/// the next shorter one.
const SCATTERED_EDGES: usize = 20;
/// Such a mesh is a solid with regular faces if it is within this distance of one. polyHédronisme stops that early.
const ITERATED: f64 = 0.003;

/// A closed surface, numbered breadth first.
struct Given {
    map: Map,
    /// The point at which each dart begins.
    tails: Vec<Vec3>,
}

/// A built-in solid that is glued as the given one is.
struct Candidate {
    solid: Solid,
    /// Its dart under each given dart.
    darts: Vec<Dart>,
    distance: f64,
}

impl Given {
    fn new(surface: &Surface, vertices: &[Vec3]) -> Given {
        let (map, old) = surface.map.rooted(Dart(0));
        Given { map, tails: old.iter().map(|dart| vertices[surface.tail[dart.index()]]).collect() }
    }

    fn corners(&self, face: Face) -> Vec<Vec3> {
        self.map.darts_of(face).map(|dart| self.tails[dart.index()]).collect()
    }

    fn length(&self, dart: Dart) -> f64 {
        (self.tails[self.map.next(dart).index()] - self.tails[dart.index()]).norm()
    }

    /// The box that six faces may be. The larger its numbers, the better they must agree, for some fraction is
    /// close to any proportion.
    fn likely_box(&self, precision: Precision) -> Option<Solid> {
        let at_corner = self.map.around(Dart(0)).map(|dart| self.length(dart));
        let lengths: [f64; 3] = at_corner.collect::<Vec<_>>().try_into().ok()?;
        let longest = lengths.into_iter().fold(0.0, f64::max);
        let allowed = 4.0 * (precision.tolerance.share() + precision.lasting_error() / longest);
        (1..=limits::BOX_EDGE).find_map(|units| {
            let edges = lengths.map(|length| length / longest * f64::from(units));
            let are_whole = edges.iter().all(|edge| (edge - edge.round()).abs() <= allowed);
            are_whole.then(|| cuboid(edges.map(|edge| edge.round() as u32)).ok())?
        })
    }

    /// The built-in solids that are glued alike, in each way that they are, the nearest first.
    fn candidates(&self, precision: Precision) -> Vec<Candidate> {
        let faces = self.map.face_count();
        let sides = self.map.dart_count() / faces;
        let mut solids: Vec<Solid> = identify_solid(&self.map).into_iter().collect();
        if self.map.faces().all(|face| self.map.sides(face) == sides) {
            solids.extend(catalan_solids().iter().filter(|solid| solid.map.face_count() == faces).cloned());
            solids.extend(
                (faces.is_multiple_of(2) && sides <= 4)
                    .then(|| dual_prismatic(faces / 2, sides == 4).ok())
                    .flatten(),
            );
            solids.extend((faces == 6).then(|| self.likely_box(precision)).flatten());
        }
        let profiles: Vec<Profile> =
            self.map.faces().map(|face| Profile::of(&flat(&self.corners(face)))).collect();
        let mut candidates = Vec::new();
        for solid in solids {
            for darts in shapes::matchings(&self.map, &solid.map, solid.orbit_starts().into_iter()) {
                let of_face = |(face, profile): (Face, &Profile)| {
                    let under = self.map.darts_of(face).map(|dart| tail(&solid, darts[dart.index()]));
                    profile.difference(&Profile::of(&flat(&under.collect::<Vec<_>>())))
                };
                let distance =
                    self.map.faces().zip(&profiles).map(of_face).fold(Difference::NONE, Difference::and);
                candidates.push(Candidate { solid: solid.clone(), darts, distance: distance.least() });
            }
        }
        candidates.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        candidates
    }

    /// Whether the candidate can be scaled, turned and moved so that no coordinate is further than `error`
    /// from the given one. The pose is that of least squares (Umeyama, 1991).
    fn is_within(&self, candidate: &Candidate, error: f64) -> bool {
        let centred = |points: Vec<Vec3>| {
            let centre = centroid(&points);
            Vec::from_iter(points.into_iter().map(|point| point - centre))
        };
        let given = centred(self.tails.clone());
        let ideal = centred(candidate.darts.iter().map(|&dart| tail(&candidate.solid, dart)).collect());
        let covariance: Matrix3<f64> = given.iter().zip(&ideal).map(|(to, from)| to * from.transpose()).sum();
        let parts = covariance.svd(true, true);
        let size = parts.singular_values.sum() / ideal.iter().map(Vec3::norm_squared).sum::<f64>();
        parts.u.zip(parts.v_t).is_some_and(|(u, v_t)| {
            let pose = u * v_t * size;
            given.iter().zip(&ideal).all(|(to, from)| (pose * from - to).amax() <= error)
        })
    }

    /// Whether its edges scatter by more than rounding explains, as those of no exact solid do.
    fn is_iterated(&self, precision: Precision) -> bool {
        let mut lengths: Vec<f64> = self.map.darts().map(|dart| self.length(dart)).collect();
        lengths.sort_by(f64::total_cmp);
        let least_gap = 2.0 * precision.side_error + Tolerance::EXACT.share() * 10.0 * lengths[0];
        let is_scatter =
            |pair: &&[f64]| (least_gap..precision.tolerance.share() * pair[0]).contains(&(pair[1] - pair[0]));
        !precision.tolerance.is_given() && lengths.windows(2).filter(is_scatter).count() >= SCATTERED_EDGES
    }

    /// The surface once each two faces that fold only slightly are joined, if there are any.
    fn unfolded(&self) -> Option<Given> {
        let map = &self.map;
        let normals: Vec<Vec3> = map.faces().map(|face| area_vector(&self.corners(face))).collect();
        let is_crease = |dart: Dart| {
            normals[map.face(dart).index()].angle(&normals[map.across(dart).index()]).to_degrees()
                < SLIGHT_FOLD
        };
        map.darts().find(|&dart| is_crease(dart))?;
        // Darts stand for the vertices that they leave.
        let vertex = |dart| map.around(dart).min().map_or(0, Dart::index);
        let mut is_walked: Vec<bool> = map.darts().map(is_crease).collect();
        let mut faces = Vec::new();
        for mut dart in map.darts() {
            let mut face = Vec::new();
            while !std::mem::replace(&mut is_walked[dart.index()], true) {
                face.push(vertex(dart));
                dart = map.around(map.next(dart)).find(|&next| !is_crease(next))?;
            }
            faces.extend((!face.is_empty()).then_some(face));
        }
        Some(Given::new(&Surface::glue(&faces).ok()?, &self.tails))
    }
}

fn tail(solid: &Solid, dart: Dart) -> Vec3 {
    solid.points[solid.tail[dart.index()]]
}

/// Adds to the name of a new solid the built-in one that it is near, if there is one.
fn with_likeness(mut solid: Solid) -> Solid {
    let given =
        Given { map: solid.map.clone(), tails: solid.map.darts().map(|dart| tail(&solid, dart)).collect() };
    let nearest = |given: &Given| given.candidates(solid.tolerance().into()).into_iter().next();
    if let Some(near) = nearest(&given).filter(|near| near.distance <= NEAR) {
        solid.name += &format!(" near the {} ({:.1}% off)", near.solid.name, 100.0 * near.distance);
    } else if let Some(near) = given.unfolded().and_then(|unfolded| nearest(&unfolded)) {
        let faces = near.solid.map.face_count();
        let die = if faces == 10 && !near.solid.is_regular() { " (d10)" } else { "" };
        solid.name += &format!(
            " near the {}{die}, but with folded faces; a larger --tolerance joins them into {faces}",
            near.solid.name
        );
    }
    solid
}

/// The convex solid with these faces, wound outward, of any shape and size. It is a built-in irregular one only
/// if the tolerance is not [widened](Tolerance::is_widened).
pub fn shaped_solid(vertices: &[Vec3], faces: &[Vec<usize>], precision: Precision) -> Result<Solid> {
    let (count, most) = (faces.len(), limits::IRREGULAR_FACES);
    ensure!(count <= most, TooLarge: "the solid has {count} faces, and the limit for irregular ones is {most}");
    ensure!(
        faces.iter().flatten().all(|&vertex| vertex < vertices.len()),
        "a face has a vertex that is not listed"
    );
    let surface = Surface::glue(faces)?;
    let precision = precision.with_sides(surface.edges(vertices));
    let tolerance = precision.tolerance;
    let given = Given::new(&surface, vertices);
    let mut candidates = given.candidates(precision);
    candidates.retain(|candidate| candidate.solid.is_regular() || !tolerance.is_widened());
    // A box with large numbers is close to whatever is close to the cube, and must not hide it.
    candidates.sort_by_key(|candidate| !candidate.solid.is_regular());

    let steps = if precision.may_be_exact() { STRICT_ROUNDING_STEPS } else { ROUNDING_STEPS };
    for candidate in candidates {
        let Candidate { solid, distance, .. } = &candidate;
        if *distance <= tolerance.share()
            || *distance <= ITERATED && solid.is_regular() && given.is_iterated(precision)
        {
            return Ok(candidate.solid);
        }
        if let Some(wider) = tolerance.wider().find(|wider| wider.share() >= *distance)
            && given.is_within(&candidate, steps * precision.step)
        {
            if !precision.leaves_doubt(|error| given.is_within(&candidate, error)) {
                return Ok(candidate.solid);
            }
            if solid.is_regular() {
                return Err(precision.two_readings(&format!("it is the {}", solid.name), wider));
            }
        }
    }
    // Typed numbers that are no rounding of a built-in solid are meant as they stand.
    let precision = if precision.lasting_error() > 0.0 { precision } else { tolerance.into() };
    Solid::irregular(vertices, faces, precision).map(with_likeness)
}

/// The irregular solid that [`Solid::form`] spells, with the id that follows from it.
pub fn solid_of_form(form: &str) -> Result<Solid> {
    let SolidForm { vertices, faces, tolerance, .. } = SolidForm::parse(form)?;
    let solid = shaped_solid(&vertices, &faces, tolerance.into())?;
    if super::is_nameless(&solid.id) { stored_solid(&solid.id, form) } else { Ok(solid) }
}

/// The irregular solid that a run has stored under this id. Nothing is derived again that the two say.
pub fn stored_solid(id: &str, form: &str) -> Result<Solid> {
    Solid::stored(id, SolidForm::parse(form)?).map(with_likeness)
}
