//! `query`.

use super::output::{self, Output, counted, row, stream};
use super::pair::FromRun;
use crate::store::query::{Condition, Filter, Match, Query};
use crate::store::{Roller, Run};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rollatlas_core::catalog::{self, Found};
use rollatlas_core::error::{Result, ensure};
use rollatlas_core::roll::Class;
use rustc_hash::FxHashSet;
use serde_json::Value;
use std::io::Write;
use std::path::PathBuf;

const TABLE_ROWS: usize = 100;

fn class() -> impl TypedValueParser<Value = Class> {
    let named = |name: String| Class::ALL.into_iter().find(|class| class.name().eq_ignore_ascii_case(&name));
    PossibleValuesParser::new(Class::ALL.map(Class::name))
        .try_map(move |name| named(name).ok_or("not a class"))
}

/// Filter the pairs of a run
///
/// Example: rollatlas query results/thesis --class plane --stable --orientation-complete --max-faces 12
#[derive(Args)]
pub struct QueryCommand {
    /// A run folder
    #[arg(value_name = "DIR")]
    run: PathBuf,
    /// Only these classes
    #[arg(long, value_delimiter = ',', value_parser = class(), ignore_case = true)]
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
    /// Every tile reached can be reached with every compatible face
    #[arg(long)]
    face_complete: bool,
    /// … and in every orientation
    #[arg(long)]
    orientation_complete: bool,
    /// Each tile is reached in one state only
    #[arg(long)]
    face_static: bool,
    /// Every face of the solid is used
    #[arg(long)]
    perfect: bool,
    /// Compare k, faces or a column of rollers.csv, as in 'density>=1/2'; may be repeated
    #[arg(long = "where", value_name = "CONDITION")]
    conditions: Vec<Condition>,
    /// Print at most this many pairs [default: 100 in a table, else all]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// Print CSV, with every column
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print JSON, with every column
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    from: FromRun,
}

fn header() -> impl Iterator<Item = &'static str> {
    ["solid", "tiling", "k", "faces", "class", "stable"].into_iter().chain(Roller::PROPERTIES)
}

fn cells(pair: &Match) -> Vec<String> {
    let (k, faces, class) = (pair.k.to_string(), pair.faces.to_string(), pair.verdict.class().name());
    let properties = pair.roller.into_iter().flat_map(Roller::values).chain(std::iter::repeat(""));
    row([pair.solid, pair.tiling, &k, &faces, class, pair.verdict.stable_text()]
        .into_iter()
        .chain(properties.take(Roller::PROPERTIES.len())))
}

/// The same keys and types as `inspect --json`.
fn object(pair: &Match) -> Value {
    let value = |(name, cell): (&'static str, String)| {
        let list = || format!("[{}]", cell.replace(' ', ",").replace('(', "[").replace(')', "]"));
        let parsed = match name {
            _ if cell.is_empty() => Some(Value::Null),
            "solid" | "tiling" | "class" | "density_exact" => None,
            "basis" => list().parse().ok(),
            "start" => list().parse::<Value>().ok().map(|list| list[0].clone()),
            _ => cell.parse().ok(),
        };
        (name, parsed.unwrap_or_else(|| cell.into()))
    };
    header().zip(cells(pair)).map(value).collect()
}

/// The ids of the entries that the run has. A word such as `all` may stand for others too.
fn ids<T>(
    found: Found<T>,
    id: impl Fn(T) -> String,
    has: impl Fn(&String) -> bool,
) -> Result<FxHashSet<String>> {
    found.refused.into_iter().next().map_or(Ok(()), Err)?;
    let mut entries: Vec<_> = found.entries.into_iter().map(|(source, entry)| (source, id(entry))).collect();
    for alike in entries.chunk_by(|a, b| a.0 == b.0) {
        ensure!(alike.iter().any(|(_, id)| has(id)), "the run has no {}", alike[0].1);
    }
    entries.retain(|(_, id)| has(id));
    Ok(entries.into_iter().map(|(_, id)| id).collect())
}

impl QueryCommand {
    fn filter(&self, run: &Run) -> Result<Filter> {
        let stable = (self.stable || self.unstable).then_some(self.stable);
        let mut filter = Filter {
            classes: self.class.clone(),
            stable,
            conditions: self.conditions.clone(),
            ..Filter::default()
        };
        let mut finder = self.from.finder()?;
        if !self.solids.is_empty() {
            let has = |id: &String| run.manifest.selection.solids.contains(id);
            filter.solids = ids(finder.solids(&self.solids)?, |solid| solid.id, has)?;
        }
        if !self.tilings.is_empty() {
            let own = run.finder()?;
            let known: FxHashSet<String> = own.stored.keys().cloned().collect();
            finder.stored.extend(own.stored);
            finder.complete_to = finder.complete_to.max(own.complete_to);
            filter.tilings = ids(
                finder.tilings(&self.tilings)?,
                |form| catalog::tiling_id(&form),
                |id| known.contains(id),
            )?;
        }
        let shorthands = [
            ("k=", self.k),
            ("k<=", self.max_k),
            ("faces<=", self.max_faces),
            ("face_complete_share=", self.face_complete.then_some(1)),
            ("orientation_complete_share=", self.orientation_complete.then_some(1)),
            ("face_static=", self.face_static.then_some(1)),
            ("perfect=", self.perfect.then_some(1)),
        ];
        for (comparison, value) in shorthands {
            filter
                .conditions
                .extend(value.map(|value| format!("{comparison}{value}").parse::<Condition>()).transpose()?);
        }
        Ok(filter)
    }

    pub fn run(self, out: &mut Output) -> Result<()> {
        let run = Run::open(&self.run)?;
        let query = Query::new(&run, self.filter(&run)?)?;
        let mut matches = query.matches();
        let limit = self.limit.unwrap_or(if self.csv || self.json { usize::MAX } else { TABLE_ROWS });
        let shown = matches.by_ref().take(limit);
        if self.json {
            return output::json(out, &stream(shown.map(|pair| object(&pair))));
        }
        let rows = std::iter::once(row(header())).chain(shown.map(|pair| cells(&pair)));
        if self.csv {
            let mut csv = csv::Writer::from_writer(out);
            rows.into_iter().try_for_each(|cells| {
                csv.write_record(cells.iter().map(|cell| rollatlas_core::formats::text::inert(cell)))
            })?;
            return Ok(csv.flush()?);
        }
        const NARROW: [usize; 11] = [0, 1, 2, 3, 4, 5, 8, 9, 10, 12, 14];
        let rows: Vec<_> =
            rows.map(|cells| row(NARROW.map(|i| cells[i].replace("_complete_share", "_complete")))).collect();
        output::table(out, &rows)?;
        let more = matches.count();
        let rest = if more > 0 {
            format!(", of which {more} are not shown; --limit, --csv or --json shows them")
        } else {
            String::new()
        };
        Ok(writeln!(out, "{}{rest}", counted(rows.len() - 1 + more, "pair"))?)
    }
}
