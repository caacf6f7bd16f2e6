//! The figure of a diff. Unchanged pairs and their labels are faded, and changed ones are framed in
//! a colour that no verdict has. While they are few, each is also circled, tied to its labels and named.

use super::backend::{Drawn, paint, pen, pixels, rgb};
use super::heat::{Chart, Entry, HeatMap, Verdicts, legend, square};
use super::labels::Label;
use crate::store::diff::{Diff, Kind};
use indicatif::HumanCount;
use plotters::prelude::*;
use rollatlas_core::catalog;
use rollatlas_core::error::Result;
use rollatlas_core::limits::MATRIX_TILINGS;
use rollatlas_core::roll::{Rule, Verdict};
use rollatlas_draw::legend::Mark;
use rollatlas_draw::page::Page;
use rollatlas_draw::palette::{Colour, FAINT, INK, MUTED};
use rollatlas_draw::{Canvas, Look};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

const ALERT: Colour = Colour(0xd4006a);
/// The share of its colour that an unchanged pair keeps.
const FADE: f64 = 0.16;
/// More changed pairs than this show well enough by their frames, and circles would hide them.
const FEW: usize = 8;
const CIRCLE: f64 = 22.0;

enum Difference {
    Verdict { old: Option<Verdict>, new: Option<Verdict> },
    Fields(Vec<&'static str>),
}

type Differences = BTreeMap<Entry, Difference>;

/// The solids and tilings that are drawn, which both sides have.
struct Shown<'a> {
    solids: Vec<String>,
    tilings: Vec<(Option<u32>, &'a str)>,
    /// What is not drawn.
    omissions: Vec<String>,
}

impl Shown<'_> {
    fn new(diff: &Diff) -> Shown<'_> {
        let (old, new) = (diff.old.axes(), diff.new.axes());
        let mut solids = Vec::from_iter(new.solids.iter().map(String::from));
        solids.retain(|id| old.solids.find(id).is_some());
        solids.sort_by_cached_key(|id| catalog::solid_order(id));

        let mut omissions = Vec::new();
        let mut ids: Vec<&str> = new.tilings.iter().filter(|id| old.tilings.find(id).is_some()).collect();
        if ids.len() > MATRIX_TILINGS {
            let mut changed: FxHashSet<&str> = diff.changes().map(|change| change.tiling).collect();
            changed.extend(diff.field_changes().map(|change| &*change.tiling));
            ids.retain(|id| changed.contains(id));
            ids.truncate(MATRIX_TILINGS);
            omissions.push(format!("{} of the {} tilings with changes are shown", ids.len(), changed.len()));
        }
        for (kind, noun, unshared) in diff.unshared.lists() {
            if !unshared.is_empty() {
                omissions.push(format!("{kind} {noun}s, not shown: {}", HumanCount(unshared.len() as u64)));
            }
        }

        // A table that went through a spreadsheet may be in any order, and may lack k.
        let k_of = |id: &str| [new, old].into_iter().find_map(|side| side.k(side.tilings.find(id)?));
        let mut tilings: Vec<_> = ids.into_iter().map(|id| (k_of(id), id)).collect();
        tilings.sort_by_key(|&(k, id)| (k.unwrap_or(u32::MAX), id));
        Shown { solids, tilings, omissions }
    }

    fn differences(&self, diff: &Diff) -> Differences {
        let rows: FxHashMap<&str, usize> = self.solids.iter().map(String::as_str).zip(0..).collect();
        let columns: FxHashMap<&str, usize> = self.tilings.iter().map(|&(_, id)| id).zip(0..).collect();
        let entry = |solid: &str, tiling: &str| Some((*rows.get(solid)?, *columns.get(tiling)?));
        let mut differences = Differences::new();
        for change in diff.changes() {
            if let Some(at) = entry(change.solid, change.tiling) {
                differences.insert(at, Difference::Verdict { old: change.old, new: change.new });
            }
        }
        for change in diff.field_changes() {
            if let Some(at) = entry(&change.solid, &change.tiling)
                && let Difference::Fields(fields) =
                    differences.entry(at).or_insert(Difference::Fields(Vec::new()))
            {
                fields.push(change.field);
            }
        }
        differences
    }
}

fn subtitle(diff: &Diff, axes: &Shown) -> String {
    let changed = HumanCount(diff.change_count(Kind::Class));
    let mut parts =
        vec![format!("{changed} of {} pairs changed class or stability", HumanCount(diff.compared))];
    let (of_axes, of_pairs): (Vec<_>, Vec<_>) =
        diff.field_changes().partition(|change| change.solid.is_empty() || change.tiling.is_empty());
    let with_fields: FxHashSet<_> =
        of_pairs.into_iter().map(|change| (&change.solid, &change.tiling)).collect();
    if !with_fields.is_empty() {
        parts.push(format!("{} changed a basis or property", HumanCount(with_fields.len() as u64)));
    }
    if !of_axes.is_empty() {
        parts.push(format!(
            "changes of a solid or a tiling alone, not marked: {}",
            HumanCount(of_axes.len() as u64)
        ));
    }
    parts.extend(axes.omissions.iter().cloned());
    parts.join("; ")
}

