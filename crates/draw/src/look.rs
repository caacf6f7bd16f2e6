//! What a figure is made for: a screen or paper, and how wide.
//!
//! Figures are laid out in units, which are pixels on a screen. At a chosen width a unit is at least
//! 0.6 pt, and no text is smaller than 12 units, so all text has more than 7 pt.
//! No line is thinner than half a unit, which is 0.3 pt.

use crate::palette::{Colour, Fill};
use crate::text::Type;
use rollatlas_core::error::{Error, Result, ensure, fault, quote};
use rollatlas_core::limits;
use std::ops::RangeInclusive;
use std::str::FromStr;

pub const POINTS_PER_MM: f64 = 72.0 / 25.4;
const LEAST_UNIT_MM: f64 = 0.6 / POINTS_PER_MM;
/// Beyond this width a figure is enlarged, and not laid out anew.
const MOST_UNITS: f64 = 1400.0;
const WIDTHS_MM: RangeInclusive<f64> = limits::LEAST_WIDTH..=limits::WIDTH;
/// The height of a journal's page, less a caption.
const PAGE_MM: f64 = 225.0;

/// A length on paper.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Length {
    pub mm: f64,
}

impl FromStr for Length {
    type Err = Error;

    fn from_str(text: &str) -> Result<Length> {
        let lower = text.trim().to_lowercase().replace(',', ".");
        let units = [("mm", 1.0), ("cm", 10.0), ("in", 25.4), ("pt", 1.0 / POINTS_PER_MM)];
        let in_mm =
            |&(unit, mm): &(&str, f64)| Some(lower.strip_suffix(unit)?.trim().parse::<f64>().ok()? * mm);
        let mm = units.iter().find_map(in_mm).filter(|mm| mm.is_finite());
        mm.map(|mm| Length { mm }).ok_or_else(|| {
            fault!("{} is not a length with its unit, such as 84mm, 8.4cm, 3.3in or 240pt", quote(text))
        })
    }
}

impl Length {
    /// The width of a figure.
    pub fn parse_width(text: &str) -> Result<Length> {
        let length: Length = text.parse()?;
        ensure!(
            WIDTHS_MM.contains(&length.mm),
            OutOfRange: "a figure may be from {} to {} mm wide", WIDTHS_MM.start(), WIDTHS_MM.end()
        );
        Ok(length)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Style {
    /// In colour
    #[default]
    Screen,
    /// In greys and hatching
    Print,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Look {
    /// Without one, a figure has its natural size.
    pub width: Option<Length>,
    pub style: Style,
    /// For a figure that gets a caption.
    pub no_title: bool,
}

impl Look {
    /// The figure's width in units, if one was chosen.
    pub fn units(self) -> Option<f64> {
        self.width.map(|width| (width.mm / LEAST_UNIT_MM).floor().min(MOST_UNITS))
    }

    fn units_per_mm(self) -> Option<f64> {
        Some(self.units()? / self.width?.mm)
    }

    /// The height that a figure of a chosen width should keep to.
    pub fn height(self) -> Option<f64> {
        Some((PAGE_MM * self.units_per_mm()?).max(1.5 * self.units()?).min(1.7 * MOST_UNITS))
    }

    pub fn least_text(self) -> f64 {
        if self.width.is_some() { 12.0 } else { 5.0 }
    }

    /// A line of this width, or on paper of the least width if that is more. A width of 0 is no line.
    pub fn line(self, width: f64) -> f64 {
        let is_for_paper = self.width.is_some() || self.style == Style::Print;
        if is_for_paper && width > 0.0 { width.max(0.5) } else { width }
    }

    /// Text of this size, or of the least size if that is more.
    pub fn text(self, size: f64) -> Type {
        Type::new(size.max(self.least_text()))
    }

    /// What lies under any hatching of the fill.
    pub fn ground(self, fill: Fill) -> Colour {
        match self.style {
            Style::Screen => fill.colour,
            Style::Print => Colour::grey(fill.grey),
        }
    }

    /// The colour as this look shows it.
    pub fn ink(self, colour: Colour) -> Colour {
        match self.style {
            Style::Screen => colour,
            Style::Print => Colour::grey(colour.lightness()),
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

impl Paper {
    /// Width and height.
    pub fn mm(self) -> (f64, f64) {
        match self {
            Paper::A4 => (210.0, 297.0),
            Paper::Letter => (215.9, 279.4),
        }
    }
}

#[test]
fn a_length_needs_its_unit() {
    for text in ["84mm", " 84 MM", "8,4cm", "3.3071in", "238.11pt"] {
        assert!((text.parse::<Length>().unwrap().mm - 84.0).abs() < 0.01, "{text}");
    }
    for text in ["84", "mm", "84px", "nanmm", "infin", "-84mm", "10mm", "3000mm"] {
        assert!(Length::parse_width(text).is_err(), "{text}");
    }
}
