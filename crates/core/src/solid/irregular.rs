//! Convex solids whose faces are of any shape: their checks, their shapes and their canonical form.

use super::{Solid, Surface, Vec3, area_vector, centroid, face_name};
use crate::error::{Result, ensure, fault};
use crate::limits;
use crate::map::{Action, Dart, Face, Map, digest};
use crate::shapes::Polygons;
use crate::shapes::{self, Polygon, Precision, Shapes, Tolerance, Vec2, spelt};
use std::sync::Arc;

const NAME: &str = "irregular solid";

/// The shapes of an irregular solid.
#[derive(Debug)]
pub(crate) struct Faces {
    pub shapes: Shapes,
    /// The shape of each dart, as it lies on the table.
    lying: Vec<u32>,
}

/// A face in its own plane, as seen from outside, with side 0 along x.
pub(crate) fn flat(corners: &[Vec3]) -> Polygon {
    let normal = area_vector(corners).normalize();
    let y = normal.cross(&(corners[1] - corners[0])).normalize();
    let x = y.cross(&normal);
    corners
        .iter()
        .map(|corner| corner - corners[0])
        .map(|spoke| Vec2::new(spoke.dot(&x), spoke.dot(&y)))
        .collect()
}

/// Faces must be flat and strictly convex, and no vertex may lie beyond the plane of any, each within
/// `slack`. The longest edge is 1.
fn check_convex(vertices: &[Vec3], faces: &[Vec<usize>], slack: f64) -> Result<()> {
    let used: Vec<usize> =
        std::collections::BTreeSet::from_iter(faces.iter().flatten().copied()).into_iter().collect();
    for face in faces {
        let corners: Vec<Vec3> = face.iter().map(|&vertex| vertices[vertex]).collect();
        let (name, centre, normal) = (face_name(face), centroid(&corners), area_vector(&corners).normalize());
        let height = |vertex: &usize| (vertices[*vertex] - centre).dot(&normal);
        ensure!(face.iter().all(|vertex| height(vertex).abs() <= slack), NotConvex: "{name} is not flat");
        let polygon = flat(&corners);
        let is_convex = (0..face.len()).all(|corner| shapes::angle(&polygon, corner) < std::f64::consts::PI);
        ensure!(is_convex, NotConvex: "{name} is not strictly convex");
        // An error in the plane's slope grows with the distance from the face.
        let allowed = |vertex: &usize| {
            slack * (1.0 + (vertices[*vertex] - centre).norm() / shapes::longest_side(&polygon))
        };
        if let Some(vertex) = used.iter().find(|vertex| height(vertex) > allowed(vertex)) {
            return Err(fault!(NotConvex: "the solid is not convex: vertex {vertex} lies beyond {name}"));
        }
    }
    Ok(())
}

/// The darts under `next` and `twin`, coloured by their shapes; or those of the mirror image.
fn action(map: &Map, chambers: &[u32], is_mirrored: bool) -> Action<2> {
    let step = |dart| if is_mirrored { map.turn_back(dart, 1) } else { map.next(dart) };
    Action {
        // Seen from above, a face on the table is the mirror image of its outside.
        colour: map.darts().map(|dart| chambers[2 * dart.index() + usize::from(!is_mirrored)]).collect(),
        image: map.darts().map(|dart| [step(dart).0, map.twin(dart).0]).collect(),
    }
}

fn flat_faces(vertices: &[Vec3], faces: &[Vec<usize>]) -> Vec<Polygon> {
    faces.iter().map(|face| flat(&face.iter().map(|&at| vertices[at]).collect::<Vec<_>>())).collect()
}

/// The parts of an irregular solid's [form](Solid::form).
pub(crate) struct SolidForm {
    pub vertices: Vec<Vec3>,
    pub faces: Vec<Vec<usize>>,
    pub tolerance: Tolerance,
    pub rounding: f64,
}

impl SolidForm {
    pub fn parse(form: &str) -> Result<SolidForm> {
        fn rows<T: std::str::FromStr>(text: &str) -> Option<Vec<Vec<T>>> {
            text.split('/').map(|row| row.split(' ').map(|word| word.parse().ok()).collect()).collect()
        }
        let parse = || {
            let mut parts = form.split('|');
            let faces = rows::<usize>(parts.next()?)?;
            let point = |point: Vec<f64>| <[f64; 3]>::try_from(point).ok().map(Vec3::from);
            let vertices: Vec<Vec3> = rows(parts.next()?)?.into_iter().map(point).collect::<Option<_>>()?;
            let tolerance = parts.next()?.parse().ok()?;
            let rounding = parts.next().map_or(Ok(0.0), str::parse).ok()?;
            let is_whole = faces.iter().flatten().all(|&vertex| vertex < vertices.len())
                && faces.len() <= limits::IRREGULAR_FACES
                && (0.0..1.0).contains(&rounding);
            is_whole.then_some(SolidForm { vertices, faces, tolerance, rounding })
        };
        parse().ok_or_else(|| fault!(Damaged: "this is not the form of an irregular solid"))
    }
}

