//! Pictures of rolling puzzles: the board, its state graph, the route, and pages to print and play.

mod board;
mod cutout;
mod film;
mod handout;

pub use film::solution_film;
pub use handout::Printing;

use super::design::Difficulty;
use super::diagram::Diagram;
use super::{Board, BoardRoute, Objective};
use board::BoardView;
use cutout::Cutout;
use rollatlas_core::error::Result;
use rollatlas_core::floor::FloorKind;
use rollatlas_core::patch::Aperiodic;
use rollatlas_core::roll::Position;
use rollatlas_core::tiling::{Tile, Vec2};
use rollatlas_draw::legend::{Legend, Mark};
use rollatlas_draw::page::{Page, Part, Picture};
use rollatlas_draw::palette::{GRID, INK, RUST};
use rollatlas_draw::scene::{Scene, Window};
use rollatlas_draw::{Canvas, Look, words};
use std::collections::{BTreeMap, BTreeSet};

/// More links than this are a grey blot, and a large file.
const LINKS: usize = 40_000;

/// A part in the proportions of its window.
fn part<'a>(window: Window, draw: impl FnOnce(Scene) -> Picture + 'a) -> Part<'a> {
    let window = Window { half: window.half.add_scalar(0.2), ..window };
    let width = (window.half.max() * 100.0).clamp(440.0, 1100.0);
    let height = (width * window.half.y / window.half.x).clamp(200.0, width);
    Part::new((width, height), 250.0, move |canvas| Ok(draw(Scene::new(window, canvas))))
}

fn route<'a>(view: &'a BoardView, found: Option<&'a BoardRoute>, heading: &'a str) -> Part<'a> {
    part(view.window, move |mut scene| {
        let Some(found) = found else {
            view.ground(&mut scene);
            return Picture::new(format!("{heading}: none"), scene.canvas, Legend::default());
        };
        view.draw_route(&mut scene, found);
        Picture::new(heading, scene.canvas, view.route_legend())
    })
}

/// The states of a tile lie on a small circle in it.
fn state_graph(view: &BoardView, Diagram(links): &Diagram, mut scene: Scene) -> Picture {
    let mut states = BTreeMap::<Tile, BTreeSet<_>>::new();
    for at in links.iter().flat_map(|link| link.ends) {
        states.entry(at.tile).or_default().insert(at.dart);
    }
    let point = |at: Position| {
        let own = &states[&at.tile];
        let rank = own.range(..at.dart).count();
        let (sin, cos) = (0.6 + std::f64::consts::TAU * rank as f64 / own.len() as f64).sin_cos();
        let radius = if own.len() > 1 { view.label_size(at.tile) * 0.6 } else { 0.0 };
        view.board.floor.tile_centre(at.tile) + Vec2::new(cos, sin) * radius
    };
    let mut legend = Legend::default().with(Mark::Dot(INK), "state").with(Mark::Line(GRID), "roll");
    if links.iter().any(|link| link.spared) {
        legend = legend.with(Mark::Line(RUST.lit(0.8)), "left by elimination and cutting");
    }
    let heading = if links.len() > LINKS { "State graph (in part)" } else { "State graph" };
    let shown = &links[..links.len().min(LINKS)];
    let thinning = if links.len() > 6 * states.len() { 0.5 } else { 1.0 };
    view.ground(&mut scene);
    let width = (scene.scale / 26.0).clamp(0.4, 1.5) * thinning;
    for (spared, colour) in [(false, GRID), (true, RUST.lit(0.8))] {
        let own = shown.iter().filter(|link| link.spared == spared);
        scene.lines(own.map(|link| link.ends.map(point)), colour, width);
    }
    // A very short line with round ends is a dot, in far fewer bytes than a circle.
    let dots: BTreeSet<Position> = shown.iter().flat_map(|link| link.ends).collect();
    let nudge = Vec2::new(0.12 / scene.scale, 0.0);
    scene.lines(dots.into_iter().map(|at| [point(at), point(at) + nudge]), INK, 2.8 * width);
    Picture::new(heading, scene.canvas, legend)
}

pub fn solution_figure(
    board: &Board,
    objective: Objective,
    found: Option<&BoardRoute>,
    title: &str,
    subtitle: &str,
    look: Look,
) -> Result<Canvas> {
    let diagram = Diagram::new(board, objective)?;
    let view = BoardView::new(board);
    let parts = vec![
        part(view.window, |mut scene| {
            view.draw(&mut scene);
            Picture::new(view.heading(), scene.canvas, view.legend_of_all())
        }),
        part(view.window, |scene| state_graph(&view, &diagram, scene)),
        route(&view, found, "Route"),
    ];
    Page::of_rows(look, title, subtitle, vec![parts])
}

/// A board as it is set before a player.
pub struct Puzzle<'a> {
    pub board: &'a Board,
    pub objective: Objective,
    pub difficulty: Option<Difficulty>,
    pub answer: Option<&'a BoardRoute>,
}

impl Puzzle<'_> {
    pub fn title(&self) -> String {
        let kind = match self.objective {
            Objective::Maze | Objective::AbbottMaze => "maze",
            Objective::Tour | Objective::ClosedTour => "tour",
            Objective::Path | Objective::Cycle => "puzzle",
        };
        let level = self.difficulty.map_or(String::new(), |level| format!(" ({level})"));
        let floor = match self.board.floor.kind() {
            FloorKind::Patch(patch) if Aperiodic::named(patch.name()).is_some() => {
                format!(" on {}", words::patch(patch))
            }
            _ => String::new(),
        };
        format!("A rolling {kind} for the {}{floor}{level}", self.board.solid.name())
    }

    /// The board with the solid's net at the same scale, and any answer.
    pub fn figure(&self, look: Look) -> Result<Canvas> {
        let view = BoardView::new(self.board);
        let cutout = Cutout::new(&self.board.solid, self.board.solid_size())?.turned_to_fit((1.0, 1.5));
        let own = cutout.window();
        let beside = view.window.centre + Vec2::new(view.window.half.x + own.half.x + 0.6, 0.0);
        let cutout = cutout.moved(0.0, beside - own.centre);

        let both =
            Window::around(view.polygons().iter().chain(cutout.polygons()).flatten().copied(), 0.0, 0.0);
        let mut parts = vec![part(both, |mut scene| {
            view.draw(&mut scene);
            cutout.draw(&mut scene, self.board);
            let legend = Legend(view.legend_of_all().0.into_iter().chain(Cutout::legend().0).collect());
            Picture::new(format!("{}; and the solid's net", view.heading()), scene.canvas, legend)
        })];
        parts.extend(self.answer.map(|answer| route(&view, Some(answer), "Answer")));
        Page::of_rows(look, &self.title(), &self.board.rules(self.objective).join(" "), vec![parts])
    }
}
