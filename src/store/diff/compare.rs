//! Compares one table of two sides, a part at a time: polars joins the rows and keeps those that differ.

use super::side::Aligned;
use super::{Kind, Scope};
use crate::store::axes::{Axes, PairPlace};
use crate::store::frame::{Entries, Filling, PLACE, Rows, collect, failed, wholes};
use crate::store::load::Cursor;
use crate::store::manifest::BATCH;
use crate::store::schema::{CLASS, COMPONENTS, Column, SOLID, STABLE, TILING, Table, Type};
use crate::store::value::{Shown, Value};
use polars::prelude::{DataFrame, Expr, IntoLazy, JoinArgs, JoinType, col, lit};
use polars_ops::prelude::JoinCoalesce;
use rollatlas_core::error::Result;
use rollatlas_core::roll::Verdict;
use serde::Serialize;

/// A pair whose verdict differs, in twelve bytes. A side has none where a CSV file lacks the pair.
pub(super) struct VerdictChange {
    tiling: u32,
    solid: u32,
    pub old: Option<Verdict>,
    pub new: Option<Verdict>,
}

impl VerdictChange {
    pub fn place(&self) -> PairPlace {
        PairPlace { tiling: self.tiling as usize, solid: self.solid as usize }
    }
}

/// A changed value in any other column.
#[derive(Serialize)]
pub struct FieldChange {
    /// Empty for a column of the tiling alone.
    pub solid: String,
    /// Empty for a column of the solid alone.
    pub tiling: String,
    pub field: &'static str,
    pub old: String,
    pub new: String,
    pub kind: Kind,
}

fn on_new_side(name: &str) -> String {
    format!("new {name}")
}

/// The rows of both frames side by side, and the number of them before all but the differing were dropped.
fn differing(
    old: DataFrame,
    new: DataFrame,
    columns: &[&Column],
    how: JoinType,
) -> Result<(DataFrame, usize)> {
    let names = || columns.iter().map(|column| column.name);
    let old = old.select(names().chain([PLACE])).map_err(failed)?;
    let mut new = new.select(names().chain([PLACE])).map_err(failed)?;
    new.set_column_names(names().map(on_new_side).chain([PLACE.into()])).map_err(failed)?;
    let places = [Entries::of(&old, PLACE)?, Entries::of(&new, PLACE)?];
    let are_aligned =
        old.height() == new.height() && (0..old.height()).all(|row| places[0].get(row) == places[1].get(row));
    let both = if are_aligned {
        old.hstack(&new.get_columns()[..columns.len()]).map_err(failed)?
    } else {
        let join = JoinArgs::new(how).with_coalesce(JoinCoalesce::CoalesceColumns);
        collect(old.lazy().join(new.lazy(), [col(PLACE)], [col(PLACE)], join))?
    };
    let rows = both.height();
    let differs = names().map(|name| col(name).neq_missing(col(on_new_side(name)))).reduce(Expr::or);
    Ok((collect(both.lazy().filter(differs.unwrap_or(lit(false))).sort([PLACE], Default::default()))?, rows))
}

/// One row for each pair, with a list in each column. Bases are counted, as in `2 × (0,1); 1 × (1,1) (0,2)`,
/// so that they do not depend on how the components are numbered.
fn by_pair(components: DataFrame, columns: &[&Column], axes: &Axes) -> Result<DataFrame> {
    let places = Entries::of(&components, PLACE)?;
    let rows = Vec::from_iter(0..components.height());
    let pairs: Vec<&[usize]> = rows.chunk_by(|&a, &b| places.get(a) == places.get(b)).collect();
    let mut frame = vec![wholes(PLACE, pairs.iter().map(|rows| places.place(rows[0]).key()))];
    for &column in columns {
        let values = Rows::new(&components, [column], axes)?;
        let mut lists = Filling::new(Type::Text);
        for rows in &pairs {
            let mut items: Vec<String> =
                rows.iter().flat_map(|&row| values.shown(row)).map(|own| own.to_string()).collect();
            if column.kind == Type::Basis {
                items.sort();
                items = items
                    .chunk_by(|a, b| a == b)
                    .map(|same| format!("{} × {}", same.len(), same[0]))
                    .collect();
            }
            lists.push(Value::Text(items.join("; ").into()));
        }
        frame.push(lists.finish(column.name));
    }
    DataFrame::new(frame).map_err(failed)
}

