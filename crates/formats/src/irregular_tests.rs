//! Irregular solids and floors, in and out.

use super::tests::{binary_stl, solid, solid_id, tiling_id, triangles};
use super::{native, obj, off, parse_solids, parse_tilings, tes};
use nalgebra::Rotation3;
use rollatlas_core::catalog;
use rollatlas_core::shapes::Tolerance;
use rollatlas_core::solid::Solid;
use rollatlas_core::tiling::Form;
use serde_json::json;

fn read_solid(text: &str) -> Solid {
    parse_solids(text.as_bytes(), Tolerance::default()).unwrap().remove(0).value.unwrap()
}

fn read_floor(text: &str, tolerance: Tolerance) -> Form {
    parse_tilings(text.as_bytes(), tolerance).unwrap().remove(0).value.unwrap().into_form().unwrap()
}

const SCALENE: &str = "{periods: [[4,0],[1,2]], polygons: [[[0,0],[4,0],[1,2]], [[4,0],[1,2],[5,2]]]}";

#[test]
fn a_solid_keeps_its_id_in_triangles_turned_and_rounded() {
    let mut rng = fastrand::Rng::with_seed(23);
    let nameless = [
        "{vertices: [[4,5,6], [4,-5,-6], [-4,5,-6], [-4,-5,6]]}",
        "{vertices: [[0,0,0], [3,0,0], [0,2,0], [0,0,1], [3,0,1], [0,2,1]]}",
    ];
    let named = ["box_1x2x3", "d10", "bipyramid_7", "trapezohedron_12"].map(solid);
    for solid in catalog::catalan_solids().iter().chain(&named).chain(&nameless.map(read_solid)) {
        for _ in 0..5 {
            let [roll, pitch, yaw] = [(); 3].map(|()| 6.0 * rng.f64());
            let mut turned = solid.clone();
            turned
                .points
                .iter_mut()
                .for_each(|point| *point = Rotation3::from_euler_angles(roll, pitch, yaw) * *point);
            let soup = triangles(&turned, 0.0, &mut rng);
            let six_digits: Vec<f64> =
                soup.iter().flatten().flatten().map(|x| format!("{x:.5e}").parse().unwrap()).collect();
            let indices = Vec::from_iter(0..3 * soup.len());
            let rounded = json!({"vertices": six_digits, "faces": indices.chunks(3).collect::<Vec<_>>()});
            for file in [
                binary_stl(&soup),
                rounded.to_string().into(),
                off::write(&turned).into(),
                obj::write(solid).into(),
            ] {
                assert_eq!(solid_id(file).map_err(|error| error.to_string()), Ok(solid.id().into()));
            }
        }
    }
}

#[test]
fn a_slender_solid_with_a_name_reads_back_from_its_export() {
    for id in ["bipyramid_100", "trapezohedron_60", "box_1x1x100", "box_1x99x100"] {
        assert_eq!(read_solid(&off::write(&solid(id))).id(), id);
    }
}

#[test]
fn kites_that_are_bent_within_the_tolerance_are_whole() {
    let die = |waist: f64| {
        let rim = (0..10).map(|step| {
            let (y, x) = (f64::from(step) * 36.0).to_radians().sin_cos();
            [x, y, if step % 2 == 0 { -waist } else { waist }]
        });
        read_solid(
            &json!({"vertices": rim.chain([[0.0, 0.0, 1.0], [0.0, 0.0, -1.0]]).collect::<Vec<_>>()})
                .to_string(),
        )
    };
    assert_eq!([0.105, 0.12].map(|waist| die(waist).map.face_count()), [10, 20]);
    assert!(die(0.107).name().contains("(d10), but with folded faces"), "{}", die(0.107).name());
}

#[test]
fn a_floor_reads_back_from_its_exports_in_its_own_hand() {
    let mut forms = catalog::laves_tilings();
    forms.push(read_floor(SCALENE, Tolerance::default()));
    for tiling in forms.into_iter().flat_map(|form| [form.mirror(), form]).map(catalog::tiling) {
        for text in [native::write_tiling(&tiling), tes::write(&tiling), tiling.form.text()] {
            assert_eq!(tiling_id(&text).map_err(|error| error.to_string()), Ok(tiling.id().into()), "{text}");
        }
    }
}

/// Clockwise, the triangle of `SCALENE` has the sides 4, √5 and √13.
#[test]
fn the_sides_of_an_irregular_tile_run_clockwise() {
    let id = |sign: &str| {
        let tile = "tile(4, atan(2), sqrt(5), pi - atan(2) - atan(2/3), sqrt(13), atan(2/3))";
        tiling_id(format!("e2. angleunit({sign}1) {tile}")).unwrap()
    };
    let form = read_floor(SCALENE, Tolerance::default());
    assert_ne!(form, form.mirror());
    assert_eq!([id(""), id("-")], [&form, &form.mirror()].map(catalog::tiling_id));
    let floret = "e2. angleunit(deg) tile(2,60, 2,120, 1,120, 1,120, 1,120) conway(\"(0 1)(2 3)(4)\")";
    assert!(tiling_id(floret).unwrap().starts_with("1u04_dual"));
}

#[test]
fn a_large_period_with_noise_in_every_corner_is_reduced() {
    let mut rng = fastrand::Rng::with_seed(4);
    let mut brick = |cell: i32| {
        let corner = |[x, y]: [i32; 2]| [2 * (cell % 100 + x), cell / 100 + y].map(f64::from);
        [[0, 0], [1, 0], [1, 1], [0, 1]].map(|at| corner(at).map(|x| x + 6e-4 * (rng.f64() - 0.5)))
    };
    let polygons: Vec<_> = (0..10_000).map(&mut brick).collect();
    let text = json!({"periods": [[200, 0], [0, 100]], "polygons": polygons}).to_string();
    assert_eq!(read_floor(&text, "0.2%".parse().unwrap()).cells(), 1);
}

#[test]
fn a_floors_own_tolerance_yields_to_one_that_is_asked_for() {
    let text = "{tolerance: '2%', periods: [[1.01,0],[0,1]], polygons: [[[0,0],[1.01,0],[1.01,1],[0,1]]]}";
    assert!(read_floor(text, Tolerance::default()).is_regular());
    assert!(!read_floor(text, Tolerance::new(0.002).unwrap()).is_regular());
}

#[test]
fn a_floor_is_understood_whole_or_refused() {
    for (from, to, cause) in [
        ("periods: [[4,0],[1,2]],", "", "no \"periods\""),
        ("[[4,0],[1,2]],", "[[4,0]],", "two vectors"),
        ("[[4,0],[1,2]],", "[[5,0],[1,2]],", "a gap or an overlap"),
        ("[5,2]", "[5,2,1]", "polygon 1: expected 2 numbers"),
        ("{", "{holes: [[0,0]], ", "\"holes\" is not understood"),
        ("{", "{tolerance: 1, ", "\"tolerance\": a tolerance is from"),
    ] {
        let error = tiling_id(SCALENE.replacen(from, to, 1)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(solid_id(SCALENE).unwrap_err().cause().contains("this is a tiling"));
}
