//! Convex solids whose faces are of any shape: their checks, their shapes and their canonical form.

use super::{Solid, Surface, Vec3, area_vector, centroid, face_name};
use crate::error::{Result, ensure, fault};
use crate::map::{Action, Dart, Face, Map, digest};
use crate::shapes::{self, Polygon, Shapes, Tolerance, Vec2, spelt};
use std::sync::Arc;

/// The shapes of an irregular solid.
#[derive(Debug)]
pub(crate) struct Faces {
    shapes: Shapes,
    /// That of each dart, as it lies on the table.
    lying: Vec<u32>,
}

/// A face in its own plane, as seen from outside, with side 0 along x.
fn flat(corners: &[Vec3]) -> Polygon {
    let normal = area_vector(corners).normalize();
    let y = normal.cross(&(corners[1] - corners[0])).normalize();
    let x = y.cross(&normal);
    corners
        .iter()
        .map(|corner| corner - corners[0])
        .map(|spoke| Vec2::new(spoke.dot(&x), spoke.dot(&y)))
        .collect()
}

/// Faces must be flat and strictly convex, and no vertex may lie beyond the plane of any.
fn check_convex(vertices: &[Vec3], faces: &[Vec<usize>], tolerance: Tolerance) -> Result<()> {
    let used: Vec<usize> =
        std::collections::BTreeSet::from_iter(faces.iter().flatten().copied()).into_iter().collect();
    for face in faces {
        let corners: Vec<Vec3> = face.iter().map(|&vertex| vertices[vertex]).collect();
        let (name, centre, normal) = (face_name(face), centroid(&corners), area_vector(&corners).normalize());
        let height = |vertex: &usize| (vertices[*vertex] - centre).dot(&normal);
        ensure!(face.iter().all(|vertex| height(vertex).abs() <= tolerance.share()), NotConvex: "{name} is not flat");
        let polygon = flat(&corners);
        let is_convex = (0..face.len()).all(|corner| shapes::angle(&polygon, corner) < std::f64::consts::PI);
        ensure!(is_convex, NotConvex: "{name} is not strictly convex");
        // An error in the plane's slope grows with the distance from the face.
        let allowed = |vertex: &usize| {
            tolerance.share() * (1.0 + (vertices[*vertex] - centre).norm() / shapes::longest_side(&polygon))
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

impl Solid {
    /// The solid with these faces, which are wound outward. Its id is a digest;
    /// [`catalog::shaped_solid`](crate::catalog::shaped_solid) also knows those that have a name.
    pub(crate) fn irregular(vertices: &[Vec3], faces: &[Vec<usize>], tolerance: Tolerance) -> Result<Solid> {
        let surface = Surface::glue(faces)?;
        let length = |dart| {
            (vertices[surface.tail[surface.map.next(dart).index()]]
                - vertices[surface.tail[Dart::index(dart)]])
            .norm()
        };
        let longest = surface.map.darts().map(length).fold(0.0, f64::max);
        let vertices: Vec<Vec3> = vertices.iter().map(|vertex| vertex / longest).collect();
        check_convex(&vertices, faces, tolerance)?;
        let polygons: Vec<Polygon> =
            faces.iter().map(|face| flat(&face.iter().map(|&at| vertices[at]).collect::<Vec<_>>())).collect();
        let (shapes, chambers) = Shapes::of(&polygons, tolerance, |face| face_name(&faces[face]))?;

        let [own, mirror] = [false, true].map(|is_mirrored| action(&surface.map, &chambers, is_mirrored));
        let least_root = |action: &Action<2>| action.least_root((0..action.len() as u32).collect());
        let root = least_root(&own);
        let codes = [own.rooted(root), mirror.rooted(least_root(&mirror))]
            .map(|action| action.code().collect::<Vec<_>>());
        let is_greater = codes[0] > codes[1];
        let digest = digest(&format!("{:?}{:?}", codes[usize::from(is_greater)], shapes.measures()));
        let id = format!("solid_{digest:016x}{}", if is_greater { "_mirror" } else { "" });

        let (map, old) = surface.map.rooted(Dart(root));
        let lying = old.iter().map(|dart| own.colour[dart.index()]).collect();
        let mut solid = Solid::arranged(
            &id,
            "irregular solid",
            map,
            old.iter().map(|dart| vertices[surface.tail[dart.index()]]),
        );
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

    /// That with which it was read.
    pub fn tolerance(&self) -> Tolerance {
        self.faces.as_ref().map_or(Tolerance::EXACT, |faces| faces.shapes.tolerance)
    }

    /// Darts have the same shape if they lie on the same sides of the same tiles. For a regular
    /// solid it is the number of sides.
    #[inline]
    pub fn shape(&self, dart: Dart) -> u32 {
        self.faces.as_ref().map_or_else(|| self.map.size(dart) as u32, |faces| faces.lying[dart.index()])
    }

    /// The tile on whose side 0 a dart of this shape lies, at the solid's own size.
    pub fn outline(&self, shape: u32) -> Polygon {
        self.faces
            .as_ref()
            .map_or_else(|| shapes::regular(shape as usize), |faces| faces.shapes.outline(shape).clone())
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

    /// What the form of an irregular solid has after its faces: the vertices, and the tolerance.
    pub(super) fn geometry(&self) -> String {
        let point =
            |point: &Vec3| point.iter().map(|&own| spelt(own).to_string()).collect::<Vec<_>>().join(" ");
        format!("|{}|{}", self.points.iter().map(point).collect::<Vec<_>>().join("/"), self.tolerance())
    }
}
