//! The one error type: a cause, with the file and the place in it where they are known.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

/// The most characters of a user's text that [`quote`] shows.
const MOST_QUOTED_CHARS: usize = 80;

/// The causes of an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file could not be read or written.
    Io(std::io::ErrorKind),
    /// No solid or tiling has this id or name, and it is no file.
    UnknownName,
    /// A name or a file stands for several solids or tilings, where one is expected.
    Ambiguous,
    /// A solid was given where a tiling is expected, or the other way round.
    Mistaken,
    /// A file is in no known format, or uses a part of its format that is not implemented.
    Unsupported,
    /// A file or an argument breaks the rules of its format.
    Malformed,
    /// The faces bound no convex solid.
    NotConvex,
    /// A face or a tile is no regular polygon, or differs in size from the others.
    NotRegular,
    /// The tiles do not fit together in the Euclidean plane.
    NotATiling,
    /// A number names no cell, face, side or k (a count of vertex orbits), or a face does not fit its tile.
    OutOfRange,
    /// The input is beyond one of the size limits.
    TooLarge,
    /// Stored results are damaged, or disagree with each other.
    Damaged,
    /// Two computations that check each other disagree. That is a fault in rollatlas.
    Defect,
}

/// Why an input was refused or an output could not be written.
#[derive(Debug, Clone)]
pub struct Error {
    kind: ErrorKind,
    file: Option<PathBuf>,
    place: Option<String>,
    cause: String,
}

/// A value, or an [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// An error that has no file or place yet.
    pub fn new(kind: ErrorKind, cause: impl Display) -> Self {
        Error { kind, file: None, place: None, cause: cause.to_string() }
    }

    /// The kind of cause, to match on.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The file at fault, if there is one.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// What is wrong, without file and place.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// Says where in the input the fault lies, such as `vertex 3`. A place that is already known is taken to
    /// lie inside this one, and is shown after it.
    pub fn at(mut self, place: impl Display) -> Self {
        self.place = Some(match self.place {
            Some(inner) => format!("{place}, {inner}"),
            None => place.to_string(),
        });
        self
    }

    /// Names the file, unless one is already known.
    pub fn in_file(mut self, path: &Path) -> Self {
        self.file.get_or_insert_with(|| path.to_owned());
        self
    }
}

/// Text from a file with its control characters spelt out, so that a terminal does not obey them.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// A path as it is shown to a user.
pub trait ShowPath {
    /// The path with its control characters spelt out.
    fn shown(&self) -> String;
}

impl ShowPath for Path {
    fn shown(&self) -> String {
        printable(&self.to_string_lossy())
    }
}

/// A user's text inside a message: quoted, escaped and short.
pub fn quote(text: &str) -> String {
    let short: String = text.chars().take(MOST_QUOTED_CHARS).collect();
    let is_cut = short.len() < text.len();
    format!("{short:?}{}", if is_cut { "…" } else { "" })
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{}: ", file.shown())?;
        }
        if let Some(place) = &self.place {
            write!(f, "{}: ", printable(place))?;
        }
        f.write_str(&printable(&self.cause))
    }
}

impl std::error::Error for Error {}

impl From<std::io::Error> for Error {
    fn from(source: std::io::Error) -> Self {
        Error::new(ErrorKind::Io(source.kind()), source)
    }
}

impl From<csv::Error> for Error {
    fn from(source: csv::Error) -> Self {
        match source.kind() {
            csv::ErrorKind::Io(inner) => Error::new(ErrorKind::Io(inner.kind()), source),
            _ => Error::new(ErrorKind::Malformed, source),
        }
    }
}

impl From<serde_json::Error> for Error {
    fn from(source: serde_json::Error) -> Self {
        Error::new(source.io_error_kind().map_or(ErrorKind::Malformed, ErrorKind::Io), source)
    }
}

/// Says where a failure happened.
pub trait Locate<T> {
    /// As [`Error::in_file`].
    fn in_file(self, path: &Path) -> Result<T>;
    /// As [`Error::at`].
    fn at(self, place: impl FnOnce() -> String) -> Result<T>;
}

impl<T, E: Into<Error>> Locate<T> for std::result::Result<T, E> {
    fn in_file(self, path: &Path) -> Result<T> {
        self.map_err(|error| error.into().in_file(path))
    }

    fn at(self, place: impl FnOnce() -> String) -> Result<T> {
        self.map_err(|error| error.into().at(place()))
    }
}

/// An [`Error`] with a formatted cause, as in `fault!(TooLarge: "…")`. Without a kind it is `Malformed`.
#[macro_export]
macro_rules! fault {
    ($kind:ident: $($cause:tt)*) => {
        $crate::Error::new($crate::ErrorKind::$kind, format!($($cause)*))
    };
    ($($cause:tt)*) => { $crate::fault!(Malformed: $($cause)*) };
}

/// Returns an [`Error`] with a formatted cause unless the condition holds.
#[macro_export]
macro_rules! ensure {
    ($condition:expr, $($cause:tt)*) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::fault!($($cause)*));
        }
    };
}
pub use {ensure, fault};
