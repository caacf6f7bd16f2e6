//! Turns an argument into solids or tilings: an id or name first, else a file or a folder.
//! `FILE#NAME` and `FILE#3` pick one entry of a file that holds several.

use crate::{Entry, ReadTiling};
use rayon::prelude::*;
use rollatlas_core::catalog::{
    self, Family, Identified, labelled_tilings, solids, thesis_solids, thesis_tilings,
};
use rollatlas_core::error::{Error, ErrorKind, Locate, Result, ensure, fault, quote};
use rollatlas_core::limits;
use rollatlas_core::patch::Aperiodic;
use rollatlas_core::shapes::Tolerance;
use rollatlas_core::solid::Solid;
use rollatlas_core::tiling::{Form, Tiling};
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// What a list of arguments gave: each entry with its source, and the files or entries that were refused.
pub struct Found<T> {
    /// In the order of the arguments.
    pub entries: Vec<(String, T)>,
    /// Why each of the others could not be read.
    pub refused: Vec<Error>,
}

impl<T> Found<T> {
    /// The entries, or else the first refusal.
    pub fn all(self) -> Result<Vec<T>> {
        match self.refused.into_iter().next() {
            Some(error) => Err(error),
            None => Ok(self.entries.into_iter().map(|(_, entry)| entry).collect()),
        }
    }
}

/// The tilings of a run.
pub trait StoredForms: Send + Sync {
    /// The canonical form of the tiling with this id.
    fn form(&self, id: &str) -> Result<Option<Form>>;
}

/// Finds solids and tilings by id, name or path. The default one knows no run.
#[derive(Default)]
pub struct Finder {
    /// The last is asked first.
    pub stored: Vec<Box<dyn StoredForms>>,
    /// The run has every tiling up to this k.
    pub complete_to: u32,
    /// The irregular solids of a run, which have no other place.
    pub solids: Vec<Solid>,
    /// Within which shapes in a file are the same.
    pub tolerance: Tolerance,
}

/// What differs between looking for solids and for tilings.
trait Kind: Identified + Clone + Send {
    const NOUN: &str;
    type Read: Send;
    fn named(finder: &Finder, text: &str) -> Result<Option<Self>>;
    fn selection(word: &str) -> Option<Vec<Self>>;
    fn unknown(text: &str) -> Error;
    fn read(path: &Path, tolerance: Tolerance) -> Result<Vec<Entry<Self::Read>>>;
    fn identify(read: Self::Read) -> Result<Self>;
}

impl Kind for Solid {
    const NOUN: &str = "solid";
    type Read = Solid;

    fn named(finder: &Finder, text: &str) -> Result<Option<Solid>> {
        match finder.solids.iter().find(|solid| solid.id().eq_ignore_ascii_case(text.trim())) {
            Some(stored) => Ok(Some(stored.clone())),
            None if catalog::is_nameless(text) => Ok(None),
            None => catalog::named_solid(text),
        }
    }

    fn selection(word: &str) -> Option<Vec<Solid>> {
        let of_family = |is_of: fn(Family) -> bool| {
            thesis_solids().filter(|solid| is_of(Family::of(solid))).cloned().collect()
        };
        match word {
            "platonic" => Some(of_family(|family| family == Family::Platonic)),
            "archimedean" => Some(of_family(|family| family == Family::Archimedean)),
            "johnson" => Some(of_family(|family| matches!(family, Family::Johnson(_)))),
            "all" => Some(solids().to_vec()),
            "catalan" => Some(catalog::catalan_solids().to_vec()),
            "thesis" => Some(thesis_solids().cloned().collect()),
            _ => None,
        }
    }

    fn unknown(text: &str) -> Error {
        catalog::unknown_solid(text)
    }

    fn read(path: &Path, tolerance: Tolerance) -> Result<Vec<Entry<Self::Read>>> {
        crate::read_solids(path, tolerance)
    }

    fn identify(solid: Solid) -> Result<Solid> {
        Ok(solid)
    }
}

impl Kind for Form {
    const NOUN: &str = "tiling";
    type Read = ReadTiling;

    fn named(finder: &Finder, text: &str) -> Result<Option<Form>> {
        catalog::named_tiling(text, &|k, id| {
            let Some(stored) = finder.stored_form(id)? else {
                let is_mistyped = k > catalog::LABELLED_K && k <= finder.complete_to;
                ensure!(!is_mistyped, UnknownName: "the run has every tiling with k = {k}, and none is {}", quote(id));
                return Ok(None);
            };
            Ok(Some(stored))
        })
    }

