//! Run folders: writing their tables, and reading, checking, comparing and querying them.
//!
//! A run's verdicts are a dense matrix with a byte for each pair. All else is in tables, which [`schema`] describes
//! and which are read into polars's frames. Both are read a few thousand tilings at a time, so that memory does not
//! grow with the pairs. No other layer uses polars.

pub mod schema;

// Reading. Each module uses only those in the groups before it.
mod axes;
mod csv;
mod manifest;
mod parquet;
mod reading;

mod frame;

mod load;

mod forms;

mod run;

mod verdicts;

// Writing, and checking what was written.
pub mod rows;

mod totals;

mod check;
mod claim;
mod encode;
mod journal;
pub mod listing;
mod settled;

mod shard;
mod write;

pub mod diff;
pub mod query;

pub use self::csv::{CsvWriter, read_pair_list};
pub use axes::{Matrix, PairPlace};
pub use claim::{claim, open_to_add};
pub use journal::{Entry, Journal};
pub use manifest::{BATCH, Manifest, Selection, Shard};
pub use run::Run;
pub use settled::{finder_of, settled_row};
pub use shard::ShardReader;
pub use totals::{NearMisses, PairCount};
pub use verdicts::Roller;
pub use write::write_tables;
