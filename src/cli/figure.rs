//! `figure`: the picture of a pair, a tiling or a solid.

use super::film::Animate;
use super::look::{self, LookArguments};
use super::pair::{self, FitArgument, FromRun, StartArgument};
use crate::disk::OutputFile;
use clap::Args;
use rollatlas_core::error::{ErrorKind, Result, ensure, fault};
use rollatlas_core::roll::{Destination, Rolling, Rule};
use rollatlas_draw::film::{Film, route_film};
use rollatlas_draw::{Canvas, Overlay, Panel, View, pair_figure, solid_figure, tiling_figure};
use rollatlas_formats::Finder;

/// Draw one pair, with its reachable area, stable tiles, net and solid; or a tiling or a solid alone
#[derive(Args)]
#[command(after_long_help = include_str!("help/figure.txt"))]
pub struct FigureCommand {
    /// A solid: an id (cube, j37), a name ("square pyramid") or a file. Without TILING, a solid or a tiling
    solid: String,
    /// An id (1u02), vertex types (3.4.6.4) or a file
    tiling: Option<String>,
    /// The file to write: .svg, .png or .pdf; with --animate, .gif or .svg
    #[arg(long, short, value_name = "FILE")]
    out: OutputFile,
    /// What to draw of a pair: the sheet, or some of its panels side by side [default: sheet, and area with --to]
    #[arg(long, value_parser = look::panels(), value_delimiter = ',', ignore_case = true, requires = "tiling", conflicts_with = "animate")]
    panel: Vec<Panel>,
    #[command(flatten)]
    start: StartArgument,
    #[command(flatten)]
    fit: FitArgument,
    /// Mark the centres of rotation and the mirrors of the reachable area
    #[arg(long, requires = "tiling")]
    symmetry: bool,
    /// Draw a shortest route from the start to the cell CELL at the shift (X,Y).
    /// You may add the face that must be down, and its side
    #[arg(long, value_name = "CELL,X,Y[,FACE[,SIDE]]", value_parser = pair::parse_destination::<true>)]
    #[arg(requires = "tiling", conflicts_with = "symmetry")]
    to: Option<Destination>,
    #[command(flatten)]
    animate: Animate,
    #[command(flatten)]
    look: LookArguments,
    #[command(flatten)]
    from: FromRun,
}

impl FigureCommand {
    fn graph(&self, finder: &Finder, tiling: &str) -> Result<Rolling> {
        Rolling::with_rule(&finder.solid(&self.solid)?, &finder.tiling(tiling)?, self.fit.fit)
    }

    fn film(&self, finder: &Finder) -> Result<Film> {
        let route = self.tiling.as_ref().zip(self.to);
        let (tiling, to) =
            route.ok_or_else(|| fault!("--animate films a route, so it needs a tiling and --to"))?;
        let graph = self.graph(finder, tiling)?;
        route_film(
            &graph,
            rollatlas_draw::sheet::titles(&graph),
            self.start.position(&graph)?,
            to,
            self.look.into(),
        )
    }

    fn of_pair(&self, finder: &Finder, tiling: &str) -> Result<Canvas> {
        let graph = self.graph(finder, tiling)?;
        let (overlay, panel) = match self.to {
            Some(to) => (Overlay::Route(to), Panel::Area),
            None if self.symmetry => (Overlay::Symmetry, Panel::Sheet),
            None => (Overlay::Basis, Panel::Sheet),
        };
        let panels = if self.panel.is_empty() { &[panel] } else { &self.panel[..] };
        ensure!(
            panels.len() == 1 || !panels.contains(&Panel::Sheet),
            "--panel sheet has all the panels, and takes no other"
        );
        let shows_area = panels.iter().any(|panel| matches!(panel, Panel::Sheet | Panel::Area));
        ensure!(
            shows_area || overlay == Overlay::Basis,
            "--symmetry and --to take the sheet or --panel area"
        );
        let view = View { panels, start: self.start.position(&graph)?, overlay };
        pair_figure(&graph, view, self.look.into())
    }

    fn of_one(&self, finder: &Finder) -> Result<Canvas> {
        ensure!(self.start.start.is_none(), "--start takes a solid and a tiling");
        ensure!(self.fit.fit == Rule::Shape, "--fit takes a solid and a tiling");
        let as_tiling = match finder.tiling(&self.solid) {
            Ok(tiling) => return tiling_figure(&tiling, self.look.into()),
            Err(error) => error,
        };
        match finder.solid(&self.solid) {
            Ok(solid) => solid_figure(&solid, self.look.into()),
            Err(as_solid)
                if as_tiling.kind() == ErrorKind::Mistaken && as_solid.kind() != ErrorKind::UnknownName =>
            {
                Err(as_solid)
            }
            Err(as_solid)
                if as_solid.kind() == as_tiling.kind() && as_solid.kind() == ErrorKind::UnknownName =>
            {
                Err(fault!(UnknownName: "{as_solid}\n{as_tiling}"))
            }
            Err(_) => Err(as_tiling),
        }
    }

    pub fn run(self) -> Result<()> {
        let drawing = self.animate.drawing(&self.out)?;
        let finder = self.from.finder()?;
        let figure = || match &self.tiling {
            Some(tiling) => self.of_pair(&finder, tiling),
            None => self.of_one(&finder),
        };
        drawing.save(figure, || self.film(&finder))
    }
}
