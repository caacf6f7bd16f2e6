//! The arguments of a puzzle that is printed to be played.

use crate::cli::look;
use clap::Args;
use rollatlas_core::error::Result;
use rollatlas_draw::look::{Length, Paper, Style};
use rollatlas_puzzles::rolling::{Printing, Puzzle};

#[derive(Args)]
pub struct PaperArguments {
    /// The length of an edge on the printed board and net, as in 25mm [default: 16 to 30 mm, as the pages allow]
    ///
    /// Where faces or tiles are irregular it is the tiling's longest side, and narrow faces raise the default
    #[arg(long, value_name = "LENGTH")]
    edge: Option<Length>,
    /// The size of the printed pages [default: a4]
    #[arg(long, value_parser = look::papers(), ignore_case = true)]
    paper: Option<Paper>,
}

impl PaperArguments {
    pub fn are_given(&self) -> bool {
        self.edge.is_some() || self.paper.is_some()
    }

    /// The rules, the board, the net and any answer, as a PDF.
    pub fn print(&self, puzzle: &Puzzle, style: Style) -> Result<Vec<u8>> {
        crate::cli::output::pdf_of(puzzle.pages(Printing {
            paper: self.paper.unwrap_or_default(),
            style,
            edge: self.edge,
        })?)
    }
}
