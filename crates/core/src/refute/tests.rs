//! A false "never" would be the worst of faults, so the search is held against all known rollers.

use super::darts::{Heading, Merged};
use super::stars::{Corner, DIRECTIONS, STARS};
use super::*;
use crate::catalog;
use crate::map::Dart;
use crate::roll::{Class, Classifier, Rolling};
use crate::stop::Stop;
use crate::tiling::Tiling;
use rayon::prelude::*;

fn direction(tiling: &Tiling, dart: Dart) -> usize {
    let first = usize::from(tiling.placement[tiling.map.face(dart).index()].direction) / 2;
    Corner { size: tiling.map.size(dart), direction: first }.further(tiling.map.side(dart)).direction
}

fn stars_of(tiling: &Tiling) -> BTreeSet<usize> {
    let star = |start| {
        let corner = |dart| Corner { size: tiling.map.size(dart), direction: direction(tiling, dart) };
        let mut corners: Vec<Corner> = tiling.map.around(start).map(corner).collect();
        corners.sort_by_key(|corner| corner.direction);
        STARS.iter().position(|star| star.0 == corners).unwrap()
    };
    tiling.map.darts().map(star).collect()
}

/// The merged dart from which the same rolls are valid, found by trying them.
fn merged_like(solid: &Solid, darts: &[Merged], dart: Dart) -> usize {
    let map = &solid.map;
    let behaves_alike = |merged: usize| {
        let mut seen = BTreeSet::new();
        let mut stack = vec![(dart, merged)];
        while let Some((dart, merged)) = stack.pop() {
            let Merged { size, twin, round, .. } = &darts[merged];
            if map.size(dart) != *size || twin.is_some() != stars::SIZES.contains(&map.size(map.twin(dart))) {
                return false;
            }
            if seen.insert((dart, merged)) {
                stack.push((map.turn_back(dart, 1), round[1]));
                stack.extend(twin.map(|twin| (map.twin(dart), twin)));
            }
        }
        true
    };
    (0..darts.len()).find(|&merged| behaves_alike(merged)).unwrap()
}

fn assert_survives(solid: &Solid, survivors: &Survivors, tilings: &[&Tiling]) {
    let darts = darts::merge(&solid.map);
    let lands = |&dart: &Dart| stars::SIZES.contains(&solid.map.size(dart));
    let merged: Vec<_> =
        solid.map.darts().map(|dart| lands(&dart).then(|| merged_like(solid, &darts, dart))).collect();
    for &tiling in tilings {
        let stars = stars_of(tiling);
        let graph = Rolling::new(solid, tiling).unwrap();
        for component in graph.components().iter().filter(|component| component.class == Class::Plane) {
            let states = graph.states().filter(|&state| graph.component_of(state).start == component.start);
            let headings: BTreeSet<Heading> = states
                .map(|state| Heading {
                    dart: merged[state.dart.index()].unwrap(),
                    direction: direction(tiling, tiling.map.dart(state.tile.cell, 0)),
                })
                .collect();
            let belongs = |case: &Case, by| {
                headings.iter().all(|heading| case.headings.contains(&heading.turned(by)))
                    && stars.iter().all(|&star| case.stars.contains(stars::turned(star, by)))
            };
            let survives = survivors.cases.iter().any(|case| (0..DIRECTIONS).any(|by| belongs(case, by)));
            assert!(survives, "{} on {}", solid.id, tiling.id);
        }
    }
}

/// Returns the number of solids that roll the plane on a tiling with a mixed star, which
/// `results/census/summary-by-solid.csv` gives too.
fn assert_census_survives(max_k: u32, budget: u64) -> usize {
    let forms = catalog::enumerated(max_k).into_iter().map(|(_, form)| form);
    let mut tilings: Vec<Tiling> = forms.map(catalog::tiling).collect();
    tilings.retain(|tiling| !["1u01", "1u02", "1u03", "1u11"].contains(&tiling.id.as_str()));
    let classifier = Classifier::new(catalog::solids());
    let verdicts: Vec<_> = tilings.par_iter().map(|tiling| classifier.classify(tiling)).collect();
    let rollers = catalog::solids().par_iter().enumerate().filter(|&(place, solid)| {
        let rolled = tilings.iter().zip(&verdicts).filter(|(_, row)| row[place].class() == Class::Plane);
        let rolled: Vec<&Tiling> = rolled.map(|(tiling, _)| tiling).collect();
        if !rolled.is_empty() {
            let Err(survivors) = refute(solid, budget, &Stop::default()) else {
                panic!("{} is refuted", solid.id)
            };
            assert_survives(solid, &survivors, &rolled);
        }
        !rolled.is_empty()
    });
    rollers.count()
}

#[test]
fn every_plane_component_of_a_small_census_belongs_to_a_surviving_case() {
    assert_eq!(assert_census_survives(5, 5_000), 34);
}

#[test]
#[ignore = "it takes minutes; `make test-slow` runs it"]
fn every_plane_component_of_the_census_belongs_to_a_surviving_case() {
    assert_eq!(assert_census_survives(12, 1_000_000), 38);
}

/// With the smaller budget the tally meets the first cases, and with the larger what is left of them.
#[test]
fn no_tally_refutes_a_solid_that_has_a_witness() {
    let table = include_str!("../../../../results/settled/settled.csv");
    let rollers: Vec<&str> = table.lines().filter_map(|row| Some(row.split_once(",yes,")?.0)).collect();
    assert_eq!(rollers.len(), 53);
    rollers.par_iter().for_each(|id| {
        for budget in [0, 1_000] {
            let refuted = refute(&Solid::find(id).unwrap(), budget, &Stop::default());
            assert!(!refuted.is_ok_and(|refutation| refutation.rules().contains(&Rule::Tally)), "{id}");
        }
    });
}

#[test]
fn each_rule_is_needed_by_some_solid() {
    for (id, rule, scope) in [
        ("j4", Rule::DeadTiles, Scope::All),
        ("j7", Rule::Rows, Scope::All),
        ("j20", Rule::Forks, Scope::Periodic),
        ("j19", Rule::Rectangles, Scope::Periodic),
        ("j39", Rule::Tally, Scope::Periodic),
    ] {
        let budget = if rule == Rule::Tally { 5_000 } else { 1_000_000 };
        let Ok(refutation) = refute(&Solid::find(id).unwrap(), budget, &Stop::default()) else {
            panic!("{id} is not refuted")
        };
        assert_eq!((refutation.rules().last(), refutation.scope()), (Some(&rule), scope), "{id}");
    }
}

#[test]
fn all_prisms_whose_bases_never_land_have_one_refutation_and_so_have_such_antiprisms() {
    for family in ["prism", "antiprism"] {
        let seen_by_the_rules = |sides: usize| {
            let solid = Solid::find(&format!("{family}_{sides}")).unwrap();
            let refutation = refute(&solid, 0, &Stop::default()).ok().unwrap();
            let json: serde_json::Value = serde_json::from_str(&refutation.to_json()).unwrap();
            (darts::merge(&solid.map).len(), json["steps"].clone(), Outset::of(&solid).unwrap().plain)
        };
        let committed = seen_by_the_rules(7);
        for sides in (5..=40).filter(|sides| ![6, 8, 12].contains(sides)) {
            assert_eq!(seen_by_the_rules(sides), committed, "{family}_{sides}");
        }
    }
}
