//! A pair's sheet: its four pictures and its properties on one page.

use crate::canvas::Canvas;
use crate::legend::Legend;
use crate::look::Look;
use crate::page::{Page, Part, Picture};
use crate::palette::MUTED;
use crate::route::no_way;
use crate::words;
use crate::{adjacency, body, names, reach};
use rollatlas_core::error::Result;
use rollatlas_core::roll::{Destination, Pair, Position, Report, Rolling};

/// A pair's whole sheet, or one picture alone.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Panel {
    #[default]
    Sheet,
    Area,
    Stability,
    Net,
    Solid,
    Adjacency,
}

/// What the picture of the area shows.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Overlay {
    /// How each tile is reached, and the symmetry basis.
    #[default]
    Basis,
    /// The centres and mirrors of its wallpaper group.
    Symmetry,
    /// A shortest route from the start.
    Route(Destination),
}

/// What a pair's figure shows. The default is its sheet.
#[derive(Clone, Copy, Default)]
pub struct View {
    pub panel: Panel,
    /// By default the representative's.
    pub start: Option<Position>,
    pub overlay: Overlay,
}

/// Two lines that say which pair this is.
pub fn titles(graph: &Rolling) -> (String, String) {
    let Pair { solid, tiling, .. } = graph.pair();
    let mut name = names::tiling(&tiling.form);
    // A name that fits a line stays on one.
    if name.chars().count() <= 32 {
        name = name.replace(' ', "\u{a0}");
    }
    let title = format!("{} on {name}", names::capitalised(solid.name()));
    (title, format!("{} on tiling {}: {}", names::short_solid(solid), tiling.id(), graph.verdict()))
}

fn facts(graph: &Rolling, report: Option<&Report>, mut canvas: Canvas) -> Picture {
    let style = canvas.look.text(12.0);
    let pitch = if canvas.look.width.is_some() { 0.0 } else { 8.0 };
    let none = || {
        let start = ("start", format!("none: {}", words::incompatibility(graph.rule())));
        [vec![start], words::fit_facts(graph)].concat()
    };
    let column = (style.width("orientation-complete") + 12.0).min(canvas.width * 0.6);
    let mut top = 0.0;
    for (label, fact) in report.map_or_else(none, |report| words::facts(report, 40)) {
        let left = canvas.paragraph((0.0, top), label, style.colour(MUTED), column);
        let right = canvas.paragraph((column, top), &fact, style, canvas.width - column);
        top += left.max(right) + pitch;
    }
    canvas.height = top;
    Picture { is_framed: false, ..Picture::new("Properties", canvas, Legend::default()) }
}

fn area(graph: &Rolling, report: Option<&Report>, overlay: Overlay, canvas: Canvas) -> Result<Picture> {
    match overlay {
        Overlay::Basis => Ok(reach::area(graph, report, canvas)),
        Overlay::Symmetry => reach::symmetry(report, canvas),
        Overlay::Route(to) => {
            let report = report.ok_or_else(no_way)?;
            reach::route(report, &graph.route_from(report.start, to)?.ok_or_else(no_way)?, canvas)
        }
    }
}

pub fn pair_figure(graph: &Rolling, view: View, look: Look) -> Result<Canvas> {
    let report = Report::new(graph, view.start);
    let report = report.as_ref();
    let solid = graph.pair().solid;
    let area = |size| Part::new(size, 380.0, move |canvas| area(graph, report, view.overlay, canvas));
    let stability = |size| Part::new(size, 200.0, move |canvas| Ok(reach::stability(graph, report, canvas)));
    let net = |size| Part::new(size, 240.0, move |canvas| body::net(solid, report, canvas));
    let shaded = |size| Part::new(size, 150.0, move |canvas| Ok(body::view(solid, report, canvas)));
    let alone = (760.0, 580.0);
    let rows = match view.panel {
        Panel::Area => vec![vec![area(alone)]],
        Panel::Stability => vec![vec![stability(alone)]],
        Panel::Net => vec![vec![net(alone)]],
        Panel::Solid => vec![vec![shaded((520.0, 490.0))]],
        Panel::Adjacency => vec![vec![adjacency::part(graph, (630.0, 630.0))]],
        Panel::Sheet => {
            let facts = Part::new((400.0, 220.0), 340.0, move |canvas| Ok(facts(graph, report, canvas)));
            vec![
                vec![area((740.0, 540.0)), stability((420.0, 540.0))],
                vec![shaded((270.0, 340.0)), net((446.0, 340.0)), facts],
            ]
        }
    };
    let (title, subtitle) = titles(graph);
    Page::of_rows_under(graph.rule(), look, &title, &subtitle, rows)
}
