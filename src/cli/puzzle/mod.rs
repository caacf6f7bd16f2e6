//! The `puzzle` commands.

mod blocks;
mod design;
mod paper;
mod roll;
mod slide;

use super::output::{Force, Output};
use crate::disk::{Folder, Writer, begins_with};
use clap::{Args, Subcommand};
use rollatlas_core::error::{Result, ShowPath};
use rollatlas_puzzles::papers;
use std::io::Write;
use std::path::PathBuf;

/// Solve and design rolling puzzles, sliding tiles and coloured blocks
#[derive(Subcommand)]
pub enum PuzzleCommand {
    Roll(roll::RollCommand),
    Design(design::DesignCommand),
    Papers(PapersCommand),
    Slide(slide::SlideCommand),
    Blocks(blocks::BlocksCommand),
}

impl PuzzleCommand {
    pub fn run(self, out: &mut Output) -> Result<()> {
        match self {
            PuzzleCommand::Roll(command) => command.run(out),
            PuzzleCommand::Design(command) => command.run(out),
            PuzzleCommand::Papers(command) => command.run(out),
            PuzzleCommand::Slide(command) => command.run(out),
            PuzzleCommand::Blocks(command) => command.run(out),
        }
    }
}

/// Recompute the results of Buchin et al. and De Biasi on the rolling die, as CSV
#[derive(Args)]
pub struct PapersCommand {
    /// Write rolling-die.csv and the boards with two cycles into this folder [default: print the table]
    #[arg(long, short, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl PapersCommand {
    fn run(self, out: &mut Output) -> Result<()> {
        let Some(path) = &self.out else { return Ok(out.write_all(&papers::table(&papers::recompute()?)?)?) };
        let folder = Folder::open(self.force.on(path), Writer::Papers)?;
        folder.check_ahead(["rolling-die.csv".into()], |table| begins_with(table, "topic,"))?;
        let files = papers::files(&papers::recompute()?)?;
        folder.publish(|stage| files.iter().try_for_each(|file| stage.write(file.name, &file.bytes)))?;
        for file in files {
            writeln!(out, "{}", path.join(file.name).shown())?;
        }
        Ok(())
    }
}
