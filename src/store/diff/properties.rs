//! Compares the properties in `rollers.csv`, by their values and in the columns that both runs have.

use super::{FieldChange, Side};
use crate::disk::have_same_bytes;
use crate::store::manifest::ROLLERS;
use crate::store::rollers::PropertyReader;
use crate::store::run::Run;
use crate::store::table::Row;
use rollatlas_core::error::Result;
use rollatlas_core::roll::{Class, Properties};
use std::path::Path;

/// Fails unless the properties of both runs can be read, and tells whether they are in equal files.
pub(super) fn check(old: &Path, new: &Path) -> Result<bool> {
    let are_equal = have_same_bytes(&old.join(ROLLERS), &new.join(ROLLERS))?;
    Run::open(old)?.check_properties()?;
    if !are_equal {
        Run::open(new)?.check_properties()?;
    }
    Ok(are_equal)
}

/// The properties for which a run has no column.
pub(super) fn uncompared(old: &Run, new: &Run) -> Result<Vec<&'static str>> {
    let absent = [old.absent_properties()?, new.absent_properties()?].concat();
    Ok(Properties::columns().into_iter().filter(|column| absent.contains(column)).collect())
}

pub(super) fn changes(old: Side, new: Side, uncompared: &[&str]) -> Result<Vec<FieldChange>> {
    let mut old_reader = PropertyReader::open(old.run, old.matrix)?;
    let mut new_reader = PropertyReader::open(new.run, new.matrix)?;
    let mut changes = Vec::new();
    for (old_place, _) in old.matrix.pairs_from(Class::Hollow) {
        let Some(new_place) = old.place_if_alike(old_place, new) else { continue };
        let was = old_reader.of(old_place)?;
        let is = new_reader.of(new_place)?;
        if was != is {
            changes.extend(old.changed_fields(old_place, &was, &is, uncompared)?);
        }
    }
    Ok(changes)
}
