//! Bar charts of classes by solid and by k. plotters lays them out, and draws on a [`Canvas`]
//! through the backend below, so that their text is in outlines like all other text.

use super::heat;
use crate::store::rows::SolidSummaryRow;
use plotters::prelude::*;
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingErrorKind};
use rollatlas_core::error::{Result, fault};
use rollatlas_core::roll::{Class, Verdict};
use rollatlas_core::tiling::Vec2;
use rollatlas_draw::Canvas;
use rollatlas_draw::canvas::Type;
use rollatlas_draw::palette::{self, Colour};
use rollatlas_draw::panel::titled;
use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;

type Drawn<T = ()> = std::result::Result<T, DrawingErrorKind<Infallible>>;

struct Backend<'a>(&'a mut Canvas);

fn colour(BackendColor { rgb: (red, green, blue), .. }: BackendColor) -> Colour {
    Colour::from_channels([red, green, blue])
}

fn point((x, y): BackendCoord) -> Vec2 {
    Vec2::new(x.into(), y.into())
}

impl DrawingBackend for Backend<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        (self.0.width as u32, self.0.height as u32)
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, at: BackendCoord, fill: BackendColor) -> Drawn {
        self.draw_rect(at, (at.0 + 1, at.1 + 1), &fill, true)
    }

    fn draw_line<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S) -> Drawn {
        self.draw_path([from, to], style)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        self.0.shapes([path.into_iter().map(point).collect::<Vec<_>>()], None, colour(style.color()), 1.0);
        Ok(())
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
        _: bool,
    ) -> Drawn {
        let corners = [from, (to.0, from.1), to, (from.0, to.1)].map(point);
        self.0.shapes([corners], Some(colour(style.color())), colour(style.color()).lit(0.8), 0.5);
        Ok(())
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, (x, y): BackendCoord) -> Drawn {
        let anchor = match style.anchor().h_pos {
            HPos::Left => 0.0,
            HPos::Center => 0.5,
            HPos::Right => 1.0,
        };
        let down = match style.anchor().v_pos {
            VPos::Top => 0.5,
            VPos::Center => 0.0,
            VPos::Bottom => -0.5,
        };
        self.0.text(
            (x.into(), f64::from(y) + down * style.size()),
            text,
            Type::new(style.size()).anchor(anchor),
        );
        Ok(())
    }

    fn estimate_text_size<S: BackendTextStyle>(&self, text: &str, style: &S) -> Drawn<(u32, u32)> {
        Ok((Type::new(style.size()).width(text) as u32, style.size() as u32))
    }
}

struct Bar {
    label: String,
    lengths: BTreeMap<Verdict, f64>,
}

impl Bar {
    fn length(&self) -> f64 {
        self.lengths.values().sum()
    }

    fn in_percent(&self) -> Bar {
        let lengths = self.lengths.iter().map(|(&verdict, length)| (verdict, 100.0 * length / self.length()));
        Bar { label: self.label.clone(), lengths: lengths.collect() }
    }

    /// Its plane, quasi and hollow pairs, without a label.
    fn of_rollers(&self) -> Bar {
        let mut lengths = self.lengths.clone();
        lengths.retain(|verdict, _| verdict.class() >= Class::Hollow);
        Bar { label: String::new(), lengths }
    }
}

