//! `query`, against plain counts and sorts of the CSV files of a run.

use crate::Desk;
use serde_json::{Value, json};
use std::cmp::Reverse;
use std::collections::BTreeMap;

type Record = BTreeMap<String, String>;

fn records(text: &str) -> Vec<Record> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn number(record: &Record, column: &str) -> usize {
    record[column].parse().unwrap()
}

/// Each record's values in these columns, with spaces between them.
fn spelt<'a>(records: impl IntoIterator<Item = &'a Record>, columns: &str) -> Vec<String> {
    let values =
        |record: &Record| columns.split(',').map(|column| &*record[column]).collect::<Vec<_>>().join(" ");
    records.into_iter().map(values).collect()
}

/// A small run, and its pairs with the columns of all its tables.
struct Study {
    desk: Desk,
    pairs: Vec<Record>,
}

impl Study {
    fn new() -> Study {
        Study::of("--solids cube,dodecahedron,j1,j8,j10,j14,j44,j84 --max-k 2")
    }

    fn of(selection: &str) -> Study {
        let desk = Desk::new();
        desk.ok(&format!("run {selection} --tables-only --out run"));
        let mut pairs = records(&desk.read("run/pairs.csv"));
        for (table, key) in [
            ("solids", "solid"),
            ("tilings", "tiling"),
            ("rollers", "solid,tiling"),
            ("extents", "solid,tiling"),
        ] {
            let rows = records(&desk.read(&format!("run/{table}.csv")));
            let by_key: BTreeMap<String, &Record> = spelt(&rows, key).into_iter().zip(&rows).collect();
            for pair in &mut pairs {
                let row = by_key.get(&spelt([&*pair], key)[0]);
                for column in rows[0].keys() {
                    let name = if column == "form" { format!("{key}_form") } else { column.clone() };
                    pair.entry(name).or_insert(row.map_or(String::new(), |row| row[column].clone()));
                }
            }
        }
        Study { desk, pairs }
    }

    fn ask(&self, question: &str) -> Vec<Record> {
        records(&self.desk.ok(&format!("query run {question} --csv")))
    }

    /// The same for a question that the manual shows.
    fn ask_as_shown(&self, question: &str) -> Vec<Record> {
        let manual = include_str!("../../docs/queries.md");
        assert!(manual.contains(&format!("rollatlas query DIR {question}\n")), "{question}");
        self.ask(question)
    }

    fn of_class(&self, class: &str) -> Vec<&Record> {
        self.pairs.iter().filter(|pair| pair["class"] == class).collect()
    }

    /// Each id in the run's order, with the number of its plane pairs.
    fn plane_counts(&self, noun: &str) -> Vec<(String, usize)> {
        let rollers = spelt(self.of_class("plane"), noun);
        let ids = spelt(&records(&self.desk.read(&format!("run/{noun}s.csv"))), noun);
        ids.iter().map(|id| (id.clone(), rollers.iter().filter(|&roller| roller == id).count())).collect()
    }
}

fn counts(answer: &[Record], noun: &str) -> Vec<(String, usize)> {
    answer.iter().map(|group| (group[noun].clone(), number(group, "pairs"))).collect()
}

#[test]
fn which_solid_rolls_the_most_tilings() {
    let study = Study::new();
    let mut expected = study.plane_counts("solid");
    expected.sort_by_key(|&(_, count)| Reverse(count));
    let most = study.ask_as_shown("--class plane --group-by solid --sort pairs:desc --limit 1");
    assert_eq!(counts(&most, "solid"), expected[..1]);
    let question = "--class plane --group-by solid --sort pairs:desc";
    assert_eq!(counts(&study.ask(&format!("{question} --empty-groups")), "solid"), expected);
    assert!(expected.contains(&("dodecahedron".into(), 0)));
    expected.retain(|&(_, count)| count > 0);
    assert_eq!(counts(&study.ask(question), "solid"), expected);
    assert!(study.desk.ok(&format!("query run {question} --csv")).starts_with("solid,pairs\n"));
    let (solid, pairs) = &expected[0];
    assert_eq!(study.desk.json(&format!("query run {question}"))[0], json!({"solid": solid, "pairs": pairs}));
}

