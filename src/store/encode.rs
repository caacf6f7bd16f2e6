//! Writes Parquet, a row group at a time. Groups are encoded apart from their file, so on any thread.

use super::frame::failed;
use super::rows::{Record, TilingRow};
use super::schema::{PAIRS, TILINGS, Table};
use indexmap::IndexSet;
use polars::prelude::PolarsResult;
use polars_arrow::array::{Array, BooleanArray, DictionaryArray, MutablePlString, PrimitiveArray};
use polars_arrow::datatypes::{ArrowDataType, ArrowSchema, Field};
use polars_parquet::write::{fallible_streaming_iterator::convert, *};
use rollatlas_core::error::Result;
use rollatlas_core::roll::{Class, ComponentKind};
use rustc_hash::FxBuildHasher;
use std::fmt::Display;
use std::fs::File;
use std::hash::Hash;
use std::io::BufWriter;
use std::iter::repeat_n;

/// Statistics let other readers skip groups, as under a filter on k. Those of text would only take room.
fn options(has_statistics: bool) -> WriteOptions {
    let statistics = if has_statistics { StatisticsOptions::default() } else { StatisticsOptions::empty() };
    WriteOptions {
        statistics,
        version: Version::V1,
        compression: CompressionOptions::Zstd(None),
        data_page_size: None,
    }
}

type Values = Box<dyn Array>;

fn texts(values: impl IntoIterator<Item: AsRef<str>>) -> Values {
    MutablePlString::from_values_iter(values.into_iter()).freeze().boxed()
}

/// A column of text, from a list and each row's place in it.
fn listed(places: impl IntoIterator<Item = usize>, list: Values) -> Values {
    let places = PrimitiveArray::from_vec(places.into_iter().map(|place| place as u32).collect());
    DictionaryArray::try_from_keys(places, list).expect("the places are in the list").boxed()
}

/// The distinct values as a list of texts, and each value's place in it.
fn distinct<T: Display + Hash + Eq>(values: impl Iterator<Item = T>) -> (Vec<usize>, Values) {
    let mut list = IndexSet::<T, FxBuildHasher>::default();
    let places = values.map(|value| list.insert_full(value).0).collect();
    (places, texts(list.iter().map(T::to_string)))
}

fn numbers(values: impl Iterator<Item = u32>) -> Values {
    PrimitiveArray::from_vec(values.collect()).boxed()
}

/// The columns `tiling` and `k` of a table that has so many rows for each record.
fn tiling_and_k(records: &[Record], rows: impl Fn(&Record) -> usize) -> [Values; 2] {
    let (mut places, mut ks) = (Vec::new(), Vec::new());
    for (place, record) in records.iter().enumerate() {
        places.extend(repeat_n(place, rows(record)));
        ks.extend(repeat_n(record.tiling.k, rows(record)));
    }
    [listed(places, texts(records.iter().map(|record| &record.tiling.tiling))), numbers(ks.into_iter())]
}

fn class_names() -> Values {
    texts(Class::ALL.map(Class::name))
}

fn of_pairs(records: &[Record], solids: &[String]) -> Vec<Values> {
    let [tiling, k] = tiling_and_k(records, |_| solids.len());
    let verdicts = Vec::from_iter(records.iter().map(|record| &record.verdicts[..])).concat();
    let solid = listed(Vec::from_iter(0..solids.len()).repeat(records.len()), texts(solids));
    let class = listed(verdicts.iter().map(|verdict| verdict.class() as usize), class_names());
    vec![
        solid,
        tiling,
        k,
        class,
        BooleanArray::from_trusted_len_iter(verdicts.iter().map(|verdict| verdict.stable())).boxed(),
    ]
}

fn of_tilings(records: &[Record]) -> Vec<Values> {
    let rows = || records.iter().map(|record| &record.tiling);
    let text = |field: fn(&TilingRow) -> &str| texts(rows().map(field));
    let (places, symmetries) = distinct(rows().map(|row| &row.symmetry));
    vec![
        text(|row| &row.tiling),
        numbers(rows().map(|row| row.k)),
        text(|row| &row.vertex_types),
        numbers(rows().map(|row| row.cells)),
        BooleanArray::from_trusted_len_values_iter(rows().map(|row| row.chiral)).boxed(),
        text(|row| &row.form),
        listed(places, symmetries),
    ]
}

