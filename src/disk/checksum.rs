//! The CRC-32 by which a file is known to be as the program wrote it.

use rollatlas_core::error::{Locate, Result};
use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::Path;

/// The checksum of all that is written to it.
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

pub fn checksum(path: &Path) -> Result<u32> {
    let mut file = BufReader::with_capacity(1 << 16, File::open(path).in_file(path)?);
    let mut sum = Checksum::default();
    io::copy(&mut file, &mut sum).in_file(path)?;
    Ok(sum.value())
}
