//! `run` and `merge`.

use super::Status;
use super::output::{self, Output, counted, row};
use super::pair::FromRun;
use crate::pipeline::{self, Plan, Report, Tilings};
use clap::Args;
use indicatif::HumanCount;
use rollatlas_core::catalog::{self, Found};
use rollatlas_core::error::{Error, Result, ensure, fault};
use rollatlas_core::limits;
use rollatlas_core::roll::Verdict;
use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

/// Enough for every roller of the thesis.
pub const DEFAULT_SHEETS: usize = 500;

pub fn max_k() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(1..=i64::from(limits::MAX_K))
}

#[derive(Args)]
pub struct Threads {
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn apply(&self) -> Result<()> {
        let pool = |threads: u16| rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global();
        self.threads.map_or(Ok(()), pool).map_err(|error| fault!("cannot start the threads: {error}"))
    }
}

/// Classify solids on tilings and write a run folder: by default the thesis's 122 × 70
///
/// If a run is interrupted, the same command resumes it.
#[derive(Args)]
pub struct RunCommand {
    /// The run folder. An earlier run there is replaced; any other folder is not
    #[arg(long, short, value_name = "DIR")]
    out: PathBuf,
    /// All 129 solids on every tiling with k ≤ N
    #[arg(long, value_name = "N", value_parser = max_k())]
    max_k: Option<u32>,
    /// These solids instead: ids, names, files, folders, `thesis` or `all`
    #[arg(long, value_name = "A,B")]
    solids: Vec<String>,
    /// These tilings instead: ids, names, files, folders, `thesis` or `labelled`
    #[arg(long, value_name = "A,B")]
    tilings: Vec<String>,
    /// Draw no figures
    #[arg(long)]
    tables_only: bool,
    /// Draw a sheet for at most this many plane, quasi and hollow pairs
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SHEETS, conflicts_with = "tables_only")]
    sheets: usize,
    /// Write components.parquet [default: up to a million pairs]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true")]
    components: Option<bool>,
    /// Do only part I of N, counting from 1; `merge` joins the parts
    #[arg(long, value_name = "I/N", value_parser = parse_shard)]
    shard: Option<(usize, usize)>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    from: FromRun,
}

fn parse_shard(text: &str) -> Result<(usize, usize)> {
    let numbers = text
        .split_once('/')
        .and_then(|(index, count)| Some((index.trim().parse().ok()?, count.trim().parse().ok()?)));
    numbers
        .filter(|(index, count)| (1..=*count).contains(index))
        .ok_or_else(|| fault!("expected I/N with 1 ≤ I ≤ N, as in 2/8"))
}

fn accepted<T>(found: Found<T>, refused: &mut Vec<Error>) -> Vec<T> {
    refused.extend(found.refused);
    found.entries.into_iter().map(|(_, entry)| entry).collect()
}

impl RunCommand {
    pub(super) fn run(self, out: &mut Output) -> Result<Status> {
        let began = Instant::now();
        self.threads.apply()?;
        let (finder, mut refused) = (self.from.finder()?, Vec::new());
        let solids = match (&self.solids[..], self.max_k) {
            ([], None) => catalog::thesis_solids().cloned().collect(),
            ([], Some(_)) => catalog::solids().to_vec(),
            (listed, _) => accepted(finder.solids(listed)?, &mut refused),
        };
        let tilings = match (&self.tilings[..], self.max_k) {
            ([], None) => Tilings::Listed(catalog::thesis_tilings().to_vec()),
            ([], Some(k)) => Tilings::UpTo(k),
            (listed, _) => Tilings::Listed(accepted(finder.tilings(listed)?, &mut refused)),
        };
        let status = output::report(&refused);
        ensure!(!solids.is_empty(), "no solid is left to roll");
        ensure!(
            !matches!(&tilings, Tilings::Listed(forms) if forms.is_empty()),
            "no tiling is left to roll on"
        );

        let mut plan = Plan::new(solids, tilings);
        (plan.components, plan.shard, plan.sheets) =
            (self.components, self.shard, (!self.tables_only).then_some(self.sheets));
        summary(out, &pipeline::run(&plan, &self.out, began)?, &self.out)?;
        if !refused.is_empty() {
            pipeline::note(format_args!(
                "error: the run lacks {} that could not be read",
                counted(refused.len(), "input")
            ));
        }
        Ok(status)
    }
}

/// Join all the shards of a run into the folder that an unsharded run would give
#[derive(Args)]
pub struct MergeCommand {
    /// The shards' folders, in any order
    #[arg(required = true, value_name = "DIR")]
    shards: Vec<PathBuf>,
    /// The run folder
    #[arg(long, short, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    threads: Threads,
}

impl MergeCommand {
    pub fn run(self, out: &mut Output) -> Result<()> {
        self.threads.apply()?;
        summary(out, &pipeline::merge(&self.shards, &self.out)?, &self.out)
    }
}

/// The closing table: pairs by k and verdict. Times go to standard error, so that output repeats.
fn summary(out: &mut Output, report: &Report, folder: &Path) -> Result<()> {
    let Report { manifest, tallies, sheets, stages } = report;
    let mut by_k: BTreeMap<Option<u32>, [u64; Verdict::ALL.len()]> = BTreeMap::new();
    for (tally, k) in tallies.iter().flat_map(|tally| [(tally, Some(tally.k)), (tally, None)]) {
        by_k.entry(k).or_default()[tally.verdict.index()] += tally.pairs;
    }
    let mut rows = vec![[row(["k"]), row(Verdict::ALL.iter().rev())].concat()];
    for (k, counts) in by_k.iter().skip(1).chain(by_k.first_key_value()) {
        let label = k.map_or("all".into(), |k| k.to_string());
        rows.push([vec![label], row(counts.iter().rev().map(|&count| HumanCount(count)))].concat());
    }
    output::table(out, &rows)?;

    let part = manifest
        .shard
        .as_ref()
        .map_or(String::new(), |shard| format!("shard {} of {}, ", shard.index, shard.count));
    let sides =
        [counted(manifest.selection.solids.len(), "solid"), counted(manifest.tilings, "tiling")].join(" × ");
    writeln!(out, "\n{}: {part}{sides} = {}", folder.display(), counted(manifest.pairs, "pair"))?;
    sheets.map_or(Ok(()), |sheets| report_sheets(out, sheets))?;
    out.flush()?;
    let times: Vec<String> =
        stages.iter().map(|(stage, time)| format!("{stage} {:.3} s", time.as_secs_f64())).collect();
    pipeline::note(times.join(", "));
    Ok(())
}

pub fn report_sheets(out: &mut Output, (drawn, rollers): (usize, usize)) -> Result<()> {
    let more = if drawn < rollers { "; --sheets sets how many" } else { "" };
    Ok(writeln!(out, "{} for {}{more}", counted(drawn, "sheet"), counted(rollers, "roller"))?)
}
