//! A run deletes only what a run wrote, and moves nothing of the user's.

use crate::Desk;
use std::fs;

const USERS: [&str; 11] = [
    "notes.txt",
    "records.bin",
    "pairs/mine.parquet",
    "pairs/part-00007.parquet",
    "figures/matrix.xcf",
    "figures/classes-by-k.R",
    "figures/plane-rollers.pdf",
    "figures/sheets/cube-on-1u02 copy.svg",
    "figures/sheets/j1-on-1u06.svg",
    "atlas/CNAME",
    "atlas/tilings/mine.js",
];

fn desk_with_drawn_run() -> Desk {
    let desk = Desk::new();
    desk.ok("run --solids cube --tilings 1u02 --out run");
    desk.ok("atlas run");
    for name in USERS {
        desk.write(&format!("run/{name}"), "mine");
    }
    desk
}

/// After a run of other tables, the folder holds those and the user's files, and nothing else.
fn assert_only_these_survive(desk: &Desk, users: &[&str]) {
    desk.ok("run --solids j1 --tables-only --out run/");
    desk.ok("run --solids j1 --tables-only --out fresh");
    for name in users {
        desk.write(&format!("fresh/{name}"), "mine");
    }
    assert_eq!(desk.files("run"), desk.files("fresh"));
    desk.ok("diff run fresh");
}

#[test]
fn a_rerun_keeps_the_users_files() {
    let desk = desk_with_drawn_run();
    desk.ok("figures run --format pdf");
    desk.ok("atlas run");
    assert_only_these_survive(&desk, &USERS);
}

#[test]
fn an_edited_figure_stops_only_what_would_replace_or_remove_it() {
    let desk = desk_with_drawn_run();
    desk.write("run/figures/sheets/cube-on-1u02.svg", "mine");
    desk.ok("figures run --sheets 0");
    desk.ok("figures run --format png");
    desk.ok("atlas run");
    desk.refused("run --solids j1 --tables-only --out run", "wrote it: figures/sheets/cube-on-1u02.svg)");
}

#[test]
fn a_file_with_the_name_of_a_table_that_the_run_lacks_is_the_users() {
    let desk = Desk::new();
    let line = "run --solids cube --tables-only --out run --components";
    desk.ok(&format!("{line} false"));
    desk.write("run/extents.csv", "mine");
    desk.ok(&format!("{line} false"));
    desk.refused(line, "not known to be the program's: extents.csv)");
    assert!(desk.read("run/extents.csv") == "mine" && !desk.path("run/.partial").exists());
}

#[test]
fn a_folder_without_ledgers_takes_the_same_bytes_and_else_needs_force() {
    let desk = Desk::new();
    let lose_ledger = || fs::remove_file(desk.path("run/.written-by-run")).unwrap();
    desk.ok("run --solids cube --tables-only --out run");
    lose_ledger();
    desk.ok("run --solids cube --tables-only --out run");
    lose_ledger();
    desk.write("run/atlas/index.html", "mine");
    desk.refused("atlas run", "atlas/index.html");
    let line = "run --solids j1 --tables-only --components false --out";
    desk.refused(&format!("{line} run"), "rollers.csv");
    desk.ok(&format!("{line} run --force"));
    desk.ok(&format!("{line} fresh"));
    desk.write("fresh/atlas/index.html", "mine");
    assert_eq!(desk.files("run"), desk.files("fresh"));
}

#[test]
fn a_late_refusal_keeps_the_journal() {
    let desk = Desk::new();
    desk.ok("run --solids j1 --tables-only --out run");
    // Which pairs get a sheet is known only after the work.
    desk.write("run/figures/sheets/cube-on-1u02.svg", "mine");
    let before = desk.files("run");
    desk.refused("run --solids cube --out run", "cube-on-1u02.svg");
    assert_eq!(desk.files("run"), before);
    assert!(desk.expect(0, "run --solids cube --out run --force").1.starts_with("resuming: 70 of 70"));
}

#[test]
fn commands_that_share_a_folder_keep_each_others_files() {
    let desk = Desk::new();
    desk.ok("run --solids cube --tilings 1u02 --out all");
    desk.ok("prove --pairs all/pairs.csv -o all");
    desk.ok("nets cube --tables all");
    desk.ok("settle cube --out all");
    let before = desk.files("all");
    desk.ok("settle cube --out all");
    desk.ok("run --solids cube --tilings 1u02 --out all");
    assert_eq!(desk.files("all"), before);
}

