//! A figure's page, which grows downward: its title, and pictures between their headings and legends.
//!
//! On a screen each picture has its natural size. At a chosen width a row of pictures breaks where
//! one would get too narrow, and all are flattened until the figure fits a journal's page.

use crate::canvas::Canvas;
use crate::legend::Legend;
use crate::look::Look;
use crate::palette::{MUTED, WHITE};
use crate::text::Type;
use rollatlas_core::describe;
use rollatlas_core::error::Result;
use rollatlas_core::roll::Rule;

/// The least width of a page on a screen, which leaves room for a title.
const LEAST_WIDTH: f64 = 520.0;
/// About what a heading and a legend add to a picture's height.
const FURNITURE: f64 = 72.0;

pub struct Picture {
    pub heading: String,
    pub canvas: Canvas,
    /// Fills that the canvas does not show are left out of it.
    pub legend: Legend,
    pub is_framed: bool,
}

impl Picture {
    pub fn new(heading: impl Into<String>, canvas: Canvas, legend: Legend) -> Picture {
        Picture { heading: heading.into(), canvas, legend, is_framed: true }
    }
}

/// A picture that is drawn once the page knows its room.
pub struct Part<'a> {
    size: (f64, f64),
    least_width: f64,
    draw: Box<dyn FnOnce(Canvas) -> Result<Picture> + 'a>,
}

impl<'a> Part<'a> {
    /// `draw` gets an empty canvas, whose height it may change.
    pub fn new(
        size: (f64, f64),
        least_width: f64,
        draw: impl FnOnce(Canvas) -> Result<Picture> + 'a,
    ) -> Part<'a> {
        Part { size, least_width, draw: Box::new(draw) }
    }
}

/// Parts that stand side by side, each with its width.
struct Line<'a> {
    parts: Vec<(Part<'a>, f64)>,
    height: f64,
}

fn gap(look: Look) -> f64 {
    if look.width.is_some() { 12.0 } else { 24.0 }
}

fn span(widths: impl Iterator<Item = f64>, look: Look) -> f64 {
    widths.map(|width| width + gap(look)).sum::<f64>() - gap(look)
}

impl<'a> Line<'a> {
    /// Each part has its least width, and of the rest a share by what it then lacks.
    fn new(parts: Vec<Part<'a>>, look: Look, room: f64) -> Line<'a> {
        let spare = room - span(parts.iter().map(|part| part.least_width), look);
        let lack = |part: &Part| (part.size.0 - part.least_width).max(1.0);
        let all_lack: f64 = parts.iter().map(lack).sum();
        let mut line = Line { parts: Vec::new(), height: 0.0 };
        for part in parts {
            let width = (part.least_width + spare * lack(&part) / all_lack + 1e-6).floor();
            line.height = line.height.max(part.size.1 * width / part.size.0);
            line.parts.push((part, width));
        }
        line
    }
}

/// The rows as they are if each fits the room, and else their parts in as few lines as can be.
fn break_rows<'a>(rows: Vec<Vec<Part<'a>>>, look: Look, room: f64) -> Vec<Vec<Part<'a>>> {
    let least = |parts: &[Part]| span(parts.iter().map(|part| part.least_width), look);
    if rows.iter().all(|row| least(row) <= room) {
        return rows;
    }
    let mut lines: Vec<Vec<Part>> = Vec::new();
    for part in rows.into_iter().flatten() {
        match lines.last_mut() {
            Some(line) if least(line) + gap(look) + part.least_width <= room => line.push(part),
            _ => lines.push(vec![part]),
        }
    }
    lines
}

pub struct Page {
    canvas: Canvas,
    margin: f64,
}

impl Page {
    /// On a screen it holds what is `natural_width` wide.
    pub fn new(look: Look, natural_width: f64, title: &str, subtitle: &str) -> Page {
        let margin = Page::margin(look);
        let width = look.units().unwrap_or(natural_width.max(LEAST_WIDTH) + 2.0 * margin);
        let mut page = Page { canvas: Canvas::new(look, (width, margin.min(14.0))), margin };
        page.canvas.title = format!("{title}. {subtitle}");
        if !look.no_title {
            let is_narrow = page.room() < LEAST_WIDTH;
            page.paragraph(title, look.text(if is_narrow { 15.0 } else { 21.0 }).bold());
            page.paragraph(subtitle, look.text(if is_narrow { 12.0 } else { 14.0 }).colour(MUTED));
            page.skip(gap(look) / 2.0);
        }
        page
    }

    /// Says the rule of fit if it is not the usual one. That is no title, and no look leaves it out.
    pub fn under(mut self, rule: Rule) -> Page {
        if let Some(caveat) = describe::caveat(rule) {
            self.canvas.title += &format!(". {caveat}");
            self.paragraph(caveat, self.canvas.look.text(12.0).bold());
            self.skip(gap(self.canvas.look) / 2.0);
        }
        self
    }

