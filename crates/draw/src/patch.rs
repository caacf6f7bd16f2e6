//! A solid on a finite patch: the tiles that it reaches, those that trap it and those that it does not fit.

use crate::canvas::Canvas;
use crate::film::{self, Film, FloorTile, Script, Stop};
use crate::interior::Interior;
use crate::legend::{Legend, Mark};
use crate::look::Look;
use crate::page::{Page, Part, Picture};
use crate::palette::{BLUE, INK, NOT_REACHED, PATCH, REACHED, REACHED_TRAP, TRAPPED, UNFITTING, WHITE};
use crate::reach::SIDE_0;
use crate::route::{self, no_way};
use crate::scene::{Scene, Window};
use crate::{names, words};
use rollatlas_core::error::{Result, ensure};
use rollatlas_core::explore::{Counts, Exploration, Goal, Prospect, Step};
use rollatlas_core::limits::PICTURE_TILES;
use rollatlas_core::patch::Patch;
use rollatlas_core::roll::Start;
use rollatlas_core::tiling::{Cell, Vec2};

/// The room round a route, in sides.
const MARGIN: f64 = 2.0;

fn titles(exploration: &Exploration) -> (String, String) {
    let Counts { tiles, fitting, reached, trapped } = exploration.counts();
    let solid = names::capitalised(&names::solid(exploration.solid()));
    (
        format!("{solid} on {}", words::patch(exploration.patch())),
        format!("{tiles} tiles: {fitting} fitting, {reached} reached from the best start, {trapped} trapped"),
    )
}

fn shortest_route(exploration: &Exploration, start: Option<Start>, to: Goal) -> Result<(Start, Vec<Step>)> {
    let start = start.or(exploration.best_start()).ok_or_else(no_way)?;
    Ok((start, exploration.route(start, to)?.ok_or_else(no_way)?))
}

fn states(start: Start, steps: &[Step]) -> impl Iterator<Item = Start> + Clone {
    [start].into_iter().chain(steps.iter().map(|step| step.to))
}

fn tiles_shown(patch: &Patch, shows: impl Fn(&[Vec2]) -> bool) -> Result<Vec<Cell>> {
    let tiles: Vec<Cell> = patch.map.faces().filter(|&tile| shows(patch.polygon(tile))).collect();
    ensure!(tiles.len() as f64 <= PICTURE_TILES, TooLarge: "the picture would hold {} tiles, and the limit is {PICTURE_TILES}", tiles.len());
    Ok(tiles)
}

fn trace(scene: &mut Scene, patch: &Patch, start: Start, steps: &[Step]) -> bool {
    let tiles: Vec<Cell> = states(start, steps).map(|at| at.cell).collect();
    let sides: Vec<usize> = steps.iter().map(|step| step.over).collect();
    let faces: Vec<String> = states(start, steps).map(|at| at.face.0.to_string()).collect();
    route::trace_on_patch(scene, patch, &tiles, &sides, &faces)
}

fn picture(
    exploration: &Exploration,
    start: Option<Start>,
    steps: Option<&[Step]>,
    canvas: Canvas,
) -> Result<Picture> {
    let patch = exploration.patch();
    let route = start.zip(steps);
    let window = match route {
        Some((start, steps)) => {
            Window::around(states(start, steps).flat_map(|at| patch.polygon(at.cell)).copied(), 0.0, MARGIN)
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
    let tiles = tiles_shown(patch, |corners| scene.shows_polygon(corners))?;
    scene.fill(tiles.iter().map(|&tile| (patch.polygon(tile).to_vec(), fill(tile))));
    let legend = Legend::of(&PATCH).with_if(start.is_some(), Mark::Dot(WHITE), "start");

    if let Some((start, steps)) = route {
        let meaning = route::meaning(trace(&mut scene, patch, start, steps));
        return Ok(Picture::new(
            route::heading(steps.len()),
            scene.canvas,
            legend.with_if(!steps.is_empty(), Mark::Arrow(BLUE), meaning),
        ));
    }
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
    start: Option<Start>,
    to: Option<Goal>,
    look: Look,
) -> Result<Canvas> {
    let start = start.or(exploration.best_start());
    let steps = to.map(|to| shortest_route(exploration, start, to)).transpose()?.map(|(_, steps)| steps);
    let size = (720.0, if to.is_some() { 560.0 } else { 720.0 });
    let part = Part::new(size, 200.0, |canvas| picture(exploration, start, steps.as_deref(), canvas));
    let (title, counts) = titles(exploration);
    Page::of_rows_under(exploration.rule(), look, &title, &counts, vec![vec![part]])
}

/// A shortest route as a film.
pub fn patch_film(exploration: &Exploration, start: Option<Start>, to: Goal, look: Look) -> Result<Film> {
    film::check_rule(exploration.rule())?;
    let (solid, patch) = (exploration.solid(), exploration.patch());
    let (start, steps) = shortest_route(exploration, start, to)?;
    let area = exploration.area(start)?;
    let end = steps.last().map_or(start, |step| step.to).cell;
    let key = |tile: Cell| match exploration.prospects()[tile.index()] {
        _ if tile == end => film::GOAL,
        _ if area[tile.index()] => film::REACHED,
        Prospect::Unfitting => film::INCOMPATIBLE,
        _ => film::NOT_REACHED,
    };
    let stop = |at: Start| Stop {
        corners: patch.polygon(at.cell).to_vec(),
        dart: solid.map.dart(at.face, at.side as usize),
    };
    let script = Script {
        title: titles(exploration).0,
        subtitle: route::heading(steps.len()),
        solid,
        stops: states(start, &steps).map(stop).collect(),
        face_labels: Vec::new(),
        in_view: Vec::new(),
        legend: Legend::of(&[film::REACHED, film::NOT_REACHED, film::INCOMPATIBLE, film::GOAL]),
    };
    let floor_tile =
        |tile| FloorTile { corners: patch.polygon(tile).to_vec(), fill: key(tile).fill, label: None };
    Film::new(script, look, |shows| Ok(tiles_shown(patch, shows)?.into_iter().map(floor_tile).collect()))
}
