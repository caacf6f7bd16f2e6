//! The one loader: it turns any table's rows into frames, and hands them out tiling by tiling.

use super::axes::PairPlace;
use super::csv::CsvReader;
use super::frame::{Entries, Filling, PLACE, failed, frame_of, in_order, places_in, wholes};
use super::parquet;
use super::schema::{CLASS, Column, SOLID, STABLE, TILING, Table, Type};
use super::value::{Value, means_nothing};
use polars::prelude::DataFrame;
use rollatlas_core::error::{Error, Result, ensure, fault};
use rollatlas_core::roll::Class;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// The column with each row's line in a CSV file, or its number in a Parquet file.
const LINE: &str = "line";
/// Rows that are loaded, and rows of Parquet that are decoded, at a time.
const CHUNK: usize = 4_096;
const SLICE: usize = 250_000;

enum Source {
    Csv(Box<CsvReader>),
    /// A slice of the file, the rows that it holds, and the number of the file's rows that have been read.
    Parquet(Vec<Entries>, Range<usize>, usize),
}

/// Blames a row of a table.
pub fn at_line(error: Error, path: &Path, line: u64) -> Error {
    match path.extension().is_some_and(|extension| extension == "parquet") {
        true => parquet::damaged(error.cause()).at(format_args!("row {line}")).in_file(path),
        false => error.at(format_args!("line {line}")).in_file(path),
    }
}

/// The same for a row of its frame.
pub fn at_row(error: Error, path: &Path, frame: &DataFrame, row: usize) -> Error {
    at_line(error, path, Entries::of(frame, LINE).whole(row))
}

/// Gives the place of a solid or a tiling, by its id.
pub trait Places: FnMut(Type, &str) -> Result<usize> {}
impl<F: FnMut(Type, &str) -> Result<usize>> Places for F {}

pub struct Loader {
    path: PathBuf,
    table: &'static Table,
    source: Source,
    /// The numbers of the columns that are read, each with whether the frames have it.
    read: Vec<(usize, bool)>,
}

impl Loader {
    /// The frames have the `kept` columns, which are null where the file lacks one. Only with
    /// `reads_all` are the other columns read too, to be sure that they can be.
    pub fn open(
        path: &Path,
        table: &'static Table,
        kept: impl Fn(&Column) -> bool,
        reads_all: bool,
    ) -> Result<Loader> {
        let source = match table.file.ends_with(".parquet") {
            true => Source::Parquet(Vec::new(), 0..0, 0),
            false => Source::Csv(Box::new(CsvReader::open(path, table)?)),
        };
        let is_read = |column: &Column| reads_all || kept(column) || [SOLID, TILING, CLASS].contains(column);
        let read = table.columns.iter().enumerate().filter(|(_, column)| is_read(column));
        Ok(Loader { path: path.into(), table, source, read: read.map(|(i, own)| (i, kept(own))).collect() })
    }

    /// Moves to the next row, and gives its line.
    fn advance(&mut self) -> Result<Option<u64>> {
        match &mut self.source {
            Source::Csv(reader) => Ok(reader.advance()?.then(|| reader.line())),
            Source::Parquet(columns, rows, read) => {
                if *read == rows.end && *read % SLICE == 0 {
                    columns.clear();
                    let length;
                    (*columns, length) =
                        parquet::read(&self.path, &self.table.headings(), *read..*read + SLICE)?;
                    *rows = *read..*read + length;
                }
                let has_more = *read < rows.end;
                *read += usize::from(has_more);
                Ok(has_more.then_some(*read as u64))
            }
        }
    }

