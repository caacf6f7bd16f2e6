//! `run` and `merge`.

use super::Status;
use super::choices::{explained, one_of};
use super::output::{self, Force, Output, counted, row};
use super::pair::{FitArgument, FromRun};
use crate::figures::Done;
use crate::pipeline::{self, Outcome, Plan, Request};
use crate::store::NearMisses;
use clap::Args;
use clap::builder::TypedValueParser;
use indicatif::HumanCount;
use rollatlas_core::error::{Result, ShowPath, fault};
use rollatlas_core::limits;
use rollatlas_core::roll::{Method, Rule, Verdict};
use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

/// Enough for every roller of the thesis.
pub const DEFAULT_SHEETS: usize = 500;

pub fn max_k() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(1..=i64::from(limits::MAX_K))
}

fn methods() -> impl TypedValueParser<Value = Method> {
    one_of([
        (Method::Plain, explained("plain", "Try every roll from every state")),
        (Method::Detailed, explained("detailed", "Build the thesis's graph of super-positions")),
        (Method::Fast, explained("fast", "Skip the states that cannot change the verdict")),
    ])
}

#[derive(Args)]
pub struct Threads {
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=i64::from(limits::THREADS)))]
    threads: Option<u16>,
}

impl Threads {
    pub fn apply(&self) -> Result<()> {
        let Some(threads) = self.threads else { return Ok(()) };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into());
        pool.build_global().map_err(|error| fault!(TooLarge: "cannot start the threads: {error}"))
    }
}

/// Classify solids on tilings and write a run folder: by default the thesis's 122 × 70
///
/// If a run is interrupted, the same command resumes it.
#[derive(Args)]
#[command(after_long_help = include_str!("help/run.txt"))]
pub struct RunCommand {
    /// The run folder. An earlier run there is replaced, unless a file of it was edited
    #[arg(long, short, value_name = "DIR")]
    out: PathBuf,
    /// All 129 solids on every tiling with k ≤ N
    #[arg(long, value_name = "N", value_parser = max_k())]
    max_k: Option<u32>,
    /// These solids instead: ids, names, files, folders, `thesis`, `all`, `platonic`, `archimedean`, `johnson` or `catalan`
    #[arg(long, value_name = "A,B")]
    solids: Vec<String>,
    /// These tilings instead: ids, names, files, folders, `thesis`, `labelled` or `laves`
    #[arg(long, value_name = "A,B")]
    tilings: Vec<String>,
    #[command(flatten)]
    fit: FitArgument,
    /// Take the verdicts from this method alone [default: fast, checked against plain]
    #[arg(long, value_parser = methods(), ignore_case = true)]
    method: Option<Method>,
    /// Draw no figures
    #[arg(long)]
    tables_only: bool,
    /// Draw a sheet for at most this many plane, quasi and hollow pairs
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SHEETS, conflicts_with = "tables_only")]
    sheets: usize,
    /// Write components.parquet and extents.csv [default: true for a run of up to a million pairs]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true")]
    components: Option<bool>,
    /// Do only part I of N, counting from 1; `merge` joins the parts
    #[arg(long, value_name = "I/N", value_parser = parse_shard)]
    shard: Option<(usize, usize)>,
    #[command(flatten)]
    force: Force,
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

impl RunCommand {
    pub(super) fn run(self, out: &mut Output) -> Result<Status> {
        let began = Instant::now();
        self.threads.apply()?;
        let request = Request {
            solids: self.solids,
            tilings: self.tilings,
            max_k: self.max_k,
            components: self.components,
            sheets: (!self.tables_only).then_some(self.sheets),
            shard: self.shard,
            fit: self.fit.fit,
            method: self.method,
        };
        let mut refused = Vec::new();
        let plan = Plan::new(request, &self.from.finder()?, &mut refused);
        let status = output::report(&refused);
        summary(out, &pipeline::run(&plan?, self.force.on(&self.out), began)?, &self.out)?;
        if !refused.is_empty() {
            pipeline::note(format_args!(
                "error: the run lacks {} that could not be used",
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
    force: Force,
    #[command(flatten)]
    threads: Threads,
}

impl MergeCommand {
    pub fn run(self, out: &mut Output) -> Result<()> {
        self.threads.apply()?;
        summary(out, &pipeline::merge(&self.shards, self.force.on(&self.out))?, &self.out)
    }
}

fn summary_row(label: impl ToString, pairs: &BTreeMap<Verdict, u64>) -> Vec<String> {
    let counts = Verdict::ALL.iter().rev().map(|verdict| HumanCount(*pairs.get(verdict).unwrap_or(&0)));
    [vec![label.to_string()], row(counts)].concat()
}

/// The closing table: pairs by k and verdict. Times go to standard error, so that output repeats.
fn summary(out: &mut Output, outcome: &Outcome, folder: &Path) -> Result<()> {
    let Outcome { manifest, pairs, near_misses, sheets, stages } = outcome;
    let mut rows = vec![[row(["k"]), row(Verdict::ALL.iter().rev())].concat()];
    rows.extend(pairs.iter().map(|(k, pairs)| summary_row(k, pairs)));
    if !pairs.is_empty() {
        rows.push(summary_row("all", &outcome.all_pairs()));
    }
    output::table(out, &rows)?;

    write!(out, "\n{}: ", folder.shown())?;
    if let Some(shard) = &manifest.shard {
        write!(out, "shard {} of {}, ", shard.index, shard.count)?;
    }
    let solids = counted(manifest.selection.solids.len(), "solid");
    let tilings = counted(manifest.tilings, "tiling");
    let fit = if manifest.selection.fit == Rule::Sides { ", with --fit sides" } else { "" };
    writeln!(out, "{solids} × {tilings} = {}{fit}", counted(manifest.pairs, "pair"))?;
    for (k, part) in manifest.selection.parts_of_k().into_iter().filter(|_| manifest.complete) {
        writeln!(out, "of the tilings with k = {k} it has {part}")?;
    }
    for (&solid, NearMisses { count, distance, tiling }) in near_misses {
        let (solid, percent) = (&manifest.selection.solids[solid], 100.0 * distance);
        let others = if *count > 1 {
            format!(", the nearest of {} such tilings", HumanCount(*count))
        } else {
            String::new()
        };
        writeln!(
            out,
            "near miss, not a fit: a face of {solid} is {percent:.2}% from a tile of {tiling}{others}"
        )?;
    }
    if let Some(sheets) = *sheets {
        report_sheets(out, sheets)?;
    }
    out.flush()?;
    let times: Vec<String> =
        stages.iter().map(|(stage, time)| format!("{stage} {:.3} s", time.as_secs_f64())).collect();
    pipeline::note(times.join(", "));
    Ok(())
}

pub fn report_sheets(out: &mut Output, Done { sheets: drawn, rollers, .. }: Done) -> Result<()> {
    let more = if drawn < rollers { "; --sheets sets how many" } else { "" };
    Ok(writeln!(out, "{} for {}{more}", counted(drawn, "sheet"), counted(rollers, "roller"))?)
}
