//! The arithmetic in a `.tes` file's arguments, such as `180-360/n` or `regangle(1, 6)`.

use super::text::{self, quote};
use crate::error::{Result, ensure, fault};
use rustc_hash::FxHashMap;
use std::f64::consts::PI;

const MAX_DEPTH: usize = 50;

/// Variables, and the unit in which angles are given.
pub struct Scope {
    pub variables: FxHashMap<String, f64>,
    pub angle_unit: f64,
}

impl Scope {
    pub fn new() -> Scope {
        let constants = [("pi", PI), ("tau", 2.0 * PI), ("deg", PI / 180.0)];
        Scope {
            variables: constants.into_iter().map(|(name, value)| (name.into(), value)).collect(),
            angle_unit: 1.0,
        }
    }

    /// The value of an expression in lower case and without spaces.
    pub fn evaluate(&self, source: &str) -> Result<f64> {
        let mut rest = source;
        let value = self.sum(&mut rest, 0)?;
        ensure!(rest.is_empty(), "cannot read {} in {}", quote(rest), quote(source));
        ensure!(value.is_finite(), "{} is not a finite number", quote(source));
        Ok(value)
    }

    fn sum(&self, rest: &mut &str, depth: usize) -> Result<f64> {
        let mut value = self.product(rest, depth)?;
        while let Some(operator) = take(rest, "+-") {
            value += self.product(rest, depth)? * if operator == '-' { -1.0 } else { 1.0 };
        }
        Ok(value)
    }

    fn product(&self, rest: &mut &str, depth: usize) -> Result<f64> {
        let mut value = self.factor(rest, depth)?;
        while let Some(operator) = take(rest, "*/") {
            let factor = self.factor(rest, depth)?;
            value = if operator == '/' { value / factor } else { value * factor };
        }
        Ok(value)
    }

    fn factor(&self, rest: &mut &str, depth: usize) -> Result<f64> {
        ensure!(depth < MAX_DEPTH, "an expression is nested more than {MAX_DEPTH} deep");
        if take(rest, "-").is_some() {
            return Ok(-self.factor(rest, depth + 1)?);
        }
        let word;
        (word, *rest) = rest.split_at(
            rest.find(|c: char| !c.is_alphanumeric() && c != '.' && c != '_').unwrap_or(rest.len()),
        );
        if take(rest, "(").is_none() {
            return self.variables.get(word).map_or_else(|| text::number(word), |&value| Ok(value));
        }
        let mut arguments = vec![self.sum(rest, depth + 1)?];
        while take(rest, ",").is_some() {
            arguments.push(self.sum(rest, depth + 1)?);
        }
        ensure!(take(rest, ")").is_some(), "a bracket is not closed");
        match (word, &arguments[..]) {
            ("", &[value]) => Ok(value),
            ("sqrt", &[value]) => Ok(value.sqrt()),
            ("regangle", &[_, sides]) => Ok((PI - 2.0 * PI / sides) / self.angle_unit),
            // The edge of an Archimedean tiling, which in the plane may be any length.
            ("arcmedge", _) => Ok(1.0),
            _ => Err(fault!(
                "the function {} with {} arguments is not supported",
                quote(word),
                arguments.len()
            )),
        }
    }
}

fn take(rest: &mut &str, any_of: &str) -> Option<char> {
    let first = rest.chars().next().filter(|&c| any_of.contains(c))?;
    *rest = &rest[1..];
    Some(first)
}
