//! How `diff` reports differences: as text, CSV, Markdown, JSON and a figure.

use crate::Desk;
use crate::diff::{HEADER, desk_with_run};
use serde_json::json;

#[test]
fn every_format_says_which_differences_fail() {
    let desk = Desk::new();
    desk.write("old.csv", format!("{HEADER}j1,1u01,band,\n"));
    desk.write("new.csv", format!("{HEADER}j1,1u01,hollow,\nj2,1u01,band,\n"));
    let print = |format: &str| desk.expect(1, &format!("diff old.csv new.csv --fail-on class{format}")).0;
    assert!(print("").ends_with("\nFailing: class (1)\nAllowed by --fail-on: added (1)\n"));
    assert_eq!(
        print(" --csv"),
        "change,solid,tiling,field,old,new,kind,fails\n\
         changed,j1,1u01,verdict,band,hollow,class,true\nadded,j2,,solid,,,added,false\n"
    );
    let markdown = print(" --markdown");
    for part in [
        "### rollatlas diff fails\n",
        "| class | 1 | **fails** |\n| added | 1 | allowed |\n",
        "| `j1` | `1u01` | `band` | `hollow` |\n",
        "<summary>1 solid added (allowed)</summary>",
    ] {
        assert!(markdown.contains(part), "{markdown}");
    }
    let report = desk.json("diff old.csv new.csv --fail-on none");
    assert_eq!(report["same"], false);
    assert_eq!(report["fails"], false);
    assert_eq!(report["kinds"][1], json!({"kind": "added", "differences": 1, "fails": false}));
    desk.expect(1, "diff old.csv new.csv --fail-on all");
}

#[test]
fn markdown_keeps_ids_as_text() {
    let desk = Desk::new();
    desk.write("old.csv", HEADER);
    desk.write("new.csv", format!("{HEADER}<b>@x*y*,1u01,band,\n\"x\\|`y\nz\",1u01,band,\n"));
    let markdown = desk.ok("diff old.csv new.csv --markdown --fail-on none");
    assert!(markdown.starts_with("### rollatlas diff passes\n"), "{markdown}");
    assert!(markdown.contains("| `<b>@x*y*` |\n| <code>x&#92;&#124;&#96;y&#92;nz</code> |\n"), "{markdown}");
}

#[test]
fn markdown_is_short_however_much_differs() {
    let desk = Desk::new();
    let long = "|".repeat(500);
    for (name, class, first) in [("old.csv", "band", 0), ("new.csv", "hollow", 100)] {
        let row = |n: usize| format!("x{n}{long},y{n}{long},{class},\nx{n}{long},1u01,{class},\n");
        desk.write(name, HEADER.to_string() + &(first..first + 300).map(row).collect::<String>());
    }
    let (markdown, _) = desk.expect(1, "diff old.csv new.csv --markdown --limit 1000000");
    assert!(markdown.len() < 40_000, "{}", markdown.len());
    assert!(markdown.contains("| band | hollow | 400 |"), "{markdown}");
    let list = markdown.split("</details>").next().unwrap();
    let listed = list.lines().filter(|line| line.starts_with("| <code>")).count();
    assert!(listed > 0 && list.contains(&format!("and {} more", 400 - listed)), "{list}");
}

#[test]
fn the_one_changed_pair_has_the_only_strong_colours_of_the_figure() {
    let desk = Desk::new();
    let table = |odd: &str| {
        let class = |n: usize| if n == 37 { odd } else { "hollow" };
        let rows = (0..100).map(|n| format!("j{},x{},{},\n", n / 10, n % 10, class(n)));
        HEADER.to_string() + &rows.collect::<String>()
    };
    desk.write("old.csv", table("band"));
    desk.write("new.csv", table("hollow"));
    desk.expect(1, "diff old.csv new.csv --figure diff.svg");
    let svg = desk.read("diff.svg");
    assert!(svg.contains("j3 on x7: band → hollow"));
    let (_, below_legend) = svg.split_once("faded: unchanged").unwrap();
    let cells_in = |colour: &str| -> usize {
        let paths = below_legend.lines().filter(|line| line.starts_with("<path") && line.contains(colour));
        paths.map(|path| path.matches('z').count()).sum()
    };
    assert_eq!(cells_in("fill=\"#00795a\""), 1);
    assert_eq!(cells_in("fill=\"#d7eae5\""), 99);
}

#[test]
fn a_report_opens_with_counts_by_column_and_by_solid() {
    let desk = desk_with_run();
    desk.ok("run --solids cube,j1,j14 --tilings 1u02,1u06 --tables-only --out new");
    desk.write(
        "new/rollers.csv",
        desk.read("new/rollers.csv").replace("(0,0,0)", "(0,0,1)").replace(",20,4,", ",21,5,"),
    );
    desk.write("new/tilings.csv", desk.read("new/tilings.csv").replace(",6,false,", ",7,false,"));
    let (text, _) = desk.expect(1, "diff old new");
    let opening: Vec<&str> = text.lines().skip(1).take(2).collect();
    assert_eq!(
        opening,
        [
            "changes by column: start 1, components 1, best_components 1, cells 1",
            "changes by solid: j1 2, cube 1"
        ]
    );
}
