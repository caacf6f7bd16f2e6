//! Every command that writes, against an edited output, a foreign file, and an input as output.

use crate::Desk;
use std::collections::BTreeSet;
use std::fs;

enum Writes {
    Nothing,
    /// `OUT` in the line stands for a file with this extension, and `IN` for a copy of the input.
    File {
        extension: &'static str,
        input: Option<&'static str>,
    },
    /// Into `out`, among others these files. `IN` stands for a copy of the input, if it can take one.
    Folder {
        files: &'static [&'static str],
        input: Option<&'static str>,
    },
    /// The same into the run `out`, whose tables are its only input.
    IntoRun(&'static [&'static str]),
}
use Writes::{File, Folder, IntoRun, Nothing};

const SOLID: Option<&str> = Some("solid.off");
const TILING: Option<&str> = Some("tiling.json");
const TABLE: Option<&str> = Some("run/pairs.csv");
const BOARD: Option<&str> = Some("board.txt");
const RUN_FILES: &[&str] = &[
    "rollers.csv",
    "extents.csv",
    "pairs/part-00000.parquet",
    "figures/matrix.svg",
    "figures/sheets/cube-on-1u02.svg",
];

const COMMANDS: &[(&str, Writes)] = &[
    ("run --solids IN --tilings 1u02 --out out", Folder { files: RUN_FILES, input: SOLID }),
    ("merge shard --out out", Folder { files: RUN_FILES, input: None }),
    ("figures out", IntoRun(&["figures/matrix.svg", "figures/sheets/cube-on-1u02.svg"])),
    ("atlas out", IntoRun(&["atlas/index.html", "atlas/tilings/1u02.js"])),
    ("prove --pairs IN --out out", Folder { files: &["cube-on-1u02.json"], input: TABLE }),
    (
        "settle IN --out out",
        Folder { files: &["settled.csv", "settled.tex", "figures/cube.svg"], input: SOLID },
    ),
    ("nets IN --tables out", Folder { files: &["tessellations.csv", "tilings/1u02.json"], input: SOLID }),
    ("puzzle papers --out out", Folder { files: &["rolling-die.csv"], input: None }),
    ("write-data out", Folder { files: &["solids/cube.off"], input: None }),
    ("publish run out", Folder { files: &["pairs.csv"], input: None }),
    ("diff run IN --figure OUT", File { extension: "svg", input: TABLE }),
    ("inspect j1 IN --graph OUT", File { extension: "dot", input: TILING }),
    ("figure IN 1u02 --out OUT", File { extension: "svg", input: SOLID }),
    ("figure IN 1u02 --to 0,1,0 --animate --out OUT", File { extension: "svg", input: SOLID }),
    ("matrix run --solids IN --out OUT", File { extension: "svg", input: SOLID }),
    ("collate run --out OUT", File { extension: "pdf", input: None }),
    ("prove j1 IN --out OUT", File { extension: "json", input: TILING }),
    ("explain IN --out OUT", File { extension: "svg", input: SOLID }),
    ("nets IN --out OUT", File { extension: "svg", input: SOLID }),
    ("floors IN --out OUT", File { extension: "svg", input: SOLID }),
    ("floors IN --floor OUT", File { extension: "json", input: SOLID }),
    ("explore IN stampfli --radius 3 --out OUT", File { extension: "svg", input: SOLID }),
    ("explore IN stampfli --radius 3 --save OUT", File { extension: "json", input: SOLID }),
    ("export IN --out OUT", File { extension: "off", input: SOLID }),
    ("puzzle roll IN --goal tour --out OUT", File { extension: "svg", input: BOARD }),
    ("puzzle roll IN --goal tour --print OUT", File { extension: "pdf", input: BOARD }),
    ("puzzle design cube 1u02 --outline IN --board OUT", File { extension: "txt", input: BOARD }),
    ("puzzle design IN 1u02 --size 8 --out OUT", File { extension: "svg", input: SOLID }),
    (
        "puzzle blocks 165432,163542,264351,263541,365241,463251,462351,564231 --out OUT",
        File { extension: "svg", input: None },
    ),
    ("query", Nothing),
    ("solids", Nothing),
    ("tilings", Nothing),
    ("limits", Nothing),
    ("completions", Nothing),
    ("puzzle slide", Nothing),
];

/// The options that name a file or a folder to read.
const READING: [&str; 3] = ["--from", "--pairs", "--outline"];

fn desk_with_inputs() -> Desk {
    let desk = Desk::new();
    desk.ok("run --solids cube --tilings 1u02 --tables-only --out run");
    desk.ok("run --solids cube --tilings 1u02 --shard 1/1 --out shard");
    desk.ok("export cube -o solid.off");
    desk.ok("export 1u06 -o tiling.json");
    desk.write("board.txt", "...\n...\n...\n");
    desk
}

impl Desk {
    /// The command is refused, and changes nothing at all.
    fn spares(&self, line: &str, causes: &[&str]) {
        let before = self.files(".");
        let (_, error) = self.expect(2, line);
        assert!(causes.iter().all(|cause| error.contains(cause)), "{line}\ngave {error}");
        assert_eq!(self.files("."), before, "{line}");
    }
}

