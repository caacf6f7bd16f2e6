//! A finite patch: built in, or from JSON polygons, a flat OBJ or an SVG picture.

use rollatlas_core::shapes::Polygons;
mod svg;

#[cfg(test)]
mod tests;

use crate::{Finder, floor, foreign, literal, obj, text};
use rollatlas_core::catalog;
use rollatlas_core::error::{Error, ErrorKind, Locate, Result, ensure, fault, printable, quote};
use rollatlas_core::patch::{Aperiodic, Patch};
use rollatlas_core::shapes::{Polygon, Tolerance, Vec2};
use rollatlas_core::solid::Vec3;
use serde_json::json;
use std::path::Path;

const A_PATCH: &str = "penrose, ammann_beenker, stampfli, or a file: JSON polygons, a flat OBJ or SVG";

/// A patch, and what its file has besides.
#[derive(Debug)]
pub struct ReadPatch {
    /// The tiles.
    pub patch: Patch,
    /// What a picture has besides.
    ornaments: svg::Ornaments,
}

impl From<Patch> for ReadPatch {
    fn from(patch: Patch) -> ReadPatch {
        ReadPatch { patch, ornaments: svg::Ornaments::default() }
    }
}

impl ReadPatch {
    /// How many things of each kind the file has that are no tiles, each with its noun in the singular.
    pub fn left_out(&self) -> Vec<(usize, &'static str)> {
        let svg::Ornaments { lines, curved, loners, markers, unseen } = self.ornaments;
        let kinds = [
            (self.patch.doubles(), "doubled tile"),
            (lines, "open line"),
            (curved, "curved shape"),
            (loners, "background or lone shape"),
            (markers, "marker"),
            (unseen, "unseen shape"),
        ];
        kinds.into_iter().filter(|&(count, _)| count > 0).collect()
    }
}

fn periodic() -> Error {
    fault!(Mistaken: "this is a periodic tiling, where a patch is expected; `rollatlas inspect` and `rollatlas figure` take it")
}

impl Finder {
    /// The patch that the text means. Only a built-in one takes a radius and a seed.
    pub fn patch(&self, text: &str, radius: Option<f64>, seed: Option<u64>) -> Result<ReadPatch> {
        if let Some(family) = Aperiodic::named(text) {
            return family.patch(radius.unwrap_or(Aperiodic::RADIUS), seed.unwrap_or(0)).map(ReadPatch::from);
        }
        let path = Path::new(text);
        let is_file = path.exists() || catalog::is_path(text);
        let read = || {
            ensure!(is_file, UnknownName: "{} is no patch; give {A_PATCH}", quote(text));
            ensure!(
                radius.is_none() && seed.is_none(),
                "a radius and a seed are for the built-in patches, and this is a file"
            );
            let name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
            parse(&name, &text::read_bytes(path)?, self.tolerance)
        };
        read().map_err(|error| {
            let is_unknown = matches!(error.kind(), ErrorKind::UnknownName | ErrorKind::Unsupported);
            let error = match is_unknown {
                true if self.form(text).is_ok() => periodic(),
                true if self.solid(text).is_ok() => {
                    fault!(Mistaken: "this is a solid, where a patch is expected")
                }
                _ if !is_file => return error,
                _ => error,
            };
            error.in_file(path)
        })
    }
}

fn parse(name: &str, bytes: &[u8], tolerance: Tolerance) -> Result<ReadPatch> {
    if foreign::is_svg(bytes) {
        return svg::read(name, &text::decode(bytes)?, tolerance);
    }
    foreign::refuse(bytes)?;
    let text = text::decode(bytes)?;
    if obj::has_vertex(&text) {
        return of_polygons(name, flat_faces(&text, tolerance)?, tolerance).map(ReadPatch::from);
    }
    ensure!(text.contains('{'), Unsupported: "the format is not recognised: a patch is {A_PATCH}");
    let object = crate::objects::only(&text)?;
    drop(text);
    of_object(name, object, tolerance).map(ReadPatch::from)
}

/// A patch in JSON.
pub fn of_object(name: &str, object: literal::Object, tolerance: Tolerance) -> Result<Patch> {
    if object.get("periods").is_some() {
        return Err(periodic());
    }
    ensure!(object.get("polygons").is_some(), Unsupported: "a patch needs the key \"polygons\"");
    object.parts([&["polygons"]], "tolerance")?;
    let (polygons, tolerance) = (floor::polygons(&object)?, floor::tolerance(&object, tolerance)?);
    drop(object);
    of_polygons(name, polygons, tolerance)
}

fn of_polygons(name: &str, polygons: Vec<Polygon>, tolerance: Tolerance) -> Result<Patch> {
    let precision = floor::precision(&polygons, tolerance);
    Patch::new(name, polygons, precision)
}

/// The faces of an OBJ file that is flat along one axis, as seen from that axis's positive end.
fn flat_faces(text: &str, tolerance: Tolerance) -> Result<Vec<Polygon>> {
    let mesh = obj::read(text)?;
    let corner = |&vertex: &usize| {
        mesh.vertices
            .get(vertex)
            .map(|&point| Vec3::from(point))
            .ok_or_else(|| fault!("there is no vertex {}", vertex + 1))
    };
    let face = |(number, face): (usize, &Vec<usize>)| {
        face.iter().map(corner).collect::<Result<_>>().at(|| format!("face {number}"))
    };
    let faces: Vec<Vec<Vec3>> = mesh.faces.iter().enumerate().map(face).collect::<Result<_>>()?;
    let first = faces.iter().flatten().next().ok_or_else(|| fault!("the file has no faces"))?;
    let extent =
        faces.iter().flatten().fold(Vec3::zeros(), |extent, corner| extent.sup(&(corner - first).abs()));
    let sides = faces.iter().flat_map(|face| face.windows(2)).map(|ends| (ends[1] - ends[0]).norm());
    let up = extent.imin();
    ensure!(
        extent[up] <= 2.0 * tolerance.share() * sides.filter(|&side| side > 0.0).fold(f64::MAX, f64::min),
        Unsupported: "the mesh is not flat: a patch must have the same x, y or z at every corner"
    );
    let seen = |corner: &Vec3| Vec2::new(corner[(up + 1) % 3], corner[(up + 2) % 3]);
    Ok(faces.iter().map(|face| face.iter().map(seen).collect()).collect())
}

/// As JSON, with a line for each tile.
pub fn write(patch: &Patch) -> String {
    let lines: Vec<String> =
        patch.map.faces().map(|tile| format!("  {}", floor::spelt(patch.polygon(tile)))).collect();
    // Any file's own name is the patch's, so none that could be taken for data is written.
    let name = Aperiodic::named(patch.name()).map_or("patch", Aperiodic::id);
    format!(
        "{{\"name\": {}, \"tolerance\": {}, \"polygons\": [\n{}\n]}}\n",
        json!(name),
        patch.tolerance(),
        lines.join(",\n")
    )
}