pub fn diff_matrix(diff: &Diff, look: Look) -> Result<Canvas> {
    let axes = Shown::new(diff);
    let new = diff.new.axes();
    let matrix = diff.new.matrix(axes.tilings.iter().filter_map(|&(_, id)| new.tilings.find(id)))?;
    let verdict =
        |(row, column): Entry| matrix.get(&new.place(&axes.solids[row], axes.tilings[column].1)?).copied();
    let rules = [diff.old.fit(), diff.new.fit()];
    Ok(page(&subtitle(diff, &axes), &axes, &axes.differences(diff), &verdict, rules, look))
}

/// The labels of rows and columns. They are bold where a pair has changed.
fn labels(axes: &Shown, differences: &Differences) -> (Vec<Label>, Vec<Label>) {
    let forms: FxHashMap<_, _> = catalog::labelled_tilings().into_iter().collect();
    let mut rows = Vec::from_iter(axes.solids.iter().map(|id| Label::of_solid(id)));
    let mut columns =
        Vec::from_iter(axes.tilings.iter().map(|&(k, id)| Label::of_tiling(id, k, forms.get(id))));
    for &(row, column) in differences.keys() {
        rows[row].is_bold = true;
        columns[column].is_bold = true;
    }
    (rows, columns)
}

/// Fills and frames the changed pairs, whose squares have this `size`.
fn mark(chart: &mut Chart, differences: &Differences, verdict: Verdicts, size: f64) -> Drawn {
    let area = chart.plotting_area();
    // Backward, so that no line to a label crosses a changed square.
    for (&(row, column), difference) in differences.iter().rev() {
        let (x, y) = (column as f64, row as f64);
        let middle = (x + 0.5, y + 0.5);
        if differences.len() <= FEW {
            area.draw(&PathElement::new([(0.0, middle.1), (x, middle.1)], pen(ALERT, 1.2)))?;
            area.draw(&PathElement::new([(middle.0, 0.0), (middle.0, y)], pen(ALERT, 1.2)))?;
            area.draw(&Circle::new(middle, pixels(CIRCLE), pen(ALERT, 3.0)))?;
        }
        if let Difference::Verdict { old, new } = *difference {
            for (corner, verdict) in [((x, y), old), ((x + 1.0, y + 1.0), new)] {
                let half = |verdict| Polygon::new([corner, (x + 1.0, y), (x, y + 1.0)], paint(verdict));
                verdict.map_or(Ok(()), |verdict| area.draw(&half(verdict)))?;
            }
        } else if let Some(verdict) = verdict((row, column)) {
            area.draw(&square((row, column), paint(verdict)))?;
            area.draw(&Circle::new(middle, pixels(size / 4.0), rgb(INK).filled()))?;
        }
    }
    chart.draw_series(differences.keys().map(|&at| square(at, pen(ALERT, size * 0.15))))?;
    Ok(())
}

fn caption(axes: &Shown, (row, column): Entry, difference: &Difference) -> String {
    let word = |verdict: &Option<Verdict>| verdict.map_or("missing".into(), |verdict| verdict.to_string());
    let what = match difference {
        Difference::Verdict { old, new } => format!("{} → {}", word(old), word(new)),
        Difference::Fields(fields) => fields.join(", "),
    };
    let (_, tiling) = axes.tilings[column];
    format!("{} on {tiling}: {what}", axes.solids[row])
}

fn page(
    subtitle: &str,
    axes: &Shown,
    differences: &Differences,
    verdict: Verdicts,
    [old, new]: [Rule; 2],
    look: Look,
) -> Canvas {
    let (rows, columns) = labels(axes, differences);
    // A circle may reach beyond the last row or column.
    let map = HeatMap::new(&rows, &columns, look, CIRCLE);
    let drawing = map.draw(|chart| {
        let unchanged = map.entries().filter(|at| !differences.contains_key(at));
        let coloured =
            unchanged.filter_map(|at| Some((at, verdict(at).filter(|&same| same != Verdict::Incompatible)?)));
        chart
            .draw_series(coloured.map(|(at, verdict)| square(at, paint(verdict).color.mix(FADE).filled())))?;
        map.label(chart, false, MUTED, FAINT.lit(0.9))?;
        map.label(chart, true, ALERT, FAINT.lit(0.9))?;
        mark(chart, differences, verdict, map.rows.pitch.min(map.columns.pitch).min(12.0))
    });

    let mut page = Page::new(look, drawing.width, "What changed", subtitle);
    if old == new {
        page = page.under(new);
    } else {
        page.paragraph(
            &format!("The old run fits by {old}, and the new one by {new}."),
            look.text(12.0).bold(),
        );
    }
    if differences.len() <= FEW {
        let style = look.text(if look.width.is_some() { 12.0 } else { 14.0 }).bold().colour(ALERT);
        for (&at, difference) in differences {
            page.paragraph(&style.shortened(&caption(axes, at, difference), 3.0 * page.room()), style);
        }
    }
    let of_verdicts =
        differences.values().filter(|difference| matches!(difference, Difference::Verdict { .. })).count();
    let legend = legend(|_| None)
        .of_what_is_on(&drawing)
        .with_if(of_verdicts > 0, Mark::Frame(ALERT), "changed: old at upper left, new at lower right")
        .with_if(of_verdicts < differences.len(), Mark::Dot(INK), "changed basis or property");
    page.legend(&legend);
    page.paragraph("faded: unchanged", look.text(12.0).colour(MUTED));
    page.skip(8.0);
    page.block(drawing);
    page.finish()
}
