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
    assert!(out.contains("a face of triakis_icosahedron is 0.84% from a tile of 1u09_dual"), "{out}");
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

/// Two boxes whose ids agree, as `a.json` and `b.json`, and a floor that only the first fits.
fn namesakes() -> Desk {
    let desk = Desk::new();
    for (name, edge) in [("a.json", 17.005), ("b.json", 17.06)] {
        let corner = |bits: u8| {
            [10.0 * f64::from(bits & 1), edge * f64::from(bits >> 1 & 1), 230.3 * f64::from(bits >> 2)]
        };
        desk.write(name, json!({"vertices": Vec::from_iter((0..8).map(corner))}).to_string());
    }
    desk.write(
        "floor.json",
        "{periods: [[10,0],[0,17.005]], polygons: [[[0,0],[10,0],[10,17.005],[0,17.005]]]}",
    );
    assert_eq!(desk.json("inspect a.json 1u02")["solid"], desk.json("inspect b.json 1u02")["solid"]);
    desk
}

#[test]
fn different_solids_with_one_id_are_never_taken_for_each_other() {
    let desk = namesakes();
    desk.ok("run --solids a.json,b.json,a.json --tilings floor.json --out both");
    for (file, class) in [("a.json", "bounded"), ("b.json", "incompatible")] {
        let rows = desk.json(&format!("query both --solids {file}"));
        assert_eq!((rows.as_array().unwrap().len(), &rows[0]["class"]), (1, &json!(class)));
        let id = rows[0]["solid"].as_str().unwrap();
        assert_eq!(desk.json(&format!("inspect {id} floor.json --from both"))["class"], class);
    }
    desk.ok("run --solids a.json --tilings floor.json --out one");
    desk.refused("query one --solids b.json", "the run has no");

    desk.write("pairs.csv", "solid,tiling\na.json,floor.json\nb.json,floor.json\na.json,floor.json\n");
    assert_eq!(desk.ok("prove --pairs pairs.csv -o proofs"), "proofs: 2 certificates\n");
    assert_eq!(desk.files("proofs").keys().filter(|name| name.ends_with(".json")).count(), 2);
}

#[test]
fn an_ambiguous_pair_is_named_by_its_file_and_the_rest_is_run() {
    let desk = Desk::new();
    // The box is within the tolerance of both tiles, and those are not within it of each other.
    let tiles = "[[[0,0],[1.99851,0],[1.99851,1],[0,1]], [[1.99851,0],[4,0],[4,1],[1.99851,1]]]";
    desk.write("close.json", format!("{{periods: [[4,0],[0,1]], polygons: {tiles}}}"));
    desk.refused(
        "run --solids box_1x1x2 --tilings close.json,1u02 --out run",
        "close.json: with box_1x1x2: the shapes form a chain",
    );
    assert_eq!(desk.read("run/pairs.csv"), "solid,tiling,k,class,stable\nbox_1x1x2,1u02,1,bounded,\n");
}
