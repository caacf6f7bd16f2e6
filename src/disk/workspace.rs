//! `DIR/.partial`, where a command that writes into `DIR` keeps its lock and its unfinished work.
//!
//! It lies inside `DIR`, which is never moved and so may be a mount point. Only journals outlive
//! the command: all else that a killed one has left is cleared by the next.

use rollatlas_core::error::{Error, ErrorKind, Locate, Result};
use std::fs::{self, File, TryLockError};
use std::io::ErrorKind::{AlreadyExists, NotADirectory, ResourceBusy};
use std::path::{Path, PathBuf};

pub const WORKSPACE: &str = ".partial";
const LOCK: &str = "rollatlas.lock";
const JOURNAL: &str = "journal-";
const SCRATCH: &str = "rollatlas-stage-";

/// The right to write into a folder, held until this is dropped or the process ends.
pub struct Workspace {
    folder: PathBuf,
    /// Its name is this command's alone, for there may be no lock to keep others out.
    scratch: PathBuf,
    lock: Option<File>,
    /// The folders that did not exist before, the innermost first.
    made: Vec<PathBuf>,
}

fn names_in(folder: &Path) -> impl Iterator<Item = String> + use<> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.file_name().to_string_lossy().into())
}

/// Whether a folder holds nothing but a workspace, and what a file system puts into an empty one.
pub(super) fn is_vacant(folder: &Path) -> bool {
    names_in(folder)
        .all(|name| [WORKSPACE, "lost+found", ".DS_Store"].contains(&&*name) || name.starts_with(".nfs"))
}

/// The prefix, and the random letters of a temporary name.
fn is_scratch(name: &str) -> bool {
    name.strip_prefix(SCRATCH)
        .is_some_and(|rest| rest.len() == 6 && rest.chars().all(|c| c.is_ascii_alphanumeric()))
}

fn lock(folder: &Path) -> Result<File> {
    let path = folder.join(LOCK);
    if !path.is_file() && (folder.is_file() || !is_vacant(folder)) {
        let cause = "the program needs this name for its unfinished work, and what is there is not its own";
        return Err(Error::new(ErrorKind::Io(AlreadyExists), cause));
    }
    fs::create_dir_all(folder)?;
    let file = File::options().create(true).read(true).append(true).open(&path)?;
    // Any other failure means that the file system has no locks, as on many Lustre mounts.
    let is_held = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    // A command that ended just now has unlinked the file, and a lock on that guards nothing.
    #[cfg(unix)]
    let is_held = is_held || std::os::unix::fs::MetadataExt::nlink(&file.metadata()?) == 0;
    if is_held {
        return Err(Error::new(ErrorKind::Io(ResourceBusy), "another run is writing to this folder"));
    }
    Ok(file)
}

impl Workspace {
    pub(super) fn open(root: &Path) -> Result<Workspace> {
        if root.exists() && !root.is_dir() {
            let cause = "this is a file, where a folder is to be written";
            return Err(Error::new(ErrorKind::Io(NotADirectory), cause).in_file(root));
        }
        let folder = root.join(WORKSPACE);
        let made = root.ancestors().take_while(|folder| !folder.exists()).map(Path::to_owned).collect();
        let lock = Some(lock(&folder).in_file(&folder)?);
        for left in names_in(&folder).filter(|name| is_scratch(name)) {
            fs::remove_dir_all(folder.join(&left)).in_file(&folder.join(&left))?;
        }
        let made_scratch =
            tempfile::Builder::new().prefix(SCRATCH).tempdir_in(&folder).in_file(&folder)?.keep();
        // Messages spell the path as the user did.
        let scratch = folder.join(made_scratch.file_name().unwrap_or_default());
        Ok(Workspace { folder, scratch, lock, made })
    }

    pub fn path(&self) -> &Path {
        &self.folder
    }

    /// A place for what is of no use once the command has ended.
    pub fn scratch(&self, name: &str) -> PathBuf {
        self.scratch.join(name)
    }

    /// Each piece of work has its own journal, so that a mistyped command does not cost another's progress.
    pub fn journal(&self, key: u64) -> PathBuf {
        self.folder.join(format!("{JOURNAL}{key:016x}.bin"))
    }

    pub fn has_journals(&self) -> bool {
        names_in(&self.folder).any(|name| name.starts_with(JOURNAL))
    }

    /// Opens or begins a [`journal`](Self::journal) or a [`scratch`](Self::scratch) file.
    pub fn open_file(&self, path: &Path) -> Result<File> {
        assert!(path.starts_with(&self.folder), "only the workspace's own files are opened");
        File::options().create(true).read(true).write(true).truncate(false).open(path).in_file(path)
    }

    pub fn discard_journal(&self, key: u64) -> Result<()> {
        fs::remove_file(self.journal(key)).in_file(&self.journal(key))
    }
}

impl Drop for Workspace {
    /// The workspace stays only if it holds something to resume.
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.scratch);
        for journal in names_in(&self.folder).filter(|name| name.starts_with(JOURNAL)) {
            let path = self.folder.join(journal);
            if path.metadata().is_ok_and(|file| file.len() == 0) {
                let _ = fs::remove_file(path);
            }
        }
        if names_in(&self.folder).all(|name| name == LOCK || name.starts_with(".nfs")) {
            let _ = fs::remove_file(self.folder.join(LOCK));
        }
        // NFS keeps an unlinked file in its folder for as long as it is open.
        self.lock = None;
        for folder in [&self.folder].into_iter().chain(&self.made) {
            // This fails on a folder that holds something.
            let _ = fs::remove_dir(folder);
        }
    }
}
