//! Irregular pairs, against a solid that is turned in space, and under changes that must not matter.

use super::{Class, Position, Rolling, Rule, Verdict};
use crate::catalog::{self, shaped_floor, shaped_solid};
use crate::map::{Dart, Face};
use crate::shapes::{Polygon, Tolerance, Vec2};
use crate::solid::{Solid, Vec3, area_vector};
use crate::tiling::{Form, Tile, Tiling};
use fastrand::Rng;
use nalgebra::{Isometry3, Point3, Rotation2, Rotation3, UnitQuaternion};

/// A solid and a floor as a user gives them.
#[derive(Clone)]
struct Given {
    vertices: Vec<Vec3>,
    faces: Vec<Vec<usize>>,
    periods: [Vec2; 2],
    polygons: Vec<Polygon>,
}

const BOX_FACES: [[usize; 4]; 6] =
    [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];

fn box_corners([a, b, c]: [f64; 3]) -> Vec<Vec3> {
    (0..8)
        .map(|bits| {
            Vec3::new(a * f64::from(bits & 1), b * f64::from(bits >> 1 & 1), c * f64::from(bits >> 2))
        })
        .collect()
}

/// A box on rectangles, in columns and rows of these widths.
fn box_on_tartan(edges: [f64; 3], columns: &[f64], rows: &[f64]) -> Given {
    let lines =
        |widths: &[f64]| (0..=widths.len()).map(|count| widths[..count].iter().sum()).collect::<Vec<f64>>();
    let (xs, ys) = (lines(columns), lines(rows));
    let rectangle =
        |x: &[f64], y: &[f64]| [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(i, j)| Vec2::new(x[i], y[j])).to_vec();
    Given {
        vertices: box_corners(edges),
        faces: BOX_FACES.map(Vec::from).to_vec(),
        periods: [Vec2::x() * xs[columns.len()], Vec2::y() * ys[rows.len()]],
        polygons: xs.windows(2).flat_map(|x| ys.windows(2).map(move |y| rectangle(x, y))).collect(),
    }
}

/// The disphenoid in a box, on copies of its face that half-turns exchange.
fn disphenoid_on_its_floor(edges: [f64; 3]) -> Given {
    let vertices = box_corners(edges);
    let [u, v] = [5, 3].map(|vertex| vertices[vertex]);
    let [u, v] = [Vec2::x() * u.norm(), Rotation2::new(u.angle(&v)) * Vec2::x() * v.norm()];
    Given {
        vertices,
        faces: [[0, 3, 5], [0, 5, 6], [0, 6, 3], [3, 6, 5]].map(Vec::from).to_vec(),
        periods: [u, v],
        polygons: vec![vec![Vec2::zeros(), u, v], vec![u, u + v, v]],
    }
}

impl Given {
    fn seeded(rng: &mut Rng) -> Given {
        let lengths =
            [[1.0, 1.0, 2.0], [1.0, 2.0, 2.0], [1.0, 2.0, 3.0], [1.0, 2f64.sqrt(), 2.0], [0.7, 1.3, 1.9]];
        let edges = lengths[rng.usize(..lengths.len())];
        let given = if rng.u8(..4) == 0 {
            disphenoid_on_its_floor(edges)
        } else {
            let [columns, rows] =
                [0; 2].map(|_| (0..rng.usize(1..4)).map(|_| edges[rng.usize(..3)]).collect::<Vec<_>>());
            box_on_tartan(edges, &columns, &rows)
        };
        if rng.bool() {
            given
        } else {
            Given { vertices: given.vertices.clone(), faces: given.faces.clone(), ..given.mirrored() }
        }
    }

    fn read(&self) -> (Solid, Tiling) {
        let solid = shaped_solid(&self.vertices, &self.faces, Tolerance::default().into()).unwrap();
        let form = Form::of_polygons(self.periods, &self.polygons, Tolerance::default().into()).unwrap();
        (solid, catalog::tiling(shaped_floor(form)))
    }

    fn answer(&self) -> (String, String, Verdict) {
        let (solid, tiling) = self.read();
        let verdict = Rolling::new(&solid, &tiling).unwrap().verdict();
        assert_eq!(super::classify(&solid, &tiling), verdict);
        (solid.id, tiling.id, verdict)
    }

