//! The outlines of DejaVu Sans, so that no figure depends on an installed font.

use std::fmt::Write;
use std::sync::LazyLock;
use ttf_parser::{Face, GlyphId, OutlineBuilder};

/// Font units in one em.
pub const EM: f64 = 2048.0;

static FACES: LazyLock<[Face<'static>; 2]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::sans::bold()].map(|bytes| Face::parse(bytes, 0).expect("DejaVu parses"))
});

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Glyph {
    bold: bool,
    number: u16,
}

impl Glyph {
    /// A character that the font lacks is drawn as an empty box.
    pub fn of(c: char, bold: bool) -> Glyph {
        Glyph { bold, number: FACES[usize::from(bold)].glyph_index(c).map_or(0, |glyph| glyph.0) }
    }

    pub fn advance(self) -> u32 {
        FACES[usize::from(self.bold)].glyph_hor_advance(GlyphId(self.number)).map_or(0, u32::from)
    }

    pub fn id(self) -> String {
        format!("{}{}", if self.bold { 'b' } else { 'r' }, self.number)
    }

    /// SVG path data, with y downward.
    pub fn outline(self) -> String {
        let mut path = GlyphPath(String::new());
        FACES[usize::from(self.bold)].outline_glyph(GlyphId(self.number), &mut path);
        path.0
    }
}

struct GlyphPath(String);

impl GlyphPath {
    fn push(&mut self, command: char, points: &[(f32, f32)]) {
        for (i, &(x, y)) in points.iter().enumerate() {
            let _ = write!(self.0, "{}{} {}", if i == 0 { command } else { ' ' }, x as i32, -y as i32);
        }
    }
}

impl OutlineBuilder for GlyphPath {
    fn move_to(&mut self, x: f32, y: f32) {
        self.push('M', &[(x, y)]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.push('L', &[(x, y)]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.push('Q', &[(x1, y1), (x, y)]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.push('C', &[(x1, y1), (x2, y2), (x, y)]);
    }

    fn close(&mut self) {
        self.0.push('Z');
    }
}
