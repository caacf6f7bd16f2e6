//! A figure as the bytes of a file. PNG and PDF are rendered from the SVG.

use crate::raster::Raster;
use crate::{Canvas, indexed};
use resvg::usvg;
use rollatlas_core::error::{Result, fault};
use std::path::Path;

/// Pixels of a PNG for each unit of the SVG, unless that would exceed [`MAX_PIXELS`].
const PNG_SCALE: f32 = 1.5;
const MAX_PIXELS: f32 = 5e7;

#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum Format {
    Svg,
    Png,
    Pdf,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Format::Svg => "svg",
            Format::Png => "png",
            Format::Pdf => "pdf",
        }
    }

    pub fn of(path: &Path) -> Result<Format> {
        let matches = |format: &Format| {
            path.extension().is_some_and(|own| own.eq_ignore_ascii_case(format.extension()))
        };
        let format = [Format::Svg, Format::Png, Format::Pdf].into_iter().find(matches);
        format.ok_or_else(|| {
            fault!(Unsupported: "a figure's name must end in .svg, .png or .pdf").in_file(path)
        })
    }

    pub fn render(self, canvas: &Canvas) -> Result<Vec<u8>> {
        let svg = canvas.to_svg();
        let failed = |cause: &dyn std::fmt::Display| fault!(Defect: "cannot render the figure: {cause}");
        let tree = || usvg::Tree::from_str(&svg, &usvg::Options::default()).map_err(|error| failed(&error));
        match self {
            Format::Svg => Ok(svg.into_bytes()),
            Format::Pdf => svg2pdf::to_pdf(&tree()?, Default::default(), Default::default())
                .map_err(|error| failed(&error)),
            Format::Png => {
                let width = canvas.width as f32;
                let height = canvas.height as f32;
                let scale = PNG_SCALE.min((MAX_PIXELS / (width * height)).sqrt());
                let raster = Raster::of(&tree()?, scale).ok_or_else(|| failed(&"it is empty"))?;
                indexed::encode(&raster).map_err(|error| failed(&error))
            }
        }
    }
}
