//! Python's arguments as the core's types. A wrong type is a `TypeError`, and a wrong value an `Error`.

use crate::values::{Error, raise};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyIterator, PyString};
use rollatlas_core::error::Locate;
use rollatlas_core::error::ShowPath;
use rollatlas_core::shapes::Tolerance;
use rollatlas_core::{Destination, Face, Rule, Shift, Start, Tile, limits};
use rollatlas_draw::Look;
use rollatlas_draw::look::{Length, Style};
use rollatlas_formats::Finder;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

type Object<'py> = Bound<'py, PyAny>;

/// A solid or tiling that the caller has, or the text that finds it.
pub enum Wanted<T> {
    Given(T),
    Named(String),
}

fn wrong_type(value: &Object, expected: &str) -> PyErr {
    match value.get_type().name() {
        Ok(found) => PyTypeError::new_err(format!("expected {expected}, not {found}")),
        Err(error) => error,
    }
}

/// An id, a name or a path. A path object always means a file, even one called `cube`.
pub fn name(value: &Object, expected: &str) -> PyResult<String> {
    if value.is_instance_of::<PyString>() {
        return value.extract();
    }
    if !value.hasattr("__fspath__")? {
        return Err(wrong_type(value, expected));
    }
    let path = Path::new(".").join(value.extract::<PathBuf>()?);
    let text = path.to_str().map(str::to_string);
    text.ok_or_else(|| Error::new_err(format!("{}: the path is not UTF-8", path.shown())))
}

pub fn rule(word: &str) -> PyResult<Rule> {
    let named = [Rule::Shape, Rule::Sides].into_iter().find(|rule| rule.to_string() == word);
    named.ok_or_else(|| Error::new_err(format!("there is no fit {word:?}; the fits are shape, sides")))
}

/// What the program's `--width`, `--style` and `--no-title` give.
pub fn look(width: Option<&str>, style: &str, title: bool) -> PyResult<Look> {
    let width = width.map(Length::parse_width).transpose().at(|| "width".into()).map_err(raise)?;
    let style = match style {
        "screen" => Style::Screen,
        "print" => Style::Print,
        _ => {
            return Err(Error::new_err(format!("there is no style {style:?}; the styles are screen, print")));
        }
    };
    Ok(Look { width, style, no_title: !title })
}

/// The tiles of the periods at (x, y), where neither is further from 0 than `periods`.
pub fn block(cells: usize, periods: &Object) -> PyResult<impl Iterator<Item = Tile> + use<>> {
    let most = ((limits::BLOCK_TILES / cells).isqrt() - 1) / 2;
    let reach: i32 = whole(periods, "periods", 0..=most as i64)?;
    let shifts = (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| Shift(x, y)));
    Ok(shifts.flat_map(move |shift| (0..cells as u32).map(move |cell| Tile { cell: Face(cell), shift })))
}

/// One that reads files within this tolerance: a share, as a number or as the program takes it.
pub fn finder(tolerance: Option<&Object>) -> PyResult<Finder> {
    let Some(value) = tolerance else { return Ok(Finder::default()) };
    let text = value.extract::<String>().or_else(|_| value.extract::<f64>().map(|share| share.to_string()));
    let text = text.map_err(|_| wrong_type(value, "a tolerance such as 0.001 or \"0.1%\""))?;
    let tolerance = text.parse::<Tolerance>().at(|| "tolerance".into()).map_err(raise)?;
    Ok(Finder { tolerance, ..Finder::default() })
}

/// The items of any iterable but a text, whose letters nobody means.
fn iterate<'py>(value: &Object<'py>, expected: &str) -> PyResult<Bound<'py, PyIterator>> {
    if value.is_instance_of::<PyString>() || value.is_instance_of::<PyBytes>() {
        return Err(wrong_type(value, expected));
    }
    value.try_iter().map_err(|_| wrong_type(value, expected))
}

pub fn list<'py, T>(
    value: &Object<'py>,
    expected: &str,
    item: impl Fn(&Object<'py>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let mut items = Vec::new();
    for next in iterate(value, expected)? {
        value.py().check_signals()?;
        items.push(item(&next?)?);
    }
    Ok(items)
}

/// An integer of any type and size, if it is in the range.
pub fn whole<T: TryFrom<i64>>(value: &Object, what: &str, range: RangeInclusive<i64>) -> PyResult<T> {
    if !value.hasattr("__index__")? {
        return Err(wrong_type(value, &format!("a whole number for {what}")));
    }
    let number = value.extract::<i64>().ok();
    let in_range = number.filter(|number| range.contains(number)).and_then(|number| number.try_into().ok());
    in_range.ok_or_else(|| {
        let found = number.map_or(String::new(), |number| format!(", not {number}"));
        Error::new_err(format!("{what} must be from {} to {}{found}", range.start(), range.end()))
    })
}

fn index(value: &Object, what: &str) -> PyResult<u32> {
    whole(value, what, 0..=limits::PATCH_TILES as i64)
}

fn tile_at(cell: &Object, x: &Object, y: &Object) -> PyResult<Tile> {
    let most = i64::from(limits::BOARD_PERIODS);
    let shift = Shift(whole(x, "x", -most..=most)?, whole(y, "y", -most..=most)?);
    Ok(Tile { cell: Face(index(cell, "a cell")?), shift })
}

/// The items of a short sequence. One more than any has is enough to refuse it.
fn items<'py>(value: &Object<'py>, expected: &str) -> PyResult<Vec<Object<'py>>> {
    iterate(value, expected)?.take(6).collect()
}

pub fn tile(value: &Object) -> PyResult<Tile> {
    const EXPECTED: &str = "a tile as (cell, x, y)";
    match &items(value, EXPECTED)?[..] {
        [cell, x, y] => tile_at(cell, x, y),
        _ => Err(Error::new_err(format!("expected {EXPECTED}"))),
    }
}

pub fn start(value: &Object) -> PyResult<Start> {
    const EXPECTED: &str = "a start as (cell, face, side)";
    match &items(value, EXPECTED)?[..] {
        [cell, face, side] => Ok(Start {
            cell: Face(index(cell, "a cell")?),
            face: Face(index(face, "a face")?),
            side: index(side, "a side")?,
        }),
        _ => Err(Error::new_err(format!("expected {EXPECTED}"))),
    }
}

/// A goal on a tiling, where the cell is followed by its shift, or else on a patch.
pub fn destination(value: &Object, has_shift: bool) -> PyResult<Destination> {
    let tile = if has_shift { "cell, x, y" } else { "tile" };
    let expected = format!("a goal as ({tile}), ({tile}, face) or ({tile}, face, side)");
    let is_number = !has_shift && value.hasattr("__index__")? && !value.hasattr("__len__")?;
    let numbers = if is_number { vec![value.clone()] } else { items(value, &expected)? };
    let wrong = || Error::new_err(format!("expected {expected}"));
    let (tile, rest) = match &numbers[..] {
        [cell, x, y, rest @ ..] if has_shift => (tile_at(cell, x, y)?, rest),
        [tile, rest @ ..] if !has_shift => (Face(index(tile, "a tile")?).into(), rest),
        _ => return Err(wrong()),
    };
    let rest =
        rest.iter().zip(["a face", "a side"].into_iter().cycle()).map(|(number, what)| index(number, what));
    Destination::new(tile, &rest.collect::<PyResult<Vec<_>>>()?).ok_or_else(wrong)
}
