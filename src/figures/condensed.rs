//! The condensed table of plane rollers (Baes, section 5.3), as Markdown and as LaTeX.

use crate::command_line;
use crate::store::{Roller, Run};
use rollatlas_core::catalog;
use rollatlas_core::describe;
use rollatlas_core::error::Result;
use rollatlas_core::roll::{Class, Verdict};
use rollatlas_draw::markup::{self, made_by, markdown_head, markdown_row};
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
    fn new(finder: &Finder, run: &Run, k: u32, tilings: &[usize], planes: &[Roller]) -> Result<Section> {
        let axes = run.axes();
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
        let kind = match k {
            _ if tilings.iter().all(|&tiling| is_regular(&axes.tilings[tiling])) => {
                format!("{k}-uniform tilings")
            }
            1 => "Floors with 1 orbit of vertices".into(),
            _ => format!("Floors with {k} orbits of vertices"),
        };
        let part = run.manifest.selection.parts_of_k().remove(&k);
        let others = tilings.iter().filter(|&&tiling| !is_regular(&axes.tilings[tiling])).count();
        let count = match part {
            Some(part) if others > 0 => format!("{others} irregular, and {part} regular"),
            part => part.unwrap_or(tilings.len().to_string()),
        };
        Ok(Section { k, heading: format!("{kind} ({count})"), rows, notes })
    }
}

/// Told from the id, for a census has too many tilings to read the form of each.
fn is_regular(tiling: &str) -> bool {
    !tiling.starts_with("floor_") && !tiling.contains("_dual")
}

pub struct PlaneRollers {
    sections: Vec<Section>,
    /// What each table must say of the rule of fit.
    caveat: Option<&'static str>,
    command: String,
}

impl PlaneRollers {
    pub fn new(finder: &Finder, run: &Run, rollers: &[Roller]) -> Result<PlaneRollers> {
        let (axes, selection) = (run.axes(), &run.manifest.selection);
        let mut planes: Vec<Roller> =
            rollers.iter().copied().filter(|roller| roller.verdict.class() == Class::Plane).collect();
        planes.sort_by_key(|roller| roller.place().tiling);
        let tilings: Vec<usize> = (0..axes.tilings.len()).collect();
        let mut rest = planes.as_slice();
        let mut sections = Vec::new();
        for of_one_k in tilings.chunk_by(|&first, &second| axes.k(first) == axes.k(second)) {
            let k = axes.k(of_one_k[0]);
            let (of_section, later) =
                rest.split_at(rest.partition_point(|roller| axes.k(roller.place().tiling) == k));
            rest = later;
            sections.push(Section::new(finder, run, k.unwrap_or(0), of_one_k, of_section)?);
        }
        Ok(PlaneRollers {
            sections,
            caveat: describe::caveat(selection.fit),
            command: command_line::of_run(selection),
        })
    }

    pub fn markdown(&self) -> String {
        let mut text = "# Plane rollers\n".to_string();
        text.extend(self.caveat.map(|caveat| format!("\n{caveat}\n")));
        for Section { heading, rows, notes, .. } in &self.sections {
            text += &format!("\n## {heading}\n");
            if !rows.is_empty() {
                text += &format!("\n{}", markdown_head(&["tiling", "vertex types", "stable", "unstable"]));
            }
            for Line { tiling, name, stable, unstable } in rows {
                text += &markdown_row([tiling, &typeset(name), stable, unstable]);
            }
            text.extend(notes.iter().map(|note| format!("\n{note}\n")));
        }
        text
    }

    /// A whole document that needs only LaTeX's own packages.
    pub fn latex_document(&self) -> String {
        let mut text = "\\small\n".to_string();
        text.extend(self.caveat.map(|caveat| format!("\n{caveat}\n")));
        for section in &self.sections {
            text += &format!("\n\\subsection*{{{}}}\n", section.heading);
            if !section.rows.is_empty() {
                text += &section.latex("longtable", "\\endhead\n");
            }
            text.extend(
                section.notes.iter().map(|note| format!("\n{{\\raggedright {}\\par}}\n", in_latex(note))),
            );
        }
        markup::latex_document(&self.command, "Plane rollers", &text)
    }

    /// For each k that has plane rollers, a table to `\input`. It needs no package and is as wide as the line.
    pub fn latex_tabulars(&self) -> impl Iterator<Item = (u32, String)> {
        self.sections.iter().filter(|section| !section.rows.is_empty()).map(|section| {
            let above_rows = self.caveat.map_or(String::new(), |caveat| {
                format!(
                    "\\multicolumn{{3}}{{@{{}}p{{\\linewidth}}@{{}}}}{{{caveat}}} \\tabularnewline\n\\hline\n"
                )
            });
            let notes: String = section.notes.iter().map(|note| format!("% {note}\n")).collect();
            (
                section.k,
                format!(
                    "% {}\n% Plane rollers on the {}.\n{notes}\\noindent\n{}",
                    made_by(Some(&self.command)),
                    section.heading,
                    section.latex("tabular", &above_rows)
                ),
            )
        })
    }
}

/// Long ids may break.
fn in_latex(text: &str) -> String {
    markup::latex(text).replace('_', r"_\allowbreak{}").replace("u-", r"u-\allowbreak{}")
}

/// A tiling's name as a formula. An irregular floor's may have a word, and exponents of several digits.
fn in_formula(name: &str) -> String {
    let mut parts = name.split('^');
    let mut text = parts.next().unwrap_or_default().replace("irregular ", r"\mbox{irregular }");
    for part in parts {
        text += &match part.split_at(part.bytes().take_while(u8::is_ascii_digit).count()) {
            (exponent, rest) if exponent.len() > 1 => format!("^{{{exponent}}}{rest}"),
            _ => format!("^{part}"),
        };
    }
    text.replace(';', r";\allowbreak ")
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
            let name = format!("${}$ ({})", in_formula(name), in_latex(tiling));
            text += &line([&name, &in_latex(stable), &in_latex(unstable)]);
        }
        text + &format!("\\hline\n\\end{{{environment}}}\n")
    }
}
