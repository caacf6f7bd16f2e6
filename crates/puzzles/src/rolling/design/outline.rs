//! A shape that the user gives, and the reasons for which it can hold no puzzle.

use super::SMALLEST;
use super::ground::suits_a_grid;
use crate::die;
use crate::rolling::board::{Board, Objective, SharedFloor};
use rollatlas_core::error::{Result, ensure};
use rollatlas_core::limits;
use rollatlas_core::patch::Aperiodic;
use rollatlas_core::tiling::Tile;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub struct Outline {
    /// What it is drawn on.
    floor: SharedFloor,
    is_grid: bool,
    pub(super) tiles: BTreeSet<Tile>,
    blocked: Vec<Tile>,
}

fn check_size(tiles: usize) -> Result<()> {
    let most = limits::DESIGN_TILES;
    ensure!(tiles >= SMALLEST, OutOfRange: "the outline is too small: it has {tiles} of the {SMALLEST} tiles needed");
    ensure!(tiles <= most, TooLarge: "the outline has {tiles} tiles, and the limit is {most}");
    Ok(())
}

impl Outline {
    /// The shape of a board; its labels, start and goal play no part.
    pub fn of(board: &Board) -> Result<Outline> {
        check_size(board.open.len())?;
        Ok(Outline {
            floor: board.floor.clone(),
            is_grid: board.is_grid,
            tiles: board.open.keys().copied().collect(),
            blocked: board.blocked.clone(),
        })
    }

    pub fn rectangle(rows: u16, columns: u16) -> Result<Outline> {
        check_size(usize::from(rows) * usize::from(columns))?;
        let row = |row: u16| (0..columns).map(move |column| die::tile(row.into(), column.into()));
        Ok(Outline {
            floor: Arc::new(die::pair().tiling.clone()),
            is_grid: true,
            tiles: (0..rows).flat_map(row).collect(),
            blocked: Vec::new(),
        })
    }

    /// The outline as a board of free tiles, for the solid and the labels of a blank one. A piece of a
    /// patch has its own numbers, so it brings its floor.
    pub(super) fn board(&self, blank: &Board) -> Result<Board> {
        let (own, asked) = (self.floor.id(), blank.floor.id());
        // Only a built-in patch keeps its name in a board's file.
        let are_files = [&self.floor, &blank.floor]
            .iter()
            .all(|floor| floor.is_patch() && Aperiodic::named(floor.id()).is_none());
        ensure!(own == asked || are_files, Mistaken: "the outline is drawn on the tiling {own}, not on {asked}");
        let mut board = Board::on(&blank.solid, self.floor.clone(), blank.labels.clone())?;
        board.objective = blank.objective;
        board.is_grid = self.is_grid && suits_a_grid(blank);
        board.open = self.tiles.iter().map(|&tile| (tile, None)).collect();
        board.blocked = self.blocked.clone();
        Ok(board)
    }

    /// The tiles that hang together with the first, coloured in turn as on a chessboard.
    fn colours(&self) -> BTreeMap<Tile, bool> {
        let mut colours = BTreeMap::new();
        let mut stack: Vec<(Tile, bool)> =
            self.tiles.first().map(|&tile| (tile, false)).into_iter().collect();
        while let Some((tile, colour)) = stack.pop() {
            if self.tiles.contains(&tile) && !colours.contains_key(&tile) {
                colours.insert(tile, colour);
                stack.extend(self.floor.neighbours(tile).map(|next| (next, !colour)));
            }
        }
        colours
    }

    /// `board` is the outline's own.
    pub(super) fn check(&self, board: &Board, objective: Objective, most_free: usize) -> Result<()> {
        let colours = self.colours();
        for &tile in &self.tiles {
            let place = board.place(tile);
            ensure!(
                colours.contains_key(&tile),
                "the outline is not connected: tile {place:?} is cut off from other tiles"
            );
            ensure!(
                board.darts_on(tile).next().is_some(),
                OutOfRange: "no face of {} fits the outline's tile {place:?}; block it",
                board.solid.id()
            );
        }
        let alternates = |(&tile, colour): (&Tile, &bool)| {
            self.floor.neighbours(tile).all(|next| colours.get(&next) != Some(colour))
        };
        if objective.is_maze() || !colours.iter().all(alternates) {
            return Ok(());
        }
        let dark = colours.values().filter(|&&is_dark| is_dark).count();
        let light = colours.len() - dark;
        let missed = dark.abs_diff(light).saturating_sub(usize::from(!objective.is_closed()));
        ensure!(
            missed == 0 || objective != Objective::Tour,
            OutOfRange: "parity forbids a tour of the outline: coloured as a chessboard it has {light} and {dark} tiles"
        );
        ensure!(
            missed <= most_free,
            OutOfRange: "parity forbids a {} through the outline: coloured as a chessboard it has {light} and {dark} \
            tiles, so a route that repeats none misses {missed}, and at most {most_free} may be free",
            objective.task()
        );
        Ok(())
    }
}