    /// A journal sets its own margins.
    fn margin(look: Look) -> f64 {
        if look.width.is_some() { 2.0 } else { 24.0 }
    }

    /// The width that a page has for its content, if one was chosen.
    pub fn chosen_room(look: Look) -> Option<f64> {
        look.units().map(|units| units - 2.0 * Page::margin(look))
    }

    pub fn room(&self) -> f64 {
        self.canvas.width - 2.0 * self.margin
    }

    pub fn skip(&mut self, height: f64) {
        self.canvas.height += height;
    }

    pub fn paragraph(&mut self, text: &str, style: Type) {
        let height = self.canvas.paragraph((self.margin, self.canvas.height), text, style, self.room());
        self.skip(height);
    }

    pub fn legend(&mut self, legend: &Legend) {
        self.block(legend.draw(self.canvas.look, self.room()));
    }

    pub fn block(&mut self, block: Canvas) {
        let height = block.height;
        self.canvas.set((self.margin, self.canvas.height), block);
        self.skip(height);
    }

    /// A picture without heading or legend. Returns where it lies.
    pub fn framed(&mut self, picture: Canvas) -> (f64, f64) {
        let origin = (self.margin, self.canvas.height);
        self.pictures(vec![Picture::new("", picture, Legend::default())], false);
        origin
    }

    fn pictures(&mut self, pictures: Vec<Picture>, has_headings: bool) {
        let look = self.canvas.look;
        let style = look.text(if look.width.is_some() { 12.0 } else { 14.0 }).bold();
        let lines = |picture: &Picture| style.lines(&picture.heading, picture.canvas.width).len();
        let most_lines = pictures.iter().map(lines).max().filter(|_| has_headings);
        let top = self.canvas.height + most_lines.map_or(0.0, |lines| lines as f64 * style.leading() + 4.0);
        let mut left = self.margin;
        for picture in pictures {
            let Canvas { width, height, .. } = picture.canvas;
            if has_headings {
                let above = top - 4.0 - lines(&picture) as f64 * style.leading();
                self.canvas.paragraph((left, above), &picture.heading, style, width);
            }
            let legend = picture.legend.of_what_is_on(&picture.canvas).draw(look, width);
            self.canvas.height = self.canvas.height.max(top + height + legend.height);
            self.canvas.place((left, top), picture.canvas);
            if picture.is_framed {
                self.canvas.outline(
                    (left + 0.5, top + 0.5),
                    (width - 1.0, height - 1.0),
                    WHITE.lit(0.8),
                    1.0,
                );
            }
            self.canvas.set((left, top + height), legend);
            left += width + gap(look);
        }
    }

    pub fn finish(mut self) -> Canvas {
        self.canvas.height = (self.canvas.height + self.margin.min(18.0)).ceil();
        self.canvas
    }

    /// A whole figure of pictures.
    pub fn of_rows(look: Look, title: &str, subtitle: &str, rows: Vec<Vec<Part>>) -> Result<Canvas> {
        Page::of_rows_under(Rule::Shape, look, title, subtitle, rows)
    }

    /// A page of rows of pictures that depend on the rule of fit.
    pub fn of_rows_under(
        rule: Rule,
        look: Look,
        title: &str,
        subtitle: &str,
        rows: Vec<Vec<Part>>,
    ) -> Result<Canvas> {
        let natural = |row: &Vec<Part>| span(row.iter().map(|part| part.size.0), look);
        let mut page =
            Page::new(look, rows.iter().map(natural).fold(0.0, f64::max), title, subtitle).under(rule);
        // The heading of a lone picture is a caption too.
        let has_headings = !look.no_title || rows.iter().flatten().count() > 1;
        let room = page.room();
        let lines: Vec<Line> =
            break_rows(rows, look, room).into_iter().map(|parts| Line::new(parts, look, room)).collect();

        let wanted: f64 = lines.iter().map(|line| line.height).sum();
        let allowed = look.height().map(|most| most - page.canvas.height - FURNITURE * lines.len() as f64);
        let flattening = allowed.map_or(1.0, |allowed| (allowed / wanted).clamp(0.5, 1.0));
        for (number, line) in lines.into_iter().enumerate() {
            if number > 0 {
                page.skip(gap(look) * 0.6);
            }
            let height = line.height * flattening;
            let pictures =
                line.parts.into_iter().map(|(part, width)| (part.draw)(Canvas::new(look, (width, height))));
            page.pictures(pictures.collect::<Result<_>>()?, has_headings);
        }
        Ok(page.finish())
    }
}
