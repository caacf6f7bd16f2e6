//! A figure as the bytes of a file. PNG and PDF are rendered from the SVG.

use crate::{Canvas, pdf, png};
use rollatlas_core::error::{Result, fault};
use std::path::Path;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Svg,
    Png,
    Pdf,
}

impl Format {
    pub const ALL: [Format; 3] = [Format::Svg, Format::Png, Format::Pdf];

    pub fn extension(self) -> &'static str {
        match self {
            Format::Svg => "svg",
            Format::Png => "png",
            Format::Pdf => "pdf",
        }
    }

    pub fn of(path: &Path) -> Result<Format> {
        let matches = |format: &Format| {
            path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(format.extension()))
        };
        let format = Format::ALL.into_iter().find(matches);
        format.ok_or_else(|| {
            fault!(Unsupported: "a figure's name must end in .svg, .png or .pdf").in_file(path)
        })
    }

    pub fn render(self, canvas: &Canvas) -> Result<Vec<u8>> {
        match self {
            Format::Svg => Ok(canvas.to_svg().into_bytes()),
            Format::Pdf => pdf::document(std::slice::from_ref(canvas)),
            Format::Png => png::encode(canvas),
        }
    }
}
