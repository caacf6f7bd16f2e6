//! The only code that writes or removes files; `clippy.toml` holds the rest of the source to that.
//!
//! - A file in a [`Folder`] is replaced or removed only if it has the checksum that the program
//!   recorded for it, or already has the new bytes, or the user has given `--force`.
//! - An [`OutputFile`], which the user has named, is replaced.
//! - A write-protected file is replaced or removed only with `--force`.
//! - An input is never replaced or removed, under any name.

#![expect(clippy::disallowed_methods, reason = "this is the one module that may")]

mod checksum;
mod folder;
mod inputs;
mod ledger;
mod single;
mod stage;
mod workspace;

pub use checksum::checksum;
pub use folder::{Folder, Target, begins_with};
pub use inputs::guard_inputs;
pub use ledger::Writer;
pub use single::{OutputFile, check_outputs_are_not_protected};
pub use stage::Stage;
pub use workspace::{WORKSPACE, Workspace};
