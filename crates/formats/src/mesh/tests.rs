use super::*;
use crate::Finder;
use rollatlas_core::catalog;
use rollatlas_core::solid::Solid;

fn solid(id: &str) -> Solid {
    Finder::default().solid(id).unwrap()
}

fn mesh(id: &str) -> Mesh {
    let solid = solid(id);
    Mesh { vertices: solid.points.iter().map(|&vertex| vertex.into()).collect(), faces: solid.faces() }
}

/// The solid's id, or the refusal.
fn answer(mesh: Mesh) -> String {
    answer_within(mesh, Tolerance::default())
}

fn answer_within(mesh: Mesh, tolerance: Tolerance) -> String {
    mesh.into_solid(tolerance).map_or_else(|error| error.to_string(), |solid| solid.id().into())
}

fn assert_refused(mesh: Mesh, cause: &str) {
    let answer = answer(mesh);
    assert!(answer.contains(cause), "{answer}");
}

/// A fan from the centre of each face, with each side cut at places that its other face does not share.
fn cut_up(solid: &Solid, noise: f64, rng: &mut fastrand::Rng) -> Mesh {
    let mut mesh = Mesh::default();
    for corners in solid.map.faces().map(|face| solid.corners(face)) {
        let centre = rollatlas_core::solid::centroid(&corners);
        for (a, b) in edges(&corners) {
            let cuts = [0.1, 0.5].map(|from| {
                a.lerp(&b, from + 0.4 * rng.f64()) + Vec3::from_fn(|_, _| noise * (rng.f64() - 0.5))
            });
            for piece in [a, cuts[0], cuts[1], b].windows(2) {
                mesh.faces.push((mesh.vertices.len()..).take(3).collect());
                mesh.vertices.extend([centre, piece[0], piece[1]].map(<[f64; 3]>::from));
            }
        }
    }
    mesh
}

#[test]
fn every_solid_is_known_by_its_vertices_alone_and_with_vertices_in_mid_edge() {
    let mut rng = fastrand::Rng::with_seed(1);
    let large = ["prism_40", "prism_500", "antiprism_500"].map(solid);
    for solid in catalog::solids().iter().chain(&large) {
        let noise = if solid.id().ends_with("500") { 1e-5 } else { 0.003 };
        let cut = cut_up(solid, noise, &mut rng);
        assert_eq!(answer(Mesh { faces: Vec::new(), ..mesh(solid.id()) }), solid.id());
        assert_eq!(answer_within(cut, Tolerance::new(noise * 1.5).unwrap()), solid.id());
    }
}

#[test]
fn a_star_on_the_vertices_of_a_solid_is_refused() {
    let mut star = mesh("icosahedron");
    let is_diagonal = |(a, b): (usize, usize)| {
        (1.6..1.7).contains(&(Vec3::from(star.vertices[a]) - Vec3::from(star.vertices[b])).norm())
    };
    let triples = (0..12).flat_map(|a| (0..a).flat_map(move |b| (0..b).map(move |c| vec![a, b, c])));
    star.faces = triples.filter(|triple| edges(triple).all(is_diagonal)).collect();
    assert_eq!(star.faces.len(), 20);
    assert_refused(star, "face 0 runs inside the hull");
}

#[test]
fn a_roof_or_a_dent_counts_once_it_passes_the_tolerance() {
    let roofed = |height: f64| {
        let mut cube = mesh("cube");
        let floor = cube.faces.remove(0);
        cube.vertices.push([0.0, 0.0, -0.5 - height]);
        cube.faces.extend(edges(&floor).map(|(a, b)| vec![a, b, 8]));
        cube
    };
    assert_eq!(answer(roofed(0.0009)), "cube");
    assert_eq!(answer(roofed(-0.0009)), "cube");
    assert_eq!(answer_within(roofed(0.009), "0.5%".parse().unwrap()), "cube");
    for height in [0.003, 0.01, 0.07] {
        assert_eq!(roofed(height).into_solid(Tolerance::default()).unwrap().map.face_count(), 9);
    }
    assert_refused(roofed(-0.02), "runs inside the hull");
    assert_refused(Mesh { faces: Vec::new(), ..roofed(-0.02) }, "vertex 8 lies inside");
}

