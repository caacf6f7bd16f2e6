//! What the fills and marks of a picture mean.

use crate::canvas::Canvas;
use crate::look::Look;
use crate::palette::{Colour, Fill, GRID, INK, Key, WHITE};
use rollatlas_core::tiling::Vec2;
use std::f64::consts::TAU;

const ROW: f64 = 19.0;
/// The room for a mark, before its meaning.
const MARK: f64 = 20.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Swatch(Fill),
    Line(Colour),
    Dashes,
    Cross,
    Frame(Colour),
    Arrow(Colour),
    Dot(Colour),
    /// The small dot beside a polygon's side 0.
    Speck,
    /// A centre of rotation of this order.
    Centre(u32),
}

impl Mark {
    pub(crate) fn draw(self, canvas: &mut Canvas, middle: Vec2) {
        let left = middle - Vec2::new(6.5, 0.0);
        let right = middle + Vec2::new(6.5, 0.0);
        match self {
            Mark::Swatch(fill) => {
                let square = [(-7.0, -7.0), (7.0, -7.0), (7.0, 7.0), (-7.0, 7.0)]
                    .map(|(x, y)| middle + Vec2::new(x, y));
                canvas.fill(&[square], fill, GRID, 0.8);
            }
            Mark::Line(colour) => canvas.lines([[left, right]], colour, 2.4),
            Mark::Frame(colour) => {
                canvas.outline((middle.x - 5.5, middle.y - 5.5), (11.0, 11.0), colour, 1.8)
            }
            Mark::Dashes => canvas.dashes(left, right, INK, 0.9),
            Mark::Cross => {
                let strokes =
                    [3.2, -3.2].map(|rise| [-1.0, 1.0].map(|way| middle + Vec2::new(3.2, rise) * way));
                canvas.lines(strokes, WHITE, 3.2);
                canvas.lines(strokes, INK, 1.5);
            }
            Mark::Arrow(colour) => canvas.arrow(left, right, colour, 1.8),
            Mark::Dot(colour) => canvas.dot(middle, 4.5, colour, colour.contrast()),
            Mark::Speck => canvas.dot(middle, 1.8, INK, INK),
            Mark::Centre(order) => canvas.polygons([centre_mark(middle, order)], INK, WHITE, 1.2),
        }
    }
}

/// The outline of a centre's mark: a lens for a half turn, and else a polygon of its order.
pub(crate) fn centre_mark(centre: Vec2, order: u32) -> Vec<Vec2> {
    let (corners, half_width) = if order == 2 { (12, 4.0) } else { (order, 7.0) };
    let corner = |step: u32| {
        let (sin, cos) = (TAU * f64::from(step) / f64::from(corners)).sin_cos();
        centre + Vec2::new(sin * half_width, -cos * 7.0)
    };
    (0..corners).map(corner).collect()
}

#[derive(Default)]
pub struct Legend(pub Vec<(Mark, String)>);

impl Legend {
    pub fn of(keys: &[Key]) -> Legend {
        Legend(keys.iter().map(|key| (Mark::Swatch(key.fill), key.meaning.to_string())).collect())
    }

    pub fn with(self, mark: Mark, meaning: &str) -> Legend {
        self.with_if(true, mark, meaning)
    }

    pub fn with_if(mut self, is_drawn: bool, mark: Mark, meaning: &str) -> Legend {
        if is_drawn {
            self.0.push((mark, meaning.into()));
        }
        self
    }

    /// Without the fills that do not show on the canvas.
    pub fn of_what_is_on(mut self, canvas: &Canvas) -> Legend {
        self.0.retain(|(mark, _)| !matches!(mark, Mark::Swatch(fill) if !canvas.shows(*fill)));
        self
    }

    /// In as many rows as the width needs.
    pub fn draw(&self, look: Look, width: f64) -> Canvas {
        let style = look.text(12.0);
        let mut canvas = Canvas::new(look, (width, 0.0));
        let mut x = 1.0;
        let mut y = 4.0 + ROW / 2.0;
        for (mark, meaning) in &self.0 {
            let entry_width = MARK + style.width(meaning);
            if x + entry_width > width && x > 1.0 {
                x = 1.0;
                y += ROW;
            }
            mark.draw(&mut canvas, Vec2::new(x + 7.0, y));
            y += canvas.paragraph(
                (x + MARK, y - style.leading() / 2.0),
                meaning,
                style,
                width - x - MARK + 0.01,
            );
            y -= style.leading();
            x += entry_width + 14.0;
        }
        canvas.height = if self.0.is_empty() { 0.0 } else { (y + ROW / 2.0).ceil() };
        canvas
    }
}
