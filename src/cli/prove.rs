//! `prove`.

use super::Status;
use super::output::{self, Force, Output, counted};
use super::pair::{FitArgument, FromRun};
use crate::disk::OutputFile;
use crate::pipeline::prove::prove_all;
use clap::Args;
use rollatlas_core::error::{Result, ShowPath};
use rollatlas_core::roll::Rolling;
use std::io::Write;
use std::path::PathBuf;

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
    out: OutputFile,
    /// Prove every pair of a CSV file that has the columns `solid` and `tiling`
    #[arg(long, value_name = "CSV")]
    pairs: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    fit: FitArgument,
    #[command(flatten)]
    from: FromRun,
}

impl ProveCommand {
    pub(super) fn run(self, out: &mut Output) -> Result<Status> {
        let finder = self.from.finder()?;
        if let Some(list) = &self.pairs {
            let (proved, failures) = prove_all(list, &finder, self.fit.fit, self.force.on(self.out.path()))?;
            writeln!(out, "{}: {}", self.out.path().shown(), counted(proved, "certificate"))?;
            return Ok(output::report(&failures));
        }
        let solid = finder.solid(&self.solid.unwrap_or_default())?;
        let tiling = finder.tiling(&self.tiling.unwrap_or_default())?;
        let graph = Rolling::with_rule(&solid, &tiling, self.fit.fit)?;
        self.out.write(graph.certificate()?.to_json().as_bytes())?;
        let verdict = graph.verdict();
        if !self.out.is_standard_output() {
            writeln!(out, "{}: {} on {} is {verdict}", self.out.path().shown(), solid.id(), tiling.id())?;
        }
        Ok(Status::Done)
    }
}
