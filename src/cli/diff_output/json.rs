//! A diff as JSON. The changed pairs are written as they are found.

use super::{KindCount, Report};
use crate::cli::output::{self, Output, stream};
use crate::store::diff::{FieldChange, Kind, LeftOut, Unshared};
use indexmap::IndexMap;
use rollatlas_core::error::Result;
use rollatlas_core::roll::{Class, Rule, Verdict};
use serde::Serialize;

#[derive(Serialize)]
struct VerdictJson {
    class: Class,
    stable: Option<bool>,
}

fn side(verdict: Option<Verdict>) -> Option<VerdictJson> {
    verdict.map(|verdict| VerdictJson { class: verdict.class(), stable: verdict.stable() })
}

#[derive(Serialize)]
struct TransitionJson {
    old: Option<VerdictJson>,
    new: Option<VerdictJson>,
    pairs: u64,
}

#[derive(Serialize)]
struct ChangeJson<'a> {
    solid: &'a str,
    tiling: &'a str,
    old: Option<VerdictJson>,
    new: Option<VerdictJson>,
    kind: Kind,
}

#[derive(Serialize)]
struct DiffJson<'a, Changes> {
    same: bool,
    compared: u64,
    transitions: Vec<TransitionJson>,
    #[serde(flatten)]
    unshared: &'a Unshared,
    changed: Changes,
    bases: &'a Option<Vec<FieldChange>>,
    properties: &'a Option<Vec<FieldChange>>,
    uncompared: &'a [&'static str],
    fails: bool,
    kinds: Vec<KindCount>,
    left_out: Option<LeftOut>,
    by_column: IndexMap<&'a str, u64>,
    by_solid: IndexMap<&'a str, u64>,
    /// The old and the new.
    #[serde(skip_serializing_if = "Option::is_none")]
    fits: Option<[Rule; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    made_by: Option<[String; 2]>,
}

pub fn as_json(out: &mut Output, report: &Report) -> Result<()> {
    let diff = report.diff;
    let transitions = diff.transitions.iter().map(|(&(old, new), &pairs)| TransitionJson {
        old: side(old),
        new: side(new),
        pairs,
    });
    let changes = diff.changes().map(|change| ChangeJson {
        solid: change.solid,
        tiling: change.tiling,
        old: side(change.old),
        new: side(change.new),
        kind: change.kind(),
    });
    let [by_column, by_solid] = report.counts();
    let json = DiffJson {
        same: diff.is_same(),
        compared: diff.compared,
        transitions: transitions.collect(),
        unshared: &diff.unshared,
        changed: stream(changes),
        bases: &diff.fields.bases,
        properties: &diff.fields.properties,
        uncompared: &diff.fields.uncompared,
        fails: report.fails(),
        kinds: report.tallies(),
        left_out: diff.left_out,
        by_column,
        by_solid,
        fits: diff.fits(),
        made_by: diff.makers(),
    };
    output::json(out, &json)
}