    fn moved(&self, in_space: impl Fn(&Vec3) -> Vec3, in_plane: impl Fn(&Vec2) -> Vec2) -> Given {
        Given {
            vertices: self.vertices.iter().map(in_space).collect(),
            faces: self.faces.clone(),
            periods: self.periods.each_ref().map(&in_plane),
            polygons: self.polygons.iter().map(|polygon| polygon.iter().map(&in_plane).collect()).collect(),
        }
    }

    fn mirrored(&self) -> Given {
        let mut image = self.moved(|point| -point, |point| Vec2::new(-point.x, point.y));
        image.faces.iter_mut().for_each(|face| face.reverse());
        image
    }

    fn doubled(&self) -> Given {
        let copies = self
            .polygons
            .iter()
            .map(|polygon| polygon.iter().map(|corner| corner + self.periods[0]).collect());
        let polygons = self.polygons.iter().cloned().chain(copies).collect();
        Given {
            periods: [2.0 * self.periods[0], self.periods[1] + 2.0 * self.periods[0]],
            polygons,
            ..self.clone()
        }
    }

    fn renumbered(mut self, rng: &mut Rng) -> Given {
        rng.shuffle(&mut self.faces);
        rng.shuffle(&mut self.polygons);
        self.faces.iter_mut().for_each(|face| face.rotate_left(rng.usize(..3)));
        for polygon in &mut self.polygons {
            polygon.rotate_left(rng.usize(..3));
            let period = self.periods[rng.usize(..2)] * f64::from(rng.i32(-1..=1));
            polygon.iter_mut().for_each(|corner| *corner += period);
            if rng.bool() {
                polygon.reverse();
            }
        }
        self
    }
}

#[test]
fn neither_id_nor_verdict_depends_on_how_a_pair_is_given() {
    let mut rng = Rng::with_seed(1);
    let six_digits = |coordinate: f64| format!("{coordinate:.5e}").parse::<f64>().unwrap();
    for _ in 0..60 {
        let given = Given::seeded(&mut rng);
        let answer = given.answer();
        let spin = Rotation3::from_euler_angles(rng.f64() * 6.0, rng.f64() * 6.0, rng.f64() * 6.0);
        let (turn, scales) = (Rotation2::new(rng.f64() * 6.0), [rng.f64() * 50.0 + 0.01, rng.f64() + 0.01]);
        let turned = given.moved(|point| spin * point * scales[0], |point| turn * point * scales[1]);
        let rounded = turned.moved(|point| point.map(six_digits), |point| point.map(six_digits));
        for other in [turned, rounded, given.doubled(), given.clone().renumbered(&mut rng)] {
            assert_eq!(other.answer(), answer);
        }
        let image = given.mirrored().answer();
        let bare = |id: &str| id.trim_end_matches("_mirror").to_owned();
        assert_eq!((bare(&image.0), bare(&image.1), image.2), (bare(&answer.0), bare(&answer.1), answer.2));

        let (solid, tiling) = given.read();
        assert_eq!(catalog::solid_of_form(&solid.form()).unwrap().id, solid.id);
        if !tiling.is_regular() {
            assert_eq!(Form::of_floor_text(&tiling.form.text()).unwrap(), tiling.form);
        }
    }
}

/// The solid at one size, which knows coordinates and no shapes.
struct Body<'a> {
    solid: &'a Solid,
    tiling: &'a Tiling,
    size: f64,
}

