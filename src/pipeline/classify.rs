//! Classifies every solid on one tiling: all by the fast route, and by the detailed route those
//! whose properties or components the run stores. Where both run they must agree.

use crate::store::{ComponentRow, Record};
use rollatlas_core::catalog;
use rollatlas_core::error::{Result, ensure};
use rollatlas_core::roll::{Class, Classifier, Graph, Pair};
use rollatlas_core::solid::Solid;
use rollatlas_core::tiling::{Form, Hand};

pub struct Worker<'a> {
    solids: &'a [Solid],
    classifier: Classifier,
    components: bool,
}

impl Worker<'_> {
    pub fn new(solids: &[Solid], components: bool) -> Worker<'_> {
        Worker { solids, classifier: Classifier::new(solids), components }
    }

    pub fn record(&self, form: Form) -> Result<Record> {
        let tiling = catalog::tiling(form);
        let verdicts = self.classifier.classify(&tiling);
        let (mut rollers, mut components) = (Vec::new(), Vec::new());
        let detailed_from = if self.components { Class::Band } else { Class::Hollow };
        for (solid, &verdict) in
            verdicts.iter().enumerate().filter(|(_, verdict)| verdict.class() >= detailed_from)
        {
            let pair = Pair { solid: &self.solids[solid], tiling: &tiling };
            let graph = Graph::new(pair)?;
            ensure!(
                graph.verdict() == verdict,
                "a defect in rollatlas: {} on {} is {verdict} by the fast route and {} by the detailed one",
                pair.solid.id,
                tiling.id,
                graph.verdict()
            );
            if verdict.class() >= Class::Hollow {
                rollers.extend(graph.properties().map(|properties| (solid, properties)));
            }
            let stored = (0..)
                .zip(&graph.components)
                .filter(|(_, component)| self.components && component.class >= Class::Band);
            components.extend(stored.map(|(number, component)| ComponentRow {
                solid,
                number,
                class: component.class,
                states: component.states,
                super_positions: component.super_positions,
                basis: component.lattice,
                start: pair.start_of(component.start),
            }));
        }
        Ok(Record {
            k: tiling.k(),
            vertex_types: tiling.form.name(),
            cells: tiling.map.face_count(),
            chiral: tiling.form.hand != Hand::Achiral,
            form: tiling.form.symbol.to_string(),
            tiling: tiling.id,
            verdicts,
            rollers,
            components,
        })
    }
}
