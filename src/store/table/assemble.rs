//! Builds a row from its values. The type of each field says how text is to be read, so `1.0` is
//! a count where one is due, and `TRUE` a truth value.
//!
//! The field of an absent column is `None` if it can be, and else a stand-in: zero, false, `"0"`,
//! an empty list or the first variant. Whoever reads such a field asks the table if it has the column.

use super::value::Value;
use rollatlas_core::error::{Result, fault};
use rollatlas_core::formats::text::quote;
use serde::de::value::Error;
use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, Error as _, IntoDeserializer, SeqAccess, Visitor,
};
use std::iter::{self, Peekable};

type Parsed<T> = std::result::Result<T, Error>;

/// As R, pandas, and spreadsheets in several languages write them.
const EMPTY: [&str; 7] = ["", "na", "n/a", "nan", "null", "none", "-"];
const TRUE: [&str; 9] = ["true", "1", "1.0", "yes", "wahr", "vrai", "verdadero", "vero", "waar"];
const FALSE: [&str; 8] = ["false", "0", "0.0", "no", "falsch", "faux", "falso", "onwaar"];

/// The row with these values, one for each of its `columns`.
pub fn assemble<'a, T: Deserialize<'a>>(
    columns: &[&str],
    values: impl Iterator<Item = Value<'a>>,
) -> Result<T> {
    let mut assembler = Assembler::new(values);
    T::deserialize(&mut assembler)
        .map_err(|error| fault!("{error} (column {})", columns[assembler.taken.saturating_sub(1)]))
}

/// A row of stand-ins, which shows the names and the types of its columns.
pub fn blank<T: Deserialize<'static>>() -> Parsed<T> {
    T::deserialize(&mut Assembler { fills_options: true, ..Assembler::new(iter::empty()) })
}

fn is_one_of(words: &[&str], text: &str) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

fn is_not(value: Value, expected: &str) -> Error {
    Error::custom(format_args!("{} is not {expected}", quote(&value.to_string())))
}

/// `3`, also as `3.0`, `3,00` or `3E+00`. Three digits after the mark could be a group of thousands.
fn whole_number(text: &str) -> Option<i64> {
    text.parse().ok().or_else(|| {
        let is_ambiguous = text.split_once(['.', ',']).is_some_and(|(_, decimals)| decimals.len() == 3);
        let number: f64 = text.replace(',', ".").parse().ok()?;
        (!is_ambiguous && number == f64::from(number as i32)).then_some(number as i64)
    })
}

struct Assembler<I: Iterator> {
    values: Peekable<I>,
    taken: usize,
    fills_options: bool,
}

impl<'a, I: Iterator<Item = Value<'a>>> Assembler<I> {
    fn new(values: I) -> Assembler<I> {
        Assembler { values: values.peekable(), taken: 0, fills_options: false }
    }

    fn take(&mut self) -> Value<'a> {
        self.taken += 1;
        self.values.next().unwrap_or(Value::Absent)
    }

    fn visit<V: Visitor<'a>>(&mut self, count: usize, visitor: V) -> Parsed<V::Value> {
        visitor.visit_seq(Fields { assembler: self, left: count })
    }
}

/// The items of a list, which go on as long as there are values.
struct List<I: Iterator>(Assembler<I>);

impl<'a, I: Iterator<Item = Value<'a>>> SeqAccess<'a> for List<I> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'a>>(&mut self, seed: T) -> Parsed<Option<T::Value>> {
        if self.0.values.peek().is_none() {
            return Ok(None);
        }
        seed.deserialize(&mut self.0).map(Some)
    }
}

/// The fields of a struct or a tuple.
struct Fields<'s, I: Iterator> {
    assembler: &'s mut Assembler<I>,
    left: usize,
}

impl<'a, I: Iterator<Item = Value<'a>>> SeqAccess<'a> for Fields<'_, I> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'a>>(&mut self, seed: T) -> Parsed<Option<T::Value>> {
        if self.left == 0 {
            return Ok(None);
        }
        self.left -= 1;
        seed.deserialize(&mut *self.assembler).map(Some)
    }
}

