//! Reads `rollers.csv`, which may have millions of rows, without keeping their properties.

use super::ids::read_id;
use super::manifest::ROLLERS;
use super::matrix::{Matrix, PairPlace};
use super::rows::{PairRow, RollerRow};
use super::run::Run;
use super::table::CsvReader;
use rollatlas_core::error::{Result, fault};
use rollatlas_core::roll::{Class, Properties, Verdict};
use rustc_hash::FxHashMap;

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
    /// The pairs of `rollers.csv` in the file's order, by their places in `axes`.
    pub fn rollers(&self, axes: &Matrix) -> Result<Vec<Roller>> {
        let mut rollers = Vec::new();
        let mut place = PairPlace::default();
        self.csv::<PairRow>(ROLLERS)?.visit(|row| {
            place = axes.locate(row.solid, row.tiling, row.k, place)?;
            let verdict = row.verdict()?;
            rollers.push(Roller { tiling: place.tiling as u32, solid: place.solid as u32, verdict });
            Ok(())
        })?;
        Ok(rollers)
    }

    /// Fails unless every property in `rollers.csv` can be read.
    pub(super) fn check_properties(&self) -> Result<()> {
        self.csv::<RollerRow>(ROLLERS)?.visit(|_| Ok(()))
    }

    /// The properties that `rollers.csv` has no column for. Their fields mean nothing.
    pub(super) fn absent_properties(&self) -> Result<Vec<&'static str>> {
        Ok(self.csv::<RollerRow>(ROLLERS)?.absent())
    }
}

fn place_of(matrix: &Matrix, row: &RollerRow) -> Result<Option<PairPlace>> {
    Ok(matrix.place(&read_id(&row.solid, "solid")?, &read_id(&row.tiling, "tiling")?))
}

/// Gives the properties of a checked run's rollers. While they are asked for in the order of the
/// tables and the file has that order, it is read in one pass; else it is taken into memory.
pub struct PropertyReader<'a> {
    run: &'a Run,
    matrix: &'a Matrix,
    reader: CsvReader<RollerRow>,
    /// The pairs that the rest of the file has, if it is in order.
    due: Box<dyn Iterator<Item = PairPlace> + Send + 'a>,
    loaded: Option<FxHashMap<PairPlace, Properties>>,
}

impl<'a> PropertyReader<'a> {
    pub fn open(run: &'a Run, matrix: &'a Matrix) -> Result<PropertyReader<'a>> {
        let due = Box::new(matrix.pairs_from(Class::Hollow).map(|(place, _)| place));
        Ok(PropertyReader { run, matrix, reader: run.csv(ROLLERS)?, due, loaded: None })
    }

    pub fn of(&mut self, place: PairPlace) -> Result<Properties> {
        if self.loaded.is_none() {
            match self.read_on_to(place)? {
                Some(properties) => return Ok(properties),
                None => self.loaded = Some(self.load()?),
            }
        }
        self.loaded.as_ref().and_then(|loaded| loaded.get(&place)).cloned().ok_or_else(|| {
            fault!(Damaged: "it lacks {}", self.matrix.name(place)).in_file(&self.run.folder.join(ROLLERS))
        })
    }

    fn read_on_to(&mut self, place: PairPlace) -> Result<Option<Properties>> {
        while self.due.next().is_some_and(|due| due < place) {
            self.reader.advance()?;
        }
        let Some(row) = self.reader.next()? else { return Ok(None) };
        Ok((place_of(self.matrix, &row)? == Some(place)).then_some(row.properties))
    }

    fn load(&self) -> Result<FxHashMap<PairPlace, Properties>> {
        let mut loaded = FxHashMap::default();
        self.run.csv::<RollerRow>(ROLLERS)?.visit(|row| {
            loaded.extend(place_of(self.matrix, &row)?.map(|place| (place, row.properties)));
            Ok(())
        })?;
        Ok(loaded)
    }
}
