//! How text is set, measured and broken into lines.

use crate::font::{EM, Glyph};
use crate::palette::{Colour, INK};

/// A text's place is the middle of its height, at the share `anchor` of its width.
#[derive(Clone, Copy)]
pub struct Type {
    pub size: f64,
    pub colour: Colour,
    pub bold: bool,
    pub anchor: f64,
    /// Reading upward.
    pub upright: bool,
    /// A rim round the letters, which keeps hatching and lines off them.
    pub halo: Option<Colour>,
}

impl Type {
    /// Figures get theirs from their look, which keeps it legible.
    pub(crate) fn new(size: f64) -> Type {
        Type { size, colour: INK, bold: false, anchor: 0.0, upright: false, halo: None }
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

    pub fn upright(self) -> Type {
        Type { upright: true, ..self }
    }

    /// From one line to the next.
    pub fn leading(self) -> f64 {
        (self.size * 1.35).round()
    }

    pub fn width(self, text: &str) -> f64 {
        text.chars().map(|c| f64::from(Glyph::of(c, self.bold).advance())).sum::<f64>() * self.size / EM
    }

    /// The longest beginning that fits, which has at least one character.
    fn fitting(self, text: &str, room: f64) -> &str {
        let mut width = 0.0;
        for (at, letter) in text.char_indices() {
            width += self.width(letter.encode_utf8(&mut [0; 4]));
            if width > room && at > 0 {
                return &text[..at];
            }
        }
        text
    }

    /// The text, or its beginning and an ellipsis.
    pub fn shortened(self, text: &str, room: f64) -> String {
        if self.width(text) <= room {
            return text.into();
        }
        format!("{}…", self.fitting(text, room - self.width("…")))
    }

    /// Lines that fit, broken at spaces wherever a word is not too long.
    pub fn lines(self, text: &str, room: f64) -> Vec<&str> {
        let mut lines = Vec::new();
        let mut rest = text.trim();
        while !rest.is_empty() {
            let mut line = self.fitting(rest, room);
            let ends_a_word = rest[line.len()..].chars().next().is_none_or(|next| next == ' ');
            if !ends_a_word && let Some((words, _)) = line.rsplit_once(' ') {
                line = words;
            }
            lines.push(line);
            rest = rest[line.len()..].trim_start();
        }
        lines
    }
}

#[test]
fn lines_fit_and_lose_nothing() {
    let style = Type::new(12.0);
    let text = "Metabigyrate rhombicosidodecahedron on (3⁶; 3³.4²)₁";
    for room in (1..400).map(f64::from) {
        let lines = style.lines(text, room);
        assert!(lines.iter().all(|line| style.width(line) <= room + 1e-9 || line.chars().count() == 1));
        assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
    }
    assert_eq!(style.lines("one two three", style.width("one two t")), ["one two", "three"]);
}
