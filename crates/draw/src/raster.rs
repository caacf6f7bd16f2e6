//! A canvas's SVG as pixels. A canvas has only opaque paths and upright rectangular frames, so a
//! frame is cut out of the page, painted and put back. A general renderer gives each frame a layer
//! and a mask, which costs more than all the painting.

use crate::palette::Colour;
use resvg::tiny_skia::{FillRule, IntRect, LineJoin, Paint, Pixmap, Rect, Transform};
use resvg::usvg::{self, Group, Node};
use std::collections::BTreeSet;

/// A line of this many pixels' width hides the steps at the edge of its fill.
const COVERING_LINE: f32 = 0.5;
/// Below this many pixels' width, a line's corners look the same if they are not round.
const THIN_LINE: f32 = 2.0;

pub struct Raster {
    pub pixmap: Pixmap,
    /// The colours of fills and lines. Every other colour is a blend at an edge.
    pub flat_colours: BTreeSet<Colour>,
}

impl Raster {
    /// With `scale` pixels for each unit. `None` if that makes no pixel.
    pub fn of(tree: &usvg::Tree, scale: f32) -> Option<Raster> {
        let size = tree.size();
        let pixmap = Pixmap::new((size.width() * scale) as u32, (size.height() * scale) as u32)?;
        let mut raster = Raster { pixmap, flat_colours: BTreeSet::new() };
        raster.children(tree.root(), Transform::from_scale(scale, scale));
        Some(raster)
    }

    fn children(&mut self, group: &Group, transform: Transform) {
        for node in group.children() {
            match node {
                Node::Path(path) => self.path(path, transform),
                Node::Group(inner) => {
                    let transform = transform.pre_concat(inner.transform());
                    match inner.clip_path().and_then(|clip| clip.root().children().first()) {
                        Some(rectangle) => self.frame(inner, rectangle.bounding_box(), transform),
                        None => self.children(inner, transform),
                    }
                }
                Node::Image(_) | Node::Text(_) => unreachable!("a canvas has only paths"),
            }
        }
    }

    /// Paints a group, cut off at the pixels nearest to its edges.
    fn frame(&mut self, group: &Group, edges: Rect, transform: Transform) {
        let Some(area) = self.pixels_within(edges, transform) else { return };
        let Some(cutting) = self.pixmap.clone_rect(area) else { return };
        let page = std::mem::replace(&mut self.pixmap, cutting);
        self.children(group, transform.post_translate(-area.x() as f32, -area.y() as f32));
        let cutting = std::mem::replace(&mut self.pixmap, page);

        let page_width = self.pixmap.width() as usize;
        let page_rows = self.pixmap.pixels_mut().chunks_mut(page_width).skip(area.y() as usize);
        for (page_row, row) in page_rows.zip(cutting.pixels().chunks(area.width() as usize)) {
            page_row[area.left() as usize..area.right() as usize].copy_from_slice(row);
        }
    }

    fn pixels_within(&self, edges: Rect, transform: Transform) -> Option<IntRect> {
        let edges = edges.transform(transform)?;
        let [left, top, right, bottom] =
            [edges.left(), edges.top(), edges.right(), edges.bottom()].map(|edge| edge.round() as i32);
        let page = IntRect::from_xywh(0, 0, self.pixmap.width(), self.pixmap.height())?;
        IntRect::from_ltrb(left, top, right, bottom)?.intersect(&page)
    }

    fn path(&mut self, path: &usvg::Path, transform: Transform) {
        let stroke_pixels =
            path.stroke().map_or(0.0, |stroke| stroke.width().get() * transform.get_scale().0);
        if let Some(fill) = path.fill() {
            let mut paint = self.paint(fill.paint());
            paint.anti_alias = stroke_pixels < COVERING_LINE;
            self.pixmap.fill_path(path.data(), &paint, FillRule::Winding, transform, None);
        }
        if let Some(stroke) = path.stroke() {
            let paint = self.paint(stroke.paint());
            let mut stroke = stroke.to_tiny_skia();
            if stroke_pixels < THIN_LINE {
                stroke.line_join = LineJoin::Bevel;
            }
            self.pixmap.stroke_path(path.data(), &paint, &stroke, transform, None);
        }
    }

    fn paint(&mut self, source: &usvg::Paint) -> Paint<'static> {
        let &usvg::Paint::Color(usvg::Color { red, green, blue }) = source else {
            unreachable!("a canvas has only plain colours")
        };
        self.flat_colours.insert(Colour::from_channels([red, green, blue]));
        let mut paint = Paint::default();
        paint.set_color_rgba8(red, green, blue, u8::MAX);
        paint
    }
}
