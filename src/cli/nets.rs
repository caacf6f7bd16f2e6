//! `nets`.

use super::output::{self, Output, row};
use super::pair::FromRun;
use crate::store::write_file;
use clap::Args;
use indicatif::HumanCount;
use rayon::prelude::*;
use rollatlas_core::catalog;
use rollatlas_core::error::{Result, fault};
use rollatlas_core::formats::native;
use rollatlas_core::nets::{self, Findings, Search, Tessellation};
use rollatlas_core::roll::Verdict;
use rollatlas_core::solid::Solid;
use rollatlas_draw::{Format, tessellation_figure};
use serde_json::{Value, json};
use std::io::Write;
use std::path::{Path, PathBuf};

/// Find nets that tile the plane, and classify each solid on the tilings that its nets make
#[derive(Args)]
pub struct NetsCommand {
    /// An id, a name or a file [default: search all of the thesis's solids]
    solid: Option<String>,
    /// Search a solid's spanning trees exhaustively if that takes at most this many steps, and else
    /// at random for a hundredth as many
    #[arg(long, value_name = "STEPS", default_value_t = 200_000_000, value_parser = clap::value_parser!(u64).range(1..=10_000_000_000))]
    budget: u64,
    /// The seed of the random trees
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print JSON: an object for each solid and tiling
    #[arg(long)]
    json: bool,
    /// Write tessellations.csv and the tilings, as native JSON, into this folder
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// Draw the tiling by nets, the reachable area and the super-positions: .svg, .png or .pdf
    #[arg(long, short, value_name = "FILE", requires = "solid")]
    out: Option<PathBuf>,
    /// The tiling to draw, among those found [default: the first listed]
    #[arg(long, value_name = "ID", requires = "out")]
    tiling: Option<String>,
    #[command(flatten)]
    from: FromRun,
}

type Searched = (Solid, Findings);

fn all_rows(searched: &[Searched]) -> impl Iterator<Item = (&Solid, &Findings, &Tessellation)> {
    searched.iter().flat_map(|(solid, findings)| {
        findings.tessellations.iter().map(move |found| (solid, findings, found))
    })
}

fn method(findings: &Findings) -> String {
    let tried = HumanCount(findings.tried);
    match findings.search {
        Search::Needless => "exhaustive: some face can be no tile".into(),
        Search::OneShape => "exhaustive: only one tiling has these tiles".into(),
        Search::Exhaustive => format!("exhaustive: {tried} trees unfolded"),
        Search::Seeded { seed, steps } => {
            format!("seeded: {tried} trees in {} steps, seed {seed}", HumanCount(steps))
        }
    }
}

impl NetsCommand {
    pub fn run(self, out: &mut Output) -> Result<()> {
        self.out.as_deref().map(Format::of).transpose()?;
        let solids = match &self.solid {
            Some(text) => vec![self.from.finder()?.solid(text)?],
            None => catalog::thesis_solids().cloned().collect(),
        };
        let bar = crate::pipeline::progress("unfolding", solids.len());
        let search = |solid: Solid| {
            let findings = nets::search(&solid, self.budget, self.seed)?;
            bar.inc(1);
            Ok((solid, findings))
        };
        let searched: Vec<Searched> =
            solids.into_par_iter().with_max_len(1).map(search).collect::<Result<_>>()?;
        drop(bar);

        if let Some(path) = &self.out {
            let (solid, findings) = &searched[0];
            let wanted = |found: &&Tessellation| {
                self.tiling.as_ref().is_none_or(|id| found.tiling.id.eq_ignore_ascii_case(id))
            };
            let found = findings.tessellations.iter().find(wanted);
            let found = found.ok_or_else(|| {
                fault!(
                    "no net of {} was found that makes {}",
                    solid.id,
                    self.tiling.as_deref().unwrap_or("a tiling")
                )
            })?;
            output::save(&tessellation_figure(solid, found)?, path)?;
        }
        if let Some(folder) = &self.tables {
            write_folder(folder, &searched)?;
        }
        match (self.json, &searched[..]) {
            (true, _) => output::json(out, &all_rows(&searched).map(object).collect::<Value>()),
            (_, [(solid, findings)]) => print_one(out, solid, findings),
            _ => print_all(out, &searched),
        }
    }
}

fn object((solid, findings, found): (&Solid, &Findings, &Tessellation)) -> Value {
    json!({
        "solid": solid.id,
        "tiling": found.tiling.id,
        "class": found.verdict.class(),
        "stable": found.verdict.stable(),
        "k": found.tiling.k(),
        "vertex_types": found.tiling.form.name(),
        "search": findings.search.name(),
        "trees": findings.tried,
    })
}

fn write_folder(folder: &Path, searched: &[Searched]) -> Result<()> {
    let mut table = "solid,tiling,class,stable,k,vertex_types,search,trees\n".to_string();
    for (solid, findings, Tessellation { tiling, verdict, .. }) in all_rows(searched) {
        write_file(
            &folder.join(format!("tilings/{}.json", tiling.id)),
            native::write_tiling(tiling).as_bytes(),
        )?;
        let pair = format!("{},{},{},{}", solid.id, tiling.id, verdict.class(), verdict.stable_text());
        table += &format!(
            "{pair},{},{},{},{}\n",
            tiling.k(),
            tiling.form.name(),
            findings.search.name(),
            findings.tried
        );
    }
    write_file(&folder.join("tessellations.csv"), table.as_bytes())
}

fn print_one(out: &mut Output, solid: &Solid, findings: &Findings) -> Result<()> {
    let count = output::counted(findings.tessellations.len(), "tiling");
    writeln!(out, "{}: {count} by its nets ({})", solid.id, method(findings))?;
    let line =
        |found: &Tessellation| row([&found.tiling.id, &found.verdict.to_string(), &found.tiling.form.name()]);
    output::table(out, &findings.tessellations.iter().map(line).collect::<Vec<_>>())
}

fn print_all(out: &mut Output, searched: &[Searched]) -> Result<()> {
    let (with, without): (Vec<_>, Vec<_>) =
        searched.iter().partition(|(_, findings)| !findings.tessellations.is_empty());
    let line = |(solid, findings): &&Searched| {
        let verdicts: Vec<Verdict> = findings.tessellations.iter().map(|found| found.verdict).collect();
        let classes = verdicts
            .chunk_by(|a, b| a.class() == b.class())
            .map(|run| format!("{} {}", run.len(), run[0].class()));
        row([&solid.id, &classes.collect::<Vec<_>>().join(", "), &method(findings)])
    };
    output::table(
        out,
        &std::iter::once(row(["solid", "tilings by class", "search"]))
            .chain(with.iter().map(line))
            .collect::<Vec<_>>(),
    )?;
    let seeded = without.iter().filter(|(_, findings)| findings.search.name() == "seeded").count();
    let exhaustive = without.len() - seeded;
    writeln!(out, "\n{} solids have a net that tiles the plane edge to edge.", with.len())?;
    Ok(writeln!(
        out,
        "Of the others, {exhaustive} have none that meets the criteria, and for {seeded} a seeded search found none."
    )?)
}
