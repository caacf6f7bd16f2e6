//! The fast method, the detailed method, the plain search and a flood fill against each other,
//! and all of them against the thesis.

use super::*;
use crate::Shift;
use crate::catalog;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::collections::{BTreeMap, BTreeSet};

fn tilings(max_k: u32) -> Vec<Tiling> {
    catalog::enumerated(max_k).into_iter().map(|(_, form)| catalog::tiling(form)).collect()
}

fn thesis_pairs() -> Vec<(&'static str, String, Verdict)> {
    let solids: Vec<&Solid> = catalog::thesis_solids().collect();
    let classifier = Classifier::new(catalog::solids());
    let tilings = catalog::thesis_tilings().iter().map(|form| catalog::tiling(form.clone()));
    let row = |tiling: Tiling| {
        solids
            .iter()
            .zip(classifier.classify(&tiling))
            .map(move |(&solid, verdict)| (solid.id.as_str(), tiling.id.clone(), verdict))
    };
    tilings.flat_map(row).collect()
}

pub(super) fn with_graph<T>(solid: &str, tiling: &str, look: impl FnOnce(&Rolling) -> T) -> T {
    let (solid, tiling) = (Solid::find(solid).unwrap(), Tiling::find(tiling).unwrap());
    look(&Rolling::new(&solid, &tiling).unwrap())
}

#[test]
fn the_thesis_totals_hold() {
    let pairs = thesis_pairs();
    let totals = Verdict::ALL.map(|verdict| pairs.iter().filter(|pair| pair.2 == verdict).count());
    assert_eq!(totals, [389, 6579, 1115, 199, 120, 43, 62, 33]);
}

#[test]
fn the_plane_rollers_are_those_of_table_5_3() {
    // Each tiling's stable rollers, and its unstable ones.
    let table = "
        1u01: tetrahedron octahedron icosahedron j10 j11 j12 j13 j17 j50 j51 j62 j84 j85 j86 j87 j88 j89 j90 |
        1u02: cube j8 j37 |
        1u04: | hexagonal_antiprism
        1u05: | j27 j28 j30 square_antiprism
        1u06: cuboctahedron j26 j31 | j1 j29
        1u07: | j54 j56
        1u08: | j65
        2u01: | j22 hexagonal_antiprism
        2u02: | hexagonal_antiprism
        2u03: j85 j87 j88 | j10 j14 j15 j16 j50 j86 j89 j90
        2u04: j85 j87 j88 j90 | j10 j50 j86 j89
        2u05: cuboctahedron | j1 j10 j50 j85 j86 j87 j89 j90
        2u07: | truncated_tetrahedron
        2u08: | hexagonal_antiprism
        2u09: cuboctahedron | j1 j27
        2u10: | j26
        3u02: | hexagonal_antiprism
        3u04: | hexagonal_antiprism
        3u05: | j22 hexagonal_antiprism
        3u06: | j22 hexagonal_antiprism
        3u07: | j1 j10 j27 j86 j88 j89 j90
        3u10: | j8 j86 j88 j90
        3u11: | j86 j88 j90
        3u12: | j8 j89
        3u13: | j89
        3u15: | j3";
    let mut expected = BTreeSet::new();
    for (tiling, lists) in table.lines().filter_map(|line| line.trim().split_once(':')) {
        for (list, stable) in lists.split('|').zip([true, false]) {
            expected.extend(
                list.split_whitespace()
                    .map(|solid| (solid, tiling.to_string(), Verdict::new(Class::Plane, stable))),
            );
        }
    }
    assert_eq!(expected, thesis_pairs().into_iter().filter(|pair| pair.2.class() == Class::Plane).collect());
}

