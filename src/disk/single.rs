//! Single files, written whole or not at all.

use super::inputs::{check_is_no_input, name_output};
use rollatlas_core::error::{Locate, Result};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// A file that the user has named for a result. It is made from its argument, before anything is
/// read, so that a command which takes it as an input too stops before any work.
#[derive(Clone)]
pub struct OutputFile(PathBuf);

impl OutputFile {
    pub fn new(path: PathBuf) -> Result<OutputFile> {
        name_output(&path)?;
        Ok(OutputFile(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        let path = self.path();
        check_is_no_input(path)?;
        // A device or a pipe cannot be replaced.
        if path.exists() && !path.is_file() {
            return fs::write(path, bytes).in_file(path);
        }
        // A link stays a link.
        replace(&path.canonicalize().unwrap_or_else(|_| path.to_owned()), bytes).in_file(path)
    }
}

/// Writes a file beside `path`, and renames it into its place.
pub(super) fn replace(path: &Path, mut content: impl Read) -> io::Result<()> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;

    // Each name has a prefix of its own, by which the leavings of a killed command are known.
    let name = path.file_name().unwrap_or_default();
    let prefix = format!(".rollatlas-{:08x}-", crc32fast::hash(name.as_encoded_bytes()));
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(prefix.as_bytes()) {
            let _ = fs::remove_file(entry.path());
        }
    }

    let mut file = tempfile::Builder::new().prefix(&prefix).make_in(folder, |path| File::create_new(path))?;
    inherit_permissions(&path, file.path());
    io::copy(&mut content, file.as_file_mut())?;
    file.persist(&path).map_err(|failure| failure.error)?;
    Ok(())
}

/// Some file systems keep no permissions, which is no reason to fail.
pub(super) fn inherit_permissions(old: &Path, new: &Path) {
    let _ = old.metadata().and_then(|old| fs::set_permissions(new, old.permissions()));
}
