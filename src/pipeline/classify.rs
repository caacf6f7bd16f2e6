//! Works out the record of one tiling, and holds the methods against each other.

use super::progress::note;
use crate::store::Selection;
use crate::store::rows::{Detail, Record, TilingRow};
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
        let (method, ground) = (method.unwrap_or(Method::Fast), Ground::new(catalog::tiling(form), fit));
        let tiling = ground.tiling();
        let glimpses = match method {
            Method::Fast => self.classifier.glimpses(tiling, with_components),
            _ => vec![None; self.seeds.len()],
        };
        let verdicts = Vec::with_capacity(glimpses.len());
        let (mut record, mut details) =
            (Record { tiling: TilingRow::new(tiling), verdicts, ..Record::default() }, Vec::new());
        for (solid, glimpse) in glimpses.into_iter().enumerate() {
            // The tables need no more of most pairs than a glimpse.
            if let Some(Glimpse { verdict, largest_area }) = glimpse
                && (!with_components || verdict.class() < Class::Band)
            {
                details.extend(largest_area.map(|tiles| (solid, Detail::Bounded(tiles), Some(1.0))));
                self.check(solid, tiling, verdict, verdict)?;
                record.verdicts.push(verdict);
                continue;
            }
            let rolling = self.classifier.rolling(solid, &ground, method)?;
            let verdict = match method {
                Method::Plain => self.classifier.plain_verdict(solid, tiling)?,
                _ => glimpse.map_or(rolling.verdict(), |glimpse| glimpse.verdict),
            };
            self.check(solid, tiling, verdict, rolling.verdict())?;
            record.verdicts.push(verdict);
            details.extend(
                detail(&rolling, verdict.class(), with_components)
                    .map(|detail| (solid, detail, rolling.size())),
            );
            record.near_misses.extend(rolling.near_miss().map(|miss| (solid, miss.distance)));
            if with_components && verdict.class() >= Class::Band {
                record.components.push((solid, rolling.unbounded_components()));
            }
        }
        record.set_details(details, self.selection)?;
        Ok(record)
    }

    /// Holds a verdict against the plain search if the pair is in the sample, or if the search of its components
    /// gave another.
    fn check(&self, solid: usize, tiling: &Tiling, fast: Verdict, of_components: Verdict) -> Result<()> {
        let doubt = Some(of_components).filter(|&other| other != fast);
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
}

/// What the tables say of a pair of this class. Only with components do they say anything of one that is no roller.
fn detail(rolling: &Rolling, class: Class, with_components: bool) -> Option<Detail> {
    match class {
        _ if class >= Class::Hollow => rolling.properties().map(Detail::Roller),
        Class::Band if with_components => Some(Detail::Band(rolling.best_width())),
        Class::Bounded if with_components => {
            rolling.representative().map(|best| Detail::Bounded(best.tiles as usize))
        }
        _ => None,
    }
}
