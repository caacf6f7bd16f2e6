use crate::Desk;
use serde_json::json;

#[test]
fn inspect_explains_each_class() {
    let desk = Desk::new();
    assert!(
        desk.ok("inspect square~pyramid 3.3.4.3.4")
            .starts_with("j1 (square pyramid) on 1u06 (3^2.4.3.4): unstable plane\n")
    );
    let cube = desk.json("inspect cube 1u02");
    assert_eq!(
        (&cube["basis"], &cube["super_positions"], &cube["face_complete_share"]),
        (&json!([[1, 1], [0, 2]]), &json!(24), &json!(1.0))
    );
    assert_eq!(desk.json("inspect j44 2u05")["density_exact"], "68/77");
    assert_eq!(desk.json("inspect j14 1u06")["direction_degrees"], 90.0);
    assert_eq!(desk.json("inspect j74 2u09")["tiles"], 17);
    let none = desk.json("inspect cube 1u01");
    assert!(
        none["class"] == "incompatible"
            && none["start"].is_null()
            && none["unused_faces"] == json!([0, 1, 2, 3, 4, 5])
    );

    desk.ok("run --solids cube --tilings 1u02 --tables-only --out run");
    assert!(
        desk.read("run/rollers.csv")
            .lines()
            .next()
            .unwrap()
            .split(',')
            .all(|column| cube.get(column).and(none.get(column)).is_some())
    );
}

#[test]
fn a_start_and_a_goal_can_be_chosen() {
    let desk = Desk::new();
    let stuck = desk.json("inspect j1 1u06 --start 0,0,0 --to 0,3,3");
    assert_eq!(
        (&stuck["class"], &stuck["start_class"], &stuck["reachable"]),
        (&json!("plane"), &json!("bounded"), &json!(false))
    );
    assert_eq!(desk.json("inspect cube 1u02 --to 0,-3,0")["moves"], json!([3, 3, 3]));
    // The die cannot come back turned by a quarter, but by a half it can.
    assert!(desk.ok("inspect cube 1u02 --to 0,0,0,0,1").contains("no way"));
    assert!(desk.ok("inspect cube 1u02 --to 0,0,0,0,2").contains("takes 6 moves"));
    desk.refused("inspect j1 1u06 --start 0,1,0", "face 1 has 4 sides and cell 0 has 3");
    desk.refused("inspect j1 1u06 --to 9,0,0", "cells 0 to 5");
}

#[test]
fn the_graph_has_a_node_for_each_super_position() {
    let desk = Desk::new();
    let pair = desk.json("inspect j1 1u06 --graph graph.dot");
    let dot = desk.read("graph.dot");
    assert_eq!(
        (json!(dot.matches(" state").count()), json!(dot.matches("subgraph").count())),
        (pair["super_positions"].clone(), pair["components"].clone())
    );
    assert_eq!(desk.ok("inspect j1 1u06 --graph"), dot);
    desk.refused("inspect j1 1u06 --graph --json", "give --graph a file");
}

#[test]
fn a_census_row_opens_by_its_id_with_or_without_the_run() {
    let desk = Desk::new();
    desk.ok("run --max-k 5 --solids j45 --tables-only --out run");
    let id = desk.json("query run --class plane")[0]["tiling"].as_str().unwrap().to_string();
    let pair = desk.json(&format!("inspect j45 {id} --from run"));
    assert!(
        id.starts_with("5u-") && pair["class"] == "plane" && pair == desk.json(&format!("inspect j45 {id}"))
    );
    desk.refused("inspect j45 5u-0123456789abcdef --from run", "has every tiling with k = 5");
    assert_eq!(
        [desk.ok("solids"), desk.ok("tilings"), desk.ok("tilings --max-k 5")]
            .map(|list| list.lines().count() - 1),
        [129, 131, 575]
    );
}

#[test]
fn a_list_of_pairs_is_proved_despite_a_bad_line() {
    let desk = Desk::new();
    desk.write("list.csv", "solid,tiling\ncube,1u02\ncub,1u02\nj1,1u06\n");
    desk.refused("prove --pairs list.csv -o proofs", "list.csv: line 3: \"cub\" is no solid");
    assert_eq!(
        desk.files("proofs").into_keys().collect::<Vec<_>>(),
        [".written-by-prove", "cube-on-1u02.json", "j1-on-1u06.json"]
    );
}

#[test]
fn the_committed_witnesses_roll_the_plane_and_the_new_ones_roll_no_labelled_tiling() {
    let desk = Desk::new();
    desk.ok("run --solids all --tilings labelled --tables-only --components false --out labelled");
    let known = desk.json("query labelled --class plane");
    let mut new = Vec::new();
    let table = csv::Reader::from_path(crate::committed("results/census/first-plane.csv")).unwrap();
    for row in table.into_deserialize::<std::collections::HashMap<String, String>>().map(Result::unwrap) {
        let (solid, witness) = (&row["solid"], &row["witness"]);
        if witness.is_empty() {
            continue;
        }
        let pair = desk.json(&format!("inspect {solid} @results/census/witnesses/{witness}.json"));
        assert_eq!((&pair["class"], &pair["tiling"]), (&json!("plane"), &json!(witness)));
        assert_eq!(pair["k"].to_string(), row["first_plane_k"]);
        let is_new = known.as_array().unwrap().iter().all(|pair| pair["solid"] != **solid);
        assert_eq!(row["new"], is_new.to_string(), "{solid}");
        if is_new {
            new.push(solid.clone());
        }
    }
    assert_eq!(new.join(" "), "snub_cube j18 j45 j46 j49 j55 snub_cube_mirror j45_mirror j46_mirror");
}

#[test]
fn nets_are_found_classified_and_drawn() {
    let desk = Desk::new();
    let found = desk.json("nets j1 -o j1.svg --tables table");
    assert_eq!(
        found.as_array().unwrap().iter().map(|row| row["class"].clone()).collect::<Vec<_>>(),
        ["band", "bounded"]
    );
    assert!(
        desk.read("j1.svg").contains("The tiling by nets")
            && desk.read("table/tessellations.csv").lines().count() == 3
    );
    assert!(
        desk.ok("nets j87 --budget 1000").contains("seeded") && desk.json("nets dodecahedron") == json!([])
    );

    let keys: Vec<String> = found[0].as_object().unwrap().keys().cloned().collect();
    assert_eq!(desk.read("table/tessellations.csv").lines().next().unwrap(), keys.join(","));

    let table = std::fs::read_to_string(crate::committed("results/tessellations/tessellations.csv")).unwrap();
    for solid in ["j89", "j90"] {
        let row = table.lines().find(|row| row.starts_with(solid)).unwrap();
        let pair = desk.json(&format!(
            "inspect {solid} @results/tessellations/tilings/{}.json",
            row.split(',').nth(1).unwrap()
        ));
        assert_eq!(pair["class"], "plane");
    }
}
