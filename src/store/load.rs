//! The one loader: it turns any table's rows into frames, and hands them out tiling by tiling.

use super::axes::PairPlace;
use super::csv::{CsvReader, CsvRow};
use super::frame::{PLACE, array, failed, frame_of, in_order, numbers, places_in, wholes};
use super::parquet::{self, ParquetFile};
use super::reading::{self, means_nothing};
use super::schema::{CLASS, Column, SOLID, STABLE, TILING, Table, Type};
use polars::prelude::{self as pl, *};
use polars_arrow::array::BooleanArray;
use rollatlas_core::error::{Error, Result, ensure, fault};
use rollatlas_core::roll::Class;
use std::path::{Path, PathBuf};

/// The column with each row's line in a CSV file, or its number in a Parquet file.
pub const LINE: &str = "line";
/// Rows of CSV that are loaded at a time.
const CHUNK: usize = 4_096;

enum Source {
    Csv(Box<CsvReader>),
    Parquet { file: Box<ParquetFile>, schema: ArrowSchema, next_group: usize, rows_read: u64 },
}

pub fn is_parquet(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "parquet")
}

/// Blames a row of a table's frame.
pub fn at_row(error: Error, path: &Path, frame: &DataFrame, row: usize) -> Error {
    let line = numbers(frame, LINE).value(row);
    match is_parquet(path) {
        true => parquet::damaged(error.cause()).at(format_args!("row {line}")).in_file(path),
        false => error.at(format_args!("line {line}")).in_file(path),
    }
}

/// Gives the place of a solid or a tiling, by its id.
pub trait Places: FnMut(Type, &str) -> Result<usize> {}
impl<F: FnMut(Type, &str) -> Result<usize>> Places for F {}

/// A value, or the number of the row that has none, with the cause.
type RowResult<T> = std::result::Result<T, (usize, Error)>;

fn read_each<'a, T>(
    fields: impl Iterator<Item = Option<&'a str>>,
    mut read: impl FnMut(&'a str) -> Result<T>,
) -> RowResult<Vec<Option<T>>> {
    fields
        .enumerate()
        .map(|(row, field)| field.map(&mut read).transpose().map_err(|error| (row, error)))
        .collect()
}

/// Reads texts by their column's type. Those that are `as_written` by the program need no new spelling.
fn read_column<'a>(
    column: &Column,
    fields: impl Iterator<Item = Option<&'a str>>,
    places: &mut impl Places,
    as_written: bool,
) -> RowResult<pl::Column> {
    let (name, kind) = (column.name.into(), column.kind);
    let fields = fields.map(|field| field.filter(|text| !(column.may_be_empty && means_nothing(text))));
    Ok(match kind {
        Type::Solid | Type::Tiling => {
            pl::Column::new(name, read_each(fields, |id| Ok(places(kind, id)? as u64))?)
        }
        Type::Class => pl::Column::new(name, read_each(fields, |text| Ok(reading::class(text)? as u64))?),
        Type::Count => pl::Column::new(name, read_each(fields, reading::count)?),
        Type::Truth => pl::Column::new(name, read_each(fields, reading::truth)?),
        Type::Real | Type::Share => pl::Column::new(name, read_each(fields, |text| kind.read_real(text))?),
        _ if as_written => StringChunked::from_iter_options(name, fields).into_column(),
        _ => pl::Column::new(name, read_each(fields, |text| kind.respell(text))?),
    })
}

pub struct Loader {
    path: PathBuf,
    source: Source,
    /// A frame has these columns. They are null where the file lacks one.
    columns: Vec<&'static Column>,
    /// Whether the file is known to be as the program wrote it.
    pub is_sealed: bool,
    /// The rows of a sealed CSV table are passed over if they have one of these classes.
    pub skipped: Vec<Class>,
}

impl Loader {
    /// Beside the `wanted` columns it reads those that tell a pair and its verdict.
    pub fn open(path: &Path, table: &'static Table, wanted: impl Fn(&Column) -> bool) -> Result<Loader> {
        let source = match is_parquet(path) {
            true => {
                let file = ParquetFile::open(path)?;
                Source::Parquet { schema: file.schema()?, file: file.into(), next_group: 0, rows_read: 0 }
            }
            false => Source::Csv(CsvReader::open(path, table)?.into()),
        };
        let is_read = |column: &&Column| wanted(column) || [SOLID, TILING, CLASS, STABLE].contains(column);
        Ok(Loader {
            path: path.into(),
            source,
            columns: table.columns.iter().filter(is_read).collect(),
            is_sealed: false,
            skipped: Vec::new(),
        })
    }

