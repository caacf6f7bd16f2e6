//! A test such as `density>=1/2`, `solid=j1,j10`, `vertex_types~3.4.6.4` or `best_components<components`,
//! and the polars expression that it stands for.

use super::field::Field;
use super::spelling;
use crate::store::axes::Axes;
use crate::store::schema::Type;
use polars::prelude::{
    self as pl, BooleanChunked, DataType, Expr, IntoColumn, NamedFrom, NewChunkedArray, Series, lit,
};
use rollatlas_core::error::{Error, Result, ensure, fault};
use rollatlas_core::roll::Class;
use rollatlas_core::tiling::VertexType;
use rollatlas_formats::Finder;
use std::path::Path;
use std::str::FromStr;

const SIGNS: [char; 4] = ['<', '>', '=', '!'];

#[derive(Debug, Clone, Copy, PartialEq)]
enum Operator {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Contains,
    Lacks,
}
use Operator::{AtLeast, AtMost, Contains, Equal, Greater, Lacks, Less, Unequal};

/// Each comes before those that it begins with.
const OPERATORS: [(&str, Operator); 9] = [
    ("<=", AtMost),
    (">=", AtLeast),
    ("!=", Unequal),
    ("!~", Lacks),
    ("==", Equal),
    ("<", Less),
    (">", Greater),
    ("=", Equal),
    ("~", Contains),
];

#[derive(Debug, Clone)]
enum Operand {
    Nothing,
    /// A value equals these if it is any of them. Truth values and classes count as numbers.
    Numbers(Vec<f64>),
    Texts(Vec<String>),
    /// Solids or tilings by id, name or file.
    Names(Vec<String>),
    /// A list contains these if it has them all, and other text if it has the one as a part.
    Parts(Vec<String>),
    Field(&'static Field),
}

#[derive(Debug, Clone)]
pub struct Condition {
    pub field: &'static Field,
    operator: Operator,
    operand: Operand,
}

/// Null for an empty value.
fn test_text(text: Expr, test: impl Fn(&str) -> bool + Send + Sync + 'static) -> Expr {
    let apply = move |column: pl::Column| {
        let passed = column.str()?.iter().map(|text| text.map(&test));
        Ok(BooleanChunked::from_iter_options(column.name().clone(), passed).into_column())
    };
    text.map(apply, |_, field| Ok(pl::Field::new(field.name().clone(), DataType::Boolean)))
}

impl Condition {
    fn new(name: &str, operator: Operator, operand: Operand) -> Result<Condition> {
        Ok(Condition { field: Field::named(name)?, operator, operand })
    }

    pub fn equal(name: &str, number: u32) -> Result<Condition> {
        Condition::new(name, Equal, Operand::Numbers(vec![number.into()]))
    }

    pub fn at_most(name: &str, number: u32) -> Result<Condition> {
        Condition::new(name, AtMost, Operand::Numbers(vec![number.into()]))
    }

    /// The solid or the tiling is one of these.
    pub fn among(name: &str, names: &[String]) -> Result<Condition> {
        Condition::new(name, Equal, Operand::Names(names.to_vec()))
    }

    pub fn of_classes(classes: &[Class]) -> Result<Condition> {
        let places = classes.iter().map(|&class| f64::from(class as u8));
        Condition::new("class", Equal, Operand::Numbers(places.collect()))
    }

    /// The one or two columns that it reads.
    pub fn fields(&self) -> impl Iterator<Item = &'static Field> + use<> {
        let other = if let Operand::Field(other) = self.operand { Some(other) } else { None };
        [self.field].into_iter().chain(other)
    }

    /// Whether an empty value fails it.
    pub(super) fn needs_value(&self) -> bool {
        !matches!((self.operator, &self.operand), (Equal, Operand::Nothing))
    }

    /// Whether it names this class as one that is wanted.
    pub(super) fn asks_for(&self, class: Class) -> bool {
        self.field.kind == Type::Class && self.operator == Equal && self.admits(class as u8) == Some(true)
    }

    /// Whether this number passes, if that depends on no other column.
    pub(super) fn admits(&self, number: u8) -> Option<bool> {
        let number = f64::from(number);
        let given = match &self.operand {
            Operand::Numbers(given) => given,
            Operand::Nothing => return Some(self.needs_value()),
            _ => return None,
        };
        Some(match self.operator {
            Less => number < given[0],
            AtMost => number <= given[0],
            Greater => number > given[0],
            AtLeast => number >= given[0],
            _ => given.contains(&number) == (self.operator == Equal),
        })
    }

    /// Fails if it names a vertex that no regular tiles can make.
    pub(super) fn check_regular(&self) -> Result<()> {
        let (Operand::Texts(texts) | Operand::Parts(texts)) = &self.operand else { return Ok(()) };
        let mut types = texts.iter().filter(|_| self.field.name == "vertex_types");
        types.try_for_each(|vertex| {
            spelling::vertex_types(vertex, |vertex| VertexType::all().contains(vertex)).map(drop)
        })
    }

