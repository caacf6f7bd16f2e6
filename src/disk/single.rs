//! Single files, written whole or not at all.

use super::inputs::{check_is_no_input, name_output, named_outputs};
use file_id::get_file_id;
use rollatlas_core::error::{Locate, Result};
use std::fs::{self, File};
use std::io::{self, Read, Write};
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

    /// As `/dev/stdout` is, which may lead to a file that the shell is appending to.
    pub fn is_standard_output(&self) -> bool {
        is_same_file(self.path(), "/dev/stdout")
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        let path = self.path();
        check_is_no_input(path)?;
        let written = if self.is_standard_output() {
            io::stdout().write_all(bytes)
        } else if is_same_file(path, "/dev/stderr") {
            io::stderr().write_all(bytes)
        } else if path.starts_with("/dev/fd") || path.exists() && !path.is_file() {
            // A device, a pipe or what the shell has opened cannot be replaced.
            File::options().append(true).open(path).and_then(|mut file| file.write_all(bytes))
        } else {
            replace(&end_of_links(path), bytes)
        };
        written.in_file(path)
    }
}

/// Whether the path is a file that is marked as read-only, or that this user may not write.
pub(super) fn is_write_protected(path: &Path) -> bool {
    let is_denied = |error: io::Error| error.kind() == io::ErrorKind::PermissionDenied;
    path.metadata().is_ok_and(|file| {
        file.is_file()
            && (file.permissions().readonly() || File::options().write(true).open(path).is_err_and(is_denied))
    })
}

/// Refuses the first [`OutputFile`] of this process that is write-protected.
pub fn check_outputs_are_not_protected() -> Result<()> {
    let cause = "the file is write-protected; give --force to replace it";
    let protected = named_outputs().into_iter().find(|path| is_write_protected(path));
    protected
        .map_or(Ok(()), |path| Err(io::Error::new(io::ErrorKind::PermissionDenied, cause)).in_file(&path))
}

fn is_same_file(path: &Path, other: &str) -> bool {
    get_file_id(path).is_ok_and(|first| get_file_id(other).is_ok_and(|other| first == other))
}

/// A link stays a link, even if the file that it names is still to be made.
fn end_of_links(path: &Path) -> PathBuf {
    const MOST: usize = 40;
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST).last().unwrap_or_default()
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

    let made = tempfile::Builder::new().prefix(&prefix).make_in(folder, |path| File::create_new(path));
    let mut file =
        made.map_err(|error| io::Error::new(error.kind(), format!("its folder takes no new file: {error}")))?;
    inherit_permissions(&path, file.path());
    io::copy(&mut content, file.as_file_mut())?;
    file.persist(&path).map_err(|failure| failure.error)?;
    Ok(())
}

/// Some file systems keep no permissions, and only root may give a file away; neither is a reason to fail.
pub(super) fn inherit_permissions(old: &Path, new: &Path) {
    let Ok(old) = old.metadata() else { return };
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, chown};
        let _ = chown(new, None, Some(old.gid())).and_then(|()| chown(new, Some(old.uid()), None));
    }
    let _ = fs::set_permissions(new, old.permissions());
}
