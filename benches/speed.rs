//! `make bench`: the main job by stage, and the fast method against the plain one.
//! With `census` as an argument it also times k ≤ 12, on one thread and on all. If `BEFORE` names
//! another build of the program, that one makes the same tables in turn with this one.

use rollatlas::{Classifier, Solid, Tiling};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

/// One run of the program.
struct Timing {
    wall: f64,
    cpu: f64,
    megabytes: f64,
    stages: String,
}

const PROGRAM: &str = env!("CARGO_BIN_EXE_rollatlas");

/// `DIR` in the line stands for `folder`.
fn run(program: &str, line: &str, folder: &Path) -> Timing {
    let arguments: Vec<String> =
        line.split(' ').map(|word| word.replace("DIR", &folder.to_string_lossy())).collect();
    let began = Instant::now();
    let mut command = Command::new(program);
    #[expect(clippy::zombie_processes, reason = "wait4 reaps it, and tells what it used")]
    let child = command
        .args(&arguments)
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .expect("the program starts");
    let pid = child.id() as libc::pid_t;
    let stages =
        std::io::read_to_string(child.stderr.expect("it is piped")).expect("it is text").trim().into();
    let mut status = 0;
    // SAFETY: `rusage` is plain data, and wait4 only writes to the two places that it is given.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::wait4(pid, &mut status, 0, &mut usage);
        usage
    };
    assert_eq!(status, 0, "{arguments:?}: {stages}");
    let cpu = [usage.ru_utime, usage.ru_stime]
        .iter()
        .map(|time| time.tv_sec as f64 + time.tv_usec as f64 / 1e6)
        .sum();
    let unit = if cfg!(target_os = "macos") { 1e6 } else { 1e3 };
    Timing { wall: began.elapsed().as_secs_f64(), cpu, megabytes: usage.ru_maxrss as f64 / unit, stages }
}

fn median(mut runs: Vec<Timing>) -> Timing {
    runs.sort_by(|a, b| a.wall.total_cmp(&b.wall));
    runs.swap_remove(runs.len() / 2)
}

/// Prints this build's time as a share of another's.
fn compare(before: &str, repeats: usize, line: &str, scratch: &Path) {
    let both = |_| (run(PROGRAM, line, &scratch.join("now")), run(before, line, &scratch.join("before")));
    let (now, then) = (0..repeats).map(both).unzip();
    let [now, then] = [now, then].map(|runs| median(runs).wall);
    println!("{line:55} {now:7.3} s against {then:.3} s: {:.2} of the time", now / then);
}

/// Prints the run with the median time.
fn report(repeats: usize, arguments: &str, folder: &Path) -> Timing {
    let run = median((0..repeats).map(|_| run(PROGRAM, arguments, folder)).collect());
    println!(
        "{arguments:55} {:7.3} s {:7.2} CPU-s {:5.0} MB  {}",
        run.wall, run.cpu, run.megabytes, run.stages
    );
    run
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    (work(), began.elapsed().as_secs_f64())
}

fn main() {
    let scratch = tempfile::tempdir().expect("there is a temporary folder");
    let folder = scratch.path().join("run");
    report(11, "run --tables-only --out DIR", &folder);
    report(11, "figure j44 2u05 -o DIR.png", &folder);
    report(3, "run --out DIR", &folder);
    report(3, "tilings --max-k 10", &folder);
    report(3, "run --max-k 8 --tables-only --out DIR", &folder);
    report(3, "run --max-k 9 --tables-only --out DIR", &folder);
    let census = std::env::args().any(|argument| argument == "census");
    if census {
        let one = report(1, "run --max-k 12 --tables-only --threads 1 --out DIR", &folder);
        let all = report(1, "run --max-k 12 --tables-only --out DIR", &folder);
        report(1, "diff DIR DIR", &folder);
        report(1, "query DIR --class band --csv --solids j1", &folder);
        println!("all threads against one: {:.2} times as fast", one.wall / all.wall);
    }
    if let Ok(before) = std::env::var("BEFORE") {
        compare(&before, 11, "run --tables-only --out DIR", scratch.path());
        if census {
            compare(&before, 1, "run --max-k 12 --tables-only --out DIR", scratch.path());
        }
    }

    // Last, because a child's peak memory counts what its parent held when it started.
    let (solids, tilings) = (Solid::all(), Tiling::enumerate(9).expect("9 is a valid k"));
    let (tuned, tuned_time) = timed(|| {
        let classifier = Classifier::new(&solids);
        tilings.iter().flat_map(|tiling| classifier.classify(tiling)).collect::<Vec<_>>()
    });
    let (plain, plain_time) = timed(|| {
        let classifier = Classifier::new(&solids);
        let pairs = tilings.iter().flat_map(|tiling| (0..solids.len()).map(move |solid| (solid, tiling)));
        pairs
            .map(|(solid, tiling)| classifier.plain_verdict(solid, tiling).expect("it is regular"))
            .collect::<Vec<_>>()
    });
    assert!(plain == tuned, "the classifiers disagree");
    println!("\nclasses for k ≤ 9, on one thread");
    println!("  plain {plain_time:.2} s");
    println!("  tuned {tuned_time:.2} s: {:.1} times as fast", plain_time / tuned_time);
}
