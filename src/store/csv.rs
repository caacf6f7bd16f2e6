//! The text of CSV tables. They are written one way, and read as they come back from a spreadsheet or a data
//! frame: with any separator and letter case, moved and added columns, a title, and empty rows.

use super::schema::{Column, PAIR_LIST, SOLID, TILING, Table, Type};
use csv::{ByteRecord, ReaderBuilder, StringRecord, WriterBuilder};
use encoding_rs_io::DecodeReaderBytesBuilder;
use rollatlas_core::error::{Locate, Result, ensure, fault};
use rollatlas_core::limits;
use rollatlas_formats::text;
use serde::Serialize;
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];

/// A writer, and room for a row.
pub struct CsvWriter<W: Write>(csv::Writer<W>, ByteRecord);

impl CsvWriter<Vec<u8>> {
    /// A writer of some rows, without a header.
    pub(super) fn continuing() -> CsvWriter<Vec<u8>> {
        CsvWriter(
            WriterBuilder::new().has_headers(false).buffer_capacity(1 << 10).from_writer(Vec::new()),
            ByteRecord::new(),
        )
    }

    pub(super) fn into_text(self) -> Result<String> {
        Ok(String::from_utf8(self.finish()?).expect("only text was written"))
    }
}

impl<W: Write> CsvWriter<W> {
    pub fn new(out: W, headings: &[&str]) -> Result<CsvWriter<W>> {
        let mut writer = WriterBuilder::new().has_headers(false).from_writer(out);
        writer.write_record(headings)?;
        Ok(CsvWriter(writer, ByteRecord::new()))
    }

    pub fn write(&mut self, row: impl Serialize) -> Result<()> {
        Ok(self.0.serialize(row)?)
    }

    pub fn write_all(mut self, rows: impl IntoIterator<Item: Serialize>) -> Result<W> {
        rows.into_iter().try_for_each(|row| self.write(row))?;
        self.finish()
    }

    /// Writes values that may come from a user's file, so that no terminal or spreadsheet obeys them.
    pub fn write_inert(&mut self, values: impl IntoIterator<Item: AsRef<str>>) -> Result<()> {
        let CsvWriter(writer, row) = self;
        row.clear();
        values.into_iter().for_each(|value| row.push_field(text::inert(value.as_ref()).as_bytes()));
        Ok(writer.write_byte_record(row)?)
    }

    pub fn finish(self) -> Result<W> {
        Ok(self.0.into_inner().map_err(csv::IntoInnerError::into_error)?)
    }
}

fn records_of<R: Read>(input: R, separator: u8) -> csv::Reader<R> {
    ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(input)
}

/// A file's text as UTF-8, from this byte of that text on.
fn text_from(path: &Path, offset: u64) -> Result<Box<dyn Read + Send>> {
    let mut file = rollatlas_core::input::open(path)?;
    let mut first = [0];
    // Without a byte-order mark, the text is the file's own bytes.
    if offset > 0 && file.read(&mut first)? == 1 {
        if first.is_ascii() {
            file.seek(SeekFrom::Start(offset))?;
            return Ok(Box::new(file));
        }
        file.rewind()?;
    }
    let mut text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
    io::copy(&mut text.by_ref().take(offset), &mut io::sink())?;
    Ok(Box::new(text))
}

#[inline]
fn clean(field: &str) -> &str {
    let is_plain = |byte: Option<&u8>| byte.is_none_or(|byte| (b'('..=b'z').contains(byte));
    if is_plain(field.as_bytes().first()) && is_plain(field.as_bytes().last()) {
        return field;
    }
    field.trim_matches(|c: char| c.is_whitespace() || "\"'\u{FEFF}\u{200B}\u{1A}".contains(c))
}

struct Header {
    /// In lower case, with underscores between words.
    names: Vec<String>,
    separator: u8,
    /// The rows of the title above it.
    title_rows: usize,
}

impl Header {
    /// The first row at the start of a file that has the required columns.
    fn find(start: &[u8], required: &[&str]) -> Result<Header> {
        ensure!(
            !start.contains(&0),
            Unsupported: "the file is binary, or UTF-16 without a byte-order mark, where CSV is expected"
        );
        let mut fewest_missing = required.to_vec();
        for separator in SEPARATORS {
            let rows = records_of(start, separator).into_byte_records().take(limits::TITLE_ROWS);
            for (title_rows, row) in rows.enumerate() {
                let row = StringRecord::from_byte_record_lossy(row?);
                let names: Vec<String> =
                    row.iter().map(|name| clean(name).to_lowercase().replace([' ', '-'], "_")).collect();
                let mut missing = required.to_vec();
                missing.retain(|column| !names.iter().any(|name| name == column));
                if missing.is_empty() {
                    return Ok(Header { names, separator, title_rows });
                }
                if missing.len() < fewest_missing.len() {
                    fewest_missing = missing;
                }
            }
        }
        Err(fault!(
            "no header with the columns {} is found: it lacks {}",
            required.join(", "),
            fewest_missing.join(", ")
        ))
    }
}

