//! A diff for the terminal.

use super::prose::{Section, breakdown, finding, notes, sections};
use super::{Report, word};
use crate::cli::output::{self, Output, row};
use indicatif::HumanCount;
use rollatlas_core::error::{Result, printable};
use std::io::Write;

/// An indented row, in which an old and a new value share a column.
fn line(cells: Vec<String>) -> Vec<String> {
    match cells.as_slice() {
        [names @ .., old, new] => [&row([""]), names, &[format!("{old} → {new}")]].concat(),
        _ => [row([""]), cells].concat(),
    }
}

pub fn as_text(out: &mut Output, report: &Report, limit: usize) -> Result<()> {
    let diff = report.diff;
    writeln!(out, "{}", finding(diff))?;
    for (&(old, new), pairs) in &diff.transitions {
        writeln!(out, "  {} → {}: {pairs}", word(old), word(new))?;
    }
    for note in breakdown(report, printable).into_iter().chain(notes(diff)) {
        writeln!(out, "{note}")?;
    }
    for Section { title, count, rows, .. } in sections(diff) {
        writeln!(out, "\n{title}")?;
        output::table(out, &rows.take(limit).map(line).collect::<Vec<_>>())?;
        if count > limit as u64 {
            writeln!(out, "  and {} more; --limit, --csv or --json shows them", count - limit as u64)?;
        }
    }

    let tallies = report.tallies();
    if !tallies.is_empty() {
        writeln!(out)?;
    }
    for (fails, label) in [(true, "Failing"), (false, "Allowed by --fail-on")] {
        let alike = tallies.iter().filter(|tally| tally.fails == fails);
        let kinds: Vec<_> =
            alike.map(|tally| format!("{} ({})", tally.kind, HumanCount(tally.differences))).collect();
        if !kinds.is_empty() {
            writeln!(out, "{label}: {}", kinds.join(", "))?;
        }
    }
    Ok(())
}
