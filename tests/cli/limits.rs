//! Input that is too large, text that a terminal would obey, and output that cannot be written.

use crate::Desk;

#[test]
fn json_with_too_many_values_is_refused_before_it_is_parsed() {
    let desk = Desk::new();
    desk.write("many.json", format!("{{\"faces\": [{}]}}", "[0,1,2],".repeat(3_100_000)));
    desk.refused("solids many.json", "more values than the limit");
}

#[test]
fn an_atlas_of_a_large_tiling_is_refused_at_once() {
    let desk = Desk::new();
    let rows = 2000;
    let square = |i: i32| vec![[i - 1, 2, 0, 0], [i, 3, 1, 0], [i + 1, 0, 0, 0], [i, 1, -1, 0]];
    let mut cells: Vec<_> = (0..rows).map(square).collect();
    cells[0][0] = [rows + 1, 0, 0, -1];
    cells.push(vec![[rows - 1, 2, 0, 0], [rows + 1, 1, 0, 0], [rows + 1, 2, -1, 0]]);
    cells.push(vec![[0, 0, 0, 1], [rows, 1, 0, 0], [rows, 2, 1, 0]]);
    desk.write("long.json", format!("{{\"cells\": {cells:?}}}"));
    desk.ok("run --solids all --tilings long.json --tables-only --components false --out run");
    desk.refused("atlas run", "has 2002 cells, and with 129 solids an atlas allows 1550");
    assert!(!desk.path("run/atlas").exists());
}

#[cfg(unix)]
#[test]
fn control_characters_from_files_are_spelt_out() {
    let desk = Desk::new();
    desk.write("in/\u{1b}[2J.ds", "<\u{7}a:1:1,1,1:4,4>\n<\u{9b}b:1:1,1,1:7,3>\n");
    desk.write("old.csv", "solid,tiling,class,stable\ncube,1u02,band,\n");
    desk.write("new.csv", "solid,tiling,class,stable\nc\u{1b}[31m\u{9b}ube,1u02,band,\n");
    for line in
        ["tilings in", "diff old.csv new.csv", "diff old.csv new.csv --csv", "diff old.csv new.csv --json"]
    {
        let output = desk.command(line).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            text.contains("\\u{1b}") && !text.contains(|c: char| c.is_control() && c != '\n'),
            "{text:?}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_standard_error_or_output_is_no_panic() {
    let desk = Desk::new();
    let full = || std::fs::File::options().write(true).open("/dev/full").unwrap();
    let status = |line: &str| desk.command(line).stderr(full()).output().unwrap().status.code();
    assert_eq!(status("run --solids cube --tables-only --out run"), Some(0));
    assert_eq!(status("inspect nonsense 1u02"), Some(2));
    assert_eq!(desk.command("completions zsh").stdout(full()).output().unwrap().status.code(), Some(2));
}

#[test]
fn the_listed_limit_is_the_one_that_refuses() {
    let desk = Desk::new();
    let listing = desk.ok("limits");
    let line = listing.lines().find(|line| line.contains("prism's or antiprism's base")).unwrap();
    let most: usize = line.split_whitespace().next().unwrap().parse().unwrap();
    desk.ok(&format!("solids prism_{most}"));
    desk.refused(&format!("solids prism_{}", most + 1), &most.to_string());
}
