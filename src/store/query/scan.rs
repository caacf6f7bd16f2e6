//! Passes over the matrix of verdicts, and makes frames of the pairs that a question needs.
//!
//! A pair is a solid, a tiling and a verdict, and most columns belong to just one of the three. So polars tests three
//! small frames, and the matrix is read through the masks that they give. Pairs that the question cannot tell apart
//! are *alike*. Of those only the first few become rows, and the column `pairs` says how many each row stands for.

use super::field::Field;
use crate::store::axes::PairPlace;
use crate::store::frame::{PLACE, array, collect, failed, for_each_row, frame_of, places_in, wholes};
use crate::store::load::Cursor;
use crate::store::run::Run;
use crate::store::schema::*;
use indexmap::IndexSet;
use itertools::Itertools;
use polars::prelude::{self as pl, DataFrame, DataType, Expr, IdxCa, IdxSize, IntoLazy, Scalar};
use polars_arrow::array::BooleanArray;
use rayon::prelude::*;
use rollatlas_core::error::Result;
use rollatlas_core::roll::{Class, Verdict};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::ops::{ControlFlow, Range};

/// Parts that are read at once, and about the most rows in a frame. More would save time and cost memory.
const PARTS: usize = 16;
const ROWS: usize = 1 << 15;

/// A condition, with the columns that it reads.
pub(super) struct Test {
    pub fields: Vec<&'static Field>,
    pub expression: Expr,
}

pub(super) struct Scan<'a> {
    pub run: &'a Run,
    /// Those of the pairs that can match. With none, each solid and tiling gives a row that stands for no pair.
    pub classes: Option<&'a [Class]>,
    pub tests: Vec<&'a Test>,
    /// The columns of the frames that it gives, beside [`PLACE`] and the count of pairs.
    pub kept: &'a [&'static Field],
    /// The columns that the run does not store.
    pub lacking: Vec<&'static Field>,
    /// The columns by which the question groups or sorts.
    pub telling: Vec<&'static Field>,
    /// How many of the pairs that are alike must become rows.
    pub rows_of_each: usize,
}

/// The solids, some tilings, or the verdicts.
struct Axis {
    frame: DataFrame,
    /// For each row that passes its tests, a number that it shares with just the rows that are like it.
    kinds: Vec<Option<usize>>,
    kind_count: usize,
}

/// The pairs that have become rows, each with its verdict and the number of pairs that it stands for.
type Chosen = Vec<(PairPlace, Verdict, u64)>;

fn has(frame: &DataFrame, field: &Field) -> bool {
    frame.schema().contains(field.name)
}

impl Test {
    /// Whether it is about one solid, one tiling or one verdict alone.
    fn is_of_one_axis(&self) -> bool {
        self.fields.iter().map(|field| field.owner).all_equal()
            && !self.fields.iter().any(|field| field.is_detail())
    }
}

