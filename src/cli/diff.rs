//! `diff`.

use super::Status;
use super::diff_output::{as_csv, as_json, as_text};
use super::output::{self, Output};
use crate::figures;
use crate::store::diff::Diff;
use clap::Args;
use rollatlas_core::error::Result;
use rollatlas_draw::Format;
use std::path::PathBuf;

/// Compare two runs: verdicts, symmetry bases and properties
///
/// Exits 0 if they are the same, 1 if they differ and 2 on trouble, such as a folder whose tables
/// disagree with each other.
#[derive(Args)]
pub struct DiffCommand {
    /// A run folder or a CSV file of pairs
    old: PathBuf,
    /// A run folder or a CSV file of pairs
    new: PathBuf,
    /// Print every difference as JSON
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print every difference as CSV
    #[arg(long)]
    csv: bool,
    /// Also draw the matrix with the changed cells marked: .svg, .png or .pdf
    #[arg(long, value_name = "FILE")]
    figure: Option<PathBuf>,
    /// Name at most this many differences of each kind in the text
    #[arg(long, value_name = "N", default_value_t = 50)]
    limit: usize,
}

impl DiffCommand {
    pub(super) fn run(self, out: &mut Output) -> Result<Status> {
        if let Some(path) = &self.figure {
            // A wrong extension is told before the work, which may be long.
            Format::of(path)?;
        }
        let diff = Diff::new(&self.old, &self.new)?;
        if let Some(path) = &self.figure {
            output::save(&figures::diff_matrix(&diff), path)?;
        }
        match (self.json, self.csv) {
            (true, _) => as_json(out, &diff)?,
            (_, true) => as_csv(out, &diff)?,
            _ => as_text(out, &diff, self.limit)?,
        }
        Ok(if diff.is_same() { Status::Done } else { Status::Different })
    }
}
