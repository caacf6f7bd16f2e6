//! `explain`: its sentences, its evidence and its booklets. `tests/scripts/test_explain.py` holds its counts.

use crate::print::{pages, texts};
use crate::{Desk, committed};
use rayon::prelude::*;
use serde_json::Value;
use std::fs;

#[test]
fn the_built_in_evidence_holds_and_is_the_committed_one() {
    let desk = Desk::new();
    let table = fs::read_to_string(committed("results/settled/settled.csv")).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|row| row.split(',').collect()).collect();
    let solids = rollatlas::Solid::all();
    assert!(rows.iter().map(|row| row[0]).eq(solids.iter().map(|solid| solid.id())), "run `make settle`");
    rows.par_iter().for_each(|row| {
        let told = desk.json(&format!("explain {}", row[0]));
        let text = |key: &str| match &told[key] {
            Value::Null => String::new(),
            value => value.to_string().replace('"', ""),
        };
        let keys = ["solid", "rolls_plane", "k", "tiling", "never_on", "none_to_k"];
        assert_eq!(keys.map(text), [0, 1, 2, 3, 5, 6].map(|column| row[column]));
        assert!((2..=7).contains(&told["sentences"].as_array().unwrap().len()), "{told}");
    });
    for solid in ["j4", "j35", "j57"] {
        let line = format!("explain {solid}");
        assert_eq!(desk.json(&line), desk.json(&format!("{line} --from @results/settled")));
    }
}

#[test]
fn a_solid_outside_the_table_is_settled_and_an_irregular_one_refused() {
    let desk = Desk::new();
    assert!(desk.ok("explain prism_7").contains("prism never rolls the plane"));
    desk.refused("explain d10", "`explain` is for solids with regular faces");
    desk.refused("explain j4 --from nowhere", "nowhere/settled.csv");

    desk.ok("settle j7 --budget 0 --out a");
    assert_eq!(desk.json("explain j7 --from a")["rolls_plane"], "open");
    let (out, note) = desk.expect(0, "explain j4 --from a");
    assert!(out.contains("never rolls the plane") && note.contains("no row for j4"));
}

#[test]
fn evidence_that_does_not_hold_is_refused() {
    let desk = Desk::new();
    desk.ok("settle cube j1 j4 j7 j20 --out a");
    let spoil = |file: &str, solid: &str, change: &dyn Fn(&str) -> String, cause: &str| {
        let sound = desk.read(file);
        desk.write(file, change(&sound));
        desk.refused(&format!("explain {solid} --from a"), cause);
        desk.write(file, sound);
    };
    for (solid, old, new, cause) in [
        ("j4", r#"{"3":0,"4":[1,1"#, r#"{"4":[1,1"#, "steps[0]: a node's branches are not [3, 4]"),
        ("j4", r#"{"3":0,"4":[1,1"#, r#"{"3":3,"4":[1,1"#, "has an exit"),
        ("j4", r#"{"3":0,"4":[1,1"#, r#"{"3":99,"4":[1,1"#, "no side 0 of a tile 99"),
        ("j4", "[3,3,3,3,3,3]", "[3,3,3,0]", "lacks its star"),
        ("j4", r#""case":[0,0,0]"#, r#""case":[77,0,0]"#, "no side of a face"),
        ("j4", r#""rows":false"#, r#""rows":true"#, "not one of rows"),
        ("j4", r#""version":1"#, r#""version":3"#, "version 1 or 2"),
        ("j20", "periodic", "all", "forks need a periodic tiling"),
        ("j20", "[[0,1,[0,2]],[0,2,[0,1]]]", "[[0,1,[0,2]]]", "has an exit"),
    ] {
        spoil(&format!("a/refutations/{solid}.json"), solid, &|text| text.replacen(old, new, 1), cause);
    }
    let without_last = |list: &'static str| {
        move |text: &str| {
            let mut file: Value = serde_json::from_str(text).unwrap();
            file.pointer_mut(list).unwrap().as_array_mut().unwrap().pop();
            file.to_string()
        }
    };
    spoil("a/refutations/j4.json", "j4", &without_last("/steps"), "leave a case open");
    spoil("a/refutations/j20.json", "j20", &without_last("/steps/0/forks"), "leaves out a fork");
    spoil("a/refutations/j4.json", "j4", &|_| desk.read("a/refutations/j7.json"), "not those of j4");
    spoil("a/refutations/j4.json", "j4", &|_| "[".repeat(100_000), "j4.json");
    spoil("a/settled.csv", "j1", &|text| text.replace("1u06", "1u02"), "on its witness 1u02");
}

#[test]
fn each_kind_of_answer_has_a_booklet_and_a_figure() {
    let desk = Desk::new();
    ["j20", "j39", "dodecahedron", "j1", "j57"].par_iter().for_each(|solid| {
        desk.ok(&format!("explain {solid} --paper letter -o {solid}.pdf"));
        let sheets = pages(&desk, &format!("{solid}.pdf"));
        assert!((1..=6).contains(&sheets.len()) && sheets.iter().all(|&size| size == [216, 279]), "{solid}");
    });
    let told = desk.json("explain j72 -o j72.svg");
    let cases = told["steps"][3]["trees"][0]["cases"].as_array().unwrap().len();
    assert!(
        texts(&desk.read("j72.svg"))
            .join(" ")
            .contains(&format!("Step 4 of 4 rules out a vertex 3³.4² in {cases} cases"))
    );
}

#[test]
fn every_never_has_a_figure_and_a_line_for_a_paper() {
    let desk = Desk::new();
    desk.ok("settle cube dodecahedron j4 j6 j7 j19 j20 --out a");
    for row in desk.read("a/settled.csv").lines().skip(1) {
        assert!(desk.read(&format!("a/{}", row.split(',').nth(7).unwrap())).starts_with("<svg"), "{row}");
    }
    let table = desk.read("a/settled.md");
    let codes: String = table.lines().filter_map(|line| line.split(" | ").nth(3)).skip(2).collect();
    assert_eq!(codes, "WVTVRGF");
    assert!(table.contains("| J20 | elongated pentagonal cupola | never | F | periodic |"));
    assert!(desk.read("a/settled.tex").contains(" & cube & yes & W & $k = 1$ & 1u02 \\\\"));

    // The table may come back from a spreadsheet.
    let told = desk.ok("explain cube --from a");
    desk.write(
        "a/settled.csv",
        desk.read("a/settled.csv").replace(';', " ").replace(',', ";").replace("solid;", "Solid;"),
    );
    assert_eq!(desk.ok("explain cube --from a"), told);
}
