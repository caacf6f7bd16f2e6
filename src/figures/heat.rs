//! Heat maps of verdicts: the whole matrix (Baes, figure 5.1), a census by k, and a diff.

use crate::store::diff::Diff;
use crate::store::{Matrix, Tally};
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

/// A labelled grid. Columns have a group, and a line is drawn where it changes.
struct Grid {
    canvas: Canvas,
    origin: Vec2,
}

impl Grid {
    fn new(
        rows: &[String],
        columns: &[(u32, String)],
        verdict: impl Fn(usize, usize) -> Option<Verdict>,
    ) -> Grid {
        let style = Type::new(9.5);
        let room = |labels: &mut dyn Iterator<Item = &String>| {
            labels.map(|label| style.width(label)).fold(0.0, f64::max).min(300.0) + 8.0
        };
        let origin = Vec2::new(room(&mut rows.iter()), room(&mut columns.iter().map(|column| &column.1)))
            .map(f64::ceil);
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
                verdict(row, column)
                    .into_iter()
                    .for_each(|verdict| cells.entry(verdict).or_default().push(grid.square(row, column)));
            }
        }
        for (verdict, squares) in cells {
            grid.canvas.shapes(squares, Some(palette::of_verdict(verdict)), WHITE, 0.8);
        }
        for (column, (group, label)) in columns.iter().enumerate() {
            let top = grid.corner(0, column);
            grid.canvas.text(
                (top.x + CELL / 2.0, top.y - 5.0),
                label,
                Type { upright: true, ..style.fitted(label, 300.0) },
            );
            if column > 0 && columns[column - 1].0 != *group {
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
fn tiling_columns<'a>(ids: impl Iterator<Item = &'a str>) -> Vec<(u32, String)> {
    let names: FxHashMap<_, _> = catalog::labelled_tilings().into_iter().collect();
    let label = |id: &str| {
        names.get(id).map_or(id.into(), |form| format!("{id}  {}", typeset(&catalog::thesis_name(form))))
    };
    ids.map(|id| (Matrix::k_of(id), label(id))).collect()
}

pub fn matrix(matrix: &Matrix) -> Canvas {
    let (solids, tilings) = (&matrix.solids.list, &matrix.tilings.list);
    let grid = Grid::new(solids, &tiling_columns(tilings.iter().map(String::as_str)), |solid, tiling| {
        matrix.get(solid, tiling)
    });
    let legend = legend(|verdict| Some(matrix.pairs().filter(|pair| pair.2 == verdict).count() as u64));
    grid.page(
        "Where each solid can roll",
        &format!("{} solids × {} tilings", solids.len(), tilings.len()),
        &legend,
    )
}

/// For a census: solids across, and down the best verdict among the tilings of each k.
pub fn best_by_k(solids: &[String], tallies: &[Tally]) -> Canvas {
    let mut best = FxHashMap::<(u32, &str), Verdict>::default();
    for tally in tallies {
        best.entry((tally.k, &tally.solid))
            .and_modify(|known| *known = tally.verdict.max(*known))
            .or_insert(tally.verdict);
    }
    let ks: Vec<u32> = tallies.iter().map(|tally| tally.k).collect::<BTreeSet<_>>().into_iter().collect();
    let rows: Vec<String> = ks.iter().map(|k| format!("k = {k}")).collect();
    let columns: Vec<_> = solids.iter().map(|solid| (0, solid.clone())).collect();
    let grid = Grid::new(&rows, &columns, |k, solid| best.get(&(ks[k], &solids[solid])).copied());
    grid.page("The best that each solid does", "over all tilings of each k in the run", &legend(|_| None))
}

/// The new matrix. A changed cell is ringed, and its upper left half keeps the old colour.
pub fn diff_matrix(diff: &Diff) -> Canvas {
    let [old, new] = diff.matrices();
    let fields: Vec<(&str, &str)> =
        diff.bases.iter().chain(&diff.properties).flatten().map(|c| (&*c.solid, &*c.tiling)).collect();
    let mut tilings: Vec<&str> = new.tilings.list.iter().map(String::as_str).collect();
    let mut subtitle = format!(
        "{} of {} pairs changed class or stability",
        diff.transitions.values().sum::<u64>(),
        diff.compared
    );
    if tilings.len() > MAX_COLUMNS {
        let changed: FxHashSet<&str> =
            diff.changes().map(|change| change.tiling).chain(fields.iter().map(|pair| pair.1)).collect();
        tilings = tilings.into_iter().filter(|id| changed.contains(id)).take(MAX_COLUMNS).collect();
        subtitle += &format!("; {} of the {} tilings with changes are shown", tilings.len(), changed.len());
    }
    // A table that went through a spreadsheet may be in any order.
    tilings.sort_by_key(|id| (Matrix::k_of(id), *id));
    let mut solids = new.solids.list.clone();
    solids.sort_by_cached_key(|id| catalog::solid_order(id));

    let mut grid = Grid::new(&solids, &tiling_columns(tilings.iter().copied()), |row, column| {
        new.find(&solids[row], tilings[column])
    });
    let fields: FxHashSet<_> = fields.into_iter().collect();
    for ((row, solid), (column, &tiling)) in
        solids.iter().enumerate().flat_map(|row| tilings.iter().enumerate().map(move |column| (row, column)))
    {
        let ([a, b, c, d], was) = (grid.square(row, column), old.find(solid, tiling));
        if old.solids.find(solid).and(old.tilings.find(tiling)).is_some() && was != new.find(solid, tiling) {
            grid.canvas.shapes([[a, b, d]], Some(was.map_or(WHITE, palette::of_verdict)), FAINT, 0.3);
            grid.canvas.outline((a.x - 1.0, a.y - 1.0), (CELL + 2.0, CELL + 2.0), INK, 2.0);
        } else if fields.contains(&(solid.as_str(), tiling)) {
            grid.canvas.dot((a + c) / 2.0, 3.0, INK, WHITE);
        }
    }
    let legend = legend(|_| None)
        .with(Mark::Ring, "changed: old at upper left")
        .with(Mark::Dot(INK), "changed basis or property");
    grid.page("What changed", &subtitle, &legend)
}
