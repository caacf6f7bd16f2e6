use crate::Desk;
use serde_json::{Value, json};

fn desk_with_run() -> Desk {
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
    let header = "solid,tiling,class,stable\n";
    for (text, cause) in [
        ("solid,tiling\n".to_string(), "it lacks class, stable"),
        (format!("{header}cube,1u02,flat,\n"), "bad.csv: line 2: \"flat\" is not a class"),
        (format!("title\n{header}\n\ncube,1u02,plane,maybe\n"), "line 5: \"maybe\" is not true or false"),
        (format!("{header}j1,1u02,band,\ncube,1u02,flat,\n").replace('\n', "\r\n"), "line 3: \"flat\""),
        (format!("{header}cube,1u02,plane,\n"), "needs true or false"),
        (format!("{header}cube,1u02,band,\ncube,1u02,hollow,\n"), "line 3: cube on 1u02 stands twice"),
    ] {
        desk.write("bad.csv", text);
        desk.refused("diff old bad.csv", cause);
    }
    desk.refused("diff old absent.csv", "absent.csv");
    desk.refused("diff old absent.csv --figure changes.bmp", "changes.bmp");
    let rollers = desk.read("old/rollers.csv");
    desk.write("old/rollers.csv", rollers.trim_end().rsplit_once('\n').unwrap().0);
    desk.refused("query old --class plane", "rollers.csv: it has 1 rows");
    desk.write("old/pairs/part-00000.parquet", "PAR1");
    desk.refused("diff old old", "part-00000.parquet");
}
