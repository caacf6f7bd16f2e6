//! `--animate`, which turns a command's figure into a film.

use super::output::FigureFile;
use crate::disk::OutputFile;
use clap::Args;
use rollatlas_core::error::{Result, fault};
use rollatlas_draw::film::Film;
use rollatlas_draw::{Canvas, Format};

#[derive(Args)]
pub struct Animate {
    /// Write the route as a film of up to 200 moves, in which the solid tips over each edge: .gif or .svg
    #[arg(long, requires = "out")]
    pub animate: bool,
}

/// The file after `--out`, and what its name asks for.
pub enum Drawing {
    Still(FigureFile),
    Gif(OutputFile),
    AnimatedSvg(OutputFile),
}

impl Animate {
    /// Checks the file's name, which a command does before any work.
    pub fn drawing(&self, file: &OutputFile) -> Result<Drawing> {
        let is_gif = file.path().extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gif"));
        let refusal = match (self.animate, Format::of(file.path())) {
            (true, _) if is_gif => return Ok(Drawing::Gif(file.clone())),
            (true, Ok(Format::Svg)) => return Ok(Drawing::AnimatedSvg(file.clone())),
            (true, _) => "a film's name must end in .gif or .svg",
            (false, _) if is_gif => "a GIF is a film, and needs --animate",
            (false, format) => return Ok(Drawing::Still(FigureFile { file: file.clone(), format: format? })),
        };
        Err(fault!(Unsupported: "{refusal}").in_file(file.path()))
    }
}

impl Drawing {
    /// Makes and writes the one that is asked for.
    pub fn save(
        &self,
        still: impl FnOnce() -> Result<Canvas>,
        film: impl FnOnce() -> Result<Film>,
    ) -> Result<()> {
        match self {
            Drawing::Still(file) => file.save(still()?),
            Drawing::Gif(file) => file.write(&film()?.to_gif()?),
            Drawing::AnimatedSvg(file) => file.write(film()?.into_svg().as_bytes()),
        }
    }
}
