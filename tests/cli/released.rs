//! Folders that released commits wrote, kept in `tests/released`, must open whole in every later one.

use crate::{Desk, committed};
use serde_json::json;
use std::fs;

const RUN: &str = "run --solids cube,j1,j14,j44 --tilings 1u02,1u06,2u05 --sheets 0";
const RELEASES: [&str; 3] = ["83f1d20", "c8497f6", "7443994"];

/// What a release wrote, and the same run by this program as `fresh`.
fn desk_of(release: &str) -> Desk {
    let desk = Desk::new();
    let folder = committed("tests/released").join(release);
    for entry in
        walkdir::WalkDir::new(&folder).into_iter().map(Result::unwrap).filter(|entry| entry.path().is_file())
    {
        desk.write(
            entry.path().strip_prefix(&folder).unwrap().to_str().unwrap(),
            fs::read(entry.path()).unwrap(),
        );
    }
    desk.ok(&format!("{RUN} --out fresh"));
    desk
}

#[test]
fn an_old_run_equals_a_new_one_and_answers_alike() {
    let later = ["k", "area_symmetry", "area_density", "holes", "largest_hole", "width", "tiles", "symmetry"];
    for (release, uncompared) in RELEASES.into_iter().zip([json!(later), json!([]), json!([])]) {
        let desk = desk_of(release);
        for line in ["diff run fresh", "diff fresh run"] {
            let report = desk.json(line);
            assert_eq!((&report["same"], &report["compared"]), (&json!(true), &json!(12)));
            assert_eq!((&report["uncompared"], &report["bases"]), (&uncompared, &json!([])));
        }
        let question = "--sort cells --columns solid,tiling,class,density_exact,basis,cells,name --csv";
        assert_eq!(desk.ok(&format!("query run {question}")), desk.ok(&format!("query fresh {question}")));
        desk.ok("atlas run");
    }
}

#[test]
fn old_shards_merge_to_the_bytes_of_a_new_run() {
    for release in RELEASES {
        let desk = desk_of(release);
        desk.ok("merge shard2 shard1 --out merged");
        assert_eq!(desk.files("merged"), desk.files("fresh"), "{release}");

        desk.edit_rows("shard1/tilings.csv", b',', |row| {
            if row[0] != "tiling" {
                row[5] = "<1.1:1:1,1,1:3,6>".into();
            }
        });
        assert!(
            desk.expect(2, "merge shard1 shard2 --out merged").1.contains("it is that of another tiling")
        );
    }
}

#[test]
fn an_old_folder_is_overwritten_only_with_force() {
    for release in &RELEASES[..2] {
        let desk = desk_of(release);
        let line = "run --solids j2 --tilings 1u01 --components false --tables-only --out";
        let before = desk.files("shard1");
        desk.refused(&format!("{line} shard1"), "--force");
        assert_eq!(desk.files("shard1"), before);
        desk.ok(&format!("{line} shard1 --force"));
        desk.ok(&format!("{line} fresh"));
        assert_eq!(desk.files("shard1"), desk.files("fresh"), "{release}");
    }
}

#[test]
fn an_old_folder_of_settle_is_compared_and_settled_again() {
    let desk = desk_of("c8497f6");
    desk.ok("settle cube j7 --out new");
    // That release drew no figure for J7, and worded its reason otherwise.
    let (changes, _) = desk.expect(1, "diff settled new");
    assert!(
        changes.starts_with(
            "2 solids compared: 0 changed their answer\nchanges by column: figure 1, reason 1\n"
        ),
        "{changes}"
    );
    desk.ok("settle j7 --out settled");
    assert!(!desk.path("settled/certificates").exists());
}

#[test]
fn a_folder_whose_rounded_form_was_called_damaged_opens() {
    let desk = desk_of("7443994");
    let pair = &desk.json("query rounded")[0];
    let [solid, tiling] = ["solid", "tiling"].map(|key| pair[key].as_str().unwrap());
    assert_eq!(desk.json(&format!("inspect {solid} {tiling} --from rounded"))["class"], pair["class"]);
    desk.ok("atlas rounded");
}
