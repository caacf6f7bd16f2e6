//! The type of a table's rows, and the columns that follow from it.

use super::assemble::blank;
use super::flatten::flatten;
use super::value::Value;
use serde::{Deserialize, Serialize};

pub trait Row {
    /// This type, borrowing its text for `'a`.
    type Of<'a>: Serialize + Deserialize<'a>;

    /// The columns without which a table is refused. It may lack the others, as an older run does.
    const REQUIRED: &'static [&'static str];

    /// Calls `each` with every column's name, and with a value of its type.
    fn describe(each: impl FnMut(&'static str, Value)) {
        let row: Self::Of<'static> = blank().expect("every field of a row accepts a stand-in");
        flatten(&row, each).expect("a row has only fields that a table can hold");
    }

    fn columns() -> Vec<&'static str> {
        let mut names = Vec::new();
        Self::describe(|name, _| names.push(name));
        names
    }
}
