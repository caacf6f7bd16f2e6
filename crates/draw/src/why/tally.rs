//! A tally in words and pictures: the walks of a rectangle, each with its score.

use super::flow::Flow;
use super::patch::{OTHER, REACHED, letter};
use crate::canvas::Canvas;
use crate::legend::{Legend, Mark};
use crate::page::Picture;
use crate::palette::RUST;
use crate::scene::{Scene, Window, centre};
use rollatlas_core::describe::listed;
use rollatlas_core::refute::{Account, Ledger, Tally, Tooth};
use rollatlas_core::tiling::Vec2;

const CELL: f64 = 150.0;

/// `+1/3`, `0` or `−1`.
fn score(sixths: i32) -> String {
    let divisor = [6, 3, 2].into_iter().find(|divisor| sixths % divisor == 0).unwrap_or(1);
    let sign = ["−", "", "+"][(sixths.signum() + 1) as usize];
    let below = if divisor == 6 { String::new() } else { format!("/{}", 6 / divisor) };
    format!("{sign}{}{below}", sixths.abs() / divisor)
}

fn size([width, height]: [usize; 2]) -> String {
    format!("{width} by {height}")
}

/// Counter-clockwise from the lower left corner.
fn square([column, row]: [usize; 2]) -> Vec<Vec2> {
    let corner = |(dx, dy)| Vec2::new((column + dx) as f64, (row + dy) as f64);
    [(0, 0), (1, 0), (1, 1), (0, 1)].map(corner).to_vec()
}

/// The start of the square's side, the tip, and the side's end.
fn tooth((place, side): Tooth) -> Vec<Vec2> {
    let [from, to] = [side, side + 1].map(|corner| square(place)[corner % 4]);
    let along = to - from;
    vec![from, from + along / 2.0 + Vec2::new(along.y, -along.x) * 0.75f64.sqrt(), to]
}

fn walk(ledger: &Ledger, account: &Account, canvas: Canvas) -> Canvas {
    let [width, height] = ledger.size;
    let squares = (0..width * height).map(|place| [place % width, place / width]);
    let squares =
        squares.map(|place| (square(place), account.squares.iter().find(|at| at.0 == place).map(|at| at.1)));
    let teeth = ledger.teeth.iter();
    let teeth = teeth.map(|&met| (tooth(met), account.teeth.iter().find(|at| at.0 == met).map(|at| at.1)));
    let tiles: Vec<(Vec<Vec2>, Option<usize>)> = squares.chain(teeth).collect();

    let mut scene =
        Scene::new(Window::around(tiles.iter().flat_map(|drawn| drawn.0.clone()), 0.0, 0.1), canvas);
    let fill = |kind: &Option<usize>| kind.map_or(OTHER.fill, |_| REACHED.fill);
    scene.fill(tiles.iter().map(|(corners, kind)| (corners.clone(), fill(kind))));
    for (corners, kind) in &tiles {
        if let Some(kind) = kind {
            scene.label(centre(corners), &letter(*kind), (14.0 / scene.scale).min(0.42), REACHED.fill);
        }
    }
    for (corner, &bridge @ (_, side)) in ledger.bridges.iter().enumerate() {
        let corners = tooth(bridge);
        let middle = centre(if side == corner { &corners[..2] } else { &corners[1..] });
        let [from, to] = [0.8, 2.3].map(|share| scene.pixel(centre(&corners).lerp(&middle, share)));
        scene.canvas.arrow(from, to, RUST, 1.6);
    }
    scene.canvas
}

fn legend() -> Legend {
    Legend::default()
        .with(Mark::Swatch(REACHED.fill), "one walk, with the faces that land")
        .with(Mark::Arrow(RUST), "from a bridge to the next square")
}

/// The walks of one rectangle, each above its score.
pub fn picture(ledger: &Ledger, mut canvas: Canvas) -> Picture {
    let count = ledger.accounts.len();
    let columns = ((canvas.width / 200.0) as usize).clamp(1, count.max(1));
    let width = canvas.width / columns as f64;
    let height = (0.75 * width).min(170.0) + 24.0;
    let style = canvas.look.text(12.0).anchor(0.5);
    for (place, account) in ledger.accounts.iter().enumerate() {
        let (left, top) = (width * (place % columns) as f64, height * (place / columns) as f64);
        let picture = walk(ledger, account, Canvas::new(canvas.look, (width, height - 24.0)));
        canvas.set((left, top + 4.0), picture);
        canvas.text(
            (left + width / 2.0, top + height - 11.0),
            &format!("Score {}", score(account.sixths)),
            style,
        );
    }
    canvas.height = (height * count.div_ceil(columns) as f64).ceil();
    let heading =
        format!("The best walks in {} squares add up to {}", size(ledger.size), score(ledger.sixths()));
    Picture::new(&heading, canvas, legend())
}

pub fn write(flow: &mut Flow, tally: &Tally) {
    flow.paragraph(&match listed(tally.gaining.iter().copied().map(size), "or") {
        none if none.is_empty() => "No walk in any rectangle has a positive score.".into(),
        sizes => format!(
            "Of the rectangles up to 7 by 7, only those of {sizes} squares can have a walk with a positive score. \
             However their bridges lie, the walks that are needed to reach the other triangles cost at least as much. \
             Two walks can look alike, if a face is turned in two ways."
        ),
    });
    for ledger in &tally.closest {
        let (size, sum) = (size(ledger.size), score(ledger.sixths()));
        flow.lead_in(
            &format!("In {size} squares the best sum with such a walk is {sum}, as with these bridges."),
            CELL,
        );
        let cell =
            |account| (walk(ledger, account, flow.cell(4, CELL)), format!("Score {}", score(account.sixths)));
        let cells: Vec<_> = ledger.accounts.iter().map(cell).collect();
        flow.grid(cells, &legend());
    }
    let is_shown = |rectangle: &[usize; 2]| tally.closest.iter().any(|ledger| ledger.size == *rectangle);
    let others =
        listed(tally.gaining.iter().copied().filter(|rectangle| !is_shown(rectangle)).map(size), "and");
    if !others.is_empty() {
        flow.paragraph(&format!(
            "For {others} squares the same count, with every choice of bridges, gives at most 0."
        ));
    }
    flow.paragraph("So no rectangle has a positive sum, though on a periodic floor one must.");
}
