//! Takes a run's folder to write into it.

use super::manifest::{self, Manifest};
use super::run::Run;
use crate::disk::{Folder, Target, Writer};
use rollatlas_core::error::{Error, ErrorKind, Result};
use rollatlas_formats::text;
use std::io::ErrorKind::AlreadyExists;

/// Takes an empty folder for a new run, or that of an earlier run.
/// `manifest` foretells the run as well as is known, and `figures` are the names that it will draw.
pub fn claim(target: Target, manifest: &Manifest, figures: Vec<String>) -> Result<Folder> {
    let mut folder = Folder::open(target, Writer::Run)?;
    let previous = folder.previous(manifest::FILE).map(|bytes| Manifest::parse(&text::decode(&bytes?)?));
    let is_recorded = folder.recorded().contains(manifest::FILE);
    let is_begun = folder.workspace.has_journals() || is_recorded;
    let objection = match &previous {
        Some(Err(error)) => Some(format!("its manifest.json is not overwritten: {error}")),
        None if !folder.is_vacant() && !is_begun => Some("this exists and is not a run".into()),
        _ => None,
    };
    if let Some(objection) = objection.filter(|_| !target.force) {
        let cause = format!("{objection}; choose another folder, or give --force to write into this one");
        return Err(Error::new(ErrorKind::Io(AlreadyExists), cause).in_file(target.path));
    }

    let previous = previous.and_then(Result::ok);
    let is_same_work = previous
        .as_ref()
        .is_some_and(|old| old.selection == manifest.selection && old.shard == manifest.shard);
    folder.supersede(previous.map(|old| old.tables()).unwrap_or_default());
    let coming = [manifest.tables(), figures, vec![manifest::FILE.into()]].concat();
    // The same work gives the same bytes, so a run that has lost its ledger may be made again.
    folder.check_ahead(coming, |_| is_same_work && !is_recorded)?;
    Ok(folder)
}

/// Opens a run to draw from it into its own folder. The lock keeps it from being replaced meanwhile.
pub fn open_to_add(target: Target, writer: Writer) -> Result<(Run, Folder)> {
    // What is no run gets no workspace.
    Manifest::read(target.path)?;
    let folder = Folder::open(target, writer)?;
    Ok((Run::open(target.path)?, folder))
}