pub(super) struct Comparison<'a> {
    pub old: Aligned<'a>,
    pub new: Aligned<'a>,
    /// Those of the common places.
    pub axes: &'a Axes,
}

impl Comparison<'_> {
    /// Calls `each` with the two sides' rows of one part after another, unless there are none.
    fn in_step(
        &self,
        [mut old, mut new]: [Cursor; 2],
        mut each: impl FnMut(DataFrame, DataFrame) -> Result<()>,
    ) -> Result<()> {
        for end in (1..=self.axes.tilings.len().div_ceil(BATCH).max(1)).map(|parts| parts * BATCH) {
            let (old, new) = rayon::join(|| old.until(end), || new.until(end));
            let (old, new) = (old?, new?);
            if old.height() + new.height() > 0 {
                each(old, new)?;
            }
        }
        Ok(())
    }

    /// The changes in the order of their places, and the number of pairs that were compared.
    pub fn verdicts(&self, scope: Scope) -> Result<(Vec<VerdictChange>, u64)> {
        let (mut changes, mut compared) = (Vec::new(), 0);
        self.in_step([self.old.verdicts(self.new.side), self.new.verdicts(self.old.side)], |old, new| {
            let how = if scope == Scope::Common { JoinType::Inner } else { JoinType::Full };
            let (frame, rows) = differing(old, new, &[&CLASS, &STABLE], how)?;
            compared += rows as u64;
            let entries = |name: &str| Entries::of(&frame, name);
            let (places, class, stable) = (entries(PLACE)?, entries(CLASS.name)?, entries(STABLE.name)?);
            let (new_class, new_stable) =
                (entries(&on_new_side(CLASS.name))?, entries(&on_new_side(STABLE.name))?);
            changes.extend((0..frame.height()).map(|row| VerdictChange {
                tiling: places.place(row).tiling as u32,
                solid: places.place(row).solid as u32,
                old: class.verdict(&stable, row),
                new: new_class.verdict(&new_stable, row),
            }));
            Ok(())
        })?;
        // Parts that two runs have in the same bytes were passed over.
        let are_runs = self.old.side.run().and(self.new.side.run()).is_some();
        Ok((changes, if are_runs { self.old.shared_pairs() } else { compared }))
    }

    /// The changes in these columns of the rows that both sides have, where `counts` says so.
    pub fn fields(
        &self,
        table: &'static Table,
        columns: &[&'static Column],
        counts: impl Fn(PairPlace, &Column) -> bool,
    ) -> Result<Vec<FieldChange>> {
        let mut changes = Vec::new();
        self.in_step(
            [self.old.rows(table, columns)?, self.new.rows(table, columns)?],
            |mut old, mut new| {
                if *table == COMPONENTS {
                    (old, new) = (by_pair(old, columns, self.axes)?, by_pair(new, columns, self.axes)?);
                }
                let (frame, _) = differing(old, new, columns, JoinType::Inner)?;
                let places = Entries::of(&frame, PLACE)?;
                let sides = |own: &&Column| {
                    Ok((Entries::of(&frame, own.name)?, Entries::of(&frame, &on_new_side(own.name))?))
                };
                let sides: Vec<(Entries, Entries)> = columns.iter().map(sides).collect::<Result<_>>()?;
                for row in 0..frame.height() {
                    let place = places.place(row);
                    for (column, (old, new)) in columns.iter().zip(&sides) {
                        if old.get(row) == new.get(row) || !counts(place, column) {
                            continue;
                        }
                        let spelt = |value| Shown { value, kind: column.kind, axes: self.axes }.to_string();
                        changes.push(FieldChange {
                            solid: if table.has(&SOLID) {
                                self.axes.solids[place.solid].into()
                            } else {
                                String::new()
                            },
                            tiling: if table.has(&TILING) {
                                self.axes.tilings[place.tiling].into()
                            } else {
                                String::new()
                            },
                            field: column.name,
                            old: spelt(old.get(row)),
                            new: spelt(new.get(row)),
                            kind: Kind::of_column(column),
                        });
                    }
                }
                Ok(())
            },
        )?;
        Ok(changes)
    }
}
