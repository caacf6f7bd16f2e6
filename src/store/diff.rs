//! Compares two runs, or tables of pairs. Solids and tilings that only one side has are listed
//! apart, and their pairs are no changes. Bases and properties are compared where both sides
//! store them and the verdict is the same.

use super::components::ComponentReader;
use super::files::have_same_bytes;
use super::ids::Ids;
use super::manifest::COMPONENTS;
use super::matrix::{Matrix, PairPlace};
use super::rows::ComponentFacts;
use super::run::{Rollers, Run};
use super::table::spelt;
use rollatlas_core::error::Result;
use rollatlas_core::lattice::Lattice;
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

/// The ids that only one side has.
#[derive(Serialize)]
pub struct Unshared {
    pub added_solids: Vec<String>,
    pub removed_solids: Vec<String>,
    pub added_tilings: Vec<String>,
    pub removed_tilings: Vec<String>,
}

pub struct Diff {
    pub old: Matrix,
    pub new: Matrix,
    pub compared: u64,
    pub transitions: BTreeMap<(Option<Verdict>, Option<Verdict>), u64>,
    pub unshared: Unshared,
    /// `None` if a side does not store them.
    pub bases: Option<Vec<FieldChange>>,
    pub properties: Option<Vec<FieldChange>>,
    /// The properties for which a side has no column.
    pub uncompared: Vec<&'static str>,
}

/// One side: its verdicts, and more if it is a run.
fn load(path: &Path) -> Result<(Matrix, Option<Run>)> {
    if path.is_dir() {
        let run = Run::open(path)?;
        Ok((run.check()?, Some(run)))
    } else {
        Ok((Matrix::read_csv(path)?, None))
    }
}

/// The places on both sides of the ids that both have.
fn shared(old: &Ids, new: &Ids) -> Vec<(usize, usize)> {
    old.list.iter().enumerate().filter_map(|(place, id)| Some((place, new.find(id)?))).collect()
}

fn only_in(own: &Ids, other: &Ids) -> Vec<String> {
    own.list.iter().filter(|id| other.find(id).is_none()).cloned().collect()
}

fn shared_pairs<'a>(old: &'a Matrix, new: &'a Matrix) -> impl Iterator<Item = Change<'a>> {
    let solids = shared(&old.solids, &new.solids);
    shared(&old.tilings, &new.tilings).into_iter().flat_map(move |(old_tiling, new_tiling)| {
        solids.clone().into_iter().map(move |(old_solid, new_solid)| Change {
            solid: &old.solids.list[old_solid],
            tiling: &old.tilings.list[old_tiling],
            old: old.get(PairPlace { tiling: old_tiling, solid: old_solid }),
            new: new.get(PairPlace { tiling: new_tiling, solid: new_solid }),
        })
    })
}

impl Diff {
    pub fn new(old: &Path, new: &Path) -> Result<Diff> {
        let (old, new) = rayon::join(|| load(old), || load(new));
        let (old, old_run) = old?;
        let (new, new_run) = new?;
        let mut compared = 0;
        let mut transitions = BTreeMap::new();
        for pair in shared_pairs(&old, &new) {
            compared += u64::from(pair.old.or(pair.new).is_some());
            if pair.old != pair.new {
                *transitions.entry((pair.old, pair.new)).or_default() += 1;
            }
        }
        let unshared = Unshared {
            added_solids: only_in(&new.solids, &old.solids),
            removed_solids: only_in(&old.solids, &new.solids),
            added_tilings: only_in(&new.tilings, &old.tilings),
            removed_tilings: only_in(&old.tilings, &new.tilings),
        };
        let mut diff = Diff {
            old,
            new,
            compared,
            transitions,
            unshared,
            bases: None,
            properties: None,
            uncompared: Vec::new(),
        };
        if let (Some(old_run), Some(new_run)) = (old_run, new_run) {
            let (old_rollers, new_rollers) = rayon::join(|| old_run.rollers(), || new_run.rollers());
            diff.compare_properties(&old_rollers?, &new_rollers?)?;
            if old_run.manifest.selection.components && new_run.manifest.selection.components {
                diff.bases = Some(diff.changed_bases(&old_run, &new_run)?);
            }
        }
        Ok(diff)
    }

