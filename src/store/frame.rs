//! Into polars's frames and out of them, value by value.
//!
//! A frame of a table has its columns under their names, and [`PLACE`]. Every whole number is a `u64`.

use super::axes::{Axes, PairPlace};
use super::schema::{CLASS, Column, SOLID, STABLE, TILING, Type};
use super::value::{Shown, Value};
use polars::prelude::{self as pl, *};
use polars_arrow::array::{BooleanArray, PrimitiveArray, StaticArray, Utf8ViewArray};
use rollatlas_core::error::{Error, Result, fault};
use rollatlas_core::roll::{Class, Verdict};
use serde::de::DeserializeOwned;

/// The [`key`](PairPlace::key) of a row's solid and tiling, with 0 for one that the table lacks.
pub const PLACE: &str = "place";

pub fn failed(error: PolarsError) -> Error {
    match error {
        PolarsError::IO { error, .. } => std::io::Error::new(error.kind(), error.to_string()).into(),
        _ => fault!(Defect: "polars failed: {error}"),
    }
}

pub fn collect(plan: LazyFrame) -> Result<DataFrame> {
    plan.collect().map_err(failed)
}

pub fn wholes(name: &str, numbers: impl Iterator<Item = u64>) -> pl::Column {
    UInt64Chunked::from_vec(name.into(), numbers.collect()).into_column()
}

/// Of columns that this layer has made, which are equally long and differ in name.
pub fn frame_of(columns: Vec<pl::Column>) -> DataFrame {
    DataFrame::new(columns).expect("the columns fit together")
}

/// Rows of one place keep their order.
pub fn in_order(frame: DataFrame) -> Result<DataFrame> {
    if places_in(&frame).is_sorted() {
        return Ok(frame);
    }
    collect(frame.lazy().sort([PLACE], SortMultipleOptions::new().with_maintain_order(true)))
}

/// The columns of `pairs.csv` that tell a pair and its verdict.
pub fn of_pairs(pairs: &[(PairPlace, Verdict)]) -> DataFrame {
    let stable = pairs.iter().map(|(_, verdict)| verdict.stable());
    frame_of(vec![
        wholes(PLACE, pairs.iter().map(|(place, _)| place.key())),
        wholes(SOLID.name, pairs.iter().map(|(place, _)| place.solid as u64)),
        wholes(TILING.name, pairs.iter().map(|(place, _)| place.tiling as u64)),
        wholes(CLASS.name, pairs.iter().map(|(_, verdict)| verdict.class() as u64)),
        BooleanChunked::from_iter_options(STABLE.name.into(), stable).into_column(),
    ])
}

/// A column that is being filled.
pub enum Filling {
    Truths(Vec<Option<bool>>),
    Wholes(Vec<Option<u64>>),
    Reals(Vec<Option<f64>>),
    Texts(Vec<Option<String>>),
}

impl Filling {
    pub fn new(kind: Type) -> Filling {
        match kind {
            Type::Truth => Filling::Truths(Vec::new()),
            Type::Real | Type::Share => Filling::Reals(Vec::new()),
            _ if kind.is_text() => Filling::Texts(Vec::new()),
            _ => Filling::Wholes(Vec::new()),
        }
    }

    pub fn push(&mut self, value: Value) {
        match (self, value) {
            (Filling::Truths(all), Value::Truth(holds)) => all.push(Some(holds)),
            (Filling::Truths(all), _) => all.push(None),
            (Filling::Wholes(all), value) => all.push(value.whole()),
            (Filling::Reals(all), Value::Real(number)) => all.push(Some(number)),
            (Filling::Reals(all), _) => all.push(None),
            (Filling::Texts(all), Value::Text(text)) => all.push(Some(text.into_owned())),
            (Filling::Texts(all), _) => all.push(None),
        }
    }

    pub fn finish(self, name: &str) -> pl::Column {
        let name = name.into();
        match self {
            Filling::Truths(all) => BooleanChunked::from_iter_options(name, all.into_iter()).into_column(),
            Filling::Wholes(all) => UInt64Chunked::from_iter_options(name, all.into_iter()).into_column(),
            Filling::Reals(all) => Float64Chunked::from_iter_options(name, all.into_iter()).into_column(),
            Filling::Texts(all) => StringChunked::from_iter_options(name, all.into_iter()).into_column(),
        }
    }
}