#[test]
fn the_statements_of_section_6_2_hold() {
    let complete = |solid: &str, tiling: &str| {
        let p = with_graph(solid, tiling, |graph| graph.properties().unwrap());
        (p.face_complete_share.value(), p.orientation_complete_share.value())
    };
    let groups = [
        ("cube j8", "1u02", (1.0, 0.0)),
        ("tetrahedron octahedron", "1u01", (0.0, 0.0)),
        ("j12 j13 j90", "1u01", (1.0, 0.0)),
        ("icosahedron j10 j11 j17 j50 j51 j62 j84 j85 j86 j87 j88 j89", "1u01", (1.0, 1.0)),
        ("j85 j87 j88", "2u03", (1.0, 1.0)),
        ("j85 j87 j88", "2u04", (1.0, 1.0)),
        // The thesis names 3².4.3.4 here, which is an erratum.
        ("cuboctahedron", "2u05", (0.0, 0.0)),
    ];
    for (solids, tiling, expected) in groups {
        solids
            .split(' ')
            .for_each(|solid| assert_eq!(complete(solid, tiling), expected, "{solid} on {tiling}"));
    }
    assert!(complete("j37", "1u02").0 < 1.0 && complete("j90", "2u04").1 < 1.0);
    for tiling in ["1u06", "2u09"] {
        with_graph("cuboctahedron", tiling, |graph| {
            for (tile, coverage) in Report::new(graph, None).unwrap().area.tiles() {
                assert_eq!(coverage >= Coverage::FaceComplete, graph.pair().tiling.map.sides(tile.cell) == 4);
            }
        });
    }
    assert!(with_graph("tetrahedron", "1u01", |graph| graph.properties().unwrap().face_static));
}

#[test]
fn the_statements_of_section_6_3_hold() {
    for tiling in ["1u06", "2u05", "2u09", "3u07"] {
        with_graph("j1", tiling, |graph| {
            let cells = &graph.pair().tiling.map;
            assert!(
                cells
                    .faces()
                    .zip(graph.stable_cells())
                    .all(|(cell, stable)| stable || cells.sides(cell) != 4)
            );
        });
    }
    assert!(!with_graph("j28", "1u05", |graph| graph.stable_cells()).contains(&true));
}

#[test]
fn the_tuned_and_the_plain_classifier_agree_up_to_k_7() {
    assert_tuned_equals_plain(7);
}

#[test]
#[ignore = "it takes a minute; `make test-slow` runs it"]
fn the_tuned_and_the_plain_classifier_agree_up_to_k_10() {
    assert_tuned_equals_plain(10);
}

fn assert_tuned_equals_plain(max_k: u32) {
    let classifier = Classifier::new(catalog::solids());
    tilings(max_k).par_iter().for_each(|tiling| {
        let plain =
            (0..catalog::solids().len()).map(|solid| classifier.plain_verdict(solid, tiling).unwrap());
        assert_eq!(classifier.classify(tiling), Vec::from_iter(plain), "{}", tiling.id);
    });
}

#[test]
fn a_verdict_does_not_depend_on_which_solids_share_a_classifier() {
    let together = Classifier::new(catalog::solids());
    let alone: Vec<_> = catalog::solids().chunks(1).map(Classifier::new).collect();
    tilings(4).par_iter().for_each(|tiling| {
        let verdicts = alone.iter().map(|classifier| classifier.classify(tiling)[0]);
        assert_eq!(together.classify(tiling), Vec::from_iter(verdicts), "{}", tiling.id);
    });
}

#[test]
fn the_fast_and_the_detailed_method_find_the_same_of_every_pair_up_to_k_4() {
    assert_fast_equals_detailed(4);
}

#[test]
#[ignore = "it takes a while; `make test-slow` runs it"]
fn the_fast_and_the_detailed_method_find_the_same_of_every_pair_up_to_k_8() {
    assert_fast_equals_detailed(8);
}

