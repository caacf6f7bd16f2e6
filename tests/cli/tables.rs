//! A run's tables after they were saved again, edited or damaged.

use crate::Desk;
use polars::prelude::Column;
use polars_io::prelude::{ParquetReader, ParquetWriter, SerReader};
use serde_json::{Value, json};
use std::fs::{self, File};

const PAIRS: &str = "pairs/part-00000.parquet";
const CSV_TABLES: [&str; 6] =
    ["pairs.csv", "rollers.csv", "solids.csv", "tilings.csv", "summary.csv", "summary-by-solid.csv"];

impl Desk {
    fn edit_manifest(&self, run: &str, edit: impl FnOnce(&mut Value)) {
        let name = format!("{run}/manifest.json");
        let mut manifest: Value = serde_json::from_str(&self.read(&name)).unwrap();
        edit(&mut manifest);
        self.write(&name, manifest.to_string());
    }

    /// Nothing then vouches for any of its tables.
    pub fn drop_checksums(&self, run: &str) {
        self.edit_manifest(run, |manifest| drop(manifest.as_object_mut().unwrap().remove("checksums")));
    }

    /// Changes a value of a Parquet file as if the run had written it so.
    pub fn replace_in_parquet(&self, run: &str, table: &str, column: &str, from: &str, to: &str) {
        let path = self.path(run).join(table);
        let mut frame = ParquetReader::new(File::open(&path).unwrap()).finish().unwrap();
        let values = frame.column(column).unwrap().str().unwrap().iter().flatten();
        let values: Vec<String> = values.map(|value| if value == from { to } else { value }.into()).collect();
        frame.with_column(Column::new(column.into(), values)).unwrap();
        ParquetWriter::new(File::create(&path).unwrap()).finish(&mut frame).unwrap();
        let sum = crc32fast::hash(&fs::read(&path).unwrap());
        self.edit_manifest(run, |manifest| manifest["checksums"][table] = sum.into());
    }

    /// Saves a CSV file again with this separator, after `edit` has seen the header and each row.
    pub fn edit_rows(&self, name: &str, separator: u8, mut edit: impl FnMut(&mut Vec<String>)) {
        let text = self.read(name);
        let mut writer = csv::WriterBuilder::new().delimiter(separator).from_path(self.path(name)).unwrap();
        for row in csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes()).deserialize() {
            let mut row: Vec<String> = row.unwrap();
            edit(&mut row);
            writer.write_record(row).unwrap();
        }
        writer.flush().unwrap();
    }

    /// Runs `check` while a file has other content.
    pub fn with_file(&self, name: &str, content: impl AsRef<[u8]>, check: impl FnOnce()) {
        let original = fs::read(self.path(name)).unwrap();
        assert!(original != content.as_ref(), "{name} is unchanged");
        self.write(name, content);
        check();
        self.write(name, original);
    }
}

/// Two equal runs, `old` and `new`.
fn desk_with_twins() -> Desk {
    let desk = Desk::new();
    for run in ["old", "new"] {
        desk.ok(&format!("run --solids cube,j1,j14,j44 --tilings 1u02,1u06,2u05 --tables-only --out {run}"));
    }
    desk
}

fn assert_reads_alike(desk: &Desk) {
    assert_eq!(desk.ok("diff old new"), "12 pairs compared: no differences\n");
    for filter in ["--csv", "--json", "--where density<1 --csv"] {
        assert_eq!(desk.ok(&format!("query new {filter}")), desk.ok(&format!("query old {filter}")));
    }
    assert!(desk.ok("query new --where density<1 --csv").contains(",0.883117,68/77,"));
}

#[test]
fn a_folder_that_disagrees_with_itself_is_refused_by_every_reader() {
    let desk = desk_with_twins();
    for (table, from, to, cause) in [
        ("pairs.csv", "j14,1u06,1,band", "j14,1u06,1,bounded", "j14 on 1u06 is bounded here, and band in"),
        ("pairs.csv", "j14,1u06,1,band,\n", "", "lacks j14 on 1u06"),
        ("pairs.csv", "j14,1u06,1,", "j14,1u06,2,", "k is 2"),
        ("pairs.csv", "j14,1u06", "j15,1u06", "the run has no solid j15"),
        ("rollers.csv", "j1,1u06,plane,false", "j1,1u06,quasi,false", "j1 on 1u06 is unstable quasi here"),
        ("rollers.csv", "j1,1u06,plane,false", "j1,1u06,plane,true", "j1 on 1u06 is stable plane here"),
        ("summary.csv", "1,plane,true,1", "1,plane,true,2", "it counts 2 stable plane pairs with k = 1"),
        ("summary-by-solid.csv", "cube,1,plane", "j14,1,plane", "it counts 0 stable plane pairs of cube"),
        ("solids.csv", ",1,1u02,", ",1,1u06,", "cube has another first plane tiling"),
    ] {
        let name = format!("new/{table}");
        desk.with_file(&name, desk.read(&name).replace(from, to), || {
            for line in ["diff old new", "query new --class plane", "figures new", "atlas new"] {
                let (_, error) = desk.expect(2, line);
                assert!(error.contains(&name) && error.contains(cause), "{line}: {error}");
                assert!(error.ends_with("the folder disagrees with itself\n"), "{line}: {error}");
            }
        });
    }
}

