//! Each solid's answer with its reasons, from the evidence that `settle` wrote.
//!
//! Settling takes minutes, so the program holds the committed evidence. It is not trusted: a witness is
//! rolled on and a refutation replayed, and evidence that no longer holds is an error.

mod evidence;
pub mod tables;

pub use evidence::{Evidence, Witnesses};
pub use rollatlas_draw::why::{Answer, Explanation};

use crate::store::rows::RollsPlane;
use rollatlas_core::describe;
use rollatlas_core::error::Result;
use rollatlas_core::settle::Settlement;
use rollatlas_core::solid::Solid;

/// From the committed evidence, which has the catalog's 129 solids and no other. The explanation has the
/// `sentences`, the `witness` and the `figure`, and [`rolls_plane`] gives its answer.
pub fn of_catalog(solid: &Solid) -> Result<Option<Explanation>> {
    Evidence::Committed.explain(solid)
}

pub fn of_settlement(solid: &Solid, settlement: &Settlement) -> Result<Explanation> {
    match settlement {
        Settlement::Yes { witness, none_to_k } => Explanation::yes(solid, witness, *none_to_k),
        Settlement::Never(refutation) => Explanation::never(solid, refutation),
        Settlement::Open { growth, .. } => {
            Explanation::open(solid, growth.none_to_k, describe::reason(settlement))
        }
    }
}

pub fn rolls_plane(explanation: &Explanation) -> RollsPlane {
    match explanation.answer {
        Answer::Yes { .. } => RollsPlane::Yes,
        Answer::Never(_) => RollsPlane::Never,
        Answer::Open { .. } => RollsPlane::Open,
    }
}
