use super::*;
use crate::Finder;
use rollatlas_core::catalog;
use rollatlas_core::error::ErrorKind;
use rollatlas_core::solid::{Solid, Vec3, centroid};
use rollatlas_core::tiling::Tiling;

pub(super) fn solid_id(bytes: impl AsRef<[u8]>) -> Result<String> {
    Ok(parse_solids(bytes.as_ref(), Tolerance::default())?.remove(0).value?.id().into())
}

pub(super) fn tiling_id(text: impl AsRef<[u8]>) -> Result<String> {
    Ok(catalog::tiling_id(&parse_tilings(text.as_ref(), Tolerance::default())?.remove(0).value?.into_form()?))
}

pub(super) fn solid(id: &str) -> Solid {
    Finder::default().solid(id).unwrap()
}

/// Each face as a fan from a corner or from its centre, with its own vertices, wound at random.
pub(super) fn triangles(solid: &Solid, noise: f64, rng: &mut fastrand::Rng) -> Vec<[Vec3; 3]> {
    let mut shaken = solid.clone();
    for vertex in &mut shaken.points {
        *vertex += Vec3::from_fn(|_, _| noise * (rng.f64() - 0.5));
    }
    let mut triangles = Vec::new();
    for corners in solid.map.faces().map(|face| shaken.corners(face)) {
        let apex = if rng.bool() { centroid(&corners) } else { corners[0] };
        for (&a, &b) in
            corners.iter().zip(corners.iter().cycle().skip(1)).filter(|&(&a, &b)| a != apex && b != apex)
        {
            triangles.push(
                if rng.bool() { [apex, a, b] } else { [apex, b, a] }
                    .map(|point| point * 25.4 + Vec3::repeat(100.0)),
            );
        }
    }
    triangles
}

pub(super) fn binary_stl(triangles: &[[Vec3; 3]]) -> Vec<u8> {
    let mut bytes =
        [format!("{:80}", "solid, yet binary").as_bytes(), &(triangles.len() as u32).to_le_bytes()].concat();
    for triangle in triangles {
        let floats =
            [0.0; 3].into_iter().chain(triangle.iter().flat_map(|point| [point.x, point.y, point.z]));
        bytes.extend(floats.flat_map(|x| (x as f32).to_le_bytes()).chain([0, 0]));
    }
    bytes
}

fn text_stl(triangles: &[[Vec3; 3]]) -> String {
    let facet = |t: &[Vec3; 3]| {
        format!(
            "FACET NORMAL 0 0 0\nOUTER LOOP\n{}ENDLOOP\nENDFACET\n",
            t.map(|p| format!("VERTEX {:e} {} {}\n", p.x, p.y, p.z)).concat()
        )
    };
    format!("SOLID vertex\n{}ENDSOLID vertex\n", triangles.iter().map(facet).collect::<String>())
}

#[test]
fn every_solid_reads_back_from_its_exports_and_from_a_noisy_soup_of_triangles() {
    let mut rng = fastrand::Rng::with_seed(5);
    let extra = ["prism_7", "antiprism_9", "prism_100"].map(solid);
    for solid in catalog::solids().iter().chain(&extra) {
        let soup = triangles(solid, if solid.id() == "prism_100" { 0.0 } else { 0.003 }, &mut rng);
        let faces_only = format!("{{\"faces\": {:?}}}", solid.faces());
        for bytes in [binary_stl(&soup), text_stl(&soup).into()] {
            let read =
                super::parse_solids(&bytes, "0.5%".parse().unwrap()).and_then(|mut all| all.remove(0).value);
            assert_eq!(read.unwrap().id(), solid.id());
        }
        let soup = triangles(solid, 0.0, &mut rng);
        for bytes in
            [off::write(solid).into(), obj::write(solid).into(), faces_only.into(), binary_stl(&soup)]
        {
            assert_eq!(
                solid_id(&bytes as &Vec<u8>).map_err(|error| error.to_string()),
                Ok(solid.id().to_string()),
                "{}",
                solid.id()
            );
        }
    }
}