#[test]
fn tables_that_a_data_frame_saved_again_have_the_same_values() {
    let desk = desk_with_twins();
    for table in CSV_TABLES {
        let mut index = 0;
        desk.edit_rows(&format!("new/{table}"), b',', |row| {
            for field in row.iter_mut() {
                match field.as_str() {
                    "true" => *field = "True".into(),
                    "false" => *field = "False".into(),
                    "0" | "1" => *field += ".0",
                    "2" => *field = "2.00E+00".into(),
                    "best_components" => *field = "Best Components".into(),
                    _ => {}
                }
            }
            row.insert(0, if index == 0 { String::new() } else { (index - 1).to_string() });
            index += 1;
        });
    }
    assert_reads_alike(&desk);
}

#[test]
fn rows_may_be_in_any_order() {
    let desk = desk_with_twins();
    for table in CSV_TABLES {
        let name = format!("new/{table}");
        let text = desk.read(&name);
        let mut lines: Vec<&str> = text.lines().collect();
        lines[1..].reverse();
        desk.write(&name, lines.join("\n"));
    }
    assert_reads_alike(&desk);
}

#[test]
fn decimal_commas_are_read_unless_they_split_a_field() {
    let desk = desk_with_twins();
    let rollers = desk.read("new/rollers.csv");
    for separator in [b';', b','] {
        desk.write("new/rollers.csv", &rollers);
        desk.edit_rows("new/rollers.csv", separator, |row| {
            for field in row {
                *field = field.replace('.', ",");
            }
        });
        assert_reads_alike(&desk);
    }
    for (from, to, cause) in [
        ("0.883117", "0,883117", "decimal commas are not quoted"),
        ("0.883117", "883117", "is not a share from 0 to 1 (column density)"),
        ("0.883117", "88%", "\"88%\" is not a number (column density)"),
        ("68/77", "02-Jan", "a spreadsheet has probably damaged it"),
        ("false,20,", "false,\"1,000\",", "\"1,000\" is not a whole number (column components)"),
    ] {
        desk.write("new/rollers.csv", rollers.replace(from, to));
        desk.refused("query new --where density<1", cause);
        desk.refused("diff old new", "new/rollers.csv: line ");
    }
}

#[test]
fn only_the_columns_that_both_runs_have_are_compared() {
    let desk = desk_with_twins();
    let header = desk.read("old/rollers.csv");
    let perfect = header.split(',').position(|column| column == "perfect").unwrap();
    desk.edit_rows("old/rollers.csv", b',', |row| drop(row.remove(perfect)));
    desk.edit_rows("new/rollers.csv", b',', |row| row.push("later".into()));
    assert!(desk.ok("diff old new").ends_with("a side lacks the column: perfect\n"));
    assert_eq!(desk.json("diff new old")["uncompared"], json!(["perfect"]));
    assert_eq!(desk.json("query new --class plane")[0]["perfect"], true);
    assert_eq!(desk.json("query old --class plane")[0]["perfect"], Value::Null);
    assert!(desk.ok("query old --class plane --csv").contains(",false,,1,1,"));
    desk.refused("query old --perfect", "has no column perfect");
}

