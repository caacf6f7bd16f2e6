//! Run folders: writing them whole or not at all, reading them back, comparing and filtering them.
//! This is the only layer that uses polars.

pub mod diff;
mod files;
mod journal;
mod manifest;
mod matrix;
mod owned;
mod parquet;
pub mod query;
mod record;
mod run;
mod sheet;
mod tables;
mod workspace;

pub use files::write_file;
pub use journal::{Index, Journal};
pub use manifest::{Manifest, Selection, Shard};
pub use matrix::Matrix;
pub use owned::{Annex, write_annex};
pub use record::{ComponentRow, Record};
pub use run::{Roller, Run, Tally};
pub use sheet::read_pair_list;
pub use tables::write_tables;
pub use workspace::Workspace;
