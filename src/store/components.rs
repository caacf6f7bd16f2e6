//! Reads `components.parquet` pair by pair, and holds it against the run's verdicts: it must have
//! every pair of class band or better, in order, and the best of a pair's components has its class.

use super::manifest::COMPONENTS;
use super::matrix::{Matrix, PairPlace};
use super::rows::{ComponentFacts, ComponentRow};
use super::run::Run;
use super::table::Row;
use super::table::parquet::RowReader;
use rollatlas_core::error::{Result, fault};
use rollatlas_core::roll::{Class, Verdict};

pub struct ComponentReader<'a> {
    reader: RowReader<ComponentRow<'static>>,
    matrix: &'a Matrix,
    /// The first row that has not been given out.
    ahead: Option<(PairPlace, ComponentFacts)>,
}

impl<'a> ComponentReader<'a> {
    pub fn open(run: &Run, matrix: &'a Matrix) -> Result<ComponentReader<'a>> {
        ComponentReader::with_columns(run, matrix, &ComponentRow::columns())
    }

    /// Faster, and of each component it gives only the class and the basis.
    pub fn of_bases(run: &Run, matrix: &'a Matrix) -> Result<ComponentReader<'a>> {
        ComponentReader::with_columns(run, matrix, ComponentRow::REQUIRED)
    }

    fn with_columns(run: &Run, matrix: &'a Matrix, columns: &[&str]) -> Result<ComponentReader<'a>> {
        let mut components =
            ComponentReader { reader: run.parquet(COMPONENTS, columns)?, matrix, ahead: None };
        components.advance()?;
        Ok(components)
    }

    fn advance(&mut self) -> Result<()> {
        let last = self.ahead.take().map(|(place, _)| place).unwrap_or_default();
        if let Some(ComponentRow { solid, tiling, k, facts }) = self.reader.next()? {
            let place = self.matrix.locate(solid, tiling, Some(k), last);
            self.ahead = Some((place.map_err(|error| self.reader.locate(error))?, facts));
        }
        Ok(())
    }

    /// The components on one tiling, each with its solid's place. Tilings must be asked for in
    /// order, and rows of those that are passed over go unchecked.
    pub fn on(&mut self, tiling: usize) -> Result<Vec<(usize, ComponentFacts)>> {
        while self.ahead.is_some_and(|(place, _)| place.tiling < tiling) {
            self.advance()?;
        }
        let mut components = Vec::new();
        for solid in 0..self.matrix.solids.list.len() {
            let pair = PairPlace { tiling, solid };
            let mut best = None;
            while let Some((_, facts)) = self.ahead.filter(|(place, _)| *place == pair) {
                best = best.max(Some(facts.class));
                components.push((solid, facts));
                self.advance()?;
            }
            if best != self.matrix.get(pair).map(Verdict::class).filter(|&class| class >= Class::Band) {
                let error = fault!("the components of {} do not give its class", self.matrix.name(pair));
                return Err(self.reader.locate(error));
            }
        }
        match self.ahead {
            Some((place, _)) if place.tiling <= tiling => {
                Err(self.reader.locate(fault!("the row is out of order")))
            }
            _ => Ok(components),
        }
    }
}
