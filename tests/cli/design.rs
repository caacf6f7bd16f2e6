use crate::Desk;
use crate::print::texts;
use serde_json::{Value, json};

/// Designs a puzzle, and checks that its file has that solution and no other.
fn designed(desk: &Desk, arguments: &str, goal: &str) -> Value {
    let design = desk.json(&format!("puzzle design {arguments} --goal {goal} --board board"));
    assert_eq!(design["board"], desk.read("board"));
    let answer = desk.json("puzzle roll board --count");
    assert_eq!(answer["task"], goal);
    assert_eq!((&answer["solutions"], &answer["unique"]), (&json!(1), &json!(true)), "{design}");
    for key in ["start", "face", "side"].into_iter().chain((goal != "cycle").then_some("moves")) {
        assert_eq!(answer[key], design[key], "{design}");
    }
    design
}

/// The rows of the grid that was written last, with every open cell as a dot.
fn shape(desk: &Desk) -> Vec<String> {
    let board = desk.read("board");
    let rows = board.lines().filter(|line| !line.contains(' '));
    rows.map(|row| row.replace(char::is_numeric, ".")).collect()
}

#[test]
fn hard_boards_of_forty_tiles_offer_a_choice_at_a_quarter_of_the_moves() {
    let desk = Desk::new();
    for pair in ["cube 1u02", "icosahedron 1u01"] {
        let rating = &designed(&desk, &format!("{pair} --size 40 --difficulty hard"), "path")["rating"];
        assert_eq!((&rating["level"], &rating["reached"]), (&json!("hard"), &json!(true)));
        assert!(4 * rating["real_choices"].as_u64().unwrap() >= rating["moves"].as_u64().unwrap());
    }
}

#[test]
fn a_seed_gives_one_puzzle_of_the_level_asked_for() {
    let desk = Desk::new();
    let line = "puzzle design j1 3.3.4.3.4 --size 14 --difficulty easy -o puzzle.svg --seed";
    let first = desk.ok(&format!("{line} 3"));
    assert!(first.contains("Rated easy: a real choice at "), "{first}");
    assert_eq!(desk.ok(&format!("{line} 3")), first);
    assert_ne!(desk.ok(&format!("{line} 4")), first);
}

#[test]
fn an_outline_is_filled_for_every_goal() {
    let desk = Desk::new();
    let rows = ["#...", "....", ".#..", "....", "...."];
    desk.write("outline", rows.join("\r\n"));
    for goal in ["path", "cycle", "maze", "tour"] {
        let design = designed(&desk, "cube 1u02 --outline outline", goal);
        assert_eq!(shape(&desk), rows);
        assert_eq!(design["to"].is_array(), goal == "maze");
    }
    designed(&desk, "cube 1u02 --outline 3x4 --free 0 --difficulty easy", "path");
    assert_eq!(shape(&desk), ["...."; 3]);
    assert!(!desk.read("board").contains('.'));
}

#[test]
fn the_file_holds_the_rule_and_the_meaning_of_labels_and_the_figure_states_them() {
    let desk = Desk::new();
    let arguments =
        "octahedron 1u01 --size 14 --difficulty easy --rule abbott --labels top --moves 7 -o maze.svg";
    let design = designed(&desk, arguments, "maze");
    assert_eq!((&design["rule"], &design["rating"]["moves"]), (&json!("abbott"), &json!(7)));
    let board: Value = serde_json::from_str(&desk.read("board")).unwrap();
    assert_eq!((&board["rule"], &board["labels"]), (&json!("abbott"), &json!("top")));
    assert!(texts(&desk.read("maze.svg")).join(" ").contains("that number is on top before the move"));
}

#[test]
fn a_design_on_a_patch_is_read_back_and_serves_as_an_outline() {
    let desk = Desk::new();
    let pair = "@data/examples/rhombohedron.json penrose";
    designed(&desk, &format!("{pair} --size 12 --difficulty easy -o tour.pdf"), "tour");
    desk.write("outline", desk.read("board"));
    designed(&desk, &format!("{pair} --outline outline --difficulty easy"), "maze");
    desk.refused(
        "puzzle design j1 stampfli --outline outline",
        "drawn on the tiling penrose, not on stampfli",
    );

    // The tiles of a whole patch have the numbers of `explore`.
    let way = desk.json("explore j1 stampfli --radius 3 --seed 2 --to 9");
    let tiles: Vec<Value> = (0..way["tiles"].as_u64().unwrap()).map(|tile| json!([tile, null])).collect();
    let mut board = json!({"solid": "j1", "tiling": "stampfli", "radius": 3, "seed": 2, "tiles": tiles,
        "start": way["start"][0], "face": way["start"][1], "side": way["start"][2], "goal": 9});
    desk.write("board", board.to_string());
    let moves = desk.json("puzzle roll board --goal maze")["moves"].as_array().unwrap().len();
    assert_eq!(moves, way["moves"].as_array().unwrap().len());
    for (tiles, cause) in [
        (json!([[999]]), "tile 0: stampfli has tiles 0 to"),
        (json!([[0, 0, 0, 1]]), "expected [tile, label]"),
    ] {
        board["tiles"] = tiles;
        desk.write("board", board.to_string());
        desk.refused("puzzle roll board", cause);
    }
}