#[test]
fn which_tilings_have_no_plane_roller() {
    let study = Study::new();
    let mut expected = study.plane_counts("tiling");
    expected.retain(|&(_, count)| count == 0);
    assert!((1..31).contains(&expected.len()));
    let question = "--class plane --group-by tiling --where pairs=0";
    assert_eq!(counts(&study.ask_as_shown(question), "tiling"), expected);
    assert_eq!(study.desk.ok(&format!("query run {question} --count")), format!("{}\n", expected.len()));

    // A tiling that a condition on tilings leaves out is no empty group.
    let mut tilings = records(&study.desk.read("run/tilings.csv"));
    tilings.retain(|row| number(row, "cells") < 10 && expected.contains(&(row["tiling"].clone(), 0)));
    tilings.sort_by_key(|row| Reverse(number(row, "cells")));
    assert!((1..expected.len()).contains(&tilings.len()));
    let small = study.ask(&format!("{question} --where cells<10 --sort cells:desc"));
    assert_eq!(spelt(&small, "tiling,cells"), spelt(&tilings, "tiling,cells"));
}

#[test]
fn each_solids_smallest_tiling() {
    let study = Study::new();
    let mut sorted = study.of_class("plane");
    sorted.sort_by_key(|pair| number(pair, "cells"));
    let mut expected: Vec<&Record> = Vec::new();
    for pair in sorted {
        if expected.iter().all(|earlier| earlier["solid"] != pair["solid"]) {
            expected.push(pair);
        }
    }
    assert!(expected.len() > 3);
    let answer = study.ask_as_shown("--class plane --sort cells --first-per solid");
    assert_eq!(spelt(&answer, "solid,tiling,cells,basis"), spelt(expected, "solid,tiling,cells,basis"));
    for pair in
        study.ask("--class plane --sort k,cells --first-per solid --columns tiling,first_plane_tiling")
    {
        assert_eq!(pair["tiling"], pair["first_plane_tiling"]);
    }
}

#[test]
fn the_largest_bounded_area() {
    let study = Study::new();
    let largest = study.of_class("bounded").into_iter().min_by_key(|pair| Reverse(number(pair, "tiles")));
    let answer = study.ask_as_shown("--class bounded --sort tiles:desc --limit 1");
    assert_eq!(spelt(&answer, "solid,tiling,tiles"), spelt(largest, "solid,tiling,tiles"));
    // The pairs without that column come last.
    assert_eq!(study.ask("--sort tiles:desc --limit 1"), answer);
    assert_eq!(study.ask("--sort tiles --limit 1")[0]["class"], "bounded");
}

#[test]
fn every_column_of_every_table_is_joined_in_whatever_order_its_rows_are() {
    let study = Study::new();
    assert_eq!(study.ask("--columns all"), study.pairs);
    for table in ["solids", "tilings", "rollers", "extents"] {
        let name = format!("run/{table}.csv");
        let text = study.desk.read(&name);
        let mut lines: Vec<&str> = text.lines().collect();
        lines[1..].reverse();
        study.desk.write(&name, lines.join("\n"));
    }
    assert_eq!(study.ask("--columns all"), study.pairs);
}

