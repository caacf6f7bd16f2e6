//! The matrix of a run's verdicts (Baes, figure 5.1): as one figure, or over pages of paper.

use super::heat::{self, HeatMap};
use super::labels::Label;
use crate::store::{Matrix, PairPlace, Run};
use itertools::iproduct;
use rollatlas_core::error::{Result, ensure};
use rollatlas_core::limits::MATRIX_TILINGS;
use rollatlas_core::roll::Class;
use rollatlas_draw::look::{Length, Paper};
use rollatlas_draw::{Canvas, Look};

/// The margin of a page, in mm.
const MARGIN: f64 = 15.0;
/// So many rows and columns fit on either paper, with a name each.
const PAGE_ROWS: usize = 56;
const PAGE_COLUMNS: usize = 46;

/// Some solids and tilings of a run, by their places.
pub struct RunMatrix<'a> {
    run: &'a Run,
    solids: Vec<usize>,
    tilings: Vec<usize>,
    verdicts: Matrix,
}

/// A figure, and whether it has had room to name every row and column.
pub struct Drawn {
    pub canvas: Canvas,
    pub names_all: bool,
}

/// As few runs of places as hold at most so many each, and all about as long.
fn evenly(places: &[usize], most: usize) -> impl Iterator<Item = &[usize]> + Clone {
    places.chunks(places.len().div_ceil(places.len().div_ceil(most)))
}

impl<'a> RunMatrix<'a> {
    /// The named solids and tilings in that order, or with no names all. Any `classes` keep only those that have a
    /// pair of such a class.
    pub fn new(
        run: &'a Run,
        solids: &[String],
        tilings: &[String],
        classes: &[Class],
    ) -> Result<RunMatrix<'a>> {
        let (axes, finder) = (run.axes(), run.finder());
        let (mut solids, mut tilings) =
            (axes.solids_named(&finder, solids)?, axes.tilings_named(&finder, tilings)?);
        if !classes.is_empty() {
            run.keep_with_classes(classes, &mut solids, &mut tilings)?;
            ensure!(!solids.is_empty(), "none of these pairs has such a class");
        }
        ensure!(
            tilings.len() <= MATRIX_TILINGS,
            TooLarge: "a matrix may have {MATRIX_TILINGS} tilings, not {}; choose some with --tilings", tilings.len()
        );
        Ok(RunMatrix { run, verdicts: run.matrix(tilings.iter().copied())?, solids, tilings })
    }

    fn part(&self, solids: &[usize], tilings: &[usize], look: Look, remark: &str) -> Drawn {
        let (axes, finder, selection) = (self.run.axes(), self.run.finder(), &self.run.manifest.selection);
        let rows = Vec::from_iter(solids.iter().map(|&solid| Label::of_solid(&axes.solids[solid])));
        let columns = Vec::from_iter(tilings.iter().map(|&tiling| {
            let id = &axes.tilings[tiling];
            Label::of_tiling(id, axes.k(tiling), finder.form(id).ok().as_ref())
        }));
        let verdict = |(row, column): heat::Entry| {
            self.verdicts.get(&PairPlace { solid: solids[row], tiling: tilings[column] }).copied()
        };
        let map = HeatMap::new(&rows, &columns, look, 1.0);
        let legend =
            heat::legend(|wanted| Some(map.entries().filter(|&at| verdict(at) == Some(wanted)).count()));
        let mut subtitle =
            format!("{} × {} pairs of a solid and a tiling{remark}", rows.len(), columns.len());
        for (k, part) in selection
            .parts_of_k()
            .iter()
            .filter(|&(&k, _)| tilings.iter().any(|&tiling| axes.k(tiling) == Some(k)))
        {
            subtitle += &format!("; of those with k = {k} the run has {part}");
        }
        let canvas = heat::page(
            "Where each solid can roll",
            &subtitle,
            selection.fit,
            legend,
            heat::of_verdicts(&map, &verdict),
        );
        Drawn { canvas, names_all: !map.rows.is_grouped && !map.columns.is_grouped }
    }

    pub fn figure(&self, look: Look) -> Drawn {
        self.part(&self.solids, &self.tilings, look, "")
    }

    /// As many pages as it takes to name every row and column.
    pub fn pages(&self, paper: Paper, look: Look) -> Vec<Canvas> {
        let look = Look { width: Some(Length { mm: paper.mm().0 - 2.0 * MARGIN }), ..look };
        let parts =
            Vec::from_iter(iproduct!(evenly(&self.solids, PAGE_ROWS), evenly(&self.tilings, PAGE_COLUMNS)));
        let page = |(number, &(solids, tilings)): (usize, &(&[usize], &[usize]))| {
            let remark = format!(", on page {} of {}", number + 1, parts.len());
            let (mut page, figure) =
                (Canvas::of_paper(paper, look.style), self.part(solids, tilings, look, &remark).canvas);
            let margin = (page.width - figure.width) / 2.0;
            page.title = figure.title.clone();
            page.set((margin, margin), figure);
            page
        };
        parts.iter().enumerate().map(page).collect()
    }
}
