//! Plotters on a canvas, which gives a chart the font, greys, hatching and file formats of every other figure.
//! An area in a verdict's colour gets that verdict's fill, so that it is hatched on paper.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters_backend::text_anchor::HPos;
use plotters_backend::{BackendColor, BackendStyle, BackendTextStyle, DrawingErrorKind};
use rollatlas_core::roll::Verdict;
use rollatlas_core::tiling::Vec2;
use rollatlas_draw::Canvas;
use rollatlas_draw::palette::{self, Colour, Fill};
use rollatlas_draw::text::Type;
use std::collections::BTreeMap;
use std::convert::Infallible;
use std::f64::consts::TAU;

/// Plotters counts in whole pixels, and a canvas is exact to a tenth of a unit.
const PIXEL: f64 = 0.1;

type Pixel = (i32, i32);
pub type Area<'a> = DrawingArea<Backend<'a>, Shift>;
pub type Drawn = Result<(), DrawingAreaErrorKind<Infallible>>;
type Done = Result<(), DrawingErrorKind<Infallible>>;

pub fn pixels(units: f64) -> u32 {
    (units / PIXEL).round() as u32
}

pub fn rgb(colour: Colour) -> RGBColor {
    let [red, green, blue] = colour.channels();
    RGBColor(red, green, blue)
}

pub fn pen(colour: Colour, width: f64) -> ShapeStyle {
    ShapeStyle { stroke_width: pixels(width), ..rgb(colour).into() }
}

pub fn paint(verdict: Verdict) -> ShapeStyle {
    rgb(palette::of_verdict(verdict).colour).filled()
}

pub fn font(style: Type) -> TextStyle<'static> {
    let weight = if style.bold { FontStyle::Bold } else { FontStyle::Normal };
    let turn = if style.upright { FontTransform::Rotate270 } else { FontTransform::None };
    FontDesc::new(FontFamily::SansSerif, style.size / PIXEL, weight).transform(turn).color(&rgb(style.colour))
}

/// Adds a chart to the canvas. Its areas get an `edge` of this colour and width.
pub fn plot(canvas: &mut Canvas, edge: (Colour, f64), draw: impl FnOnce(&Area) -> Drawn) {
    let root = Backend { canvas, edge, areas: BTreeMap::new() }.into_drawing_area();
    draw(&root).and_then(|()| root.present()).expect("drawing on a canvas cannot fail");
}

fn point((x, y): Pixel) -> Vec2 {
    Vec2::new(x.into(), y.into()) * PIXEL
}

fn colour(BackendColor { rgb, .. }: BackendColor) -> Colour {
    Colour::from_channels(rgb.into())
}

/// Nothing is translucent on paper, so such a colour is mixed with white.
fn fill(paint: BackendColor) -> Fill {
    let of_verdict =
        Verdict::ALL.map(palette::of_verdict).into_iter().find(|fill| fill.colour == colour(paint));
    let fill = of_verdict.unwrap_or(colour(paint).into());
    let fade = |channel: u8| 255 - (f64::from(255 - channel) * paint.alpha) as u8;
    let faded = Fill::plain(Colour::from_channels(fill.colour.channels().map(fade)), fade(fill.grey));
    if paint.alpha < 1.0 { faded } else { fill }
}

pub struct Backend<'a> {
    canvas: &'a mut Canvas,
    edge: (Colour, f64),
    /// Polygons wait here until something else is drawn, so that thousands become one path for each fill.
    areas: BTreeMap<Fill, Vec<Vec<Vec2>>>,
}

impl DrawingBackend for Backend<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        (pixels(self.canvas.width), pixels(self.canvas.height))
    }

    fn ensure_prepared(&mut self) -> Done {
        Ok(())
    }

    fn present(&mut self) -> Done {
        for (fill, polygons) in std::mem::take(&mut self.areas) {
            self.canvas.fill(&polygons, fill, self.edge.0, self.edge.1);
        }
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): Pixel, colour: BackendColor) -> Done {
        self.draw_rect((x, y), (x + 1, y + 1), &colour, true)
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = Pixel>>(
        &mut self,
        corners: I,
        style: &S,
    ) -> Done {
        self.areas.entry(fill(style.color())).or_default().push(corners.into_iter().map(point).collect());
        Ok(())
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = Pixel>>(&mut self, path: I, style: &S) -> Done {
        if style.color().alpha > 0.0 {
            self.present()?;
            let line: Vec<_> = path.into_iter().map(point).collect();
            self.canvas.lines([line], colour(style.color()), f64::from(style.stroke_width()) * PIXEL);
        }
        Ok(())
    }

    fn draw_line<S: BackendStyle>(&mut self, from: Pixel, to: Pixel, style: &S) -> Done {
        self.draw_path([from, to], style)
    }

    fn draw_rect<S: BackendStyle>(&mut self, a: Pixel, c: Pixel, style: &S, filled: bool) -> Done {
        let (b, d) = ((c.0, a.1), (a.0, c.1));
        if filled { self.fill_polygon([a, b, c, d], style) } else { self.draw_path([a, b, c, d, a], style) }
    }

    fn draw_circle<S: BackendStyle>(&mut self, (x, y): Pixel, radius: u32, style: &S, filled: bool) -> Done {
        let reach = |share: f64| (share * f64::from(radius)).round() as i32;
        let angles = (0..=48).map(|step| f64::from(step) * TAU / 48.0);
        let rim = angles.map(|angle| (x + reach(angle.cos()), y + reach(angle.sin())));
        if !filled {
            return self.draw_path(rim, style);
        }
        self.present()?;
        self.canvas.dot(point((x, y)), f64::from(radius) * PIXEL, colour(style.color()), palette::WHITE);
        Ok(())
    }

    /// Plotters asks only for labels left of a chart and above it. Upright ones rise from their place.
    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: Pixel) -> Done {
        let plain = self.canvas.look.text(style.size() * PIXEL).colour(colour(style.color()));
        let lettering = Type { bold: matches!(style.style(), FontStyle::Bold), ..plain };
        let (lettering, lift) = match (style.transform(), style.anchor().h_pos) {
            (FontTransform::Rotate270, _) => (lettering.upright(), 0.0),
            (_, HPos::Center) => (lettering.anchor(0.5), lettering.size / 2.0),
            _ => (lettering.anchor(1.0), 0.0),
        };
        if !text.is_empty() {
            self.canvas.text((point(at).x, point(at).y - lift), text, lettering);
        }
        Ok(())
    }
}