#[test]
fn conditions_test_numbers_text_classes_and_gaps() {
    type Test = fn(&Record) -> bool;
    let study = Study::new();
    let cases: [(&str, Test); 24] = [
        ("solid=j1,J10", |pair| ["j1", "j10"].contains(&&*pair["solid"])),
        ("name!=cube,square~pyramid", |pair| !["j1", "cube"].contains(&&*pair["solid"])),
        ("cells=1,2,6", |pair| [1, 2, 6].contains(&number(pair, "cells"))),
        ("class=band,plane", |pair| ["band", "plane"].contains(&&*pair["class"])),
        ("symmetry=p4g,cmm", |pair| ["p4g", "cmm"].contains(&&*pair["symmetry"])),
        ("vertex_types≈6.4.3.4", |pair| pair["vertex_types"].split(';').any(|vertex| vertex == "3.4.6.4")),
        ("vertex_types!≈3^6", |pair| pair["vertex_types"].split(';').all(|vertex| vertex != "3^6")),
        ("holes≈1", |pair| pair["holes"].split(' ').any(|size| size == "1")),
        ("name≈PYRAMID", |pair| pair["name"].contains("pyramid")),
        ("solid≈j1", |pair| pair["solid"].contains("j1")),
        ("best_components<components", |pair| {
            !pair["components"].is_empty() && number(pair, "best_components") < number(pair, "components")
        }),
        ("tiling=first_plane_tiling", |pair| pair["tiling"] == pair["first_plane_tiling"]),
        ("cells<10", |pair| number(pair, "cells") < 10),
        ("symmetry=P4G", |pair| pair["symmetry"] == "p4g"),
        ("symmetry!=p6m --where edges>=16", |pair| pair["symmetry"] != "p6m" && number(pair, "edges") >= 16),
        ("name~=~square~pyramid", |pair| pair["solid"] == "j1"),
        ("tiling=4.4.4.4", |pair| pair["tiling"] == "1u02"),
        ("solid!=J1", |pair| pair["solid"] != "j1"),
        ("chiral=true", |pair| pair["chiral"] == "true"),
        ("class>hollow", |pair| pair["class"] == "plane" || pair["class"] == "quasi"),
        ("first-plane-k=", |pair| pair["first_plane_k"].is_empty()),
        ("holes!=", |pair| !pair["holes"].is_empty()),
        ("tiles>5 -k 2", |pair| pair["k"] == "2" && pair["tiles"].parse().is_ok_and(|tiles: u32| tiles > 5)),
        ("area_density<1/2", |pair| pair["area_density"].parse().is_ok_and(|share: f64| share < 0.5)),
    ];
    for (condition, holds) in cases {
        let expected: Vec<Record> = study.pairs.iter().filter(|pair| holds(pair)).cloned().collect();
        assert!((1..study.pairs.len()).contains(&expected.len()), "{condition}");
        assert_eq!(study.ask(&format!("--where {condition} --columns all")), expected, "{condition}");
    }
}

/// The run has two parts, so that each reduction is applied to its own results.
#[test]
fn seeded_questions_agree_with_a_plain_filter_sort_and_count() {
    let study = Study::of("--solids j1,j10,j84 --max-k 6");
    let columns = ["k", "cells", "faces", "components", "density", "width", "tiles", "largest_hole"];
    let value = |pair: &Record, column: &str| pair[column].parse::<f64>().ok();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..12 {
        let [key, group] = [0; 2].map(|_| columns[random.usize(..columns.len())]);
        let (most, limit) = (random.usize(4..60), random.usize(1..2000));
        let mut pairs: Vec<&Record> =
            study.pairs.iter().filter(|pair| number(pair, "cells") <= most).collect();
        pairs.sort_by(|a, b| value(b, key).partial_cmp(&value(a, key)).unwrap());
        let filter = format!("--where cells<={most}");
        let sorted = format!("{filter} --sort {key}:desc --columns solid,tiling");
        let ids = |answer: &[Record]| spelt(answer, "solid,tiling");
        let expected = spelt(pairs.iter().copied().take(limit), "solid,tiling");
        assert_eq!(ids(&study.ask(&format!("{sorted} --limit {limit}"))), expected, "{sorted}");

        let mut counted = BTreeMap::<String, usize>::new();
        pairs.retain(|pair| {
            let count = counted.entry(pair[group].clone()).or_default();
            *count += 1;
            *count == 1
        });
        assert_eq!(
            ids(&study.ask(&format!("{sorted} --first-per {group}"))),
            spelt(pairs, "solid,tiling"),
            "{sorted}"
        );
        let groups = counts(&study.ask(&format!("{filter} --group-by {group}")), group);
        assert_eq!(BTreeMap::from_iter(groups), counted, "{filter} by {group}");
    }
}

