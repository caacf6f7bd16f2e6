//! Takes a row apart into named values.

use super::value::Value;
use rollatlas_core::error::{Result, fault};
use serde::de::value::Error;
use serde::ser::{self, Error as _, Impossible, Serialize};
use std::fmt::Write;

type Done<T = ()> = std::result::Result<T, Error>;

/// Calls `each` with the name and the value of every column, in order.
pub fn flatten(row: &impl Serialize, each: impl FnMut(&'static str, Value)) -> Result<()> {
    let mut flattener = Flattener { each, column: "", list: String::new(), depth: 0 };
    row.serialize(&mut flattener).map_err(|error| fault!(Defect: "cannot write a row: {error}"))
}

/// Every column's name, and its value as the program spells it.
pub fn spelt(row: &impl Serialize) -> Result<Vec<(&'static str, String)>> {
    let mut values = Vec::new();
    flatten(row, |column, value| values.push((column, value.to_string())))?;
    Ok(values)
}

struct Flattener<F> {
    each: F,
    column: &'static str,
    /// The text so far of the list or tuple that is open, and how many are.
    list: String,
    depth: usize,
}

impl<F: FnMut(&'static str, Value)> Flattener<F> {
    fn put(&mut self, value: Value) -> Done {
        if self.depth > 0 {
            return write!(self.list, "{value}").map_err(Error::custom);
        }
        (self.each)(self.column, value);
        Ok(())
    }

    fn open(&mut self, opening: &str, separator: char, closing: &'static str) -> Done<Items<'_, F>> {
        self.list.push_str(opening);
        self.depth += 1;
        Ok(Items { flattener: self, separator, closing, is_first: true })
    }

    fn refuse<T>(&self) -> Done<T> {
        Err(Error::custom(format_args!("no table can hold the type of {}", self.column)))
    }
}

/// The items of a list or a tuple.
struct Items<'a, F> {
    flattener: &'a mut Flattener<F>,
    separator: char,
    closing: &'static str,
    is_first: bool,
}

macro_rules! items {
    ($($kind:ident::$method:ident),*) => {$(
        impl<F: FnMut(&'static str, Value)> ser::$kind for Items<'_, F> {
            type Ok = ();
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, item: &T) -> Done {
                if !self.is_first {
                    self.flattener.list.push(self.separator);
                }
                self.is_first = false;
                item.serialize(&mut *self.flattener)
            }

            fn end(self) -> Done {
                let Flattener { each, column, list, depth } = self.flattener;
                list.push_str(self.closing);
                *depth -= 1;
                if *depth == 0 {
                    each(column, Value::Text(list));
                    list.clear();
                }
                Ok(())
            }
        }
    )*};
}

items!(
    SerializeSeq::serialize_element,
    SerializeTuple::serialize_element,
    SerializeTupleStruct::serialize_field
);

impl<F: FnMut(&'static str, Value)> ser::SerializeStruct for &mut Flattener<F> {
    type Ok = ();
    type Error = Error;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, field: &T) -> Done {
        self.column = name;
        field.serialize(&mut **self)
    }

    fn end(self) -> Done {
        Ok(())
    }
}

macro_rules! scalars {
    ($($method:ident($type:ty) => $variant:ident,)*) => {$(
        fn $method(self, value: $type) -> Done {
            self.put(Value::$variant(value.into()))
        }
    )*};
}

macro_rules! refused {
    ($($method:ident($($argument:ty),*) -> $result:ty,)*) => {$(
        fn $method(self, $(_: $argument),*) -> Done<$result> {
            self.refuse()
        }
    )*};
}

impl<'a, F: FnMut(&'static str, Value)> ser::Serializer for &'a mut Flattener<F> {
    type Ok = ();
    type Error = Error;
    type SerializeStruct = Self;
    type SerializeSeq = Items<'a, F>;
    type SerializeTuple = Items<'a, F>;
    type SerializeTupleStruct = Items<'a, F>;
    type SerializeMap = Impossible<(), Error>;
    type SerializeTupleVariant = Impossible<(), Error>;
    type SerializeStructVariant = Impossible<(), Error>;

    scalars! {
        serialize_bool(bool) => Bool,
        serialize_u8(u8) => U32,
        serialize_u16(u16) => U32,
        serialize_u32(u32) => U32,
        serialize_u64(u64) => U64,
        serialize_i8(i8) => I64,
        serialize_i16(i16) => I64,
        serialize_i32(i32) => I64,
        serialize_i64(i64) => I64,
        serialize_f32(f32) => F64,
        serialize_f64(f64) => F64,
        serialize_str(&str) => Text,
    }

    refused! {
        serialize_char(char) -> (),
        serialize_bytes(&[u8]) -> (),
        serialize_unit() -> (),
        serialize_unit_struct(&'static str) -> (),
        serialize_map(Option<usize>) -> Self::SerializeMap,
        serialize_tuple_variant(&'static str, u32, &'static str, usize) -> Self::SerializeTupleVariant,
        serialize_struct_variant(&'static str, u32, &'static str, usize) -> Self::SerializeStructVariant,
    }

    fn serialize_newtype_variant<T: ?Sized>(self, _: &str, _: u32, _: &str, _: &T) -> Done {
        self.refuse()
    }

    fn serialize_none(self) -> Done {
        self.put(Value::Empty)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Done {
        value.serialize(self)
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &'static str) -> Done {
        self.put(Value::Text(variant))
    }

    fn serialize_struct(self, _: &str, _: usize) -> Done<Self> {
        Ok(self)
    }

    fn serialize_seq(self, _: Option<usize>) -> Done<Items<'a, F>> {
        self.open("", ' ', "")
    }

    fn serialize_tuple(self, _: usize) -> Done<Items<'a, F>> {
        self.open("(", ',', ")")
    }

    fn serialize_tuple_struct(self, _: &str, length: usize) -> Done<Items<'a, F>> {
        self.serialize_tuple(length)
    }
}
