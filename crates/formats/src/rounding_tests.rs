//! A rounded file gives the answers of the exact one, or is refused; and what differs stays apart.

use super::{Finder, native, off, parse_solids, parse_tilings};
use fastrand::Rng;
use nalgebra::{Rotation2, Rotation3};
use rollatlas_core::catalog::{self, Identified};
use rollatlas_core::error::Result;
use rollatlas_core::shapes::{Polygon, Tolerance, Vec2};
use rollatlas_core::solid::Vec3;
use rollatlas_core::tiling::Form;
use rollatlas_core::{Class, Rolling, Solid, Verdict};
use serde_json::json;

fn solid_within(text: &str, tolerance: Tolerance) -> Result<Solid> {
    parse_solids(text.as_bytes(), tolerance)?.remove(0).value
}

fn solid(text: &str) -> Result<Solid> {
    solid_within(text, Tolerance::default())
}

fn floor(text: &str) -> Result<Form> {
    parse_tilings(text.as_bytes(), Tolerance::default())?.remove(0).value?.into_form()
}

fn verdict(solid: &Solid, floor: &Form) -> Result<Verdict> {
    Ok(Rolling::new(solid, &catalog::tiling(floor.clone()))?.verdict())
}

fn box_corners([a, b, c]: [f64; 3]) -> Vec<Vec3> {
    let corner =
        |bits: u8| Vec3::new(a * f64::from(bits & 1), b * f64::from(bits >> 1 & 1), c * f64::from(bits >> 2));
    (0..8).map(corner).collect()
}

fn brick(edges: [f64; 3]) -> String {
    json!({"vertices": box_corners(edges).into_iter().map(<[f64; 3]>::from).collect::<Vec<_>>()}).to_string()
}

/// Rectangles in columns and rows of these widths.
fn tartan(columns: &[f64], rows: &[f64]) -> ([Vec2; 2], Vec<Polygon>) {
    let lines =
        |widths: &[f64]| Vec::<f64>::from_iter((0..=widths.len()).map(|count| widths[..count].iter().sum()));
    let (xs, ys) = (lines(columns), lines(rows));
    let rectangle =
        |x: &[f64], y: &[f64]| [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(i, j)| Vec2::new(x[i], y[j])).to_vec();
    let polygons = xs.windows(2).flat_map(|x| ys.windows(2).map(move |y| rectangle(x, y))).collect();
    ([Vec2::x() * xs[columns.len()], Vec2::y() * ys[rows.len()]], polygons)
}

fn floor_text((periods, polygons): &([Vec2; 2], Vec<Polygon>), point: impl Fn(&Vec2) -> [f64; 2]) -> String {
    let polygons: Vec<Vec<_>> = polygons.iter().map(|polygon| polygon.iter().map(&point).collect()).collect();
    json!({"periods": periods.each_ref().map(&point), "polygons": polygons}).to_string()
}

fn exact_floor(columns: &[f64], rows: &[f64]) -> Form {
    floor(&floor_text(&tartan(columns, rows), |&point| point.into())).unwrap()
}

/// A box on a tartan of its edges, or a disphenoid on its own triangle.
fn seeded_pair(rng: &mut Rng) -> (Vec<Vec3>, ([Vec2; 2], Vec<Polygon>)) {
    let lengths = [1.0, 1.3 + 0.3 * rng.f64(), 2.0, 2.2 + rng.f64()];
    let edges = [0; 3].map(|_| lengths[rng.usize(..4)]);
    let corners = box_corners(edges);
    if rng.u8(..3) > 0 {
        let [columns, rows] =
            [0; 2].map(|_| Vec::from_iter((0..rng.usize(1..4)).map(|_| edges[rng.usize(..3)])));
        return (corners, tartan(&columns, &rows));
    }
    let (u, v) = (
        Vec2::x() * corners[5].norm(),
        Rotation2::new(corners[5].angle(&corners[3])) * Vec2::x() * corners[3].norm(),
    );
    (
        [0, 3, 5, 6].map(|at| corners[at]).to_vec(),
        ([u, v], vec![vec![Vec2::zeros(), u, v], vec![u, u + v, v]]),
    )
}

