//! What a figure shows of a board's state graph.

use super::board_view::BoardView;
use crate::rolling::board::{Board, Objective};
use crate::rolling::solvers::states::States;
use crate::rolling::solvers::visits;
use rollatlas_core::error::Result;
use rollatlas_core::roll::Position;
use rollatlas_core::tiling::{Tile, Vec2};
use rollatlas_draw::legend::{Legend, Mark};
use rollatlas_draw::page::Picture;
use rollatlas_draw::palette::{GRID, INK, RUST};
use rollatlas_draw::scene::Scene;
use std::collections::{BTreeMap, BTreeSet};

/// More links than this are a grey blot, and a large file.
const LINKS: usize = 40_000;
/// More than the rolls that a figure has room for; a large maze has millions.
const ROLLS: usize = 120_000;

struct DrawnLink {
    ends: [Position; 2],
    /// Whether elimination and cutting leave it.
    spared: bool,
}

/// The state graph as the papers draw it.
pub struct StateGraph(Vec<DrawnLink>);

impl StateGraph {
    pub fn new(board: &Board, objective: Objective) -> Result<StateGraph> {
        let states = States::new(board, objective)?;
        let rolls = states.all_rolls();
        let plain = |[from, to]: [usize; 2]| {
            ([from.min(to), from.max(to)].map(|state| states.position[state]), false)
        };
        let links: BTreeMap<_, _> = match objective {
            Objective::Maze | Objective::AbbottMaze | Objective::Tour | Objective::ClosedTour => {
                let component = states.components(|_| true);
                let started: BTreeSet<_> = states.starts(board).map(|state| component[state]).collect();
                let is_used = |&[from, to]: &[usize; 2]| {
                    started.contains(&component[from]) && states.allows(board, objective, from, to)
                };
                rolls.filter(is_used).take(ROLLS).map(plain).collect()
            }
            Objective::Path | Objective::Cycle => {
                let labelled = rolls.filter(|ends| ends.iter().all(|&state| !states.is_free(state)));
                let mut links: BTreeMap<_, _> = labelled.map(plain).collect();
                links.extend(visits::spared_links(board, objective)?.into_iter().map(|link| (link, true)));
                links
            }
        };
        Ok(StateGraph(links.into_iter().map(|(ends, spared)| DrawnLink { ends, spared }).collect()))
    }

    /// Draws the states of each tile on a small circle inside it.
    pub fn draw(&self, view: &BoardView, mut scene: Scene) -> Picture {
        let links = &self.0;
        let mut states = BTreeMap::<Tile, BTreeSet<_>>::new();
        for at in links.iter().flat_map(|link| link.ends) {
            states.entry(at.tile).or_default().insert(at.dart);
        }
        let point = |at: Position| {
            let darts = &states[&at.tile];
            let rank = darts.range(..at.dart).count();
            let (sin, cos) = (0.6 + std::f64::consts::TAU * rank as f64 / darts.len() as f64).sin_cos();
            let radius = if darts.len() > 1 { view.label_size(at.tile) * 0.6 } else { 0.0 };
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
            let of_one_kind = shown.iter().filter(|link| link.spared == spared);
            scene.lines(of_one_kind.map(|link| link.ends.map(point)), colour, width);
        }
        // A very short line with round ends is a dot, in far fewer bytes than a circle.
        let dots: BTreeSet<Position> = shown.iter().flat_map(|link| link.ends).collect();
        let nudge = Vec2::new(0.12 / scene.scale, 0.0);
        scene.lines(dots.into_iter().map(|at| [point(at), point(at) + nudge]), INK, 2.8 * width);
        Picture::new(heading, scene.canvas, legend)
    }
}