impl Solid {
    /// The solid that was stored under this id. Its id, numbering and pose are taken as they stand.
    pub(crate) fn stored(id: &str, form: SolidForm) -> Result<Solid> {
        let Surface { map, tail } = Surface::glue(&form.faces)?;
        check_convex(&form.vertices, &form.faces, 3.0 * limits::TOLERANCE)?;
        let polygons = flat_faces(&form.vertices, &form.faces);
        let (shapes, chambers) = Shapes::stored(&polygons, form.tolerance, form.rounding)?;
        let faces = Faces { shapes, lying: action(&map, &chambers, false).colour };
        let solid = Solid::arranged(id, NAME, map, tail.into_iter().map(|vertex| form.vertices[vertex]));
        Ok(Solid { faces: Some(Arc::new(faces)), ..solid })
    }

    /// The solid with these faces, which are wound outward. Its id is a digest;
    /// [`catalog::shaped_solid`](crate::catalog::shaped_solid) also knows those that have a name.
    pub(crate) fn irregular(vertices: &[Vec3], faces: &[Vec<usize>], precision: Precision) -> Result<Solid> {
        let surface = Surface::glue(faces)?;
        let longest = surface.edges(vertices).map(|edge| edge.norm()).fold(0.0, f64::max);
        let vertices: Vec<Vec3> = vertices.iter().map(|vertex| vertex / longest).collect();
        let precision = precision.scaled(1.0 / longest);
        check_convex(&vertices, faces, 2.0 * precision.tolerance.share() + precision.side_error)?;
        let polygons = flat_faces(&vertices, faces);
        let (shapes, chambers) = Shapes::of(&polygons, precision, |face| face_name(&faces[face]))?;
        if shapes.are_regular() {
            return Err(precision.two_readings("its faces are regular", Tolerance::new(limits::TOLERANCE)?));
        }

        let [unmirrored, mirror] =
            [false, true].map(|is_mirrored| action(&surface.map, &chambers, is_mirrored));
        let least_root = |action: &Action<2>| action.least_root((0..action.len() as u32).collect());
        let root = least_root(&unmirrored);
        let codes = [unmirrored.rooted(root), mirror.rooted(least_root(&mirror))]
            .map(|action| action.code().collect::<Vec<_>>());
        let is_greater = codes[0] > codes[1];
        let digest = digest(&format!("{:?}{:?}", codes[usize::from(is_greater)], shapes.measures()));
        let id = format!("solid_{digest:016x}{}", if is_greater { "_mirror" } else { "" });

        let (map, old) = surface.map.rooted(Dart(root));
        let lying = old.iter().map(|dart| unmirrored.colour[dart.index()]).collect();
        let mut solid =
            Solid::arranged(&id, NAME, map, old.iter().map(|dart| vertices[surface.tail[dart.index()]]));
        let up = -area_vector(&solid.corners(Face(0))).normalize();
        solid.pose(up.cross(&(solid.points[1] - solid.points[0])).normalize().cross(&up), up);
        Ok(Solid { faces: Some(Arc::new(Faces { shapes, lying })), ..solid })
    }

    /// Whether all its faces are regular polygons.
    pub fn is_regular(&self) -> bool {
        self.faces.is_none()
    }

    /// Refuses an irregular solid for work that is about regular faces.
    pub fn check_regular(&self, work: &str) -> Result<()> {
        ensure!(self.is_regular(), NotRegular: "{work} is for solids with regular faces, and {} has others", self.id);
        Ok(())
    }

    /// A face in its own plane: its corners counter-clockwise from outside, with side 0 along x.
    pub fn polygon(&self, face: Face) -> Polygon {
        flat(&self.corners(face))
    }

    /// One dart of each orbit of the rotations, which keep shapes.
    pub(crate) fn orbit_starts(&self) -> Vec<Dart> {
        let colour = |dart| self.shape(dart) << 12 | self.map.around(dart).count() as u32;
        let darts = Action { colour: self.map.darts().map(colour).collect(), ..self.map.action() };
        let class = darts.classes();
        let mut seen = vec![false; class.len()];
        self.map
            .darts()
            .filter(|dart| !std::mem::replace(&mut seen[class[dart.index()] as usize], true))
            .collect()
    }

    /// What the form of an irregular solid has after its faces: the vertices, the tolerance, and any rounding.
    pub(super) fn geometry(&self) -> String {
        let point = |point: &Vec3| {
            point.iter().map(|&coordinate| spelt(coordinate).to_string()).collect::<Vec<_>>().join(" ")
        };
        let points = self.points.iter().map(point).collect::<Vec<_>>().join("/");
        let rounding =
            if self.rounding() > 0.0 { format!("|{}", spelt(self.rounding())) } else { String::new() };
        format!("|{points}|{}{rounding}", self.tolerance())
    }
}

impl shapes::Polygons for Solid {
    fn noun(&self) -> &'static str {
        "face"
    }

    fn map(&self) -> &Map {
        &self.map
    }

    /// The shape of the tile on whose side 0 the dart can lie, at the solid's own size.
    #[inline]
    fn shape(&self, dart: Dart) -> u32 {
        self.faces.as_ref().map_or_else(|| self.map.size(dart) as u32, |faces| faces.lying[dart.index()])
    }

    fn shapes(&self) -> Option<&shapes::Shapes> {
        self.faces.as_ref().map(|faces| &faces.shapes)
    }
}
