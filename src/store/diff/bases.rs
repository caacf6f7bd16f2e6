//! Compares the symmetry bases of each pair's components, one tiling at a time.

use super::verdicts::shared;
use super::{FieldChange, Side};
use crate::disk::have_same_bytes;
use crate::store::components::ComponentReader;
use crate::store::manifest::COMPONENTS;
use crate::store::matrix::PairPlace;
use crate::store::rows::ComponentFacts;
use rollatlas_core::error::Result;
use rollatlas_core::lattice::Lattice;

/// `None` unless both runs store their components. They have their tilings in the same order, so one
/// pass over each file is enough.
pub(super) fn changes(old: Side, new: Side) -> Result<Option<Vec<FieldChange>>> {
    if !old.run.manifest.selection.components || !new.run.manifest.selection.components {
        return Ok(None);
    }
    if old.run.is_sealed(COMPONENTS)?
        && new.run.is_sealed(COMPONENTS)?
        && have_same_bytes(&old.run.folder.join(COMPONENTS), &new.run.folder.join(COMPONENTS))?
    {
        return Ok(Some(Vec::new()));
    }
    let mut old_reader = ComponentReader::of_bases(old.run, old.matrix)?;
    let mut new_reader = ComponentReader::of_bases(new.run, new.matrix)?;
    let solids: Vec<_> = shared(&old.matrix.solids, &new.matrix.solids).collect();
    let mut changes = Vec::new();
    for (old_tiling, new_tiling) in shared(&old.matrix.tilings, &new.matrix.tilings) {
        let (old_components, new_components) =
            rayon::join(|| old_reader.on(old_tiling), || new_reader.on(new_tiling));
        let old_components = old_components?;
        let new_components = new_components?;
        for &(old_solid, new_solid) in &solids {
            let was = sorted_bases(&old_components, old_solid);
            let is = sorted_bases(&new_components, new_solid);
            let old_place = PairPlace { tiling: old_tiling, solid: old_solid };
            let new_place = PairPlace { tiling: new_tiling, solid: new_solid };
            if was != is && old.matrix.get(old_place) == new.matrix.get(new_place) {
                changes.push(old.change(old_place, "bases", describe_bases(&was), describe_bases(&is)));
            }
        }
    }
    Ok(Some(changes))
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
