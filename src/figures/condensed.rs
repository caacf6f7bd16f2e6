//! The condensed table of plane rollers (Baes, section 5.3), as Markdown and as LaTeX.

use crate::store::{Matrix, Roller};
use rollatlas_core::catalog::{self, Finder};
use rollatlas_core::error::Result;
use rollatlas_core::roll::{Class, Verdict};
use rollatlas_draw::typeset;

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
    heading: String,
    rows: Vec<Line>,
    notes: Vec<String>,
}

impl Section {
    /// `tilings` are places in `axes`, and `planes` the plane pairs on them, tiling after tiling.
    fn new(finder: &Finder, axes: &Matrix, k: u32, tilings: &[usize], planes: &[Roller]) -> Result<Section> {
        let by_tiling = || planes.chunk_by(|first, second| first.place().tiling == second.place().tiling);
        let mut rows = Vec::new();
        for on_one in by_tiling().take(ROWS) {
            let tiling = &axes.tilings.list[on_one[0].place().tiling];
            let solids = |verdict: Verdict| {
                let alike = on_one.iter().filter(|roller| roller.verdict == verdict);
                alike.map(|roller| &axes.solids.list[roller.place().solid]).collect::<Vec<_>>().join(", ")
            };
            rows.push(Line {
                tiling: tiling.into(),
                name: catalog::thesis_name(&finder.tiling(tiling)?.form),
                stable: solids(Verdict::StablePlane),
                unstable: solids(Verdict::UnstablePlane),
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
                    tilings.iter().filter(has_none).map(|&tiling| &axes.tilings.list[tiling]).collect();
                notes.push(format!("No plane roller: {}.", without.join(", ")));
            }
            count => notes.push(format!("{count} tilings have no plane roller.")),
        }
        Ok(Section { heading: format!("{k}-uniform tilings ({})", tilings.len()), rows, notes })
    }
}

pub struct PlaneRollers(Vec<Section>);

impl PlaneRollers {
    pub fn new(finder: &Finder, axes: &Matrix, rollers: &[Roller]) -> Result<PlaneRollers> {
        let mut planes: Vec<Roller> =
            rollers.iter().copied().filter(|roller| roller.verdict.class() == Class::Plane).collect();
        planes.sort_by_key(|roller| roller.place().tiling);
        let tilings: Vec<usize> = (0..axes.tilings.list.len()).collect();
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
        for Section { heading, rows, notes } in &self.0 {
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
                for Line { tiling, name, stable, unstable } in rows {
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
