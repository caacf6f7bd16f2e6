use crate::Desk;
use std::process::{Child, Stdio};

#[test]
fn shards_merge_to_the_bytes_of_a_whole_run() {
    let desk = Desk::new();
    for (selection, count) in [("--max-k 4 --sheets 2", 3), ("--solids cube --tilings 1u02 --tables-only", 2)]
    {
        desk.ok(&format!("run {selection} --out whole"));
        for i in 1..=count {
            desk.ok(&format!("run {selection} --shard {i}/{count} --out s{i}"));
        }
        desk.ok(&format!("merge {} --out merged", ["s3", "s2", "s1"][3 - count..].join(" ")));
        assert_eq!(desk.files("merged"), desk.files("whole"));
    }
}

#[test]
fn merge_refuses_missing_repeated_mismatched_and_damaged_shards() {
    let desk = Desk::new();
    for (name, arguments) in [
        ("a", "2 --shard 1/2"),
        ("b", "2 --shard 2/2"),
        ("c", "3 --shard 2/2"),
        ("d", "2 --shard 2/3"),
        ("whole", "2"),
    ] {
        desk.ok(&format!("run --tables-only --out {name} --max-k {arguments}"));
    }
    for (shards, cause) in [
        ("a", "missing: 2"),
        ("a a b", "repeated"),
        ("a c", "selection"),
        ("a d", "one of 3"),
        ("a whole", "not a shard"),
    ] {
        desk.refused(&format!("merge {shards} --out merged"), cause);
    }
    desk.refused("merge a b --out a", "also an input");
    for line in ["diff a whole", "query a", "atlas a"] {
        desk.refused(line, "not a complete run");
    }
    assert!(!desk.path("merged").exists());
}

/// Shards `a` and `b` of `whole`, and `other`, which is shard 2 of a run with other solids.
fn desk_with_shards() -> Desk {
    let desk = Desk::new();
    let run = "run --max-k 2 --tables-only --solids cube,j1";
    desk.ok(&format!("{run},j10 --out whole"));
    desk.ok(&format!("{run},j10 --shard 1/2 --out a"));
    desk.ok(&format!("{run},j10 --shard 2/2 --out b"));
    desk.ok(&format!("{run},j11 --shard 2/2 --out other"));
    desk
}

#[test]
fn merge_refuses_a_table_of_another_selection_or_shard() {
    let desk = desk_with_shards();
    for has_checksums in [true, false] {
        if !has_checksums {
            desk.drop_checksums("b");
        }
        for table in ["pairs/part-00000.parquet", "components.parquet", "rollers.csv"] {
            for source in ["other", "a"] {
                let foreign = std::fs::read(desk.path(&format!("{source}/{table}"))).unwrap();
                desk.with_file(&format!("b/{table}"), foreign, || {
                    desk.refused("merge a b --out merged", table)
                });
            }
        }
    }
    assert!(!desk.path("merged").exists());
}

#[test]
fn merge_copies_nothing_from_a_table_that_was_saved_again_or_edited() {
    let desk = desk_with_shards();
    let rollers = desk.read("b/rollers.csv");
    desk.write(
        "b/rollers.csv",
        rollers.replace(",1,\"", ",1.0,\"").replace("true", "True").replace('\n', "\r\n"),
    );
    desk.ok("merge a b --out merged");
    assert_eq!(desk.files("merged"), desk.files("whole"));
    desk.write("b/rollers.csv", rollers.replacen("\"(0,0,", "\"(0,1,", 1));
    assert!(desk.expect(0, "merge a b --out merged").1.contains("b has a table that was changed"));
    assert_eq!(desk.files("merged"), desk.files("whole"));
}

const LONG: &str = "run --max-k 7 --tables-only --components false --out";

