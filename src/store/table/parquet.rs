//! Rows as polars' frames, and the reading of Parquet.

use super::assemble::assemble;
use super::columns::{Columns, Dictionary, Values};
use super::row::Row;
use super::value::Value;
use polars::prelude::{
    BooleanChunked, Column, DataFrame, DataType, Float64Chunked, Int64Chunked, IntoColumn, NewChunkedArray,
    ParallelStrategy, ParquetReader, PolarsDataType, PolarsError, PolarsResult, SerReader, StringChunked,
    StringType, UInt32Chunked, UInt64Chunked,
};
use rollatlas_core::error::{Error, Locate, Result, fault};
use std::marker::PhantomData;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Rows that are decoded at a time.
const SLICE: usize = 250_000;

pub fn failed(error: PolarsError) -> Error {
    match error {
        PolarsError::IO { error, .. } => std::io::Error::new(error.kind(), error.to_string()).into(),
        _ => fault!(Defect: "polars failed: {error}"),
    }
}

impl Values<Dictionary> {
    fn into_column(self, name: &str) -> Column {
        let name = name.into();
        match self {
            Values::Bool(values) => BooleanChunked::from_iter_options(name, values.into_iter()).into_column(),
            Values::U32(values) => UInt32Chunked::from_iter_options(name, values.into_iter()).into_column(),
            Values::U64(values) => UInt64Chunked::from_iter_options(name, values.into_iter()).into_column(),
            Values::I64(values) => Int64Chunked::from_iter_options(name, values.into_iter()).into_column(),
            Values::F64(values) => Float64Chunked::from_iter_options(name, values.into_iter()).into_column(),
            Values::Text(texts) => StringChunked::from_iter_options(name, texts.iter()).into_column(),
        }
    }
}

type Texts = <StringType as PolarsDataType>::Array;

impl Values<Texts> {
    fn of(column: &Column) -> PolarsResult<Self> {
        Ok(match column.dtype() {
            DataType::Boolean => Values::Bool(column.bool()?.iter().collect()),
            DataType::UInt32 => Values::U32(column.u32()?.iter().collect()),
            DataType::UInt64 => Values::U64(column.u64()?.iter().collect()),
            DataType::Int64 => Values::I64(column.i64()?.iter().collect()),
            DataType::Float64 => Values::F64(column.f64()?.iter().collect()),
            _ => Values::Text(column.str()?.rechunk().downcast_as_array().clone()),
        })
    }

    fn len(&self) -> usize {
        match self {
            Values::Bool(values) => values.len(),
            Values::U32(values) => values.len(),
            Values::U64(values) => values.len(),
            Values::I64(values) => values.len(),
            Values::F64(values) => values.len(),
            Values::Text(texts) => texts.len(),
        }
    }

    fn get(&self, row: usize) -> Value<'_> {
        let value = match self {
            Values::Bool(values) => values[row].map(Value::Bool),
            Values::U32(values) => values[row].map(Value::U32),
            Values::U64(values) => values[row].map(Value::U64),
            Values::I64(values) => values[row].map(Value::I64),
            Values::F64(values) => values[row].map(Value::F64),
            Values::Text(texts) => texts.get(row).map(Value::Text),
        };
        value.unwrap_or(Value::Empty)
    }
}

/// The frame with these rows, of which there are `count`.
pub fn frame<'a, R: Row>(rows: impl IntoIterator<Item = R::Of<'a>>, count: usize) -> Result<DataFrame> {
    let Columns(columns) = Columns::of::<R>(rows, count)?;
    DataFrame::new(columns.into_iter().map(|(name, values)| values.into_column(name)).collect())
        .map_err(failed)
}

/// The rows of a frame.
pub struct FrameRows<R> {
    names: Vec<&'static str>,
    /// `None` for a column that the frame lacks.
    columns: Vec<Option<Values<Texts>>>,
    pub count: usize,
    row: PhantomData<fn() -> R>,
}

