//! Turns a shard's tables back into the records that they were written from, a tiling at a time.

use super::components::ComponentReader;
use super::manifest::{EXTENTS, ROLLERS, TILINGS};
use super::matrix::{Matrix, PairPlace};
use super::record::{Extent, Record};
use super::rows::{ExtentRow, RollerRow, TilingRow, has_extent};
use super::run::Run;
use super::table::{CsvReader, CsvWriter, Row};
use crate::disk::{Checksum, checksum};
use rollatlas_core::error::{Error, Result, fault};
use rollatlas_core::roll::{Class, Verdict};

/// Fails unless a CSV table has the values that the shard wrote. It may have been saved again.
fn check_seal<R: Row>(run: &Run, table: &str) -> Result<()> {
    let path = run.folder.join(table);
    let Some(sealed) = run.manifest.checksum(table) else { return Ok(()) };
    if checksum(&path)? == sealed {
        return Ok(());
    }
    let mut rewritten = CsvWriter::new(Checksum::default());
    rewritten.header(&R::columns())?;
    run.csv::<R>(table)?.visit(|row| rewritten.write(&row))?;
    if rewritten.finish()?.value() == sealed {
        return Ok(());
    }
    let cause =
        "the table is damaged, edited or of another run: its checksum is not the one in manifest.json";
    Err(fault!(Damaged: "{cause}; run this shard again").in_file(&path))
}

fn out_of_order() -> Error {
    fault!(Damaged: "the rows are not in the order in which the shard wrote them")
}

pub struct ShardRecords<'a> {
    matrix: &'a Matrix,
    tilings: CsvReader<TilingRow>,
    rollers: CsvReader<RollerRow>,
    extents: Option<CsvReader<ExtentRow>>,
    components: Option<ComponentReader<'a>>,
    /// The place of the next tiling.
    next: usize,
    /// The shard is of an earlier release: it lacks a column or a table, or nothing vouches for its values.
    pub is_outdated: bool,
}

impl<'a> ShardRecords<'a> {
    /// `matrix` is what [`Run::check`] gave.
    pub fn open(run: &Run, matrix: &'a Matrix) -> Result<ShardRecords<'a>> {
        check_seal::<TilingRow>(run, TILINGS)?;
        check_seal::<RollerRow>(run, ROLLERS)?;
        check_seal::<ExtentRow>(run, EXTENTS)?;
        let tilings = run.csv::<TilingRow>(TILINGS)?;
        let rollers = run.csv::<RollerRow>(ROLLERS)?;
        let components = run.manifest.selection.components.then(|| ComponentReader::open(run, matrix));
        let is_sealed = run.manifest.checksum(ROLLERS).is_some();
        let has_all = tilings.absent().is_empty()
            && rollers.absent().is_empty()
            && run.manifest.extents == run.manifest.selection.components;
        Ok(ShardRecords {
            is_outdated: !(is_sealed && has_all),
            matrix,
            tilings,
            rollers,
            extents: run.extents()?,
            components: components.transpose()?,
            next: 0,
        })
    }

    pub fn next(&mut self) -> Result<Option<Record>> {
        let Some(row) = self.tilings.next()? else { return Ok(None) };
        let tiling = self.next;
        self.next += 1;
        if self.matrix.tilings.find(&row.tiling) != Some(tiling) {
            return Err(self.tilings.locate(out_of_order()));
        }
        let verdicts = self.matrix.verdicts_on(tiling);
        let mut rollers = Vec::new();
        for solid in (0..verdicts.len()).filter(|&solid| verdicts[solid].class() >= Class::Hollow) {
            let is_due = |row: &RollerRow| {
                self.matrix.place(&row.solid, &row.tiling) == Some(PairPlace { tiling, solid })
            };
            match self.rollers.next()?.filter(is_due) {
                Some(roller) => rollers.push((solid, roller.properties)),
                None => return Err(self.rollers.locate(out_of_order())),
            }
        }
        let components = match &mut self.components {
            Some(components) => components.on(tiling)?,
            None => Vec::new(),
        };
        let extents = self.extents_on(tiling, &verdicts)?;
        Ok(Some(Record { tiling: row, verdicts, rollers, components, extents }))
    }

    fn extents_on(&mut self, tiling: usize, verdicts: &[Verdict]) -> Result<Vec<(usize, Extent)>> {
        let mut extents = Vec::new();
        let Some(reader) = &mut self.extents else { return Ok(extents) };
        for (solid, verdict) in verdicts.iter().enumerate() {
            if !has_extent(*verdict) {
                continue;
            }
            let is_due = |row: &ExtentRow| {
                self.matrix.place(&row.solid, &row.tiling) == Some(PairPlace { tiling, solid })
            };
            let extent = match reader.next()?.filter(is_due) {
                Some(ExtentRow { width: Some(width), .. }) => Extent::Band { width },
                Some(ExtentRow { tiles: Some(tiles), .. }) => Extent::Bounded { tiles },
                _ => return Err(reader.locate(out_of_order())),
            };
            extents.push((solid, extent));
        }
        Ok(extents)
    }
}