fn of_components(records: &[Record], solids: &[String]) -> Vec<Values> {
    let [tiling, k] =
        tiling_and_k(records, |record| record.components.iter().map(|(_, all)| all.members.len()).sum());
    // Each row has its solid, its component, and the place of that one's kind.
    let (mut rows, mut kinds) = (Vec::new(), Vec::new());
    for (solid, all) in records.iter().flat_map(|record| &record.components) {
        rows.extend(
            all.members.iter().map(|member| (*solid as u32, member, kinds.len() as u32 + member.kind)),
        );
        kinds.extend(&all.kinds);
    }
    let kind_places = || rows.iter().map(|&(.., kind)| kind as usize);
    let of_kind = |field: fn(&ComponentKind) -> u32| numbers(kind_places().map(|kind| field(kinds[kind])));
    let (basis_places, bases) = distinct(kinds.iter().map(|kind| &kind.lattice));
    let (start_places, starts) = distinct(rows.iter().map(|(_, member, _)| member.start));
    vec![
        listed(rows.iter().map(|&(solid, ..)| solid as usize), texts(solids)),
        tiling,
        k,
        numbers(rows.iter().map(|(_, member, _)| member.number)),
        listed(kind_places().map(|kind| kinds[kind].class as usize), class_names()),
        of_kind(|kind| kind.states),
        of_kind(|kind| kind.super_positions),
        listed(kind_places().map(|kind| basis_places[kind]), bases),
        listed(start_places, starts),
    ]
}

pub struct RowGroup {
    schema: ArrowSchema,
    encodings: Vec<ColumnWriteOptions>,
    /// The compressed pages of each column; no columns if there are no rows.
    pages: Vec<Vec<CompressedPage>>,
}

impl RowGroup {
    /// The rows that these records have in a table.
    pub fn new(table: &Table, records: &[Record], solids: &[String]) -> Result<RowGroup> {
        let columns = match table {
            _ if *table == PAIRS => of_pairs(records, solids),
            _ if *table == TILINGS => of_tilings(records),
            _ => of_components(records, solids),
        };
        let mut group = RowGroup { schema: ArrowSchema::default(), encodings: Vec::new(), pages: Vec::new() };
        for (column, values) in table.columns.iter().zip(columns) {
            group.add(column.heading, values).map_err(failed)?;
        }
        Ok(group)
    }

    fn add(&mut self, heading: &str, values: Values) -> PolarsResult<()> {
        let (kind, encoding) = match values.dtype().clone() {
            ArrowDataType::Dictionary(..) => (ArrowDataType::Utf8View, Encoding::RleDictionary),
            ArrowDataType::UInt32 => (ArrowDataType::UInt32, Encoding::RleDictionary),
            other => (other, Encoding::Plain),
        };
        let options = options(kind == ArrowDataType::UInt32);
        let field = Field::new(heading.into(), kind, true);
        let encoding = FieldWriteOptions::default_with_encoding(encoding).into_default_column_write_options();
        if !values.is_empty() {
            let leaves = array_to_columns(values, to_parquet_type(&field, &encoding)?, &encoding, options)?;
            let packed = |page: PolarsResult<_>| Ok(compress(page?, Vec::new(), options.compression)?);
            self.pages.push(leaves.into_iter().flatten().map(packed).collect::<PolarsResult<_>>()?);
        }
        self.schema.insert(heading.into(), field);
        self.encodings.push(encoding);
        Ok(())
    }
}

/// A file that grows by row groups.
pub struct GroupWriter {
    writer: FileWriter<BufWriter<File>>,
    encodings: Vec<ColumnWriteOptions>,
}

impl GroupWriter {
    pub fn new(file: File, table: &Table) -> Result<GroupWriter> {
        let RowGroup { schema, encodings, .. } = RowGroup::new(table, &[], &[])?;
        let writer =
            FileWriter::try_new(BufWriter::new(file), schema, options(false), &encodings).map_err(failed)?;
        Ok(GroupWriter { writer, encodings })
    }

    pub fn write(&mut self, RowGroup { pages: columns, .. }: &RowGroup) -> Result<()> {
        if columns.is_empty() {
            return Ok(());
        }
        let streams = columns.iter().map(|pages| convert(pages.iter().map(PolarsResult::Ok)));
        self.writer.write(DynIter::new(streams.map(DynStreamingIterator::new).map(Ok))).map_err(failed)
    }

    pub fn finish(mut self) -> Result<File> {
        self.writer.end(None, &self.encodings).map_err(failed)?;
        Ok(self.writer.into_inner().into_inner().map_err(|error| error.into_error())?)
    }
}
