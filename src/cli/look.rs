//! The arguments that say how to draw: a figure's look, and the names of styles, formats, papers and panels.

use super::choices::{explained, one_of};
use clap::Args;
use clap::builder::TypedValueParser;
use rollatlas_draw::look::{Length, Paper, Style};
use rollatlas_draw::{Format, Look, Panel};

#[derive(Args, Clone, Copy)]
pub struct LookArguments {
    /// Lay the figure out for this width, with text of at least 7 pt: 84mm, 8.4cm, 3.3in or 240pt
    #[arg(long, value_name = "LENGTH", value_parser = Length::parse_width)]
    pub width: Option<Length>,
    /// Colours for a screen, or greys for paper
    #[arg(long, value_parser = styles(), default_value = "screen", ignore_case = true)]
    pub style: Style,
    /// Leave out the title, for a figure that gets a caption
    #[arg(long)]
    no_title: bool,
}

impl From<LookArguments> for Look {
    fn from(LookArguments { width, style, no_title }: LookArguments) -> Look {
        Look { width, style, no_title }
    }
}

pub fn styles() -> impl TypedValueParser<Value = Style> {
    one_of([
        (Style::Screen, explained("screen", "In colour")),
        (Style::Print, explained("print", "In greys and hatching")),
    ])
}

pub fn formats() -> impl TypedValueParser<Value = Format> {
    one_of(Format::ALL.map(|format| (format, format.extension().into())))
}

pub fn papers() -> impl TypedValueParser<Value = Paper> {
    one_of([(Paper::A4, "a4".into()), (Paper::Letter, "letter".into())])
}

pub fn panels() -> impl TypedValueParser<Value = Panel> {
    one_of([
        (Panel::Sheet, explained("sheet", "All four panels and the properties")),
        (Panel::Area, explained("area", "The tiles reached from the start")),
        (Panel::Stability, explained("stability", "The tiles on which the start does not matter")),
        (Panel::Net, explained("net", "The solid unfolded, with start face and unused faces")),
        (Panel::Solid, explained("solid", "The solid in three dimensions")),
        (
            Panel::Adjacency,
            explained("adjacency", "The adjacency matrix of the super-positions, ordered by component"),
        ),
    ])
}
