//! Keeps a command's inputs apart from its outputs. Files are told apart as the file system does,
//! so that no other spelling of a path, and no link, gets round it.

use file_id::FileId;
use rollatlas_core::error::{Error, Result, ShowPath, fault};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

#[derive(PartialEq, Eq, Hash)]
enum Identity {
    File(FileId),
    /// Where a file is still to be made.
    Place(PathBuf),
}

impl Identity {
    /// A folder, a pipe or a terminal has none: writing to it replaces nothing.
    fn of(path: &Path) -> Option<Identity> {
        if path.exists() {
            return file_id::get_file_id(path).ok().filter(|_| path.is_file()).map(Identity::File);
        }
        let path = std::path::absolute(path).ok()?;
        let resolved =
            |folder: &Path| Some(folder.canonicalize().ok()?.join(path.strip_prefix(folder).ok()?));
        path.ancestors().find_map(resolved).map(Identity::Place)
    }
}

/// Each file with the name under which it was first met.
#[derive(Default)]
struct Roles {
    inputs: FxHashMap<Identity, PathBuf>,
    outputs: FxHashMap<Identity, PathBuf>,
}

fn roles() -> MutexGuard<'static, Roles> {
    static ROLES: LazyLock<Mutex<Roles>> = LazyLock::new(Mutex::default);
    ROLES.lock().unwrap_or_else(PoisonError::into_inner)
}

fn clash(output: &Path, input: &Path) -> Error {
    let other_name = if input == output { String::new() } else { format!(", as {}", input.shown()) };
    fault!("this output is also an input{other_name}; write to another place").in_file(output)
}

/// From now on every file that is read is noted, and one that is a named output is refused.
pub fn guard_inputs() {
    rollatlas_core::input::watch(|path| {
        let Some(identity @ Identity::File(_)) = Identity::of(path) else { return Ok(()) };
        let mut roles = roles();
        let refusal = roles.outputs.get(&identity).map(|output| clash(output, path));
        roles.inputs.entry(identity).or_insert_with(|| path.to_owned());
        refusal.map_or(Ok(()), Err)
    });
}

pub(super) fn name_output(path: &Path) -> Result<()> {
    match Identity::of(path).and_then(|identity| roles().outputs.insert(identity, path.to_owned())) {
        Some(_) => Err(fault!("this file is named for two outputs").in_file(path)),
        None => Ok(()),
    }
}

pub(super) fn check_is_no_input(path: &Path) -> Result<()> {
    match Identity::of(path).and_then(|identity| roles().inputs.get(&identity).cloned()) {
        Some(input) => Err(clash(path, &input)),
        None => Ok(()),
    }
}

/// The files that the command line names as outputs, in the order of their names.
pub(super) fn named_outputs() -> BTreeSet<PathBuf> {
    roles().outputs.values().cloned().collect()
}