impl<R: Row> FrameRows<R> {
    pub fn new(frame: &DataFrame) -> PolarsResult<FrameRows<R>> {
        let names = R::columns();
        let mut columns = Vec::new();
        for name in &names {
            let values = frame.column(name).ok().map(Values::of).transpose()?;
            // The decoder does not notice if damage has shortened a column.
            if values.as_ref().is_some_and(|values| values.len() != frame.height()) {
                return Err(PolarsError::ShapeMismatch("its columns differ in length".into()));
            }
            columns.push(values);
        }
        Ok(FrameRows { names, columns, count: frame.height(), row: PhantomData })
    }

    /// One column, as the value in each row.
    pub fn column<'a>(&'a self, name: &str) -> Option<impl Fn(usize) -> Value<'a>> {
        let values = self.columns[self.names.iter().position(|&own| own == name)?].as_ref()?;
        Some(move |row| values.get(row))
    }

    pub fn get(&self, row: usize) -> Result<R::Of<'_>> {
        let values =
            self.columns.iter().map(|column| column.as_ref().map_or(Value::Absent, |own| own.get(row)));
        assemble(&self.names, values)
    }
}

/// A damaged file can make the decoder panic, on this thread or one of polars' own. While any
/// file is decoded a panic prints nothing, and it ends as an error.
fn decode<T>(work: impl FnOnce() -> PolarsResult<T>) -> Result<T> {
    static DECODING: AtomicUsize = AtomicUsize::new(0);
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if DECODING.load(Ordering::SeqCst) == 0 {
                print(panic);
            }
        }));
    });
    DECODING.fetch_add(1, Ordering::SeqCst);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    DECODING.fetch_sub(1, Ordering::SeqCst);
    match outcome {
        Ok(Ok(decoded)) => Ok(decoded),
        Ok(Err(error)) => Err(fault!(Damaged: "the file is damaged: {error}")),
        Err(_) => Err(fault!(Damaged: "the file is damaged: it cannot be decoded")),
    }
}

/// Reads a Parquet file of any size, row by row.
pub struct RowReader<R> {
    path: PathBuf,
    columns: Vec<String>,
    slice: FrameRows<R>,
    /// The rows before the slice, and those of it that have been read.
    before: usize,
    read: usize,
}

impl<R: Row> RowReader<R> {
    /// Only `columns` are decoded, and the file must have them. The others count as absent.
    pub fn open(path: &Path, columns: &[&str]) -> Result<RowReader<R>> {
        let columns: Vec<String> = columns.iter().map(|&name| name.into()).collect();
        let slice = RowReader::slice(path, &columns, 0)?;
        Ok(RowReader { path: path.to_owned(), columns, slice, before: 0, read: 0 })
    }

    fn slice(path: &Path, columns: &[String], first: usize) -> Result<FrameRows<R>> {
        let reader = ParquetReader::new(rollatlas_core::input::open(path)?)
            .read_parallel(ParallelStrategy::None)
            .with_columns(Some(columns.to_vec()))
            .with_slice(Some((first, SLICE)));
        decode(|| FrameRows::new(&reader.finish()?)).in_file(path)
    }

    /// All of the file, if it is decoded at once.
    pub fn whole(&self) -> Option<&FrameRows<R>> {
        (self.before == 0 && self.slice.count < SLICE).then_some(&self.slice)
    }

    /// Blames the row that was read last. Only the program writes these files, so any fault is damage.
    pub fn locate(&self, error: Error) -> Error {
        let error = fault!(Damaged: "the file is damaged or of another run: {}", error.cause());
        error.at(format_args!("row {}", self.before + self.read)).in_file(&self.path)
    }

    pub fn next(&mut self) -> Result<Option<R::Of<'_>>> {
        if self.read == SLICE {
            self.before += SLICE;
            self.read = 0;
            // One slice is in memory at a time.
            self.slice.columns.clear();
            self.slice.count = 0;
            self.slice = RowReader::slice(&self.path, &self.columns, self.before)?;
        }
        if self.read == self.slice.count {
            return Ok(None);
        }
        self.read += 1;
        self.slice.get(self.read - 1).map(Some).map_err(|error| self.locate(error))
    }
}
