//! The search against a plain twin, and against the enumerator of regular tilings.

use super::*;
use crate::map::Dart;
use crate::shapes::Polygons;
use crate::shapes::{Polygon, Tolerance};
use crate::solid::Vec3;
use std::collections::BTreeSet;
use std::f64::consts::TAU;

fn find(name: &str) -> Solid {
    Solid::find(name).unwrap()
}

fn surveyed(solid: &Solid, max_cells: usize) -> Survey {
    survey(solid, max_cells, &Stop::default(), |_| {}).unwrap()
}

fn tetrahedron(corners: [[f64; 3]; 4]) -> Solid {
    let faces = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]].map(Vec::from);
    catalog::shaped_solid(&corners.map(Vec3::from), &faces, Tolerance::default().into()).unwrap()
}

fn cube_corner() -> Solid {
    tetrahedron([[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]])
}

/// The id of each torus that the search closes, with any repeats.
fn found(solid: &Solid, max_cells: usize) -> Vec<String> {
    let stop = Stop::default();
    let search = FloorSearch { solid, kit: Kit::new(solid).unwrap(), stop: &stop };
    let mut pending: Vec<Period> = (1..=max_cells).flat_map(|cells| search.branches(cells)).collect();
    let mut ids = Vec::new();
    while let Some(period) = pending.pop() {
        period.extend(|larger| pending.push(larger));
        if period.is_closed() && period.is_wanted() {
            let (map, shape) = period.torus();
            ids.push(search.floor(&map, &shape).unwrap().unwrap().id().to_owned());
        }
    }
    ids.sort();
    ids
}

/// The plain twin: glues the first open side to every side of its length, while no vertex is overfull.
#[derive(Clone, Default)]
struct Plain {
    sizes: Vec<usize>,
    /// The outline, the following side and the twin of each side.
    sides: Vec<(Polygon, usize, Option<usize>)>,
}

impl Plain {
    fn with_tile(&self, tile: &Polygon) -> Plain {
        let (mut larger, first, count) = (self.clone(), self.sides.len(), tile.len());
        larger.sizes.push(count);
        let side = |side| (shapes::outline(tile, 2 * side), first + (side + 1) % count, None);
        larger.sides.extend((0..count).map(side));
        larger
    }

    fn is_flat_at(&self, start: usize) -> bool {
        let (mut side, mut sum) = (start, 0.0);
        loop {
            sum += shapes::angle(&self.sides[side].0, 0);
            match self.sides[side].2.map(|twin| self.sides[twin].1) {
                None => return sum < TAU + 1e-6,
                Some(next) if next == start => return (sum - TAU).abs() < 1e-6,
                Some(next) => side = next,
            }
        }
    }

    fn grow(&self, tiles: &[Polygon], most: usize, ids: &mut BTreeSet<String>) {
        let open: Vec<usize> = (0..self.sides.len()).filter(|&side| self.sides[side].2.is_none()).collect();
        let Some((&side, others)) = open.split_first() else {
            let twins = self.sides.iter().map(|side| Dart(side.2.unwrap() as u32)).collect();
            let symbol = chambers(&Map::new(self.sizes.clone(), twins));
            let outline = |at_chamber: u32| {
                shapes::outline(&self.sides[at_chamber as usize / 2].0, at_chamber as usize % 2)
            };
            let form = Form::of_shaped_symbol(&symbol, outline, Tolerance::default()).unwrap();
            ids.insert(catalog::tiling_id(&catalog::shaped_floor(form)));
            return;
        };
        let new = tiles.iter().filter(|_| self.sizes.len() < most);
        let new = new.map(|tile| (self.with_tile(tile), self.sides.len()));
        for (mut glued, other) in others.iter().map(|&other| (self.clone(), other)).chain(new) {
            let [a, b] =
                [side, other].map(|number| (glued.sides[number].0[1] - glued.sides[number].0[0]).norm());
            (glued.sides[side].2, glued.sides[other].2) = (Some(other), Some(side));
            if (a - b).abs() < 1e-6 && (0..glued.sides.len()).all(|number| glued.is_flat_at(number)) {
                glued.grow(tiles, most, ids);
            }
        }
    }
}

