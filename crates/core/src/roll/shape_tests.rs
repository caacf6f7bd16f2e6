//! Wallpaper groups against the published ones and against a plain search, and holes, widths and
//! densities against large patches.

use super::tests::{sample, with_graph};
use super::*;
use crate::Shift;
use crate::catalog;
use crate::lattice::Lattice;
use crate::map::Action;
use crate::tiling::{EDGE, FACE, Isometry, Pattern, VERTEX, Wallpaper, chambers};
use rustc_hash::FxHashSet;
use std::collections::{BTreeMap, BTreeSet};

/// The chambers of the plane modulo a lattice, coloured by their tile's shape and by `holds`.
fn coloured_chambers(tiling: &Tiling, lattice: Lattice, holds: impl Fn(Tile) -> bool) -> Action<3> {
    let period = chambers(&tiling.map);
    let mut cover = Action { colour: Vec::new(), image: Vec::new() };
    for shift in lattice.cosets().unwrap() {
        for chamber in 0..period.len() {
            let dart = Dart(chamber as u32 / 2);
            let first = |shift| (lattice.coset_number(shift) * period.len()) as u32;
            let [vertex, edge, face] = period.image[chamber];
            let beyond = shift + tiling.shift[dart.index()];
            let is_held = holds(Tile { cell: tiling.map.face(dart), shift });
            cover.colour.push(2 * period.colour[chamber] + u32::from(is_held));
            cover.image.push([first(shift) + vertex, first(shift) + edge, first(beyond) + face]);
        }
    }
    cover
}

/// The plain search: two chambers are symmetric if no walk tells them apart. The classes form the
/// group's orbifold, which Conway's signature names. Also returns the chambers in each class.
fn plain_group(cover: &Action<3>) -> (Wallpaper, usize) {
    let class = cover.classes();
    let orbifold = cover.quotient(&class);
    let is_on_mirror = |involution, chamber| orbifold.apply(involution, chamber) == chamber;
    let mut cones = Vec::new();
    let mut corners = Vec::new();
    for (first, second) in [(VERTEX, EDGE), (EDGE, FACE), (VERTEX, FACE)] {
        for start in orbifold.orbit_starts(first, second) {
            let above = class.iter().position(|&of_chamber| of_chamber == start).unwrap() as u32;
            let mut cycle = orbifold.cycle(first, second, start);
            let order = cover.cycle(first, second, above).count() / cycle.clone().count();
            let is_corner = cycle.any(|round| is_on_mirror(first, round) || is_on_mirror(second, round));
            if order > 1 {
                if is_corner { &mut corners } else { &mut cones }.push(order);
            }
        }
    }
    cones.sort_unstable();
    corners.sort_unstable();

    let mut hand = vec![None; orbifold.len()];
    hand[0] = Some(true);
    let mut has_mirror = false;
    let mut has_cross_cap = false;
    for chamber in orbifold.orbit(0) {
        let its_hand = hand[chamber as usize].unwrap();
        for image in orbifold.image[chamber as usize] {
            has_mirror |= image == chamber;
            has_cross_cap |= image != chamber && *hand[image as usize].get_or_insert(!its_hand) == its_hand;
        }
    }
    let group = match (&cones[..], has_mirror, &corners[..], has_cross_cap) {
        ([], false, [], false) => Wallpaper::P1,
        ([], false, [], true) => Wallpaper::Pg,
        ([], true, [], false) => Wallpaper::Pm,
        ([], true, [], true) => Wallpaper::Cm,
        ([2, 2, 2, 2], false, [], false) => Wallpaper::P2,
        ([], true, [2, 2, 2, 2], false) => Wallpaper::Pmm,
        ([2, 2], true, [], false) => Wallpaper::Pmg,
        ([2, 2], false, [], true) => Wallpaper::Pgg,
        ([2], true, [2, 2], false) => Wallpaper::Cmm,
        ([2, 4, 4], false, [], false) => Wallpaper::P4,
        ([], true, [2, 4, 4], false) => Wallpaper::P4m,
        ([4], true, [2], false) => Wallpaper::P4g,
        ([3, 3, 3], false, [], false) => Wallpaper::P3,
        ([], true, [3, 3, 3], false) => Wallpaper::P3m1,
        ([3], true, [3], false) => Wallpaper::P31m,
        ([2, 3, 6], false, [], false) => Wallpaper::P6,
        ([], true, [2, 3, 6], false) => Wallpaper::P6m,
        signature => panic!("{signature:?} is no flat orbifold"),
    };
    (group, cover.len() / orbifold.len())
}