#[test]
fn a_ledger_cannot_reach_outside_its_folder() {
    let desk = desk_with_drawn_run();
    let ledger = serde_json::json!({"../notes.txt": crc32fast::hash(b"mine")});
    desk.write("run/figures/.written.json", ledger.to_string());
    desk.ok("run --solids j1 --tables-only --out run");
    assert_eq!(desk.read("run/notes.txt"), "mine");
}

#[test]
fn a_folder_that_is_no_run_is_not_touched() {
    let desk = Desk::new();
    desk.write("mine/manifest.json", "{}");
    desk.write("other/notes.txt", "keep");
    fs::create_dir(desk.path("other/.partial")).unwrap();
    desk.write("taken/.partial/notes.txt", "keep");
    for (out, cause) in [
        ("mine", "not overwritten"),
        ("other", "not a run"),
        ("other/notes.txt", "this is a file"),
        ("taken", "not its own"),
    ] {
        desk.refused(&format!("run --solids cube --out {out}"), cause);
    }
    assert_eq!((desk.files(".").len(), desk.read("taken/.partial/notes.txt")), (2, "keep".into()));
}

#[test]
fn a_run_that_was_killed_while_it_replaced_another_is_finished_by_the_next() {
    let desk = desk_with_drawn_run();
    desk.write("run/.partial/rollatlas.lock", "");
    fs::remove_file(desk.path("run/manifest.json")).unwrap();
    fs::remove_file(desk.path("run/rollers.csv")).unwrap();
    desk.refused("query run", "incomplete");
    assert_only_these_survive(&desk, &USERS);
}

/// Like a mount point, the folder cannot be renamed and has no room beside it.
#[cfg(unix)]
#[test]
fn read_only_folders_beside_and_inside_a_run_do_not_matter_unless_they_hold_its_files() {
    use std::os::unix::fs::PermissionsExt;
    use std::os::unix::process::CommandExt;
    let desk = Desk::new();
    let set_mode =
        |name: &str, mode| fs::set_permissions(desk.path(name), fs::Permissions::from_mode(mode)).unwrap();
    // A copy that any user can reach, made by another process so that no thread here holds it open.
    let mut copy = std::process::Command::new("cp");
    assert!(copy.arg(env!("CARGO_BIN_EXE_rollatlas")).arg(desk.path("program")).status().unwrap().success());
    fs::create_dir_all(desk.path("volume/lost+found")).unwrap();
    set_mode("volume", 0o777);
    set_mode(".", 0o555);
    let run = |solid: &str| {
        let mut command = std::process::Command::new(desk.path("program"));
        command.current_dir(desk.path("volume")).args([
            "run",
            "--tilings",
            "1u02",
            "--out",
            ".",
            "--solids",
            solid,
        ]);
        // SAFETY: this only reads the process's user, for root may write anywhere.
        if unsafe { libc::geteuid() } == 0 {
            command.uid(65534);
        }
        command.output().unwrap()
    };
    assert!(run("cube").status.success());
    desk.write("volume/locked/notes.txt", "mine");
    set_mode("volume/locked", 0o555);
    assert!(run("j8").status.success());
    assert_eq!(desk.read("volume/locked/notes.txt"), "mine");

    let before = desk.files("volume");
    set_mode("volume/figures/sheets", 0o555);
    assert!(String::from_utf8_lossy(&run("cube").stderr).contains("sheets: files here must be written"));
    assert_eq!(desk.files("volume"), before);
    for name in [".", "volume/locked", "volume/figures/sheets"] {
        set_mode(name, 0o755);
    }
}

#[test]
fn a_write_protected_file_is_replaced_only_with_force() {
    let desk = Desk::new();
    let run = "run --solids cube --tilings 1u02 --tables-only --out run";
    desk.ok(run);
    desk.write("mine.off", "mine");
    for (name, line) in
        [("mine.off", "export cube -o mine.off"), ("run/pairs.csv", &*run.replace("cube", "j1"))]
    {
        let (before, mut permissions) = (desk.read(name), desk.path(name).metadata().unwrap().permissions());
        permissions.set_readonly(true);
        std::fs::set_permissions(desk.path(name), permissions).unwrap();
        desk.refused(line, "write-protected");
        assert_eq!(desk.read(name), before);
        desk.ok(&format!("{line} --force"));
        assert_ne!(desk.read(name), before);
    }
}
