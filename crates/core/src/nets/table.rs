//! What the searches of several solids found, as rows and as counts.

use super::{Survey, Tessellation};
use crate::roll::Class;
use serde::Serialize;

/// Whether a search can have missed a net that meets the criteria.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// It cannot.
    Exhaustive,
    /// It can, for it took a sample.
    Seeded,
}

/// A solid on a tiling by its nets: a row of `tessellations.csv`, and an object of `nets --json`.
#[derive(Serialize)]
pub struct TessellationRow<'a> {
    /// The solid's id.
    pub solid: &'a str,
    /// The tiling's id.
    pub tiling: &'a str,
    /// The pair's class.
    pub class: Class,
    /// Its stability.
    pub stable: Option<bool>,
    /// The tiling's orbits of vertices.
    pub k: u32,
    /// Its distinct vertex types.
    pub vertex_types: String,
    /// How the solid's nets were searched.
    pub search: Method,
    /// The spanning trees unfolded.
    pub trees: u64,
}

impl Survey {
    /// One for each tessellation.
    pub fn rows(&self) -> impl Iterator<Item = TessellationRow<'_>> {
        self.tessellations.iter().map(|Tessellation { tiling, verdict, .. }| TessellationRow {
            solid: &self.solid.id,
            tiling: &tiling.id,
            class: verdict.class(),
            stable: verdict.stable(),
            k: tiling.k(),
            vertex_types: tiling.form.name(),
            search: self.thoroughness.method(),
            trees: self.tried,
        })
    }
}

/// Solids, counted by what their search showed.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct NetCount {
    /// Some net tiles the plane.
    pub tiling: usize,
    /// No net meets the criteria.
    pub excluded: usize,
    /// No net in a sample does.
    pub open: usize,
}

impl NetCount {
    /// Counts each survey once.
    pub fn of(surveys: &[Survey]) -> NetCount {
        let mut tally = NetCount::default();
        for survey in surveys {
            match survey.thoroughness.method() {
                _ if !survey.tessellations.is_empty() => tally.tiling += 1,
                Method::Exhaustive => tally.excluded += 1,
                Method::Seeded => tally.open += 1,
            }
        }
        tally
    }
}
