//! Answers a [`Question`] about the pairs of a run, each joined to its solid and its tiling.
//!
//! What is ours is reading a value by its column's type, and choosing the tables. Filtering, joining,
//! sorting and grouping are polars expressions, applied to one part at a time. A plain answer is
//! printed as the parts pass. Any other is a reduction that can be applied again to its own results,
//! so memory grows with the answer and not with the pairs.

mod condition;
mod field;
mod order;
mod question;
mod scan;
mod spelling;

pub use condition::Condition;
pub use field::Field;
pub use order::SortKey;
pub use question::{Question, Subject};

use super::frame::{PLACE, Rows, collect, failed};
use super::run::Run;
use super::schema::{EXTENTS, PAIR_COUNT};
use super::value::Shown;
use order::{before_last, rank, sorted};
use polars::prelude::{DataFrame, DataType, Expr, IdxSize, IntoLazy, LazyFrame, col, len, lit};
use rollatlas_core::error::{Error, Result};
use rollatlas_core::roll::{Class, Rule};
use rollatlas_formats::Finder;
use scan::{Scan, Start, Test};
use std::ops::ControlFlow::{Break, Continue};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

/// Sorting or grouping a frame takes about this many times its size.
const WORKING_COPIES: usize = 4;

/// For fewer than three plain columns as keys, polars would want its streaming engine, which is not
/// built. So the first key goes through a function that does nothing.
fn grouped(rows: LazyFrame, keys: impl Iterator<Item = Expr>, values: Vec<Expr>) -> LazyFrame {
    let mut keys: Vec<Expr> = keys.collect();
    keys[0] = keys[0].clone().map(Ok, |_, field| Ok(field.clone()));
    rows.group_by_stable(keys).agg(values)
}

/// Whatever can be refused has been by the time that there is an answer.
pub struct Answer<'a> {
    question: &'a Question,
    run: Run,
    classes: Vec<Class>,
    tests: Vec<Test>,
    used: Vec<&'static Field>,
    /// The columns that are empty because the run does not store them, each with the reason.
    pub lacking: Vec<(&'static Field, Error)>,
    /// All the groups, or the sorted pairs within the limit. `None` if the rows are the pairs as they pass.
    held: Option<DataFrame>,
}

