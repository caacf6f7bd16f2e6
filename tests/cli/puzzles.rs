use crate::Desk;
use serde_json::json;

/// The labels that a die leaves as it snakes through a square, row after row.
fn snake(size: usize) -> String {
    let mut rows = vec![vec![0; size]; size];
    let mut top = 1;
    let mut north = 2;
    let mut east = 4;
    for (number, row) in rows.iter_mut().enumerate() {
        for step in 0..size {
            row[if number % 2 == 0 { step } else { size - 1 - step }] = top;
            (top, north, east) = match (step + 1 == size, number % 2) {
                (true, _) => (north, 7 - top, east),
                (_, 0) => (7 - east, north, top),
                _ => (east, north, 7 - top),
            };
        }
    }
    rows.iter().map(|row| row.iter().map(|label| format!("{label} ")).collect::<String>() + "\r\n").collect()
}

#[test]
fn a_large_board_is_solved_and_a_time_limit_gives_unknown() {
    let desk = Desk::new();
    desk.write("board", snake(50));
    let answer = desk.json("puzzle roll board --goal path --start 0,0 --count 1");
    assert_eq!(
        (&answer["solvable"], &answer["top"], answer["moves"].as_str().unwrap().len()),
        (&json!(true), &json!(1), 2499)
    );
    let late = desk.json("puzzle roll board --time-limit 0");
    assert!(late["solvable"].is_null() && late["status"] == "unknown");
    assert_eq!(desk.json("puzzle roll board --left-handed")["solvable"], false);
}

#[test]
fn the_two_maze_rules_differ() {
    let desk = Desk::new();
    desk.write("maze", "start 0 0\ngoal 0 2\ntop 1\nnorth 2\n.36\n");
    assert_eq!(desk.json("puzzle roll maze --goal maze -o maze.svg")["moves"], "EE");
    assert_eq!(desk.ok("puzzle roll maze --goal maze --rule abbott"), "maze: unsolvable\n");
    desk.write("maze", ".13\n");
    assert_eq!(
        desk.json("puzzle roll maze --goal maze --rule abbott --start 0,0 --to 0,2 --top 1 --north 2")["moves"],
        "EE"
    );
    desk.refused("puzzle roll maze --goal maze", "needs a start");
}

#[test]
fn labels_that_a_solid_cannot_show_are_refused() {
    let desk = Desk::new();
    desk.write("top.json", "{solid: 'j1', tiling: '1u06', labels: 'top', tiles: [[0, 0, 0, 1]]}");
    desk.refused("puzzle roll top.json", "j1 has no top");
    desk.write("top.json", "{solid: 'octahedron', tiling: '1u01', labels: 'top', tiles: [[0, 0, 0, 9]]}");
    desk.refused("puzzle roll top.json", "tile 0: octahedron never shows the label 9");
}

#[test]
fn the_papers_results_are_as_committed_and_the_boards_have_two_cycles() {
    let desk = Desk::new();
    desk.ok("puzzle papers --out table");
    for name in ["rolling-die.csv", "two-cycles-blocked.txt", "two-cycles-full.txt"] {
        assert!(
            desk.read(&format!("table/{name}"))
                == std::fs::read_to_string(crate::committed("results/puzzles").join(name)).unwrap(),
            "{name}"
        );
    }
    assert!(desk.read("table/two-cycles-full.txt").chars().all(|c| "123456\n".contains(c)));
    assert_eq!(desk.json("puzzle roll table/two-cycles-full.txt --goal cycle")["unique"], false);
}

#[test]
fn sliding_puzzles_are_analysed_and_solved() {
    let desk = Desk::new();
    let hex = desk.json("puzzle slide --preset hex");
    assert_eq!((&hex["order"], &hex["case"]), (&json!("16796160"), &json!(7)));
    let fifteen = |tiles: &str| {
        desk.json(&format!("puzzle slide --preset 15 --position {tiles},6,7,8,9,10,11,12,13,14,15"))
    };
    assert_eq!(
        (&fifteen("0,2,1,3,4,5")["reachable"], &fifteen("1,5,2,3,4,0")["moves"]),
        (&json!(false), &json!([1, 5]))
    );

    // Two triangles at vertex 0, and an edge apart.
    desk.write("p.json", "{\"edges\": [[0,1,[1,0]], [1,2], [2,0], [0,3], [3,4], [4,0], [5,6]]}");
    let parts = desk.json("puzzle slide p.json");
    assert_eq!(
        (&parts["order"], &parts["case"], &parts["blocks"][0]["case"], &parts["stranded"]),
        (&json!("8"), &json!(null), &json!(1), &json!([5, 6]))
    );
    assert_eq!(
        ["tetrahedron", "cube", "octahedron", "icosahedron"].map(|solid| desk
            .json(&format!("puzzle slide --solid {solid}"))["blocks"]
            .as_array()
            .unwrap()
            .iter()
            .any(|block| block["case"] == 2)),
        [true; 4]
    );
    for (edges, cause) in [
        ("[0,1],[1,0]", "edge 1: vertices 1 and 0 are joined already"),
        ("[0,1,[0,0]]", "no permutation"),
        ("[0,1,[0]],[1,2,[0,1]]", "permutes 2 points"),
    ] {
        desk.write("p.json", format!("{{\"edges\": [{edges}]}}"));
        desk.refused("puzzle slide p.json", cause);
    }
    desk.refused("puzzle slide --solid j12", "no regular tiling");
}

#[test]
fn blocks_are_matched_to_corners() {
    let desk = Desk::new();
    let answer =
        desk.json("puzzle blocks bpoygr 163542 264351 263541 365241 463251 462351 564231 -o cube.svg");
    let solutions: Vec<_> = answer["solutions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|cube| json!([cube["faces"], cube["assignments"]]))
        .collect();
    assert_eq!(solutions, [json!(["261354", 8]), json!(["261435", 4])]);
    assert!(desk.ok(&format!("puzzle blocks {}", ["123456"; 8].join(","))).contains("40,320 assignments"));
    desk.refused("puzzle blocks 123456 112345", "block 2: \"112345\" is no block");
    desk.refused("puzzle blocks 123456", "8 blocks, not 1");
    desk.refused("puzzle blocks 123456 -o cube.gif", ".svg, .png or .pdf");
}

#[test]
fn completions_are_printed() {
    assert!(Desk::new().ok("completions bash").contains("--tables-only"));
}