fn stacked(bars: &[Bar], axis: &str, label_room: u32, pitch: f64) -> Result<Canvas> {
    let mut canvas = Canvas::new(f64::from(label_room) + 430.0, pitch * bars.len() as f64 + 56.0);
    let longest = bars.iter().map(Bar::length).fold(1.0, f64::max);
    let rows = bars.len() as i32;
    let mut draw = || -> std::result::Result<(), DrawingAreaErrorKind<Infallible>> {
        let area = Backend(&mut canvas).into_drawing_area();
        let mut builder = ChartBuilder::on(&area);
        builder.margin_right(24).margin_bottom(6).top_x_label_area_size(46).y_label_area_size(label_room);
        // Each bar takes two units from the top, and its label stands at the odd one between.
        let middles = (0..2 * rows).with_key_points((0..rows).map(|row| 2 * row + 1).collect());
        let mut chart = builder.build_cartesian_2d(0.0..longest, middles)?;
        let label =
            |y: &i32| bars.get((rows - 1 - y / 2) as usize).map_or(String::new(), |bar| bar.label.clone());
        chart
            .configure_mesh()
            .disable_y_mesh()
            .max_light_lines(0)
            .bold_line_style(RGBColor(225, 228, 232))
            .axis_style(RGBColor(140, 149, 159))
            .label_style(("sans-serif", 10.5))
            .axis_desc_style(("sans-serif", 12.5))
            .x_labels(6)
            .x_label_formatter(&|x| ((x * 100.0).round() / 100.0).to_string())
            .y_label_formatter(&label)
            .x_desc(axis)
            .draw()?;
        for (row, bar) in (0..rows).rev().zip(bars) {
            let mut start = 0.0;
            let mut parts = Vec::new();
            for (&verdict, length) in bar.lengths.iter().rev() {
                let [red, green, blue] = palette::of_verdict(verdict).channels();
                start += length;
                let mut part = Rectangle::new(
                    [(start - length, 2 * row + 2), (start, 2 * row)],
                    RGBColor(red, green, blue).filled(),
                );
                part.set_margin(1, 1, 0, 0);
                parts.push(part);
            }
            chart.draw_series(parts)?;
        }
        Ok(())
    };
    draw().map_err(|error| fault!(Defect: "cannot draw the chart: {error}"))?;
    Ok(canvas)
}

/// Two charts side by side: the shares of all classes, and the number of rollers, which are
/// too few to show among the others.
fn classes(title: &str, bars: &[Bar]) -> Result<Canvas> {
    let label_room = bars.iter().map(|bar| Type::new(10.5).width(&bar.label)).fold(0.0, f64::max) as u32 + 16;
    let pitch = if bars.len() > 30 { 13.0 } else { 26.0 };
    let shares: Vec<Bar> = bars.iter().map(Bar::in_percent).collect();
    let rollers: Vec<Bar> = bars.iter().map(Bar::of_rollers).collect();
    let left = stacked(&shares, "share of pairs, %", label_room, pitch)?;
    let right = stacked(&rollers, "plane, quasi and hollow pairs", 12, pitch)?;
    let legend = heat::legend(|_| None).draw(left.width + right.width);
    let below = legend.height + 8.0;
    let beside = left.width;
    let parts = vec![((0.0, 0.0), legend), ((0.0, below), left), ((beside, below), right)];
    let pairs = bars.iter().map(Bar::length).sum::<f64>() as u64;
    Ok(titled(title, &format!("{} pairs", indicatif::HumanCount(pairs)), parts))
}

/// The bar of the rows that `belongs` picks.
fn bar(label: String, counts: &[SolidSummaryRow], belongs: impl Fn(&SolidSummaryRow) -> bool) -> Bar {
    let mut lengths = BTreeMap::new();
    for row in counts.iter().filter(|row| row.summary.pairs > 0 && belongs(row)) {
        *lengths.entry(row.summary.verdict()).or_default() += row.summary.pairs as f64;
    }
    Bar { label, lengths }
}

pub fn by_solid(solids: &[String], counts: &[SolidSummaryRow]) -> Result<Canvas> {
    let bars = solids.iter().map(|solid| bar(solid.clone(), counts, |row| row.solid == *solid));
    classes("Classes by solid", &bars.collect::<Vec<_>>())
}

pub fn by_k(counts: &[SolidSummaryRow]) -> Result<Canvas> {
    let ks: BTreeSet<u32> = counts.iter().map(|row| row.summary.k).collect();
    let bars = ks.into_iter().map(|k| bar(format!("k = {k}"), counts, |row| row.summary.k == k));
    classes("Classes by k", &bars.collect::<Vec<_>>())
}
