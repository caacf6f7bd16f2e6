use crate::Finder;

/// The solid's id, or the refusal.
fn answer(version: &str, scene: &str) -> String {
    let snub = Finder::default().solid("snub_cube").unwrap();
    let points: String = snub.points.iter().map(|v| format!("{} {} {}, ", v.x, v.y, v.z)).collect();
    let indices: String = snub
        .faces()
        .iter()
        .map(|face| format!("{} -1 ", format!("{face:?}").trim_matches(['[', ']'])))
        .collect();
    let scene = scene
        .replace(
            "SNUB",
            "Shape { geometry IndexedFaceSet { coord Coordinate { POINTS } coordIndex INDICES } }",
        )
        .replace("FACES", "IndexedFaceSet { coordIndex INDICES }")
        .replace("POINTS", &format!("point [{points}]"))
        .replace("INDICES", &format!("[{indices}]"));
    let solid = super::read(&format!("#VRML {version}\n{scene}"))
        .and_then(|mesh| mesh.into_solid(Default::default()));
    solid.map_or_else(|error| error.to_string(), |solid| solid.id().into())
}

#[test]
fn version_1_applies_its_state_up_to_the_end_of_a_separator() {
    for (before, id) in [
        ("Scale { scaleFactor -2 2 2 }", "snub_cube_mirror"),
        ("Separator { Scale { scaleFactor -1 1 1 } Coordinate3 { point 0 0 0 } }", "snub_cube"),
        ("Group { Transform { scaleFactor 1 1 -1 } }", "snub_cube_mirror"),
        ("TransformSeparator { Scale { scaleFactor 1 1 3 } }", "snub_cube"),
        ("MatrixTransform { matrix 0 1 0 0  1 0 0 0  0 0 1 0  5 6 7 1 }", "snub_cube_mirror"),
        ("DEF M Scale { scaleFactor -1 1 1 } USE M", "snub_cube"),
        (
            "Switch { whichChild 1 Cube {} Scale { scaleFactor -1 1 1 } } Switch { Cube {} }",
            "snub_cube_mirror",
        ),
        (
            "Cylinder { parts (SIDES | TOP) } ShapeHints { faceType CONVEX } Info { string \"} #\" }",
            "snub_cube",
        ),
    ] {
        assert_eq!(
            answer("V1.0 ascii", &format!("Separator {{ Coordinate3 {{ POINTS }} {before} FACES }}")),
            id
        );
    }
}

#[test]
fn version_2_applies_transforms_names_and_prototypes() {
    for (scene, id) in [
        ("Transform { children SNUB scale 1 -1 1 center 1 2 3 }", "snub_cube_mirror"),
        ("Transform { scale -1 1 1 } SNUB", "snub_cube"),
        ("Transform { scale 2 1 1 children Transform { rotation 0 0 1 1.5708 children Shape { geometry Box { size 2 1 2 } } } }", "cube"),
        ("Transform { scale 2 1 1 scaleOrientation 0 0 1 1.5708 children Shape { geometry Box { size 2 1 2 } } }", "cube"),
        ("Switch { choice DEF S SNUB } Transform { scale -1 -1 -1 children USE S }", "snub_cube_mirror"),
        ("LOD { level [SNUB Inline {}] } Shape { geometry Sphere {} } ROUTE a.b TO c.d", "snub_cube"),
        (
            "PROTO A [field SFVec3f s -1 1 1 field MFInt32 i [] eventIn SFBool e field SFNode c NULL]
             { Transform { scale IS s children Shape { geometry IndexedFaceSet { coord IS c coordIndex IS i } } } }
             PROTO B [field SFNode d NULL] { A { c IS d i INDICES } }
             B { d Coordinate { POINTS } }",
            "snub_cube_mirror",
        ),
    ] {
        assert_eq!(answer("V2.0 utf8", scene), id, "{scene}");
    }
}

#[test]
fn an_uneven_scale_gives_an_irregular_solid() {
    assert!(answer("V2.0 utf8", "Transform { scale 1 1 2 children SNUB }").starts_with("solid_"));
    assert_eq!(
        answer("V2.0 utf8", "Transform { scale 1 1 2 children Shape { geometry Box {} } }"),
        "box_1x1x2"
    );
}

#[test]
fn compounds_unknown_geometry_and_endless_scenes_are_refused() {
    let doubling: String =
        (0..40).map(|i| format!("DEF N{} Group {{ children [USE N{i} USE N{i}] }}", i + 1)).collect();
    for (scene, cause) in [
        ("DEF S SNUB Transform { scale 0.5 0.5 0.5 children USE S }", "not one convex solid"),
        ("DEF S SNUB Transform { translation 9 0 0 children USE S }", "not one convex solid"),
        ("SNUB\nInline { url \"more.wrl\" }", "line 3: the node \"Inline\""),
        ("SNUB Shape { geometry Extrusion {} }", "\"Extrusion\" may change"),
        ("EXTERNPROTO X [] \"x.wrl\" SNUB X {}", "\"X\" may change"),
        ("Transform { scale 2 2 children SNUB }", "line 2: scale needs 3 numbers"),
        ("DEF A Group { children USE A }", "no finished node is called \"A\""),
        ("Group { children [SNUB", "ends inside a node"),
        (&"Group { children ".repeat(9999), "nested beyond"),
        (&format!("DEF N0 Group {{}} {doubling}"), "expand the scene beyond"),
    ] {
        let answer = answer("V2.0 utf8", scene);
        assert!(answer.contains(cause), "{scene}\ngave {answer}");
    }
}
