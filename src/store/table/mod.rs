//! Tables whose rows are serde types, as CSV and as Parquet.
//!
//! A row is a struct, and its fields are the columns; the fields of a struct inside it are columns
//! too. A tuple is one value, `(0,2,1)`, and so is a list, `(1,4) (0,7)`. The `csv` crate's own
//! serde support would spread those over several columns and write `1` as `1.0`, so both formats
//! go through the same two steps here: [`flatten()`] takes a row apart, and [`assemble`] builds one.

mod assemble;
mod columns;
mod csv;
mod flatten;
pub(super) mod groups;
pub(super) mod parquet;
mod row;
mod value;

pub use self::csv::{CsvReader, CsvWriter};
pub use flatten::{flatten, spelt};
pub use row::Row;
pub use value::Value;
