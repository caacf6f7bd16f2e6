//! Standard output, error reports, and the plain tables and JSON that commands print.

use super::Status;
use crate::command_line;
use crate::disk::{OutputFile, Target};
use clap::Args;
use clap::builder::{PathBufValueParser, TryMapValueParser, TypedValueParser, ValueParserFactory};
use rollatlas_core::error::{Error, Result, printable};
use rollatlas_draw::{Canvas, Format};
use serde::{Serialize, Serializer};
use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

pub type Output = BufWriter<Pipe>;

/// Standard output that ends the program quietly when its reader has left, as in `| head`.
pub struct Pipe(io::Stdout);

pub fn standard() -> Output {
    BufWriter::with_capacity(1 << 16, Pipe(io::stdout()))
}

fn leave_if_closed(error: &io::Error) {
    if error.kind() == io::ErrorKind::BrokenPipe {
        std::process::exit(141);
    }
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).inspect_err(leave_if_closed)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().inspect_err(leave_if_closed)
    }
}

/// Prints the errors, and gives the status that they call for.
pub(super) fn report(errors: &[Error]) -> Status {
    for error in errors {
        crate::pipeline::note(format_args!("error: {error}"));
    }
    if errors.is_empty() { Status::Done } else { Status::Trouble }
}

impl ValueParserFactory for OutputFile {
    type Parser = TryMapValueParser<PathBufValueParser, fn(PathBuf) -> Result<OutputFile>>;

    fn value_parser() -> Self::Parser {
        PathBufValueParser::new().try_map(OutputFile::new)
    }
}

#[derive(Args)]
pub struct Force {
    #[arg(from_global)]
    pub force: bool,
}

impl Force {
    pub fn on<'a>(&self, path: &'a Path) -> Target<'a> {
        Target { path, force: self.force }
    }
}

/// A file for a figure. Its extension names the format, and is checked before any work.
#[derive(Clone)]
pub struct FigureFile {
    pub file: OutputFile,
    pub format: Format,
}

impl ValueParserFactory for FigureFile {
    type Parser = TryMapValueParser<PathBufValueParser, fn(PathBuf) -> Result<FigureFile>>;

    fn value_parser() -> Self::Parser {
        PathBufValueParser::new()
            .try_map(|path| Ok(FigureFile { format: Format::of(&path)?, file: OutputFile::new(path)? }))
    }
}

impl FigureFile {
    pub fn save(&self, mut canvas: Canvas) -> Result<()> {
        canvas.command = Some(command_line::of_process());
        self.file.write(&self.format.render(&canvas)?)
    }
}

/// The pages as one PDF, which says what has made it.
pub fn pdf_of(mut pages: Vec<Canvas>) -> Result<Vec<u8>> {
    pages.iter_mut().take(1).for_each(|first| first.command = Some(command_line::of_process()));
    rollatlas_draw::pdf::document(&pages)
}

pub fn json(out: &mut Output, value: &impl Serialize) -> Result<()> {
    serde_json::to_writer_pretty(&mut *out, value)?;
    Ok(writeln!(out)?)
}

/// An iterator that is written as a JSON list without being collected.
pub struct Stream<I>(RefCell<I>);

pub fn stream<I>(items: I) -> Stream<I> {
    Stream(RefCell::new(items))
}

impl<I: Iterator<Item: Serialize>> Serialize for Stream<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_seq(&mut *self.0.borrow_mut())
    }
}

/// Aligned columns; those that hold only numbers below the first row are aligned right.
pub fn table(out: &mut Output, rows: &[Vec<String>]) -> Result<()> {
    let rows: Vec<Vec<String>> =
        rows.iter().map(|row| row.iter().map(|cell| printable(cell)).collect()).collect();
    let column = |i: usize| rows.iter().filter_map(move |row| row.get(i));
    let is_number = |text: &String| text.chars().all(|c| c.is_ascii_digit() || ",.".contains(c));
    let layout = |i: usize| {
        (column(i).map(|text| text.chars().count()).max().unwrap_or(0), column(i).skip(1).all(is_number))
    };
    let layout: Vec<_> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(layout).collect();
    for row in &rows {
        let cell = |(text, &(width, right))| {
            if right { format!("{text:>width$}") } else { format!("{text:width$}") }
        };
        writeln!(out, "{}", row.iter().zip(&layout).map(cell).collect::<Vec<_>>().join("  ").trim_end())?;
    }
    Ok(())
}

pub fn row<T: Display>(cells: impl IntoIterator<Item = T>) -> Vec<String> {
    cells.into_iter().map(|cell| cell.to_string()).collect()
}

/// `1 tiling`, `8,540 pairs`.
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", indicatif::HumanCount(count), if count == 1 { "" } else { "s" })
}
