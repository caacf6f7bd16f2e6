//! `explore`: a solid on a finite patch.

use super::film::Animate;
use super::look::LookArguments;
use super::output::{self, Output, counted, row};
use super::pair::{self, FitArgument, FromRun};
use crate::disk::OutputFile;
use crate::pipeline::note;
use clap::Args;
use indicatif::HumanCount;
use rollatlas_core::error::{Locate, Result, ensure, fault, printable};
use rollatlas_core::explore::{Counts, Exploration, Goal, Step, Summary};
use rollatlas_core::limits;
use rollatlas_core::map::Face;
use rollatlas_core::roll::Start;
use rollatlas_draw::{patch_figure, patch_film, words};
use rollatlas_formats::patch::{self, ReadPatch};
use rollatlas_formats::text;
use std::io::Write;

/// Roll a solid on a finite patch of any floor, and count the tiles that it fits, reaches and is trapped on
#[derive(Args)]
#[command(after_long_help = include_str!("help/explore.txt"))]
pub struct ExploreCommand {
    /// An id (cube, j37), a name ("square pyramid") or a file
    solid: String,
    /// penrose, ammann_beenker, stampfli, or a file: JSON polygons, a flat OBJ or SVG
    patch: String,
    /// A built-in patch has the tiles whose centres lie within this many edges of its own: 2 to 600 [default: 12]
    #[arg(long, value_name = "EDGES")]
    radius: Option<f64>,
    /// Picks one of the floors of a built-in patch [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    fit: FitArgument,
    /// Start on this tile with this face down, and this side of it on the tile's side 0. Tiles count from 0, in the
    /// order of the file or outward from the centre [default: the best start]
    #[arg(long, value_name = "TILE,FACE,SIDE", value_parser = parse_start)]
    start: Option<Start>,
    /// Find a shortest way from the start to this tile, arriving anyhow, with that face down, or with that face and side
    #[arg(long, value_name = "TILE[,FACE[,SIDE]]", value_parser = parse_goal)]
    to: Option<Goal>,
    /// Draw the reached, trapped and unfitting tiles, or with --to the route: .svg, .png or .pdf
    #[arg(long, short, value_name = "FILE")]
    out: Option<OutputFile>,
    #[command(flatten)]
    animate: Animate,
    #[command(flatten)]
    look: LookArguments,
    /// Write the patch as JSON, with its tiles in the order of their numbers
    #[arg(long, value_name = "FILE")]
    save: Option<OutputFile>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    from: FromRun,
}

fn parse_goal(list: &str) -> Result<Goal> {
    let bare = pair::unbracketed(list);
    match text::words(&bare).map(str::parse).collect::<std::result::Result<Vec<u32>, _>>().as_deref() {
        Ok(&[tile]) => Ok(Goal::Tile(Face(tile))),
        Ok(&[tile, face]) => Ok(Goal::Face(Face(tile), Face(face))),
        Ok(&[tile, face, side]) => Ok(Goal::State(Start { cell: Face(tile), face: Face(face), side })),
        _ => Err(fault!("expected TILE or TILE,FACE or TILE,FACE,SIDE, which count from 0")),
    }
}

fn parse_start(list: &str) -> Result<Start> {
    match parse_goal(list) {
        Ok(Goal::State(start)) => Ok(start),
        _ => Err(fault!("expected three numbers from 0 up, as in 0,2,1")),
    }
}

impl ExploreCommand {
    pub fn run(self, out: &mut Output) -> Result<()> {
        let drawing = self.out.as_ref().map(|file| self.animate.drawing(file)).transpose()?;
        let goal = self.to.ok_or_else(|| fault!("--animate films a route, so it needs --to"));
        if self.animate.animate {
            goal.clone()?;
        }
        let finder = self.from.finder()?;
        let solid = finder.solid(&self.solid)?;
        let read = finder.patch(&self.patch, self.radius, self.seed)?;
        note_what_is_left_out(&read);
        let exploration = Exploration::new(&solid, &read.patch.into(), self.fit.fit)?;
        let mut summary = Summary::new(&exploration, self.start).at(|| "--start".into())?;
        let route = match summary.start.zip(self.to) {
            Some((start, to)) => exploration.route(start, to).at(|| "--to".into())?,
            None => None,
        };

        let saved = self.save.as_ref().map(|file| (file, patch::write(exploration.patch())));
        ensure!(
            saved.iter().all(|(_, text)| text.len() as u64 <= limits::FILE_BYTES),
            TooLarge: "the saved patch would be larger than the {} MiB that can be read", limits::FILE_BYTES >> 20
        );
        if let Some(drawing) = drawing {
            let look = self.look.into();
            drawing.save(
                || patch_figure(&exploration, self.start, self.to, look),
                || patch_film(&exploration, self.start, goal?, look),
            )?;
        }
        if let Some((file, text)) = saved {
            file.write(text.as_bytes())?;
        }
        if self.json {
            if self.to.is_some() {
                summary.set_route(route.as_deref());
            }
            return output::json(out, &summary);
        }
        print_counts(out, &exploration, &summary)?;
        if self.to.is_some() {
            print_route(out, route.as_deref())?;
        }
        Ok(())
    }
}

fn note_what_is_left_out(read: &ReadPatch) {
    for (count, noun) in read.left_out() {
        note(format_args!("{}: left out {}", printable(read.patch.name()), counted(count, noun)));
    }
}

fn print_counts(out: &mut Output, exploration: &Exploration, summary: &Summary) -> Result<()> {
    let Counts { tiles, fitting, reached, trapped } = summary.counts;
    writeln!(
        out,
        "{} on {}: {}",
        summary.solid,
        printable(&words::patch(exploration.patch())),
        counted(tiles, "tile")
    )?;
    if let Some(caveat) = words::caveat(summary.fit) {
        writeln!(out, "{caveat}")?;
    }
    let mut rows = vec![vec![]];
    for (label, count, meaning) in [
        ("fitting", fitting, "some face fits them"),
        ("reached", reached, "the most from one start"),
        ("trapped", trapped, "no state on them gets to the rim"),
    ] {
        rows.push(row(["", label, &format!("{} ({meaning})", HumanCount(count as u64))]));
    }
    if let Some(start) = summary.start {
        rows.push(row([
            "",
            "start",
            &format!("{start} reaches {}", counted(summary.reached_from_start, "tile")),
        ]));
    }
    if let Some(depth) = summary.deepest_miss {
        rows.push(row(["", "deepest miss", &format!("{} from the rim", counted(depth, "step"))]));
    }
    if summary.parts > 1 {
        rows.push(row(["", "parts", &format!("{} that share no side", summary.parts)]));
    }
    rows.extend(words::patch_fit_facts(exploration).iter().map(|(label, fact)| row(["", label, fact])));
    output::table(out, &rows)
}

fn print_route(out: &mut Output, route: Option<&[Step]>) -> Result<()> {
    let Some(steps) = route else {
        return Ok(writeln!(out, "\nWithin the patch there is no way from the start to that goal.")?);
    };
    writeln!(out, "\nA shortest way takes {}.", counted(steps.len(), "move"))?;
    if steps.is_empty() {
        return Ok(());
    }
    let mut rows = vec![row(["over side", "to tile", "face down", "its side"])];
    rows.extend(steps.iter().map(|Step { over, to }| row([*over as u32, to.cell.0, to.face.0, to.side])));
    output::table(out, &rows)
}
