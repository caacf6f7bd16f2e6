//! Answers a [`Question`] about the pairs of a run, each joined to its solid and its tiling.
//!
//! A [`scan`] finds the pairs that matter, and polars filters, sorts and groups them. A plain answer is printed as
//! they pass. Any other is a reduction that can be applied again to its own results, so memory grows with the answer
//! and not with the pairs.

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

use super::frame::{PLACE, collect, failed, for_each_row, numbers};
use super::run::Run;
use super::schema::{EXTENTS, PAIR_COUNT};
use order::{rank, sorted};
use polars::prelude::{DataFrame, Expr, IdxSize, IntoLazy, LazyFrame, col};
use rollatlas_core::error::{Error, Result};
use rollatlas_core::roll::{Class, Rule};
use rollatlas_formats::Finder;
use scan::{Scan, Test};
use std::ops::ControlFlow::{Break, Continue};
use std::path::Path;

/// Sorting or grouping a frame takes about so many times its size, and so many more bytes for each row.
const WORKING_COPIES: usize = 4;
const WORKING_BYTES: usize = 100;
/// So many rows are not worth a reduction before the last.
const FEW_ROWS: usize = 1 << 16;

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
                Some(error) if question.deciding().any(|deciding| deciding == field) => return Err(error),
                lack => lacking.extend(lack.map(|error| (field, error))),
            }
        }
        let reads_extents = read().any(|column| column.table == Some(&EXTENTS));
        let run = run.checked(&Vec::from_iter(reads_extents.then_some(&EXTENTS)))?;

        let finder = run.teach(finder);
        let test = |condition: &Condition| {
            Ok(Test {
                fields: condition.fields().collect(),
                expression: condition.expression(run.axes(), &finder)?,
            })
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

    /// A scan for the first row of each group, and for the first rows in the question's order.
    fn scan(&self) -> Scan<'_> {
        let sorted = self.question.sort.iter().map(|key| key.field);
        Scan {
            run: &self.run,
            classes: Some(&self.classes),
            tests: self.tests.iter().collect(),
            only_counts: matches!(self.question.subject, Subject::Groups { .. }),
            kept: &self.used,
            lacking: self.lacking.iter().map(|&(field, _)| field).collect(),
            telling: self
                .question
                .subject
                .keys()
                .iter()
                .copied()
                .chain(sorted)
                .filter(|&field| field != Field::pairs())
                .collect(),
            rows_of_each: if matches!(self.question.subject, Subject::Pairs) {
                self.question.limit
            } else {
                1
            },
        }
    }

    /// Adds a scan's rows to those `held`. Whenever they have doubled they are made fewer, and at the end too.
    fn reduce(
        &self,
        scan: &Scan,
        mut held: DataFrame,
        fewer: impl Fn(LazyFrame) -> LazyFrame,
    ) -> Result<DataFrame> {
        let (what, remedy) = match self.question.subject {
            Subject::Pairs => ("rows to sort", "give a --limit, fewer --columns or a narrower filter"),
            _ => ("groups", "group by fewer columns, or give a narrower filter"),
        };
        let check = |rows: &DataFrame| {
            self.question.check_memory(
                WORKING_COPIES * rows.estimated_size() + WORKING_BYTES * rows.height(),
                what,
                remedy,
            )
        };
        let mut reduced = 0;
        scan.visit(|rows| {
            // A reduction may have put the columns in another order.
            let rows = if held.width() == 0 {
                rows
            } else {
                rows.select(held.get_column_names_owned()).map_err(failed)?
            };
            held.vstack_mut_owned(rows).map_err(failed)?;
            if held.height() > 2 * reduced + FEW_ROWS || check(&held).is_err() {
                held = collect(fewer(std::mem::take(&mut held).lazy()))?;
                reduced = held.height();
            }
            check(&held).map(Continue)
        })?;
        collect(fewer(held.lazy()))
    }

    fn in_order(&self, rows: LazyFrame) -> LazyFrame {
        sorted(rows, &self.question.sort, vec![col(PLACE)])
    }

    fn sorted_pairs(&self) -> Result<DataFrame> {
        let limit = IdxSize::try_from(self.question.limit).ok();
        self.reduce(&self.scan(), DataFrame::empty(), |rows| {
            limit.into_iter().fold(self.in_order(rows), LazyFrame::limit)
        })
    }

    fn firsts(&self, keys: &[&'static Field]) -> Result<DataFrame> {
        let names = || self.used.iter().map(|field| field.name).chain([PLACE]);
        let first = |rows| {
            let keys =
                keys.iter().enumerate().map(|(number, key)| key.value().alias(format!("key {number}")));
            let rows = if self.question.sort.is_empty() { rows } else { self.in_order(rows) };
            grouped(rows, keys, names().map(|name| col(name).first()).collect())
                .select(Vec::from_iter(names().map(col)))
        };
        collect(self.in_order(self.reduce(&self.scan(), DataFrame::empty(), first)?.lazy()))
    }

    fn groups(&self, with_empty: bool, tests: Vec<Test>) -> Result<DataFrame> {
        // The keys determine every other column that is used, so those split no group.
        let add_up = |rows| {
            grouped(rows, self.used.iter().map(|field| field.value()), vec![col(PAIR_COUNT.name).sum()])
        };
        let mut held = DataFrame::empty();
        if with_empty {
            // Only the conditions on what a group stands for can leave it out.
            let is_about = |field: &&Field| self.used.iter().any(|used| used.owner == field.owner);
            let mut all = Scan { classes: None, ..self.scan() };
            all.tests.retain(|test| test.fields.iter().all(is_about));
            held = self.reduce(&all, held, add_up)?;
        }
        let held = self.reduce(&self.scan(), held, add_up)?;
        let passed = tests.into_iter().fold(held.lazy(), |rows, test| rows.filter(test.expression));
        let ties = self.question.subject.keys().iter().map(|key| rank(key)).collect();
        collect(sorted(passed, &self.question.sort, ties))
    }

    /// Calls `each` with every row within the limit, as the run's tables spell its values.
    pub fn visit(&self, mut each: impl FnMut(&[Option<&str>]) -> Result<()>) -> Result<()> {
        let mut left = self.question.limit;
        let mut print = |frame: DataFrame| {
            let frame = frame.head(Some(left.min(frame.height())));
            for_each_row(
                &frame,
                self.question.shown.iter().map(|field| field.column),
                self.run.axes(),
                &mut each,
            )?;
            left -= frame.height();
            Ok(if left == 0 { Break(()) } else { Continue(()) })
        };
        match &self.held {
            Some(frame) => (0..frame.height())
                .step_by(FEW_ROWS)
                .try_for_each(|first| print(frame.slice(first as i64, FEW_ROWS)).map(drop)),
            None => self.scan().visit(print),
        }
    }

    /// The number of rows, within the limit or not.
    pub fn total(&self) -> Result<usize> {
        if let Some(groups) = self.held.as_ref().filter(|_| !matches!(self.question.subject, Subject::Pairs))
        {
            return Ok(groups.height());
        }
        let mut total = 0;
        Scan { kept: &[], telling: Vec::new(), rows_of_each: 1, only_counts: true, ..self.scan() }.visit(
            |frame| {
                total += numbers(&frame, PAIR_COUNT.name).values_iter().sum::<u64>() as usize;
                Ok(Continue(()))
            },
        )?;
        Ok(total)
    }
}
