//! Classifies a plan's units into a journal, leaving out those that it already has.

use super::classify::Worker;
use super::finish::{Outcome, claim, finish};
use super::plan::{self, Plan};
use super::progress::{Stages, note, progress};
use crate::disk::Target;
use crate::store::{BATCH, Entry, Journal};
use rayon::prelude::*;
use rollatlas_core::error::{Result, ShowPath};
use std::time::Instant;

/// `began` is when loading the plan began.
pub fn run(plan: &Plan, out: Target, began: Instant) -> Result<Outcome> {
    let mut stages = Stages::since(began);
    let mut manifest = plan.manifest();
    let folder = claim(out, &manifest, plan.expected_tilings())?;
    let workspace = &folder.workspace;
    let key = rollatlas_core::map::digest(&(manifest.to_json()? + &plan::build()));
    let path = workspace.journal(key);
    let (journal, done) = Journal::resume(workspace, &path)?;
    let mut units = plan.units();
    let all = units.len();
    units.retain(|(number, _)| !done.contains(number));
    if !done.is_empty() {
        note(format_args!("resuming: {} of {all} parts are done", done.len()));
    }
    let worker = Worker::new(&plan.solids, &manifest.selection, plan.all_pairs());
    stages.end("load");

    let bar = progress("classifying", units.len());
    units.into_par_iter().with_max_len(1).try_for_each(|(number, unit)| -> Result<()> {
        let mut entry = Entry::new(number);
        unit.in_batches(|forms| {
            let records: Vec<_> =
                forms.into_par_iter().map(|form| worker.record(form)).collect::<Result<_>>()?;
            records.iter().try_for_each(|record| entry.add(record))
        })?;
        // A resumed run would not check the unit again.
        if worker.is_unanimous() {
            journal.append(&entry)?;
        }
        bar.inc(1);
        Ok(())
    })?;
    drop(bar);
    let places = journal.into_places();
    if !worker.is_unanimous() {
        workspace.discard_journal(key)?;
        return Err(worker.report_disagreements());
    }
    stages.end("classify");

    let mut batches = places.chunks(BATCH);
    let next_batches = |count| {
        Vec::from_iter(batches.by_ref().take(count))
            .par_iter()
            .map(|places| Journal::read(&path, places))
            .collect()
    };
    manifest.count(places.len());
    let outcome = finish(&folder, manifest, &plan.solids, next_batches, stages)?;
    workspace.discard_journal(key)?;
    if workspace.has_journals() {
        note(format_args!(
            "{} holds an interrupted run of another selection or build; delete it to drop that",
            workspace.path().shown()
        ));
    }
    Ok(outcome)
}
