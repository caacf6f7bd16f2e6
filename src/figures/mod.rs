//! The figures of a run: matrix, charts, the table of plane rollers, and sheets.

mod charts;
mod condensed;
mod heat;

pub use heat::diff_matrix;

use crate::store::rows::RollerRow;
use crate::store::{Annex, Run, write_annex, write_file};
use rayon::prelude::*;
use rollatlas_core::error::Result;
use rollatlas_core::roll::{Graph, Pair};
use rollatlas_draw::{Canvas, Format, Panel, pair_figure};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use std::path::Path;

/// The order in which rollers are picked when there are too many to show: first each solid's
/// simplest plane tiling, and then the solids in turn, each with its best and simplest pair left.
pub fn by_interest<'a>(run: &Run, rollers: &'a [RollerRow]) -> Result<Vec<&'a RollerRow>> {
    let witnesses = run.witnesses()?;
    let witnesses: FxHashSet<_> = witnesses.iter().map(|(solid, tiling)| (solid, tiling)).collect();
    let is_other = |roller: &RollerRow| !witnesses.contains(&(&roller.solid, &roller.tiling));
    let mut ranked: Vec<&RollerRow> = rollers.iter().collect();
    ranked.sort_by_cached_key(|roller| (is_other(roller), Reverse(roller.verdict())));

    let mut taken = FxHashMap::<&str, usize>::default();
    let mut turns = Vec::new();
    for roller in ranked {
        let turn = taken.entry(&roller.solid).or_default();
        turns.push((*turn, roller));
        *turn += 1;
    }
    turns.sort_by_key(|&(turn, _)| turn);
    Ok(turns.into_iter().map(|(_, roller)| roller).collect())
}

/// The heat map that suits the run's size and the two charts, each with its file's name.
pub fn summaries(run: &Run) -> Result<[(&'static str, Canvas); 3]> {
    let solids = &run.manifest.selection.solids;
    let counts = run.summary_by_solid()?;
    let overview = if run.manifest.tilings <= heat::MAX_COLUMNS {
        ("matrix", heat::matrix(&run.matrix()?))
    } else {
        ("best-by-k", heat::best_by_k(solids, &counts))
    };
    Ok([
        overview,
        ("classes-by-k", charts::by_k(&counts)?),
        ("classes-by-solid", charts::by_solid(solids, &counts)?),
    ])
}

/// Writes the run's `figures`. Returns the number of sheets drawn, and of rollers.
pub fn draw_run(run: &Run, formats: &[Format], sheets: usize) -> Result<(usize, usize)> {
    run.check()?;
    draw_unchecked(run, formats, sheets)
}

/// The same, for a run whose tables have only just been written.
pub fn draw_unchecked(run: &Run, formats: &[Format], sheets: usize) -> Result<(usize, usize)> {
    write_annex(run, Annex::Figures, |folder| draw_into(folder, run, formats, sheets))
}

fn draw_into(folder: &Path, run: &Run, formats: &[Format], sheets: usize) -> Result<(usize, usize)> {
    let save = |name: &str, canvas: &Canvas| -> Result<()> {
        for format in formats {
            write_file(&folder.join(format!("{name}.{}", format.extension())), &format.render(canvas)?)?;
        }
        Ok(())
    };
    summaries(run)?.par_iter().try_for_each(|(name, canvas)| save(name, canvas))?;

    let finder = run.finder()?;
    let rollers = run.rollers()?.rows;
    let table = condensed::PlaneRollers::new(&finder, &run.tilings()?, &rollers)?;
    write_file(&folder.join("plane-rollers.md"), table.markdown().as_bytes())?;
    write_file(&folder.join("plane-rollers.tex"), table.latex().as_bytes())?;

    let mut chosen = by_interest(run, &rollers)?;
    chosen.truncate(sheets);
    chosen.par_iter().try_for_each(|roller| {
        let solid = finder.solid(&roller.solid)?;
        let tiling = finder.tiling(&roller.tiling)?;
        let sheet = pair_figure(&Graph::new(Pair { solid: &solid, tiling: &tiling })?, None, Panel::Sheet)?;
        save(&format!("sheets/{}-on-{}", solid.id, tiling.id), &sheet)
    })?;
    Ok((chosen.len(), rollers.len()))
}
