//! The shape of a tree: its choices as branchings, and its cases as leaves from left to right.

use crate::canvas::Canvas;
use crate::palette::{INK, MUTED, PURPLE, WHITE};
use rollatlas_core::refute::{CaseTree, Leaf};
use rollatlas_core::tiling::Vec2;
use std::f64::consts::TAU;

/// The least distance between two leaves, in units, at which the tree is labelled.
const LABELLED_PITCH: f64 = 22.0;

struct Drawing<'a> {
    canvas: Canvas,
    search: &'a CaseTree,
    /// From one leaf to the next, and from one choice to the next below it.
    pitch: Vec2,
    margin: f64,
    is_labelled: bool,
    /// The leaves that get their names, by their places.
    name: &'a dyn Fn(usize) -> Option<String>,
}

fn choices(leaf: &Leaf) -> impl Iterator<Item = usize> + '_ {
    (0..leaf.tiles.len()).filter(|&tile| leaf.tiles[tile].fitting.len() > 1)
}

impl Drawing<'_> {
    /// Draws the part with these leaves, which agree in `depth` choices, and returns its top.
    fn part(&mut self, first: usize, leaves: &[Leaf], depth: usize) -> Vec2 {
        let style = self.canvas.look.text(12.0).anchor(0.5);
        let is_labelled = self.is_labelled;
        let y = 12.0 + self.pitch.y * depth as f64;
        let Some(tile) = choices(&leaves[0]).nth(depth) else {
            let at = Vec2::new(self.margin + self.pitch.x * (first as f64 + 0.5), y);
            if let Some(name) = (self.name)(first) {
                let foot = if is_labelled { y } else { self.canvas.height - 20.0 };
                self.canvas.lines([[at, Vec2::new(at.x, foot)]], MUTED, 0.6);
                self.canvas.text((at.x, foot + 10.0), &name, style);
            }
            return at;
        };
        let size = |leaf: &Leaf| leaf.tiles[tile].corners.len();
        let mut next = first;
        let mut below = Vec::new();
        for branch in leaves.chunk_by(|a, b| size(a) == size(b)) {
            below.push((self.part(next, branch, depth + 1), size(&branch[0]), branch.len()));
            next += branch.len();
        }
        let at = Vec2::new((below[0].0.x + below[below.len() - 1].0.x) / 2.0, y);
        for (end, size, leaves) in below {
            let knee = Vec2::new(end.x, y);
            let short = if is_labelled && leaves > 1 { 8.5 } else { 0.0 };
            self.canvas.lines([[at, knee, end - Vec2::new(0.0, short)]], INK, 0.8);
            if is_labelled {
                let angles = (0..size).map(|corner| TAU * (corner as f64 + 0.5) / size as f64);
                let mark = angles.map(|angle| knee + Vec2::new(6.0 * angle.sin(), 6.0 * angle.cos() + 14.0));
                self.canvas.polygons([mark.collect::<Vec<_>>()], WHITE, INK, 0.9);
            }
        }
        if is_labelled {
            self.canvas.dot(at, 7.5, PURPLE, PURPLE);
            self.canvas.text((at.x, at.y), &(tile + 1 - self.search.given).to_string(), style.colour(WHITE));
        }
        at
    }
}

/// Whether a tree of this width has room for the tiles of its choices.
pub fn has_room(search: &CaseTree, width: f64) -> bool {
    pitch(search, width) >= LABELLED_PITCH
}

fn pitch(search: &CaseTree, width: f64) -> f64 {
    ((width - 20.0) / search.leaves.len() as f64).min(70.0)
}

/// The canvas gets the height that the tree needs.
pub fn tree(
    search: &CaseTree,
    is_labelled: bool,
    name: &dyn Fn(usize) -> Option<String>,
    mut canvas: Canvas,
) -> Canvas {
    let depth = search.leaves.iter().map(|leaf| choices(leaf).count()).max().unwrap_or(0) as f64;
    let level = if is_labelled { 30.0 } else { (130.0 / depth).min(14.0) };
    let pitch = Vec2::new(pitch(search, canvas.width), level);
    canvas.height = (36.0 + depth * level).ceil();
    let margin = (canvas.width - pitch.x * search.leaves.len() as f64) / 2.0;
    let mut drawing = Drawing { canvas, search, pitch, margin, is_labelled, name };
    drawing.part(0, &search.leaves, 0);
    drawing.canvas
}
