//! Rolling a solid on a finite [`Patch`]. That gives counts, and never a class.
//!
//! ```
//! use rollatlas_core::explore::Exploration;
//! use rollatlas_core::patch::Aperiodic;
//! use rollatlas_core::{Rule, Solid};
//!
//! let patch = Aperiodic::Penrose.patch(6.0, 0)?.into();
//! let cube = Solid::find("cube")?;
//! assert_eq!(Exploration::new(&cube, &patch, Rule::Shape)?.counts().fitting, 0);
//! assert_eq!(Exploration::new(&cube, &patch, Rule::Sides)?.counts().reached, patch.tiles());
//! # Ok::<(), rollatlas_core::Error>(())
//! ```

mod states;
mod summary;

#[cfg(test)]
mod tests;

pub use summary::Summary;

use crate::error::{Locate, Result};
use crate::floor::Floor;
use crate::map::Dart;
use crate::patch::Patch;
use crate::roll::{Fit, NearMiss, Position, Rule, Searched};
use crate::shapes::rounded;
use crate::solid::Solid;
use crate::tiling::Tile;
use serde::Serialize;
use states::{PatchSearch, Rules};
use std::sync::Arc;

/// Numbers of tiles.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Counts {
    /// All of them.
    pub tiles: usize,
    /// The tiles that some face fits.
    pub fitting: usize,
    /// The most that one start reaches.
    pub reached: usize,
    /// The tiles that are [`Prospect::Trapped`].
    pub trapped: usize,
}

/// What can become of the solid on a tile.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Prospect {
    /// No face fits it.
    Unfitting,
    /// No state on it gets to a tile with a side on the rim, so no larger floor can free it.
    Trapped,
    /// Some state does.
    Free,
}

/// What all states give at one size.
#[derive(Debug, Clone)]
pub struct PatchSurvey {
    /// The rule of fit at that size.
    pub fit: Fit,
    prospects: Vec<Prospect>,
    /// The four counts.
    pub counts: Counts,
    /// The first state of those that reach most.
    pub best: Option<Position>,
}

impl PatchSurvey {
    /// The survey at the best of these sizes. Of those that reach equally many tiles that is the one which fits most, and
    /// of those the first.
    pub fn best(solid: &Solid, patch: &Patch, fits: Vec<Fit>) -> Result<PatchSurvey> {
        let surveys: Vec<_> =
            fits.into_iter().rev().map(|fit| PatchSurvey::new(solid, patch, fit)).collect::<Result<_>>()?;
        let best = surveys.into_iter().max_by_key(|survey| (survey.counts.reached, survey.counts.fitting));
        best.map_or_else(|| PatchSurvey::new(solid, patch, Fit::NOTHING), Ok)
    }

    fn new(solid: &Solid, patch: &Patch, fit: Fit) -> Result<PatchSurvey> {
        let mut search = PatchSearch::up_to_rotation(Rules { solid, patch, fit: &fit })?;
        let at_first =
            |tile| if search.darts_on(tile).is_empty() { Prospect::Unfitting } else { Prospect::Trapped };
        let mut prospects: Vec<Prospect> = patch.map.faces().map(at_first).collect();
        let (mut best, mut reached) = (None, 0);
        let mut area = Vec::new();
        let mut is_in_area = vec![false; patch.tiles()];
        for tile in patch.map.faces() {
            for place in 0..search.darts_on(tile).len() {
                let start = Position { tile: tile.into(), dart: search.darts_on(tile)[place] };
                let tiles = search.flood(start).map(|at| at.tile.cell);
                area.extend(
                    tiles.filter(|reached| !std::mem::replace(&mut is_in_area[reached.index()], true)),
                );
                if area.len() > reached {
                    (best, reached) = (Some(start), area.len());
                }
                if area.iter().any(|&reached| patch.is_at_rim(reached)) {
                    area.iter().for_each(|reached| prospects[reached.index()] = Prospect::Free);
                }
                area.drain(..).for_each(|reached| is_in_area[reached.index()] = false);
            }
        }
        let count = |prospect| prospects.iter().filter(|&&of_tile| of_tile == prospect).count();
        let tiles = patch.tiles();
        let counts = Counts {
            tiles,
            fitting: tiles - count(Prospect::Unfitting),
            reached,
            trapped: count(Prospect::Trapped),
        };
        Ok(PatchSurvey { fit, prospects, counts, best })
    }
}

