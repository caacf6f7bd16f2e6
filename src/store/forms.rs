//! An index of `tilings.csv`. Forms are long, so each stays in the file until it is wanted.

use super::axes::{Axes, Ids, read_id};
use super::csv::CsvReader;
use super::manifest::{self, Manifest};
use super::schema::{TILINGS, Type};
use rollatlas_core::error::{Locate, Result, ensure, fault};
use rollatlas_core::tiling::Form;
use rollatlas_formats::{StoredForms, dsymbol};
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone)]
pub struct FormIndex {
    path: PathBuf,
    /// The run's solids, and its tilings by k and id.
    pub axes: Arc<Axes>,
    /// For each tiling, where its row begins.
    offsets: Arc<Vec<u64>>,
}

impl FormIndex {
    pub fn of(folder: &Path, manifest: &Manifest) -> Result<FormIndex> {
        let path = folder.join(TILINGS.file);
        let selection = &manifest.selection;
        let listed: Option<FxHashSet<&str>> =
            selection.tilings.as_ref().map(|ids| ids.iter().map(|id| &**id).collect());
        let mut reader = CsvReader::open(&path, &TILINGS)?;
        let mut axes = Axes::default();
        let mut offsets = vec![reader.offset()];
        while reader.advance()? {
            let mut enter = || {
                let place = axes.tilings.add(reader.under("tiling"), "tiling")?;
                let id = &axes.tilings[place];
                ensure!(place == axes.ks.len(), Damaged: "{id} stands twice");
                let k = Type::Count.read(reader.under("k"))?.whole().and_then(|k| u32::try_from(k).ok());
                let is_selected = k.is_some_and(|k| selection.max_k.is_none_or(|most| k <= most))
                    && listed.as_ref().is_none_or(|listed| listed.contains(id));
                ensure!(is_selected, Damaged: "{id} is not in the selection that manifest.json records");
                axes.ks.push(k);
                Ok(())
            };
            enter().map_err(|error| reader.locate(error))?;
            offsets.push(reader.offset());
        }
        let (count, promised) = (axes.tilings.len(), manifest.tilings);
        if count != promised {
            let error = fault!(Damaged: "it has {count} tilings, and manifest.json counts {promised}; restore it, or make the run again");
            return Err(error.in_file(&path));
        }

        let key = |place: usize| (axes.ks[place], &axes.tilings[place]);
        if !(0..count).is_sorted_by_key(key) {
            let mut order = Vec::from_iter(0..count);
            order.sort_unstable_by_key(|&place| key(place));
            let mut tilings = Ids::default();
            order.iter().try_for_each(|&place| tilings.add(&axes.tilings[place], "tiling").map(drop))?;
            offsets = order.iter().map(|&place| offsets[place]).collect();
            axes = Axes { tilings, ks: order.iter().map(|&place| axes.ks[place]).collect(), ..axes };
        }
        for id in &selection.solids {
            axes.add_solid(id).in_file(&folder.join(manifest::FILE))?;
        }
        Ok(FormIndex { path, axes: Arc::new(axes), offsets: Arc::new(offsets) })
    }
}

impl StoredForms for FormIndex {
    fn form(&self, id: &str) -> Result<Option<Form>> {
        let Some(place) = self.axes.tilings.find(id) else { return Ok(None) };
        let mut reader = CsvReader::open(&self.path, &TILINGS)?;
        reader.jump_to(self.offsets[place])?;
        if !reader.advance()? || read_id(reader.under("tiling"), "tiling")? != id {
            return Err(fault!(Damaged: "the file changed while it was read").in_file(&self.path));
        }
        dsymbol::stored_form(id, reader.under("form")).map(Some).in_file(&self.path)
    }
}
