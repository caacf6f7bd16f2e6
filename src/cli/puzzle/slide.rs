//! `puzzle slide`.

use crate::cli::output::{self, Output, counted, row};
use crate::cli::pair::{FromRun, integers};
use clap::{ArgGroup, Args, ValueEnum};
use rollatlas_core::error::{Locate, Result, fault};
use rollatlas_formats::text;
use rollatlas_puzzles::die;
use rollatlas_puzzles::slide::message::AnalysisMessage;
use rollatlas_puzzles::slide::{self, Analysis, Configuration, Reachability, SlidingPuzzle};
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
#[command(after_long_help = include_str!("../help/slide.txt"))]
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
    /// {"tiles": [...], "orientations": [...]}, where each orientation is a list of images such as [1,0], or null
    #[arg(long)]
    position: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    from: FromRun,
}

impl SlideCommand {
    /// Rows and columns.
    fn size(&self) -> Result<(usize, usize)> {
        let list = self.size.as_deref().unwrap_or("3x3").replace(['x', 'X', '×'], ",");
        match integers(&list)?[..] {
            [rows @ 1..=i32::MAX, columns @ 1..=i32::MAX] => Ok((rows as usize, columns as usize)),
            _ => Err(fault!("expected rows and columns, as in 3x4")),
        }
    }

    fn puzzle(&self) -> Result<SlidingPuzzle> {
        match (&self.file, self.preset) {
            (Some(path), _) => slide::read_puzzle(path),
            (_, Some(Preset::Hex)) => Ok(slide::hex()),
            (_, Some(Preset::Fifteen)) => slide::plain_grid((4, 4)),
            (_, Some(Preset::RollingCubes)) => slide::rolling(die::pair().solid, (3, 3)),
            _ => {
                let solid = self.from.finder()?.solid(self.solid.as_deref().unwrap_or_default())?;
                slide::rolling(&solid, self.size().at(|| "--size".into())?)
            }
        }
    }

    fn goal(&self, puzzle: &SlidingPuzzle) -> Result<Option<Configuration>> {
        let Some(given) = &self.position else { return Ok(None) };
        let path = Path::new(given);
        let goal = if path.exists() || given.ends_with(".json") {
            slide::read_position(&text::read(path)?, puzzle).in_file(path)?
        } else {
            slide::read_position(given, puzzle).at(|| "--position".into())?
        };
        Ok(Some(goal))
    }

    pub fn run(self, out: &mut Output) -> Result<()> {
        let puzzle = self.puzzle()?;
        let goal = self.goal(&puzzle)?;
        let analysis = Analysis::new(&puzzle);
        let reachability = goal.map(|goal| slide::solve(&puzzle, &analysis, &goal)).transpose()?;
        if self.json {
            return output::json(out, &AnalysisMessage::new(&analysis, reachability.as_ref()));
        }
        print_group(out, &analysis)?;
        if let Some(reachability) = &reachability {
            writeln!(out, "\n{}", reachability_text(reachability))?;
        }
        Ok(())
    }
}

fn print_group(out: &mut Output, analysis: &Analysis) -> Result<()> {
    writeln!(out, "The puzzle's group, with vertex 0 empty, has order {}.", analysis.order())?;
    let is_separable = analysis.whole().is_none();
    for factor in &analysis.factors {
        if is_separable {
            if factor.vertices.len() <= 2 {
                continue;
            }
            writeln!(out, "\nblock {:?}, of order {}", factor.vertices, factor.order)?;
        }
        let rows = [
            row(["", "tiles", &(factor.vertices.len() - 1).to_string()]),
            row(["", "orientations", &format!("H0 of order {}", factor.h0_order)]),
            row(["", "permutations", &format!("{} of order {}", factor.w_name, factor.w_order)]),
            row(["", "theorem 3", &format!("case {}, {}", u8::from(factor.case), factor.case.meaning())]),
        ];
        output::table(out, &rows)?;
    }
    if !analysis.stranded.is_empty() {
        writeln!(out, "\nThe empty vertex cannot reach {:?}; those tiles never move.", analysis.stranded)?;
    }
    Ok(())
}

fn reachability_text(reachability: &Reachability) -> String {
    match reachability {
        Reachability::Unreachable(obstacle) => format!("The position cannot be reached.\n{obstacle}"),
        Reachability::BeyondSearch => {
            "The position can be reached; the search for a shortest solution is too large.".into()
        }
        Reachability::Shortest(moves) => {
            let length = counted(moves.len(), "move");
            format!("The position takes {length}. Slide the tiles on these vertices: {moves:?}")
        }
    }
}
