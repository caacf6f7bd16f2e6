//! What `diff` counts as a difference, and what it refuses to compare.

use crate::Desk;
use serde_json::{Value, json};

pub const HEADER: &str = "solid,tiling,class,stable\n";

pub fn desk_with_run() -> Desk {
    let desk = Desk::new();
    desk.ok("run --solids cube,j1,j14 --tilings 1u02,1u06 --tables-only --out old");
    desk
}

#[test]
fn changes_are_reported_apart_from_additions_and_removals() {
    let desk = desk_with_run();
    let pairs = desk
        .read("old/pairs.csv")
        .replace("j14,1u06,1,band", "j14,1u06,1,hollow")
        .replace("plane,false", "plane,true");
    desk.write("new.csv", pairs.replace("cube,", "j2,"));
    let (text, _) = desk.expect(1, "diff old new.csv --figure diff.svg");
    for part in [
        "band → hollow: 1",
        "j1   1u06  unstable plane → stable plane",
        "1 solid added\n  j2",
        "1 solid removed\n  cube",
    ] {
        assert!(text.contains(part), "{text}");
    }
    assert!(desk.read("diff.svg").contains("2 of 4 pairs changed"));
    let report: Value = serde_json::from_str(&desk.expect(1, "diff old new.csv --json").0).unwrap();
    assert_eq!(
        (&report["added_solids"], &report["changed"][1]["new"]),
        (&json!(["j2"]), &json!({"class": "hollow", "stable": null}))
    );
    assert!(
        desk.expect(1, "diff old new.csv --csv")
            .0
            .contains("changed,j14,1u06,verdict,band,hollow\nadded,j2,,solid,,\n")
    );
}

#[test]
fn changed_bases_and_properties_are_differences() {
    let desk = desk_with_run();
    desk.ok("run --solids cube,j1,j14 --tilings 1u02,1u06 --tables-only --out new");
    desk.replace_in_parquet("new", "components.parquet", "basis", "(1,1) (0,2)", "(1,0) (0,2)");
    desk.write("new/rollers.csv", desk.read("new/rollers.csv").replace("false,20,4,", "false,21,4,"));
    let (csv, _) = desk.expect(1, "diff old new --csv");
    assert!(
        csv.contains("\nchanged,cube,1u02,bases,\"1 × (1,1) (0,2)\",\"1 × (1,0) (0,2)\"\n")
            && csv.ends_with("\nchanged,j1,1u06,components,20,21\n"),
        "{csv}"
    );
}

