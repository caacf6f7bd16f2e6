//! Single files that appear whole or not at all.

use rollatlas_core::error::{Locate, Result};
use std::fs;
use std::io::Write;
use std::path::Path;

/// Writes a file by renaming a finished one into its place.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes).in_file(path)
}

fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    // A device or a pipe cannot be replaced.
    if path.exists() && !path.is_file() {
        return Ok(fs::write(path, bytes)?);
    }
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let parent = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(parent)?;
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut file = builder.prefix(".rollatlas-").tempfile_in(parent)?;
    file.write_all(bytes)?;
    file.persist(&path).map_err(|failure| failure.error)?;
    Ok(())
}