#[test]
fn a_limit_gives_the_start_of_the_whole_sort_and_ties_keep_their_order() {
    let study = Study::new();
    let classes = ["plane", "quasi", "hollow", "band", "bounded", "incompatible"];
    let mut sorted = study.pairs.clone();
    sorted.sort_by_key(|pair| {
        (classes.iter().position(|&class| class == pair["class"]), number(pair, "edges"))
    });
    for limit in [0, 1, 2, 7, 100, sorted.len(), 1000] {
        let answer =
            study.ask(&format!("--sort class:desc --sort edges --columns solid,tiling --limit {limit}"));
        assert_eq!(spelt(&answer, "solid,tiling"), spelt(sorted.iter().take(limit), "solid,tiling"));
    }
    let by_fraction = study.ask("--sort density_exact --columns solid,tiling");
    assert_eq!(by_fraction, study.ask("--sort density --columns solid,tiling"));
    assert!(study.desk.ok("query run --sort edges --limit 3").contains("\n248 pairs, of which 245 are not"));
}

#[test]
fn groups_of_any_columns_count_their_pairs() {
    let study = Study::new();
    for keys in ["k,class,stable", "symmetry", "faces,area_symmetry", "holes", "width"] {
        let mut expected = BTreeMap::new();
        for key in spelt(&study.pairs, keys) {
            *expected.entry(key).or_insert(0) += 1;
        }
        let answer = study.ask(&format!("--group-by {keys}"));
        assert_eq!(answer.len(), expected.len());
        for (key, group) in spelt(&answer, keys).iter().zip(&answer) {
            assert_eq!(number(group, "pairs"), expected[key], "{keys}: {key}");
        }
    }
    assert_eq!(
        study.desk.ok("query run --class band --count"),
        format!("{}\n", study.of_class("band").len())
    );
}

#[test]
fn what_a_run_does_not_store_is_empty_and_decides_nothing() {
    let desk = Desk::new();
    desk.ok("run --solids cube,j1 --max-k 1 --components false --tables-only --out run");
    let symmetry = desk.read("run/tilings.csv").lines().next().unwrap().split(',').count() - 1;
    desk.edit_rows("run/tilings.csv", b',', |row| drop(row.remove(symmetry)));
    let (out, notes) = desk.expect(0, "query run --columns solid,cells,symmetry,tiles --limit 1 --csv");
    assert_eq!(out, "solid,cells,symmetry,tiles\ncube,2,,\n");
    assert!(notes.contains("symmetry is empty") && notes.contains("tiles is empty"), "{notes}");
    assert_eq!(desk.json("query run --columns all")[0]["symmetry"], Value::Null);
    for question in ["--where symmetry=p4g", "--sort symmetry", "--group-by symmetry"] {
        desk.refused(
            &format!("query run {question}"),
            "its tilings.csv has no column symmetry: the run is older",
        );
    }
    desk.refused("query run --class bounded --sort tiles:desc --limit 1", "the run does not store tiles");
    desk.refused("query run --where width>1", "make the run again with --components");
}

#[test]
fn a_table_of_extents_must_have_just_the_bands_and_bounded_pairs() {
    let Study { desk, .. } = Study::new();
    let table = desk.read("run/extents.csv");
    let last = table.lines().last().unwrap();
    for (edited, cause) in [
        (table.replace(last, ""), "extents.csv: it lacks"),
        (format!("{table}{last}"), "stands twice"),
        (format!("{table}cube,1u02,,3"), "the row does not fit the class of cube on 1u02"),
    ] {
        desk.with_file("run/extents.csv", edited, || desk.refused("query run --where tiles>1 --csv", cause));
    }
}

