//! Passes over a run part by part. For each, polars joins the pairs to their other tables and filters them.

use super::field::{Field, JOINED, Owner};
use crate::store::axes::PairPlace;
use crate::store::frame::{self, Filling, PLACE, collect, failed, frame_of, pairs_in, wholes};
use crate::store::load::Cursor;
use crate::store::parts::Part;
use crate::store::run::Run;
use crate::store::schema::{CLASS, FACES, FIT, K, ROLLERS, SOLID, SOLIDS, STABLE, TILING, Table};
use polars::prelude::{
    DataFrame, Expr, IdxCa, IdxSize, IntoLazy, JoinArgs, JoinType, LazyFrame, Scalar, col, lit,
};
use polars_ops::prelude::MaintainOrderJoin;
use rayon::prelude::*;
use rollatlas_core::error::Result;
use rollatlas_core::roll::{Class, Verdict};
use std::ops::ControlFlow;

/// A condition, with the columns that it reads.
pub(super) struct Test {
    pub fields: Vec<&'static Field>,
    pub expression: Expr,
}

/// The rows that a scan starts from.
#[derive(Clone, Copy)]
pub(super) enum Start<'a> {
    Pairs(&'a [Class]),
    /// Every combination of the solids and tilings, whatever its verdict. An axis that no column is
    /// about has one place only.
    Axes,
}

pub(super) struct Scan<'a> {
    pub run: &'a Run,
    pub start: Start<'a>,
    pub tests: Vec<&'a Test>,
    /// The columns of the frames that it gives, beside [`PLACE`].
    pub kept: &'a [&'static Field],
    /// Those of them that the run does not store.
    pub lacking: Vec<&'static Field>,
}

/// Frames, each with what its rows are about.
type Joined = Vec<(Owner, DataFrame)>;

fn key_of(owner: Owner) -> &'static str {
    match owner {
        Owner::Solid => SOLID.name,
        Owner::Tiling => TILING.name,
        Owner::Pair | Owner::Group => PLACE,
    }
}

