//! `solids`, `tilings` and `export`, and the command behind `make data`.

use super::Status;
use super::output::{self, Output, row};
use super::pair::FromRun;
use crate::store::write_file;
use clap::{Args, ValueEnum};
use rayon::prelude::*;
use rollatlas_core::catalog::{self, Found};
use rollatlas_core::error::{Result, fault};
use rollatlas_core::formats::text::inert;
use rollatlas_core::formats::{native, obj, off, tes};
use rollatlas_core::tiling::{Form, Hand};
use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;

/// Prints the rows as CSV, with each one's source if `sourced`, and then what was refused.
fn list<T: Sync>(
    out: &mut Output,
    header: &str,
    found: Found<T>,
    sourced: bool,
    describe: fn(&T) -> Vec<String>,
) -> Result<Status> {
    let mut csv = csv::Writer::from_writer(out);
    csv.write_record(header.split(',').chain(sourced.then_some("source")))?;
    for entries in found.entries.chunks(4096) {
        let rows: Vec<Vec<String>> = entries.par_iter().map(|(_, entry)| describe(entry)).collect();
        for (mut cells, (source, _)) in rows.into_iter().zip(entries) {
            cells.extend(sourced.then(|| inert(source)));
            csv.write_record(cells)?;
        }
    }
    csv.flush()?;
    Ok(output::report(&found.refused))
}

/// List the catalog's solids as CSV, or say which solids some names or files are
#[derive(Args)]
pub struct SolidsCommand {
    /// Ids, names, files or folders [default: all 129]
    solids: Vec<String>,
    #[command(flatten)]
    from: FromRun,
}

impl SolidsCommand {
    pub(super) fn run(self, out: &mut Output) -> Result<Status> {
        let sourced = !self.solids.is_empty();
        let found = self.from.finder()?.solids(&if sourced { self.solids } else { vec!["all".into()] })?;
        list(out, "solid,name,faces,edges,vertices,face_types", found, sourced, |solid| {
            let mut sizes = BTreeMap::<usize, usize>::new();
            solid.map.faces().for_each(|face| *sizes.entry(solid.map.sides(face)).or_default() += 1);
            let types: Vec<String> =
                sizes.iter().map(|(sides, count)| format!("{count}{{{sides}}}")).collect();
            let counts = [solid.map.face_count(), solid.map.dart_count() / 2, solid.vertices.len()];
            [row([&solid.id, &solid.name]), row(counts), vec![types.join("+")]].concat()
        })
    }
}

/// List tilings as CSV, or say which tilings some names or files are
#[derive(Args)]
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
        let (sourced, whole) = (!self.tilings.is_empty(), |entries| Found { entries, refused: Vec::new() });
        let found = match self.max_k {
            _ if sourced => self.from.finder()?.tilings(&self.tilings)?,
            Some(k) => whole(catalog::enumerated(k)),
            None => whole(catalog::labelled_tilings()),
        };
        list(out, "tiling,k,vertex_types,name,cells,chiral", found, sourced, |form: &Form| {
            let (k, chiral) = (form.vertex_types.len(), form.hand != Hand::Achiral);
            let (id, name) = (catalog::tiling_id(form), catalog::full_name(form));
            vec![id, k.to_string(), form.name(), name, form.cells().to_string(), chiral.to_string()]
        })
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// A solid, as Geomview OFF
    Off,
    /// A solid, as Wavefront OBJ
    Obj,
    /// A tiling, as native JSON
    Json,
    /// A tiling, for HyperRogue
    Tes,
    /// A tiling, as its minimal Delaney-Dress symbol
    Ds,
}

/// Write a solid as OFF or OBJ, or a tiling as JSON, .tes or Delaney-Dress symbol
#[derive(Args)]
pub struct ExportCommand {
    /// A solid or a tiling: an id, a name or a file
    entry: String,
    /// The file to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// [default: by the file's extension, or without a file off or json]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    #[command(flatten)]
    from: FromRun,
}

impl ExportCommand {
    pub fn run(self, out: &mut Output) -> Result<()> {
        let finder = self.from.finder()?;
        let format = match (self.format, &self.out) {
            (Some(format), _) => format,
            (None, Some(path)) => {
                Format::from_str(&path.extension().unwrap_or_default().to_string_lossy(), true).map_err(
                    |_| fault!("the file's extension is not off, obj, json, tes or ds; give --format"),
                )?
            }
            (None, None)
                if self.entry.starts_with(char::is_numeric) && finder.solid(&self.entry).is_err() =>
            {
                Format::Json
            }
            (None, None) => finder.tiling(&self.entry).map_or(Format::Off, |_| Format::Json),
        };
        let solid = || {
            finder.solid(&self.entry).map_err(|error| match finder.tiling(&self.entry) {
                Ok(tiling) => fault!("{} is a tiling, and exports as json, tes or ds", tiling.id),
                Err(_) => error,
            })
        };
        let tiling = || {
            finder.tiling(&self.entry).map_err(|error| match finder.solid(&self.entry) {
                Ok(solid) => fault!("{} is a solid, and exports as off or obj", solid.id),
                Err(_) => error,
            })
        };
        let text = match format {
            Format::Off => off::write(&solid()?),
            Format::Obj => obj::write(&solid()?),
            Format::Json => native::write_tiling(&tiling()?),
            Format::Tes => tes::write(&tiling()?),
            Format::Ds => format!("{}\n", tiling()?.form.symbol),
        };
        match &self.out {
            Some(path) => write_file(path, text.as_bytes()),
            None => Ok(out.write_all(text.as_bytes())?),
        }
    }
}

/// Construct and enumerate the files that the binary embeds
#[derive(Args)]
pub struct WriteDataCommand {
    folder: PathBuf,
}

impl WriteDataCommand {
    pub fn run(self) -> Result<()> {
        catalog::generate_data()?
            .iter()
            .try_for_each(|(path, text)| write_file(&self.folder.join(path), text.as_bytes()))
    }
}