/// A column that is being read. Polars's own access to single values is too slow, being unoptimised.
pub enum Entries {
    Truths(BooleanArray),
    Wholes(PrimitiveArray<u64>),
    Reals(PrimitiveArray<f64>),
    Texts(Utf8ViewArray),
}

impl Entries {
    pub fn new(frame: &DataFrame, name: &str) -> PolarsResult<Entries> {
        let column = frame.column(name)?.rechunk();
        // The decoder does not notice if damage has shortened a column.
        if column.len() != frame.height() {
            return Err(PolarsError::ShapeMismatch("its columns differ in length".into()));
        }
        Ok(match column.dtype() {
            DataType::Boolean => Entries::Truths(column.bool()?.downcast_as_array().clone()),
            DataType::Float64 => Entries::Reals(column.f64()?.downcast_as_array().clone()),
            DataType::String => Entries::Texts(column.str()?.downcast_as_array().clone()),
            DataType::UInt32 => Entries::Wholes(column.u32()?.iter().map(|own| own.map(u64::from)).collect()),
            _ => Entries::Wholes(column.u64()?.downcast_as_array().clone()),
        })
    }

    /// In a frame that this layer has made.
    pub fn of(frame: &DataFrame, name: &str) -> Entries {
        Entries::new(frame, name).expect("the frame was made with this column")
    }

    #[inline]
    pub fn get(&self, row: usize) -> Value<'_> {
        let value = match self {
            Entries::Truths(all) => all.get(row).map(Value::Truth),
            Entries::Wholes(all) => all.get(row).map(Value::Whole),
            Entries::Reals(all) => all.get(row).map(Value::Real),
            Entries::Texts(all) => all.get(row).map(|text| Value::Text(text.into())),
        };
        value.unwrap_or(Value::Empty)
    }

    pub fn whole(&self, row: usize) -> u64 {
        self.get(row).whole().unwrap_or(0)
    }

    pub fn class(&self, row: usize) -> Option<Class> {
        self.get(row).whole().map(|place| Class::ALL[place as usize])
    }

    /// With this as the column `class`.
    pub fn verdict(&self, stable: &Entries, row: usize) -> Option<Verdict> {
        Some(Verdict::new(self.class(row)?, stable.get(row) == Value::Truth(true)))
    }
}

pub fn places_in(frame: &DataFrame) -> impl Iterator<Item = PairPlace> + use<> {
    let keys = Entries::of(frame, PLACE);
    (0..frame.height()).map(move |row| PairPlace::of_key(keys.whole(row)))
}

/// The place and verdict in each row.
pub fn pairs_in(frame: &DataFrame) -> impl Iterator<Item = (PairPlace, Verdict)> + use<> {
    let [class, stable] = [CLASS.name, STABLE.name].map(|name| Entries::of(frame, name));
    places_in(frame).enumerate().filter_map(move |(row, place)| Some((place, class.verdict(&stable, row)?)))
}

/// Some columns of a frame, row by row.
pub struct Rows<'a> {
    columns: Vec<(&'a Column, Entries)>,
    axes: &'a Axes,
}

impl<'a> Rows<'a> {
    pub fn new(frame: &DataFrame, columns: impl IntoIterator<Item = &'a Column>, axes: &'a Axes) -> Rows<'a> {
        Rows { columns: columns.into_iter().map(|own| (own, Entries::of(frame, own.name))).collect(), axes }
    }

    pub fn shown(&self, row: usize) -> impl Iterator<Item = Shown<'_>> {
        let axes = self.axes;
        self.columns.iter().map(move |(own, entries)| Shown { value: entries.get(row), kind: own.kind, axes })
    }

    /// A row as a type whose fields are among the headings.
    pub fn parse<T: DeserializeOwned>(&self, row: usize) -> Result<T> {
        let headings = self.columns.iter().map(|(column, _)| column.heading.to_owned());
        let object = headings.zip(self.shown(row).map(|shown| serde_json::json!(shown))).collect();
        Ok(serde_json::from_value(serde_json::Value::Object(object))?)
    }
}
