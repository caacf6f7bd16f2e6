//! End-to-end tests: they drive the real binary, each in a folder of its own.

#![expect(clippy::disallowed_methods, reason = "the tests play the user")]

mod design;
mod diff;
mod diff_reports;
mod explain;
mod figures;
mod files;
mod films;
mod floors;
mod handout;
mod help;
mod irregular_figures;
mod irregular_puzzles;
mod irregular_runs;
mod library;
mod limits;
mod long_runs;
mod own_files;
mod pairs;
mod paper;
mod patches;
mod print;
mod puzzle_rules;
mod puzzles;
mod query;
mod released;
mod runs;
mod settle;
mod shapes;
mod tables;
mod writers;

use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

struct Desk(tempfile::TempDir);

fn committed(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

impl Desk {
    fn new() -> Desk {
        Desk(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Arguments are split at spaces; `~` stands for a space inside one, `≈` for a tilde, and a leading `@` for the checkout.
    fn command(&self, line: &str) -> Command {
        let word = |word: &str| {
            word.strip_prefix('@').map_or_else(|| word.replace('~', " ").replace('≈', "~").into(), committed)
        };
        let mut command = Command::new(env!("CARGO_BIN_EXE_rollatlas"));
        command.current_dir(self.0.path()).args(line.split(' ').map(word));
        command
    }

    /// Standard output and error of a command that must end with this status.
    fn expect(&self, status: i32, line: &str) -> (String, String) {
        let output = self.command(line).output().unwrap();
        let [out, error] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{line}\n{out}{error}");
        (out, error)
    }

    fn ok(&self, line: &str) -> String {
        self.expect(0, line).0
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{line} --json"))).unwrap()
    }

    fn refused(&self, line: &str, cause: &str) {
        let (_, error) = self.expect(2, line);
        assert!(error.contains(cause) && !error.contains("panicked"), "{line}\ngave {error}");
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// A checksum of every file below a folder, apart from a run's unfinished work.
    fn files(&self, folder: &str) -> BTreeMap<String, u32> {
        let mut files = BTreeMap::new();
        for entry in fs::read_dir(self.path(folder)).unwrap().map(Result::unwrap) {
            let name = entry.file_name().into_string().unwrap();
            if name == ".partial" {
                continue;
            }
            if entry.path().is_dir() {
                files.extend(
                    self.files(&format!("{folder}/{name}"))
                        .into_iter()
                        .map(|(inner, sum)| (format!("{name}/{inner}"), sum)),
                );
            } else {
                files.insert(name, crc32fast::hash(&fs::read(entry.path()).unwrap()));
            }
        }
        files
    }
}
