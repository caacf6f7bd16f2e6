use crate::Desk;

#[test]
fn the_main_job_gives_the_committed_results_on_any_number_of_threads() {
    let desk = Desk::new();
    let summary = desk.ok("run --tables-only --out a --threads 1");
    let totals: Vec<&str> =
        summary.lines().find(|line| line.starts_with("all")).unwrap().split_whitespace().collect();
    assert_eq!(totals, ["all", "33", "62", "43", "120", "199", "1,115", "6,579", "389"]);
    desk.ok("run --tables-only --out b --threads 5");
    assert_eq!(desk.files("a"), desk.files("b"));
    assert!(desk.ok("diff @results/thesis a").starts_with("8,540 pairs compared: no differences\n"));
    assert!(desk.read("a/pairs.csv").starts_with(
        "solid,tiling,k,class,stable\ntetrahedron,1u01,1,plane,true\ncube,1u01,1,incompatible,\n"
    ));
    assert!(desk.read("a/summary.csv").starts_with("k,class,stable,pairs\n1,incompatible,,237\n"));
    assert!(desk.read("a/solids.csv").contains("\nj3,triangular cupola,8,15,9,3,3u15,"));
    for table in [
        "pairs.csv",
        "rollers.csv",
        "solids.csv",
        "tilings.csv",
        "summary.csv",
        "summary-by-solid.csv",
        "extents.csv",
    ] {
        let committed = std::fs::read_to_string(crate::committed("results/thesis").join(table)).unwrap();
        assert!(desk.read(&format!("a/{table}")) == committed, "{table}");
    }
    desk.ok("diff a a/pairs.csv");
}

#[test]
fn the_census_begins_as_committed() {
    let desk = Desk::new();
    desk.ok("run --max-k 7 --tables-only --components false --out run");
    let summary = desk.read("run/summary.csv");
    let all = std::fs::read_to_string(crate::committed("results/census/summary.csv")).unwrap();
    assert!(all.starts_with(&summary) && all[summary.len()..].starts_with("8,"));
    assert_eq!(desk.files("run/pairs").len(), 3);
}

#[test]
fn the_order_and_spelling_of_a_selection_do_not_matter() {
    let desk = Desk::new();
    desk.ok("run --solids j1,prism_7,cube --tilings 1u06,1u02 --out a");
    desk.ok(
        "run --solids CUBE --solids square~pyramid,Prism_7,j1 --tilings 4.4.4.4,snub~square,1u02 --out b",
    );
    assert_eq!(desk.files("a"), desk.files("b"));
}

#[test]
fn a_later_format_is_neither_read_nor_overwritten() {
    let desk = Desk::new();
    desk.ok("run --solids cube --tables-only --out run");
    desk.write(
        "run/manifest.json",
        desk.read("run/manifest.json").replace("\"format_version\": 1", "\"format_version\": 3"),
    );
    for line in ["query run", "run --out run"] {
        desk.refused(line, "format version 3");
    }
}

#[test]
fn bad_arguments_exit_2() {
    let desk = Desk::new();
    for arguments in ["--max-k 0", "--max-k 21", "--threads 0", "--shard 0/2", "--shard 3/2", "--solids ,"] {
        desk.refused(&format!("run --out run {arguments}"), "error");
    }
    assert!(desk.files(".").is_empty());
}

#[test]
fn a_share_half_way_between_two_roundings_is_rounded_as_released_by_both_methods() {
    let desk = Desk::new();
    // The area is 97/128 of the floor.
    let symbol = "<1.1:76:2 4 7 9 12 14 15 18 22 20 26 25 31 28 36 34 39 41 43 45 47 48 50 52 53 55 56 57 58 61 63 \
        65 67 70 72 73 74 76,2 5 6 11 10 13 17 20 21 23 25 27 30 33 35 37 38 39 42 44 36 49 51 47 45 54 \
        53 50 57 59 60 61 66 63 68 69 71 73 74 75 76,3 4 8 10 12 14 16 19 22 24 26 28 29 32 34 37 40 41 \
        42 46 47 49 50 52 54 55 56 51 58 57 62 64 65 67 66 69 70 75 73 76:3 6 3 3 6 3 3 3 6 3 3 3 6,4 5 \
        4 4 4 5 5 5 5 4 5>";
    desk.write("floor.ds", symbol);
    for components in [true, false] {
        desk.ok(&format!("run --solids truncated_tetrahedron --tilings floor.ds --tables-only --components {components} --out run"));
        assert!(desk.read("run/rollers.csv").contains(",0.757813,"), "{components}");
    }
}
