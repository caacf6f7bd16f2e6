//! The condensed table of plane rollers (Baes, section 5.3), as Markdown and as LaTeX.

use crate::store::{Axes, Roller};
use rollatlas_core::catalog;
use rollatlas_core::error::Result;
use rollatlas_core::roll::{Class, Verdict};
use rollatlas_draw::{names, typeset};
use rollatlas_formats::Finder;

/// For each k, at most this many tilings with rollers are shown, and as many without.
const ROWS: usize = 40;

struct Line {
    tiling: String,
    name: String,
    stable: String,
    unstable: String,
}

/// The tilings of one k.
struct Section {
    k: u32,
    heading: String,
    rows: Vec<Line>,
    notes: Vec<String>,
}

impl Section {
    /// `tilings` are places in `axes`, and `planes` the plane pairs on them, tiling after tiling.
    fn new(finder: &Finder, axes: &Axes, k: u32, tilings: &[usize], planes: &[Roller]) -> Result<Section> {
        let by_tiling = || planes.chunk_by(|first, second| first.place().tiling == second.place().tiling);
        let mut rows = Vec::new();
        for on_one in by_tiling().take(ROWS) {
            let tiling = &axes.tilings[on_one[0].place().tiling];
            let solids = |verdict: Verdict| {
                let alike = on_one.iter().filter(|roller| roller.verdict == verdict);
                let name = |roller: &Roller| {
                    Ok(names::short_solid(&finder.solid(&axes.solids[roller.place().solid])?))
                };
                alike.map(name).collect::<Result<Vec<String>>>().map(|names| names.join(", "))
            };
            rows.push(Line {
                tiling: tiling.into(),
                name: catalog::thesis_name(&finder.tiling(tiling)?.form),
                stable: solids(Verdict::StablePlane)?,
                unstable: solids(Verdict::UnstablePlane)?,
            });
        }
        let with = by_tiling().count();
        let mut notes = Vec::new();
        if with > ROWS {
            notes.push(format!("{} more tilings have a plane roller; rollers.csv lists them.", with - ROWS));
        }
        match tilings.len() - with {
            0 => {}
            1..=ROWS => {
                let has_none = |tiling: &&usize| {
                    planes.binary_search_by_key(*tiling, |roller| roller.place().tiling).is_err()
                };
                let without: Vec<&str> =
                    tilings.iter().filter(has_none).map(|&tiling| &axes.tilings[tiling]).collect();
                notes.push(format!("No plane roller: {}.", without.join(", ")));
            }
            count => notes.push(format!("{count} tilings have no plane roller.")),
        }
        Ok(Section { k, heading: format!("{k}-uniform tilings ({})", tilings.len()), rows, notes })
    }
}

pub struct PlaneRollers(Vec<Section>);

impl PlaneRollers {
    pub fn new(finder: &Finder, axes: &Axes, rollers: &[Roller]) -> Result<PlaneRollers> {
        let mut planes: Vec<Roller> =
            rollers.iter().copied().filter(|roller| roller.verdict.class() == Class::Plane).collect();
        planes.sort_by_key(|roller| roller.place().tiling);
        let tilings: Vec<usize> = (0..axes.tilings.len()).collect();
        let mut rest = planes.as_slice();
        let mut sections = Vec::new();
        for of_one_k in tilings.chunk_by(|&first, &second| axes.k(first) == axes.k(second)) {
            let k = axes.k(of_one_k[0]);
            let (own, later) =
                rest.split_at(rest.partition_point(|roller| axes.k(roller.place().tiling) == k));
            rest = later;
            sections.push(Section::new(finder, axes, k.unwrap_or(0), of_one_k, own)?);
        }
        Ok(PlaneRollers(sections))
    }

    pub fn markdown(&self) -> String {
        let mut text = "# Plane rollers\n".to_string();
        for Section { heading, rows, notes, .. } in &self.0 {
            text += &format!("\n## {heading}\n");
            if !rows.is_empty() {
                text += "\n| tiling | vertex types | stable | unstable |\n| --- | --- | --- | --- |\n";
            }
            for Line { tiling, name, stable, unstable } in rows {
                text += &format!("| {tiling} | {} | {stable} | {unstable} |\n", typeset(name));
            }
            text.extend(notes.iter().map(|note| format!("\n{note}\n")));
        }
        text
    }

    /// A whole document that needs only LaTeX's own packages.
    pub fn latex_document(&self) -> String {
        let mut text =
            "\\documentclass{article}\n\\usepackage{longtable}\n\\usepackage[margin=2cm]{geometry}\n\
                        \\begin{document}\n\\section*{Plane rollers}\n\\small\n"
                .to_string();
        for section in &self.0 {
            text += &format!("\n\\subsection*{{{}}}\n", section.heading);
            if !section.rows.is_empty() {
                text += &section.latex("longtable", "\\endhead\n");
            }
            text.extend(
                section.notes.iter().map(|note| format!("\n{{\\raggedright {}\\par}}\n", in_latex(note))),
            );
        }
        text + "\n\\end{document}\n"
    }

    /// For each k that has plane rollers, a table to `\input`. It needs no package and is as wide as the line.
    pub fn latex_tabulars(&self) -> impl Iterator<Item = (u32, String)> {
        self.0.iter().filter(|section| !section.rows.is_empty()).map(|section| {
            let notes: String = section.notes.iter().map(|note| format!("% {note}\n")).collect();
            (
                section.k,
                format!(
                    "% Plane rollers on the {}.\n{notes}\\noindent\n{}",
                    section.heading,
                    section.latex("tabular", "")
                ),
            )
        })
    }
}

/// The text is ids and names, in which only the underscore is special.
fn in_latex(text: &str) -> String {
    text.replace('_', r"\_\allowbreak{}").replace("u-", r"u-\allowbreak{}")
}

impl Section {
    /// A table in this environment, with `after_head` below its heading.
    fn latex(&self, environment: &str, after_head: &str) -> String {
        let line = |cells: [&str; 3]| {
            cells.map(|cell| format!(r"\raggedright\hspace{{0pt}}{cell}")).join(" & ") + " \\tabularnewline\n"
        };
        let columns = [0.34, 0.33, 0.33]
            .map(|share| format!(r"p{{\dimexpr{share}\linewidth-1.4\tabcolsep\relax}}"))
            .concat();
        let mut text = format!("\\begin{{{environment}}}{{@{{}}{columns}@{{}}}}\n\\hline\n");
        text += &line(["tiling", "stable", "unstable"]);
        text += &format!("\\hline\n{after_head}");
        for Line { tiling, name, stable, unstable } in &self.rows {
            let name = format!("${}$ ({})", name.replace(';', r";\allowbreak "), in_latex(tiling));
            text += &line([&name, &in_latex(stable), &in_latex(unstable)]);
        }
        text + &format!("\\hline\n\\end{{{environment}}}\n")
    }
}
