//! `query`.

use super::output::{self, Output, counted, row, stream};
use super::pair::FromRun;
use crate::store::Run;
use crate::store::query::{Condition, Filter, Match, Quantity, Query};
use crate::store::table::CsvWriter;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rollatlas_core::error::Result;
use rollatlas_core::roll::Class;
use rustc_hash::FxHashMap;
use std::io::Write;
use std::path::PathBuf;

const TABLE_ROWS: usize = 100;

/// The columns that fit on a terminal, each with its heading.
const TABLE_COLUMNS: [(&str, &str); 11] = [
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
];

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

impl QueryCommand {
    fn filter(&self) -> Filter {
        let mut conditions = self.conditions.clone();
        conditions.extend(self.k.map(|k| Condition::equal(Quantity::K, k)));
        conditions.extend(self.max_k.map(|k| Condition::at_most(Quantity::K, k)));
        conditions.extend(self.max_faces.map(|faces| Condition::at_most(Quantity::Faces, faces)));
        for (is_wanted, column) in [
            (self.face_complete, "face_complete_share"),
            (self.orientation_complete, "orientation_complete_share"),
            (self.face_static, "face_static"),
            (self.perfect, "perfect"),
        ] {
            if is_wanted {
                conditions.push(Condition::equal(Quantity::Property(column), 1));
            }
        }
        Filter {
            classes: self.class.clone(),
            stable: (self.stable || self.unstable).then_some(self.stable),
            solids: self.solids.clone(),
            tilings: self.tilings.clone(),
            conditions,
        }
    }

    pub fn run(self, out: &mut Output) -> Result<()> {
        let run = Run::open(&self.run)?;
        let query = Query::new(&run, self.filter(), self.from.finder()?)?;
        let all = self.limit.unwrap_or(usize::MAX);
        if self.json {
            as_json(out, query.matches()?.take(all))
        } else if self.csv {
            as_csv(out, query.matches()?.take(all))
        } else {
            as_table(out, &query, self.limit.unwrap_or(TABLE_ROWS))
        }
    }
}

fn as_json<'a>(out: &mut Output, matches: impl Iterator<Item = Result<Match<'a>>>) -> Result<()> {
    let mut outcome = Ok(());
    let until_failure = matches.map_while(|pair| pair.map_err(|error| outcome = Err(error)).ok());
    output::json(out, &stream(until_failure))?;
    outcome
}

fn as_csv<'a>(out: &mut Output, matches: impl Iterator<Item = Result<Match<'a>>>) -> Result<()> {
    let mut csv = CsvWriter::new(out);
    csv.header(&Match::columns())?;
    for pair in matches {
        csv.write_inert(pair?.spelt()?.iter().map(|(_, value)| value))?;
    }
    csv.finish().map(drop)
}

fn as_table(out: &mut Output, query: &Query, limit: usize) -> Result<()> {
    let mut rows = vec![row(TABLE_COLUMNS.map(|(_, heading)| heading))];
    for pair in query.matches()?.take(limit) {
        let values: FxHashMap<&str, String> = pair?.spelt()?.into_iter().collect();
        rows.push(row(TABLE_COLUMNS.map(|(column, _)| &values[column])));
    }
    let shown = rows.len() - 1;
    let more = if shown < limit { 0 } else { query.count()?.saturating_sub(shown) };
    output::table(out, &rows)?;
    write!(out, "{}", counted(shown + more, "pair"))?;
    if more > 0 {
        write!(out, ", of which {more} are not shown; --limit, --csv or --json shows them")?;
    }
    Ok(writeln!(out)?)
}
