//! The figures of a run: matrix, charts, the tables of plane rollers, sheets, and their collation.

mod backend;
mod bars;
mod changes;
mod collate;
mod condensed;
mod heat;
mod labels;
mod matrix;
mod tally;

pub use changes::diff_matrix;
pub use collate::collate;
pub use matrix::RunMatrix;

use crate::command_line;
use crate::disk::{Stage, Target, Writer};
use crate::store::{Roller, Run, open_to_add};
use rayon::prelude::*;
use rollatlas_core::catalog::is_nameless;
use rollatlas_core::error::Result;
use rollatlas_core::limits::MATRIX_TILINGS;
use rollatlas_core::roll::Rolling;
use rollatlas_draw::{Canvas, Format, Look, View, pair_figure};
use rollatlas_formats::Finder;
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use tally::ClassCounts;

/// The order in which rollers are picked when there are too many to show: first each solid's
/// simplest plane tiling, and then the solids in turn, each with its best and simplest pair left.
pub fn by_interest(run: &Run, mut rollers: Vec<Roller>) -> Result<impl Iterator<Item = Roller>> {
    let witnesses = FxHashSet::from_iter(run.witnesses()?);
    rollers.sort_by_key(|roller| (!witnesses.contains(&roller.place()), Reverse(roller.verdict)));

    let mut taken = vec![0_u32; run.axes().solids.len()];
    let mut turns = Vec::new();
    for (rank, roller) in (0_u32..).zip(&rollers) {
        let turn = &mut taken[roller.place().solid];
        turns.push((*turn, rank));
        *turn += 1;
    }
    turns.sort_unstable();
    Ok(turns.into_iter().map(move |(_, rank)| rollers[rank as usize]))
}

/// Of the heat map that suits a run of this many tilings, and of the two charts.
fn summary_names(tilings: usize) -> [&'static str; 3] {
    [if tilings <= MATRIX_TILINGS { "matrix" } else { "best-by-k" }, "classes-by-k", "classes-by-solid"]
}

/// What is said when a matrix has had to label its rows or columns in groups.
pub const UNNAMED: &str = "note: the matrix has no room to name each row and column; `rollatlas matrix --paper a4` names them all on several pages, and --solids, --tilings or --class chooses fewer";

/// The heat map and the two charts, each with its name; and whether the first names every row and column.
pub fn summaries(run: &Run, look: Look) -> Result<(Vec<(&'static str, Canvas)>, bool)> {
    let selection = &run.manifest.selection;
    let tally = ClassCounts {
        solids: &selection.solids,
        counts: run.summary_by_solid()?,
        parts_of_k: selection.parts_of_k(),
        rule: selection.fit,
    };
    let overview = match run.manifest.tilings <= MATRIX_TILINGS {
        true => RunMatrix::new(run, &[], &[], &[])?.figure(look),
        false => matrix::Drawn { canvas: tally.best_by_k(look), names_all: true },
    };
    let mut figures = [overview.canvas, tally.classes_by_k(look), tally.classes_by_solid(look)];
    let command = format!(
        "{} && rollatlas figures run{}",
        command_line::of_run(selection),
        command_line::of_look(look)
    );
    figures.iter_mut().for_each(|figure| figure.command = Some(command.clone()));
    Ok((summary_names(run.manifest.tilings).into_iter().zip(figures).collect(), overview.names_all))
}

/// What has been drawn of a run.
#[derive(Clone, Copy)]
pub struct Done {
    pub sheets: usize,
    /// The pairs that could have had a sheet.
    pub rollers: usize,
    pub matrix_names_all: bool,
}

/// What to draw of a run.
pub struct Order<'a> {
    pub formats: &'a [Format],
    /// The most sheets.
    pub sheets: usize,
    pub look: Look,
}

fn file_name(figure: &str, format: Format) -> String {
    format!("figures/{figure}.{}", format.extension())
}

const MARKDOWN_TABLE: &str = "figures/plane-rollers.md";
const LATEX_TABLE: &str = "figures/plane-rollers.tex";

