//! The panels of the solid: its net, and a shaded view.

use crate::canvas::Canvas;
use crate::interior::Interior;
use crate::legend::Legend;
use crate::look::Look;
use crate::names;
use crate::page::{Page, Part, Picture};
use crate::palette::{FACES, FAINT, Fill, INK, START_FACE, UNUSED_FACE, USED_FACE};
use crate::reach::SIDE_0;
use crate::scene::{Scene, Window, centre};
use nalgebra::{Matrix3, Rotation3};
use rollatlas_core::error::Result;
use rollatlas_core::map::Face;
use rollatlas_core::roll::Report;
use rollatlas_core::shapes;
use rollatlas_core::solid::{Solid, Vec3, area_vector};
use rollatlas_core::tiling::Vec2;

fn start_face(solid: &Solid, report: Option<&Report>) -> Face {
    report.map_or(Face(0), |report| solid.map.face(report.start.dart))
}

fn fill(solid: &Solid, report: Option<&Report>, face: Face) -> Fill {
    if report.is_none_or(|report| report.unused_faces.contains(&face)) {
        UNUSED_FACE.fill
    } else if face == start_face(solid, report) {
        START_FACE.fill
    } else {
        USED_FACE.fill
    }
}

/// The window, turned by some multiple of 15°, in which the polygons are largest.
pub fn best_window(polygons: &[Vec<Vec2>], size: (f64, f64)) -> Window {
    let window = |step: u8| {
        Window::around(polygons.iter().flatten().copied(), f64::from(step) * 15f64.to_radians(), 0.2)
    };
    (1..12)
        .map(window)
        .fold(window(0), |best, next| if next.scale(size) > best.scale(size) * 1.001 { next } else { best })
}

/// The net with its faces filled by their use.
pub fn net(solid: &Solid, report: Option<&Report>, canvas: Canvas) -> Result<Picture> {
    unfolded(solid, start_face(solid, report), canvas, |face| fill(solid, report, face))
}

fn unfolded(solid: &Solid, root: Face, canvas: Canvas, fill: impl Fn(Face) -> Fill) -> Result<Picture> {
    let mut net = solid.net(root)?;
    if !solid.is_regular() {
        // A net's unit is its root's side 0, and a scene's is the longest edge.
        let longest = net.iter().map(|face| shapes::longest_side(face)).fold(0.0, f64::max);
        net.iter_mut().flatten().for_each(|corner| *corner /= longest);
    }
    let mut scene = Scene::new(best_window(&net, canvas.size()), canvas);
    scene.fill(solid.map.faces().map(|face| (net[face.index()].clone(), fill(face))));
    for face in solid.map.faces() {
        scene.number(&net[face.index()], face.0, fill(face));
    }
    let legend = Legend::of(&FACES).with_if(scene.marks_sides(), SIDE_0.0, SIDE_0.1);
    Ok(Picture::new("Net, seen from outside", scene.canvas, legend))
}

/// A face as the reader sees it.
struct Projected {
    face: Face,
    corners: Vec<Vec2>,
    normal: Vec3,
}

/// The solid with its faces filled by their use, and the start face in front.
pub fn view(solid: &Solid, report: Option<&Report>, canvas: Canvas) -> Picture {
    shaded(solid, start_face(solid, report), canvas, |face| fill(solid, report, face))
}

/// A solid by itself, and its net.
pub fn solid_figure(solid: &Solid, look: Look) -> Result<Canvas> {
    let parts = vec![
        Part::new((260.0, 300.0), 140.0, |canvas| Ok(shaded(solid, Face(0), canvas, |_| FAINT.into()))),
        Part::new((400.0, 300.0), 230.0, |canvas| unfolded(solid, Face(0), canvas, |_| FAINT.into())),
    ];
    let map = &solid.map;
    let subtitle = format!(
        "{} faces, {} edges, {} vertices",
        map.face_count(),
        map.dart_count() / 2,
        solid.points.len()
    );
    Page::of_rows(look, &names::capitalised(&names::solid(solid)), &subtitle, vec![parts])
}

fn shaded(solid: &Solid, front: Face, canvas: Canvas, fill: impl Fn(Face) -> Fill) -> Picture {
    labelled(solid, front, canvas, fill, |face| Some(face.0.to_string()))
}

/// An orthographic view, with one face turned nearly towards the reader.
pub(crate) fn labelled(
    solid: &Solid,
    front: Face,
    canvas: Canvas,
    fill: impl Fn(Face) -> Fill,
    label: impl Fn(Face) -> Option<String>,
) -> Picture {
    let front = solid.corners(front);
    let side = front[1] - front[0];
    let right = if solid.is_regular() { side } else { side.normalize() };
    let towards = area_vector(&front).normalize();
    let facing = Matrix3::from_columns(&[right, towards.cross(&right), towards]).transpose();
    let light = Vec3::new(-0.35, 0.55, 0.76);
    let visible = |[pitch, yaw]: [f64; 2]| -> Vec<Projected> {
        let turn = Rotation3::from_euler_angles(pitch, yaw, 0.0) * facing;
        let project = |face| {
            let corners: Vec<Vec3> = solid.corners(face).iter().map(|corner| turn * corner).collect();
            let normal = area_vector(&corners).normalize();
            Projected { face, corners: corners.iter().map(Vec3::xy).collect(), normal }
        };
        solid.map.faces().map(project).filter(|facet| facet.normal.z > 1e-6).collect()
    };
    // Of a few tilts, the one in which the faces show best: large, and none of them edge-on.
    let views = [[0.3, -0.35], [0.5, -0.6], [-0.5, -0.6], [0.6, 0.6], [-0.6, 0.6], [0.9, -0.3], [-0.9, -0.3]]
        .map(visible);
    let merit = |view: &[Projected]| {
        view.iter().map(|facet| facet.corners.len() as f64 * facet.normal.z.sqrt()).sum::<f64>()
    };
    let faces = views
        .into_iter()
        .reduce(|best, next| if merit(&next) > 1.1 * merit(&best) { next } else { best })
        .unwrap_or_default();

    let window = Window::around(faces.iter().flat_map(|facet| facet.corners.clone()), 0.0, 0.0);
    let mut scene = Scene::new(Window { half: window.half * 1.14, ..window }, canvas);
    for Projected { face, corners, normal } in &faces {
        let pixels = scene.pixels(corners);
        scene.canvas.fill_in_light(&[pixels], fill(*face), 0.8 + 0.2 * normal.dot(&light).max(0.0), INK, 0.9);
        if let Some(label) = label(*face).filter(|_| normal.z > 0.45) {
            let Interior { point, room } = if solid.is_regular() {
                Interior { point: centre(corners), room: 1.0 }
            } else {
                Interior::of(corners)
            };
            scene.label(point, &label, (0.22 * room).min(15.0 / scene.scale), fill(*face));
        }
    }
    Picture::new("Solid", scene.canvas, Legend::of(&FACES))
}
