//! What the author of a paper needs: a matrix that can be read, tables, and files that say what has made them.

use crate::Desk;

fn labelled() -> Desk {
    let desk = Desk::new();
    desk.ok("run --solids all --tilings labelled --sheets 0 --out run");
    desk
}

#[test]
fn a_matrix_names_every_row_and_column_or_says_how_to() {
    let desk = labelled();
    assert_eq!(desk.expect(0, "matrix run --class plane --width 140mm -o rollers.svg").1, "");
    let rollers = desk.read("rollers.svg");
    assert!(
        rollers.contains("42 × 41 pairs")
            && rollers.contains("\"J44 (mirror)\"")
            && rollers.contains(" 3u48\"")
    );
    for line in ["matrix run --width 170mm -o whole.svg", "figures run --sheets 0 --width 170mm"] {
        let note = desk.expect(0, line).1;
        assert!(note.contains("--class") && note.contains("--paper"), "{note}");
    }
    desk.ok("matrix run --paper letter -o whole.pdf");
    let pdf = String::from_utf8_lossy(&std::fs::read(desk.path("whole.pdf")).unwrap()).into_owned();
    assert!(pdf.contains("/Count 9") && pdf.contains("/ToUnicode"));
    desk.refused("matrix run --paper a4 -o whole.png", "must end in .pdf");
    desk.refused("matrix run --class plane --solids j2 -o none.svg", "none of these pairs");
}

#[test]
fn a_part_of_a_k_is_called_one() {
    let desk = labelled();
    let table = desk.read("run/figures/plane-rollers.md");
    assert!(table.contains("3-uniform tilings (61)") && table.contains("4-uniform tilings (39 of 151)"));
    assert!(desk.read("run/figures/classes-by-k.svg").contains("k = 4 (39 of 151)"));
    assert!(
        desk.ok("run --solids cube --tilings 1u04,1u04_mirror --tables-only --out two")
            .contains("k = 1 it has 1 of 11")
    );
}

#[test]
fn a_query_is_a_table_in_markdown_or_latex() {
    let desk = Desk::new();
    desk.ok("run --solids snub_cube --tilings 1u01 --tables-only --out run");
    desk.write("run/solids.csv", desk.read("run/solids.csv").replace("snub cube", "50% | <b>"));
    let line = "query run --columns solid,name,k";
    assert_eq!(
        desk.ok(&format!("{line} --markdown")),
        "| solid | name | k |\n| --- | --- | --- |\n| snub_cube | 50% \\| \\<b\\> | 1 |\n"
    );
    let latex = desk.ok(&format!("{line} --latex"));
    assert!(latex.starts_with("% rollatlas 0.") && latex.contains("\\begin{tabular}{llr}"));
    assert!(latex.contains("snub\\_cube & 50\\% $|$ $<$b$>$ & 1 \\\\"), "{latex}");
    assert!(desk.ok("query run --columns vertex_types --latex").contains("\n3\\textsuperscript{6} \\\\\n"));
}

#[test]
fn a_figure_carries_a_command_that_makes_it_again_and_no_private_path() {
    let desk = Desk::new();
    desk.write("private/keep", "");
    desk.ok("export j1 -o private/pyramid.off");
    let solid = desk.path("private/pyramid.off");
    desk.ok(&format!("figure {} 1u06 --panel area,net --out=private/a.svg", solid.to_str().unwrap()));
    let figure = desk.read("private/a.svg");
    assert!(
        figure.contains("Net, seen from") && !figure.contains("Stable tiles") && !figure.contains("private")
    );

    desk.ok("run --solids j1 --tilings 1u06 --out run");
    std::fs::copy(solid, desk.path("pyramid.off")).unwrap();
    for made in [figure, desk.read("run/figures/sheets/j1-on-1u06.svg")] {
        let command = made.split_once(": rollatlas ").unwrap().1.split_once("</metadata>").unwrap().0;
        desk.ok(&command.replace('\'', ""));
        assert!(desk.read("figure.svg") == made, "{command}");
    }
}

#[test]
fn a_diff_names_the_code_of_each_side_and_does_not_fail_on_it() {
    let desk = Desk::new();
    desk.ok("run --solids cube --tables-only --out old");
    desk.ok("run --solids cube --tables-only --out new");
    desk.write(
        "new/manifest.json",
        desk.read("new/manifest.json").replace("\"code\": \"", "\"code\": \"edited"),
    );
    assert!(desk.ok("diff old new").contains("and the new by 0.2.0 (code edited"));
}

#[test]
fn what_explain_prints_the_other_commands_take() {
    let desk = Desk::new();
    let witness = desk.json("explain j18")["tiling"].as_str().unwrap().to_string();
    assert_eq!(desk.json(&format!("inspect j18 {witness}"))["class"], "plane");
    desk.ok("explain j20 --width 84mm --no-title -o why.svg");
    assert!(desk.read("why.svg").contains("width=\"84mm\""));
    for (family, count) in [("platonic", 5), ("archimedean", 13), ("johnson", 92)] {
        assert_eq!(desk.ok(&format!("solids {family}")).lines().count(), count + 1);
    }
}

#[test]
fn each_method_gives_the_same_tables() {
    let desk = Desk::new();
    for method in ["plain", "detailed", "fast"] {
        desk.ok(&format!(
            "run --solids all,box_1x1x2 --max-k 3 --tables-only --method {method} --out {method}"
        ));
    }
    for method in ["plain", "detailed"] {
        assert!(desk.ok(&format!("diff fast {method}")).ends_with("no differences\n"));
    }
    assert_eq!(desk.ok("inspect cube 1u02 --graph --all-states").matches(" -> ").count(), 24 * 4 / 2);
}
