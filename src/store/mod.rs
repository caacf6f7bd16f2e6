//! Run folders: writing their tables, reading them back, comparing and filtering them.
//! This is the only layer that uses polars. [`rows`] says what each table holds.

mod check;
mod claim;
mod components;
pub mod diff;
mod export;
mod forms;
mod ids;
mod journal;
pub mod listing;
mod manifest;
mod matrix;
mod named;
mod packed;
mod parts;
pub mod query;
mod record;
mod rollers;
pub mod rows;
mod run;
mod shard;
pub mod table;
mod totals;
mod write;

pub use claim::claim;
pub use export::{ExportFormat, export};
pub use journal::{Entry, Index, Journal};
pub use manifest::{Manifest, Selection, Shard};
pub use matrix::{Matrix, PairPlace};
pub use record::{Extent, Record};
pub use rollers::Roller;
pub use rows::read_pair_list;
pub use run::Run;
pub use shard::ShardRecords;
pub use write::write_tables;
