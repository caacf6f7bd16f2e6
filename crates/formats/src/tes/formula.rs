//! The formulas in a `.tes` file's arguments, such as `180-360/n` or `regangle(1, 6)`.
//!
//! Values are complex. The geometric functions are those of the plane, since a file with any
//! other geometry is refused before they are met.

use crate::text;
use nalgebra::Complex;
use rollatlas_core::error::{Result, ensure, fault, quote};
use rollatlas_core::limits;
use rustc_hash::FxHashMap;
use std::f64::consts::{E, PI, TAU};

type Number = Complex<f64>;

/// Rounding may leave this much of what should be zero.
const NEGLIGIBLE: f64 = 1e-8;

/// Variables, and the units in which angles and lengths are given.
pub struct Scope {
    variables: FxHashMap<String, Number>,
    pub angle_unit: f64,
    pub length_unit: f64,
}

impl Scope {
    pub fn new() -> Scope {
        Scope { variables: FxHashMap::default(), angle_unit: 1.0, length_unit: 1.0 }
    }

    pub fn define(&mut self, name: &str, formula: &str) -> Result<()> {
        let name = name.trim();
        let value = self.evaluate(formula)?;
        ensure!(is_name(name), "{} cannot be a variable's name", quote(name));
        self.variables.insert(name.into(), value);
        let most = limits::TES_VARIABLES;
        ensure!(self.variables.len() <= most, TooLarge: "there are more variables than the limit of {most}");
        Ok(())
    }

    /// The value of a formula that must be real and finite.
    pub fn real(&self, formula: &str) -> Result<f64> {
        let value = self.evaluate(formula)?;
        ensure!(value.is_finite(), "{} is not a finite number", quote(formula));
        real(value)
    }

    pub fn whole(&self, formula: &str) -> Result<usize> {
        let value = self.real(formula)?;
        let nearest = value.round();
        ensure!(
            (value - nearest).abs() < NEGLIGIBLE && nearest >= 0.0,
            "{} is not a whole number from 0 up",
            quote(formula)
        );
        let most = limits::DIGITS;
        ensure!(nearest < 10f64.powi(most), TooLarge: "{} has more digits than the limit of {most}", quote(formula));
        Ok(nearest as usize)
    }

    fn evaluate(&self, formula: &str) -> Result<Number> {
        let most = limits::TES_FORMULA;
        let mut parser = Parser { scope: self, rest: formula, locals: Vec::new(), depth: 0 };
        ensure!(formula.len() <= most, TooLarge: "a formula is longer than the limit of {most} characters");
        let value = parser.sum()?;
        ensure!(parser.rest.trim().is_empty(), "cannot read {} in {}", quote(parser.rest), quote(formula));
        Ok(value)
    }
}