fn check_group(tiling: &Tiling, lattice: Lattice, pattern: &Pattern) -> Wallpaper {
    let group = pattern.group();
    let translations = lattice.index().unwrap() / group.translations.index().unwrap();
    let plain = plain_group(&coloured_chambers(tiling, lattice, |tile| pattern.contains(tile)));
    assert_eq!((group.wallpaper(), group.cosets.len() * translations as usize), plain, "{}", tiling.id);
    group.wallpaper()
}

#[test]
fn the_tilings_with_k_up_to_3_have_their_published_groups() {
    let tilings: Vec<Tiling> =
        catalog::enumerated(3).into_iter().map(|(_, form)| catalog::tiling(form)).collect();
    let (small, three) = tilings.split_at(31);
    // Grünbaum and Shephard, Tilings and Patterns, in the order of the labels.
    let published = "p6m p4m p6m p6 cmm p4g p6m p6m p6m p6m p4m \
                     p6m p6 pmm cmm p6m p6m p6m cmm p4g pgg p6m cmm cmm p6m pmm p4m p6m pmm cmm p6m";
    let groups: Vec<String> = small.iter().map(|tiling| tiling.group().wallpaper().to_string()).collect();
    assert_eq!(groups.join(" "), published);

    // TilingAtlas's table, counted by the tiles used. Where it has cmm on a rectangular lattice,
    // which cannot be, the group is pmm; for k = 2 that makes it agree with Grünbaum and Shephard.
    let published = [
        (vec![3, 4], "p2:1 pmm:5 pmg:1 pgg:1 cmm:6 p4:1 p6m:2"),
        (vec![3, 4, 6], "pmm:4 pmg:1 cmm:7 p4g:1 p6m:6"),
        (vec![3, 4, 6, 12], "p3m1:1 p6m:4"),
        (vec![3, 4, 12], "cmm:1 p6m:2"),
        (vec![3, 6], "p2:1 pmm:1 pmg:3 cmm:5 p6:1 p6m:6"),
    ];
    for (shapes, expected) in published {
        let mut counts = BTreeMap::<Wallpaper, u32>::new();
        for tiling in three {
            let tile_sizes: BTreeSet<usize> = tiling.map.faces().map(|cell| tiling.map.sides(cell)).collect();
            if tile_sizes.iter().eq(&shapes) {
                *counts.entry(tiling.group().wallpaper()).or_default() += 1;
            }
        }
        let counts: Vec<String> = counts.iter().map(|(group, count)| format!("{group}:{count}")).collect();
        assert_eq!(counts.join(" "), expected);
    }
}

#[test]
fn every_small_tiling_has_the_group_of_its_orbifold() {
    for (_, form) in catalog::enumerated(5) {
        let tiling = catalog::tiling(form);
        let group = tiling.group();
        let plain = plain_group(&chambers(&tiling.map));
        assert_eq!((group.wallpaper(), group.cosets.len()), plain, "{}", tiling.id);
    }
}

#[test]
fn random_patterns_have_the_groups_of_their_orbifolds_and_all_17_occur() {
    let mut rng = fastrand::Rng::with_seed(5);
    let tilings = ["1u01", "1u02", "1u04", "1u06", "2u05"].map(|id| Tiling::find(id).unwrap());
    let mut seen = BTreeSet::new();
    for _ in 0..600 {
        let tiling = rng.choice(&tilings).unwrap();
        let side = rng.i32(1..7);
        let square = Lattice::from_iter([Shift(side, 0), Shift(0, side)]);
        let skew = Lattice::from_iter([Shift(side, rng.i32(0..4)), Shift(0, rng.i32(1..5))]);
        let lattice = if rng.u8(..4) == 0 { skew } else { square };
        let random_tile = |rng: &mut fastrand::Rng| Tile {
            cell: rng.choice(tiling.map.faces().collect::<Vec<_>>()).unwrap(),
            shift: lattice.reduce(Shift(rng.i32(0..12), rng.i32(0..12))),
        };
        let mut generators = Vec::new();
        for _ in 0..rng.usize(..3) {
            let symmetry = rng.choice(tiling.symmetries()).unwrap();
            generators.push(Isometry { symmetry, then: random_tile(&mut rng).shift });
        }
        let mut tiles: Vec<Tile> = (0..rng.usize(1..5)).map(|_| random_tile(&mut rng)).collect();
        let mut read = 0;
        while let Some(&tile) = tiles.get(read) {
            read += 1;
            for image in generators.iter().map(|generator| generator.apply(tile)) {
                let image = Tile { shift: lattice.reduce(image.shift), ..image };
                if !tiles.contains(&image) {
                    tiles.push(image);
                }
            }
        }
        seen.insert(check_group(tiling, lattice, &Pattern::new(tiling, lattice, tiles).unwrap()));
    }
    assert_eq!(seen.len(), 17, "{seen:?}");
}

