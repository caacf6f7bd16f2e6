//! Other tools' files of solids and tilings, in and out: one reader or writer for each format.
//! A file's content, not its name, says which it is. A [`Finder`] takes ids, names, files and folders alike.
//!
//! ```
//! use rollatlas_core::Solid;
//! use rollatlas_formats::{Finder, off};
//!
//! let file = tempfile::NamedTempFile::new()?;
//! std::fs::write(&file, off::write(&Solid::find("square pyramid")?))?;
//! assert_eq!(Finder::default().solid(&file.path().to_string_lossy())?.id(), "j1");
//! # Ok::<(), rollatlas_core::Error>(())
//! ```
//!
//! Readers of solids end in `mesh` or in [`Surface::glue`](rollatlas_core::solid::Surface::glue), and
//! readers of tilings in [`Symbol::new`] or [`Form::of_polygons`]: that is where the checks are.

#![forbid(unsafe_code)]
#![warn(missing_docs)]
#![cfg_attr(test, allow(clippy::disallowed_methods))]

mod data;
mod dialect;
pub mod dot;
pub mod dsymbol;
mod find;
mod floor;
mod foreign;
mod galebach;
mod json_solid;
mod keys;
pub mod literal;
mod mesh;
pub mod native;
pub mod obj;
pub mod objects;
pub mod off;
pub mod patch;
mod stl;
pub mod tes;
pub mod text;
mod thesis;
mod tolerance_note;
mod vrml;

#[cfg(test)]
mod find_tests;
#[cfg(test)]
mod irregular_tests;
#[cfg(test)]
mod json_tests;
#[cfg(test)]
mod rounding_tests;
#[cfg(test)]
mod tests;

pub use data::generate_data;
pub use find::{Finder, Found, StoredForms};

use keys::{FACES, VERTICES};
use literal::Object;
use rollatlas_core::catalog;
use rollatlas_core::error::{Result, ensure, fault};
use rollatlas_core::shapes::Tolerance;
use rollatlas_core::solid::Solid;
use rollatlas_core::tiling::{Form, Symbol};
use std::path::Path;

/// One of the solids or tilings in a file. A bad entry does not spoil the others.
struct Entry<T> {
    /// What the file calls it; may be empty.
    name: String,
    value: Result<T>,
}

/// A tiling as read.
enum ReadTiling {
    /// Of regular tiles.
    Handed(Symbol),
    /// Of regular tiles, from a Delaney-Dress symbol, which does not say which hand it means.
    Handless(Symbol),
    /// Of tiles of any shape.
    Shaped(Form),
}

impl ReadTiling {
    fn into_form(self) -> Result<Form> {
        let sized = |symbol: Symbol| {
            let form = Form::new(&symbol);
            form.check_size().map(|()| form)
        };
        match self {
            ReadTiling::Handed(symbol) => sized(symbol),
            ReadTiling::Handless(symbol) => sized(symbol).map(catalog::in_catalog_hand),
            ReadTiling::Shaped(form) => Ok(catalog::shaped_floor(form)),
        }
    }
}

fn read_solids(path: &Path, tolerance: Tolerance) -> Result<Vec<Entry<Solid>>> {
    parse_solids(&text::read_bytes(path)?, tolerance).map_err(|error| error.in_file(path))
}

fn read_tilings(path: &Path, tolerance: Tolerance) -> Result<Vec<Entry<ReadTiling>>> {
    parse_tilings(&text::read_bytes(path)?, tolerance).map_err(|error| error.in_file(path))
}

fn only<T>(value: Result<T>) -> Result<Vec<Entry<T>>> {
    Ok(vec![Entry { name: String::new(), value: Ok(value?) }])
}

fn parse_solids(bytes: &[u8], tolerance: Tolerance) -> Result<Vec<Entry<Solid>>> {
    foreign::refuse(bytes)?;
    if stl::is_binary(bytes) {
        return only(stl::read_binary(bytes)?.into_solid(tolerance));
    }
    let text =
        text::decode(bytes).map_err(|_| fault!(Unsupported: "the file is not a whole binary STL file, and not text, which in UTF-16 needs a byte-order mark"))?;
    let first = text::lines(&text).find_map(|(_, line)| line.split_whitespace().next());
    let first = first.ok_or_else(|| fault!("the file is empty"))?;
    ensure!(
        !tes::is_start(first) && !dsymbol::is_start(first),
        Mistaken: "this is a tiling, where a solid is expected"
    );
    let mesh = if off::is_object(&text) {
        off::read(&text)
    } else if stl::is_text(&text) {
        stl::read_text(&text)
    } else if obj::has_vertex(&text) {
        obj::read(&text)
    } else if vrml::is_scene(&text) {
        vrml::read(&text)
    } else {
        return json_solids(&text, tolerance);
    };
    only(mesh?.into_solid(tolerance_note::read(&text, tolerance)?))
}

