//! Text and pictures that flow over as many sheets of paper as they need.

use crate::canvas::Canvas;
use crate::legend::Legend;
use crate::look::{Look, Paper, Style};
use crate::page::Picture;
use crate::palette::MUTED;
use crate::text::Type;

const MARGIN: f64 = 80.0;
const GAP: f64 = 12.0;
const TEXT: f64 = 16.0;

pub struct Flow {
    paper: Paper,
    full: Vec<Canvas>,
    sheet: Canvas,
    top: f64,
}

impl Flow {
    pub fn new(paper: Paper, style: Style, title: &str) -> Flow {
        let mut sheet = Canvas::of_paper(paper, style);
        sheet.title = title.into();
        let mut flow = Flow { paper, full: Vec::new(), sheet, top: MARGIN };
        flow.lines(title, flow.look().text(25.0).bold(), 0.0);
        flow
    }

    pub fn look(&self) -> Look {
        self.sheet.look
    }

    pub fn room(&self) -> f64 {
        self.sheet.width - 2.0 * MARGIN
    }

    /// Turns the page unless this height is left on it.
    pub fn need(&mut self, height: f64) {
        if self.top + height > self.sheet.height - MARGIN && self.top > MARGIN {
            let next = Canvas::of_paper(self.paper, self.look().style);
            self.full.push(std::mem::replace(&mut self.sheet, next));
            self.top = MARGIN;
        }
    }

    /// With room for so much after them on the same page.
    fn lines(&mut self, text: &str, style: Type, after: f64) {
        let room = self.room();
        self.need(style.lines(text, room).len() as f64 * style.leading() + after);
        self.top += self.sheet.paragraph((MARGIN, self.top), text, style, room) + 0.7 * GAP;
    }

    pub fn heading(&mut self, text: &str) {
        self.top += GAP;
        self.lines(text, self.look().text(19.0).bold(), 230.0);
    }

    pub fn paragraph(&mut self, text: &str) {
        self.lines(text, self.look().text(TEXT), 0.0);
    }

    /// A paragraph that stays with a picture of this height after it.
    pub fn lead_in(&mut self, text: &str, height: f64) {
        self.lines(text, self.look().text(TEXT), height + 60.0);
    }

    /// A paragraph under its name.
    pub fn named(&mut self, name: &str, text: &str) {
        let style = self.look().text(TEXT);
        self.lines(name, style.bold(), GAP + style.lines(text, self.room()).len() as f64 * style.leading());
        self.top -= 0.6 * GAP;
        self.paragraph(text);
    }

    pub fn block(&mut self, block: Canvas) {
        self.need(block.height);
        let top = self.top;
        self.top += block.height + GAP;
        self.sheet.set((MARGIN, top), block);
    }

    /// An empty picture, of which so many fill a line.
    pub fn cell(&self, columns: usize, height: f64) -> Canvas {
        Canvas::new(self.look(), (((self.room() + GAP) / columns as f64 - GAP).floor(), height))
    }

    /// Pictures from left to right, each above its caption, and a legend that stays with the last.
    pub fn grid(&mut self, cells: impl IntoIterator<Item = (Canvas, String)>, legend: &Legend) {
        let style = self.look().text(12.5);
        let mut line = Canvas::new(self.look(), (self.room(), 0.0));
        let mut left = 0.0;
        for (picture, caption) in cells {
            let (width, height) = picture.size();
            if left + width > line.width + 1.0 {
                self.block(std::mem::replace(&mut line, Canvas::new(self.look(), (self.room(), 0.0))));
                left = 0.0;
            }
            line.place((left, 0.0), picture);
            let mut foot = height + 2.0;
            for text in style.lines(&caption, width) {
                line.text((left + width / 2.0, foot + style.leading() / 2.0), text, style.anchor(0.5));
                foot += style.leading();
            }
            line.height = line.height.max(foot);
            left += width + GAP;
        }
        let legend = legend.draw(self.look(), self.room());
        let foot = line.height;
        line.height += legend.height;
        line.set((0.0, foot), legend);
        self.block(line);
    }

    /// One line of pictures above their headings, and then their legends.
    pub fn pictures(&mut self, pictures: Vec<Picture>) {
        let mut legend = Legend::default();
        let cell = |picture: Picture| {
            legend.0.extend(picture.legend.of_what_is_on(&picture.canvas).0);
            (picture.canvas, picture.heading)
        };
        let cells: Vec<_> = pictures.into_iter().map(cell).collect();
        self.grid(cells, &legend);
    }

    /// The sheets, with their numbers.
    pub fn finish(mut self) -> Vec<Canvas> {
        self.full.push(self.sheet);
        let count = self.full.len();
        for (number, sheet) in (1..).zip(&mut self.full) {
            let style = sheet.look.text(13.0).colour(MUTED).anchor(0.5);
            sheet.text(
                (sheet.width / 2.0, sheet.height - MARGIN / 2.0),
                &format!("{number} of {count}"),
                style,
            );
        }
        self.full
    }
}
