//! A window on the plane, where the longest edge has length 1 and y runs upward.

use crate::canvas::Canvas;
pub use crate::interior::centre;
use crate::interior::{Interior, inward};
use crate::look::Style;
use crate::palette::{Colour, Fill, GRID, Hatch, INK, WHITE};
use crate::text::Type;
use nalgebra::Rotation2;
use pathfinding::prelude::bfs_reach;
use rollatlas_core::solid::circumradius;
use rollatlas_core::tiling::{Tile, Tiling, Vec2};
use std::collections::BTreeMap;

/// The size of a number in a tile or a face, in edges.
const NUMBER: f64 = 0.27;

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
    shows_numbers: bool,
    marks_sides: bool,
}

impl Scene {
    pub fn new(window: Window, canvas: Canvas) -> Scene {
        Scene {
            scale: window.scale(canvas.size()),
            canvas,
            centre: window.centre,
            unturn: Rotation2::new(-window.angle),
            shows_numbers: false,
            marks_sides: false,
        }
    }

    /// The least disc of the plane that holds all that shows: its middle and radius.
    pub fn disc(&self) -> (Vec2, f64) {
        (self.centre, self.canvas.width.hypot(self.canvas.height) / self.scale / 2.0)
    }

    pub fn pixel(&self, point: Vec2) -> Vec2 {
        let offset = self.unturn * (point - self.centre) * self.scale;
        Vec2::new(self.canvas.width / 2.0 + offset.x, self.canvas.height / 2.0 - offset.y)
    }

    pub fn pixels(&self, points: &[Vec2]) -> Vec<Vec2> {
        points.iter().map(|&point| self.pixel(point)).collect()
    }

    /// Whether some of the polygon may show.
    pub fn shows_polygon(&self, corners: &[Vec2]) -> bool {
        let bounds = Window::around(self.pixels(corners), 0.0, 1.0);
        let middle = Vec2::new(self.canvas.width, self.canvas.height) / 2.0;
        (bounds.centre - middle).abs() < bounds.half + middle
    }

    /// Whether some of the tile may show.
    pub fn shows(&self, tiling: &Tiling, tile: Tile) -> bool {
        if !tiling.is_regular() {
            return self.shows_polygon(&tiling.polygon(tile));
        }
        let at = self.pixel(tiling.centre(tile));
        let reach = circumradius(tiling.map.sides(tile.cell)) * self.scale;
        (-reach..self.canvas.width + reach).contains(&at.x)
            && (-reach..self.canvas.height + reach).contains(&at.y)
    }

    /// The tiles that show, found by spreading from one that does.
    pub fn tiles(&self, tiling: &Tiling, seed: Tile) -> Vec<Tile> {
        bfs_reach(seed, |&tile| tiling.neighbours(tile).filter(|&next| self.shows(tiling, next))).collect()
    }

    /// Polygons with thin edges, one path for each fill.
    pub fn fill(&mut self, polygons: impl IntoIterator<Item = (Vec<Vec2>, Fill)>) {
        let look = self.canvas.look;
        let mut by_fill = BTreeMap::<(u8, Fill), Vec<Vec<Vec2>>>::new();
        for (corners, fill) in polygons {
            by_fill.entry((look.ground(fill).lightness(), fill)).or_default().push(self.pixels(&corners));
        }
        // The lightest first, so that darker tiles keep their own edges.
        for ((lightness, fill), polygons) in by_fill.into_iter().rev() {
            let (edge, width) = match look.style {
                _ if lightness < 0x58 => (GRID, self.scale / 36.0),
                Style::Screen => (fill.colour.lit(0.62), self.scale / 36.0),
                // A fine black mesh would pass for a grey.
                Style::Print if self.scale < 12.0 => (look.ground(fill).lit(0.7), 0.3),
                Style::Print => (INK, self.scale / 44.0),
            };
            self.canvas.fill_tiles(&polygons, fill, edge, width.clamp(0.3, 0.9));
        }
    }

    /// Fills the tiles that show, and returns them.
    pub fn floor(&mut self, tiling: &Tiling, seed: Tile, fill: impl Fn(Tile) -> Fill) -> Vec<Tile> {
        let tiles = self.tiles(tiling, seed);
        self.fill(tiles.iter().map(|&tile| (tiling.polygon(tile), fill(tile))));
        tiles
    }

    /// Outlines the supertile of `member`, and returns those of `tiles` that lie in it.
    pub fn supertile(&mut self, tiling: &Tiling, tiles: &[Tile], member: Tile) -> Vec<Tile> {
        let inside: Vec<Tile> = tiles.iter().copied().filter(|tile| tile.shift == member.shift).collect();
        let mut border = Vec::new();
        for &tile in &inside {
            let sides = tiling.edges(tile).zip(tiling.neighbours(tile));
            border.extend(sides.filter_map(|(edge, next)| (next.shift != member.shift).then_some(edge)));
        }
        let width = (self.scale / 14.0).clamp(1.4, 2.6);
        self.lines(&border, WHITE, width + 1.4);
        self.lines(&border, INK, width);
        inside
    }

    pub fn lines(&mut self, lines: impl IntoIterator<Item = impl AsRef<[Vec2]>>, colour: Colour, width: f64) {
        let lines: Vec<_> = lines.into_iter().map(|line| self.pixels(line.as_ref())).collect();
        self.canvas.lines(lines, colour, width);
    }

    /// Text of a size in edges. It grows a little to be legible, and is `None` if that is not enough.
    fn legible(&self, size: f64) -> Option<Type> {
        let look = self.canvas.look;
        let size = (size * self.scale).min(44.0);
        (size >= (0.68 * look.least_text()).max(5.0)).then(|| look.text(size).anchor(0.5))
    }

    /// Text of a size in edges on a fill, left out where it would be too small to read.
    /// Returns how it was set.
    pub fn label(&mut self, at: Vec2, text: &str, size: f64, on: Fill) -> Option<Type> {
        let style = self.legible(size)?;
        let look = self.canvas.look;
        let at = self.pixel(at);
        let halo = (look.style == Style::Print && on.hatch != Hatch::None).then(|| look.ground(on));
        let style = Type { halo, ..style.colour(look.ground(on).contrast()) };
        self.canvas.text((at.x, at.y), text, style);
        Some(style)
    }

    /// Whether some polygon has had room for its number.
    pub fn shows_numbers(&self) -> bool {
        self.shows_numbers
    }

    /// Whether some number has left room for the dot at its side 0.
    pub fn marks_sides(&self) -> bool {
        self.marks_sides
    }

    /// A polygon's number, and a dot beside its side 0, as far as it has room for them.
    pub fn number(&mut self, corners: &[Vec2], number: u32, on: Fill) {
        let Interior { point, room } = Interior::of(corners);
        // A number may take more of a small tile than of a triangle.
        let size = (NUMBER * (1.3 * room).min(1.0)).min(15.0 / self.scale);
        self.shows_numbers |= self.label(point, &number.to_string(), size, on).is_some();
        if self.scale * room >= (3.2 * self.canvas.look.least_text()).max(24.0) {
            let edge = (corners[0] + corners[1]) / 2.0;
            let (to_number, across) = ((point - edge).normalize(), inward(corners[0], corners[1]));
            // A line to the number that leaves the side at a slant may end on another side.
            let direction = if to_number.dot(&across) > 0.9 { to_number } else { across };
            let dot = self.pixel(edge + direction * 0.08 * room);
            let colour = self.canvas.look.ground(on).contrast();
            self.canvas.dot(dot, (self.scale * room / 40.0).min(1.8), colour, colour);
            self.marks_sides = true;
        }
    }
}