impl Body<'_> {
    fn corners(&self, pose: &Isometry3<f64>, face: Face) -> Vec<Vec3> {
        self.solid
            .corners(face)
            .iter()
            .map(|corner| (pose * Point3::from(corner * self.size)).coords)
            .collect()
    }

    /// With the dart's face on the table, and its end on the tile's corner 0.
    fn set_down(&self, Position { tile, dart }: Position) -> Isometry3<f64> {
        let (map, tile) = (&self.solid.map, self.tiling.polygon(tile));
        let corners = self.corners(&Isometry3::identity(), map.face(dart));
        let [to, from] = [map.side(dart), map.side(map.next(dart))].map(|corner| corners[corner]);
        let frame = |along: Vec3, down: Vec3| UnitQuaternion::face_towards(&along, &down);
        let turn = frame((tile[1] - tile[0]).push(0.0), -Vec3::z())
            * frame(to - from, area_vector(&corners)).inverse();
        Isometry3::from_parts((tile[0].push(0.0) - turn * from).into(), turn)
    }

    /// The dart on the tile's side 0, if a face covers just that tile.
    fn on(&self, pose: &Isometry3<f64>, tile: Tile) -> Option<Dart> {
        let (map, tile) = (&self.solid.map, self.tiling.polygon(tile));
        map.darts().filter(|&dart| map.size(dart) == tile.len()).find(|&dart| {
            let corners = self.corners(pose, map.face(dart));
            let of_face = |corner: usize| corners[(map.side(dart) + 1 + tile.len() - corner) % tile.len()];
            (0..tile.len()).all(|corner| (of_face(corner) - tile[corner].push(0.0)).norm() < 1e-6)
        })
    }

    /// Tips it over a side of its tile, until another face is on the table.
    fn tipped(&self, pose: &Isometry3<f64>, tile: Tile, side: usize) -> Isometry3<f64> {
        let [from, to] = self.tiling.edges(tile).nth(side).unwrap().map(|end| end.push(0.0));
        let has_hinge = |corners: &Vec<Vec3>| {
            [from, to].iter().all(|end| corners.iter().any(|corner| (corner - end).norm() < 1e-6))
        };
        let faces = self.solid.map.faces().map(|face| self.corners(pose, face));
        let next =
            faces.filter(has_hinge).find(|corners| corners.iter().any(|corner| corner.z > 1e-6)).unwrap();
        let turn = UnitQuaternion::rotation_between(&area_vector(&next), &-Vec3::z()).unwrap();
        Isometry3::rotation_wrt_point(turn, from.into()) * pose
    }
}

#[test]
fn a_solid_that_is_turned_in_space_lies_and_rolls_as_its_darts_do() {
    let mut rng = Rng::with_seed(2);
    let (mut rolled, mut stopped) = (0, 0);
    for _ in 0..40 {
        let (solid, tiling) = Given::seeded(&mut rng).read();
        let graph = Rolling::new(&solid, &tiling).unwrap();
        let Some(size) = graph.pair().fit.size() else { continue };
        let body = Body { solid: &solid, tiling: &tiling, size };
        for (cell, dart) in
            tiling.map.faces().flat_map(|cell| solid.map.darts().map(move |dart| (cell, dart)))
        {
            let mut position = Position { tile: Tile { cell, ..Tile::ORIGIN }, dart };
            let mut pose = body.set_down(position);
            assert_eq!(body.on(&pose, position.tile).is_some(), graph.pair().lies(dart, cell));
            for _ in 0..if graph.pair().lies(dart, cell) { 4 } else { 0 } {
                let side = rng.usize(..tiling.map.sides(position.tile.cell));
                let (tipped, tile) =
                    (body.tipped(&pose, position.tile, side), tiling.neighbour(position.tile, side).0);
                let landed = body.on(&tipped, tile).map(|dart| Position { tile, dart });
                assert_eq!(landed, graph.pair().roll(position, side));
                match landed {
                    Some(landed) => (position, pose, rolled) = (landed, tipped, rolled + 1),
                    None => stopped += 1,
                }
            }
        }
    }
    assert!(rolled > 0 && stopped > 0);
}

#[test]
fn a_face_is_never_flipped_and_a_pair_has_its_best_size() {
    let given = disphenoid_on_its_floor([1.0, 2.0, 3.0]);
    let image = Given { vertices: given.vertices.clone(), faces: given.faces.clone(), ..given.mirrored() };
    assert_eq!([&given, &image].map(|pair| pair.answer().2), [Verdict::StablePlane, Verdict::Incompatible]);
    let (solid, tiling) = image.read();
    assert_eq!(Rolling::with_rule(&solid, &tiling, Rule::Sides).unwrap().verdict(), Verdict::StablePlane);

    // A cube is stuck on the small squares, and rolls along the rows of large ones.
    let (cube, tiling) = box_on_tartan([1.0; 3], &[1.0, 3.0, 3.0], &[1.0, 3.0]).read();
    assert_eq!((cube.id(), Rolling::new(&cube, &tiling).unwrap().size()), ("cube", Some(0.333333)));
    let (cube, tiling) = box_on_tartan([1.0; 3], &[3.0], &[1.0, 3.0]).read();
    let graph = Rolling::new(&cube, &tiling).unwrap();
    assert_eq!((graph.verdict().class(), graph.size()), (Class::Band, Some(1.0)));
}

