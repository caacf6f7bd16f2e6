//! `explore`: a solid on a finite patch.

use super::film::Animate;
use super::look::LookArguments;
use super::output::{self, Output, counted, row};
use super::pair::{self, FitArgument, FromRun, StartArgument};
use crate::disk::OutputFile;
use crate::pipeline::note;
use clap::Args;
use indicatif::HumanCount;
use rollatlas_core::describe;
use rollatlas_core::error::{Locate, Result, ensure, fault, printable};
use rollatlas_core::explore::{Counts, Exploration, Summary};
use rollatlas_core::limits;
use rollatlas_core::roll::{Destination, RouteAnswer, Searched};
use rollatlas_draw::film::route_film;
use rollatlas_draw::patch::{patch_figure, titles};
use rollatlas_formats::patch::{self, ReadPatch};
use std::io::Write;

/// Roll a solid on a finite patch of any floor, and count the tiles that it reaches
#[derive(Args)]
#[command(after_long_help = include_str!("help/explore.txt"))]
pub struct ExploreCommand {
    /// An id (cube, j37), a name ("square pyramid") or a file
    solid: String,
    /// penrose, ammann_beenker, stampfli, or a file: JSON polygons, a flat OBJ or SVG
    patch: String,
    /// A built-in patch has the tiles whose centres lie within this many edges of its centre: 2 to 600 [default: 12]
    #[arg(long, value_name = "EDGES")]
    radius: Option<f64>,
    /// Picks one of the floors of a built-in patch [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    fit: FitArgument,
    #[command(flatten)]
    start: StartArgument,
    /// Find a shortest way from the start to this tile. You may add the face that must be down, and its side
    #[arg(long, value_name = "TILE[,FACE[,SIDE]]", value_parser = pair::parse_destination::<false>)]
    to: Option<Destination>,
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
        let (start, floor) = (self.start.position(&exploration)?, exploration.setting().1);
        let mut summary = Summary::new(&exploration, self.start.start)?;
        let route = start
            .zip(self.to)
            .map_or(Ok(None), |(start, to)| exploration.route_from(start, to))
            .at(|| "--to".into())?;

        let saved = self.save.as_ref().map(|file| (file, patch::write(exploration.patch())));
        ensure!(
            saved.iter().all(|(_, text)| text.len() as u64 <= limits::FILE_BYTES),
            TooLarge: "the saved patch would be larger than the {} MiB that can be read", limits::FILE_BYTES >> 20
        );
        if let Some(drawing) = drawing {
            let look = self.look.into();
            drawing.save(
                || patch_figure(&exploration, start, self.to, look),
                || route_film(&exploration, titles(&exploration), start, goal?, look),
            )?;
        }
        if let Some((file, text)) = saved {
            file.write(text.as_bytes())?;
        }
        if self.json {
            summary.route = self.to.map(|_| RouteAnswer::new(floor, route.as_deref()));
            return output::json(out, &summary);
        }
        print_counts(out, &exploration, &summary)?;
        if self.to.is_some() {
            pair::print_route(out, floor, route.as_deref())?;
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
        printable(&describe::patch(exploration.patch())),
        counted(tiles, "tile")
    )?;
    if let Some(caveat) = describe::caveat(summary.fit) {
        writeln!(out, "{caveat}")?;
    }
    let mut rows = vec![vec![]];
    for (label, count, meaning) in [
        ("fitting", fitting, "some face fits them"),
        ("reached", reached, "the most from one start"),
        ("trapped", trapped, "it cannot get from these to the rim"),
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
    rows.extend(describe::patch_fit_facts(exploration).iter().map(|(label, fact)| row(["", label, fact])));
    output::table(out, &rows)
}
