//! A JSON file is understood whole or refused.

use super::tests::{solid, solid_id, tiling_id};
use rollatlas_core::catalog;
use rollatlas_core::solid::Solid;
use serde_json::{Value, json};

fn points(solid: &Solid, scale: [f64; 3]) -> Vec<[f64; 3]> {
    solid.points.iter().map(|v| [v.x * scale[0], v.y * scale[1], v.z * scale[2]]).collect()
}

/// The triangles that join vertices of the icosahedron at the second least distance.
fn great_icosahedron() -> (Vec<[f64; 3]>, Vec<[usize; 3]>) {
    let hull = solid("icosahedron");
    let is_edge = |a: usize, b: usize| ((hull.points[a] - hull.points[b]).norm() - 1.618).abs() < 0.01;
    let triples = (0..12).flat_map(|a| (0..a).flat_map(move |b| (0..b).map(move |c| [a, b, c])));
    let faces = triples.filter(|&[a, b, c]| is_edge(a, b) && is_edge(b, c) && is_edge(a, c)).collect();
    (points(&hull, [1.0; 3]), faces)
}

/// The ids of all entries that are not refused.
fn answers(file: &Value) -> Vec<String> {
    let entries = super::parse_solids(file.to_string().as_bytes(), Default::default()).unwrap_or_default();
    entries.into_iter().filter_map(|entry| Some(entry.value.ok()?.id().into())).collect()
}

#[test]
fn a_key_that_is_renamed_nested_or_dropped_never_gives_another_solid() {
    const NAMES: [&str; 12] = [
        "points", "verts", "indices", "cells", "Face", "edges", "normals", "data", "xyz", "metadata", "0",
        "f",
    ];
    let mut rng = fastrand::Rng::with_seed(21);
    let (star_points, star_faces) = great_icosahedron();
    assert_eq!(star_faces.len(), 20);
    let (mut kept, mut refused) = (0, 0);
    for round in 0..2000 {
        let original = rng.choice(catalog::solids()).unwrap();
        let snub = solid("snub_cube");
        let stretched = json!({"vertices": points(original, [1.0, 2.0, 3.0]), "faces": original.faces()});
        let stretched = (round % 4 == 1).then(|| solid_id(stretched.to_string()).unwrap());
        assert_ne!(stretched.as_deref(), Some(original.id()));
        // In all but the first, vertices alone or faces alone give another solid than both do.
        let (vertices, faces, truth) = match round % 4 {
            0 => (json!(points(original, [1.0; 3])), json!(original.faces()), Some(original.id())),
            1 => (json!(points(original, [1.0, 2.0, 3.0])), json!(original.faces()), stretched.as_deref()),
            2 => (json!(points(&snub, [-1.0, 1.0, 1.0])), json!(snub.faces()), Some("snub_cube_mirror")),
            _ => (json!(star_points), json!(star_faces), None),
        };
        let mut file = json!({"name": "x", "color": [1, 0, 0], "vertices": vertices, "faces": faces});
        assert_eq!(answers(&file), Vec::from_iter(truth));
        let members = file.as_object_mut().unwrap();
        let key = rng.choice(["name", "color", "vertices", "faces", "vertices", "faces"]).unwrap();
        let value = members.remove(key).unwrap();
        let name = rng.choice(NAMES).unwrap();
        let flat = || {
            value.as_array().into_iter().flatten().filter_map(Value::as_array).flatten().collect::<Vec<_>>()
        };
        let moved = match rng.u8(..6) {
            0 => json!({key: value}),
            1 => json!([{key: value}]),
            2 => json!(flat()),
            3 => json!(value.to_string()),
            // Without one of the two, those files are sound files of another solid.
            4 if round % 4 == 0 || ["name", "color"].contains(&key) => Value::Null,
            _ => value,
        };
        if !moved.is_null() {
            members.insert(name.into(), moved);
        }
        let answers = answers(&file);
        assert!(answers.iter().all(|id| Some(id.as_str()) == truth), "{answers:?} from {file}");
        kept += answers.len();
        refused += usize::from(answers.is_empty() && truth.is_some());
    }
    assert!(kept > 0 && refused > 0, "{kept} kept, {refused} refused");
}

#[test]
fn every_solid_is_read_in_each_layout_and_with_its_descriptions() {
    for solid in catalog::solids() {
        let (points, faces) = (points(solid, [1.0; 3]), solid.faces());
        let each = |change: fn(Vec<i64>) -> Vec<i64>| -> Vec<Vec<i64>> {
            faces.iter().map(|face| change(face.iter().map(|&vertex| vertex as i64).collect())).collect()
        };
        let counted = each(|face| [vec![face.len() as i64], face].concat());
        let fans =
            each(|face| face[1..].windows(2).flat_map(|side| [face[0], side[0], side[1]]).collect()).concat();
        let soup: Vec<f64> = fans.iter().flat_map(|&vertex| points[vertex as usize]).collect();
        for file in [
            json!({"name": "x", "category": ["Prism"], "vertex": points, "edge": [[0, 1]], "face": faces}),
            json!({"positions": points, "cells": faces, "normals": points, "scale": 2, "mirror": false}),
            json!({"positions": points.concat(), "indices": fans, "metadata": {"version": [4, 5], "faces": 6}}),
            json!({"points": points, "faces": counted.concat(), "triangles": 8, "volume": 1.5, "dual": "x"}),
            json!({"points": points, "faces": counted}),
            json!({"verts": points, "faces": each(|face| [face, vec![-1]].concat()).concat()}),
            json!({"vertices": points, "faces": each(|face| face.iter().map(|vertex| vertex + 1).collect())}),
            json!({"faces": faces, "vertices": points, "faceColors": points, "units": "mm"}),
            json!({"faces": faces, "name": "x", "category": ["Prism"], "color": [1, 0, 0], "edges": [[0, 1]]}),
            json!({"positions": soup}),
        ] {
            assert_eq!(
                solid_id(file.to_string()).map_err(|error| error.to_string()),
                Ok(solid.id().to_string()),
                "{file}"
            );
        }
    }
}

