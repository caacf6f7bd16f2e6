//! One side of a diff, whose rows are brought to the places that both sides are compared in.

use crate::store::axes::{Axes, Ids, Matrix, PairPlace};
use crate::store::frame::{self, Entries, PLACE, collect, failed, in_order, pairs_in, places_in};
use crate::store::load::{Cursor, Loader, at_row};
use crate::store::run::Run;
use crate::store::schema::{Column, FIT, PAIRS, SOLID, TILING, Table, Type};
use crate::store::settled;
use polars::prelude::{DataFrame, IntoColumn, IntoLazy, NewChunkedArray, UInt64Chunked, col};
use rollatlas_core::error::{Result, fault};
use rollatlas_core::roll::Rule;
use std::path::Path;

pub enum Compared {
    Run(Box<Run>),
    /// A user's table of pairs, which may lack some.
    Pairs(Axes, DataFrame, Rule),
    Settled(Axes, DataFrame),
}

/// A pair may come again, but only with the same verdict.
fn read_pairs(path: &Path) -> Result<Compared> {
    let mut axes = Axes::default();
    let frame = Loader::open(path, &PAIRS, |_| true, true)?.whole(&mut |kind, id: &str| match kind {
        Type::Solid => axes.add_solid(id),
        _ => axes.tilings.add(id, "tiling"),
    })?;
    let [ks, fits] = ["k", FIT.name].map(|name| Entries::of(&frame, name));
    let fit = |row| fits.get(row).text().map_or(Ok(Rule::Shape), str::parse);
    let mut pairs = Vec::from_iter(pairs_in(&frame));
    axes.ks = vec![None; axes.tilings.len()];
    for (row, &(place, verdict)) in pairs.iter().enumerate() {
        axes.ks[place.tiling] = axes.ks[place.tiling].or(ks.get(row).whole().map(|k| k as u32));
        let error = match (fit(row), pairs[..row].last()) {
            (Err(error), _) => error,
            (Ok(own), _) if own != fit(0)? => {
                fault!("the table has pairs under both rules of fit; keep those of one")
            }
            (_, Some(&(same, before))) if same == place && before != verdict => {
                fault!(Damaged: "{} stands twice, as {before} and as {verdict}; delete one row", axes.name(place))
            }
            _ => continue,
        };
        return Err(at_row(error, path, &frame, row));
    }
    pairs.dedup();
    Ok(Compared::Pairs(axes, frame::of_pairs(&pairs), if pairs.is_empty() { Rule::Shape } else { fit(0)? }))
}

impl Compared {
    /// A run is not yet checked.
    pub(super) fn read(path: &Path) -> Result<Compared> {
        if settled::is_settled(path) {
            settled::read(path).map(|(axes, frame)| Compared::Settled(axes, frame))
        } else if path.is_dir() {
            Ok(Compared::Run(Box::new(Run::unchecked(path)?.complete()?)))
        } else {
            read_pairs(path)
        }
    }

    pub fn axes(&self) -> &Axes {
        match self {
            Compared::Run(run) => run.axes(),
            Compared::Pairs(axes, ..) | Compared::Settled(axes, _) => axes,
        }
    }

    pub(super) fn run(&self) -> Option<&Run> {
        if let Compared::Run(run) = self { Some(run) } else { None }
    }

    pub fn fit(&self) -> Rule {
        match self {
            Compared::Run(run) => run.manifest.selection.fit,
            Compared::Pairs(.., fit) => *fit,
            Compared::Settled(..) => Rule::Shape,
        }
    }

    /// Its pairs, or the solids that it has settled.
    pub(super) fn count(&self) -> u64 {
        match self {
            Compared::Run(run) => run.manifest.pairs,
            Compared::Pairs(_, frame, _) | Compared::Settled(_, frame) => frame.height() as u64,
        }
    }

    /// The verdicts on these tilings, if not on more.
    pub fn matrix(&self, tilings: impl IntoIterator<Item = usize>) -> Result<Matrix> {
        match self {
            Compared::Run(run) => run.matrix(tilings),
            Compared::Pairs(_, frame, _) => Ok(pairs_in(frame).collect()),
            Compared::Settled(..) => Ok(Matrix::default()),
        }
    }
}

/// A side, and for each of its solids and tilings the common place, if both sides have it.
pub(super) struct Aligned<'a> {
    pub side: &'a Compared,
    solids: Vec<Option<u32>>,
    tilings: Vec<Option<u32>>,
}

impl<'a> Aligned<'a> {
    /// The common places are those of `lead`, which is one of the two sides.
    pub fn new(side: &'a Compared, other: &Compared, lead: &Axes) -> Aligned<'a> {
        let places = |ids: fn(&Axes) -> &Ids| {
            let common = |id| ids(other.axes()).find(id).and(ids(lead).find(id)).map(|place| place as u32);
            ids(side.axes()).iter().map(common).collect()
        };
        Aligned { side, solids: places(|axes| &axes.solids), tilings: places(|axes| &axes.tilings) }
    }

    pub fn shared_pairs(&self) -> u64 {
        self.solids.iter().flatten().count() as u64 * self.tilings.iter().flatten().count() as u64
    }

    /// The rows that both sides could have, at their common places.
    pub fn translate(&self, table: &Table, mut frame: DataFrame) -> Result<DataFrame> {
        let (has_solid, has_tiling) = (table.has(&SOLID), table.has(&TILING));
        let common = places_in(&frame).map(|place| {
            let solid = if has_solid { self.solids[place.solid]? as usize } else { 0 };
            let tiling = if has_tiling { self.tilings[place.tiling]? as usize } else { 0 };
            Some(PairPlace { tiling, solid }.key())
        });
        let common = UInt64Chunked::from_iter_options(PLACE.into(), common);
        let are_all_common = common.null_count() == 0;
        frame.with_column(common.into_column()).map_err(failed)?;
        if are_all_common { Ok(frame) } else { collect(frame.lazy().filter(col(PLACE).is_not_null())) }
    }

    /// Its verdicts, but for those in the parts that `other` has in the same bytes.
    pub fn verdicts(&self, other: &Compared) -> Cursor<'_> {
        let Some(run) = self.side.run() else { return self.all(&PAIRS) };
        let mut parts = run.parts();
        parts.retain(|part| {
            self.tilings[part.tilings.clone()].iter().any(Option::is_some)
                && other.run().is_none_or(|other| other.sums.get(&part.file) != run.sums.get(&part.file))
        });
        let pairs =
            parts.into_iter().map(|part| run.pairs_of(&part).map(Vec::from_iter)).chain([Ok(Vec::new())]);
        Cursor::new(pairs.map(|pairs| self.translate(&PAIRS, frame::of_pairs(&pairs?))))
    }

    /// The one table of a side that is no run.
    fn all(&self, table: &Table) -> Cursor<'_> {
        let (Compared::Pairs(_, frame, _) | Compared::Settled(_, frame)) = self.side else {
            unreachable!("a run has its tables on disk")
        };
        Cursor::new(std::iter::once(self.translate(table, frame.clone()).and_then(in_order)))
    }

    pub fn rows(&self, table: &'static Table, columns: &[&Column]) -> Result<Cursor<'_>> {
        let Some(run) = self.side.run() else { return Ok(self.all(table)) };
        let chunks = run.chunks(table, |column| columns.contains(&column), false)?;
        Ok(Cursor::new(chunks.map(move |chunk| self.translate(table, chunk?))))
    }
}
