//! The settled solids as a table for a paper, in Markdown and in LaTeX.

use super::{Answer, Explanation, rolls_plane};
use rollatlas_core::describe::obstacle;
use rollatlas_core::refute::{Rule, Scope};
use rollatlas_draw::markup::{self, markdown_head, markdown_row};
use rollatlas_draw::names;

const HEADINGS: [&str; 6] = ["solid", "name", "rolls the plane", "reason", "tilings", "witness"];

const WITNESS: (&str, &str) = (
    "W",
    "There is a witness: a periodic tiling, with k orbits of vertices, on which the solid reaches every tile.",
);
const OPEN: (&str, &str) =
    ("O", "The question is open. There is no refutation, and a witness would need a larger k.");

/// One letter for the reason. That of a refutation names its least simple rule.
pub fn code(explanation: &Explanation) -> &'static str {
    match &explanation.answer {
        Answer::Yes { .. } => WITNESS.0,
        Answer::Never(argument) => obstacle(argument.rule()).0,
        Answer::Open { .. } => OPEN.0,
    }
}

/// Regular solids have the catalog's names, in which nothing is special to either format.
pub struct Line([String; 6]);

impl Line {
    pub fn of(explanation: &Explanation) -> Line {
        let solid = &explanation.solid;
        let short = names::short_solid(solid);
        let number = short.split(' ').next().filter(|_| short != solid.name()).unwrap_or_default();
        let tilings = match &explanation.answer {
            Answer::Yes { graph, .. } => format!("k = {}", graph.pair().tiling.k()),
            Answer::Never(argument) if argument.scope == Scope::All => "all".into(),
            Answer::Never(_) => "periodic".into(),
            Answer::Open { none_to_k, .. } => format!("k > {none_to_k}"),
        };
        let witness = explanation.witness().map_or("", |witness| witness.id());
        let answer = rolls_plane(explanation).to_string();
        Line([number.into(), solid.name().into(), answer, code(explanation).into(), tilings, witness.into()])
    }
}

fn codes_in(lines: &[Line]) -> impl Iterator<Item = (&'static str, &'static str)> {
    let obstacles = [None].into_iter().chain(Rule::ALL.map(Some)).map(obstacle);
    [WITNESS]
        .into_iter()
        .chain(obstacles)
        .chain([OPEN])
        .filter(|(code, _)| lines.iter().any(|line| line.0[3] == *code))
}

const TITLE: &str = "Which solids roll the plane";
const NOTE: &str = "Floors are edge-to-edge tilings by regular polygons. The column of tilings says for which of them \
    a \"never\" is proved. Such a solid fails on the floors of triangles, of squares, of hexagons, and of octagons with \
    squares, which are checked one by one; its code says why it fails on the others.";

pub fn markdown(lines: &[Line]) -> String {
    let mut text = format!("# {TITLE}\n\n{NOTE}\n\n");
    text.extend(codes_in(lines).map(|(code, meaning)| format!("- **{code}**: {meaning}\n")));
    text += &format!("\n{}", markdown_head(&HEADINGS));
    text + &String::from_iter(lines.iter().map(|line| markdown_row(&line.0)))
}

/// With fixed widths, one run of LaTeX aligns the heading with the rows.
const COLUMNS: &str = "p{0.8cm}p{7.2cm}p{1.1cm}p{1cm}p{1.3cm}p{3.8cm}";

/// A whole document. `command` makes it again.
pub fn latex(lines: &[Line], command: &str) -> String {
    let mut text = NOTE.replace("\"never\"", "``never''") + "\n\\begin{description}\n";
    let item = |(code, meaning): (&str, &str)| {
        format!("\\item[{code}] {}\n", meaning.replace(" k ", " $k$ ").replace(" k.", " $k$."))
    };
    text.extend(codes_in(lines).map(item));
    text += &format!(
        "\\end{{description}}\n\\small\n\\begin{{longtable}}{{@{{}}{COLUMNS}@{{}}}}\n\\hline\n{} \\\\\n\\hline\n\\endhead\n",
        HEADINGS.join(" & ")
    );
    for Line([first @ .., tilings, witness]) in lines {
        let dollar = if tilings.starts_with("k ") { "$" } else { "" };
        text += &format!(
            "{} & {dollar}{tilings}{dollar} & {} \\\\\n",
            first.join(" & "),
            markup::latex(witness).replace('_', r"_\allowbreak{}")
        );
    }
    markup::latex_document(command, TITLE, &(text + "\\hline\n\\end{longtable}\n"))
}
