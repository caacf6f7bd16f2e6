//! The condensed table of plane rollers (Baes, section 5.3), as Markdown and as LaTeX.

use crate::store::{Matrix, Roller};
use rollatlas_core::catalog::{self, Finder};
use rollatlas_core::error::Result;
use rollatlas_core::roll::Class;
use rollatlas_draw::typeset;
use std::collections::BTreeMap;

/// For each k, at most this many tilings with rollers are shown, and as many without.
const ROWS: usize = 40;

struct Row {
    tiling: String,
    name: String,
    /// The stable rollers and the unstable ones.
    solids: [String; 2],
}

struct Section {
    heading: String,
    rows: Vec<Row>,
    notes: Vec<String>,
}

pub struct Table(Vec<Section>);

impl Table {
    pub fn new(finder: &Finder, rollers: &[Roller]) -> Result<Table> {
        let mut by_k = BTreeMap::<u32, BTreeMap<&str, [Vec<&str>; 2]>>::new();
        for tiling in finder.stored.keys() {
            by_k.entry(Matrix::k_of(tiling)).or_default().entry(tiling).or_default();
        }
        for roller in rollers.iter().filter(|roller| roller.verdict.class() == Class::Plane) {
            let lists =
                by_k.entry(Matrix::k_of(&roller.tiling)).or_default().entry(&roller.tiling).or_default();
            lists[usize::from(roller.verdict.stable() == Some(false))].push(&roller.solid);
        }
        let section = |(k, tilings): (u32, BTreeMap<&str, [Vec<&str>; 2]>)| {
            let heading = format!("{k}-uniform tilings ({})", tilings.len());
            let (without, with): (Vec<_>, Vec<_>) =
                tilings.into_iter().partition(|(_, lists)| lists.iter().all(Vec::is_empty));
            let row = |(tiling, lists): &(&str, [Vec<&str>; 2])| {
                let name = catalog::thesis_name(&finder.tiling(tiling)?.form);
                Ok(Row {
                    tiling: tiling.to_string(),
                    name,
                    solids: lists.each_ref().map(|list| list.join(", ")),
                })
            };
            let mut notes = Vec::new();
            if with.len() > ROWS {
                notes.push(format!(
                    "{} more tilings have a plane roller; rollers.csv lists them.",
                    with.len() - ROWS
                ));
            }
            match without.len() {
                0 => {}
                1..=ROWS => notes.push(format!(
                    "No plane roller: {}.",
                    without.iter().map(|(id, _)| *id).collect::<Vec<_>>().join(", ")
                )),
                count => notes.push(format!("{count} tilings have no plane roller.")),
            }
            Ok(Section { heading, rows: with.iter().take(ROWS).map(row).collect::<Result<_>>()?, notes })
        };
        by_k.into_iter().map(section).collect::<Result<_>>().map(Table)
    }

    pub fn markdown(&self) -> String {
        let mut text = "# Plane rollers\n".to_string();
        for Section { heading, rows, notes } in &self.0 {
            text += &format!("\n## {heading}\n");
            if !rows.is_empty() {
                text += "\n| tiling | vertex types | stable | unstable |\n| --- | --- | --- | --- |\n";
            }
            for Row { tiling, name, solids: [stable, unstable] } in rows {
                text += &format!("| {tiling} | {} | {stable} | {unstable} |\n", typeset(name));
            }
            text.extend(notes.iter().map(|note| format!("\n{note}\n")));
        }
        text
    }

    /// A whole document that needs only LaTeX's own packages. All its text is ids, in which
    /// only the underscore is special.
    pub fn latex(&self) -> String {
        let plain = |text: &str| text.replace('_', r"\_\allowbreak{}").replace("u-", r"u-\allowbreak{}");
        let columns = [0.22, 0.2, 0.24, 0.24]
            .map(|share| format!(r">{{\raggedright\arraybackslash}}p{{{share}\textwidth}}"))
            .concat();
        let mut text =
            "\\documentclass{article}\n\\usepackage{array,longtable}\n\\usepackage[margin=2cm]{geometry}\n\
                        \\begin{document}\n\\section*{Plane rollers}\n\\small\n"
                .to_string();
        for Section { heading, rows, notes } in &self.0 {
            text += &format!("\n\\subsection*{{{heading}}}\n");
            if !rows.is_empty() {
                text += &format!("\\begin{{longtable}}{{@{{}}{columns}@{{}}}}\n\\hline\n");
                text += "tiling & vertex types & stable & unstable \\\\\n\\hline\n\\endhead\n";
                for Row { tiling, name, solids: [stable, unstable] } in rows {
                    let name = name.replace(';', r";\allowbreak ");
                    text += &format!(
                        "{} & ${name}$ & {} & {} \\\\\n",
                        plain(tiling),
                        plain(stable),
                        plain(unstable)
                    );
                }
                text += "\\hline\n\\end{longtable}\n";
            }
            text.extend(notes.iter().map(|note| format!("\n{{\\raggedright {}\\par}}\n", plain(note))));
        }
        text + "\n\\end{document}\n"
    }
}
