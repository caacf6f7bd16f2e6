//! Compares one table of two sides, a part at a time: polars joins the rows and keeps those that differ.

use super::side::Aligned;
use super::{Kind, Scope};
use crate::store::axes::{Axes, Ids, PairPlace};
use crate::store::frame::{Entries, Filling, PLACE, Rows, collect, failed, frame_of, places_in, wholes};
use crate::store::load::Cursor;
use crate::store::manifest::BATCH;
use crate::store::schema::{CLASS, COMPONENTS, Column, SOLID, STABLE, TILING, Table, Type};
use crate::store::value::{Shown, Value};
use polars::prelude::{DataFrame, Expr, IntoLazy, JoinArgs, JoinType, col, lit};
use polars_ops::prelude::JoinCoalesce;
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

fn on_new_side(name: &str) -> String {
    format!("new {name}")
}

fn both_sides(frame: &DataFrame, column: &Column) -> [Entries; 2] {
    [column.name, &on_new_side(column.name)].map(|name| Entries::of(frame, name))
}

/// The rows of both frames side by side, and the number of them before all but the differing were dropped.
fn differing([old, new]: [DataFrame; 2], columns: &[&Column], how: JoinType) -> Result<(DataFrame, usize)> {
    let names = || columns.iter().map(|column| column.name);
    let old = old.select(names().chain([PLACE])).map_err(failed)?;
    let mut new = new.select(names().chain([PLACE])).map_err(failed)?;
    new.set_column_names(names().map(on_new_side).chain([PLACE.into()])).map_err(failed)?;
    let both = if places_in(&old).eq(places_in(&new)) {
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
fn by_pair(components: DataFrame, columns: &[&Column], axes: &Axes) -> DataFrame {
    let rows = Vec::from_iter(places_in(&components).enumerate());
    let pairs = || rows.chunk_by(|(_, a), (_, b)| a == b);
    let mut frame = vec![wholes(PLACE, pairs().map(|rows| rows[0].1.key()))];
    for &column in columns {
        let values = Rows::new(&components, [column], axes);
        let mut lists = Filling::new(Type::Text);
        for rows in pairs() {
            let shown = rows.iter().flat_map(|&(row, _)| values.shown(row));
            let mut items: Vec<String> = shown.map(|own| own.to_string()).collect();
            if column.kind == Type::Basis {
                items.sort();
                items = items.chunk_by(String::eq).map(|all| format!("{} × {}", all.len(), all[0])).collect();
            }
            lists.push(Value::Text(items.join("; ").into()));
        }
        frame.push(lists.finish(column.name));
    }
    frame_of(frame)
}

pub(super) struct Comparison<'a> {
    pub old: Aligned<'a>,
    pub new: Aligned<'a>,
    /// Those of the common places.
    pub axes: &'a Axes,
}

impl Comparison<'_> {
    pub fn shared_solids(&self) -> impl Iterator<Item = &str> {
        self.axes.solids.iter().filter(|id| self.new.side.axes().solids.find(id).is_some())
    }

    /// The two sides' rows of one part after another, unless there are none.
    fn in_step(&self, [mut old, mut new]: [Cursor; 2]) -> impl Iterator<Item = Result<[DataFrame; 2]>> {
        let ends = (1..=self.axes.tilings.len().div_ceil(BATCH).max(1)).map(|parts| parts * BATCH);
        let parts = ends.map(move |end| rayon::join(|| old.until(end), || new.until(end)));
        let parts = parts.map(|(old, new)| Ok([old?, new?]));
        parts.filter(|sides| !matches!(sides, Ok([old, new]) if old.height() + new.height() == 0))
    }

    /// The changes in the order of their places, and the number of pairs that were compared.
    pub fn verdicts(&self, scope: Scope) -> Result<(Vec<VerdictChange>, u64)> {
        let (mut changes, mut compared) = (Vec::new(), 0);
        for sides in self.in_step([self.old.verdicts(self.new.side), self.new.verdicts(self.old.side)]) {
            let how = if scope == Scope::Common { JoinType::Inner } else { JoinType::Full };
            let (frame, rows) = differing(sides?, &[&CLASS, &STABLE], how)?;
            compared += rows as u64;
            let ([class, new_class], [stable, new_stable]) =
                (both_sides(&frame, &CLASS), both_sides(&frame, &STABLE));
            for (row, key) in places_in(&frame).map(PairPlace::key).enumerate() {
                let (old, new) = (class.verdict(&stable, row), new_class.verdict(&new_stable, row));
                changes.push(VerdictChange { key, old, new });
            }
        }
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
        for sides in self.in_step([self.old.rows(table, columns)?, self.new.rows(table, columns)?]) {
            let sides =
                sides?.map(|own| if *table == COMPONENTS { by_pair(own, columns, axes) } else { own });
            let (frame, _) = differing(sides, columns, JoinType::Inner)?;
            let entries: Vec<_> = columns.iter().map(|column| both_sides(&frame, column)).collect();
            for (row, place) in places_in(&frame).enumerate() {
                for (column, sides) in columns.iter().zip(&entries) {
                    let values = sides.each_ref().map(|side| side.get(row));
                    if values[0] != values[1] && counts(place, column) {
                        let [old, new] =
                            values.map(|value| Shown { value, kind: column.kind, axes }.to_string());
                        let solid = id(&SOLID, &axes.solids, place.solid);
                        let tiling = id(&TILING, &axes.tilings, place.tiling);
                        let (field, kind) = (column.name, Kind::of_column(column));
                        changes.push(FieldChange { solid, tiling, field, old, new, kind });
                    }
                }
            }
        }
        Ok(changes)
    }
}
