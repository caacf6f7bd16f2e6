//! Prints a diff as text, as CSV or as JSON.

use super::output::{self, Output, counted, row, stream};
use crate::store::diff::{Change, Diff, FieldChange, Unshared};
use crate::store::table::{CsvWriter, Row, spelt};
use rollatlas_core::error::Result;
use rollatlas_core::roll::{Class, Verdict};
use serde::{Deserialize, Serialize};
use std::io::Write;

fn word(verdict: Option<Verdict>) -> String {
    verdict.map_or("missing".into(), |verdict| verdict.to_string())
}

/// A title and the first `limit` of `count` rows, if there are any.
fn section(
    out: &mut Output,
    title: &str,
    rows: impl Iterator<Item = Vec<String>>,
    count: usize,
    limit: usize,
) -> Result<()> {
    if count > 0 {
        writeln!(out, "\n{title}")?;
        let indented: Vec<_> = rows.take(limit).map(|cells| [row([""]), cells].concat()).collect();
        output::table(out, &indented)?;
    }
    if count > limit {
        writeln!(out, "  and {} more; --limit, --csv or --json shows them", count - limit)?;
    }
    Ok(())
}

pub fn as_text(out: &mut Output, diff: &Diff, limit: usize) -> Result<()> {
    let changed = diff.change_count() as usize;
    let finding = if diff.is_same() {
        "no differences".into()
    } else {
        format!("{changed} changed class or stability")
    };
    writeln!(out, "{} compared: {finding}", counted(diff.compared, "pair"))?;
    for (&(old, new), pairs) in &diff.transitions {
        writeln!(out, "  {} → {}: {pairs}", word(old), word(new))?;
    }
    let pair_row =
        |Change { solid, tiling, old, new }| row([solid, tiling, &format!("{} → {}", word(old), word(new))]);
    section(out, "Changed pairs", diff.changes().map(pair_row), changed, limit)?;

    for (what, changes) in [("bases", &diff.bases), ("properties", &diff.properties)] {
        let Some(changes) = changes else {
            writeln!(out, "{what} are not compared: that takes two run folders which store them")?;
            continue;
        };
        let rows = changes.iter().map(|FieldChange { solid, tiling, field, old, new }| {
            row([solid, tiling, *field, &format!("{old} → {new}")])
        });
        section(out, &format!("Changed {what}: {}", changes.len()), rows, changes.len(), limit)?;
    }
    if !diff.uncompared.is_empty() {
        writeln!(out, "not compared, because a side lacks the column: {}", diff.uncompared.join(", "))?;
    }

    let Unshared { added_solids, removed_solids, added_tilings, removed_tilings } = &diff.unshared;
    for (ids, noun, change) in [
        (added_solids, "solid", "added"),
        (removed_solids, "solid", "removed"),
        (added_tilings, "tiling", "added"),
        (removed_tilings, "tiling", "removed"),
    ] {
        let title = format!("{} {change}", counted(ids.len(), noun));
        section(out, &title, ids.iter().map(|id| row([id])), ids.len(), limit)?;
    }
    Ok(())
}

#[derive(Default, Serialize, Deserialize)]
struct DifferenceRow<'a> {
    change: &'a str,
    solid: &'a str,
    tiling: &'a str,
    field: &'a str,
    old: &'a str,
    new: &'a str,
}

impl Row for DifferenceRow<'_> {
    type Of<'a> = DifferenceRow<'a>;
    const REQUIRED: &'static [&'static str] = &[];
}

pub fn as_csv(out: &mut Output, diff: &Diff) -> Result<()> {
    let mut csv = CsvWriter::new(out);
    csv.header(&DifferenceRow::columns())?;
    let mut write = |row: DifferenceRow| csv.write_inert(spelt(&row)?.iter().map(|(_, value)| value));
    for Change { solid, tiling, old, new } in diff.changes() {
        write(DifferenceRow {
            change: "changed",
            solid,
            tiling,
            field: "verdict",
            old: &word(old),
            new: &word(new),
        })?;
    }
    for FieldChange { solid, tiling, field, old, new } in diff.field_changes() {
        write(DifferenceRow { change: "changed", solid, tiling, field, old, new })?;
    }
    let Unshared { added_solids, removed_solids, added_tilings, removed_tilings } = &diff.unshared;
    for (change, solids) in [("added", added_solids), ("removed", removed_solids)] {
        for solid in solids {
            write(DifferenceRow { change, solid, field: "solid", ..DifferenceRow::default() })?;
        }
    }
    for (change, tilings) in [("added", added_tilings), ("removed", removed_tilings)] {
        for tiling in tilings {
            write(DifferenceRow { change, tiling, field: "tiling", ..DifferenceRow::default() })?;
        }
    }
    csv.finish().map(drop)
}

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
}

pub fn as_json(out: &mut Output, diff: &Diff) -> Result<()> {
    let transitions = diff.transitions.iter().map(|(&(old, new), &pairs)| TransitionJson {
        old: side(old),
        new: side(new),
        pairs,
    });
    let changes = diff.changes().map(|Change { solid, tiling, old, new }| ChangeJson {
        solid,
        tiling,
        old: side(old),
        new: side(new),
    });
    let json = DiffJson {
        same: diff.is_same(),
        compared: diff.compared,
        transitions: transitions.collect(),
        unshared: &diff.unshared,
        changed: stream(changes),
        bases: &diff.bases,
        properties: &diff.properties,
        uncompared: &diff.uncompared,
    };
    output::json(out, &json)
}
