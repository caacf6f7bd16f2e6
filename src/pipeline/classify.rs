//! Classifies every solid on one tiling: by the fast method where it applies, and by the detailed method
//! the others and those whose components the run stores. Where both run they must agree.

use crate::store::rows::{ComponentFacts, TilingRow};
use crate::store::{Extent, Record, Selection, Size};
use rollatlas_core::catalog;
use rollatlas_core::error::{Result, ensure};
use rollatlas_core::roll::{Class, Classifier, Findings, Quotient, Rolling, Rule, Verdict};
use rollatlas_core::solid::Solid;
use rollatlas_core::tiling::Form;
use std::sync::Arc;

pub struct Worker {
    solids: Vec<Arc<Solid>>,
    rule: Rule,
    has_sizes: bool,
    classifier: Classifier,
    /// Whether the run stores components and extents.
    is_detailed: bool,
    /// Of each solid, in a detailed run.
    quotients: Vec<Quotient>,
}

impl Worker {
    pub fn new(solids: &[Solid], selection: &Selection) -> Worker {
        let (rule, is_detailed) = (selection.fit, selection.components);
        let quotients = if is_detailed { solids.iter().map(Quotient::new).collect() } else { Vec::new() };
        let classifier = Classifier::with_rule(solids, rule);
        Worker {
            solids: solids.iter().cloned().map(Arc::new).collect(),
            rule,
            has_sizes: selection.has_sizes,
            classifier,
            is_detailed,
            quotients,
        }
    }

    pub fn record(&self, form: Form) -> Result<Record> {
        let tiling = Arc::new(catalog::tiling(form));
        let mut record = Record::new(TilingRow::new(&tiling));
        let Findings { verdicts, rollers } = match self.is_detailed {
            true => Findings { verdicts: self.classifier.quickly(&tiling), rollers: Vec::new() },
            false => self.classifier.with_properties(&tiling)?,
        };
        let mut rollers = rollers.into_iter().peekable();
        record.verdicts.reserve(verdicts.len());
        for (solid, quick) in verdicts.into_iter().enumerate() {
            if let Some((_, properties)) = rollers.next_if(|roller| roller.0 == solid) {
                record.rollers.push((solid, properties, self.stored(Some(1.0))));
            }
            if let Some(verdict) = quick.filter(|verdict| !self.is_detailed || verdict.class() < Class::Band)
            {
                record.verdicts.push(verdict);
                if self.is_detailed && verdict == Verdict::Bounded {
                    let tiles = self.quotients[solid].largest_bounded_area(&tiling) as u64;
                    let extent = Extent { width: None, tiles: Some(tiles) };
                    record.extents.push((solid, extent, self.stored(Some(1.0))));
                }
                continue;
            }
            let graph = Rolling::of_shared(&self.solids[solid], &tiling, self.rule)?;
            if let Some(quick) = quick {
                ensure!(
                    graph.verdict() == quick,
                    Defect: "a defect in rollatlas: {} on {} is {quick} by the fast method and {} by the detailed one",
                    self.solids[solid].id(),
                    tiling.id(),
                    graph.verdict()
                );
            }
            self.add_details(&mut record, solid, &graph);
        }
        Ok(record)
    }

    fn stored(&self, size: Option<f64>) -> Size {
        Size { size: size.filter(|_| self.has_sizes) }
    }

    fn add_details(&self, record: &mut Record, solid: usize, graph: &Rolling) {
        let (class, size) = (graph.verdict().class(), self.stored(graph.size()));
        record.verdicts.push(graph.verdict());
        record.near_misses.extend(graph.near_miss().map(|miss| (solid, miss.distance)));
        if class >= Class::Hollow {
            record.rollers.extend(graph.properties().map(|properties| (solid, properties, size)));
        }
        if !self.is_detailed {
            return;
        }
        record.components.extend(stored_components(graph).map(|facts| (solid, facts)));
        if let Some(best) = graph.representative().filter(|_| class <= Class::Band) {
            let tiles = (class == Class::Bounded).then_some(best.tiles.into());
            record.extents.push((solid, Extent { width: graph.width(&best), tiles }, size));
        }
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
