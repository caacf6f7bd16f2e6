use crate::Desk;

#[test]
fn exports_read_back_as_the_same_id_whatever_the_file_is_called() {
    let desk = Desk::new();
    for format in ["off", "obj"] {
        desk.write("solid", desk.ok(&format!("export j44_mirror --format {format}")));
        assert_eq!(desk.json("inspect solid 1u01")["solid"], "j44_mirror");
    }
    desk.refused("export 1u04_mirror -o t.ds", "would be read as 1u04");
    for (name, id) in [("t.json", "1u04_mirror"), ("t.TES", "1u04_mirror"), ("t.ds", "1u04")] {
        desk.ok(&format!("export {id} -o {name}"));
        assert_eq!(desk.json(&format!("inspect cube {name}"))["tiling"], id);
    }
    assert!(desk.ok("export cube").starts_with("OFF") && desk.ok("export kagome").starts_with('{'));
    desk.refused("export cube -o cube.tes", "cube is a solid");
    desk.refused("export cube -o cube.txt", "--format");
}

#[test]
fn irregular_solids_and_floors_are_read_and_exported() {
    let desk = Desk::new();
    desk.write("wedge", "{vertices: [[0,0,0], [3,0,0], [0,2,0], [0,0,1], [3,0,1], [0,2,1]]}");
    desk.write("bricks", "{periods: [[3,0],[0,1]], polygons: [[[0,0],[3,0],[3,1],[0,1]]]}");
    let pair = desk.json("inspect wedge bricks");
    for (solid, floor) in [("w.off", "b.json"), ("w.obj", "b.tes")] {
        desk.ok(&format!("export wedge -o {solid}"));
        desk.ok(&format!("export bricks -o {floor}"));
        let again = desk.json(&format!("inspect {solid} {floor}"));
        for key in ["solid", "tiling", "class"] {
            assert!(pair[key].is_string() && again[key] == pair[key], "{key}");
        }
    }
    desk.refused("export bricks -o b.ds", "irregular tiles");
    desk.write("near", "{periods: [[1.01,0],[0,1]], polygons: [[[0,0],[1.01,0],[1.01,1],[0,1]]]}");
    desk.refused("inspect cube near", "--tolerance 0.1% to take them as exact, or --tolerance 0.5% to");
    assert_ne!(desk.json("inspect cube near --tolerance 0.1%")["tiling"], "1u02");
    assert_eq!(desk.json("inspect cube near --tolerance 2%")["tiling"], "1u02");
}

#[test]
fn a_batch_reports_bad_entries_finishes_the_rest_and_exits_2() {
    let desk = Desk::new();
    desk.write("in/many.ds", "<a:1:1,1,1:4,4>\n<b:1:1,1,1:7,3>\n<c:1:1,1,1:6,3>\n");
    desk.write("in/junk.json", "{\"cells\": 3}");
    desk.ok("export 2u01 -o in/one,~two.tes");
    desk.ok("export 2u02 -o in/deeper/more.json");
    let (_, errors) = desk.expect(2, "run --solids cube --tilings in --tables-only --out run");
    assert!(
        errors.contains("in/many.ds: entry \"b\", line 2: ")
            && errors.contains("in/junk.json: \"cells\": expected a list"),
        "{errors}"
    );
    assert_eq!(
        desk.read("run/pairs.csv").lines().skip(1).map(|row| &row[5..9]).collect::<Vec<_>>(),
        ["1u02", "1u03", "2u01", "2u02"]
    );
    desk.refused("inspect cube in/many.ds", "holds 3 tilings");
    assert_eq!(
        ["c", "1"].map(|pick| desk.json(&format!("inspect cube in/many.ds#{pick}"))["tiling"].clone()),
        ["1u03", "1u02"]
    );
    assert!(desk.ok("tilings in/one,~two.tes").ends_with(",\"in/one, two.tes\"\n"));
}

#[test]
fn a_files_name_stays_text() {
    let desk = Desk::new();
    desk.ok("export cube -o =SUM(1).off");
    assert!(desk.ok("solids =SUM(1).off").ends_with(",'=SUM(1).off\n"));
    desk.write("<b>&\".txt", "14");
    desk.ok("puzzle roll <b>&\".txt -o board.svg");
    assert!(desk.read("board.svg").contains("<title>&lt;b&gt;&amp;&quot;.txt"));
}

#[test]
fn a_file_beyond_the_limit_is_refused_unread() {
    let desk = Desk::new();
    std::fs::File::create(desk.path("huge.off")).unwrap().set_len(1 << 33).unwrap();
    desk.refused("inspect huge.off 1u01", "huge.off: the file is larger than the limit");
    desk.refused("inspect cube absent/t.json", "no such file");
}

/// Rows of triangles between rows of squares, with one double row that makes the period primitive.
#[test]
fn a_period_of_a_hundred_thousand_cells_loads_and_is_rolled_on() {
    let (desk, rows) = (Desk::new(), 66_667);
    let is_square = |row: i32| row % 2 == 0;
    let first = |row: i32| row + row / 2;
    let mut cells = Vec::new();
    for row in 0..rows {
        let (above, below) = ((row + 1) % rows, (row + rows - 1) % rows);
        let up = [first(above), 0, 0, i32::from(above == 0)];
        let down = if is_square(below) {
            [first(below), 2, 0, -i32::from(row == 0)]
        } else {
            [first(below) + 1, 0, 0, 0]
        };
        let square = first(row);
        if is_square(row) {
            cells.push(vec![down, [square, 3, 1, 0], up, [square, 1, -1, 0]]);
        } else {
            cells.extend([
                vec![down, [square + 1, 1, 0, 0], [square + 1, 2, -1, 0]],
                vec![up, [square, 1, 0, 0], [square, 2, 1, 0]],
            ]);
        }
    }
    desk.write("large.json", format!("{{\"cells\": {cells:?}}}"));
    let pair = desk.json("inspect square_antiprism large.json");
    assert!(
        pair["cells"] == 100_000 && pair["class"] == "band" && pair["k"] == 33_334,
        "{} {} {}",
        pair["cells"],
        pair["class"],
        pair["k"]
    );
    desk.ok("run --solids square_antiprism --tilings large.json --tables-only --out run");
    assert!(desk.read("run/pairs.csv").contains(pair["tiling"].as_str().unwrap()));
}
