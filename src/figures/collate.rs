//! A run's rollers as a table of pictures on pages of paper, like appendix 11.1 of Baes's thesis.

use super::by_interest;
use crate::store::{PairPlace, Run};
use rayon::prelude::*;
use rollatlas_core::describe;
use rollatlas_core::error::{Result, ensure};
use rollatlas_core::roll::{Class, Pair, Report, Rolling, Verdict};
use rollatlas_draw::legend::Legend;
use rollatlas_draw::look::{Paper, Style};
use rollatlas_draw::page::Picture;
use rollatlas_draw::palette::{GRID, MUTED};
use rollatlas_draw::{Canvas, Look, body, names, reach};
use std::cmp::Reverse;
use std::collections::BTreeMap;

const MARGIN: f64 = 62.0;
const GAP: f64 = 10.0;
const ROWS: usize = 5;
/// The room above the rows, and below them for the legend.
const HEAD: f64 = 52.0;
const FOOT: f64 = 66.0;
/// Each column's heading, and its share of the width.
const COLUMNS: [(&str, f64); 4] =
    [("Pair", 0.22), ("Reachable area", 0.31), ("Stable tiles", 0.23), ("Net, seen from outside", 0.24)];

pub struct Collation {
    pub pages: Vec<Canvas>,
    pub shown: usize,
    /// The run's pairs of the chosen classes.
    pub all: usize,
}

/// The left edge and the width of each column.
fn columns(page: &Canvas) -> [(f64, f64); 4] {
    let room = page.width - 2.0 * MARGIN + GAP;
    let mut left = MARGIN;
    COLUMNS.map(|(_, share)| {
        left += room * share;
        (left - room * share, (room * share - GAP).floor())
    })
}

fn describe(report: &Report, mut canvas: Canvas) -> Picture {
    let Pair { solid, tiling, .. } = report.graph.pair();
    let style = canvas.look.text(12.0);
    let properties = &report.properties;
    let mut texts = vec![
        (names::capitalised(&names::solid(solid)), canvas.look.text(13.0).bold()),
        (format!("on {}", names::tiling(&tiling.form)), canvas.look.text(13.0)),
        (format!("tiling {}", tiling.id()), style.colour(MUTED)),
        (format!("reaches {}", describe::reach(report)), style),
    ];
    texts.extend(properties.area_symmetry.map(|group| (format!("symmetry {group}"), style)));
    texts.push((format!("start {}", properties.start), style));
    texts.extend(
        describe::fit_facts(report.graph).iter().map(|(label, fact)| (format!("{label}: {fact}"), style)),
    );
    let mut top = 0.0;
    for (text, style) in texts {
        top += canvas.paragraph((0.0, top), &text, style, canvas.width) + 3.0;
    }
    Picture { is_framed: false, ..Picture::new("", canvas, Legend::default()) }
}

/// Draws one pair's row, and adds its marks to the page's legend.
fn draw_row(page: &mut Canvas, graph: &Rolling, top: f64, height: f64, legend: &mut Legend) -> Result<()> {
    let Some(report) = Report::new(graph, None) else { return Ok(()) };
    let look = Look { no_title: true, ..page.look };
    let places = columns(page);
    let [words, area, stability, net] = places.map(|(_, width)| Canvas::new(look, (width, height)));
    let pictures = [
        describe(&report, words),
        reach::area(graph, Some(&report), area),
        reach::stability(graph, Some(&report), stability),
        body::net(graph.pair().solid, Some(&report), net)?,
    ];
    for (picture, (left, width)) in pictures.into_iter().zip(places) {
        for entry in picture.legend.0 {
            if !legend.0.contains(&entry) {
                legend.0.push(entry);
            }
        }
        page.place((left, top), picture.canvas);
        if picture.is_framed {
            page.outline((left, top), (width, height), GRID, 0.6);
        }
    }
    Ok(())
}

fn draw_page(mut page: Canvas, heading: &str, number: &str, graphs: &[Rolling]) -> Result<Canvas> {
    let look = page.look;
    page.text((MARGIN, MARGIN), heading, look.text(19.0).bold());
    page.text((page.width - MARGIN, MARGIN), number, look.text(12.0).colour(MUTED).anchor(1.0));
    if let Some(caveat) = graphs.first().and_then(|graph| describe::caveat(graph.rule())) {
        page.text((MARGIN, MARGIN - 24.0), caveat, look.text(12.0).bold());
    }
    for ((heading, _), (left, _)) in COLUMNS.into_iter().zip(columns(&page)) {
        page.text((left, MARGIN + HEAD - 14.0), heading, look.text(12.0).bold());
    }
    let bottom = page.height - MARGIN - FOOT;
    let pitch = (bottom - MARGIN - HEAD) / ROWS as f64;
    let mut legend = Legend::default();
    for (row, graph) in graphs.iter().enumerate() {
        draw_row(&mut page, graph, MARGIN + HEAD + row as f64 * pitch, (pitch - GAP).floor(), &mut legend)?;
    }
    let legend = legend.of_what_is_on(&page).draw(look, page.width - 2.0 * MARGIN);
    page.set((MARGIN, MARGIN + HEAD + graphs.len() as f64 * pitch), legend);
    Ok(page)
}

/// At most `limit` pairs of these classes, chosen as sheets are. Each verdict begins a page, the best first.
pub fn collate(run: &Run, classes: &[Class], limit: usize, paper: Paper, style: Style) -> Result<Collation> {
    let axes = run.axes();
    let mut rollers = run.rollers()?;
    rollers.retain(|roller| classes.contains(&roller.verdict.class()));
    let all = rollers.len();
    ensure!(all > 0, "the run has no pair of those classes");

    let mut sections = BTreeMap::<Reverse<Verdict>, Vec<PairPlace>>::new();
    for roller in by_interest(run, rollers)?.take(limit) {
        sections.entry(Reverse(roller.verdict)).or_default().push(roller.place());
    }
    let mut contents = Vec::new();
    for (Reverse(verdict), places) in &mut sections {
        places.sort_unstable();
        let name = names::capitalised(&verdict.to_string());
        let heading = format!("{name} rollers ({})", places.len());
        contents.extend(places.chunks(ROWS).map(|rows| (heading.clone(), rows)));
    }

    let finder = run.finder();
    let draw = |(number, (heading, rows)): (usize, &(String, &[PairPlace]))| {
        let mut pairs = Vec::new();
        for place in *rows {
            pairs.push((
                finder.solid(&axes.solids[place.solid])?,
                finder.tiling(&axes.tilings[place.tiling])?,
            ));
        }
        let graphs =
            pairs.iter().map(|(solid, tiling)| Rolling::of_run(solid, tiling, run.manifest.selection.fit));
        let mut page = Canvas::of_paper(paper, style);
        page.title = "Rollers".into();
        draw_page(
            page,
            heading,
            &format!("{} / {}", number + 1, contents.len()),
            &graphs.collect::<Result<Vec<_>>>()?,
        )
    };
    let pages: Vec<Canvas> = contents.par_iter().enumerate().map(draw).collect::<Result<_>>()?;
    Ok(Collation { pages, shown: all.min(limit), all })
}
