//! A pair's sheet: its four pictures and its properties on one page.

use crate::canvas::Canvas;
use crate::legend::Legend;
use crate::look::Look;
use crate::page::{Page, Part, Picture};
use crate::palette::MUTED;
use crate::route::{self, no_way};
use crate::{adjacency, body, names, reach};
use rollatlas_core::describe;
use rollatlas_core::error::Result;
use rollatlas_core::roll::{Destination, Pair, Position, Report, Rolling};

/// A pair's whole sheet, or one picture alone.
#[derive(Clone, Copy, PartialEq)]
pub enum Panel {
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
pub struct View<'a> {
    /// They stand side by side. None at all stand for the sheet.
    pub panels: &'a [Panel],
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
        let start = ("start", format!("none: {}", describe::incompatibility(graph.rule())));
        [vec![start], describe::fit_facts(graph)].concat()
    };
    let column = (style.width("orientation-complete") + 12.0).min(canvas.width * 0.6);
    let mut top = 0.0;
    for (label, fact) in report.map_or_else(none, |report| describe::facts(report, 40)) {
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
            reach::route(report, &route::shortest(graph, Some(report.start), to)?, canvas)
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
    let size = if view.panels.len() > 1 { (560.0, 430.0) } else { (760.0, 580.0) };
    let part = |panel: &Panel| match panel {
        Panel::Area => Some(area(size)),
        Panel::Stability => Some(stability(size)),
        Panel::Net => Some(net(size)),
        Panel::Solid => Some(shaded(if view.panels.len() > 1 { (340.0, size.1) } else { (520.0, 490.0) })),
        Panel::Adjacency => Some(adjacency::part(graph, (630.0, 630.0))),
        Panel::Sheet => None,
    };
    let rows = match view.panels.iter().map(part).collect::<Option<Vec<_>>>() {
        Some(parts) if !parts.is_empty() => vec![parts],
        _ => {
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