/// A run that has finished some of its work and not all.
fn under_way(desk: &Desk) -> (Child, std::path::PathBuf) {
    let mut child = desk
        .command(&format!("{LONG} run --threads 1"))
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    while child.try_wait().unwrap().is_none() {
        let mut entries = std::fs::read_dir(desk.path("run/.partial")).into_iter().flatten().flatten();
        if let Some(journal) =
            entries.find(|entry| entry.metadata().is_ok_and(|file| file.is_file() && file.len() > 60_000))
        {
            return (child, journal.path());
        }
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    panic!("the run ended before it could be interrupted");
}

#[test]
fn a_killed_run_spares_the_previous_one_and_resumes_to_the_same_bytes() {
    let desk = Desk::new();
    desk.ok("run --solids cube --tables-only --out run");
    let previous = desk.files("run");
    let (mut child, journal) = under_way(&desk);
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(desk.files("run"), previous);

    // The last write was torn, and meanwhile another selection is run into the same folder.
    let bytes = std::fs::read(&journal).unwrap();
    std::fs::write(&journal, &bytes[..bytes.len() - 3]).unwrap();
    desk.ok("run --solids j1 --tables-only --out run");
    assert!(desk.expect(0, &format!("{LONG} run")).1.starts_with("resuming: "));
    desk.ok(&format!("{LONG} whole"));
    assert_eq!(desk.files("run"), desk.files("whole"));
    assert!(!desk.path("run/.partial").exists());
}

#[test]
fn a_journal_with_repeated_parts_is_mended() {
    let desk = Desk::new();
    let (mut child, journal) = under_way(&desk);
    child.kill().and_then(|()| child.wait()).unwrap();
    let bytes = std::fs::read(&journal).unwrap();
    // A frame is the length of its payload, a checksum and the payload. The last may be torn.
    let after =
        |start: usize| Some(start + 8 + u32::from_le_bytes(*bytes.get(start..)?.first_chunk()?) as usize);
    let ends: Vec<usize> =
        std::iter::successors(after(0), |&end| after(end)).take_while(|&end| end <= bytes.len()).collect();
    let whole = &bytes[..ends[ends.len() - 1]];
    std::fs::write(&journal, [&whole[..ends[0]], whole, &whole[ends[1]..], whole].concat()).unwrap();
    desk.ok(&format!("{LONG} run"));
    desk.ok(&format!("{LONG} whole"));
    assert_eq!(desk.files("run"), desk.files("whole"));
}

#[cfg(unix)]
#[test]
fn two_runs_cannot_write_one_folder() {
    let desk = Desk::new();
    let (mut child, _) = under_way(&desk);
    // SAFETY: the signal goes to this test's own child, and holds it still.
    unsafe { libc::kill(child.id() as libc::pid_t, libc::SIGSTOP) };
    let second = desk.command("run --solids cube --out ./run").output();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(second.is_ok_and(|output| output.status.code() == Some(2)
        && String::from_utf8_lossy(&output.stderr).contains("another run")));
    desk.refused("diff run run", "incomplete");
}

/// A limit on the size of files fails a write just as a full disk does.
#[cfg(unix)]
#[test]
fn a_run_that_cannot_write_says_so_and_resumes() {
    let desk = Desk::new();
    let run = "run --max-k 4 --tables-only --out";
    desk.ok(&format!("{run} whole"));
    // The first stops the journal, and the second the tables.
    for blocks in [100, desk.path("whole/pairs.csv").metadata().unwrap().len() / 512 - 1] {
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {run} run");
        let output = std::process::Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_rollatlas")])
            .current_dir(desk.path("."))
            .output()
            .unwrap();
        assert!(
            output.status.code() == Some(2)
                && String::from_utf8_lossy(&output.stderr).contains("run/.partial/"),
            "{output:?}"
        );
        assert!(desk.files("run").is_empty());
    }
    desk.ok(&format!("{run} run"));
    assert_eq!(desk.files("run"), desk.files("whole"));
}

#[test]
fn a_large_run_has_its_tilings_in_parquet_and_its_shards_merge_to_the_same_bytes() {
    let desk = Desk::new();
    let run = "run --max-k 9 --tables-only --out";
    for rest in ["whole", "a --shard 1/2", "b --shard 2/2"] {
        desk.ok(&format!("{run} {rest}"));
    }
    desk.ok("merge b a --out merged");
    assert_eq!(desk.files("merged"), desk.files("whole"));
    assert!(
        desk.read("whole/manifest.json").contains("\"format_version\": 2")
            && !desk.path("whole/tilings.csv").exists()
    );

    // With one solid the run is small, and has the same table as CSV.
    desk.ok(&format!("{run} small --solids cube --components false"));
    let listed = desk.ok(
        "query whole --solids cube --csv --columns tiling,k,vertex_types,cells,chiral,tiling_form,symmetry",
    );
    assert!(listed.replacen("tiling_form", "form", 1) == desk.read("small/tilings.csv"));
    assert!(desk.ok("diff small whole --common").contains("11,530 pairs compared: no differences"));
    let last = listed.lines().last().unwrap().split(',').next().unwrap();
    let [large, small] =
        ["whole", "small"].map(|run| desk.ok(&format!("export {last} --format ds --from {run}")));
    assert_eq!(large, small);
}
