//! A tiling by itself: its tiles filled by shape, and the cells of one supertile numbered.

use crate::canvas::Canvas;
use crate::legend::{Legend, Mark};
use crate::look::Look;
use crate::page::{Page, Part, Picture};
use crate::palette::{AMBER, BLUE, FAINT, Fill, GREEN, Hatch, Key, PURPLE, RUST, SKY, WHITE};
use crate::reach::{SIDE_0, SUPERTILE};
use crate::scene::{Scene, Window};
use crate::{frame, names};
use rollatlas_core::error::Result;
use rollatlas_core::shapes;
use rollatlas_core::shapes::Polygons;
use rollatlas_core::tiling::{Cell, TILE_SIZES, Tile, Tiling, Vec2};
use std::f64::consts::FRAC_PI_2;

/// One for each of [`TILE_SIZES`].
const SHAPES: [Key; TILE_SIZES.len()] = [
    Key::new(Fill::plain(FAINT, 0xfa), "triangle"),
    Key::new(Fill::plain(SKY, 0xd8), "square"),
    Key::new(Fill::plain(AMBER, 0xb0), "hexagon"),
    Key::new(Fill::plain(RUST, 0x98), "octagon"),
    Key::new(Fill::plain(GREEN, 0x88), "dodecagon"),
];

/// For the first shapes of an irregular floor.
const IRREGULAR: [Fill; 7] = [
    Fill::plain(SKY, 0xd8),
    Fill::plain(AMBER, 0xb0),
    Fill::plain(GREEN, 0x88),
    Fill::hatched(FAINT, 0xff, Hatch::Falling),
    Fill::plain(RUST, 0x60),
    Fill::hatched(BLUE, 0x60, Hatch::Rising),
    Fill::plain(PURPLE, 0x30),
];
const OTHER_SHAPES: Key = Key::new(Fill::plain(WHITE, 0xff), "other shapes");

/// What a polygon is called, if lengths and angles this close are equal.
fn noun(corners: &[Vec2], tolerance: f64) -> String {
    let lengths: Vec<f64> = shapes::sides(corners).map(|side| side.norm()).collect();
    let is_equilateral = lengths.iter().all(|length| (length - lengths[0]).abs() <= tolerance);
    let is_right = |corner| (shapes::angle(corners, corner) - FRAC_PI_2).abs() <= tolerance;
    match (corners.len(), is_equilateral, (0..corners.len()).all(is_right)) {
        (3, ..) => "triangle".into(),
        (4, true, true) => "square".into(),
        (4, true, false) => "rhombus".into(),
        (4, false, true) => "rectangle".into(),
        (4, ..) => "quadrilateral".into(),
        (5, ..) => "pentagon".into(),
        (6, ..) => "hexagon".into(),
        (sides, ..) => format!("{sides}-gon"),
    }
}

/// The fill of each cell, and what the fills mean.
fn regular_fills(tiling: &Tiling) -> (Vec<Fill>, Legend) {
    let fill = |cell: Cell| {
        let shape = TILE_SIZES.iter().position(|&sides| sides == tiling.map.sides(cell));
        SHAPES[shape.expect("a tiling has no other regular tiles")].fill
    };
    (tiling.map.faces().map(fill).collect(), Legend::of(&SHAPES))
}

/// The fills of an irregular floor. Cells share a fill if a turn takes one to the other. A number of sides does not tell
/// such shapes apart, so each is named by its first cell.
fn irregular_fills(tiling: &Tiling) -> (Vec<Fill>, Legend) {
    let map = &tiling.map;
    let mut shapes = Vec::new();
    let mut legend = Legend::default();
    let fill = |cell: Cell| {
        let shape = (0..map.sides(cell)).map(|side| tiling.shape(map.dart(cell, side))).min();
        if !shapes.contains(&shape) && shapes.len() < IRREGULAR.len() {
            let noun = noun(&tiling.polygon(Tile { cell, ..Tile::ORIGIN }), tiling.tolerance().share());
            legend.0.push((Mark::Swatch(IRREGULAR[shapes.len()]), format!("{noun} like cell {}", cell.0)));
            shapes.push(shape);
        }
        shapes.iter().position(|&listed| listed == shape).map_or(OTHER_SHAPES.fill, |place| IRREGULAR[place])
    };
    let fills = map.faces().map(fill).collect();
    (fills, legend.with(Mark::Swatch(OTHER_SHAPES.fill), OTHER_SHAPES.meaning))
}

/// The supertile and enough round it to show how it repeats.
pub(crate) fn floor(tiling: &Tiling, canvas: Canvas) -> Picture {
    let (fills, legend) = if tiling.is_regular() { regular_fills(tiling) } else { irregular_fills(tiling) };
    let fill = |tile: Tile| fills[tile.cell.index()];
    let window = frame::supertile(tiling, Tile::ORIGIN);
    let mut scene = Scene::new(Window { half: window.half * 1.3, ..window }, canvas);
    let tiles = scene.floor(tiling, Tile::ORIGIN, fill);
    for tile in scene.supertile(tiling, &tiles, Tile::ORIGIN) {
        scene.number(&tiling.polygon(tile), tile.cell.0, fill(tile));
    }
    let legend = legend.with(SUPERTILE.0, SUPERTILE.1).with_if(scene.marks_sides(), SIDE_0.0, SIDE_0.1);
    let heading = if scene.shows_numbers() { "Tiles, and cell numbers" } else { "Tiles" };
    Picture::new(heading, scene.canvas, legend)
}

pub fn tiling_figure(tiling: &Tiling, look: Look) -> Result<Canvas> {
    let kind = if tiling.is_regular() { format!("{}-uniform", tiling.k()) } else { "irregular tiles".into() };
    let subtitle = format!("tiling {}: {kind}, with the symmetry {}", tiling.id(), tiling.symmetry());
    let part = Part::new((560.0, 440.0), 200.0, |canvas| Ok(floor(tiling, canvas)));
    Page::of_rows(look, &names::capitalised(&names::tiling(&tiling.form)), &subtitle, vec![vec![part]])
}
