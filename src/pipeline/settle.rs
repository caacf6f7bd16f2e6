//! Settles solids in parallel, and writes each answer with its evidence.

use super::progress::progress;
use crate::disk::{Folder, Stage, Target, Writer, begins_with};
use crate::store::CsvWriter;
use crate::store::rows::{RollsPlane, SettledRow};
use crate::store::schema::SETTLED;
use rayon::prelude::*;
use rollatlas_core::error::{Result, ensure, fault};
use rollatlas_core::roll::{Class, Rolling};
use rollatlas_core::settle::{Settlement, settle};
use rollatlas_core::solid::Solid;
use rollatlas_draw::words;
use rollatlas_draw::{Look, View, obstruction_figure, pair_figure};
use rollatlas_formats::native;

pub const TABLE: &str = SETTLED.file;

/// Writes the table and the files that it names, and returns its rows.
pub fn settle_all(solids: &[Solid], budget: u64, look: Look, out: Target) -> Result<Vec<SettledRow>> {
    solids.iter().try_for_each(|solid| solid.check_regular("`settle`"))?;
    let folder = Folder::open(out, Writer::Settle)?;
    // The ledger of a run's figures or atlas has the same name as this one.
    let recorded = folder.recorded();
    if !recorded.is_empty() && !recorded.contains(TABLE) {
        return Err(
            fault!("another command keeps its files here; choose a folder of its own").in_file(out.path)
        );
    }
    folder.check_ahead([TABLE.into()], |table| begins_with(table, "solid,rolls_plane,"))?;
    let bar = progress("settling", solids.len());
    let settle_one = |solid: &Solid| {
        let settlement = settle(solid, budget);
        bar.inc(1);
        settlement
    };
    let settlements: Vec<Settlement> =
        solids.par_iter().with_max_len(1).map(settle_one).collect::<Result<_>>()?;
    drop(bar);

    folder.publish(|stage| {
        let saved = solids
            .par_iter()
            .zip(&settlements)
            .map(|(solid, settlement)| save(solid, settlement, look, stage));
        let rows: Vec<SettledRow> = saved.collect::<Result<_>>()?;
        stage.write(TABLE, CsvWriter::new(Vec::new(), &SETTLED.headings())?.write_all(&rows)?)?;
        Ok(rows)
    })
}

fn save(solid: &Solid, settlement: &Settlement, look: Look, stage: &Stage) -> Result<SettledRow> {
    let write = |name: String, text: String| stage.write(&name, text).map(|()| Some(name));
    let figure = format!("figures/{}.svg", solid.id());
    let mut row = SettledRow {
        solid: solid.id().to_string(),
        reason: words::reason(settlement),
        ..SettledRow::default()
    };
    match settlement {
        Settlement::Yes { witness, none_to_k } => {
            let graph = Rolling::new(solid, witness)?;
            let verdict = graph.verdict();
            ensure!(
                verdict.class() == Class::Plane,
                Defect: "a defect in rollatlas: {} is {verdict} on its witness {}", solid.id(), witness.id()
            );
            write(format!("witnesses/{}.json", witness.id()), native::write_tiling(witness))?;
            row.rolls_plane = RollsPlane::Yes;
            row.k = Some(witness.k());
            row.tiling = Some(witness.id().to_string());
            row.certificate =
                write(format!("certificates/{}.json", solid.id()), graph.certificate()?.to_json())?;
            row.none_to_k = Some(*none_to_k);
            row.figure = write(figure, pair_figure(&graph, View::default(), look)?.to_svg())?;
        }
        Settlement::Never(refuted) => {
            row.rolls_plane = RollsPlane::Never;
            row.certificate =
                write(format!("refutations/{}.json", solid.id()), refuted.refutation.to_json())?;
            row.never_on = Some(refuted.refutation.scope());
            if let Some(obstruction) = &refuted.obstruction {
                row.figure = write(
                    figure,
                    obstruction_figure(solid, obstruction, refuted.refutation.scope(), look)?.to_svg(),
                )?;
            }
        }
        Settlement::Open { growth, .. } => row.none_to_k = Some(growth.none_to_k),
    }
    Ok(row)
}