#[test]
fn too_much_to_hold_is_refused_unless_a_limit_makes_it_little() {
    let desk = Desk::new();
    for (question, cause) in [
        ("--sort cells --csv", "the rows to sort take more than the limit of 1 MB"),
        ("--group-by solid,tiling,k,class --csv", "the groups take more"),
        ("--first-per solid,tiling --csv", "the groups take more"),
        ("--limit 8540", "the rows of the table take more"),
    ] {
        let (out, error) = desk.expect(2, &format!("query @results/thesis --memory 1 {question}"));
        assert!(out.is_empty() && error.contains(cause), "{error}");
    }
    assert_eq!(desk.ok("query @results/thesis --memory 1 --sort cells --limit 50 --csv").lines().count(), 51);
}

#[test]
fn a_question_that_makes_no_sense_is_explained() {
    let desk = Desk::new();
    for (question, cause) in [
        ("--where colour=3", "Of a tiling: tiling, k, vertex_types, cells"),
        ("--sort colour", "Of a solid: solid, faces, name"),
        ("--group-by form", "solid_form"),
        ("--columns solid,colour", "Of a pair: class, stable, components"),
        ("--where cells", "expected a comparison"),
        ("--where cells<few", "\"few\" is not a number"),
        ("--where width>1~1/2", "is not one number"),
        ("--where cells<1~0", "is not one number"),
        ("--where cells<10~and~k=2", "repeat --where"),
        ("--where solid=cube,k=2", "repeat --where"),
        ("--where vertex_types=3.3.4", "is not a value of vertex_types"),
        ("--where density_exact=0.33", "density takes decimals"),
        ("--where basis=(1,1)(2,2)", "two independent vectors"),
        ("--where basis=(999999,1)(1,999999)", "two independent vectors"),
        ("--where start=0,0", "a cell, a face and a side"),
        ("--where holes=0", "nothing for no holes"),
        ("--where name=cubbe", "candidates: cube"),
        ("--where first_plane_tiling=4u01", "the run has no 4u01"),
        ("--where solid_form=cube", "name the solid instead"),
        ("--where density=0,5", "could be one number or a list"),
        ("--where cells=1,200", "could be one number or a list"),
        ("--where cells<1,2", "only = and != take a list"),
        ("--where cells≈1", "contains nothing"),
        ("--where cells=class", "hold different things"),
        ("--where vertex_types≈3.4", "is not a value of vertex_types"),
        ("--where cells<", "a value must follow <"),
        ("--where name<cube", "name is text"),
        ("--where symmetry=p4gm", "is not a wallpaper group; they are p1, pm,"),
        ("--where class=round", "is not a class"),
        ("--where solid=j44_mirror", "the run has no j44_mirror"),
        ("--sort k:down", "is not a direction"),
        ("--sort pairs", "needs --group-by"),
        ("--where pairs=0", "needs --group-by"),
        ("--group-by pairs", "cannot form one"),
        ("--group-by solid --sort cells", "may differ in cells"),
        ("--group-by class --where pairs=0", "only columns of solids and tilings have empty groups"),
    ] {
        desk.refused(&format!("query @results/thesis {question}"), cause);
    }
}

#[test]
fn queries_filter_by_every_column() {
    let desk = Desk::new();
    let solids = |filter: &str| -> Vec<String> {
        let rows = desk.json(&format!("query @results/thesis {filter}"));
        rows.as_array().unwrap().iter().map(|row| row["solid"].as_str().unwrap().into()).collect()
    };
    assert_eq!(solids("--class plane --stable --orientation-complete --max-faces 12"), ["j50", "j62", "j84"]);
    assert_eq!(solids("--class plane --tilings 4.4.4.4"), ["cube", "j8", "j37"]);
    assert_eq!(solids("--where density=68/77 --solids J44"), ["j44"]);
    assert_eq!(
        ["--class band", "--unstable", "--class incompatible -k 2", "--limit 3"]
            .map(|filter| solids(filter).len()),
        [1115, 182, 54, 3]
    );
    let row = &desk.json("query @results/thesis --solids j44 --tilings 2u05")[0];
    let pair = desk.json("inspect j44 2u05");
    assert!(
        row.as_object().unwrap().iter().all(|(key, value)| key == "faces" || *value == pair[key]),
        "{row}"
    );
    assert!(
        desk.ok("query @results/thesis")
            .ends_with("8,540 pairs, of which 8,440 are not shown; --limit, --csv or --json shows them\n")
    );
    assert_eq!(desk.ok("query @results/thesis --csv").lines().count(), 8541);
    assert_eq!(solids("--solids all --tilings labelled --class plane").len(), 95);
    desk.refused("query @results/thesis --solids cube,j44_mirror", "the run has no j44_mirror");
    desk.refused("query @results/thesis --tilings 4u01", "the run has no 4u01");
    desk.refused("query @results/thesis --where colour=3", "not one of");
    desk.refused("query @results/thesis --class band --perfect", "only for plane, quasi and hollow");
}