/// The size of the hole that holds a tile, by a flood of the plane.
fn flood_hole(tiling: &Tiling, area: &Area, first: Tile) -> u32 {
    let mut seen = FxHashSet::from_iter([first]);
    let mut stack = vec![first];
    while let Some(tile) = stack.pop() {
        stack.extend(
            tiling.neighbours(tile).filter(|&next| area.coverage(next).is_none() && seen.insert(next)),
        );
        assert!(seen.len() < 100_000, "a hole is endless");
    }
    seen.len() as u32
}

#[test]
fn areas_have_the_groups_holes_and_densities_that_plain_searches_find() {
    sample(40, |graph| {
        let tiling = graph.pair().tiling;
        let Some(component) = graph.representative().filter(|best| best.class >= Class::Hollow) else {
            return;
        };
        let area = graph.area_from(component.position);
        let properties = graph.properties().unwrap();
        let reached = area.tiles().into_iter().map(|(tile, _)| tile);
        let pattern = Pattern::new(tiling, area.lattice, reached).unwrap();
        assert_eq!(properties.area_symmetry, Some(check_group(tiling, area.lattice, &pattern)));

        let shifts = area.lattice.cosets().unwrap().into_iter();
        let tiles = shifts.flat_map(|shift| tiling.map.faces().map(move |cell| Tile { cell, shift }));
        let (inside, outside): (Vec<Tile>, Vec<Tile>) =
            tiles.partition(|&tile| area.coverage(tile).is_some());
        let holes: BTreeSet<u32> = outside.iter().map(|&tile| flood_hole(tiling, &area, tile)).collect();
        assert_eq!(properties.largest_hole, Some(holes.last().copied().unwrap_or(0)));
        assert_eq!(properties.holes, Vec::from_iter(holes));

        let floor = |tiles: &[Tile]| -> f64 {
            tiles.iter().flat_map(|&tile| tiling.edges(tile)).map(|[from, to]| from.perp(&to) / 2.0).sum()
        };
        assert!((properties.area_density - floor(&inside) / (floor(&inside) + floor(&outside))).abs() < 1e-6);
    });
}

#[test]
fn shapes_that_can_be_worked_out_by_hand() {
    let shape = |solid, tiling| {
        let properties = with_graph(solid, tiling, |graph| graph.properties().unwrap());
        (properties.area_symmetry, properties.area_density, properties.holes)
    };
    assert_eq!(shape("cube", "4^4"), (Some(Wallpaper::P4m), 1.0, vec![]));
    assert_eq!(shape("rhombicuboctahedron", "4^4"), (Some(Wallpaper::P4m), 0.75, vec![1]));
    // The octagons cover 2√2 − 2.
    assert_eq!(shape("truncated_cube", "4.8.8"), (Some(Wallpaper::P4m), 0.828427, vec![1]));
    assert_eq!(shape("prism_7", "4^4"), (None, 0.0, vec![]));
    let floor = Tiling::find("3.12.12").unwrap();
    let dodecagon = floor.map.faces().find(|&cell| floor.map.sides(cell) == 12).unwrap();
    assert!((floor.tile_area(dodecagon) - 3.0 * (2.0 + 3f64.sqrt())).abs() < 1e-12);

    let width =
        |solid, tiling| with_graph(solid, tiling, |graph| graph.width(&graph.representative().unwrap()));
    assert_eq!(width("prism_7", "4^4"), Some(1.0));
    // A row of triangles is √3/2 high.
    assert_eq!(width("antiprism_7", "3^6"), Some(0.866025));
    assert_eq!(width("cube", "4^4"), None);
}