#[test]
fn hand_comes_from_the_geometry_and_else_from_the_faces() {
    let mut snub = solid("snub_cube");
    let dictionary: String = snub
        .map
        .faces()
        .map(|face| {
            let neighbours: Vec<u32> = snub.map.darts_of(face).map(|dart| snub.map.across(dart).0).collect();
            format!("{}: {neighbours:?},\n", face.0)
        })
        .collect();
    assert_eq!(solid_id(format!("nets['x'] = {{{dictionary}}}")).unwrap(), "snub_cube_mirror");
    for vertex in &mut snub.points {
        vertex.x = -vertex.x;
    }
    assert_eq!(solid_id(off::write(&snub)).unwrap(), "snub_cube_mirror");
}

/// A file of the tiling with `times` periods in one, its cells shuffled and their sides turned.
fn disguised(tiling: &Tiling, times: i32, rng: &mut fastrand::Rng) -> String {
    let map = &tiling.map;
    let count = tiling.map.face_count();
    let mut order: Vec<usize> = (0..count * times as usize).collect();
    rng.shuffle(&mut order);
    let turns: Vec<usize> = order.iter().map(|_| rng.usize(..3)).collect();
    let mut cells = vec![Vec::new(); order.len()];
    for (copy, cell) in (0..times).flat_map(|copy| map.faces().map(move |cell| (copy, cell))) {
        let copied = copy as usize * count + cell.index();
        for dart in (0..map.sides(cell)).map(|side| map.turn(map.dart(cell, side), turns[copied])) {
            let x = copy + tiling.shift[dart.index()].0;
            let y = tiling.shift[dart.index()].1;
            let other = x.rem_euclid(times) as usize * count + map.across(dart).index();
            let side = map.side(map.turn_back(map.twin(dart), turns[other]));
            cells[order[copied]].push([order[other] as i32, side as i32, y, x.div_euclid(times)]);
        }
    }
    format!("{{\"cells\": {cells:?}}}")
}

#[test]
fn a_tiling_keeps_its_id_in_every_format_numbering_period_and_hand() {
    let mut rng = fastrand::Rng::with_seed(6);
    for tiling in
        catalog::enumerated(4).into_iter().flat_map(|(_, form)| [form.mirror(), form]).map(catalog::tiling)
    {
        for text in
            [native::write_tiling(&tiling), tes::write(&tiling), disguised(&tiling, rng.i32(1..4), &mut rng)]
        {
            assert_eq!(tiling_id(text).unwrap(), tiling.id());
        }
    }
}

const TETRAHEDRON: &str = "1 1 1\n1 -1 -1\n-1 1 -1\n-1 -1 1\n3 0 1 2\n3 0 1 3\n3 0 2 3\n3 1 2 3\n";
const VRML: &str = "#VRML V2.0 utf8\nShape { geometry IndexedFaceSet { coordIndex [0,1,2,-1, 0,1,3,-1, 0,2,3,-1, 1,2,3]\n\
                    texCoord TextureCoordinate { point [0 0] } coord Coordinate { point [1 1 1, 1 -1 -1, -1 1 -1, -1 -1 1] } } }";

