//! Writes Parquet, a row group at a time. Groups are encoded apart from their file, so on any thread.

use super::frame::failed;
use super::record::Record;
use super::schema::{COMPONENTS, PAIRS, Table};
use indexmap::IndexSet;
use polars::prelude::PolarsResult;
use polars_arrow::array::{Array, BooleanArray, DictionaryArray, PrimitiveArray, Utf8ViewArray};
use polars_arrow::datatypes::{ArrowDataType, ArrowSchema, Field};
use polars_io::parquet::write::get_column_write_options;
use polars_parquet::write::{fallible_streaming_iterator::convert, *};
use rollatlas_core::error::Result;
use rollatlas_core::roll::{Class, Verdict};
use rustc_hash::FxBuildHasher;
use std::fmt::Display;
use std::fs::File;
use std::hash::Hash;
use std::io::BufWriter;

fn options() -> WriteOptions {
    WriteOptions {
        statistics: StatisticsOptions::empty(),
        version: Version::V1,
        compression: CompressionOptions::Zstd(None),
        data_page_size: None,
    }
}

/// A column of text. Most have few distinct values, so each is spelt and stored once.
fn texts<T: Display + Hash + Eq>(values: impl Iterator<Item = T>) -> PolarsResult<Box<dyn Array>> {
    let mut distinct = IndexSet::<T, FxBuildHasher>::default();
    let mut number_of = |value| match distinct.last() {
        Some(last) if *last == value => distinct.len() - 1,
        _ => distinct.insert_full(value).0,
    };
    let numbers = values.map(|value| number_of(value) as u32).collect();
    listed(numbers, &Vec::from_iter(distinct.iter().map(T::to_string)))
}

/// The same, from each value's place in a list.
fn listed(places: Vec<u32>, texts: &[impl AsRef<str>]) -> PolarsResult<Box<dyn Array>> {
    let (places, texts) = (PrimitiveArray::from_vec(places), Utf8ViewArray::from_slice_values(texts));
    Ok(DictionaryArray::try_from_keys(places, texts.boxed())?.boxed())
}

fn numbers(values: impl Iterator<Item = u32>) -> PolarsResult<Box<dyn Array>> {
    Ok(PrimitiveArray::from_vec(values.collect()).boxed())
}

pub struct RowGroup {
    schema: ArrowSchema,
    /// The compressed pages of each column; no columns if there are no rows.
    pages: Vec<Vec<CompressedPage>>,
}

impl RowGroup {
    pub fn of_pairs(records: &[Record], solids: &[String]) -> Result<RowGroup> {
        let for_each_solid = |of_tiling: fn(usize, &Record) -> u32| {
            let mut column = Vec::with_capacity(records.len() * solids.len());
            for (place, record) in records.iter().enumerate() {
                column.resize(column.len() + solids.len(), of_tiling(place, record));
            }
            column
        };
        let ids = Vec::from_iter(records.iter().map(|record| &record.tiling.tiling));
        let verdicts = Vec::from_iter(records.iter().map(|record| &record.verdicts[..])).concat();
        let mut classes = Vec::new();
        let mut places = [None; Class::ALL.len()];
        let mut place_of = |verdict: &Verdict| {
            *places[verdict.class() as usize].get_or_insert_with(|| {
                classes.push(verdict.class().name());
                classes.len() as u32 - 1
            })
        };
        let columns = vec![
            listed(Vec::from_iter(0..solids.len() as u32).repeat(records.len()), solids),
            listed(for_each_solid(|place, _| place as u32), &ids),
            numbers(for_each_solid(|_, record| record.tiling.k).into_iter()),
            listed(verdicts.iter().map(&mut place_of).collect(), &classes),
            Ok(BooleanArray::from_trusted_len_iter(verdicts.iter().map(|verdict| verdict.stable())).boxed()),
        ];
        RowGroup::encode(&PAIRS, columns).map_err(failed)
    }

    pub fn of_components(records: &[Record], solids: &[String]) -> Result<RowGroup> {
        let tilings =
            || records.iter().flat_map(|own| std::iter::repeat_n(&own.tiling, own.components.len()));
        let components = || records.iter().flat_map(|record| &record.components);
        let facts = || components().map(|(_, facts)| facts);
        let columns = vec![
            texts(components().map(|&(solid, _)| &solids[solid])),
            texts(tilings().map(|row| &row.tiling)),
            numbers(tilings().map(|row| row.k)),
            numbers(facts().map(|facts| facts.component)),
            texts(facts().map(|facts| facts.class)),
            numbers(facts().map(|facts| facts.states)),
            numbers(facts().map(|facts| facts.super_positions)),
            texts(facts().map(|facts| facts.basis)),
            texts(facts().map(|facts| facts.start.to_string())),
        ];
        RowGroup::encode(&COMPONENTS, columns).map_err(failed)
    }

    fn encode(table: &Table, columns: Vec<PolarsResult<Box<dyn Array>>>) -> PolarsResult<RowGroup> {
        let columns = columns.into_iter().collect::<PolarsResult<Vec<_>>>()?;
        let field = |(heading, dtype): (&str, &ArrowDataType)| match dtype {
            ArrowDataType::Dictionary(..) => Field::new(heading.into(), ArrowDataType::Utf8View, true),
            other => Field::new(heading.into(), other.clone(), true),
        };
        let schema: ArrowSchema =
            table.headings().into_iter().zip(columns.iter().map(|array| array.dtype())).map(field).collect();
        let encodings = get_column_write_options(&schema, &[]);
        let filled = columns.into_iter().filter(|array| !array.is_empty());
        let mut pages = Vec::new();
        for ((array, field), encoding) in filled.zip(schema.iter_values()).zip(&encodings) {
            let leaves = array_to_columns(array, to_parquet_type(field, encoding)?, encoding, options())?;
            let packed = |page: PolarsResult<_>| Ok(compress(page?, Vec::new(), options().compression)?);
            pages.push(leaves.into_iter().flatten().map(packed).collect::<PolarsResult<_>>()?);
        }
        Ok(RowGroup { schema, pages })
    }
}

/// A file that grows by row groups.
pub struct GroupWriter {
    writer: FileWriter<BufWriter<File>>,
    encodings: Vec<ColumnWriteOptions>,
}

impl GroupWriter {
    /// For groups with the columns of this one.
    pub fn new(file: File, example: &RowGroup) -> Result<GroupWriter> {
        let schema = example.schema.clone();
        let encodings = get_column_write_options(&schema, &[]);
        let writer =
            FileWriter::try_new(BufWriter::new(file), schema, options(), &encodings).map_err(failed)?;
        Ok(GroupWriter { writer, encodings })
    }

    pub fn write(&mut self, RowGroup { pages: columns, .. }: &RowGroup) -> Result<()> {
        if columns.is_empty() {
            return Ok(());
        }
        let streams = columns.iter().map(|pages| convert(pages.iter().map(PolarsResult::Ok)));
        self.writer.write(DynIter::new(streams.map(DynStreamingIterator::new).map(Ok))).map_err(failed)
    }

    pub fn finish(mut self) -> Result<()> {
        self.writer.end(None, &self.encodings).map_err(failed)?;
        Ok(self.writer.into_inner().into_inner().map_err(|error| error.into_error())?.sync_all()?)
    }
}

/// Writes a file of one group.
pub fn write(file: File, group: &RowGroup) -> Result<()> {
    let mut writer = GroupWriter::new(file, group)?;
    writer.write(group)?;
    writer.finish()
}
