//! `prove`.

use super::output::{Output, counted};
use super::pair::FromRun;
use crate::error::{Locate, Result};
use crate::roll::{Certificate, Graph, Pair, Verdict};
use crate::solid::Solid;
use crate::store::{read_pair_list, write_file};
use crate::tiling::Tiling;
use clap::Args;
use rayon::prelude::*;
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

impl ProveCommand {
    pub fn run(self, out: &mut Output) -> Result<()> {
        let finder = self.from.finder()?;
        let Some(list) = &self.pairs else {
            let (solid, tiling) = (
                finder.solid(&self.solid.unwrap_or_default())?,
                finder.tiling(&self.tiling.unwrap_or_default())?,
            );
            let verdict = prove(&solid, &tiling, &self.out)?;
            return Ok(writeln!(out, "{}: {} on {} is {verdict}", self.out.display(), solid.id, tiling.id)?);
        };
        let mut by_tiling = BTreeMap::<String, Vec<String>>::new();
        read_pair_list(list)?
            .into_iter()
            .for_each(|(solid, tiling)| by_tiling.entry(tiling).or_default().push(solid));
        for (tiling, solids) in &by_tiling {
            let tiling = finder.tiling(tiling).in_file(list)?;
            solids.par_iter().try_for_each(|solid| {
                let solid = finder.solid(solid).in_file(list)?;
                prove(&solid, &tiling, &self.out.join(format!("{}-on-{}.json", solid.id, tiling.id)))
                    .map(drop)
            })?;
        }
        let count: usize = by_tiling.values().map(Vec::len).sum();
        Ok(writeln!(out, "{}: {}", self.out.display(), counted(count, "certificate"))?)
    }
}
