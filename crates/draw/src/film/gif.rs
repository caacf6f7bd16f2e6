//! A film as a GIF, painted by resvg. All frames share one palette, so nothing flickers, and each
//! holds only the rectangle that changes, in which the pixels that stay are transparent.

use super::Film;
use crate::canvas::Canvas;
use crate::tree::{failed, parse};
use resvg::tiny_skia::{IntRect, Pixmap, Rect, Transform};
use resvg::usvg::Tree;
use rollatlas_core::error::Result;
use rustc_hash::FxHashMap;

type Rgb = [u8; 3];

/// The index after the palette's colours.
const CLEAR: u8 = 255;
/// About so many frames choose the palette.
const SAMPLES: usize = 16;

fn colours(pixmap: &Pixmap) -> impl Iterator<Item = Rgb> {
    pixmap.data().as_chunks::<4>().0.iter().map(|&[red, green, blue, _]| [red, green, blue])
}

fn distance(a: Rgb, b: Rgb) -> u32 {
    let square = |channel: usize| u32::from(a[channel].abs_diff(b[channel])).pow(2);
    2 * square(0) + 4 * square(1) + square(2)
}

struct Palette {
    colours: Vec<Rgb>,
    nearest: FxHashMap<Rgb, u8>,
}

impl Palette {
    /// Takes again and again the colour that is missed most. A quantiser for photographs would
    /// average, and so tint the flat fills and the white page.
    fn of(counts: FxHashMap<Rgb, u32>) -> Palette {
        let mut wanted: Vec<(Rgb, u64, u32)> =
            counts.into_iter().map(|(colour, count)| (colour, count.into(), u32::MAX)).collect();
        let mut colours = Vec::new();
        while colours.len() < CLEAR.into()
            && let Some(&(best, ..)) =
                wanted.iter().max_by_key(|&&(colour, count, gap)| (count * u64::from(gap), colour))
        {
            colours.push(best);
            wanted.retain_mut(|(colour, _, gap)| {
                *gap = distance(*colour, best).min(*gap);
                *gap > 0
            });
        }
        Palette { colours, nearest: FxHashMap::default() }
    }

    fn index(&mut self, colour: Rgb) -> u8 {
        *self.nearest.entry(colour).or_insert_with(|| {
            let indices = (0..CLEAR).zip(&self.colours);
            indices.min_by_key(|&(_, &entry)| distance(entry, colour)).map_or(0, |(index, _)| index)
        })
    }
}

/// Paints frames, in their order.
struct Painter<'a> {
    film: &'a Film,
    /// The page with the trail so far, and the number of stops in that.
    ground: Pixmap,
    stops: usize,
    /// What the next frame must paint over.
    stale: Rect,
}

impl<'a> Painter<'a> {
    fn new(film: &'a Film, ground: Pixmap) -> Result<Painter<'a>> {
        let stale = Rect::from_xywh(0.0, 0.0, ground.width() as f32, ground.height() as f32);
        Ok(Painter { film, ground, stops: 0, stale: stale.ok_or_else(|| failed("it is empty"))? })
    }

    /// The part of the page that differs from the last frame painted.
    fn paint(&mut self, frame: usize) -> Result<(IntRect, Pixmap)> {
        let (left, top) = (self.film.origin.0 as f32, self.film.origin.1 as f32);
        let layer = |canvas: &Canvas| parse(&canvas.to_clear_svg());
        let bounds = |tree: &Tree| {
            let stroked = tree.root().abs_stroke_bounding_box();
            let moved = stroked.transform(Transform::from_translate(left, top));
            moved.and_then(|stroked| stroked.outset(2.0, 2.0)).unwrap_or(stroked)
        };
        let mut changed = vec![self.stale];
        while let Some(stop) = self.film.trail.get(self.stops).filter(|stop| stop.frames.contains(&frame)) {
            let tree = layer(&stop.canvas)?;
            resvg::render(&tree, Transform::from_translate(left, top), &mut self.ground.as_mut());
            changed.push(bounds(&tree));
            self.stops += 1;
        }
        let solid = layer(&self.film.poses[frame].canvas)?;
        self.stale = bounds(&solid);
        changed.push(self.stale);

        let corners = changed.iter().flat_map(|rectangle| {
            [(rectangle.left(), rectangle.top()), (rectangle.right(), rectangle.bottom())]
        });
        let part = Rect::from_points(&corners.map(Into::into).collect::<Vec<_>>()).and_then(|all| {
            let page = IntRect::from_xywh(0, 0, self.ground.width(), self.ground.height())?;
            let rect = all.round_out()?.intersect(&page)?;
            Some((rect, self.ground.clone_rect(rect)?))
        });
        let (rect, mut pixmap) = part.ok_or_else(|| failed("a frame is empty"))?;
        let shift = Transform::from_translate(left - rect.x() as f32, top - rect.y() as f32);
        resvg::render(&solid, shift, &mut pixmap.as_mut());
        Ok((rect, pixmap))
    }
}

impl Film {
    /// One pixel for each unit of the figure.
    pub fn to_gif(&self) -> Result<Vec<u8>> {
        let too_large = |_| failed("the page is too large for a GIF");
        let width = u16::try_from(self.backdrop.width as u32).map_err(too_large)?;
        let height = u16::try_from(self.backdrop.height as u32).map_err(too_large)?;
        let mut page = Pixmap::new(width.into(), height.into()).ok_or_else(|| failed("it is empty"))?;
        page.fill(resvg::tiny_skia::Color::WHITE);
        resvg::render(&parse(&self.backdrop.to_clear_svg())?, Transform::identity(), &mut page.as_mut());

        let mut counts = FxHashMap::default();
        let mut sampler = Painter::new(self, page.clone())?;
        for frame in (0..self.poses.len()).step_by(self.poses.len() / SAMPLES + 1) {
            colours(&sampler.paint(frame)?.1).for_each(|colour| *counts.entry(colour).or_default() += 1);
        }
        let mut palette = Palette::of(counts);
        let mut table = palette.colours.clone();
        table.resize(usize::from(CLEAR) + 1, [0; 3]);
        let mut encoder =
            gif::Encoder::new(Vec::new(), width, height, table.as_flattened()).map_err(failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;

        let mut painter = Painter::new(self, page)?;
        let mut shown: Vec<Option<Rgb>> = vec![None; usize::from(width) * usize::from(height)];
        for (frame, &delay) in self.delays.iter().enumerate() {
            let (rect, pixmap) = painter.paint(frame)?;
            let rows = shown.chunks_mut(width.into()).skip(rect.y() as usize);
            let before = rows.flat_map(|row| &mut row[rect.left() as usize..rect.right() as usize]);
            let indices = colours(&pixmap).zip(before).map(|(colour, before)| {
                if before.replace(colour) == Some(colour) { CLEAR } else { palette.index(colour) }
            });
            let frame = gif::Frame {
                delay,
                dispose: gif::DisposalMethod::Keep,
                transparent: Some(CLEAR),
                left: rect.x() as u16,
                top: rect.y() as u16,
                width: rect.width() as u16,
                height: rect.height() as u16,
                buffer: indices.collect::<Vec<u8>>().into(),
                ..gif::Frame::default()
            };
            encoder.write_frame(&frame).map_err(failed)?;
        }
        encoder.into_inner().map_err(failed)
    }
}
