//! Passes over the matrix of verdicts, and makes frames of the pairs that a question needs.
//!
//! A pair is a solid, a tiling and a verdict, and most columns belong to just one of the three. So polars tests three
//! small frames, and the matrix is read through the masks that they give. Pairs that the question cannot tell apart
//! are *alike*. Of those only the first few become rows, and the column `pairs` says how many each row stands for.

use super::field::{Field, Owner};
use crate::store::axes::PairPlace;
use crate::store::frame::{
    PLACE, array, collect, failed, for_each_row, frame_of, gather, pairs_in, places_in, wholes,
};
use crate::store::load::Cursor;
use crate::store::run::Run;
use crate::store::schema::*;
use indexmap::IndexSet;
use itertools::Itertools;
use polars::prelude::{self as pl, DataFrame, DataType, Expr, IntoLazy, Scalar};
use polars_arrow::array::BooleanArray;
use rayon::prelude::*;
use rollatlas_core::error::Result;
use rollatlas_core::roll::{Class, Verdict};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::cell::LazyCell;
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
    /// The classes of the pairs that can match. With none, each solid and tiling gives a row that stands for no pair.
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
    /// Whether only the counts matter, and not which pairs the rows are.
    pub only_counts: bool,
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

/// Frames that columns come from, each with the way to a pair's row in it.
type Sources<'a> = Vec<(&'a DataFrame, Box<dyn Fn(PairPlace, Verdict) -> Option<usize> + 'a>)>;

/// The `tilings` are those from the `first` on.
fn sources_of<'a>(solids: &'a Axis, tilings: &'a Axis, first: usize, verdicts: &'a Axis) -> Sources<'a> {
    vec![
        (&solids.frame, Box::new(|place, _| Some(place.solid))),
        (&tilings.frame, Box::new(move |place, _| Some(place.tiling - first))),
        (&verdicts.frame, Box::new(|_, verdict| Some(verdict.index()))),
    ]
}

/// These columns of the chosen pairs. One that no source has is empty.
fn columns_of<'f>(
    chosen: &Chosen,
    fields: impl Iterator<Item = &'f &'static Field>,
    sources: &Sources,
) -> Vec<pl::Column> {
    let (mut missing, mut columns) = (fields.unique_by(|field| field.name).collect_vec(), Vec::new());
    for (source, row_of) in sources {
        let rows =
            LazyCell::new(|| chosen.iter().map(|&(place, verdict, _)| row_of(place, verdict)).collect_vec());
        columns.extend(
            missing.extract_if(.., |field| has(source, field)).map(|field| gather(source, field.name, &rows)),
        );
    }
    let empty = |field: &&Field| {
        pl::Column::new_scalar(field.name.into(), Scalar::null(data_type(field.kind)), chosen.len())
    };
    columns.extend(missing.into_iter().map(empty));
    columns
}

