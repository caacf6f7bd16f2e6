//! Compares the wallpaper groups of the tilings, which are in `tilings.csv`. Each side takes a byte
//! for each tiling, in whatever order its rows are.

use super::verdicts::shared;
use super::{FieldChange, Kind, Side};
use crate::disk::have_same_bytes;
use crate::store::ids::read_id;
use crate::store::manifest::TILINGS;
use crate::store::rows::TilingRow;
use rollatlas_core::error::{Result, fault};
use rollatlas_core::tiling::Wallpaper;

pub(super) const COLUMN: &str = "symmetry";

/// By the places of the tilings.
fn read(side: Side) -> Result<Vec<Option<Wallpaper>>> {
    let tilings = &side.matrix.tilings;
    let mut groups = vec![None; tilings.list.len()];
    let mut place = 0;
    side.run.csv::<TilingRow>(TILINGS)?.visit(|row| {
        let found = tilings.find_near(&read_id(&row.tiling, "tiling")?, place);
        place = found.ok_or_else(|| fault!(Damaged: "the file changed while it was read"))?;
        groups[place] = row.symmetry;
        Ok(())
    })?;
    Ok(groups)
}

/// `None` unless both runs have the column.
pub(super) fn changes(old: Side, new: Side) -> Result<Option<Vec<FieldChange>>> {
    for side in [old, new] {
        if side.run.csv::<TilingRow>(TILINGS)?.absent().contains(&COLUMN) {
            return Ok(None);
        }
    }
    if have_same_bytes(&old.run.folder.join(TILINGS), &new.run.folder.join(TILINGS))? {
        return Ok(Some(Vec::new()));
    }
    let old_groups = read(old)?;
    let new_groups = read(new)?;
    let spelt = |group: Option<Wallpaper>| group.map_or(String::new(), |group| group.to_string());
    let mut changes = Vec::new();
    for (old_place, new_place) in shared(&old.matrix.tilings, &new.matrix.tilings) {
        if old_groups[old_place] != new_groups[new_place] {
            changes.push(FieldChange {
                solid: String::new(),
                tiling: old.matrix.tilings.list[old_place].into(),
                field: COLUMN,
                old: spelt(old_groups[old_place]),
                new: spelt(new_groups[new_place]),
                kind: Kind::Properties,
            });
        }
    }
    Ok(Some(changes))
}
