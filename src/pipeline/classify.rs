//! Works out the record of one tiling, and holds the methods against each other.

use super::progress::note;
use crate::store::rows::TilingRow;
use crate::store::{Extent, Record, Selection, Size};
use rollatlas_core::catalog;
use rollatlas_core::error::{Error, Result, fault};
use rollatlas_core::map::digest;
use rollatlas_core::roll::{Class, Classifier, Glimpse, Ground, Method, Rolling, Verdict};
use rollatlas_core::solid::Solid;
use rollatlas_core::tiling::{Form, Tiling};
use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

/// Up to so many pairs, all are held against the plain search.
const ALL_CHECKED: u64 = 100_000;
/// Of a larger run about so many are, and at least one in [`SPARSEST_SAMPLE`].
const SAMPLE: u64 = 2_000;
const SPARSEST_SAMPLE: u64 = 1_000;
/// The most disagreements that are listed.
const LISTED: usize = 20;

/// A pair to which the fast method and the plain search give different verdicts.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Disagreement {
    tiling: String,
    solid: String,
    fast: Verdict,
    /// With the name of the search that gave it.
    other: (Verdict, &'static str),
}

pub struct Worker<'a> {
    selection: &'a Selection,
    classifier: Classifier,
    /// For each solid, what its pairs' places in the sample are drawn from.
    seeds: Vec<u64>,
    /// One pair in so many is in the sample.
    sample_step: u64,
    disagreements: Mutex<BTreeSet<Disagreement>>,
}

impl<'a> Worker<'a> {
    /// `pairs` are those of the whole run, so that its shards check alike.
    pub fn new(solids: &[Solid], selection: &'a Selection, pairs: u64) -> Worker<'a> {
        Worker {
            selection,
            classifier: Classifier::with_rule(solids, selection.fit),
            seeds: solids.iter().map(|solid| digest(solid.id())).collect(),
            sample_step: if pairs <= ALL_CHECKED { 1 } else { (pairs / SAMPLE).min(SPARSEST_SAMPLE) },
            disagreements: Mutex::default(),
        }
    }

    pub fn record(&self, form: Form) -> Result<Record> {
        let Selection { method, components: with_components, fit, .. } = *self.selection;
        let ground = Ground::new(catalog::tiling(form), fit);
        let tiling = ground.tiling();
        let mut record = Record::new(TilingRow::new(tiling));
        let glimpses = match method.unwrap_or(Method::Fast) {
            Method::Fast => self.classifier.glimpses(tiling, with_components),
            _ => vec![None; self.seeds.len()],
        };
        let least_searched = if with_components { Class::Band } else { Class::Hollow };
        record.verdicts.reserve(glimpses.len());
        for (solid, glimpse) in glimpses.into_iter().enumerate() {
            let verdict = match glimpse {
                Some(Glimpse { verdict, largest_area }) if verdict.class() < least_searched => {
                    let extent = |tiles| Extent { width: None, tiles: Some(tiles as u64) };
                    record
                        .extents
                        .extend(largest_area.map(|tiles| (solid, extent(tiles), self.stored(Some(1.0)))));
                    verdict
                }
                _ => {
                    let rolling = self.classifier.rolling(solid, &ground, method.unwrap_or(Method::Fast))?;
                    let verdict = match (method, glimpse) {
                        (Some(Method::Plain), _) => self.classifier.plain_verdict(solid, tiling)?,
                        (_, Some(glimpse)) => glimpse.verdict,
                        _ => rolling.verdict(),
                    };
                    self.add_details(&mut record, solid, verdict.class(), &rolling);
                    self.check(solid, tiling, verdict, Some(rolling.verdict()))?;
                    record.verdicts.push(verdict);
                    continue;
                }
            };
            self.check(solid, tiling, verdict, None)?;
            record.verdicts.push(verdict);
        }
        Ok(record)
    }

    /// Holds a verdict against the plain search if the pair is in the sample, or if the search of its components
    /// gave another.
    fn check(
        &self,
        solid: usize,
        tiling: &Tiling,
        fast: Verdict,
        of_components: Option<Verdict>,
    ) -> Result<()> {
        let doubt = of_components.filter(|&other| other != fast);
        let is_sampled = || (self.seeds[solid] ^ tiling.form.digest) <= u64::MAX / self.sample_step;
        if self.selection.method.is_some() || doubt.is_none() && !is_sampled() {
            return Ok(());
        }
        let plain = Some(self.classifier.plain_verdict(solid, tiling)?).filter(|&plain| plain != fast);
        let other = plain
            .map(|plain| (plain, "plain"))
            .or(doubt.map(|doubt| (doubt, "the search of its components")));
        if let Some(other) = other {
            let (tiling, solid) = (tiling.id().into(), self.selection.solids[solid].clone());
            self.disagreements.lock().unwrap_or_else(PoisonError::into_inner).insert(Disagreement {
                tiling,
                solid,
                fast,
                other,
            });
        }
        Ok(())
    }

    /// Whether the methods have agreed so far.
    pub fn is_unanimous(&self) -> bool {
        self.disagreements.lock().unwrap_or_else(PoisonError::into_inner).is_empty()
    }

    /// Names the first pairs on which the methods disagree, and gives the error that ends the run.
    pub fn report_disagreements(self) -> Error {
        let all = self.disagreements.into_inner().unwrap_or_else(PoisonError::into_inner);
        for Disagreement { tiling, solid, fast, other: (other, method) } in all.iter().take(LISTED) {
            note(format_args!("{solid} on {tiling} is {fast} by fast, and {other} by {method}"));
        }
        fault!(
            Defect: "the methods disagree on {} of the pairs that were compared, so no table is written; --method plain, --method detailed and --method fast give each one's answer",
            all.len()
        )
    }

    fn stored(&self, size: Option<f64>) -> Size {
        Size { size: size.filter(|_| self.selection.has_sizes) }
    }

    fn add_details(&self, record: &mut Record, solid: usize, class: Class, rolling: &Rolling) {
        let size = self.stored(rolling.size());
        record.near_misses.extend(rolling.near_miss().map(|miss| (solid, miss.distance)));
        if class >= Class::Hollow {
            record.rollers.extend(rolling.properties().map(|properties| (solid, properties, size)));
        }
        if !self.selection.components {
            return;
        }
        let mut all = Vec::new();
        for a in rolling.unbounded_components() {
            all.extend(a.members.iter().map(|&(component, start)| {
                (
                    solid,
                    crate::store::rows::ComponentFacts {
                        component,
                        class: a.class,
                        states: a.states,
                        super_positions: a.super_positions,
                        basis: a.lattice,
                        start,
                    },
                )
            }));
        }
        all.sort_by_key(|(_, facts)| facts.component);
        record.components.extend(all);
        let extent = match class {
            Class::Band => {
                rolling.best_start().map(|start| Extent { width: rolling.width_from(start), tiles: None })
            }
            Class::Bounded => {
                rolling.representative().map(|best| Extent { width: None, tiles: Some(best.tiles.into()) })
            }
            _ => None,
        };
        record.extents.extend(extent.map(|extent| (solid, extent, size)));
    }
}
