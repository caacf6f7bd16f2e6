//! `query`.

use super::choices::classes;
use super::output::{self, Output, counted, row};
use super::pair::FromRun;
use crate::command_line;
use crate::store::query::{Answer, Condition, Field, Question, SortKey, Subject};
use crate::store::schema::Type;
use crate::store::{CsvWriter, Manifest, Selection};
use clap::Args;
use indexmap::IndexMap;
use itertools::Itertools;
use rollatlas_core::error::Result;
use rollatlas_core::roll::Class;
use rollatlas_draw::markup::{self, markdown_head, markdown_row};
use serde::ser::{SerializeSeq, Serializer};
use std::io::Write;
use std::path::PathBuf;

const TABLE_ROWS: usize = 100;
/// What an entry of a table takes beside its text, while it waits to be aligned.
const CELL_BYTES: usize = 80;

/// The columns that fit on a terminal, each with its heading.
const TABLE_COLUMNS: [(&str, &str); 13] = [
    ("solid", "solid"),
    ("tiling", "tiling"),
    ("k", "k"),
    ("faces", "faces"),
    ("class", "class"),
    ("stable", "stable"),
    ("stable_share", "stable_share"),
    ("face_complete_share", "face_complete"),
    ("orientation_complete_share", "orientation_complete"),
    ("perfect", "perfect"),
    ("density_exact", "density_exact"),
    ("size", "size"),
    ("fit", "fit"),
];

/// A word of `--columns`.
#[derive(Clone, Copy, PartialEq)]
enum Choice {
    All,
    One(&'static Field),
}

fn choice(word: &str) -> Result<Choice> {
    if word.trim().eq_ignore_ascii_case("all") {
        Ok(Choice::All)
    } else {
        Field::named(word).map(Choice::One)
    }
}

/// Filter, sort, count and group the pairs of a run
///
/// Example: rollatlas query results/thesis --class plane --stable --orientation-complete --max-faces 12
///
/// Example: rollatlas query results/thesis --class plane --group-by solid --sort pairs:desc --limit 5
#[derive(Args)]
#[command(after_help = format!("Columns. {}", Field::listing()))]
#[command(after_long_help = format!("Columns. {}\n\n{}", Field::listing(), include_str!("help/query.txt")))]
pub struct QueryCommand {
    /// A run folder
    #[arg(value_name = "DIR")]
    run: PathBuf,
    /// Only these classes
    #[arg(long, value_delimiter = ',', value_parser = classes(), ignore_case = true)]
    class: Vec<Class>,
    /// Only plane and quasi pairs on which every start does as well as the best
    #[arg(long, conflicts_with = "unstable")]
    stable: bool,
    /// Only plane and quasi pairs on which some start does worse
    #[arg(long)]
    unstable: bool,
    /// Only these solids
    #[arg(long, alias = "solid", value_name = "A,B")]
    solids: Vec<String>,
    /// Only these tilings
    #[arg(long, alias = "tiling", value_name = "A,B")]
    tilings: Vec<String>,
    /// Only tilings with this k
    #[arg(long, short, value_name = "N")]
    k: Option<u32>,
    /// Only tilings with k ≤ N
    #[arg(long, value_name = "N")]
    max_k: Option<u32>,
    /// Only solids with at most this many faces
    #[arg(long, value_name = "N")]
    max_faces: Option<u32>,
    /// Only pairs in which every reached tile can be reached with every face that fits it
    #[arg(long)]
    face_complete: bool,
    /// Only pairs in which every reached tile can be reached with every such face in every orientation
    #[arg(long)]
    orientation_complete: bool,
    /// Only pairs in which each tile is reached in one state only
    #[arg(long)]
    face_static: bool,
    /// Only pairs in which every face of the solid is used
    #[arg(long)]
    perfect: bool,
    /// Test a column, as in 'density>=1/2', solid=j1,j10 (any of), vertex_types~3.4.6.4 (contains) or
    /// 'best_components<components'; may be repeated
    #[arg(long = "where", value_name = "CONDITION")]
    conditions: Vec<Condition>,
    /// Sort by the first of these columns, and break ties by the next
    #[arg(long, value_name = "COLUMN[:desc]", value_delimiter = ',')]
    sort: Vec<SortKey>,
    /// Give a row for each value of these columns, with the number of its pairs in the column `pairs`
    #[arg(long, value_name = "COLUMN", value_delimiter = ',', value_parser = Field::named)]
    group_by: Vec<&'static Field>,
    /// Also give the groups without a matching pair; --where pairs=0 gives only those
    #[arg(long, requires = "group_by")]
    empty_groups: bool,
    /// Keep only the first pair, in the order of --sort, for each value of these columns
    #[arg(long, value_name = "COLUMN", value_delimiter = ',', value_parser = Field::named)]
    #[arg(conflicts_with_all = ["group_by", "empty_groups"])]
    first_per: Vec<&'static Field>,
    /// Print these columns, or `all`
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = choice)]
    columns: Vec<Choice>,
    /// Print at most this many rows [default: 100 in a table, else all]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// Print only the number of rows
    #[arg(long, conflicts_with_all = ["limit", "columns"])]
    count: bool,
    /// Print CSV, with every property
    #[arg(long, group = "format")]
    csv: bool,
    /// Print JSON, with every property
    #[arg(long, group = "format")]
    json: bool,
    /// Print a Markdown table
    #[arg(long, group = "format")]
    markdown: bool,
    /// Print a LaTeX `tabular`, which needs no package
    #[arg(long, group = "format")]
    latex: bool,
    /// Use at most this much memory for sorting or grouping
    #[arg(long, value_name = "MB", default_value_t = rollatlas_core::limits::QUERY_MEGABYTES)]
    memory: u32,
    #[command(flatten)]
    from: FromRun,
}

