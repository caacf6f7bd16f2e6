//! Compares two sides. Their verdicts are walked in step. Of any other table polars joins the rows, a part at a time,
//! and keeps those that differ.

use super::side::Aligned;
use super::{Kind, Scope};
use crate::store::axes::{Axes, Ids, PairPlace};
use crate::store::frame::{PLACE, collect, failed, frame_of, places_in, spelt, wholes};
use crate::store::manifest::BATCH;
use crate::store::schema::{COMPONENTS, Column, SOLID, TILING, Table, Type};
use itertools::{Itertools, process_results};
use polars::prelude::{self as pl, DataFrame, Expr, IntoLazy, col, lit};
use rollatlas_core::error::Result;
use rollatlas_core::roll::Verdict;
use serde::Serialize;

/// A pair whose verdict differs. A side has none where a CSV file lacks the pair.
pub(super) struct VerdictChange {
    /// The key of its place, which takes half the room.
    pub key: u64,
    pub old: Option<Verdict>,
    pub new: Option<Verdict>,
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

/// Of the places that both frames have, the rows that differ in these columns.
fn differing([old, new]: [DataFrame; 2], columns: &[&Column]) -> Result<[DataFrame; 2]> {
    let names = || columns.iter().map(|column| column.name);
    let on_new_side = |name: &str| format!("new {name}");
    let old = old.select(names().chain([PLACE])).map_err(failed)?;
    let mut new = new.select(names().chain([PLACE])).map_err(failed)?;
    new.set_column_names(names().map(on_new_side).chain([PLACE.into()])).map_err(failed)?;
    let both = match places_in(&old).eq(places_in(&new)) {
        true => old.hstack(&new.get_columns()[..columns.len()]).map_err(failed)?.lazy(),
        false => old.lazy().inner_join(new.lazy(), col(PLACE), col(PLACE)),
    };
    let differs = names().map(|name| col(name).neq_missing(col(on_new_side(name)))).reduce(Expr::or);
    let both = collect(both.filter(differs.unwrap_or(lit(false))).sort([PLACE], Default::default()))?;
    let new =
        frame_of(names().map(|name| both[&*on_new_side(name)].clone().with_name(name.into())).collect());
    Ok([both, new])
}

/// One row for each pair, with a list in each column. Bases are counted, as in `2 × (0,1); 1 × (1,1) (0,2)`,
/// so that they do not depend on how the components are numbered.
fn by_pair(components: DataFrame, columns: &[&Column], axes: &Axes) -> DataFrame {
    let pairs = places_in(&components).dedup_with_count().collect_vec();
    let mut frame = vec![wholes(PLACE, pairs.iter().map(|(_, place)| place.key()))];
    for &column in columns {
        let mut texts = spelt(&components, column, axes).into_iter().flatten();
        let list = |&(rows, _): &(usize, _)| match (texts.by_ref().take(rows), column.kind) {
            (bases, Type::Basis) => bases
                .sorted()
                .dedup_with_count()
                .map(|(count, basis)| format!("{count} × {basis}"))
                .join("; "),
            (mut items, _) => items.join("; "),
        };
        frame.push(pl::Column::new(column.name.into(), pairs.iter().map(list).collect_vec()));
    }
    frame_of(frame)
}

pub(super) struct Comparison<'a> {
    pub old: Aligned<'a>,
    pub new: Aligned<'a>,
    /// The solids and tilings of the common places.
    pub axes: &'a Axes,
}

impl Comparison<'_> {
    pub fn shared_solids(&self) -> impl Iterator<Item = &str> {
        self.axes.solids.iter().filter(|id| self.new.side.axes().solids.find(id).is_some())
    }

    /// The changes in the order of their places, and the number of pairs that were compared.
    pub fn verdicts(&self, scope: Scope) -> Result<(Vec<VerdictChange>, u64)> {
        let (mut changes, mut compared) = (Vec::new(), 0);
        process_results(self.old.verdicts(self.new.side), |old| {
            process_results(self.new.verdicts(self.old.side), |new| {
                let both = old.flatten().merge_join_by(new.flatten(), |old, new| old.0.cmp(&new.0));
                for both in both.filter(|both| both.is_both() || scope == Scope::Everything) {
                    compared += 1;
                    let (old, new) = both.clone().map_any(|old| old.1, |new| new.1).left_and_right();
                    if old != new {
                        changes.push(VerdictChange { key: both.into_left().0.key(), old, new });
                    }
                }
            })
        })??;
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
        let (axes, mut changes) = (self.axes, Vec::new());
        let id = |column, ids: &Ids, place| if table.has(column) { ids[place].into() } else { String::new() };
        let (mut old, mut new) = (self.old.rows(table, columns)?, self.new.rows(table, columns)?);
        for end in (1..=axes.tilings.len().div_ceil(BATCH).max(1)).map(|parts| parts * BATCH) {
            let listed = |rows| if *table == COMPONENTS { by_pair(rows, columns, axes) } else { rows };
            let (old, new) = rayon::join(|| old.until(end).map(listed), || new.until(end).map(listed));
            let sides = differing([old?, new?], columns)?;
            let texts = columns
                .iter()
                .map(|column| sides.each_ref().map(|side| spelt(side, column, axes)))
                .collect_vec();
            for (row, place) in places_in(&sides[0]).enumerate() {
                for (column, sides) in columns.iter().zip(&texts) {
                    let values = sides.each_ref().map(|side| side[row].as_deref());
                    if values[0] != values[1] && counts(place, column) {
                        let [old, new] = values.map(|value| value.unwrap_or_default().into());
                        let (solid, tiling) =
                            (id(&SOLID, &axes.solids, place.solid), id(&TILING, &axes.tilings, place.tiling));
                        changes.push(FieldChange {
                            solid,
                            tiling,
                            field: column.name,
                            old,
                            new,
                            kind: Kind::of_column(column),
                        });
                    }
                }
            }
        }
        Ok(changes)
    }
}
