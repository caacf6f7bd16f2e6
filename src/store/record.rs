//! All that a run finds out about one tiling. Tables are written from records alone, which is
//! why resumed, sharded and plain runs end with the same bytes.

use super::rows::{ComponentFacts, TilingRow, property_fields, spell};
use rollatlas_core::roll::{Properties, Verdict};
use serde::{Deserialize, Serialize};

/// Solids are known by their place in the run's selection. The journal's index reads only the
/// tiling's id and k, which therefore come first.
#[derive(Serialize, Deserialize)]
pub struct Record {
    pub tiling: TilingRow,
    pub verdicts: Vec<Verdict>,
    /// Each with the solid's size.
    pub rollers: Vec<(usize, Properties, Option<f64>)>,
    pub components: Vec<(usize, ComponentFacts)>,
    pub extents: Vec<(usize, Extent)>,
    /// Each with its distance.
    pub near_misses: Vec<(usize, f64)>,
}

/// How far a band or bounded pair's representative extends.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Extent {
    /// Of a band, in edges.
    pub width: Option<f64>,
    /// Of a bounded area.
    pub tiles: Option<u64>,
    pub size: Option<f64>,
}

impl Record {
    pub fn new(tiling: TilingRow) -> Record {
        let (verdicts, rollers, components, extents, near_misses) = Default::default();
        Record { tiling, verdicts, rollers, components, extents, near_misses }
    }

    pub fn pair_rows(&self, solids: &[String]) -> impl Iterator<Item: Serialize> {
        let TilingRow { tiling, k, .. } = &self.tiling;
        solids
            .iter()
            .zip(&self.verdicts)
            .map(move |(solid, verdict)| (solid, tiling, k, verdict.class(), verdict.stable()))
    }

    pub fn roller_rows(&self, solids: &[String]) -> impl Iterator<Item: Serialize> {
        self.rollers.iter().map(|(solid, properties, _)| {
            let verdict = self.verdicts[*solid];
            (
                &solids[*solid],
                &self.tiling.tiling,
                verdict.class(),
                verdict.stable(),
                property_fields(properties),
            )
        })
    }

    pub fn extent_rows(&self, solids: &[String]) -> impl Iterator<Item: Serialize> {
        self.extents
            .iter()
            .map(|(solid, extent)| (&solids[*solid], &self.tiling.tiling, spell(extent.width), extent.tiles))
    }
}
