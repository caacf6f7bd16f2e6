//! The pruned search against its plain twin: the census, classified pair by pair.

use super::pieces::{FaceFlags, Piece};
use super::search::{Allowance, WitnessSearch};
use super::seed::Seed;
use super::witnesses::both_hands;
use super::*;
use crate::catalog::{enumerated, solids, tiling, tiling_id};
use crate::roll::{Class, Classifier};
use crate::stop::Stop;
use crate::tiling::enumerate::{STARS, Star};
use rayon::prelude::*;
use std::sync::LazyLock;

const CENSUS_K: u8 = 7;

/// For each solid of the catalog, the tilings up to [`CENSUS_K`] on which it rolls the plane, in both hands.
static PLANE_PAIRS: LazyLock<Vec<Vec<Form>>> = LazyLock::new(|| {
    let classifier = Classifier::new(solids());
    let mut of_solid = vec![Vec::new(); solids().len()];
    for (_, form) in enumerated(CENSUS_K.into()) {
        for form in both_hands(form) {
            let verdicts = classifier.classify(&tiling(form.clone()));
            for (forms, verdict) in of_solid.iter_mut().zip(verdicts) {
                if verdict.class() == Class::Plane {
                    forms.push(form.clone());
                }
            }
        }
    }
    of_solid
});

fn solid(id: &str) -> &'static Solid {
    solids().iter().find(|solid| solid.id == id).unwrap()
}

fn without(tiles: &[u8]) -> BTreeSet<VertexType> {
    let mut types = VertexType::all();
    types.retain(|vertex_type| !tiles.iter().any(|&tile| vertex_type.contains(&[tile])));
    types
}

fn has_only(form: &Form, types: &BTreeSet<VertexType>) -> bool {
    form.vertex_types.iter().all(|vertex_type| types.contains(vertex_type))
}

/// An imaginary solid with one flag for each shape, which every roll fits.
fn rolling_everywhere(types: &BTreeSet<VertexType>) -> Pieces {
    let shape = |sides| FaceFlags {
        along_edge: vec![0],
        exits: (0..sides).map(|unseen| if unseen > 0 { vec![0] } else { Vec::new() }).collect(),
    };
    let piece = |star: &'static Star| {
        types.contains(&star.vertex_type).then(|| Piece::new(star, (vec![vec![0]; star.kind.len()], 1)))
    };
    Pieces { shapes: std::array::from_fn(shape), of_star: STARS.iter().map(piece).collect() }
}

/// The digests of all that the search reports, sorted.
fn survivors(pieces: &Pieces, max_k: u8) -> Vec<u64> {
    let mut digests = Vec::new();
    for seed in ORDERS.into_iter().flat_map(|order| Seed::all(pieces, order)) {
        let mut allowance = Allowance { max_k, steps: u64::MAX, stop: Stop::default() };
        WitnessSearch::run(pieces, seed, &mut allowance, &mut |symbol, _, _| {
            digests.push(Form::new(&symbol).digest)
        });
    }
    digests.sort_unstable();
    digests
}

/// Whether there is a witness, and none has a smaller k.
fn is_least(growth: &Growth) -> bool {
    growth.witness.as_ref().is_some_and(|form| form.vertex_types.len() as u32 == growth.none_to_k + 1)
}

#[test]
fn for_a_solid_that_rolls_everywhere_each_tiling_is_grown_once() {
    let types = without(&[8]);
    let grown = survivors(&rolling_everywhere(&types), 9);
    let census: Vec<_> = enumerated(9).into_iter().filter(|(_, form)| has_only(form, &types)).collect();
    for (id, form) in &census {
        let times = grown.iter().filter(|&&digest| digest == form.digest).count();
        assert_eq!(times, 1, "{id}");
    }
    assert_eq!(grown.len(), census.len());
}

#[test]
fn no_plane_pair_of_the_census_is_pruned() {
    let mut pairs = 0;
    for types in [without(&[8]), without(&[6, 8, 12])] {
        for (solid, forms) in solids().iter().zip(&*PLANE_PAIRS).filter(|(_, forms)| !forms.is_empty()) {
            let survivors = survivors(&Pieces::new(solid, &types), CENSUS_K);
            for form in forms.iter().filter(|form| has_only(form, &types)) {
                assert!(survivors.contains(&form.digest), "{} on {}", solid.id, tiling_id(form));
                pairs += 1;
            }
        }
    }
    assert!(pairs > 1000, "{pairs}");
}

#[test]
fn no_plane_pair_of_squares_and_triangles_is_pruned_further_out() {
    let types = without(&[6, 8, 12]);
    let rollers = ["j1", "j29", "j37", "j44", "j45", "j49", "j87", "snub_cube"].map(|id| solid(id).clone());
    let survivors = rollers.each_ref().map(|solid| survivors(&Pieces::new(solid, &types), 11));
    let classifier = Classifier::new(&rollers);
    let mut pairs = rollers.each_ref().map(|_| 0);
    let forms = enumerate::branches(11).into_par_iter().flat_map_iter(|branch| branch.forms());
    let forms: Vec<Form> = forms.filter(|form| has_only(form, &types)).collect();
    for form in forms.into_iter().flat_map(both_hands) {
        let tiling = tiling(form);
        for (i, verdict) in classifier.classify(&tiling).into_iter().enumerate() {
            if verdict.class() == Class::Plane {
                assert!(survivors[i].contains(&tiling.form.digest), "{} on {}", rollers[i].id, tiling.id);
                pairs[i] += 1;
            }
        }
    }
    assert!(!pairs.contains(&0), "{pairs:?}");
}

#[test]
fn the_witness_is_the_simplest_of_the_census() {
    for (solid, forms) in solids().iter().zip(&*PLANE_PAIRS).filter(|(_, forms)| !forms.is_empty()) {
        let simplest = forms.iter().min_by_key(|form| {
            let id = tiling_id(form);
            (form.vertex_types.len(), form.cells(), id.ends_with("_mirror"), id)
        });
        let growth = grow(solid, &VertexType::all(), DEFAULT_BUDGET, &Stop::default());
        assert_eq!(growth.witness.as_ref(), simplest, "{}", solid.id);
        assert!(is_least(&growth), "{}", solid.id);
    }
}

#[test]
fn a_witness_beyond_the_census_is_found_and_known_to_be_least() {
    let growth = grow(solid("j18"), &VertexType::all(), DEFAULT_BUDGET, &Stop::default());
    assert!(is_least(&growth));
    assert_eq!(growth.witness.unwrap().vertex_types.len(), 16);
}

#[test]
fn a_search_claims_no_more_than_its_budget_let_it_see() {
    let types = VertexType::all();
    let full = grow(solid("j45"), &types, DEFAULT_BUDGET, &Stop::default());
    for budget in (0..20).map(|part| full.steps * part / 20) {
        let growth = grow(solid("j45"), &types, budget, &Stop::default());
        assert!(growth.steps <= budget);
        assert!(growth.none_to_k <= full.none_to_k);
        assert_eq!(growth, grow(solid("j45"), &types, budget, &Stop::default()));
    }
    assert_eq!(grow(solid("j45"), &types, 0, &Stop::default()).none_to_k, 0);
}

#[test]
fn a_search_ends_when_no_tiling_is_left() {
    for (id, types) in
        [("dodecahedron", VertexType::all()), ("cube", BTreeSet::new()), ("cube", without(&[4]))]
    {
        let growth = grow(solid(id), &types, DEFAULT_BUDGET, &Stop::default());
        assert_eq!((growth.witness, growth.none_to_k), (None, MAX_K.into()));
    }
}
