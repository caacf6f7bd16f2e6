//! The figures of a run: matrix, charts, the tables of plane rollers, sheets, and their collation.

mod backend;
mod bars;
mod changes;
mod collate;
mod condensed;
mod heat;
mod labels;
mod tally;

pub use changes::diff_matrix;
pub use collate::collate;

use crate::disk::{Stage, Target, Writer};
use crate::store::{PairPlace, Roller, Run, open_to_add};
use labels::Label;
use rayon::prelude::*;
use rollatlas_core::error::{Result, ensure};
use rollatlas_core::limits::MATRIX_TILINGS;
use rollatlas_core::roll::Rolling;
use rollatlas_draw::{Canvas, Format, Look, View, pair_figure};
use rollatlas_formats::Finder;
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use tally::Tally;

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

/// The solids and tilings at these places of the run, in this order.
fn matrix_figure(run: &Run, solids: &[usize], tilings: &[usize], look: Look) -> Result<Canvas> {
    let (axes, finder) = (run.axes(), run.finder());
    let matrix = run.matrix(tilings.iter().copied())?;
    let rows = Vec::from_iter(solids.iter().map(|&solid| Label::of_solid(&axes.solids[solid])));
    let columns = Vec::from_iter(tilings.iter().map(|&tiling| {
        let id = &axes.tilings[tiling];
        Label::of_tiling(id, axes.k(tiling), finder.form(id).ok().as_ref())
    }));
    let place = |(row, column): heat::Entry| PairPlace { solid: solids[row], tiling: tilings[column] };
    Ok(heat::matrix(&rows, &columns, &|at| matrix.get(&place(at)).copied(), run.manifest.selection.fit, look))
}

/// The heat map and the two charts, each with its name.
pub fn summaries(run: &Run, look: Look) -> Result<Vec<(&'static str, Canvas)>> {
    let solids = &run.manifest.selection.solids;
    let tally = Tally { solids, counts: run.summary_by_solid()?, rule: run.manifest.selection.fit };
    let overview = if run.manifest.tilings <= MATRIX_TILINGS {
        let rows = Vec::from_iter(0..solids.len());
        let columns = Vec::from_iter(0..run.manifest.tilings);
        matrix_figure(run, &rows, &columns, look)?
    } else {
        tally.best_by_k(look)
    };
    let figures = [overview, tally.classes_by_k(look), tally.classes_by_solid(look)];
    Ok(summary_names(run.manifest.tilings).into_iter().zip(figures).collect())
}

/// The matrix of the named solids and tilings, in that order. An empty list means all of the run's.
pub fn chosen_matrix(run: &Run, solids: &[String], tilings: &[String], look: Look) -> Result<Canvas> {
    let finder = run.finder();
    let rows = run.axes().solids_named(&finder, solids)?;
    let columns = run.axes().tilings_named(&finder, tilings)?;
    ensure!(
        columns.len() <= MATRIX_TILINGS,
        TooLarge: "a matrix may have {} tilings, not {}; choose some with --tilings", MATRIX_TILINGS, columns.len()
    );
    matrix_figure(run, &rows, &columns, look)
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
        let table = condensed::PlaneRollers::new(&finder, axes, &rollers, run.manifest.selection.fit)?;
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

    /// Returns the number of sheets, and of rollers.
    fn draw(&self, stage: &Stage) -> Result<(usize, usize)> {
        let Order { formats, look, .. } = *self.order;
        let save = |name: &str, canvas: &Canvas| {
            formats
                .iter()
                .try_for_each(|&format| stage.write(&file_name(name, format), format.render(canvas)?))
        };
        summaries(self.run, look)?.par_iter().try_for_each(|(name, canvas)| save(name, canvas))?;
        self.tables.iter().try_for_each(|(file, text)| stage.write(file, text))?;
        self.sheets.par_iter().try_for_each(|&[solid, tiling]| {
            let rule = self.run.manifest.selection.fit;
            let graph = Rolling::of_run(&self.finder.solid(solid)?, &self.finder.tiling(tiling)?, rule)?;
            save(&sheet_name([solid, tiling]), &pair_figure(&graph, View::default(), look)?)
        })?;
        Ok((self.sheets.len(), self.rollers))
    }
}

/// Adds to the run's `figures`. Returns the number of sheets drawn, and of rollers.
pub fn draw_run(target: Target, order: &Order) -> Result<(usize, usize)> {
    let (run, folder) = open_to_add(target, Writer::Figures)?;
    let drawing = Drawing::new(&run, order)?;
    folder.check_ahead(drawing.files(), |_| true)?;
    folder.publish(|stage| drawing.draw(stage))
}

/// The same, for a run whose tables have only just been written to this stage.
pub fn draw_unchecked(stage: &Stage, run: &Run, order: &Order) -> Result<(usize, usize)> {
    Drawing::new(run, order)?.draw(stage)
}
