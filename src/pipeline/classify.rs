//! Classifies every solid on one tiling: all by the fast method, and by the detailed method those
//! whose properties or components the run stores. Where both run they must agree.

use crate::store::rows::{ComponentFacts, TilingRow};
use crate::store::{Extent, Record};
use rollatlas_core::catalog;
use rollatlas_core::error::{Result, ensure};
use rollatlas_core::roll::{Class, Classifier, Pair, Quotient, Rolling};
use rollatlas_core::solid::Solid;
use rollatlas_core::tiling::Form;

pub struct Worker<'a> {
    solids: &'a [Solid],
    classifier: Classifier,
    /// Whether the run stores components and extents.
    is_detailed: bool,
    /// Of each solid, in a detailed run.
    quotients: Vec<Quotient>,
}

impl Worker<'_> {
    pub fn new(solids: &[Solid], is_detailed: bool) -> Worker<'_> {
        let quotients = if is_detailed { solids.iter().map(Quotient::new).collect() } else { Vec::new() };
        Worker { solids, classifier: Classifier::new(solids), is_detailed, quotients }
    }

    pub fn record(&self, form: Form) -> Result<Record> {
        let tiling = catalog::tiling(form);
        let verdicts = self.classifier.classify(&tiling);
        let mut rollers = Vec::new();
        let mut components = Vec::new();
        let mut extents = Vec::new();
        let detailed_from = if self.is_detailed { Class::Band } else { Class::Hollow };
        for (solid, &verdict) in verdicts.iter().enumerate() {
            if self.is_detailed && verdict.class() == Class::Bounded {
                let tiles = self.quotients[solid].largest_bounded_area(&tiling) as u64;
                extents.push((solid, Extent { width: None, tiles: Some(tiles) }));
            }
            if verdict.class() < detailed_from {
                continue;
            }
            let pair = Pair { solid: &self.solids[solid], tiling: &tiling };
            let graph = Rolling::new(pair.solid, pair.tiling)?;
            ensure!(
                graph.verdict() == verdict,
                Defect: "a defect in rollatlas: {} on {} is {verdict} by the fast method and {} by the detailed one",
                pair.solid.id(),
                tiling.id(),
                graph.verdict()
            );
            if verdict.class() >= Class::Hollow {
                rollers.extend(graph.properties().map(|properties| (solid, properties)));
            }
            if self.is_detailed {
                components.extend(stored_components(&graph).map(|facts| (solid, facts)));
                let width = graph.representative().and_then(|component| graph.width(&component));
                extents.extend(width.map(|width| (solid, Extent { width: Some(width), tiles: None })));
            }
        }
        Ok(Record { tiling: TilingRow::new(&tiling), verdicts, rollers, components, extents })
    }
}

fn stored_components(graph: &Rolling) -> impl Iterator<Item = ComponentFacts> {
    let numbered = (0..).zip(graph.components());
    numbered.filter(|(_, component)| component.class >= Class::Band).map(|(number, component)| {
        ComponentFacts {
            component: number,
            class: component.class,
            states: component.states as u32,
            super_positions: component.super_positions,
            basis: component.lattice,
            start: component.start,
        }
    })
}
