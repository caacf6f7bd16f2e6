//! The closed, straight-sided shapes of which a picture shows something.

use super::Ornaments;
use nalgebra::Matrix3;
use rollatlas_core::error::{Result, ensure, fault};
use rollatlas_core::shapes::{self, Boxes, Polygon, Tolerance, Vec2};
use usvg::tiny_skia_path::{PathSegment, Point};
use usvg::{FillRule, Group, Node, Opacity, Paint};

/// Editors write some straight sides as curves. Their handles stray by less than this share of their length.
const STRAIGHT: f64 = 1e-3;
/// Less than this share of a shape is what rounding leaves of one that only touches its clip.
const SLIVER: f64 = 1e-4;

pub struct Shape {
    /// On the page.
    pub corners: Polygon,
    /// Their coordinates as the file has them, before any transform.
    pub written: Vec<f32>,
    /// The most that the transforms stretch those.
    pub scale: f64,
    /// Whether it is a hole in a filled path, or has one.
    pub bounds_hole: bool,
}

#[derive(Default)]
pub struct Seen {
    pub shapes: Vec<Shape>,
    pub ornaments: Ornaments,
}

/// One stroke of the pen.
#[derive(Default)]
struct Outline {
    corners: Polygon,
    is_closed: bool,
    is_curved: bool,
}

impl Outline {
    fn go(&mut self, handles: &[Vec2], to: Vec2) {
        let from = self.corners.last().copied().unwrap_or(to);
        let strays = |handle: &Vec2| {
            (to - from).perp(&(handle - from)).abs() > STRAIGHT * (to - from).norm_squared()
                || to == from && *handle != from
        };
        self.is_curved |= handles.iter().any(strays);
        self.corners.extend((to != from).then_some(to));
    }

    /// Rounded relative steps come back only nearly to the first corner.
    fn close_if_back(&mut self, tolerance: Tolerance) {
        let shortest =
            self.corners.windows(2).map(|ends| (ends[1] - ends[0]).norm()).fold(f64::MAX, f64::min);
        if let [first, _, .., last] = self.corners[..]
            && (last - first).norm() <= 2.0 * tolerance.share() * shortest
        {
            self.corners.pop();
            self.is_closed = true;
        }
    }

    fn has_area(&self) -> bool {
        shapes::area(&self.corners).abs() > 0.0 || self.corners.len() > 3
    }
}

fn outlines(path: &usvg::Path, tolerance: Tolerance) -> Vec<Outline> {
    let at = |point: Point| Vec2::new(point.x.into(), point.y.into());
    let mut outlines = Vec::<Outline>::new();
    for segment in path.data().segments() {
        match (segment, outlines.last_mut()) {
            (PathSegment::MoveTo(to), _) => {
                outlines.push(Outline { corners: vec![at(to)], ..Outline::default() })
            }
            (PathSegment::LineTo(to), Some(last)) => last.go(&[], at(to)),
            (PathSegment::QuadTo(handle, to), Some(last)) => last.go(&[at(handle)], at(to)),
            (PathSegment::CubicTo(first, second, to), Some(last)) => {
                last.go(&[at(first), at(second)], at(to))
            }
            (PathSegment::Close, Some(last)) => last.is_closed = true,
            (_, None) => {}
        }
    }
    outlines.iter_mut().for_each(|outline| outline.close_if_back(tolerance));
    outlines
}

/// For each outline of a filled path, whether it is a hole or has one.
fn holes(outlines: &[Outline], rule: FillRule) -> Vec<bool> {
    let mut bounds_hole = vec![false; outlines.len()];
    if outlines.len() == 1 {
        return bounds_hole;
    }
    let boxes = Boxes::new(outlines.iter().map(|outline| shapes::bounds(&outline.corners, 0.0)).enumerate());
    for (number, Outline { corners, .. }) in
        outlines.iter().enumerate().filter(|(_, outline)| outline.corners.len() > 2)
    {
        let (side, sense) = (corners[1] - corners[0], shapes::area(corners).signum());
        let just_inside = corners[0] + side / 2.0 + Vec2::new(-side.y, side.x) * sense * STRAIGHT;
        let winding = |&other: &usize| shapes::winding(&outlines[other].corners, just_inside);
        let around: Vec<usize> =
            boxes.meeting(shapes::bounds(&[just_inside], 0.0)).filter(|other| winding(other) != 0).collect();
        let turns: i32 = around.iter().map(winding).sum();
        if around.contains(&number) && if rule == FillRule::EvenOdd { turns % 2 == 0 } else { turns == 0 } {
            around.into_iter().for_each(|other| bounds_hole[other] = true);
        }
    }
    bounds_hole
}

/// The part of a polygon inside a convex one that runs counter-clockwise (Sutherland and Hodgman, 1974).
fn clipped(polygon: &[Vec2], window: &[Vec2]) -> Polygon {
    let cut = |polygon: Polygon, (start, along): (&Vec2, Vec2)| {
        let mut kept = Vec::with_capacity(polygon.len() + 1);
        for (from, side) in polygon.iter().zip(shapes::sides(&polygon)) {
            let [here, there] = [*from, from + side].map(|point| along.perp(&(point - start)));
            kept.extend((here >= 0.0).then_some(*from));
            kept.extend((here * there < 0.0).then(|| from + side * here / (here - there)));
        }
        kept
    };
    let nothing = || if window.len() < 3 { Vec::new() } else { polygon.to_vec() };
    window.iter().zip(shapes::sides(window)).fold(nothing(), cut)
}