fn assert_fast_equals_detailed(max_k: u32) {
    // The last has more rotations than the fast method's tables can hold.
    let others = ["prism_7", "antiprism_32", "antiprism_33"].map(|id| Solid::find(id).unwrap());
    let solids = [catalog::solids(), &others].concat();
    let classifier = Classifier::new(&solids);
    tilings(max_k).into_par_iter().for_each(|tiling| {
        let glimpses = classifier.glimpses(&tiling, true);
        let ground = Ground::new(tiling, Rule::Shape);
        for (solid, glimpse) in glimpses.into_iter().enumerate() {
            let context = format!("{} on {}", solids[solid].id, ground.tiling().id);
            let [fast, detailed] = [Method::Fast, Method::Detailed]
                .map(|method| classifier.rolling(solid, &ground, method).unwrap());
            assert_eq!(fast.verdict(), detailed.verdict(), "{context}");
            if let Some(Glimpse { verdict, largest_area }) = glimpse {
                let bounded = detailed.representative().filter(|best| best.class == Class::Bounded);
                assert_eq!(
                    (verdict, largest_area),
                    (detailed.verdict(), bounded.map(|best| best.tiles as usize)),
                    "{context}"
                );
            }
            if fast.verdict().class() >= Class::Band {
                assert_eq!(fast.properties(), detailed.properties(), "{context}");
                assert_eq!(fast.components(), detailed.components(), "{context}");
            }
        }
    });
}

#[test]
fn hand_matters_and_mirroring_both_sides_changes_nothing() {
    let mut differences = 0;
    let mirrors: Vec<Solid> = catalog::solids()
        .iter()
        .map(|solid| Solid::find(&format!("{}_mirror", solid.id.replace("_mirror", ""))).unwrap())
        .collect();
    for tiling in tilings(3) {
        let other = catalog::tiling(tiling.form.mirror());
        for (solid, mirror) in
            catalog::thesis_solids().zip(&mirrors).filter(|(solid, mirror)| solid.id != mirror.id)
        {
            let verdict = |solid, tiling| Rolling::new(solid, tiling).unwrap().verdict();
            assert_eq!(verdict(solid, &tiling), verdict(mirror, &other));
            let in_thesis = catalog::thesis_tilings().contains(&tiling.form);
            differences += usize::from(in_thesis && verdict(solid, &tiling) != verdict(mirror, &tiling));
        }
    }
    assert_eq!(differences, 5);
}

/// Every position reached without leaving the periods within `radius` of the origin.
fn flood(pair: Pair, start: Position, radius: i32) -> FxHashSet<Position> {
    let (mut seen, mut stack) = (FxHashSet::from_iter([start]), vec![start]);
    while let Some(here) = stack.pop() {
        stack.extend(
            pair.rolls(here).map(|roll| roll.1).filter(|at| distance(at.tile) <= radius && seen.insert(*at)),
        );
    }
    seen
}

fn distance(tile: Tile) -> i32 {
    tile.shift.0.abs().max(tile.shift.1.abs())
}

fn patch(pair: Pair, radius: i32) -> impl Iterator<Item = Tile> {
    let shifts = (-radius..=radius).flat_map(move |x| (-radius..=radius).map(move |y| Shift(x, y)));
    shifts.flat_map(move |shift| pair.tiling.map.faces().map(move |cell| Tile { cell, shift }))
}

pub(super) fn plain_class(
    rank: usize,
    covers_compatible_tiles: bool,
    all_tiles_are_compatible: bool,
) -> Class {
    definition::class_of(definition::Reach {
        rank,
        covers_compatible_tiles,
        all_tiles_are_compatible,
        density: None,
    })
}

/// Some pairs of each verdict.
pub(super) fn sample(each: usize, check: impl Fn(&Rolling) + Sync) {
    let (mut pairs, mut taken) = (thesis_pairs(), BTreeMap::<Verdict, usize>::new());
    fastrand::Rng::with_seed(4).shuffle(&mut pairs);
    pairs.retain(|pair| *taken.entry(pair.2).and_modify(|count| *count += 1).or_default() < each);
    let tilings: Vec<Tiling> = catalog::thesis_tilings().iter().cloned().map(catalog::tiling).collect();
    pairs.par_iter().for_each(|(solid, tiling, verdict)| {
        let solid = catalog::solids().iter().find(|listed| listed.id == *solid).unwrap();
        let tiling = tilings.iter().find(|listed| listed.id == *tiling).unwrap();
        let graph = Rolling::new(solid, tiling).unwrap();
        assert_eq!(graph.verdict(), *verdict);
        check(&graph);
    });
}

