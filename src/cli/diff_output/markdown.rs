//! A diff as a comment on a pull request, in GitHub's Markdown.
//!
//! GitHub refuses a comment of more than 65,536 characters. This one stays under 40,000 bytes: it has
//! at most ten lists of [`LIST_BYTES`], 72 transitions and two lines of counts.

use super::prose::{Section, breakdown, finding, notes, sections};
use super::{KindCount, Report, word};
use crate::cli::output::Output;
use indicatif::HumanCount;
use rollatlas_core::error::{Result, printable};
use rollatlas_draw::markup::{markdown_head, markdown_row};
use rollatlas_draw::names::capitalised;
use std::io::Write;

/// The room for the rows of one list.
const LIST_BYTES: usize = 2_800;
/// Longer ids and values are cut, so that any one row fits in a list.
const CELL_CHARACTERS: usize = 80;

/// Text as code, where it is no markup, link or mention.
fn code(text: &str) -> String {
    let mut text = printable(text);
    if let Some((end, _)) = text.char_indices().nth(CELL_CHARACTERS) {
        text.replace_range(end.., "…");
    }
    if text.is_empty() {
        return text;
    }
    if !text.contains(['`', '|']) {
        return format!("`{text}`");
    }
    // These two would end the code span or the cell, which a character reference never does.
    let inert = |c: char| if c.is_ascii_punctuation() { format!("&#{};", c as u32) } else { c.into() };
    format!("<code>{}</code>", text.chars().map(inert).collect::<String>())
}

fn outcome(fails: bool) -> &'static str {
    if fails { "fails" } else { "allowed" }
}

fn list(out: &mut Output, section: Section, fails: bool, limit: usize) -> Result<()> {
    let Section { title, count, columns, rows, .. } = section;
    let open = if fails { " open" } else { "" };
    writeln!(out, "\n<details{open}><summary>{title} ({})</summary>\n", outcome(fails))?;
    write!(out, "{}", markdown_head(columns))?;
    let mut bytes = 0;
    let mut unlisted = count;
    for cells in rows.take(limit) {
        let line = markdown_row(cells.iter().map(|cell| code(cell)));
        bytes += line.len();
        if bytes > LIST_BYTES {
            break;
        }
        out.write_all(line.as_bytes())?;
        unlisted -= 1;
    }
    if unlisted > 0 {
        writeln!(out, "\nand {} more; `--csv` or `--json` shows them", HumanCount(unlisted))?;
    }
    Ok(writeln!(out, "\n</details>")?)
}

pub fn as_markdown(out: &mut Output, report: &Report, limit: usize) -> Result<()> {
    let diff = report.diff;
    writeln!(out, "### rollatlas diff {}\n", if report.fails() { "fails" } else { "passes" })?;
    writeln!(out, "{}.", finding(diff))?;
    for line in breakdown(report, code) {
        writeln!(out, "\n{}.", capitalised(&line))?;
    }

    let tallies = report.tallies();
    if !tallies.is_empty() {
        writeln!(out, "\n| kind | differences | outcome |\n| --- | ---: | --- |")?;
    }
    for KindCount { kind, differences, fails } in tallies {
        let stress = if fails { "**" } else { "" };
        writeln!(out, "| {kind} | {} | {stress}{}{stress} |", HumanCount(differences), outcome(fails))?;
    }
    if !diff.transitions.is_empty() {
        writeln!(out, "\n| old | new | pairs |\n| --- | --- | ---: |")?;
    }
    for (&(old, new), &pairs) in &diff.transitions {
        writeln!(out, "| {} | {} | {} |", word(old), word(new), HumanCount(pairs))?;
    }
    for section in sections(diff) {
        let fails = report.fails_on(section.kind);
        list(out, section, fails, limit)?;
    }

    let notes = notes(diff);
    if !notes.is_empty() {
        writeln!(out)?;
    }
    for note in notes {
        writeln!(out, "- {note}")?;
    }
    Ok(())
}
