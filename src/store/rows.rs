//! The rows that the program writes, with their fields in the order of the `schema`'s columns.

use rollatlas_core::lattice::Lattice;
use rollatlas_core::refute::Scope;
use rollatlas_core::roll::{Class, Properties, Start, Verdict};
use rollatlas_core::tiling::{Hand, Tiling, Wallpaper};
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};

/// Left to itself, `csv` would write 1 as `1.0` and spread a list over several fields.
pub(super) fn spell(value: Option<impl Display>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}

/// The rest of a row of `rollers.csv`.
pub(super) fn property_fields(own: &Properties) -> impl Serialize + use<> {
    let shares = [own.stable_share, own.face_complete_share, own.orientation_complete_share];
    let holes = own.holes.iter().map(u32::to_string).collect::<Vec<_>>().join(" ");
    (
        (own.components, own.best_components),
        shares.map(|share| share.to_string()),
        (own.face_static, own.perfect),
        (own.density.to_string(), own.density_exact.fraction()),
        (own.basis.to_string(), own.start.to_string()),
        own.k,
        (own.area_symmetry, own.area_density.to_string(), holes, own.largest_hole),
    )
}

/// The rest of a row of `components.parquet`.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct ComponentFacts {
    /// Its number among all the components of its pair.
    pub component: u32,
    pub class: Class,
    pub states: u32,
    pub super_positions: u32,
    pub basis: Lattice,
    pub start: Start,
}

/// `tilings.csv`.
#[derive(Serialize, Deserialize)]
pub struct TilingRow {
    pub tiling: String,
    pub k: u32,
    pub vertex_types: String,
    pub cells: usize,
    pub chiral: bool,
    pub form: String,
    /// A run of the first release has none.
    pub symmetry: Option<Wallpaper>,
}

impl TilingRow {
    pub fn new(tiling: &Tiling) -> TilingRow {
        TilingRow {
            tiling: tiling.id().to_string(),
            k: tiling.k(),
            vertex_types: tiling.form.name(),
            cells: tiling.map.face_count(),
            chiral: tiling.form.hand != Hand::Achiral,
            form: tiling.form.text(),
            symmetry: Some(tiling.symmetry()),
        }
    }
}

/// `summary.csv`.
#[derive(Serialize, Deserialize)]
pub struct SummaryRow {
    pub k: u32,
    pub class: Class,
    pub stable: Option<bool>,
    pub pairs: u64,
}

impl SummaryRow {
    pub fn verdict(&self) -> Verdict {
        Verdict::new(self.class, self.stable == Some(true))
    }
}

/// `summary-by-solid.csv`.
#[derive(Serialize)]
pub struct SolidSummaryRow {
    pub solid: String,
    pub summary: SummaryRow,
}

/// `settled.csv`: whether a solid rolls the plane on any tiling. Files are named relative to the table.
#[derive(Default, Serialize, Deserialize)]
pub struct SettledRow {
    pub solid: String,
    pub rolls_plane: RollsPlane,
    /// Those of the witness.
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
