//! Turns rows into columns.

use super::flatten::flatten;
use super::row::Row;
use super::value::Value;
use polars::prelude::PolarsResult;
use polars_arrow::array::{Array, BooleanArray, DictionaryArray, PrimitiveArray, Utf8ViewArray};
use polars_arrow::datatypes::{ArrowDataType, ArrowSchema, Field};
use rollatlas_core::error::Result;
use rustc_hash::FxHashMap;

/// A column of text, in which each distinct text is numbered. Most columns have few, and Parquet stores them so.
#[derive(Default)]
pub struct Dictionary {
    numbers: FxHashMap<Box<str>, u32>,
    texts: Vec<Box<str>>,
    rows: Vec<Option<u32>>,
}

impl Dictionary {
    fn push(&mut self, text: &str) {
        let above = self.rows.last().copied().flatten().filter(|&above| *self.texts[above as usize] == *text);
        let number = above.or_else(|| self.numbers.get(text).copied()).unwrap_or_else(|| {
            let number = self.texts.len() as u32;
            self.numbers.insert(text.into(), number);
            self.texts.push(text.into());
            number
        });
        self.rows.push(Some(number));
    }

    pub fn iter(&self) -> impl Iterator<Item = Option<&str>> {
        self.rows.iter().map(|number| number.map(|number| &*self.texts[number as usize]))
    }
}

/// One column's values, where text is held as `T`.
pub enum Values<T> {
    Bool(Vec<Option<bool>>),
    U32(Vec<Option<u32>>),
    U64(Vec<Option<u64>>),
    I64(Vec<Option<i64>>),
    F64(Vec<Option<f64>>),
    Text(T),
}

impl Values<Dictionary> {
    fn like(example: Value, rows: usize) -> Self {
        match example {
            Value::Bool(_) => Values::Bool(Vec::with_capacity(rows)),
            Value::U32(_) => Values::U32(Vec::with_capacity(rows)),
            Value::U64(_) => Values::U64(Vec::with_capacity(rows)),
            Value::I64(_) => Values::I64(Vec::with_capacity(rows)),
            Value::F64(_) => Values::F64(Vec::with_capacity(rows)),
            Value::Text(_) | Value::Empty | Value::Absent => {
                Values::Text(Dictionary { rows: Vec::with_capacity(rows), ..Dictionary::default() })
            }
        }
    }

    /// A field has one type, so a value that is not of the column's type is `Empty`.
    fn push(&mut self, value: Value) {
        match (self, value) {
            (Values::Text(texts), Value::Text(text)) => texts.push(text),
            (Values::Bool(values), Value::Bool(value)) => values.push(Some(value)),
            (Values::U32(values), Value::U32(value)) => values.push(Some(value)),
            (Values::U64(values), Value::U64(value)) => values.push(Some(value)),
            (Values::I64(values), Value::I64(value)) => values.push(Some(value)),
            (Values::F64(values), Value::F64(value)) => values.push(Some(value)),
            (Values::Text(texts), _) => texts.rows.push(None),
            (Values::Bool(values), _) => values.push(None),
            (Values::U32(values), _) => values.push(None),
            (Values::U64(values), _) => values.push(None),
            (Values::I64(values), _) => values.push(None),
            (Values::F64(values), _) => values.push(None),
        }
    }

    /// The type that readers see.
    fn data_type(&self) -> ArrowDataType {
        match self {
            Values::Bool(_) => ArrowDataType::Boolean,
            Values::U32(_) => ArrowDataType::UInt32,
            Values::U64(_) => ArrowDataType::UInt64,
            Values::I64(_) => ArrowDataType::Int64,
            Values::F64(_) => ArrowDataType::Float64,
            Values::Text(_) => ArrowDataType::Utf8View,
        }
    }

    pub fn into_array(self) -> PolarsResult<Box<dyn Array>> {
        Ok(match self {
            Values::Bool(values) => BooleanArray::from_trusted_len_iter(values.into_iter()).boxed(),
            Values::U32(values) => PrimitiveArray::from_trusted_len_iter(values.into_iter()).boxed(),
            Values::U64(values) => PrimitiveArray::from_trusted_len_iter(values.into_iter()).boxed(),
            Values::I64(values) => PrimitiveArray::from_trusted_len_iter(values.into_iter()).boxed(),
            Values::F64(values) => PrimitiveArray::from_trusted_len_iter(values.into_iter()).boxed(),
            Values::Text(Dictionary { texts, rows, .. }) => {
                let numbers = PrimitiveArray::from_trusted_len_iter(rows.into_iter());
                DictionaryArray::try_from_keys(numbers, Utf8ViewArray::from_slice_values(texts).boxed())?
                    .boxed()
            }
        })
    }
}

/// Named columns of equal length.
pub struct Columns(pub Vec<(&'static str, Values<Dictionary>)>);

impl Columns {
    /// The columns of these rows, of which there are `count`.
    pub fn of<'a, R: Row>(rows: impl IntoIterator<Item = R::Of<'a>>, count: usize) -> Result<Columns> {
        let mut columns = Vec::new();
        R::describe(|name, example| columns.push((name, Values::like(example, count))));
        for row in rows {
            let mut place = 0;
            flatten(&row, |_, value| {
                columns[place].1.push(value);
                place += 1;
            })?;
        }
        Ok(Columns(columns))
    }

    pub fn schema(&self) -> ArrowSchema {
        self.0.iter().map(|(name, values)| Field::new((*name).into(), values.data_type(), true)).collect()
    }
}
