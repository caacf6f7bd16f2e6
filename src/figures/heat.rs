//! Heat maps of verdicts, such as the matrix of pairs (Baes, figure 5.1).

use super::backend::{Backend, Drawn, font, paint, pen, pixels, plot};
use super::labels::{GAP, Label, Places, WIDEST};
use indicatif::HumanCount;
use plotters::prelude::*;
use rollatlas_core::roll::{Rule, Verdict};
use rollatlas_draw::legend::{Legend, Mark};
use rollatlas_draw::page::Page;
use rollatlas_draw::palette::{self, Colour, GRID, INK, MUTED};
use rollatlas_draw::text::Type;
use rollatlas_draw::{Canvas, Look};

/// A row and a column.
pub type Entry = (usize, usize);
/// The verdict of each entry, if it has one.
pub type Verdicts<'a> = &'a dyn Fn(Entry) -> Option<Verdict>;
pub type Chart<'a, 'b> = ChartContext<'a, Backend<'b>, Cartesian2d<Places, Places>>;

pub fn legend(count: impl Fn(Verdict) -> Option<usize>) -> Legend {
    let entry = |&verdict: &Verdict| {
        let count = count(verdict).map_or(String::new(), |count| format!(" ({})", HumanCount(count as u64)));
        (Mark::Swatch(palette::of_verdict(verdict)), format!("{verdict}{count}"))
    };
    Legend(Verdict::ALL.iter().rev().map(entry).collect())
}

pub fn square((row, column): Entry, style: ShapeStyle) -> Rectangle<(f64, f64)> {
    let (x, y) = (column as f64, row as f64);
    Rectangle::new([(x, y), (x + 1.0, y + 1.0)], style)
}

pub struct HeatMap {
    pub rows: Places,
    pub columns: Places,
    look: Look,
    /// Left free below and on the right.
    border: f64,
}

impl HeatMap {
    pub fn new(row_labels: &[Label], column_labels: &[Label], look: Look, border: f64) -> HeatMap {
        let (room, count) = (Page::chosen_room(look).map(|room| room - border), column_labels.len());
        let beside = |rows: &Places| Places::columns(column_labels, look, room.map(|room| room - rows.depth));
        let mut rows = Places::rows(row_labels, look, room, count as f64 * WIDEST);
        // Names give way to ids before any column loses its label.
        if beside(&rows).is_grouped {
            rows = room.and_then(|room| Places::short_rows(row_labels, look, room, count)).unwrap_or(rows);
        }
        let columns = beside(&rows);
        if rows.count <= 30 {
            rows.pitch = rows.pitch.min(columns.pitch.max(14.0));
        }
        HeatMap { rows, columns, look, border }
    }

    /// Every row with every column.
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        (0..self.rows.count).flat_map(|row| (0..self.columns.count).map(move |column| (row, column)))
    }

    pub fn draw(&self, content: impl FnOnce(&mut Chart) -> Drawn) -> Canvas {
        let HeatMap { rows, columns, look, border } = self;
        let size = (rows.depth + columns.length() + border, columns.depth + rows.length() + border);
        let mut canvas = Canvas::new(*look, size);
        plot(&mut canvas, (palette::WHITE, (columns.pitch.min(rows.pitch) / 15.0).min(0.8)), |root| {
            let used = root.clone().shrink((0, 0), (pixels(size.0 - border), pixels(size.1 - border)));
            let mut chart = ChartBuilder::on(&used)
                .set_label_area_size(LabelAreaPosition::Left, pixels(rows.depth))
                .set_label_area_size(LabelAreaPosition::Top, pixels(columns.depth))
                .build_cartesian_2d(columns.clone(), rows.clone())?;
            content(&mut chart)
        });
        canvas
    }

    /// The bold labels or the others, the rules between groups, and a frame.
    pub fn label(&self, chart: &mut Chart, bold: bool, colour: Colour, rules: Colour) -> Drawn {
        let HeatMap { rows, columns, .. } = self;
        chart
            .configure_mesh()
            .axis_style(TRANSPARENT)
            .bold_line_style(TRANSPARENT)
            .light_line_style(pen(rules, 0.7))
            .set_all_tick_mark_size(pixels(GAP / 2.0))
            .x_label_style(font(Type { bold, colour, ..columns.style }))
            .y_label_style(font(Type { bold, colour, ..rows.style }))
            .x_label_formatter(&|&at| columns.caption(at, bold))
            .y_label_formatter(&|&at| rows.caption(at, bold))
            .draw()?;
        let corners = [(0.0, 0.0), (columns.count as f64, rows.count as f64)];
        chart.plotting_area().draw(&Rectangle::new(corners, pen(GRID, 1.0)))
    }
}

/// A page with the legend above a drawing, which may be long.
pub fn page(title: &str, subtitle: &str, rule: Rule, legend: Legend, drawing: Canvas) -> Canvas {
    let mut page = Page::new(drawing.look, drawing.width, title, subtitle).under(rule);
    page.legend(&legend.of_what_is_on(&drawing));
    page.skip(8.0);
    page.block(drawing);
    page.finish()
}

pub fn of_verdicts(map: &HeatMap, verdict: Verdicts) -> Canvas {
    map.draw(|chart| {
        chart.draw_series(map.entries().filter_map(|at| Some(square(at, paint(verdict(at)?)))))?;
        map.label(chart, false, INK, MUTED)
    })
}
