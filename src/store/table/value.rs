//! What one column of one row holds.

use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Value<'a> {
    /// The table has no such column.
    Absent,
    Empty,
    Bool(bool),
    U32(u32),
    U64(u64),
    I64(i64),
    F64(f64),
    /// All that is read from CSV is text, until the field that takes it says what it means.
    Text(&'a str),
}

impl Value<'_> {
    /// A number as it is, and a truth value as 0 or 1.
    pub fn number(self) -> Option<f64> {
        match self {
            Value::Bool(holds) => Some(u8::from(holds).into()),
            Value::U32(number) => Some(number.into()),
            Value::U64(number) => Some(number as f64),
            Value::I64(number) => Some(number as f64),
            Value::F64(number) => Some(number),
            Value::Absent | Value::Empty | Value::Text(_) => None,
        }
    }
}

/// The one spelling that the program writes.
impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Absent | Value::Empty => Ok(()),
            Value::Bool(holds) => holds.fmt(f),
            Value::U32(number) => number.fmt(f),
            Value::U64(number) => number.fmt(f),
            Value::I64(number) => number.fmt(f),
            Value::F64(number) => number.fmt(f),
            Value::Text(text) => f.write_str(text),
        }
    }
}