impl<'a> Answer<'a> {
    /// `finder` resolves the names in conditions, together with the run's own tilings.
    pub fn new(folder: &Path, question: &'a Question, finder: Finder) -> Result<Answer<'a>> {
        let run = Run::unchecked(folder)?.complete()?;
        question.check()?;
        if !run.manifest.selection.has_sizes && run.manifest.selection.fit == Rule::Shape {
            question.conditions.iter().try_for_each(Condition::check_regular)?;
        }
        let with_empty = question.has_empty_groups()?;
        let classes = question.classes()?;
        let used = question.used();
        let mut lacking = Vec::new();
        let read = || question.deciding().chain(used.iter().copied());
        for field in read() {
            match field.lack(&run)? {
                Some(error) if question.deciding().any(|own| own == field) => return Err(error),
                lack => lacking.extend(lack.map(|error| (field, error))),
            }
        }
        let reads_extents = read().any(|own| own.table == Some(&EXTENTS));
        let run = run.checked(&Vec::from_iter(reads_extents.then_some(&EXTENTS)), None)?;

        let finder = run.teach(finder);
        let test = |own: &Condition| {
            Ok(Test { fields: own.fields().collect(), expression: own.expression(run.axes(), &finder)? })
        };
        let tests = question.conditions_on(false).map(test).collect::<Result<_>>()?;
        let group_tests: Vec<Test> = question.conditions_on(true).map(test).collect::<Result<_>>()?;
        let mut answer = Answer { question, run, classes, tests, used, lacking, held: None };
        answer.held = match &question.subject {
            Subject::Pairs if question.sort.is_empty() => None,
            Subject::Pairs => Some(answer.sorted_pairs()?),
            Subject::FirstPer(keys) => Some(answer.firsts(keys)?),
            Subject::Groups { .. } => Some(answer.groups(with_empty, group_tests)?),
        };
        Ok(answer)
    }

    fn scan<'s>(&'s self, kept: &'s [&'static Field]) -> Scan<'s> {
        let lacking = self.lacking.iter().map(|&(field, _)| field).collect();
        let (start, tests) = (Start::Pairs(&self.classes), self.tests.iter().collect());
        Scan { run: &self.run, start, tests, kept, lacking }
    }

    /// Adds to `held` what `first` makes of each part. Whenever that has doubled, and at the end, it
    /// is made small `again`.
    fn reduce(
        &self,
        scan: &Scan,
        mut held: DataFrame,
        first: impl Fn(LazyFrame) -> LazyFrame + Sync,
        again: impl Fn(DataFrame) -> Result<DataFrame>,
    ) -> Result<DataFrame> {
        let (what, remedy) = match self.question.subject {
            Subject::Pairs => ("rows to sort", "give a --limit, fewer --columns or a narrower filter"),
            _ => ("groups", "group by fewer columns, or give a narrower filter"),
        };
        let check =
            |own: &DataFrame| self.question.check_memory(WORKING_COPIES * own.estimated_size(), what, remedy);
        let mut reduced = 0;
        scan.visit(first, |part| {
            held.vstack_mut_owned(part).map_err(failed)?;
            if held.height() > 2 * reduced || check(&held).is_err() {
                held = again(std::mem::take(&mut held))?;
                reduced = held.height();
            }
            check(&held).map(Continue)
        })?;
        again(held)
    }

    fn in_order(&self, rows: LazyFrame) -> LazyFrame {
        sorted(rows, &self.question.sort, vec![col(PLACE)])
    }

    fn sorted_pairs(&self) -> Result<DataFrame> {
        let limit = self.question.limit;
        // Once the limit is reached, few rows of a later part can still displace one, and only those are sorted.
        let bar = Mutex::new(lit(true));
        let bar = || bar.lock().unwrap_or_else(PoisonError::into_inner);
        let best = |rows: DataFrame| {
            if rows.height() <= limit {
                return Ok(rows);
            }
            let best = collect(self.in_order(rows.lazy()).limit(limit.max(1) as IdxSize))?;
            *bar() = before_last(&best, &self.question.sort)?;
            Ok(best)
        };
        let promising = |rows: LazyFrame| rows.filter(bar().clone());
        let held = self.reduce(&self.scan(&self.used), DataFrame::empty(), promising, best)?;
        collect(self.in_order(held.lazy()))
    }

    fn firsts(&self, keys: &[&'static Field]) -> Result<DataFrame> {
        let names = || self.used.iter().map(|field| field.name).chain([PLACE]);
        let first = |rows| {
            let rows = if self.question.sort.is_empty() { rows } else { self.in_order(rows) };
            let keys =
                keys.iter().enumerate().map(|(number, key)| key.value().alias(format!("key {number}")));
            grouped(rows, keys, names().map(|name| col(name).first()).collect())
                .select(names().map(col).collect::<Vec<_>>())
        };
        let held = self
            .reduce(&self.scan(&self.used), DataFrame::empty(), first, |rows| collect(first(rows.lazy())))?;
        collect(self.in_order(held.lazy()))
    }

    fn groups(&self, with_empty: bool, tests: Vec<Test>) -> Result<DataFrame> {
        // The keys determine every other column that is used, so those split no group.
        let by_keys = |rows, count: Expr| {
            let count = count.cast(DataType::UInt64).alias(PAIR_COUNT.name);
            grouped(rows, self.used.iter().map(|field| field.value()), vec![count])
        };
        let add_up = |rows: DataFrame| collect(by_keys(rows.lazy(), col(PAIR_COUNT.name).sum()));
        let mut held = DataFrame::empty();
        if with_empty {
            // Only the conditions on what a group stands for can leave it out.
            let is_about = |field: &&Field| self.used.iter().any(|used| used.owner == field.owner);
            let mut all = Scan { start: Start::Axes, ..self.scan(&self.used) };
            all.tests.retain(|test| test.fields.iter().all(is_about));
            held = self.reduce(&all, held, |rows| by_keys(rows, len() * lit(0)), add_up)?;
        }
        let held = self.reduce(&self.scan(&self.used), held, |rows| by_keys(rows, len()), add_up)?;
        let passed = tests.into_iter().fold(held.lazy(), |rows, test| rows.filter(test.expression));
        let ties = self.question.subject.keys().iter().map(|key| rank(key)).collect();
        collect(sorted(passed, &self.question.sort, ties))
    }

    /// Calls `each` with every row within the limit.
    pub fn visit(&self, mut each: impl FnMut(&[Shown]) -> Result<()>) -> Result<()> {
        let mut left = self.question.limit;
        let mut print = |frame: DataFrame| {
            let rows = Rows::new(&frame, self.question.shown.iter().map(|own| own.column), self.run.axes());
            let count = left.min(frame.height());
            (0..count).try_for_each(|row| each(&rows.shown(row).collect::<Vec<_>>()))?;
            left -= count;
            Ok(if left == 0 { Break(()) } else { Continue(()) })
        };
        match &self.held {
            Some(frame) => print(frame.clone()).map(drop),
            None => self.scan(&self.used).visit(|rows| rows, print),
        }
    }

    /// The number of rows, within the limit or not.
    pub fn total(&self) -> Result<usize> {
        if let Some(groups) = self.held.as_ref().filter(|_| !matches!(self.question.subject, Subject::Pairs))
        {
            return Ok(groups.height());
        }
        let mut total = 0;
        let count = |frame: DataFrame| {
            total += frame.height();
            Ok(Continue(()))
        };
        self.scan(&[]).visit(|rows| rows, count).map(|()| total)
    }
}
