//! What figures and the atlas take from a run's tables, as plain values.

use super::axes::PairPlace;
use super::frame::{Entries, Rows, pairs_in, places_in};
use super::rows::SolidSummaryRow;
use super::run::Run;
use super::schema::{CLASS, FIRST_PLANE_TILING, ROLLERS, SOLIDS, STABLE, SUMMARY_BY_SOLID};
use rollatlas_core::error::Result;
use rollatlas_core::roll::Verdict;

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

impl Run {
    /// In the order of the tables.
    pub fn rollers(&self) -> Result<Vec<Roller>> {
        let mut rollers = Vec::new();
        for chunk in self.chunks(&ROLLERS, |column| [CLASS, STABLE].contains(column), false)? {
            for (PairPlace { tiling, solid }, verdict) in pairs_in(&chunk?) {
                rollers.push(Roller { tiling: tiling as u32, solid: solid as u32, verdict });
            }
        }
        rollers.sort_by_key(Roller::place);
        Ok(rollers)
    }

    pub fn summary_by_solid(&self) -> Result<Vec<SolidSummaryRow>> {
        let frame = self.whole(&SUMMARY_BY_SOLID)?;
        let rows = Rows::new(&frame, SUMMARY_BY_SOLID.columns, self.axes());
        let solids = places_in(&frame).map(|place| self.axes().solids[place.solid].into());
        solids
            .enumerate()
            .map(|(row, solid)| Ok(SolidSummaryRow { solid, summary: rows.parse(row)? }))
            .collect()
    }

    /// Each solid that rolls the plane, with the simplest tiling on which it does.
    pub fn witnesses(&self) -> Result<Vec<PairPlace>> {
        let frame = self.whole(&SOLIDS)?;
        let tilings = Entries::of(&frame, FIRST_PLANE_TILING.name);
        let witness = |(row, place)| Some(PairPlace { tiling: tilings.get(row).whole()? as usize, ..place });
        Ok(places_in(&frame).enumerate().filter_map(witness).collect())
    }
}
