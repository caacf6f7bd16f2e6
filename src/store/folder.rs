//! Output that appears whole or not at all.
//!
//! A run into `DIR` works in `DIR.partial`, which holds a lock, the journal and the tables as
//! they are written. Only a rename puts them in place, so a failure leaves the previous run intact.

use super::Manifest;
use crate::error::{Locate, Result, ensure, fault};
use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};

const LOCK: &str = "rollatlas.lock";

/// What a run writes. Anything else in its folder is the user's, and is kept when the run is replaced.
const OWN_ENTRIES: [&str; 11] = [
    "manifest.json",
    "pairs",
    "pairs.csv",
    "summary.csv",
    "summary-by-solid.csv",
    "components.parquet",
    "rollers.csv",
    "solids.csv",
    "tilings.csv",
    "records.bin",
    "atlas",
];

/// The same for its `figures`, without extensions.
const OWN_FIGURES: [&str; 6] =
    ["matrix", "best-by-k", "classes-by-k", "classes-by-solid", "plane-rollers", "sheets"];

/// Moves all entries of `old` but the run's own into `new`.
fn keep(old: &Path, new: &Path, is_own: impl Fn(&Path) -> bool) -> Result<()> {
    for entry in fs::read_dir(old).into_iter().flatten() {
        let name = PathBuf::from(entry.in_file(old)?.file_name());
        if !is_own(&name) {
            let moved = fs::create_dir_all(new).and_then(|()| fs::rename(old.join(&name), new.join(&name)));
            moved.in_file(&new.join(&name))?;
        }
    }
    Ok(())
}

fn workspace_of(out: &Path) -> PathBuf {
    let mut name = out.file_name().unwrap_or_default().to_owned();
    name.push(".partial");
    out.with_file_name(name)
}

pub fn is_workspace(folder: &Path) -> bool {
    folder.join(LOCK).is_file()
}

pub fn has_workspace(out: &Path) -> bool {
    is_workspace(&workspace_of(out))
}

fn is_absent_or_empty(folder: &Path) -> bool {
    !folder.exists() || fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none())
}

fn remove_folder(folder: &Path) -> Result<()> {
    if folder.exists() { fs::remove_dir_all(folder).in_file(folder) } else { Ok(()) }
}

/// The right to write one run folder, held until this is dropped or the process ends.
pub struct Workspace {
    out: PathBuf,
    folder: PathBuf,
    _lock: File,
}

impl Workspace {
    pub fn open(out: &Path) -> Result<Workspace> {
        check_replaceable(out)?;
        // Resolved, so that two spellings of one folder meet at one lock and a link stays a link.
        let out = out.canonicalize().or_else(|_| std::path::absolute(out)).in_file(out)?;
        let inside = std::env::current_dir().is_ok_and(|current| current.starts_with(&out));
        if inside || out.file_name().is_none() {
            return Err(fault!("a run replaces its folder, so it cannot be the current one or one above it")
                .in_file(&out));
        }
        let folder = workspace_of(&out);
        let workspace = Workspace { _lock: lock(&folder).in_file(&folder)?, out, folder };
        if workspace.previous().exists() {
            // The last run was killed while it swapped the folders.
            if workspace.out.exists() {
                workspace.drop_previous()?;
            } else {
                fs::rename(workspace.previous(), &workspace.out).in_file(&workspace.out)?;
            }
        }
        Ok(workspace)
    }

    fn previous(&self) -> PathBuf {
        self.folder.join("previous")
    }

    /// Each selection has its own journal, so that a mistyped command does not cost another's progress.
    pub fn journal(&self, key: u64) -> PathBuf {
        self.folder.join(format!("journal-{key:016x}.bin"))
    }

    /// The workspace, if it holds any journal.
    pub fn unfinished(&self) -> Option<&Path> {
        fs::read_dir(&self.folder).is_ok_and(|entries| entries.count() > 1).then_some(&self.folder)
    }