#[test]
fn a_rounded_pair_has_the_exact_verdict_or_is_refused_and_what_is_stored_opens_again() {
    let mut rng = Rng::with_seed(30);
    let mut refusals = [0; 10];
    for round in 0..700 {
        let (corners, mut tiles) = seeded_pair(&mut rng);
        let is_turned = f64::from(rng.u8(..4).min(1));
        let [roll, pitch, yaw, turn] = [0; 4].map(|_| 6.0 * rng.f64() * is_turned);
        let files = |tiles: &_, decimals: i32| {
            let rounded = |x: f64| (x * 10f64.powi(decimals)).round() / 10f64.powi(decimals);
            let vertex = |corner| {
                <[f64; 3]>::from(
                    (Rotation3::from_euler_angles(roll, pitch, yaw) * corner as &Vec3).map(rounded),
                )
            };
            let vertices: Vec<_> = corners.iter().map(vertex).collect();
            let tiles = floor_text(tiles, |point| (Rotation2::new(turn) * point).map(rounded).into());
            Result::Ok((solid(&json!({ "vertices": vertices }).to_string())?, floor(&tiles)?))
        };
        let exact = files(&tiles, 15).and_then(|(solid, floor)| verdict(&solid, &floor)).unwrap();
        let decimals = 3 + round % 7;
        let Ok((die, form)) = files(&tiles, decimals) else {
            refusals[decimals as usize] += 1;
            continue;
        };
        let id = catalog::tiling_id(&form);
        rng.shuffle(&mut tiles.1);
        assert_eq!(catalog::tiling_id(&files(&tiles, decimals).unwrap().1), id, "round {round}");
        assert_eq!(solid(&off::write(&die)).unwrap().id(), die.id(), "round {round}");
        assert_eq!(
            catalog::tiling_id(&floor(&native::write_tiling(&catalog::tiling(form.clone()))).unwrap()),
            id,
            "round {round}"
        );

        let stored_form = crate::dsymbol::stored_form(&id, &form.text()).unwrap();
        let stored_die = match die.nameless() {
            Some(_) => catalog::stored_solid(die.id(), &die.form()).unwrap(),
            None => die.clone(),
        };
        assert_eq!((&stored_form, stored_form.text()), (&form, form.text()));
        assert_eq!(catalog::tiling(stored_form.clone()).shift, catalog::tiling(form.clone()).shift);
        assert_eq!((stored_die.form(), stored_die.name()), (die.form(), die.name()));
        let answer = verdict(&die, &form).ok();
        assert_eq!(verdict(&stored_die, &stored_form).ok(), answer);
        assert!(
            answer.is_none_or(|answer| answer == exact),
            "round {round}: {answer:?}, and exactly {exact}"
        );
        refusals[decimals as usize] += usize::from(answer.is_none());
    }
    assert!(refusals[3] < 30 && refusals[4..] == [0; 6], "{refusals:?}");
}

#[test]
fn entries_that_differ_by_more_than_the_tolerance_never_merge() {
    let mut rng = Rng::with_seed(31);
    let mut namesakes = 0;
    for round in 0..200 {
        let rounded = |x: f64| (x * 10f64.powi(3 + round % 7)).round() / 10f64.powi(3 + round % 7);
        let (short, long) = (11.0 + 3.0 * rng.f64(), 30.0 + 100.0 * rng.f64());
        let edges = [short, short * (1.0025 + 0.005 * rng.f64())].map(|edge| [10.0, edge, long].map(rounded));
        let mut solids = edges.map(|edges| solid(&brick(edges)).unwrap());
        let mut floors = edges.map(|[a, b, c]| exact_floor(&[a, c], &[b]));
        namesakes += usize::from(solids[0].id() == solids[1].id());
        catalog::tell_apart(&mut solids);
        catalog::tell_apart(&mut floors);
        assert_ne!(solids[0].id(), solids[1].id());
        assert_ne!(catalog::tiling_id(&floors[0]), catalog::tiling_id(&floors[1]));
    }
    assert!(namesakes > 20);
}

