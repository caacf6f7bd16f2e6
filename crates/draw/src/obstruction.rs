//! Why a solid never rolls the plane, by one example: a patch, its dead tile, and the trapped states.

use crate::canvas::Canvas;
use crate::legend::{Legend, Mark};
use crate::look::Look;
use crate::page::{Page, Part, Picture};
use crate::palette::{BLUE, FAINT, Fill, INK, Key, RUST, SKY, WHITE};
use crate::scene::{Scene, Window, centre};
use crate::{body, typeset};
use rollatlas_core::error::Result;
use rollatlas_core::refute::{Obstruction, Scope};
use rollatlas_core::solid::Solid;
use rollatlas_core::tiling::Vec2;

const DEAD: Key = Key::new(Fill::plain(RUST, 0x50), "dead tile");
const TRAPPED: Key = Key::new(Fill::plain(SKY, 0xc4), "reached; its number counts the states on it");
const OTHER: Key = Key::new(Fill::plain(FAINT, 0xf6), "other tile");

fn patch(obstruction: &Obstruction, canvas: Canvas) -> Canvas {
    let tiles = &obstruction.tiles;
    let window = Window::around(tiles.iter().flat_map(|tile| tile.corners.clone()), 0.0, 0.4);
    let mut scene = Scene::new(window, canvas);
    let fill = |place: usize| match tiles[place].trapped {
        _ if place == obstruction.dead => DEAD.fill,
        0 => OTHER.fill,
        _ => TRAPPED.fill,
    };
    scene.fill((0..tiles.len()).map(|place| (tiles[place].corners.clone(), fill(place))));
    for ends in &obstruction.rolls {
        // A short bar across the middle of the edge, which leaves room for the numbers.
        let [a, b] = ends.map(|place| &tiles[place].corners);
        let shared: Vec<Vec2> =
            a.iter().copied().filter(|p| b.iter().any(|q| (p - q).norm() < 1e-6)).collect();
        let along = (centre(b) - centre(a)).normalize() * 0.08;
        scene.lines([[centre(&shared) - along, centre(&shared) + along]], BLUE, 3.0);
    }
    for (place, tile) in tiles.iter().enumerate().filter(|(_, tile)| tile.trapped > 0) {
        scene.label(centre(&tile.corners), &tile.trapped.to_string(), 0.24, fill(place));
    }
    scene.canvas.dot(scene.pixel(Vec2::zeros()), 6.0, INK, WHITE);
    scene.canvas
}

pub fn obstruction_figure(
    solid: &Solid,
    obstruction: &Obstruction,
    scope: Scope,
    look: Look,
) -> Result<Canvas> {
    let vertex = typeset(&obstruction.vertex_type.to_string());
    let legend = Legend::of(&[DEAD, OTHER, TRAPPED])
        .with_if(!obstruction.rolls.is_empty(), Mark::Line(BLUE), "roll")
        .with(Mark::Dot(INK), &format!("the vertex {vertex}"));
    let heading = "No endless route starts on the dead tile, however the tiling goes on";
    let earlier = match obstruction.earlier_steps {
        0 => String::new(),
        steps => format!(", in step {} of the proof", steps + 1),
    };
    let subtitle = match obstruction.patches {
        1 => format!("This patch rules out the vertex {vertex}{earlier}"),
        patches => format!("One of {patches} patches that rule out the vertex {vertex}{earlier}"),
    };
    let parts = vec![
        Part::new((680.0, 500.0), 260.0, |canvas| {
            Ok(Picture::new(heading, patch(obstruction, canvas), legend))
        }),
        Part::new((300.0, 300.0), 110.0, |canvas| Ok(body::plain_view(solid, canvas))),
    ];
    let claim = match scope {
        Scope::All => "never rolls the plane",
        Scope::Periodic => "rolls the plane on no periodic tiling",
    };
    Page::of_rows(look, &format!("Why the {} {claim}", solid.name()), &subtitle, vec![parts])
}
