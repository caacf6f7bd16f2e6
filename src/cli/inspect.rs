//! `inspect`.

use super::output::{self, Output, counted, row};
use super::pair::{self, FitArgument, PairArguments, StartArgument};
use crate::disk::OutputFile;
use clap::Args;
use rollatlas_core::catalog;
use rollatlas_core::describe;
use rollatlas_core::error::{Locate, Result, ensure};
use rollatlas_core::roll::{Destination, Inspection, Pair, Report, Rolling, RouteAnswer, Searched};
use rollatlas_formats::dot;
use std::io::Write;
use std::path::Path;

/// Say where one solid can go on one tiling: its class, stability and properties
#[derive(Args)]
#[command(after_long_help = include_str!("help/inspect.txt"))]
pub struct InspectCommand {
    #[command(flatten)]
    pair: PairArguments,
    #[command(flatten)]
    start: StartArgument,
    #[command(flatten)]
    fit: FitArgument,
    /// Find a shortest way from the start to the cell CELL at the shift (X,Y).
    /// You may add the face that must be down, and its side
    #[arg(long, value_name = "CELL,X,Y[,FACE[,SIDE]]", value_parser = pair::parse_destination::<true>)]
    to: Option<Destination>,
    /// Write the super-position graph as DOT; without a file, print only that
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    graph: Option<OutputFile>,
    /// With --graph: the graph of all states, and not that of the super-positions
    #[arg(long, requires = "graph")]
    all_states: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl InspectCommand {
    pub fn run(self, out: &mut Output) -> Result<()> {
        let (solid, tiling) = self.pair.resolve()?;
        let graph = Rolling::with_rule(&solid, &tiling, self.fit.fit)?;
        let start = self.start.position(&graph)?;
        let route = match (start, self.to) {
            (Some(start), Some(to)) => graph.route_from(start, to).at(|| "--to".into())?,
            _ => None,
        };
        let dot = if self.all_states { dot::states } else { dot::super_positions };
        match &self.graph {
            Some(file) if file.path() == Path::new("-") => {
                ensure!(!self.json && self.to.is_none(), "with --json or --to, give --graph a file");
                return Ok(out.write_all(dot(&graph).as_bytes())?);
            }
            Some(file) => file.write(dot(&graph).as_bytes())?,
            None => {}
        }

        let report = Report::new(&graph, start);
        if self.json {
            let mut inspection = Inspection::new(&graph, report.as_ref());
            inspection.route = self.to.map(|_| RouteAnswer::new(&tiling, route.as_deref()));
            return output::json(out, &inspection);
        }
        print_verdict(out, &graph)?;
        match &report {
            Some(report) => print_facts(out, report)?,
            None => print_near_miss(out, &graph)?,
        }
        if self.to.is_some() {
            pair::print_route(out, &tiling, route.as_deref())?;
        }
        Ok(())
    }
}

fn print_verdict(out: &mut Output, graph: &Rolling) -> Result<()> {
    let Pair { solid, tiling, .. } = graph.pair();
    let verdict = graph.verdict();
    let says_more =
        solid.id().starts_with('j') || !solid.is_regular() && solid.name() != solid.id().replace('_', " ");
    let name = if says_more { format!(" ({})", solid.name()) } else { String::new() };
    writeln!(
        out,
        "{}{name} on {} ({}): {verdict}",
        solid.id(),
        tiling.id(),
        catalog::full_name(&tiling.form)
    )?;
    if let Some(caveat) = describe::caveat(graph.rule()) {
        writeln!(out, "{caveat}")?;
    }
    Ok(writeln!(out, "{}.", rollatlas_draw::names::capitalised(&describe::meaning(verdict, graph.rule())))?)
}

/// All that there is to tell of an incompatible pair.
fn print_near_miss(out: &mut Output, graph: &Rolling) -> Result<()> {
    for (label, fact) in describe::fit_facts(graph) {
        output::table(out, &[vec![], row(["", label, &fact])])?;
    }
    Ok(())
}

fn print_facts(out: &mut Output, report: &Report) -> Result<()> {
    let graph = report.graph;
    let size = [
        counted(graph.pair().tiling.map.face_count(), "cell"),
        counted(graph.state_count(), "state"),
        counted(graph.super_positions().len(), "super-position"),
    ];
    let present = graph.components_by_class().into_iter().filter(|&(_, count)| count > 0);
    let classes: Vec<String> = present.map(|(class, count)| format!("{count} {class}")).collect();

    let mut rows = vec![vec![], row(["", "period", &size.join(", ")])];
    rows.extend(describe::facts(report, usize::MAX).iter().map(|(label, fact)| row(["", label, fact])));
    rows.push(row(["", "components by class", &classes.join(", ")]));
    // A property that has just been added has no wording yet.
    if let serde_json::Value::Object(all) = serde_json::to_value(&report.properties)? {
        let added = all.into_iter().skip_while(|(name, _)| name != "largest_hole").skip(1);
        rows.extend(added.map(|(name, value)| row(["", &name, &value.to_string()])));
    }
    if let Some(best) = graph.representative().filter(|best| best.class != report.component.class) {
        let best = format!("{}; this one is {}", best.start, report.component.class);
        rows.push(row(["", "best start", &best]));
    }
    output::table(out, &rows)
}
