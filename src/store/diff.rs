//! Compares two runs, or tables of pairs. Solids and tilings that only one side has are listed
//! apart, and their pairs are no changes. Bases and properties are compared where both sides
//! store them and the verdict is the same.

use super::components::ComponentReader;
use super::files::have_same_bytes;
use super::ids::Ids;
use super::manifest::{COMPONENTS, ROLLERS};
use super::matrix::{Matrix, PairPlace};
use super::parts::Decoded;
use super::rollers::PropertyReader;
use super::rows::ComponentFacts;
use super::run::Run;
use super::table::spelt;
use rollatlas_core::error::Result;
use rollatlas_core::lattice::Lattice;
use rollatlas_core::roll::{Class, Verdict};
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
fn load(path: &Path, known: Option<Decoded>) -> Result<(Matrix, Option<Run>)> {
    if path.is_dir() {
        let run = Run::open(path)?;
        Ok((run.check_beside(known)?, Some(run)))
    } else {
        Ok((Matrix::read_csv(path)?, None))
    }
}

/// Both sides. What the new one shares with the old one is decoded once.
fn load_both(old: &Path, new: &Path) -> Result<[(Matrix, Option<Run>); 2]> {
    let (matrix, run) = load(old, None)?;
    let new = load(new, run.as_ref().map(|run| Decoded { run, matrix: &matrix }))?;
    Ok([(matrix, run), new])
}

/// Fails unless the properties of both runs can be read, and tells whether they are in equal files.
fn check_properties(old: &Path, new: &Path) -> Result<bool> {
    let are_equal = have_same_bytes(&old.join(ROLLERS), &new.join(ROLLERS))?;
    Run::open(old)?.check_properties()?;
    if !are_equal {
        Run::open(new)?.check_properties()?;
    }
    Ok(are_equal)
}

/// The places on both sides of the ids that both have.
fn shared<'a>(old: &'a Ids, new: &'a Ids) -> impl Iterator<Item = (usize, usize)> + 'a {
    old.list.iter().enumerate().filter_map(|(place, id)| Some((place, new.find_near(id, place)?)))
}

fn only_in(own: &Ids, other: &Ids) -> Vec<String> {
    let ids = own.list.iter().enumerate();
    ids.filter(|&(place, id)| other.find_near(id, place).is_none()).map(|(_, id)| id.into()).collect()
}

fn changes<'a>(old: &'a Matrix, new: &'a Matrix) -> impl Iterator<Item = Change<'a>> {
    let solids: Vec<_> = shared(&old.solids, &new.solids).collect();
    let has_same_solids = old.has_solids_of(new);
    let may_differ = move |&(old_tiling, new_tiling): &(usize, usize)| {
        !has_same_solids || old.packed_row(old_tiling) != new.packed_row(new_tiling)
    };
    shared(&old.tilings, &new.tilings).filter(may_differ).flat_map(move |(old_tiling, new_tiling)| {
        solids.clone().into_iter().filter_map(move |(old_solid, new_solid)| {
            let was = old.get(PairPlace { tiling: old_tiling, solid: old_solid });
            let is = new.get(PairPlace { tiling: new_tiling, solid: new_solid });
            (was != is).then(|| Change {
                solid: &old.solids.list[old_solid],
                tiling: &old.tilings.list[old_tiling],
                old: was,
                new: is,
            })
        })
    })
}

/// The pairs of shared solids and tilings that at least one side has.
fn count_compared(old: &Matrix, new: &Matrix, has_run: bool) -> u64 {
    let solids: Vec<_> = shared(&old.solids, &new.solids).collect();
    let count_on = |(old_tiling, new_tiling)| {
        let is_there = |&&(old_solid, new_solid): &&(usize, usize)| {
            old.get(PairPlace { tiling: old_tiling, solid: old_solid }).is_some()
                || new.get(PairPlace { tiling: new_tiling, solid: new_solid }).is_some()
        };
        // A run lacks no pair.
        if has_run { solids.len() } else { solids.iter().filter(is_there).count() }
    };
    shared(&old.tilings, &new.tilings).map(count_on).sum::<usize>() as u64
}

impl Diff {
    pub fn new(old: &Path, new: &Path) -> Result<Diff> {
        let (sides, has_equal_rollers) = rayon::join(
            || load_both(old, new),
            || if old.is_dir() && new.is_dir() { check_properties(old, new) } else { Ok(false) },
        );
        let [(old, old_run), (new, new_run)] = sides?;
        let has_equal_rollers = has_equal_rollers?;
        let compared = count_compared(&old, &new, old_run.is_some() || new_run.is_some());
        let mut transitions = BTreeMap::new();
        for pair in changes(&old, &new) {
            *transitions.entry((pair.old, pair.new)).or_default() += 1;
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
            diff.uncompared = old_run.absent_properties()?;
            for column in new_run.absent_properties()? {
                if !diff.uncompared.contains(&column) {
                    diff.uncompared.push(column);
                }
            }
            diff.properties = Some(if has_equal_rollers {
                Vec::new()
            } else {
                diff.changed_properties(&old_run, &new_run)?
            });
            if old_run.manifest.selection.components && new_run.manifest.selection.components {
                diff.bases = Some(diff.changed_bases(&old_run, &new_run)?);
            }
        }
        Ok(diff)
    }

    pub fn changes(&self) -> impl Iterator<Item = Change<'_>> {
        changes(&self.old, &self.new)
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

    fn changed_properties(&self, old_run: &Run, new_run: &Run) -> Result<Vec<FieldChange>> {
        let mut old_reader = PropertyReader::open(old_run, &self.old)?;
        let mut new_reader = PropertyReader::open(new_run, &self.new)?;
        let mut changes = Vec::new();
        for (old_place, verdict) in self.old.pairs_from(Class::Hollow) {
            let solid = &self.old.solids.list[old_place.solid];
            let tiling = &self.old.tilings.list[old_place.tiling];
            let new_place = self.new.place(solid, tiling).filter(|&own| self.new.get(own) == Some(verdict));
            let Some(new_place) = new_place else { continue };
            let old = old_reader.of(old_place)?;
            let new = new_reader.of(new_place)?;
            if old == new {
                continue;
            }
            // Equal values have one spelling here, whichever they had in the files.
            for ((field, was), (_, is)) in spelt(&old)?.into_iter().zip(spelt(&new)?) {
                if was != is && !self.uncompared.contains(&field) {
                    changes.push(FieldChange {
                        solid: solid.into(),
                        tiling: tiling.into(),
                        field,
                        old: was,
                        new: is,
                    });
                }
            }
        }
        Ok(changes)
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
        let solids: Vec<_> = shared(&self.old.solids, &self.new.solids).collect();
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
                        solid: self.old.solids.list[old_solid].into(),
                        tiling: self.old.tilings.list[old_tiling].into(),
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