    /// The next rows; none at the end.
    pub fn chunk(&mut self, places: &mut impl Places) -> Result<DataFrame> {
        let path = &self.path;
        let blame = |frame: &DataFrame, column: &Column, hint: &str, (row, error): (usize, Error)| {
            match column.kind {
                Type::Solid | Type::Tiling => at_row(error, path, frame, row),
                _ => at_row(fault!("{} (column {}){hint}", error.cause(), column.heading), path, frame, row),
            }
        };
        let mut frame;
        match &mut self.source {
            Source::Csv(reader) => {
                let class_place = reader.place_of(&CLASS).filter(|_| self.is_sealed);
                let is_skipped = |row: &CsvRow| {
                    class_place.is_some_and(|place| {
                        self.skipped.iter().any(|class| class.name() == row.field(place))
                    })
                };
                let rows: Vec<CsvRow> = reader
                    .by_ref()
                    .filter(|row| !row.as_ref().is_ok_and(is_skipped))
                    .take(CHUNK)
                    .collect::<Result<_>>()?;
                frame = frame_of(vec![wholes(LINE, rows.iter().map(|row| row.line))]);
                for column in &self.columns {
                    let place = reader.place_of(column);
                    let fields = rows.iter().map(|row| place.map(|place| row.field(place)));
                    let values = read_column(column, fields, places, self.is_sealed)
                        .map_err(|bad| blame(&frame, column, &reader.hint(&rows[bad.0], column.kind), bad))?;
                    frame.with_column(values).map_err(failed)?;
                }
            }
            Source::Parquet { file, schema, next_group, rows_read } => {
                let height = file.rows_of(*next_group);
                frame = frame_of(vec![wholes(LINE, (*rows_read + 1..).take(height))]);
                for column in &self.columns {
                    let field = schema.get(column.heading).filter(|_| height > 0);
                    let series = field.map(|field| file.series(*next_group, field.clone())).transpose()?;
                    let values = match (series, column.kind) {
                        (Some(series), Type::Count) if series.dtype().is_integer() => {
                            series.cast(&DataType::UInt64).map_err(failed)?.into()
                        }
                        (Some(series), Type::Truth) if series.dtype().is_bool() => series.into(),
                        (series, _) => {
                            let texts = series
                                .as_ref()
                                .and_then(|series| series.try_str())
                                .map(|texts| texts.downcast_as_array());
                            let fields = (0..height).map(|row| {
                                texts.and_then(|texts| texts.get(row)).or(column.is_required.then_some(""))
                            });
                            read_column(column, fields, places, true)
                                .map_err(|bad| blame(&frame, column, "", bad))?
                        }
                    };
                    frame.with_column(values.with_name(column.name.into())).map_err(failed)?;
                }
                (*next_group, *rows_read) = (*next_group + 1, *rows_read + height as u64);
            }
        }
        self.complete(frame)
    }

    /// Adds the places, and leaves a stability only where it has a meaning.
    fn complete(&self, mut frame: DataFrame) -> Result<DataFrame> {
        let [solids, tilings] = [SOLID, TILING]
            .map(|column| self.columns.contains(&&column).then(|| numbers(&frame, column.name)));
        let place = |row| {
            let [solid, tiling] = [&solids, &tilings]
                .map(|places| places.as_ref().map_or(0, |places| places.value(row) as usize));
            PairPlace { tiling, solid }.key()
        };
        frame.with_column(wholes(PLACE, (0..frame.height()).map(place))).map_err(failed)?;
        if self.columns.contains(&&STABLE) {
            let classes = numbers(&frame, CLASS.name);
            let meant = |(row, stable): (usize, Option<bool>)| match Class::ALL[classes.value(row) as usize] {
                class if class < Class::Quasi => Ok(None),
                class if stable.is_none() => Err(at_row(
                    fault!("a {class} pair needs true or false under stable"),
                    &self.path,
                    &frame,
                    row,
                )),
                _ => Ok(stable),
            };
            let stable: Vec<_> = array::<BooleanArray>(&frame, STABLE.name)
                .iter()
                .enumerate()
                .map(meant)
                .collect::<Result<_>>()?;
            frame.with_column(pl::Column::new(STABLE.name.into(), stable)).map_err(failed)?;
        }
        Ok(frame)
    }

    /// All rows, in at least one frame.
    pub fn chunks(mut self, mut places: impl Places) -> impl Iterator<Item = Result<DataFrame>> {
        let mut has_ended = false;
        std::iter::from_fn(move || {
            let chunk = (!has_ended).then(|| self.chunk(&mut places))?;
            has_ended = !chunk.as_ref().is_ok_and(|chunk| chunk.height() > 0);
            Some(chunk)
        })
    }

    /// All rows, in the order of their places.
    pub fn whole(self, places: impl Places) -> Result<DataFrame> {
        gathered(self.chunks(places))
    }
}

/// The chunks as one frame, in the order of their places.
pub fn gathered(chunks: impl Iterator<Item = Result<DataFrame>>) -> Result<DataFrame> {
    let mut whole = DataFrame::empty();
    for chunk in chunks {
        whole.vstack_mut_owned(chunk?).map_err(failed)?;
    }
    in_order(whole)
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
