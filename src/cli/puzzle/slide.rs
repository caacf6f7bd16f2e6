//! `puzzle slide`.

use crate::cli::output::{self, Output, counted, row};
use crate::cli::pair::{FromRun, integers};
use clap::{ArgGroup, Args, ValueEnum};
use rollatlas_core::error::{Locate, Result, ensure, fault};
use rollatlas_core::formats::text;
use rollatlas_puzzles::die;
use rollatlas_puzzles::slide::{self, Analysis, Factor, Permutation, SlidingPuzzle};
use serde_json::{Value, json};
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, ValueEnum)]
enum Preset {
    /// Six hexagons that flip into the empty seventh place
    Hex,
    /// The 15-puzzle
    #[value(alias = "15", alias = "15-puzzle")]
    Fifteen,
    /// Eight cubes that roll on 3 × 3
    RollingCubes,
}

/// The group of a sliding puzzle whose tiles turn as they move, and whether a position can be reached
#[derive(Args)]
#[command(group(ArgGroup::new("puzzle").required(true).args(["file", "preset", "solid"])))]
pub struct SlideCommand {
    /// {"edges": [[i, j, permutation], ...]}; vertex 0 is empty
    file: Option<PathBuf>,
    #[arg(long, value_enum, ignore_case = true)]
    preset: Option<Preset>,
    /// Copies of the tetrahedron, cube, octahedron or icosahedron that roll on their regular tiling
    #[arg(long)]
    solid: Option<String>,
    /// The board for --solid, in squares or in rhombi of two triangles [default: 3x3]
    #[arg(long, value_name = "ROWSxCOLUMNS", conflicts_with_all = ["file", "preset"])]
    size: Option<String>,
    /// The position to reach: the tile on each vertex, as in 0,2,1,3, or a file with
    /// {"tiles": [...], "orientations": [...]}
    #[arg(long)]
    position: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    from: FromRun,
}

const CASES: [&str; 7] = [
    "a polygon, whose group is cyclic",
    "bipartite: every even permutation, with any orientations in H0",
    "K2,3: every even permutation, with a third of the orientations",
    "θ0: 120 permutations, with any orientations in H0",
    "θ0: 120 permutations, with half of the orientations",
    "every permutation, with any orientations in H0",
    "every permutation, with half of the orientations",
];

fn block_json(block: &Factor) -> Value {
    json!({
        "vertices": block.vertices,
        "case": block.case,
        "order": block.order.to_string(),
        "h0_order": block.h0_order.to_string(),
        "h0_generators": block.generators.iter().map(|turn| &turn.0).collect::<Vec<_>>(),
        "w": block.w_name,
        "w_order": block.w_order.to_string(),
    })
}

impl SlideCommand {
    fn puzzle(&self) -> Result<SlidingPuzzle> {
        let size = || match integers(&self.size.as_deref().unwrap_or("3x3").replace(['x', 'X', '×'], ","))?[..]
        {
            [rows @ 1..=i32::MAX, columns @ 1..=i32::MAX] => Ok((rows as usize, columns as usize)),
            _ => Err(fault!("expected rows and columns, as in 3x4")),
        };
        match (&self.file, self.preset) {
            (Some(path), _) => slide::read_puzzle(path),
            (_, Some(Preset::Hex)) => Ok(slide::hex()),
            (_, Some(Preset::Fifteen)) => slide::plain_grid((4, 4)),
            (_, Some(Preset::RollingCubes)) => slide::rolling(die::pair().solid, (3, 3)),
            _ => slide::rolling(
                &self.from.finder()?.solid(self.solid.as_deref().unwrap_or_default())?,
                size().at(|| "--size".into())?,
            ),
        }
    }

    pub fn run(self, out: &mut Output) -> Result<()> {
        let puzzle = self.puzzle()?;
        let read = |given: &String| match Path::new(given) {
            path if path.exists() || given.ends_with(".json") => {
                slide::read_position(&text::read(path)?, &puzzle).in_file(path)
            }
            _ => slide::read_position(given, &puzzle).at(|| "--position".into()),
        };
        let (goal, analysis) = (self.position.as_ref().map(read).transpose()?, Analysis::new(&puzzle));
        let reachable = goal.as_ref().map(|goal| analysis.reaches(goal));
        let moves = goal
            .as_ref()
            .filter(|_| reachable == Some(true))
            .and_then(|goal| slide::shortest_solution(&puzzle, goal));
        if let Some(moves) = &moves {
            let mut replayed = puzzle.start();
            puzzle.slide(&mut replayed, moves.iter().copied());
            ensure!(Some(replayed) == goal, "a defect in rollatlas: its own solution fails");
        }
        if self.json {
            as_json(out, &analysis, reachable, moves)
        } else {
            as_text(out, &analysis, reachable, moves)
        }
    }
}

fn as_json(
    out: &mut Output,
    analysis: &Analysis,
    reachable: Option<bool>,
    moves: Option<Vec<usize>>,
) -> Result<()> {
    let (SlidingPuzzle { edges, points }, whole) = (&analysis.normalised, analysis.whole());
    let edges = edges
        .iter()
        .enumerate()
        .flat_map(|(from, others)| others.range(from..).map(move |(to, turn)| (from, to, turn)));
    let turning = edges
        .filter(|edge| *edge.2 != Permutation::identity(*points))
        .map(|(from, to, turn)| json!([from, to, turn.0]));
    let value = json!({
        "order": analysis.order().to_string(),
        "case": whole.map(|block| block.case),
        "h0_order": whole.map(|block| block.h0_order.to_string()),
        "w": whole.map(|block| &block.w_name),
        "w_order": whole.map(|block| block.w_order.to_string()),
        "blocks": analysis.blocks.iter().map(block_json).collect::<Value>(),
        "stranded": analysis.stranded,
        "normalised_edges": turning.collect::<Value>(),
        "reachable": reachable,
        "moves": moves,
    });
    output::json(out, &value)
}

fn as_text(
    out: &mut Output,
    analysis: &Analysis,
    reachable: Option<bool>,
    moves: Option<Vec<usize>>,
) -> Result<()> {
    writeln!(out, "The puzzle's group, with vertex 0 empty, has order {}.", analysis.order())?;
    for block in analysis.blocks.iter().filter(|block| block.vertices.len() > 2 || analysis.whole().is_some())
    {
        if analysis.whole().is_none() {
            writeln!(out, "\nblock {:?}, of order {}", block.vertices, block.order)?;
        }
        let rows = [
            row(["", "tiles", &(block.vertices.len() - 1).to_string()]),
            row(["", "orientations", &format!("H0 of order {}", block.h0_order)]),
            row(["", "permutations", &format!("{} of order {}", block.w_name, block.w_order)]),
            row(["", "theorem 3", &format!("case {}, {}", block.case, CASES[usize::from(block.case) - 1])]),
        ];
        output::table(out, &rows)?;
    }
    if !analysis.stranded.is_empty() {
        writeln!(out, "\nThe empty vertex cannot reach {:?}; those tiles never move.", analysis.stranded)?;
    }
    match (reachable, moves) {
        (None, _) => {}
        (Some(false), _) => writeln!(out, "\nThe position cannot be reached.")?,
        (_, None) => {
            writeln!(out, "\nThe position can be reached; the search for a shortest solution is too large.")?
        }
        (_, Some(moves)) => writeln!(
            out,
            "\nThe position takes {}. Slide the tiles on these vertices: {moves:?}",
            counted(moves.len(), "move")
        )?,
    }
    Ok(())
}