pub struct CsvRow {
    fields: StringRecord,
    pub line: u64,
    /// The byte of the text at which it begins.
    pub offset: u64,
}

impl CsvRow {
    pub fn field(&self, place: usize) -> &str {
        clean(self.fields.get(place).unwrap_or_default())
    }
}

/// Reads a table of any size, row by row.
pub struct CsvReader {
    path: PathBuf,
    reader: csv::Reader<Box<dyn Read + Send>>,
    header: Header,
    table: &'static Table,
    ends_lines_with_cr: bool,
    /// Room for a row, so that each is allocated once.
    bytes: ByteRecord,
}

impl CsvReader {
    pub fn open(path: &Path, table: &'static Table) -> Result<CsvReader> {
        CsvReader::start(path, table).in_file(path)
    }

    /// Goes on from the offset of a row. Lines are then counted from there.
    pub fn jump_to(&mut self, offset: u64) -> Result<()> {
        self.reader = records_of(text_from(&self.path, offset).in_file(&self.path)?, self.header.separator);
        Ok(())
    }

    fn start(path: &Path, table: &'static Table) -> Result<CsvReader> {
        let mut text = text_from(path, 0)?;
        let mut start = Vec::new();
        (&mut text).take(limits::TITLE_BYTES).read_to_end(&mut start)?;
        let required = table.columns.iter().filter(|column| column.is_required);
        let header = Header::find(&start, &required.map(|column| column.heading).collect::<Vec<_>>())?;
        for Column { heading, .. } in table.columns {
            let count = header.names.iter().filter(|name| name == heading).count();
            ensure!(count <= 1, "the column {heading} stands twice in the header");
        }
        let ends_lines_with_cr = start.contains(&b'\r');

        let input: Box<dyn Read + Send> = Box::new(Cursor::new(start).chain(text));
        let mut reader = records_of(input, header.separator);
        for _ in 0..=header.title_rows {
            reader.read_byte_record(&mut ByteRecord::new())?;
        }
        Ok(CsvReader {
            path: path.into(),
            reader,
            header,
            table,
            ends_lines_with_cr,
            bytes: ByteRecord::new(),
        })
    }

    /// Where the file has a column, if it does.
    pub fn place_of(&self, column: &Column) -> Option<usize> {
        self.header.names.iter().position(|name| name == column.heading)
    }

    /// The table's columns that the file lacks.
    pub fn absent(&self) -> Vec<&'static Column> {
        self.table.columns.iter().filter(|column| self.place_of(column).is_none()).collect()
    }

    /// Whether a row is empty, a comment or the header again.
    fn says_nothing(&self, fields: &StringRecord) -> bool {
        let is_header = fields.len() >= self.header.names.len()
            && fields
                .iter()
                .zip(&self.header.names)
                .all(|(field, name)| clean(field).eq_ignore_ascii_case(name));
        let is_comment = fields.get(0).is_some_and(|first| clean(first).starts_with("# "));
        is_header || is_comment || fields.iter().all(|field| clean(field).is_empty())
    }

    /// A row's text in a required column.
    pub fn under<'r>(&self, row: &'r CsvRow, column: &Column) -> &'r str {
        self.place_of(column).map_or("", |place| row.field(place))
    }

    /// What may have happened to a field of this row that cannot be read.
    pub fn hint(&self, CsvRow { fields, .. }: &CsvRow, kind: Type) -> String {
        let (found, expected) = (fields.len(), self.header.names.len());
        if !fields.iter().skip(expected).all(str::is_empty) {
            format!(
                "; the row has {found} fields and the header {expected}, as happens when decimal commas are not quoted"
            )
        } else if kind == Type::Fraction {
            ": a spreadsheet has probably damaged it; import the column as text".into()
        } else {
            String::new()
        }
    }
}

impl Iterator for CsvReader {
    type Item = Result<CsvRow>;

    fn next(&mut self) -> Option<Result<CsvRow>> {
        loop {
            let start = self.reader.position().clone();
            match self.reader.read_byte_record(&mut self.bytes).in_file(&self.path) {
                Ok(true) => {}
                end => return end.err().map(Err),
            }
            let fields = StringRecord::from_byte_record_lossy(self.bytes.clone());
            if !self.says_nothing(&fields) {
                // The reader counts line feeds, and stops before the one that follows a carriage return.
                let end = self.reader.position();
                let line =
                    (end.line() - u64::from(!self.ends_lines_with_cr)).max(start.line()).max(end.record());
                return Some(Ok(CsvRow { fields, line, offset: start.byte() }));
            }
        }
    }
}

/// The line, `solid` and `tiling` of every row of a user's list.
pub fn read_pair_list(path: &Path) -> Result<Vec<(usize, String, String)>> {
    let mut reader = CsvReader::open(path, &PAIR_LIST)?;
    let rows: Vec<CsvRow> = reader.by_ref().collect::<Result<_>>()?;
    let pair = |row: &CsvRow| {
        (row.line as usize, reader.under(row, &SOLID).into(), reader.under(row, &TILING).into())
    };
    Ok(rows.iter().map(pair).collect())
}
