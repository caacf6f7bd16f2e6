//! `explore`.

use crate::Desk;
use serde_json::{Value, json};

fn counts(answer: &Value) -> [u64; 4] {
    ["tiles", "fitting", "reached", "trapped"].map(|key| answer[key].as_u64().unwrap())
}

/// Five rows of five tiles, of which the second and fourth row are twice as high.
fn bricks() -> String {
    let rows = [0, 1, 3, 4, 6, 7];
    let brick = |x: i32, row: &[i32]| json!([[x, row[0]], [x + 1, row[0]], [x + 1, row[1]], [x, row[1]]]);
    let polygons: Vec<Value> = rows.windows(2).flat_map(|row| (0..5).map(move |x| brick(x, row))).collect();
    json!({ "polygons": polygons }).to_string()
}

#[test]
fn a_file_gives_counts_and_routes() {
    let desk = Desk::new();
    desk.write("bricks.json", bricks());
    assert_eq!(counts(&desk.json("explore box_1x1x2 bricks.json")), [25, 25, 25, 0]);
    assert_eq!(counts(&desk.json("explore cube bricks.json")), [25, 15, 5, 0]);
    assert_eq!(counts(&desk.json("explore j1 bricks.json")), [25, 15, 1, 3]);
    assert_eq!(counts(&desk.json("explore cube bricks.json --fit sides")), [25, 25, 25, 0]);
    assert_eq!(counts(&desk.json("explore icosahedron bricks.json -o none.svg")), [25, 0, 0, 0]);

    let route = desk.json("explore cube bricks.json --start 10,0,0 --to 14,0");
    assert_eq!((&route["moves"], &route["positions"][3]), (&json!([1, 1, 1, 1]), &json!([14, 0, 0])));
    assert_eq!(desk.json("explore cube bricks.json --to 14")["reachable"], false);
    desk.refused("explore cube bricks.json --to 14 -o a.svg", "no way");
    desk.refused("explore cube bricks.json --to 25", "tiles 0 to 24");
    desk.refused("explore cube bricks.json --start 5,0,0", "another shape or size than tile 5");
}

#[test]
fn a_built_in_patch_is_saved_drawn_and_filmed() {
    let desk = Desk::new();
    let built_in = desk.json("explore j8 stampfli --radius 6 --seed 2 --save s.json -o s.svg");
    assert_eq!(counts(&desk.json("explore j8 s.json")), counts(&built_in));
    assert!(built_in.get("class").is_none() && desk.read("s.svg").contains("aria-label=\"trapped\""));
    desk.ok("explore j1 s.json --to 9 --animate -o film.svg");
    assert!(desk.read("film.svg").contains("<animate"));
    desk.refused("explore j1 s.json --animate -o film.gif", "needs --to");
}

#[test]
fn a_patch_and_a_tiling_each_point_to_their_command() {
    let desk = Desk::new();
    desk.write("bricks.json", bricks());
    desk.write("flat.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    desk.write("flat.svg", "<svg xmlns=\"http://www.w3.org/2000/svg\"/>");
    desk.ok("export 1u06 -o tiling.json");
    desk.ok("export cube -o cube.obj");
    for patch in ["penrose", "bricks.json", "flat.obj", "flat.svg"] {
        desk.refused(&format!("inspect cube {patch}"), "rollatlas explore");
    }
    for tiling in ["1u06", "tiling.json", "@data/examples/rhombs.json"] {
        desk.refused(&format!("explore cube {tiling}"), "rollatlas inspect");
    }
    desk.refused("figure penrose -o a.svg", "rollatlas explore");
    desk.refused("explore cube cube.obj", "this is a solid");
    desk.refused("explore cube penrse", "give penrose");
    desk.refused("explore cube penrose --radius 601", "from 2 to 600");
    desk.refused("explore cube bricks.json --seed 1", "built-in");
}
