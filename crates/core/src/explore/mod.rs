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

use crate::error::{Locate, Result, ensure};
use crate::map::Face;
use crate::patch::Patch;
use crate::roll::{Fit, NearMiss, Rule, Start};
use crate::shapes::rounded;
use crate::solid::Solid;
use crate::tiling::Cell;
use serde::Serialize;
use states::{Rules, Search, State};
use std::sync::Arc;

/// Numbers of tiles.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Counts {
    /// All of them.
    pub tiles: usize,
    /// Those that some face fits.
    pub fitting: usize,
    /// The most that one start reaches.
    pub reached: usize,
    /// Those that are [`Prospect::Trapped`].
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

/// Where a route is to end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// On this tile, in any orientation.
    Tile(Cell),
    /// On this tile with this face down, turned anyhow.
    Face(Cell, Face),
    /// On this tile, with this face and side.
    State(Start),
}

/// One roll of a route.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Step {
    /// The side of the tile that the solid leaves.
    pub over: usize,
    /// How it lands.
    pub to: Start,
}

/// What all states give at one size.
#[derive(Debug, Clone)]
struct Survey {
    fit: Fit,
    prospects: Vec<Prospect>,
    counts: Counts,
    /// The first state of those that reach most.
    best: Option<State>,
}

impl Survey {
    fn new(solid: &Solid, patch: &Patch, fit: Fit) -> Result<Survey> {
        let mut search = Search::up_to_rotation(Rules { solid, patch, fit: &fit })?;
        let at_first =
            |tile| if search.darts_on(tile).is_empty() { Prospect::Unfitting } else { Prospect::Trapped };
        let mut prospects: Vec<Prospect> = patch.map.faces().map(at_first).collect();
        let (mut best, mut reached) = (None, 0);
        let mut area = Vec::new();
        let mut is_in_area = vec![false; patch.tiles()];
        for tile in patch.map.faces() {
            for place in 0..search.darts_on(tile).len() {
                let start = State { tile, dart: search.darts_on(tile)[place] };
                let tiles = search.flood(start).map(|state| state.tile);
                area.extend(tiles.filter(|own| !std::mem::replace(&mut is_in_area[own.index()], true)));
                if area.len() > reached {
                    (best, reached) = (Some(start), area.len());
                }
                if area.iter().any(|&own| patch.is_at_rim(own)) {
                    area.iter().for_each(|own| prospects[own.index()] = Prospect::Free);
                }
                area.drain(..).for_each(|own| is_in_area[own.index()] = false);
            }
        }
        let count = |prospect| prospects.iter().filter(|&&own| own == prospect).count();
        let tiles = patch.tiles();
        let counts = Counts {
            tiles,
            fitting: tiles - count(Prospect::Unfitting),
            reached,
            trapped: count(Prospect::Trapped),
        };
        Ok(Survey { fit, prospects, counts, best })
    }
}

/// A solid on a patch, at the size at which it reaches most. A [`Start`]'s cell is a tile of the patch.
#[derive(Debug, Clone)]
pub struct Exploration {
    solid: Solid,
    patch: Arc<Patch>,
    rule: Rule,
    survey: Survey,
}

impl Exploration {
    /// Of sizes that reach equally many tiles it takes that which fits most, and of those the smallest.
    pub fn new(solid: &Solid, patch: &Arc<Patch>, rule: Rule) -> Result<Exploration> {
        let fits =
            Fit::all(solid, patch.as_ref(), rule).at(|| format!("{} on {}", solid.id(), patch.name()))?;
        let merit = |own: &Survey| (own.counts.reached, own.counts.fitting);
        let mut survey = Survey::new(solid, patch, Fit::NOTHING)?;
        for fit in fits {
            let own = Survey::new(solid, patch, fit)?;
            if merit(&own) > merit(&survey) {
                survey = own;
            }
        }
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

    /// The rule of fit.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// That rule at the solid's size.
    pub fn fit(&self) -> &Fit {
        &self.survey.fit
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

    /// The first of the starts that reach most. `None` if no face fits a tile.
    pub fn best_start(&self) -> Option<Start> {
        self.survey.best.map(|state| self.start_of(state))
    }

    /// For each tile, whether the start reaches it.
    pub fn area(&self, start: Start) -> Result<Vec<bool>> {
        let mut is_reached = vec![false; self.patch.tiles()];
        let from = self.state_of(start)?;
        Search::up_to_rotation(self.rules())?
            .flood(from)
            .for_each(|state| is_reached[state.tile.index()] = true);
        Ok(is_reached)
    }

    /// A shortest route within the patch, or `None` if there is none.
    pub fn route(&self, start: Start, to: Goal) -> Result<Option<Vec<Step>>> {
        let from = self.state_of(start)?;
        let (Goal::Tile(tile) | Goal::Face(tile, _) | Goal::State(Start { cell: tile, .. })) = to;
        self.check_tile(tile)?;
        let darts = match to {
            Goal::Tile(_) => None,
            Goal::Face(_, face) => {
                Some(self.survey.fit.darts_lying(&self.solid, self.patch.as_ref(), face, tile)?)
            }
            Goal::State(end) => Some(vec![self.state_of(end)?.dart]),
        };
        let mut search =
            if darts.is_some() { Search::exact(self.rules()) } else { Search::up_to_rotation(self.rules()) }?;
        let is_end = |state: &State| {
            state.tile == tile && darts.as_ref().is_none_or(|darts| darts.contains(&state.dart))
        };
        let end = search.flood(from).find(is_end);
        let step = |(over, state)| Step { over, to: self.start_of(state) };
        Ok(end.map(|end| search.way_to(end).into_iter().map(step).collect()))
    }

    fn rules(&self) -> Rules<'_> {
        Rules { solid: &self.solid, patch: &self.patch, fit: &self.survey.fit }
    }

    fn check_tile(&self, tile: Cell) -> Result<()> {
        let tiles = self.patch.tiles();
        ensure!(tile.index() < tiles, OutOfRange: "the patch has tiles 0 to {}, not {}", tiles - 1, tile.0);
        Ok(())
    }

    fn state_of(&self, start: Start) -> Result<State> {
        self.check_tile(start.cell)?;
        Ok(State {
            tile: start.cell,
            dart: self.survey.fit.dart_of(&self.solid, self.patch.as_ref(), start)?,
        })
    }

    fn start_of(&self, State { tile, dart }: State) -> Start {
        Start { cell: tile, face: self.solid.map.face(dart), side: self.solid.map.side(dart) as u32 }
    }
}
