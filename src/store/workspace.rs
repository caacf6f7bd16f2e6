//! A run that appears whole or not at all, in a folder that may hold the user's files too.
//!
//! A run into `DIR` works in `DIR/.partial`, which holds a lock, the journal and the tables as they
//! are written. `DIR` itself is never moved, so it may be a mount point. Once all is written, one
//! rename marks it as ready. From then on the old run is deleted and the new one moved in, file by
//! file; no command reads the folder meanwhile, and if a kill comes between, the next run goes on.

use super::manifest::{self, READY, WORKSPACE};
use super::owned;
use super::run::Run;
use rollatlas_core::error::{Error, ErrorKind, Locate, Result};
use std::fs::{self, File, TryLockError};
use std::io::ErrorKind::{AlreadyExists, ResourceBusy};
use std::path::{Path, PathBuf};

const LOCK: &str = "rollatlas.lock";

/// The right to write one run folder, held until this is dropped or the process ends.
pub struct Workspace {
    out: PathBuf,
    folder: PathBuf,
    out_is_new: bool,
    _lock: File,
}

impl Workspace {
    pub fn open(out: &Path) -> Result<Workspace> {
        let folder = out.join(WORKSPACE);
        if !out.join(READY).exists() {
            check_replaceable(out)?;
        }
        let out_is_new = !out.exists();
        let lock = lock(&folder).in_file(&folder)?;
        let workspace = Workspace { out: out.to_owned(), folder, out_is_new, _lock: lock };
        workspace.swap()?;
        owned::check_writable(out, &workspace.previous_files()?)?;
        Ok(workspace)
    }

    /// Each selection has its own journal, so that a mistyped command does not cost another's progress.
    pub fn journal(&self, key: u64) -> PathBuf {
        self.folder.join(format!("journal-{key:016x}.bin"))
    }

    /// Where a merge collects the shards' records. It is never resumed.
    pub fn merge_journal(&self) -> PathBuf {
        self.folder.join("merge.bin")
    }

    /// The workspace, if it holds more than its lock.
    pub fn unfinished(&self) -> Option<&Path> {
        fs::read_dir(&self.folder).is_ok_and(|entries| entries.count() > 1).then_some(&self.folder)
    }

    /// Lets `write` fill an empty folder, and puts its files in the place of the previous run's.
    pub fn publish<T>(&self, write: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
        let staged = self.folder.join("staged");
        remove_folder(&staged)?;
        fs::create_dir(&staged).in_file(&staged)?;
        let written = write(&staged).and_then(|written| {
            let previous = self.previous_files()?;
            owned::check_writable(&self.out, owned::files_below(&staged).iter().chain(&previous))?;
            if let Ok(run) = Run::open_any(&self.out) {
                owned::check_names_are_free(&run, &staged)?;
            }
            fs::rename(&staged, self.out.join(READY)).in_file(&staged)?;
            self.swap()?;
            Ok(written)
        });
        // On a full disk this frees the room that resuming needs.
        let _ = remove_folder(&staged);
        written
    }

    fn previous_files(&self) -> Result<Vec<PathBuf>> {
        if !self.out.join(manifest::FILE).exists() {
            return Ok(Vec::new());
        }
        Ok(owned::files_of(&Run::open_any(&self.out)?))
    }

    /// Puts a ready run in place. Each run's manifest goes last, which tells how far this had got.
    fn swap(&self) -> Result<()> {
        let ready = self.out.join(READY);
        if ready.join(manifest::FILE).exists() {
            owned::delete(&self.out, &self.previous_files()?)?;
            owned::install(&ready, &self.out)?;
        }
        remove_folder(&ready)
    }
}

impl Drop for Workspace {
    /// The workspace stays only if it holds something to resume.
    fn drop(&mut self) {
        if self.unfinished().is_none() {
            let _ = fs::remove_file(self.folder.join(LOCK)).and_then(|()| fs::remove_dir(&self.folder));
        }
        if self.out_is_new {
            // This fails unless the folder is empty.
            let _ = fs::remove_dir(&self.out);
        }
    }
}

fn remove_folder(folder: &Path) -> Result<()> {
    if folder.exists() { fs::remove_dir_all(folder).in_file(folder) } else { Ok(()) }
}

/// Whether a folder is absent, or holds nothing but what a file system puts into an empty one.
fn is_vacant(folder: &Path) -> bool {
    let is_clutter =
        |entry: fs::DirEntry| ["lost+found", ".DS_Store"].iter().any(|name| entry.file_name() == *name);
    !folder.exists() || fs::read_dir(folder).is_ok_and(|entries| entries.flatten().all(is_clutter))
}

/// Fails unless the folder is vacant, or holds a run that this program can replace or finish.
fn check_replaceable(out: &Path) -> Result<()> {
    if out.join(manifest::FILE).exists() {
        if let Err(error) = Run::open_any(out) {
            return Err(Error::new(error.kind(), format!("it is not overwritten: {error}")).in_file(out));
        }
    } else if !is_vacant(out) && !out.join(WORKSPACE).is_dir() {
        let cause = "this exists and is not a run, so it is not overwritten";
        return Err(Error::new(ErrorKind::Io(AlreadyExists), cause).in_file(out));
    }
    Ok(())
}

fn lock(folder: &Path) -> Result<File> {
    if !is_vacant(folder) && !folder.join(LOCK).is_file() {
        let cause = "a run needs this name for its unfinished work, and what is there is not its own";
        return Err(Error::new(ErrorKind::Io(AlreadyExists), cause));
    }
    fs::create_dir_all(folder)?;
    let file = File::options().create(true).append(true).open(folder.join(LOCK))?;
    let busy = || Error::new(ErrorKind::Io(ResourceBusy), "another run is writing to this folder");
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(busy()),
        Err(TryLockError::Error(error)) => {
            Err(Error::new(ErrorKind::Io(error.kind()), format!("cannot lock the folder: {error}")))
        }
        // A run that ended just now has unlinked the file, and a lock on that guards nothing.
        #[cfg(unix)]
        Ok(()) if std::os::unix::fs::MetadataExt::nlink(&file.metadata()?) == 0 => Err(busy()),
        Ok(()) => Ok(file),
    }
}
