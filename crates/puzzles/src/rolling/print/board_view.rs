//! A board as a player must see it: what is labelled, free and blocked, where it ends, and how the solid starts.

use crate::rolling::board::{Board, BoardRoute, Labels, holes};
use rollatlas_core::floor::FloorKind;
use rollatlas_core::roll::Position;
use rollatlas_core::shapes;
use rollatlas_core::tiling::{Tile, Vec2};
use rollatlas_draw::legend::{Legend, Mark};
use rollatlas_draw::palette::{AMBER, BLUE, Colour, Fill, GREEN, Hatch, INK, Key, SLATE, WHITE};
use rollatlas_draw::route;
use rollatlas_draw::scene::{Scene, Window};
use std::collections::BTreeSet;

pub const LABELLED: Key = Key::new(Fill::plain(Colour(0xc9e5f7), 0xd4), "labelled");
const FREE: Key = Key::new(Fill::plain(Colour(0xfdf8e2), 0xf6), "free");
const BLOCKED: Key = Key::new(Fill::plain(SLATE, 0x30), "blocked");
const START: Key = Key::new(Fill::plain(AMBER, 0xa4), "start");
const GOAL: Key = Key::new(Fill::hatched(GREEN, 0xff, Hatch::Crossed), "goal");

/// Whether a number could be read upside down as another.
pub fn could_mislead(number: u32) -> bool {
    number.to_string().chars().all(|digit| "01689".contains(digit)) && !matches!(number, 0 | 1 | 8 | 10 | 11)
}

/// A number of a size in edges. It is underlined if it could mislead.
pub fn numeral(scene: &mut Scene, at: Vec2, number: u32, size: f64, on: Fill) {
    let text = number.to_string();
    if let Some(style) = scene.label(at, &text, size, on)
        && could_mislead(number)
    {
        let below = scene.pixel(at) + Vec2::new(0.0, 0.52 * style.size);
        let half = Vec2::new(0.42 * style.width(&text), 0.0);
        scene.canvas.lines([[below - half, below + half]], style.colour, style.size / 14.0);
    }
}

/// A ratio that is 1 but for rounding is 1, so that rounding moves nothing in a regular polygon.
pub fn snapped(ratio: f64) -> f64 {
    if (ratio - 1.0).abs() < 1e-6 { 1.0 } else { ratio }
}

/// The factor, at most 1, by which writing must shrink in a polygon that is narrower than a regular one.
pub fn narrowness(corners: &[Vec2]) -> f64 {
    let centre = shapes::centre(corners);
    let distance = |(corner, side): (&Vec2, Vec2)| side.normalize().perp(&(centre - corner)).abs();
    let room = corners.iter().zip(shapes::sides(corners)).map(distance).fold(f64::INFINITY, f64::min);
    let regular_room = if corners.len() == 3 { 0.5 / 3f64.sqrt() } else { 0.5 };
    snapped(room / regular_room).min(1.0)
}

/// Where a side has its number: just inside its middle, which no other side is near.
fn place_beside(corners: &[Vec2], side: usize, scale: f64) -> Vec2 {
    let [from, to] = [side, side + 1].map(|corner| corners[corner % corners.len()]);
    let shrink = narrowness(corners);
    let inward = Vec2::new(from.y - to.y, to.x - from.x) / snapped((to - from).norm());
    // A triangle has little room between its sides and its own number.
    let (least, most) = if corners.len() == 3 { (0.08, 0.095) } else { (0.11, 0.14) };
    from.lerp(&to, 0.5) + inward * (11.0 / scale).clamp(least * shrink, most * shrink)
}

/// A small number that belongs to a side of a polygon.
pub fn numeral_beside(scene: &mut Scene, corners: &[Vec2], side: usize, number: u32, on: Fill) {
    let size = narrowness(corners) * if corners.len() == 3 { 0.095 } else { 0.11 };
    numeral(scene, place_beside(corners, side, scene.scale), number, size, on);
}

pub struct BoardView<'a> {
    pub board: &'a Board,
    pub window: Window,
    blocked: BTreeSet<Tile>,
}

impl<'a> BoardView<'a> {
    pub fn new(board: &'a Board) -> BoardView<'a> {
        let mut blocked = holes(board);
        blocked.extend(&board.blocked);
        let corners = board.open.keys().chain(&blocked).flat_map(|&tile| board.floor.tile_polygon(tile));
        BoardView { board, window: Window::around(corners, 0.0, 0.1), blocked }
    }

    /// Every tile that is drawn.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.board.open.keys().chain(&self.blocked).copied()
    }

    /// The corners of every tile that is drawn.
    pub fn polygons(&self) -> Vec<Vec<Vec2>> {
        self.tiles().map(|tile| self.board.floor.tile_polygon(tile)).collect()
    }

