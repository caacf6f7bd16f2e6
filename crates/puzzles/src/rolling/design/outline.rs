//! A shape that the user gives, and the reasons for which it can hold no puzzle.

use super::SMALLEST;
use super::ground::empty_board;
use crate::die;
use crate::rolling::{Board, Objective};
use rollatlas_core::error::{Result, ensure};
use rollatlas_core::limits;
use rollatlas_core::roll::Pair;
use rollatlas_core::tiling::Tile;
use std::collections::{BTreeMap, BTreeSet};

pub struct Outline {
    /// The id of the tiling that it is drawn on.
    tiling: String,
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
            tiling: board.tiling.id().to_string(),
            is_grid: board.is_grid,
            tiles: board.open.keys().copied().collect(),
            blocked: board.blocked.clone(),
        })
    }

    pub fn rectangle(rows: u16, columns: u16) -> Result<Outline> {
        check_size(usize::from(rows) * usize::from(columns))?;
        let row = |row: u16| (0..columns).map(move |column| die::tile(row.into(), column.into()));
        Ok(Outline {
            tiling: die::pair().tiling.id().to_string(),
            is_grid: true,
            tiles: (0..rows).flat_map(row).collect(),
            blocked: Vec::new(),
        })
    }

    /// The outline as a board of free tiles.
    pub(super) fn board(&self, pair: Pair) -> Board {
        let mut board = empty_board(pair, self.is_grid);
        board.open = self.tiles.iter().map(|&tile| (tile, None)).collect();
        board.blocked = self.blocked.clone();
        board
    }

    /// The tiles that hang together with the first, coloured in turn as on a chessboard.
    fn colours(&self, pair: Pair) -> BTreeMap<Tile, bool> {
        let mut colours = BTreeMap::new();
        let mut stack: Vec<(Tile, bool)> =
            self.tiles.first().map(|&tile| (tile, false)).into_iter().collect();
        while let Some((tile, colour)) = stack.pop() {
            if self.tiles.contains(&tile) && !colours.contains_key(&tile) {
                colours.insert(tile, colour);
                stack.extend(pair.tiling.neighbours(tile).map(|next| (next, !colour)));
            }
        }
        colours
    }

    pub(super) fn check(&self, pair: Pair, objective: Objective, most_free: usize) -> Result<()> {
        ensure!(
            self.tiling == pair.tiling.id(),
            Mistaken: "the outline is drawn on the tiling {}, not on {}",
            self.tiling,
            pair.tiling.id()
        );
        let board = self.board(pair);
        let colours = self.colours(pair);
        for &tile in &self.tiles {
            let place = board.place(tile);
            ensure!(
                colours.contains_key(&tile),
                "the outline is not connected: tile {place:?} is cut off from other tiles"
            );
            ensure!(
                pair.solid.map.faces().any(|face| pair.fits(face, tile.cell)),
                OutOfRange: "no face of {} fits the outline's tile {place:?}; block it",
                pair.solid.id()
            );
        }
        let alternates = |(&tile, colour): (&Tile, &bool)| {
            pair.tiling.neighbours(tile).all(|next| colours.get(&next) != Some(colour))
        };
        if objective == Objective::Maze || !colours.iter().all(alternates) {
            return Ok(());
        }
        let dark = colours.values().filter(|&&is_dark| is_dark).count();
        let light = colours.len() - dark;
        let missed = dark.abs_diff(light).saturating_sub(usize::from(objective == Objective::Path));
        ensure!(
            missed <= most_free,
            OutOfRange: "parity forbids a {} through the outline: coloured as a chessboard it has {light} and {dark} \
            tiles, so a route that repeats none misses {missed}, and at most {most_free} may be free",
            super::message::name(objective)
        );
        Ok(())
    }
}
