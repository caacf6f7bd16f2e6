//! `floors`.

use super::look::LookArguments;
use super::output::{self, FigureFile, Output, counted, row};
use super::pair::FromRun;
use super::run::Threads;
use crate::disk::OutputFile;
use crate::pipeline::progress;
use clap::Args;
use indicatif::HumanCount;
use rollatlas_core::error::{Result, fault};
use rollatlas_core::limits;
use rollatlas_core::own_floors::{self, Progress, Survey};
use rollatlas_core::roll::{Class, Rolling};
use rollatlas_core::solid::Solid;
use rollatlas_core::stop::Stop;
use rollatlas_draw::{Overlay, View, pair_figure};
use rollatlas_formats::native;
use serde::Serialize;
use std::io::Write;

/// Classify a solid on every floor that is made of its own faces, and give the best verdict
///
/// The floors are periodic and edge to edge. Faces are turned but never flipped, and keep their size. The
/// smallest periods come first, and the search ends once the solid rolls the plane stably.
#[derive(Args)]
pub struct FloorsCommand {
    /// An id (box_1x2x3), a name (d10) or a file
    solid: String,
    /// The most tiles in a period, up to 64. The time grows exponentially with it
    #[arg(long, value_name = "N", default_value_t = 12)]
    #[arg(value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..=limits::FLOOR_CELLS as u64))]
    max_cells: usize,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Draw the solid on its best floor: .svg, .png or .pdf
    #[arg(long, short, value_name = "FILE")]
    out: Option<FigureFile>,
    /// Write the best floor as JSON, which every command takes as a tiling
    #[arg(long, value_name = "FILE")]
    floor: Option<OutputFile>,
    #[command(flatten)]
    look: LookArguments,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    from: FromRun,
}

/// What `--json` prints.
#[derive(Serialize)]
struct Answer<'a> {
    solid: &'a str,
    class: Option<Class>,
    stable: Option<bool>,
    cells: Option<usize>,
    floor: Option<&'a str>,
    max_cells: usize,
    searched_cells: usize,
    floors: usize,
    verdicts: Vec<Count>,
    near_misses: usize,
}

#[derive(Serialize)]
struct Count {
    class: Class,
    stable: Option<bool>,
    floors: usize,
}

impl FloorsCommand {
    pub fn run(self, out: &mut Output) -> Result<()> {
        self.threads.apply()?;
        let solid = self.from.finder()?.solid(&self.solid)?;
        let bar = progress("gluing", 1);
        let show = |Progress { cells, done, branches }| {
            if done == 0 {
                bar.reset();
                bar.set_length(branches as u64);
                bar.set_message(format!("periods of {cells} tiles, up to {}", self.max_cells));
            } else {
                bar.inc(1);
            }
        };
        let survey = own_floors::survey(&solid, self.max_cells, &Stop::default(), show)?;
        drop(bar);

        // A long search is not lost if its files cannot be written.
        if self.json {
            output::json(out, &self.answer(&solid, &survey))?;
        } else {
            print(out, &solid, &survey)?;
        }
        out.flush()?;
        self.write_files(&solid, &survey)
    }

    fn answer<'a>(&self, solid: &'a Solid, survey: &'a Survey) -> Answer<'a> {
        let (verdict, floor) = survey.best.as_ref().map(|(verdict, floor)| (*verdict, floor)).unzip();
        let counts = survey.verdicts.iter().rev();
        Answer {
            solid: solid.id(),
            class: verdict.map(|verdict| verdict.class()),
            stable: verdict.and_then(|verdict| verdict.stable()),
            cells: floor.map(|floor| floor.cells()),
            floor: floor.map(|floor| floor.id()),
            max_cells: self.max_cells,
            searched_cells: survey.searched,
            floors: survey.verdicts.values().sum(),
            verdicts: counts
                .map(|(verdict, &floors)| Count { class: verdict.class(), stable: verdict.stable(), floors })
                .collect(),
            near_misses: survey.near_misses,
        }
    }

    fn write_files(&self, solid: &Solid, survey: &Survey) -> Result<()> {
        if self.out.is_none() && self.floor.is_none() {
            return Ok(());
        }
        let (_, floor) = survey.best.as_ref().ok_or_else(|| {
            let bound = counted(survey.searched, "tile");
            fault!(OutOfRange: "nothing is written, for {} has no floor with at most {bound} in a period", solid.id())
        })?;
        if let Some(file) = &self.floor {
            let text =
                if floor.is_regular() { native::write_tiling(floor) } else { floor.form.text() + "\n" };
            file.write(text.as_bytes())?;
        }
        if let Some(file) = &self.out {
            let graph = Rolling::new(solid, floor)?;
            let start = graph.best_start();
            let view = View { panels: &[], start, overlay: Overlay::Basis };
            file.save(pair_figure(&graph, view, self.look.into())?)?;
        }
        Ok(())
    }
}

fn print(out: &mut Output, solid: &Solid, survey: &Survey) -> Result<()> {
    let bound = format!("with at most {} in a period", counted(survey.searched, "tile"));
    if let Some((verdict, floor)) = &survey.best {
        let period = counted(floor.cells(), "tile");
        writeln!(out, "{}: {verdict}, on {} with {period} in a period\n", solid.id(), floor.id())?;
        writeln!(
            out,
            "Its faces make {} {bound}:",
            counted(survey.verdicts.values().sum::<usize>(), "floor")
        )?;
        let counts = survey.verdicts.iter().rev();
        let counts =
            counts.map(|(verdict, &count)| row([verdict.to_string(), HumanCount(count as u64).to_string()]));
        output::table(out, &[vec![row(["verdict", "floors"])], counts.collect()].concat())?;
    } else {
        writeln!(out, "{}: its faces make no floor {bound}", solid.id())?;
    }
    if survey.near_misses > 0 {
        let misses = counted(survey.near_misses, "gluing");
        writeln!(out, "\nLeft out: {misses} that would close only with a larger --tolerance")?;
    }
    Ok(())
}
