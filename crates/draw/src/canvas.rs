//! A small SVG writer, in units with y downward. All colours pass through its [`Look`].

use crate::font::{EM, Glyph};
use crate::look::{Look, Paper, Style};
use crate::markup::made_by;
use crate::palette::{Colour, Fill, Hatch, MUTED, WHITE};
use crate::text::Type;
use rollatlas_core::tiling::Vec2;
use std::collections::BTreeSet;
use std::fmt::Write;
use std::ops::Range;

fn escape(text: &str) -> String {
    let printable: String =
        text.chars().filter(|&c| !c.is_control() && c != '\u{FFFE}' && c != '\u{FFFF}').collect();
    printable.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// A line of text, with the point at which its baseline begins.
#[cfg_attr(not(feature = "render"), allow(dead_code))]
pub(crate) struct TextRun {
    pub start: (f64, f64),
    pub text: String,
    pub style: Type,
}

pub struct Canvas {
    pub look: Look,
    pub width: f64,
    pub height: f64,
    pub title: String,
    /// The command that makes it again, if one does.
    pub command: Option<String>,
    /// Its letters are drawn as outlines. These let a PDF be searched all the same.
    pub(crate) texts: Vec<TextRun>,
    body: String,
    glyphs: BTreeSet<Glyph>,
    /// The fills that show inside its edges.
    fills: BTreeSet<Fill>,
}

impl Canvas {
    pub fn new(look: Look, (width, height): (f64, f64)) -> Canvas {
        Canvas {
            look,
            width: width.ceil(),
            height: height.ceil(),
            title: String::new(),
            command: None,
            texts: Vec::new(),
            body: String::new(),
            glyphs: BTreeSet::new(),
            fills: BTreeSet::new(),
        }
    }

    /// A whole sheet of paper.
    pub fn of_paper(paper: Paper, style: Style) -> Canvas {
        let (width, height) = paper.mm();
        let look = Look { width: Some(crate::look::Length { mm: width }), style, no_title: false };
        let mut canvas = Canvas::new(look, (look.units().unwrap_or(width), 0.0));
        canvas.height = canvas.width * height / width;
        canvas
    }

    pub fn size(&self) -> (f64, f64) {
        (self.width, self.height)
    }

    /// Its size on paper, if a width was chosen.
    pub fn size_in_mm(&self) -> Option<(f64, f64)> {
        self.look.width.map(|width| (width.mm, width.mm * self.height / self.width))
    }

    pub fn shows(&self, fill: Fill) -> bool {
        self.fills.contains(&fill)
    }

    pub fn dot(&mut self, centre: Vec2, radius: f64, fill: Colour, rim: Colour) {
        let x = centre.x;
        let y = centre.y;
        let width = self.look.line((radius * 0.4).min(2.2));
        let fill = self.look.ink(fill);
        let rim = self.look.ink(rim);
        let _ = writeln!(
            self.body,
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{fill}" stroke="{rim}" stroke-width="{width:.1}"/>"#
        );
    }

    /// Many polygons, or with no fill open lines, as one path. It is written in whole tenths of
    /// a unit and relative steps, which keeps thousands of tiles within a hundred kilobytes.
    fn path(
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
            let fill = fill.map_or("none".into(), |fill| self.look.ink(fill).to_string());
            let stroke = self.look.ink(stroke);
            let width = self.look.line(width) * 10.0;
            let _ = writeln!(
                self.body,
                r#"<path transform="scale(.1)" fill="{fill}" stroke="{stroke}" stroke-width="{width:.1}" d="{data}"/>"#
            );
        }
    }

    pub fn lines(&mut self, lines: impl IntoIterator<Item = impl AsRef<[Vec2]>>, colour: Colour, width: f64) {
        self.path(lines, None, colour, width);
    }

    pub fn dashes(&mut self, from: Vec2, to: Vec2, colour: Colour, width: f64) {
        let count = ((to - from).norm() / 8.0).round().max(2.0);
        let dash = |number: u32| [0.2, 0.75].map(|share| from.lerp(&to, (f64::from(number) + share) / count));
        self.lines((0..count as u32).map(dash), colour, width);
    }

    /// Polygons whose colour no legend explains.
    pub fn polygons(
        &mut self,
        polygons: impl IntoIterator<Item = impl AsRef<[Vec2]>>,
        colour: Colour,
        edge: Colour,
        width: f64,
    ) {
        self.path(polygons, Some(colour), edge, width);
    }

    /// A polygon through which the picture shows.
    pub fn veil(&mut self, corners: &[Vec2], colour: Colour, opacity: f64) {
        let _ = write!(self.body, r#"<g fill-opacity="{opacity}">"#);
        self.polygons([corners], colour, colour, 0.0);
        self.body += "</g>";
    }

    /// Polygons with a fill that a legend may explain.
    pub fn fill(&mut self, polygons: &[impl AsRef<[Vec2]>], fill: Fill, edge: Colour, width: f64) {
        self.fill_in_light(polygons, fill, 1.0, edge, width);
    }

    /// Fills polygons in light of a strength from 0 to 1. On paper that would pass for another fill, and is ignored.
    pub fn fill_in_light(
        &mut self,
        polygons: &[impl AsRef<[Vec2]>],
        fill: Fill,
        light: f64,
        edge: Colour,
        width: f64,
    ) {
        self.paint(polygons, fill, light, (edge, width), Hatch::lines);
    }

    /// Fills tiles, whose edges must stay in sight however small they are.
    pub fn fill_tiles(&mut self, tiles: &[impl AsRef<[Vec2]>], fill: Fill, edge: Colour, width: f64) {
        self.paint(tiles, fill, 1.0, (edge, width), Hatch::lines_in_tile);
    }

    fn paint(
        &mut self,
        polygons: &[impl AsRef<[Vec2]>],
        fill: Fill,
        light: f64,
        (edge, width): (Colour, f64),
        hatch: fn(Hatch, &[Vec2]) -> Vec<[Vec2; 2]>,
    ) {
        let is_inside =
            |point: &Vec2| (0.0..=self.width).contains(&point.x) && (0.0..=self.height).contains(&point.y);
        if polygons.iter().any(|polygon| polygon.as_ref().iter().any(is_inside)) {
            self.fills.insert(fill);
        }
        if self.look.style == Style::Screen {
            return self.polygons(polygons, fill.colour.lit(light), edge, width);
        }
        self.polygons(polygons, self.look.ground(fill), edge, width);
        let hatching: Vec<_> =
            polygons.iter().flat_map(|polygon| hatch(fill.hatch, polygon.as_ref())).collect();
        if !hatching.is_empty() {
            let (colour, line) = if fill.grey > 0xb0 { (MUTED, 0.5) } else { (WHITE, 1.1) };
            self.lines(hatching, colour, line);
            let closed = polygons.iter().map(|polygon| [polygon.as_ref(), &polygon.as_ref()[..1]].concat());
            self.lines(closed, edge, width);
        }
    }

    pub fn outline(&mut self, (x, y): (f64, f64), (width, height): (f64, f64), stroke: Colour, line: f64) {
        let corners = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height), (0.0, 0.0)];
        self.lines([corners.map(|(dx, dy)| Vec2::new(x + dx, y + dy))], stroke, line);
    }

    /// With a white edge, so that it shows on any colour.
    pub fn arrow(&mut self, from: Vec2, to: Vec2, colour: Colour, width: f64) {
        let Some(along) = (to - from).try_normalize(1e-9) else { return };
        let neck = to - along * width * 4.5;
        let across = Vec2::new(-along.y, along.x) * width * 1.9;
        let rim = if self.look.style == Style::Print { width.min(2.4) } else { 2.4 };
        for (colour, edge) in [(WHITE, rim), (colour, 0.0)] {
            self.lines([[from, neck]], colour, width + edge);
            self.polygons([[to, neck + across, neck - across]], colour, colour, edge + 0.1);
        }
    }

    pub fn text(&mut self, (x, y): (f64, f64), text: &str, style: Type) {
        let mut letters = String::new();
        let mut pen = 0;
        for c in text.chars() {
            let glyph = Glyph::of(c, style.bold);
            if !c.is_whitespace() {
                self.glyphs.insert(glyph);
                let _ = write!(letters, r##"<use xlink:href="#{}" x="{pen}"/>"##, glyph.id());
            }
            pen += glyph.advance();
        }
        let back = style.anchor * style.width(text);
        let down = 0.36 * style.size;
        let (x, y, turn) =
            if style.upright { (x + down, y + back, "rotate(-90)") } else { (x - back, y + down, "") };
        self.texts.push(TextRun { start: (x, y), text: text.into(), style });
        let scale = style.size / EM;
        let group = format!(r#"<g transform="translate({x:.1} {y:.1}){turn}scale({scale:.6})""#);
        if let Some(halo) = style.halo.map(|halo| self.look.ink(halo)) {
            // White hatching needs more distance from white letters than thin dark lines do from black ones.
            let width = if halo.contrast() == WHITE { 0.6 } else { 0.22 } * EM;
            let _ = writeln!(
                self.body,
                r#"{group} fill="{halo}" stroke="{halo}" stroke-width="{width}">{letters}</g>"#
            );
        }
        let colour = self.look.ink(style.colour);
        let _ = writeln!(self.body, r#"{group} fill="{colour}" aria-label="{}">{letters}</g>"#, escape(text));
    }

    /// Text on a plane, whose units to the right and downward are seen as these two vectors.
    pub fn slanted_text(&mut self, at: Vec2, [right, down]: [Vec2; 2], text: &str, style: Type) {
        let axes = [right.x, right.y, down.x, down.y].map(|entry| format!("{entry:.3}")).join(" ");
        let _ = write!(self.body, r#"<g transform="matrix({axes} {:.1} {:.1})">"#, at.x, at.y);
        self.text((0.0, 0.0), text, style);
        self.texts.pop();
        self.body += "</g>";
    }

    /// Lines of text from `top` downward. Returns their height.
    pub fn paragraph(&mut self, (x, top): (f64, f64), text: &str, style: Type, room: f64) -> f64 {
        let mut height = 0.0;
        for line in style.lines(text, room) {
            self.text((x, top + height + style.leading() / 2.0), line, style);
            height += style.leading();
        }
        height
    }

    /// Sets another canvas into this one, cut off at its edges.
    pub fn place(&mut self, (x, y): (f64, f64), inner: Canvas) {
        let Canvas { width, height, body, .. } = &inner;
        let _ = writeln!(
            self.body,
            "<svg x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width}\" height=\"{height}\">\n{body}</svg>"
        );
        self.take_over((x, y), inner);
    }

    /// Sets another canvas into this one, whole.
    pub fn set(&mut self, (x, y): (f64, f64), inner: Canvas) {
        let _ = writeln!(self.body, "<g transform=\"translate({x:.1} {y:.1})\">\n{}</g>", inner.body);
        self.take_over((x, y), inner);
    }

    /// Sets a canvas into this one for some seconds of a loop. Without animation it shows if it lasts to the loop's end.
    pub fn set_during(&mut self, at: (f64, f64), inner: Canvas, during: Range<f64>, seconds: f64) {
        let last = if during.end < seconds { "none" } else { "inline" };
        let [from, to] = [during.start, during.end].map(|time| time / seconds);
        let _ = write!(
            self.body,
            "<g display=\"{last}\"><animate attributeName=\"display\" values=\"none;inline;{last}\" \
             keyTimes=\"0;{from:.5};{to:.5}\" dur=\"{seconds:.2}s\" calcMode=\"discrete\" repeatCount=\"indefinite\"/>"
        );
        self.set(at, inner);
        self.body += "</g>";
    }

    fn take_over(&mut self, (x, y): (f64, f64), inner: Canvas) {
        self.texts.extend(
            inner.texts.into_iter().map(|run| TextRun { start: (run.start.0 + x, run.start.1 + y), ..run }),
        );
        self.glyphs.extend(inner.glyphs);
        self.fills.extend(inner.fills);
    }

    pub fn to_svg(&self) -> String {
        let ground = format!("<rect width=\"{}\" height=\"{}\" fill=\"#fff\"/>\n", self.width, self.height);
        self.document(self.size_in_mm(), &ground)
    }

    /// With a pixel for each unit, and without the white ground.
    pub fn to_clear_svg(&self) -> String {
        self.document(None, "")
    }

    fn document(&self, size_in_mm: Option<(f64, f64)>, ground: &str) -> String {
        let Canvas { width, height, title, body, glyphs, .. } = self;
        let glyphs: String = glyphs
            .iter()
            .map(|glyph| format!("<path id=\"{}\" d=\"{}\"/>\n", glyph.id(), glyph.outline()))
            .collect();
        let size = match size_in_mm {
            Some((width, height)) => format!("width=\"{}mm\" height=\"{}mm\"", width as f32, height as f32),
            None => format!("width=\"{width}\" height=\"{height}\""),
        };
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" {size} \
             viewBox=\"0 0 {width} {height}\" stroke-linejoin=\"round\" stroke-linecap=\"round\" role=\"img\">\n\
             <title>{}</title>\n<metadata>{}</metadata>\n<defs>\n{glyphs}</defs>\n{ground}{body}</svg>\n",
            escape(title),
            escape(&made_by(self.command.as_deref()))
        )
    }
}
