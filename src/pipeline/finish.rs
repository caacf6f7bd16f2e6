//! The last stages, which a run and a merge share: writing the tables, and drawing.

use super::progress::{Stages, progress};
use crate::disk::{Folder, Target};
use crate::figures;
use crate::store::rows::Record;
use crate::store::{Manifest, NearMisses, Run, write_tables};
use rollatlas_core::error::Result;
use rollatlas_core::roll::Verdict;
use rollatlas_core::solid::Solid;
use rollatlas_draw::{Format, Look};
use std::collections::BTreeMap;
use std::time::Duration;

/// What a finished run tells its caller.
pub struct Outcome {
    pub manifest: Manifest,
    /// Pairs by k and verdict.
    pub pairs: BTreeMap<u32, BTreeMap<Verdict, u64>>,
    /// By the solid's place in the selection.
    pub near_misses: BTreeMap<usize, NearMisses>,
    pub sheets: Option<figures::Done>,
    pub stages: Vec<(&'static str, Duration)>,
}

impl Outcome {
    /// Pairs by verdict, over every k.
    pub fn all_pairs(&self) -> BTreeMap<Verdict, u64> {
        let mut all = BTreeMap::new();
        for (&verdict, pairs) in self.pairs.values().flatten() {
            *all.entry(verdict).or_default() += pairs;
        }
        all
    }
}

/// Takes the folder for a run of about this many tilings, unless that would lose a file.
pub fn claim(target: Target, manifest: &Manifest, tilings: usize) -> Result<Folder> {
    let mut foretold = manifest.clone();
    foretold.count(tilings);
    let draws = manifest.complete && manifest.selection.sheets.is_some();
    let figures = if draws { figures::summary_files(tilings, &[Format::Svg]) } else { Vec::new() };
    crate::store::claim(target, &foretold, figures)
}

pub fn finish(
    folder: &Folder,
    mut manifest: Manifest,
    solids: &[Solid],
    next_batches: impl FnMut(usize) -> Result<Vec<Vec<Record>>>,
    mut stages: Stages,
) -> Result<Outcome> {
    folder.publish(|stage| {
        let _spinner = progress("writing", 1);
        let totals = write_tables(stage, &mut manifest, solids, next_batches)?;
        stages.end("write");

        let mut sheets = None;
        // A shard leaves the figures to the merge.
        if let Some(most) = manifest.selection.sheets.filter(|_| manifest.complete) {
            let order = figures::Order { formats: &[Format::Svg], sheets: most, look: Look::default() };
            sheets = Some(figures::draw_unchecked(stage, &Run::unchecked(stage.path())?, &order)?);
            stages.end("draw");
        }
        Ok(Outcome {
            manifest,
            pairs: totals.by_k(),
            near_misses: totals.near_misses,
            sheets,
            stages: stages.done,
        })
    })
}
