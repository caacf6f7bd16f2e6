//! `settle`.

use super::Status;
use super::look::LookArguments;
use super::output::{self, Force, Output, counted};
use super::pair::FromRun;
use super::run::Threads;
use crate::pipeline::settle::{TABLE, settle_all};
use crate::store::rows::RollsPlane;
use clap::Args;
use rollatlas_core::catalog;
use rollatlas_core::error::{Result, ShowPath, ensure};
use rollatlas_core::settle::DEFAULT_BUDGET;
use std::io::Write;
use std::path::PathBuf;

/// Decide whether solids can roll the plane on any tiling at all: yes, never or open
///
/// "Yes" comes with a witness, its certificate and its sheet, and "never" with a refutation that
/// scripts/check_refutation.py checks. Most solids take a second, and the hardest a minute or two.
#[derive(Args)]
pub struct SettleCommand {
    /// Ids, names, files or folders [default: all 129]
    solids: Vec<String>,
    /// The folder for settled.csv, its evidence, and the table as settled.md and settled.tex. What an earlier `settle` wrote there is replaced
    #[arg(long, short, value_name = "DIR")]
    out: PathBuf,
    /// Steps of search for each solid. The same budget gives the same answer on every machine
    #[arg(long, value_name = "STEPS", default_value_t = DEFAULT_BUDGET)]
    budget: u64,
    #[command(flatten)]
    look: LookArguments,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    from: FromRun,
}

impl SettleCommand {
    pub(super) fn run(self, out: &mut Output) -> Result<Status> {
        self.threads.apply()?;
        let arguments = if self.solids.is_empty() { vec!["all".into()] } else { self.solids };
        let found = self.from.finder()?.solids(&arguments)?;
        let status = output::report(&found.refused);
        let solids = catalog::in_table_order(found.entries.into_iter().map(|(_, solid)| solid).collect());
        ensure!(!solids.is_empty(), "no solid is left to settle");

        let rows = settle_all(&solids, self.budget, self.look.into(), self.force.on(&self.out))?;
        for row in &rows {
            let witness = row.tiling.as_ref().map_or(String::new(), |tiling| format!(", on {tiling}"));
            writeln!(out, "{}: {}{witness}. {}", row.solid, row.rolls_plane, row.reason)?;
        }
        let totals = [RollsPlane::Yes, RollsPlane::Never, RollsPlane::Open].map(|answer| {
            format!("{} {answer}", rows.iter().filter(|row| row.rolls_plane == answer).count())
        });
        let table = self.out.join(TABLE);
        writeln!(out, "\n{}: {}, {}", table.shown(), counted(rows.len(), "solid"), totals.join(", "))?;
        Ok(status)
    }
}
