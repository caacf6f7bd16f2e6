//! Tilings' ids: the published label where there is one, and else the digest of the canonical form.

use super::embedded::{self, thesis_tilings};
use super::laves::as_laves;
use super::namesakes::DigestId;
use crate::error::Result;
use crate::limits;
use crate::stop::Stop;
use crate::tiling::enumerate::{Branch, PUBLISHED_COUNTS, branches};
use crate::tiling::{Form, Hand, Tiling};
use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// The highest k with published labels.
pub const LABELLED_K: u32 = 4;

/// A row of `data/labels.csv`.
#[derive(Deserialize)]
struct Label {
    /// In hexadecimal.
    digest: String,
    label: String,
    /// The hand that the label means.
    hand: Hand,
}

/// The published labels, by digest.
static LABELS: LazyLock<FxHashMap<u64, Label>> = LazyLock::new(|| {
    let mut labels = FxHashMap::default();
    for row in csv::Reader::from_reader(embedded::LABELS.as_bytes()).deserialize() {
        let row: Label = row.expect("data/labels.csv is well formed");
        let digest = u64::from_str_radix(&row.digest, 16).expect("a digest is hexadecimal");
        labels.insert(digest, row);
    }
    labels
});

fn is_mirrored(form: &Form) -> bool {
    if let Some((laves, _)) = as_laves(form) {
        return form.hand != laves.hand;
    }
    let label_means_greater = LABELS.get(&form.digest).is_some_and(|label| label.hand == Hand::Greater);
    (form.hand == Hand::Greater) != label_means_greater
}

/// The hand whose id has no `_mirror`.
pub fn in_catalog_hand(form: Form) -> Form {
    if is_mirrored(&form) { form.mirror() } else { form }
}

/// The published label, or else k and the digest; with `_mirror` for the other hand.
pub fn tiling_id(form: &Form) -> String {
    let suffix = if is_mirrored(form) { "_mirror" } else { "" };
    match LABELS.get(&form.digest) {
        Some(Label { label, .. }) => format!("{label}{suffix}"),
        None if !form.is_regular() => match as_laves(form) {
            Some((_, uniform)) => format!("{}_dual{suffix}", tiling_id(uniform)),
            None => {
                let fine_digest = form.floor.as_ref().and_then(|floor| floor.fine_digest);
                DigestId { digest: form.digest, fine_digest, is_mirror: is_mirrored(form) }.spelt("floor")
            }
        },
        None => format!("{}u-{:016x}{suffix}", form.vertex_types.len(), form.digest),
    }
}

/// Unrolls a form, and gives it its id.
pub fn tiling(form: Form) -> Tiling {
    Tiling::new(tiling_id(&form), form)
}

/// Every tiling with k ≤ `max_k` and its id, in the order of the tables.
pub fn enumerated(max_k: u32) -> Vec<(String, Form)> {
    enumerated_until(max_k, &Stop::default()).expect("nobody can ask it to stop")
}

/// Every tiling with k ≤ `max_k` and its id, or an error if it is stopped. The branches that have begun are finished.
pub fn enumerated_until(max_k: u32, stop: &Stop) -> Result<Vec<(String, Form)>> {
    let wanted = branches(max_k).into_par_iter().filter(|_| !stop.is_requested());
    let forms = wanted.flat_map_iter(|branch: Branch| branch.forms()).map(in_catalog_hand);
    let mut all: Vec<_> = forms.map(|form| (tiling_id(&form), form)).collect();
    stop.check()?;
    all.sort_by(|a, b| (a.1.vertex_types.len(), &a.0).cmp(&(b.1.vertex_types.len(), &b.0)));
    Ok(all)
}

/// The 131 tilings with published labels.
pub fn labelled_tilings() -> Vec<(String, Form)> {
    enumerated(LABELLED_K).into_iter().filter(|(_, form)| LABELS.contains_key(&form.digest)).collect()
}

/// The thesis's tilings with these vertex types, in the order of their subscripts.
pub fn thesis_namesakes(form: &Form) -> impl Iterator<Item = &'static Form> {
    thesis_tilings().iter().filter(|other| form.is_regular() && other.vertex_types == form.vertex_types)
}

/// The distinct vertex types, with the thesis's subscript where it needs one: `(3^6;3^3.4^2)_1`.
pub fn thesis_name(form: &Form) -> String {
    if !form.is_regular() {
        return as_laves(form).map_or_else(
            || format!("irregular {}", form.name()),
            |(_, uniform)| format!("V{}", uniform.name()),
        );
    }
    match thesis_namesakes(form).position(|other| other.digest == form.digest) {
        Some(i) if thesis_namesakes(form).count() > 1 => format!("({})_{}", form.name(), i + 1),
        _ => form.name(),
    }
}

/// The name as users type it: like [`thesis_name`], but with a type repeated for each of its orbits.
pub fn full_name(form: &Form) -> String {
    if !form.is_regular()
        || thesis_namesakes(form).next().is_some()
        || form.vertex_types.len() > limits::NAMED_K
    {
        return thesis_name(form);
    }
    form.vertex_types.iter().map(ToString::to_string).collect::<Vec<_>>().join(";")
}

/// For each k of which these ids have some regular tilings and not all, how many, as in `39 of 151`.
pub fn parts_of_k(ids: &[String]) -> BTreeMap<u32, String> {
    let regular =
        ids.iter().filter(|id| !id.contains("_dual")).map(|id| id.trim_end_matches("_mirror")).unique();
    let counts = regular.filter_map(|id| id.split_once('u')?.0.parse::<u32>().ok()).counts();
    let part = |(k, count): (u32, usize)| match PUBLISHED_COUNTS.get(k as usize - 1) {
        Some(&all) => (count < all as usize).then(|| (k, format!("{count} of {all}"))),
        None => Some((k, format!("{count} of many"))),
    };
    counts.into_iter().filter(|&(k, _)| k > 0).filter_map(part).collect()
}
