//! A shape that the user gives, and the reasons for which it can hold no puzzle.

use super::ground::suits_a_grid;
use crate::die;
use crate::rolling::board::{Board, Objective, SharedFloor};
use crate::rolling::solvers::chessboard::colours;
use pathfinding::prelude::bfs_reach;
use rollatlas_core::error::{Result, ensure};
use rollatlas_core::limits;
use rollatlas_core::patch::Aperiodic;
use rollatlas_core::tiling::Tile;
use std::collections::BTreeSet;
use std::sync::Arc;

/// The fewest tiles of a design.
pub const SMALLEST: usize = 4;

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
        let (drawn_on, asked) = (self.floor.id(), blank.floor.id());
        // Only a built-in patch keeps its name in a board's file.
        let are_files = [&self.floor, &blank.floor]
            .iter()
            .all(|floor| floor.is_patch() && Aperiodic::named(floor.id()).is_none());
        ensure!(drawn_on == asked || are_files, Mistaken: "the outline is drawn on the tiling {drawn_on}, not on {asked}");
        let mut board = Board::on(&blank.solid, self.floor.clone(), blank.labels.clone())?;
        board.objective = blank.objective;
        board.is_grid = self.is_grid && suits_a_grid(blank);
        board.open = self.tiles.iter().map(|&tile| (tile, None)).collect();
        board.blocked = self.blocked.clone();
        Ok(board)
    }

    /// Refuses an outline that can hold no puzzle. `board` is the outline as a board of free tiles.
    pub(super) fn check(&self, board: &Board, objective: Objective, most_free: usize) -> Result<()> {
        let neighbours = board.neighbours_by_number();
        let connected: BTreeSet<usize> = bfs_reach(0, |&tile| neighbours[tile].iter().copied()).collect();
        for (number, &tile) in self.tiles.iter().enumerate() {
            let place = board.place(tile);
            ensure!(
                connected.contains(&number),
                "the outline is not connected: tile {place:?} is cut off from other tiles"
            );
            ensure!(
                board.darts_on(tile).next().is_some(),
                OutOfRange: "no face of {} fits the outline's tile {place:?}; block it",
                board.solid.id()
            );
        }
        if objective.is_maze() {
            return Ok(());
        }
        // Both counts are 0 if the tiles cannot be coloured as a chessboard.
        let colours = colours(&neighbours).unwrap_or_default();
        let [light, dark] = [1, -1].map(|wanted| colours.iter().filter(|&&colour| colour == wanted).count());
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