/// A recursive descent that evaluates as it reads.
struct Parser<'a> {
    scope: &'a Scope,
    rest: &'a str,
    /// What the enclosing `let`s bind, the innermost last.
    locals: Vec<(&'a str, Number)>,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn take(&mut self, token: &str) -> bool {
        let after = self.rest.trim_start().strip_prefix(token);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn expect(&mut self, token: &str) -> Result<()> {
        ensure!(self.take(token), "expected {} before {}", quote(token), quote(self.rest));
        Ok(())
    }

    /// A name or a numeral, which may be empty.
    fn word(&mut self) -> &'a str {
        let text = self.rest.trim_start();
        let is_numeral = text.starts_with(|c: char| c.is_ascii_digit() || c == '.');
        let continues = |&(at, c): &(usize, char)| match c {
            '+' | '-' => is_numeral && text[..at].ends_with(['e', 'E']),
            _ => c.is_alphanumeric() || c == '.' || c == '_',
        };
        let end = text.char_indices().find(|next| !continues(next)).map_or(text.len(), |(at, _)| at);
        self.rest = &text[end..];
        &text[..end]
    }

    fn sum(&mut self) -> Result<Number> {
        let mut value = self.product()?;
        loop {
            if self.take("+") {
                value += self.product()?;
            } else if self.take("-") {
                value -= self.product()?;
            } else {
                return Ok(value);
            }
        }
    }

    /// Real operands stay real, for complex arithmetic would turn `360/inf` into no number.
    fn product(&mut self) -> Result<Number> {
        let mut value = self.power()?;
        loop {
            let divides = self.take("/");
            if !divides && !self.take("*") {
                return Ok(value);
            }
            let factor = self.power()?;
            value = match (divides, value.im == 0.0 && factor.im == 0.0) {
                (true, true) => (value.re / factor.re).into(),
                (false, true) => (value.re * factor.re).into(),
                (true, false) => value / factor,
                (false, false) => value * factor,
            };
        }
    }

    /// `^` binds to the right. As in HyperRogue, a minus sign takes the whole product after it: `1/-2*3` is `1/-(2*3)`.
    fn power(&mut self) -> Result<Number> {
        self.depth += 1;
        let most = limits::TES_DEPTH;
        ensure!(self.depth <= most, TooLarge: "a formula is nested more than {most} deep");
        let value = if self.take("-") {
            // Negating would give an imaginary part of -0, on the far side of the branch cuts.
            Number::from(0.0) - self.product()?
        } else {
            let base = self.atom()?;
            if self.take("^") { raise(base, self.power()?) } else { base }
        };
        self.depth -= 1;
        Ok(value)
    }

    fn atom(&mut self) -> Result<Number> {
        let word = self.word();
        if !self.take("(") {
            return if is_name(word) { self.variable(word) } else { Ok(text::number(word)?.into()) };
        }
        let value = match word.to_lowercase().as_str() {
            "" => self.sum()?,
            "let" => self.with_local()?,
            "arcmcurv" => self.angle_defect()?.into(),
            // The edge of an Archimedean tiling, which in the plane is taken as 1.
            "arcmedge" => self.angle_defect().map(|_| 1.0 / self.scope.length_unit)?.into(),
            function => {
                let mut arguments = vec![self.sum()?];
                while self.take(",") {
                    arguments.push(self.sum()?);
                }
                self.apply(function, &arguments)?
            }
        };
        self.expect(")")?;
        Ok(value)
    }

    fn variable(&self, name: &str) -> Result<Number> {
        let local = self.locals.iter().rev().find(|(defined, _)| *defined == name).map(|(_, value)| value);
        if let Some(&value) = local.or(self.scope.variables.get(name)) {
            return Ok(value);
        }
        Ok(match (name, name.to_lowercase().as_str()) {
            ("i", _) => Number::i(),
            ("e", _) => E.into(),
            (_, "pi") => PI.into(),
            (_, "tau") => TAU.into(),
            (_, "phi") => ((1.0 + 5f64.sqrt()) / 2.0).into(),
            (_, "deg") => (PI / 180.0).into(),
            (_, "inf") => f64::INFINITY.into(),
            (_, "angleunit") => self.scope.angle_unit.into(),
            (_, "distunit") => self.scope.length_unit.into(),
            _ => return Err(fault!("the variable {} is not defined", quote(name))),
        })
    }

    /// Reads `x = a, b`.
    fn with_local(&mut self) -> Result<Number> {
        let name = self.word();
        ensure!(is_name(name), "{} cannot be a variable's name", quote(name));
        self.expect("=")?;
        let bound = self.sum()?;
        self.expect(",")?;
        self.locals.push((name, bound));
        let value = self.sum();
        self.locals.pop();
        value
    }

    /// What the corners of polygons such as `3:^2, 4` leave of a full turn.
    fn angle_defect(&mut self) -> Result<f64> {
        let mut defect = TAU;
        loop {
            let sides = real(self.sum()?)?;
            let times = if self.take(":^") { real(self.sum()?)? } else { 1.0 };
            defect -= times * regular_angle(sides);
            if !self.take(",") {
                return Ok(if defect.abs() < NEGLIGIBLE { 0.0 } else { defect });
            }
        }
    }

    fn apply(&self, function: &str, arguments: &[Number]) -> Result<Number> {
        let extreme = |pick: fn(f64, f64) -> f64| -> Result<Number> {
            let first = real(arguments[0])?;
            arguments.iter().try_fold(first, |best, &next| Ok(pick(best, real(next)?))).map(Number::from)
        };
        Ok(match (function, arguments) {
            ("sin", [x]) => x.sin(),
            ("cos", [x]) => x.cos(),
            ("tan", [x]) => x.tan(),
            ("sinh", [x]) => x.sinh(),
            ("cosh", [x]) => x.cosh(),
            ("tanh", [x]) => x.tanh(),
            ("asin", [x]) => x.asin(),
            ("acos", [x]) => x.acos(),
            ("atan", [x]) => x.atan(),
            ("asinh", [x]) => x.asinh(),
            ("acosh", [x]) => x.acosh(),
            ("atanh", [x]) => x.atanh(),
            ("exp", [x]) => x.exp(),
            ("log", [x]) => x.ln(),
            ("sqrt", [x]) => x.sqrt(),
            ("abs", [x]) => x.norm().into(),
            ("re", [x]) => x.re.into(),
            ("im", [x]) => x.im.into(),
            ("conj", [x]) => x.conj(),
            ("floor", &[x]) => real(x)?.floor().into(),
            ("frac", &[x]) => x - real(x)?.floor(),
            ("min", _) => extreme(f64::min)?,
            ("max", _) => extreme(f64::max)?,
            ("test", &[x]) => x,
            ("ifz", &[x, yes, _]) if x.norm() < NEGLIGIBLE => yes,
            ("ifp", &[x, yes, _]) if x.re > 0.0 => yes,
            ("ifz" | "ifp", &[_, _, no]) => no,
            ("regangle", &[_, sides]) => (regular_angle(real(sides)?) / self.scope.angle_unit).into(),
            ("edge" | "edge_angles" | "regradius", _) => {
                return Err(
                    fault!(Unsupported: "{function} gives a length only in hyperbolic or spherical geometry"),
                );
            }
            _ => {
                let count = arguments.len();
                return Err(fault!(
                    Unsupported: "the function {} with {count} arguments is not supported",
                    quote(function)
                ));
            }
        })
    }
}

pub fn regular_angle(sides: f64) -> f64 {
    PI - TAU / sides
}

fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && word.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '.')
}

fn real(value: Number) -> Result<f64> {
    ensure!(value.im.abs() < NEGLIGIBLE, "{value:.3} is not a real number");
    Ok(value.re)
}

fn raise(base: Number, exponent: Number) -> Number {
    let stays_real = base.im == 0.0 && exponent.im == 0.0 && (base.re >= 0.0 || exponent.re.fract() == 0.0);
    if stays_real { base.re.powf(exponent.re).into() } else { base.powc(exponent) }
}
