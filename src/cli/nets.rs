//! `nets`.

use super::look::LookArguments;
use super::output::{self, FigureFile, Force, Output, row};
use super::pair::FromRun;
use crate::disk::{Folder, Stage, Writer, begins_with};
use crate::store::CsvWriter;
use clap::Args;
use indicatif::HumanCount;
use rayon::prelude::*;
use rollatlas_core::catalog;
use rollatlas_core::error::Result;
use rollatlas_core::limits;
use rollatlas_core::nets::{self, NetCount, Survey, Tessellation, Thoroughness};
use rollatlas_core::solid::Solid;
use rollatlas_draw::tessellation_figure;
use rollatlas_formats::native;
use std::io::Write;
use std::path::PathBuf;

const TABLE: &str = "tessellations.csv";
/// The fields of a row, for a table without rows has its header too.
const COLUMNS: [&str; 8] = ["solid", "tiling", "class", "stable", "k", "vertex_types", "search", "trees"];

/// Find nets that tile the plane, and classify each solid on the tilings that its nets make
#[derive(Args)]
pub struct NetsCommand {
    /// An id, a name or a file [default: search all of the thesis's solids]
    solid: Option<String>,
    /// Try all nets of a solid if that takes at most this many steps. Otherwise try random nets, for a
    /// hundredth as many steps
    #[arg(long, value_name = "STEPS", default_value_t = 200_000_000, value_parser = clap::value_parser!(u64).range(1..=limits::NET_STEPS))]
    budget: u64,
    /// The seed of the random trees
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print JSON: an object for each solid and tiling
    #[arg(long)]
    json: bool,
    /// Write tessellations.csv and the tilings, as native JSON, into this folder
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Draw the tiling by nets, the reachable area and the super-positions: .svg, .png or .pdf
    #[arg(long, short, value_name = "FILE", requires = "solid")]
    out: Option<FigureFile>,
    #[command(flatten)]
    look: LookArguments,
    /// The tiling to draw, among those found [default: the first listed]
    #[arg(long, value_name = "ID", requires = "out")]
    tiling: Option<String>,
    #[command(flatten)]
    from: FromRun,
}

impl NetsCommand {
    pub fn run(self, out: &mut Output) -> Result<()> {
        let solids = match &self.solid {
            Some(text) => vec![self.from.finder()?.solid(text)?],
            None => catalog::thesis_solids().cloned().collect(),
        };
        let folder =
            self.tables.as_ref().map(|path| Folder::open(self.force.on(path), Writer::Nets)).transpose()?;
        if let Some(folder) = &folder {
            folder.check_ahead([TABLE.into()], |table| begins_with(table, "solid,tiling,"))?;
        }
        let bar = crate::pipeline::progress("unfolding", solids.len());
        let search = |solid: &Solid| nets::search(solid, self.budget, self.seed).inspect(|_| bar.inc(1));
        let surveys: Vec<Survey> = solids.par_iter().with_max_len(1).map(search).collect::<Result<_>>()?;
        drop(bar);

        let draw = |survey: &Survey| {
            tessellation_figure(&survey.solid, survey.tessellation(self.tiling.as_deref())?, self.look.into())
        };
        // Neither result is written if the other is refused.
        let figure = self.out.as_ref().map(|_| draw(&surveys[0])).transpose()?;
        if let Some(folder) = folder {
            folder.publish(|stage| write_tables(stage, &surveys))?;
        }
        if let Some((file, figure)) = self.out.as_ref().zip(figure) {
            file.save(figure)?;
        }
        match (self.json, &surveys[..]) {
            (true, _) => output::json(out, &surveys.iter().flat_map(Survey::rows).collect::<Vec<_>>()),
            (_, [survey]) => print_one(out, survey),
            _ => print_all(out, &surveys),
        }
    }
}

fn write_tables(stage: &Stage, surveys: &[Survey]) -> Result<()> {
    for Tessellation { tiling, .. } in surveys.iter().flat_map(|survey| &survey.tessellations) {
        stage.write(&format!("tilings/{}.json", tiling.id()), native::write_tiling(tiling))?;
    }
    let rows = surveys.iter().flat_map(Survey::rows);
    stage.write(TABLE, CsvWriter::new(Vec::new(), &COLUMNS)?.write_all(rows)?)
}

fn thoroughness_text(survey: &Survey) -> String {
    let tried = HumanCount(survey.tried);
    match survey.thoroughness {
        Thoroughness::Needless => "exhaustive: some face can be no tile".into(),
        Thoroughness::OneShape => "exhaustive: only one tiling has these tiles".into(),
        Thoroughness::Exhaustive => format!("exhaustive: {tried} trees unfolded"),
        Thoroughness::Seeded { seed, steps } => {
            format!("seeded: {tried} trees in {} steps, seed {seed}", HumanCount(steps))
        }
    }
}

fn print_one(out: &mut Output, survey: &Survey) -> Result<()> {
    let count = output::counted(survey.tessellations.len(), "tiling");
    writeln!(out, "{}: {count} by its nets ({})", survey.solid.id(), thoroughness_text(survey))?;
    let line = |found: &Tessellation| {
        row([found.tiling.id(), &found.verdict.to_string(), &found.tiling.form.name()])
    };
    output::table(out, &survey.tessellations.iter().map(line).collect::<Vec<_>>())
}

fn print_all(out: &mut Output, surveys: &[Survey]) -> Result<()> {
    let mut rows = vec![row(["solid", "tilings by class", "search"])];
    for survey in surveys.iter().filter(|survey| !survey.tessellations.is_empty()) {
        let classes: Vec<String> =
            survey.class_counts().iter().map(|(class, count)| format!("{count} {class}")).collect();
        rows.push(row([survey.solid.id(), &classes.join(", "), &thoroughness_text(survey)]));
    }
    output::table(out, &rows)?;
    let NetCount { tiling, excluded, open } = NetCount::of(surveys);
    writeln!(out, "\n{tiling} solids have a net that tiles the plane edge to edge.")?;
    Ok(writeln!(
        out,
        "Of the others, {excluded} have none that meets the criteria, and for {open} a seeded search found none."
    )?)
}
