//! Where a folder's new files wait until all of them are written.

use super::checksum::checksum;
use super::ledger::Checksums;
use rayon::prelude::*;
use rollatlas_core::error::{Locate, Result};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

pub struct Stage {
    folder: PathBuf,
    names: Mutex<BTreeSet<String>>,
}

impl Stage {
    pub(super) fn new(folder: PathBuf) -> Stage {
        Stage { folder, names: Mutex::default() }
    }

    /// For reading back what has been written.
    pub fn path(&self) -> &Path {
        &self.folder
    }

    /// `name` is relative to the folder, with `/` between its parts.
    pub fn create(&self, name: &str) -> Result<File> {
        self.names.lock().unwrap_or_else(PoisonError::into_inner).insert(name.into());
        let path = self.folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&path)).and_then(|()| File::create(&path)).in_file(&path)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.create(name)?.write_all(bytes.as_ref()).in_file(&self.folder.join(name))
    }

    pub(super) fn checksums(&self) -> Result<Checksums> {
        let names = self.names.lock().unwrap_or_else(PoisonError::into_inner).clone();
        names.into_par_iter().map(|name| checksum(&self.folder.join(&name)).map(|sum| (name, sum))).collect()
    }
}