#[test]
fn a_cycle_is_not_read_back_as_its_two_paths() {
    let desk = Desk::new();
    designed(&desk, "cube 1u02 --size 20 --seed 3", "cycle");
    assert_eq!(desk.json("puzzle roll board --goal path --count")["solutions"], 2);
}

#[test]
fn a_hole_is_listed_as_blocked() {
    let desk = Desk::new();
    let ring: Vec<Value> = (0..9).filter(|&at| at != 4).map(|at| json!([0, at % 3, at / 3, null])).collect();
    desk.write("ring.json", json!({"solid": "cube", "tiling": "1u02", "tiles": ring}).to_string());
    designed(&desk, "cube 1u02 --outline ring.json", "cycle");
    let board: Value = serde_json::from_str(&desk.read("board")).unwrap();
    let blocked: Vec<&Value> =
        board["tiles"].as_array().unwrap().iter().filter(|tile| tile[3] == "#").collect();
    assert_eq!(blocked, [&json!([0, 1, 1, "#"])]);
}

#[test]
fn a_level_that_is_not_reached_is_named() {
    let (out, error) = Desk::new().expect(0, "puzzle design cube 1u02 --size 4 --difficulty hard --json");
    assert!(error.contains("did not reach the level hard with 4 tiles: this puzzle is easy"), "{error}");
    let rating = &serde_json::from_str::<Value>(&out).unwrap()["rating"];
    assert_eq!((&rating["level"], &rating["asked"]), (&json!("easy"), &json!("hard")));
    assert_eq!(rating["reached"], false);
}

#[test]
fn what_can_hold_no_puzzle_is_refused() {
    let desk = Desk::new();
    desk.write("cross", "#.#\n...\n#.#");
    desk.write("patch.json", r#"{"polygons": [[[0, 0], [1, 0], [1, true]]]}"#);
    desk.write("apart", "..#..\n..#..");
    for (arguments, cause) in [
        ("j74 2u09", "cannot roll far enough: its largest area has 17 of the 30 tiles needed; try `"),
        ("cube 1u01", "try `cube 1u02`"),
        ("cube 1u02 --size 10 --free 9", "must leave two of the 10 tiles labelled"),
        ("cube 1u02 --goal tour --rule abbott", "--rule is for --goal maze"),
        ("cube 1u02 --moves 9", "--moves is for --goal maze"),
        ("cube 1u02 --goal maze --size 9 --moves 9", "has 2 to 8 moves"),
        ("tetrahedron 1u01 --labels top", "has no top"),
        ("cube 1u02 --radius 5", "take a radius"),
        ("cube penrose", "its largest area has 0 of the 30 tiles"),
        ("cube patch.json", "patch.json: polygon 0: expected a number"),
        ("cube penrose --radius 1", "radius is from 2"),
        ("cube 1u02 --outline cross --goal tour", "parity forbids a tour"),
        ("cube 1u02 --outline apart", "apart: the outline is not connected"),
        ("cube 1u02 --outline 1x3", "too small"),
        ("cube 1u02 --outline 40x40", "the limit is 1000"),
        ("cube 1u02 --outline missing", "missing"),
        ("cube 1u02 --outline 4x4 --size 16", "cannot be used with"),
        ("icosahedron 1u01 --outline 4x4", "drawn on the tiling 1u02, not on 1u01"),
        ("icosahedron 1u02 --outline 4x4", "no face of icosahedron fits"),
        ("cube 1u02 --outline 5x5 --goal cycle --free 0", "parity forbids a cycle"),
        ("cube 1u02 --outline 1x6 --goal cycle", "gave no cycle"),
    ] {
        desk.refused(&format!("puzzle design {arguments} --board board"), cause);
    }
    assert!(!desk.path("board").exists());
}
