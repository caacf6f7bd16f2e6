//! A canvas's SVG, parsed for the renderers of PNG, PDF and GIF.

use crate::canvas::Canvas;
use resvg::usvg;
use rollatlas_core::error::{Error, Result, fault};

pub fn failed(cause: impl std::fmt::Display) -> Error {
    fault!(Defect: "cannot render the figure: {cause}")
}

pub fn tree(canvas: &Canvas) -> Result<usvg::Tree> {
    parse(&canvas.to_svg())
}

pub fn parse(svg: &str) -> Result<usvg::Tree> {
    usvg::Tree::from_str(svg, &usvg::Options::default()).map_err(failed)
}
