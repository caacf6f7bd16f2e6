//! Why a solid never rolls the plane, by one example: a patch, its dead tile, and the trapped states.

use super::palette::{BLUE, FAINT, INK, RUST, SKY, WHITE};
use super::panel::{Legend, Mark, in_a_row, panel};
use super::scene::{Scene, Window, centre};
use super::{Canvas, body, typeset};
use rollatlas_core::refute::{Obstruction, Scope};
use rollatlas_core::solid::Solid;
use rollatlas_core::tiling::Vec2;

fn patch(obstruction: &Obstruction, room: (f64, f64)) -> Canvas {
    let tiles = &obstruction.tiles;
    let window = Window::around(tiles.iter().flat_map(|tile| tile.corners.clone()), 0.0, 0.4);
    let mut scene = Scene::new(window, room);
    let colour = |place: usize| match tiles[place].trapped {
        _ if place == obstruction.dead => RUST,
        0 => FAINT,
        _ => SKY,
    };
    scene.fill((0..tiles.len()).map(|place| (tiles[place].corners.clone(), colour(place))));
    for ends in &obstruction.rolls {
        // A short bar across the middle of the edge, which leaves room for the numbers.
        let [a, b] = ends.map(|place| &tiles[place].corners);
        let shared: Vec<Vec2> =
            a.iter().copied().filter(|p| b.iter().any(|q| (p - q).norm() < 1e-6)).collect();
        let along = (centre(b) - centre(a)).normalize() * 0.11;
        scene.lines([[centre(&shared) - along, centre(&shared) + along]], BLUE, 3.0);
    }
    for (place, tile) in tiles.iter().enumerate().filter(|(_, tile)| tile.trapped > 0) {
        scene.label(centre(&tile.corners), &tile.trapped.to_string(), 0.24, colour(place).contrast());
    }
    scene.canvas.dot(scene.pixel(Vec2::zeros()), 6.0, INK, WHITE);
    scene.canvas
}

pub fn obstruction_figure(solid: &Solid, obstruction: &Obstruction, scope: Scope) -> Canvas {
    let vertex = typeset(&obstruction.vertex_type.to_string());
    let mut legend = Legend::of(&[(RUST, "dead tile"), (FAINT, "other tile")]);
    if !obstruction.rolls.is_empty() {
        legend = legend
            .with(Mark::Swatch(SKY), "reached, in so many unlike states")
            .with(Mark::Line(BLUE), "roll");
    }
    let legend = legend.with(Mark::Dot(INK), &format!("the vertex {vertex}"));
    let heading = "No endless route starts on the dead tile, however the tiling goes on";
    let earlier = match obstruction.earlier_steps {
        0 => String::new(),
        steps => format!(", in step {} of the proof", steps + 1),
    };
    let subtitle = match obstruction.patches {
        1 => format!("This patch rules out the vertex {vertex}{earlier}"),
        patches => format!("One of {patches} patches that rule out the vertex {vertex}{earlier}"),
    };
    let parts = [
        panel((680.0, 560.0), heading, &legend, |room| patch(obstruction, room)),
        body::plain_view(solid, (300.0, 320.0)),
    ];
    let claim = match scope {
        Scope::All => "never rolls the plane",
        Scope::Periodic => "rolls the plane on no periodic tiling",
    };
    in_a_row(&format!("Why the {} {claim}", solid.name), &subtitle, parts)
}
