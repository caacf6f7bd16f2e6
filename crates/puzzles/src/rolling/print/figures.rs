//! The figures of one page: a solved board, and a puzzle with the net of its solid.

use super::board_view::BoardView;
use super::cutout::Cutout;
use super::state_graph::StateGraph;
use crate::rolling::board::{Board, BoardRoute, Objective};
use crate::rolling::design::Difficulty;
use rollatlas_core::describe;
use rollatlas_core::error::Result;
use rollatlas_core::floor::FloorKind;
use rollatlas_core::patch::Aperiodic;
use rollatlas_core::tiling::Vec2;
use rollatlas_draw::legend::Legend;
use rollatlas_draw::page::{Page, Part, Picture};
use rollatlas_draw::scene::{Scene, Window};
use rollatlas_draw::{Canvas, Look};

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

pub fn solution_figure(
    board: &Board,
    objective: Objective,
    found: Option<&BoardRoute>,
    title: &str,
    subtitle: &str,
    look: Look,
) -> Result<Canvas> {
    let graph = StateGraph::new(board, objective)?;
    let view = BoardView::new(board);
    let parts = vec![
        part(view.window, |mut scene| {
            view.draw(&mut scene);
            Picture::new(view.heading(), scene.canvas, view.legend_of_all())
        }),
        part(view.window, |scene| graph.draw(&view, scene)),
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
                format!(" on {}", describe::patch(patch))
            }
            _ => String::new(),
        };
        format!("A rolling {kind} for the {}{floor}{level}", self.board.solid.name())
    }

    /// The board with the solid's net at the same scale, and any answer.
    pub fn figure(&self, look: Look) -> Result<Canvas> {
        let view = BoardView::new(self.board);
        let cutout = Cutout::new(&self.board.solid, self.board.solid_size())?.turned_to_fit((1.0, 1.5));
        let net = cutout.window();
        let beside = view.window.centre + Vec2::new(view.window.half.x + net.half.x + 0.6, 0.0);
        let cutout = cutout.moved(0.0, beside - net.centre);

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
