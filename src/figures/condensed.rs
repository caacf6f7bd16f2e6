//! The condensed table of plane rollers (Baes, section 5.3), as Markdown and as LaTeX.

use crate::store::rows::RollerRow;
use rollatlas_core::catalog::{self, Finder};
use rollatlas_core::error::Result;
use rollatlas_core::roll::Verdict;
use rollatlas_draw::typeset;
use rustc_hash::FxHashMap;

/// For each k, at most this many tilings with rollers are shown, and as many without.
const ROWS: usize = 40;

/// The solids that roll the plane on one tiling.
#[derive(Default)]
struct Solids<'a> {
    stable: Vec<&'a str>,
    unstable: Vec<&'a str>,
}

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
    fn new(finder: &Finder, k: u32, tilings: &[&str], solids: &FxHashMap<&str, Solids>) -> Result<Section> {
        let (with, without): (Vec<&str>, Vec<&str>) = tilings.iter().partition(|&id| solids.contains_key(id));
        let mut rows = Vec::new();
        for &tiling in with.iter().take(ROWS) {
            rows.push(Line {
                tiling: tiling.into(),
                name: catalog::thesis_name(&finder.tiling(tiling)?.form),
                stable: solids[tiling].stable.join(", "),
                unstable: solids[tiling].unstable.join(", "),
            });
        }
        let mut notes = Vec::new();
        if with.len() > ROWS {
            notes.push(format!(
                "{} more tilings have a plane roller; rollers.csv lists them.",
                with.len() - ROWS
            ));
        }
        match without.len() {
            0 => {}
            1..=ROWS => notes.push(format!("No plane roller: {}.", without.join(", "))),
            count => notes.push(format!("{count} tilings have no plane roller.")),
        }
        Ok(Section { heading: format!("{k}-uniform tilings ({})", tilings.len()), rows, notes })
    }
}

pub struct PlaneRollers(Vec<Section>);

impl PlaneRollers {
    /// `tilings` are the k and the id of all the run's, in order.
    pub fn new(finder: &Finder, tilings: &[(u32, String)], rollers: &[RollerRow]) -> Result<PlaneRollers> {
        let mut solids = FxHashMap::<&str, Solids>::default();
        for roller in rollers {
            match roller.verdict() {
                Verdict::StablePlane => solids.entry(&roller.tiling).or_default().stable.push(&roller.solid),
                Verdict::UnstablePlane => {
                    solids.entry(&roller.tiling).or_default().unstable.push(&roller.solid)
                }
                _ => {}
            }
        }
        let mut sections = Vec::new();
        for of_one_k in tilings.chunk_by(|(k, _), (other, _)| k == other) {
            let (k, _) = of_one_k[0];
            let ids: Vec<&str> = of_one_k.iter().map(|(_, id)| id.as_str()).collect();
            sections.push(Section::new(finder, k, &ids, &solids)?);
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
