//! Reads the matrix of verdicts. Each file `pairs/*.parquet` is a part of it: every solid on one batch of tilings.

use super::axes::{Matrix, PairPlace};
use super::frame::{numbers, pairs_in};
use super::load::{Loader, at_row};
use super::manifest::{self, BATCH};
use super::parquet::{ParquetFile, damaged};
use super::reading;
use super::run::Run;
use super::schema::{CLASS, FIRST_PLANE_TILING, K, PAIRS, SOLID, SOLIDS, STABLE};
use itertools::Itertools;
use polars::prelude::{ArrowDataType, ArrowField};
use polars_arrow::array::{BooleanArray, DictionaryArray, Utf8ViewArray};
use polars_arrow::datatypes::{DTYPE_CATEGORICAL_NEW, IntegerType};
use rayon::prelude::*;
use rollatlas_core::error::{Locate, Result, fault};
use rollatlas_core::roll::{Class, Verdict};
use rustc_hash::FxHashSet;
use std::ops::Range;
use std::path::PathBuf;

/// A plane, quasi or hollow pair, in twelve bytes.
#[derive(Clone, Copy)]
pub struct Roller {
    tiling: u32,
    solid: u32,
    pub verdict: Verdict,
}

impl Roller {
    pub fn place(&self) -> PairPlace {
        PairPlace { tiling: self.tiling as usize, solid: self.solid as usize }
    }
}

/// A column of text, as the distinct texts and each row's place among them.
fn dictionary(
    file: &ParquetFile,
    group: usize,
    heading: &str,
) -> Result<(Vec<String>, DictionaryArray<u32>)> {
    let kind = ArrowDataType::Dictionary(IntegerType::UInt32, ArrowDataType::Utf8View.into(), false);
    // With this mark the decoder hands over the file's own dictionary.
    let mark = [(DTYPE_CATEGORICAL_NEW.into(), "".into())];
    let column: DictionaryArray<u32> =
        file.array(group, ArrowField::new(heading.into(), kind, true).with_metadata(mark.into()))?;
    let texts = column.values().as_any().downcast_ref().into_iter().flat_map(Utf8ViewArray::values_iter);
    Ok((texts.map(String::from).collect(), column))
}

impl Run {
    /// The places of the tilings of each part.
    pub(super) fn parts(&self) -> Vec<Range<usize>> {
        let count = self.axes().tilings.len();
        (0..count.max(1)).step_by(BATCH).map(|first| first..count.min(first + BATCH)).collect()
    }

    fn path_of_part(&self, tilings: &Range<usize>) -> PathBuf {
        self.folder.join(manifest::part_file(tilings.start / BATCH))
    }

    /// The pairs of these tilings, in the order of the tables.
    pub(super) fn places_on(&self, tilings: Range<usize>) -> impl Iterator<Item = PairPlace> + use<> {
        tilings
            .cartesian_product(0..self.axes().solids.len())
            .map(|(tiling, solid)| PairPlace { tiling, solid })
    }

    /// The verdicts of a part, in the order of the tables.
    pub(super) fn verdicts(&self, part: &Range<usize>) -> Result<Vec<Verdict>> {
        self.verdicts_or_classes(part, true)
    }

    /// A part's verdicts. Unless they are asked for `with_stability`, any may be given as unstable.
    pub(super) fn verdicts_or_classes(
        &self,
        part: &Range<usize>,
        with_stability: bool,
    ) -> Result<Vec<Verdict>> {
        // A checksum vouches for the order, and most of the time would go into decoding the ids.
        if self.manifest.checksums.is_none() {
            return self.verified_verdicts(part);
        }
        let path = self.path_of_part(part);
        let (file, mut verdicts) = (ParquetFile::open(&path)?, Vec::new());
        for group in 0..file.group_count() {
            let (names, classes) = dictionary(&file, group, CLASS.name)?;
            let (mut by_key, first) = ([Verdict::Incompatible; 256], verdicts.len());
            for (verdict, name) in by_key.iter_mut().zip(&names) {
                *verdict = Verdict::new(reading::class(name).in_file(&path)?, false);
            }
            verdicts.extend(classes.keys().values_iter().map(|&key| by_key[key as usize % 256]));
            if with_stability {
                let stable: BooleanArray =
                    file.array(group, ArrowField::new(STABLE.name.into(), ArrowDataType::Boolean, true))?;
                for row in stable.values().true_idx_iter() {
                    verdicts[first + row] = Verdict::new(verdicts[first + row].class(), true);
                }
            }
        }
        if verdicts.len() == part.len() * self.axes().solids.len() {
            Ok(verdicts)
        } else {
            self.verified_verdicts(part)
        }
    }

