//! The tables that go through polars: pairs and components as Parquet, and the summaries.

use super::{Matrix, Record};
use polars::io::parquet::write::BatchedWriter;
use polars::prelude::*;
use rollatlas_core::error::{Error, ErrorKind, Locate, Result, fault};
use rollatlas_core::roll::Verdict;
use std::fs::File;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

/// Rows of `components.parquet` that are decoded at a time.
const SLICE: usize = 500_000;

fn failed(error: PolarsError) -> Error {
    Error::new(ErrorKind::Damaged, error)
}

fn strings<T: AsRef<str>>(name: &str, values: impl Iterator<Item = T>) -> Column {
    let mut builder = StringChunkedBuilder::new(name.into(), values.size_hint().0);
    values.for_each(|value| builder.append_value(value));
    builder.finish().into_column()
}

fn numbers(name: &str, values: impl Iterator<Item = u32>) -> Column {
    UInt32Chunked::from_vec(name.into(), values.collect()).into_column()
}

fn verdict_columns(verdicts: impl Iterator<Item = Verdict> + Clone) -> [Column; 2] {
    let stable = BooleanChunked::from_iter_options("stable".into(), verdicts.clone().map(Verdict::stable));
    [strings("class", verdicts.map(|verdict| verdict.class().name())), stable.into_column()]
}

/// Runs write their files in parallel, so polars' own threads stay idle and `--threads` holds.
fn writer(file: &File) -> ParquetWriter<&File> {
    ParquetWriter::new(file).set_parallel(false).with_statistics(StatisticsOptions::empty())
}

pub fn write_pairs(path: &Path, solids: &[String], records: &[Record]) -> Result<()> {
    let of_pairs = || records.iter().flat_map(|record| std::iter::repeat_n(record, solids.len()));
    let [class, stable] = verdict_columns(records.iter().flat_map(|record| record.verdicts.iter().copied()));
    let mut frame = DataFrame::new(vec![
        strings("solid", records.iter().flat_map(|_| solids)),
        strings("tiling", of_pairs().map(|record| &record.tiling)),
        numbers("k", of_pairs().map(|record| record.k)),
        class,
        stable,
    ])
    .map_err(failed)?;
    let file = File::create(path).in_file(path)?;
    writer(&file).finish(&mut frame).map_err(failed).in_file(path)?;
    file.sync_all().in_file(path)
}

pub struct Components(DataFrame);

impl Components {
    pub fn new(solids: &[String], records: &[Record]) -> Result<Components> {
        let rows =
            || records.iter().flat_map(|record| record.components.iter().map(move |row| (record, row)));
        Ok(Components(
            DataFrame::new(vec![
                strings("solid", rows().map(|(_, row)| &solids[row.solid])),
                strings("tiling", rows().map(|(record, _)| &record.tiling)),
                numbers("k", rows().map(|(record, _)| record.k)),
                numbers("component", rows().map(|(_, row)| row.number)),
                strings("class", rows().map(|(_, row)| row.class.name())),
                numbers("states", rows().map(|(_, row)| row.states)),
                numbers("super_positions", rows().map(|(_, row)| row.super_positions)),
                strings("basis", rows().map(|(_, row)| row.basis.to_string())),
                strings("start", rows().map(|(_, row)| row.start.to_string())),
            ])
            .map_err(failed)?,
        ))
    }
}

/// `components.parquet`, one row group for each batch of tilings.
pub struct ComponentWriter<'a>(BatchedWriter<&'a File>);

impl ComponentWriter<'_> {
    pub fn new(file: &File) -> Result<ComponentWriter<'_>> {
        Ok(ComponentWriter(writer(file).batched(Components::new(&[], &[])?.0.schema()).map_err(failed)?))
    }

    pub fn write(&mut self, Components(frame): &Components) -> Result<()> {
        self.0.write_batch(frame).map_err(failed)
    }

    pub fn finish(self) -> Result<()> {
        self.0.finish().map(drop).map_err(failed)
    }
}