    fn value(&self, number: usize, places: &mut impl Places) -> Result<Value<'_>> {
        let column = &self.table.columns[number];
        let text = match &self.source {
            Source::Csv(reader) => match reader.field(number) {
                Some(text) if !(column.may_be_empty && means_nothing(text)) => text,
                _ => return Ok(Value::Empty),
            },
            Source::Parquet(columns, rows, read) => match columns[number].get(read - 1 - rows.start) {
                Value::Text(std::borrow::Cow::Borrowed(text)) => text,
                Value::Whole(number) if column.kind == Type::Count => return Ok(Value::Whole(number)),
                _ => return Err(fault!("{} has no value of its type", column.heading)),
            },
        };
        if matches!(column.kind, Type::Solid | Type::Tiling) {
            return Ok(Value::Whole(places(column.kind, text)? as u64));
        }
        column.kind.read(text).map_err(|error| {
            let hint = if let Source::Csv(reader) = &self.source { &reader.hint(column.kind) } else { "" };
            fault!("{} (column {}){hint}", error.cause(), column.heading)
        })
    }

    fn push_row(&self, fillings: &mut [Filling], places: &mut impl Places) -> Result<PairPlace> {
        let mut place = PairPlace::default();
        let mut class = Class::Incompatible;
        for (&(number, is_kept), filling) in self.read.iter().zip(fillings) {
            let mut value = self.value(number, places)?;
            let column = &self.table.columns[number];
            match (column.kind, &value) {
                (Type::Solid, &Value::Whole(solid)) => place.solid = solid as usize,
                (_, &Value::Whole(tiling)) if column.name == TILING.name => place.tiling = tiling as usize,
                (Type::Class, &Value::Whole(number)) => class = Class::ALL[number as usize],
                _ if column.name != STABLE.name => {}
                // Below quasi it means nothing, and is ignored.
                _ if class < Class::Quasi => value = Value::Empty,
                (_, Value::Empty) => return Err(fault!("a {class} pair needs true or false under stable")),
                _ => {}
            }
            if is_kept {
                filling.push(value);
            }
        }
        Ok(place)
    }

    /// The next rows; none at the end.
    pub fn chunk(&mut self, places: &mut impl Places) -> Result<DataFrame> {
        let columns = self.table.columns;
        let mut fillings: Vec<Filling> =
            self.read.iter().map(|&(number, _)| Filling::new(columns[number].kind)).collect();
        let (mut keys, mut lines) = (Vec::new(), Vec::new());
        while keys.len() < CHUNK
            && let Some(line) = self.advance()?
        {
            let place =
                self.push_row(&mut fillings, places).map_err(|error| at_line(error, &self.path, line))?;
            keys.push(place.key());
            lines.push(line);
        }
        let kept = self.read.iter().zip(fillings).filter(|((_, is_kept), _)| *is_kept);
        let mut frame = vec![wholes(PLACE, keys.into_iter()), wholes(LINE, lines.into_iter())];
        frame.extend(kept.map(|(&(number, _), filling)| filling.finish(columns[number].name)));
        Ok(frame_of(frame))
    }

    /// All rows, in the order of their places.
    pub fn whole(mut self, places: &mut impl Places) -> Result<DataFrame> {
        let mut whole = self.chunk(places)?;
        loop {
            match self.chunk(places)? {
                chunk if chunk.height() == 0 => return in_order(whole),
                chunk => drop(whole.vstack_mut_owned(chunk).map_err(failed)?),
            }
        }
    }
}

pub type Chunks<'a> = Box<dyn Iterator<Item = Result<DataFrame>> + Send + 'a>;

/// Hands out the rows of a table that is in the order of its tilings.
pub struct Cursor<'a> {
    chunks: Chunks<'a>,
    /// The rows that have been loaded and not handed out.
    ahead: DataFrame,
    /// The tiling of the last row that was loaded.
    last: usize,
}

impl<'a> Cursor<'a> {
    /// There must be a chunk, even if it has no rows.
    pub fn new(chunks: impl Iterator<Item = Result<DataFrame>> + Send + 'a) -> Cursor<'a> {
        Cursor { chunks: Box::new(chunks), ahead: DataFrame::empty(), last: 0 }
    }

    /// The rows that are left of the tilings before `end`.
    pub fn until(&mut self, end: usize) -> Result<DataFrame> {
        while (self.last < end || self.ahead.width() == 0)
            && let Some(chunk) = self.chunks.next().transpose()?
        {
            for PairPlace { tiling, .. } in places_in(&chunk) {
                ensure!(tiling >= self.last, Damaged: "a table's rows are out of order");
                self.last = tiling;
            }
            self.ahead.vstack_mut_owned(chunk).map_err(failed)?;
        }
        let count = places_in(&self.ahead).take_while(|place| place.tiling < end).count();
        let (mut rows, rest) = self.ahead.split_at(count as i64);
        self.ahead = rest;
        rows.as_single_chunk();
        Ok(rows)
    }
}
