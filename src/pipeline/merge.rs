//! Joins shards. Their records are dealt into one order, and the tables are written from them as in an unsharded run.

use super::classify::Worker;
use super::finish::{Outcome, claim, finish};
use super::plan::build;
use super::progress::{Stages, note, progress};
use crate::disk::Target;
use crate::store::rows::Record;
use crate::store::{BATCH, Manifest, Run, Shard, ShardReader};
use itertools::Itertools;
use rayon::prelude::*;
use rollatlas_core::error::{Locate, Result, ShowPath, ensure, fault};
use rollatlas_formats::dsymbol;
use std::collections::{BTreeMap, VecDeque};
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

/// Makes a record anew from its form, for which the id vouches. It must have the same verdicts.
fn renew(record: &mut Record, worker: &Worker) -> Result<()> {
    let id = &record.tiling.tiling;
    let renewed =
        worker.record(dsymbol::stored_form(id, &record.tiling.form).at(|| "the table of tilings".into())?)?;
    ensure!(renewed.verdicts == record.verdicts, Damaged: "a pair on {id} has another class in this version");
    *record = renewed;
    Ok(())
}

/// The records of one shard that are still to be written.
struct Supply<'a> {
    folder: &'a Path,
    reader: ShardReader<'a>,
    /// If the records cannot be copied as they are.
    renewer: Option<&'a Worker<'a>>,
    waiting: VecDeque<Record>,
}

impl<'a> Supply<'a> {
    fn new(shard: &'a Run, worker: &'a Worker) -> Result<Supply<'a>> {
        let is_ours = shard.manifest.shard.as_ref().is_some_and(|shard| shard.build == build());
        let can_copy = is_ours && shard.is_as_written();
        if !can_copy {
            let cause = if is_ours {
                "has a table that was changed"
            } else {
                "is from another version of the program"
            };
            note(format_args!("note: {} {cause}, so its pairs are worked out again", shard.folder.shown()));
        }
        let (reader, renewer) = (ShardReader::new(shard, can_copy)?, (!can_copy).then_some(worker));
        Ok(Supply { folder: &shard.folder, reader, renewer, waiting: VecDeque::new() })
    }

    /// Reads on until so many records are waiting.
    fn fill(&mut self, count: usize) -> Result<()> {
        while self.waiting.len() < count {
            let mut records = self.reader.next_part()?;
            ensure!(!records.is_empty(), Damaged: "the shard changed while it was read");
            if let Some(worker) = self.renewer {
                records.par_iter_mut().try_for_each(|record| renew(record, worker))?;
            }
            self.waiting.extend(records);
        }
        Ok(())
    }
}

/// For each tiling of the whole run, in its order, the number of the shard that has it.
fn owners(shards: &[Run]) -> Result<Vec<u32>> {
    let tilings = (0..).zip(shards).map(|(number, shard)| {
        shard.axes().tilings.iter().enumerate().map(move |(place, id)| (shard.axes().k(place), id, number))
    });
    let mut last = "";
    let owner = |(_, id, number)| {
        ensure!(std::mem::replace(&mut last, id) != id, Damaged: "the shards overlap: two of them have {id}");
        Ok(number)
    };
    tilings.kmerge().map(owner).collect()
}

pub fn merge(folders: &[PathBuf], out: Target) -> Result<Outcome> {
    let mut stages = Stages::since(Instant::now());
    let given: Vec<Given> = folders
        .iter()
        .map(|folder| Ok(Given { folder, manifest: Manifest::read(folder)? }))
        .collect::<Result<_>>()?;
    let first = given.first().ok_or_else(|| fault!("there are no shards to merge"))?;
    check_set(&given, first)?;
    let (selection, solids) = (&first.manifest.selection, first.manifest.solids().in_file(first.folder)?);

    let shards: Vec<Result<Run>> = folders.par_iter().map(|folder| Run::open_shard(folder)).collect();
    let shards: Vec<Run> = shards.into_iter().try_collect()?;
    let owners = owners(&shards)?;
    let mut manifest = Manifest::new(selection.clone(), None, 0);
    manifest.count(owners.len());
    let folder = claim(out, &manifest, owners.len())?;
    let worker = Worker::new(&solids, selection, manifest.pairs);
    let mut supplies: Vec<Supply> = shards.iter().map(|shard| Supply::new(shard, &worker)).try_collect()?;
    stages.end("load");

    let (bar, mut batches) = (progress("merging", owners.len()), owners.chunks(BATCH));
    let next_batches = |count| {
        let batches = batches.by_ref().take(count).collect_vec();
        let due = batches.iter().copied().flatten().counts();
        supplies.par_iter_mut().enumerate().try_for_each(|(number, supply)| {
            supply.fill(due.get(&(number as u32)).copied().unwrap_or(0)).in_file(supply.folder)
        })?;
        ensure!(worker.is_unanimous(), Defect: "the methods disagree; run the shards again to see where");
        bar.inc(due.values().sum::<usize>() as u64);
        let mut deal = |owners: &[u32]| {
            owners.iter().filter_map(|&owner| supplies[owner as usize].waiting.pop_front()).collect()
        };
        Ok(batches.into_iter().map(&mut deal).collect())
    };
    finish(&folder, manifest, &solids, next_batches, stages)
}
