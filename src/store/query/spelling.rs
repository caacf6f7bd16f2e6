//! Reads the value in a condition by the type of its column. Text comes out as the tables spell it,
//! and what no row could hold is refused, so that a spelling never silently matches nothing.

use super::field::Field;
use crate::store::reading;
use crate::store::schema::Type;
use itertools::Itertools;
use rollatlas_core::catalog;
use rollatlas_core::error::{Result, ensure, fault, quote};
use rollatlas_core::roll::Rule;
use rollatlas_core::shapes::rounded;
use rollatlas_core::tiling::VertexType;
use rollatlas_formats::{Finder, dsymbol, text};

/// A decimal, a fraction or a truth value.
fn number(value: &str) -> Result<f64> {
    let words: Vec<&str> = value.split_whitespace().collect();
    let value = if are_thousands(&words) { words.concat() } else { value.trim().to_lowercase() };
    ensure!(
        value.split('/').all(|side| !side.trim().contains(char::is_whitespace)),
        "{} is not one number; write it as 1.5 or 3/2",
        quote(&value)
    );
    let number = match (value.as_str(), value.split_once('/')) {
        ("true", _) => 1.0,
        ("false", _) => 0.0,
        (_, Some((part, whole))) => text::number(part.trim())? / text::number(whole.trim())?,
        _ => text::number(&value)?,
    };
    ensure!(number.is_finite(), "{} is not a finite number", quote(&value));
    Ok(rounded(number))
}

/// As in `12 000`.
fn are_thousands(words: &[&str]) -> bool {
    let are_digits =
        words.iter().all(|word| word.len() <= 3 && word.bytes().all(|byte| byte.is_ascii_digit()));
    are_digits && words.iter().skip(1).all(|word| word.len() == 3)
}

/// A list of numbers, or of classes by their places.
pub(super) fn numbers(list: &str, field: &Field) -> Result<Vec<f64>> {
    let items: Vec<&str> = list.split(',').collect();
    let are_digits = items.iter().all(|item| item.bytes().all(|byte| byte.is_ascii_digit()));
    let may_be_decimal = items.len() == 2 && are_digits && matches!(field.kind, Type::Real | Type::Share);
    ensure!(
        items.len() == 1 || !(may_be_decimal || are_thousands(&items)),
        "{} could be one number or a list; write the number with no comma, or put a space after each comma of the list",
        quote(list)
    );
    let read = |item: &str| match field.kind {
        Type::Class => Ok(f64::from(reading::class(item.trim())? as u8)),
        _ => number(item),
    };
    items.into_iter().map(read).collect()
}

/// The types may come in any order, and each may begin at any tile and go either way round.
pub(super) fn vertex_types(value: &str, is_possible: impl Fn(&VertexType) -> bool) -> Result<String> {
    match catalog::parse_vertex_types(&value.to_lowercase()) {
        Some((types, None)) if types.iter().all(is_possible) => Ok(types.iter().sorted().dedup().join(";")),
        _ => Err(fault!(
            "{} is not a value of vertex_types; expected vertex types that fill a turn, as in 3^6;3.3.4.3.4",
            quote(value)
        )),
    }
}

/// The text of the rows that have this value.
fn text(value: &str, field: &Field) -> Result<String> {
    match field.name {
        "name" => Ok(Finder::default().solid(value)?.name().to_string()),
        "solid_form" => Err(fault!("name the solid instead, as in solid=cube")),
        "tiling_form" => Ok(dsymbol::form(value)?.text()),
        "vertex_types" => vertex_types(value, |_| true),
        "fit" => Ok(value.parse::<Rule>()?.to_string()),
        _ => {
            let hint = if field.kind == Type::Fraction { "; density takes decimals" } else { "" };
            let spelt = field.kind.respell(value).map_err(|error| fault!("{error}{hint}"))?;
            ensure!(
                field.kind != Type::Basis || spelt.contains(' '),
                "a roller's basis is two independent vectors"
            );
            Ok(spelt)
        }
    }
}

/// One value, or else a list of them. A value with commas of its own cannot stand in a list.
pub(super) fn texts(list: &str, field: &Field) -> Result<Vec<String>> {
    let has_own_commas =
        matches!(field.kind, Type::Basis | Type::Start | Type::Sizes) || field.heading == "form";
    match text(list, field) {
        Err(_) if !has_own_commas => list.split(',').map(|item| text(item.trim(), field)).collect(),
        one => Ok(vec![one?]),
    }
}

/// What stands between the items of a column that holds lists.
pub(super) fn separator(field: &Field) -> Option<char> {
    match field.kind {
        Type::Sizes => Some(' '),
        _ => (field.name == "vertex_types").then_some(';'),
    }
}

/// The items that a list must contain, or the one part that other text must.
pub(super) fn parts(value: &str, field: &Field) -> Result<Vec<String>> {
    match separator(field) {
        Some(between) => Ok(text(value, field)?.split(between).map(String::from).collect()),
        None => Ok(vec![value.to_lowercase()]),
    }
}
