//! Puts a command's files into a folder that may hold the user's files too.
//!
//! All new files are written to a stage first. Then the old ones are removed, the ledgers are
//! written, and the new ones are moved in. So at every moment each file that is there agrees with
//! its ledger, and after a kill the same command needs no flag.

use super::checksum::checksum;
use super::inputs::check_is_no_input;
use super::ledger::{Checksums, Recorded, Writer, record};
use super::single::{inherit_permissions, is_write_protected, replace};
use super::stage::Stage;
use super::workspace::{Workspace, is_vacant};
use rayon::prelude::*;
use rollatlas_core::error::{Error, ErrorKind, Locate, Result};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::ErrorKind::{AlreadyExists, CrossesDevices, IsADirectory, NotADirectory};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// The most files that a refusal names.
const NAMED: usize = 20;
/// It marks a folder as whole, so it is the first to go and the last to come.
const MARK: &str = "manifest.json";

/// A folder to write into, as the user asked for it.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub path: &'a Path,
    /// Also replace what was edited, or is not known to be the program's.
    pub force: bool,
}

pub struct Folder {
    root: PathBuf,
    writer: Writer,
    force: bool,
    /// Files of the previous result that must go with it, even if no ledger lists them.
    superseded: Vec<String>,
    pub workspace: Workspace,
}

pub fn begins_with(path: &Path, beginning: &str) -> bool {
    let mut bytes = vec![0; beginning.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut bytes)).is_ok() && bytes == beginning.as_bytes()
}

impl Folder {
    /// Takes the folder's lock.
    pub fn open(target: Target, writer: Writer) -> Result<Folder> {
        let workspace = Workspace::open(target.path)?;
        Ok(Folder {
            root: target.path.into(),
            writer,
            force: target.force,
            superseded: Vec::new(),
            workspace,
        })
    }

    pub fn is_vacant(&self) -> bool {
        is_vacant(&self.root)
    }

    /// The files that this writer has recorded here.
    pub fn recorded(&self) -> BTreeSet<String> {
        Recorded::read(&self.root, self.writer).files.into_keys().collect()
    }

    /// Reads a file of the previous result, which does not make it an input.
    pub fn previous(&self, name: &str) -> Option<io::Result<Vec<u8>>> {
        self.root.join(name).is_file().then(|| fs::read(self.root.join(name)))
    }

    pub fn supersede(&mut self, names: Vec<String>) {
        self.superseded = names;
    }

    /// Refuses before the work what [`publish`](Self::publish) would refuse after it, as far as
    /// the `coming` names are known. The new bytes are not, so `could_be_new` says of a file
    /// without a record whether it may turn out to have them.
    pub fn check_ahead(
        &self,
        coming: impl IntoIterator<Item = String>,
        could_be_new: impl Fn(&Path) -> bool + Sync,
    ) -> Result<()> {
        let recorded = Recorded::read(&self.root, self.writer);
        let touched = self.touched(&recorded, coming);
        self.check(&recorded, &touched, |name, _| {
            !recorded.files.contains_key(name) && could_be_new(&self.root.join(name))
        })
    }

    /// Lets `write` fill an empty stage, and puts its files in place: all of them, or none.
    pub fn publish<T>(&self, write: impl FnOnce(&Stage) -> Result<T>) -> Result<T> {
        let stage = Stage::new(self.workspace.scratch("files"));
        let written = write(&stage)?;
        let new = stage.checksums()?;
        let recorded = Recorded::read(&self.root, self.writer);
        let touched = self.touched(&recorded, new.keys().cloned());
        self.check(&recorded, &touched, |name, sum| new.get(name) == Some(&sum))?;

        let mut all = recorded.files;
        all.retain(|name, _| !touched.contains(name));
        all.extend(new.clone());
        self.install(&stage, &touched, &new, all)?;
        Ok(written)
    }

    /// The names that are to be written or removed.
    fn touched(&self, recorded: &Recorded, coming: impl IntoIterator<Item = String>) -> BTreeSet<String> {
        let outdated = recorded.files.keys().filter(|_| !self.writer.adds()).chain(&self.superseded);
        outdated.cloned().chain(coming).collect()
    }