impl Scan<'_> {
    fn needed(&self) -> impl Iterator<Item = &'static Field> {
        self.kept.iter().chain(self.tests.iter().flat_map(|test| &test.fields)).chain(&self.telling).copied()
    }

    /// The tests that only a whole pair can be put to.
    fn late_tests(&self) -> impl Iterator<Item = &Test> {
        self.tests.iter().copied().filter(|test| !test.is_of_one_axis())
    }

    /// The columns in which pairs must agree to be alike.
    fn distinctions(&self) -> impl Iterator<Item = &'static Field> {
        self.telling.iter().chain(self.late_tests().flat_map(|test| &test.fields)).copied()
    }

    /// Whether a column is to be read from this table: it is needed, and has a value in some row of this scan.
    fn reads(&self, table: &Table, column: &Column) -> bool {
        let is_filled = |field: &Field| {
            self.classes.is_none_or(|classes| classes.iter().any(|&class| field.is_filled_for(class)))
        };
        self.needed().any(|field| {
            field.column == column
                && field.table == Some(table)
                && !self.lacking.contains(&field)
                && is_filled(field)
        })
    }

    fn cursor(&self, table: &'static Table) -> Result<Option<Cursor<'_>>> {
        let is_needed = table.columns.iter().any(|column| self.reads(table, column));
        is_needed.then(|| self.run.cursor(table, |column| self.reads(table, column))).transpose()
    }

    fn axis(&self, frame: DataFrame) -> Result<Axis> {
        let is_here = |test: &&&Test| test.is_of_one_axis() && has(&frame, test.fields[0]);
        let mut passes = BooleanArray::from_slice(vec![true; frame.height()]);
        if let Some(all) =
            self.tests.iter().filter(is_here).map(|test| test.expression.clone()).reduce(Expr::and)
        {
            passes = array(&collect(frame.clone().lazy().select([all.alias("passes")]))?, "passes");
        }
        let distinctions = self.distinctions().filter(|field| has(&frame, field)).map(|field| field.column);
        let (mut known, mut kinds, mut text) =
            (IndexSet::<String, FxBuildHasher>::default(), Vec::new(), String::new());
        let mut passes = passes.iter();
        for_each_row(&frame, distinctions, self.run.axes(), |values| {
            text.clear();
            text.extend(values.iter().flat_map(|value| [value.unwrap_or_default(), "\n"]));
            let kind = || known.get_index_of(&text).unwrap_or_else(|| known.insert_full(text.clone()).0);
            kinds.push((passes.next() == Some(Some(true))).then(kind));
            Ok(())
        })?;
        Ok(Axis { frame, kinds, kind_count: known.len() })
    }

    fn solids(&self) -> Result<Axis> {
        let count = self.run.axes().solids.len();
        let mut frame = frame_of(vec![wholes(SOLID.name, 0..count as u64)]);
        if SOLIDS.columns.iter().any(|column| self.reads(&SOLIDS, column)) {
            frame = self.run.whole(&SOLIDS, |column| self.reads(&SOLIDS, column))?;
        }
        if self.needed().any(|field| *field.column == FACES) {
            let faces = self.run.solids()?.into_iter().map(|solid| solid.map.face_count() as u64);
            frame.with_column(wholes(FACES.name, faces)).map_err(failed)?;
        }
        self.axis(frame)
    }

    fn tilings(&self, places: Range<usize>, cursor: &mut Option<Cursor>) -> Result<Axis> {
        let mut frame = match cursor {
            Some(cursor) => cursor.until(places.end)?,
            None => frame_of(vec![wholes(TILING.name, places.clone().map(|tiling| tiling as u64))]),
        };
        let ks = places.map(|tiling| self.run.axes().k(tiling).unwrap_or(0).into());
        frame.with_column(wholes(K.name, ks)).map_err(failed)?;
        self.axis(frame)
    }

    fn verdicts(&self) -> Result<Axis> {
        let mut axis = self.axis(frame_of(vec![
            wholes(CLASS.name, Verdict::ALL.map(|verdict| verdict.class() as u64)),
            pl::Column::new(STABLE.name.into(), Verdict::ALL.map(Verdict::stable)),
            pl::Column::new(
                FIT.name.into(),
                Verdict::ALL.map(|_| self.run.manifest.selection.fit.to_string()),
            ),
        ]))?;
        for (kind, verdict) in axis.kinds.iter_mut().zip(Verdict::ALL) {
            *kind = kind.filter(|_| self.classes.is_none_or(|classes| classes.contains(&verdict.class())));
        }
        Ok(axis)
    }

    /// The chosen pairs with the columns that are needed, if they pass the last tests. `sources` has each frame that
    /// columns come from, with a pair's row in it.
    fn frame(&self, chosen: Chosen, sources: Vec<(&DataFrame, Vec<Option<IdxSize>>)>) -> Result<DataFrame> {
        let pairs = chosen.iter().map(|&(.., pairs)| if self.classes.is_some() { pairs } else { 0 });
        let mut frame = frame_of(vec![
            wholes(PLACE, chosen.iter().map(|(place, ..)| place.key())),
            wholes(PAIR_COUNT.name, pairs),
        ]);
        let late_fields = self.late_tests().flat_map(|test| &test.fields);
        let mut missing = self.kept.iter().chain(late_fields).unique_by(|field| field.name).collect_vec();
        for (source, rows) in sources {
            let names =
                missing.extract_if(.., |field| has(source, field)).map(|field| field.name).collect_vec();
            if !names.is_empty() {
                let columns = source.select(names).and_then(|columns| columns.take(&IdxCa::from_iter(rows)));
                frame.hstack_mut(columns.map_err(failed)?.get_columns()).map_err(failed)?;
            }
        }
        for field in missing {
            let nothing =
                pl::Column::new_scalar(field.name.into(), Scalar::null(data_type(field.kind)), chosen.len());
            frame.with_column(nothing).map_err(failed)?;
        }
        match self.late_tests().map(|test| test.expression.clone()).reduce(Expr::and) {
            Some(all) => collect(frame.lazy().filter(all)),
            None => Ok(frame),
        }
    }

    /// Calls `each` with one frame of matching pairs after another, in the order of the tables.
    pub fn visit(&self, mut each: impl FnMut(DataFrame) -> Result<ControlFlow<()>>) -> Result<()> {
        let (solids, verdicts) = (self.solids()?, self.verdicts()?);
        let mut tiling_cursor = self.cursor(&TILINGS)?;
        let mut detail_cursors =
            Vec::from_iter([self.cursor(&ROLLERS)?, self.cursor(&EXTENTS)?].into_iter().flatten());
        let mut sieve = Sieve::new(self, &solids, &verdicts);
        let solid_count = solids.kinds.len();
        for parts in self.run.parts().chunks(PARTS) {
            let places = parts[0].start..parts[parts.len() - 1].end;
            let tilings = self.tilings(places.clone(), &mut tiling_cursor)?;
            let kind_of = |tiling: usize| tilings.kinds[tiling - places.start];
            let read = |part: &Range<usize>| match self.classes {
                Some(_) if part.clone().any(|tiling| kind_of(tiling).is_some()) => self.run.verdicts(part),
                _ => Ok(vec![Verdict::Incompatible; part.len() * solid_count]),
            };
            let matrix: Vec<Vec<Verdict>> = parts.par_iter().map(read).collect::<Result<_>>()?;
            let mut rows =
                places.clone().zip(matrix.iter().flat_map(|part| part.chunks(solid_count.max(1)))).peekable();
            loop {
                while let Some((tiling, row)) = rows.next_if(|_| sieve.chosen.len() < ROWS) {
                    kind_of(tiling).into_iter().for_each(|kind| sieve.add(tiling, kind, row));
                }
                let (chosen, end) = (sieve.take(), rows.peek().map_or(places.end, |&(tiling, _)| tiling));
                let details: Vec<DataFrame> =
                    detail_cursors.iter_mut().map(|cursor| cursor.until(end)).try_collect()?;
                let rows_by = |row: &dyn Fn(PairPlace, Verdict) -> Option<usize>| {
                    chosen.iter().map(|&(place, verdict, _)| Some(row(place, verdict)? as IdxSize)).collect()
                };
                let mut sources = vec![
                    (&solids.frame, rows_by(&|place, _| Some(place.solid))),
                    (&tilings.frame, rows_by(&|place, _| Some(place.tiling - places.start))),
                    (&verdicts.frame, rows_by(&|_, verdict| Some(verdict.index()))),
                ];
                for frame in &details {
                    let pairs = places_in(frame).collect_vec();
                    sources.push((frame, rows_by(&|place, _| pairs.binary_search(&place).ok())));
                }
                if each(self.frame(chosen, sources)?)?.is_break() {
                    return Ok(());
                }
                if end == places.end {
                    break;
                }
            }
        }
        Ok(())
    }
}