    fn selection(word: &str) -> Option<Vec<Form>> {
        match word {
            "labelled" => Some(labelled_tilings().into_iter().map(|(_, form)| form).collect()),
            "laves" => Some(catalog::laves_tilings()),
            "thesis" => Some(thesis_tilings().to_vec()),
            _ => None,
        }
    }

    fn unknown(text: &str) -> Error {
        match Aperiodic::named(text) {
            Some(aperiodic) => {
                fault!(Mistaken: "{} never repeats, so it is no tiling but a patch, for `rollatlas explore`", aperiodic.id())
            }
            None => catalog::unknown_tiling(text),
        }
    }

    fn read(path: &Path, tolerance: Tolerance) -> Result<Vec<Entry<ReadTiling>>> {
        crate::read_tilings(path, tolerance)
    }

    fn identify(read: ReadTiling) -> Result<Form> {
        read.into_form()
    }
}

impl Finder {
    /// The one solid that the text means.
    pub fn solid(&self, text: &str) -> Result<Solid> {
        self.one(text)
    }

    /// The one tiling that the text means.
    pub fn tiling(&self, text: &str) -> Result<Tiling> {
        self.form(text).map(catalog::tiling)
    }

    /// One tiling's form, which is quicker to find than its whole period.
    pub fn form(&self, text: &str) -> Result<Form> {
        self.one(text)
    }

    /// Each argument may be a list with commas. An unknown name fails at once; bad files are noted.
    pub fn solids(&self, arguments: &[String]) -> Result<Found<Solid>> {
        self.many(arguments)
    }

    /// As [`Finder::solids`].
    pub fn tilings(&self, arguments: &[String]) -> Result<Found<Form>> {
        self.many(arguments)
    }

    /// The stored form of a tiling, or else of its mirror image.
    fn stored_form(&self, id: &str) -> Result<Option<Form>> {
        for id in [id, &format!("{id}_mirror")] {
            for forms in self.stored.iter().rev() {
                if let Some(form) = forms.form(id)? {
                    return Ok(Some(form));
                }
            }
        }
        Ok(None)
    }

    /// What the run calls an entry from a file. It may have the same one, or another with the same id.
    fn as_in_run<T: Kind>(&self, entry: T) -> Result<T> {
        if entry.nameless().is_none() {
            return Ok(entry);
        }
        let mut longer = entry.clone();
        longer.lengthen_id();
        let stored = |entry: &T| entry.nameless().map_or(Ok(None), |(id, _)| T::named(self, &id));
        Ok(match (stored(&longer)?, stored(&entry)?) {
            (Some(same), _) => same,
            (None, Some(namesake)) if namesake.agrees_with(&entry) => namesake,
            (None, Some(_)) => longer,
            (None, None) => entry,
        })
    }

    fn one<T: Kind>(&self, text: &str) -> Result<T> {
        let mut found = Found { entries: Vec::new(), refused: Vec::new() };
        self.add(text, &mut found)?;
        let count = found.entries.len() + found.refused.len();
        let unreadable = match found.refused.len() {
            0 => String::new(),
            refused => format!(" ({refused} of them unreadable)"),
        };
        // If nothing can be read there is nothing to pick from, and the first refusal says why.
        ensure!(
            count == 1 || found.entries.is_empty(),
            Ambiguous: "{} holds {count} {}s{unreadable}, where one is expected; `rollatlas {1}s` with it lists them, and FILE#1 picks the first of a file",
            quote(text),
            T::NOUN
        );
        found.entries.pop().map(|(_, entry)| entry).ok_or_else(|| found.refused.remove(0))
    }

    fn many<T: Kind>(&self, arguments: &[String]) -> Result<Found<T>> {
        let mut found = Found { entries: Vec::new(), refused: Vec::new() };
        for argument in arguments {
            let whole = Path::new(argument).exists();
            let items = if whole { vec![argument.as_str()] } else { list_items(argument) };
            for text in items.into_iter().filter(|text| !text.trim().is_empty()) {
                self.add(text, &mut found)?;
            }
        }
        ensure!(found.entries.len() + found.refused.len() > 0, "the list of {}s is empty", T::NOUN);
        catalog::tell_apart(found.entries.iter_mut().map(|(_, entry)| entry));
        Ok(found)
    }

