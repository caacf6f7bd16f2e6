//! `puzzle design`.

use super::paper::PaperArguments;
use super::roll::{Rule, route_text};
use crate::cli::film::{Animate, Drawing};
use crate::cli::look::LookArguments;
use crate::cli::output::{self, Output};
use crate::cli::pair::FromRun;
use crate::disk::OutputFile;
use crate::pipeline::note;
use clap::{Args, ValueEnum};
use rollatlas_core::error::{Locate, Result, ShowPath, ensure, fault};
use rollatlas_core::limits;
use rollatlas_draw::Format;
use rollatlas_formats::Finder;
use rollatlas_formats::text;
use rollatlas_puzzles::rolling::design::{DesignMessage, Difficulty, Footprint, Outline, Request, design};
use rollatlas_puzzles::rolling::{self, Board, Labels, Objective, Puzzle, Settings, find_floor};
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, ValueEnum)]
enum Task {
    /// Visit every labelled tile exactly once
    Path,
    /// Visit every labelled tile exactly once, and return to the start in the same orientation
    Cycle,
    /// Reach the goal, repeating tiles at will
    Maze,
    /// Visit every tile exactly once, free ones too
    Tour,
}

#[derive(Clone, Copy, ValueEnum)]
enum NamedFace {
    /// The face on top, or the cube's pips; every face needs a parallel one
    Top,
    /// The face that is down
    Down,
}

/// The tiles of a board, unless more are needed for the moves asked for.
const SIZE: usize = 30;

#[derive(Clone, Copy, ValueEnum)]
enum Level {
    /// Few choices, and wrong turns soon end
    Easy,
    /// At least 6 moves, a real choice at 15% of them or more, and wrong turns last 2 tiles on average
    Medium,
    /// At least 12 moves, a real choice at 25% of them or more and at least 5, and wrong turns last 3 tiles on average
    Hard,
}

/// Make a puzzle with exactly one solution and rate it, for any solid on any tiling or patch
#[derive(Args)]
#[command(after_long_help = include_str!("../help/design.txt"))]
pub struct DesignCommand {
    /// An id (cube, j37), a name ("square pyramid") or a file
    solid: String,
    /// An id (1u02), vertex types (3.4.6.4), a patch (penrose, ammann_beenker, stampfli) or a file of either kind
    tiling: String,
    /// The radius of a built-in patch, in edges [default: 12]
    #[arg(long, value_name = "EDGES")]
    radius: Option<f64>,
    /// What the player must do
    #[arg(long, value_enum, default_value = "path", ignore_case = true)]
    goal: Task,
    /// The rule of a maze [default: paper]
    #[arg(long, value_enum, ignore_case = true)]
    rule: Option<Rule>,
    /// The length of a maze's solution
    #[arg(long, value_name = "N", alias = "length")]
    moves: Option<u16>,
    /// The face that a label names [default: top for the cube, and else down]
    #[arg(long, value_enum, ignore_case = true)]
    labels: Option<NamedFace>,
    /// The level to aim at, as a model of a human solver measures it
    #[arg(long, value_enum, default_value = "medium", ignore_case = true)]
    difficulty: Level,
    /// The number of tiles [default: 30, or 1.5 times --moves if that is more]
    #[arg(long, value_name = "TILES", value_parser = clap::value_parser!(u16).range(4..=limits::DESIGN_TILES as i64))]
    size: Option<u16>,
    /// Fill this shape: a grid of . and #, a JSON board, or ROWSxCOLUMNS squares such as 6x7
    #[arg(long, value_name = "FILE", conflicts_with = "size")]
    outline: Option<PathBuf>,
    /// Leave up to this many tiles free [default: 20% if easy, 30% if medium, 40% if hard; up to 70% if the
    /// level needs it]
    #[arg(long, value_name = "TILES")]
    free: Option<u16>,
    /// Another seed gives another puzzle
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Draw the puzzle, the solid's net and the answer. A .pdf has pages to print and play on; .svg, .png,
    /// or a .pdf with --width, is one figure
    #[arg(long, short, value_name = "FILE")]
    out: Option<OutputFile>,
    #[command(flatten)]
    animate: Animate,
    #[command(flatten)]
    look: LookArguments,
    #[command(flatten)]
    paper: PaperArguments,
    /// Leave the answer out of the drawing
    #[arg(long, requires = "out", conflicts_with = "animate")]
    no_answer: bool,
    /// Write the board as a file for `puzzle roll`
    #[arg(long, value_name = "FILE")]
    board: Option<OutputFile>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    from: FromRun,
}

/// The rows and columns of a name such as `6x7`, unless a file has it.
fn rectangle(name: &Path) -> Option<(u16, u16)> {
    let (rows, columns) = name.to_str().filter(|_| !name.exists())?.split_once(['x', 'X', '×'])?;
    rows.parse().ok().zip(columns.parse().ok())
}

