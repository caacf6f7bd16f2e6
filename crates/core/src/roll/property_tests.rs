//! Properties against a plain twin, which searches single states and knows no super-position.

use super::tests::{plain_class, sample};
use super::*;
use crate::Shift;
use crate::lattice::Lattice;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

struct PlainComponent {
    start: Position,
    class: Class,
    faces: BTreeSet<Face>,
    /// Tiles per period of the plane or of the band's direction, or all tiles.
    extent: Share,
    face_complete: Share,
}

fn plain_component(pair: Pair, start: Position, seen: &mut BTreeMap<(Cell, Dart), Shift>) -> PlainComponent {
    let mut lattice = Lattice::default();
    let mut positions = Vec::new();
    let mut stack = vec![start];
    while let Some(here) = stack.pop() {
        if let Some(&first) = seen.get(&(here.tile.cell, here.dart)) {
            lattice.include(here.tile.shift - first);
        } else {
            seen.insert((here.tile.cell, here.dart), here.tile.shift);
            positions.push(here);
            stack.extend(pair.rolls(here).map(|(_, there)| there));
        }
    }
    let mut faces_on = BTreeMap::<(Cell, Shift), BTreeSet<Face>>::new();
    for Position { tile, dart } in positions {
        faces_on
            .entry((tile.cell, lattice.reduce(tile.shift)))
            .or_default()
            .insert(pair.solid.map.face(dart));
    }
    let fitting = |cell| pair.solid.map.faces().filter(|&face| pair.fits(face, cell)).count();
    let compatible = pair.tiling.map.faces().filter(|&cell| fitting(cell) > 0).count();
    let tiles = faces_on.len() as u64;
    let complete = faces_on.iter().filter(|((cell, _), faces)| faces.len() == fitting(*cell)).count();
    let periods = match lattice.basis()[..] {
        [] => 1,
        [Shift(x, y)] => (1..=x.abs().max(y.abs())).filter(|d| x % d == 0 && y % d == 0).max().unwrap(),
        [u, v, ..] => (u.0 * v.1 - u.1 * v.0).abs(),
    } as u64;
    let covers = tiles == periods * compatible as u64;
    PlainComponent {
        start,
        class: plain_class(lattice.rank(), covers, compatible == pair.tiling.map.face_count()),
        faces: faces_on.into_values().flatten().collect(),
        extent: Share::new(tiles, periods),
        face_complete: Share::new(complete as u64, tiles),
    }
}

fn plain_components(pair: Pair) -> Vec<PlainComponent> {
    let mut seen = BTreeMap::new();
    let mut components = Vec::new();
    for cell in pair.tiling.map.faces() {
        for dart in pair.solid.map.darts().filter(|&dart| pair.lies(dart, cell)) {
            if !seen.contains_key(&(cell, dart)) {
                let start = Position { tile: Tile { cell, shift: Shift::ZERO }, dart };
                components.push(plain_component(pair, start, &mut seen));
            }
        }
    }
    components
}

#[test]
fn perfection_unused_faces_and_the_representative_match_a_plain_search() {
    let met = Mutex::new(BTreeSet::new());
    sample(120, |graph| {
        // The plain search is slow, and small pairs show every case.
        if graph.state_count() > 600 {
            return;
        }
        let pair = graph.pair();
        let context = format!("{} on {}", pair.solid.id, pair.tiling.id);
        let mut plain = plain_components(pair);
        assert_eq!(plain.len(), graph.components().len(), "{context}");
        for (plain, component) in plain.iter().zip(&graph.components()).step_by(7).take(5) {
            let unused: Vec<Face> =
                pair.solid.map.faces().filter(|face| !plain.faces.contains(face)).collect();
            assert_eq!(
                (component.position, graph.unused_faces(component.start).unwrap()),
                (plain.start, unused),
                "{context}"
            );
        }

        let Some(class) = plain.iter().map(|component| component.class).max() else { return };
        plain.retain(|component| component.class == class);
        let perfect = plain.iter().any(|component| component.faces.len() == pair.solid.map.face_count());
        assert_eq!(graph.properties().unwrap().perfect, perfect, "{context}");

        plain.sort_by_key(|component| {
            (Reverse(component.extent), Reverse(component.face_complete), component.start)
        });
        assert_eq!(graph.representative().unwrap().position, plain[0].start, "{context}");

        let mut met = met.lock().unwrap();
        met.insert(if perfect { "perfect" } else { "imperfect" });
        for earlier in plain.iter().filter(|component| component.start < plain[0].start) {
            met.insert(if earlier.extent < plain[0].extent { "won by area" } else { "won by faces" });
        }
    });
    assert_eq!(
        Vec::from_iter(met.into_inner().unwrap()),
        ["imperfect", "perfect", "won by area", "won by faces"]
    );
}