    fn add<T: Kind>(&self, text: &str, found: &mut Found<T>) -> Result<()> {
        let selection = T::selection(&text.trim().to_lowercase());
        let named = if catalog::is_path(text) || selection.is_some() {
            selection
        } else {
            T::named(self, text)?.map(|one| vec![one])
        };
        if let Some(entries) = named {
            found.entries.extend(entries.into_iter().map(|entry| (text.trim().to_string(), entry)));
            return Ok(());
        }
        let path = [text, text.trim()].into_iter().map(Path::new).find(|path| path.exists());
        match (path, text.rsplit_once('#').filter(|(file, _)| Path::new(file).is_file())) {
            (Some(folder), _) if folder.is_dir() => {
                for file in files_in(folder)? {
                    read(&file, None, self, found);
                }
            }
            (Some(file), _) => read(file, None, self, found),
            (_, Some((file, pick))) => read(Path::new(file), Some(pick), self, found),
            _ if catalog::is_path(text) => {
                let absent = ErrorKind::Io(std::io::ErrorKind::NotFound);
                return Err(Error::new(absent, "there is no such file or folder").in_file(Path::new(text)));
            }
            _ => return Err(T::unknown(text)),
        }
        Ok(())
    }
}

/// Splits at the commas outside brackets, so that `(3,3,4,3,4)` stays one name.
fn list_items(list: &str) -> Vec<&str> {
    let mut depth = 0usize;
    let separates = |c: char| {
        match c {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        c == ',' && depth == 0
    };
    list.split(separates).collect()
}

/// Whether an entry of a folder is hidden, a note, the system's own, or a model's material or texture.
fn is_companion(entry: &DirEntry) -> bool {
    const NAMES: [&str; 3] = ["thumbs.db", "desktop.ini", "__macosx"];
    const EXTENSIONS: [&str; 7] = [".mtl", ".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tga"];
    let name = entry.file_name().to_string_lossy().to_lowercase();
    name.starts_with('.')
        || name.starts_with("readme")
        || NAMES.contains(&name.as_str())
        || EXTENSIONS.iter().any(|extension| name.ends_with(extension))
}

/// The files in a folder and below it. Links to folders are not followed, for they may form a loop.
fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let most = limits::FOLDER_FILES;
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).min_depth(1).into_iter().filter_entry(|entry| !is_companion(entry)) {
        let path = entry.map_err(std::io::Error::from).in_file(folder)?.into_path();
        if path.is_file() {
            files.push(path);
        }
        if files.len() > most {
            return Err(fault!(TooLarge: "there are more files than the limit of {most}").in_file(folder));
        }
    }
    files.sort();
    if files.is_empty() { Err(fault!("the folder has no files").in_file(folder)) } else { Ok(files) }
}

fn read<T: Kind>(file: &Path, pick: Option<&str>, finder: &Finder, found: &mut Found<T>) {
    let entries = match T::read(file, finder.tolerance) {
        Ok(entries) => entries,
        Err(error) => return found.refused.push(error),
    };
    let several = entries.len() > 1;
    let by_name = entries.iter().position(|entry| Some(entry.name.as_str()) == pick);
    let picked =
        by_name.or_else(|| pick?.parse::<usize>().ok()?.checked_sub(1)).filter(|&i| i < entries.len());
    if let (Some(pick), None) = (pick, picked) {
        return found.refused.push(
            fault!(UnknownName: "none of its {} entries is {}", entries.len(), quote(pick)).in_file(file),
        );
    }
    let identify = |(i, Entry { name, value }): (usize, Entry<T::Read>)| {
        let name = if name.is_empty() { (i + 1).to_string() } else { name };
        let entry = value
            .and_then(T::identify)
            .and_then(|entry| finder.as_in_run(entry))
            .map_err(|error| if several { error.at(format!("entry {}", quote(&name))) } else { error });
        let source = if several {
            format!("{}#{name}", file.to_string_lossy())
        } else {
            file.to_string_lossy().into()
        };
        Ok((source, entry.in_file(file)?))
    };
    let wanted =
        entries.into_par_iter().enumerate().filter(|(i, _)| picked.is_none_or(|picked| picked == *i));
    for result in wanted.map(identify).collect::<Vec<Result<_>>>() {
        match result {
            Ok(entry) => found.entries.push(entry),
            Err(error) => found.refused.push(error),
        }
    }
}
