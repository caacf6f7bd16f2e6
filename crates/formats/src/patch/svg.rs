//! A patch as a picture. usvg turns shapes, groups and `use` into paths, and each closed outline is a tile.
//!
//! Text and images are no tiles, and no other file is opened.

use super::ReadPatch;
use crate::text::{self, line};
use nalgebra::Matrix3;
use rollatlas_core::error::{Result, ensure, fault, quote};
use rollatlas_core::limits;
use rollatlas_core::patch::Patch;
use rollatlas_core::shapes::{Polygon, Tolerance, Vec2};
use rustc_hash::FxHashSet;
use usvg::roxmltree::{Document, ParsingOptions};
use usvg::tiny_skia_path::{PathSegment, Point};

/// Editors write some straight sides as curves. Their handles stray by less than this share of their length.
const STRAIGHT: f64 = 1e-3;

/// The XML parser recurses, so the depth is counted before it runs.
fn check_depth(text: &str) -> Result<()> {
    let mut depth = 0usize;
    for tag in text.split('<').skip(1).filter(|tag| !tag.starts_with(['!', '?'])) {
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.contains("/>") {
            depth += 1;
        }
        ensure!(depth <= limits::SVG_DEPTH, TooLarge: "the elements are nested deeper than the limit of {}", limits::SVG_DEPTH);
    }
    Ok(())
}

/// A viewer passes over what it cannot read, which here would lose or move tiles in silence.
fn check_geometry(document: &Document) -> Result<()> {
    let ids: FxHashSet<&str> = document.descendants().filter_map(|node| node.attribute("id")).collect();
    for node in document.descendants() {
        for attribute in node.attributes().filter(|own| own.namespace().is_none() || own.name() == "href") {
            let value = attribute.value();
            let cause = match (node.tag_name().name(), attribute.name()) {
                ("use", "href") if !value.trim().strip_prefix('#').is_some_and(|id| ids.contains(id)) => {
                    "names no element of this file"
                }
                ("path", "d") if svgtypes::PathParser::from(value).any(|part| part.is_err()) => "is no path",
                ("polygon" | "polyline", "points")
                    if 2 * svgtypes::PointsParser::from(value).count() < text::words(value).count() =>
                {
                    "is no list of points"
                }
                (_, "transform") if value != "none" && value.parse::<svgtypes::Transform>().is_err() => {
                    "is no transform"
                }
                _ => continue,
            };
            let row = document.text_pos_at(node.range().start).row as usize;
            return Err(fault!("{} {cause}", quote(value)).at(line(row)()));
        }
    }
    Ok(())
}

/// One stroke of the pen.
#[derive(Default)]
struct Outline {
    corners: Polygon,
    is_closed: bool,
    /// Where a side that is not straight begins.
    curve: Option<Vec2>,
}

impl Outline {
    fn go(&mut self, handles: &[Vec2], to: Vec2) {
        let from = self.corners.last().copied().unwrap_or(to);
        let strays = |handle: &Vec2| {
            (to - from).perp(&(handle - from)).abs() > STRAIGHT * (to - from).norm_squared()
                || to == from && *handle != from
        };
        self.curve = self.curve.or(handles.iter().any(strays).then_some(from));
        self.corners.push(to);
    }

    /// Rounded relative steps come back only nearly to the first corner.
    fn close_if_back(&mut self) {
        if let [first, second, .., last] = self.corners[..]
            && (last - first).norm() <= 0.01 * (second - first).norm()
        {
            self.corners.pop();
            self.is_closed = true;
        }
    }
}

#[derive(Default)]
struct Picture {
    polygons: Vec<Polygon>,
    lines: usize,
}

impl Picture {
    fn add_group(&mut self, group: &usvg::Group, outer: Matrix3<f64>) -> Result<()> {
        let usvg::Transform { sx, kx, ky, sy, tx, ty } = group.transform();
        let transform = outer * Matrix3::new(sx, kx, tx, ky, sy, ty, 0.0, 0.0, 1.0).cast::<f64>();
        group.children().iter().try_for_each(|node| match node {
            usvg::Node::Group(inner) if inner.opacity().get() > 0.0 => self.add_group(inner, transform),
            usvg::Node::Path(path) if path.is_visible() => self.add_path(path, transform),
            _ => Ok(()),
        })
    }

