//! Compares two runs, or tables of pairs. Solids and tilings that only one side has are listed
//! apart, and their pairs are no changes. Bases and properties are compared where both sides
//! store them and the verdict is the same.

use super::matrix::Ids;
use super::{Matrix, Roller, Run};
use rollatlas_core::error::Result;
use rollatlas_core::roll::Verdict;
use rustc_hash::FxHashMap;
use serde::Serialize;
use std::collections::BTreeMap;
use std::path::Path;

/// A pair whose verdict differs; `None` where a CSV file lacks the pair.
#[derive(Clone, Copy)]
pub struct Change<'a> {
    pub solid: &'a str,
    pub tiling: &'a str,
    pub old: Option<Verdict>,
    pub new: Option<Verdict>,
}

/// A changed property, or changed bases.
#[derive(Serialize)]
pub struct FieldChange {
    pub solid: String,
    pub tiling: String,
    pub field: &'static str,
    pub old: String,
    pub new: String,
}

pub struct Diff {
    old: Matrix,
    new: Matrix,
    pub compared: u64,
    pub transitions: BTreeMap<(Option<Verdict>, Option<Verdict>), u64>,
    /// `None` if a side does not store them.
    pub bases: Option<Vec<FieldChange>>,
    pub properties: Option<Vec<FieldChange>>,
}

fn load(path: &Path) -> Result<(Matrix, Option<Run>)> {
    if path.is_dir() {
        let run = Run::open(path)?;
        Ok((run.matrix()?, Some(run)))
    } else {
        Ok((Matrix::read_csv(path)?, None))
    }
}

/// The places on both sides of the ids that both have.
fn shared(old: &Ids, new: &Ids) -> Vec<(usize, usize)> {
    old.list.iter().enumerate().filter_map(|(i, id)| Some((i, new.find(id)?))).collect()
}

fn only_in<'a>(own: &'a Ids, other: &Ids) -> Vec<&'a str> {
    own.list.iter().map(String::as_str).filter(|id| other.find(id).is_none()).collect()
}

impl Diff {
    pub fn new(old: &Path, new: &Path) -> Result<Diff> {
        let ((old, old_run), (new, new_run)) = (load(old)?, load(new)?);
        let mut diff =
            Diff { old, new, compared: 0, transitions: BTreeMap::new(), bases: None, properties: None };
        let (mut compared, mut transitions) = (0, BTreeMap::new());
        for pair in diff.shared_pairs() {
            compared += u64::from(pair.old.or(pair.new).is_some());
            if pair.old != pair.new {
                *transitions.entry((pair.old, pair.new)).or_default() += 1;
            }
        }
        (diff.compared, diff.transitions) = (compared, transitions);
        if let (Some(old), Some(new)) = (old_run, new_run) {
            diff.properties = Some(changed_properties(&old, &new)?);
            if old.manifest.selection.components && new.manifest.selection.components {
                diff.bases = Some(diff.changed_bases(&old, &new)?);
            }
        }
        Ok(diff)
    }

    fn shared_pairs(&self) -> impl Iterator<Item = Change<'_>> {
        let solids = shared(&self.old.solids, &self.new.solids);
        shared(&self.old.tilings, &self.new.tilings).into_iter().flat_map(move |tiling| {
            solids.clone().into_iter().map(move |solid| Change {
                solid: &self.old.solids.list[solid.0],
                tiling: &self.old.tilings.list[tiling.0],
                old: self.old.get(solid.0, tiling.0),
                new: self.new.get(solid.1, tiling.1),
            })
        })
    }

    pub fn changes(&self) -> impl Iterator<Item = Change<'_>> {
        self.shared_pairs().filter(|pair| pair.old != pair.new)
    }

    /// What only one side has, as `("added", "solid", ids)` and so on.
    pub fn unshared(&self) -> [(&'static str, &'static str, Vec<&str>); 4] {
        let (old, new) = (&self.old, &self.new);
        [
            ("added", "solid", only_in(&new.solids, &old.solids)),
            ("removed", "solid", only_in(&old.solids, &new.solids)),
            ("added", "tiling", only_in(&new.tilings, &old.tilings)),
            ("removed", "tiling", only_in(&old.tilings, &new.tilings)),
        ]
    }

    pub fn is_same(&self) -> bool {
        let fields_same = self.bases.iter().chain(&self.properties).all(Vec::is_empty);
        self.transitions.is_empty() && fields_same && self.unshared().iter().all(|(.., ids)| ids.is_empty())
    }

    /// Compares each pair's bases as a multiset, so that the order of its components does not matter.
    fn changed_bases(&self, old: &Run, new: &Run) -> Result<Vec<FieldChange>> {
        let mut texts = Ids::default();
        let mut counts: FxHashMap<[u32; 3], [u32; 2]> = FxHashMap::default();
        for (side, run) in [old, new].into_iter().enumerate() {
            run.bases(|solid, tiling, basis| {
                if let (Some(solid), Some(tiling)) =
                    (self.old.solids.find(solid), self.old.tilings.find(tiling))
                {
                    counts.entry([tiling, solid, texts.add(basis)].map(|i| i as u32)).or_default()[side] += 1;
                }
            })?;
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_unstable();
        let change = |bases: &[([u32; 3], [u32; 2])]| {
            let (tiling, solid) = (
                &self.old.tilings.list[bases[0].0[0] as usize],
                &self.old.solids.list[bases[0].0[1] as usize],
            );
            let list = |side: usize| {
                let present = bases.iter().filter(|(_, count)| count[side] > 0);
                present
                    .map(|(key, count)| format!("{} × {}", count[side], texts.list[key[2] as usize]))
                    .collect::<Vec<_>>()
                    .join("; ")
            };
            let differs = bases.iter().any(|(_, [old, new])| old != new)
                && self.old.find(solid, tiling) == self.new.find(solid, tiling);
            differs.then(|| FieldChange {
                solid: solid.clone(),
                tiling: tiling.clone(),
                field: "bases",
                old: list(0),
                new: list(1),
            })
        };
        Ok(counts.chunk_by(|a, b| a.0[..2] == b.0[..2]).filter_map(change).collect())
    }

    /// The two sides' verdicts.
    pub fn matrices(&self) -> [&Matrix; 2] {
        [&self.old, &self.new]
    }
}

fn changed_properties(old: &Run, new: &Run) -> Result<Vec<FieldChange>> {
    let (old, new) = rayon::join(|| old.rollers(), || new.rollers());
    let (old, new, mut changes) = (old?, new?, Vec::new());
    let by_pair: FxHashMap<_, _> = new.iter().map(|row| ((&row.solid, &row.tiling), row)).collect();
    for old in &old {
        let Some(new) = by_pair.get(&(&old.solid, &old.tiling)).filter(|new| new.verdict == old.verdict)
        else {
            continue;
        };
        for (field, (was, is)) in Roller::PROPERTIES.into_iter().zip(old.values().zip(new.values())) {
            if was != is {
                changes.push(FieldChange {
                    solid: old.solid.clone(),
                    tiling: old.tiling.clone(),
                    field,
                    old: was.into(),
                    new: is.into(),
                });
            }
        }
    }
    Ok(changes)
}