#[test]
fn a_near_miss_is_named_and_a_chain_is_refused() {
    let graph =
        Rolling::new(&Solid::find("triakis icosahedron").unwrap(), &Tiling::find("1u09_dual").unwrap())
            .unwrap();
    assert_eq!(graph.verdict(), Verdict::Incompatible);
    // The face's base angles are 30.48°, and the tile's 30°: that is 0.0084 radians.
    assert_eq!((graph.near_miss().unwrap().distance * 1e4).round(), 84.0);

    let chain = box_on_tartan([1.0; 3], &[1.0, 1.0008, 1.0016], &[0.5]);
    let error = Form::of_polygons(chain.periods, &chain.polygons, Tolerance::default().into()).unwrap_err();
    assert!(error.to_string().contains("form a chain"), "{error}");
    let count = |tolerance| {
        Form::of_polygons(chain.periods, &chain.polygons, Tolerance::new(tolerance).unwrap().into())
            .unwrap()
            .cells()
    };
    assert_eq!([1e-4, 1e-2].map(count), [3, 1]);
}

#[test]
fn a_floor_with_a_fault_is_refused_with_its_place() {
    let square = |x: f64, y: f64| {
        [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(u, v)| Vec2::new(x + u, y + v)).to_vec()
    };
    for (second_period, polygons, cause) in [
        (Vec2::new(0.5, 1.0), vec![square(0.0, 0.0)], "lies in the middle of the side of polygon 0"),
        (Vec2::new(0.0, 1.5), vec![square(0.0, 0.0)], "from (0, 0) to (1, 0): there is a gap"),
        (Vec2::y(), vec![square(0.0, 0.0), square(2.0, 0.0)], "polygons 0 and 1 overlap"),
        (Vec2::y(), vec![square(0.0, 0.0), square(0.5, 0.5)], "at (0.5, 0.5) of polygon 1"),
        (Vec2::x(), vec![square(0.0, 0.0)], "parallel"),
    ] {
        let error = Form::of_polygons([Vec2::x(), second_period], &polygons, Tolerance::default().into())
            .unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn duals_and_boxes_have_their_names_and_are_recognised() {
    for (name, id, faces) in [
        ("d10", "pentagonal_trapezohedron", 10),
        ("d30", "rhombic_triacontahedron", 30),
        ("V3.4.3.4", "rhombic_dodecahedron", 12),
        ("snub_cube_mirror_dual", "pentagonal_icositetrahedron_mirror", 24),
        ("cube_dual", "octahedron", 8),
        ("trapezohedron_3", "cube", 6),
        ("triangular_prism_dual", "bipyramid_3", 6),
        ("triangular bipyramid", "j12", 6),
        ("antiprism_7_dual", "trapezohedron_7", 14),
        ("hexagonal bipyramid", "bipyramid_6", 12),
        ("6 × 2 × 4 box", "box_1x2x3", 6),
        ("box_17x19x23", "box_17x19x23", 6),
    ] {
        let solid = Solid::find(name).unwrap();
        assert_eq!((solid.id(), solid.map.face_count()), (id, faces));
        assert_eq!(shaped_solid(&solid.points, &solid.faces(), Tolerance::default().into()).unwrap().id, id);
        assert_eq!(Solid::find(id).unwrap().id, id);
    }
    // A brick has 4 rotations where the cube has 24.
    assert_eq!(["box_1x2x3", "cube"].map(|id| 24 / Solid::find(id).unwrap().orbit_starts().len()), [4, 24]);
    assert_eq!(catalog::catalan_solids().len(), 15);
    assert!(catalog::catalan_solids().iter().all(|solid| solid.net(Face(0)).is_ok()));

    for (name, id) in [
        ("Cairo", "1u06_dual"),
        ("[3,3,4,3,4]", "1u06_dual"),
        ("rhombille", "1u08_dual"),
        ("1u01_dual", "1u03"),
    ] {
        assert_eq!(Tiling::find(name).unwrap().id, id);
    }
    for (number, laves) in (4..).zip(catalog::laves_tilings()) {
        let (dual, uniform) = (catalog::tiling(laves), Tiling::find(&format!("1u{number:02}")).unwrap());
        assert_eq!((dual.id.clone(), dual.symmetry()), (format!("{}_dual", uniform.id), uniform.symmetry()));
    }
    assert_eq!(Tiling::find("1u04_mirror_dual").unwrap().id, "1u04_dual_mirror");
}
