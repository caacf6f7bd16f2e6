//! A run in stages: load the selection, classify it unit by unit into a journal, write the
//! tables from the journal, and draw. An interrupted run finds its journal again and goes on.

mod classify;
mod finish;
mod merge;
mod plan;
mod progress;
pub mod prove;
mod run;
pub mod settle;

pub use finish::Outcome;
pub use merge::merge;
pub use plan::{Plan, Request};
pub use progress::{note, progress};
pub use run::run;
