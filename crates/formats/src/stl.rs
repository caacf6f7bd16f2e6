//! STL, binary and text. Normals are ignored, since the geometry decides the winding.

use super::mesh::{Mesh, check_corners, check_count, check_decimal_points};
use super::text::{self, line};
use rollatlas_core::error::{Locate, Result, ensure};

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
    let promised = promised_facets(bytes).unwrap_or(0);
    let room = (bytes.len() - HEADER) / FACET;
    ensure!(
        promised <= room,
        "the file is not text, which in UTF-16 needs a byte-order mark; read as binary STL, its header promises {promised} facets where there is room for {room}"
    );
    let rest = &bytes[HEADER + FACET * promised..];
    ensure!(
        !rest.len().is_multiple_of(FACET) || rest.iter().all(|&byte| byte == 0),
        "the header of the binary STL file promises {promised} facets, but {room} follow"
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

/// Other text may begin with `solid` too, as `solid = {…}` does.
pub fn is_text(source: &str) -> bool {
    let mut openings = text::lines(source).filter_map(|(_, row)| text::words(row).next());
    openings.next().is_some_and(|word| word.eq_ignore_ascii_case("solid"))
        && openings
            .any(|word| ["facet", "vertex", "endsolid"].iter().any(|known| word.eq_ignore_ascii_case(known)))
}

pub fn read_text(source: &str) -> Result<Mesh> {
    let mut mesh = Mesh::default();
    let mut face = Vec::new();
    for (number, row) in text::lines(source) {
        let mut words = text::words(row);
        let mut is_checked = false;
        while let Some(word) = words.next() {
            match word.to_ascii_lowercase().as_str() {
                "vertex" => {
                    if !std::mem::replace(&mut is_checked, true) {
                        check_decimal_points(row).at(line(number))?;
                    }
                    check_corners(mesh.vertices.len())?;
                    face.push(mesh.vertices.len());
                    mesh.vertices.push(text::coordinates(&mut words).at(line(number))?);
                }
                // Some programs write `end loop`.
                "endloop" | "end" if !face.is_empty() => mesh.faces.push(std::mem::take(&mut face)),
                // The name that follows may be any word.
                "solid" | "endsolid" => break,
                _ => {}
            }
        }
        check_count(mesh.faces.len(), "facets")?;
    }
    ensure!(face.is_empty(), "the file ends inside a facet");
    Ok(mesh)
}
