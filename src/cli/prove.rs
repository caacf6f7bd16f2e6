//! `prove`.

use super::Status;
use super::output::{self, Output, counted};
use super::pair::FromRun;
use crate::store::{read_pair_list, write_file};
use clap::Args;
use rayon::prelude::*;
use rollatlas_core::catalog::Finder;
use rollatlas_core::error::{Error, Result, fault};
use rollatlas_core::roll::{Certificate, Graph, Pair, Verdict};
use rollatlas_core::solid::Solid;
use rollatlas_core::tiling::Tiling;
use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

/// Write a self-contained certificate of a pair's class and stability
///
/// scripts/check_certificate.py checks it without this program.
#[derive(Args)]
pub struct ProveCommand {
    /// An id (cube, j37), a name ("square pyramid") or a file
    #[arg(required_unless_present = "pairs", conflicts_with = "pairs")]
    solid: Option<String>,
    /// An id (1u02), vertex types (3.4.6.4) or a file
    #[arg(required_unless_present = "pairs")]
    tiling: Option<String>,
    /// The JSON file to write; with --pairs, a folder for SOLID-on-TILING.json
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
    /// Prove every pair of a CSV file that has the columns `solid` and `tiling`
    #[arg(long, value_name = "CSV")]
    pairs: Option<PathBuf>,
    #[command(flatten)]
    from: FromRun,
}

fn prove(solid: &Solid, tiling: &Tiling, path: &Path) -> Result<Verdict> {
    let graph = Graph::new(Pair { solid, tiling })?;
    write_file(path, Certificate::new(&graph)?.to_json()?.as_bytes()).map(|()| graph.verdict())
}

/// Proves the listed pairs into `folder`. Returns how many were proved, and why the others were not.
fn prove_all(list: &Path, finder: &Finder, folder: &Path) -> Result<(usize, Vec<Error>)> {
    let mut by_tiling = BTreeMap::<String, Vec<(usize, String)>>::new();
    for (number, solid, tiling) in read_pair_list(list)? {
        by_tiling.entry(tiling).or_default().push((number, solid));
    }
    let mut outcomes = BTreeMap::new();
    for (tiling, rows) in &by_tiling {
        let tiling = finder.tiling(tiling);
        let one = |solid: &str| {
            let (solid, tiling) = (finder.solid(solid)?, tiling.as_ref().map_err(Error::clone)?);
            prove(&solid, tiling, &folder.join(format!("{}-on-{}.json", solid.id, tiling.id)))
        };
        outcomes.par_extend(rows.par_iter().map(|(number, solid)| (*number, one(solid))));
    }
    let rows = outcomes.len();
    let failure = |(number, outcome): (usize, Result<Verdict>)| {
        Some(fault!("{}", outcome.err()?).at(format!("line {number}")).in_file(list))
    };
    let failures: Vec<Error> = outcomes.into_iter().filter_map(failure).collect();
    Ok((rows - failures.len(), failures))
}

impl ProveCommand {
    pub(super) fn run(self, out: &mut Output) -> Result<Status> {
        let finder = self.from.finder()?;
        if let Some(list) = &self.pairs {
            let (proved, failures) = prove_all(list, &finder, &self.out)?;
            writeln!(out, "{}: {}", self.out.display(), counted(proved, "certificate"))?;
            return Ok(output::report(&failures));
        }
        let solid = finder.solid(&self.solid.unwrap_or_default())?;
        let tiling = finder.tiling(&self.tiling.unwrap_or_default())?;
        let verdict = prove(&solid, &tiling, &self.out)?;
        writeln!(out, "{}: {} on {} is {verdict}", self.out.display(), solid.id, tiling.id)?;
        Ok(Status::Done)
    }
}