    /// The verdicts of a part, if its file has each of the run's solids just once on each of its tilings.
    pub(super) fn verified_verdicts(&self, part: &Range<usize>) -> Result<Vec<Verdict>> {
        let (axes, path) = (self.axes(), self.path_of_part(part));
        let frame = Loader::open(&path, &PAIRS, |column| *column == K)?.whole(self.places())?;
        let (pairs, ks) = (pairs_in(&frame), numbers(&frame, K.name));
        for (row, ((place, _), due)) in pairs.iter().zip(self.places_on(part.clone())).enumerate() {
            let error = if *place != due {
                fault!("by manifest.json and the tilings, {} belongs elsewhere", axes.name(*place))
            } else if axes.k(due.tiling).map(u64::from) != Some(ks.value(row)) {
                fault!("{} has another k among the tilings", axes.name(due))
            } else {
                continue;
            };
            return Err(at_row(error, &path, &frame, row));
        }
        let due = part.len() * axes.solids.len();
        let verdicts = (pairs.len() == due).then(|| pairs.into_iter().map(|(_, verdict)| verdict).collect());
        verdicts
            .ok_or_else(|| damaged(&format!("by manifest.json it should have {due} pairs")).in_file(&path))
    }

    /// No checksum covers the manifest's own list of solids, so it is held against the first part.
    pub(super) fn check_order_of_solids(&self) -> Result<()> {
        let path = self.path_of_part(&(0..0));
        let file = ParquetFile::open(&path)?;
        if self.manifest.checksums.is_some()
            && file.group_count() > 0
            && dictionary(&file, 0, SOLID.name)?.0 != self.manifest.selection.solids
        {
            return Err(damaged("it has other solids than manifest.json lists").in_file(&path));
        }
        Ok(())
    }

    pub(super) fn pairs_of(
        &self,
        part: &Range<usize>,
    ) -> Result<impl Iterator<Item = (PairPlace, Verdict)> + use<>> {
        Ok(self.places_on(part.clone()).zip(self.verdicts(part)?))
    }

    /// The verdicts on these tilings.
    pub fn matrix(&self, tilings: impl IntoIterator<Item = usize>) -> Result<Matrix> {
        let (parts, solids, mut matrix) = (self.parts(), self.axes().solids.len(), Matrix::default());
        for (part, tilings) in tilings.into_iter().into_group_map_by(|tiling| tiling / BATCH) {
            let verdicts = self.verdicts(&parts[part])?;
            let places = tilings.into_iter().flat_map(|tiling| self.places_on(tiling..tiling + 1));
            matrix.extend(places.map(|place| (place, verdicts[place.tiling % BATCH * solids + place.solid])));
        }
        Ok(matrix)
    }

    /// Keeps those of these solids and tilings that have a pair of one of the classes among them.
    pub fn keep_with_classes(
        &self,
        classes: &[Class],
        solids: &mut Vec<usize>,
        tilings: &mut Vec<usize>,
    ) -> Result<()> {
        let chosen = [&*solids, &*tilings].map(FxHashSet::from_iter);
        let [mut kept_solids, mut kept_tilings] = [FxHashSet::default(), FxHashSet::default()];
        for part in self.parts() {
            for (PairPlace { tiling, solid }, verdict) in self.pairs_of(&part)? {
                if classes.contains(&verdict.class())
                    && chosen[0].contains(&solid)
                    && chosen[1].contains(&tiling)
                {
                    kept_solids.insert(solid);
                    kept_tilings.insert(tiling);
                }
            }
        }
        solids.retain(|solid| kept_solids.contains(solid));
        tilings.retain(|tiling| kept_tilings.contains(tiling));
        Ok(())
    }

    /// In the order of the tables.
    pub fn rollers(&self) -> Result<Vec<Roller>> {
        let rollers_of = |part| {
            let rollers = self.pairs_of(part)?.filter(|(_, verdict)| verdict.class() >= Class::Hollow);
            Ok(rollers
                .map(|(place, verdict)| Roller {
                    tiling: place.tiling as u32,
                    solid: place.solid as u32,
                    verdict,
                })
                .collect())
        };
        Ok(self.parts().par_iter().map(rollers_of).collect::<Result<Vec<Vec<_>>>>()?.concat())
    }

    /// Each solid that rolls the plane, with the simplest tiling on which it does.
    pub fn witnesses(&self) -> Result<Vec<PairPlace>> {
        let frame = self.whole(&SOLIDS, |_| true)?;
        let [solids, tilings] = [SOLID, FIRST_PLANE_TILING].map(|column| numbers(&frame, column.name));
        let witness = |(&solid, tiling): (&u64, Option<&u64>)| {
            Some(PairPlace { tiling: *tiling? as usize, solid: solid as usize })
        };
        Ok(solids.values_iter().zip(&tilings).filter_map(witness).collect())
    }
}
