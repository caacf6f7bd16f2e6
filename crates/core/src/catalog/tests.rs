use super::*;
use crate::error::ErrorKind;
use crate::solid::Solid;
use crate::tiling::{Form, Hand, Tile, Tiling};
use std::collections::HashSet;

#[test]
fn the_solids_are_distinct_and_closed_under_mirroring() {
    assert_eq!(solids().iter().map(|solid| &solid.map).collect::<HashSet<_>>().len(), 129);
    assert_eq!(
        (thesis_solids().count(), solids().iter().map(|solid| solid.map.dart_count()).sum()),
        (122, 12_730)
    );
    for solid in solids() {
        let reversed: Vec<Vec<usize>> =
            solid.faces().into_iter().map(|face| face.into_iter().rev().collect()).collect();
        let image = identify_solid(&crate::solid::Surface::glue(&reversed).unwrap().map).unwrap();
        assert_eq!(image.id, solids::mirror(solid.clone()).id);
    }
}

#[test]
fn the_labelled_tilings_are_all_enumerated() {
    let counts = |forms: &[Form]| {
        [1, 2, 3, 4].map(|k| forms.iter().filter(|form| form.vertex_types.len() == k).count())
    };
    assert_eq!(
        counts(&labelled_tilings().into_iter().map(|(_, form)| form).collect::<Vec<_>>()),
        [11, 20, 61, 39]
    );
    assert_eq!(counts(thesis_tilings()), [11, 20, 39, 0]);
}

#[test]
fn shifts_agree_with_the_geometry_and_a_mirror_image_has_its_own_id() {
    for (id, form) in enumerated(5) {
        let mirror = form.mirror();
        assert_eq!(
            tiling_id(&mirror),
            if form.hand == Hand::Achiral { id.clone() } else { format!("{id}_mirror") }
        );
        let tiling = tiling(form);
        for dart in tiling.map.darts() {
            let tile = Tile { cell: tiling.map.face(dart), shift: Default::default() };
            let side = tiling.map.side(dart);
            let (next, entry) = tiling.neighbour(tile, side);
            let corners = tiling.polygon(tile);
            let other = tiling.polygon(next);
            assert!((corners[side] - other[(entry + 1) % other.len()]).norm() < 1e-9, "{id}");
            assert!(
                tiling.shift[dart.index()].0.abs() <= 2 && tiling.shift[dart.index()].1.abs() <= 2,
                "{id}"
            );
        }
    }
}

