//! Runs with irregular solids and floors: sizes, the rule of fit, and near misses in tables, queries and diffs.

use crate::Desk;
use serde_json::json;

const RUBBER: &str = "run --tables-only --solids d30,dodecahedron --tilings rhombille,Cairo,1u09_dual";

/// A run on copies of the examples.
fn boxes(desk: &Desk) -> String {
    for name in ["floors/box-floor.json", "floors/disphenoid-floor.json", "disphenoid.json"] {
        let example = crate::committed("data/examples").join(name.trim_start_matches("floors/"));
        desk.write(name, std::fs::read(example).unwrap());
    }
    "run --tables-only --solids box_1x1x2,cube,disphenoid.json --tilings floors,1u02".into()
}

#[test]
fn a_run_stores_the_size_that_inspect_gives_and_needs_its_files_no_more() {
    let desk = Desk::new();
    desk.ok(&format!("{} --out run", boxes(&desk)));
    std::fs::remove_dir_all(desk.path("floors")).unwrap();
    std::fs::remove_file(desk.path("disphenoid.json")).unwrap();
    let pairs = desk.json("query run --where class>=bounded --columns solid,tiling,class,size,extent_size");
    let pairs = pairs.as_array().unwrap();
    assert_eq!(pairs.iter().filter(|pair| pair["class"] == "plane").count(), 3);
    for pair in pairs {
        let [solid, tiling] = ["solid", "tiling"].map(|key| pair[key].as_str().unwrap());
        let alone = desk.json(&format!("inspect {solid} {tiling} --from run"));
        let size = pair["size"].as_f64().or(pair["extent_size"].as_f64());
        assert_eq!((&alone["class"], alone["size"].as_f64()), (&pair["class"], size), "{pair}");
    }
}

#[test]
fn shards_with_sizes_or_under_sides_merge_to_the_plain_run() {
    let desk = Desk::new();
    for run in [boxes(&desk), format!("{RUBBER} --fit sides")] {
        desk.ok(&format!("{run} --out plain"));
        desk.ok(&format!("{run} --shard 1/2 --out one"));
        desk.ok(&format!("{run} --shard 2/2 --out two"));
        desk.ok("merge one two --out merged");
        assert_eq!(desk.files("merged"), desk.files("plain"), "{run}");
    }
}

#[test]
fn the_rule_sides_shows_in_the_manifest_the_tables_and_a_diff() {
    let desk = Desk::new();
    assert!(desk.ok(&format!("{RUBBER} --fit sides --out sides")).contains("with --fit sides"));
    desk.ok(&format!("{RUBBER} --out shape"));
    assert!(desk.read("sides/manifest.json").contains(r#""fit": "sides""#));
    for table in ["pairs", "rollers", "summary", "summary-by-solid"] {
        let text = desk.read(&format!("sides/{table}.csv"));
        let (header, rows) = text.split_once('\n').unwrap();
        assert!(header.ends_with(",fit") && rows.lines().all(|row| row.ends_with(",sides")), "{text}");
    }
    assert_eq!(desk.json("query sides --columns fit --limit 1"), json!([{"fit": "sides"}]));

    for sides in ["sides", "sides/pairs.csv"] {
        assert!(desk.expect(1, &format!("diff shape {sides}")).0.contains("different questions"));
    }
    assert!(!desk.ok("diff sides sides/pairs.csv").contains("different questions"));
    desk.write("mixed.csv", "solid,tiling,class,stable,fit\ncube,1u01,band,,sides\ncube,1u02,band,,shape\n");
    desk.refused("diff sides mixed.csv", "both rules of fit");
}

#[test]
fn a_query_finds_the_vertices_of_irregular_floors() {
    let desk = Desk::new();
    desk.ok(&format!("{RUBBER} --out run"));
    let found = |types: &str| desk.json(&format!("query run --solids d30 --columns tiling --where {types}"));
    assert_eq!(found("vertex_types=5^4;5.5.5"), json!([{"tiling": "1u06_dual"}]));
    assert_eq!(found("vertex_types≈3^12"), json!([{"tiling": "1u09_dual"}]));
}

#[test]
fn a_run_names_a_near_miss_and_takes_it_for_no_fit() {
    let desk = Desk::new();
    let out = desk.ok("run --tables-only --solids triakis_icosahedron --tilings 1u09_dual --out run");
    assert!(out.contains("a face of triakis_icosahedron is 0.34% from a tile of 1u09_dual"), "{out}");
    assert!(desk.read("run/pairs.csv").contains("incompatible"));
}

#[test]
fn a_wider_tolerance_holds_for_a_file_of_a_built_in_entry() {
    let desk = Desk::new();
    desk.ok("export triakis_icosahedron -o solid.off");
    desk.ok("export 1u09_dual -o floor.json");
    for pair in ["solid.off 1u09_dual", "triakis_icosahedron floor.json", "solid.off floor.json"] {
        assert_eq!(desk.json(&format!("inspect {pair}"))["class"], "incompatible");
        assert_eq!(desk.json(&format!("inspect {pair} --tolerance 1%"))["class"], "plane", "{pair}");
    }
    desk.ok("run --solids solid.off --tilings floor.json --tolerance 1% --out run");
    assert_eq!(desk.json("query run --class plane").as_array().unwrap().len(), 1);
}
