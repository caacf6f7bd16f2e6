//! All that a run finds out about one tiling. Tables are written from records alone, which is
//! why resumed, sharded and plain runs end with the same bytes.

use rollatlas_core::lattice::Lattice;
use rollatlas_core::roll::{Class, Properties, Start, Verdict};
use serde::{Deserialize, Serialize};

/// Solids are known by their place in the run's selection. The journal's index reads the first
/// two fields alone, and a shard's `records.bin` stores this layout under the format's version.
#[derive(Serialize, Deserialize)]
pub struct Record {
    pub k: u32,
    pub tiling: String,
    pub vertex_types: String,
    pub cells: usize,
    pub chiral: bool,
    pub form: String,
    pub verdicts: Vec<Verdict>,
    pub rollers: Vec<(usize, Properties)>,
    pub components: Vec<ComponentRow>,
}

/// A component of class band or better.
#[derive(Serialize, Deserialize)]
pub struct ComponentRow {
    pub solid: usize,
    pub number: u32,
    pub class: Class,
    pub states: u32,
    pub super_positions: u32,
    pub basis: Lattice,
    pub start: Start,
}
