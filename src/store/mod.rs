//! Run folders: writing their tables, and reading, checking, comparing and querying them.
//!
//! [`schema`] says what each table holds. Tables are read into polars's frames, a part of 1,024
//! tilings at a time, so that memory does not grow with the pairs. No other layer uses polars.

// Each module uses only those before it.
pub mod schema;

mod axes;

mod value;

mod frame;

mod csv;
mod parquet;

mod load;

mod manifest;

mod forms;

mod run;

mod parts;

pub mod rows;

mod record;

mod totals;

mod check;

mod claim;
mod encode;
mod journal;
pub mod listing;
mod settled;
mod shard;
mod views;

mod write;

pub mod diff;
pub mod query;

pub use self::csv::{CsvWriter, read_pair_list};
pub use axes::{Axes, PairPlace};
pub use claim::{claim, open_to_add};
pub use journal::{Entry, Index, Journal};
pub use manifest::{Manifest, Selection, Shard};
pub use record::{Extent, Record, Size};
pub use run::Run;
pub use settled::{finder_of, settled_row};
pub use shard::ShardRecords;
pub use totals::NearMisses;
pub use value::Shown;
pub use views::Roller;
pub use write::write_tables;
