//! Which part of the plane a picture shows.

use crate::canvas::Canvas;
use crate::scene::Window;
use rollatlas_core::error::{Result, ensure};
use rollatlas_core::lattice::{Lattice, Shift};
use rollatlas_core::limits::PICTURE_TILES;
use rollatlas_core::roll::Report;
use rollatlas_core::tiling::{Tile, Tiling, Vec2};

/// Half the height of the smallest window, in edges.
const LEAST_HALF: f64 = 4.6;
/// The most tiles in a picture of a pattern that repeats; this bounds a sheet's size.
const PATTERN_TILES: f64 = 5500.0;

/// The shortest edge, in units, at which a printed tile still shows its fill.
const LEAST_PRINTED_EDGE: f64 = 7.0;

/// The length that stands for an edge in margins and least sizes. Irregular tiles may be far smaller than
/// their longest side, and then it is the edge of an equilateral triangle with their mean area.
pub fn edge(tiling: &Tiling) -> f64 {
    if tiling.is_regular() { 1.0 } else { (tiling.mean_tile_area() * 4.0 / 3f64.sqrt()).sqrt().min(1.0) }
}

/// Shrinks a window that would hold too many tiles, and keeps `focus` inside it.
fn capped(mut window: Window, tiling: &Tiling, most: f64, focus: Vec2) -> Window {
    // Pictures are about 4 : 3, whatever the window's own shape.
    let least = LEAST_HALF * edge(tiling);
    let half = window.half.y.max(window.half.x * 0.75).max(least);
    let largest = (most * tiling.mean_tile_area() * 0.75).sqrt() / 2.0;
    window.half = window.half.sup(&Vec2::repeat(least));
    if half > largest {
        Window { centre: focus, half: Vec2::new(largest / 0.75, largest), ..window }
    } else {
        window
    }
}

/// The supertile of `tile` and some of its surroundings.
pub fn supertile(tiling: &Tiling, tile: Tile) -> Window {
    let corners = tiling.map.faces().flat_map(|cell| tiling.polygon(Tile { cell, ..tile }));
    let window = Window::around(corners, 0.0, 0.8 * edge(tiling));
    let roomy = capped(window, tiling, PATTERN_TILES / 5.0, tiling.centre(tile));
    Window { half: roomy.half.inf(&window.half.sup(&Vec2::repeat(2.6 * edge(tiling)))), ..roomy }
}

/// About two periods of a lattice each way, round a tile.
pub fn periods(tiling: &Tiling, lattice: Lattice, tile: Tile) -> Window {
    let centre = tiling.centre(tile);
    let longest =
        tiling.shortest_basis(&lattice.basis()).into_iter().map(|shift| tiling.vector(shift).norm());
    let half = Vec2::repeat(longest.fold(2.0 * edge(tiling), f64::max));
    let window = Window { centre, angle: 0.0, half };
    Window { half: capped(window, tiling, PATTERN_TILES, centre).half.inf(&half), ..window }
}

/// All of a route, for a picture of this size.
pub fn route(tiling: &Tiling, tiles: &[Tile], size: (f64, f64)) -> Result<Window> {
    let mut window =
        Window::around(tiles.iter().flat_map(|&tile| tiling.polygon(tile)), 0.0, 0.5 * edge(tiling));
    window.half = window.half.sup(&Vec2::repeat(2.0 * edge(tiling)));
    let shown = size.0 * size.1 / window.scale(size).powi(2) / tiling.mean_tile_area();
    ensure!(shown <= PICTURE_TILES, TooLarge: "a picture of this route would hold more than {PICTURE_TILES} tiles");
    Ok(window)
}

/// The symmetry basis as short vectors of the plane.
pub fn basis(report: &Report) -> Vec<Vec2> {
    let tiling = report.graph.pair().tiling;
    tiling
        .shortest_basis(&report.component.lattice.basis())
        .into_iter()
        .map(|shift| tiling.vector(shift))
        .collect()
}

/// [`area`], but on paper only as much of an endless area as stays legible.
pub fn area_on(report: &Report, canvas: &Canvas) -> Window {
    let window = area(report);
    let is_endless = report.component.lattice.rank() > 0;
    let least_scale = LEAST_PRINTED_EDGE / edge(report.graph.pair().tiling);
    if canvas.look.width.is_none() || !is_endless || window.scale(canvas.size()) >= least_scale {
        return window;
    }
    let half = Vec2::new(canvas.width, canvas.height) / least_scale / 2.0;
    let start = report.graph.pair().tiling.centre(report.start.tile);
    let offset = (window.centre - start).zip_map(&half, |offset, half| offset.clamp(-0.8 * half, 0.8 * half));
    Window { centre: start + offset, half, ..window }
}

/// A bounded area whole, a band for two periods or more, and of a pattern
/// the parallelogram of its basis.
fn area(report: &Report) -> Window {
    let tiling = report.graph.pair().tiling;
    let start = tiling.centre(report.start.tile);
    let corners = || report.area.tiles().into_iter().flat_map(|(tile, _)| tiling.polygon(tile));
    match basis(report)[..] {
        [] => capped(Window::around(corners(), 0.0, 1.2 * edge(tiling)), tiling, PICTURE_TILES, start),
        [along] => {
            let unit = along.normalize();
            let across = corners().map(|corner| corner - unit * unit.dot(&(corner - start)));
            let ends = across.flat_map(|point| [point - along * 0.6, point + along * 1.6]);
            capped(Window::around(ends, 0.0, 1.2 * edge(tiling)), tiling, PICTURE_TILES, start)
        }
        [u, v, ..] => {
            let period_box = supertile(tiling, Tile { shift: Shift::ZERO, ..report.start.tile });
            let points = [
                start,
                start + u,
                start + v,
                start + u + v,
                period_box.centre - period_box.half,
                period_box.centre + period_box.half,
            ];
            let window = Window::around(points, 0.0, 1.5 * edge(tiling));
            let roomy = capped(Window { half: window.half * 1.25, ..window }, tiling, PATTERN_TILES, start);
            // Where room is short, the two arrows come before the rest of the parallelogram.
            let tight = Window::around([start, start + u, start + v], 0.0, edge(tiling));
            let fits = tight.half.x <= roomy.half.x && tight.half.y <= roomy.half.y;
            if roomy.centre == start && fits { Window { centre: tight.centre, ..roomy } } else { roomy }
        }
    }
}
