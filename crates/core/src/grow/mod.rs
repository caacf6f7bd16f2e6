//! Grows tilings from a solid, in search of a *witness*: a tiling on which it rolls the plane.
//!
//! The search glues stars as the enumerator does, but it starts at a centre of rotation ([`seed`]),
//! follows the symmetries that the gluings imply ([`group`]), and gives a symbol up once the solid
//! cannot reach one of its tiles ([`states`]). What is left goes to the classifier ([`witnesses`]).
//!
//! Tilings are searched apart by their highest order of rotation, each order in [`rounds`] of rising k.
//! The higher the order, the fewer tilings there are, and the further its rounds get.

mod group;
mod isometry;
mod pieces;
mod rounds;
mod search;
mod seed;
mod states;
mod witnesses;

#[cfg(test)]
mod tests;

use crate::solid::Solid;
use crate::stop::Stop;
use crate::tiling::enumerate::{self, Branch};
use crate::tiling::{Form, VertexType};
use pieces::Pieces;
use rounds::Rounds;
use std::collections::BTreeSet;
use witnesses::Witnesses;

/// A patch has room for 64 chambers for each.
const WORDS: usize = 32;
type GrowingSymbol = enumerate::PartialSymbol<WORDS>;

/// No search goes beyond this k. A vertex has up to twelve chambers.
pub const MAX_K: u8 = ((64 * WORDS - 1) / 12) as u8;

/// The highest order of rotation that a tiling can have; 1 if it has none.
pub const ORDERS: [u8; 5] = [1, 2, 3, 4, 6];

/// The steps that a solid gets unless the user says otherwise.
pub const DEFAULT_BUDGET: u64 = 250_000_000;

/// The outcome of a search. It speaks only of tilings with the given vertex types.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Growth {
    /// The simplest witness found, in the hand that the solid rolls: least k, then fewest cells,
    /// then the catalog's hand before its mirror, then least id.
    pub witness: Option<Form>,
    /// No tiling with k up to this is a witness.
    pub none_to_k: u32,
    /// For each of [`ORDERS`], the k up to which no tiling with that highest order of rotation is a witness.
    pub none_to_k_by_order: [u32; ORDERS.len()],
    /// The steps taken.
    pub steps: u64,
}

/// Searches the tilings with these vertex types for at most `budget` steps, on one thread.
pub fn grow(solid: &Solid, vertex_types: &BTreeSet<VertexType>, budget: u64, stop: &Stop) -> Growth {
    let (with_octagons, without): (BTreeSet<_>, BTreeSet<_>) =
        vertex_types.iter().cloned().partition(|vertex_type| vertex_type.contains(&[8]));
    let pieces = Pieces::new(solid, &without);
    let mut witnesses = Witnesses::new(solid);
    // Octagons occur in one tiling only, which is uniform.
    for form in enumerate::branches(1).iter().flat_map(Branch::forms) {
        if with_octagons.contains(&form.vertex_types[0]) {
            witnesses.consider(form);
        }
    }

    let mut rounds = ORDERS.map(Rounds::new);
    let mut steps = budget;
    while let Some(next) = Rounds::next(&mut rounds, witnesses.least_k(), steps) {
        steps = next.deepen(&pieces, &mut witnesses, steps, stop);
    }

    let below_witness = witnesses.least_k().map_or(MAX_K, |k| k - 1);
    let none_to_k_by_order = rounds.map(|rounds| u32::from(rounds.done_k.min(below_witness)));
    Growth {
        witness: witnesses.simplest(),
        none_to_k: none_to_k_by_order.into_iter().fold(u32::MAX, u32::min),
        none_to_k_by_order,
        steps: budget - steps,
    }
}