fn matrix(transform: usvg::Transform) -> Matrix3<f64> {
    let usvg::Transform { sx, kx, ky, sy, tx, ty } = transform;
    Matrix3::new(sx, kx, tx, ky, sy, ty, 0.0, 0.0, 1.0).cast()
}

fn moved(corners: &[Vec2], transform: Matrix3<f64>) -> Polygon {
    corners.iter().map(|corner| (transform * corner.push(1.0)).xy()).collect()
}

/// The corners of the one rectangle that a clip consists of, counter-clockwise.
fn rectangle(clip: &Group, transform: Matrix3<f64>) -> Option<Polygon> {
    let transform = transform * matrix(clip.transform());
    let path = match clip.children() {
        _ if clip.clip_path().is_some() => return None,
        [Node::Group(inner)] => return rectangle(inner, transform),
        [Node::Path(path)] => path,
        _ => return None,
    };
    let [Outline { corners, is_curved: false, .. }] = &outlines(path, Tolerance::default())[..] else {
        return None;
    };
    let is_right = |corner| shapes::angle(corners, corner).cos().abs() < STRAIGHT;
    let mut window = (corners.len() == 4 && (0..4).all(is_right)).then(|| moved(corners, transform))?;
    if shapes::area(&window) < 0.0 {
        window.reverse();
    }
    Some(window)
}

/// Whether a fill or a stroke leaves any colour.
fn shows(paint: &Paint, opacity: Opacity) -> Result<bool> {
    let stops = match paint {
        _ if opacity.get() == 0.0 => return Ok(false),
        Paint::Color(_) => return Ok(true),
        Paint::LinearGradient(gradient) => gradient.stops(),
        Paint::RadialGradient(gradient) => gradient.stops(),
        Paint::Pattern(_) => {
            return Err(
                fault!(Unsupported: "a shape is painted with a pattern, which may itself show tiles; draw each tile as a shape of its own, with a plain fill"),
            );
        }
    };
    Ok(stops.iter().any(|stop| stop.opacity().get() > 0.0))
}

/// Where a group's children are drawn.
#[derive(Clone)]
struct Frame {
    transform: Matrix3<f64>,
    /// The part of the page that the clips leave.
    window: Polygon,
    tolerance: Tolerance,
}

impl Seen {
    fn add_group(&mut self, group: &Group, outer: &Frame) -> Result<()> {
        let mut frame = Frame { transform: outer.transform * matrix(group.transform()), ..outer.clone() };
        for clip in std::iter::successors(group.clip_path(), |clip| clip.clip_path()) {
            let window = rectangle(clip.root(), frame.transform * matrix(clip.transform()))
                .ok_or_else(|| fault!(Unsupported: "a clip that is not one rectangle is not supported"))?;
            frame.window = clipped(&frame.window, &window);
        }
        group.children().iter().try_for_each(|node| match node {
            Node::Group(inner) if inner.opacity().get() > 0.0 => self.add_group(inner, &frame),
            Node::Path(path) if path.is_visible() => self.add_path(path, &frame),
            _ => Ok(()),
        })
    }

    fn add_path(&mut self, path: &usvg::Path, frame: &Frame) -> Result<()> {
        let is_filled = path.fill().map_or(Ok(false), |fill| shows(fill.paint(), fill.opacity()))?;
        let is_stroked = path.stroke().map_or(Ok(false), |stroke| shows(stroke.paint(), stroke.opacity()))?;
        let outlines = outlines(path, frame.tolerance);
        let holes = path.fill().filter(|_| is_filled).map(|fill| holes(&outlines, fill.rule()));
        let stretch = frame.transform.fixed_view::<2, 2>(0, 0);
        for (number, outline) in outlines.iter().enumerate() {
            let corners = moved(&outline.corners, frame.transform);
            ensure!(
                corners.iter().flatten().all(|coordinate| coordinate.abs() < 1e30),
                "a coordinate is no finite number"
            );
            let area = |polygon: &[Vec2]| shapes::area(polygon).abs();
            if !is_filled && !is_stroked {
                self.ornaments.unseen += 1;
            } else if outline.is_curved {
                self.ornaments.curved += 1;
            } else if !outline.has_area() || !outline.is_closed && !is_filled {
                self.ornaments.lines += 1;
            } else if area(&clipped(&corners, &frame.window)) < SLIVER * area(&corners) {
                self.ornaments.unseen += 1;
            } else {
                self.shapes.push(Shape {
                    corners,
                    written: outline.corners.iter().flatten().map(|&coordinate| coordinate as f32).collect(),
                    scale: stretch.column(0).norm().max(stretch.column(1).norm()),
                    bounds_hole: holes.as_ref().is_some_and(|holes| holes[number]),
                });
            }
        }
        Ok(())
    }
}

/// `page` is the width and the height.
pub fn seen(tree: &usvg::Tree, page: Vec2, tolerance: Tolerance) -> Result<Seen> {
    let window = vec![Vec2::zeros(), Vec2::new(page.x, 0.0), page, Vec2::new(0.0, page.y)];
    let mut seen = Seen::default();
    seen.add_group(tree.root(), &Frame { transform: Matrix3::identity(), window, tolerance })?;
    Ok(seen)
}
