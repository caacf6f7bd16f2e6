//! Ids, names and selections: which solid or tiling a word means.

mod census;
mod embedded;
mod find;
mod irregular_solids;
mod laves;
mod names;
mod namesakes;
mod recognise;
mod solids;
mod tilings;

#[cfg(test)]
mod tests;

pub use census::{Census, NamedForm};
pub use embedded::thesis_tilings;
pub use find::is_path;
pub use irregular_solids::catalan_solids;
pub use laves::{laves_tilings, shaped_floor, stored_floor};
pub use names::{Names, named_solid, named_tiling, parse_vertex_types, unknown_solid, unknown_tiling};
pub use namesakes::{Identified, is_nameless, tell_apart};
pub use recognise::{shaped_solid, solid_of_form, stored_solid};
pub use solids::{Family, identify_solid, in_table_order, solid_order, solids, thesis_solids};
pub use tilings::{
    LABELLED_K, enumerated, full_name, in_catalog_hand, labelled_tilings, parts_of_k, thesis_name, tiling,
    tiling_id,
};

/// Tilings up to this k are embedded, so that the main job need not enumerate.
pub const EMBEDDED_K: u32 = 3;

/// The solid that has just this id, and not another name.
pub fn solid_with_id(id: &str) -> Option<crate::solid::Solid> {
    let known = solids().iter().find(|solid| solid.id == id).cloned();
    known.or_else(|| named_solid(id).ok()?.filter(|solid| solid.id == id))
}

/// Identifies the catalog's solids and labels in a run's manifest.
pub fn digest() -> String {
    let forms = solids().iter().map(|solid| format!("{},{}\n", solid.id, solid.form()));
    let labels = embedded::LABELS.lines().map(|line| format!("{line}\n"));
    format!("{:016x}", crate::map::digest(&forms.chain(labels).collect::<String>()))
}
