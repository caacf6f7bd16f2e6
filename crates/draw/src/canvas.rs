//! A small SVG writer, in pixels with y downward.

use super::font::{EM, Glyph};
use super::palette::{Colour, INK, WHITE};
use rollatlas_core::tiling::Vec2;
use std::collections::BTreeSet;
use std::fmt::Write;

/// How a text is set. Its place is the middle of its height, at the share `anchor` of its width.
#[derive(Clone, Copy)]
pub struct Type {
    pub size: f64,
    pub colour: Colour,
    pub bold: bool,
    pub anchor: f64,
    /// Reading upward.
    pub upright: bool,
}

impl Type {
    pub fn new(size: f64) -> Type {
        Type { size, colour: INK, bold: false, anchor: 0.0, upright: false }
    }

    pub fn bold(self) -> Type {
        Type { bold: true, ..self }
    }

    pub fn colour(self, colour: Colour) -> Type {
        Type { colour, ..self }
    }

    pub fn anchor(self, anchor: f64) -> Type {
        Type { anchor, ..self }
    }

    pub fn width(self, text: &str) -> f64 {
        text.chars().map(|c| f64::from(Glyph::of(c, self.bold).advance())).sum::<f64>() * self.size / EM
    }

    /// Made smaller if the text would be wider than `room`.
    pub fn fitted(self, text: &str, room: f64) -> Type {
        Type { size: self.size * (room / self.width(text)).min(1.0), ..self }
    }
}

pub fn escape(text: &str) -> String {
    let printable: String =
        text.chars().filter(|&c| !c.is_control() && c != '\u{FFFE}' && c != '\u{FFFF}').collect();
    printable.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

pub struct Canvas {
    pub width: f64,
    pub height: f64,
    pub title: String,
    body: String,
    glyphs: BTreeSet<Glyph>,
}

impl Canvas {
    pub fn new(width: f64, height: f64) -> Canvas {
        Canvas {
            width: width.ceil(),
            height: height.ceil(),
            title: String::new(),
            body: String::new(),
            glyphs: BTreeSet::new(),
        }
    }

    pub fn rect(&mut self, (x, y): (f64, f64), (width, height): (f64, f64), fill: Colour) {
        let _ = writeln!(
            self.body,
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="{fill}"/>"#
        );
    }

    pub fn dot(&mut self, centre: Vec2, radius: f64, fill: Colour, rim: Colour) {
        let x = centre.x;
        let y = centre.y;
        let width = radius * 0.4;
        let _ = writeln!(
            self.body,
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{fill}" stroke="{rim}" stroke-width="{width:.1}"/>"#
        );
    }

    /// Many polygons, or with no fill open lines, as one path. It is written in whole tenths of
    /// a pixel and relative steps, which keeps thousands of tiles within a hundred kilobytes.
    pub fn shapes(
        &mut self,
        shapes: impl IntoIterator<Item = impl AsRef<[Vec2]>>,
        fill: Option<Colour>,
        stroke: Colour,
        width: f64,
    ) {
        let mut data = String::new();
        let mut pen = (0, 0);
        for shape in shapes {
            let tenths = |point: &Vec2| ((point.x * 10.0).round() as i64, (point.y * 10.0).round() as i64);
            for (i, (x, y)) in shape.as_ref().iter().map(tenths).enumerate() {
                let dx = x - pen.0;
                let dy = y - pen.1;
                let gap = |step: i64| if step < 0 { "" } else { " " };
                let _ = write!(data, "{}{dx}{}{dy}", if i == 0 { "m" } else { gap(dx) }, gap(dy));
                pen = (x, y);
            }
            if fill.is_some()
                && let Some(first) = shape.as_ref().first()
            {
                data.push('z');
                pen = tenths(first);
            }
        }
        if !data.is_empty() {
            let fill = fill.map_or("none".into(), |fill| fill.to_string());
            let width = width * 10.0;
            let _ = writeln!(
                self.body,
                r#"<path transform="scale(.1)" fill="{fill}" stroke="{stroke}" stroke-width="{width:.1}" d="{data}"/>"#
            );
        }
    }

    pub fn outline(&mut self, (x, y): (f64, f64), (width, height): (f64, f64), stroke: Colour, line: f64) {
        let corners = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height), (0.0, 0.0)];
        self.shapes([corners.map(|(dx, dy)| Vec2::new(x + dx, y + dy))], None, stroke, line);
    }

    /// With a white edge, so that it shows on any colour.
    pub fn arrow(&mut self, from: Vec2, to: Vec2, colour: Colour, width: f64) {
        let Some(along) = (to - from).try_normalize(1e-9) else { return };
        let neck = to - along * width * 4.5;
        let across = Vec2::new(-along.y, along.x) * width * 1.9;
        for (colour, edge) in [(WHITE, 2.4), (colour, 0.0)] {
            self.shapes([[from, neck]], None, colour, width + edge);
            self.shapes([[to, neck + across, neck - across]], Some(colour), colour, edge + 0.1);
        }
    }

    pub fn text(&mut self, (x, y): (f64, f64), text: &str, style: Type) {
        let back = style.anchor * style.width(text);
        let down = 0.36 * style.size;
        let (x, y, turn) =
            if style.upright { (x + down, y + back, "rotate(-90)") } else { (x - back, y + down, "") };
        let scale = style.size / EM;
        let colour = style.colour;
        let label = escape(text);
        let _ = write!(
            self.body,
            r#"<g transform="translate({x:.1} {y:.1}){turn}scale({scale:.6})" fill="{colour}" aria-label="{label}">"#
        );
        let mut pen = 0;
        for c in text.chars() {
            let glyph = Glyph::of(c, style.bold);
            if !c.is_whitespace() {
                self.glyphs.insert(glyph);
                let _ = write!(self.body, r##"<use xlink:href="#{}" x="{pen}"/>"##, glyph.id());
            }
            pen += glyph.advance();
        }
        self.body += "</g>\n";
    }

    /// Sets another canvas into this one, cut off at its edges.
    pub fn place(&mut self, (x, y): (f64, f64), inner: Canvas) {
        let Canvas { width, height, body, glyphs, .. } = inner;
        let _ = writeln!(
            self.body,
            "<svg x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width}\" height=\"{height}\">\n{body}</svg>"
        );
        self.glyphs.extend(glyphs);
    }

    pub fn to_svg(&self) -> String {
        let Canvas { width, height, title, body, glyphs } = self;
        let glyphs: String = glyphs
            .iter()
            .map(|glyph| format!("<path id=\"{}\" d=\"{}\"/>\n", glyph.id(), glyph.outline()))
            .collect();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"{width}\" \
             height=\"{height}\" viewBox=\"0 0 {width} {height}\" stroke-linejoin=\"round\" stroke-linecap=\"round\" role=\"img\">\n\
             <title>{}</title>\n<defs>\n{glyphs}</defs>\n<rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{body}</svg>\n",
            escape(title)
        )
    }
}