fn check_folder(desk: &Desk, line: &str, files: &[&str]) {
    let forced = format!("{line} --force");
    let mine = || files.iter().for_each(|file| desk.write(&format!("out/{file}"), "mine"));
    mine();
    desk.write("out/notes.txt", "mine");
    desk.write("out/.partial/rollatlas.lock", "");
    desk.write("out/.partial/rollatlas-stage-killed/half.csv", "");
    desk.spares(line, &["--force"]);
    desk.ok(&forced);
    assert!(!desk.path("out/.partial").exists(), "{line}");
    assert!(
        files.iter().all(|file| fs::read(desk.path(&format!("out/{file}"))).unwrap() != b"mine"),
        "{line}"
    );
    assert_eq!(desk.read("out/notes.txt"), "mine");

    // Recomputing the papers takes seconds.
    if !line.starts_with("puzzle papers") {
        let written = desk.files("out");
        desk.ok(line);
        assert_eq!(desk.files("out"), written, "{line}");
    }

    desk.write("out/.partial/rollatlas.lock", "");
    let lock = fs::File::open(desk.path("out/.partial/rollatlas.lock")).unwrap();
    lock.lock().unwrap();
    desk.spares(&forced, &["another run is writing"]);
    lock.unlock().unwrap();

    mine();
    desk.spares(line, &[files, &["edited", "--force"]].concat());
}

fn check_file(desk: &Desk, line: &str, out: &str) {
    desk.write(out, "mine");
    let mut permissions = desk.path(out).metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(desk.path(out), permissions.clone()).unwrap();
    let left = format!(".rollatlas-{:08x}-killed", crc32fast::hash(out.as_bytes()));
    desk.write(&left, "half");
    desk.refused(line, "write-protected");
    desk.ok(&format!("{line} --force"));
    assert!(fs::read(desk.path(out)).unwrap() != b"mine" && !desk.path(&left).exists(), "{line}");
    assert_eq!(desk.path(out).metadata().unwrap().permissions(), permissions, "{line}");
    fs::remove_file(desk.path(out)).unwrap();
}

/// `IN` in the line becomes each name of the file `out`.
fn check_input(desk: &Desk, line: &str, input: &str, out: &str) {
    fs::copy(desk.path(input), desk.path(out)).unwrap();
    fs::hard_link(desk.path(out), desk.path("hard.link")).unwrap();
    let mut names = vec![out.to_owned(), format!("run/../{out}"), "hard.link".into()];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(out, desk.path("soft.link")).unwrap();
        names.push("soft.link".into());
    }
    for name in names {
        desk.spares(&line.replace("IN", &name), &["also an input"]);
    }
}

#[test]
fn no_command_loses_a_file() {
    for (line, writes) in COMMANDS {
        let desk = desk_with_inputs();
        match *writes {
            Nothing => {}
            File { extension, input } => {
                let out = format!("out.{extension}");
                let line = line.replace("OUT", &out);
                check_file(&desk, &line.replace("IN", input.unwrap_or("")), &out);
                input.inspect(|input| check_input(&desk, &line, input, &out));
            }
            Folder { files, input } => {
                check_folder(&desk, &line.replace("IN", input.unwrap_or("")), files);
                let out = format!("out/{}", files[0]);
                input.inspect(|input| check_input(&desk, &format!("{line} --force"), input, &out));
            }
            IntoRun(files) => {
                fs::rename(desk.path("run"), desk.path("out")).unwrap();
                check_folder(&desk, line, files);
            }
        }
    }
}

#[test]
fn the_table_has_every_command_and_every_option_that_writes() {
    let desk = Desk::new();
    // Unlike the help, a script of completions has the hidden commands too.
    let script = desk.ok("completions elvish");
    let paths =
        script.lines().filter_map(|line| line.trim().strip_prefix("&'rollatlas;")?.split('\'').next());
    let commands: BTreeSet<String> = paths
        .filter(|path| !path.contains("help") && *path != "puzzle")
        .map(|path| path.replace(';', " "))
        .collect();
    let is_of = |line: &str, command: &str| format!("{line} ").starts_with(&format!("{command} "));
    assert!(COMMANDS.iter().all(|(line, _)| commands.iter().any(|command| is_of(line, command))));
    for command in &commands {
        let lines: Vec<&str> = COMMANDS.iter().map(|row| row.0).filter(|line| is_of(line, command)).collect();
        assert!(!lines.is_empty(), "{command} is not in the table");
        let help = desk.ok(&format!("{command} --help"));
        let words: Vec<&str> = help.split_whitespace().collect();
        for option in words.windows(2).filter(|pair| pair[1].contains("<FILE>") || pair[1].contains("<DIR>"))
        {
            let is_known = READING.contains(&option[0]) || lines.iter().any(|line| line.contains(option[0]));
            assert!(is_known || !option[0].starts_with("--"), "{command} {} is not in the table", option[0]);
        }
    }
}

#[test]
fn a_run_is_not_replaced_by_what_is_made_from_it() {
    let desk = desk_with_inputs();
    for line in [
        "run --from run --solids j1 --out run --force",
        "merge shard --out shard --force",
        "publish run run --force",
        "export 1u02 --from run -o run/manifest.json",
        "export cube --from run --format off -o run/rollers.csv",
    ] {
        desk.spares(line, &["also an input"]);
    }
}

#[test]
fn one_file_takes_only_one_output() {
    desk_with_inputs().spares("puzzle design cube 1u02 -o a.svg --board ./a.svg", &["two outputs"]);
}

#[cfg(unix)]
#[test]
fn standard_output_and_links_are_written_through() {
    let desk = Desk::new();
    std::os::unix::fs::symlink("later.json", desk.path("link.json")).unwrap();
    desk.ok("prove j1 1u06 -o link.json");
    desk.write("log", "mine\n");
    let log = fs::File::options().append(true).open(desk.path("log")).unwrap();
    assert!(desk.command("prove j1 1u06 -o /dev/stdout").stdout(log).status().unwrap().success());
    assert_eq!(desk.read("log"), format!("mine\n{}", desk.read("later.json")));
}