    /// Lets `write` fill an empty folder, and puts that in the run's place.
    pub fn publish<T>(&self, write: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
        let staged = self.folder.join("staged");
        remove_folder(&staged)?;
        fs::create_dir(&staged).in_file(&staged)?;
        let written = write(&staged).and_then(|written| {
            check_replaceable(&self.out)?;
            if self.out.exists() {
                fs::rename(&self.out, self.previous()).in_file(&self.out)?;
            }
            fs::rename(&staged, &self.out).in_file(&self.out)?;
            self.drop_previous().map(|()| written)
        });
        // On a full disk this frees the room that resuming needs.
        let _ = remove_folder(&staged);
        written
    }

    fn drop_previous(&self) -> Result<()> {
        let (old, figures) = (self.previous(), Path::new("figures"));
        keep(&old, &self.out, |name| name == figures || OWN_ENTRIES.map(Path::new).contains(&name))?;
        // What a link leads to is not the run's to empty.
        if !old.join(figures).is_symlink() {
            let is_own = |name: &Path| OWN_FIGURES.map(Path::new).contains(&&*name.with_extension(""));
            keep(&old.join(figures), &self.out.join(figures), is_own)?;
        }
        remove_folder(&self.previous())
    }
}

impl Drop for Workspace {
    /// The workspace stays only if it holds something to resume.
    fn drop(&mut self) {
        if self.unfinished().is_none() {
            let _ = fs::remove_file(self.folder.join(LOCK)).and_then(|()| fs::remove_dir(&self.folder));
        }
    }
}

fn check_replaceable(out: &Path) -> Result<()> {
    if is_absent_or_empty(out) {
        return Ok(());
    }
    if !out.join(super::manifest::FILE).exists() {
        return Err(fault!("this exists and is not a run, so it is not overwritten").in_file(out));
    }
    Manifest::read(out).map(drop).map_err(|error| fault!("it is not overwritten: {error}").in_file(out))
}

fn lock(folder: &Path) -> Result<File> {
    ensure!(
        is_absent_or_empty(folder) || is_workspace(folder),
        "a run needs this name for its unfinished work, and what is there is not its own"
    );
    fs::create_dir_all(folder)?;
    let file = File::options().create(true).append(true).open(folder.join(LOCK))?;
    let busy = || fault!("another run is writing to this folder");
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(busy()),
        Err(TryLockError::Error(error)) => Err(fault!("cannot lock the folder: {error}")),
        // A run that ended just now has unlinked the file, and a lock on that guards nothing.
        #[cfg(unix)]
        Ok(()) if std::os::unix::fs::MetadataExt::nlink(&file.metadata()?) == 0 => Err(busy()),
        Ok(()) => Ok(file),
    }
}

/// Makes temporary files and folders beside `path`, with the permissions of ordinary ones.
fn beside(path: &Path, _mode: u32) -> Result<(tempfile::Builder<'static, 'static>, &Path)> {
    let parent = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(parent)?;
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(_mode));
    builder.prefix(".rollatlas-");
    Ok((builder, parent))
}

/// Writes a file by renaming a finished one into its place.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        if path.exists() && !path.is_file() {
            return Ok(fs::write(path, bytes)?);
        }
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let (builder, parent) = beside(&path, 0o666)?;
        let mut file = builder.tempfile_in(parent)?;
        file.write_all(bytes)?;
        Ok(file.persist(&path).map(drop).map_err(|failure| failure.error)?)
    };
    write().in_file(path)
}

/// Replaces a folder that the program owns, such as a run's `atlas`, by one that `write` fills.
pub fn replace_folder<T>(path: &Path, write: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
    let (builder, parent) = beside(path, 0o777).in_file(path)?;
    let scratch = builder.tempdir_in(parent).in_file(path)?;
    let staged = scratch.path().join("staged");
    fs::create_dir(&staged).in_file(path)?;
    let written = write(&staged)?;
    if path.exists() {
        fs::rename(path, scratch.path().join("previous")).in_file(path)?;
    }
    fs::rename(&staged, path).in_file(path)?;
    Ok(written)
}
