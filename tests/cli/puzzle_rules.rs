//! Tours, conditions on faces, cheapest routes, and why a sliding position cannot be reached.

use crate::Desk;
use serde_json::json;

fn free_square(size: usize) -> String {
    format!("{}\n", ".".repeat(size)).repeat(size)
}

#[test]
fn a_tour_visits_the_free_tiles_too() {
    let desk = Desk::new();
    desk.write("board", "1 3 6\n. . .\n");
    let tour = desk.json("puzzle roll board --goal tour --start 0,0 --top 1 --north 2 -o tour.svg");
    assert_eq!(
        (&tour["moves"], &tour["unique"], &tour["cost"]),
        (&json!("EESWW"), &json!(true), &json!(null))
    );
    // The last move, north, would show 5 on the 1.
    assert_eq!(
        desk.ok("puzzle roll board --goal closed-tour --start 0,0 --top 1 --north 2"),
        "closed tour: unsolvable\n"
    );
    desk.write("board", ". 3 6\n. . .\n");
    assert_eq!(
        desk.json("puzzle roll board --goal closed-tour --start 0,0 --top 1 --north 2")["moves"],
        "EESWWN"
    );
    let late = desk.json("puzzle roll board --goal tour --time-limit 0");
    assert_eq!(late["status"], "unknown");
}

#[test]
fn the_red_faced_cube_has_the_one_solution_that_the_papers_table_gives() {
    let desk = Desk::new();
    desk.write(
        "board",
        format!("start 0 0\ngoal 0 7\ntop 1\nnorth 2\nnever-top 1\nend-top 1\n{}", free_square(8)),
    );
    let answer = desk.json("puzzle roll board --goal tour");
    let table = std::fs::read_to_string(crate::committed("results/puzzles/rolling-die.csv")).unwrap();
    assert_eq!(answer["unique"], true);
    assert!(table.contains(&format!("question 1,moves,{}\n", answer["moves"].as_str().unwrap())));
}

#[test]
fn conditions_come_from_flags_or_the_file_and_flags_win() {
    let desk = Desk::new();
    // Rolling east shows 3, 6, 4 and 1.
    desk.write("row", "start 0 0\ngoal 0 4\ntop 1\nnorth 2\nNever_Top: 2, 6\n.....\n");
    let solvable =
        |flags: &str| desk.json(&format!("puzzle roll row --goal maze{flags}"))["solvable"] == true;
    assert!(!solvable("") && solvable(" --never-top 2 --never-top 5"));
    assert!(!solvable(" --never-top 1,2") && solvable(" --never-top 1,2 --end-top 1"));
    assert!(!solvable(" --never-top 2 --end-top 3"));

    let maze = "puzzle roll row --goal maze --never-top 2";
    assert!(desk.ok(&format!("{maze} --cheapest")).contains("just 1 cheapest solution of cost 14\n"));
    assert_eq!(desk.json(&format!("{maze} --values 7,0,0,1,0,2"))["cost"], 10);
    let free = desk.json(&format!("{maze} --values 7,0,0,1,0,0"));
    assert_eq!((&free["cost"], &free["moves"]), (&json!(8), &json!("EEEE")));
    assert_eq!((&free["endless"], &free["unique"]), (&json!(true), &json!(false)));
}

#[test]
fn a_sum_may_be_the_greatest_and_count_the_start() {
    let desk = Desk::new();
    desk.write("board", "start 0 0\ngoal 1 2\ntop 1\nnorth 2\ngreatest\n...\n...\n");
    // The three shortest routes show 3, 6, 2 or 3, 2, 6 or 2, 3, 5.
    assert!(
        desk.ok("puzzle roll board --goal maze").contains("2 shortest solutions of the greatest sum, 11\n")
    );
    let least = desk.json("puzzle roll board --goal maze --cheapest --count-start");
    assert_eq!(
        (&least["cost"], &least["moves"], &least["greatest"]),
        (&json!(11), &json!("SEE"), &json!(null))
    );
    let sixes = desk.json("puzzle roll board --goal maze --values 1,0,0,0,0,7 --count-start");
    assert_eq!((&sixes["cost"], &sixes["greatest"]), (&json!(8), &json!(true)));
    desk.refused("puzzle roll board", "the greatest sum is sought for a maze or a tour");
    desk.write("board", "cheapest\ngreatest\n..\n");
    desk.refused("puzzle roll board", "line 2: the aim of the sum is set twice");
}

#[test]
fn the_task_and_the_rule_come_from_the_file_and_flags_win() {
    let desk = Desk::new();
    // Rolling east shows 3 and 6 on landing, and so 1 and 3 before.
    for task in ["task maze\nrule abbott", "Goal: Maze\nRule = Abbott", "rule abbott"] {
        desk.write("maze", format!("{task}\nstart 0 0\ngoal 0 2\ntop 1\nnorth 2\n.13\n"));
        assert_eq!(desk.json("puzzle roll maze")["moves"], "EE");
        assert_eq!(desk.json("puzzle roll maze --goal maze")["moves"], "EE");
        assert_eq!(desk.ok("puzzle roll maze --rule paper"), "maze: unsolvable\n");
        assert_eq!(desk.ok("puzzle roll maze --goal path"), "path: unsolvable\n");
    }
    desk.write("b.json", "{solid: cube, tiling: '1u02', task: 'closed tour', tiles: [[0, 0, 0]]}");
    assert_eq!(desk.ok("puzzle roll b.json"), "closed tour: unsolvable\n");
    for (lines, cause) in [
        ("task loop", "line 1: expected one of path, cycle, maze, tour, closed-tour, found \"loop\""),
        ("task path\ngoal cycle", "line 2: task is set twice"),
        ("task tour\nrule abbott", "a rule is for the task maze"),
        ("task cycle\ngoal 0 1", "takes no goal"),
    ] {
        desk.write("board", format!("{lines}\n1.\n"));
        desk.refused("puzzle roll board", cause);
    }
}