impl QueryCommand {
    /// The conditions of `--where`, and those that other flags stand for.
    fn conditions(&self) -> Result<Vec<Condition>> {
        let mut conditions = self.conditions.clone();
        if !self.class.is_empty() {
            conditions.push(Condition::of_classes(&self.class)?);
        }
        for (column, names) in [("solid", &self.solids), ("tiling", &self.tilings)] {
            if !names.is_empty() {
                conditions.push(Condition::among(column, names)?);
            }
        }
        for (column, most) in [("k", self.max_k), ("faces", self.max_faces)] {
            if let Some(most) = most {
                conditions.push(Condition::at_most(column, most)?);
            }
        }
        for (column, value) in [
            ("k", self.k),
            ("stable", self.stable.then_some(1)),
            ("stable", self.unstable.then_some(0)),
            ("face_complete_share", self.face_complete.then_some(1)),
            ("orientation_complete_share", self.orientation_complete.then_some(1)),
            ("face_static", self.face_static.then_some(1)),
            ("perfect", self.perfect.then_some(1)),
        ] {
            if let Some(value) = value {
                conditions.push(Condition::equal(column, value)?);
            }
        }
        Ok(conditions)
    }

    fn subject(&self) -> Subject {
        if !self.group_by.is_empty() {
            Subject::Groups { keys: self.group_by.clone(), with_empty: self.empty_groups }
        } else if !self.first_per.is_empty() {
            Subject::FirstPer(self.first_per.clone())
        } else {
            Subject::Pairs
        }
    }

    fn is_table(&self) -> bool {
        !self.csv && !self.json
    }

    /// The usual columns, and after them those that the question turns on.
    fn default_columns(&self, subject: &Subject, selection: &Selection) -> Result<Vec<&'static Field>> {
        let sorted = self.sort.iter().map(|key| key.field);
        if let Some(of_groups) = subject.group_fields() {
            return Ok(of_groups.into_iter().chain(sorted).collect());
        }
        let mut columns: Vec<&Field> = if self.is_table() {
            TABLE_COLUMNS.iter().map(|(name, _)| Field::named(name)).collect::<Result<_>>()?
        } else {
            Field::of_pairs().filter(|column| column.is_standard()).collect()
        };
        columns.retain(|column| selection.has(column));
        let tested = self.conditions.iter().flat_map(Condition::fields);
        columns.extend(tested.filter(|column| !column.is_standard()));
        columns.extend(&self.first_per);
        columns.extend(sorted);
        Ok(columns)
    }

    /// Each column once.
    fn shown(&self, subject: &Subject) -> Result<Vec<&'static Field>> {
        let selection = Manifest::read(&self.run)?.selection;
        let mut named = Vec::new();
        if self.columns.is_empty() && !self.count {
            named = self.default_columns(subject, &selection)?;
        }
        for choice in &self.columns {
            match choice {
                Choice::All => {
                    named.extend(subject.all_fields().into_iter().filter(|field| selection.has(field)))
                }
                Choice::One(column) => named.push(column),
            }
        }
        Ok(named.into_iter().unique_by(|field| field.name).collect())
    }

    fn question(&self) -> Result<Question> {
        let subject = self.subject();
        let usual_limit =
            if self.is_table() && !self.markdown && !self.latex { TABLE_ROWS } else { usize::MAX };
        Ok(Question {
            conditions: self.conditions()?,
            shown: self.shown(&subject)?,
            subject,
            sort: self.sort.clone(),
            limit: if self.count { 0 } else { self.limit.unwrap_or(usual_limit) },
            megabytes: self.memory,
        })
    }

    pub fn run(self, out: &mut Output) -> Result<()> {
        let question = self.question()?;
        let answer = Answer::new(&self.run, &question, self.from.finder()?)?;
        for (column, reason) in &answer.lacking {
            if self.columns.contains(&Choice::One(column)) {
                crate::pipeline::note(format_args!("note: {} is empty: {reason}", column.name));
            }
        }
        if self.count {
            Ok(writeln!(out, "{}", answer.total()?)?)
        } else if self.json {
            as_json(out, &answer, &question)
        } else if self.csv {
            as_csv(out, &answer, &question)
        } else if self.markdown {
            write!(out, "{}", markdown_head(&Vec::from_iter(question.shown.iter().map(|field| field.name))))?;
            answer.visit(|values| {
                Ok(write!(
                    out,
                    "{}",
                    markdown_row(values.iter().map(|value| markup::markdown(value.unwrap_or_default())))
                )?)
            })
        } else if self.latex {
            as_latex(out, &answer, &question)
        } else {
            as_table(out, &answer, &question)
        }
    }
}

