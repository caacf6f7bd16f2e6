//! `puzzle roll` and `puzzle design`.

use crate::cli::output::{self, Output, counted};
use crate::cli::pair::{FromRun, PairArguments, integers};
use crate::store::write_file;
use clap::{Args, ValueEnum};
use rollatlas_core::error::{Locate, Result, ensure};
use rollatlas_core::limits;
use rollatlas_core::roll::Pair;
use rollatlas_draw::Format;
use rollatlas_puzzles::die::{self, NORTH};
use rollatlas_puzzles::rolling::{
    self, Answer, Board, BoardRoute, Diagram, Labels, Limit, Objective, Settings,
};
use serde_json::{Value, json};
use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Task {
    /// Visit every labelled tile exactly once
    Path,
    /// The same, and return to the start in the same orientation
    Cycle,
    /// Reach the goal in the fewest moves, repeating tiles at will; without a goal, return to the start
    Maze,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Rule {
    /// A label must show when the solid lands on it (Buchin et al.)
    Paper,
    /// A label must show before the solid rolls onto it
    Abbott,
}

/// Solve a board: a text grid for the die, or JSON for any solid on any tiling
///
/// A grid has a row on each line: 1 to 6 for a label, . for a free cell and # for a blocked one.
/// Rows and columns count from 0 at the top left.
#[derive(Args)]
pub struct RollCommand {
    /// The board's file
    board: PathBuf,
    #[arg(long, value_enum, default_value = "path", ignore_case = true)]
    goal: Task,
    /// The rule of a maze [default: paper]
    #[arg(long, value_enum, ignore_case = true)]
    rule: Option<Rule>,
    /// Start here: ROW,COLUMN, or CELL,X,Y on a JSON board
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
    /// Count solutions up to N, or with no number up to 100,000; two tell whether one is unique
    #[arg(long, value_name = "N", default_value_t = 2, num_args = 0..=1, default_missing_value = "100000", value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// Stop after this many seconds; what is not known by then is "unknown"
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    time_limit: Duration,
    /// Draw board, state graph and route: .svg, .png or .pdf
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    from: FromRun,
}

fn seconds(text: &str) -> Result<Duration> {
    let seconds = rollatlas_core::formats::text::number(text)?;
    ensure!((0.0..=1e8).contains(&seconds), "expected 0 to 100000000 seconds");
    Ok(Duration::from_secs_f64(seconds))
}

/// Where and how a walk starts, and its moves. Keys that do not apply are null.
fn walk_json(board: &Board, route: Option<&BoardRoute>) -> Value {
    let start = route.map(|route| board.pair().start_of(route.start));
    let pips = match (&board.labels, route) {
        (Labels::Pips(die), Some(route)) => {
            Some((die.top[route.start.dart.index()], die.beside[route.start.dart.index()][NORTH]))
        }
        _ => None,
    };
    json!({
        "start": route.map(|route| board.place(route.start.tile)),
        "top": pips.map(|pips| pips.0),
        "north": pips.map(|pips| pips.1),
        "face": start.map(|start| start.face),
        "side": start.map(|start| start.side),
        "moves": route.map(|route| if board.is_grid { die::letters(route.sides.iter().copied()).into() } else { json!(route.sides) }),
    })
}

fn walk_text(board: &Board, route: &BoardRoute) -> String {
    let (own, moves) = (walk_json(board, Some(route)), counted(route.sides.len(), "move"));
    let start = &own["start"];
    match own["moves"].as_str() {
        Some(letters) => format!(
            "start at row {}, column {} with {} on top and {} to the north\n{moves}: {letters}",
            start[0], start[1], own["top"], own["north"]
        ),
        None => {
            let place = format!("cell {} of period ({},{})", start[0], start[1], start[2]);
            format!(
                "start on {place} with face {} down and its side {} on side 0\n{moves}, over the sides {}",
                own["face"], own["side"], own["moves"]
            )
        }
    }
}

fn with(mut first: Value, second: Value) -> Value {
    second.as_object().into_iter().flatten().for_each(|(key, value)| first[key] = value.clone());
    first
}

fn outcome(answer: &Answer, task: Task) -> String {
    let solutions = counted(answer.count, if task == Task::Maze { "shortest solution" } else { "solution" });
    match (answer.solvable(), answer.unique()) {
        (None, _) => "unknown: the time limit came first".into(),
        (Some(false), _) => "unsolvable".into(),
        (_, Some(true)) => format!("solvable, with just {solutions}"),
        _ if answer.complete => format!("solvable, with {solutions}"),
        _ => format!("solvable, with at least {solutions}"),
    }
}

impl RollCommand {
    pub fn run(self, out: &mut Output) -> Result<()> {
        let limit = Limit { deadline: Some(Instant::now() + self.time_limit), ..Limit::NONE };
        self.out.as_deref().map(Format::of).transpose()?;
        ensure!(self.rule.is_none() || self.goal == Task::Maze, "--rule is for --goal maze");
        ensure!(
            self.to.is_none() || self.goal != Task::Cycle,
            "a cycle ends at its start, so it takes no --to"
        );
        let place =
            |list: &Option<String>, flag: &str| list.as_deref().map(integers).transpose().at(|| flag.into());
        let (start, to, left_handed) =
            (place(&self.start, "--start")?, place(&self.to, "--to")?, self.left_handed.then_some(true));
        let settings = Settings {
            start,
            goal: to,
            top: self.top,
            north: self.north,
            left_handed,
            ..Settings::default()
        };
        let board = rolling::read_board(&self.board, settings, &self.from.finder()?)?;
        let (goal, name) = match (self.goal, self.rule) {
            (Task::Path, _) => (Objective::Path, "path"),
            (Task::Cycle, _) => (Objective::Cycle, "cycle"),
            (Task::Maze, Some(Rule::Abbott)) => (Objective::AbbottMaze, "maze"),
            (Task::Maze, _) => (Objective::Maze, "maze"),
        };
        let answer = rolling::solve(&board, goal, self.count, limit).in_file(&self.board)?;
        let (route, outcome) = (answer.route.as_ref(), format!("{name}: {}", outcome(&answer, self.goal)));
        if let Some(path) = &self.out {
            let title = self.board.file_name().unwrap_or_default().to_string_lossy();
            output::save(
                &rolling::solution_figure(&board, &Diagram::new(&board, goal)?, route, &title, &outcome),
                path,
            )?;
        }
        if self.json {
            let status = answer
                .solvable()
                .map_or("unknown", |solvable| if solvable { "solvable" } else { "unsolvable" });
            let counts =
                json!({"solutions": answer.count, "all_counted": answer.complete, "unique": answer.unique()});
            return output::json(
                out,
                &with(
                    with(json!({"solvable": answer.solvable(), "status": status}), walk_json(&board, route)),
                    counts,
                ),
            );
        }
        writeln!(out, "{outcome}")?;
        Ok(route.into_iter().try_for_each(|route| writeln!(out, "{}", walk_text(&board, route)))?)
    }
}

/// Make a seeded puzzle with exactly one path, for any solid on any tiling
#[derive(Args)]
pub struct DesignCommand {
    #[command(flatten)]
    pair: PairArguments,
    /// The number of tiles
    #[arg(long, value_name = "TILES", default_value_t = 30, value_parser = clap::value_parser!(u16).range(4..=limits::DESIGN_TILES as i64))]
    size: u16,
    /// Leave up to this many of them free [default: a fifth]
    #[arg(long, value_name = "TILES")]
    free: Option<u16>,
    /// Another seed gives another puzzle
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Draw the puzzle, the solid's net and the answer: .svg, .png or .pdf
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Leave the answer out of the drawing
    #[arg(long, requires = "out")]
    no_answer: bool,
    /// Write the board as a file for `puzzle roll`
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl DesignCommand {
    pub fn run(self, out: &mut Output) -> Result<()> {
        self.out.as_deref().map(Format::of).transpose()?;
        let (solid, tiling) = self.pair.resolve()?;
        let free = self.free.unwrap_or(self.size / 5);
        ensure!(free <= self.size / 2, "--free may be at most half of --size");
        let (board, route) = rolling::design(
            Pair { solid: &solid, tiling: &tiling },
            self.size.into(),
            free.into(),
            self.seed,
        )?;
        if let Some(path) = &self.out {
            let title = format!("A rolling puzzle for the {}", solid.name);
            output::save(
                &rolling::design_figure(&board, Some(&route).filter(|_| !self.no_answer), &title)?,
                path,
            )?;
        }
        self.board.iter().try_for_each(|path| write_file(path, board.to_text().as_bytes()))?;
        if self.json {
            let head = json!({"solid": solid.id, "tiling": tiling.id, "seed": self.seed, "unique": true, "board": board.to_text()});
            return output::json(out, &with(head, walk_json(&board, Some(&route))));
        }
        Ok(writeln!(
            out,
            "{}\nThe only path, up to reversal and detours:\n{}",
            board.to_text(),
            walk_text(&board, &route)
        )?)
    }
}
