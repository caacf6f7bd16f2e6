//! The pictures on the tiling: the reachable area and the stability map (Baes, section 11.1), the
//! area's symmetry, and a route.

use crate::canvas::Canvas;
use crate::interior::Interior;
use crate::legend::{Legend, Mark};
use crate::page::Picture;
use crate::palette::{self, BLUE, Fill, INCOMPATIBLE, INK, STABLE, UNSTABLE, WHITE};
use crate::scene::Scene;
use crate::symmetry::Elements;
use crate::{frame, route};
use rollatlas_core::describe;
use rollatlas_core::error::{Result, fault};
use rollatlas_core::roll::{Class, Coverage, Report, Rolling, Stance};
use rollatlas_core::tiling::{Pattern, Tile};

pub const SUPERTILE: (Mark, &str) = (Mark::Line(INK), "supertile");
const BASIS: (Mark, &str) = (Mark::Arrow(INK), "shortest basis");
const START: (Mark, &str) = (Mark::Dot(WHITE), "start");
pub const SIDE_0: (Mark, &str) = (Mark::Speck, "side 0");

/// Tiles that no face fits have their own fill.
fn unless_incompatible(graph: &Rolling, fill: impl Fn(Tile) -> Fill) -> impl Fn(Tile) -> Fill {
    move |tile| if graph.darts_on(tile.cell).is_empty() { INCOMPATIBLE.fill } else { fill(tile) }
}

/// Whether a tile is reached, and not how.
fn reached_or_not(report: &Report) -> impl Fn(Tile) -> Fill {
    let fill = |tile| palette::of_coverage(report.area.coverage(tile).map(|_| Coverage::Reached));
    unless_incompatible(report.graph, fill)
}

pub fn area(graph: &Rolling, report: Option<&Report>, canvas: Canvas) -> Picture {
    let tiling = graph.pair().tiling;
    let legend = Legend::of(&palette::REACH).with(SUPERTILE.0, SUPERTILE.1);
    let Some(report) = report else {
        let mut scene = Scene::new(frame::supertile(tiling, Tile::ORIGIN), canvas);
        let tiles = scene.floor(tiling, Tile::ORIGIN, |_| INCOMPATIBLE.fill);
        scene.supertile(tiling, &tiles, Tile::ORIGIN);
        return Picture::new("Reachable area: none", scene.canvas, legend);
    };
    let mut scene = Scene::new(frame::area_on(report, &canvas), canvas);
    let fill = unless_incompatible(graph, |tile| palette::of_coverage(report.area.coverage(tile)));
    let tiles = scene.floor(tiling, report.start.tile, fill);
    scene.supertile(tiling, &tiles, report.start.tile);

    let start = Interior::of_tile(tiling, report.start.tile).point;
    let basis = frame::basis(report);
    for vector in &basis {
        scene.canvas.arrow(
            scene.pixel(start),
            scene.pixel(start + vector),
            INK,
            (scene.scale / 8.0).clamp(1.0, 2.2),
        );
    }
    scene.canvas.dot(scene.pixel(start), (scene.scale / 7.0).clamp(3.0, 5.5), WHITE, INK);
    let legend = legend.with_if(!basis.is_empty(), BASIS.0, BASIS.1).with(START.0, START.1);
    Picture::new(format!("Reachable area: {}", describe::reach(report)), scene.canvas, legend)
}

/// The area with the centres and mirrors of its wallpaper group.
pub fn symmetry(report: Option<&Report>, canvas: Canvas) -> Result<Picture> {
    let has_none = |class: Class| fault!(OutOfRange: "only a plane, quasi or hollow area has a wallpaper group to mark, and this one is {class}");
    let report = report.ok_or_else(|| has_none(Class::Incompatible))?;
    let tiling = report.graph.pair().tiling;
    let reached = report.area.tiles().into_iter().map(|(tile, _)| tile);
    let pattern =
        Pattern::new(tiling, report.area.lattice, reached).ok_or_else(|| has_none(report.component.class))?;
    let group = pattern.group();

    let mut scene = Scene::new(frame::periods(tiling, group.translations, report.start.tile), canvas);
    scene.floor(tiling, report.start.tile, reached_or_not(report));
    let legend = Elements::on(&scene, tiling, &group).draw(&mut scene, Legend::of(&palette::REACH));
    Ok(Picture::new(format!("Reachable area, with the symmetry {}", group.wallpaper()), scene.canvas, legend))
}

/// A route from the report's start, with the face that is down on each tile.
pub fn route(report: &Report, stances: &[Stance], canvas: Canvas) -> Result<Picture> {
    let tiling = report.graph.pair().tiling;
    let tiles: Vec<Tile> = stances.iter().map(|stance| stance.tile).collect();
    let mut scene = Scene::new(frame::route(tiling, &tiles, canvas.size())?, canvas);
    scene.floor(tiling, tiles[tiles.len() / 2], reached_or_not(report));
    let (heading, meaning) = route::trace_faces(&mut scene, tiling, stances);
    let legend = Legend::of(&palette::REACH).with(START.0, START.1).with_if(
        stances.len() > 1,
        Mark::Arrow(BLUE),
        meaning,
    );
    Ok(Picture::new(heading, scene.canvas, legend))
}

/// The supertile's cells carry their numbers here, which `--start` and `--to` use.
pub fn stability(graph: &Rolling, report: Option<&Report>, canvas: Canvas) -> Picture {
    let tiling = graph.pair().tiling;
    let is_stable = |tile: Tile| report.is_some_and(|report| report.stable_cells[tile.cell.index()]);
    let fill = unless_incompatible(graph, |tile| if is_stable(tile) { STABLE.fill } else { UNSTABLE.fill });
    let mut scene = Scene::new(frame::supertile(tiling, Tile::ORIGIN), canvas);
    let tiles = scene.floor(tiling, Tile::ORIGIN, &fill);
    for tile in scene.supertile(tiling, &tiles, Tile::ORIGIN) {
        scene.number(&tiling.polygon(tile), tile.cell.0, fill(tile));
    }
    let legend = Legend::of(&palette::STABILITY).with(SUPERTILE.0, SUPERTILE.1).with_if(
        scene.marks_sides(),
        SIDE_0.0,
        SIDE_0.1,
    );
    let heading = if scene.shows_numbers() { "Stable tiles, and cell numbers" } else { "Stable tiles" };
    Picture::new(heading, scene.canvas, legend)
}
