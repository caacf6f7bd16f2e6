//! What the text and the Markdown both say: lists of differences, and notes on what was not compared.

use super::{Report, word};
use crate::cli::output::{counted, row};
use crate::store::diff::{Change, Diff, FieldChange, Kind, LeftOut};
use indexmap::IndexMap;
use indicatif::HumanCount;

/// A list of differences of one kind. Its rows are made only as they are read.
pub struct Section<'a> {
    pub title: String,
    pub kind: Kind,
    pub count: u64,
    pub columns: &'static [&'static str],
    pub rows: Box<dyn Iterator<Item = Vec<String>> + 'a>,
}

fn of_pairs(diff: &Diff, kind: Kind) -> Section<'_> {
    let count = diff.change_count(kind);
    let changes = diff.changes().filter(move |change| change.kind() == kind);
    let cells = |Change { solid, tiling, old, new }| row([solid, tiling, &word(old), &word(new)]);
    Section {
        title: match kind {
            Kind::Class => format!("Changed pairs: {}", HumanCount(count)),
            _ => format!("{} {kind}", counted(count, "pair")),
        },
        kind,
        count,
        columns: &["solid", "tiling", "old", "new"],
        rows: Box::new(changes.map(cells)),
    }
}

fn of_fields(diff: &Diff, kind: Kind) -> Section<'_> {
    let count = diff.count(kind);
    let changes = diff.field_changes().filter(move |change| change.kind == kind);
    let cells = |FieldChange { solid, tiling, field, old, new, .. }: &FieldChange| {
        row([solid, tiling, *field, old, new])
    };
    Section {
        title: match kind {
            Kind::Class => format!("Changed answers: {}", HumanCount(count)),
            _ => format!("Changed {kind}: {}", HumanCount(count)),
        },
        kind,
        count,
        columns: &["solid", "tiling", "field", "old", "new"],
        rows: Box::new(changes.map(cells)),
    }
}

fn of_ids<'a>((kind, noun, ids): (Kind, &str, &'a [String])) -> Section<'a> {
    Section {
        title: format!("{} {kind}", counted(ids.len(), noun)),
        kind,
        count: ids.len() as u64,
        columns: &["id"],
        rows: Box::new(ids.iter().map(|id| row([id]))),
    }
}

/// At most ten, none of them empty.
pub fn sections(diff: &Diff) -> Vec<Section<'_>> {
    let mut sections =
        vec![if diff.is_of_settled() { of_fields(diff, Kind::Class) } else { of_pairs(diff, Kind::Class) }];
    sections.extend([Kind::Bases, Kind::Properties, Kind::Starts].map(|kind| of_fields(diff, kind)));
    sections.extend([Kind::Added, Kind::Removed].map(|kind| of_pairs(diff, kind)));
    sections.extend(diff.unshared.lists().map(of_ids));
    sections.retain(|section| section.count > 0);
    sections
}

/// As in `8,540 pairs compared: no differences`.
pub fn finding(diff: &Diff) -> String {
    let found = if diff.is_same() {
        "no differences".into()
    } else {
        let what = if diff.is_of_settled() { "their answer" } else { "class or stability" };
        format!("{} changed {what}", HumanCount(diff.count(Kind::Class)))
    };
    format!("{} compared: {found}", counted(diff.compared, noun(diff)))
}

fn noun(diff: &Diff) -> &'static str {
    if diff.is_of_settled() { "solid" } else { "pair" }
}

/// As in `by column: class 3, density 1`, and the same by solid. `quoted` keeps a name from being markup.
pub fn breakdown(report: &Report, quoted: fn(&str) -> String) -> Vec<String> {
    const NAMED: usize = 8;
    let lists = ["column", "solid"].into_iter().zip(report.counts()).filter(|(_, counts)| !counts.is_empty());
    let line = |(noun, counts): (&str, IndexMap<&str, u64>)| {
        let named =
            counts.iter().take(NAMED).map(|(name, &count)| format!("{} {}", quoted(name), HumanCount(count)));
        let more = (counts.len() > NAMED).then(|| format!("and {} more", counts.len() - NAMED));
        format!("changes by {noun}: {}", named.chain(more).collect::<Vec<_>>().join(", "))
    };
    lists.map(line).collect()
}

pub fn other_question(diff: &Diff) -> Option<String> {
    let [old, new] = diff.fits()?;
    Some(format!("the sides answer different questions: the old has --fit {old}, and the new --fit {new}"))
}

/// They hold no text from the user's files.
pub fn notes(diff: &Diff) -> Vec<String> {
    let mut notes = Vec::from_iter(other_question(diff));
    notes.extend(
        diff.makers()
            .map(|[old, new]| format!("the old side was made by rollatlas {old}, and the new by {new}")),
    );
    if let Some(LeftOut { old, new }) = diff.left_out
        && old + new > 0
    {
        notes.push(format!(
            "left out by --common: {} of the old side and {} of the new",
            counted(old, noun(diff)),
            HumanCount(new)
        ));
    }
    for (what, changes) in
        [("the components' bases", &diff.fields.bases), ("properties", &diff.fields.properties)]
    {
        if changes.is_none() && !diff.is_of_settled() {
            notes.push(format!("{what} are not compared: that takes two run folders which store them"));
        }
    }
    if !diff.fields.uncompared.is_empty() {
        notes.push(format!(
            "not compared, because a side lacks the column: {}",
            diff.fields.uncompared.join(", ")
        ));
    }
    notes
}
