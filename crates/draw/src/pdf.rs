//! Canvases as the pages of one PDF.
//!
//! Letters are drawn as outlines. Over them lies the same text in a font without ink, which can be searched and copied.

use crate::canvas::{Canvas, TextRun};
use crate::font::{EM, Glyph};
use crate::look::POINTS_PER_MM;
use crate::markup::made_by;
use crate::text::Type;
use crate::tree::{failed, tree};
use itertools::Itertools;
use pdf_writer::types::{SystemInfo, UnicodeCmap};
use pdf_writer::{Chunk, Content, Finish, Name, Pdf, Rect, Ref, Str, TextStr};
use rayon::prelude::*;
use rollatlas_core::error::Result;
use rustc_hash::FxHashMap;

const DRAWING: Name = Name(b"Drawing");
const INKLESS: Name = Name(b"Inkless");
/// A glyph's width is given in thousandths of the font's size.
const GLYPH_UNITS: f32 = 1000.0;

/// Writes a font in which these characters, by their places, have their usual widths and no ink.
fn write_inkless_font(pdf: &mut Pdf, next: &mut Ref, characters: &[char]) -> Ref {
    let width = |&c: &char| (f64::from(Glyph::of(c, false).advance()) / EM) as f32 * GLYPH_UNITS;
    let (mut meanings, mut glyphs) = (
        UnicodeCmap::<u8>::new(
            INKLESS,
            SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"UCS"), supplement: 0 },
        ),
        Vec::new(),
    );
    for (code, c) in (0..=u8::MAX).zip(characters) {
        meanings.pair(code, if c.is_whitespace() { ' ' } else { *c });
        glyphs.push((format!("g{code}"), next.bump()));
        pdf.stream(glyphs[usize::from(code)].1, format!("{} 0 d0", width(c)).as_bytes());
    }
    let (font, to_unicode) = (next.bump(), next.bump());
    pdf.cmap(to_unicode, &meanings.finish());
    let named = || glyphs.iter().map(|(name, glyph)| (Name(name.as_bytes()), *glyph));
    let mut writer = pdf.type3_font(font);
    writer
        .name(INKLESS)
        .bbox(Rect::new(0.0, -200.0, GLYPH_UNITS, 800.0))
        .matrix([0.001, 0.0, 0.0, 0.001, 0.0, 0.0]);
    writer
        .first_char(0)
        .last_char((characters.len() - 1) as u8)
        .widths(characters.iter().map(width))
        .to_unicode(to_unicode);
    writer.char_procs().pairs(named());
    writer.encoding_custom().differences().consecutive(0, named().map(|(name, _)| name));
    font
}

/// Lays a canvas's text over a page that is `points` high.
fn write_texts(content: &mut Content, canvas: &Canvas, points: f64, characters: &[char]) {
    let scale = points / canvas.height;
    content.begin_text().set_font(INKLESS, 1.0);
    for TextRun { start: (x, y), text, style } in
        canvas.texts.iter().filter(|run| !run.text.trim().is_empty())
    {
        // Bold letters are wider than the font's.
        let (size, stretch) =
            (scale * style.size, style.width(text) / Type { bold: false, ..*style }.width(text));
        let [a, b, c, d] =
            if style.upright { [0.0, size * stretch, -size, 0.0] } else { [size * stretch, 0.0, 0.0, size] };
        let codes = text.chars().map(|c| characters.iter().position(|&known| known == c).unwrap_or(0) as u8);
        content.set_text_matrix([a, b, c, d, scale * x, points - scale * y].map(|entry| entry as f32));
        content.show(Str(&codes.collect_vec()));
    }
    content.end_text();
}

/// A page has the canvas's chosen width, and else a point for each unit. The first one's title is the file's.
pub fn document(pages: &[Canvas]) -> Result<Vec<u8>> {
    let convert = |canvas| svg2pdf::to_chunk(&tree(canvas)?, Default::default()).map_err(failed);
    let drawings: Vec<(Chunk, Ref)> = pages.par_iter().map(convert).collect::<Result<_>>()?;

    let mut pdf = Pdf::new();
    let mut next = Ref::new(1);
    let page_tree = next.bump();
    pdf.catalog(next.bump()).pages(page_tree).viewer_preferences().pair(Name(b"PrintScaling"), Name(b"None"));
    let title = pages.first().map_or("", |first| &first.title);
    let origin = made_by(pages.first().and_then(|first| first.command.as_deref()));
    pdf.document_info(next.bump()).title(TextStr(title)).creator(TextStr(&origin));
    // A font has room for 256 characters.
    let used = pages.iter().flat_map(|page| &page.texts).flat_map(|run| run.text.chars());
    let characters = [' '].into_iter().chain(used).unique().take(256).collect_vec();
    let font = write_inkless_font(&mut pdf, &mut next, &characters);
    let mut kids = Vec::new();
    for (canvas, (chunk, drawing)) in pages.iter().zip(drawings) {
        let mut numbers = FxHashMap::default();
        pdf.extend(&chunk.renumber(|old| *numbers.entry(old).or_insert_with(|| next.bump())));
        let in_points =
            canvas.size_in_mm().map(|(width, height)| (width * POINTS_PER_MM, height * POINTS_PER_MM));
        let (width, height) = in_points.unwrap_or(canvas.size());

        // The drawing fills the unit square.
        let mut content = Content::new();
        content
            .save_state()
            .transform([width as f32, 0.0, 0.0, height as f32, 0.0, 0.0])
            .x_object(DRAWING)
            .restore_state();
        write_texts(&mut content, canvas, height, &characters);
        let contents = next.bump();
        pdf.stream(contents, &content.finish());

        let number = next.bump();
        let mut page = pdf.page(number);
        page.parent(page_tree).media_box(Rect::new(0.0, 0.0, width as f32, height as f32)).contents(contents);
        let mut resources = page.resources();
        resources.x_objects().pair(DRAWING, numbers[&drawing]);
        resources.fonts().pair(INKLESS, font);
        resources.finish();
        page.finish();
        kids.push(number);
    }
    pdf.pages(page_tree).count(kids.len() as i32).kids(kids);
    Ok(pdf.finish())
}