/// The files that every run of this many tilings gets, whatever its rollers.
pub fn summary_files(tilings: usize, formats: &[Format]) -> Vec<String> {
    let in_formats = |figure| formats.iter().map(move |&format| file_name(figure, format));
    let tables = [MARKDOWN_TABLE, LATEX_TABLE].map(String::from);
    summary_names(tilings).into_iter().flat_map(in_formats).chain(tables).collect()
}

/// A run's figures: chosen, and not yet drawn.
struct Drawing<'a> {
    run: &'a Run,
    order: &'a Order<'a>,
    finder: Finder,
    /// The tables of plane rollers, by file.
    tables: Vec<(String, String)>,
    /// The ids of each sheet's solid and tiling.
    sheets: Vec<[&'a str; 2]>,
    rollers: usize,
}

fn sheet_name([solid, tiling]: [&str; 2]) -> String {
    format!("sheets/{solid}-on-{tiling}")
}

impl<'a> Drawing<'a> {
    fn new(run: &'a Run, order: &'a Order) -> Result<Drawing<'a>> {
        let (axes, finder, rollers) = (run.axes(), run.finder(), run.rollers()?);
        let table = condensed::PlaneRollers::new(&finder, run, &rollers)?;
        let mut tables =
            vec![(MARKDOWN_TABLE.into(), table.markdown()), (LATEX_TABLE.into(), table.latex_document())];
        for (k, tabular) in table.latex_tabulars() {
            tables.push((format!("figures/plane-rollers-k{k}.tex"), tabular));
        }
        let count = rollers.len();
        let ids = |roller: Roller| [&axes.solids[roller.place().solid], &axes.tilings[roller.place().tiling]];
        let sheets = by_interest(run, rollers)?.take(order.sheets).map(ids).collect();
        Ok(Drawing { run, order, finder, tables, sheets, rollers: count })
    }

    fn files(&self) -> Vec<String> {
        let mut files = summary_files(self.run.manifest.tilings, self.order.formats);
        files.extend(self.tables.iter().map(|(file, _)| file.clone()));
        for &format in self.order.formats {
            files.extend(self.sheets.iter().map(|&pair| file_name(&sheet_name(pair), format)));
        }
        files
    }

    fn draw(&self, stage: &Stage) -> Result<Done> {
        let (&Order { formats, look, .. }, rule) = (self.order, self.run.manifest.selection.fit);
        let save = |name: &str, canvas: &Canvas| {
            formats
                .iter()
                .try_for_each(|&format| stage.write(&file_name(name, format), format.render(canvas)?))
        };
        let (summaries, matrix_names_all) = summaries(self.run, look)?;
        summaries.par_iter().try_for_each(|(name, canvas)| save(name, canvas))?;
        self.tables.iter().try_for_each(|(file, text)| stage.write(file, text))?;
        let flags = command_line::of_fit(rule).to_string() + &command_line::of_look(look);
        self.sheets.par_iter().try_for_each(|&[solid, tiling]| {
            let rolling = Rolling::of_run(&self.finder.solid(solid)?, &self.finder.tiling(tiling)?, rule)?;
            let mut sheet = pair_figure(&rolling, View::default(), look)?;
            let from = if [solid, tiling].iter().any(|id| id.contains("u-") || is_nameless(id)) {
                " --from run"
            } else {
                ""
            };
            sheet.command = Some(format!("rollatlas figure {solid} {tiling}{flags}{from} -o figure.svg"));
            save(&sheet_name([solid, tiling]), &sheet)
        })?;
        Ok(Done { sheets: self.sheets.len(), rollers: self.rollers, matrix_names_all })
    }
}

/// Adds to the run's `figures`.
pub fn draw_run(target: Target, order: &Order) -> Result<Done> {
    let (run, folder) = open_to_add(target, Writer::Figures)?;
    let drawing = Drawing::new(&run, order)?;
    folder.check_ahead(drawing.files(), |_| true)?;
    folder.publish(|stage| drawing.draw(stage))
}

/// Draws the figures of a run whose tables have only just been written to this stage.
pub fn draw_unchecked(stage: &Stage, run: &Run, order: &Order) -> Result<Done> {
    Drawing::new(run, order)?.draw(stage)
}
