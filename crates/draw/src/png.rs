//! A canvas as a PNG, painted by resvg. One of a chosen width records its resolution, and so prints at that width.

use crate::canvas::Canvas;
use crate::markup::made_by;
use crate::tree::{failed, tree};
use resvg::tiny_skia::{Pixmap, Transform};
use rollatlas_core::error::Result;

/// Pixels for each unit of a figure for a screen, and for each inch of one of a chosen width.
const SCREEN_SCALE: f32 = 1.5;
const PRINT_DPI: f32 = 600.0;
/// A larger picture is made coarser.
const MAX_PIXELS: f32 = 5e7;
/// An SVG's pixels in an inch.
const SVG_DPI: f32 = 96.0;

pub fn encode(canvas: &Canvas) -> Result<Vec<u8>> {
    let tree = tree(canvas)?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let is_for_paper = canvas.look.width.is_some();
    let wanted = if is_for_paper { PRINT_DPI / SVG_DPI } else { SCREEN_SCALE };
    let scale = wanted.min((MAX_PIXELS / (width * height)).sqrt());
    let mut pixmap =
        Pixmap::new((width * scale) as u32, (height * scale) as u32).ok_or_else(|| failed("it is empty"))?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());

    // The pixmap's own encoder cannot record a resolution, and keeps an alpha channel that no figure needs.
    let (pixels, _) = pixmap.data().as_chunks::<4>();
    let opaque: Vec<[u8; 3]> = pixels.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect();
    let per_metre = (scale * SVG_DPI / 0.0254).round() as u32;
    let resolution = png::PixelDimensions { xppu: per_metre, yppu: per_metre, unit: png::Unit::Meter };
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_pixel_dims(is_for_paper.then_some(resolution));
    // Figures are flat colours, which a thorough compressor packs best unfiltered.
    encoder.set_compression(png::Compression::Default);
    encoder.set_filter(png::FilterType::NoFilter);
    encoder.add_itxt_chunk("Software".into(), made_by(canvas.command.as_deref())).map_err(failed)?;
    let mut writer = encoder.write_header().map_err(failed)?;
    writer.write_image_data(opaque.as_flattened()).map_err(failed)?;
    writer.finish().map_err(failed)?;
    Ok(file)
}
