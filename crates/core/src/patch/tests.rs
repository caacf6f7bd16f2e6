use super::{Aperiodic, Patch};
use crate::shapes::{self, Polygon, Tolerance, Vec2};
use std::collections::{BTreeMap, BTreeSet};

/// The tiles by their least angle, in degrees.
fn census(patch: &Patch) -> BTreeMap<u32, f64> {
    let mut counts = BTreeMap::new();
    for corners in patch.map.faces().map(|tile| patch.polygon(tile)) {
        assert!(shapes::sides(corners).all(|side| (side.norm() - 1.0).abs() < 1e-9));
        let angles =
            (0..corners.len()).map(|corner| shapes::angle(corners, corner).to_degrees().round() as u32);
        *counts.entry(angles.min().unwrap()).or_default() += 1.0;
    }
    counts
}

/// Overlaps and corners in the middle of a side are refused by `Patch::new`, and a gap would have a rim.
#[test]
fn generated_patches_have_their_shares_of_tiles_and_no_gap() {
    let golden = (1.0 + 5f64.sqrt()) / 2.0;
    let shares = [
        (Aperiodic::Penrose, 72, 36, golden),
        (Aperiodic::AmmannBeenker, 45, 90, 2f64.sqrt()),
        (Aperiodic::Stampfli, 60, 90, 4.0 / 3f64.sqrt()),
    ];
    for (family, many, few, ratio) in shares {
        for seed in 0..3 {
            let patch = family.patch(35.0, seed).unwrap();
            let counts = census(&patch);
            assert_eq!(counts.len(), 2);
            assert!((counts[&many] / counts[&few] / ratio - 1.0).abs() < 0.04, "{family:?}: {counts:?}");
            assert!(patch.map.faces().all(|tile| !patch.is_at_rim(tile) || patch.centre(tile).norm() > 33.9));
            assert_eq!((patch.parts(), patch.doubles()), (1, 0));
        }
    }
}

/// Other pentagrids give the same rhombs in the same shares, but more kinds of vertex.
#[test]
fn penrose_has_just_the_seven_vertices_of_its_matching_rules() {
    let patch = Aperiodic::Penrose.patch(25.0, 1).unwrap();
    let map = &patch.map;
    let angle =
        |dart| shapes::angle(patch.polygon(map.face(dart)), map.side(dart)).to_degrees().round() as u32;
    let star = |dart| {
        let mut angles: Vec<u32> = map.around(dart).map(angle).collect();
        angles.sort_unstable();
        angles
    };
    let inner = map.darts().filter(|&dart| patch.centre(map.face(dart)).norm() < 20.0);
    assert_eq!(inner.map(star).collect::<BTreeSet<_>>().len(), 7);
}

#[test]
fn a_larger_radius_keeps_the_tiles_and_another_seed_does_not() {
    for family in Aperiodic::ALL {
        let [small, large, other] =
            [(7.0, 4), (30.0, 4), (7.0, 5)].map(|(radius, seed)| family.patch(radius, seed).unwrap());
        let begins = |patch: &Patch| {
            small
                .map
                .faces()
                .zip(patch.map.faces())
                .all(|(tile, _)| (small.centre(tile) - patch.centre(tile)).norm() < 1e-9)
        };
        assert!(begins(&large) && !begins(&other), "{family:?}");
    }
}

fn brick(x: f64, y: f64, width: f64, height: f64) -> Polygon {
    [[x, y], [x + width, y], [x + width, y + height], [x, y + height]].map(Vec2::from).to_vec()
}

#[test]
fn what_is_no_patch_is_refused_with_the_place() {
    let with = |third| {
        Patch::new("", vec![brick(0., 0., 1., 1.), brick(1., 0., 1., 1.), third], Tolerance::default().into())
    };
    for (third, cause) in [
        (brick(0., 1., 2., 1.), "the corner (1, 1) of polygon 0 lies in the middle of the side of polygon 2"),
        (brick(0., 0., 1., 0.5), "polygons 0 and 2 overlap"),
        (brick(0.2, 0.2, 0.5, 0.5), "polygons 0 and 2 overlap"),
        (brick(-1., -1., 5., 5.), "polygons 2 and 0 overlap"),
        (brick(0.4, -3., 0.2, 4.5), "polygons 0 and 2 overlap"),
        (brick(2.01, 0., 1., 1.), "nearly share the side"),
    ] {
        let error = with(third).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let doubled = with(brick(2., 0., -1., 1.)).unwrap();
    assert_eq!((doubled.tiles(), doubled.doubles()), (2, 1));
    assert_eq!(with(brick(2., 1., 1., 1.)).unwrap().parts(), 2);
}

#[test]
fn tiles_that_wind_twice_round_a_vertex_overlap() {
    let spoke = |step: u32| {
        let (y, x) = (f64::from(step % 7) * 2.0 * std::f64::consts::TAU / 7.0).sin_cos();
        Vec2::new(x, y)
    };
    let fan = (0..7).map(|step| vec![Vec2::zeros(), spoke(step), spoke(step + 1)]).collect();
    assert!(Patch::new("", fan, Tolerance::default().into()).unwrap_err().cause().contains("overlap"));
}
