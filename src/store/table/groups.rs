//! Writes Parquet, a row group at a time. Groups are encoded apart from their file, so on any thread.

use super::columns::Columns;
use super::parquet::failed;
use super::row::Row;
use polars::io::parquet::write::get_column_write_options;
use polars::prelude::PolarsResult;
use polars_parquet::write::{
    ColumnWriteOptions, CompressedPage, CompressionOptions, DynIter, DynStreamingIterator, FileWriter,
    StatisticsOptions, Version, WriteOptions, array_to_columns, compress, fallible_streaming_iterator,
    to_parquet_type,
};
use rollatlas_core::error::Result;
use std::fs::File;
use std::io::{BufWriter, Write};

fn options() -> WriteOptions {
    WriteOptions {
        statistics: StatisticsOptions::empty(),
        version: Version::V1,
        compression: CompressionOptions::Zstd(None),
        data_page_size: None,
    }
}

/// The compressed pages of each column; no columns if there are no rows.
pub struct Group(Vec<Vec<CompressedPage>>);

impl Group {
    /// The group with these rows, of which there are `count`.
    pub fn of<'a, R: Row>(rows: impl IntoIterator<Item = R::Of<'a>>, count: usize) -> Result<Group> {
        if count == 0 {
            return Ok(Group(Vec::new()));
        }
        Group::encode(Columns::of::<R>(rows, count)?).map_err(failed)
    }

    fn encode(columns: Columns) -> PolarsResult<Group> {
        let schema = columns.schema();
        let encodings = get_column_write_options(&schema, &[]);
        let mut group = Vec::new();
        for (((_, values), field), encoding) in
            columns.0.into_iter().zip(schema.iter_values()).zip(&encodings)
        {
            let leaves = array_to_columns(
                values.into_array()?,
                to_parquet_type(field, encoding)?,
                encoding,
                options(),
            )?;
            let pages = leaves
                .into_iter()
                .flatten()
                .map(|page| Ok(compress(page?, Vec::new(), options().compression)?));
            group.push(pages.collect::<PolarsResult<_>>()?);
        }
        Ok(Group(group))
    }
}

/// A file that grows by row groups.
pub struct GroupWriter<'a> {
    writer: FileWriter<BufWriter<&'a File>>,
    encodings: Vec<ColumnWriteOptions>,
}

impl GroupWriter<'_> {
    pub fn new<R: Row>(file: &File) -> Result<GroupWriter<'_>> {
        let schema = Columns::of::<R>([], 0)?.schema();
        let encodings = get_column_write_options(&schema, &[]);
        let writer =
            FileWriter::try_new(BufWriter::new(file), schema, options(), &encodings).map_err(failed)?;
        Ok(GroupWriter { writer, encodings })
    }

    pub fn write(&mut self, Group(columns): &Group) -> Result<()> {
        if columns.is_empty() {
            return Ok(());
        }
        let columns = columns.iter().map(|pages| {
            Ok(DynStreamingIterator::new(fallible_streaming_iterator::convert(
                pages.iter().map(PolarsResult::Ok),
            )))
        });
        self.writer.write(DynIter::new(columns)).map_err(failed)
    }

    pub fn finish(mut self) -> Result<()> {
        self.writer.end(None, &self.encodings).map_err(failed)?;
        Ok(self.writer.into_inner().flush()?)
    }
}

/// Writes a file of one group.
pub fn write<R: Row>(file: &File, group: &Group) -> Result<()> {
    let mut writer = GroupWriter::new::<R>(file)?;
    writer.write(group)?;
    writer.finish()
}
