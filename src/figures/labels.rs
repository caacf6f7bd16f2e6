//! What the rows and columns of a chart are called, as a coordinate of plotters. Where a figure of a chosen width
//! has no room for a label each, they are labelled in groups: solids by family, and tilings by k.

use super::backend::pixels;
use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint, Ranged};
use rollatlas_core::catalog::{self, Family};
use rollatlas_core::tiling::Form;
use rollatlas_draw::text::Type;
use rollatlas_draw::{Look, names};
use std::ops::Range;

/// The gap between a label and what it names.
pub const GAP: f64 = 5.0;
/// The most room for one row or column.
pub const WIDEST: f64 = 22.0;
/// What a title, a legend and the labels of columns take of a page's height.
const ABOVE_ROWS: f64 = 300.0;

/// The group of boxes, bipyramids, trapezohedra and the solids of files.
const OTHER_IRREGULAR: &str = "irregular";

#[derive(Clone)]
pub struct Label {
    text: String,
    /// For where the text is too long.
    short: String,
    /// Neighbours of one group are ruled off from the rest.
    group: String,
    pub is_bold: bool,
}

impl Label {
    fn plain(text: String) -> Label {
        Label { short: text.clone(), text, group: String::new(), is_bold: false }
    }

    /// `part` says how many of its tilings there are, if not all.
    pub fn of_k(k: u32, part: Option<&String>) -> Label {
        let short = format!("k = {k}");
        Label { text: part.map_or(short.clone(), |part| format!("{short} ({part})")), ..Label::plain(short) }
    }

    /// A table of pairs may hold ids that name no solid.
    pub fn of_solid(id: &str) -> Label {
        let Some(solid) = catalog::solid_with_id(id) else {
            let group = if rollatlas_core::catalog::is_nameless(id) { OTHER_IRREGULAR } else { "" };
            return Label { group: group.into(), ..Label::plain(id.into()) };
        };
        let group = match Family::of(&solid) {
            _ if id.ends_with("_mirror") => "mirror images".into(),
            Family::Platonic => "Platonic".into(),
            Family::Archimedean => "Archimedean".into(),
            Family::Johnson(81..) => "J81–J92".into(),
            Family::Johnson(number) => {
                format!("J{}–J{}", (number - 1) / 10 * 10 + 1, number.next_multiple_of(10))
            }
            Family::Prismatic => "(anti)prisms".into(),
            Family::Irregular if catalog::catalan_solids().iter().any(|catalan| catalan.id() == id) => {
                "Catalan".into()
            }
            Family::Irregular => OTHER_IRREGULAR.into(),
        };
        Label { text: names::solid(&solid), group, ..Label::plain(names::short_solid(&solid)) }
    }

    pub fn of_tiling(id: &str, k: Option<u32>, form: Option<&Form>) -> Label {
        let text = form.map_or(id.into(), |form| format!("{}  {id}", names::tiling(form)));
        Label { text, group: k.map_or(String::new(), |k| format!("k = {k}")), ..Label::plain(id.into()) }
    }
}

/// The text for one place, or for a group of them.
#[derive(Clone)]
struct Caption {
    middle: f64,
    span: f64,
    text: String,
    is_bold: bool,
}

/// Rows from the top, or columns from the left. The one numbered `n` reaches from `n` to `n + 1`.
#[derive(Clone)]
pub struct Places {
    pub count: usize,
    /// The room of one place.
    pub pitch: f64,
    /// The room that the captions take, across the axis.
    pub depth: f64,
    pub style: Type,
    captions: Vec<Caption>,
    /// Whether there is no room for a caption at each place.
    pub is_grouped: bool,
    /// Where a new group begins.
    breaks: Vec<f64>,
}