fn solid_samples() -> Vec<String> {
    vec![
        format!("OFF\n4 4 6\n{TETRAHEDRON}"),
        format!("\u{FEFF}# made by hand\r\n\r\ncoff\t4 4 0 # counts\r\n{}", TETRAHEDRON.replace('\n', " 0.5 0.5 0.5\r\n")),
        format!("OFF4 5 0\r{}2 0 1\r", TETRAHEDRON.replace('\n', "\r")),
        format!("4 4\n{TETRAHEDRON}"),
        "o t\nv 1 1 1\nv 1 -1 -1\nV -1 1 -1\nv -1 -1 1\nvn 0 0 1\nf 1//1 2//1 3//1\nf 1/1 2/1 \\\n4/1\nf -4 -2 -1\nF 2 3 4 // last".into(),
        format!("{{ LIST {{define t appearance {{ material {{ kd 1 }} }} =OFF 4 4 6\n{}}}}}", TETRAHEDRON.trim_end()),
        "NOFF 4\n4\n6 1 1 1 0 0 0 1 -1\n-1 0 0 0 -1 1 -1 0 0 0 -1 -1 1 0 0 0 3 0\n1 2 255 0 0\n3 0 1 3 7\n3\n0 2 3\n3 1 2 3".into(),
        "o IndexedFaceSet\nv 1,1,1\nv 1,-1,-1\nv -1,1,-1\nv -1,-1,1".into(),
        "solid = {name: 'IndexedFaceSet', vertices: [[1,1,1], [1,-1,-1], [-1,1,-1], [-1,-1,1]]}".into(),
        VRML.into(),
        VRML.replace("-1, 0,1,3", "-0x1, 0,1,+0x3"),
        VRML.replace("Shape", "DEF All Group { children [ Script { field SFNode own USE All } Shape") + " ] }",
        "/* { */ {Vertices: [[1,1,1], [1,-1,-1], [-1,1,-1], [-1,-1,1e0],], 'FACES': [[0,1,2],[0,1,3],[0,2,3],[1,2,3],], // end\n}".into(),
        "import x\nnets = {}\nnets['a'] = \\\n{0: [1, 2, 3], 1: [0, 3, 2], 2: [0, 1, 3], 3: [0, 2, 1]}  # it's small".into(),
    ]
}

const TILING_SAMPLES: [(&str, &str); 9] = [
    ("{\"cells\": [[[0,2,0,-1], [0,3,1,0], [0,0,0,1], [0,1,-1,0],],],}", "1u02"),
    ("t['half-turns'] = {0: [(0, 0), (0, 1), (0, 2)]}", "1u01"),
    ("{7: [(7, 1), (9, 0), (7, -1), (7, 2)], 9: [(7, 0), (9, 1), (9, 2)]}", "2u12"),
    (
        "## kagome\nE2.\nangleunit(deg)\nlet(n=6)\nunittile(180-360/n,*6)\ntile(1,60,1,60,1,60)\nrepeat(1,3)\nconway(\"[0 0@1]\")",
        "1u08",
    ),
    ("e2. unittile(regangle(1,4),regangle(1,4),*2) c(0,0,0,0,1) c(0,1,0,1,0)", "1u02"),
    ("# a symbol\n<1.1:1 2:1,1,1:\n6,3>", "1u03"),
    ("<2.1:3:1 2 3,1 3,2 3:4 8,3>", "1u11"),
    ("X={'a': {T1: [1,0,0,0], T2: [0,0,1,0], Seed: [[5,0,0,0],],},}", "1u01"),
    ("[{\"T1\": [1,0,0,0], \"T2\": [0,0,1,1], \"Seed\": [[0,0,0,0],[0,0,0,1]]}]", "1u05"),
];

#[test]
fn files_are_read_as_people_save_and_type_them() {
    let utf16 = |text: &str| {
        [0xFF, 0xFE].into_iter().chain(text.encode_utf16().flat_map(u16::to_le_bytes)).collect::<Vec<u8>>()
    };
    for text in solid_samples() {
        assert_eq!([solid_id(&text).unwrap(), solid_id(utf16(&text)).unwrap()], ["tetrahedron"; 2], "{text}");
    }
    for (text, id) in TILING_SAMPLES {
        assert_eq!(tiling_id(text).map_err(|error| error.to_string()), Ok(id.into()), "{text}");
        assert_eq!(tiling_id(utf16(&text.replace('\n', "\r\n\r\n"))).unwrap(), id);
    }
}