#[test]
fn a_flipped_bit_is_found_by_its_checksum_or_else_does_not_panic() {
    let desk = desk_with_twins();
    let pairs = desk.ok("query old --csv");
    let mut random = 1_usize;
    for has_checksums in [true, false] {
        if !has_checksums {
            desk.drop_checksums("new");
        }
        for table in [PAIRS, "components.parquet"] {
            let name = format!("new/{table}");
            let original = fs::read(desk.path(&name)).unwrap();
            for _ in 0..if has_checksums { 3 } else { 40 } {
                random = random * 48_271 % 0x7FFF_FFFF;
                let mut bytes = original.clone();
                bytes[random / 8 % original.len()] ^= 1 << (random % 8);
                desk.with_file(&name, bytes, || {
                    if has_checksums {
                        return desk.refused("diff old new", "its checksum is not the one in manifest.json");
                    }
                    let output = desk.command("diff old new").output().unwrap();
                    let error = String::from_utf8_lossy(&output.stderr);
                    assert!(matches!(output.status.code(), Some(0..=2)), "{output:?}");
                    assert!(!error.contains("panicked") && error.lines().count() <= 1, "{error}");
                    assert!(output.status.code() == Some(2) || desk.ok("query new --csv") == pairs);
                });
            }
        }
    }
}

#[test]
fn without_checksums_ids_are_held_against_the_manifest_and_the_tilings() {
    for (table, column, from, to, cause) in [
        (PAIRS, "solid", "cube", "cuba", "the run has no solid cuba"),
        (PAIRS, "solid", "cube", "cu\u{1b}e", "the run has no solid cu\\u{1b}e"),
        (PAIRS, "tiling", "1u06", "1u07", "the run has no tiling 1u07"),
        ("components.parquet", "solid", "cube", "cuba", "the run has no solid cuba"),
        (
            "components.parquet",
            "class",
            "plane",
            "quasi",
            "the components of cube on 1u02 do not give its class",
        ),
    ] {
        let desk = desk_with_twins();
        desk.replace_in_parquet("new", table, column, from, to);
        desk.drop_checksums("new");
        desk.refused("diff old new", cause);
    }
}

#[test]
fn a_part_in_another_order_is_read_like_the_one_that_the_program_wrote() {
    let desk = desk_with_twins();
    let path = desk.path("new").join(PAIRS);
    let mut frame = ParquetReader::new(File::open(&path).unwrap()).finish().unwrap().reverse();
    ParquetWriter::new(File::create(&path).unwrap()).finish(&mut frame).unwrap();
    desk.drop_checksums("new");
    assert_reads_alike(&desk);
}

#[test]
fn forms_are_found_however_the_tilings_were_saved() {
    let desk = Desk::new();
    desk.ok("run --solids cube --max-k 5 --tables-only --out run");
    let text = desk.read("run/tilings.csv");
    let id = text.lines().last().unwrap().split(',').next().unwrap();
    let line = format!("export {id} --format ds --from run");
    let form = desk.ok(&line);
    assert!(text.lines().last().unwrap().contains(&format!("\"{}\"", form.trim_end())));
    let saved = format!("title\n{}", text.to_uppercase().replace('\n', "\r\n\r\n"));
    let marked = format!("\u{FEFF}{saved}");
    let wide = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [saved.into_bytes(), marked.into_bytes(), wide] {
        desk.with_file("run/tilings.csv", bytes, || assert_eq!(desk.ok(&line), form));
    }
}

#[test]
fn a_large_run_is_refused_after_an_edit_that_keeps_every_count() {
    let desk = Desk::new();
    desk.ok("run --max-k 9 --tables-only --out run");
    let line = "query run --class plane --solids j1 --csv";
    let answer = desk.ok(line);
    let table = desk.read("run/rollers.csv");
    let tiling_of = |class: &str| {
        let row = table.lines().rfind(|row| row.starts_with("j1,9u") && row.contains(class)).unwrap();
        format!("j1,{},", row.split(',').nth(1).unwrap())
    };
    let (plane, hollow) = (tiling_of(",plane,"), tiling_of(",hollow,"));
    let last = table.lines().last().unwrap();
    for (edited, cause) in [
        (table.replace(&plane, "?").replace(&hollow, &plane).replace('?', &hollow), "in pairs/*.parquet"),
        (table.replace(last, ""), "it lacks"),
        (format!("{table}{last}"), "stands twice"),
    ] {
        desk.with_file("run/rollers.csv", edited, || desk.refused(line, cause));
    }

    // Saved again and sorted otherwise, the tables still join part by part.
    let joined = "query run --class plane --solids j1 --where cells<30 --csv";
    let expected = desk.ok(joined);
    let mut lines: Vec<&str> = table.lines().collect();
    lines[1..].reverse();
    desk.write("run/rollers.csv", lines.join("\n"));
    assert!(desk.ok(line) == answer && desk.ok(joined) == expected);
    desk.write(&format!("run/{PAIRS}"), "PAR1");
    desk.refused(line, "its checksum is not the one in manifest.json");
}
