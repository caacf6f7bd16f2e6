//! Settles solids in parallel, and writes each answer with its evidence.

use super::progress::progress;
use crate::command_line;
use crate::disk::{Folder, Stage, Target, Writer, begins_with};
use crate::explain::{self, Answer, Explanation, tables};
use crate::store::CsvWriter;
use crate::store::rows::SettledRow;
use crate::store::schema::SETTLED;
use rayon::prelude::*;
use rollatlas_core::describe;
use rollatlas_core::error::{Result, fault};
use rollatlas_core::settle::{Settlement, settle};
use rollatlas_core::solid::Solid;
use rollatlas_draw::Look;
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
        let save_one = |(solid, settlement)| {
            let explanation = explain::of_settlement(solid, settlement)?;
            Ok((save(&explanation, settlement, look, stage)?, tables::Line::of(&explanation)))
        };
        let saved: Vec<_> = solids.par_iter().zip(&settlements).map(save_one).collect::<Result<_>>()?;
        let (rows, lines): (Vec<SettledRow>, Vec<tables::Line>) = saved.into_iter().unzip();
        stage.write(TABLE, CsvWriter::new(Vec::new(), &SETTLED.headings())?.write_all(&rows)?)?;
        stage.write("settled.md", tables::markdown(&lines))?;
        stage.write("settled.tex", tables::latex(&lines, &command_line::of_settling(solids, budget)))?;
        Ok(rows)
    })
}

fn save(explanation: &Explanation, settlement: &Settlement, look: Look, stage: &Stage) -> Result<SettledRow> {
    let id = explanation.solid.id();
    let write = |name: String, text: String| stage.write(&name, text).map(|()| Some(name));
    let figure = || {
        let mut figure = explanation.figure(look)?;
        figure.command = Some(format!("rollatlas explain {id}{} -o figure.svg", command_line::of_look(look)));
        write(format!("figures/{id}.svg"), figure.to_svg())
    };
    let mut row = SettledRow {
        solid: id.to_string(),
        rolls_plane: explain::rolls_plane(explanation),
        reason: describe::reason(settlement),
        ..SettledRow::default()
    };
    match &explanation.answer {
        Answer::Yes { graph, none_to_k } => {
            let witness = graph.pair().tiling;
            write(format!("witnesses/{}.json", witness.id()), native::write_tiling(witness))?;
            row.k = Some(witness.k());
            row.tiling = Some(witness.id().to_string());
            row.certificate = write(format!("certificates/{id}.json"), graph.certificate()?.to_json())?;
            row.none_to_k = Some(*none_to_k);
            row.figure = figure()?;
        }
        Answer::Never(argument) => {
            row.never_on = Some(argument.scope);
            row.figure = figure()?;
        }
        Answer::Open { none_to_k, .. } => row.none_to_k = Some(*none_to_k),
    }
    if let Settlement::Never(refutation) = settlement {
        row.certificate = write(format!("refutations/{id}.json"), refutation.to_json())?;
    }
    Ok(row)
}
