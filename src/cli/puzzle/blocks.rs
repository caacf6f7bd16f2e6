//! `puzzle blocks`.

use crate::cli::output::{self, Output, counted, row};
use clap::Args;
use indicatif::HumanCount;
use rollatlas_core::error::{Locate, Result, fault};
use rollatlas_puzzles::blocks::{self, Attempt, Block, CORNERS, Census};
use serde_json::{Value, json};
use std::io::Write;
use std::path::PathBuf;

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
    target: Option<Block>,
    /// Draw the target, or else the first solution: .svg, .png or .pdf
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Count all sets of eight different blocks by their number of solutions
    #[arg(long, conflicts_with_all = ["blocks", "target", "out"])]
    census: bool,
    /// Print JSON, with the matrix and graph of all 30 targets
    #[arg(long)]
    json: bool,
}

fn matrix_row(row: u8) -> String {
    format!("{:08b}", row.reverse_bits())
}

fn attempt_json(attempt: &Attempt) -> Value {
    let placed = |(corner, own): (usize, &blocks::Placed)| json!({"corner": corner + 1, "block": own.block + 1, "rolls": own.rolls, "faces": own.turned.to_string()});
    json!({
        "faces": attempt.target.to_string(),
        "triples": attempt.target.triples(),
        "matrix": attempt.rows.map(matrix_row),
        "edges": attempt.edges().iter().map(|(_, ends)| ends.map(|corner| corner + 1)).collect::<Vec<_>>(),
        "meets_paper_conditions": attempt.meets_conditions(),
        "assignments": attempt.assignments,
        "placement": attempt.placed.as_ref().map(|all| all.iter().enumerate().map(placed).collect::<Value>()),
    })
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
        if let Some((corner, own)) =
            attempt.placed.iter().flatten().enumerate().find(|(_, own)| own.block == block)
        {
            cells.extend([
                format!("{} {}", corner + 1, CORNERS[corner]),
                own.rolls.into(),
                own.turned.to_string(),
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
            return census(out, self.json);
        }
        let words = self.blocks.iter().flat_map(|text| text.split_whitespace());
        let set: Vec<Block> = (1..)
            .zip(words)
            .map(|(i, word)| word.parse::<Block>().at(|| format!("block {i}")))
            .collect::<Result<_>>()?;
        let set: [Block; 8] =
            set.try_into().map_err(|set: Vec<_>| fault!("a set has 8 blocks, not {}", set.len()))?;
        let attempts: Vec<Attempt> =
            Block::all().into_iter().map(|target| Attempt::new(&set, target)).collect();
        let solutions: Vec<&Attempt> = attempts.iter().filter(|attempt| attempt.placed.is_some()).collect();
        let chosen = self.target.map(|target| Attempt::new(&set, target));
        if let Some(path) = &self.out {
            // Without a solution, the cube that the most blocks fit.
            let nearest = attempts.iter().min_by_key(|own| {
                (
                    own.placed.is_none(),
                    !own.meets_conditions(),
                    own.rows.iter().filter(|&&row| row == 0).count(),
                )
            });
            chosen
                .as_ref()
                .or(nearest)
                .into_iter()
                .try_for_each(|shown| output::save(&blocks::blocks_figure(&set, shown), path))?;
        }
        if self.json {
            let value = json!({
                "blocks": set.map(|block| json!({"faces": block.to_string(), "canonical": block.canonical().to_string(), "triples": block.triples()})),
                "solutions": solutions.iter().copied().map(attempt_json).collect::<Value>(),
                "target": chosen.as_ref().map(attempt_json),
                "targets": attempts.iter().map(attempt_json).collect::<Value>(),
            });
            return output::json(out, &value);
        }
        let line = |(i, block): (usize, &Block)| {
            [row([format!("B{}", i + 1), block.to_string()]), row(block.triples())].concat()
        };
        let header = [row(["block", "faces"]), row(1..=8)].concat();
        output::table(
            out,
            &[header].into_iter().chain(set.iter().enumerate().map(line)).collect::<Vec<_>>(),
        )?;
        writeln!(out, "\n{}", counted(solutions.len(), "solution cube"))?;
        chosen
            .as_ref()
            .map_or(solutions, |chosen| vec![chosen])
            .into_iter()
            .try_for_each(|attempt| print_attempt(out, attempt))
    }
}

fn census(out: &mut Output, as_json: bool) -> Result<()> {
    let Census { sets, counterexample } = blocks::census();
    let total: u64 = sets.iter().map(|(count, _)| count).sum();
    if as_json {
        let value = json!({
            "total_sets": total,
            "sets_by_solutions": sets.iter().enumerate().map(|(i, (count, _))| (i.to_string(), *count)).collect::<Value>(),
            "examples": sets.iter().enumerate().map(|(i, (_, set))| (i.to_string(), row(set))).collect::<Value>(),
            "counterexample": counterexample.map(|(target, set)| json!({"target": target.to_string(), "blocks": row(set)})),
        });
        return output::json(out, &value);
    }
    let line = |(i, (count, set)): (usize, &(u64, [Block; 8]))| {
        vec![i.to_string(), HumanCount(*count).to_string(), row(set).join(" ")]
    };
    output::table(
        out,
        &[row(["solutions", "sets", "for example"])]
            .into_iter()
            .chain(sets.iter().enumerate().map(line))
            .collect::<Vec<_>>(),
    )?;
    writeln!(out, "{} in all", counted(total, "set"))?;
    if let Some((target, set)) = counterexample {
        writeln!(out, "\nThis set has no solution at all:\n{}", row(set).join(" "))?;
        print_attempt(out, &Attempt::new(&set, target))?;
    }
    Ok(())
}
