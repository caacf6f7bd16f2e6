//! Stacked bars of pairs by verdict, the best first: as shares, and beside them the rollers, which are
//! too few to show among the shares.

use super::backend::{Area, Drawn, font, paint, pen, pixels, plot};
use super::heat::{legend, page};
use super::labels::{GAP, Label, Places};
use indicatif::HumanCount;
use plotters::prelude::*;
use rollatlas_core::roll::{Class, Rule, Verdict};
use rollatlas_draw::page::Page;
use rollatlas_draw::palette::GRID;
use rollatlas_draw::text::Type;
use rollatlas_draw::{Canvas, Look};
use std::collections::BTreeMap;

const NATURAL_WIDTH: f64 = 400.0;
/// Room after a chart, for half of its last number.
const AFTER: f64 = 26.0;
/// Room above a chart, for its numbers.
const ABOVE: f64 = 22.0;

/// Pairs by verdict.
pub type Counts = BTreeMap<Verdict, u64>;
/// The length of each verdict's part.
type Bar = Vec<(Verdict, f64)>;

fn shares(counts: &Counts) -> Bar {
    let all: u64 = counts.values().sum();
    counts.iter().rev().map(|(&verdict, &pairs)| (verdict, 100.0 * pairs as f64 / all as f64)).collect()
}

fn rollers(counts: &Counts) -> Bar {
    let rollers = counts.iter().rev().filter(|(verdict, _)| verdict.class() >= Class::Hollow);
    rollers.map(|(&verdict, &pairs)| (verdict, pairs as f64)).collect()
}

/// The rows are labelled if they have a `depth` of room for it.
fn chart(area: &Area, bars: &[Bar], rows: &Places, depth: f64, numbers: Type) -> Drawn {
    let longest = bars.iter().map(|bar| bar.iter().map(|part| part.1).sum()).fold(1.0, f64::max).round();
    let mut chart = ChartBuilder::on(area)
        .margin_right(pixels(AFTER))
        .set_label_area_size(LabelAreaPosition::Left, pixels(depth))
        .set_label_area_size(LabelAreaPosition::Top, pixels(ABOVE))
        .build_cartesian_2d(0.0..longest, rows.clone())?;
    let number = |&value: &f64| HumanCount(value.round() as u64).to_string();
    let fitting = chart.plotting_area().dim_in_pixel().0 / pixels(numbers.width(&number(&longest)) + 8.0);
    chart
        .configure_mesh()
        .axis_style(TRANSPARENT)
        .bold_line_style(TRANSPARENT)
        .light_line_style(pen(GRID, 0.6))
        .set_all_tick_mark_size(pixels(GAP / 2.0))
        .x_labels((fitting as usize).clamp(2, 11).min(longest as usize + 1))
        .x_max_light_lines(1)
        .x_label_style(font(numbers))
        .y_label_style(font(rows.style))
        .x_label_formatter(&number)
        .y_label_formatter(&|&at| rows.caption(at, false))
        .draw()?;
    for (bar, row) in bars.iter().zip((0..).map(f64::from)) {
        let mut end = 0.0;
        chart.draw_series(bar.iter().map(|&(verdict, length)| {
            end += length;
            Rectangle::new([(end - length, row + 0.1), (end, row + 0.9)], paint(verdict))
        }))?;
    }
    Ok(())
}

/// A row for each label, with its counts.
pub fn classes(title: &str, labels: &[Label], counts: &[Counts], rule: Rule, look: Look) -> Canvas {
    let room = Page::chosen_room(look);
    let rows = Places::rows(labels, look, room, 2.0 * NATURAL_WIDTH);
    let width = room.map_or(NATURAL_WIDTH + AFTER, |room| (room - rows.depth) / 2.0);
    let mut canvas = Canvas::new(look, (rows.depth + 2.0 * width, 0.0));
    let mut heading = |left, text| canvas.paragraph((left, 0.0), text, look.text(12.0), width - 6.0);
    let top = heading(rows.depth, "share of pairs, %")
        .max(heading(rows.depth + width, "plane, quasi and hollow pairs"));
    canvas.height = top + ABOVE + rows.length();
    plot(&mut canvas, (GRID, 0.3), |root| {
        let (left, right) = root.margin(pixels(top), 0, 0, 0).split_horizontally(pixels(rows.depth + width));
        chart(&left, &Vec::from_iter(counts.iter().map(shares)), &rows, rows.depth, look.text(10.5))?;
        chart(&right, &Vec::from_iter(counts.iter().map(rollers)), &rows, 0.0, look.text(10.5))
    });
    let pairs: u64 = counts.iter().flat_map(Counts::values).sum();
    page(title, &format!("{} pairs", HumanCount(pairs)), rule, legend(|_| None), canvas)
}
