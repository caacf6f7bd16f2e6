//! Rows as CSV. They are written one way, and read as they come back from a spreadsheet or a data
//! frame: with any separator and letter case, moved and added columns, a title, and empty rows.

use super::assemble::assemble;
use super::flatten::flatten;
use super::row::Row;
use super::value::Value;
use csv::{ByteRecord, ReaderBuilder, StringRecord};
use encoding_rs_io::DecodeReaderBytesBuilder;
use rollatlas_core::error::{Error, Locate, Result, ensure, fault};
use rollatlas_core::formats::text;
use rollatlas_core::limits;
use serde::Serialize;
use std::fmt::Write as _;
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];

pub struct CsvWriter<W: Write> {
    writer: csv::Writer<W>,
    fields: ByteRecord,
    number: String,
}

impl<W: Write> CsvWriter<W> {
    pub fn new(out: W) -> CsvWriter<W> {
        CsvWriter { writer: csv::Writer::from_writer(out), fields: ByteRecord::new(), number: String::new() }
    }

    pub fn header(&mut self, columns: &[&str]) -> Result<()> {
        Ok(self.writer.write_record(columns)?)
    }

    pub fn write(&mut self, row: &impl Serialize) -> Result<()> {
        self.fields.clear();
        flatten(row, |_, value| match value {
            Value::Text(text) => self.fields.push_field(text.as_bytes()),
            _ => {
                self.number.clear();
                write!(self.number, "{value}").expect("a string takes any text");
                self.fields.push_field(self.number.as_bytes());
            }
        })?;
        Ok(self.writer.write_byte_record(&self.fields)?)
    }

    /// Writes values that may come from a user's file, so that no terminal or spreadsheet obeys them.
    pub fn write_inert<'a>(&mut self, values: impl IntoIterator<Item = &'a String>) -> Result<()> {
        Ok(self.writer.write_record(values.into_iter().map(|value| text::inert(value)))?)
    }

    pub fn finish(self) -> Result<W> {
        Ok(self.writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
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
pub struct CsvReader<R> {
    path: PathBuf,
    reader: csv::Reader<Box<dyn Read + Send>>,
    header: Header,
    /// The columns of `R`, and where the file has each.
    columns: Vec<&'static str>,
    places: Vec<Option<usize>>,
    ends_lines_with_cr: bool,
    /// The row that was read last.
    fields: Option<StringRecord>,
    row: PhantomData<fn() -> R>,
}

impl<R: Row> CsvReader<R> {
    pub fn open(path: &Path) -> Result<CsvReader<R>> {
        CsvReader::start(path).in_file(path)
    }

    /// Goes on from an [`offset`](CsvReader::offset). Lines are then counted from there.
    pub fn open_at(path: &Path, offset: u64) -> Result<CsvReader<R>> {
        let mut table = CsvReader::open(path)?;
        table.reader = records_of(text_from(path, offset).in_file(path)?, table.header.separator);
        Ok(table)
    }

    /// Where the next row begins.
    pub fn offset(&self) -> u64 {
        self.reader.position().byte()
    }

    fn start(path: &Path) -> Result<CsvReader<R>> {
        let mut text = text_from(path, 0)?;
        let mut start = Vec::new();
        (&mut text).take(limits::TITLE_BYTES).read_to_end(&mut start)?;
        let header = Header::find(&start, R::REQUIRED)?;
        let columns = R::columns();
        let places = columns.iter().map(|column| header.place_of(column)).collect::<Result<_>>()?;
        let ends_lines_with_cr = start.contains(&b'\r');

        let input: Box<dyn Read + Send> = Box::new(Cursor::new(start).chain(text));
        let mut reader = records_of(input, header.separator);
        for _ in 0..=header.title_rows {
            reader.read_byte_record(&mut ByteRecord::new())?;
        }
        let path = path.to_owned();
        Ok(CsvReader {
            path,
            reader,
            header,
            columns,
            places,
            ends_lines_with_cr,
            fields: None,
            row: PhantomData,
        })
    }

    /// The columns of `R` that the file lacks.
    pub fn absent(&self) -> Vec<&'static str> {
        let columns = self.columns.iter().zip(&self.places);
        columns.filter(|(_, place)| place.is_none()).map(|(&column, _)| column).collect()
    }

    /// The line of the row that was read last.
    pub fn line(&self) -> usize {
        // The reader counts line feeds, and stops before the one that follows a carriage return.
        let end = self.reader.position();
        let line = end.line() - u64::from(!self.ends_lines_with_cr);
        let start = self.fields.as_ref().and_then(StringRecord::position).map_or(0, csv::Position::line);
        line.max(start).max(end.record()) as usize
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

    /// Moves to the next row without reading its values, and tells whether there is one.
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

    pub fn next(&mut self) -> Result<Option<R::Of<'_>>> {
        if !self.advance()? {
            return Ok(None);
        }
        let row = self.fields.as_ref().map(|fields| self.parse(fields));
        row.transpose().map_err(|error| self.locate(error))
    }

    fn parse<'a>(&self, fields: &'a StringRecord) -> Result<R::Of<'a>> {
        let values = self.places.iter().map(|place| match place {
            Some(place) => Value::Text(clean(fields.get(*place).unwrap_or_default())),
            None => Value::Absent,
        });
        assemble(&self.columns, values).map_err(|error| {
            if fields.iter().skip(self.header.names.len()).all(str::is_empty) {
                return error;
            }
            fault!(
                "{}; the row has {} fields and the header {}, as happens when decimal commas are not quoted",
                error.cause(),
                fields.len(),
                self.header.names.len()
            )
        })
    }

    /// Calls `each` for every row that is left, and adds the line to any error.
    pub fn visit(&mut self, mut each: impl FnMut(R::Of<'_>) -> Result<()>) -> Result<()> {
        loop {
            let Some(row) = self.next()? else { return Ok(()) };
            each(row).map_err(|error| self.locate(error))?;
        }
    }
}