#[test]
fn a_flood_fill_of_a_large_patch_finds_the_same_class_and_area() {
    const INNER: i32 = 6;
    const OUTER: i32 = 22;
    sample(10, |graph| {
        let pair = graph.pair();
        // One component of each class.
        for component in graph
            .components()
            .into_iter()
            .map(|component| (component.class, component))
            .collect::<BTreeMap<_, _>>()
            .into_values()
        {
            let (reached, area) =
                (flood(pair, component.position, OUTER), graph.area_from(component.position));
            let mut missed = BTreeSet::new();
            for tile in patch(pair, INNER) {
                let darts = graph.darts_on(tile.cell);
                let here: Vec<Dart> = darts
                    .iter()
                    .copied()
                    .filter(|&dart| reached.contains(&Position { tile, dart }))
                    .collect();
                let faces = here.iter().map(|&dart| pair.solid.map.face(dart)).collect::<BTreeSet<_>>().len();
                let coverage = match here.len() {
                    0 => None,
                    all if all == darts.len() => Some(Coverage::OrientationComplete),
                    _ if faces * pair.tiling.map.sides(tile.cell) == darts.len() => {
                        Some(Coverage::FaceComplete)
                    }
                    _ => Some(Coverage::Reached),
                };
                assert_eq!(area.coverage(tile), coverage, "{} on {}", pair.solid.id, pair.tiling.id);
                missed.extend(here.is_empty().then_some(darts.is_empty()));
            }
            let repeats: Vec<Shift> = reached
                .iter()
                .filter(|at| {
                    (at.tile.cell, at.dart) == (component.position.tile.cell, component.position.dart)
                })
                .map(|at| at.tile.shift)
                .collect();
            let lattice: crate::lattice::Lattice = repeats.into_iter().collect();
            assert_eq!(
                (lattice, plain_class(lattice.rank(), !missed.contains(&false), missed.is_empty())),
                (component.lattice, component.class)
            );
        }
    });
}

#[test]
fn stable_tiles_are_those_whose_positions_all_flood_the_same_best_area() {
    let unusual = std::sync::atomic::AtomicUsize::new(0);
    sample(25, |graph| {
        let class = graph.verdict().class();
        for (cell, stable) in
            graph.pair().tiling.map.faces().zip(graph.stable_cells()).filter(|_| class < Class::Quasi).take(4)
        {
            let starts = || graph.states().filter(move |at| at.tile.cell == cell);
            let tiles = |start| {
                flood(graph.pair(), start, 14)
                    .iter()
                    .map(|at| at.tile)
                    .filter(|&tile| distance(tile) <= 5)
                    .collect::<BTreeSet<_>>()
            };
            let all_best = starts().all(|at| graph.component_of(at).class == class);
            assert_eq!(stable, all_best && starts().map(tiles).collect::<BTreeSet<_>>().len() == 1);
            unusual.fetch_add(stable.into(), std::sync::atomic::Ordering::Relaxed);
        }
    });
    assert!(unusual.into_inner() > 10);
}

#[test]
fn a_route_exists_just_where_the_flood_goes_and_none_is_shorter() {
    sample(4, |graph| {
        let Some(start) = graph.states().next() else { return };
        let reached: FxHashSet<Tile> = flood(graph.pair(), start, 16).iter().map(|at| at.tile).collect();
        for tile in patch(graph.pair(), 1).step_by(7) {
            let moves = graph.route_from(start, Destination::Tile(tile)).unwrap();
            assert_eq!(moves.is_some(), reached.contains(&tile));
            let (mut here, mut near) = (start, FxHashSet::from_iter([start]));
            for step in moves.iter().flatten() {
                assert!(near.iter().all(|at| at.tile != tile));
                near = near.iter().flat_map(|&at| graph.pair().rolls(at)).map(|roll| roll.1).collect();
                here = graph
                    .pair()
                    .roll(here, step.over)
                    .filter(|&at| at.stance(graph.pair().solid) == step.to)
                    .unwrap();
            }
            assert!(moves.is_none() || here.tile == tile);
        }
    });
}