fn as_json(out: &mut Output, answer: &Answer, question: &Question) -> Result<()> {
    let mut serializer = serde_json::Serializer::pretty(&mut *out);
    let mut list = serializer.serialize_seq(None)?;
    answer.visit(|values| {
        let entry = |(field, value): (&&'static Field, &Option<&str>)| {
            (field.name, value.map(|text| field.kind.to_json(text)))
        };
        Ok(list
            .serialize_element(&IndexMap::<_, _>::from_iter(question.shown.iter().zip(values).map(entry)))?)
    })?;
    list.end()?;
    Ok(writeln!(out)?)
}

fn as_csv(out: &mut Output, answer: &Answer, question: &Question) -> Result<()> {
    let names: Vec<&str> = question.shown.iter().map(|column| column.name).collect();
    let mut csv = CsvWriter::new(out, &names)?;
    answer.visit(|values| csv.write_inert(values.iter().map(|value| value.unwrap_or_default())))?;
    csv.finish().map(drop)
}

fn as_latex(out: &mut Output, answer: &Answer, question: &Question) -> Result<()> {
    let is_number = |field: &Field| matches!(field.kind, Type::Count | Type::Real | Type::Share);
    let alignments: String =
        question.shown.iter().map(|field| if is_number(field) { 'r' } else { 'l' }).collect();
    let headings = question.shown.iter().map(|field| field.name.replace('_', " ")).join(" & ");
    writeln!(out, "% {}", markup::made_by(Some(&command_line::of_process())))?;
    writeln!(out, "\\begin{{tabular}}{{{alignments}}}\n\\hline\n{headings} \\\\\n\\hline")?;
    let cell = |(field, value): (&&Field, &Option<&str>)| match field.name {
        "vertex_types" => markup::latex_with_exponents(value.unwrap_or_default()),
        _ => markup::latex(value.unwrap_or_default()),
    };
    answer.visit(|values| {
        Ok(writeln!(out, "{} \\\\", question.shown.iter().zip(values).map(cell).join(" & "))?)
    })?;
    Ok(writeln!(out, "\\hline\n\\end{{tabular}}")?)
}

fn heading(column: &Field) -> &str {
    let short = TABLE_COLUMNS.iter().find(|(name, _)| *name == column.name);
    short.map_or(column.name, |(_, heading)| heading)
}

fn as_table(out: &mut Output, answer: &Answer, question: &Question) -> Result<()> {
    let mut rows = vec![row(question.shown.iter().map(|column| heading(column)))];
    // The widths of the columns depend on every row, so a table is held whole.
    let mut bytes = 0;
    answer.visit(|values| {
        let texts = row(values.iter().map(|value| value.unwrap_or_default()));
        bytes += texts.iter().map(|text| CELL_BYTES + 2 * text.len()).sum::<usize>();
        question.check_memory(bytes, "rows of the table", "give a smaller --limit, print --csv")?;
        rows.push(texts);
        Ok(())
    })?;
    let shown = rows.len() - 1;
    let more = if shown < question.limit { 0 } else { answer.total()?.saturating_sub(shown) };
    output::table(out, &rows)?;
    let noun = if matches!(question.subject, Subject::Groups { .. }) { "group" } else { "pair" };
    write!(out, "{}", counted(shown + more, noun))?;
    if more > 0 {
        let more = indicatif::HumanCount(more as u64);
        write!(out, ", of which {more} are not shown; --limit, --csv or --json shows them")?;
    }
    Ok(writeln!(out)?)
}
