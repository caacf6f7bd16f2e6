use super::*;
use crate::error::ErrorKind;
use crate::formats::dsymbol;
use crate::tiling::{Form, Hand, Tile};
use std::collections::{BTreeSet, HashSet};

#[test]
fn the_embedded_data_is_what_the_constructions_and_the_enumerator_give() {
    let mut stored = BTreeSet::new();
    for (name, folder) in [("solids", &embedded::SOLIDS), ("tilings", &embedded::TILINGS)] {
        for file in folder.files() {
            let text = file.contents_utf8().unwrap().replace('\r', "");
            stored.insert((format!("{name}/{}", file.path().display()), text));
        }
    }
    assert!(stored == generate_data().unwrap().into_iter().collect(), "run `make data`");
}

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

/// Ids are stored in users' files. If this fails, mend the code and not the test.
#[test]
fn ids_and_numberings_never_change() {
    let all = enumerated(6);
    let ids: String = all.iter().map(|(id, form)| format!("{id}{}", form.symbol)).collect();
    let periods: String = all.into_iter().map(|(_, form)| native::write_tiling(&tiling(form))).collect();
    assert_eq!(
        [&ids, &periods].map(|text| format!("{:016x}", crate::map::digest(text))),
        ["bfcfc59fb021cf55", "8d7389d59e499b7d"]
    );
    assert_eq!(digest(), "a9023ef09bb84c59");
}

#[test]
fn shifts_agree_with_the_geometry_and_a_mirror_image_has_its_own_id() {
    for (id, form) in enumerated(5) {
        let mirror = form.mirror();
        assert_eq!(
            tiling_id(&mirror),
            if form.hand == Hand::Achiral { id.clone() } else { format!("{id}_mirror") }
        );
        assert_eq!(Form::new(&dsymbol::read(&mirror.symbol.to_string()).unwrap()), mirror);
        let tiling = tiling(form);
        for dart in tiling.map.darts() {
            let tile = Tile { cell: tiling.map.face(dart), shift: Default::default() };
            let side = tiling.map.side(dart);
            let (next, entry) = tiling.neighbour(tile, side);
            let own = tiling.corners(tile);
            let other = tiling.corners(next);
            assert!((own[side] - other[(entry + 1) % other.len()]).norm() < 1e-9, "{id}");
            assert!(
                tiling.shift[dart.index()].0.abs() <= 2 && tiling.shift[dart.index()].1.abs() <= 2,
                "{id}"
            );
        }
    }
}

#[test]
fn names_work_as_people_type_them() {
    let finder = Finder::default();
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
        assert_eq!(finder.solid(typed).unwrap().id, id);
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
        assert_eq!(finder.tiling(typed).unwrap().id, id, "{typed}");
    }
    for (id, form) in enumerated(3) {
        match finder.tiling(&full_name(&form)) {
            Ok(tiling) => assert_eq!(tiling.id, id),
            Err(error) => {
                assert!(!thesis_tilings().contains(&form) && error.cause().contains(&id), "{error}")
            }
        }
    }
}

#[test]
fn commas_inside_brackets_do_not_split_a_list() {
    let found = Finder::default().tilings(&["(3,3,4,3,4),1u01, t{4, 4}".into()]).unwrap();
    let ids: Vec<String> = found.entries.iter().map(|(_, form)| tiling_id(form)).collect();
    assert_eq!(ids, ["1u06", "1u01", "1u11"]);
}

