//! The super-position graph in Graphviz's language.

use rollatlas_core::Rolling;
use rollatlas_core::lattice::Shift;
use std::collections::BTreeSet;

/// One cluster for each component. An edge and its reverse are drawn once, with the positive shift.
pub fn write(graph: &Rolling) -> String {
    let components = graph.components();
    let mut members = vec![Vec::new(); components.len()];
    for (number, own) in graph.super_positions().iter().enumerate() {
        members[own.component as usize].push(number);
    }
    let mut text = format!(
        "digraph \"{} on {}\" {{\n  node [shape=box];\n",
        graph.pair().solid.id(),
        graph.pair().tiling.id()
    );
    for (number, (members, component)) in members.iter().zip(&components).enumerate() {
        let label = format!("{} {}", component.class, component.lattice);
        text += &format!("  subgraph cluster_{number} {{\n    label=\"{}\";\n", label.trim_end());
        for &from in members {
            let own = &graph.super_positions()[from];
            let start = graph.pair().start_of(own.start);
            let plural = if own.states == 1 { "" } else { "s" };
            text += &format!("    {from} [label=\"{start}\\n{} state{plural}\"];\n", own.states);
            let links: BTreeSet<_> = graph.links(from).filter(|&(_, shift)| shift > Shift::ZERO).collect();
            for (to, shift) in links {
                text += &format!("    {from} -> {to} [label=\"{shift}\"];\n");
            }
        }
        text += "  }\n";
    }
    text + "}\n"
}
