//! Joins shards. Their tables are read back into one journal, from which the tables are written
//! afresh, as in an unsharded run.

use super::classify::Worker;
use super::finish::{Outcome, claim, finish};
use super::progress::{Stages, progress};
use crate::disk::Target;
use crate::store::{Entry, Index, Journal, Manifest, Record, Shard, ShardRecords};
use rayon::prelude::*;
use rollatlas_core::error::{Locate, Result, ShowPath, ensure, fault};
use rollatlas_core::solid::Solid;
use rollatlas_formats::dsymbol;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Instant;

/// The most missing shards that a message names.
const NAMED: usize = 20;

/// A folder that should hold a shard.
struct Given<'a> {
    folder: &'a Path,
    manifest: Manifest,
}

fn shard<'a>(run: &'a Given) -> Result<&'a Shard> {
    let shard = run.manifest.shard.as_ref();
    shard.ok_or_else(|| fault!(Unsupported: "this is a whole run, not a shard").in_file(run.folder))
}

/// Checks that two shards are of one run.
fn check_alike(run: &Given, first: &Given) -> Result<()> {
    let Shard { index, count, build } = shard(run)?;
    let expected = shard(first)?;
    let other = first.folder.shown();
    ensure!(
        *count == expected.count,
        Damaged: "it is one of {count} shards, and {other} is one of {}",
        expected.count
    );
    ensure!(
        run.manifest.selection == first.manifest.selection,
        Damaged: "its selection or options differ from those of {other}"
    );
    ensure!(*build == expected.build, Damaged: "it was made by another version of the program than {other}");
    ensure!(
        run.manifest.catalog_digest == first.manifest.catalog_digest,
        Damaged: "its catalog differs from that of {other}"
    );
    ensure!((1..=*count).contains(index), Damaged: "there is no shard {index} of {count}");
    Ok(())
}

/// Checks that the runs are all the shards of one run, each once.
fn check_set(runs: &[Given], first: &Given) -> Result<()> {
    let count = shard(first)?.count;
    let mut seen = BTreeMap::new();
    for run in runs {
        check_alike(run, first).in_file(run.folder)?;
        let index = shard(run)?.index;
        if let Some(twin) = seen.insert(index, run.folder) {
            let error = fault!(Damaged: "shard {index} of {count} is repeated: {} is the same", twin.shown());
            return Err(error.in_file(run.folder));
        }
    }
    let missing = (1..=count).filter(|index| !seen.contains_key(index));
    let named: Vec<String> = missing.take(NAMED).map(|index| index.to_string()).collect();
    ensure!(
        named.is_empty(),
        Damaged: "{} of {count} shards are missing: {}",
        count - seen.len(),
        named.join(", ")
    );
    Ok(())
}

/// Brings a record of an earlier release up to date. It is made anew from the form, for which the id
/// vouches, and must have the same verdicts.
fn renew(record: &mut Record, worker: &Worker) -> Result<()> {
    let id = &record.tiling.tiling;
    let form = dsymbol::stored_form(id, &record.tiling.form).at(|| "tilings.csv".into())?;
    let renewed = worker.record(form)?;
    ensure!(renewed.verdicts == record.verdicts, Damaged: "a pair on {id} has another class in this version");
    *record = renewed;
    Ok(())
}

/// Appends a shard's records to the journal, as units that are numbered from `next_unit`.
fn collect(run: &Given, solids: &[Solid], journal: &Journal, next_unit: &mut usize) -> Result<()> {
    let shard = ShardRecords::open(run.folder)?;
    let renewer = shard.is_outdated.then(|| Worker::new(solids, &run.manifest.selection, run.manifest.pairs));
    shard.visit(|mut records| {
        if let Some(worker) = &renewer {
            records.par_iter_mut().try_for_each(|record| renew(record, worker))?;
        }
        let mut entry = Entry::default();
        entry.add(&records)?;
        *next_unit += 1;
        journal.append(*next_unit - 1, entry)
    })
}

pub fn merge(folders: &[PathBuf], out: Target) -> Result<Outcome> {
    let mut stages = Stages::since(Instant::now());
    let runs: Vec<Given> = folders
        .iter()
        .map(|folder| Ok(Given { folder, manifest: Manifest::read(folder)? }))
        .collect::<Result<_>>()?;
    let first = runs.first().ok_or_else(|| fault!("there are no shards to merge"))?;
    check_set(&runs, first)?;
    let solids = first.manifest.solids().in_file(first.folder)?;

    let manifest = Manifest::new(first.manifest.selection.clone(), None);
    let folder = claim(out, &manifest, runs.iter().map(|run| run.manifest.tilings).sum())?;
    let path = folder.workspace.scratch("journal.bin");
    let (journal, _) = Journal::resume(&folder.workspace, &path)?;
    let bar = progress("reading", runs.len());
    let mut units = 0;
    for run in &runs {
        collect(run, &solids, &journal, &mut units).in_file(run.folder)?;
        bar.inc(1);
    }
    drop(bar);
    let index = Index::of(&path)?;
    ensure!(index.units.len() == units, Damaged: "{} was damaged during the merge", path.shown());
    if let Some(tiling) = index.repeated() {
        return Err(fault!(Damaged: "the shards overlap: two of them have {tiling}"));
    }
    stages.end("load");
    finish(&folder, manifest, &solids, &index, stages)
}
