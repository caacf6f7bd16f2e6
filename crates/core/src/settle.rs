//! Whether a solid rolls the plane on any tiling at all (Baes, section 6.6).
//!
//! The simplest tilings are tried first. Then [`mod@refute`] either proves "never" or says which
//! vertices a witness could have, and `grow` looks for one among the tilings with those.

use crate::catalog;
use crate::error::Result;
use crate::grow;
use crate::refute::{self, Refutation, Survivors};
use crate::roll::{Class, Classifier};
use crate::solid::Solid;
use crate::stop::Stop;
use crate::tiling::Tiling;
use crate::tiling::enumerate::{Branch, branches};
use std::sync::LazyLock;

pub use crate::grow::{DEFAULT_BUDGET, Growth, ORDERS};

/// The steps of growing that take about as long as one patch of a refutation.
const STEPS_FOR_A_PATCH: u64 = 100;

/// Every tiling up to this k is tried before any search, whatever the budget.
pub const SIMPLE_K: u32 = 3;

/// The tilings up to that k in both hands, the simplest first. They include the four that a
/// refutation leaves out.
static SIMPLE: LazyLock<Vec<Tiling>> = LazyLock::new(|| {
    let forms = branches(SIMPLE_K)
        .into_iter()
        .flat_map(|branch: Branch| branch.forms())
        .map(catalog::in_catalog_hand);
    let hands = forms.flat_map(|form| [(true, form.mirror()), (false, form)]);
    let mut tilings: Vec<_> = hands.map(|(mirrored, form)| (mirrored, catalog::tiling(form))).collect();
    tilings.sort_by_cached_key(|(mirrored, tiling)| {
        (tiling.k(), tiling.map.face_count(), *mirrored, tiling.id.clone())
    });
    tilings.into_iter().map(|(_, tiling)| tiling).collect()
});

/// Whether a solid rolls the plane on some tiling, with the evidence.
pub enum Settlement {
    /// The simplest witness found.
    Yes {
        /// A tiling on which it reaches every tile.
        witness: Tiling,
        /// No tiling with k up to this is a witness.
        none_to_k: u32,
    },
    /// It is proved not to.
    Never(Refutation),
    /// Neither search has succeeded.
    Open {
        /// What the refutation leaves.
        survivors: Survivors,
        /// How far the search for a witness got.
        growth: Growth,
    },
}

/// Settles whether a solid rolls the plane. One budget gives one answer on every machine. The solid's faces must be regular.
pub fn settle(solid: &Solid, budget: u64) -> Result<Settlement> {
    settle_until(solid, budget, &Stop::default())
}

/// The answer of [`settle`], or an error if it is stopped.
pub fn settle_until(solid: &Solid, budget: u64, stop: &Stop) -> Result<Settlement> {
    solid.check_regular("settling")?;
    let settlement = search(solid, budget, stop);
    stop.check().map(|()| settlement)
}

/// A request to stop uses up the budget.
fn search(solid: &Solid, budget: u64, stop: &Stop) -> Settlement {
    let classifier = Classifier::new(std::slice::from_ref(solid));
    if let Some(witness) = SIMPLE.iter().find(|tiling| classifier.classify(tiling)[0].class() == Class::Plane)
    {
        return Settlement::Yes { witness: witness.clone(), none_to_k: witness.k() - 1 };
    }
    let survivors = match refute::refute(solid, budget / STEPS_FOR_A_PATCH, stop) {
        Ok(refutation) => return Settlement::Never(refutation),
        Err(survivors) => survivors,
    };
    let mut growth = grow::grow(solid, &survivors.vertex_types(), budget, stop);
    growth.none_to_k = growth.none_to_k.max(SIMPLE_K);
    match growth.witness.take() {
        Some(form) => Settlement::Yes { witness: catalog::tiling(form), none_to_k: growth.none_to_k },
        None => Settlement::Open { survivors, growth },
    }
}
