//! Reads a folder of `settle`: its table, and its witnesses as tilings to be found by their ids.

use super::axes::Axes;
use super::frame::{places_in, spelt};
use super::load::{Loader, at_row};
use super::manifest;
use super::rows::SettledRow;
use super::run::Run;
use super::schema::SETTLED;
use crate::disk::checksum;
use polars::prelude::DataFrame;
use rollatlas_core::catalog;
use rollatlas_core::error::{Result, fault};
use rollatlas_core::tiling::Form;
use rollatlas_formats::{Finder, StoredForms};
use std::path::{Path, PathBuf};

pub(super) fn is_settled(folder: &Path) -> bool {
    folder.join(SETTLED.file).is_file() && !folder.join(manifest::FILE).exists()
}

/// The table, which has each solid once.
pub(super) fn read(folder: &Path) -> Result<(Axes, DataFrame)> {
    let path = folder.join(SETTLED.file);
    let mut axes = Axes::default();
    let frame = Loader::open(&path, &SETTLED, |_| true)?.whole(|_, id: &str| axes.add_solid(id))?;
    let places = Vec::from_iter(places_in(&frame));
    let Some(row) = (1..places.len()).find(|&row| places[row] == places[row - 1]) else {
        return Ok((axes, frame));
    };
    let error = fault!(Damaged: "{} stands twice; delete one row", &axes.solids[places[row].solid]);
    Err(at_row(error, &path, &frame, row))
}

/// `None` if the table has no row for the solid.
pub fn settled_row(folder: &Path, solid: &str) -> Result<Option<SettledRow>> {
    let (axes, frame) = read(folder)?;
    let Some(row) = places_in(&frame).position(|place| &axes.solids[place.solid] == solid) else {
        return Ok(None);
    };
    let value = |column| spelt(&frame, column, &axes).swap_remove(row).unwrap_or_default().into_owned();
    let settled = csv::StringRecord::from_iter(SETTLED.columns.iter().map(value)).deserialize(None);
    settled.map(Some).map_err(|error| at_row(error.into(), &folder.join(SETTLED.file), &frame, row))
}

struct WitnessFiles(PathBuf);

impl StoredForms for WitnessFiles {
    fn form(&self, id: &str) -> Result<Option<Form>> {
        let path = self.0.join(format!("{id}.json"));
        if !path.is_file() {
            return Ok(None);
        }
        let form = Finder::default().form(&path.to_string_lossy())?;
        match catalog::tiling_id(&form) {
            found if found == id => Ok(Some(form)),
            found => Err(fault!(Damaged: "it holds {found}; restore it, or settle again").in_file(&path)),
        }
    }
}

/// A finder that also knows the tilings of a run, of a shard, or of a folder of `settle`.
pub fn finder_of(folder: &Path) -> Result<Finder> {
    let mut finder = Finder::default();
    if folder.join(SETTLED.file).is_file() {
        finder.stored.push(Box::new(WitnessFiles(folder.join("witnesses"))));
    }
    if is_settled(folder) { Ok(finder) } else { Ok(Run::unchecked(folder)?.teach(finder)) }
}

/// Of a solid's certificate or refutation, if the folder has one.
pub(super) fn proof_checksum(folder: &Path, solid: &str) -> Option<u32> {
    let file = |kind: &str| folder.join(kind).join(format!("{solid}.json"));
    ["certificates", "refutations"].map(file).iter().find_map(|path| checksum(path).ok())
}
