//! The CRC-32 by which a file is known to be as the program wrote it.

use rollatlas_core::error::{Locate, Result};
use std::fs::File;
use std::io::Read;
use std::path::Path;

pub fn checksum(path: &Path) -> Result<u32> {
    let (mut file, mut sum, mut buffer) =
        (File::open(path).in_file(path)?, crc32fast::Hasher::new(), [0; 1 << 16]);
    loop {
        match file.read(&mut buffer).in_file(path)? {
            0 => return Ok(sum.finalize()),
            length => sum.update(&buffer[..length]),
        }
    }
}
