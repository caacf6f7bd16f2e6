//! Polars's frames as this layer uses them.
//!
//! A frame of a table has its columns under their names, and [`PLACE`]. Every whole number is a `u64`.

use super::axes::{Axes, PairPlace};
use super::schema::{CLASS, Column, STABLE, Type};
use polars::prelude::{self as pl, *};
use polars_arrow::array::{BooleanArray, Float64Array, UInt64Array, Utf8ViewArray};
use rollatlas_core::error::{Error, Result, fault};
use rollatlas_core::roll::{Class, Verdict};
use std::borrow::Cow;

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

pub fn wholes(name: &str, numbers: impl IntoIterator<Item = u64>) -> pl::Column {
    UInt64Chunked::from_vec(name.into(), numbers.into_iter().collect()).into_column()
}

/// The columns must be equally long, and differ in name.
pub fn frame_of(columns: Vec<pl::Column>) -> DataFrame {
    DataFrame::new(columns).expect("the columns fit together")
}

/// Sorts by place. Rows of one place keep their order.
pub fn in_order(frame: DataFrame) -> Result<DataFrame> {
    if places_in(&frame).is_sorted() {
        return Ok(frame);
    }
    frame.sort([PLACE], SortMultipleOptions::new().with_maintain_order(true)).map_err(failed)
}

/// A column as one array, which gives its values much sooner than a frame does.
pub fn array<A: Clone + 'static>(frame: &DataFrame, name: &str) -> A {
    let series = frame[name].as_materialized_series().rechunk();
    series.chunks()[0].as_any().downcast_ref::<A>().expect("the column was made with this type").clone()
}

pub fn numbers(frame: &DataFrame, name: &str) -> UInt64Array {
    array(frame, name)
}

pub fn places_in(frame: &DataFrame) -> impl Iterator<Item = PairPlace> + use<> {
    numbers(frame, PLACE).values().clone().into_iter().map(PairPlace::of_key)
}

/// The place and verdict in each row.
pub fn pairs_in(frame: &DataFrame) -> Vec<(PairPlace, Verdict)> {
    let (classes, stable) = (numbers(frame, CLASS.name), array::<BooleanArray>(frame, STABLE.name));
    let verdict = |(&class, stable)| Verdict::new(Class::ALL[class as usize], stable == Some(true));
    places_in(frame).zip(classes.values_iter().zip(&stable).map(verdict)).collect()
}

/// Some rows of a column, and an empty value in the place of a row that is not given.
pub fn gather(frame: &DataFrame, name: &str, rows: &[Option<usize>]) -> pl::Column {
    fn of<T: PolarsPhysicalType<Array: for<'a> ArrayFromIter<Option<T::Physical<'a>>>>>(
        frame: &DataFrame,
        name: &str,
        rows: &[Option<usize>],
    ) -> pl::Column {
        let values: T::Array = array(frame, name);
        let chosen: T::Array = rows.iter().map(|row| values.get((*row)?)).collect_arr();
        ChunkedArray::<T>::with_chunk(name.into(), chosen).into_column()
    }
    match frame[name].dtype() {
        DataType::String => of::<StringType>(frame, name, rows),
        DataType::Boolean => of::<BooleanType>(frame, name, rows),
        DataType::Float64 => of::<Float64Type>(frame, name, rows),
        _ => of::<UInt64Type>(frame, name, rows),
    }
}

/// A column's values as the run's tables spell them.
pub fn spelt<'a>(frame: &DataFrame, column: &Column, axes: &'a Axes) -> Vec<Option<Cow<'a, str>>> {
    let name = column.name;
    let spell = |&number: &u64| match column.kind {
        Type::Solid => axes.solids[number as usize].into(),
        Type::Tiling => axes.tilings[number as usize].into(),
        Type::Class => Class::ALL[number as usize].name().into(),
        _ => number.to_string().into(),
    };
    match frame[name].dtype() {
        _ if frame[name].null_count() == frame.height() => vec![None; frame.height()],
        DataType::String => {
            array::<Utf8ViewArray>(frame, name).iter().map(|text| Some(text?.to_owned().into())).collect()
        }
        DataType::Boolean => {
            array::<BooleanArray>(frame, name).iter().map(|holds| Some(holds?.to_string().into())).collect()
        }
        DataType::Float64 => {
            array::<Float64Array>(frame, name).iter().map(|real| Some(real?.to_string().into())).collect()
        }
        _ => numbers(frame, name).iter().map(|number| number.map(spell)).collect(),
    }
}

/// Calls `each` with the spelt values of these columns, row by row.
pub fn for_each_row<'c>(
    frame: &DataFrame,
    columns: impl IntoIterator<Item = &'c Column>,
    axes: &Axes,
    mut each: impl FnMut(&[Option<&str>]) -> Result<()>,
) -> Result<()> {
    let texts = Vec::from_iter(columns.into_iter().map(|column| spelt(frame, column, axes)));
    let mut values = Vec::new();
    (0..frame.height()).try_for_each(|row| {
        values.clear();
        values.extend(texts.iter().map(|column| column[row].as_deref()));
        each(&values)
    })
}
