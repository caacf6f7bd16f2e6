//! Single files: writing them whole or not at all, and their checksums.

use rollatlas_core::error::{Locate, Result};
use std::fs::{self, File};
use std::io::{self, Read, Write};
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

/// The CRC-32 of all that is written to it.
#[derive(Default)]
pub struct Checksum(crc32fast::Hasher);

impl Checksum {
    pub fn value(self) -> u32 {
        self.0.finalize()
    }
}

impl Write for Checksum {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The CRC-32 of a file.
pub fn checksum(path: &Path) -> Result<u32> {
    let mut file = File::open(path).in_file(path)?;
    let mut sum = Checksum::default();
    io::copy(&mut file, &mut sum).in_file(path)?;
    Ok(sum.value())
}

pub fn have_same_bytes(first: &Path, second: &Path) -> Result<bool> {
    const BLOCK: u64 = 1 << 16;
    let mut first_file = File::open(first).in_file(first)?;
    let mut second_file = File::open(second).in_file(second)?;
    let next_block = |file: &mut File| {
        let mut block = Vec::new();
        file.take(BLOCK).read_to_end(&mut block).map(|_| block)
    };
    loop {
        let block = next_block(&mut first_file).in_file(first)?;
        if block != next_block(&mut second_file).in_file(second)? {
            return Ok(false);
        }
        if block.is_empty() {
            return Ok(true);
        }
    }
}
