//! Canvases as the pages of one PDF.

use crate::canvas::Canvas;
use crate::look::POINTS_PER_MM;
use crate::tree::{failed, tree};
use pdf_writer::{Chunk, Content, Finish, Name, Pdf, Rect, Ref, TextStr};
use rayon::prelude::*;
use rollatlas_core::error::Result;
use rustc_hash::FxHashMap;

const DRAWING: Name = Name(b"Drawing");

/// A page has the canvas's chosen width, and else a point for each unit. The first one's title is the file's.
pub fn document(pages: &[Canvas]) -> Result<Vec<u8>> {
    let convert = |canvas| svg2pdf::to_chunk(&tree(canvas)?, Default::default()).map_err(failed);
    let drawings: Vec<(Chunk, Ref)> = pages.par_iter().map(convert).collect::<Result<_>>()?;

    let mut pdf = Pdf::new();
    let mut next = Ref::new(1);
    let page_tree = next.bump();
    pdf.catalog(next.bump()).pages(page_tree).viewer_preferences().pair(Name(b"PrintScaling"), Name(b"None"));
    let title = pages.first().map_or("", |first| &first.title);
    pdf.document_info(next.bump()).title(TextStr(title)).creator(TextStr("rollatlas"));
    let mut kids = Vec::new();
    for (canvas, (chunk, drawing)) in pages.iter().zip(drawings) {
        let mut numbers = FxHashMap::default();
        pdf.extend(&chunk.renumber(|old| *numbers.entry(old).or_insert_with(|| next.bump())));
        let in_points =
            canvas.size_in_mm().map(|(width, height)| (width * POINTS_PER_MM, height * POINTS_PER_MM));
        let (width, height) = in_points.unwrap_or(canvas.size());

        // The drawing fills the unit square.
        let mut content = Content::new();
        content.transform([width as f32, 0.0, 0.0, height as f32, 0.0, 0.0]).x_object(DRAWING);
        let contents = next.bump();
        pdf.stream(contents, &content.finish());

        let number = next.bump();
        let mut page = pdf.page(number);
        page.parent(page_tree).media_box(Rect::new(0.0, 0.0, width as f32, height as f32)).contents(contents);
        page.resources().x_objects().pair(DRAWING, numbers[&drawing]);
        page.finish();
        kids.push(number);
    }
    pdf.pages(page_tree).count(kids.len() as i32).kids(kids);
    Ok(pdf.finish())
}
