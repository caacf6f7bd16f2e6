//! Pictures of rolling puzzles: the board, its state graph, and the route.

use super::diagram::Diagram;
use super::{Board, BoardRoute, Labels, Objective};
use rollatlas_core::error::Result;
use rollatlas_core::map::Face;
use rollatlas_core::roll::Position;
use rollatlas_core::tiling::{Tile, Vec2};
use rollatlas_draw::palette::{AMBER, BLUE, Colour, GRID, INK, RUST, SKY, SLATE, WHITE};
use rollatlas_draw::panel::{Legend, Mark, in_a_row, panel};
use rollatlas_draw::scene::{Scene, Window, centre};
use rollatlas_draw::{Canvas, body};
use std::collections::{BTreeMap, BTreeSet};

const PALE: Colour = Colour(0xe4f1fb);
/// More links than this are a grey blot, and a large file.
const LINKS: usize = 40_000;

struct Picture<'a> {
    board: &'a Board,
    window: Window,
    size: (f64, f64),
}

impl<'a> Picture<'a> {
    fn new(board: &'a Board) -> Picture<'a> {
        let tiles = board.open.keys().chain(&board.blocked);
        let window = Window::around(tiles.flat_map(|&tile| board.tiling.corners(tile)), 0.0, 0.3);
        let width = (window.half.max() * 56.0).clamp(440.0, 1300.0);
        let height = (width * window.half.y / window.half.x).clamp(260.0, width) + 60.0;
        Picture { board, window, size: (width, height) }
    }

    fn ground(&self, room: (f64, f64), labelled: Colour) -> Scene {
        let board = self.board;
        let open = board.open.iter().map(|(&tile, label)| (tile, label.map_or(WHITE, |_| labelled)));
        let blocked = board.blocked.iter().map(|&tile| (tile, SLATE));
        let mut scene = Scene::new(self.window, room);
        scene.fill(open.chain(blocked).map(|(tile, colour)| (board.tiling.corners(tile), colour)));
        scene
    }

    fn label_size(&self, tile: Tile) -> f64 {
        if self.board.tiling.map.sides(tile.cell) == 3 { 0.33 } else { 0.5 }
    }

    fn board(&self) -> Canvas {
        let board = self.board;
        let heading = match board.labels {
            Labels::Pips(_) => "Board: the pips on top",
            Labels::Down => "Board: the face that is down",
            Labels::Top(_) => "Board: the face on top",
        };
        let mut legend = Legend::of(&[(SKY, "labelled"), (WHITE, "free")]);
        if !board.blocked.is_empty() {
            legend = legend.with(Mark::Swatch(SLATE), "blocked");
        }
        let mut marked = Vec::new();
        for (tile, colour, name) in [(board.start, AMBER, "start"), (board.goal, RUST, "goal")] {
            if let Some(tile) = tile {
                legend = legend.with(Mark::Swatch(colour), name);
                marked.push((board.tiling.corners(tile), colour));
            }
        }
        panel(self.size, heading, &legend, |room| {
            let mut scene = self.ground(room, SKY);
            scene.fill(marked);
            for (&tile, label) in &board.open {
                if let Some(label) = label {
                    scene.label(board.tiling.centre(tile), &label.to_string(), self.label_size(tile), INK);
                }
            }
            scene.canvas
        })
    }

    /// The states of a tile lie on a small circle in it.
    fn state_graph(&self, Diagram(links): &Diagram) -> Canvas {
        let mut states = BTreeMap::<Tile, BTreeSet<_>>::new();
        for at in links.iter().flat_map(|link| link.ends) {
            states.entry(at.tile).or_default().insert(at.dart);
        }
        let point = |at: Position| {
            let own = &states[&at.tile];
            let rank = own.range(..at.dart).count();
            let (sin, cos) = (0.6 + std::f64::consts::TAU * rank as f64 / own.len() as f64).sin_cos();
            let radius = if own.len() > 1 { self.label_size(at.tile) * 0.48 } else { 0.0 };
            self.board.tiling.centre(at.tile) + Vec2::new(cos, sin) * radius
        };
        let mut legend = Legend::default().with(Mark::Dot(INK), "state").with(Mark::Line(GRID), "roll");
        if links.iter().any(|link| link.spared) {
            legend = legend.with(Mark::Line(RUST), "left by elimination and cutting");
        }
        let heading = if links.len() > LINKS { "State graph (in part)" } else { "State graph" };
        let shown = &links[..links.len().min(LINKS)];
        let thinning = if links.len() > 6 * states.len() { 0.5 } else { 1.0 };
        panel(self.size, heading, &legend, |room| {
            let mut scene = self.ground(room, PALE);
            let width = (scene.scale / 26.0).clamp(0.4, 1.5) * thinning;
            for (spared, colour) in [(false, GRID), (true, RUST)] {
                let own = shown.iter().filter(|link| link.spared == spared);
                scene.lines(own.map(|link| link.ends.map(point)), colour, width);
            }
            // A very short line with round ends is a dot, in far fewer bytes than a circle.
            let dots: BTreeSet<Position> = shown.iter().flat_map(|link| link.ends).collect();
            let nudge = Vec2::new(0.12 / scene.scale, 0.0);
            scene.lines(dots.into_iter().map(|at| [point(at), point(at) + nudge]), INK, 2.8 * width);
            scene.canvas
        })
    }

    /// Passes over one tile are set apart a little, so that a route that returns can be followed.
    fn route(&self, route: Option<&BoardRoute>) -> Canvas {
        let legend = Legend::default().with(Mark::Dot(WHITE), "start").with(Mark::Arrow(BLUE), "route");
        panel(self.size, if route.is_some() { "Route" } else { "Route: none" }, &legend, |room| {
            let mut scene = self.ground(room, PALE);
            let mut passes = BTreeMap::<Tile, f64>::new();
            let positions = route.map(|route| self.board.positions(route)).unwrap_or_default();
            let point = |at: &Position| {
                let pass = *passes.entry(at.tile).and_modify(|pass| *pass += 1.0).or_default();
                let aside =
                    if pass > 0.0 && *at != positions[0] { self.label_size(at.tile) * 0.45 } else { 0.0 };
                self.board.tiling.centre(at.tile) + Vec2::new((2.4 * pass).cos(), (2.4 * pass).sin()) * aside
            };
            let points = positions.iter().map(point).collect::<Vec<_>>();
            let width = (scene.scale / 12.0).clamp(1.0, 3.0);
            scene.lines([&points[..points.len().saturating_sub(1)]], BLUE, width);
            if let [.., from, to] = points[..] {
                scene.canvas.arrow(scene.pixel(from), scene.pixel(to), BLUE, width);
            }
            if let Some(&start) = points.first() {
                scene.canvas.dot(scene.pixel(start), 1.9 * width, WHITE, INK);
            }
            scene.canvas
        })
    }

    /// The net with its labels, from which the solid can be folded.
    fn net(&self) -> Result<Canvas> {
        let solid = &self.board.solid;
        let net = solid.net(Face(0))?;
        Ok(panel((440.0, self.size.1), "The solid's net, seen from outside", &Legend::default(), |room| {
            let mut scene = Scene::new(body::best_window(&net, room), room);
            scene.fill(net.iter().map(|face| (face.clone(), SKY)));
            for (face, corners) in solid.map.faces().zip(&net) {
                let own = if let Labels::Pips(_) = self.board.labels {
                    7 - self.board.shown(solid.map.dart(face, 0))
                } else {
                    face.0
                };
                scene.label(centre(corners), &own.to_string(), 0.33, INK);
            }
            scene.canvas
        }))
    }
}

pub fn solution_figure(
    board: &Board,
    objective: Objective,
    route: Option<&BoardRoute>,
    title: &str,
    subtitle: &str,
) -> Result<Canvas> {
    let diagram = Diagram::new(board, objective)?;
    let picture = Picture::new(board);
    Ok(in_a_row(title, subtitle, [picture.board(), picture.state_graph(&diagram), picture.route(route)]))
}

/// A puzzle to print, with its answer if one is given.
pub fn design_figure(board: &Board, answer: Option<&BoardRoute>) -> Result<Canvas> {
    let picture = Picture::new(board);
    let title = format!("A rolling puzzle for the {}", board.solid.name);
    let rules =
        "Roll onto every labelled tile exactly once, showing its label. Free tiles may be crossed at will.";
    let mut panels = vec![picture.board(), picture.net()?];
    if answer.is_some() {
        panels.push(picture.route(answer));
    }
    Ok(in_a_row(&title, rules, panels))
}
