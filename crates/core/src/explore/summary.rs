//! All that is told of an exploration from one start, as `explore --json` prints it.

use super::{Counts, Exploration, Prospect};
use crate::error::Result;
use crate::roll::{NearMiss, RouteAnswer, Rule, Searched, Start};
use serde::Serialize;

/// The counts, and what one start adds to them.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// Its id.
    pub solid: String,
    /// Its name.
    pub patch: String,
    /// They do not depend on the start.
    #[serde(flatten)]
    pub counts: Counts,
    /// The rule of fit.
    pub fit: Rule,
    /// As [`Exploration::size`].
    pub size: Option<f64>,
    /// As [`Exploration::near_miss`].
    pub near_miss: Option<NearMiss>,
    /// The patch's parts that share no side with each other.
    pub parts: usize,
    /// `None` if no face fits a tile.
    pub start: Option<Start>,
    /// The tiles that the start reaches.
    pub reached_from_start: usize,
    /// The most steps from the rim to a fitting tile that the start misses. If they are few, the cut may be to blame.
    pub deepest_miss: Option<u32>,
    /// If a route was asked for.
    #[serde(flatten)]
    pub route: Option<RouteAnswer>,
}

impl Summary {
    /// From this start, or else from the best.
    pub fn new(exploration: &Exploration, start: Option<Start>) -> Result<Summary> {
        let patch = exploration.patch();
        let position = exploration.position_or_best(start)?;
        let start = position.map(|position| position.stance(exploration.solid()).start());
        let area = position.map(|from| exploration.area(from)).transpose()?.unwrap_or_default();
        let missed = area
            .iter()
            .zip(exploration.prospects())
            .map(|(&is_reached, &prospect)| !is_reached && prospect != Prospect::Unfitting);
        Ok(Summary {
            solid: exploration.solid().id().into(),
            patch: patch.name().into(),
            counts: exploration.counts(),
            fit: exploration.rule(),
            size: exploration.size(),
            near_miss: exploration.near_miss(),
            parts: patch.parts(),
            start,
            reached_from_start: area.iter().filter(|&&is_reached| is_reached).count(),
            deepest_miss: missed
                .zip(patch.depths())
                .filter_map(|(is_missed, depth)| is_missed.then_some(depth))
                .max(),
            route: None,
        })
    }
}
