//! The error for a pair that gives no puzzle, with a pair that would.

use crate::rolling::board::Board;
use rollatlas_core::catalog;
use rollatlas_core::error::{Error, fault};
use rollatlas_core::floor::FloorKind;
use rollatlas_core::roll::{Class, Classifier, Verdict};

struct Suggestion {
    verdict: Verdict,
    solid: String,
    tiling: String,
}

/// Suggests the same solid on another tiling, or else another solid on this one.
pub fn refusal(Board { solid, floor, .. }: &Board, why: String) -> Error {
    let FloorKind::Periodic(tiling) = floor.kind() else {
        return fault!(OutOfRange: "{} on {} {why}; try fewer tiles, another seed, a larger patch or another solid", solid.id(), floor.id());
    };
    let classifier = Classifier::new(std::slice::from_ref(solid));
    let mut others = Vec::new();
    for (_, form) in catalog::labelled_tilings() {
        let other = catalog::tiling(form);
        let verdict = classifier.classify(&other)[0];
        others.push(Suggestion { verdict, solid: solid.id().to_string(), tiling: other.id().to_string() });
    }
    let verdicts = Classifier::new(catalog::solids()).classify(tiling);
    for (verdict, other) in verdicts.into_iter().zip(catalog::solids()) {
        others.push(Suggestion { verdict, solid: other.id().to_string(), tiling: tiling.id().to_string() });
    }
    others.retain(|other| other.verdict.class() >= Class::Quasi);
    others.retain(|other| other.solid != solid.id() || other.tiling != tiling.id());
    let best = others.iter().min_by_key(|other| std::cmp::Reverse(other.verdict.class()));
    let suggestion = best.map_or("cube 1u02".into(), |best| format!("{} {}", best.solid, best.tiling));
    fault!(OutOfRange: "{} on {} {why}; try `{suggestion}`", solid.id(), tiling.id())
}