/// For each row, whether it passes all the tests.
fn passing<'t>(frame: &DataFrame, tests: impl Iterator<Item = &'t Test>) -> Result<Vec<bool>> {
    let Some(all) = tests.map(|test| test.expression.clone()).reduce(Expr::and) else {
        return Ok(vec![true; frame.height()]);
    };
    let passes: BooleanArray = array(&collect(frame.clone().lazy().select([all.alias("passes")]))?, "passes");
    Ok(passes.iter().map(|passes| passes == Some(true)).collect())
}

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

    fn admits(&self, class: Class) -> bool {
        self.classes.is_none_or(|classes| classes.contains(&class))
    }

    /// Whether a column is to be read from this table: it is needed, and has a value in some row of this scan.
    fn reads(&self, table: &Table, column: &Column) -> bool {
        let is_filled = |field: &Field| {
            Class::ALL.into_iter().any(|class| self.admits(class) && field.is_filled_for(class))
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
        let skipped = Class::ALL.into_iter().filter(|class| !self.admits(*class)).collect_vec();
        is_needed
            .then(|| self.run.chunks(table, |column| self.reads(table, column), &skipped).map(Cursor::new))
            .transpose()
    }

    fn axis(&self, frame: DataFrame) -> Result<Axis> {
        let tests =
            self.tests.iter().copied().filter(|test| test.is_of_one_axis() && has(&frame, test.fields[0]));
        let mut passes = passing(&frame, tests)?.into_iter();
        let distinctions = self.distinctions().filter(|field| has(&frame, field)).map(|field| field.column);
        let (mut known, mut kinds, mut text) =
            (IndexSet::<String, FxBuildHasher>::default(), Vec::new(), String::new());
        for_each_row(&frame, distinctions, self.run.axes(), |values| {
            text.replace_range(.., "\n");
            text.extend(values.iter().flat_map(|value| [value.unwrap_or_default(), "\n"]));
            let kind = || known.get_index_of(&text).unwrap_or_else(|| known.insert_full(text.clone()).0);
            kinds.push((passes.next() == Some(true)).then(kind));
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
            *kind = kind.filter(|_| self.admits(verdict.class()));
        }
        Ok(axis)
    }

    /// A frame of the chosen pairs that pass the last tests, with the columns that are kept.
    fn frame(&self, mut chosen: Chosen, sources: &Sources) -> Result<DataFrame> {
        let places = |chosen: &Chosen| wholes(PLACE, chosen.iter().map(|(place, ..)| place.key()));
        let tested = columns_of(&chosen, self.late_tests().flat_map(|test| &test.fields), sources);
        let mut passes =
            passing(&frame_of([vec![places(&chosen)], tested].concat()), self.late_tests())?.into_iter();
        chosen.retain(|_| passes.next() == Some(true));
        let pairs = wholes(
            PAIR_COUNT.name,
            chosen.iter().map(|&(.., pairs)| if self.classes.is_some() { pairs } else { 0 }),
        );
        Ok(frame_of([vec![places(&chosen), pairs], columns_of(&chosen, self.kept.iter(), sources)].concat()))
    }

    /// The counts that the run has summed already. Each k stands in the place of a tiling.
    fn of_summary(&self, solids: &Axis, verdicts: &Axis) -> Result<DataFrame> {
        let counts = self.run.summary_by_solid()?;
        let ks = self.axis(frame_of(vec![wholes(K.name, counts.iter().map(|count| count.k.into()))]))?;
        let rows = counts
            .iter()
            .enumerate()
            .map(|(tiling, count)| (PairPlace { tiling, solid: count.solid }, count.verdict, count.pairs));
        let passes = |&(place, verdict, pairs): &(PairPlace, Verdict, u64)| {
            pairs > 0
                && solids.kinds[place.solid]
                    .and(ks.kinds[place.tiling])
                    .and(verdicts.kinds[verdict.index()])
                    .is_some()
        };
        self.frame(rows.filter(passes).collect(), &sources_of(solids, &ks, 0, verdicts))
    }

    /// Calls `each` with one frame of matching pairs after another, in the order of the tables.
    pub fn visit(&self, mut each: impl FnMut(DataFrame) -> Result<ControlFlow<()>>) -> Result<()> {
        let (solids, verdicts) = (self.solids()?, self.verdicts()?);
        let is_summed =
            |field: &Field| *field.column == K || field.owner != Owner::Tiling && !field.is_detail();
        if self.only_counts
            && self.classes.is_some()
            && self.needed().all(is_summed)
            && self.run.has(&SUMMARY_BY_SOLID)
        {
            return each(self.of_summary(&solids, &verdicts)?).map(drop);
        }
        let mut tiling_cursor = self.cursor(&TILINGS)?;
        let mut detail_cursors =
            Vec::from_iter([self.cursor(&ROLLERS)?, self.cursor(&EXTENTS)?].into_iter().flatten());
        let mut sieve = Sieve::new(self, &solids, &verdicts);
        let solid_count = solids.kinds.len();
        // If only rollers can match, their table has all the verdicts that matter.
        let rollers_suffice = !detail_cursors.is_empty()
            && !Class::ALL.into_iter().any(|class| class < Class::Hollow && self.admits(class));
        for parts in self.run.parts().chunks(PARTS) {
            let places = parts[0].start..parts[parts.len() - 1].end;
            let (first, tilings) = (places.start, self.tilings(places.clone(), &mut tiling_cursor)?);
            let details: Vec<DataFrame> =
                detail_cursors.iter_mut().map(|cursor| cursor.until(places.end)).try_collect()?;
            let kind_of = |tiling: usize| tilings.kinds[tiling - first];
            let read = |part: &Range<usize>| match self.classes {
                Some(_) if !rollers_suffice && part.clone().any(|tiling| kind_of(tiling).is_some()) => {
                    self.run.verdicts_or_classes(part, self.needed().any(|field| *field.column == STABLE))
                }
                _ => Ok(vec![Verdict::Incompatible; part.len() * solid_count]),
            };
            let mut matrix = parts.par_iter().map(read).collect::<Result<Vec<_>>>()?.concat();
            for (place, verdict) in details.iter().filter(|_| rollers_suffice).flat_map(pairs_in) {
                matrix[(place.tiling - first) * solid_count + place.solid] = verdict;
            }

            let mut sources = sources_of(&solids, &tilings, first, &verdicts);
            for frame in &details {
                let pairs = places_in(frame).collect_vec();
                sources.push((frame, Box::new(move |place, _| pairs.binary_search(&place).ok())));
            }
            for (tiling, row) in places.clone().zip(matrix.chunks(solid_count.max(1))) {
                kind_of(tiling).into_iter().for_each(|kind| sieve.add(tiling, kind, row));
                let is_due = sieve.chosen.len() >= ROWS || tiling + 1 == places.end;
                if is_due && each(self.frame(sieve.take(), &sources)?)?.is_break() {
                    return Ok(());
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
