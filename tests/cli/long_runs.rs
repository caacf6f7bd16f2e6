use crate::Desk;
use std::process::{Child, Stdio};

#[test]
fn shards_merge_to_the_bytes_of_a_whole_run() {
    let desk = Desk::new();
    for (selection, count) in [("--max-k 4 --sheets 2", 3), ("--solids cube --tilings 1u02 --tables-only", 2)]
    {
        desk.ok(&format!("run {selection} --out whole"));
        (1..=count).for_each(|i| _ = desk.ok(&format!("run {selection} --shard {i}/{count} --out s{i}")));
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
    desk.refused("merge a b --out a", "replace one of the shards");
    ["diff a whole", "query a", "atlas a"].iter().for_each(|line| desk.refused(line, "not a complete run"));
    let mut records = std::fs::read(desk.path("b/records.bin")).unwrap();
    records[40] ^= 1;
    desk.write("b/records.bin", records);
    desk.refused("merge a b --out merged", "damaged");
    assert!(!desk.path("merged").exists());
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
    let (desk, run) = (Desk::new(), "run --max-k 4 --tables-only --out");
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