#[test]
fn bad_solids_are_refused_with_place_and_cause() {
    let off = |from: &str, to: &str| format!("OFF\n4 4 6\n{TETRAHEDRON}").replacen(from, to, 1);
    let changed = |id: &str, change: fn(&mut Solid)| {
        let mut solid = solid(id);
        change(&mut solid);
        off::write(&solid)
    };
    let dented = changed("icosahedron", |solid| solid.points[0] *= 2.0 / 5f64.sqrt() - 1.0);
    let sheared = changed("cube", |solid| {
        for vertex in &mut solid.points {
            vertex.x += 0.6 * vertex.z;
            vertex.z *= 0.8;
        }
    });
    for irregular in [sheared, off("1 1 1", "1.2 1 1")] {
        assert!(solid_id(irregular).unwrap().starts_with("solid_"));
    }
    for (text, cause) in [
        (off("4 4 6", "4 3 6"), "line 10: there are more faces than the 3"),
        (off("4 4 6", "4 0 6"), "line 7: there are more faces than the 0"),
        (off("3 1 2 3", "1 1"), "the surface is open: polygons do not fill the face through vertices"),
        (off("1 1 1", "1,0 1,0 1,0"), "line 3: \"1,0\" has a decimal comma"),
        ("v 0 -0,5 1".into(), "line 1: \"-0,5\" has a decimal comma"),
        ("solid\nfacet\nvertex 1,5e+00 0 0".into(), "line 3: \"1,5e+00\" has a decimal comma"),
        (off("OFF", "4OFF"), "line 1: \"4OFF\" is not supported"),
        (off("OFF", "nOFF 3"), "line 1: \"nOFF\" is not supported"),
        (
            off("OFF", "{ INST transform { 1 0 0 0 0 1 0 0 0 0 2 0 0 0 0 1 } geom { OFF"),
            "\"INST\" is not supported",
        ),
        (format!("LIST {{ {0} }} {{ {0} }}", off("", "")), "a second solid"),
        (format!("LIST {{ {} }} {{ < more.off }}", off("", "")), "\"<\" follows the last face"),
        ("Faces:\n{ 0, 1, 2 }\n{ 0, 2, 3 }".into(), "not recognised"),
        ("{\"vertices\": [[0,0,0]], \"loops\": [[0,0,0]]}".into(), "the key \"loops\" is not understood"),
        ("v 0 0 0\nface 1 2 3".into(), "line 2: \"face\" may change the solid"),
        ("v 0 0 0 f 1 2 3".into(), "line 1: \"f\" is not a number"),
        ("v 0 0 0\nf 1 2 x \\".into(), "line 2: \"x\" names no vertex"),
        (off("4 4 6", "4000000000000 4 6"), "line 2: the header promises 4000000000000 vertices"),
        (off("1 1 1", "1 nan 1"), "line 3: \"nan\" is not a finite number"),
        (off("1 1 1", "1 1"), "line 3: a vertex needs three coordinates"),
        (off("3 1 2 3", "3 1 2 9"), "face 3 uses vertex 9"),
        (off("3 1 2 3", "4 1 2 3"), "line 10: the face promises 4 vertices"),
        (dented, "runs inside the hull of the vertices"),
        (VRML.replace("1,2,3]", "1,2,4]"), "line 2: there is no point 4"),
        ("v 0 0 0\nf 0 1 2".into(), "line 2: \"0\" names no vertex"),
        ("{\"faces\": [[0,1,2],[0,1,3],[0,2,3],[1,2,3]]}".into(), "face 1 runs from vertex 0 to 1"),
        (
            "{\"faces\": [[0,1,2]], \"vertices\": [[0,0,Infinity]]}".into(),
            "vertex 0: \"Infinity\" is not a finite number",
        ),
        ("{\n\"faces\": [[0,1 2]]}".into(), "line 2"),
        ("{0: [1,2,3], 1: [0,3,2], 2: [0,1,3], 3: [0,2,7]}".into(), "face 1 has an unpaired side"),
        ("{0: [1,2,3], 1: [0,2,3], 2: [0,1,3], 3: [0,2,1]}".into(), "no convex solid with regular faces"),
        ("{0: __import__('os').system('true')}".into(), "line 1"),
        (off("", "").repeat(2), "line 11: a second solid"),
        (TILING_SAMPLES[0].0.into(), "this is a tiling"),
        (TILING_SAMPLES[3].0.into(), "this is a tiling"),
        (TILING_SAMPLES[6].0.into(), "this is a tiling"),
        ("\n# nothing\n".into(), "empty"),
        ("hello".into(), "not recognised"),
    ] {
        let error = solid_id(&text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}\ngave {error}");
    }
    let soup = triangles(&solid("cube"), 0.0, &mut fastrand::Rng::with_seed(1));
    assert_eq!(solid_id(text_stl(&soup).replace("END", "END ")).unwrap(), "cube");
    let mut cut = binary_stl(&soup);
    cut.extend([1; 50]);
    assert!(solid_id(&cut).unwrap_err().to_string().contains(&format!("but {} follow", soup.len() + 1)));
    cut.truncate(300);
    assert!(solid_id(cut).unwrap_err().to_string().contains("where there is room for 4"));
}

