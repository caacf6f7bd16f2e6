//! A picture of eight blocks against one target: the paper's graph, and each block as it lies.
//! The six colours are the puzzle's own, so every face also carries its letter.

use crate::blocks::{Attempt, COLOURS, CORNER_FACES, CORNERS, ColouredBlock, CornerEdge};
use rollatlas_core::error::Result;
use rollatlas_core::tiling::Vec2;
use rollatlas_draw::legend::{Legend, Mark};
use rollatlas_draw::page::{Page, Part, Picture};
use rollatlas_draw::palette::{BLUE, Colour, Fill, GREEN, INK, MUTED, PURPLE, WHITE};
use rollatlas_draw::{Canvas, Look};

/// In the order of [`COLOURS`].
const PAINT: [Fill; 6] = [
    Fill::plain(BLUE, 0x48),
    Fill::plain(Colour(0xd12f2f), 0x70),
    Fill::plain(GREEN, 0xa0),
    Fill::plain(Colour(0xf5e64a), 0xee),
    Fill::plain(Colour(0xf39c1f), 0xc8),
    Fill::plain(PURPLE, 0x10),
];
/// The room that a block and its caption take.
const BLOCK: (f64, f64) = (150.0, 140.0);

/// A block seen from above with its sides folded up, and its bottom beyond the east side.
/// The faces in `outside` are large.
fn unfolded(canvas: &mut Canvas, middle: Vec2, block: ColouredBlock, outside: &[usize]) {
    const SIDE: f64 = 29.0;
    let look = canvas.look;
    let places = [(0.0, 0.0), (2.0, 0.0), (0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)];
    for (face, (x, y)) in places.into_iter().enumerate() {
        let at = middle + Vec2::new(x - 0.5, y) * SIDE;
        let colour = usize::from(block.0[face]) - 1;
        let square = |half: f64| {
            [[(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| at + Vec2::new(x, y) * half)]
        };
        canvas.polygons(square(SIDE / 2.0), WHITE, INK, 0.8);
        let shows = outside.contains(&face);
        let half = if shows { SIDE / 2.0 } else { SIDE / 4.0 };
        let size = if shows { 15.0 } else { 10.0 };
        let paint = PAINT[colour];
        let letter = COLOURS[colour][..1].to_uppercase();
        canvas.fill(&square(half), paint, INK, 0.8);
        canvas.text((at.x, at.y), &letter, look.text(size).colour(look.ground(paint).contrast()).anchor(0.5));
    }
}

fn graph(attempt: &Attempt, mut canvas: Canvas) -> Canvas {
    let look = canvas.look;
    let (width, height) = canvas.size();
    let middle = Vec2::new(width, height) / 2.0;
    let spoke = |corner: usize| {
        let angle = (corner as f64 * 45.0 - 112.5).to_radians();
        Vec2::new(angle.cos(), angle.sin())
    };
    let at = |corner: usize| middle + spoke(corner) * (height.min(width) / 2.0 - 46.0);
    let edges = attempt.edges();
    for (i, &CornerEdge { block, corners: [a, b] }) in edges.iter().enumerate() {
        // Parallel edges bend apart.
        let rank = edges[..i].iter().filter(|other| other.corners == [a, b]).count() as f64;
        let along = (at(b) - at(a)).normalize();
        let knee = at(a).lerp(&at(b), 0.38) + Vec2::new(-along.y, along.x) * 20.0 * rank;
        canvas.lines([[at(a), knee, at(b)]], MUTED, 1.6);
        canvas.dot(knee, 8.0, WHITE, WHITE);
        canvas.text(
            (knee.x, knee.y),
            &format!("B{}", block + 1),
            look.text(11.0).colour(BLUE).bold().anchor(0.5),
        );
    }
    for (corner, triple) in attempt.target.triples().iter().enumerate() {
        let point = at(corner);
        let beside = at(corner) + spoke(corner) * 29.0;
        canvas.dot(point, 11.0, INK, INK);
        canvas.text((point.x, point.y), &(corner + 1).to_string(), look.text(13.0).colour(WHITE).anchor(0.5));
        canvas.text((beside.x, beside.y), &triple.to_string(), look.text(11.0).colour(MUTED).anchor(0.5));
    }
    canvas
}

/// The upper layer and then the lower, each as it lies on the table: side by side if there is room.
fn layers(blocks: &[ColouredBlock; 8], attempt: &Attempt, mut canvas: Canvas) -> Picture {
    let style = canvas.look.text(12.0).anchor(0.5);
    let columns = [4, 2].into_iter().find(|&columns| canvas.width >= columns as f64 * BLOCK.0).unwrap_or(1);
    let rows = 8 / columns;
    let row_height = BLOCK.1.max((canvas.height - 30.0) / rows as f64);
    for corner in 0..8 {
        let is_in_layers = attempt.placed.is_some() && columns > 1;
        let (row, column) = match (corner / 4 * 2, corner % 4 / 2, [0, 1, 1, 0][corner % 4]) {
            (layer, south, east) if is_in_layers && columns == 4 => (south, layer + east),
            (layer, south, east) if is_in_layers => (layer + south, east),
            _ => (corner / columns, corner % columns),
        };
        let middle = Vec2::new(
            (column as f64 + 0.5) * canvas.width / columns as f64,
            (row as f64 + 0.5) * row_height + 20.0,
        );
        let mut caption = |name: &str, detail: &str| {
            canvas.text((middle.x, middle.y - 72.0), name, style.bold());
            canvas.text((middle.x, middle.y - 56.0), detail, style);
        };
        if let Some(placed) = &attempt.placed {
            let placement = &placed[corner];
            let turn = if placement.rolls.is_empty() {
                "as typed".into()
            } else {
                format!("rolled {}", placement.rolls)
            };
            caption(
                &format!("{} {}", corner + 1, CORNERS[corner]),
                &format!("B{}, {turn}", placement.block + 1),
            );
            unfolded(&mut canvas, middle, placement.turned, &CORNER_FACES[corner]);
        } else {
            caption(&format!("B{}", corner + 1), &blocks[corner].to_string());
            unfolded(&mut canvas, middle, blocks[corner], &[0, 1, 2, 3, 4, 5]);
        }
    }
    let note = "The top is the middle of each cross, and the bottom lies beyond the east side. Large faces show outside.";
    let top = rows as f64 * row_height + 4.0;
    let note_style = canvas.look.text(11.0).colour(MUTED).anchor(0.5);
    canvas.height =
        top + 10.0 + canvas.paragraph((canvas.width / 2.0, top), note, note_style, canvas.width - 12.0);

    let heading = match attempt.placed {
        Some(_) => "Each block in its corner, seen from above",
        None => "The blocks as typed, seen from above",
    };
    let legend = PAINT.into_iter().zip(COLOURS).map(|(paint, name)| (Mark::Swatch(paint), name.into()));
    Picture::new(heading, canvas, Legend(legend.collect()))
}

pub fn blocks_figure(blocks: &[ColouredBlock; 8], attempt: &Attempt, look: Look) -> Result<Canvas> {
    let copies = (0..8).filter(|&block| attempt.rows[block] == u8::MAX);
    let copies: Vec<String> = copies.map(|block| format!("B{}", block + 1)).collect();
    let mut heading = "Corners and the blocks that fit them".to_string();
    if !copies.is_empty() {
        heading += &format!("; {} {} all", copies.join(", "), if copies.len() == 1 { "fits" } else { "fit" });
    }
    let legend = Legend::default().with(Mark::Dot(INK), "corner").with_if(
        !attempt.edges().is_empty(),
        Mark::Line(MUTED),
        "a block that fits two",
    );
    let parts = vec![
        Part::new((400.0, 370.0), 340.0, |canvas| Ok(Picture::new(heading, graph(attempt, canvas), legend))),
        Part::new((640.0, 370.0), 300.0, |canvas| Ok(layers(blocks, attempt, canvas))),
    ];
    let outcome = match attempt.assignments {
        0 => "cannot be built from these blocks".into(),
        count => format!("can be built with {count} assignments of blocks to corners; one is shown"),
    };
    Page::of_rows(look, "Sadisticube", &format!("The cube {} {outcome}", attempt.target), vec![parts])
}
