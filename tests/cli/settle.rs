use crate::Desk;

fn rows(desk: &Desk, folder: &str) -> Vec<String> {
    let table = desk.read(&format!("{folder}/settled.csv"));
    table.lines().map(|row| row.split(',').take(7).collect::<Vec<_>>().join(",")).collect()
}

#[test]
fn each_answer_comes_with_its_evidence_on_any_number_of_threads() {
    let desk = Desk::new();
    desk.ok("export j7 -o mine.off");
    let line = "settle j23 prism_7 mine.off j45 cube j19 cube --budget 6000000 --out";
    let text = desk.ok(&format!("{line} a"));
    assert!(
        text.contains("j45: yes, on 5u-0ab2d9844a84041b. ")
            && text.contains("6 solids, 2 yes, 3 never, 1 open")
    );
    let table = rows(&desk, "a");
    assert_eq!(
        [&table[..4], &table[5..]].concat(),
        [
            "solid,rolls_plane,k,tiling,certificate,never_on,none_to_k",
            "cube,yes,1,1u02,certificates/cube.json,,0",
            "j7,never,,,refutations/j7.json,all,",
            "j19,never,,,refutations/j19.json,periodic,",
            "j45,yes,5,5u-0ab2d9844a84041b,certificates/j45.json,,4",
            "prism_7,never,,,refutations/prism_7.json,all,",
        ]
    );
    assert!(table[4].starts_with("j23,open,,,,,"));
    assert_eq!(desk.json("inspect j45 a/witnesses/5u-0ab2d9844a84041b.json")["class"], "plane");

    desk.ok("settle j23 j45 j7 --budget 300000 --out b");
    desk.ok("settle j23 j45 j7 --budget 300000 --out c --threads 1");
    assert_eq!(desk.files("b"), desk.files("c"));
}

#[test]
fn a_tally_takes_no_budget() {
    let desk = Desk::new();
    assert!(desk.ok("settle j39 --budget 0 --out a").contains("a dead end for every fork"));
    let committed =
        std::fs::read_to_string(crate::committed("results/settled/refutations/j39.json")).unwrap();
    assert_eq!(desk.read("a/refutations/j39.json"), committed);
    assert!(desk.read("a/figures/j39.svg").contains("add up to 0"));
    assert!(desk.read("a/settled.md").contains(" | never | D | periodic |"));

    for (old, new, cause) in [
        (r#""version":2"#, r#""version":1"#, "a tally needs version 2"),
        ("periodic", "all", "need a periodic tiling"),
        (r#""tally":true"#, r#""tally":false"#, "its tally does not hold"),
    ] {
        desk.write("a/refutations/j39.json", committed.replace(old, new));
        desk.refused("explain j39 --from a", cause);
    }
}

#[test]
fn a_witness_is_found_by_its_id_in_the_folder_that_has_it() {
    let desk = Desk::new();
    let line = "inspect j36 30u-93f0513846db4a35";
    for from in ["", " --from @results/settled"] {
        assert_eq!(desk.json(&format!("{line}{from}"))["class"], "plane");
    }
    desk.refused("inspect j36 30u-0000000000000000", "--from");
}

#[test]
fn a_spent_budget_leaves_a_solid_open() {
    let desk = Desk::new();
    assert!(
        desk.ok("settle j7 --budget 0 --out a").starts_with("j7: open. The search for a refutation ran out")
    );
}

#[test]
fn settling_again_replaces_only_what_settling_wrote() {
    let desk = Desk::new();
    desk.ok("settle cube j4 --out a");
    assert!(desk.read("a/figures/j4.svg").contains("the trap"));
    desk.write("a/figures/mine.svg", "mine");
    desk.refused("settle nonsense --out a", "nonsense");
    desk.ok("settle dodecahedron --out a");
    let files: Vec<String> = desk.files("a").into_keys().collect();
    assert_eq!(
        files,
        [
            ".written.json",
            "figures/dodecahedron.svg",
            "figures/mine.svg",
            "refutations/dodecahedron.json",
            "settled.csv",
            "settled.md",
            "settled.tex"
        ]
    );

    desk.write("b/settled.csv", "mine");
    desk.refused("settle cube --out b", "not known to be the program's: settled.csv");
    assert_eq!(desk.files("b").len(), 1);

    desk.ok("run --solids cube --tilings 1u02 --out run");
    desk.refused("settle cube --out run/figures", "another command keeps its files here");
}

#[test]
fn the_committed_refutations_are_what_the_search_finds() {
    let desk = Desk::new();
    let solids = ["rhombicuboctahedron", "j9", "j20", "j72"];
    desk.ok(&format!("settle {} --out a", solids.join(" ")));
    for name in solids.map(|solid| format!("refutations/{solid}.json")) {
        let committed = std::fs::read_to_string(crate::committed("results/settled").join(&name)).unwrap();
        assert!(desk.read(&format!("a/{name}")) == committed, "{name}: run `make settle`");
    }
}
