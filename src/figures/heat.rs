//! Heat maps of verdicts: the whole matrix (Baes, figure 5.1), a census by k, and a diff.

use crate::store::diff::Diff;
use crate::store::rows::SolidSummaryRow;
use crate::store::{Matrix, PairPlace};
use indicatif::HumanCount;
use rollatlas_core::catalog;
use rollatlas_core::roll::Verdict;
use rollatlas_core::tiling::Vec2;
use rollatlas_draw::canvas::Type;
use rollatlas_draw::palette::{self, FAINT, GRID, INK, MUTED, WHITE};
use rollatlas_draw::panel::{Legend, Mark, titled};
use rollatlas_draw::{Canvas, typeset};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, BTreeSet};

/// Beyond this many tilings a matrix is no longer legible.
pub const MAX_COLUMNS: usize = 300;
const CELL: f64 = 12.0;

pub fn legend(count: impl Fn(Verdict) -> Option<u64>) -> Legend {
    let entry = |&verdict: &Verdict| {
        let count = count(verdict).map_or(String::new(), |count| format!(" ({})", HumanCount(count)));
        (Mark::Swatch(palette::of_verdict(verdict)), format!("{verdict}{count}"))
    };
    Legend(Verdict::ALL.iter().rev().map(entry).collect())
}

/// What stands above a column. A line is drawn where k changes.
struct Heading {
    k: Option<u32>,
    label: String,
}

/// A labelled grid.
struct Grid {
    canvas: Canvas,
    origin: Vec2,
}

impl Grid {
    fn new(rows: &[String], columns: &[Heading], verdict: impl Fn(usize, usize) -> Option<Verdict>) -> Grid {
        let style = Type::new(9.5);
        let room = |labels: &mut dyn Iterator<Item = &String>| {
            labels.map(|label| style.width(label)).fold(0.0, f64::max).min(300.0) + 8.0
        };
        let left = room(&mut rows.iter());
        let top = room(&mut columns.iter().map(|heading| &heading.label));
        let origin = Vec2::new(left.ceil(), top.ceil());
        let size = Vec2::new(columns.len() as f64, rows.len() as f64) * CELL;
        let mut grid = Grid { canvas: Canvas::new(origin.x + size.x + 3.0, origin.y + size.y + 3.0), origin };

        let mut cells = BTreeMap::<Verdict, Vec<[Vec2; 4]>>::new();
        for (row, label) in rows.iter().enumerate() {
            grid.canvas.text(
                (origin.x - 5.0, grid.corner(row, 0).y + CELL / 2.0),
                label,
                style.anchor(1.0).fitted(label, 300.0),
            );
            for column in 0..columns.len() {
                if let Some(verdict) = verdict(row, column) {
                    cells.entry(verdict).or_default().push(grid.square(row, column));
                }
            }
        }
        for (verdict, squares) in cells {
            grid.canvas.shapes(squares, Some(palette::of_verdict(verdict)), WHITE, 0.8);
        }
        for (column, Heading { k, label }) in columns.iter().enumerate() {
            let top = grid.corner(0, column);
            grid.canvas.text(
                (top.x + CELL / 2.0, top.y - 5.0),
                label,
                Type { upright: true, ..style.fitted(label, 300.0) },
            );
            if column > 0 && columns[column - 1].k != *k {
                grid.canvas.shapes([[top, grid.corner(rows.len(), column)]], None, MUTED, 1.0);
            }
        }
        grid.canvas.outline((origin.x, origin.y), (size.x, size.y), GRID, 1.0);
        grid
    }

    fn corner(&self, row: usize, column: usize) -> Vec2 {
        self.origin + Vec2::new(column as f64, row as f64) * CELL
    }

    fn square(&self, row: usize, column: usize) -> [Vec2; 4] {
        [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(down, right)| self.corner(row + down, column + right))
    }

    fn page(self, title: &str, subtitle: &str, legend: &Legend) -> Canvas {
        let legend = legend.draw(self.canvas.width.max(560.0));
        let below = legend.height + 10.0;
        titled(title, subtitle, vec![((0.0, 0.0), legend), ((0.0, below), self.canvas)])
    }
}

/// The labelled tilings' ids are followed by their names.
fn tiling_headings<'a>(tilings: impl Iterator<Item = (Option<u32>, &'a str)>) -> Vec<Heading> {
    let names: FxHashMap<_, _> = catalog::labelled_tilings().into_iter().collect();
    let label = |id: &str| match names.get(id) {
        Some(form) => format!("{id}  {}", typeset(&catalog::thesis_name(form))),
        None => id.into(),
    };
    tilings.map(|(k, id)| Heading { k, label: label(id) }).collect()
}