#[test]
fn a_table_that_went_through_a_spreadsheet_is_equal_unless_an_id_is_damaged() {
    let desk = desk_with_run();
    let pairs = desk.read("old/pairs.csv").to_uppercase();
    let mut rows: Vec<String> =
        pairs.lines().map(|row| row.split(',').rev().collect::<Vec<_>>().join(";")).collect();
    rows[1..].sort();
    let saved = format!("\u{FEFF}sep=;\r\n{}\r\n;;;;\r\n", rows.join("\r\n"));
    desk.write("saved.csv", &saved);
    desk.write(
        "unicode.txt",
        saved.replace(';', "\t").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    desk.write("mac.csv", saved.replace("\r\n", "\r"));
    for line in ["diff old saved.csv", "diff unicode.txt old/pairs.csv", "diff mac.csv old"] {
        desk.ok(line);
    }
    desk.write("unmarked.txt", pairs.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    desk.refused("diff old unmarked.txt", "UTF-16 without a byte-order mark");
    for damaged in ["1.00E+06", "06-Jan", "#NAME?", "5u-12345"] {
        desk.write("bad.csv", saved.replacen("1U06", damaged, 1));
        desk.refused("diff old bad.csv", "a spreadsheet has probably damaged it");
    }
}

#[test]
fn trouble_exits_2_and_names_its_place() {
    let desk = desk_with_run();
    for (text, cause) in [
        ("solid,tiling\n".to_string(), "it lacks class, stable"),
        (format!("{HEADER}cube,1u02,flat,\n"), "bad.csv: line 2: \"flat\" is not a class"),
        (format!("title\n{HEADER}\n\ncube,1u02,plane,maybe\n"), "line 5: \"maybe\" is not true or false"),
        (format!("{HEADER}j1,1u02,band,\ncube,1u02,flat,\n").replace('\n', "\r\n"), "line 3: \"flat\""),
        (format!("{HEADER}cube,1u02,plane,\n"), "needs true or false"),
        (format!("{HEADER}cube,1u02,band,\ncube,1u02,hollow,\n"), "line 3: cube on 1u02 stands twice"),
    ] {
        desk.write("bad.csv", text);
        desk.refused("diff old bad.csv", cause);
    }
    desk.refused("diff old absent.csv", "absent.csv");
    desk.refused("diff old absent.csv --figure changes.bmp", "changes.bmp");
    let rollers = desk.read("old/rollers.csv");
    desk.write("old/rollers.csv", rollers.trim_end().rsplit_once('\n').unwrap().0);
    desk.refused("query old --class plane", "rollers.csv: it lacks j1 on 1u06");
    desk.write("old/pairs/part-00000.parquet", "PAR1");
    desk.refused("diff old old", "part-00000.parquet");
}

#[test]
fn common_compares_only_the_pairs_that_both_have() {
    let desk = desk_with_run();
    desk.ok("run --solids j1,j14,j2 --tilings 1u06,2u05,1u01 --tables-only --out new");
    desk.expect(1, "diff old new");
    assert_eq!(
        desk.ok("diff old new --common"),
        "2 pairs compared: no differences\nleft out by --common: 4 pairs of the old side and 7 of the new\n"
    );
    assert_eq!(desk.ok("diff old new --common --csv"), "change,solid,tiling,field,old,new\n");
    let report = desk.json("diff old new --common");
    assert_eq!(report["added_solids"], json!([]));
    assert_eq!(report["left_out"], json!({"old": 4, "new": 7}));

    // This table has two solids and two tilings of the run, but only two of their four pairs.
    desk.write("few.csv", format!("{HEADER}j14,1u06,hollow,\ncube,1u02,plane,true\n"));
    for line in ["diff old few.csv --common", "diff few.csv old --common"] {
        let (text, _) = desk.expect(1, line);
        assert!(text.starts_with("2 pairs compared: 1 changed class"), "{text}");
        assert!(text.ends_with("\nFailing: class (1)\n") && !text.contains("missing"), "{text}");
    }
}

#[test]
fn no_pair_in_common_is_trouble() {
    let desk = Desk::new();
    desk.write("old.csv", format!("{HEADER}j1,1u01,band,\nj2,1u02,band,\n"));
    for rows in ["", "j3,1u01,band,\n", "j1,1u02,band,\nj2,1u01,band,\n"] {
        desk.write("new.csv", format!("{HEADER}{rows}"));
        desk.refused("diff old.csv new.csv --common --figure diff.svg", "have no pair in common");
        assert!(!desk.path("diff.svg").exists());
        desk.expect(1, "diff old.csv new.csv --figure all.svg");
    }
}

const KINDS: [&str; 6] = ["class", "bases", "properties", "starts", "added", "removed"];

/// The sides differ in one kind, which alone makes them fail, and is reported either way.
fn assert_fails_only_on(desk: &Desk, sides: &str, kind: &str, others: &[&str]) {
    let (failing, _) = desk.expect(1, &format!("diff {sides} --fail-on {kind}"));
    assert!(failing.contains(&format!("\nFailing: {kind} (")), "{failing}");
    assert_eq!(desk.expect(1, &format!("diff {sides}")).0, failing);
    let others: Vec<&str> = others.iter().copied().filter(|&other| other != kind).collect();
    let allowed = desk.ok(&format!("diff {sides} --fail-on {}", others.join(",")));
    assert_eq!(allowed, failing.replace("Failing", "Allowed by --fail-on"));
}

#[test]
fn fail_on_tells_bases_properties_and_starts_apart() {
    let desk = desk_with_run();
    desk.ok("run --solids cube,j1,j14 --tilings 1u02,1u06 --tables-only --out new");
    let rollers = desk.read("new/rollers.csv");
    for (kind, from, to) in [
        ("bases", "(1,1) (0,2)", "(1,0) (0,2)"),
        ("properties", "false,20,4,", "false,21,4,"),
        ("starts", "(0,0,0)", "(0,0,1)"),
    ] {
        desk.write("new/rollers.csv", rollers.replace(from, to));
        assert_fails_only_on(&desk, "old new", kind, &KINDS);
    }
    desk.write("new/rollers.csv", rollers);
    desk.replace_in_parquet("new", "components.parquet", "basis", "(1,1) (0,2)", "(1,0) (0,2)");
    assert_fails_only_on(&desk, "old new", "bases", &KINDS);
}

#[test]
fn fail_on_tells_classes_additions_and_removals_apart() {
    let desk = Desk::new();
    let kinds = ["class", "added", "removed"];
    let rows = format!("{HEADER}j1,1u01,plane,true\nj2,1u02,band,\n");
    desk.write("old.csv", &rows);
    for changed in [rows.replace("true", "false"), rows.replace("band", "hollow")] {
        desk.write("new.csv", changed);
        assert_fails_only_on(&desk, "old.csv new.csv", "class", &kinds);
    }
    for pair in ["j3,1u01", "j1,1u03", "j1,1u02"] {
        desk.write("new.csv", format!("{rows}{pair},band,\n"));
        assert_fails_only_on(&desk, "old.csv new.csv", "added", &kinds);
        assert_fails_only_on(&desk, "new.csv old.csv", "removed", &kinds);
    }
}

#[test]
fn a_check_that_could_never_fail_is_refused() {
    let desk = Desk::new();
    desk.write("a.csv", format!("{HEADER}j1,1u01,band,\n"));
    for (arguments, cause) in [
        ("--fail-on class,bases", "--fail-on bases takes two run folders, and a.csv is a file"),
        ("--fail-on removed --common", "cannot go with --common"),
        ("--fail-on none,class", "cannot go with other kinds"),
        ("--fail-on colour", "possible values: class, bases"),
        ("--markdown --json", "cannot be used with"),
    ] {
        desk.refused(&format!("diff a.csv a.csv {arguments}"), cause);
    }
}

/// `old`, and `new` with one solid more and the same results.
fn desk_with_wider_run() -> Desk {
    let desk = desk_with_run();
    desk.ok("run --solids cube,j1,j8,j14 --tilings 1u02,1u06 --tables-only --out new");
    desk
}

#[test]
fn widths_and_tiles_are_properties_in_any_order_of_rows() {
    let desk = desk_with_wider_run();
    let mut expected = "change,solid,tiling,field,old,new\n".to_string();
    desk.edit_rows("new/extents.csv", b',', |row| {
        let (field, column) = match (&*row[0], &*row[1]) {
            ("j1", "1u02") => ("tiles", 3),
            ("j14", "1u06") => ("width", 2),
            _ => return,
        };
        expected += &format!("changed,{},{},{field},{},99\n", row[0], row[1], row[column]);
        row[column] = "99".into();
    });
    assert!(expected.contains("changed,j1,1u02,tiles,1,99\nchanged,j14,1u06,width,"), "{expected}");
    assert_eq!(desk.expect(1, "diff old new --common --csv").0, expected);
    assert_fails_only_on(&desk, "old new --common", "properties", &KINDS[..4]);

    let extents = desk.read("new/extents.csv");
    let mut rows: Vec<&str> = extents.lines().collect();
    rows[1..].reverse();
    desk.write("new/extents.csv", rows.join("\n"));
    assert_eq!(desk.expect(1, "diff old new --common --csv").0, expected);
}

#[test]
fn extents_that_disagree_with_their_run_are_trouble() {
    let desk = desk_with_wider_run();
    let extents = desk.read("new/extents.csv");
    for (rows, cause) in [
        ("", "new/extents.csv: it lacks j1 on 1u02"),
        ("j1,1u02,,1\nj1,1u02,,2\n", "line 3: j1 on 1u02 stands twice"),
        ("j1,1u02,1,\n", "line 2: the row does not fit the class of j1 on 1u02"),
        ("j2,1u02,,1\n", "line 2: the run has no solid j2"),
    ] {
        desk.write("new/extents.csv", extents.replace("j1,1u02,,1\n", rows));
        desk.refused("diff old new", cause);
        desk.refused("diff new old", cause);
        desk.refused("diff new new", cause);
    }
}

/// Whatever the tables' columns are: one that a later release adds is tried too.
#[test]
fn a_change_in_any_column_of_any_table_is_a_difference_or_trouble() {
    let desk = desk_with_run();
    desk.ok("run --solids cube,j1,j14 --tilings 1u02,1u06 --tables-only --out new");
    let other = |value: &str| match (value, value.parse::<f64>()) {
        ("true", _) => "false".to_string(),
        ("false", _) => "true".into(),
        ("1", _) => "0".into(),
        ("" | "0", _) => "1".into(),
        (_, Ok(number)) => (number + 1.0).to_string(),
        _ if value.starts_with('(') => value.replacen('1', "3", 1).replacen("(0,0,", "(0,1,", 1),
        _ if value.starts_with('p') && value.len() == 3 => "p1".into(),
        _ => format!("{value}x"),
    };
    let mut differences = Vec::new();
    for table in desk.files("new").into_keys().filter(|name| name.ends_with(".csv")) {
        let name = format!("new/{table}");
        let original = desk.read(&name);
        for (column, heading) in original.lines().next().unwrap().split(',').enumerate() {
            let mut line = 0;
            desk.edit_rows(&name, b',', |row| {
                line += 1;
                if line == 2 {
                    row[column] = other(&row[column]);
                }
            });
            let output = desk.command("diff old new --json").output().unwrap();
            desk.write(&name, &original);
            if output.status.code() == Some(1) {
                let report: Value = serde_json::from_slice(&output.stdout).unwrap();
                differences.extend(report["by_column"].as_object().unwrap().keys().cloned());
            } else {
                // Below quasi, `stable` is ignored.
                let is_ignored = heading == "stable" && table.starts_with("summary");
                assert_eq!(output.status.code(), Some(if is_ignored { 0 } else { 2 }), "{table}: {heading}");
            }
        }
    }
    for column in
        ["cells", "chiral", "faces", "edges", "name", "solid_form", "tiling_form", "vertex_types", "holes"]
    {
        assert!(differences.iter().any(|listed| listed == column), "{column} is not among {differences:?}");
    }
    desk.replace_in_parquet("new", "components.parquet", "start", "(0,0,0)", "(0,0,1)");
    assert!(desk.expect(1, "diff old new --csv").0.contains("changed,cube,1u02,component_starts,"));
}

#[test]
fn folders_of_settle_are_compared_by_answer_column_and_proof() {
    let desk = desk_with_run();
    desk.ok("settle cube j4 j7 --out a");
    desk.ok("settle cube j4 j7 --out b");
    assert_eq!(desk.ok("diff a b"), "3 solids compared: no differences\n");
    desk.write("b/refutations/j4.json", "{}");
    desk.write("b/settled.csv", desk.read("b/settled.csv").replace("cube,yes,1,", "cube,yes,2,"));
    let (csv, _) = desk.expect(1, "diff a b --csv");
    assert!(csv.contains("\nchanged,cube,,k,1,2\nchanged,j4,,certificate_crc32,"), "{csv}");
    desk.ok("diff a b --fail-on class");

    desk.ok("settle j7 dodecahedron --budget 0 --out c");
    let (text, _) = desk.expect(1, "diff a c --fail-on class");
    for part in [
        "1 solid compared: 1 changed their answer",
        "rolls_plane  never → open",
        "2 solids removed",
        "1 solid added",
    ] {
        assert!(text.contains(part), "{text}");
    }
    desk.refused("diff a old", "only one of a and old is a folder of `settle`");
}

#[test]
fn a_tilings_symmetry_is_a_property_in_any_order_of_rows() {
    let desk = desk_with_wider_run();
    let tilings = desk.read("new/tilings.csv");
    let mut rows: Vec<&str> = tilings.lines().collect();
    rows[1..].reverse();
    desk.write("new/tilings.csv", rows.join("\n"));
    desk.ok("diff old new --common");
    desk.write("new/tilings.csv", rows.join("\n").replace("p4g", "p4"));
    let (csv, _) = desk.expect(1, "diff old new --common --csv --figure diff.svg");
    assert_eq!(csv, "change,solid,tiling,field,old,new\nchanged,,1u06,symmetry,p4g,p4\n");
    assert_fails_only_on(&desk, "old new --common", "properties", &KINDS[..4]);
}

#[test]
fn a_kind_that_a_run_does_not_store_cannot_be_failed_on() {
    let desk = desk_with_run();
    desk.ok("run --solids cube,j1,j14 --tilings 1u02,1u06 --components false --tables-only --out new");
    let text = desk.ok("diff old new --fail-on bases,properties,starts");
    assert!(text.contains("\nthe components' bases are not compared"), "{text}");
    desk.edit_rows("new/rollers.csv", b',', |row| row.truncate(4));
    desk.ok("diff old new --fail-on properties");
    for kind in ["bases", "starts"] {
        desk.refused(&format!("diff old new --fail-on class,{kind}"), &format!("{kind} could never fail"));
    }
    desk.ok("diff old new --fail-on all");
}

#[test]
fn any_two_selections_agree_on_their_common_pairs() {
    let desk = Desk::new();
    let mut random = fastrand::Rng::with_seed(32);
    let solids = ["tetrahedron", "j1", "j14", "j44", "j44_mirror", "j89", "box_1x1x2"];
    let tilings = ["1u01", "1u06", "1u10", "2u03", "2u05", "3u52", "1u06_dual"];
    let runs = 0..5;
    for run in runs.clone() {
        let [solids, tilings] = [solids, tilings].map(|ids| random.choose_multiple(ids, run + 1).join(","));
        desk.ok(&format!("run --solids cube,{solids} --tilings 1u02,{tilings} --tables-only --out run{run}"));
    }
    for old in runs.clone() {
        for new in runs.clone().filter(|&new| new != old) {
            desk.ok(&format!("diff run{old} run{new} --common"));
            desk.ok(&format!("diff run{old} run{new} --fail-on class,bases,starts,properties"));
        }
    }
    // J1 first rolls the plane on a tiling whose place lies beyond the end of the older run.
    desk.ok("run --solids j1 --tilings 1u01 --tables-only --out one");
    desk.ok("run --solids j1 --tilings 1u01,1u06 --tables-only --out two");
    assert_eq!(desk.expect(1, "diff one two").0.lines().last(), Some("Failing: added (1)"));
}
