//! A board: a solid, the tiles of a floor with their labels, and a task. `replay` states its rules.

mod conditions;
mod holes;
mod labels;
mod objective;
mod replay;

pub use conditions::{Conditions, Sum};
pub use holes::holes;
pub use labels::Labels;
pub use objective::Objective;

use crate::die::{self, Die, NORTH, Pips};
use rollatlas_core::error::{Result, ensure};
use rollatlas_core::explore::PatchSurvey;
use rollatlas_core::floor::{Floor, FloorKind};
use rollatlas_core::limits;
use rollatlas_core::map::{Dart, Face};
use rollatlas_core::roll::{Fit, Pair, Position, Rolling, Rule, Start};
use rollatlas_core::solid::Solid;
use rollatlas_core::tiling::{Cell, Tile, Tiling};
use std::collections::BTreeMap;
use std::sync::Arc;

pub type SharedFloor = Arc<dyn Floor>;

/// How the solid lies on every board of this tiling: by shape, at the size that has the pair's verdict.
/// The board's tiles play no part, so that editing them never changes the solid.
pub fn fit_of(solid: &Solid, tiling: &Tiling) -> Result<Fit> {
    if solid.is_regular() && tiling.is_regular() {
        // There is one size, so a pair that is too large to search still has boards.
        return Ok(Fit::REGULAR.clone());
    }
    Ok(Rolling::new(solid, tiling)?.pair().fit.clone())
}

#[derive(Clone)]
pub struct Board {
    pub solid: Solid,
    pub floor: SharedFloor,
    pub(crate) fit: Fit,
    pub labels: Labels,
    /// The open tiles, each with its label or free. All others are blocked.
    pub open: BTreeMap<Tile, Option<u32>>,
    /// Blocked tiles that the file lists; they only matter to the picture.
    pub blocked: Vec<Tile>,
    /// Whether tiles go by row and column, and moves by compass letters.
    pub is_grid: bool,
    pub start: Option<Tile>,
    /// The darts that may lie on the start's side 0; `None` allows all.
    pub orientations: Option<Vec<Dart>>,
    pub goal: Option<Tile>,
    pub conditions: Conditions,
    /// The task and rule that the board's file states.
    pub objective: Option<Objective>,
}

#[derive(Debug, Clone)]
pub struct BoardRoute {
    pub start: Position,
    pub sides: Vec<usize>,
}

impl Board {
    /// A board without tiles, on a tiling.
    pub fn new(Pair { solid, tiling, fit }: Pair, labels: Labels, is_grid: bool) -> Board {
        Board { is_grid, ..Board::with_fit(solid, Arc::new(tiling.clone()), fit.clone(), labels) }
    }

    /// A board without tiles on any floor, which decides the solid's size.
    pub fn on(solid: &Solid, floor: SharedFloor, labels: Labels) -> Result<Board> {
        let fit = match floor.kind() {
            FloorKind::Periodic(tiling) => fit_of(solid, tiling)?,
            // On a patch the solid has the size at which it reaches most.
            FloorKind::Patch(patch) => match Fit::all(solid, patch, Rule::Shape)? {
                mut fits if fits.len() == 1 => fits.remove(0),
                fits => PatchSurvey::best(solid, patch, fits)?.fit,
            },
        };
        Ok(Board::with_fit(solid, floor, fit, labels))
    }

    fn with_fit(solid: &Solid, floor: SharedFloor, fit: Fit, labels: Labels) -> Board {
        Board {
            solid: solid.clone(),
            floor,
            fit,
            labels,
            open: BTreeMap::new(),
            blocked: Vec::new(),
            is_grid: false,
            start: None,
            orientations: None,
            goal: None,
            conditions: Conditions::default(),
            objective: None,
        }
    }

    pub(crate) fn check_size(tiles: usize) -> Result<()> {
        ensure!(
            tiles <= limits::BOARD_TILES,
            TooLarge: "the board has more tiles than the limit of {}",
            limits::BOARD_TILES
        );
        Ok(())
    }

