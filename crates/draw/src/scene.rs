//! A window on the plane, where an edge has length 1 and y runs upward.

use super::Canvas;
use super::canvas::Type;
use super::palette::{Colour, GRID};
use nalgebra::Rotation2;
use rollatlas_core::solid::circumradius;
use rollatlas_core::tiling::{Tile, Tiling, Vec2};
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

pub fn centre(corners: &[Vec2]) -> Vec2 {
    corners.iter().sum::<Vec2>() / corners.len() as f64
}

#[derive(Clone, Copy)]
pub struct Window {
    pub centre: Vec2,
    /// The direction that is drawn to the right, in radians.
    pub angle: f64,
    /// Half the width and half the height.
    pub half: Vec2,
}

impl Window {
    /// The least window in this direction that holds the points and a margin.
    pub fn around(points: impl IntoIterator<Item = Vec2>, angle: f64, margin: f64) -> Window {
        let turn = Rotation2::new(angle);
        let far = Vec2::repeat(f64::MAX);
        let turned = points.into_iter().map(|point| turn.inverse() * point);
        let (low, high) = turned.fold((far, -far), |(low, high), point| (low.inf(&point), high.sup(&point)));
        Window { centre: turn * (low + high) / 2.0, angle, half: ((high - low) / 2.0).add_scalar(margin) }
    }

    /// Pixels for one edge, if the window is to fit a box.
    pub fn scale(&self, (width, height): (f64, f64)) -> f64 {
        (width / self.half.x).min(height / self.half.y) / 2.0
    }
}

pub struct Scene {
    pub canvas: Canvas,
    /// Pixels for one edge.
    pub scale: f64,
    centre: Vec2,
    unturn: Rotation2<f64>,
}

impl Scene {
    pub fn new(window: Window, size: (f64, f64)) -> Scene {
        Scene {
            canvas: Canvas::new(size.0, size.1),
            scale: window.scale(size),
            centre: window.centre,
            unturn: Rotation2::new(-window.angle),
        }
    }

    pub fn pixel(&self, point: Vec2) -> Vec2 {
        let offset = self.unturn * (point - self.centre) * self.scale;
        Vec2::new(self.canvas.width / 2.0 + offset.x, self.canvas.height / 2.0 - offset.y)
    }

    fn pixels(&self, points: &[Vec2]) -> Vec<Vec2> {
        points.iter().map(|&point| self.pixel(point)).collect()
    }

    /// The tiles that show, found by spreading from one that does.
    pub fn tiles(&self, tiling: &Tiling, seed: Tile) -> Vec<Tile> {
        let shows = |tile: Tile| {
            let at = self.pixel(tiling.centre(tile));
            let reach = circumradius(tiling.map.sides(tile.cell)) * self.scale;
            (-reach..self.canvas.width + reach).contains(&at.x)
                && (-reach..self.canvas.height + reach).contains(&at.y)
        };
        let mut tiles = vec![seed];
        let mut seen = FxHashSet::from_iter([seed]);
        let mut read = 0;
        while let Some(&tile) = tiles.get(read) {
            read += 1;
            tiles.extend(tiling.neighbours(tile).filter(|&next| seen.insert(next) && shows(next)));
        }
        tiles
    }

    /// Polygons with thin edges, one path for each colour.
    pub fn fill(&mut self, polygons: impl IntoIterator<Item = (Vec<Vec2>, Colour)>) {
        let mut by_colour = BTreeMap::<Colour, Vec<Vec<Vec2>>>::new();
        for (corners, colour) in polygons {
            by_colour.entry(colour).or_default().push(self.pixels(&corners));
        }
        // The lightest first, so that darker tiles keep their own edges.
        for (colour, polygons) in by_colour.into_iter().rev() {
            let edge = if colour.contrast() == super::palette::WHITE && colour.0 < 0x800000 {
                GRID
            } else {
                colour.lit(0.62)
            };
            self.canvas.shapes(polygons, Some(colour), edge, (self.scale / 36.0).clamp(0.3, 0.9));
        }
    }

    pub fn lines(&mut self, lines: impl IntoIterator<Item = impl AsRef<[Vec2]>>, colour: Colour, width: f64) {
        let lines: Vec<_> = lines.into_iter().map(|line| self.pixels(line.as_ref())).collect();
        self.canvas.shapes(lines, None, colour, width);
    }

    /// Text of a size in edges, left out where it would be too small to read.
    pub fn label(&mut self, at: Vec2, text: &str, size: f64, colour: Colour) {
        let at = self.pixel(at);
        let size = (size * self.scale).min(30.0);
        if size >= 5.0 {
            self.canvas.text((at.x, at.y), text, Type::new(size).colour(colour).anchor(0.5));
        }
    }

    /// A polygon's number, and a dot beside its side 0.
    pub fn number(&mut self, corners: &[Vec2], number: u32, colour: Colour) {
        let middle = centre(corners);
        let edge = (corners[0] + corners[1]) / 2.0;
        self.label(middle, &number.to_string(), 0.27f64.min(15.0 / self.scale), colour);
        if self.scale >= 24.0 {
            let dot = self.pixel(edge + (middle - edge).normalize() * 0.08);
            self.canvas.dot(dot, (self.scale / 40.0).min(1.8), colour, colour);
        }
    }
}
