//! Wavefront OBJ. Only `v` and `f` lines shape the solid; messages count faces from 0.

use super::mesh::{Mesh, check_decimal_points};
use super::text::{self, line};
use rollatlas_core::error::{Locate, Result, ensure, fault, quote};
use rollatlas_core::shapes::Polygons;
use rollatlas_core::solid::Solid;

/// The statements that add no edge and no face: looks, groups, points, and the settings of curves.
const HARMLESS: &str = "vn vt vp vc p g group o s mg usemtl mtllib usemap maplib bevel c_interp d_interp lod \
    shadow_obj trace_obj ctech stech cstype deg bmat step curv2 parm trim hole scrv sp end con";

pub(crate) fn has_vertex(source: &str) -> bool {
    text::lines(source).any(|(_, row)| {
        let mut words = text::words(row);
        words.next().is_some_and(|word| word.eq_ignore_ascii_case("v"))
            && words.next().is_some_and(|word| text::number(word).is_ok())
    })
}

pub(crate) fn read(source: &str) -> Result<Mesh> {
    let mut mesh = Mesh::default();
    let mut statement = String::new();
    let mut has_lines = false;
    for (number, row) in text::lines(source).chain([(source.lines().count(), "")]) {
        statement += row.trim_end_matches('\\');
        statement.push(' ');
        if row.ends_with('\\') {
            continue;
        }
        let statement = std::mem::take(&mut statement);
        let mut words = text::words(&statement);
        let keyword = words.next().unwrap_or_default();
        match keyword.to_ascii_lowercase().as_str() {
            "v" => {
                check_decimal_points(&statement).at(line(number))?;
                mesh.vertices.push(text::coordinates(&mut words).at(line(number))?);
                // A weight or a colour may follow, but no other statement.
                words.try_for_each(|word| text::number(word).map(drop)).at(line(number))?;
            }
            "l" | "curv" => has_lines = true,
            "f" | "fo" => {
                let face = words.map(|word| vertex(word, mesh.vertices.len())).collect::<Result<_>>();
                mesh.faces.push(face.at(line(number))?);
            }
            word if word.is_empty() || HARMLESS.split(' ').any(|known| known == word) => {}
            _ => {
                let cause =
                    fault!(Unsupported: "{} may change the solid, and is not supported", quote(keyword));
                return Err(cause.at(line(number)()));
            }
        }
        mesh.check_size()?;
    }
    ensure!(!has_lines || !mesh.faces.is_empty(), "the file has edges but no faces");
    Ok(mesh)
}

/// `7`, `7/2` and `7//2` all mean the seventh vertex, and `-1` the last so far.
fn vertex(word: &str, so_far: usize) -> Result<usize> {
    let index = word.split('/').next().and_then(|number| number.parse::<isize>().ok());
    let index =
        index.and_then(|i| if i < 0 { so_far.checked_add_signed(i) } else { (i as usize).checked_sub(1) });
    index.ok_or_else(|| fault!("{} names no vertex; OBJ counts from 1", quote(word)))
}

/// The solid's vertices and faces.
pub fn write(solid: &Solid) -> String {
    let mut text =
        format!("# {}\n{}o {}\n", solid.name(), crate::tolerance_note::write(solid.tolerance()), solid.id());
    text.extend(solid.points.iter().map(|vertex| format!("v {}\n", super::off::coordinates(vertex))));
    for face in solid.faces() {
        text.push('f');
        text.extend(face.iter().map(|vertex| format!(" {}", vertex + 1)));
        text.push('\n');
    }
    text
}