#[test]
fn bad_tilings_are_refused_with_place_and_cause() {
    let square = |from: &str, to: &str| {
        "{\"cells\": [[[0,2,0,-1], [0,3,1,0], [0,0,0,1], [0,1,-1,0]]]}".replace(from, to)
    };
    for (text, cause) in [
        (square("[0,3,1,0]", "[0,0,1,0]"), "side 1 of cell 0 is unpaired"),
        (
            square("[0,3,1,0]", "[1,3,1,0]"),
            "cell 0, side 1: it leads to side 3 of cell 1, which does not exist",
        ),
        (square("[0,3,1,0]", "[0,3,2,0]"), "side 1 of cell 0 has the shift (2,0)"),
        (square("1,0]", "2,0]"), "the shifts contradict the geometry"),
        (
            "{\"cells\": [[[0,3,1,0],[0,4,0,1],[0,5,1,1],[0,0,-1,0],[0,1,0,-1],[0,2,-1,-1]]]}".into(),
            "round corner 0 of cell 0 they add up",
        ),
        (
            "{\"cells\": [[[0,1,0,0],[0,0,0,0],[0,3,0,0],[0,2,0,0]]]}".into(),
            "the angles at corner 0 of cell 0 sum to 180.0°",
        ),
        ("{0: [(0,0), (0,1), (0,2)], 1: [(1,0), (1,1), (1,2)]}".into(), "not connected"),
        ("{0: [(0,0), (0,1), (0,2), (0,3), (0,4)]}".into(), "sum to 540.0°"),
        ("{0: [(0,0), (1,1), (0,2)]}".into(), "cell 0 has an unpaired side"),
        (solid_samples().remove(0), "this is a solid"),
        ("h2.\nunittile(1,1,1)".into(), "line 1: the tiling is hyperbolic"),
        ("e2.\nangleunit(deg)\nunittile(60,120,120,60)".into(), "line 3: tile 0 does not close"),
        ("e2. angleunit(deg) unittile(60,60,60) conway(\"(0 3)\")".into(), "no side 3 of tile 0"),
        ("e2. unittile(1/0,1,1)".into(), "not a finite number"),
        (format!("e2. let(a={}1{})", "(".repeat(9999), ")".repeat(9999)), "nested"),
        ("<1.1:1:1,1,1:7,3>".into(), "hyperbolic"),
        ("<1.1:99999999999:1,1,1:4,4>".into(), "more than it lists"),
        ("<1.1:2:2,2,3:4,4>".into(), "s2 pairs chamber 1 with 3"),
        ("{T1: [1,0,0,0], T2: [2,0,0,0], Seed: [[0,0,0,0]]}".into(), "singular"),
        ("{T1: [1,0,0,0], T2: [0,1,0,0], Seed: [[0,0,0,0]]}".into(), "singular"),
        (
            "{T1: [2,0,0,0], T2: [0,0,0,2], Seed: [[0,0,0,0]]}".into(),
            "seed 0 has fewer than three neighbours",
        ),
    ] {
        let error = tiling_id(&text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}\ngave {error}");
    }
}

