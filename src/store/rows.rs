//! What the program writes, as types. Their fields are in the order of the `schema`'s columns.

use super::csv::CsvWriter;
use super::manifest::Selection;
use super::schema::{Column, EXTENTS, FIT, ROLLERS, SIZE, or_blank};
use rollatlas_core::error::Result;
use rollatlas_core::refute::Scope;
use rollatlas_core::roll::{Properties, UnboundedComponents, Verdict};
use rollatlas_core::tiling::{Hand, Tiling};
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};

/// All that a run finds out about one tiling. Tables are written from records alone, which is why resumed, sharded
/// and plain runs end with the same bytes. Solids are known by their place in the run's selection.
#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    pub tiling: TilingRow,
    pub verdicts: Vec<Verdict>,
    /// Its lines of `rollers.csv` and of `extents.csv`, which are only ever copied.
    pub rollers: String,
    pub extents: String,
    pub components: Vec<(usize, UnboundedComponents)>,
    /// Each with its distance. They are told, and no table has them.
    pub near_misses: Vec<(usize, f64)>,
}

/// What the tables say of a pair beyond its verdict.
pub enum Detail {
    Roller(Properties),
    /// Its width, in edges.
    Band(Option<f64>),
    /// Its tiles.
    Bounded(usize),
}

impl Record {
    /// Spells the details of some solids, each at the size at which it does best.
    pub fn set_details(
        &mut self,
        details: Vec<(usize, Detail, Option<f64>)>,
        selection: &Selection,
    ) -> Result<()> {
        let [mut rollers, mut extents] = [CsvWriter::continuing(), CsvWriter::continuing()];
        for (solid, detail, size) in details {
            let (pair, verdict) = ((&selection.solids[solid], &self.tiling.tiling), self.verdicts[solid]);
            let value = |column: &Column| match (&detail, column.spell) {
                (Detail::Roller(properties), Some(spell)) => Some(spell(properties)),
                _ if column.heading == SIZE.heading => Some(or_blank(size)),
                _ => (*column == FIT).then(|| selection.fit.to_string()),
            };
            let rest = |table| Vec::from_iter(selection.columns(table).filter_map(value));
            match detail {
                Detail::Roller(_) => rollers.write((pair, verdict.class(), verdict.stable(), rest(&ROLLERS))),
                Detail::Band(width) => extents.write((pair, or_blank(width), "", rest(&EXTENTS))),
                Detail::Bounded(tiles) => extents.write((pair, "", tiles, rest(&EXTENTS))),
            }?;
        }
        (self.rollers, self.extents) = (rollers.into_text()?, extents.into_text()?);
        Ok(())
    }
}

/// A row of the table of tilings.
#[derive(Default, Serialize, Deserialize)]
pub struct TilingRow {
    pub tiling: String,
    pub k: u32,
    pub vertex_types: String,
    pub cells: u32,
    pub chiral: bool,
    pub form: String,
    /// A run of the first release has none.
    pub symmetry: String,
}

impl TilingRow {
    pub fn new(tiling: &Tiling) -> TilingRow {
        TilingRow {
            tiling: tiling.id().to_string(),
            k: tiling.k(),
            vertex_types: tiling.form.name(),
            cells: tiling.map.face_count() as u32,
            chiral: tiling.form.hand != Hand::Achiral,
            form: tiling.form.text(),
            symmetry: tiling.symmetry().to_string(),
        }
    }
}

/// `settled.csv`: whether a solid rolls the plane on any tiling. Files are named relative to the table.
#[derive(Default, Serialize, Deserialize)]
pub struct SettledRow {
    pub solid: String,
    pub rolls_plane: RollsPlane,
    /// The witness's k and, below, its id.
    pub k: Option<u32>,
    pub tiling: Option<String>,
    pub certificate: Option<String>,
    /// The tilings for which "never" holds.
    pub never_on: Option<Scope>,
    /// No tiling with k up to this is a witness.
    pub none_to_k: Option<u32>,
    pub figure: Option<String>,
    pub reason: String,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RollsPlane {
    Yes,
    Never,
    #[default]
    Open,
}

impl Display for RollsPlane {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}
