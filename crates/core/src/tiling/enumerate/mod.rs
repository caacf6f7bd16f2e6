//! Every k-uniform tiling, each once, mirror images counted as one.
//!
//! A tiling is k-uniform when its minimal symbol has k vertex orbits. The search glues vertex
//! `stars` edge by edge (`patch`) and keeps a closed symbol only if it is minimal and was
//! grown from its canonical chamber (`accept`). So no table of known tilings is needed, and
//! branches of the search are independent.

mod accept;
mod partial;
mod stars;

use super::Form;
pub(crate) use accept::Codes;
pub(crate) use partial::{Chamber, NONE, PartialSymbol, Table};
pub(crate) use stars::{STARS, Star};

/// The number of k-uniform tilings for k = 1, 2, … (OEIS A068599). Runs use it only to foresee
/// their own size, and tests to check the search.
pub const PUBLISHED_COUNTS: [u64; 13] =
    [11, 20, 61, 151, 332, 673, 1472, 2850, 5960, 11866, 24459, 49794, 103_082];

/// A part of the search that can run alone.
pub struct Branch {
    patch: PartialSymbol<4>,
    max_k: u8,
}

/// The search for all tilings with k ≤ `max_k`, cut into branches, always in the same way.
pub fn branches(max_k: u32) -> Vec<Branch> {
    assert!((1..=crate::limits::MAX_K).contains(&max_k), "callers check k");
    let max_k = max_k as u8;
    let cut_at = max_k.div_ceil(3).min(5);
    let mut branches = Vec::new();
    for root in 0..STARS.len() {
        PartialSymbol::<4>::new(root)
            .search(max_k, cut_at, &mut |patch| branches.push(Branch { patch: patch.clone(), max_k }));
    }
    branches
}

impl Branch {
    /// Passes on each tiling of this branch as it is found, in either hand.
    ///
    /// It is not generic, so that the search is compiled here in one piece and not in each caller's crate.
    pub fn for_each(&self, found: &mut dyn FnMut(Form)) {
        self.patch.clone().search(self.max_k, u8::MAX, &mut |patch| found(Form::of_minimal(&patch.symbol())));
    }

    /// All the tilings of this branch.
    pub(crate) fn forms(&self) -> Vec<Form> {
        let mut forms = Vec::new();
        self.for_each(&mut |form| forms.push(form));
        forms
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn counts_match_the_literature_and_every_symbol_is_minimal_and_new() {
        let forms: Vec<Form> = branches(9).iter().flat_map(Branch::forms).collect();
        for k in 1..=9 {
            let count = forms.iter().filter(|form| form.vertex_types.len() == k).count();
            assert_eq!(count as u64, PUBLISHED_COUNTS[k - 1], "k = {k}");
        }
        assert_eq!(forms.iter().map(|form| form.digest).collect::<HashSet<_>>().len(), forms.len());
        assert!(forms.iter().all(|form| Form::new(&form.symbol) == *form));
    }
}
