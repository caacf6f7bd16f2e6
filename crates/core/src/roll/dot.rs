//! The super-position graph in Graphviz's language.

use super::Graph;
use crate::lattice::Shift;
use std::collections::BTreeSet;

impl Graph<'_> {
    /// One cluster for each component. An edge and its reverse are drawn once, with the positive shift.
    pub fn to_dot(&self) -> String {
        let mut members = vec![Vec::new(); self.components.len()];
        for (number, own) in self.super_positions.iter().enumerate() {
            members[own.component as usize].push(number);
        }
        let mut text = format!(
            "digraph \"{} on {}\" {{\n  node [shape=box];\n",
            self.pair.solid.id, self.pair.tiling.id
        );
        for (number, (members, component)) in members.iter().zip(&self.components).enumerate() {
            let label = format!("{} {}", component.class, component.lattice);
            text += &format!("  subgraph cluster_{number} {{\n    label=\"{}\";\n", label.trim_end());
            for &from in members {
                let own = &self.super_positions[from];
                let start = self.pair.start_of(own.start);
                let plural = if own.states == 1 { "" } else { "s" };
                text += &format!("    {from} [label=\"{start}\\n{} state{plural}\"];\n", own.states);
                let links: BTreeSet<_> = self.links(from).filter(|&(_, shift)| shift > Shift::ZERO).collect();
                for (to, shift) in links {
                    text += &format!("    {from} -> {to} [label=\"{shift}\"];\n");
                }
            }
            text += "  }\n";
        }
        text + "}\n"
    }
}
