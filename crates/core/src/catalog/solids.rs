//! The catalog's solids, and the recognition of any other.
//!
//! By the theorem of Johnson and Zalgaller a convex solid with regular faces is one of the
//! catalog's, a prism or an antiprism. So recognising its faces is all that an import needs.

use super::embedded;
use crate::error::{Error, ErrorKind, Result, fault};
use crate::limits;
use crate::map::Map;
use crate::solid::{self, Solid};
use rayon::prelude::*;
use std::sync::OnceLock;

/// All 129, in the order of the tables.
pub fn solids() -> &'static [Solid] {
    static SOLIDS: OnceLock<Vec<Solid>> = OnceLock::new();
    let load = |(id, name): (String, String)| embedded::solid(&id, &name);
    // Loaded before the lock is taken: a thread that waits for rayon may be handed work that asks again.
    SOLIDS.get().unwrap_or_else(|| {
        let loaded = solid::names().into_par_iter().map(load).collect::<Option<_>>();
        SOLIDS.get_or_init(|| loaded.expect("data/ holds the constructed solids"))
    })
}

/// The thesis's 122: all but the mirror images.
pub fn thesis_solids() -> impl Iterator<Item = &'static Solid> {
    solids().iter().filter(|solid| !solid.id.ends_with("_mirror"))
}

/// The kinds of convex solid.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Family {
    /// The five regular solids.
    Platonic,
    /// The thirteen other uniform ones that are no prism or antiprism.
    Archimedean,
    /// With its number in Johnson's list.
    Johnson(usize),
    /// A prism or an antiprism.
    Prismatic,
    /// Not all its faces are regular.
    Irregular,
}

impl Family {
    /// A mirror image is of its original's family.
    pub fn of(solid: &Solid) -> Family {
        let original = solid.id.trim_end_matches("_mirror");
        match solids().iter().position(|listed| listed.id == original) {
            Some(0..5) => Family::Platonic,
            Some(5..18) => Family::Archimedean,
            Some(place @ 18..110) => Family::Johnson(place - 17),
            _ if solid.is_regular() => Family::Prismatic,
            _ => Family::Irregular,
        }
    }
}

/// Sorts ids as tables do: the catalog's first, then other prisms and antiprisms by order, and then
/// the irregular solids, family by family.
pub fn solid_order(id: &str) -> impl Ord + use<> {
    (
        solids().iter().position(|solid| solid.id == id).unwrap_or(usize::MAX),
        ["prism_", "antiprism_", "bipyramid_", "trapezohedron_", "box_", "solid_"]
            .iter()
            .position(|family| id.starts_with(family))
            .map_or(3, |place| 2 * place),
        id.len(),
        id.to_string(),
    )
}

/// The solids in the order of the tables, each once.
pub fn in_table_order(mut solids: Vec<Solid>) -> Vec<Solid> {
    super::tell_apart(&mut solids);
    solids.sort_by_cached_key(|solid| solid_order(&solid.id));
    solids.dedup_by(|a, b| a.id == b.id);
    solids
}

fn in_catalog(canonical: &Map) -> Option<Solid> {
    solids().iter().find(|solid| solid.map == *canonical).cloned()
}

/// A prism or antiprism, under its catalog id if it has one.
pub fn prismatic(sides: usize, anti: bool) -> Result<Solid> {
    let limit = limits::PRISM_ORDER;
    if !(3..=limit).contains(&sides) {
        let kind = if sides > limit { ErrorKind::TooLarge } else { ErrorKind::OutOfRange };
        let cause = format!("the base of a prism or antiprism may have 3 to {limit} sides, not {sides}");
        return Err(Error::new(kind, cause));
    }
    let solid = solid::prismatic(sides, anti)?;
    Ok(in_catalog(&solid.map).unwrap_or(solid))
}

/// The solid with these faces, which must be connected.
pub fn identify_solid(map: &Map) -> Result<Solid> {
    let faces = map.face_count();
    let base = map.faces().map(|face| map.sides(face)).max().unwrap_or(0);
    let prismatic = (faces == base + 2 || faces == 2 * base + 2)
        .then(|| prismatic(base, faces > base + 2))
        .transpose()?;
    let mut candidates = solids()
        .iter()
        .chain(&prismatic)
        .filter(|solid| solid.map.dart_count() == map.dart_count())
        .peekable();
    let canonical = candidates.peek().map(|_| map.canonical().0);
    let known = candidates.find(|solid| Some(&solid.map) == canonical.as_ref());
    known.cloned().ok_or_else(|| {
        fault!(NotConvex: "no convex solid with regular faces has these {faces} faces in this arrangement")
    })
}

pub fn mirror(solid: Solid) -> Solid {
    let other =
        solid.id.strip_suffix("_mirror").map_or_else(|| format!("{}_mirror", solid.id), str::to_string);
    let family = if solid.is_regular() { solids() } else { super::catalan_solids() };
    family.iter().find(|solid| solid.id == other).cloned().unwrap_or(solid)
}