#[test]
fn a_column_that_no_selected_class_has_decides_nothing() {
    let desk = Desk::new();
    desk.ok("run --solids cube,j1,j14 --tilings 1u02,1u06 --tables-only --out run");
    for (question, cause) in [
        ("--class bounded --sort density:desc", "density only for plane, quasi and hollow pairs"),
        (
            "--class bounded --sort width:desc",
            "width only for band pairs, and the question selects only bounded",
        ),
        ("--class band --group-by basis", "stores basis only for"),
        ("--class band --first-per stable", "stable only for plane and quasi pairs"),
        ("--class band --where tiles>1 --count", "tiles only for bounded pairs"),
        ("--class hollow --where stable=true", "stores stable only for"),
        ("--where class<hollow --where density>0", "stores density only for"),
        ("--where tiles>1 --sort width", "stores width only for"),
        ("--class hollow --stable", "stores stable only for plane and quasi pairs"),
        ("--class band --unstable", "stores stable only for plane and quasi pairs"),
        ("--stable --sort tiles", "stores tiles only for"),
    ] {
        desk.refused(&format!("query run {question}"), cause);
    }
    assert!(
        desk.ok("query run --class band,bounded --sort width --columns class --csv")
            .starts_with("class\nband\n")
    );
    desk.refused("query run/pairs.csv", "this is a file");
}

#[test]
fn a_value_is_read_by_the_type_of_its_column() {
    let study = Study::new();
    for (column, typed, stored) in [
        ("vertex_types", "4.3.3.4.3", "3^2.4.3.4"),
        ("vertex_types", "(3.3.4.3.4;~3^6;~3^6)", "3^6;3^2.4.3.4"),
        ("first_plane_tiling", "4.4.4.4", "1u02"),
        ("name", "J1", "square pyramid"),
        ("tiling_form", "<2.7:1:1,1,1:4,4>", "<1.1:1:1,1,1:4,4>"),
        ("start", "0,0,0", "(0,0,0)"),
        ("basis", "(1,1)(0,2)", "(1,1) (0,2)"),
        ("basis", "[[1,~-1],~[1,~1]]", "(1,1) (0,2)"),
        ("density_exact", "136/154", "68/77"),
        ("holes", "12~1", "1 12"),
        ("cells", "12~/~2", "6"),
        ("cells", "0~006", "6"),
    ] {
        let expected = spelt(study.pairs.iter().filter(|pair| pair[column] == stored), "solid,tiling");
        assert!(!expected.is_empty(), "{stored}");
        assert_eq!(
            spelt(&study.ask(&format!("--where {column}={typed}")), "solid,tiling"),
            expected,
            "{typed}"
        );
    }
}

#[test]
fn a_folder_of_junk_is_not_said_to_hold_solids() {
    let desk = Desk::new();
    desk.write("junk/a.txt", "junk");
    desk.write("junk/b.txt", "junk");
    desk.refused("inspect junk 1u02", "a.txt: ");
    desk.ok("export cube -o junk/cube.off");
    desk.refused("inspect junk 1u02", "(2 of them unreadable)");
}
