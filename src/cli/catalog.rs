//! `solids`, `tilings` and `export`.

use super::Status;
use super::export::{ExportFormat, export};
use super::output::{self, Output};
use super::pair::FromRun;
use crate::disk::OutputFile;
use crate::store::{CsvWriter, listing};
use clap::Args;
use rayon::prelude::*;
use rollatlas_core::catalog;
use rollatlas_core::error::Result;
use rollatlas_formats::Found;
use rollatlas_formats::text::inert;
use serde::Serialize;
use std::io::Write;

/// Rows that are made at a time, in parallel.
const CHUNK: usize = 4096;

/// Prints the rows as CSV, with each one's source if `sourced`, and then what was refused.
fn list<T: Sync, R: Serialize + Send>(
    out: &mut Output,
    found: Found<T>,
    sourced: bool,
    headings: &[&str],
    describe: fn(&T) -> R,
) -> Result<Status> {
    let mut columns = headings.to_vec();
    if sourced {
        columns.push("source");
    }
    let mut csv = CsvWriter::new(out, &columns)?;
    for entries in found.entries.chunks(CHUNK) {
        let rows: Vec<R> = entries.par_iter().map(|(_, entry)| describe(entry)).collect();
        for (row, (source, _)) in rows.into_iter().zip(entries) {
            if sourced {
                csv.write((row, inert(source)))?;
            } else {
                csv.write(&row)?;
            }
        }
    }
    csv.finish()?;
    Ok(output::report(&found.refused))
}

/// List the built-in solids as CSV, or identify the solids in files
#[derive(Args)]
#[command(after_long_help = include_str!("help/solids.txt"))]
pub struct SolidsCommand {
    /// Ids, names, files or folders [default: all 129]
    solids: Vec<String>,
    #[command(flatten)]
    from: FromRun,
}

impl SolidsCommand {
    pub(super) fn run(self, out: &mut Output) -> Result<Status> {
        let sourced = !self.solids.is_empty();
        let words = if sourced { self.solids } else { vec!["all".into()] };
        list(out, self.from.finder()?.solids(&words)?, sourced, listing::OF_SOLIDS, listing::of_solid)
    }
}

/// List tilings as CSV, or identify the tilings in files
#[derive(Args)]
#[command(after_long_help = include_str!("help/tilings.txt"))]
pub struct TilingsCommand {
    /// Ids, names, files or folders [default: the 131 with published labels]
    tilings: Vec<String>,
    /// Enumerate every tiling with k ≤ N
    #[arg(long, value_name = "N", value_parser = super::run::max_k(), conflicts_with = "tilings")]
    max_k: Option<u32>,
    #[command(flatten)]
    from: FromRun,
}

impl TilingsCommand {
    pub(super) fn run(self, out: &mut Output) -> Result<Status> {
        let sourced = !self.tilings.is_empty();
        let found = match self.max_k {
            _ if sourced => self.from.finder()?.tilings(&self.tilings)?,
            Some(k) => Found { entries: catalog::enumerated(k), refused: Vec::new() },
            None => Found { entries: catalog::labelled_tilings(), refused: Vec::new() },
        };
        list(out, found, sourced, listing::OF_TILINGS, listing::of_tiling)
    }
}

/// Write a solid as OFF or OBJ, or a tiling as JSON, .tes or Delaney-Dress symbol
#[derive(Args)]
pub struct ExportCommand {
    /// A solid or a tiling: an id, a name or a file
    entry: String,
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    out: Option<OutputFile>,
    /// [default: by the file's extension, or without a file off or json]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<ExportFormat>,
    #[command(flatten)]
    from: FromRun,
}

impl ExportCommand {
    pub fn run(self, out: &mut Output) -> Result<()> {
        let format = match (self.format, &self.out) {
            (None, Some(file)) => Some(ExportFormat::of(file.path())?),
            (format, _) => format,
        };
        let text = export(&self.from.finder()?, &self.entry, format)?;
        match &self.out {
            Some(file) => file.write(text.as_bytes()),
            None => Ok(out.write_all(text.as_bytes())?),
        }
    }
}
