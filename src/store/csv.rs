//! The text of CSV tables. They are written one way, and read as they come back from a spreadsheet or a data
//! frame: with any separator and letter case, moved and added columns, a title, and empty rows.

use super::schema::{Column, PAIR_LIST, Table, Type};
use csv::{ByteRecord, ReaderBuilder, StringRecord, WriterBuilder};
use encoding_rs_io::DecodeReaderBytesBuilder;
use rollatlas_core::error::{Error, Locate, Result, ensure, fault};
use rollatlas_core::limits;
use rollatlas_formats::text;
use serde::Serialize;
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];

pub struct CsvWriter<W: Write>(csv::Writer<W>);

impl<W: Write> CsvWriter<W> {
    /// Without headings, it continues a table.
    pub fn new(out: W, headings: &[&str]) -> Result<CsvWriter<W>> {
        let mut writer = WriterBuilder::new().has_headers(false).from_writer(out);
        if !headings.is_empty() {
            writer.write_record(headings)?;
        }
        Ok(CsvWriter(writer))
    }

    pub fn write(&mut self, row: impl Serialize) -> Result<()> {
        Ok(self.0.serialize(row)?)
    }

    pub fn write_all(mut self, rows: impl IntoIterator<Item: Serialize>) -> Result<W> {
        rows.into_iter().try_for_each(|row| self.write(row))?;
        self.finish()
    }

    /// Writes values that may come from a user's file, so that no terminal or spreadsheet obeys them.
    pub fn write_inert<'a>(&mut self, values: impl IntoIterator<Item = &'a String>) -> Result<()> {
        Ok(self.0.write_record(values.into_iter().map(|value| text::inert(value)))?)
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

fn clean(field: &str) -> &str {
    let is_plain = |byte: Option<&u8>| byte.is_none_or(u8::is_ascii_alphanumeric);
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

    fn place_of(&self, column: &str) -> Result<Option<usize>> {
        let mut places = (0..self.names.len()).filter(|&place| self.names[place] == column);
        let first = places.next();
        ensure!(places.next().is_none(), "the column {column} stands twice in the header");
        Ok(first)
    }
}

/// Reads a table of any size, row by row.
pub struct CsvReader {
    path: PathBuf,
    reader: csv::Reader<Box<dyn Read + Send>>,
    header: Header,
    table: &'static Table,
    /// Where the file has each of the table's columns.
    places: Vec<Option<usize>>,
    ends_lines_with_cr: bool,
    /// The row that was read last.
    fields: Option<StringRecord>,
}

impl CsvReader {
    pub fn open(path: &Path, table: &'static Table) -> Result<CsvReader> {
        CsvReader::start(path, table).in_file(path)
    }

    /// Goes on from an [`offset`](CsvReader::offset). Lines are then counted from there.
    pub fn jump_to(&mut self, offset: u64) -> Result<()> {
        self.reader = records_of(text_from(&self.path, offset).in_file(&self.path)?, self.header.separator);
        Ok(())
    }

    /// Where the next row begins.
    pub fn offset(&self) -> u64 {
        self.reader.position().byte()
    }

    fn start(path: &Path, table: &'static Table) -> Result<CsvReader> {
        let mut text = text_from(path, 0)?;
        let mut start = Vec::new();
        (&mut text).take(limits::TITLE_BYTES).read_to_end(&mut start)?;
        let required = table.columns.iter().filter(|column| column.is_required);
        let header = Header::find(&start, &required.map(|column| column.heading).collect::<Vec<_>>())?;
        let places =
            table.columns.iter().map(|column| header.place_of(column.heading)).collect::<Result<_>>()?;
        let ends_lines_with_cr = start.contains(&b'\r');

        let input: Box<dyn Read + Send> = Box::new(Cursor::new(start).chain(text));
        let mut reader = records_of(input, header.separator);
        for _ in 0..=header.title_rows {
            reader.read_byte_record(&mut ByteRecord::new())?;
        }
        let path = path.to_owned();
        Ok(CsvReader { path, reader, header, table, places, ends_lines_with_cr, fields: None })
    }

    /// The table's columns that the file lacks.
    pub fn absent(&self) -> Vec<&'static Column> {
        let columns = self.table.columns.iter().zip(&self.places);
        columns.filter(|(_, place)| place.is_none()).map(|(column, _)| column).collect()
    }

    /// The line of the row that was read last.
    pub fn line(&self) -> u64 {
        // The reader counts line feeds, and stops before the one that follows a carriage return.
        let end = self.reader.position();
        let line = end.line() - u64::from(!self.ends_lines_with_cr);
        let start = self.fields.as_ref().and_then(StringRecord::position).map_or(0, csv::Position::line);
        line.max(start).max(end.record())
    }

    /// Blames the row that was read last.
    pub fn locate(&self, error: Error) -> Error {
        error.at(format_args!("line {}", self.line())).in_file(&self.path)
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

    /// Moves to the next row, and tells whether there is one.
    pub fn advance(&mut self) -> Result<bool> {
        loop {
            let mut bytes = self.fields.take().unwrap_or_default().into_byte_record();
            if !self.reader.read_byte_record(&mut bytes).in_file(&self.path)? {
                return Ok(false);
            }
            let fields = StringRecord::from_byte_record_lossy(bytes);
            let says_nothing = self.says_nothing(&fields);
            self.fields = Some(fields);
            if !says_nothing {
                return Ok(true);
            }
        }
    }

    /// The row's text in the table's column of this number, unless the file lacks that.
    pub fn field(&self, number: usize) -> Option<&str> {
        Some(clean(self.fields.as_ref()?.get(self.places[number]?).unwrap_or_default()))
    }

    /// The same for a required column.
    pub fn under(&self, heading: &str) -> &str {
        let number = self.table.columns.iter().position(|column| column.heading == heading);
        number.and_then(|number| self.field(number)).unwrap_or_default()
    }

    /// What may have happened to a field of this row that cannot be read.
    pub fn hint(&self, kind: Type) -> String {
        let expected = self.header.names.len();
        match &self.fields {
            Some(fields) if !fields.iter().skip(expected).all(str::is_empty) => format!(
                "; the row has {} fields and the header {expected}, as happens when decimal commas are not quoted",
                fields.len()
            ),
            _ if kind == Type::Fraction => {
                ": a spreadsheet has probably damaged it; import the column as text".into()
            }
            _ => String::new(),
        }
    }
}

/// The line, `solid` and `tiling` of every row of a user's list.
pub fn read_pair_list(path: &Path) -> Result<Vec<(usize, String, String)>> {
    let mut reader = CsvReader::open(path, &PAIR_LIST)?;
    let mut pairs = Vec::new();
    while reader.advance()? {
        pairs.push((reader.line() as usize, reader.under("solid").into(), reader.under("tiling").into()));
    }
    Ok(pairs)
}