fn data_type(kind: Type) -> DataType {
    match kind {
        Type::Truth => DataType::Boolean,
        Type::Real | Type::Share => DataType::Float64,
        _ if kind.is_text() => DataType::String,
        _ => DataType::UInt64,
    }
}

/// Chooses the pairs that become rows.
struct Sieve<'a> {
    verdicts: &'a Axis,
    /// The solids that pass, each with the first of its slots.
    solids: Vec<(usize, usize)>,
    slot_count: usize,
    /// By verdict, how many rows the pairs that are alike may have. Pairs with details that matter are never alike.
    most_rows: [usize; Verdict::ALL.len()],
    /// By the kind of tiling, a slot for each kind of solid and of verdict: its number of rows, and the last of them.
    slots: FxHashMap<usize, Vec<(u32, u32)>>,
    chosen: Chosen,
}

impl<'a> Sieve<'a> {
    fn new(scan: &Scan, solids: &Axis, verdicts: &'a Axis) -> Sieve<'a> {
        let is_told_apart =
            |class| scan.distinctions().any(|field| field.is_detail() && field.is_filled_for(class));
        let first_slot =
            |(solid, kind): (usize, &Option<usize>)| Some((solid, (*kind)? * verdicts.kind_count));
        Sieve {
            verdicts,
            solids: solids.kinds.iter().enumerate().filter_map(first_slot).collect(),
            slot_count: solids.kind_count * verdicts.kind_count,
            most_rows: Verdict::ALL
                .map(|verdict| if is_told_apart(verdict.class()) { 0 } else { scan.rows_of_each.max(1) }),
            slots: FxHashMap::default(),
            chosen: Vec::new(),
        }
    }

    /// Takes the verdicts on one tiling, which is of this kind.
    fn add(&mut self, tiling: usize, kind: usize, verdicts: &[Verdict]) {
        let slots = self.slots.entry(kind).or_insert_with(|| vec![(0, 0); self.slot_count]);
        for &(solid, first_slot) in &self.solids {
            let verdict = verdicts[solid];
            let Some(kind) = self.verdicts.kinds[verdict.index()] else { continue };
            let (most, (rows, last)) = (self.most_rows[verdict.index()], &mut slots[first_slot + kind]);
            if most > 0 && *rows as usize >= most {
                self.chosen[*last as usize].2 += 1;
                continue;
            }
            if most > 0 {
                (*rows, *last) = (*rows + 1, self.chosen.len() as u32);
            }
            self.chosen.push((PairPlace { tiling, solid }, verdict, 1));
        }
    }

    /// Hands over the rows so far, and begins afresh.
    fn take(&mut self) -> Chosen {
        self.slots.clear();
        std::mem::take(&mut self.chosen)
    }
}