impl Places {
    /// `length` is the room along the axis, if it is limited, and `depth` that for the captions.
    fn new(labels: &[Label], look: Look, length: Option<f64>, depth: f64) -> Places {
        let (style, count) = (look.text(9.5), labels.len());
        let wanted = if count > 30 { style.size.max(11.0) + 1.0 } else { WIDEST };
        let pitch = length.map_or(wanted, |length| wanted.min(length / count as f64));
        let is_grouped = pitch < style.size;
        let mut captions = Vec::new();
        let mut end = 0.0;
        for named in labels.chunk_by(|a, b| is_grouped && a.group == b.group) {
            let (first, span) = (&named[0], named.len() as f64);
            end += span;
            let text = match style.bold().width(&first.text) <= depth {
                _ if span * pitch < style.size => continue,
                _ if is_grouped => first.group.clone(),
                true => first.text.clone(),
                false => style.shortened(&first.short, depth),
            };
            let is_bold = named.iter().any(|label| label.is_bold);
            captions.push(Caption { middle: end - span / 2.0, span, text, is_bold });
        }
        let width = |caption: &Caption| Type { bold: caption.is_bold, ..style }.width(&caption.text);
        let depth = captions.iter().map(width).fold(0.0, f64::max).ceil() + GAP + 1.0;
        let breaks: Vec<_> =
            (1..count).filter(|&n| labels[n - 1].group != labels[n].group).map(|n| n as f64).collect();
        let is_in_order = breaks.len() <= count / 3;
        Places {
            count,
            pitch,
            depth,
            style,
            captions,
            is_grouped,
            breaks: if is_in_order { breaks } else { Vec::new() },
        }
    }

    /// For a figure that is `room` wide, if a width was chosen, and whose rows would like to be `wanted` long.
    pub fn rows(labels: &[Label], look: Look, room: Option<f64>, wanted: f64) -> Places {
        let depth = room.map_or(400.0, |room| (room - wanted - GAP - 2.0).max(room * 0.48));
        Places::new(labels, look, look.height().map(|height| height - ABOVE_ROWS), depth)
    }

    /// Their captions stand upright, unless they fit side by side.
    pub fn columns(labels: &[Label], look: Look, room: Option<f64>) -> Places {
        let columns = Places::new(labels, look, room, if room.is_some() { 230.0 } else { 300.0 });
        let fits =
            |caption: &Caption| columns.style.width(&caption.text) + 2.0 <= caption.span * columns.pitch;
        match columns.captions.iter().all(fits) {
            true => Places { depth: columns.style.leading() + GAP, ..columns },
            false => Places { style: columns.style.upright(), ..columns },
        }
    }

    /// Rows that leave room for a caption at each of so many columns, if their short captions do.
    pub fn short_rows(labels: &[Label], look: Look, room: f64, columns: usize) -> Option<Places> {
        let short =
            Vec::from_iter(labels.iter().map(|label| Label { text: label.short.clone(), ..label.clone() }));
        let rows = Places::rows(&short, look, Some(room), 0.0);
        (rows.depth + columns as f64 * rows.style.size <= room).then_some(rows)
    }

    pub fn length(&self) -> f64 {
        self.count as f64 * self.pitch
    }

    /// Plotters sets all labels of an axis alike, so the bold ones and the others are drawn in turn.
    pub fn caption(&self, middle: f64, is_bold: bool) -> String {
        let caption = self.captions.iter().find(|drawn| drawn.middle == middle && drawn.is_bold == is_bold);
        caption.map_or(String::new(), |caption| caption.text.clone())
    }
}

/// The bold points of a mesh get the captions, and its light ones the rules.
impl Ranged for Places {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn range(&self) -> Range<f64> {
        0.0..self.count as f64
    }

    fn map(&self, place: &f64, (from, to): (i32, i32)) -> i32 {
        from.min(to) + pixels(place * self.pitch) as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        match hint.weight().allow_light_points() {
            true => self.breaks.clone(),
            false => self.captions.iter().map(|caption| caption.middle).collect(),
        }
    }
}