    fn add_path(&mut self, path: &usvg::Path, transform: Matrix3<f64>) -> Result<()> {
        let at = |point: Point| (transform * Vec2::new(point.x.into(), point.y.into()).push(1.0)).xy();
        let mut outlines = Vec::<Outline>::new();
        for segment in path.data().segments() {
            match (segment, outlines.last_mut()) {
                (PathSegment::MoveTo(to), _) => {
                    outlines.push(Outline { corners: vec![at(to)], ..Outline::default() })
                }
                (PathSegment::LineTo(to), Some(own)) => own.go(&[], at(to)),
                (PathSegment::QuadTo(handle, to), Some(own)) => own.go(&[at(handle)], at(to)),
                (PathSegment::CubicTo(first, second, to), Some(own)) => {
                    own.go(&[at(first), at(second)], at(to))
                }
                (PathSegment::Close, Some(own)) => own.is_closed = true,
                (_, None) => {}
            }
        }
        for mut outline in outlines {
            outline.close_if_back();
            // A fill closes an outline.
            if !outline.is_closed && path.fill().is_none()
                || outline.corners.len() < 3 && outline.curve.is_none()
            {
                self.lines += 1;
            } else if let Some(from) = outline.curve {
                let id = if path.id().is_empty() { String::new() } else { format!(" {}", quote(path.id())) };
                return Err(
                    fault!(NotATiling: "the shape{id} is curved from ({:.2}, {:.2}) on; tiles have straight sides, so remove or straighten it", from.x, from.y),
                );
            } else {
                self.polygons.push(outline.corners);
            }
        }
        Ok(())
    }

    /// Leaves out each upright rectangle that holds the middle of every other shape, and counts them.
    fn remove_backgrounds(&mut self) -> usize {
        let is_upright = |corners: &&Polygon| {
            corners.len() == 4
                && rollatlas_core::shapes::sides(corners).all(|side| side.amin() <= 1e-5 * side.amax())
        };
        let middle = |corners: &Polygon| corners.iter().sum::<Vec2>() / corners.len() as f64;
        let area = |corners: &Polygon| rollatlas_core::shapes::area(corners).abs();
        let before = self.polygons.len();
        let smallest = self.polygons.iter().map(area).fold(f64::MAX, f64::min);
        let all = bounds(self.polygons.iter().map(middle));
        let is_background = |corners: &Polygon| {
            let [low, high] = bounds(corners.iter().copied());
            is_upright(&corners) && area(corners) > 2.0 * smallest && low <= all[0] && all[1] <= high
        };
        self.polygons.retain(|corners| !is_background(corners));
        before - self.polygons.len()
    }
}

fn bounds(points: impl Iterator<Item = Vec2>) -> [Vec2; 2] {
    let far = Vec2::repeat(f64::MAX);
    points.fold([far, -far], |[low, high], point| [low.inf(&point), high.sup(&point)])
}

/// From the page's pixels to the file's own units, in which a message should give places.
fn to_own_units(document: &Document, page: usvg::Size) -> Option<Matrix3<f64>> {
    let view: svgtypes::ViewBox = document.root_element().attribute("viewBox")?.parse().ok()?;
    let page = Vec2::new(page.width().into(), page.height().into());
    let scale = (view.w / page.x).max(view.h / page.y);
    let origin = Vec2::new(view.x + view.w / 2.0, view.y + view.h / 2.0) - page * scale / 2.0;
    Some(Matrix3::new_scaling(scale).append_translation(&origin))
}

pub fn read(name: &str, text: &str, tolerance: Tolerance) -> Result<ReadPatch> {
    check_depth(text)?;
    let document = Document::parse_with_options(
        text.trim_start(),
        ParsingOptions { allow_dtd: true, ..Default::default() },
    )
    .map_err(|error| fault!("the SVG is malformed: {error}"))?;
    check_geometry(&document)?;
    let image_href_resolver = usvg::ImageHrefResolver {
        resolve_data: Box::new(|_, _, _| None),
        resolve_string: Box::new(|_, _| None),
    };
    let tree =
        usvg::Tree::from_xmltree(&document, &usvg::Options { image_href_resolver, ..Default::default() })
            .map_err(|error| fault!("the SVG cannot be read: {error}"))?;
    let mut picture = Picture::default();
    picture.add_group(tree.root(), to_own_units(&document, tree.size()).unwrap_or_else(Matrix3::identity))?;
    drop((tree, document));
    let backgrounds = picture.remove_backgrounds();
    let Picture { polygons, lines } = picture;
    ensure!(!polygons.is_empty(), NotATiling: "the picture has no closed shapes; each tile must be one, and not a set of lines");

    // In the file y runs downwards. A fault is sought again there, so that its place is the file's.
    let upright = |corners: &Polygon| corners.iter().map(|corner| Vec2::new(corner.x, -corner.y)).collect();
    let patch = Patch::new(name, polygons.iter().map(upright).collect(), tolerance)
        .map_err(|error| Patch::new(name, polygons, tolerance).err().unwrap_or(error))?;
    Ok(ReadPatch { patch, backgrounds, lines })
}