#[test]
fn a_blank_board_asks_nothing_unless_it_has_an_end_to_reach() {
    let desk = Desk::new();
    desk.write("board", free_square(3));
    for goal in ["path", "cycle"] {
        let said = desk.ok(&format!("puzzle roll board --goal {goal}"));
        assert!(said.contains("asks nothing") && said.lines().count() == 1, "{said}");
    }
    for (flags, expected) in
        [("path", true), ("path --to 2,2", false), ("path --end-top 6", false), ("tour", false)]
    {
        assert_eq!(desk.json(&format!("puzzle roll board --goal {flags}"))["asks_nothing"], expected);
    }
}

#[test]
fn no_search_concludes_anything_once_its_time_is_up() {
    let desk = Desk::new();
    for rows in ["1..\n...\n...", "1..\n...\n..6", "1.2\n...\n3.6"] {
        desk.write("board", format!("start 1 1\n{rows}"));
        for goal in ["path", "cycle", "maze"] {
            let late = desk.json(&format!("puzzle roll board --goal {goal} --time-limit 0"));
            assert_eq!(late["status"], "unknown", "{goal} on {rows}");
        }
    }
}

#[test]
fn other_solids_take_conditions_on_the_face_that_their_labels_name() {
    let desk = Desk::new();
    let board =
        "solid: 'octahedron', tiling: '1u01', tiles: [[0, 0, 0], [1, 0, 0]], start: [0, 0, 0], face: 5";
    desk.write("b.json", format!("{{{board}, never_down: [5], cheapest: true}}"));
    assert_eq!(desk.json("puzzle roll b.json --goal maze")["solvable"], false);
    assert_eq!(desk.json("puzzle roll b.json --goal maze --end-down 5 --values 1,1,1,1,1,4,1,1")["cost"], 5);
    desk.refused("puzzle roll b.json --goal maze --end-top 5", "it takes end-down and never-down");
}

#[test]
fn conditions_without_sense_are_refused() {
    let desk = Desk::new();
    desk.write("board", "start 0 0\n..\n..\n");
    for (flags, cause) in [
        ("--cheapest", "not for a path or cycle"),
        ("--goal maze --count-start", "count-start is for a sum"),
        ("--goal cycle --end-top 1", "takes no end-top"),
        ("--goal cycle --top 1 --never-top 1", "cannot start with a face of never-top"),
        ("--goal closed-tour --to 0,1", "takes no --to"),
        ("--never-top 1,7", "never-top: the faces are 1 to 6, not 7"),
        ("--end-top 0", "end-top: the faces are 1 to 6, not 0"),
        ("--never-down 1", "it takes end-top and never-top"),
        ("--goal maze --values 1,2,3", "one for each of the faces 1 to 6, found 3"),
        ("--goal maze --values -1,2,3,4,5,6", "face 1 has -1, but none may be negative"),
    ] {
        desk.refused(&format!("puzzle roll board {flags}"), cause);
    }
    desk.write("board", "never-top 1\nnever_top 2\n..\n");
    desk.refused("puzzle roll board", "line 2: never-top is set twice");
}

#[test]
fn a_maze_may_be_larger_than_a_board_for_a_tour() {
    let desk = Desk::new();
    // Labels leave few states, which keeps the test quick.
    let rows = format!("{}\n{}", "1364".repeat(75), format!("{}\n", "1".repeat(300)).repeat(299));
    desk.write("board", format!("start 0 0\ngoal 0 299\nnorth 2\n{rows}"));
    assert_eq!(desk.json("puzzle roll board --goal maze --cheapest --count")["cost"], 75 * 14 - 1);
    desk.refused("puzzle roll board --goal tour", "limit of 40000 for a path, cycle or tour");
}

#[test]
fn a_sliding_puzzle_is_understood_whole_or_refused() {
    let desk = Desk::new();
    let edges = "edges: [[0, 1], [1, 2], [2, 0]]";
    desk.write("p.json", format!("{{name: triangle, {edges}}}"));
    assert_eq!(desk.json("puzzle slide p.json")["order"].to_string().trim_matches('"'), "2");
    desk.write("at.json", "{tiles: [0, 1, 2], orientation: [[0], [0], [0]]}");
    desk.refused("puzzle slide p.json --position at.json", "\"orientation\" is not understood");
    for (key, value) in [("permutations", "[[1, 0], [0, 1], [0, 1]]"), ("empty", "2")] {
        desk.write("p.json", format!("{{{edges}, {key}: {value}}}"));
        desk.refused("puzzle slide p.json", &format!("\"{key}\" is not understood"));
    }
}

#[test]
fn an_unreachable_position_has_its_reason() {
    let desk = Desk::new();
    let cubes = "puzzle slide --preset rolling-cubes --position";
    assert_eq!(desk.json(&format!("{cubes} 0,2,1,3,4,5,6,7,8"))["reason"]["kind"], "odd_permutation");
    // An even permutation, but a cube on the next square has made an odd number of rolls.
    let turned = format!("{cubes} 0,2,3,1,4,5,6,7,8");
    assert_eq!(desk.json(&turned)["reason"], json!({"kind": "orientation", "tile": 2, "vertex": 1}));
    assert!(desk.ok(&turned).contains("can reach these places, but not in these orientations"));
    assert!(desk.json(&format!("{cubes} 0,1,2,3,4,5,6,7,8"))["reason"].is_null());
}