/// Spaces never stand for a cell, but in a drawn shape they look as if they did.
fn check_indents(grid: &str) -> Result<()> {
    let rows = (1..)
        .zip(grid.lines())
        .filter(|(_, row)| row.contains('.') && row.chars().all(|c| ".# ".contains(c)));
    let mut indents = rows.map(|(line, row)| (line, row.len() - row.trim_start().len()));
    let first = indents.next().map(|(_, indent)| indent);
    match indents.find(|&(_, indent)| Some(indent) != first) {
        Some((line, _)) => Err(fault!("the rows are not equally indented; write # for a missing tile")
            .at(format!("line {line}"))),
        None => Ok(()),
    }
}

fn read_outline(path: &Path, finder: &Finder) -> Result<Outline> {
    if let Some((rows, columns)) = rectangle(path) {
        return Outline::rectangle(rows, columns);
    }
    let board = rolling::read_board(path, Settings::default(), finder)?;
    if board.is_grid {
        check_indents(&text::read(path)?).in_file(path)?;
    }
    if board.start.or(board.goal).is_some() || board.open.values().any(Option::is_some) {
        note(format_args!("note: only the shape of {} is used, not its labels, start or goal", path.shown()));
    }
    Outline::of(&board).in_file(path)
}

impl DesignCommand {
    /// A board without tiles.
    fn blank(&self, finder: &Finder) -> Result<Board> {
        let solid = finder.solid(&self.solid)?;
        let floor = find_floor(finder, &self.tiling, self.radius, None)?;
        let labels = match self.labels {
            None => Labels::usual(&solid, false),
            Some(NamedFace::Top) => Labels::on_top(&solid, false).at(|| "--labels top".into())?,
            Some(NamedFace::Down) => Labels::Down,
        };
        Board::on(&solid, floor, labels)
    }

    fn request(&self, finder: &Finder) -> Result<Request> {
        let moves = self.moves.map(usize::from);
        let for_the_moves = (moves.unwrap_or(0) * 3 / 2).clamp(SIZE, limits::DESIGN_TILES);
        let shape = match &self.outline {
            Some(path) => Footprint::Outline(read_outline(path, finder)?),
            None => Footprint::Compact(self.size.map_or(for_the_moves, usize::from)),
        };
        let objective = match self.goal {
            Task::Path => Objective::Path,
            Task::Cycle => Objective::Cycle,
            Task::Maze => self.rule.map_or(Objective::Maze, Objective::from),
            Task::Tour => Objective::Tour,
        };
        ensure!(self.rule.is_none() || objective.is_maze(), "--rule is for --goal maze");
        let difficulty = match self.difficulty {
            Level::Easy => Difficulty::Easy,
            Level::Medium => Difficulty::Medium,
            Level::Hard => Difficulty::Hard,
        };
        Ok(Request { shape, objective, moves, difficulty, free: self.free.map(usize::from), seed: self.seed })
    }

    pub fn run(self, out: &mut Output) -> Result<()> {
        let drawing = self.out.as_ref().map(|file| self.animate.drawing(file)).transpose()?;
        let is_to_play = self.look.width.is_none()
            && matches!(&drawing, Some(Drawing::Still(file)) if file.format == Format::Pdf);
        ensure!(
            is_to_play || !self.paper.are_given(),
            "--edge and --paper are for a PDF to play on: -o FILE.pdf, without --width"
        );
        let finder = self.from.finder()?;
        let designed = design(&self.blank(&finder)?, &self.request(&finder)?);
        let design = match &self.outline {
            Some(path) => designed.in_file(path)?,
            None => designed?,
        };
        let board = &design.board;
        if let Some((file, drawing)) = self.out.as_ref().zip(drawing) {
            let puzzle = Puzzle {
                board,
                objective: design.objective,
                difficulty: Some(design.rating.level()),
                answer: (!self.no_answer).then_some(&design.route),
            };
            if is_to_play {
                file.write(&self.paper.print(&puzzle, self.look.style)?)?;
            } else {
                let look = self.look.into();
                let film =
                    || rolling::solution_film(board, &design.route, &puzzle.title(), "The answer", look);
                drawing.save(|| puzzle.figure(look), film)?;
            }
        }
        if let Some(file) = &self.board {
            file.write(board.to_text().as_bytes())?;
        }
        if design.unfilled > 0 {
            note(format_args!("note: {} of the outline's tiles had to be blocked", design.unfilled));
        }
        if let Some(shortfall) = design.shortfall() {
            note(format_args!("note: {shortfall}"));
        }
        if self.json {
            return output::json(out, &DesignMessage::new(&design));
        }
        let heading = match self.goal {
            Task::Path => "The only path:",
            Task::Cycle => "The only cycle, up to reversal:",
            Task::Tour => "The only tour:",
            Task::Maze => "The only way through the maze:",
        };
        writeln!(out, "{}", board.to_text())?;
        writeln!(out, "Rated {}.", design.rating)?;
        writeln!(out, "{heading}")?;
        writeln!(out, "{}", route_text(board, &design.route))?;
        Ok(())
    }
}
