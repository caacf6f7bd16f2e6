//! `inspect`.

use super::output::{self, Output, counted, row};
use super::pair::{self, PairArguments, StartArgument};
use crate::store::{Roller, write_file};
use clap::Args;
use rollatlas_core::catalog;
use rollatlas_core::error::{Locate, Result, ensure, fault};
use rollatlas_core::lattice::Shift;
use rollatlas_core::roll::{Class, Goal, Graph, Pair, Position, Report, Start, shortest_moves};
use rollatlas_core::tiling::Tile;
use serde_json::{Value, json};
use std::io::Write;
use std::path::{Path, PathBuf};

/// Explain one pair: class, stability, components, symmetry basis and properties
#[derive(Args)]
pub struct InspectCommand {
    #[command(flatten)]
    pair: PairArguments,
    #[command(flatten)]
    start: StartArgument,
    /// Find a shortest way from the start to cell CELL of the period at (X,Y), arriving anyhow
    /// or with that face and side
    #[arg(long, value_name = "CELL,X,Y[,FACE,SIDE]")]
    to: Option<String>,
    /// Write the super-position graph as DOT; without a file, print only that
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    graph: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

type Route = Option<Vec<(usize, Position)>>;

fn goal(pair: Pair, list: &str) -> Result<Goal> {
    match pair::integers(list)?[..] {
        [cell, x, y] => {
            let cell = pair::start(cell, 0, 0)?.cell;
            pair.check_cell(cell).map(|()| Goal::Tile(Tile { cell, shift: Shift(x, y) }))
        }
        [cell, x, y, face, side] => {
            let Position { tile, dart } = pair.position(pair::start(cell, face, side)?)?;
            Ok(Goal::Position(Position { tile: Tile { shift: Shift(x, y), ..tile }, dart }))
        }
        _ => Err(fault!("expected CELL,X,Y or CELL,X,Y,FACE,SIDE")),
    }
}

impl InspectCommand {
    pub fn run(self, out: &mut Output) -> Result<()> {
        let (solid, tiling) = self.pair.resolve()?;
        let graph = Graph::new(Pair { solid: &solid, tiling: &tiling })?;
        let start = self.start.position(&graph)?;
        let route = |list: &String| -> Result<Route> {
            let goal = goal(graph.pair, list)?;
            Ok(start.map(|start| shortest_moves(&graph, start, goal)).transpose()?.flatten())
        };
        let route = self.to.as_ref().map(route).transpose().at(|| "--to".into())?;
        match &self.graph {
            Some(path) if path == Path::new("-") => {
                ensure!(!self.json && route.is_none(), "with --json or --to, give --graph a file");
                return Ok(out.write_all(dot(&graph).as_bytes())?);
            }
            Some(path) => write_file(path, dot(&graph).as_bytes())?,
            None => {}
        }
        let report = Report::new(&graph, start);
        if self.json {
            output::json(out, &as_json(&graph, report, route))
        } else {
            as_text(out, &graph, report, route)
        }
    }
}

fn components_by_class(graph: &Graph) -> impl Iterator<Item = (Class, usize)> {
    Class::ALL[1..]
        .iter()
        .rev()
        .map(|&class| (class, graph.components.iter().filter(|own| own.class == class).count()))
}

fn as_text(out: &mut Output, graph: &Graph, report: Option<Report>, route: Option<Route>) -> Result<()> {
    let (Pair { solid, tiling }, verdict) = (graph.pair, graph.verdict());
    let name = if solid.id.starts_with('j') { format!(" ({})", solid.name) } else { String::new() };
    writeln!(out, "{}{name} on {} ({}): {verdict}", solid.id, tiling.id, catalog::full_name(&tiling.form))?;
    let meaning = match verdict.class() {
        Class::Incompatible => "No face of the solid has the shape of a tile.",
        Class::Bounded => "From every start it reaches only finitely many tiles.",
        Class::Band => "At best it rolls along an endless band.",
        Class::Hollow => "At best it goes on in all directions, but misses tiles that it has a face for.",
        Class::Quasi => "It can reach every tile that it has a face for",
        Class::Plane => "It can reach every tile",
    };
    let from = verdict
        .stable()
        .map_or("", |stable| if stable { ", from every start." } else { ", but not from every start." });
    writeln!(out, "{meaning}{from}")?;

    if let Some(report) = report {
        let states: u32 = graph.components.iter().map(|component| component.states).sum();
        let size = [
            (tiling.map.face_count(), "cell"),
            (states as usize, "state"),
            (graph.super_positions.len(), "super-position"),
        ];
        let classes = components_by_class(graph)
            .filter(|&(_, count)| count > 0)
            .map(|(class, count)| format!("{count} {class}"));
        let mut rows =
            vec![vec![], row(["", "period", &size.map(|(count, noun)| counted(count, noun)).join(", ")])];
        rows.extend(report.facts().iter().map(|(label, fact)| row(["", label, fact])));
        rows.push(row(["", "components by class", &classes.collect::<Vec<_>>().join(", ")]));
        if report.component.class != verdict.class() {
            rows.push(row([
                "",
                "best start",
                &format!("{}; this one is {}", report.properties.start, report.component.class),
            ]));
        }
        output::table(out, &rows)?;
    }
    match route {
        None => {}
        Some(None) => writeln!(out, "\nThere is no way from the start to that goal.")?,
        Some(Some(moves)) => {
            writeln!(out, "\nA shortest way takes {}.", counted(moves.len(), "move"))?;
            let step = |&(side, at): &(usize, Position)| {
                let Start { cell, face, side: own } = graph.pair.start_of(at);
                row([
                    side.to_string(),
                    cell.0.to_string(),
                    at.tile.shift.to_string(),
                    face.0.to_string(),
                    own.to_string(),
                ])
            };
            let header = row(["over side", "to cell", "of period", "face down", "its side"]);
            output::table(
                out,
                &[header]
                    .into_iter()
                    .filter(|_| !moves.is_empty())
                    .chain(moves.iter().map(step))
                    .collect::<Vec<_>>(),
            )?;
        }
    }
    Ok(())
}

fn as_json(graph: &Graph, report: Option<Report>, route: Option<Route>) -> Value {
    let (Pair { solid, tiling }, verdict) = (graph.pair, graph.verdict());
    let triple = |Start { cell, face, side }| json!([cell, face, side]);
    let mut value =
        json!({"solid": solid.id, "tiling": tiling.id, "class": verdict.class(), "stable": verdict.stable()});
    let mut set = |more: Value| {
        more.as_object().into_iter().flatten().for_each(|(key, field)| value[key] = field.clone())
    };
    set(Roller::PROPERTIES.into_iter().map(|key| (key, Value::Null)).collect());
    set(json!({
        "components": 0,
        "best_components": 0,
        "k": tiling.k(),
        "solid_name": solid.name,
        "tiling_name": catalog::full_name(&tiling.form),
        "cells": tiling.map.face_count(),
        "states": graph.components.iter().map(|component| component.states).sum::<u32>(),
        "super_positions": graph.super_positions.len(),
        "components_by_class": components_by_class(graph).map(|(class, count)| (class.name(), count)).collect::<Value>(),
        "stable_cells": [],
        "start_class": null,
        "unused_faces": solid.map.faces().collect::<Vec<_>>(),
        "direction": null,
        "direction_degrees": null,
        "tiles": null,
    }));
    if let Some(report) = report {
        let (p, component) = (&report.properties, report.component);
        set(json!({
            "components": p.components,
            "best_components": p.best_components,
            "stable_share": p.stable_share.value(),
            "face_complete_share": p.face_complete_share.value(),
            "orientation_complete_share": p.orientation_complete_share.value(),
            "face_static": p.face_static,
            "perfect": p.perfect,
            "density": report.density().value(),
            "density_exact": report.density().fraction(),
            "basis": component.lattice.basis(),
            "start": triple(graph.pair.start_of(report.start)),
            "stable_cells": tiling.map.faces().filter(|cell| report.stable_cells[cell.index()]).collect::<Vec<_>>(),
            "start_class": component.class,
            "unused_faces": report.unused_faces,
            "direction": report.direction().map(|(along, _)| along),
            "direction_degrees": report.direction().map(|(_, degrees)| degrees),
            "tiles": (component.class == Class::Bounded).then_some(component.tiles),
        }));
    }
    if let Some(route) = route {
        let place = |&(_, at): &(usize, Position)| {
            let Start { cell, face, side } = graph.pair.start_of(at);
            json!([cell, at.tile.shift.0, at.tile.shift.1, face, side])
        };
        set(json!({
            "reachable": route.is_some(),
            "moves": route.as_ref().map(|moves| moves.iter().map(|(side, _)| side).collect::<Vec<_>>()),
            "positions": route.as_ref().map(|moves| moves.iter().map(place).collect::<Vec<_>>()),
        }));
    }
    value
}

/// One cluster for each component. An edge and its reverse are drawn once, with the positive shift.
fn dot(graph: &Graph) -> String {
    let mut text =
        format!("digraph \"{} on {}\" {{\n  node [shape=box];\n", graph.pair.solid.id, graph.pair.tiling.id);
    let mut order: Vec<usize> = (0..graph.super_positions.len()).collect();
    order.sort_by_key(|&i| graph.super_positions[i].component);
    let components =
        order.chunk_by(|&a, &b| graph.super_positions[a].component == graph.super_positions[b].component);
    for (number, (members, component)) in components.zip(&graph.components).enumerate() {
        let label = format!("{} {}", component.class, component.lattice);
        text += &format!("  subgraph cluster_{number} {{\n    label=\"{}\";\n", label.trim_end());
        for &from in members {
            let own = &graph.super_positions[from];
            text += &format!(
                "    {from} [label=\"{}\\n{}\"];\n",
                graph.pair.start_of(own.start),
                counted(own.states, "state")
            );
            let links: std::collections::BTreeSet<_> =
                graph.links(from).filter(|&(_, shift)| shift > Shift::ZERO).collect();
            text.extend(links.iter().map(|(to, shift)| format!("    {from} -> {to} [label=\"{shift}\"];\n")));
        }
        text += "  }\n";
    }
    text + "}\n"
}
