//! Passes over a run part by part. For each, polars joins the pairs to their other tables and filters them.

use super::field::{Field, JOINED, Owner};
use crate::store::frame::{self, Filling, PLACE, collect, failed, wholes};
use crate::store::load::Cursor;
use crate::store::parts::Part;
use crate::store::run::Run;
use crate::store::schema::{CLASS, FACES, K, ROLLERS, SOLID, STABLE, TILING, Table};
use polars::prelude::{DataFrame, Expr, IntoLazy, JoinArgs, JoinType, LazyFrame, col, lit};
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

    fn read_from(&self, table: &Table) -> Vec<&'static Field> {
        let is_read = |field: &&Field| field.table == Some(table) && self.is_filled(field);
        Field::of_pairs().filter(is_read).filter(|field| self.needed().any(|own| own == *field)).collect()
    }

    /// `rollers` are those of the part, if no other pair can match.
    fn first_rows(&self, part: &Part, rollers: Option<DataFrame>) -> Result<DataFrame> {
        let pairs: Vec<_> = match self.start {
            Start::Pairs(classes) => {
                let is_selected = |(_, verdict): &(_, Verdict)| classes.contains(&verdict.class());
                match rollers {
                    Some(rollers) => {
                        frame::pairs_in(&frame::in_order(rollers)?)?.into_iter().filter(is_selected).collect()
                    }
                    None => self.run.pairs_of(part)?.filter(is_selected).collect(),
                }
            }
            Start::Axes => {
                let is_about = |owner| self.kept.iter().any(|field| field.owner == owner);
                let (by_solid, by_tiling) = (is_about(Owner::Solid), is_about(Owner::Tiling));
                let places = self.run.places_on(part.tilings.clone());
                let places =
                    places.filter(|place| (by_solid || place.solid == 0) && (by_tiling || place.tiling == 0));
                places.map(|place| (place, Verdict::Incompatible)).collect()
            }
        };
        frame::of_pairs(&pairs)
    }

    /// The frames that are joined to the pairs of every part, each with its key.
    fn of_solids(&self) -> Result<Vec<(Owner, DataFrame)>> {
        let mut frames = Vec::new();
        if self.needed().any(|field| *field.column == FACES) {
            let solids = self.run.solids()?;
            let faces = wholes(FACES.name, solids.iter().map(|solid| solid.map.face_count() as u64));
            frames.push(
                DataFrame::new(vec![wholes(SOLID.name, 0..solids.len() as u64), faces]).map_err(failed)?,
            );
        }
        for (table, _) in
            JOINED.iter().filter(|(table, owner)| *owner == Owner::Solid && !self.read_from(table).is_empty())
        {
            let names = self.read_from(table).into_iter().map(|field| field.name).chain([SOLID.name]);
            frames.push(self.run.whole(table)?.select(names).map_err(failed)?);
        }
        Ok(frames.into_iter().map(|frame| (Owner::Solid, frame)).collect())
    }

    fn plan(
        &self,
        part: &Part,
        rollers: Option<DataFrame>,
        mut joined: Vec<(Owner, DataFrame)>,
    ) -> Result<LazyFrame> {
        if self.needed().any(|field| *field.column == K) {
            let ks = part.tilings.clone().map(|tiling| self.run.axes().k(tiling).unwrap_or(0).into());
            let places = wholes(TILING.name, part.tilings.clone().map(|tiling| tiling as u64));
            joined.push((Owner::Tiling, DataFrame::new(vec![places, wholes(K.name, ks)]).map_err(failed)?));
        }
        let mut rows = self.first_rows(part, rollers)?.lazy();
        for (owner, frame) in joined {
            let join = JoinArgs { maintain_order: MaintainOrderJoin::Left, ..JoinArgs::new(JoinType::Left) };
            rows = rows.join(frame.lazy(), [col(key_of(owner))], [col(key_of(owner))], join);
        }
        let null = |field: &Field| {
            let kind = Filling::new(field.kind).finish("").dtype().clone();
            lit(polars::prelude::Scalar::null(kind)).alias(field.name)
        };
        let unfilled = Field::of_pairs().filter(|field| field.table.is_some() && !self.is_filled(field));
        rows = rows.with_columns(unfilled.map(null).collect::<Vec<_>>());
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
            let mut names: Vec<&str> = self.read_from(table).iter().map(|field| field.name).collect();
            if !names.is_empty() {
                names.push(key_of(owner));
                let cursor = self.run.cursor(table, |column| names.contains(&column.name))?;
                cursors.push((owner, names, cursor));
            }
        }
        // The run was checked, so this small table has the same rollers as the parts.
        let are_rollers = |classes: &[Class]| classes.iter().all(|class| ROLLERS.classes.contains(class));
        let mut rollers = match self.start {
            Start::Pairs(classes) if are_rollers(classes) => {
                Some(self.run.cursor(&ROLLERS, |own| [CLASS, STABLE].contains(own))?)
            }
            _ => None,
        };
        for wave in self.run.parts().chunks(self.run.wave()) {
            let mut work = Vec::new();
            for part in wave {
                let mut joined = of_solids.clone();
                for (owner, names, cursor) in &mut cursors {
                    joined.push((
                        *owner,
                        cursor.until(part.tilings.end)?.select(names.iter().copied()).map_err(failed)?,
                    ));
                }
                work.push((
                    part,
                    rollers.as_mut().map(|cursor| cursor.until(part.tilings.end)).transpose()?,
                    joined,
                ));
            }
            let frames = work
                .into_par_iter()
                .map(|(part, rollers, joined)| collect(reduce(self.plan(part, rollers, joined)?)));
            for frame in frames.collect::<Vec<_>>() {
                if each(frame?)?.is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}
