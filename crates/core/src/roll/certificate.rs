//! Certificates: a pair's verdict with all that a reader needs to check it without this program.
//! `docs/proofs.md` gives the format and the argument; `scripts/check_certificate.py` checks them.

use super::{Class, Component, Goal, Graph, Pair, Position, Start, shortest_moves};
use crate::error::{Result, fault};
use crate::lattice::Shift;
use crate::tiling::Tile;
use rustc_hash::FxHashSet;
use serde::Serialize;
use serde_json::{Value, json};

#[derive(Serialize)]
pub struct Certificate {
    format: &'static str,
    version: u32,
    class: Class,
    stable: Option<bool>,
    solid: Value,
    tiling: Value,
    components: Vec<Proof>,
}

/// One component: the tree shows what is reached, the loops that it repeats, and the list of
/// states, being closed under rolls, that nothing else is.
#[derive(Serialize)]
struct Proof {
    class: Class,
    basis: Vec<Shift>,
    /// For each basis vector the sides to roll over, as digits in base 12.
    loops: Vec<String>,
    /// Cell, face, side, and the shift at which the tree arrives.
    states: Vec<[i32; 5]>,
    /// For each state but the first: an earlier state, and the side to roll over from there.
    tree: Vec<(usize, usize)>,
}

fn decimal(x: f64) -> f64 {
    (x * 1e9).round() / 1e9 + 0.0
}

fn prove(graph: &Graph, component: &Component) -> Result<Proof> {
    let (pair, start) = (graph.pair, component.start);
    let basis = pair.tiling.shortest_basis(&component.lattice.basis());
    let walk = |&shift: &Shift| {
        let moves = shortest_moves(
            graph,
            start,
            Goal::Position(Position { tile: Tile { shift, ..start.tile }, ..start }),
        )?;
        let moves = moves
            .ok_or_else(|| fault!("a defect in rollatlas: no walk realises the basis vector {shift}"))?;
        Ok(moves.iter().filter_map(|&(side, _)| char::from_digit(side as u32, 12)).collect())
    };

    let (mut found, mut tree, mut read) = (vec![start], Vec::new(), 0);
    let mut seen = FxHashSet::from_iter([(start.tile.cell, start.dart)]);
    while let Some(&here) = found.get(read) {
        for (side, there) in pair.rolls(here).filter(|(_, there)| seen.insert((there.tile.cell, there.dart)))
        {
            found.push(there);
            tree.push((read, side));
        }
        read += 1;
    }
    let state = |at: Position| {
        let Start { cell, face, side } = pair.start_of(at);
        [cell.0 as i32, face.0 as i32, side as i32, at.tile.shift.0, at.tile.shift.1]
    };
    let loops = basis.iter().map(walk).collect::<Result<_>>()?;
    Ok(Proof { class: component.class, basis, loops, states: found.into_iter().map(state).collect(), tree })
}

impl Certificate {
    pub fn new(graph: &Graph) -> Result<Certificate> {
        let Pair { solid, tiling } = graph.pair;
        let vertices: Vec<_> = solid.vertices.iter().map(|v| [v.x, v.y, v.z].map(decimal)).collect();
        let corners = |cell| {
            tiling
                .corners(Tile { cell, shift: Shift::ZERO })
                .iter()
                .map(|v| [v.x, v.y].map(decimal))
                .collect()
        };
        let cells: Vec<Vec<_>> = tiling.map.faces().map(corners).collect();
        Ok(Certificate {
            format: "rollatlas certificate",
            version: 1,
            class: graph.verdict().class(),
            stable: graph.verdict().stable(),
            solid: json!({"id": solid.id, "vertices": vertices, "faces": solid.faces()}),
            tiling: json!({"id": tiling.id, "periods": tiling.period.map(|v| [v.x, v.y]), "cells": cells}),
            components: graph
                .components
                .iter()
                .map(|component| prove(graph, component))
                .collect::<Result<_>>()?,
        })
    }

    /// JSON with a line for each part and each component.
    pub fn to_json(&self) -> Result<String> {
        let text = serde_json::to_string(self)?;
        Ok(["\"solid\":", "\"tiling\":", "\"components\":", "{\"class\":"]
            .iter()
            .fold(text, |text, key| text.replace(key, &format!("\n{key}")))
            + "\n")
    }
}
