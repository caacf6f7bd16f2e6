//! One side of a diff, whose rows are brought to the places that both sides are compared in.

use crate::store::axes::{Axes, Ids, Matrix, PairPlace};
use crate::store::frame::{PLACE, array, failed, in_order, numbers, pairs_in, places_in};
use crate::store::load::{Cursor, Loader, at_row};
use crate::store::run::Run;
use crate::store::schema::{Column, FIT, K, PAIRS, SOLID, TILING, Table, Type};
use crate::store::settled;
use polars::prelude::{DataFrame, NamedFrom, UInt64Chunked};
use polars_arrow::array::{StaticArray, Utf8ViewArray};
use rollatlas_core::error::{Result, fault};
use rollatlas_core::roll::{Rule, Verdict};
use std::path::Path;

/// In the order of their places.
pub type Pairs = Vec<(PairPlace, Verdict)>;

pub enum Compared {
    Run(Box<Run>),
    /// A user's table of pairs, which may lack some.
    Pairs(Axes, Pairs, Rule),
    Settled(Axes, DataFrame),
}

/// A pair may come again, but only with the same verdict.
fn read_pairs(path: &Path) -> Result<Compared> {
    let mut axes = Axes::default();
    let frame = Loader::open(path, &PAIRS, |_| true)?.whole(|kind, id: &str| match kind {
        Type::Solid => axes.add_solid(id),
        _ => axes.tilings.add(id, "tiling"),
    })?;
    let (ks, fits) = (numbers(&frame, K.name), array::<Utf8ViewArray>(&frame, FIT.name));
    let fit = |row| fits.get(row).map_or(Ok(Rule::Shape), str::parse);
    let mut pairs = pairs_in(&frame);
    axes.ks = vec![None; axes.tilings.len()];
    for (row, &(place, verdict)) in pairs.iter().enumerate() {
        axes.ks[place.tiling] = axes.ks[place.tiling].or(ks.get(row).map(|k| k as u32));
        let error = match (fit(row), pairs[..row].last()) {
            (Err(error), _) => error,
            (Ok(rule), _) if rule != fit(0)? => {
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
    let rule = if pairs.is_empty() { Rule::Shape } else { fit(0)? };
    Ok(Compared::Pairs(axes, pairs, rule))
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
            Compared::Pairs(_, pairs, _) => pairs.len() as u64,
            Compared::Settled(_, frame) => frame.height() as u64,
        }
    }

    /// The verdicts on these tilings, if not on more.
    pub fn matrix(&self, tilings: impl IntoIterator<Item = usize>) -> Result<Matrix> {
        match self {
            Compared::Run(run) => run.matrix(tilings),
            Compared::Pairs(_, pairs, _) => Ok(pairs.iter().copied().collect()),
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
            let [mut in_other, mut in_lead] = [0, 0];
            let common = |id| {
                ids(other.axes()).find_after(id, &mut in_other)?;
                ids(lead).find_after(id, &mut in_lead).map(|place| place as u32)
            };
            ids(side.axes()).iter().map(common).collect()
        };
        Aligned { side, solids: places(|axes| &axes.solids), tilings: places(|axes| &axes.tilings) }
    }

    pub fn shared_pairs(&self) -> u64 {
        self.solids.iter().flatten().count() as u64 * self.tilings.iter().flatten().count() as u64
    }

    /// The common place of a row of a table, if both sides could have that row.
    fn common(&self, place: PairPlace, [has_solid, has_tiling]: [bool; 2]) -> Option<PairPlace> {
        let solid = if has_solid { self.solids[place.solid]? as usize } else { 0 };
        let tiling = if has_tiling { self.tilings[place.tiling]? as usize } else { 0 };
        Some(PairPlace { tiling, solid })
    }

    /// Its verdicts at their common places, a part at a time. It leaves out the parts that `other` has in the same
    /// bytes.
    pub fn verdicts(&self, other: &Compared) -> Box<dyn Iterator<Item = Result<Pairs>> + '_> {
        let translate = |pairs: &mut dyn Iterator<Item = (PairPlace, Verdict)>| {
            let mut pairs = Vec::from_iter(
                pairs.filter_map(|(place, verdict)| Some((self.common(place, [true; 2])?, verdict))),
            );
            pairs.sort_unstable_by_key(|&(place, _)| place);
            pairs
        };
        match self.side {
            Compared::Run(run) => {
                let mut parts = Vec::from_iter(run.parts().into_iter().zip(run.manifest.parts()));
                parts.retain(|(part, file)| {
                    self.tilings[part.clone()].iter().any(Option::is_some)
                        && other.run().is_none_or(|other| other.sums.get(file) != run.sums.get(file))
                });
                Box::new(parts.into_iter().map(move |(part, _)| Ok(translate(&mut run.pairs_of(&part)?))))
            }
            Compared::Pairs(_, pairs, _) => {
                Box::new(std::iter::once(Ok(translate(&mut pairs.iter().copied()))))
            }
            Compared::Settled(..) => Box::new(std::iter::empty()),
        }
    }

    /// The rows of a table that both sides could have, at their common places.
    pub fn rows(&self, table: &'static Table, columns: &[&Column]) -> Result<Cursor<'_>> {
        let axes = [table.has(&SOLID), table.has(&TILING)];
        let translate = move |mut frame: DataFrame| {
            let common =
                Vec::from_iter(places_in(&frame).map(|place| self.common(place, axes).map(PairPlace::key)));
            let common = UInt64Chunked::new(PLACE.into(), common);
            let is_common = common.is_not_null();
            in_order(frame.with_column(common).and_then(|frame| frame.filter(&is_common)).map_err(failed)?)
        };
        Ok(match self.side {
            Compared::Run(run) => Cursor::new(
                run.chunks(table, |column| columns.contains(&column), &[])?
                    .map(move |chunk| translate(chunk?)),
            ),
            Compared::Settled(_, frame) => Cursor::new(std::iter::once(translate(frame.clone()))),
            Compared::Pairs(..) => unreachable!("a table of pairs has only verdicts"),
        })
    }
}
