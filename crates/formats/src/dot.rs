//! A pair's graphs in Graphviz's language. Each component is a cluster. An edge and its reverse are drawn once, in the
//! direction of the positive shift.

use rollatlas_core::lattice::Shift;
use rollatlas_core::roll::Position;
use rollatlas_core::{Rolling, Tile};
use std::collections::{BTreeMap, BTreeSet};

/// A node, and the edges that leave it, each with its shift.
struct Node {
    component: usize,
    label: String,
    edges: BTreeSet<(usize, Shift)>,
}

fn write(rolling: &Rolling, nodes: Vec<Node>) -> String {
    let mut clusters = vec![String::new(); rolling.components().len()];
    for (from, Node { component, label, edges }) in nodes.into_iter().enumerate() {
        clusters[component] += &format!("    {from} [label=\"{label}\"];\n");
        for (to, shift) in edges.into_iter().filter(|&(to, shift)| (shift, to) > (Shift::ZERO, from)) {
            let label = if shift == Shift::ZERO { "dir=none".into() } else { format!("label=\"{shift}\"") };
            clusters[component] += &format!("    {from} -> {to} [{label}];\n");
        }
    }
    let pair = rolling.pair();
    let mut text =
        format!("digraph \"{} on {}\" {{\n  node [shape=box];\n", pair.solid.id(), pair.tiling.id());
    for (number, (cluster, component)) in clusters.iter().zip(rolling.components()).enumerate() {
        let label = format!("{} {}", component.class, component.lattice);
        text +=
            &format!("  subgraph cluster_{number} {{\n    label=\"{}\";\n{cluster}  }}\n", label.trim_end());
    }
    text + "}\n"
}

/// The graph of the super-positions.
pub fn super_positions(rolling: &Rolling) -> String {
    let node = |part: rollatlas_core::roll::SuperPosition| {
        let plural = if part.states == 1 { "" } else { "s" };
        let label = format!("{}\\n{} state{plural}", rolling.pair().start_of(part.start), part.states);
        Node { component: part.component, label, edges: part.links.into_iter().collect() }
    };
    write(rolling, rolling.super_positions().into_iter().map(node).collect())
}

/// The graph of all states.
pub fn states(rolling: &Rolling) -> String {
    let pair = rolling.pair();
    let numbers: BTreeMap<Position, usize> = rolling.states().zip(0..).collect();
    let state =
        |position: Position| Position { tile: Tile { shift: Shift::ZERO, ..position.tile }, ..position };
    let node = |&from: &Position| Node {
        component: usize::MAX,
        label: pair.start_of(from).to_string(),
        edges: pair.rolls(from).map(|(_, to)| (numbers[&state(to)], to.tile.shift)).collect(),
    };
    let mut nodes: Vec<Node> = numbers.keys().map(node).collect();
    for (number, component) in rolling.components().iter().enumerate() {
        let mut waiting = vec![numbers[&component.position]];
        while let Some(next) = waiting.pop() {
            if std::mem::replace(&mut nodes[next].component, number) != number {
                waiting.extend(nodes[next].edges.iter().map(|edge| edge.0));
            }
        }
    }
    write(rolling, nodes)
}