#[test]
fn a_short_side_counts_as_much_as_a_long_one() {
    let class = |edges, columns: &[f64], rows: &[f64]| {
        verdict(&solid(&brick(edges)).unwrap(), &exact_floor(columns, rows)).unwrap().class()
    };
    assert_eq!(class([1.0, 1.0, 1.005], &[1.0], &[1.0]), Class::Bounded);
    assert_eq!(class([1.0, 1.0, 1.005], &[1.0], &[1.005]), Class::Band);
    assert_eq!(class([20.0, 20.4, 500.0], &[20.0, 500.0], &[20.4]), Class::Band);
    assert_eq!(solid_within(&brick([1.0, 1.0, 1.005]), "0.5%".parse().unwrap()).unwrap().id(), "cube");
}

#[test]
fn rounding_explains_a_built_in_entry_unless_the_numbers_may_be_exact() {
    let mut rng = Rng::with_seed(32);
    for id in
        ["icosahedron", "dodecahedron", "j1", "j44_mirror", "hexagonal_prism", "d10", "d30", "box_1x2x3"]
    {
        let ideal = Finder::default().solid(id).unwrap();
        for _ in 0..10 {
            let turn = Rotation3::from_euler_angles(6.0 * rng.f64(), 6.0 * rng.f64(), 6.0 * rng.f64());
            let mut rounded = ideal.clone();
            rounded
                .points
                .iter_mut()
                .for_each(|point| *point = (turn * *point * 200.0).map(f64::round) / 100.0);
            assert_eq!(
                solid(&off::write(&rounded))
                    .map(|read| read.id().to_string())
                    .map_err(|error| error.to_string()),
                Ok(ideal.id().into())
            );
        }
    }
    let pyramid = |height: f64| {
        solid(
            &json!({"vertices": [[1, 1, 0], [1, -1, 0], [-1, 1, 0], [-1, -1, 0], [0, 0, height]]})
                .to_string(),
        )
    };
    assert_eq!(pyramid(1.41).unwrap().id(), "j1");
    assert!(!pyramid(1.45).is_ok_and(|solid| solid.is_regular()));
    assert_eq!(catalog::tiling_id(&floor("{periods: [[1,0],[0.5,0.87]], polygons: [[[0,0],[1,0],[0.5,0.87]], [[1,0],[1.5,0.87],[0.5,0.87]]]}").unwrap()), "1u01");

    for edges in [[1.0, 1.0, 1.01], [50.0, 50.0, 51.0]] {
        let error = solid(&brick(edges)).unwrap_err().to_string();
        assert!(
            error.contains(
                "whether it is the cube; give --tolerance 0.1% to take them as exact, or --tolerance"
            ),
            "{error}"
        );
        assert!(!solid_within(&brick(edges), "0.1%".parse().unwrap()).unwrap().is_regular());
        assert!(solid_within(&brick(edges), "1%".parse().unwrap()).unwrap().is_regular());
    }
}

#[test]
fn a_typed_number_that_no_careful_rounding_gives_is_never_taken_for_a_regular_one() {
    for height in [1.39, 1.40, 1.43] {
        let pyramid = json!({"vertices": [[1, 1, 0], [1, -1, 0], [-1, 1, 0], [-1, -1, 0], [0, 0, height]]});
        assert!(!solid(&pyramid.to_string()).is_ok_and(|solid| solid.is_regular()), "{height}");
    }
    for height in [0.85, 0.88] {
        let triangles = json!({
            "periods": [[1, 0], [0.5, height]],
            "polygons": [[[0, 0], [1, 0], [0.5, height]], [[1, 0], [1.5, height], [0.5, height]]],
        });
        assert!(
            !floor(&triangles.to_string()).is_ok_and(|form| catalog::tiling_id(&form) == "1u01"),
            "{height}"
        );
    }
}