/// A solid on a patch, at the size at which it reaches most.
#[derive(Debug, Clone)]
pub struct Exploration {
    solid: Solid,
    patch: Arc<Patch>,
    rule: Rule,
    survey: PatchSurvey,
}

impl Exploration {
    /// Searches all states at every size at which a face fits a tile.
    pub fn new(solid: &Solid, patch: &Arc<Patch>, rule: Rule) -> Result<Exploration> {
        let fits =
            Fit::all(solid, patch.as_ref(), rule).at(|| format!("{} on {}", solid.id(), patch.name()))?;
        let survey = PatchSurvey::best(solid, patch, fits)?;
        Ok(Exploration { solid: solid.clone(), patch: patch.clone(), rule, survey })
    }

    /// What rolls.
    pub fn solid(&self) -> &Solid {
        &self.solid
    }

    /// What it rolls on.
    pub fn patch(&self) -> &Arc<Patch> {
        &self.patch
    }

    /// The four counts.
    pub fn counts(&self) -> Counts {
        self.survey.counts
    }

    /// For each tile.
    pub fn prospects(&self) -> &[Prospect] {
        &self.survey.prospects
    }

    /// The length of the solid's longest edge, where the patch's longest side is 1. `None` if nothing fits, or sides alone decide.
    pub fn size(&self) -> Option<f64> {
        self.survey.fit.size().map(rounded)
    }

    /// The face and the tile that come closest to a fit without being one, if any come close.
    pub fn near_miss(&self) -> Option<NearMiss> {
        self.survey.fit.near_miss(&self.solid, self.patch.as_ref(), self.rule)
    }

    /// For each tile, whether the solid gets there from this position.
    pub fn area(&self, from: Position) -> Result<Vec<bool>> {
        let mut is_reached = vec![false; self.patch.tiles()];
        PatchSearch::up_to_rotation(self.rules())?
            .flood(from)
            .for_each(|at| is_reached[at.tile.cell.index()] = true);
        Ok(is_reached)
    }

    fn rules(&self) -> Rules<'_> {
        Rules { solid: &self.solid, patch: &self.patch, fit: &self.survey.fit }
    }
}

impl Searched for Exploration {
    fn setting(&self) -> (&Solid, &dyn Floor, &Fit) {
        (&self.solid, &*self.patch, &self.survey.fit)
    }

    fn rule(&self) -> Rule {
        self.rule
    }

    /// The first of the starts that reach most.
    fn best_position(&self) -> Option<Position> {
        self.survey.best
    }

    fn reaches(&self, from: Position) -> Result<Box<dyn Fn(Tile) -> bool>> {
        let area = self.area(from)?;
        Ok(Box::new(move |tile| area[tile.cell.index()]))
    }

    fn way(&self, from: Position, to: Tile, darts: &[Dart]) -> Result<Option<Vec<Position>>> {
        let Rules { solid, fit, .. } = self.rules();
        // If the solid may arrive anyhow, its rotations need not be told apart.
        let lying = |other| fit.of_dart(solid, other);
        let is_any = solid
            .map
            .darts()
            .filter(|&other| darts.first().map(|&dart| lying(dart)) == Some(lying(other)))
            .count()
            == darts.len();
        let mut search = if is_any {
            PatchSearch::up_to_rotation(self.rules())
        } else {
            PatchSearch::exact(self.rules())
        }?;
        let end = search.flood(from).find(|at| at.tile == to && darts.contains(&at.dart));
        Ok(end.map(|end| search.way_to(end)))
    }
}
