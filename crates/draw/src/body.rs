//! The panels of the solid: its net, and a shaded view.

use super::Canvas;
use super::palette::{Colour, FACES, FAINT, INK, START_FACE, UNUSED_FACE, USED_FACE};
use super::panel::{Legend, Mark, panel};
use super::scene::{Scene, Window, centre};
use nalgebra::{Matrix3, Rotation3};
use rollatlas_core::error::Result;
use rollatlas_core::map::Face;
use rollatlas_core::roll::Report;
use rollatlas_core::solid::{Solid, Vec3, area_vector};
use rollatlas_core::tiling::Vec2;

fn start_face(solid: &Solid, report: Option<&Report>) -> Face {
    report.map_or(Face(0), |report| solid.map.face(report.start.dart))
}

fn colour(solid: &Solid, report: Option<&Report>, face: Face) -> Colour {
    let unused = report.is_none_or(|report| report.unused_faces.contains(&face));
    let (colour, _) = if unused {
        UNUSED_FACE
    } else if face == start_face(solid, report) {
        START_FACE
    } else {
        USED_FACE
    };
    colour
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

pub fn net(solid: &Solid, report: Option<&Report>, size: (f64, f64)) -> Result<Canvas> {
    let net = solid.net(start_face(solid, report))?;
    Ok(panel(size, "Net, seen from outside", &Legend::of(&FACES).with(Mark::Dot(INK), "side 0"), |room| {
        let mut scene = Scene::new(best_window(&net, room), room);
        scene.fill(solid.map.faces().map(|face| (net[face.index()].clone(), colour(solid, report, face))));
        for face in solid.map.faces() {
            scene.number(&net[face.index()], face.0, colour(solid, report, face).contrast());
        }
        scene.canvas
    }))
}

/// A face as the reader sees it.
struct Projected {
    face: Face,
    corners: Vec<Vec2>,
    normal: Vec3,
}

/// The solid with its faces coloured by their use, and the start face in front.
pub fn view(solid: &Solid, report: Option<&Report>, size: (f64, f64)) -> Canvas {
    shaded(solid, start_face(solid, report), size, &Legend::of(&FACES), |face| colour(solid, report, face))
}

pub fn plain_view(solid: &Solid, size: (f64, f64)) -> Canvas {
    shaded(solid, Face(0), size, &Legend::default(), |_| FAINT)
}

/// An orthographic view, with one face turned nearly towards the reader.
fn shaded(
    solid: &Solid,
    front: Face,
    size: (f64, f64),
    legend: &Legend,
    colour: impl Fn(Face) -> Colour,
) -> Canvas {
    let front = solid.corners(front);
    let right = front[1] - front[0];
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
        solid.map.faces().map(project).filter(|own| own.normal.z > 1e-6).collect()
    };
    // Of a few tilts, the one in which the faces show best: large, and none of them edge-on.
    let views = [[0.3, -0.35], [0.5, -0.6], [-0.5, -0.6], [0.6, 0.6], [-0.6, 0.6], [0.9, -0.3], [-0.9, -0.3]]
        .map(visible);
    let merit = |view: &[Projected]| {
        view.iter().map(|own| own.corners.len() as f64 * own.normal.z.sqrt()).sum::<f64>()
    };
    let faces = views
        .into_iter()
        .reduce(|best, next| if merit(&next) > 1.1 * merit(&best) { next } else { best })
        .unwrap_or_default();

    panel(size, "Solid", legend, |room| {
        let window = Window::around(faces.iter().flat_map(|own| own.corners.clone()), 0.0, 0.0);
        let mut scene = Scene::new(Window { half: window.half * 1.14, ..window }, room);
        for Projected { face, corners, normal } in &faces {
            let shade = colour(*face).lit(0.72 + 0.28 * normal.dot(&light).max(0.0));
            let pixels: Vec<Vec2> = corners.iter().map(|&corner| scene.pixel(corner)).collect();
            scene.canvas.shapes([pixels], Some(shade), INK, 0.9);
            if normal.z > 0.45 {
                let size = 0.22f64.min(15.0 / scene.scale);
                scene.label(centre(corners), &face.0.to_string(), size, shade.contrast());
            }
        }
        scene.canvas
    })
}
