//! `floors`: a solid on the floors that its own faces make.

use crate::Desk;
use serde_json::{Value, json};

fn verdict(answer: &Value) -> Value {
    json!([answer["class"], answer["stable"], answer["cells"]])
}

#[test]
fn the_best_floor_is_written_and_gives_its_verdict_again() {
    let desk = Desk::new();
    for (solid, expected) in [
        ("box_1x1x2", json!(["plane", true, 2])),
        ("box_1x2x3", json!(["band", null, 2])),
        ("cube", json!(["plane", true, 1])),
    ] {
        let answer = desk.json(&format!("floors {solid} --max-cells 6 --floor best.json -o best.svg"));
        assert_eq!(verdict(&answer), expected, "{solid}");
        let again = desk.json(&format!("inspect {solid} best.json"));
        assert_eq!((&again["class"], &again["stable"]), (&answer["class"], &answer["stable"]), "{solid}");
        assert!(desk.ok("tilings best.json").contains(answer["floor"].as_str().unwrap()), "{solid}");
        assert!(desk.read("best.svg").contains("<svg"), "{solid}");
    }
}

#[test]
fn a_solid_without_a_floor_has_no_verdict_and_no_file() {
    let desk = Desk::new();
    assert_eq!(verdict(&desk.json("floors dodecahedron --max-cells 64")), json!([null, null, null]));
    desk.refused("floors dodecahedron --floor none.json", "no floor with at most 12 tiles");
    assert!(!desk.path("none.json").exists());
}

#[test]
fn the_answer_is_the_same_on_any_number_of_threads() {
    let desk = Desk::new();
    let on = |threads| desk.json(&format!("floors d30 --max-cells 8 --threads {threads}"));
    assert_eq!(on(1), on(5));
}

#[test]
fn the_bound_has_limits() {
    for bound in [0, 65] {
        Desk::new().refused(&format!("floors d10 --max-cells {bound}"), "1..=64");
    }
}