impl<'a, I: Iterator<Item = Value<'a>>> Deserializer<'a> for &mut Assembler<I> {
    type Error = Error;

    // Of these, rows have only the integers.
    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        u8 u16 u32 u64 i8 i16 i32 i64 char bytes byte_buf unit unit_struct map identifier ignored_any
    }

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Parsed<V::Value> {
        let value = self.take();
        let number = match value {
            Value::Absent => Some(0),
            Value::U32(number) => Some(number.into()),
            Value::U64(number) => return visitor.visit_u64(number),
            Value::I64(number) => Some(number),
            Value::Text(text) => whole_number(text),
            Value::Empty | Value::Bool(_) | Value::F64(_) => None,
        };
        visitor.visit_i64(number.ok_or_else(|| is_not(value, "a whole number"))?)
    }

    fn deserialize_f64<V: Visitor<'a>>(self, visitor: V) -> Parsed<V::Value> {
        let value = self.take();
        let number = match value {
            Value::Absent => Some(0.0),
            // A comma inside a field is a decimal comma.
            Value::Text(text) => text.replace(',', ".").parse().ok(),
            _ => value.number(),
        };
        visitor.visit_f64(number.ok_or_else(|| is_not(value, "a number"))?)
    }

    fn deserialize_f32<V: Visitor<'a>>(self, visitor: V) -> Parsed<V::Value> {
        self.deserialize_f64(visitor)
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Parsed<V::Value> {
        visitor.visit_bool(match self.take() {
            Value::Absent => false,
            Value::Bool(holds) => holds,
            Value::Text(text) if is_one_of(&TRUE, text) => true,
            Value::Text(text) if is_one_of(&FALSE, text) => false,
            value => return Err(is_not(value, "true or false")),
        })
    }

    fn deserialize_str<V: Visitor<'a>>(self, visitor: V) -> Parsed<V::Value> {
        match self.take() {
            Value::Absent => visitor.visit_borrowed_str("0"),
            Value::Text(text) => visitor.visit_borrowed_str(text),
            value => Err(is_not(value, "text")),
        }
    }

    fn deserialize_string<V: Visitor<'a>>(self, visitor: V) -> Parsed<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Parsed<V::Value> {
        let is_none = match self.values.peek() {
            None | Some(Value::Absent) => !self.fills_options,
            Some(Value::Text(text)) => is_one_of(&EMPTY, text),
            Some(value) => *value == Value::Empty,
        };
        if is_none {
            self.take();
            visitor.visit_none()
        } else {
            visitor.visit_some(self)
        }
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Parsed<V::Value> {
        let value = self.take();
        let variant = match value {
            Value::Absent => variants.first(),
            Value::Text(text) => variants.iter().find(|variant| variant.eq_ignore_ascii_case(text)),
            _ => None,
        };
        let expected = || format!("a {}; they are {}", name.to_lowercase(), variants.join(", "));
        visitor.visit_enum(variant.ok_or_else(|| is_not(value, &expected()))?.into_deserializer())
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Parsed<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'a>>(self, _: &str, fields: &[&str], visitor: V) -> Parsed<V::Value> {
        self.visit(fields.len(), visitor)
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Parsed<V::Value> {
        let text = match self.take() {
            Value::Absent => "",
            Value::Text(text) => text,
            value => return Err(is_not(value, "a list")),
        };
        let end_of_item = if text.starts_with('(') { ')' } else { ' ' };
        let items = text.split_inclusive(end_of_item).map(str::trim_ascii).filter(|item| !item.is_empty());
        visitor.visit_seq(List(Assembler::new(items.map(Value::Text))))
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, length: usize, visitor: V) -> Parsed<V::Value> {
        let value = self.take();
        let inside = match value {
            Value::Absent => return Assembler::new(iter::empty()).visit(length, visitor),
            Value::Text(text) => text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')),
            _ => None,
        };
        let inside =
            inside.filter(|inside| inside.bytes().filter(|&byte| byte == b',').count() + 1 == length);
        let inside = inside.ok_or_else(|| is_not(value, &format!("{length} numbers in brackets")))?;
        Assembler::new(inside.split(',').map(str::trim_ascii).map(Value::Text)).visit(length, visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'a>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Parsed<V::Value> {
        self.deserialize_tuple(length, visitor)
    }
}
