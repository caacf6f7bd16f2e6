//! What `settle` knows of the catalog's solids.
//!
//! Settling takes minutes, so the atlas embeds the committed answers.

use crate::store::rows::RollsPlane;
use rollatlas_core::solid::Solid;
use rollatlas_draw::typeset;
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

/// The columns of the table that the atlas shows.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all(serialize = "camelCase"))]
pub struct Settled {
    #[serde(skip_serializing)]
    solid: String,
    rolls_plane: RollsPlane,
    /// The witness's k and id.
    k: Option<u32>,
    tiling: Option<String>,
    /// No tiling up to this k is a witness.
    none_to_k: Option<u32>,
    reason: String,
}

static TABLE: LazyLock<Vec<Settled>> = LazyLock::new(|| {
    let mut table = csv::Reader::from_reader(include_str!("../../results/settled/settled.csv").as_bytes());
    table.deserialize().collect::<Result<_, _>>().expect("settled.csv is as `settle` wrote it")
});

/// The table has no prism or antiprism beyond the catalog's.
pub fn of(solid: &Solid) -> Option<Settled> {
    let row = TABLE.iter().find(|row| row.solid == solid.id())?;
    Some(Settled { reason: typeset(&row.reason), ..row.clone() })
}
