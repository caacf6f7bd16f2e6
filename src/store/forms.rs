//! A run's tilings: their ids, which are read at once, and their forms, which are long and stay in the file until
//! one is wanted.

use super::axes::{Axes, read_id};
use super::csv::CsvReader;
use super::load::is_parquet;
use super::manifest::{self, BATCH, Manifest};
use super::parquet::{ParquetFile, damaged};
use super::reading;
use super::schema::{K, TILING, TILING_FORM, TILINGS};
use itertools::Itertools;
use polars::prelude::{ArrowDataType, ArrowField};
use polars_arrow::array::{UInt32Array, Utf8ViewArray};
use rollatlas_core::error::{Locate, Result, ensure, fault};
use rollatlas_core::tiling::Form;
use rollatlas_formats::{StoredForms, dsymbol};
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

enum Forms {
    /// For each tiling, where its row begins.
    Csv(Vec<u64>),
    /// It has a row group for each batch of tilings.
    Parquet(ParquetFile),
}

#[derive(Clone)]
pub struct FormIndex {
    path: PathBuf,
    /// The run's solids, and its tilings by k and id.
    pub axes: Arc<Axes>,
    forms: Arc<Forms>,
}

fn texts(file: &ParquetFile, group: usize, heading: &str) -> Result<Utf8ViewArray> {
    file.array(group, ArrowField::new(heading.into(), ArrowDataType::Utf8View, true))
}

fn read_parquet(path: &Path, axes: &mut Axes) -> Result<Forms> {
    let file = ParquetFile::open(path)?;
    for group in 0..file.group_count() {
        let ks: UInt32Array =
            file.array(group, ArrowField::new(K.name.into(), ArrowDataType::UInt32, true))?;
        texts(&file, group, TILING.name)?.values_iter().for_each(|id| axes.tilings.push(id));
        axes.ks.extend(ks.values_iter().map(|&k| Some(k)));
    }
    Ok(Forms::Parquet(file))
}

/// The table may have been saved again, in any order.
fn read_csv(path: &Path, manifest: &Manifest, axes: &mut Axes) -> Result<Forms> {
    let selection = &manifest.selection;
    let listed = selection.tilings.as_ref().map(FxHashSet::from_iter);
    let mut reader = CsvReader::open(path, &TILINGS)?;
    let mut tilings = Vec::new();
    while let Some(row) = reader.next().transpose()? {
        let read = || {
            let id = read_id(reader.under(&row, &TILING), "tiling")?;
            let k = u32::try_from(reading::count(reader.under(&row, &K))?).ok();
            let is_selected = k.is_some_and(|k| selection.max_k.is_none_or(|most| k <= most))
                && listed.as_ref().is_none_or(|listed| listed.contains(&id));
            ensure!(is_selected, Damaged: "{id} is not in the selection that manifest.json records");
            Ok((k, id, row.offset))
        };
        tilings.push(read().at(|| format!("line {}", row.line))?);
    }
    tilings.sort_unstable();
    if let Some(id) = tilings.iter().map(|(_, id, _)| id).duplicates().next() {
        return Err(fault!(Damaged: "{id} stands twice"));
    }
    for (k, id, _) in &tilings {
        axes.tilings.push(id);
        axes.ks.push(*k);
    }
    Ok(Forms::Csv(tilings.into_iter().map(|(.., offset)| offset).collect()))
}

impl FormIndex {
    pub fn of(folder: &Path, manifest: &Manifest) -> Result<FormIndex> {
        let (path, mut axes) = (folder.join(manifest.file(&TILINGS)), Axes::default());
        let forms = if is_parquet(&path) {
            read_parquet(&path, &mut axes)
        } else {
            read_csv(&path, manifest, &mut axes)
        };
        let forms = forms.in_file(&path)?.into();
        let (count, promised) = (axes.tilings.len(), manifest.tilings);
        if count != promised {
            return Err(damaged(&format!("it has {count} tilings, and manifest.json counts {promised}"))
                .in_file(&path));
        }
        for id in &manifest.selection.solids {
            axes.add_solid(id).in_file(&folder.join(manifest::FILE))?;
        }
        Ok(FormIndex { path, axes: axes.into(), forms })
    }

    fn text(&self, place: usize) -> Result<Option<String>> {
        Ok(match &*self.forms {
            Forms::Parquet(file) => texts(file, place / BATCH, TILING_FORM.heading)?
                .iter()
                .nth(place % BATCH)
                .flatten()
                .map(String::from),
            Forms::Csv(offsets) => {
                let mut reader = CsvReader::open(&self.path, &TILINGS)?;
                reader.jump_to(offsets[place])?;
                reader.next().transpose()?.map(|row| reader.under(&row, &TILING_FORM).into())
            }
        })
    }
}

impl StoredForms for FormIndex {
    fn form(&self, id: &str) -> Result<Option<Form>> {
        let read = |place| {
            dsymbol::stored_form(
                id,
                &self.text(place)?.ok_or_else(|| fault!(Damaged: "the file changed while it was read"))?,
            )
        };
        self.axes.tilings.find(id).map(read).transpose().in_file(&self.path)
    }
}