    pub fn heading(&self) -> &'static str {
        match self.board.labels {
            Labels::Pips(_) => "Board: the pips on top",
            Labels::Down => "Board: the face that is down",
            Labels::Top(_) => "Board: the face on top",
        }
    }

    /// The kinds of tile that the board has.
    pub fn legend_of_all(&self) -> Legend {
        let fills: BTreeSet<Fill> = self.tiles().map(|tile| self.fill(tile)).collect();
        let keys = [LABELLED, FREE, BLOCKED, START, GOAL].into_iter().filter(|key| fills.contains(&key.fill));
        Legend::of(&keys.collect::<Vec<_>>())
    }

    pub fn route_legend(&self) -> Legend {
        Legend::default().with(Mark::Dot(WHITE), "start").with(Mark::Arrow(BLUE), "route")
    }

    pub fn fill(&self, tile: Tile) -> Fill {
        match self.board.open.get(&tile) {
            None => BLOCKED.fill,
            Some(_) if self.board.start == Some(tile) => START.fill,
            Some(_) if self.board.goal == Some(tile) => GOAL.fill,
            Some(Some(_)) => LABELLED.fill,
            Some(None) => FREE.fill,
        }
    }

    /// The size of a label, in edges.
    pub fn label_size(&self, tile: Tile) -> f64 {
        let corners = self.board.floor.tile_polygon(tile);
        narrowness(&corners) * if corners.len() == 3 { 0.26 } else { 0.42 }
    }

    fn shows(&self, scene: &Scene, tile: Tile) -> bool {
        match self.board.floor.kind() {
            FloorKind::Periodic(tiling) => scene.shows(tiling, tile),
            FloorKind::Patch(patch) => scene.shows_polygon(patch.polygon(tile.cell)),
        }
    }

    /// The tiles without labels, and a wall wherever the solid may not go on.
    pub fn ground(&self, scene: &mut Scene) {
        let Board { floor, open, .. } = self.board;
        let tiles: Vec<Tile> = self.tiles().filter(|&tile| self.shows(scene, tile)).collect();
        scene.fill(tiles.iter().map(|&tile| (floor.tile_polygon(tile), self.fill(tile))));
        let mut walls = Vec::new();
        for &tile in tiles.iter().filter(|tile| open.contains_key(tile)) {
            let corners = floor.tile_polygon(tile);
            let is_wall =
                |&side: &usize| floor.across(tile, side).is_none_or(|next| !open.contains_key(&next));
            let ends = |side: usize| [corners[side], corners[(side + 1) % corners.len()]];
            walls.extend((0..corners.len()).filter(is_wall).map(ends));
        }
        scene.lines(walls, INK, (scene.scale / 16.0).clamp(0.8, 4.0));
    }

    /// Beside each side of a tile, the number of the face that looks that way.
    fn bearings(&self, scene: &mut Scene, at: Position) {
        let Board { solid, floor, .. } = self.board;
        let corners = floor.tile_polygon(at.tile);
        for side in 0..corners.len() {
            let face = solid.map.across(solid.map.turn_back(at.dart, side));
            numeral_beside(scene, &corners, side, self.board.number_on(face), self.fill(at.tile));
        }
    }

    pub fn draw(&self, scene: &mut Scene) {
        self.ground(scene);
        for (&tile, label) in &self.board.open {
            if let Some(label) = label.filter(|_| self.shows(scene, tile)) {
                let has_bearings = self.board.fixed_start().is_some_and(|start| start.tile == tile);
                let size = self.label_size(tile) * if has_bearings { 0.75 } else { 1.0 };
                numeral(scene, self.board.floor.tile_centre(tile), label, size, self.fill(tile));
            }
        }
        if let Some(start) = self.board.fixed_start().filter(|start| self.shows(scene, start.tile)) {
            self.bearings(scene, start);
        }
    }

    /// The route on the bare board, with what the solid shows at each stop if there is room.
    pub fn draw_route(&self, scene: &mut Scene, found: &BoardRoute) {
        self.ground(scene);
        let positions = self.board.positions(found);
        let tiles: Vec<Tile> = positions.iter().map(|at| at.tile).collect();
        let shown: Vec<String> = positions.iter().map(|at| self.board.shown(at.dart).to_string()).collect();
        if self.board.fixed_start().is_none() {
            self.bearings(scene, found.start);
        }
        route::trace(scene, &*self.board.floor, &tiles, &shown);
    }
}

#[test]
fn a_sides_number_is_three_times_as_far_from_any_other_side() {
    for (corners, scale) in
        (3..=12).flat_map(|sides| [40.0, 90.0, 300.0].map(|scale| (shapes::regular(sides), scale)))
    {
        let at = place_beside(&corners, 0, scale);
        let distance = |(&from, side): (&Vec2, Vec2)| shapes::distance_to_side(at, [from, from + side]);
        let distances: Vec<f64> = corners.iter().zip(shapes::sides(&corners)).map(distance).collect();
        assert!(distances[1..].iter().all(|&other| other > 3.0 * distances[0]), "{distances:?}");
    }
}