    /// Whether the solid can stand on the cell with this dart on its side 0.
    pub fn lies(&self, dart: Dart, cell: Cell) -> bool {
        self.fit.of_dart(&self.solid, dart) == self.fit.of_side(&*self.floor, self.floor.map().dart(cell, 0))
    }

    /// Rolls over one side of the tile, if the floor goes on and the next face fits. Labels play no part.
    #[inline]
    pub fn roll(&self, from: Position, side: usize) -> Option<Position> {
        let tile = self.floor.across(from.tile, side)?;
        let edge = self.floor.map().dart(from.tile.cell, side);
        Some(Position { tile, dart: self.fit.roll(&self.solid, &*self.floor, from.dart, edge)? })
    }

    /// Every such roll: the side crossed and the position reached.
    #[inline]
    pub fn rolls(&self, from: Position) -> impl Iterator<Item = (usize, Position)> {
        (0..self.floor.sides(from.tile)).filter_map(move |side| Some((side, self.roll(from, side)?)))
    }

    /// The position's state, as users name it.
    pub fn start_of(&self, Position { tile, dart }: Position) -> Start {
        Start { cell: tile.cell, face: self.solid.map.face(dart), side: self.solid.map.side(dart) as u32 }
    }

    /// Whether all faces and tiles are regular polygons, so that a face that fits does so in every turn.
    pub(crate) fn is_regular(&self) -> bool {
        self.solid.is_regular() && self.floor.are_regular()
    }

    /// The solid's longest edge, where the tiling's longest side is 1. One that fits no tile keeps its own size.
    pub(crate) fn solid_size(&self) -> f64 {
        self.fit.size().unwrap_or(1.0)
    }

    /// The label that the solid shows in this orientation.
    pub fn shown(&self, dart: Dart) -> u32 {
        match &self.labels {
            Labels::Pips(die) => die.top[dart.index()].into(),
            Labels::Down => self.solid.map.face(dart).0,
            Labels::Top(top) => top[self.solid.map.face(dart).index()].0,
        }
    }

    /// The number that the solid bears on a face.
    pub(crate) fn number_on(&self, face: Face) -> u32 {
        match self.labels {
            Labels::Pips(_) => 7 - self.shown(self.solid.map.dart(face, 0)),
            Labels::Down | Labels::Top(_) => face.0,
        }
    }

    /// The one way in which the solid may start, if there is just one.
    pub(crate) fn fixed_start(&self) -> Option<Position> {
        match (self.start, self.orientations.as_deref()) {
            (Some(tile), Some(&[dart])) => Some(Position { tile, dart }),
            _ => None,
        }
    }

    pub(crate) fn has_left_handed_die(&self) -> bool {
        matches!(&self.labels, Labels::Pips(die) if die.beside != Die::new(false).beside)
    }

    /// `None` unless the labels are a die's pips.
    pub fn pips(&self, dart: Dart) -> Option<Pips> {
        let Labels::Pips(die) = &self.labels else { return None };
        Some(Pips { top: die.top[dart.index()], north: die.beside[dart.index()][NORTH] })
    }

    /// For each open tile its open neighbours, where the open tiles are numbered in their order.
    pub(crate) fn neighbours_by_number(&self) -> Vec<Vec<usize>> {
        let tiles: Vec<Tile> = self.open.keys().copied().collect();
        let numbers =
            |&tile| self.floor.neighbours(tile).filter_map(|next| tiles.binary_search(&next).ok()).collect();
        tiles.iter().map(numbers).collect()
    }

    /// The darts that can lie on the tile's side 0.
    pub(crate) fn darts_on(&self, tile: Tile) -> impl Iterator<Item = Dart> {
        self.solid.map.darts().filter(move |&dart| self.lies(dart, tile.cell))
    }

    /// `[row, column]` on a grid, `[tile]` on a patch, and else `[cell, x, y]`.
    pub fn place(&self, tile: Tile) -> Vec<i32> {
        if self.is_grid {
            let (row, column) = die::row_and_column(tile);
            vec![row, column]
        } else if self.floor.is_patch() {
            vec![tile.cell.0 as i32]
        } else {
            vec![tile.cell.0 as i32, tile.shift.0, tile.shift.1]
        }
    }
}
