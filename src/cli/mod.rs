//! Arguments and printing. Each command is a struct of arguments with a `run` method.

mod catalog;
mod choices;
mod diff;
mod diff_output;
mod explain;
mod explore;
mod export;
mod figure;
mod film;
mod floors;
mod inspect;
mod look;
mod nets;
mod output;
mod pair;
mod prove;
mod puzzle;
mod query;
mod run;
mod run_figures;
mod settle;
mod upkeep;

use clap::{CommandFactory, Parser, Subcommand};
use indicatif::HumanCount;
use output::Output;
use rollatlas_core::error::Result;
use rollatlas_core::limits;
use std::io::Write;
use std::process::ExitCode;

/// Rolls convex solids on tiled floors, and decides exactly where they can go.
#[derive(Parser)]
#[command(name = "rollatlas", version, after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Also replace files that are write-protected, and in a folder those that were edited or are not the program's
    #[arg(long, global = true, display_order = 900)]
    force: bool,
}

impl Arguments {
    fn run(self, out: &mut Output) -> Result<Status> {
        if !self.force {
            crate::disk::check_outputs_are_not_protected()?;
        }
        self.command.run(out)
    }
}

const AFTER_HELP: &str = "\
A SOLID is an id (cube, j37, prism_7), a name (\"square pyramid\") or a file.
A TILING is an id (1u02, 3u15), its vertex types (3.4.6.4) or a file.

Examples:
  rollatlas run --out results/thesis
  rollatlas inspect j1 3.3.4.3.4
  rollatlas figure j1 3.3.4.3.4 -o j1.svg

Exit status: 0 done, 1 `diff` found a difference that fails, 2 bad input or other trouble.";

#[derive(Subcommand)]
enum Command {
    Run(run::RunCommand),
    Merge(run::MergeCommand),
    Diff(diff::DiffCommand),
    Query(query::QueryCommand),
    Inspect(inspect::InspectCommand),
    Figure(figure::FigureCommand),
    Figures(run_figures::FiguresCommand),
    Matrix(run_figures::MatrixCommand),
    Collate(run_figures::CollateCommand),
    Atlas(run_figures::AtlasCommand),
    Prove(prove::ProveCommand),
    Settle(settle::SettleCommand),
    Explain(explain::ExplainCommand),
    Nets(nets::NetsCommand),
    Floors(floors::FloorsCommand),
    Explore(explore::ExploreCommand),
    #[command(subcommand)]
    Puzzle(puzzle::PuzzleCommand),
    Solids(catalog::SolidsCommand),
    Tilings(catalog::TilingsCommand),
    Export(catalog::ExportCommand),
    /// List the sizes beyond which input is refused
    Limits,
    /// Print a completion script for a shell
    Completions {
        shell: clap_complete::Shell,
    },
    #[command(hide = true)]
    WriteData(upkeep::WriteDataCommand),
    #[command(hide = true)]
    Publish(upkeep::PublishCommand),
}

/// How a command that did not fail ended.
#[derive(Clone, Copy)]
enum Status {
    Done = 0,
    Different = 1,
    /// Some entries of a batch were refused, and the rest were done.
    Trouble = 2,
}

impl Command {
    fn run(self, out: &mut Output) -> Result<Status> {
        let done = |result: Result<()>| result.map(|()| Status::Done);
        match self {
            Command::Run(command) => command.run(out),
            Command::Merge(command) => done(command.run(out)),
            Command::Diff(command) => command.run(out),
            Command::Query(command) => done(command.run(out)),
            Command::Inspect(command) => done(command.run(out)),
            Command::Figure(command) => done(command.run()),
            Command::Figures(command) => done(command.run(out)),
            Command::Matrix(command) => done(command.run()),
            Command::Collate(command) => done(command.run(out)),
            Command::Atlas(command) => done(command.run(out)),
            Command::Prove(command) => command.run(out),
            Command::Settle(command) => command.run(out),
            Command::Explain(command) => done(command.run(out)),
            Command::Nets(command) => done(command.run(out)),
            Command::Floors(command) => done(command.run(out)),
            Command::Explore(command) => done(command.run(out)),
            Command::Puzzle(command) => done(command.run(out)),
            Command::Solids(command) => command.run(out),
            Command::Tilings(command) => command.run(out),
            Command::Export(command) => done(command.run(out)),
            Command::Limits => done(print_limits(out)),
            Command::WriteData(command) => done(command.run()),
            Command::Publish(command) => done(command.run()),
            Command::Completions { shell } => {
                // The generator panics if it cannot write.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Arguments::command(), "rollatlas", &mut script);
                out.write_all(&script)?;
                Ok(Status::Done)
            }
        }
    }
}

fn print_limits(out: &mut Output) -> Result<()> {
    let row = |&(limit, meaning): &(f64, &str)| {
        let limit = if limit < 1.0 { limit.to_string() } else { HumanCount(limit as u64).to_string() };
        vec![limit, meaning.trim().into()]
    };
    output::table(out, &Vec::from_iter(limits::ALL.iter().map(row)))
}

/// The whole program: reads the process's arguments, and prints to its standard output and error.
pub fn main() -> ExitCode {
    crate::disk::guard_inputs();
    let mut out = output::standard();
    let status = Arguments::parse().run(&mut out).and_then(|status| Ok(out.flush().map(|()| status)?));
    ExitCode::from(status.unwrap_or_else(|error| output::report(&[error])) as u8)
}