fn json_solids(text: &str, tolerance: Tolerance) -> Result<Vec<Entry<Solid>>> {
    let objects = objects::all(text);
    let has_only = |part, other| {
        objects.iter().flat_map(|entry| &entry.value).any(|object| object.has(part) && !object.has(other))
    };
    ensure!(
        !(has_only(VERTICES, FACES) && has_only(FACES, VERTICES)),
        "one object has only vertices and another only faces; put a solid's into one object, or two solids into two files"
    );
    entries(objects, "a solid in OFF, OBJ, STL, VRML, JSON or as a dictionary", |object| {
        ensure!(!is_tiling(object), Mistaken: "this is a tiling, where a solid is expected");
        if object.is_numbered() {
            catalog::identify_solid(&thesis::read_solid(object)?)
        } else {
            json_solid::read(object, tolerance)
        }
    })
}

/// A tiling's cells are lists of lists, and a mesh's are lists of vertices.
fn is_tiling(object: &Object) -> bool {
    object.get("cells").is_some_and(|cells| cells[0][0].is_array())
        || object.get("t1").is_some()
        || floor::is_floor(object)
}

fn parse_tilings(bytes: &[u8], tolerance: Tolerance) -> Result<Vec<Entry<ReadTiling>>> {
    foreign::refuse(bytes)?;
    let text = text::decode(bytes)?;
    let (_, first) = text::lines(&text).next().ok_or_else(|| fault!("the file is empty"))?;
    ensure!(
        off::after_keyword(first).is_none() || text.contains(['{', '<']),
        Mistaken: "this is a solid, where a tiling is expected"
    );
    let has_object = text::lines(&text).any(|(_, line)| line.contains('{'));
    if !has_object && text::lines(&text).any(|(_, line)| line.contains('<') && line.contains(':')) {
        Ok(dsymbol::read_all(&text))
    } else if tes::is_start(first) || !has_object && text.to_ascii_lowercase().contains("tile(") {
        only(tes::read(&text, tolerance_note::read(&text, tolerance)?))
    } else if !has_object && obj::has_vertex(&text) {
        Err(
            fault!(Mistaken: "this is a mesh, where a tiling is expected; a flat one is a patch, for `rollatlas explore`"),
        )
    } else {
        let expected = "a tiling in JSON or .tes, a Delaney-Dress symbol or a dictionary";
        entries(objects::all(&text), expected, |object| {
            let is_solid = !is_tiling(object) && (object.has(VERTICES) || object.has(&["faces", "face"]));
            ensure!(!is_solid, Mistaken: "this is a solid, where a tiling is expected");
            let symbol = if object.get("cells").is_some() {
                native::read_tiling(object)
            } else if ["seed", "t1", "t2"].iter().any(|key| object.get(key).is_some()) {
                galebach::read(object)
            } else if floor::is_floor(object) {
                return floor::read(object, tolerance).map(ReadTiling::Shaped);
            } else {
                ensure!(
                    object.is_numbered(),
                    "a tiling needs the key \"cells\", or \"periods\" and \"polygons\""
                );
                thesis::read_tiling(object)
            };
            symbol.map(ReadTiling::Handed)
        })
    }
}

fn entries<T>(
    objects: Vec<Entry<Object>>,
    expected: &str,
    read: impl Fn(&Object) -> Result<T>,
) -> Result<Vec<Entry<T>>> {
    let is_known = |object: &Object| {
        object.is_numbered() || [VERTICES, FACES, &["seed"]].iter().any(|part| object.has(part))
    };
    // One broken object has a fault to point at. Many, and no sound one, are another format's braces.
    ensure!(
        objects.len() == 1 || objects.iter().any(|entry| entry.value.as_ref().is_ok_and(is_known)),
        Unsupported: "the format is not recognised: expected {expected}"
    );
    let entry =
        |Entry { name, value }: Entry<Object>| Entry { name, value: value.and_then(|object| read(&object)) };
    Ok(objects.into_iter().map(entry).collect())
}
