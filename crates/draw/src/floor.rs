//! A tiling by itself: its tiles filled by shape, and the cells of one supertile numbered.

use crate::canvas::Canvas;
use crate::legend::Legend;
use crate::look::Look;
use crate::page::{Page, Part, Picture};
use crate::palette::{AMBER, FAINT, Fill, GREEN, Key, RUST, SKY};
use crate::reach::{SIDE_0, SUPERTILE};
use crate::scene::{Scene, Window};
use crate::{frame, names};
use rollatlas_core::error::Result;
use rollatlas_core::tiling::{TILE_SIZES, Tile, Tiling};

/// One for each of [`TILE_SIZES`].
const SHAPES: [Key; TILE_SIZES.len()] = [
    Key::new(Fill::plain(FAINT, 0xfa), "triangle"),
    Key::new(Fill::plain(SKY, 0xd8), "square"),
    Key::new(Fill::plain(AMBER, 0xb0), "hexagon"),
    Key::new(Fill::plain(RUST, 0x98), "octagon"),
    Key::new(Fill::plain(GREEN, 0x88), "dodecagon"),
];

/// The supertile and enough round it to show how it repeats.
fn floor(tiling: &Tiling, canvas: Canvas) -> Picture {
    let fill = |tile: Tile| {
        let shape = TILE_SIZES.iter().position(|&sides| sides == tiling.map.sides(tile.cell));
        SHAPES[shape.expect("a tiling has no other tiles")].fill
    };
    let window = frame::supertile(tiling, Tile::ORIGIN);
    let mut scene = Scene::new(Window { half: window.half * 1.3, ..window }, canvas);
    let tiles = scene.floor(tiling, Tile::ORIGIN, fill);
    for tile in scene.supertile(tiling, &tiles, Tile::ORIGIN) {
        scene.number(&tiling.polygon(tile), tile.cell.0, fill(tile));
    }
    let legend =
        Legend::of(&SHAPES).with(SUPERTILE.0, SUPERTILE.1).with_if(scene.marks_sides(), SIDE_0.0, SIDE_0.1);
    let heading = if scene.shows_numbers() { "Tiles, and cell numbers" } else { "Tiles" };
    Picture::new(heading, scene.canvas, legend)
}

pub fn tiling_figure(tiling: &Tiling, look: Look) -> Result<Canvas> {
    let subtitle =
        format!("tiling {}: {}-uniform, with the symmetry {}", tiling.id(), tiling.k(), tiling.symmetry());
    let part = Part::new((560.0, 440.0), 200.0, |canvas| Ok(floor(tiling, canvas)));
    Page::of_rows(look, &names::tiling(&tiling.form), &subtitle, vec![vec![part]])
}