#[test]
fn the_search_finds_what_plain_gluing_finds_and_each_floor_once() {
    let scalene = tetrahedron([[4.0, 5.0, 6.0], [-4.0, 5.0, -6.0], [4.0, -5.0, -6.0], [-4.0, -5.0, 6.0]]);
    for (solid, most) in [
        (find("box_1x2x3"), 4),
        (find("box_1x1x2"), 4),
        (find("rhombic_dodecahedron"), 4),
        (find("triakis_tetrahedron"), 8),
        (find("disdyakis_dodecahedron"), 6),
        (find("d10"), 4),
        (find("j1"), 5),
        (cube_corner(), 6),
        (scalene, 6),
    ] {
        let shapes = BTreeSet::from_iter(solid.map.darts().map(|dart| solid.shape(dart)));
        let tiles: Vec<Polygon> = shapes.into_iter().map(|shape| solid.outline(shape)).collect();
        let mut plain = BTreeSet::new();
        for tile in &tiles {
            Plain::default().with_tile(tile).grow(&tiles, most, &mut plain);
        }
        assert!(!plain.is_empty());
        assert_eq!(found(&solid, most), Vec::from_iter(plain), "{}", solid.id);
    }
}

#[test]
fn regular_faces_give_the_enumerators_tilings() {
    // The enumerator bounds the orbits of vertices, and the search the cells. Within both bounds they agree.
    let (most, max_k) = (12, 7);
    let census = catalog::enumerated(max_k);
    for (name, sizes) in [("j1", &[3, 4][..]), ("truncated_tetrahedron", &[3, 6]), ("j3", &[3, 4, 6])] {
        let is_own = |tiling: &Tiling| tiling.map.faces().all(|cell| sizes.contains(&tiling.map.sides(cell)));
        let small = census.iter().map(|(_, form)| form).filter(|form| form.cells() <= most);
        let hands = small.flat_map(|form| [form.clone(), form.mirror()]).map(catalog::tiling);
        let expected = BTreeSet::from_iter(hands.filter(is_own).map(|tiling| tiling.id));
        let mut ids = found(&find(name), most);
        ids.retain(|id| id.split_once('u').unwrap().0.parse::<u32>().unwrap() <= max_k);
        assert_eq!(ids, Vec::from_iter(expected), "{name}");
    }
}

#[test]
fn the_search_ends_with_the_least_period_on_which_the_plane_is_rolled_stably() {
    let survey = surveyed(&cube_corner(), limits::FLOOR_CELLS);
    let (verdict, floor) = survey.best.unwrap();
    assert_eq!((verdict, floor.cells(), survey.searched), (Verdict::StablePlane, 12, 12));
}

#[test]
fn faces_that_complete_no_vertex_leave_nothing_to_search() {
    for name in ["dodecahedron", "pentagonal_icositetrahedron", "pentagonal_hexecontahedron"] {
        let solid = find(name);
        assert_eq!(Kit::new(&solid).unwrap().usable().count(), 0, "{name}");
        let survey = surveyed(&solid, limits::FLOOR_CELLS);
        assert!(survey.best.is_none() && survey.searched == limits::FLOOR_CELLS, "{name}");
    }
}

#[test]
fn a_floor_that_faces_of_two_sizes_make_counts_once() {
    // The faces are 1 × 2, 2 × 4 and 1 × 4, and each makes one grid.
    assert_eq!(surveyed(&find("box_1x2x4"), 1).verdicts.values().sum::<usize>(), 2);
}

#[test]
fn a_stopped_search_gives_no_answer() {
    let stop = Stop::default();
    stop.request();
    assert!(survey(&find("d30"), 8, &stop, |_| {}).is_err());
}

#[test]
fn turning_and_rounding_a_solid_change_no_count() {
    let turn = nalgebra::Rotation3::from_euler_angles(0.3, 1.1, 2.0);
    let corners = [Vec3::zeros(), Vec3::x(), Vec3::y(), Vec3::z()];
    let rounded = tetrahedron(
        corners.map(|corner| (turn * corner).map(|coordinate| (coordinate * 1e4).round() / 1e4).into()),
    );
    let [exact, rounded] = [cube_corner(), rounded].map(|solid| surveyed(&solid, 10));
    assert_eq!((rounded.verdicts, rounded.near_misses), (exact.verdicts, 0));
}
