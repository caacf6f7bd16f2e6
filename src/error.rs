//! The one error type: a cause, with the file and the place in it where they are known.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

/// Why an input was refused or an output could not be written.
#[derive(Debug, Clone)]
pub struct Error {
    file: Option<PathBuf>,
    place: Option<String>,
    cause: String,
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(cause: impl Display) -> Self {
        Error { file: None, place: None, cause: cause.to_string() }
    }

    /// The file at fault, if there is one.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// What is wrong, without file and place.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// Adds a place around any that is already known.
    pub(crate) fn at(mut self, place: impl Display) -> Self {
        self.place = Some(match self.place {
            Some(inner) => format!("{place}, {inner}"),
            None => place.to_string(),
        });
        self
    }

    pub(crate) fn in_file(mut self, path: &Path) -> Self {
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

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{}: ", printable(&file.to_string_lossy()))?;
        }
        if let Some(place) = &self.place {
            write!(f, "{}: ", printable(place))?;
        }
        f.write_str(&printable(&self.cause))
    }
}

impl std::error::Error for Error {}

macro_rules! errors_from {
    ($($source:ty),*) => {$(
        impl From<$source> for Error {
            fn from(source: $source) -> Self {
                Error::new(source)
            }
        }
    )*};
}
errors_from!(std::io::Error, csv::Error, serde_json::Error);

/// Says where a failure happened.
pub trait Locate<T> {
    fn in_file(self, path: &Path) -> Result<T>;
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

/// An [`Error`] with a formatted cause.
macro_rules! fault {
    ($($cause:tt)*) => { $crate::error::Error::new(format!($($cause)*)) };
}

/// Returns an [`Error`] with a formatted cause unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($cause:tt)*) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::error::fault!($($cause)*));
        }
    };
}
pub(crate) use {ensure, fault};
