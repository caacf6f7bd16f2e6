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
    pub rollers: Vec<(usize, Properties, Size)>,
    pub components: Vec<(usize, ComponentFacts)>,
    pub extents: Vec<(usize, Extent, Size)>,
    /// Each with its distance. They are told, and no table has them.
    pub near_misses: Vec<(usize, f64)>,
}

/// How far a band or bounded pair's representative extends.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Extent {
    /// Of a band, in edges.
    pub width: Option<f64>,
    /// Of a bounded area.
    pub tiles: Option<u64>,
}

/// The size at which a solid does best, in a run that has sizes.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Size {
    pub size: Option<f64>,
}

impl Size {
    /// One, or none at all.
    fn fields(self) -> Vec<String> {
        self.size.iter().map(f64::to_string).collect()
    }
}

impl Record {
    pub fn new(tiling: TilingRow) -> Record {
        let (verdicts, rollers, components, extents, near_misses) = Default::default();
        Record { tiling, verdicts, rollers, components, extents, near_misses }
    }

    pub fn pair_rows(&self, solids: &[String]) -> impl Iterator<Item: Serialize> {
        let TilingRow { tiling, k, .. } = &self.tiling;
        let pairs = solids.iter().zip(&self.verdicts);
        pairs.map(move |(solid, verdict)| (solid, tiling, k, verdict.class(), verdict.stable()))
    }

    pub fn roller_rows(&self, solids: &[String]) -> impl Iterator<Item: Serialize> {
        self.rollers.iter().map(|(solid, properties, size)| {
            let (pair, verdict) = ((&solids[*solid], &self.tiling.tiling), self.verdicts[*solid]);
            (pair, verdict.class(), verdict.stable(), property_fields(properties), size.fields())
        })
    }

    pub fn extent_rows(&self, solids: &[String]) -> impl Iterator<Item: Serialize> {
        self.extents.iter().map(|(solid, extent, size)| {
            (&solids[*solid], &self.tiling.tiling, spell(extent.width), extent.tiles, size.fields())
        })
    }
}
