//! STL, binary and text. Normals are ignored, since the geometry decides the winding.

use super::mesh::{Mesh, check_count};
use super::text::{self, line};
use crate::error::{Locate, Result, ensure};

const HEADER: usize = 84;
const FACET: usize = 50;

fn promised_facets(bytes: &[u8]) -> Option<usize> {
    Some(u32::from_le_bytes(bytes.get(HEADER - 4..HEADER)?.try_into().ok()?) as usize)
}

/// A binary file may begin with `solid` too. Its length tells, or else bytes that no text has.
pub fn is_binary(bytes: &[u8]) -> bool {
    promised_facets(bytes)
        .is_some_and(|facets| bytes.len() == HEADER + FACET * facets || text::decode(bytes).is_err())
}

pub fn read_binary(bytes: &[u8]) -> Result<Mesh> {
    let (promised, room) = (promised_facets(bytes).unwrap_or(0), (bytes.len() - HEADER) / FACET);
    ensure!(
        promised <= room,
        "the file is not text; read as binary STL, its header promises {promised} facets where there is room for {room}"
    );
    check_count(promised, "facets")?;
    let mut mesh = Mesh::default();
    for facet in bytes[HEADER..].chunks_exact(FACET).take(promised) {
        let float = |i: usize| f64::from(f32::from_le_bytes([0, 1, 2, 3].map(|byte| facet[4 * i + byte])));
        let corners = [3, 6, 9].map(|first| [float(first), float(first + 1), float(first + 2)]);
        let finite = corners.as_flattened().iter().all(|x| x.is_finite());
        ensure!(finite, "face {} has a coordinate that is not a finite number", mesh.faces.len());
        mesh.faces.push((mesh.vertices.len()..).take(3).collect());
        mesh.vertices.extend(corners);
    }
    Ok(mesh)
}

pub fn read_text(source: &str) -> Result<Mesh> {
    let (mut mesh, mut face) = (Mesh::default(), Vec::new());
    // The first line is the solid's name, which may be any word.
    for (number, row) in text::lines(source).skip(1) {
        let mut words = text::words(row);
        while let Some(word) = words.next() {
            match word.to_ascii_lowercase().as_str() {
                "vertex" => {
                    face.push(mesh.vertices.len());
                    mesh.vertices.push(text::coordinates(&mut words).at(line(number))?);
                }
                "endloop" => mesh.faces.push(std::mem::take(&mut face)),
                "endsolid" => break,
                _ => {}
            }
        }
        check_count(mesh.faces.len(), "facets")?;
    }
    Ok(mesh)
}