impl<'a> Scan<'a> {
    fn needed(&self) -> impl Iterator<Item = &'static Field> {
        self.kept.iter().chain(self.tests.iter().flat_map(|test| &test.fields)).copied()
    }

    /// Whether a column has a value in any row of this scan.
    fn is_filled(&self, field: &Field) -> bool {
        let classes = if let Start::Pairs(classes) = self.start { classes } else { &Class::ALL };
        !self.lacking.contains(&field) && classes.iter().any(|&class| field.is_filled_for(class))
    }

    /// The columns that are joined from a table, and its key; none if it is not needed.
    fn read_from(&self, table: &Table, owner: Owner) -> Option<Vec<&'static str>> {
        let is_read = |field: &&Field| field.table == Some(table) && self.is_filled(field);
        let read = Field::of_pairs().filter(is_read).filter(|field| self.needed().any(|own| own == *field));
        Some(Vec::from_iter(read.map(|field| field.name).chain([key_of(owner)])))
            .filter(|names| names.len() > 1)
    }

    /// `rollers` are those of the part, if no other pair can match.
    fn first_rows(&self, part: &Part, rollers: Option<DataFrame>) -> Result<Vec<(PairPlace, Verdict)>> {
        let Start::Pairs(classes) = self.start else {
            let is_about = |owner| self.kept.iter().any(|field| field.owner == owner);
            let (by_solid, by_tiling) = (is_about(Owner::Solid), is_about(Owner::Tiling));
            let is_kept =
                |place: &PairPlace| (by_solid || place.solid == 0) && (by_tiling || place.tiling == 0);
            let places = self.run.places_on(part.tilings.clone()).filter(is_kept);
            return Ok(places.map(|place| (place, Verdict::Incompatible)).collect());
        };
        let is_selected = |(_, verdict): &(_, Verdict)| classes.contains(&verdict.class());
        Ok(match rollers {
            Some(rollers) => pairs_in(&frame::in_order(rollers)?).filter(is_selected).collect(),
            None => self.run.pairs_of(part)?.filter(is_selected).collect(),
        })
    }

    /// The frames that are joined to the pairs of every part.
    fn of_solids(&self) -> Result<Joined> {
        let mut frames = Vec::new();
        if self.needed().any(|field| *field.column == FACES) {
            let solids = self.run.solids()?;
            let faces = wholes(FACES.name, solids.iter().map(|solid| solid.map.face_count() as u64));
            frames.push((Owner::Solid, frame_of(vec![wholes(SOLID.name, 0..solids.len() as u64), faces])));
        }
        if let Some(names) = self.read_from(&SOLIDS, Owner::Solid) {
            frames.push((Owner::Solid, self.run.whole(&SOLIDS)?.select(names).map_err(failed)?));
        }
        Ok(frames)
    }

    fn plan(&self, part: &Part, rollers: Option<DataFrame>, mut joined: Joined) -> Result<LazyFrame> {
        if self.needed().any(|field| *field.column == K) {
            let ks = part.tilings.clone().map(|tiling| self.run.axes().k(tiling).unwrap_or(0).into());
            let places = wholes(TILING.name, part.tilings.clone().map(|tiling| tiling as u64));
            joined.push((Owner::Tiling, frame_of(vec![places, wholes(K.name, ks)])));
        }
        let pairs = self.first_rows(part, rollers)?;
        let mut rows = frame::of_pairs(&pairs);
        let mut of_some_pairs = Vec::new();
        for (owner, frame) in joined {
            // Each solid and each tiling has one row, so its place finds it, much sooner than a join would.
            let row_of = |(place, _): &(PairPlace, _)| match owner {
                Owner::Solid => place.solid as IdxSize,
                _ => (place.tiling - part.tilings.start) as IdxSize,
            };
            if matches!(owner, Owner::Solid | Owner::Tiling) {
                let places = IdxCa::from_vec("".into(), pairs.iter().map(row_of).collect());
                let in_order = frame.sort([key_of(owner)], Default::default()).map_err(failed)?;
                let taken = in_order.drop_many([key_of(owner)]).take(&places).map_err(failed)?;
                rows.hstack_mut(taken.get_columns()).map_err(failed)?;
            } else {
                of_some_pairs.push(frame);
            }
        }
        let mut rows = rows.lazy();
        for frame in of_some_pairs {
            let join = JoinArgs { maintain_order: MaintainOrderJoin::Left, ..JoinArgs::new(JoinType::Left) };
            rows = rows.join(frame.lazy(), [col(PLACE)], [col(PLACE)], join);
        }
        let null = |field: &Field| {
            let kind = Filling::new(field.kind).finish("").dtype().clone();
            lit(Scalar::null(kind)).alias(field.name)
        };
        let unfilled = Field::of_pairs().filter(|field| field.table.is_some() && !self.is_filled(field));
        let fit = lit(self.run.manifest.selection.fit.to_string()).alias(FIT.name);
        rows = rows.with_columns(unfilled.map(null).chain([fit]).collect::<Vec<_>>());
        for test in &self.tests {
            rows = rows.filter(test.expression.clone());
        }
        Ok(rows.select(self.kept.iter().map(|field| col(field.name)).chain([col(PLACE)]).collect::<Vec<_>>()))
    }

    /// Calls `each` with what `reduce` makes of the matching rows of one part after another.
    pub fn visit(
        &self,
        reduce: impl Fn(LazyFrame) -> LazyFrame + Sync,
        mut each: impl FnMut(DataFrame) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let of_solids = self.of_solids()?;
        let mut cursors: Vec<(Owner, Vec<&str>, Cursor)> = Vec::new();
        for (table, owner) in JOINED.into_iter().filter(|(_, owner)| *owner != Owner::Solid) {
            if let Some(names) = self.read_from(table, owner) {
                let cursor = self.run.cursor(table, |column| names.contains(&column.name))?;
                cursors.push((owner, names, cursor));
            }
        }
        // The run was checked, so this small table has the same rollers as the parts.
        let are_rollers = |classes: &[Class]| classes.iter().all(|class| ROLLERS.classes.contains(class));
        let rollers = matches!(self.start, Start::Pairs(classes) if are_rollers(classes));
        let rollers = rollers.then(|| self.run.cursor(&ROLLERS, |own| [CLASS, STABLE].contains(own)));
        let mut rollers = rollers.transpose()?;
        for wave in self.run.parts().chunks(self.run.wave()) {
            let mut work = Vec::new();
            for part in wave {
                let (end, mut joined) = (part.tilings.end, of_solids.clone());
                for (owner, names, cursor) in &mut cursors {
                    joined.push((*owner, cursor.until(end)?.select(names.iter().copied()).map_err(failed)?));
                }
                work.push((part, rollers.as_mut().map(|cursor| cursor.until(end)).transpose()?, joined));
            }
            let plans = work.into_par_iter().map(|(part, rollers, joined)| self.plan(part, rollers, joined));
            for frame in plans.map(|plan| collect(reduce(plan?))).collect::<Vec<_>>() {
                if each(frame?)?.is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}
