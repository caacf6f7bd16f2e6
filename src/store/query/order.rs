//! The order of an answer's rows.

use super::field::Field;
use crate::store::schema::Type;
use polars::prelude::{
    self as pl, Expr, IntoColumn, LazyFrame, NewChunkedArray, SortMultipleOptions, StringChunked,
};
use rollatlas_core::error::{Error, Result, fault, quote};
use std::str::FromStr;

/// `COLUMN`, `COLUMN:asc` or `COLUMN:desc`.
#[derive(Debug, Clone, Copy)]
pub struct SortKey {
    pub field: &'static Field,
    descends: bool,
}

impl FromStr for SortKey {
    type Err = Error;

    fn from_str(source: &str) -> Result<SortKey> {
        let (name, direction) = source.split_once(':').unwrap_or((source, "asc"));
        let descends = match direction.trim().to_lowercase().as_str() {
            "asc" => false,
            "desc" => true,
            _ => return Err(fault!("{} is not a direction; they are asc and desc", quote(direction))),
        };
        Ok(SortKey { field: Field::named(name)?, descends })
    }
}

/// Text that sorts word by word, with numbers and fractions by their size and before other words:
/// `2/3`, `2 6`, `10`, `endless`. The bits of positive floats are in the order of their sizes.
fn by_words(text: &str) -> String {
    let size = |word: &str| {
        let (part, whole) = word.split_once('/').unwrap_or((word, "1"));
        match (part.parse::<u64>(), whole.parse::<u64>()) {
            (Ok(part), Ok(whole)) if whole > 0 => part as f64 / whole as f64,
            _ => f64::INFINITY,
        }
    };
    text.split(' ').map(|word| format!("{:016x}{word} ", size(word).to_bits())).collect()
}

/// What a column is sorted by.
pub(super) fn rank(field: &Field) -> Expr {
    let respell = |column: pl::Column| {
        let keys = column.str()?.iter().map(|text| text.map(by_words));
        Ok(StringChunked::from_iter_options(column.name().clone(), keys).into_column())
    };
    match field.kind {
        Type::Wallpaper => field.value(),
        kind if kind.is_text() => field.value().map(respell, |_, field| Ok(field.clone())),
        _ => field.value(),
    }
}

/// Rows that tie are in the rising order of `ties`, which tell all rows apart. Empty values come last.
pub(super) fn sorted(rows: LazyFrame, keys: &[SortKey], ties: Vec<Expr>) -> LazyFrame {
    let descending = keys.iter().map(|key| key.descends).chain(ties.iter().map(|_| false));
    let options = SortMultipleOptions::new().with_order_descending_multi(descending).with_nulls_last(true);
    rows.sort_by_exprs(keys.iter().map(|key| rank(key.field)).chain(ties).collect::<Vec<_>>(), options)
}
