//! An answer in one figure: a witness's sheet, a case or a tally of a refutation, or the vertices that decide.

use super::patch::{self, FACE, OTHER, PatchView, REACHED, WALL, letter};
use super::sentences::{star_of, vertex};
use super::steps::ending;
use super::{Answer, Explanation, tally};
use crate::body;
use crate::canvas::Canvas;
use crate::legend::{Legend, Mark};
use crate::look::Look;
use crate::names::capitalised;
use crate::page::{Page, Part, Picture};
use crate::scene::{Scene, centre};
use crate::sheet::{View, pair_figure};
use rollatlas_core::describe::counted;
use rollatlas_core::error::Result;
use rollatlas_core::map::Face;
use rollatlas_core::refute::{Argument, CaseTree, Leaf, Premise, Rule, Vertex};
use std::cmp::Reverse;

/// A patch with more tiles than this is no longer a small picture.
const MOST_TILES: usize = 30;

/// From the step with the most cases, the small case that floods the most tiles: the step's number and the case's.
fn chosen(argument: &Argument) -> Option<(usize, usize, &CaseTree, &Leaf)> {
    let (number, step) =
        (1..).zip(&argument.steps).max_by_key(|(number, step)| (step.leaves(), Reverse(*number)))?;
    let leaves = step
        .trees
        .iter()
        .flat_map(|tree| (1..).zip(&tree.leaves).map(move |(case, leaf)| (case, tree, leaf)));
    let merit = |(_, _, leaf): &(usize, &CaseTree, &Leaf)| {
        let tiles = leaf.tiles.len();
        (!leaf.floods.is_empty(), Reverse(tiles.max(MOST_TILES)), leaf.flooded().len(), Reverse(tiles))
    };
    leaves.max_by_key(merit).map(|(case, tree, leaf)| (number, case, tree, leaf))
}

/// Vertices in lines, each above its name.
fn vertex_grid(vertices: &[&Vertex], mut canvas: Canvas) -> Canvas {
    let columns = ((canvas.width / 100.0) as usize).clamp(1, vertices.len().max(1));
    let width = canvas.width / columns as f64;
    let height = width.min(170.0);
    let style = canvas.look.text(12.0).anchor(0.5);
    for (place, survivor) in vertices.iter().enumerate() {
        let (left, top) = (width * (place % columns) as f64, height * (place / columns) as f64);
        let picture = patch::vertex(survivor, Canvas::new(canvas.look, (width, height - 24.0)));
        canvas.set((left, top + 4.0), picture);
        canvas.text((left + width / 2.0, top + height - 11.0), &vertex(&survivor.vertex_type), style);
    }
    canvas.height = (height * vertices.len().div_ceil(columns) as f64).ceil();
    canvas
}

impl Explanation {
    /// The net, with a letter for each kind of face.
    pub(super) fn lettered_net(&self, canvas: Canvas) -> Result<Picture> {
        let net = self.solid.net(Face(0))?;
        let mut scene = Scene::new(body::best_window(&net, canvas.size()), canvas);
        let faces = || net.iter().zip(&self.outset.kinds);
        scene.fill(faces().map(|(corners, kind)| (corners.clone(), kind.map_or(WALL.fill, |_| FACE))));
        for (corners, kind) in faces() {
            if let Some(kind) = kind {
                scene.label(centre(corners), &letter(*kind), (16.0 / scene.scale).min(0.42), FACE);
            }
        }
        Ok(Picture::new("Its net, seen from outside", scene.canvas, Legend::of(&[WALL])))
    }

    /// The solid, with its walls dark.
    pub(super) fn body(&self, canvas: Canvas) -> Picture {
        let kind = |face: Face| self.outset.kinds[face.index()];
        let fill = |face| kind(face).map_or(WALL.fill, |_| FACE);
        let label = |face| kind(face).map(letter);
        Picture { legend: Legend::default(), ..body::labelled(&self.solid, Face(0), canvas, fill, label) }
    }

    /// The vertices that the first sieve leaves.
    pub(super) fn vertices_left(&self) -> Vec<Vertex> {
        self.outset.sieve.left.iter().filter_map(Vertex::of_type).collect()
    }

    pub fn figure(&self, look: Look) -> Result<Canvas> {
        let left = self.vertices_left();
        let grid = |heading: &'static str, vertices, legend| {
            let vertices: Vec<&Vertex> = vertices;
            Part::new((420.0, 340.0), 200.0, move |canvas| {
                Ok(Picture::new(heading, vertex_grid(&vertices, canvas), legend))
            })
        };
        let (subtitle, main) = match &self.answer {
            Answer::Yes { graph, .. } => return pair_figure(graph, View::default(), look),
            Answer::Open { none_to_k, .. } => (
                format!("No tiling with up to {none_to_k} orbits of vertices will do"),
                Some(grid("The vertices that its faces allow", left.iter().collect(), Legend::default())),
            ),
            Answer::Never(argument) => match chosen(argument) {
                Some((number, case, search, leaf)) => {
                    let step = &argument.steps[number - 1];
                    let aim = match (star_of(step), &search.premise) {
                        (_, Premise::Fork { kind, .. }) => format!("a fork with face {} down", letter(*kind)),
                        (star, _) => format!("a vertex {}", star.map(vertex).unwrap_or_default()),
                    };
                    let family = if step.is_narrowed { ", for one family of placements" } else { "" };
                    let subtitle = format!(
                        "Step {number} of {} rules out {aim} in {}{family}. This is case {case}, with its tiles numbered as they are laid",
                        argument.steps.len(),
                        counted(search.leaves.len(), "case")
                    );
                    let copies = if step.rule == Rule::Rows { " and their copies in the rows" } else { "" };
                    let heading =
                        format!("{}{copies}, however the tiling goes on", capitalised(&ending(leaf)));
                    let draw = move |canvas| {
                        let legend = patch::legend(search, &[leaf], &[]);
                        Ok(Picture::new(heading, PatchView::new(search, leaf, canvas).whole(), legend))
                    };
                    (subtitle, Some(Part::new((520.0, 420.0), 260.0, draw)))
                }
                None if argument.rule() == Some(Rule::Tally) => {
                    let ledgers =
                        argument.steps.iter().flat_map(|step| &step.tally).flat_map(|tally| &tally.closest);
                    let shown =
                        ledgers.max_by_key(|ledger| (ledger.sixths(), Reverse(ledger.accounts.len())));
                    (
                        "Its routes would have to fork more often than they end, but no rectangle of squares allows that"
                            .into(),
                        shown.map(|ledger| {
                            Part::new((520.0, 340.0), 200.0, |canvas| Ok(tally::picture(ledger, canvas)))
                        }),
                    )
                }
                None => {
                    let struck: Vec<&Vertex> = self.outset.sieve.struck.iter().collect();
                    let legend = Legend::default()
                        .with(Mark::Swatch(REACHED.fill), "the most that one start can reach")
                        .with(Mark::Swatch(OTHER.fill), "not reached");
                    let heading = "No vertex of several shapes is reached whole";
                    let subtitle = format!("It fails on 3⁶, 4⁴, 6³ and 4.8². {}", self.without_search());
                    (subtitle, (!struck.is_empty()).then(|| grid(heading, struck, legend)))
                }
            },
        };
        let body = || Part::new((300.0, 340.0), 110.0, |canvas| Ok(self.body(canvas)));
        let net = Part::new((400.0, 340.0), 200.0, |canvas| self.lettered_net(canvas));
        Page::of_rows(look, &self.claim(), &subtitle, vec![vec![main.unwrap_or_else(body), net]])
    }
}
