//! The columns that a question may name. Six come with every pair, and the others from the tables
//! that are joined to it, so a new column in the `schema` is one here too.

use crate::store::run::Run;
use crate::store::schema::*;
use polars::prelude::{Expr, NULL, col, lit, when};
use rollatlas_core::error::{Error, Result, fault, quote};
use rollatlas_core::roll::Class;
use std::ops::Deref;
use std::sync::LazyLock;

/// What a value says something about.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Owner {
    Pair,
    Solid,
    Tiling,
    Group,
}

#[derive(Debug, PartialEq)]
pub struct Field {
    pub(super) column: &'static Column,
    pub(super) owner: Owner,
    /// `None` if it is known without reading a CSV table.
    pub(super) table: Option<&'static Table>,
}

impl Deref for Field {
    type Target = Column;

    fn deref(&self) -> &Column {
        self.column
    }
}

static ALL: LazyLock<Vec<Field>> = LazyLock::new(|| {
    let field = |column, owner| Field { column, owner, table: None };
    let mut fields = vec![
        field(&SOLID, Owner::Solid),
        field(&TILING, Owner::Tiling),
        field(&K, Owner::Tiling),
        field(&FACES, Owner::Solid),
        field(&CLASS, Owner::Pair),
        field(&STABLE, Owner::Pair),
    ];
    for (table, owner) in
        [(&ROLLERS, Owner::Pair), (&EXTENTS, Owner::Pair), (&SOLIDS, Owner::Solid), (&TILINGS, Owner::Tiling)]
    {
        for column in table.columns.iter().filter(|&column| *column != FIT) {
            if fields.iter().all(|known| known.name != column.name) {
                fields.push(Field { column, owner, table: Some(table) });
            }
        }
    }
    fields.extend([field(&FIT, Owner::Pair), field(&PAIR_COUNT, Owner::Group)]);
    fields
});

impl Field {
    /// Every column of a pair, its solid and its tiling.
    pub fn of_pairs() -> impl Iterator<Item = &'static Field> {
        ALL.iter().filter(|field| field.owner != Owner::Group)
    }

    /// The count of a group's pairs.
    pub(super) fn pairs() -> &'static Field {
        ALL.last().expect("the count is the last column")
    }

    /// In any case, and with hyphens or spaces for underscores.
    pub fn named(name: &str) -> Result<&'static Field> {
        let wanted = name.trim().to_lowercase().replace(['-', ' '], "_");
        let found = ALL.iter().find(|field| field.name == wanted);
        found.ok_or_else(|| fault!("{} is not one of the columns. {}", quote(name), Field::listing()))
    }

    /// All their names, as sentences.
    pub fn listing() -> String {
        let sentence = |owner: Owner| {
            let names: Vec<&str> =
                ALL.iter().filter(|field| field.owner == owner).map(|field| field.name).collect();
            format!("Of a {}: {}.", format!("{owner:?}").to_lowercase(), names.join(", "))
        };
        [Owner::Pair, Owner::Solid, Owner::Tiling, Owner::Group].map(sentence).join(" ")
    }

    pub(super) fn is_property(&self) -> bool {
        self.table == Some(&ROLLERS)
    }

    /// Whether it says more of a pair than its verdict does.
    pub(super) fn is_detail(&self) -> bool {
        self.owner == Owner::Pair && self.table.is_some()
    }

    /// Whether CSV and JSON have it without being asked.
    pub fn is_standard(&self) -> bool {
        self.is_property() || self.table.is_none() && self.owner != Owner::Group
    }

    /// Whether the pairs of a class have a value here.
    pub(super) fn is_filled_for(&self, class: Class) -> bool {
        self.classes.contains(&class) && self.table.is_none_or(|table| table.classes.contains(&class))
    }

    /// What conditions, groups and sorts see. To them an empty list is no value, as in CSV.
    pub(super) fn value(&self) -> Expr {
        match self.kind {
            Type::Sizes => {
                when(col(self.name).eq(lit(""))).then(lit(NULL)).otherwise(col(self.name)).alias(self.name)
            }
            _ => col(self.name),
        }
    }

    /// Why the run does not store it, if it does not.
    pub(super) fn lack(&self, run: &Run) -> Result<Option<Error>> {
        let Some(table) = self.table else { return Ok(None) };
        let Column { name, heading, .. } = self.column;
        let file = table.file;
        let error = match (run.has(table), run.manifest.selection.components) {
            _ if !run.absent(table)?.contains(&self.column) => return Ok(None),
            _ if !run.manifest.selection.has(self.column) => {
                fault!(Unsupported: "the run has no sizes, for its faces and tiles are all regular or fit by their sides")
            }
            (true, _) => fault!(
                Unsupported: "its {file} has no column {heading}: the run is older than that column, or the column was deleted; make the run again to get it"
            ),
            (false, false) if *table == EXTENTS => fault!(
                Unsupported: "the run does not store {name}: it was made without components, as a run of over a million pairs is by default, and so has no {file}; make the run again with --components"
            ),
            (false, _) => {
                fault!(Unsupported: "the run does not store {name}: it has no {file}; make the run again to get it")
            }
        };
        Ok(Some(error.in_file(&run.folder)))
    }
}
