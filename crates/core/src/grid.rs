//! Many solids on many tilings, in memory and in the order of `pairs.csv`.

use crate::catalog::{self, NamedForm};
use crate::error::Result;
use crate::roll::{Classifier, Verdict};
use crate::solid::Solid;
use crate::stop::Stop;
use rayon::prelude::*;
use std::sync::Arc;

/// The verdicts of all pairs.
pub struct Grid {
    /// In the order of the tables, each once.
    pub solids: Vec<Solid>,
    /// Likewise.
    pub tilings: Vec<Arc<NamedForm>>,
    /// By tiling, and then by solid.
    pub verdicts: Vec<Verdict>,
}

impl Grid {
    /// Works on all cores. Order and repeats in the lists do not matter.
    pub fn new(solids: Vec<Solid>, mut tilings: Vec<Arc<NamedForm>>, stop: &Stop) -> Result<Grid> {
        let solids = catalog::in_table_order(solids);
        tilings.sort_by(|a, b| a.order().cmp(&b.order()));
        tilings.dedup_by(|a, b| a.id == b.id);
        let mut verdicts = vec![Verdict::Incompatible; solids.len() * tilings.len()];
        if !verdicts.is_empty() {
            let classifier = Classifier::new(&solids);
            let rows = verdicts.par_chunks_mut(solids.len()).zip(&tilings).with_max_len(64);
            rows.try_for_each(|(row, tiling)| -> Result<()> {
                stop.check()?;
                row.copy_from_slice(&classifier.classify(&tiling.unroll()));
                Ok(())
            })?;
        }
        Ok(Grid { solids, tilings, verdicts })
    }
}