#[test]
fn a_symbol_has_the_name_that_stands_before_it() {
    let entries = parse_tilings(
        b"#@ name two words\n#@ info x\n<1.1:1:1,1,1:\n\n4,4>\n<2.1:1:1,1,1:6,3>",
        Tolerance::default(),
    )
    .unwrap();
    let names: Vec<_> = entries.iter().map(|entry| (entry.name.as_str(), entry.value.is_ok())).collect();
    assert_eq!(names, [("two words", true), ("2.1", true)]);
}

#[test]
fn a_format_that_is_not_read_is_named_with_the_way_out() {
    for (bytes, format, way_out) in [
        (&b"ply\r\nformat binary_little_endian 1.0\n\0\0"[..], "PLY", "OBJ or STL"),
        (b"glTF\x02\0\0\0", "GLB", "OBJ or STL"),
        (b"{\"asset\": {}, \"scenes\": []}", "glTF", "OBJ or STL"),
        (b"PK\x03\x04\0\x003D/3dmodel.model", "3MF", "OBJ or STL"),
        (b"PK\x03\x04\0\0cube.off", "ZIP", "unpack"),
        (b"\x1F\x8B\x08\0", "gzip", "unpack"),
        (b"<?xml version=\"1.0\"?>\n<X3D>", "X3D", "OBJ or STL"),
        (b"\xEF\xBB\xBF<svg xmlns=\"http://www.w3.org/2000/svg\"/>", "SVG", "give an id"),
    ] {
        for error in [solid_id(bytes).unwrap_err(), tiling_id(bytes).unwrap_err()] {
            assert!(error.cause().contains(format) && error.cause().contains(way_out), "{error}");
        }
    }
}

#[test]
fn damaged_files_are_read_or_refused_but_never_panic() {
    let samples: Vec<String> =
        solid_samples().into_iter().chain(TILING_SAMPLES.map(|sample| sample.0.into())).collect();
    let mut rng = fastrand::Rng::with_seed(7);
    let mut refused = 0;
    for round in 0..30_000 {
        let mut bytes = samples[round % samples.len()].clone().into_bytes();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..bytes.len());
            let source = rng.usize(..bytes.len());
            match rng.u8(..4) {
                0 => bytes[at] = b'0' + rng.u8(..10),
                1 => bytes.insert(at, bytes[source]),
                2 => bytes[at] = rng.u8(..),
                _ => _ = bytes.remove(at),
            }
        }
        refused += usize::from(solid_id(&bytes).is_err() & tiling_id(&bytes).is_err());
    }
    assert!((15_000..29_000).contains(&refused), "{refused}");
}

#[test]
fn utf16_is_read_in_either_byte_order_but_only_with_its_mark() {
    let text = format!("OFF\n4 4 6\n{TETRAHEDRON}");
    for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
        let encode = |text: &str| text.encode_utf16().flat_map(bytes_of).collect::<Vec<u8>>();
        assert_eq!(solid_id(encode(&format!("\u{FEFF}{text}"))).unwrap(), "tetrahedron");
        for unmarked in
            [solid_id(encode(&text)), solid_id(encode("OFF")), tiling_id(encode("<1.1:1:1,1,1:4,4>"))]
        {
            assert!(unmarked.unwrap_err().cause().contains("byte-order mark"));
        }
    }
    assert_eq!(text::decode(b"# caf\xE9\r\n").unwrap(), "# caf\u{FFFD}\n");
}

