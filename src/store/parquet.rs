//! Reads Parquet, one column of one row group at a time. Only the program writes these files, so any fault is damage.

use polars::prelude::{ArrowField, ArrowSchema, PolarsResult, Series};
use polars_arrow::array::Array;
use polars_parquet::read::{
    BasicDecompressor, FileMetadata, PageReader, column_iter_to_arrays, infer_schema, read_metadata,
};
use polars_utils::mmap::MemReader;
use rollatlas_core::error::{Error, Locate, Result, fault};
use std::cell::Cell;
use std::io::{Read, Seek, SeekFrom};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Once;

pub fn damaged(cause: &str) -> Error {
    fault!(Damaged: "the file is damaged or of another run: {cause}; restore it, or make the run again")
}

/// A damaged file can make the decoder panic. Here that prints nothing, and ends as an error.
fn decode<T>(path: &Path, work: impl FnOnce() -> PolarsResult<T>) -> Result<T> {
    thread_local!(static IS_DECODING: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_DECODING.get() {
                print(panic);
            }
        }));
    });
    IS_DECODING.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_DECODING.set(false);
    let outcome = outcome.map_err(|_| damaged("it cannot be decoded"));
    outcome.and_then(|decoded| decoded.map_err(|error| damaged(&error.to_string()))).in_file(path)
}

pub struct ParquetFile {
    path: PathBuf,
    metadata: FileMetadata,
}

impl ParquetFile {
    pub fn open(path: &Path) -> Result<ParquetFile> {
        let mut file = rollatlas_core::input::open(path)?;
        Ok(ParquetFile { path: path.into(), metadata: decode(path, || read_metadata(&mut file))? })
    }

    pub fn group_count(&self) -> usize {
        self.metadata.row_groups.len()
    }

    /// The column with the field's name, in the field's type.
    pub fn array<A: Clone + 'static>(&self, group: usize, field: ArrowField) -> Result<A> {
        let array = self.any_array(group, field)?.as_any().downcast_ref().cloned();
        array.ok_or_else(|| damaged("a column has the wrong type").in_file(&self.path))
    }

    fn any_array(&self, group: usize, field: ArrowField) -> Result<Box<dyn Array>> {
        let mut file = rollatlas_core::input::open(&self.path)?;
        let read = || {
            let group = &self.metadata.row_groups[group];
            let column = group.columns_under_root_iter(&field.name).and_then(|mut leaves| leaves.next());
            let column =
                column.ok_or_else(|| std::io::Error::other(format!("it has no column {}", field.name)))?;
            let (range, mut bytes) = (column.byte_range(), Vec::new());
            file.seek(SeekFrom::Start(range.start))?;
            file.take(range.end - range.start).read_to_end(&mut bytes)?;
            let pages = PageReader::new(MemReader::from_vec(bytes), column, Vec::new(), usize::MAX);
            let kind = &column.descriptor().descriptor.primitive_type;
            let (mut arrays, _) = column_iter_to_arrays(
                vec![BasicDecompressor::new(pages, Vec::new())],
                vec![kind],
                field,
                None,
            )?;
            // The decoder does not notice if damage has shortened a column.
            let array = arrays.pop().filter(|array| array.len() == group.num_rows());
            Ok(array.ok_or_else(|| std::io::Error::other("a column is too short"))?)
        };
        decode(&self.path, read)
    }

    /// The columns, in the types that the file gives them.
    pub fn schema(&self) -> Result<ArrowSchema> {
        decode(&self.path, || infer_schema(&self.metadata))
    }

    pub fn series(&self, group: usize, field: ArrowField) -> Result<Series> {
        let array = self.any_array(group, field)?;
        decode(&self.path, || Series::from_arrow("".into(), array))
    }

    /// The rows of a group; none beyond the last.
    pub fn rows_of(&self, group: usize) -> usize {
        self.metadata.row_groups.get(group).map_or(0, |group| group.num_rows())
    }
}
