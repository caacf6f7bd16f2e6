//! What is drawn from a run: `figures`, `matrix`, `collate` and `atlas`.

use super::choices::classes;
use super::look::{self, LookArguments};
use super::output::{FigureFile, Force, Output, counted, pdf_of};
use super::run::{DEFAULT_SHEETS, report_sheets};
use crate::disk::{OutputFile, Writer};
use crate::pipeline::note;
use crate::store::{Run, open_to_add};
use crate::{atlas, figures};
use clap::{Args, ValueEnum};
use rollatlas_core::error::{Locate, Result, ShowPath, ensure, fault};
use rollatlas_core::limits;
use rollatlas_core::roll::Class;
use rollatlas_draw::Format;
use rollatlas_draw::look::{Paper, Style};
use std::io::Write;
use std::path::PathBuf;

/// Draw a run's matrix, charts, tables of plane rollers and sheets into DIR/figures
#[derive(Args)]
pub struct FiguresCommand {
    /// A run folder
    #[arg(value_name = "DIR")]
    run: PathBuf,
    /// The formats to draw in
    #[arg(long, value_parser = look::formats(), value_delimiter = ',', default_value = "svg", ignore_case = true)]
    format: Vec<Format>,
    /// Draw a sheet for at most this many plane, quasi and hollow pairs
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SHEETS)]
    sheets: usize,
    #[command(flatten)]
    look: LookArguments,
    #[command(flatten)]
    force: Force,
}

impl FiguresCommand {
    pub fn run(self, out: &mut Output) -> Result<()> {
        let order = figures::Order { formats: &self.format, sheets: self.sheets, look: self.look.into() };
        let sheets = figures::draw_run(self.force.on(&self.run), &order)?;
        writeln!(out, "{}", self.run.join("figures").shown())?;
        if !sheets.matrix_names_all {
            note(figures::UNNAMED);
        }
        report_sheets(out, sheets)
    }
}

/// Draw the matrix of chosen solids and tilings of a run
#[derive(Args)]
pub struct MatrixCommand {
    /// A run folder
    #[arg(value_name = "DIR")]
    run: PathBuf,
    /// The rows, in this order: ids, names or files [default: all of the run's]
    #[arg(long, value_name = "A,B")]
    solids: Vec<String>,
    /// The columns, in this order [default: all of the run's]
    #[arg(long, value_name = "A,B")]
    tilings: Vec<String>,
    /// Keep only the solids and tilings that have a pair of one of these classes
    #[arg(long, value_delimiter = ',', value_parser = classes(), ignore_case = true)]
    class: Vec<Class>,
    /// Write a PDF with as many pages of this paper as it takes to name every row and column
    #[arg(long, value_parser = look::papers(), ignore_case = true, conflicts_with = "width")]
    paper: Option<Paper>,
    /// The file to write: .svg, .png or .pdf
    #[arg(long, short, value_name = "FILE")]
    out: FigureFile,
    #[command(flatten)]
    look: LookArguments,
}

impl MatrixCommand {
    pub fn run(self) -> Result<()> {
        ensure!(self.paper.is_none() || self.out.format == Format::Pdf, Unsupported: "--paper writes pages, so the file's name must end in .pdf");
        let run = Run::open(&self.run)?;
        let matrix = figures::RunMatrix::new(&run, &self.solids, &self.tilings, &self.class)?;
        if let Some(paper) = self.paper {
            return self.out.file.write(&pdf_of(matrix.pages(paper, self.look.into()))?);
        }
        let drawn = matrix.figure(self.look.into());
        if !drawn.names_all {
            note(figures::UNNAMED);
        }
        self.out.save(drawn.canvas)
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum RollerClass {
    Plane,
    Quasi,
    Hollow,
}

/// Draw a run's plane, quasi and hollow pairs into one PDF, with a row of pictures for each
#[derive(Args)]
pub struct CollateCommand {
    /// A run folder
    #[arg(value_name = "DIR")]
    run: PathBuf,
    /// The PDF to write
    #[arg(long, short, value_name = "FILE")]
    out: OutputFile,
    /// The classes to include
    #[arg(long, value_enum, value_delimiter = ',', default_value = "plane,quasi,hollow", ignore_case = true)]
    class: Vec<RollerClass>,
    /// At most this many pairs: first each solid's simplest plane tiling, then the solids in turn
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SHEETS as u16)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=i64::from(limits::COLLATED_PAIRS)))]
    limit: u16,
    /// The size of the pages
    #[arg(long, value_parser = look::papers(), default_value = "a4", ignore_case = true)]
    paper: Paper,
    /// Colours, or greys and hatching
    #[arg(long, value_parser = look::styles(), default_value = "screen", ignore_case = true)]
    style: Style,
}

impl CollateCommand {
    pub fn run(self, out: &mut Output) -> Result<()> {
        if Format::of(self.out.path()).ok() != Some(Format::Pdf) {
            return Err(fault!(Unsupported: "the name must end in .pdf").in_file(self.out.path()));
        }
        let class = |class: &RollerClass| match class {
            RollerClass::Plane => Class::Plane,
            RollerClass::Quasi => Class::Quasi,
            RollerClass::Hollow => Class::Hollow,
        };
        let classes: Vec<Class> = self.class.iter().map(class).collect();
        let run = Run::open(&self.run)?;
        let done =
            figures::collate(&run, &classes, self.limit.into(), self.paper, self.style).in_file(&self.run)?;
        let pages = counted(done.pages.len(), "page");
        self.out.write(&pdf_of(done.pages)?)?;
        Ok(writeln!(
            out,
            "{}: {} of {} on {pages}",
            self.out.path().shown(),
            done.shown,
            counted(done.all, "roller")
        )?)
    }
}

/// Write a browsable site for a run, which opens from disk: DIR/atlas/index.html
#[derive(Args)]
pub struct AtlasCommand {
    /// A run folder
    #[arg(value_name = "DIR")]
    run: PathBuf,
    /// Show at most this many tilings, and prefer those on which solids roll far. The summary still counts all
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u16).range(1..=i64::from(limits::ATLAS_TILINGS)))]
    max_tilings: u16,
    #[command(flatten)]
    force: Force,
}

impl AtlasCommand {
    pub fn run(self, out: &mut Output) -> Result<()> {
        let (run, folder) = open_to_add(self.force.on(&self.run), Writer::Atlas)?;
        let shown = atlas::write(&run, self.max_tilings.into(), &folder)?;
        writeln!(out, "{}", self.run.join("atlas").join("index.html").shown())?;
        if shown < run.manifest.tilings {
            writeln!(
                out,
                "it shows {shown} of {}; --max-tilings sets how many",
                counted(run.manifest.tilings, "tiling")
            )?;
        }
        Ok(())
    }
}
