//! Every table's columns, with their types. Reading, checking, `query` and `diff` all follow from
//! these lists. A new column goes last.

use itertools::Itertools;
use rollatlas_core::roll::Class::{self, Band, Bounded, Hollow, Incompatible, Plane, Quasi};
use rollatlas_core::roll::Properties;
use std::fmt::Display;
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
    /// A number from 0 to 1, to six decimals.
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

#[derive(Debug)]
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
    /// How a roller's value is written, if this is a property.
    pub spell: Option<fn(&Properties) -> String>,
}

impl PartialEq for Column {
    fn eq(&self, other: &Column) -> bool {
        self.name == other.name
    }
}

pub const EVERY_CLASS: RangeInclusive<Class> = Incompatible..=Plane;

/// No value is written as nothing.
pub fn or_blank(value: Option<impl Display>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}

const fn property(name: &'static str, kind: Type, spell: fn(&Properties) -> String) -> Column {
    Column { spell: Some(spell), ..column(name, kind) }
}

const fn column(name: &'static str, kind: Type) -> Column {
    Column {
        name,
        heading: name,
        kind,
        is_required: false,
        may_be_empty: false,
        classes: EVERY_CLASS,
        spell: None,
    }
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

#[derive(Debug)]
pub struct Table {
    pub file: &'static str,
    pub columns: &'static [Column],
    /// The pairs that have a row here, if its rows are pairs.
    pub classes: RangeInclusive<Class>,
}

const fn table(file: &'static str, columns: &'static [Column]) -> Table {
    Table { file, columns, classes: EVERY_CLASS }
}

impl PartialEq for Table {
    fn eq(&self, other: &Table) -> bool {
        self.file == other.file
    }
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
pub const TILES: Column = column("tiles", Type::Count).required().only_for(Bounded..=Bounded);
pub const COMPONENT_CLASS: Column = column("component_classes", Type::Class).headed("class").required();
pub const TILING_FORM: Column = column("tiling_form", Type::Text).headed("form").required();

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
        property("components", Type::Count, |pair| pair.components.to_string()),
        property("best_components", Type::Count, |pair| pair.best_components.to_string()),
        property("stable_share", Type::Share, |pair| pair.stable_share.to_string()),
        property("face_complete_share", Type::Share, |pair| pair.face_complete_share.to_string()),
        property("orientation_complete_share", Type::Share, |pair| {
            pair.orientation_complete_share.to_string()
        }),
        property("face_static", Type::Truth, |pair| pair.face_static.to_string()),
        property("perfect", Type::Truth, |pair| pair.perfect.to_string()),
        property("density", Type::Share, |pair| pair.density.to_string()),
        property("density_exact", Type::Fraction, |pair| pair.density.fraction()),
        property("basis", Type::Basis, |pair| pair.basis.to_string()),
        property("start", Type::Start, |pair| pair.start.to_string()),
        property("k", Type::Count, |pair| pair.k.to_string()).or_empty(),
        property("area_symmetry", Type::Wallpaper, |pair| or_blank(pair.area_symmetry)).or_empty(),
        property("area_density", Type::Share, |pair| pair.area_density.to_string()),
        property("holes", Type::Sizes, |pair| pair.holes.iter().join(" ")),
        property("largest_hole", Type::Count, |pair| or_blank(pair.largest_hole)).or_empty(),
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
        TILES,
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
        COMPONENT_CLASS,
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

/// A large run has it as `tilings.parquet`.
pub static TILINGS: Table = table(
    "tilings.csv",
    &[
        TILING,
        GIVEN_K,
        column("vertex_types", Type::Text),
        column("cells", Type::Count),
        column("chiral", Type::Truth),
        TILING_FORM,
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
