//! Many solids on many tilings, in memory and in the order of `pairs.csv`.

use crate::catalog::{self, NamedForm};
use crate::error::Result;
use crate::roll::{Class, Classifier, Ground, Method, Properties, Rule, Verdict};
use crate::solid::Solid;
use crate::stop::Stop;
use rayon::prelude::*;
use std::sync::Arc;

/// The verdicts of all pairs.
pub struct VerdictMatrix {
    /// In the order of the tables, each once.
    pub solids: Vec<Solid>,
    /// Likewise.
    pub tilings: Vec<Arc<NamedForm>>,
    /// By tiling, and then by solid.
    pub verdicts: Vec<Verdict>,
}

impl VerdictMatrix {
    /// Works on all cores. Order and repeats in the lists do not matter. It fails at the first pair for
    /// which the numbers in a file cannot tell which faces fit.
    pub fn with_rule(
        solids: Vec<Solid>,
        mut tilings: Vec<Arc<NamedForm>>,
        rule: Rule,
        stop: &Stop,
    ) -> Result<VerdictMatrix> {
        let solids = catalog::in_table_order(solids);
        catalog::tell_apart(&mut tilings);
        tilings.sort_by(|a, b| a.order().cmp(&b.order()));
        tilings.dedup_by(|a, b| a.id == b.id);
        let mut verdicts = vec![Verdict::Incompatible; solids.len() * tilings.len()];
        if !verdicts.is_empty() {
            let classifier = Classifier::with_rule(&solids, rule);
            let fill = |row: &mut [Verdict], tiling: &NamedForm| -> Result<()> {
                stop.check()?;
                row.copy_from_slice(&classifier.try_classify(&tiling.unroll())?);
                Ok(())
            };
            let rows = verdicts.par_chunks_mut(solids.len()).zip(&tilings).with_max_len(64);
            if let Some(error) = rows.find_map_first(|(row, tiling)| fill(row, tiling).err()) {
                return Err(error);
            }
        }
        Ok(VerdictMatrix { solids, tilings, verdicts })
    }

    /// The properties of each plane, quasi and hollow pair, with its place among the verdicts.
    pub fn properties(&self, rule: Rule, stop: &Stop) -> Result<Vec<(usize, Properties)>> {
        let (classifier, count) = (Classifier::with_rule(&self.solids, rule), self.solids.len());
        let on_tiling = |(row, tiling): (usize, &Arc<NamedForm>)| {
            stop.check()?;
            let (ground, mut found) = (Ground::new(tiling.unroll(), rule), Vec::new());
            for place in (row * count..(row + 1) * count)
                .filter(|&place| self.verdicts[place].class() >= Class::Hollow)
            {
                found.extend(
                    classifier
                        .rolling(place % count, &ground, Method::Plain)?
                        .properties()
                        .map(|properties| (place, properties)),
                );
            }
            Ok(found)
        };
        Ok(self.tilings.par_iter().enumerate().map(on_tiling).collect::<Result<Vec<_>>>()?.concat())
    }
}