    /// The rule. `has_new_bytes` is asked about a name and the checksum of the file that is there.
    fn check(
        &self,
        recorded: &Recorded,
        touched: &BTreeSet<String>,
        has_new_bytes: impl Fn(&str, u32) -> bool + Sync,
    ) -> Result<()> {
        let ledgers = self.writer.ledgers().iter().copied().filter(|name| self.root.join(name).exists());
        let mut protected: Vec<&str> = touched.iter().map(String::as_str).chain(ledgers).collect();
        check_writable(protected.iter().map(|name| self.root.join(name)))?;
        if self.force {
            return Ok(());
        }
        protected.retain(|name| is_write_protected(&self.root.join(name)));
        let is_at_risk = |name: &&String| {
            let path = self.root.join(name);
            let is_safe = |sum| recorded.files.get(*name) == Some(&sum) || has_new_bytes(name, sum);
            path.symlink_metadata().is_ok() && !(path.is_file() && checksum(&path).is_ok_and(is_safe))
        };
        let at_risk: Vec<&String> = touched.par_iter().filter(is_at_risk).collect();
        let (edited, mut unknown): (Vec<&str>, Vec<&str>) =
            at_risk.into_iter().map(String::as_str).partition(|name| recorded.files.contains_key(*name));
        unknown.extend(&recorded.unreadable);
        if edited.is_empty() && unknown.is_empty() && protected.is_empty() {
            return Ok(());
        }
        Err(refusal(&edited, &unknown, &protected).in_file(&self.root))
    }

    fn install(
        &self,
        stage: &Stage,
        touched: &BTreeSet<String>,
        new: &Checksums,
        all: Checksums,
    ) -> Result<()> {
        let mut order: Vec<&String> = touched.iter().collect();
        order.sort_by_key(|name| *name != MARK);
        for name in &order {
            let path = self.root.join(name);
            if path.symlink_metadata().is_ok() {
                inherit_permissions(&path, &stage.path().join(name));
                fs::remove_file(&path).in_file(&path)?;
            }
        }
        record(&self.root, self.writer, all)?;
        for name in order.iter().rev().filter(|name| new.contains_key(**name)) {
            let path = self.root.join(name);
            move_file(&stage.path().join(name), &path).in_file(&path)?;
        }
        let emptied = order.iter().filter(|name| !new.contains_key(**name));
        let folders: BTreeSet<&Path> = emptied.flat_map(|name| Path::new(name).ancestors().skip(1)).collect();
        for folder in folders.into_iter().rev().filter(|folder| !folder.as_os_str().is_empty()) {
            // This fails on a folder that still holds something.
            let _ = fs::remove_dir(self.root.join(folder));
        }
        Ok(())
    }
}

fn refusal(edited: &[&str], unknown: &[&str], protected: &[&str]) -> Error {
    let kinds = [
        ("edited since the program wrote it", edited),
        ("not known to be the program's", unknown),
        ("write-protected", protected),
    ];
    let mut lists = Vec::new();
    for (kind, names) in kinds.into_iter().filter(|(_, names)| !names.is_empty()) {
        let more =
            if names.len() > NAMED { format!(" and {} more", names.len() - NAMED) } else { String::new() };
        lists.push(format!("{kind}: {}{more}", names[..names.len().min(NAMED)].join(", ")));
    }
    let cause = format!(
        "nothing is written, for files would be lost ({}); move them away, or give --force to replace them",
        lists.join("; ")
    );
    Error::new(ErrorKind::Io(AlreadyExists), cause)
}

/// Fails unless these files may and can be written or removed, so that no change stops half-way.
fn check_writable(paths: impl Iterator<Item = PathBuf>) -> Result<()> {
    let mut folders = BTreeSet::new();
    for path in paths {
        check_is_no_input(&path)?;
        if path.is_dir() {
            let cause = "this folder has the name of a file that is to be written";
            return Err(io::Error::new(IsADirectory, cause)).in_file(&path);
        }
        folders.extend(
            path.ancestors().skip(1).find(|above| above.symlink_metadata().is_ok()).map(Path::to_owned),
        );
    }
    for folder in folders {
        if !folder.is_dir() {
            let cause = "a folder is to be written here, and this is a file or a broken link";
            return Err(io::Error::new(NotADirectory, cause)).in_file(&folder);
        }
        if let Err(error) = tempfile::tempfile_in(&folder) {
            let cause = format!("files here must be written, and cannot be: {error}");
            return Err(io::Error::new(error.kind(), cause)).in_file(&folder);
        }
    }
    Ok(())
}

fn move_file(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to.parent().unwrap_or(to))?;
    match fs::rename(from, to) {
        // A folder inside may be a link to another disk.
        Err(error) if error.kind() == CrossesDevices => replace(to, File::open(from)?),
        moved => moved,
    }
}
