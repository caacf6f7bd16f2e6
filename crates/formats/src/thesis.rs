//! The dictionaries of Baes's program (thesis, sections 4.1 and 4.2).
//!
//! The thesis calls both kinds clockwise. What its program relies on is that face and tile run
//! the same way on the table, so a solid's lists are read as clockwise from outside and a
//! tiling's as counter-clockwise from above.

use super::literal::{self, Object};
use super::native::first_darts;
use rollatlas_core::error::{Error, ErrorKind, Locate, Result, ensure};
use rollatlas_core::map::{Dart, Map};
use rollatlas_core::tiling::Symbol;
use rustc_hash::FxHashMap;
use serde_json::Value;

/// A polygon's key and, for each side, the neighbour's key and the link's number.
type Polygon = (i32, Vec<(i32, i32)>);

fn polygons(
    object: &Object,
    kind: &str,
    link: impl Fn(&Value) -> Result<(i32, i32)>,
) -> Result<Vec<Polygon>> {
    let polygon = |(key, sides): (&String, &Value)| {
        let read = || -> Result<Polygon> {
            Ok((
                literal::integer(&key.as_str().into())?,
                literal::list(sides)?.iter().map(&link).collect::<Result<_>>()?,
            ))
        };
        read().at(|| format!("{kind} {key}"))
    };
    object.0.iter().map(polygon).collect()
}

/// Pairs each side with the one that names it back, by the opposite number if there is one and
/// else by the same. A side that finds only itself is glued to itself by a half-turn. `misfit` is the
/// kind of error for sides that do not pair up.
fn glue(polygons: &[Polygon], kind: &str, misfit: ErrorKind) -> Result<Map> {
    let sizes: Vec<usize> = polygons.iter().map(|(_, sides)| sides.len()).collect();
    first_darts(&sizes, |i| format!("{kind} {}", polygons[i].0))?;
    let sides = || {
        polygons
            .iter()
            .flat_map(|(polygon, sides)| sides.iter().map(move |&(other, link)| (*polygon, other, link)))
    };
    let mut named: FxHashMap<(i32, i32, i32), Vec<Dart>> = FxHashMap::default();
    for (dart, side) in (0..).zip(sides()) {
        named.entry(side).or_default().push(Dart(dart));
    }
    let twin = |(dart, (polygon, other, link)): (u32, (i32, i32, i32))| {
        let back = named.get(&(other, polygon, -link)).or_else(|| named.get(&(other, polygon, link)));
        match back.map(Vec::as_slice) {
            Some(&[only]) => Ok(only),
            Some(&[a, b]) if a.0 == dart || b.0 == dart => Ok(Dart(a.0 + b.0 - dart)),
            Some(_) => Err(Error::new(
                misfit,
                format!("{kind} {other} names {kind} {polygon} more than once in the same way"),
            )),
            None => Err(Error::new(
                misfit,
                format!(
                    "{kind} {polygon} has an unpaired side: it names {kind} {other}, which does not name it back"
                ),
            )),
        }
    };
    let map = Map::new(sizes, (0..).zip(sides()).map(twin).collect::<Result<_>>()?);
    for (dart, (polygon, other, _)) in map.darts().zip(sides()) {
        if map.twin(map.twin(dart)) != dart {
            return Err(Error::new(
                misfit,
                format!("{kind} {polygon} has an unpaired side towards {kind} {other}"),
            ));
        }
    }
    Ok(map)
}

pub fn read_solid(object: &Object) -> Result<Map> {
    let mut faces = polygons(object, "face", |neighbour| Ok((literal::integer(neighbour)?, 0)))?;
    for (_, sides) in &mut faces {
        sides.reverse();
    }
    let map = glue(&faces, "face", ErrorKind::NotConvex)?;
    ensure!(map.rooted(Dart(0)).1.len() == map.dart_count(), NotConvex: "the faces form more than one surface");
    Ok(map)
}

pub fn read_tiling(object: &Object) -> Result<Symbol> {
    let cells = polygons(object, "cell", |side| {
        literal::tuple(side, literal::integer).map(|[cell, link]| (cell, link))
    })?;
    Symbol::of_map(&glue(&cells, "cell", ErrorKind::NotATiling)?, true, |i| format!("cell {}", cells[i].0))
}
