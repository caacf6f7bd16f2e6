//! `diff`.

use super::Status;
use super::output::{self, Output, counted, row, stream};
use crate::figures;
use crate::store::diff::{Diff, FieldChange};
use clap::Args;
use rollatlas_core::error::Result;
use rollatlas_core::formats::text::inert;
use rollatlas_core::roll::Verdict;
use serde::Serialize;
use serde_json::{Value, json};
use std::io::Write;
use std::path::PathBuf;

/// Compare two runs: verdicts, symmetry bases and properties
///
/// Exits 0 if they are the same, 1 if they differ and 2 on trouble.
#[derive(Args)]
pub struct DiffCommand {
    /// A run folder or a CSV file of pairs
    old: PathBuf,
    /// A run folder or a CSV file of pairs
    new: PathBuf,
    /// Print every difference as JSON
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print every difference as CSV
    #[arg(long)]
    csv: bool,
    /// Also draw the matrix with the changed cells marked: .svg, .png or .pdf
    #[arg(long, value_name = "FILE")]
    figure: Option<PathBuf>,
    /// Name at most this many differences of each kind in the text
    #[arg(long, value_name = "N", default_value_t = 50)]
    limit: usize,
}

fn word(verdict: Option<Verdict>) -> String {
    verdict.map_or("missing".into(), |verdict| verdict.to_string())
}

impl DiffCommand {
    pub(super) fn run(self, out: &mut Output) -> Result<Status> {
        let diff = Diff::new(&self.old, &self.new)?;
        if let Some(path) = &self.figure {
            output::save(&figures::diff_matrix(&diff), path)?;
        }
        match (self.json, self.csv) {
            (true, _) => as_json(out, &diff)?,
            (_, true) => as_csv(out, &diff)?,
            _ => as_text(out, &diff, self.limit)?,
        }
        Ok(if diff.is_same() { Status::Done } else { Status::Different })
    }
}

fn as_text(out: &mut Output, diff: &Diff, limit: usize) -> Result<()> {
    let section = |out: &mut Output,
                   title: String,
                   rows: &mut dyn Iterator<Item = Vec<String>>,
                   count: usize|
     -> Result<()> {
        if count > 0 {
            writeln!(out, "\n{title}")?;
            output::table(
                out,
                &rows.take(limit).map(|cells| [row([""]), cells].concat()).collect::<Vec<_>>(),
            )?;
        }
        if count > limit {
            writeln!(out, "  and {} more; --limit, --csv or --json shows them", count - limit)?;
        }
        Ok(())
    };
    let changed = diff.transitions.values().sum::<u64>() as usize;
    let verdict = if diff.is_same() {
        "no differences".into()
    } else {
        format!("{changed} changed class or stability")
    };
    writeln!(out, "{} compared: {verdict}", counted(diff.compared, "pair"))?;
    for (&(old, new), pairs) in &diff.transitions {
        writeln!(out, "  {} → {}: {pairs}", word(old), word(new))?;
    }
    let mut pairs = diff
        .changes()
        .map(|pair| row([pair.solid, pair.tiling, &format!("{} → {}", word(pair.old), word(pair.new))]));
    section(out, "Changed pairs".into(), &mut pairs, changed)?;
    for (what, changes) in [("bases", &diff.bases), ("properties", &diff.properties)] {
        let Some(changes) = changes else {
            writeln!(out, "{what} are not compared: a side does not store them")?;
            continue;
        };
        let mut rows =
            changes.iter().map(|c| row([&c.solid, &c.tiling, c.field, &format!("{} → {}", c.old, c.new)]));
        section(out, format!("Changed {what}: {}", changes.len()), &mut rows, changes.len())?;
    }
    for (change, kind, ids) in diff.unshared() {
        section(
            out,
            format!("{} {change}", counted(ids.len(), kind)),
            &mut ids.iter().map(|id| row([id])),
            ids.len(),
        )?;
    }
    Ok(())
}

fn as_csv(out: &mut Output, diff: &Diff) -> Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    let mut write = |fields: [&str; 6]| csv.write_record(fields.map(inert));
    write(["change", "solid", "tiling", "field", "old", "new"])?;
    for pair in diff.changes() {
        write(["changed", pair.solid, pair.tiling, "verdict", &word(pair.old), &word(pair.new)])?;
    }
    for FieldChange { solid, tiling, field, old, new } in diff.bases.iter().chain(&diff.properties).flatten()
    {
        write(["changed", solid, tiling, field, old, new])?;
    }
    for (change, kind, ids) in diff.unshared() {
        for id in ids {
            let (solid, tiling) = if kind == "solid" { (id, "") } else { ("", id) };
            write([change, solid, tiling, kind, "", ""])?;
        }
    }
    Ok(csv.flush()?)
}

fn as_json(out: &mut Output, diff: &Diff) -> Result<()> {
    #[derive(Serialize)]
    struct Report<'a, Changes> {
        #[serde(flatten)]
        head: Value,
        changed: Changes,
        bases: &'a Option<Vec<FieldChange>>,
        properties: &'a Option<Vec<FieldChange>>,
    }
    let side = |verdict: Option<Verdict>| {
        verdict.map(|verdict| json!({"class": verdict.class(), "stable": verdict.stable()}))
    };
    let transitions = diff
        .transitions
        .iter()
        .map(|(&(old, new), pairs)| json!({"old": side(old), "new": side(new), "pairs": pairs}));
    let mut head = json!({"same": diff.is_same(), "compared": diff.compared, "transitions": transitions.collect::<Vec<_>>()});
    for (change, kind, ids) in diff.unshared() {
        head[format!("{change}_{kind}s")] = ids.into();
    }
    let changes = diff
        .changes()
        .map(|c| json!({"solid": c.solid, "tiling": c.tiling, "old": side(c.old), "new": side(c.new)}));
    output::json(
        out,
        &Report { head, changed: stream(changes), bases: &diff.bases, properties: &diff.properties },
    )
}
