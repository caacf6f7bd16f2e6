//! The hidden commands behind `make data` and `make census`.

use super::output::Force;
use crate::disk::{Folder, Writer};
use clap::Args;
use rollatlas_core::error::{Locate, Result};
use rollatlas_core::input;
use std::io;
use std::path::PathBuf;
use walkdir::WalkDir;

/// Construct and enumerate the files that the binary embeds
#[derive(Args)]
pub struct WriteDataCommand {
    folder: PathBuf,
    #[command(flatten)]
    force: Force,
}

impl WriteDataCommand {
    pub fn run(self) -> Result<()> {
        let folder = Folder::open(self.force.on(&self.folder), Writer::Data)?;
        folder.check_ahead([], |_| true)?;
        folder.publish(|stage| {
            rollatlas_formats::generate_data()?.iter().try_for_each(|(name, text)| stage.write(name, text))
        })
    }
}

/// Copy the files that a script has made into a folder, in the place of those that it made before
#[derive(Args)]
pub struct PublishCommand {
    /// The folder of new files
    from: PathBuf,
    out: PathBuf,
    #[command(flatten)]
    force: Force,
}

impl PublishCommand {
    pub fn run(self) -> Result<()> {
        let entries = WalkDir::new(&self.from).min_depth(1).into_iter().collect::<walkdir::Result<Vec<_>>>();
        let entries = entries.map_err(io::Error::from).in_file(&self.from)?;
        Folder::open(self.force.on(&self.out), Writer::Publish)?.publish(|stage| {
            for entry in entries.iter().filter(|entry| entry.file_type().is_file()) {
                let parts = entry.path().iter().skip(self.from.iter().count());
                let name = parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
                io::copy(&mut input::open(entry.path())?, &mut stage.create(&name)?).in_file(entry.path())?;
            }
            Ok(())
        })
    }
}
