//! Which files in a run's folder the program wrote. No others are ever deleted or moved.
//!
//! The manifest says which tables there are. `figures/` and `atlas/` each keep a ledger of their
//! files with a checksum, so that a figure which the user has edited since counts as the user's.

use super::files::{checksum, write_file};
use super::forms::FormIndex;
use super::manifest;
use super::run::Run;
use rollatlas_core::error::{Locate, Result};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use walkdir::WalkDir;

const LEDGER: &str = ".written.json";

/// A folder of a run that is drawn from its tables.
#[derive(Clone, Copy, PartialEq)]
pub enum Annex {
    Figures,
    Atlas,
}

impl Annex {
    pub const ALL: [Annex; 2] = [Annex::Figures, Annex::Atlas];

    pub fn name(self) -> &'static str {
        match self {
            Annex::Figures => "figures",
            Annex::Atlas => "atlas",
        }
    }

    /// The names that commit 83f1d20, which kept no ledger, gave to this folder's files. Its PNG and
    /// PDF files cannot be told from the user's, and count as those.
    fn had_name(self, file: &Path, solids: &[String], is_tiling: impl Fn(&str) -> bool) -> bool {
        const CHARTS: [&str; 4] = ["matrix", "best-by-k", "classes-by-k", "classes-by-solid"];
        const SCRIPTS: [&str; 6] = ["index", "dom", "matrix", "drawing", "pair", "main"];
        let folder = file.parent().and_then(Path::to_str).unwrap_or("?");
        let stem = file.file_stem().and_then(OsStr::to_str).unwrap_or("?");
        let extension = file.extension().and_then(OsStr::to_str).unwrap_or("?");
        let is_pair = |(solid, tiling)| solids.iter().any(|id| id == solid) && is_tiling(tiling);
        match (self, folder, extension) {
            (Annex::Figures, "", "svg") | (Annex::Atlas, "", "svg") => CHARTS.contains(&stem),
            (Annex::Figures, "", "md" | "tex") => stem == "plane-rollers",
            (Annex::Figures, "sheets", "svg") => stem.split_once("-on-").is_some_and(is_pair),
            (Annex::Atlas, "", "js") => SCRIPTS.contains(&stem),
            (Annex::Atlas, "", _) => ["index.html", "atlas.css"].map(Path::new).contains(&file),
            (Annex::Atlas, "tilings", "js") => is_tiling(stem),
            _ => false,
        }
    }
}