pub fn matrix(matrix: &Matrix) -> Canvas {
    let solids = &matrix.solids.list.to_vec();
    let tilings = &matrix.tilings.list;
    let headings = tiling_headings(tilings.iter().enumerate().map(|(place, id)| (matrix.k(place), id)));
    let grid = Grid::new(solids, &headings, |solid, tiling| matrix.get(PairPlace { tiling, solid }));
    let legend = legend(|verdict| Some(matrix.pairs().filter(|&(_, own)| own == verdict).count() as u64));
    let subtitle = format!("{} solids × {} tilings", solids.len(), tilings.len());
    grid.page("Where each solid can roll", &subtitle, &legend)
}

/// For a census: solids across, and down the best verdict among the tilings of each k.
pub fn best_by_k(solids: &[String], counts: &[SolidSummaryRow]) -> Canvas {
    let mut best = FxHashMap::<(u32, &str), Verdict>::default();
    for SolidSummaryRow { solid, summary } in counts {
        let known = best.entry((summary.k, solid)).or_insert(Verdict::Incompatible);
        *known = summary.verdict().max(*known);
    }
    let ks: BTreeSet<u32> = counts.iter().map(|row| row.summary.k).collect();
    let ks = Vec::from_iter(ks);
    let rows: Vec<String> = ks.iter().map(|k| format!("k = {k}")).collect();
    let headings: Vec<_> = solids.iter().map(|solid| Heading { k: None, label: solid.clone() }).collect();
    let grid = Grid::new(&rows, &headings, |row, solid| best.get(&(ks[row], &solids[solid])).copied());
    grid.page("The best that each solid does", "over all tilings of each k in the run", &legend(|_| None))
}

/// The new matrix. A changed cell is ringed, and its upper left half keeps the old colour.
pub fn diff_matrix(diff: &Diff) -> Canvas {
    let Diff { old, new, .. } = diff;
    let with_changed_field: FxHashSet<(&str, &str)> =
        diff.field_changes().map(|change| (&*change.solid, &*change.tiling)).collect();
    let mut tilings: Vec<&str> = new.tilings.list.iter().collect();
    let mut subtitle =
        format!("{} of {} pairs changed class or stability", diff.change_count(), diff.compared);
    if tilings.len() > MAX_COLUMNS {
        let mut changed: FxHashSet<&str> = diff.changes().map(|change| change.tiling).collect();
        changed.extend(with_changed_field.iter().map(|&(_, tiling)| tiling));
        tilings.retain(|id| changed.contains(id));
        tilings.truncate(MAX_COLUMNS);
        subtitle += &format!("; {} of the {} tilings with changes are shown", tilings.len(), changed.len());
    }
    // A table that went through a spreadsheet may be in any order, and may lack k.
    let k_of = |id: &str| [new, old].into_iter().find_map(|side| side.k(side.tilings.find(id)?));
    tilings.sort_by_key(|&id| (k_of(id).unwrap_or(u32::MAX), id));
    let mut solids = new.solids.list.to_vec();
    solids.sort_by_cached_key(|id| catalog::solid_order(id));

    let headings = tiling_headings(tilings.iter().map(|&id| (k_of(id), id)));
    let mut grid = Grid::new(&solids, &headings, |row, column| new.find(&solids[row], tilings[column]));
    for (row, solid) in solids.iter().enumerate() {
        for (column, &tiling) in tilings.iter().enumerate() {
            let Some(place) = old.place(solid, tiling) else { continue };
            let was = old.get(place);
            let [a, b, c, d] = grid.square(row, column);
            if was != new.find(solid, tiling) {
                grid.canvas.shapes([[a, b, d]], Some(was.map_or(WHITE, palette::of_verdict)), FAINT, 0.3);
                grid.canvas.outline((a.x - 1.0, a.y - 1.0), (CELL + 2.0, CELL + 2.0), INK, 2.0);
            } else if with_changed_field.contains(&(solid.as_str(), tiling)) {
                grid.canvas.dot((a + c) / 2.0, 3.0, INK, WHITE);
            }
        }
    }
    let legend = legend(|_| None)
        .with(Mark::Ring, "changed: old at upper left")
        .with(Mark::Dot(INK), "changed basis or property");
    grid.page("What changed", &subtitle, &legend)
}
