//! The irregular solids that have names: duals of the uniform solids, and boxes.

use super::solids::{Family, identify_solid, prismatic, solids};
use crate::error::{Result, ensure, fault};
use crate::limits;
use crate::shapes::Tolerance;
use crate::solid::{Solid, Surface, Vec3, area_vector, centroid};
use num_integer::gcd;
use std::sync::LazyLock;

/// The Archimedean solids, and their duals.
const CATALAN: [(&str, &str); 13] = [
    ("truncated_tetrahedron", "triakis_tetrahedron"),
    ("cuboctahedron", "rhombic_dodecahedron"),
    ("truncated_cube", "triakis_octahedron"),
    ("truncated_octahedron", "tetrakis_hexahedron"),
    ("rhombicuboctahedron", "deltoidal_icositetrahedron"),
    ("truncated_cuboctahedron", "disdyakis_dodecahedron"),
    ("snub_cube", "pentagonal_icositetrahedron"),
    ("icosidodecahedron", "rhombic_triacontahedron"),
    ("truncated_dodecahedron", "triakis_icosahedron"),
    ("truncated_icosahedron", "pentakis_dodecahedron"),
    ("rhombicosidodecahedron", "deltoidal_hexecontahedron"),
    ("truncated_icosidodecahedron", "disdyakis_triacontahedron"),
    ("snub_dodecahedron", "pentagonal_hexecontahedron"),
];

/// The solid with these faces under this id, unless it has regular faces and so one of the catalog's.
fn constructed(id: String, name: String, vertices: &[Vec3], faces: &[Vec<usize>]) -> Result<Solid> {
    let surface = Surface::glue(faces)?;
    let edge = (vertices[faces[0][1]] - vertices[faces[0][0]]).norm();
    if surface.check_shape(vertices, edge, 1e-9).is_ok() {
        return identify_solid(&surface.map);
    }
    Ok(Solid { id, name, ..Solid::irregular(vertices, faces, Tolerance::EXACT.into())? })
}

/// The polar of a uniform solid in a sphere round its centre.
fn polar(id: String, name: String, solid: &Solid) -> Result<Solid> {
    let map = &solid.map;
    let pole = |corners: Vec<Vec3>| {
        let normal = area_vector(&corners);
        normal / normal.dot(&centroid(&corners))
    };
    let vertices: Vec<Vec3> = map.faces().map(|face| pole(solid.corners(face))).collect();
    let mut faces = vec![Vec::new(); solid.points.len()];
    for dart in map.darts() {
        let face: &mut Vec<usize> = &mut faces[solid.tail[dart.index()]];
        if face.is_empty() {
            face.extend(map.around(dart).map(|leaving| map.face(leaving).index()));
            face.reverse();
        }
    }
    constructed(id, name, &vertices, &faces)
}

/// The 13, and then the mirror images of the two that have a hand.
pub fn catalan_solids() -> &'static [Solid] {
    fn construct(solids: &[Solid]) -> Vec<Solid> {
        let dual = |suffix: &'static str| {
            CATALAN.iter().filter_map(move |(archimedean, id)| {
                let solid = solids.iter().find(|solid| solid.id == format!("{archimedean}{suffix}"))?;
                let name =
                    format!("{}{}", id.replace('_', " "), if suffix.is_empty() { "" } else { " (mirror)" });
                Some(polar(format!("{id}{suffix}"), name, solid).expect("an Archimedean solid has a dual"))
            })
        };
        dual("").chain(dual("_mirror")).collect()
    }
    static ALL: LazyLock<Vec<Solid>> = LazyLock::new(|| construct(solids()));
    // Loading those uses rayon, and must not happen under this lock.
    solids();
    &ALL
}

/// A bipyramid, which is the dual of a uniform prism, or a trapezohedron, which is that of an antiprism.
pub(super) fn dual_prismatic(sides: usize, anti: bool) -> Result<Solid> {
    let (id, name) = match (sides, anti) {
        (5, true) => ("pentagonal_trapezohedron".into(), "pentagonal trapezohedron".into()),
        (_, true) => (format!("trapezohedron_{sides}"), format!("{sides}-gonal trapezohedron")),
        (_, false) => {
            (format!("bipyramid_{sides}"), format!("{sides}-gonal bipyramid, the dual of the prism"))
        }
    };
    polar(id, name, &prismatic(sides, anti)?)
}

/// The dual of a uniform solid, or of one of those duals.
pub(super) fn dual(solid: &Solid) -> Result<Solid> {
    let (original, suffix) = solid.id.split_at(solid.id.strip_suffix("_mirror").unwrap_or(&solid.id).len());
    let partner =
        CATALAN.iter().find_map(|&(a, b)| [(a, b), (b, a)].into_iter().find(|pair| pair.0 == original));
    if let Some((_, other)) = partner {
        let mut all = solids().iter().chain(catalan_solids());
        return Ok(all
            .find(|catalan| catalan.id == format!("{other}{suffix}"))
            .expect("both are listed")
            .clone());
    }
    let base = solid.map.faces().map(|face| solid.map.sides(face)).max().unwrap_or(0);
    let round = solid.map.face_count() - 2;
    match Family::of(solid) {
        Family::Platonic => polar(String::new(), String::new(), solid),
        Family::Prismatic if round == 3 => dual_prismatic(3, false),
        Family::Prismatic => dual_prismatic(base, round > base),
        _ => Err(fault!(UnknownName: "{} is no uniform solid, and only those have a dual here", solid.id)),
    }
}

/// The box whose edges are in these proportions.
pub(super) fn cuboid(mut edges: [u32; 3]) -> Result<Solid> {
    let common = edges.into_iter().fold(0, gcd).max(1);
    edges = edges.map(|edge| edge / common);
    edges.sort_unstable();
    let ([a, b, c], most) = (edges, limits::BOX_EDGE);
    ensure!(a >= 1 && c <= most, OutOfRange: "a box has edges from 1 to {most}, in lowest terms; give any other as a file");
    let corner = |bits: u32| {
        Vec3::new(
            (bits & 1) as f64 * f64::from(a),
            (bits >> 1 & 1) as f64 * f64::from(b),
            (bits >> 2) as f64 * f64::from(c),
        )
    };
    let faces =
        [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]].map(Vec::from);
    constructed(
        format!("box_{a}x{b}x{c}"),
        format!("{a} × {b} × {c} box"),
        &(0..8).map(corner).collect::<Vec<_>>(),
        &faces,
    )
}
