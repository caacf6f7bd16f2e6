//! `explain`.

use super::look::{self, LookArguments};
use super::output::{self, FigureFile, Output};
use crate::explain::{self, Answer, Evidence, Explanation, tables};
use crate::pipeline::note;
use clap::Args;
use rollatlas_core::error::{Result, ShowPath};
use rollatlas_core::refute::{CaseTree, Deduction, Ending, Leaf, Premise, Rule};
use rollatlas_core::settle::{DEFAULT_BUDGET, settle};
use rollatlas_core::solid::Solid;
use rollatlas_draw::look::Paper;
use rollatlas_draw::{Format, Look};
use rollatlas_formats::Finder;
use serde_json::{Value, json};
use std::io::Write;
use std::path::PathBuf;

/// Say why a solid rolls the plane, never does, or is open
///
/// The evidence for the 129 built-in solids is part of the program, and is checked again each time. Another prism or
/// antiprism is settled on the spot. The solid's faces must be regular.
#[derive(Args)]
#[command(after_long_help = include_str!("help/explain.txt"))]
pub struct ExplainCommand {
    /// An id (j4, prism_7), a name ("square cupola") or a file
    solid: String,
    /// Also write the argument as a booklet (.pdf) or as one figure (.svg, .png). With --width or --no-title, a .pdf is the figure
    #[arg(long, short, value_name = "FILE")]
    out: Option<FigureFile>,
    /// Take the evidence from this folder of `settle`, if it has the solid
    #[arg(long, value_name = "DIR")]
    from: Option<PathBuf>,
    /// Print JSON, with the counts of every step
    #[arg(long)]
    json: bool,
    /// The booklet's paper
    #[arg(long, value_parser = look::papers(), default_value = "a4", ignore_case = true)]
    paper: Paper,
    #[command(flatten)]
    look: LookArguments,
}

fn case_json(leaf: &Leaf) -> Value {
    let ending = match leaf.ending {
        Ending::Dead(_) => "trap",
        Ending::Cut => "cut",
        Ending::Gap(..) => "gap",
    };
    json!({"ending": ending, "tiles": leaf.tiles.len(), "reached": leaf.flooded().len()})
}

fn tree_json(tree: &CaseTree) -> Value {
    let vertex = match &tree.premise {
        Premise::Star { vertex_type, .. } => Some(vertex_type.to_string()),
        Premise::Fork { .. } => None,
    };
    let cases = Vec::from_iter(tree.leaves.iter().map(case_json));
    json!({"vertex": vertex, "choices": tree.choices, "forced": tree.forced, "cases": cases})
}

fn step_json(step: &Deduction) -> Value {
    let rule = match step.rule {
        Rule::DeadTiles => "traps",
        Rule::Rows => "rows",
        Rule::Forks => "forks",
        Rule::Rectangles => "rectangles",
        Rule::Tally => "tally",
    };
    json!({"rule": rule, "stars": step.stars, "trees": Vec::from_iter(step.trees.iter().map(tree_json))})
}

fn to_json(explanation: &Explanation) -> Value {
    let (argument, none_to_k) = match &explanation.answer {
        Answer::Never(argument) => (Some(argument), None),
        Answer::Yes { none_to_k, .. } | Answer::Open { none_to_k, .. } => (None, Some(none_to_k)),
    };
    json!({
        "solid": explanation.solid.id(),
        "name": explanation.solid.name(),
        "rolls_plane": explain::rolls_plane(explanation),
        "code": tables::code(explanation),
        "sentences": explanation.sentences(),
        "k": explanation.witness().map(|witness| witness.k()),
        "tiling": explanation.witness().map(|witness| witness.id()),
        "none_to_k": none_to_k,
        "never_on": argument.map(|argument| argument.scope),
        "cases": argument.map(|argument| argument.leaves()),
        "steps": argument.map(|argument| Vec::from_iter(argument.steps.iter().map(step_json))),
    })
}

impl ExplainCommand {
    fn explanation(&self, solid: &Solid) -> Result<Explanation> {
        if let Some(folder) = &self.from {
            match Evidence::Folder(folder).explain(solid)? {
                Some(explanation) => return Ok(explanation),
                None => {
                    note(format_args!("{} has no row for {}, and is not used", folder.shown(), solid.id()))
                }
            }
        }
        match explain::of_catalog(solid)? {
            Some(explanation) => Ok(explanation),
            None => explain::of_settlement(solid, &settle(solid, DEFAULT_BUDGET)?),
        }
    }

    pub fn run(self, out: &mut Output) -> Result<()> {
        let solid = Finder::default().solid(&self.solid)?;
        solid.check_regular("`explain`")?;
        let explanation = self.explanation(&solid)?;
        let look = Look::from(self.look);
        match &self.out {
            Some(FigureFile { file, format: Format::Pdf }) if look.width.is_none() && !look.no_title => {
                file.write(&output::pdf_of(explanation.booklet(self.paper, look.style)?)?)?;
            }
            Some(file) => file.save(explanation.figure(look)?)?,
            None => {}
        }
        if self.json {
            return output::json(out, &to_json(&explanation));
        }
        Ok(writeln!(out, "{}", explanation.sentences().join("\n"))?)
    }
}
