//! The one place where files are opened for reading, so that a program can know all its inputs.

use crate::error::{Locate, Result};
use std::fs::File;
use std::path::Path;
use std::sync::OnceLock;

/// Is shown each file before it is read, and may refuse it.
pub type Watcher = fn(&Path) -> Result<()>;

static WATCHER: OnceLock<Watcher> = OnceLock::new();

/// Sets the watcher for the rest of the process. Only the first call counts.
pub fn watch(watcher: Watcher) {
    WATCHER.get_or_init(|| watcher);
}

/// Opens a file for reading, unless the watcher refuses it.
#[expect(clippy::disallowed_methods, reason = "this is the one place")]
pub fn open(path: &Path) -> Result<File> {
    if let Some(watcher) = WATCHER.get() {
        watcher(path).in_file(path)?;
    }
    File::open(path).in_file(path)
}
