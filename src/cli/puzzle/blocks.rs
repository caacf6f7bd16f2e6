//! `puzzle blocks`.

use crate::cli::look::LookArguments;
use crate::cli::output::{self, FigureFile, Output, counted, row};
use clap::Args;
use indicatif::HumanCount;
use rollatlas_core::error::Result;
use rollatlas_puzzles::blocks::message::{CensusMessage, SurveyMessage};
use rollatlas_puzzles::blocks::{
    self, Attempt, CORNERS, Census, ColouredBlock, Counterexample, Survey, matrix_row,
};
use std::io::Write;

/// Sadisticube: find every cube with one colour on each side that eight blocks can build
///
/// A block is its colours at top, bottom, north, east, south and west, as digits or letters:
/// 1 B blue, 2 R red, 3 G green, 4 Y yellow, 5 O orange, 6 P purple.
#[derive(Args)]
pub struct BlocksCommand {
    /// Eight blocks, such as 165432 or BPOYGR; they may repeat
    #[arg(value_name = "BLOCK", required_unless_present = "census", value_delimiter = ',')]
    blocks: Vec<String>,
    /// Show the matrix and graph for this cube, as it is typed [default: for each solution]
    #[arg(long, value_name = "BLOCK")]
    target: Option<ColouredBlock>,
    /// Draw the target, or else the first solution: .svg, .png or .pdf
    #[arg(long, short, value_name = "FILE")]
    out: Option<FigureFile>,
    #[command(flatten)]
    look: LookArguments,
    /// Count all sets of eight different blocks by their number of solutions
    #[arg(long, conflicts_with_all = ["blocks", "target", "out"])]
    census: bool,
    /// Print JSON, with the matrix and graph of all 30 targets
    #[arg(long)]
    json: bool,
}

fn print_attempt(out: &mut Output, attempt: &Attempt) -> Result<()> {
    let misleading = if attempt.placed.is_none() && attempt.meets_conditions() {
        ", though it meets the paper's conditions"
    } else {
        ""
    };
    writeln!(out, "\ncube {}: {}{misleading}", attempt.target, counted(attempt.assignments, "assignment"))?;
    let mut rows =
        vec![row(["", "block", "matrix", "edge", "goes to corner", "after rolling", "and lies as"])];
    for (block, &fits) in attempt.rows.iter().enumerate() {
        let edge = if fits == u8::MAX {
            "any".into()
        } else {
            row(blocks::corners(fits).map(|corner| corner + 1)).join("-")
        };
        let mut cells = row(["", &format!("B{}", block + 1), &matrix_row(fits), &edge]);
        if let Some((corner, placement)) = attempt.corner_of(block) {
            cells.extend([
                format!("{} {}", corner + 1, CORNERS[corner]),
                placement.rolls.into(),
                placement.turned.to_string(),
            ]);
        }
        rows.push(cells);
    }
    let width = rows[1].len();
    rows[0].truncate(width);
    output::table(out, &rows)
}

impl BlocksCommand {
    pub fn run(self, out: &mut Output) -> Result<()> {
        if self.census {
            let census = blocks::census();
            if self.json {
                return output::json(out, &CensusMessage::new(&census));
            }
            return print_census(out, &census);
        }
        let set = blocks::parse_set(self.blocks.iter().flat_map(|text| text.split_whitespace()))?;
        let survey = Survey::new(set, self.target);
        if let Some(file) = &self.out {
            file.save(blocks::blocks_figure(&set, survey.foremost(), self.look.into())?)?;
        }
        if self.json {
            return output::json(out, &SurveyMessage::new(&survey));
        }
        print_survey(out, &survey)
    }
}

fn print_survey(out: &mut Output, survey: &Survey) -> Result<()> {
    let mut rows = vec![[row(["block", "faces"]), row(1..=8)].concat()];
    for (number, block) in (1..).zip(survey.set) {
        rows.push([row([format!("B{number}"), block.to_string()]), row(block.triples())].concat());
    }
    output::table(out, &rows)?;
    writeln!(out, "\n{}", counted(survey.solutions().count(), "solution cube"))?;
    if let Some(chosen) = &survey.chosen {
        return print_attempt(out, chosen);
    }
    for solution in survey.solutions() {
        print_attempt(out, solution)?;
    }
    Ok(())
}

fn print_census(out: &mut Output, census: &Census) -> Result<()> {
    let mut rows = vec![row(["solutions", "sets", "for example"])];
    for (solutions, count) in &census.by_solutions {
        rows.push(vec![
            solutions.to_string(),
            HumanCount(count.sets).to_string(),
            row(count.example).join(" "),
        ]);
    }
    output::table(out, &rows)?;
    writeln!(out, "{} in all", counted(census.total(), "set"))?;
    if let Some(Counterexample { target, blocks }) = &census.counterexample {
        writeln!(out, "\nThis set has no solution at all:\n{}", row(blocks).join(" "))?;
        print_attempt(out, &Attempt::new(blocks, *target))?;
    }
    Ok(())
}
