//! What the searches of several solids found, as rows and as counts.

use super::{Survey, Tessellation};
use crate::error::Result;
use crate::roll::Class;
use serde::Serialize;
use std::io::Write;

/// Whether a search can have missed a net that meets the criteria.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    Exhaustive,
    Seeded,
}

/// A solid on a tiling by its nets: a row of `tessellations.csv`, and an object of `nets --json`.
#[derive(Serialize)]
pub struct TessellationRow<'a> {
    pub solid: &'a str,
    pub tiling: &'a str,
    pub class: Class,
    pub stable: Option<bool>,
    pub k: u32,
    pub vertex_types: String,
    pub search: Method,
    pub trees: u64,
}

/// The fields of a row, for a table without rows has its header too.
const COLUMNS: [&str; 8] = ["solid", "tiling", "class", "stable", "k", "vertex_types", "search", "trees"];

impl Survey {
    pub fn rows(&self) -> impl Iterator<Item = TessellationRow<'_>> {
        self.tessellations.iter().map(|Tessellation { tiling, verdict, .. }| TessellationRow {
            solid: &self.solid.id,
            tiling: &tiling.id,
            class: verdict.class(),
            stable: verdict.stable(),
            k: tiling.k(),
            vertex_types: tiling.form.name(),
            search: self.coverage.method(),
            trees: self.tried,
        })
    }
}

pub fn write_csv(surveys: &[Survey], out: impl Write) -> Result<()> {
    let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(out);
    table.write_record(COLUMNS)?;
    for row in surveys.iter().flat_map(Survey::rows) {
        table.serialize(row)?;
    }
    Ok(table.flush()?)
}

/// Solids, counted by what their search showed.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Some net tiles the plane.
    pub tiling: usize,
    /// No net meets the criteria.
    pub excluded: usize,
    /// No net in a sample does.
    pub open: usize,
}

impl Tally {
    pub fn of(surveys: &[Survey]) -> Tally {
        let mut tally = Tally::default();
        for survey in surveys {
            match survey.coverage.method() {
                _ if !survey.tessellations.is_empty() => tally.tiling += 1,
                Method::Exhaustive => tally.excluded += 1,
                Method::Seeded => tally.open += 1,
            }
        }
        tally
    }
}
