//! The adjacency matrix of a pair's super-positions (Baes, section 11.2).

use crate::canvas::Canvas;
use crate::legend::{Legend, Mark};
use crate::page::{Part, Picture};
use crate::palette::{self, FAINT, Fill, GRID, INK, WHITE};
use rollatlas_core::roll::{Class, Rolling, Verdict};
use rollatlas_core::tiling::Vec2;
use std::collections::BTreeSet;

pub fn part<'a>(graph: &'a Rolling, size: (f64, f64)) -> Part<'a> {
    Part::new(size, 180.0, |canvas| Ok(matrix(graph, canvas)))
}

/// On paper it is light, so that the black entries show on it.
fn tint(class: Class) -> Fill {
    let colour = palette::of_verdict(Verdict::new(class, false)).colour;
    match class {
        Class::Incompatible | Class::Bounded => Fill::plain(colour, 0xec),
        Class::Band => Fill::hatched(colour, 0xff, palette::Hatch::Falling),
        Class::Hollow => Fill::plain(colour, 0xc4),
        Class::Quasi | Class::Plane => Fill::plain(colour, 0x9c),
    }
}

/// Rows and columns are super-positions, ordered by component with the best class first, so
/// that each component is a block on the diagonal.
fn matrix(graph: &Rolling, mut canvas: Canvas) -> Picture {
    let (parts, components) = (graph.super_positions(), graph.components());
    let component = |i: usize| parts[i].component;
    let mut order: Vec<usize> = (0..parts.len()).collect();
    order.sort_by_key(|&i| (std::cmp::Reverse(components[component(i)].class), component(i)));
    let mut place = vec![0; order.len()];
    for (row, &i) in order.iter().enumerate() {
        place[i] = row;
    }

    let classes: BTreeSet<Class> = components.iter().map(|component| component.class).collect();
    let mut legend = Legend::default();
    for &class in classes.iter().rev() {
        legend = legend.with(Mark::Swatch(tint(class)), &format!("{class} component"));
    }
    let (width, height) = canvas.size();
    let side = width.min(height) - 16.0;
    let origin = Vec2::new(width - side, height - side) / 2.0;
    let step = side / order.len().max(1) as f64;
    let square = |row: usize, column: usize, length: f64| {
        [(0.0, 0.0), (length, 0.0), (length, length), (0.0, length)]
            .map(|(x, y)| origin + Vec2::new(column as f64 + x, row as f64 + y) * step)
    };
    canvas.polygons([square(0, 0, order.len() as f64)], WHITE, FAINT, 1.0);
    for block in order.chunk_by(|&a, &b| component(a) == component(b)) {
        let first = place[block[0]];
        let fill = tint(components[component(block[0])].class);
        canvas.fill(&[square(first, first, block.len() as f64)], fill, GRID, 0.5);
    }
    // Where there are more rows than pixels, entries that would coincide are drawn once.
    let coarse = (0.5 / step).ceil() as usize;
    let entries = order.iter().flat_map(|&from| parts[from].links.iter().map(move |&(to, _)| (from, to)));
    let entries: BTreeSet<_> =
        entries.map(|(from, to)| (place[from] / coarse * coarse, place[to] / coarse * coarse)).collect();
    let squares = entries.into_iter().map(|(row, column)| square(row, column, coarse as f64));
    canvas.fill(&squares.collect::<Vec<_>>(), INK.into(), INK, 0.3);
    let heading = format!("Adjacency of the {} super-positions", order.len());
    Picture::new(heading, canvas, legend.with(Mark::Swatch(INK.into()), "joined by a roll"))
}
