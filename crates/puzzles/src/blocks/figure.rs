//! A picture of eight blocks against one target: the paper's graph, and each block as it lies.
//! The six colours are the puzzle's own, so every face also carries its letter.

use crate::blocks::{Attempt, COLOURS, CORNER_FACES, CORNERS, ColouredBlock, CornerEdge};
use rollatlas_core::tiling::Vec2;
use rollatlas_draw::Canvas;
use rollatlas_draw::canvas::Type;
use rollatlas_draw::palette::{BLUE, Colour, GREEN, INK, MUTED, WHITE};
use rollatlas_draw::panel::{Legend, Mark, in_a_row, panel};

/// In the order of [`COLOURS`].
const PAINT: [Colour; 6] = [BLUE, RED, GREEN, YELLOW, ORANGE, PURPLE];
const RED: Colour = Colour(0xd12f2f);
const YELLOW: Colour = Colour(0xf5e64a);
const ORANGE: Colour = Colour(0xf39c1f);
const PURPLE: Colour = Colour(0x6b3a96);

/// A block seen from above with its sides folded up, and its bottom beyond the east side.
/// The faces in `outside` are large.
fn unfolded(canvas: &mut Canvas, middle: Vec2, block: ColouredBlock, outside: &[usize]) {
    const SIDE: f64 = 29.0;
    let places = [(0.0, 0.0), (2.0, 0.0), (0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)];
    for (face, (x, y)) in places.into_iter().enumerate() {
        let at = middle + Vec2::new(x - 0.5, y) * SIDE;
        let colour = usize::from(block.0[face]) - 1;
        let square = |half: f64| {
            [[(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| at + Vec2::new(x, y) * half)]
        };
        canvas.shapes(square(SIDE / 2.0), Some(WHITE), INK, 0.8);
        let shows = outside.contains(&face);
        let half = if shows { SIDE / 2.0 } else { SIDE / 4.0 };
        let size = if shows { 15.0 } else { 10.0 };
        let paint = PAINT[colour];
        let letter = COLOURS[colour][..1].to_uppercase();
        canvas.shapes(square(half), Some(paint), INK, 0.8);
        canvas.text((at.x, at.y), &letter, Type::new(size).colour(paint.contrast()).anchor(0.5));
    }
}

fn graph(attempt: &Attempt, (width, height): (f64, f64)) -> Canvas {
    let mut canvas = Canvas::new(width, height);
    let middle = Vec2::new(width, height) / 2.0;
    let spoke = |corner: usize| {
        let angle = (corner as f64 * 45.0 - 112.5).to_radians();
        Vec2::new(angle.cos(), angle.sin())
    };
    let at = |corner: usize| middle + spoke(corner) * (height / 2.0 - 46.0);
    let edges = attempt.edges();
    for (i, &CornerEdge { block, corners: [a, b] }) in edges.iter().enumerate() {
        // Parallel edges bend apart.
        let rank = edges[..i].iter().filter(|other| other.corners == [a, b]).count() as f64;
        let along = (at(b) - at(a)).normalize();
        let knee = at(a).lerp(&at(b), 0.38) + Vec2::new(-along.y, along.x) * 20.0 * rank;
        canvas.shapes([[at(a), knee, at(b)]], None, MUTED, 1.6);
        canvas.dot(knee, 8.0, WHITE, WHITE);
        canvas.text(
            (knee.x, knee.y),
            &format!("B{}", block + 1),
            Type::new(11.0).colour(BLUE).bold().anchor(0.5),
        );
    }
    for (corner, triple) in attempt.target.triples().iter().enumerate() {
        let point = at(corner);
        let beside = at(corner) + spoke(corner) * 29.0;
        canvas.dot(point, 11.0, INK, INK);
        canvas.text((point.x, point.y), &(corner + 1).to_string(), Type::new(13.0).colour(WHITE).anchor(0.5));
        canvas.text((beside.x, beside.y), &triple.to_string(), Type::new(11.0).colour(MUTED).anchor(0.5));
    }
    canvas
}

pub fn blocks_figure(blocks: &[ColouredBlock; 8], attempt: &Attempt) -> Canvas {
    let copies: Vec<String> = (0..8)
        .filter(|&block| attempt.rows[block] == u8::MAX)
        .map(|block| format!("B{}", block + 1))
        .collect();
    let mut legend =
        Legend::default().with(Mark::Dot(INK), "corner").with(Mark::Line(MUTED), "a block that fits two");
    if !copies.is_empty() {
        legend = legend.with(Mark::Swatch(WHITE), &format!("{} fits all", copies.join(", ")));
    }
    let left =
        panel((400.0, 440.0), "Corners and the blocks that fit them", &legend, |room| graph(attempt, room));

    let heading = if attempt.placed.is_some() {
        "Each block in its corner, seen from above"
    } else {
        "The blocks as typed, seen from above"
    };
    let legend = Legend(
        PAINT.into_iter().zip(COLOURS).map(|(paint, name)| (Mark::Swatch(paint), name.into())).collect(),
    );
    let right = panel((640.0, 440.0), heading, &legend, |(width, height)| {
        let mut canvas = Canvas::new(width, height);
        for corner in 0..8 {
            // The upper layer on the left and the lower on the right, each as it lies on the table.
            let column = [0, 1, 1, 0][corner % 4] + corner / 4 * 2;
            let row = corner % 4 / 2;
            let middle =
                Vec2::new((column as f64 + 0.5) * width / 4.0, (row as f64 + 0.58) * (height - 20.0) / 2.0);
            let mut caption = |name: &str, detail: &str| {
                canvas.text((middle.x, middle.y - 78.0), name, Type::new(12.0).bold().anchor(0.5));
                canvas.text((middle.x, middle.y - 60.0), detail, Type::new(12.0).anchor(0.5));
            };
            if let Some(placed) = &attempt.placed {
                let own = &placed[corner];
                let turn =
                    if own.rolls.is_empty() { "as typed".into() } else { format!("rolled {}", own.rolls) };
                caption(
                    &format!("{} {}", corner + 1, CORNERS[corner]),
                    &format!("B{}, {turn}", own.block + 1),
                );
                unfolded(&mut canvas, middle, own.turned, &CORNER_FACES[corner]);
            } else {
                caption(&format!("B{}", corner + 1), &blocks[corner].to_string());
                unfolded(&mut canvas, middle, blocks[corner], &[0, 1, 2, 3, 4, 5]);
            }
        }
        let note = "The top is the middle of each cross, and the bottom lies beyond the east side. Large faces show outside.";
        canvas.text((width / 2.0, height - 14.0), note, Type::new(11.0).colour(MUTED).anchor(0.5));
        canvas
    });
    let outcome = match attempt.assignments {
        0 => "cannot be built from these blocks".into(),
        count => format!("can be built with {count} assignments of blocks to corners; one is shown"),
    };
    in_a_row("Sadisticube", &format!("The cube {} {outcome}", attempt.target), [left, right])
}
