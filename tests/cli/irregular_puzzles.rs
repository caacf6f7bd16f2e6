//! Rolling puzzles with irregular solids and floors.

use crate::Desk;
use serde_json::json;

const BOX: &str = r#"{"vertices": [[0,0,0],[1,0,0],[0,1,0],[1,1,0],[0,0,1.4142],[1,0,1.4142],[0,1,1.4142],[1,1,1.4142]],
    "faces": [[0,2,3,1],[4,5,7,6],[0,1,5,4],[2,6,7,3],[0,4,6,2],[1,3,7,5]]}"#;
const TARTAN: &str = r#"{"periods": [[2.4142,0],[0,1]], "polygons": [
    [[0,0],[1,0],[1,1],[0,1]], [[1,0],[2.4142,0],[2.4142,1],[1,1]]]}"#;

#[test]
fn a_design_from_files_is_solved_and_printed_without_them() {
    let desk = Desk::new();
    desk.write("box.json", BOX);
    desk.write("floor.json", TARTAN);
    let design =
        desk.json("puzzle design box.json floor.json --size 12 --goal maze --board board -o design.svg");
    assert!(design["solid"].as_str().unwrap().starts_with("solid_"), "{design}");
    let elsewhere = Desk::new();
    elsewhere.write("board", desk.read("board"));
    let answer = elsewhere.json("puzzle roll board --print play.pdf -o route.svg");
    assert_eq!(answer["unique"], json!(true));
    for key in ["start", "face", "side", "moves"] {
        assert_eq!(answer[key], design[key], "{key}");
    }
    assert!(std::fs::read(elsewhere.path("play.pdf")).unwrap().starts_with(b"%PDF"));
}

#[test]
fn a_box_does_not_roll_as_a_cube_does() {
    let desk = Desk::new();
    for (solid, solvable) in [("cube", true), ("box_1x1x2", false)] {
        desk.write(
            "board",
            json!({"solid": solid, "tiling": "1u02", "tiles": [[0, 0, 0], [0, 1, 0]]}).to_string(),
        );
        assert_eq!(desk.json("puzzle roll board --goal tour")["solvable"], json!(solvable));
    }
    desk.refused("puzzle design box_1x1x2 1u02", "its largest area has 1 of the 30 tiles");
    desk.refused("puzzle slide --solid box_1x1x2", "a sliding puzzle is for solids with regular faces");
}

#[test]
fn a_start_that_does_not_fit_and_a_damaged_form_are_refused() {
    let desk = Desk::new();
    let refused = |solid, tiling, cause| {
        let board =
            json!({"solid": solid, "tiling": tiling, "start": [0, 0, 0], "face": 0, "tiles": [[0, 0, 0]]});
        desk.write("board", board.to_string());
        desk.refused("puzzle roll board", cause);
    };
    refused(json!("d30"), json!("rhombille"), "does not cover the start");
    refused(json!({"form": "0 1 2"}), json!("1u02"), "not the form of an irregular solid");
    refused(json!("cube"), json!({"periods": []}), "\"tiling\"");
}