    /// An empty value passes no test but that for being empty.
    pub(super) fn expression(&self, axes: &Axes, finder: &Finder) -> Result<Expr> {
        let comparable = |field: &Field| {
            if field.kind.is_text() { field.value() } else { field.value().cast(DataType::Float64) }
        };
        let value = comparable(self.field);
        let compare = |other: Expr| match self.operator {
            Less => value.clone().lt(other),
            AtMost => value.clone().lt_eq(other),
            Greater => value.clone().gt(other),
            AtLeast => value.clone().gt_eq(other),
            _ => value.clone().eq(other),
        };
        let among = |numbers: Vec<f64>| match numbers[..] {
            [number] => compare(lit(number)),
            _ => value.clone().is_in(lit(Series::new("".into(), numbers)).implode(), false),
        };
        let at_places = |places: Vec<usize>| among(places.into_iter().map(|place| place as f64).collect());
        let is_solid = self.field.kind == Type::Solid;
        let test = match self.operand.clone() {
            Operand::Nothing => value.clone().is_null(),
            Operand::Field(other) => compare(comparable(other)),
            Operand::Numbers(numbers) => among(numbers),
            Operand::Names(names) if is_solid => at_places(axes.solids_named(finder, &names)?),
            Operand::Names(names) => at_places(axes.tilings_named(finder, &names)?),
            Operand::Texts(texts) => test_text(value.clone(), move |stored| {
                texts.iter().any(|text| stored.eq_ignore_ascii_case(text))
            }),
            Operand::Parts(parts) => match spelling::separator(self.field) {
                Some(between) => test_text(value.clone(), move |list| {
                    parts.iter().all(|part| list.split(between).any(|item| item == part))
                }),
                None if self.field.kind.is_text() => {
                    test_text(value.clone(), move |stored| stored.to_lowercase().contains(&parts[0]))
                }
                None => {
                    let ids = if is_solid { &axes.solids } else { &axes.tilings };
                    at_places((0..ids.len()).filter(|&place| ids[place].contains(&parts[0])).collect())
                }
            },
        };
        Ok(if matches!(self.operator, Unequal | Lacks) { test.not() } else { test })
    }
}

/// Whether a value goes on into another condition, as in `10 and k=2`.
fn is_joined(value: &str, field: &Field) -> bool {
    let is_conjunction =
        |word: &str| ["and", "or"].iter().any(|conjunction| conjunction.eq_ignore_ascii_case(word));
    // A form has angle brackets, and the name of a file may have anything.
    let compares = field.heading != "form" && value.trim_start_matches(SIGNS).contains(SIGNS);
    (compares || value.split_whitespace().any(is_conjunction)) && !Path::new(value).exists()
}

fn operand(field: &'static Field, (sign, operator): (&str, Operator), value: &str) -> Result<Operand> {
    let name = field.name;
    let is_number =
        |field: &Field| matches!(field.kind, Type::Count | Type::Real | Type::Share | Type::Truth);
    let has_order = is_number(field) || field.kind == Type::Class;
    let needs_order = matches!(operator, Less | AtMost | Greater | AtLeast);
    if value.is_empty() {
        ensure!(matches!(operator, Equal | Unequal), "a value must follow {sign}");
        return Ok(Operand::Nothing);
    }
    if matches!(operator, Contains | Lacks) {
        ensure!(!has_order, "{name} is no text or list, so it contains nothing; compare it with =, < or >");
        return spelling::parts(value, field).map(Operand::Parts);
    }
    ensure!(has_order || !needs_order, "{name} is text, which only =, != and ~ compare");
    if let Ok(other) = Field::named(value) {
        let are_alike = field.kind == other.kind || is_number(field) && is_number(other);
        ensure!(are_alike, "{name} and {} hold different things, and cannot be compared", other.name);
        return Ok(Operand::Field(other));
    }
    if matches!(field.kind, Type::Solid | Type::Tiling) {
        return Ok(Operand::Names(vec![value.into()]));
    }
    if !has_order {
        return spelling::texts(value, field).map(Operand::Texts);
    }
    let numbers = spelling::numbers(value, field)?;
    ensure!(numbers.len() == 1 || !needs_order, "{sign} takes one value, and only = and != take a list");
    Ok(Operand::Numbers(numbers))
}

impl FromStr for Condition {
    type Err = Error;

    fn from_str(source: &str) -> Result<Condition> {
        let (name, rest) =
            source.split_at(source.find(|c| c == '~' || SIGNS.contains(&c)).unwrap_or(source.len()));
        let Some((sign, operator)) = OPERATORS.into_iter().find(|(sign, _)| rest.starts_with(sign)) else {
            return Err(fault!("expected a comparison such as 'density>=0.5', in quotes for the shell"));
        };
        let field = Field::named(name)?;
        let value = rest[sign.len()..].trim().trim_matches(['"', '\'']);
        ensure!(
            !is_joined(value, field),
            "a condition is one comparison; repeat --where for each, and all must hold"
        );
        Ok(Condition { field, operator, operand: operand(field, (sign, operator), value)? })
    }
}
