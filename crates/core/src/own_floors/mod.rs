//! A solid's own floors: the periodic, edge-to-edge floors whose tiles are its faces as they lie on the
//! table, turned but never flipped.
//!
//! `kit` puts the faces into integers, and `period` glues them into every flat torus with a given number
//! of cells. Only then does a floor get coordinates, and take the road of every tiling to its verdict.

use crate::shapes::Polygons;
mod kit;
mod period;

#[cfg(test)]
mod tests;

use crate::catalog;
use crate::error::{ErrorKind, Result, ensure};
use crate::limits;
use crate::map::Map;
use crate::roll::{Rolling, Verdict};
use crate::shapes;
use crate::solid::Solid;
use crate::stop::Stop;
use crate::tiling::{Form, Tiling, chambers};
use kit::Kit;
use period::Period;
use rayon::prelude::*;
use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicUsize, Ordering};

/// The search for one size of period is cut into about so many branches, however many threads there are.
const BRANCHES: usize = 2_000;

/// What a solid does on its own floors.
#[derive(Debug, Clone, Default)]
pub struct Survey {
    /// Every floor with at most so many cells in its primitive period was tried. It is less than was
    /// asked for only if the solid rolls the plane stably, which no larger floor can better.
    pub searched: usize,
    /// The number of those floors with each verdict. A floor and its mirror image are two.
    pub verdicts: BTreeMap<Verdict, usize>,
    /// The best verdict, and of the floors that give it with the fewest cells, that with the least id.
    pub best: Option<(Verdict, Tiling)>,
    /// Gluings whose angles nearly close, but whose tiles are then not the faces within the tolerance.
    pub near_misses: usize,
}

/// How far a search has come.
#[derive(Debug, Clone, Copy)]
pub struct Progress {
    /// The size of the periods that are being sought.
    pub cells: usize,
    /// The branches of that search that are finished.
    pub done: usize,
    /// All its branches.
    pub branches: usize,
}

/// The floors of one size in some branches.
#[derive(Default)]
struct Finds {
    /// By id, for similar faces of different sizes can make the same floor.
    verdicts: BTreeMap<String, Verdict>,
    best: Option<(Verdict, Tiling)>,
    near_misses: usize,
}

impl Finds {
    fn offer(&mut self, verdict: Verdict, floor: Tiling) {
        let is_better = |(best, old): &(Verdict, Tiling)| (verdict, old.id()) > (*best, floor.id());
        if self.best.as_ref().is_none_or(is_better) {
            self.best = Some((verdict, floor));
        }
    }

    fn join(mut self, other: Finds) -> Finds {
        self.verdicts.extend(other.verdicts);
        self.near_misses += other.near_misses;
        if let Some((verdict, floor)) = other.best {
            self.offer(verdict, floor);
        }
        self
    }
}

struct FloorSearch<'a> {
    solid: &'a Solid,
    kit: Kit,
    stop: &'a Stop,
}

impl FloorSearch<'_> {
    /// The floor of a torus whose darts have these shapes, unless it is a near miss.
    fn floor(&self, map: &Map, shape: &[usize]) -> Result<Option<Tiling>> {
        let tolerance = self.solid.tolerance();
        let face = |dart: usize| &self.kit.shapes[shape[dart]].outline;
        let outline = |chamber: u32| shapes::outline(face(chamber as usize / 2), chamber as usize % 2);
        let floor = match Form::of_shaped_symbol(&chambers(map), outline, tolerance) {
            Ok(form) => catalog::tiling(catalog::shaped_floor(form)),
            Err(error) if error.kind() == ErrorKind::NotATiling => return Ok(None),
            Err(error) => return Err(error),
        };
        let longest = (0..shape.len()).map(|dart| shapes::longest_side(face(dart))).fold(0.0, f64::max);
        let is_a_face = |cell| {
            let tile = floor.outline(floor.shape(floor.map.dart(cell, 0)));
            (0..shape.len())
                .any(|dart| shapes::distance(face(dart), 1.0 / longest, &tile) <= tolerance.share())
        };
        Ok((floor.cells() == map.face_count() && floor.map.faces().all(is_a_face)).then_some(floor))
    }

    /// Classifies every floor that a period can become.
    fn explore(&self, start: Period) -> Result<Finds> {
        let mut finds = Finds::default();
        let mut pending = vec![start];
        while let Some(period) = pending.pop() {
            self.stop.check()?;
            if !period.is_closed() {
                period.extend(|larger| pending.push(larger));
            } else if period.is_wanted() {
                let (map, shape) = period.torus();
                let Some(floor) = self.floor(&map, &shape)? else {
                    finds.near_misses += 1;
                    continue;
                };
                let verdict = Rolling::new(self.solid, &floor)?.verdict();
                finds.verdicts.insert(floor.id().into(), verdict);
                finds.offer(verdict, floor);
            }
        }
        Ok(finds)
    }

    fn branches(&self, cells: usize) -> Vec<Period<'_>> {
        let mut open = VecDeque::from(Period::seeds(&self.kit, cells));
        let mut closed = Vec::new();
        while open.len() + closed.len() < BRANCHES {
            match open.pop_front() {
                Some(period) if period.is_closed() => closed.push(period),
                Some(period) => period.extend(|larger| open.push_back(larger)),
                None => break,
            }
        }
        closed.into_iter().chain(open).collect()
    }

    /// The floors with just so many cells.
    fn floors(&self, cells: usize, watch: &(impl Fn(Progress) + Sync)) -> Result<Finds> {
        let starts = self.branches(cells);
        let (branches, done) = (starts.len(), AtomicUsize::new(0));
        watch(Progress { cells, done: 0, branches });
        let explore = |start| {
            let finds = self.explore(start);
            watch(Progress { cells, done: done.fetch_add(1, Ordering::Relaxed) + 1, branches });
            finds
        };
        // Collected first, so that the same error is reported on any number of threads.
        let all: Vec<Result<Finds>> = starts.into_par_iter().with_max_len(1).map(explore).collect();
        all.into_iter().try_fold(Finds::default(), |sum, finds| Ok(sum.join(finds?)))
    }
}

/// Classifies a solid on each of its own floors with at most `max_cells` cells in a primitive period,
/// the smallest first and on all cores. It ends with the first size at which it rolls the plane stably.
pub fn survey(
    solid: &Solid,
    max_cells: usize,
    stop: &Stop,
    watch: impl Fn(Progress) + Sync,
) -> Result<Survey> {
    let most = limits::FLOOR_CELLS;
    ensure!((1..=most).contains(&max_cells), OutOfRange: "a solid's own floors may have from 1 to {most} cells, not {max_cells}");
    let search = FloorSearch { solid, kit: Kit::new(solid)?, stop };
    let mut survey = Survey::default();
    let verdict = |best: &Option<(Verdict, Tiling)>| best.as_ref().map(|best| best.0);
    while survey.searched < max_cells && verdict(&survey.best) != Some(Verdict::StablePlane) {
        survey.searched += 1;
        let finds = search.floors(survey.searched, &watch)?;
        for verdict in finds.verdicts.into_values() {
            *survey.verdicts.entry(verdict).or_default() += 1;
        }
        survey.near_misses += finds.near_misses;
        if verdict(&finds.best) > verdict(&survey.best) {
            survey.best = finds.best;
        }
    }
    Ok(survey)
}