/// Whether a file begins and ends as commit 83f1d20 wrote those of its kind.
fn looks_unedited(path: &Path) -> bool {
    let text = fs::read_to_string(path).unwrap_or_default();
    let (start, end) = match path.extension().and_then(OsStr::to_str) {
        Some("svg") => (r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="#, "</svg>\n</svg>\n"),
        Some("tex") => ("\\documentclass{article}\n\\usepackage{array,", "\n\\end{document}\n"),
        Some("md") => ("# Plane rollers\n", "\n"),
        _ => return true,
    };
    text.starts_with(start) && text.ends_with(end)
}

/// The files below a folder, relative to it and in order.
pub fn files_below(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.filter_map(|entry| Some(entry.path().strip_prefix(folder).ok()?.to_owned())).collect()
}

/// The files that the program wrote into one folder, each with its checksum.
#[derive(Default, Serialize, Deserialize)]
struct Ledger(BTreeMap<PathBuf, u32>);

impl Ledger {
    fn of(folder: &Path, files: impl IntoIterator<Item = PathBuf>) -> Result<Ledger> {
        let mut ledger = Ledger::default();
        for file in files {
            let sum = checksum(&folder.join(&file))?;
            ledger.0.insert(file, sum);
        }
        Ok(ledger)
    }

    /// The ledger that a folder has, if any. One that cannot be read lists nothing.
    fn saved(folder: &Path) -> Option<Ledger> {
        fs::read(folder.join(LEDGER)).ok().map(|bytes| serde_json::from_slice(&bytes).unwrap_or_default())
    }

    /// Only the files that are still as the program wrote them. In doubt a file is the user's.
    fn unchanged(mut self, folder: &Path) -> Ledger {
        self.0.retain(|file, sum| {
            let is_inside = file.components().all(|part| matches!(part, Component::Normal(_)));
            let path = folder.join(file);
            is_inside && path.is_file() && checksum(&path).is_ok_and(|now| now == *sum)
        });
        self
    }

    /// The unchanged files of an annex.
    fn intact(run: &Run, annex: Annex) -> Ledger {
        let folder = run.folder.join(annex.name());
        match Ledger::saved(&folder) {
            Some(ledger) => ledger.unchanged(&folder),
            None if run.manifest.keeps_ledgers() || !folder.is_dir() => Ledger::default(),
            None => {
                let tilings = FormIndex::of(run).map(|index| index.ids).unwrap_or_default();
                let mut files = files_below(&folder);
                files.retain(|file| {
                    annex.had_name(file, &run.manifest.selection.solids, |id| tilings.find(id).is_some())
                        && looks_unedited(&folder.join(file))
                });
                Ledger::of(&folder, files).unwrap_or_default()
            }
        }
    }

    /// Enters all that a freshly written folder holds, and saves the ledger in it.
    fn seal(mut self, folder: &Path) -> Result<()> {
        self.0.extend(Ledger::of(folder, files_below(folder))?.0);
        write_file(&folder.join(LEDGER), &serde_json::to_vec_pretty(&self)?)
    }

    /// Its files and itself, relative to the run.
    fn paths(&self, annex: Annex) -> impl Iterator<Item = PathBuf> {
        let files = self.0.keys().map(PathBuf::as_path).chain([Path::new(LEDGER)]);
        files.map(move |file| Path::new(annex.name()).join(file))
    }
}

/// All that is there of what the program wrote for a run, relative to it; the manifest is last.
pub fn files_of(run: &Run) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for annex in Annex::ALL {
        files.extend(Ledger::intact(run, annex).paths(annex));
    }
    files.extend(run.manifest.tables().into_iter().map(PathBuf::from));
    files.push(manifest::FILE.into());
    files.retain(|file| run.folder.join(file).is_file());
    files
}

/// Fails if a staged figure or page would take the place of a different file that no run wrote.
pub fn check_names_are_free(run: &Run, staged: &Path) -> Result<()> {
    for annex in Annex::ALL.into_iter().filter(|_| run.manifest.keeps_ledgers()) {
        check_folder_is_free(&run.folder.join(annex.name()), &staged.join(annex.name()))?;
    }
    Ok(())
}

fn foreign() -> io::Error {
    io::Error::new(
        ErrorKind::AlreadyExists,
        "no run wrote this file, so it is not overwritten; move or delete it",
    )
}

fn check_folder_is_free(folder: &Path, staged: &Path) -> Result<()> {
    let ledger = Ledger::saved(folder).unwrap_or_default();
    for file in files_below(staged) {
        let target = folder.join(&file);
        let is_foreign = target.is_file() && file != Path::new(LEDGER) && !ledger.0.contains_key(&file);
        if is_foreign && checksum(&target)? != checksum(&staged.join(&file))? {
            return Err(foreign()).in_file(&target);
        }
    }
    Ok(())
}

/// Fails unless these files can be written or deleted, so that no change stops half-way.
pub fn check_writable<'a>(root: &Path, files: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
    let mut folders = BTreeSet::new();
    for path in files.into_iter().map(|file| root.join(file)) {
        if path.is_dir() {
            let cause = "this folder has the name of a file that is to be written";
            return Err(io::Error::new(ErrorKind::IsADirectory, cause)).in_file(&path);
        }
        folders.extend(path.ancestors().skip(1).find(|folder| folder.exists()).map(Path::to_owned));
    }
    for folder in folders {
        if let Err(error) = tempfile::tempfile_in(&folder) {
            let cause = format!("files here must be written, and cannot be: {error}");
            return Err(io::Error::new(error.kind(), cause)).in_file(&folder);
        }
    }
    Ok(())
}