#[test]
fn each_face_is_covered_once() {
    let floored = |pieces: &[&[usize]]| {
        let mut cube = mesh("cube");
        let floor = cube.faces.remove(0);
        cube.faces.extend(pieces.iter().map(|piece| piece.iter().map(|&corner| floor[corner]).collect()));
        cube
    };
    assert_eq!(answer(floored(&[&[0, 1, 2, 3], &[3, 2, 1, 0]])), "cube");
    assert_eq!(answer(floored(&[&[0, 1, 2], &[0, 3, 2]])), "cube");
    assert_refused(floored(&[&[0, 1, 2]]), "open");
    assert_refused(floored(&[&[0, 1, 2], &[0, 1, 3]]), "open");
    assert_refused(floored(&[&[0, 2, 1, 3]]), "open");
    assert_refused(floored(&[&[0, 1, 2, 3], &[0, 1, 2]]), "overlap");
}

#[test]
fn what_spans_no_solid_is_refused() {
    let flat = vec![[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 1.0, 0.0]];
    assert_refused(Mesh { vertices: flat, faces: Vec::new() }, "one plane");
    assert_refused(Mesh { faces: vec![vec![0, 1]], ..mesh("cube") }, "edges but no faces");
}

#[test]
fn a_sphere_is_refused_as_curved() {
    let mut rng = fastrand::Rng::with_seed(2);
    let point = |_| Vec3::from_fn(|_, _| rng.f64() - 0.5).normalize().into();
    assert_refused(Mesh { vertices: (0..3000).map(point).collect(), faces: Vec::new() }, "curved");
}

#[test]
fn a_prism_whose_corners_stick_out_less_than_its_rounding_is_read_from_its_faces() {
    for id in ["prism_300", "antiprism_300"] {
        let solid = crate::Finder::default().solid(id).unwrap();
        let turn = nalgebra::Rotation3::from_euler_angles(0.3, 0.7, 1.1);
        let rounded = |vertex: &Vec3| (turn * vertex * 4.0).map(|x| (x * 100.0).round() / 100.0).into();
        let mesh = Mesh { vertices: solid.points.iter().map(rounded).collect(), faces: solid.faces() };
        assert_eq!(answer(mesh), id);
    }
}

#[test]
fn an_irregular_solid_is_known_with_vertices_in_mid_edge_and_must_be_covered_once() {
    let mut rng = fastrand::Rng::with_seed(3);
    for solid in catalog::catalan_solids().iter().chain(&["box_1x2x3", "d10"].map(solid)) {
        assert_eq!(answer(cut_up(solid, 1e-4, &mut rng)), solid.id());
        assert_eq!(answer(Mesh { faces: Vec::new(), ..mesh(solid.id()) }), solid.id());
        let mut open = mesh(solid.id());
        open.faces.pop();
        assert_refused(open, "open");
        let mut dented = mesh(solid.id());
        let lid = dented.faces.remove(0);
        dented.faces.extend(edges(&lid).map(|(a, b)| vec![a, b, solid.points.len()]));
        dented.vertices.push(rollatlas_core::solid::centroid(&solid.points).into());
        assert_refused(dented, "runs inside the hull");
    }
}

#[test]
fn a_slender_cylinder_is_the_prism_that_its_file_gives() {
    // Its axis is x.
    let mut cylinder = mesh("prism_200");
    cylinder.vertices.iter_mut().for_each(|vertex| vertex[0] *= 100.0);
    assert_eq!(cylinder.into_solid(Tolerance::default()).unwrap().map.face_count(), 202);
}

#[test]
fn a_die_with_rounded_edges_is_told_the_name_of_the_ideal_one() {
    let mut rng = fastrand::Rng::with_seed(5);
    for name in ["d6", "d20"] {
        let ideal = solid(name);
        let normals = ideal.map.faces().map(|face| rollatlas_core::solid::area_vector(&ideal.corners(face)));
        let random = (0..3000).map(|_| Vec3::from_fn(|_, _| rng.f64() - 0.5));
        let ball: Vec<Vec3> = normals.chain(random).map(|direction| 0.2 * direction.normalize()).collect();
        let vertices: Vec<Vec3> =
            ideal.points.iter().flat_map(|corner| ball.iter().map(move |spoke| corner + spoke)).collect();
        let hull = hull::of(
            &vertices.iter().map(|vertex| vertex / 2.0).collect::<Vec<_>>(),
            &Vec::from_iter(0..vertices.len()),
        );
        let faces = hull.unwrap().into_iter().map(|((a, b), c)| vec![a, b, c]).collect();
        let rounded = Mesh { vertices: vertices.into_iter().map(Into::into).collect(), faces };
        assert_refused(
            rounded,
            &format!("rounded edges, which cannot be rolled edge over edge; the name {name} gives"),
        );
    }
}