    pub fn changes(&self) -> impl Iterator<Item = Change<'_>> {
        shared_pairs(&self.old, &self.new).filter(|pair| pair.old != pair.new)
    }

    pub fn change_count(&self) -> u64 {
        self.transitions.values().sum()
    }

    /// The changed bases, and then the changed properties.
    pub fn field_changes(&self) -> impl Iterator<Item = &FieldChange> {
        self.bases.iter().chain(&self.properties).flatten()
    }

    pub fn is_same(&self) -> bool {
        let Unshared { added_solids, removed_solids, added_tilings, removed_tilings } = &self.unshared;
        self.transitions.is_empty()
            && self.field_changes().next().is_none()
            && [added_solids, removed_solids, added_tilings, removed_tilings].into_iter().all(Vec::is_empty)
    }

    fn compare_properties(&mut self, old: &Rollers, new: &Rollers) -> Result<()> {
        self.uncompared = old.absent.clone();
        self.uncompared.extend(new.absent.iter().filter(|column| !old.absent.contains(column)));
        let by_pair: FxHashMap<_, _> = new.rows.iter().map(|row| ((&row.solid, &row.tiling), row)).collect();
        let mut changes = Vec::new();
        for old in &old.rows {
            let Some(new) = by_pair.get(&(&old.solid, &old.tiling)) else { continue };
            if new.verdict() != old.verdict() || new.properties == old.properties {
                continue;
            }
            // Equal values have one spelling here, whichever they had in the files.
            for ((field, was), (_, is)) in spelt(&old.properties)?.into_iter().zip(spelt(&new.properties)?) {
                if was != is && !self.uncompared.contains(&field) {
                    let solid = old.solid.clone();
                    let tiling = old.tiling.clone();
                    changes.push(FieldChange { solid, tiling, field, old: was, new: is });
                }
            }
        }
        self.properties = Some(changes);
        Ok(())
    }

    /// Both runs have their tilings in the same order, so one pass over each file is enough.
    fn changed_bases(&self, old_run: &Run, new_run: &Run) -> Result<Vec<FieldChange>> {
        if old_run.is_sealed(COMPONENTS)?
            && new_run.is_sealed(COMPONENTS)?
            && have_same_bytes(&old_run.folder.join(COMPONENTS), &new_run.folder.join(COMPONENTS))?
        {
            return Ok(Vec::new());
        }
        let mut old_reader = ComponentReader::of_bases(old_run, &self.old)?;
        let mut new_reader = ComponentReader::of_bases(new_run, &self.new)?;
        let solids = shared(&self.old.solids, &self.new.solids);
        let mut changes = Vec::new();
        for (old_tiling, new_tiling) in shared(&self.old.tilings, &self.new.tilings) {
            let (old, new) = rayon::join(|| old_reader.on(old_tiling), || new_reader.on(new_tiling));
            let old = old?;
            let new = new?;
            for &(old_solid, new_solid) in &solids {
                let was = sorted_bases(&old, old_solid);
                let is = sorted_bases(&new, new_solid);
                let old_verdict = self.old.get(PairPlace { tiling: old_tiling, solid: old_solid });
                let new_verdict = self.new.get(PairPlace { tiling: new_tiling, solid: new_solid });
                if was != is && old_verdict == new_verdict {
                    changes.push(FieldChange {
                        solid: self.old.solids.list[old_solid].clone(),
                        tiling: self.old.tilings.list[old_tiling].clone(),
                        field: "bases",
                        old: describe_bases(&was),
                        new: describe_bases(&is),
                    });
                }
            }
        }
        Ok(changes)
    }
}

/// One solid's bases on a tiling, sorted so that the order of its components does not matter.
fn sorted_bases(components: &[(usize, ComponentFacts)], solid: usize) -> Vec<Lattice> {
    let first = components.partition_point(|(own, _)| *own < solid);
    let own = components[first..].iter().take_while(|(own, _)| *own == solid);
    let mut bases: Vec<Lattice> = own.map(|(_, facts)| facts.basis).collect();
    bases.sort_unstable();
    bases
}

/// As in `2 × (0,1); 1 × (1,1) (0,2)`.
fn describe_bases(sorted: &[Lattice]) -> String {
    let alike = sorted.chunk_by(|a, b| a == b);
    alike.map(|bases| format!("{} × {}", bases.len(), bases[0])).collect::<Vec<_>>().join("; ")
}
