//! Joins shards by writing the tables afresh from their records, as an unsharded run does.

use super::{Report, Stages, finish};
use crate::store::{Index, Manifest, Run, Shard, Workspace};
use rollatlas_core::error::{Locate, Result, ensure, fault};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Instant;

fn shard(run: &Run) -> Result<&Shard> {
    run.manifest.shard.as_ref().ok_or_else(|| fault!("this is a whole run, not a shard").in_file(&run.folder))
}

/// Checks that the runs are all the shards of one run, each once.
fn check(runs: &[Run]) -> Result<()> {
    let (first, count) = (&runs[0], shard(&runs[0])?.count);
    let mut seen = BTreeMap::new();
    for run in runs {
        let (own, other) = (shard(run)?, first.folder.display());
        let mut matches = || -> Result<()> {
            ensure!(own.count == count, "it is one of {} shards, and {other} is one of {count}", own.count);
            ensure!(
                run.manifest.selection == first.manifest.selection,
                "its selection or options differ from those of {other}"
            );
            ensure!(
                own.build == shard(first)?.build,
                "it was made by another version of the program than {other}"
            );
            ensure!(
                run.manifest.catalog_digest == first.manifest.catalog_digest,
                "its catalog differs from that of {other}"
            );
            ensure!((1..=count).contains(&own.index), "there is no shard {} of {count}", own.index);
            match seen.insert(own.index, &run.folder) {
                Some(twin) => {
                    Err(fault!("shard {} of {count} is repeated: {} is the same", own.index, twin.display()))
                }
                None => Ok(()),
            }
        };
        matches().in_file(&run.folder)?;
    }
    let missing: Vec<String> =
        (1..=count).filter(|index| !seen.contains_key(index)).take(20).map(|i| i.to_string()).collect();
    ensure!(
        missing.is_empty(),
        "{} of {count} shards are missing: {}",
        count - seen.len(),
        missing.join(", ")
    );
    Ok(())
}

pub fn merge(folders: &[PathBuf], out: &Path) -> Result<Report> {
    let mut stages = Stages { since: Instant::now(), done: Vec::new() };
    let runs: Vec<Run> = folders.iter().map(|folder| Run::open_part(folder)).collect::<Result<_>>()?;
    ensure!(!runs.is_empty(), "there are no shards to merge");
    check(&runs)?;
    let mut index = Index::default();
    for run in &runs {
        if out.canonicalize().is_ok_and(|out| run.folder.canonicalize().is_ok_and(|own| own == out)) {
            return Err(fault!("the output would replace one of the shards").in_file(out));
        }
        let (path, before) = (run.folder.join("records.bin"), index.places.len());
        let (units, _) = index.add(&path)?;
        if units.len() != 1 || index.places.len() - before != run.manifest.tilings {
            return Err(fault!("the file is damaged or cut short; run this shard again").in_file(&path));
        }
    }
    if let Some(tiling) = index.repeated() {
        return Err(fault!("the shards overlap: two of them have {tiling}"));
    }
    let (solids, workspace) = (runs[0].solids()?, Workspace::open(out)?);
    stages.end("load");
    finish(&workspace, Manifest::new(runs[0].manifest.selection.clone(), None), &solids, &index, stages)
}
