//! A route as a film: the solid tips over each edge, and the floor keeps its trail.
//!
//! `motion` poses the solid, `camera` looks at it and `paint` draws it. A film is a backdrop under layers,
//! each of which shows for some frames. An SVG switches them on and off, and `gif` paints what changes.
//! A [`Script`] holds only polygons, so any kind of floor can have a film; `route` writes that of a shortest route.

mod camera;
#[cfg(feature = "render")]
mod gif;
mod motion;
mod paint;
mod route;

#[cfg(test)]
mod tests;

pub use route::route_film;
pub(crate) use route::tiles_shown;

use crate::canvas::Canvas;
use crate::legend::{Legend, Mark};
use crate::look::Look;
use crate::page::Page;
use crate::palette::{Colour, Fill, GREEN, Hatch, Key, WHITE};
use camera::Camera;
use rollatlas_core::error::{Result, ensure};
use rollatlas_core::limits::FILM_MOVES;
use rollatlas_core::map::Dart;
use rollatlas_core::solid::Solid;
use rollatlas_core::tiling::Vec2;
use std::ops::Range;

/// On a screen.
const WIDTH: f64 = 720.0;

/// The fills of a floor. They are paler than a sheet's, so that the solid stands out.
pub const REACHED: Key = Key::new(Fill::plain(Colour(0xdcedf9), 0xe8), "reached");
pub const NOT_REACHED: Key = Key::new(Fill::plain(WHITE, 0xff), "not reached");
pub const INCOMPATIBLE: Key = Key::new(Fill::plain(Colour(0x8d96a0), 0x70), "incompatible");
pub const GOAL: Key = Key::new(Fill::hatched(GREEN, 0xff, Hatch::Crossed), "goal");

/// A tile on which the solid rests.
pub struct Stop {
    /// Counter-clockwise. They also give the solid its size.
    pub corners: Vec<Vec2>,
    /// The solid's dart on the tile's side 0.
    pub dart: Dart,
}

pub struct FloorTile {
    pub corners: Vec<Vec2>,
    pub fill: Fill,
    pub label: Option<String>,
}

pub struct Script<'a> {
    pub title: String,
    pub subtitle: String,
    pub solid: &'a Solid,
    /// The start, and where each roll ends.
    pub stops: Vec<Stop>,
    /// One for each face, or none.
    pub face_labels: Vec<String>,
    /// Points to keep in view, with y pointing away. Without any, the camera turns to suit the route.
    pub in_view: Vec<Vec2>,
    /// The fills that the floor may have.
    pub legend: Legend,
}

/// Tells whether some of a polygon is in the picture.
pub type Shows<'a> = &'a dyn Fn(&[Vec2]) -> bool;

struct Layer {
    /// As large as the picture, and clear where nothing is drawn.
    canvas: Canvas,
    frames: Range<usize>,
}

pub struct Film {
    /// The whole page, with the bare floor.
    backdrop: Canvas,
    /// Where the picture lies on it.
    origin: (f64, f64),
    /// A layer for each stop, which stays to the end.
    trail: Vec<Layer>,
    /// The solid and its shadow in each frame.
    poses: Vec<Layer>,
    /// How long each frame lasts, in hundredths of a second.
    delays: Vec<u16>,
}

impl Film {
    /// `floor` gives the tiles, and may leave out those that do not show.
    pub fn new(
        mut script: Script,
        look: Look,
        floor: impl FnOnce(Shows) -> Result<Vec<FloorTile>>,
    ) -> Result<Film> {
        let moves = script.stops.len().saturating_sub(1);
        ensure!(moves <= FILM_MOVES, TooLarge: "the route has {moves} moves, and the limit for a film is {FILM_MOVES}");
        let frames = motion::frames(script.solid, &script.stops)?;
        let mut page = Page::new(look, WIDTH, &script.title, &script.subtitle);
        let camera = Camera::new(&script, &frames, page.room());
        let blank = || Canvas::new(look, camera.size());

        let mut tiles = floor(&|corners| camera.shows(corners))?;
        tiles.retain(|tile| camera.shows(&tile.corners));
        let picture = paint::floor(&camera, &tiles, blank());
        let legend = std::mem::take(&mut script.legend).of_what_is_on(&picture);
        let origin = page.framed(picture);
        page.legend(&legend.with(Mark::Swatch(paint::TRAIL.fill), paint::TRAIL.meaning));

        let landings =
            frames.iter().enumerate().filter_map(|(number, frame)| Some((number, frame.rests_on?)));
        let trail = landings.map(|(number, stop)| Layer {
            canvas: paint::trail(&camera, &script, stop, &tiles, blank()),
            frames: number..frames.len(),
        });
        let poses = frames.iter().enumerate().map(|(number, frame)| Layer {
            canvas: paint::solid(&camera, &script, &frame.points, blank()),
            frames: number..number + 1,
        });
        Ok(Film {
            backdrop: page.finish(),
            origin,
            trail: trail.collect(),
            poses: poses.collect(),
            delays: frames.iter().map(|frame| frame.delay).collect(),
        })
    }

    /// It plays by SMIL, and so inside an `<img>`. A viewer that cannot animate shows the last frame.
    pub fn into_svg(self) -> String {
        let mut begins = vec![0.0];
        for &delay in &self.delays {
            begins.push(begins[begins.len() - 1] + f64::from(delay) / 100.0);
        }
        let mut page = self.backdrop;
        for Layer { canvas, frames } in self.trail.into_iter().chain(self.poses) {
            let during = begins[frames.start]..begins[frames.end];
            page.set_during(self.origin, canvas, during, begins[self.delays.len()]);
        }
        page.to_svg()
    }
}