#[test]
fn an_unknown_or_ambiguous_name_lists_candidates() {
    let finder = Finder::default();
    let solid = |text| finder.solid(text).unwrap_err().to_string();
    let tiling = |text| finder.tiling(text).unwrap_err().to_string();
    assert!(solid("cubbe").contains("candidates: cube;"));
    assert!(solid("birotunda").contains("j34 (pentagonal orthobirotunda)"));
    assert!(solid("prism_501").contains("3 to 500"));
    assert!(tiling("3^6;3^4.6").contains("2u01 = (3^6;3^4.6)_1, 2u02 = (3^6;3^4.6)_2"));
    assert!(solid("j1.5").contains("no solid's id") && solid("prism_1.5").contains("no solid's id"));
    assert!(solid("1u02").contains("names a tiling") && tiling("J1").contains("j1 is a solid"));
    assert!(tiling("5.5.10").contains("no tiling of the plane has a vertex 5^2.10"));
    assert!(tiling("3^6;4^4").contains("none has just these orbits"));
    for dual in ["[3,3,4,3,4]", "[3^2.4.3.4]", "V3.3.4.3.4", "V(3².4.3.4)"] {
        assert!(tiling(dual).contains("names the dual of 3^2.4.3.4"), "{dual}");
    }
    assert!(solid("V3.4.3.4").contains("names the dual of 3.4.3.4"));
    assert!(solid("d10").contains("d4, d6, d8, d12 and d20"));
    assert!(tiling("{4,3}").contains("cube is a solid") && solid("{4,4}").contains("names a tiling"));
    for number in ["d10", "{7,3}", "43", "j93"] {
        assert!(!solid(number).contains("candidates") && !tiling(number).contains("candidates"), "{number}");
    }
    assert!(tiling("15u-0123456789abcdef").contains("--from"));
}

#[test]
fn each_kind_of_bad_name_has_its_kind_of_error() {
    let mut finder = Finder::default();
    for (text, kind) in [
        ("cubbe", ErrorKind::UnknownName),
        ("1u02", ErrorKind::Mistaken),
        ("all", ErrorKind::Ambiguous),
        ("prism_2", ErrorKind::OutOfRange),
        ("prism_501", ErrorKind::TooLarge),
        ("absent/cube.off", ErrorKind::Io(std::io::ErrorKind::NotFound)),
    ] {
        assert_eq!(finder.solid(text).unwrap_err().kind(), kind, "{text}");
    }
    struct Stored(&'static str, &'static str);
    impl super::StoredForms for Stored {
        fn form(&self, id: &str) -> crate::error::Result<Option<crate::tiling::Form>> {
            (id == self.0).then(|| super::stored_form(id, self.1)).transpose()
        }
    }
    finder.stored.push(Box::new(Stored("1u01", "<1.1:1:1,1,1:4,4>")));
    finder.stored.push(Box::new(Stored("1u02", "<1.1:1:1,1")));
    for (text, kind) in [
        ("5.5.10", ErrorKind::UnknownName),
        ("cube", ErrorKind::Mistaken),
        ("3^6;3^4.6", ErrorKind::Ambiguous),
        ("1u01", ErrorKind::Damaged),
        ("1u02", ErrorKind::Damaged),
    ] {
        assert_eq!(finder.tiling(text).unwrap_err().kind(), kind, "{text}");
    }
}

#[test]
fn a_folder_gives_its_files_in_order_without_their_companions() {
    // Its own name begins with a dot, which hides only what is inside a folder.
    let folder = tempfile::Builder::new().prefix(".models").tempdir().unwrap();
    let write = |name: &str, text: &str| {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    };
    for (name, id) in [("z.off", "j3"), ("deep/er/png", "j2"), ("a.png.off", "j1")] {
        write(name, &off::write(&Finder::default().solid(id).unwrap()));
    }
    for name in
        ["a.MTL", "deep/skin.jpg", "README.md", ".git/config", "Thumbs.db", "__MACOSX/z.off", "notes.txt"]
    {
        write(name, "no solid");
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink(folder.path(), folder.path().join("deep/loop")).unwrap();

    let found = Finder::default().solids(&[folder.path().display().to_string()]).unwrap();
    let ids: Vec<&str> = found.entries.iter().map(|(_, solid)| solid.id.as_str()).collect();
    assert_eq!(ids, ["j1", "j2", "j3"]);
    let refused: Vec<_> = found.refused.iter().map(|error| error.file().unwrap()).collect();
    assert_eq!(refused, [folder.path().join("notes.txt")]);
}
