//! Reads Parquet, a slice at a time. Only the program writes these files, so any fault is damage.

use super::frame::Entries;
use polars::prelude::PolarsResult;
use polars_io::SerReader;
use polars_io::parquet::read::{ParallelStrategy, ParquetReader};
use rollatlas_core::error::{Error, Locate, Result, fault};
use rollatlas_core::input;
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::Once;
use std::sync::atomic::{AtomicUsize, Ordering};

pub fn damaged(cause: &str) -> Error {
    fault!(Damaged: "the file is damaged or of another run: {cause}; restore it, or make the run again")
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
        Ok(decoded) => decoded.map_err(|error| damaged(&error.to_string())),
        Err(_) => Err(damaged("it cannot be decoded")),
    }
}

/// These columns of these rows, and how many of the rows the file has.
pub fn read(path: &Path, headings: &[&str], rows: Range<usize>) -> Result<(Vec<Entries>, usize)> {
    let reader = ParquetReader::new(input::open(path)?)
        .read_parallel(ParallelStrategy::None)
        .with_columns(Some(headings.iter().map(|&heading| heading.into()).collect()))
        .with_slice(Some((rows.start, rows.len())));
    let columns = || {
        let frame = reader.finish()?;
        let columns = headings.iter().map(|heading| Entries::new(&frame, heading));
        Ok((columns.collect::<PolarsResult<_>>()?, frame.height()))
    };
    decode(columns).in_file(path)
}
