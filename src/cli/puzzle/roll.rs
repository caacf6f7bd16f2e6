//! `puzzle roll`.

use super::paper::PaperArguments;
use crate::cli::film::Animate;
use crate::cli::look::LookArguments;
use crate::cli::output::{self, FigureFile, Output, counted, row};
use crate::cli::pair::{FromRun, integers};
use crate::disk::OutputFile;
use clap::{Args, ValueEnum};
use rollatlas_core::error::{Locate, Result, ensure, fault};
use rollatlas_core::limits;
use rollatlas_draw::Format;
use rollatlas_puzzles::die;
use rollatlas_puzzles::rolling::message::SolutionMessage;
use rollatlas_puzzles::rolling::{
    self, Answer, Board, BoardRoute, FaceSettings, Limit, Objective, Puzzle, Settings,
};
use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Task {
    /// Visit every labelled tile exactly once
    Path,
    /// Visit every labelled tile exactly once, and return to the start in the same orientation
    Cycle,
    /// Reach the goal in the fewest moves, repeating tiles at will; without a goal, return to the start
    Maze,
    /// Visit every tile that is not blocked exactly once, with any face on the free ones
    Tour,
    /// Make a tour, and then roll onto the first tile, in any orientation
    ClosedTour,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Rule {
    /// A label must show when the solid lands on it (Buchin et al.)
    Paper,
    /// A label must show before the solid rolls onto it
    Abbott,
}

impl From<Rule> for Objective {
    fn from(rule: Rule) -> Objective {
        if rule == Rule::Abbott { Objective::AbbottMaze } else { Objective::Maze }
    }
}

/// Solve a board: a text grid for the die, or JSON for any solid on any tiling or patch
///
/// A grid has a row on each line: 1 to 6 for a label, . for a free cell and # for a blocked one.
/// Rows and columns count from 0 at the top left.
#[derive(Args)]
#[command(after_long_help = include_str!("../help/roll.txt"))]
pub struct RollCommand {
    /// The board's file
    board: PathBuf,
    /// What the route must do [default: the file's task, or else path]
    #[arg(long, value_enum, ignore_case = true)]
    goal: Option<Task>,
    /// The rule of a maze [default: the file's, or else paper]
    #[arg(long, value_enum, ignore_case = true)]
    rule: Option<Rule>,
    /// Start here: ROW,COLUMN, or on a JSON board CELL,X,Y or a patch's TILE
    #[arg(long, value_name = "PLACE")]
    start: Option<String>,
    /// End here
    #[arg(long, value_name = "PLACE")]
    to: Option<String>,
    /// Start with these pips on top
    #[arg(long, value_name = "PIPS")]
    top: Option<i32>,
    /// Start with these pips to the north
    #[arg(long, value_name = "PIPS")]
    north: Option<i32>,
    /// Use the die on which 1, 2 and 3 run clockwise
    #[arg(long)]
    left_handed: bool,
    /// End with this face on top
    #[arg(long, value_name = "FACE")]
    end_top: Option<i32>,
    /// Never have these faces on top, as in 1,6; only --top and --end-top can ask for one of them
    #[arg(long, value_name = "FACES")]
    never_top: Vec<String>,
    /// As --end-top, on a board whose labels name the face that is down
    #[arg(long, value_name = "FACE")]
    end_down: Option<i32>,
    /// As --never-top, on a board whose labels name the face that is down
    #[arg(long, value_name = "FACES")]
    never_down: Vec<String>,
    /// In a maze or tour, find the least sum of the faces shown after each move
    #[arg(long)]
    cheapest: bool,
    /// Find the greatest sum instead; in a maze, among the routes with the fewest moves
    #[arg(long, conflicts_with = "cheapest")]
    greatest: bool,
    /// Add the face shown at the start to the sum
    #[arg(long)]
    count_start: bool,
    /// What each face counts, in the order of their numbers, as in 0,1,1,1,1,5; alone it implies --cheapest
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    values: Option<String>,
    /// Count solutions up to N, or with no number up to 100,000; counting to 2 shows whether a solution is unique
    #[arg(long, value_name = "N", default_value_t = 2, num_args = 0..=1, default_missing_value = "100000", value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// Stop after this many seconds; what is not known by then is "unknown"
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    time_limit: Duration,
    /// Draw board, state graph and route: .svg, .png or .pdf
    #[arg(long, short, value_name = "FILE")]
    out: Option<OutputFile>,
    #[command(flatten)]
    animate: Animate,
    #[command(flatten)]
    look: LookArguments,
    /// Write a PDF to play on: the rules, the board, the solid's net at the same scale, and any answer
    #[arg(long, value_name = "FILE")]
    print: Option<FigureFile>,
    #[command(flatten)]
    paper: PaperArguments,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    from: FromRun,
}

fn seconds(text: &str) -> Result<Duration> {
    let seconds = rollatlas_formats::text::number(text)?;
    let most = limits::BOARD_SECONDS;
    ensure!((0.0..=most).contains(&seconds), OutOfRange: "expected 0 to {most} seconds");
    Ok(Duration::from_secs_f64(seconds))
}

/// Where and how a route starts, and its moves.
pub(super) fn route_text(board: &Board, route: &BoardRoute) -> String {
    let moves = counted(route.sides.len(), "move");
    let tile = route.start.tile;
    match board.pips(route.start.dart) {
        Some(pips) if board.is_grid => {
            let (row, column) = die::row_and_column(tile);
            let letters = die::letters(route.sides.iter().copied());
            format!(
                "start at row {row}, column {column} with {} on top and {} to the north\n{moves}: {letters}",
                pips.top, pips.north
            )
        }
        _ => {
            let start = board.start_of(route.start);
            let place = if board.floor.is_patch() {
                format!("tile {}", tile.cell.0)
            } else {
                format!("cell {} of period ({},{})", tile.cell.0, tile.shift.0, tile.shift.1)
            };
            let sides = row(&route.sides).join(",");
            format!(
                "start on {place} with face {} down and its side {} on side 0\n{moves}, over the sides [{sides}]",
                start.face.0, start.side
            )
        }
    }
}

fn outcome(board: &Board, answer: &Answer, objective: Objective) -> String {
    let name = objective.task().replace('-', " ");
    if board.asks_nothing(objective) {
        return format!(
            "{name}: the board asks nothing, because it has no label to visit; to visit every tile, give --goal tour"
        );
    }
    let cost = answer.route.as_ref().and_then(|route| board.cost(route));
    let solutions = match cost {
        Some(sum) if board.seeks_greatest() => {
            let noun = if objective.is_maze() { "shortest solution" } else { "solution" };
            format!("{} of the greatest sum, {sum}", counted(answer.count, noun))
        }
        Some(cost) => format!("{} of cost {cost}", counted(answer.count, "cheapest solution")),
        None if objective.is_maze() => counted(answer.count, "shortest solution"),
        None => counted(answer.count, "solution"),
    };
    let cost = cost.unwrap_or(0);
    match (answer.solvable(), answer.unique()) {
        (None, _) => format!("{name}: unknown: the time limit ran out"),
        (Some(false), _) => format!("{name}: unsolvable"),
        _ if answer.may_be_worse && board.seeks_greatest() => {
            format!(
                "{name}: solvable with a sum of {cost}; the time limit ran out before the greatest sum was known"
            )
        }
        _ if answer.may_be_worse => {
            format!(
                "{name}: solvable at a cost of {cost}; the time limit ran out before the least cost was known"
            )
        }
        _ if answer.endless => format!(
            "{name}: solvable, with infinitely many cheapest solutions of cost {cost}, because a loop costs nothing"
        ),
        (_, Some(true)) => format!("{name}: solvable, with just {solutions}"),
        _ if answer.complete => format!("{name}: solvable, with {solutions}"),
        _ => format!("{name}: solvable, with at least {solutions}"),
    }
}

impl RollCommand {
    /// The task and the rule: each from its flag, or else from the board's file.
    fn objective(&self, board: &Board) -> Result<Objective> {
        let task = match self.goal {
            None => board.objective.unwrap_or(Objective::Path),
            Some(Task::Path) => Objective::Path,
            Some(Task::Cycle) => Objective::Cycle,
            Some(Task::Maze) => board.objective.filter(|stated| stated.is_maze()).unwrap_or(Objective::Maze),
            Some(Task::Tour) => Objective::Tour,
            Some(Task::ClosedTour) => Objective::ClosedTour,
        };
        ensure!(self.rule.is_none() || task.is_maze(), "--rule is for --goal maze");
        if task.is_closed() {
            let name = task.task().replace('-', " ");
            ensure!(self.to.is_none(), "a {name} ends at its start, so it takes no --to");
            ensure!(
                self.goal.is_some() || board.goal.is_none(),
                "a {name} ends at its start, so it takes no goal"
            );
        }
        Ok(self.rule.map_or(task, Objective::from))
    }

    fn settings(&self) -> Result<Settings> {
        let numbers =
            |list: &Option<String>, flag: &str| list.as_deref().map(integers).transpose().at(|| flag.into());
        let joined = |lists: &[String]| (!lists.is_empty()).then(|| lists.join(","));
        Ok(Settings {
            start: numbers(&self.start, "--start")?,
            goal: numbers(&self.to, "--to")?,
            top: self.top,
            north: self.north,
            left_handed: self.left_handed.then_some(true),
            on_top: FaceSettings {
                end: self.end_top,
                never: numbers(&joined(&self.never_top), "--never-top")?,
            },
            down: FaceSettings {
                end: self.end_down,
                never: numbers(&joined(&self.never_down), "--never-down")?,
            },
            cheapest: (self.cheapest || self.values.is_some()).then_some(true),
            greatest: (self.greatest || self.cheapest).then_some(self.greatest),
            count_start: self.count_start.then_some(true),
            values: numbers(&self.values, "--values")?,
            ..Settings::default()
        })
    }

    pub fn run(self, out: &mut Output) -> Result<()> {
        let limit = Limit { deadline: Some(Instant::now() + self.time_limit), ..Limit::NONE };
        let drawing = self.out.as_ref().map(|file| self.animate.drawing(file)).transpose()?;
        let is_pdf = |file: &FigureFile| file.format == Format::Pdf;
        ensure!(self.print.iter().all(is_pdf), Unsupported: "the name after --print must end in .pdf");
        ensure!(self.print.is_some() || !self.paper.are_given(), "--edge and --paper are for --print");
        let board = rolling::read_board(&self.board, self.settings()?, &self.from.finder()?)?;
        let objective = self.objective(&board).in_file(&self.board)?;
        let answer = rolling::solve(&board, objective, self.count, limit).in_file(&self.board)?;
        let outcome = outcome(&board, &answer, objective);
        if objective == Objective::Path
            && board.objective.is_none()
            && board.goal.is_some()
            && answer.solvable() == Some(false)
        {
            crate::pipeline::note(format_args!(
                "note: the board has a goal; if it is a maze, give --goal maze"
            ));
        }
        if let Some(file) = &self.print {
            let puzzle = Puzzle { board: &board, objective, difficulty: None, answer: answer.route.as_ref() };
            file.file.write(&self.paper.print(&puzzle, self.look.style)?)?;
        }
        if let Some(drawing) = drawing {
            let title = self.board.file_name().unwrap_or_default().to_string_lossy();
            let (route, look) = (answer.route.as_ref(), self.look.into());
            let no_route = || fault!(OutOfRange: "there is no route to film: {outcome}").in_file(&self.board);
            drawing.save(
                || rolling::solution_figure(&board, objective, route, &title, &outcome, look),
                || rolling::solution_film(&board, route.ok_or_else(no_route)?, &title, &outcome, look),
            )?;
        }
        if self.json {
            return output::json(out, &SolutionMessage::new(&board, objective, &answer));
        }
        writeln!(out, "{outcome}")?;
        if let Some(route) = answer.route.as_ref().filter(|_| !board.asks_nothing(objective)) {
            writeln!(out, "{}", route_text(&board, route))?;
        }
        Ok(())
    }
}
