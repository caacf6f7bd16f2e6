//! Geomview's OFF and its variants with colours or normals, which are ignored.

use super::mesh::{Mesh, check_count};
use super::text::{self, line};
use crate::error::{Locate, Result, ensure, fault};
use crate::solid::{Solid, Vec3};

/// What follows the keyword, which is `OFF` after any of the letters of `STCN`.
pub fn after_keyword(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(['S', 'T', 'C', 'N', 's', 't', 'c', 'n']);
    rest.get(..3).filter(|keyword| keyword.eq_ignore_ascii_case("off")).map(|_| &rest[3..])
}

/// The keyword is optional, so a file may also open with its count of vertices.
pub fn is_start(word: &str) -> bool {
    word.parse::<usize>().is_ok()
        || after_keyword(word).is_some_and(|rest| rest.chars().all(|c| c.is_ascii_digit() || c == ','))
}

pub fn read(source: &str) -> Result<Mesh> {
    let mut lines = text::lines(source);
    let mut header = lines.next().unwrap_or((1, ""));
    header.1 = after_keyword(header.1).unwrap_or(header.1);
    if text::words(header.1).next().is_none() {
        header = lines.next().unwrap_or(header);
    }
    let counts = || -> Result<(usize, usize)> {
        let mut words = text::words(header.1).map(text::count);
        let mut next = || words.next().ok_or_else(|| fault!("expected the counts of vertices and faces"))?;
        let (vertices, faces, left) = (next()?, next()?, lines.clone().count());
        ensure!(
            vertices.saturating_add(faces) <= left,
            "the header promises {vertices} vertices and {faces} faces, but only {left} lines follow"
        );
        check_count(vertices, "vertices").and(check_count(faces, "faces"))?;
        Ok((vertices, faces))
    };
    let (vertex_count, face_count) = counts().at(line(header.0))?;

    let mut mesh = Mesh::default();
    for (number, row) in lines.by_ref().take(vertex_count) {
        mesh.vertices.push(text::coordinates(&mut text::words(row)).at(line(number))?);
    }
    for (number, row) in lines.by_ref().take(face_count) {
        let face = || -> Result<Vec<usize>> {
            let mut words = text::words(row).map(text::count);
            let size = words.next().unwrap_or(Ok(0))?;
            let face: Vec<usize> = words.take(size).collect::<Result<_>>()?;
            ensure!(face.len() == size, "the face promises {size} vertices and lists {}", face.len());
            Ok(face)
        };
        mesh.faces.push(face().at(line(number))?);
    }
    // Edges may follow the faces, and are ignored.
    match lines.find(|(_, row)| after_keyword(row).is_some()) {
        Some((number, _)) => Err(fault!("a second solid begins; OFF holds one").at(line(number)())),
        None => Ok(mesh),
    }
}

/// Twelve decimals, and no negative zero, so that the text is the same on every platform.
pub fn coordinates(vertex: &Vec3) -> String {
    let decimal = |x: &f64| format!("{:.12}", (x * 1e12).round() / 1e12 + 0.0);
    vertex.iter().map(decimal).collect::<Vec<_>>().join(" ")
}

pub fn write(solid: &Solid) -> String {
    let (vertices, faces) = (solid.vertices.len(), solid.map.face_count());
    let mut text = format!("OFF\n# {}\n{vertices} {faces} {}\n", solid.name, solid.map.dart_count() / 2);
    text.extend(solid.vertices.iter().map(|vertex| coordinates(vertex) + "\n"));
    for face in solid.faces() {
        text += &face.len().to_string();
        text.extend(face.iter().map(|vertex| format!(" {vertex}")));
        text.push('\n');
    }
    text
}
