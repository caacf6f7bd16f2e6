//! Many solids on many tilings, by any of the three methods.

use super::fast::Automaton;
use super::moves::Ground;
use super::rolling::Body;
use super::{Rolling, Rule, Verdict};
use crate::error::Result;
use crate::solid::Solid;
use crate::tiling::Tiling;
use serde::{Deserialize, Serialize};
use std::cell::LazyCell;
use std::fmt;
use std::sync::Arc;

/// A way to a pair's verdict. All take the valid rolls and the classes from the same [definitions](super::definition).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// Tries every roll from every state.
    Plain,
    /// Builds the thesis's graph of super-positions.
    Detailed,
    /// Skips all states that cannot change the verdict.
    Fast,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

/// The class and stability of one pair.
///
/// # Panics
///
/// If the numbers in a file cannot tell which faces fit. [`Rolling::new`] gives that as an error.
pub fn classify(solid: &Solid, tiling: &Tiling) -> Verdict {
    Classifier::new(std::slice::from_ref(solid)).classify(tiling)[0]
}

/// Classifies many solids on many tilings, much faster than pair by pair. Threads can share one.
pub struct Classifier {
    bodies: Vec<Arc<Body>>,
    automaton: Automaton,
    rule: Rule,
}

impl Classifier {
    /// Prepares for these solids.
    pub fn new(solids: &[Solid]) -> Classifier {
        Classifier::with_rule(solids, Rule::Shape)
    }

    /// Prepares for these solids, under either rule of fit.
    pub fn with_rule(solids: &[Solid], rule: Rule) -> Classifier {
        let bodies = solids.iter().map(|solid| Body::new(solid, rule)).collect();
        Classifier { bodies, automaton: Automaton::new(solids, rule), rule }
    }

    /// One verdict for each solid, in their order.
    ///
    /// # Panics
    ///
    /// If [`try_classify`](Classifier::try_classify) fails, which it can only for an irregular solid or floor.
    pub fn classify(&self, tiling: &Tiling) -> Vec<Verdict> {
        self.try_classify(tiling).unwrap_or_else(|error| panic!("{error}"))
    }

    /// One verdict for each solid, in their order. It fails if the numbers in a file cannot tell which faces fit.
    pub fn try_classify(&self, tiling: &Tiling) -> Result<Vec<Verdict>> {
        let ground = LazyCell::new(|| Ground::new(tiling.clone(), self.rule));
        let searched = |solid| Ok(self.rolling(solid, &ground, Method::Fast)?.verdict());
        let glimpses = self.glimpses(tiling, false).into_iter().enumerate();
        glimpses
            .map(|(solid, glimpse)| glimpse.map_or_else(|| searched(solid), |glimpse| Ok(glimpse.verdict)))
            .collect()
    }

    /// What the fast method learns of each solid without searching all its states. It can do so on regular tiles, where
    /// numbers of sides decide. `with_areas` also asks for the largest area of each bounded pair.
    pub fn glimpses(&self, tiling: &Tiling, with_areas: bool) -> Vec<Option<super::Glimpse>> {
        self.automaton.glimpses(tiling, with_areas)
    }

    /// Searches all components of the solid in this place. The ground must have the classifier's rule of fit.
    pub fn rolling(&self, solid: usize, ground: &Arc<Ground>, method: Method) -> Result<Rolling> {
        let body = &self.bodies[solid];
        Rolling::best_of(body, ground, body.fits(ground)?, method)
    }

    /// The verdict of the solid in this place, by the plain search.
    pub fn plain_verdict(&self, solid: usize, tiling: &Tiling) -> Result<Verdict> {
        self.bodies[solid].plain_verdict(tiling)
    }
}
