//! A solid on a finite patch: the tiles that it reaches, those that trap it and those that it does not fit.

use crate::canvas::Canvas;
use crate::film::tiles_shown;
use crate::interior::Interior;
use crate::legend::{Legend, Mark};
use crate::look::Look;
use crate::names;
use crate::page::{Page, Part, Picture};
use crate::palette::{BLUE, INK, NOT_REACHED, PATCH, REACHED, REACHED_TRAP, TRAPPED, UNFITTING, WHITE};
use crate::reach::SIDE_0;
use crate::route;
use crate::scene::{Scene, Window};
use rollatlas_core::describe;
use rollatlas_core::error::Result;
use rollatlas_core::explore::{Counts, Exploration, Prospect};
use rollatlas_core::roll::{Destination, Position, Searched, Stance};
use rollatlas_core::tiling::{Cell, Tile};

/// The room round a route, in sides.
const MARGIN: f64 = 2.0;

/// Two lines that say which solid has explored which patch.
pub fn titles(exploration: &Exploration) -> (String, String) {
    let Counts { tiles, fitting, reached, trapped } = exploration.counts();
    let solid = names::capitalised(&names::solid(exploration.solid()));
    (
        format!("{solid} on {}", describe::patch(exploration.patch())),
        format!("{tiles} tiles: {fitting} fitting, {reached} reached from the best start, {trapped} trapped"),
    )
}

fn picture(
    exploration: &Exploration,
    start: Option<Position>,
    route: Option<&[Stance]>,
    canvas: Canvas,
) -> Result<Picture> {
    let patch = &**exploration.patch();
    let window = match route {
        Some(stances) => {
            Window::around(stances.iter().flat_map(|at| patch.polygon(at.tile.cell)).copied(), 0.0, MARGIN)
        }
        None => Window::around(patch.map.faces().flat_map(|tile| patch.polygon(tile)).copied(), 0.0, 0.3),
    };
    let mut scene = Scene::new(window, canvas);
    let area = start.map(|start| exploration.area(start)).transpose()?;
    let fill = |tile: Cell| {
        let is_reached = area.as_ref().is_some_and(|area| area[tile.index()]);
        let key = match exploration.prospects()[tile.index()] {
            Prospect::Unfitting => UNFITTING,
            Prospect::Trapped if is_reached => REACHED_TRAP,
            Prospect::Trapped => TRAPPED,
            Prospect::Free if is_reached => REACHED,
            Prospect::Free => NOT_REACHED,
        };
        key.fill
    };
    let tiles = tiles_shown(patch, Tile::ORIGIN, &|corners| scene.shows_polygon(corners))?;
    let tiles = Vec::from_iter(tiles.iter().map(|tile| tile.cell));
    scene.fill(tiles.iter().map(|&tile| (patch.polygon(tile).to_vec(), fill(tile))));
    let legend = Legend::of(&PATCH).with_if(start.is_some(), Mark::Dot(WHITE), "start");

    if let Some(stances) = route {
        let (heading, meaning) = route::trace_faces(&mut scene, patch, stances);
        return Ok(Picture::new(
            heading,
            scene.canvas,
            legend.with_if(stances.len() > 1, Mark::Arrow(BLUE), meaning),
        ));
    }
    let start = start.map(|start| start.stance(exploration.solid()).start());
    // Numbers of three digits need this much room.
    if scene.scale >= 4.5 * scene.canvas.look.least_text().max(8.0) {
        for &tile in tiles.iter().filter(|&&tile| start.is_none_or(|start| start.cell != tile)) {
            scene.number(patch.polygon(tile), tile.0, fill(tile));
        }
    }
    let mut heading = String::from("No face fits a tile");
    if let Some(start) = start {
        let at = scene.pixel(Interior::of(patch.polygon(start.cell)).point);
        scene.canvas.dot(at, (scene.scale / 7.0).clamp(3.0, 5.5), WHITE, INK);
        let numbers = if scene.shows_numbers() { ", and tile numbers" } else { "" };
        heading = format!("Reached from the start {start}{numbers}");
    }
    let legend = legend.with_if(scene.marks_sides(), SIDE_0.0, SIDE_0.1);
    Ok(Picture::new(heading, scene.canvas, legend))
}

/// The whole patch, or with a goal the part round a shortest route. The start is by default the best.
pub fn patch_figure(
    exploration: &Exploration,
    start: Option<Position>,
    to: Option<Destination>,
    look: Look,
) -> Result<Canvas> {
    let start = start.or(exploration.best_position());
    let stances = to.map(|to| route::shortest(exploration, start, to)).transpose()?;
    let size = (720.0, if to.is_some() { 560.0 } else { 720.0 });
    let part = Part::new(size, 200.0, |canvas| picture(exploration, start, stances.as_deref(), canvas));
    let (title, counts) = titles(exploration);
    Page::of_rows_under(exploration.rule(), look, &title, &counts, vec![vec![part]])
}