/// `summary.csv` and `summary-by-solid.csv`, from counts by k, verdict and solid, in that order.
pub fn summaries<'a>(
    counts: impl Iterator<Item = (u32, Verdict, &'a str, u64)> + Clone,
) -> Result<[Vec<u8>; 2]> {
    let [class, stable] = verdict_columns(counts.clone().map(|count| count.1));
    let mut by_solid = DataFrame::new(vec![
        strings("solid", counts.clone().map(|count| count.2)),
        numbers("k", counts.clone().map(|count| count.0)),
        class,
        stable,
        UInt64Chunked::from_vec("pairs".into(), counts.map(|count| count.3).collect()).into_column(),
    ])
    .map_err(failed)?;
    #[expect(deprecated, reason = "its successor needs the `lazy` feature, which doubles the build")]
    let mut by_k = by_solid
        .group_by_stable(["k", "class", "stable"])
        .and_then(|groups| groups.select(["pairs"]).sum())
        .map_err(failed)?;
    by_k.rename("pairs_sum", "pairs".into()).map_err(failed)?;
    let csv = |frame: &mut DataFrame| -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        CsvWriter::new(&mut bytes).n_threads(1).finish(frame).map_err(failed)?;
        Ok(bytes)
    };
    Ok([csv(&mut by_k)?, csv(&mut by_solid)?])
}

/// Some columns of some rows. A damaged file can make the decoder panic, which is an error here.
fn read(path: &Path, columns: &[&str], slice: Option<(usize, usize)>) -> Result<DataFrame> {
    let columns = columns.iter().map(|name| name.to_string()).collect();
    let reader = ParquetReader::new(File::open(path)?).read_parallel(ParallelStrategy::None);
    let decode = || reader.with_columns(Some(columns)).with_slice(slice).finish();
    catch_unwind(AssertUnwindSafe(decode)).map_err(|_| fault!("the Parquet file is damaged"))?.map_err(failed)
}

fn texts<'a>(frame: &'a DataFrame, name: &str) -> Result<impl Iterator<Item = &'a str> + use<'a>> {
    Ok(frame.column(name).and_then(Column::str).map_err(failed)?.iter().map(Option::unwrap_or_default))
}

pub fn read_pairs(path: &Path) -> Result<Matrix> {
    let load = || -> Result<Matrix> {
        let frame = read(path, &["solid", "tiling", "class", "stable"], None)?;
        let pairs = texts(&frame, "solid")?.zip(texts(&frame, "tiling")?);
        let verdicts = texts(&frame, "class")?
            .zip(frame.column("stable").and_then(Column::bool).map_err(failed)?.iter());
        let mut matrix = Matrix::default();
        for (row, ((solid, tiling), (class, stable))) in pairs.zip(verdicts).enumerate() {
            let verdict = super::sheet::verdict(class, stable);
            verdict
                .and_then(|verdict| matrix.insert(solid, tiling, verdict))
                .at(|| format!("row {}", row + 1))?;
        }
        Ok(matrix)
    };
    load().in_file(path)
}

/// Calls `each` with solid, tiling and basis of every row of `components.parquet`.
pub fn read_bases(path: &Path, mut each: impl FnMut(&str, &str, &str)) -> Result<()> {
    let mut load = || -> Result<()> {
        for first in (0..).step_by(SLICE) {
            let frame = read(path, &["solid", "tiling", "basis"], Some((first, SLICE)))?;
            let pairs = texts(&frame, "solid")?.zip(texts(&frame, "tiling")?);
            pairs
                .zip(texts(&frame, "basis")?)
                .for_each(|((solid, tiling), basis)| each(solid, tiling, basis));
            if frame.height() < SLICE {
                break;
            }
        }
        Ok(())
    };
    load().in_file(path)
}
