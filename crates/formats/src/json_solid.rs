//! A solid in JSON: its vertices, its faces or both, as mesh libraries name and lay them out.

use super::keys::{FACES, VERTICES};
use super::literal::{self, Object};
use super::mesh::{Mesh, check_count};
use rollatlas_core::catalog;
use rollatlas_core::error::{Locate, Result, ensure, fault};
use rollatlas_core::shapes::Tolerance;
use rollatlas_core::solid::{Solid, Surface};
use rustc_hash::FxHashSet;
use serde_json::Value;

type Faces = Vec<Vec<usize>>;

pub fn read(object: &Object, tolerance: Tolerance) -> Result<Solid> {
    let has_faces = object.has(FACES) && object.get("faces").and_then(Value::as_array) != Some(&Vec::new());
    // Without faces, edges may be a star's. Without vertices, normals may be a brick's.
    let implied = match (object.has(VERTICES), has_faces) {
        (true, true) => {
            "edge normal center centre centroid bound bbox angle length area winding clockwise cw ccw"
        }
        (false, true)
            if object
                .get("edges")
                .and_then(|edges| edges[0].as_array())
                .is_some_and(|ends| ends.len() == 2) =>
        {
            "edges"
        }
        _ => "",
    };
    let [vertices, faces] = object.parts([VERTICES, FACES], implied)?;
    let faces = faces.map_or(Ok(&[][..]), literal::list).at(|| "\"faces\"".into())?;
    let vertices = vertices.map(points).transpose()?;
    let solid = |faces: Faces| match &vertices {
        Some(vertices) => mesh(vertices, faces, tolerance),
        None => catalog::identify_solid(&Surface::glue(&faces)?.map),
    };
    match (faces.first(), &vertices) {
        (None, Some(vertices)) => from_vertices(vertices, tolerance),
        (None, None) => Err(fault!("a solid needs \"faces\" or \"vertices\"")),
        (Some(Value::Array(_)), _) => from_rows(faces, solid),
        (Some(_), _) => from_flat_list(faces, solid),
    }
}

/// A list of points, or of their coordinates one after the other.
fn points(value: &Value) -> Result<Vec<[f64; 3]>> {
    let items = literal::list(value).at(|| "\"vertices\"".into())?;
    if items.iter().any(Value::is_array) {
        let point = |(i, point)| literal::tuple(point, literal::number).at(|| format!("vertex {i}"));
        return items.iter().enumerate().map(point).collect();
    }
    let numbers: Vec<f64> =
        items.iter().map(literal::number).collect::<Result<_>>().at(|| "\"vertices\"".into())?;
    ensure!(
        numbers.len().is_multiple_of(3),
        "the vertices are {} numbers, and each needs three",
        numbers.len()
    );
    Ok(numbers.chunks(3).map(|point| [point[0], point[1], point[2]]).collect())
}

/// Faces count from 1 if they use no vertex 0, and one that would otherwise not exist.
fn mesh(vertices: &[[f64; 3]], mut faces: Faces, tolerance: Tolerance) -> Result<Solid> {
    let used = || faces.iter().flatten().copied();
    if used().min() > Some(0) && used().max() == Some(vertices.len()) {
        faces.iter_mut().flatten().for_each(|vertex| *vertex -= 1);
    }
    Mesh { vertices: vertices.to_vec(), faces }.into_solid(tolerance)
}

/// A list that has its points three times over gives the corners of triangles, which may be a star's.
fn from_vertices(vertices: &[[f64; 3]], tolerance: Tolerance) -> Result<Solid> {
    let distinct: FxHashSet<_> =
        vertices.iter().map(|point| point.map(|x| (x + 0.0).to_be_bytes())).collect();
    if vertices.is_empty() || vertices.len() < 3 * distinct.len() {
        return mesh(vertices, Vec::new(), tolerance);
    }
    let corners: Vec<usize> = (0..vertices.len()).collect();
    mesh(vertices, corners.chunks(3).map(<[usize]>::to_vec).collect(), tolerance)
        .at(|| "with the repeated vertices read as corners of triangles".into())
}

/// A list for each face. If all begin with their count of vertices, that is no vertex.
fn from_rows(rows: &[Value], solid: impl Fn(Faces) -> Result<Solid>) -> Result<Solid> {
    check_count(rows.len(), "faces")?;
    let face = |(i, row)| {
        literal::list(row).and_then(|row| row.iter().map(literal::index).collect()).at(|| format!("face {i}"))
    };
    let faces: Faces = rows.iter().enumerate().map(face).collect::<Result<_>>()?;
    ensure!(faces.iter().any(|face| face.len() > 1), "no face has more than one vertex");
    if faces.iter().all(|face| face.len() > 3 && face[0] == face.len() - 1) {
        return solid(faces.iter().map(|face| face[1..].to_vec()).collect());
    }
    solid(faces.clone()).map_err(|error| {
        let shortened = faces.iter().map(|face| face[..face.len().saturating_sub(1)].to_vec());
        match faces.iter().all(|face| face.len() > 3) && solid(shortened.collect()).is_ok() {
            true => fault!(
                "each face ends with a number that is none of its corners, such as a label; remove those"
            ),
            false => error,
        }
    })
}

/// One list for all faces. Its layout is the one that gives a solid.
fn from_flat_list(list: &[Value], solid: impl Fn(Faces) -> Result<Solid>) -> Result<Solid> {
    let numbers: Vec<i32> =
        list.iter().map(literal::integer).collect::<Result<_>>().at(|| "\"faces\"".into())?;
    let ended =
        numbers.contains(&-1).then(|| numbers.split(|&n| n == -1).filter(|face| !face.is_empty()).collect());
    let triangles = numbers.len().is_multiple_of(3).then(|| numbers.chunks(3).collect());
    let layouts = [
        ("each ended by -1", ended),
        ("each after its count", counted(&numbers)),
        ("as triangles", triangles),
    ];
    let read = |(layout, faces): (&str, Option<Vec<&[i32]>>)| {
        let face = |face: &[i32]| face.iter().map(|&vertex| literal::index(&vertex.into())).collect();
        let faces: Result<Faces> = faces?.into_iter().map(face).collect();
        Some(faces.and_then(&solid).at(|| format!("with the faces read {layout}")))
    };
    let (mut solids, failures): (Vec<_>, Vec<_>) =
        layouts.into_iter().filter_map(read).partition(Result::is_ok);
    ensure!(
        solids.len() < 2,
        "the flat list of faces can be read in two ways; give each face a list of its own"
    );
    solids.pop().or(failures.into_iter().next()).unwrap_or_else(|| {
        Err(fault!("the flat list of faces has neither triangles, nor a count before or -1 after each face"))
    })
}

fn counted(mut numbers: &[i32]) -> Option<Vec<&[i32]>> {
    let mut faces = Vec::new();
    while let Some(&count) = numbers.split_off_first() {
        faces.push(numbers.split_off(..usize::try_from(count).ok().filter(|&count| count >= 3)?)?);
    }
    Some(faces)
}