/// Deletes the files in order, and the folders below `root` that this leaves empty.
pub fn delete(root: &Path, files: &[PathBuf]) -> Result<()> {
    for file in files {
        match fs::remove_file(root.join(file)) {
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error).in_file(&root.join(file)),
            _ => {}
        }
        for folder in file.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty()) {
            // This fails on a folder that still holds something.
            let _ = fs::remove_dir(root.join(folder));
        }
    }
    Ok(())
}

/// Moves every file of `staged` to the same place below `root`, a manifest last.
pub fn install(staged: &Path, root: &Path) -> Result<()> {
    let mut files = files_below(staged);
    files.sort_by_key(|file| file == Path::new(manifest::FILE));
    for file in files {
        let target = root.join(&file);
        move_file(&staged.join(&file), &target).in_file(&target)?;
    }
    Ok(())
}

fn move_file(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to.parent().unwrap_or(to))?;
    match fs::rename(from, to) {
        // A folder of the run may be a link to another disk.
        Err(error) if error.kind() == ErrorKind::CrossesDevices => fs::copy(from, to).map(drop),
        moved => moved,
    }
}

/// Lets `write` fill an empty folder, and moves its files into an annex of the run. Figures add
/// to those that are there, and an atlas takes the place of the last one.
pub fn write_annex<T>(run: &Run, annex: Annex, write: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
    let scratch = tempfile::tempdir_in(&run.folder).in_file(&run.folder)?;
    let staged = scratch.path().join(annex.name());
    fs::create_dir(&staged).in_file(&run.folder)?;
    let written = write(&staged)?;

    let earlier = Ledger::intact(run, annex);
    let (kept, outdated) = match annex {
        Annex::Figures => (earlier, Vec::new()),
        Annex::Atlas => (Ledger::default(), earlier.paths(annex).collect()),
    };
    kept.seal(&staged)?;
    check_names_are_free(run, scratch.path())?;
    check_writable(&run.folder, files_below(scratch.path()).iter().chain(&outdated))?;
    delete(&run.folder, &outdated)?;
    install(scratch.path(), &run.folder)?;
    Ok(written)
}

/// Fails at once if [`write_folder`] could not write this file.
pub fn check_folder(folder: &Path, file: &str) -> Result<()> {
    let file = PathBuf::from(file);
    match Ledger::saved(folder) {
        Some(ledger) if !ledger.0.contains_key(&file) => {
            let cause = "another command keeps its files here; choose a folder of its own";
            return Err(io::Error::new(ErrorKind::AlreadyExists, cause)).in_file(folder);
        }
        None if folder.join(&file).exists() => return Err(foreign()).in_file(&folder.join(file)),
        _ => {}
    }
    check_writable(&std::path::absolute(folder).in_file(folder)?, [&file])
}

/// Lets `write` fill an empty folder, and puts its files in the place of those that the program
/// wrote into `folder` before.
pub fn write_folder<T>(folder: &Path, write: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
    fs::create_dir_all(folder).in_file(folder)?;
    let scratch = tempfile::tempdir_in(folder).in_file(folder)?;
    let written = write(scratch.path())?;
    Ledger::default().seal(scratch.path())?;

    let outdated: Vec<PathBuf> =
        Ledger::saved(folder).unwrap_or_default().unchanged(folder).0.into_keys().collect();
    check_folder_is_free(folder, scratch.path())?;
    check_writable(folder, files_below(scratch.path()).iter().chain(&outdated))?;
    delete(folder, &outdated)?;
    install(scratch.path(), folder)?;
    Ok(written)
}
