//! Every table's columns, with their types. Reading, checking, `query` and `diff` all follow from
//! these lists. A new column goes last.

use rollatlas_core::roll::Class::{self, Band, Bounded, Hollow, Incompatible, Plane, Quasi};
use std::ops::RangeInclusive;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Type {
    /// In a frame these three are places: in the run, and among the classes. So they sort rightly.
    Solid,
    Tiling,
    Class,
    Truth,
    Count,
    /// To six decimals.
    Real,
    /// The same, from 0 to 1.
    Share,
    /// The rest are text in a frame, each value in one spelling: `68/77`.
    Fraction,
    /// `(1,4) (0,7)`
    Basis,
    /// `(0,2,1)`
    Start,
    /// `1 12`
    Sizes,
    Wallpaper,
    Text,
}

#[derive(Debug, PartialEq)]
pub struct Column {
    /// In frames, queries and diffs.
    pub name: &'static str,
    /// In the file.
    pub heading: &'static str,
    pub kind: Type,
    /// A table may lack the others, as that of an older run does.
    pub is_required: bool,
    pub may_be_empty: bool,
    /// The pairs that have a value here.
    pub classes: RangeInclusive<Class>,
}

const EVERY: RangeInclusive<Class> = Incompatible..=Plane;

const fn column(name: &'static str, kind: Type) -> Column {
    Column { name, heading: name, kind, is_required: false, may_be_empty: false, classes: EVERY }
}

impl Column {
    const fn required(self) -> Column {
        Column { is_required: true, ..self }
    }

    const fn or_empty(self) -> Column {
        Column { may_be_empty: true, ..self }
    }

    const fn only_for(self, classes: RangeInclusive<Class>) -> Column {
        Column { classes, may_be_empty: true, ..self }
    }

    const fn headed(self, heading: &'static str) -> Column {
        Column { heading, ..self }
    }
}

#[derive(Debug, PartialEq)]
pub struct Table {
    pub file: &'static str,
    pub columns: &'static [Column],
    /// The pairs that have a row here, if its rows are pairs.
    pub classes: RangeInclusive<Class>,
}

const fn table(file: &'static str, columns: &'static [Column]) -> Table {
    Table { file, columns, classes: EVERY }
}

impl Table {
    pub fn has(&self, column: &Column) -> bool {
        self.columns.contains(column)
    }

    pub fn headings(&self) -> Vec<&'static str> {
        self.columns.iter().map(|column| column.heading).collect()
    }
}

pub const SOLID: Column = column("solid", Type::Solid).required();
pub const TILING: Column = column("tiling", Type::Tiling).required();
pub const K: Column = column("k", Type::Count).or_empty();
const GIVEN_K: Column = column("k", Type::Count).required();
pub const CLASS: Column = column("class", Type::Class).required();
pub const STABLE: Column = column("stable", Type::Truth).required().only_for(Quasi..=Plane);
pub const FACES: Column = column("faces", Type::Count);
pub const PAIR_COUNT: Column = column("pairs", Type::Count).required();
pub const FIRST_PLANE_K: Column = column("first_plane_k", Type::Count).required().or_empty();
pub const FIRST_PLANE_TILING: Column = column("first_plane_tiling", Type::Tiling).required().or_empty();

// Only some runs have these three: see `Selection::has`.
pub const FIT: Column = column("fit", Type::Text);
pub const SIZE: Column = column("size", Type::Real).or_empty();
pub const EXTENT_SIZE: Column = column("extent_size", Type::Real).or_empty().headed("size");

/// Also the columns of a user's table of pairs and, but for the last, of `pairs/*.parquet`.
pub static PAIRS: Table = table("pairs.csv", &[SOLID, TILING, K, CLASS, STABLE, FIT]);

pub static ROLLERS: Table = Table {
    file: "rollers.csv",
    classes: Hollow..=Plane,
    columns: &[
        SOLID,
        TILING,
        CLASS,
        STABLE,
        column("components", Type::Count),
        column("best_components", Type::Count),
        column("stable_share", Type::Share),
        column("face_complete_share", Type::Share),
        column("orientation_complete_share", Type::Share),
        column("face_static", Type::Truth),
        column("perfect", Type::Truth),
        column("density", Type::Share),
        column("density_exact", Type::Fraction),
        column("basis", Type::Basis),
        column("start", Type::Start),
        K,
        column("area_symmetry", Type::Wallpaper).or_empty(),
        column("area_density", Type::Share),
        column("holes", Type::Sizes),
        column("largest_hole", Type::Count).or_empty(),
        SIZE,
        FIT,
    ],
};

pub static EXTENTS: Table = Table {
    file: "extents.csv",
    classes: Bounded..=Band,
    columns: &[
        SOLID,
        TILING,
        column("width", Type::Real).required().only_for(Band..=Band),
        column("tiles", Type::Count).required().only_for(Bounded..=Bounded),
        EXTENT_SIZE,
        FIT,
    ],
};

/// A pair has a row for each component of class band or better.
pub static COMPONENTS: Table = Table {
    file: "components.parquet",
    classes: Band..=Plane,
    columns: &[
        SOLID,
        TILING,
        K,
        column("component_numbers", Type::Count).headed("component"),
        column("component_classes", Type::Class).headed("class"),
        column("component_states", Type::Count).headed("states"),
        column("component_super_positions", Type::Count).headed("super_positions"),
        column("bases", Type::Basis).headed("basis"),
        column("component_starts", Type::Start).headed("start"),
    ],
};

pub static SOLIDS: Table = table(
    "solids.csv",
    &[
        SOLID,
        column("name", Type::Text),
        FACES,
        column("edges", Type::Count),
        column("vertices", Type::Count),
        FIRST_PLANE_K,
        FIRST_PLANE_TILING,
        column("solid_form", Type::Text).headed("form"),
    ],
);

pub static TILINGS: Table = table(
    "tilings.csv",
    &[
        TILING,
        GIVEN_K,
        column("vertex_types", Type::Text),
        column("cells", Type::Count),
        column("chiral", Type::Truth),
        column("tiling_form", Type::Text).headed("form").required(),
        column("symmetry", Type::Wallpaper).or_empty(),
    ],
);

pub static SUMMARY: Table = table("summary.csv", &[GIVEN_K, CLASS, STABLE, PAIR_COUNT, FIT]);
pub static SUMMARY_BY_SOLID: Table =
    table("summary-by-solid.csv", &[SOLID, GIVEN_K, CLASS, STABLE, PAIR_COUNT, FIT]);

pub static OF_RUNS: [&Table; 8] =
    [&PAIRS, &ROLLERS, &TILINGS, &SUMMARY, &SUMMARY_BY_SOLID, &SOLIDS, &EXTENTS, &COMPONENTS];

/// The table of a folder of `settle`.
pub static SETTLED: Table = table(
    "settled.csv",
    &[
        SOLID,
        column("rolls_plane", Type::Text).required(),
        K,
        column("witness", Type::Text).headed("tiling").or_empty(),
        column("certificate", Type::Text).or_empty(),
        column("never_on", Type::Text).or_empty(),
        column("none_to_k", Type::Count).or_empty(),
        column("figure", Type::Text).or_empty(),
        column("reason", Type::Text),
    ],
);

/// A user's list of pairs, by ids, names or files.
pub static PAIR_LIST: Table = table("", &[SOLID, TILING]);
