//! One reader or writer for each file format. A file's content, not its name, says which it is.
//!
//! Readers of solids end in [`mesh`] or in [`Surface::glue`](crate::solid::Surface::glue), and
//! readers of tilings in [`Symbol::new`]: that is where the checks are.

mod dialect;
pub mod dsymbol;
pub mod evidence;
mod galebach;
pub mod literal;
mod mesh;
pub mod native;
pub mod obj;
pub mod off;
mod stl;
pub mod tes;
pub mod text;
mod thesis;
mod vrml;

#[cfg(test)]
mod tests;

use crate::error::{Result, ensure, fault};
use crate::map::Map;
use crate::tiling::Symbol;
use literal::Object;
use std::path::Path;

/// One of the solids or tilings in a file. A bad entry does not spoil the others.
pub struct Entry<T> {
    /// What the file calls it; may be empty.
    pub name: String,
    pub value: Result<T>,
}

/// A tiling as read. Delaney-Dress symbols do not say which hand they mean.
pub struct ReadTiling {
    pub symbol: Symbol,
    pub has_hand: bool,
}

/// The faces of each solid in a file, counter-clockwise from outside.
pub fn read_solids(path: &Path) -> Result<Vec<Entry<Map>>> {
    parse_solids(&text::read_bytes(path)?).map_err(|error| error.in_file(path))
}

pub fn read_tilings(path: &Path) -> Result<Vec<Entry<ReadTiling>>> {
    parse_tilings(&text::read_bytes(path)?).map_err(|error| error.in_file(path))
}

fn only<T>(value: Result<T>) -> Result<Vec<Entry<T>>> {
    Ok(vec![Entry { name: String::new(), value: Ok(value?) }])
}

fn parse_solids(bytes: &[u8]) -> Result<Vec<Entry<Map>>> {
    if stl::is_binary(bytes) {
        return only(stl::read_binary(bytes)?.into_map());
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
        return entries(&text, "a solid in OFF, OBJ, STL, VRML, JSON or as a dictionary", |object| {
            ensure!(object.get("cells").is_none(), Mistaken: "this is a tiling, where a solid is expected");
            if object.get("faces").is_some() || object.get("vertices").is_some() {
                return native::read_solid(object);
            }
            ensure!(object.is_numbered(), "a solid needs the key \"faces\" or \"vertices\"");
            thesis::read_solid(object)
        });
    };
    only(mesh?.into_map())
}

fn parse_tilings(bytes: &[u8]) -> Result<Vec<Entry<ReadTiling>>> {
    let text = text::decode(bytes)?;
    let handed = |symbol| ReadTiling { symbol, has_hand: true };
    let (_, first) = text::lines(&text).next().ok_or_else(|| fault!("the file is empty"))?;
    ensure!(
        off::after_keyword(first).is_none() || text.contains(['{', '<']),
        Mistaken: "this is a solid, where a tiling is expected"
    );
    let has_object = text::lines(&text).any(|(_, line)| line.contains('{'));
    if !has_object && text::lines(&text).any(|(_, line)| line.contains('<') && line.contains(':')) {
        Ok(dsymbol::read_all(&text))
    } else if tes::is_start(first) || !has_object && text.to_ascii_lowercase().contains("tile(") {
        only(tes::read(&text).map(handed))
    } else {
        entries(&text, "a tiling in JSON or .tes, a Delaney-Dress symbol or a dictionary", |object| {
            let symbol = if object.get("cells").is_some() {
                native::read_tiling(object)
            } else if ["seed", "t1", "t2"].iter().any(|key| object.get(key).is_some()) {
                galebach::read(object)
            } else {
                ensure!(object.get("faces").is_none(), Mistaken: "this is a solid, where a tiling is expected");
                ensure!(object.is_numbered(), "a tiling needs the key \"cells\"");
                thesis::read_tiling(object)
            };
            symbol.map(handed)
        })
    }
}

fn entries<T>(text: &str, expected: &str, read: impl Fn(&Object) -> Result<T>) -> Result<Vec<Entry<T>>> {
    let objects = literal::objects(text);
    let is_known = |object: &Object| {
        object.is_numbered()
            || ["faces", "vertices", "cells", "seed"].iter().any(|key| object.get(key).is_some())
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
