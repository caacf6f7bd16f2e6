//! Classifies a plan's units into a journal, leaving out those that it already has.

use super::classify::Worker;
use super::finish::{Outcome, claim, finish};
use super::plan::{self, Plan};
use super::progress::{Stages, note, progress};
use crate::disk::Target;
use crate::store::{Entry, Index, Journal};
use rayon::prelude::*;
use rollatlas_core::error::{Result, ShowPath, fault};
use std::time::Instant;

/// `began` is when loading the plan began.
pub fn run(plan: &Plan, out: Target, began: Instant) -> Result<Outcome> {
    let mut stages = Stages::since(began);
    let manifest = plan.manifest();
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
        let mut entry = Entry::default();
        unit.in_batches(|forms| {
            entry.add(&forms.into_par_iter().map(|form| worker.record(form)).collect::<Result<Vec<_>>>()?)
        })?;
        // A resumed run would not check the unit again.
        if worker.is_unanimous() {
            journal.append(number, entry)?;
        }
        bar.inc(1);
        Ok(())
    })?;
    drop((bar, journal));
    if !worker.is_unanimous() {
        workspace.discard_journal(key)?;
        return Err(worker.report_disagreements());
    }
    stages.end("classify");

    let index = Index::of(&path)?;
    if index.units.len() != all {
        let error = fault!(Damaged: "the journal was damaged during the run; the same command mends it");
        return Err(error.in_file(&path));
    }
    let outcome = finish(&folder, manifest, &plan.solids, &index, stages)?;
    workspace.discard_journal(key)?;
    if workspace.has_journals() {
        note(format_args!(
            "{} holds an interrupted run of another selection or build; delete it to drop that",
            workspace.path().shown()
        ));
    }
    Ok(outcome)
}