#[test]
fn names_work_as_people_type_them() {
    for (typed, id) in [
        ("J1", "j1"),
        (" Square  Pyramid ", "j1"),
        ("j01", "j1"),
        ("Hexahedron", "cube"),
        ("small rhombicuboctahedron", "rhombicuboctahedron"),
        ("triangular dipyramid", "j12"),
        ("snub-cube mirror", "snub_cube_mirror"),
        ("cube_mirror", "cube"),
        ("prism_4", "cube"),
        ("antiprism 3", "octahedron"),
        ("Prism_6", "hexagonal_prism"),
        ("7-gonal antiprism", "antiprism_7"),
        ("prism_500", "prism_500"),
        ("heptagonal prism", "prism_7"),
        ("square prism", "cube"),
        ("triangular antiprism", "octahedron"),
        ("Nonagonal antiprism", "antiprism_9"),
        ("hendecagonal prism", "prism_11"),
        ("triskaidecagonal prism", "prism_13"),
        ("icosagonal antiprism", "antiprism_20"),
        ("triacontadigonal prism", "prism_32"),
        ("decagonal prism", "decagonal_prism"),
        ("augmented hexagonal prism", "j54"),
        ("snub cuboctahedron mirror", "snub_cube_mirror"),
        ("great rhombicosidodecahedron", "truncated_icosidodecahedron"),
        ("D20", "icosahedron"),
        ("{3,5}", "icosahedron"),
        ("{4, 3}", "cube"),
        ("t{5,3}", "truncated_dodecahedron"),
        ("rr{4,3}", "rhombicuboctahedron"),
        ("sr{4,3} mirror", "snub_cube_mirror"),
        ("(3.4)^2", "cuboctahedron"),
        ("4.4.5", "pentagonal_prism"),
    ] {
        assert_eq!(Solid::find(typed).unwrap().id, id);
    }
    for (typed, id) in [
        ("3.3.4.3.4", "1u06"),
        ("3²·4·3·4", "1u06"),
        ("3^2x4x3x4", "1u06"),
        ("4.3.4.3.3", "1u06"),
        ("3 × 12²", "1u09"),
        ("(3^6;3^3x4^2)1", "2u03"),
        ("(4.4.3.3.3; 3⁶)₂", "2u04"),
        ("07-3^6;3^3x4^2;3^2x4x3x4", "3u07"),
        ("3^6;3^2.4.3.4;3^2.4.3.4", "3u48"),
        ("Snub Square tiling", "1u06"),
        ("snub trihexagonal", "1u04"),
        ("truncated quadrille", "1u11"),
        ("4U1", "4u01"),
        ("(3.6)^2", "1u08"),
        ("(3·6)²", "1u08"),
        ("3.(3.4)^{2}", "1u06"),
        ("[3^6;3^3.4^2]_1", "2u03"),
        ("{4,4}", "1u02"),
        ("{3,6}", "1u01"),
        ("{6,3}", "1u03"),
        ("t{4,4}", "1u11"),
        ("r{6,3}", "1u08"),
        ("sr{6,3}", "1u04"),
        ("1u04_mirror", "1u04_mirror"),
        ("1u02_mirror", "1u02"),
        ("1u-fc4a3f52f6515935", "1u02"),
    ] {
        assert_eq!(Tiling::find(typed).unwrap().id, id, "{typed}");
    }
    for (id, form) in enumerated(3) {
        match Tiling::find(&full_name(&form)) {
            Ok(tiling) => assert_eq!(tiling.id, id),
            Err(error) => {
                assert!(!thesis_tilings().contains(&form) && error.cause().contains(&id), "{error}")
            }
        }
    }
}

#[test]
fn an_unknown_or_ambiguous_name_lists_candidates() {
    let solid = |text| Solid::find(text).unwrap_err().to_string();
    let tiling = |text| Tiling::find(text).unwrap_err().to_string();
    assert!(solid("cubbe").contains("candidates: cube;"));
    assert!(solid("birotunda").contains("j34 (pentagonal orthobirotunda)"));
    assert!(solid("prism_501").contains("3 to 500"));
    assert!(tiling("3^6;3^4.6").contains("2u01 = (3^6;3^4.6)_1, 2u02 = (3^6;3^4.6)_2"));
    assert!(solid("j1.5").contains("no solid's id") && solid("prism_1.5").contains("no solid's id"));
    assert!(solid("1u02").contains("names a tiling") && tiling("J1").contains("j1 is a solid"));
    assert!(tiling("5.5.10").contains("no tiling of the plane has a vertex 5^2.10"));
    assert!(tiling("3^6;4^4").contains("none has just these orbits"));
    for dual in ["[3,3,4,3,4]", "[3^2.4.3.4]", "V3.3.4.3.4", "V(3².4.3.4)"] {
        assert_eq!(Tiling::find(dual).unwrap().id, "1u06_dual");
    }
    assert!(
        solid("j1_dual").contains("no uniform solid") && tiling("2u01_dual").contains("no uniform tiling")
    );
    assert!(solid("d14").contains("is not one of the dice"));
    assert!(tiling("{4,3}").contains("cube is a solid") && solid("{4,4}").contains("names a tiling"));
    for number in ["d14", "{7,3}", "43", "j93"] {
        assert!(!solid(number).contains("candidates") && !tiling(number).contains("candidates"), "{number}");
    }
    assert!(tiling("15u-0123456789abcdef").contains("--from"));
}

#[test]
fn a_path_is_never_taken_for_a_name() {
    for path in ["./cube", "j/1", "Cargo.toml", "src"] {
        for error in [Solid::find(path).unwrap_err(), Tiling::find(path).unwrap_err()] {
            assert_eq!(error.kind(), ErrorKind::Unsupported, "{path}");
            assert!(error.cause().contains("Finder"), "{error}");
        }
    }
}