#[test]
fn what_could_change_a_solid_is_refused_by_name() {
    let cube = solid("cube");
    let (vertices, faces) = (points(&cube, [1.0; 3]), cube.faces());
    let (star_points, star_faces) = great_icosahedron();
    let soup: Vec<_> = star_faces.concat().iter().map(|&vertex| star_points[vertex]).collect();
    let labelled: Vec<_> = (1..).zip(&faces).map(|(pips, face)| [face, &[pips][..]].concat()).collect();
    for (file, cause) in [
        (json!({"vertices": vertices, "faces": faces, "scale": [1, 2, 3]}), "the key \"scale\""),
        (json!({"vertices": vertices, "faces": faces, "scale": -1}), "the key \"scale\""),
        (json!({"vertices": vertices, "faces": faces, "options": {"flipX": true}}), "the key \"options\""),
        (json!({"faces": faces, "winding": "cw"}), "the key \"winding\""),
        (json!({"vertices": vertices, "faces_file": "star.csv"}), "the key \"faces_file\""),
        (json!({"vertices": vertices, "faces": [], "edges": [[0, 1]]}), "the key \"edges\""),
        (json!({"vertices": vertices, "points": vertices}), "both \"vertices\" and \"points\""),
        (json!({"a": {"vertices": star_points}, "b": {"faces": star_faces}}), "another only faces"),
        (json!([vertices, {"faces": faces}]), "under no key"),
        (json!({"vertices": soup}), "corners of triangles"),
        (json!({"vertices": vertices, "faces": labelled}), "such as a label"),
        (json!({"vertices": vertices, "faces": [[0], [1], [2]]}), "no face has more than one vertex"),
    ] {
        let error = solid_id(file.to_string()).unwrap_err().to_string();
        assert!(error.contains(cause), "{file}\ngave {error}");
    }
    let twice = format!("{{comment: 1, comment: 2, faces: [],\n'faces': {faces:?}}}");
    assert_eq!(solid_id(twice).unwrap_err().to_string(), "line 2: the key \"faces\" is set twice");
}

#[test]
fn only_what_is_plainly_harmless_is_skipped() {
    let cube = solid("cube");
    let (vertices, faces) = (json!(points(&cube, [1.0; 3])), json!(cube.faces()));
    let (whole, halves) = (
        json!({"vertices": vertices, "faces": faces}),
        [json!({"vertices": vertices}), json!({"faces": faces})],
    );
    let assert_refused = |file: &Value, key: &str, value: &Value| {
        let mut file = file.clone();
        file[key] = value.clone();
        let error = solid_id(file.to_string()).unwrap_err().to_string();
        assert!(error.contains(&format!("the key \"{key}\"")), "{file}\ngave {error}");
    };
    let anywhere = json!({
        "faceVertexIds": faces, "face_ids": faces, "source": vertices, "orientation": "clockwise", "order": "cw",
        "frontFace": "CW", "leftHanded": true, "rightHanded": false, "chirality": "left", "hand": "L",
        "zscale": 2, "sz": 2, "size": {"x": 1, "y": 1, "z": 2}, "v0": {"x": 0, "y": 0, "z": 2}, "f0": "0 1 2",
        "data": "AAAAAAAAAAAAAIA/AAAAAAAAgD8AAABAAAAAAAAAAAAA", "mesh": "brick.obj", "enantiomorph": true,
    });
    for (key, value) in anywhere.as_object().unwrap() {
        halves.iter().chain([&whole]).for_each(|file| assert_refused(file, key, value));
    }
    let beside_a_half =
        json!({"colors": vertices, "source": "brick.obj", "shape": "brick", "buffer": "AAAA"});
    for (key, value) in beside_a_half.as_object().unwrap() {
        halves.iter().for_each(|file| assert_refused(file, key, value));
    }
}

#[test]
fn a_tiling_is_understood_whole_or_refused() {
    for square in [
        "cells: [[[0,2,0,-1], [0,3,1,0], [0,0,0,1], [0,1,-1,0]]]",
        "T1: [1,0,0,0], T2: [0,0,0,1], Seed: [[0,0,0,0]]",
    ] {
        assert_eq!(tiling_id(format!("{{{square}, k: 1, colours: [[1, 0, 0]]}}")).unwrap(), "1u02");
        for (key, value) in [("periods", "[[2, 0], [0, 1]]"), ("Seeds", "[[0,1,0,0]]"), ("clockwise", "true")]
        {
            let error = tiling_id(format!("{{{square}, {key}: {value}}}")).unwrap_err();
            assert!(error.cause().contains(&format!("\"{key}\" is not understood")), "{error}");
        }
    }
}
