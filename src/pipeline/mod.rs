//! A run in stages: load the selection, classify it unit by unit into a journal, write the
//! tables from the journal, and draw. An interrupted run finds its journal again and goes on.

mod classify;
mod merge;
mod plan;
pub mod prove;

pub use merge::merge;
pub use plan::{Plan, Tilings};

use crate::figures;
use crate::store::{Index, Journal, Manifest, Run, Tally, Workspace, write_tables};
use classify::Worker;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;
use rollatlas_core::error::{Locate, Result};
use rollatlas_core::solid::Solid;
use rollatlas_draw::Format;
use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

/// What a finished run tells its caller.
pub struct Report {
    pub manifest: Manifest,
    pub tallies: Vec<Tally>,
    /// Sheets drawn, and rollers that could have one.
    pub sheets: Option<(usize, usize)>,
    pub stages: Vec<(&'static str, Duration)>,
}

struct Stages {
    since: Instant,
    done: Vec<(&'static str, Duration)>,
}

impl Stages {
    fn end(&mut self, stage: &'static str) {
        self.done.push((stage, std::mem::replace(&mut self.since, Instant::now()).elapsed()));
    }
}

/// A line on standard error. If that is full or closed, the work goes on without it.
pub fn note(line: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "{line}");
}

/// A bar on standard error, shown only if that is a terminal.
pub fn progress(task: &'static str, steps: usize) -> ProgressBar {
    // Units differ widely in cost, so the estimate uses the average so far and not the recent rate.
    let left = |state: &indicatif::ProgressState, text: &mut dyn std::fmt::Write| {
        let seconds = state.elapsed().as_secs_f32() * (1.0 / state.fraction() - 1.0);
        let _ = match Duration::try_from_secs_f32(seconds) {
            Ok(left) => write!(text, "about {} left", indicatif::HumanDuration(left)),
            Err(_) => Ok(()),
        };
    };
    let style = ProgressStyle::with_template("{msg} [{bar:30}] {percent}%, {elapsed}, {left}");
    let style = style.expect("the template is valid").progress_chars("=> ").with_key("left", left);
    let bar = ProgressBar::new(steps as u64)
        .with_style(style)
        .with_message(task)
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(250));
    }
    bar
}

/// `began` is when loading the plan began.
pub fn run(plan: &Plan, out: &Path, began: Instant) -> Result<Report> {
    let mut stages = Stages { since: began, done: Vec::new() };
    let workspace = Workspace::open(out)?;
    let manifest = plan.manifest();
    let path = workspace.journal(rollatlas_core::map::digest(&(manifest.to_json()? + &plan::build())));
    let (journal, done) = Journal::resume(&path)?;
    let mut units = plan.units();
    let all = units.len();
    units.retain(|(number, _)| !done.contains(number));
    if !done.is_empty() {
        note(format_args!("resuming: {} of {all} parts are done", done.len()));
    }
    let worker = Worker::new(&plan.solids, manifest.selection.components);
    stages.end("load");

    let bar = progress("classifying", units.len());
    units.into_par_iter().with_max_len(1).try_for_each(|(number, unit)| {
        let records =
            unit.forms().into_par_iter().map(|form| worker.record(form)).collect::<Result<Vec<_>>>()?;
        journal.append(number, &records).map(|()| bar.inc(1))
    })?;
    drop(bar);
    stages.end("classify");

    let mut index = Index::default();
    let (whole, _) = index.add(&path)?;
    if whole.len() != all {
        return Err(rollatlas_core::error::fault!(
            "the journal was damaged during the run; the same command mends it"
        )
        .in_file(&path));
    }
    let report = finish(&workspace, manifest, &plan.solids, &index, stages)?;
    std::fs::remove_file(&path).in_file(&path)?;
    if let Some(folder) = workspace.unfinished() {
        note(format_args!(
            "{} holds an interrupted run of another selection or build; delete it to drop that",
            folder.display()
        ));
    }
    Ok(report)
}

/// The stages that a run and a merge share.
fn finish(
    workspace: &Workspace,
    manifest: Manifest,
    solids: &[Solid],
    index: &Index,
    mut stages: Stages,
) -> Result<Report> {
    workspace.publish(|folder| {
        let spinner = progress("writing", 1);
        write_tables(folder, manifest, solids, index)?;
        let run = Run::open_part(folder)?;
        let tallies = run.tallies()?;
        stages.end("write");
        // A shard leaves the figures to the merge.
        let sheets = run.manifest.selection.sheets.filter(|_| run.manifest.complete);
        let sheets = sheets.map(|most| figures::draw_run(&run, &[Format::Svg], most)).transpose()?;
        if sheets.is_some() {
            stages.end("draw");
        }
        drop(spinner);
        Ok(Report { manifest: run.manifest, tallies, sheets, stages: stages.done })
    })
}
