//! CSV tables as they come back from a spreadsheet: any separator, encoding and letter case,
//! moved columns, a title above the header, and empty rows.

use csv::{ReaderBuilder, StringRecord};
use rollatlas_core::error::{Locate, Result, ensure, fault};
use rollatlas_core::formats::text::{self, line, quote};
use rollatlas_core::roll::{Class, Verdict};
use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::Path;

/// The header is looked for in this many lines.
const TITLE_LINES: usize = 20;
/// The longest line; a canonical form at the limit of cells stays below it.
const LINE_BYTES: u64 = 256 << 20;

pub struct Sheet {
    /// In lower case.
    pub header: Vec<String>,
    reader: csv::Reader<Box<dyn BufRead>>,
    header_line: usize,
}

impl Sheet {
    /// Opens a table that has at least these columns.
    pub fn open(path: &Path, needed: &[&str]) -> Result<Sheet> {
        Sheet::find_header(path, needed).in_file(path)
    }

    fn find_header(path: &Path, needed: &[&str]) -> Result<Sheet> {
        let mut file = BufReader::new(File::open(path)?);
        let start = file.fill_buf()?;
        // Plain UTF-8 is streamed; anything else is small enough for a spreadsheet, and is decoded first.
        let plain = start.contains(&b'\n') && !start.contains(&0) && start.iter().take(3).all(u8::is_ascii);
        let mut input: Box<dyn BufRead> =
            if plain { Box::new(file) } else { Box::new(Cursor::new(text::read(path)?)) };
        let mut closest: Vec<&str> = needed.to_vec();
        for header_line in 1..=TITLE_LINES {
            let mut row = Vec::new();
            input.by_ref().take(LINE_BYTES).read_until(b'\n', &mut row)?;
            let row = String::from_utf8_lossy(&row).to_lowercase();
            for separator in [b',', b';', b'\t', b'|'] {
                let header: Vec<String> =
                    row.split(char::from(separator)).map(|name| clean(name).to_string()).collect();
                let missing: Vec<&str> =
                    needed.iter().copied().filter(|name| !header.iter().any(|own| own == name)).collect();
                if missing.is_empty() {
                    let twice =
                        needed.iter().find(|name| header.iter().filter(|own| own == name).count() > 1);
                    ensure!(
                        twice.is_none(),
                        "line {header_line}: the column {} stands twice",
                        twice.unwrap_or(&"")
                    );
                    let reader = ReaderBuilder::new()
                        .delimiter(separator)
                        .has_headers(false)
                        .flexible(true)
                        .from_reader(input);
                    return Ok(Sheet { header, reader, header_line });
                }
                closest = if missing.len() < closest.len() { missing } else { closest };
            }
        }
        Err(fault!(
            "no header with the columns {} is found: it lacks {}",
            needed.join(", "),
            closest.join(", ")
        ))
    }

    /// The place of a column that [`Sheet::open`] was asked for.
    pub fn column(&self, name: &str) -> usize {
        self.header.iter().position(|own| own == name).unwrap_or(usize::MAX)
    }

    /// Calls `each` for every row that is not empty, a comment or the header again.
    pub fn rows(mut self, mut each: impl FnMut(&Row) -> Result<()>) -> Result<()> {
        let mut bytes = csv::ByteRecord::new();
        while self.reader.read_byte_record(&mut bytes)? {
            let number = self.header_line + bytes.position().map_or(0, |position| position.line() as usize);
            let row = Row { fields: StringRecord::from_byte_record_lossy(bytes), line: number };
            let is_header =
                self.header.iter().enumerate().all(|(i, name)| row.get(i).eq_ignore_ascii_case(name));
            if !is_header
                && !row.get(0).starts_with("# ")
                && (0..row.fields.len()).any(|i| !row.get(i).is_empty())
            {
                each(&row).at(line(number))?;
            }
            bytes = row.fields.into_byte_record();
        }
        Ok(())
    }
}

fn clean(field: &str) -> &str {
    field.trim_matches(|c: char| c.is_whitespace() || "\"'\u{FEFF}\u{200B}".contains(c))
}

pub struct Row {
    fields: StringRecord,
    line: usize,
}

impl Row {
    pub fn get(&self, column: usize) -> &str {
        clean(self.fields.get(column).unwrap_or_default())
    }

    pub fn verdict(&self, class: usize, stable: usize) -> Result<Verdict> {
        let word = self.get(stable);
        let is_any = |words: &str| words.split(' ').any(|own| own.eq_ignore_ascii_case(word));
        let stable = match word {
            _ if word.is_empty() || is_any("na n/a nan null none -") => None,
            _ if is_any("true 1 1.0 yes wahr vrai verdadero vero waar") => Some(true),
            _ if is_any("false 0 0.0 no falsch faux falso onwaar") => Some(false),
            _ => return Err(fault!("stable is {}, not true, false or empty", quote(word))),
        };
        verdict(self.get(class), stable)
    }
}

pub fn verdict(class: &str, stable: Option<bool>) -> Result<Verdict> {
    let known = Class::ALL.into_iter().find(|own| own.name().eq_ignore_ascii_case(class));
    let class = known.ok_or_else(|| {
        fault!("{} is not a class; they are {}", quote(class), Class::ALL.map(Class::name).join(", "))
    })?;
    ensure!(class < Class::Quasi || stable.is_some(), "a {class} pair needs true or false under stable");
    Ok(Verdict::new(class, stable == Some(true)))
}

/// An id in lower case, unless it shows what spreadsheets do to text.
pub fn id(field: &str, of: &str) -> Result<String> {
    const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec";
    ensure!(!field.is_empty(), "the {of} is missing");
    let id = field.to_lowercase();
    let mut words = id.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let digest = id
        .split_once("u-")
        .filter(|(k, _)| k.parse::<u32>().is_ok())
        .map(|(_, rest)| rest.trim_end_matches("_mirror"));
    let damage = match () {
        () if id.starts_with(['#', '=']) || id.starts_with("err:") => "an error or a formula",
        () if words.all(|word| {
            ["e", "t", "am", "pm"].contains(&word) || MONTHS.split(' ').any(|month| month == word)
        }) =>
        {
            "a number or a date"
        }
        () if digest.is_some_and(|hex| hex.len() != 16 || !hex.bytes().all(|b| b.is_ascii_hexdigit())) => {
            "a cut or altered digest"
        }
        () => return Ok(id),
    };
    Err(fault!(
        "the {of} {} is not an id but {damage}: a spreadsheet has probably damaged it; import the column as text",
        quote(field)
    ))
}

/// The line, `solid` and `tiling` of every row.
pub fn read_pair_list(path: &Path) -> Result<Vec<(usize, String, String)>> {
    let (sheet, mut pairs) = (Sheet::open(path, &["solid", "tiling"])?, Vec::new());
    let (solid, tiling) = (sheet.column("solid"), sheet.column("tiling"));
    let add = |row: &Row| {
        pairs.push((row.line, row.get(solid).into(), row.get(tiling).into()));
        Ok(())
    };
    sheet.rows(add).in_file(path)?;
    Ok(pairs)
}