#[test]
fn python_and_typed_json_give_the_values_of_strict_json() {
    for (typed, strict) in [
        ("x = \\\n{0: (1, 2,), -1: \\\n(), # it's {\n}", r#"{"0": [1, 2], "-1": []}"#),
        ("{a: True, b: None, c: FALSE, true: red}", r#"{"a": true, "b": null, "c": false, "true": "red"}"#),
        (
            "{'a': 'say \"#)\"', \"b\": \"\\u00e9\\\"\", c: ''}",
            r##"{"a": "say \"#)\"", "b": "é\"", "c": ""}"##,
        ),
        (r#"{a: '3\times4', b: "C:\users"}"#, r#"{"a": "3\\times4", "b": "C:\\users"}"#),
        ("{a: '''one\ntwo''', b: 'x\ty'}", r#"{"a": "one\ntwo", "b": "x\ty"}"#),
        (
            "{a:\u{A0}[+1, .5, -2., 1E2 /* ) */, ], // }\n 07: NaN}",
            r#"{"a": [1, 0.5, -2.0, 100.0], "07": "NaN"}"#,
        ),
    ] {
        let expected: serde_json::Map<_, _> = serde_json::from_str(strict).unwrap();
        assert_eq!(crate::objects::only(typed).unwrap().0, expected, "{typed}");
    }
    let odd = crate::objects::only("{a: [007, −3]}").unwrap();
    assert_eq!(literal::tuple(odd.require("a").unwrap(), literal::integer).unwrap(), [7, -3]);
}

#[test]
fn a_fault_in_json_is_given_its_line_in_the_file() {
    for (text, message) in [
        ("# one\nx = \\\n{a: '''\n''', # four\n/*\n*/ b: [1 2]}", "line 6: expected comma"),
        ("\n{a: [1,\n,2]}", "line 3: unexpected comma"),
        ("\n\n{a: [1,\n2}", "line 3: the bracket opened here is never closed"),
    ] {
        assert_eq!(crate::objects::only(text).err().unwrap().to_string(), message);
    }
}

#[test]
fn each_kind_of_bad_file_has_its_kind_of_error() {
    let off = |from: &str, to: &str| format!("OFF\n4 4 6\n{TETRAHEDRON}").replacen(from, to, 1);
    for (text, kind) in [
        (off("1 1 1", "1 one 1"), ErrorKind::Malformed),
        (off("OFF", "4OFF"), ErrorKind::Unsupported),
        ("hello".into(), ErrorKind::Unsupported),
        (off("3 1 2 3", "1 1"), ErrorKind::NotConvex),
        ("{0: [1,2,3], 1: [0,3,2], 2: [0,1,3], 3: [0,2,7]}".into(), ErrorKind::NotConvex),
        (TILING_SAMPLES[0].0.into(), ErrorKind::Mistaken),
        (format!("{{faces: {}{}}}", "[".repeat(99_999), "]".repeat(99_999)), ErrorKind::TooLarge),
    ] {
        assert_eq!(solid_id(&text).unwrap_err().kind(), kind, "{text}");
    }
    for (text, kind) in [
        ("{cells: 3}", ErrorKind::Malformed),
        ("e2. twist(1)", ErrorKind::Unsupported),
        ("e2. angleunit(deg) unittile(60,120,120,60)", ErrorKind::NotATiling),
        ("<1.1:1:1,1,1:7,3>", ErrorKind::NotATiling),
        ("{0: [(0,0), (1,1), (0,2)]}", ErrorKind::NotATiling),
        ("{faces: []}", ErrorKind::Mistaken),
        ("{cells: [[[0,2,0,-2000000], [0,3,1,0], [0,0,0,2000000], [0,1,-1,0]]]}", ErrorKind::TooLarge),
    ] {
        assert_eq!(tiling_id(text).unwrap_err().kind(), kind, "{text}");
    }
}
