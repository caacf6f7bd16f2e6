//! A fixed camera that looks down on the floor in mild perspective, and the light.

use super::Script;
use super::motion::Frame;
use crate::body::best_window;
use crate::scene::Window;
use nalgebra::Rotation3;
use rollatlas_core::shapes;
use rollatlas_core::solid::Vec3;
use rollatlas_core::tiling::Vec2;

/// Its angle from straight down, in radians.
const TILT: f64 = 0.8;
/// It is turned so far from the route or the board, so that a solid shows its sides.
const ASKEW: f64 = 0.33;
/// Its distance, in radii of the scene. The horizon is then far outside the picture.
const DISTANCE: f64 = 4.5;
/// The least and the greatest height of the picture, as shares of its width.
const HEIGHTS: (f64, f64) = (0.42, 0.72);

pub struct Camera {
    pub eye: Vec3,
    /// Towards the light.
    pub light: Vec3,
    /// The direction on the floor that is drawn to the right.
    pub right: Vec3,
    /// Pixels for a length of 1 in the middle of the scene.
    pub scale: f64,
    /// From the world to right, up and backward.
    turn: Rotation3<f64>,
    distance: f64,
    centre: Vec2,
    size: Vec2,
}

impl Camera {
    /// One that sees the solid and its shadow in every frame, in a picture of this width.
    pub fn new(script: &Script, frames: &[Frame], width: f64) -> Camera {
        let tiles: Vec<Vec<Vec2>> = script.stops.iter().map(|stop| stop.corners.clone()).collect();
        let along = if script.in_view.is_empty() { best_window(&tiles, (2.0, 1.0)).angle } else { 0.0 };
        let heading = Rotation3::from_axis_angle(&Vec3::z_axis(), along + ASKEW);
        let turn = (heading * Rotation3::from_axis_angle(&Vec3::x_axis(), TILT)).inverse();

        let mut points: Vec<Vec3> = frames.iter().flat_map(|frame| frame.points.iter().copied()).collect();
        points.extend(script.in_view.iter().map(|point| point.push(0.0)));
        let edge = shapes::longest_side(&tiles[0]);
        let target = Window::around(points.iter().map(Vec3::xy), 0.0, 0.0).centre.push(0.0);
        let radius = points.iter().map(|point| (point - target).norm()).fold(3.0 * edge, f64::max);
        let mut camera = Camera {
            eye: target + turn.inverse() * Vec3::z() * DISTANCE * radius,
            light: heading * Vec3::new(-0.42, -0.2, 0.885).normalize(),
            right: heading * Vec3::x(),
            scale: 1.0,
            turn,
            distance: DISTANCE * radius,
            centre: Vec2::zeros(),
            size: Vec2::zeros(),
        };

        let seen = points.iter().flat_map(|&point| [point, camera.shadow(point)]);
        let mut window = Window::around(seen.map(|point| camera.projected(point)), 0.0, 0.45 * edge);
        window.half = window.half.sup(&Vec2::new(3.2 * edge, edge));
        let height = width * (window.half.y / window.half.x).clamp(HEIGHTS.0, HEIGHTS.1);
        camera.size = Vec2::new(width, height.round());
        camera.scale = window.scale(camera.size());
        camera.centre = window.centre;
        camera
    }

    pub fn size(&self) -> (f64, f64) {
        (self.size.x, self.size.y)
    }

    /// Where a point's shadow falls.
    pub fn shadow(&self, point: Vec3) -> Vec3 {
        point - self.light * (point.z / self.light.z)
    }

    fn depth(&self, point: Vec3) -> f64 {
        -(self.turn * (point - self.eye)).z
    }

    fn projected(&self, point: Vec3) -> Vec2 {
        let seen = self.turn * (point - self.eye);
        seen.xy() * (self.distance / -seen.z)
    }

    pub fn pixel(&self, point: Vec3) -> Vec2 {
        let offset = (self.projected(point) - self.centre) * self.scale;
        self.size / 2.0 + Vec2::new(offset.x, -offset.y)
    }

    /// Of points on the floor.
    pub fn pixels(&self, points: &[Vec2]) -> Vec<Vec2> {
        points.iter().map(|point| self.pixel(point.push(0.0))).collect()
    }

    /// Whether some of a polygon on the floor may be in the picture.
    pub fn shows(&self, corners: &[Vec2]) -> bool {
        let bounds = Window::around(self.pixels(corners), 0.0, 1.0);
        corners.iter().all(|corner| self.depth(corner.push(0.0)) > 0.0)
            && (bounds.centre - self.size / 2.0).abs() < bounds.half + self.size / 2.0
    }
}
