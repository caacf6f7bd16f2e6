//! A board, and the rules, stated once as the replay of a route.

use super::Conditions;
use crate::die::{self, Die, NORTH, Pips};
use crate::rolling::SharedFloor;
use crate::rolling::fit_of;
use rollatlas_core::error::{Result, ensure, fault};
use rollatlas_core::explore::PatchSurvey;
use rollatlas_core::floor::FloorKind;
use rollatlas_core::limits;
use rollatlas_core::map::{Dart, Face};
use rollatlas_core::roll::{Fit, Pair, Position, Rule, Start};
use rollatlas_core::shapes::Polygons;
use rollatlas_core::solid::{Solid, area_vector};
use rollatlas_core::tiling::{Cell, Tile};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Objective {
    /// Visit each labelled tile exactly once. Free tiles are optional and may be repeated.
    Path,
    /// The same, and return to the start in the same orientation.
    Cycle,
    /// Reach the goal, repeating tiles at will. A label must show on landing.
    Maze,
    /// The same, but a label must show before the roll onto it.
    AbbottMaze,
    /// Visit each open tile exactly once, free ones too.
    Tour,
    /// The same, and then roll onto the first tile, in any orientation that it allows.
    ClosedTour,
}

impl Objective {
    /// Each task by its name in a board's file. A maze has the paper's rule.
    pub(super) const TASKS: [(&str, Objective); 5] = [
        ("path", Objective::Path),
        ("cycle", Objective::Cycle),
        ("maze", Objective::Maze),
        ("tour", Objective::Tour),
        ("closed-tour", Objective::ClosedTour),
    ];

    /// The name of the task, whatever a maze's rule.
    pub fn task(self) -> &'static str {
        Objective::TASKS.iter().find(|task| task.1 == self).map_or("maze", |task| task.0)
    }

    pub fn is_maze(self) -> bool {
        matches!(self, Objective::Maze | Objective::AbbottMaze)
    }

    pub fn is_tour(self) -> bool {
        matches!(self, Objective::Tour | Objective::ClosedTour)
    }

    /// Whether a route ends on its first tile, whatever the board's goal.
    pub fn is_closed(self) -> bool {
        matches!(self, Objective::Cycle | Objective::ClosedTour)
    }
}

/// What a label is compared with.
#[derive(Clone)]
pub enum Labels {
    /// The pips on top of a die.
    Pips(Box<Die>),
    /// The number of the face that is down.
    Down,
    /// The number of the face on top, for each face that is down.
    Top(Vec<Face>),
}

impl Labels {
    /// Pips for the cube, and else the face that is down.
    pub fn usual(solid: &Solid, left_handed: bool) -> Labels {
        if solid.id() == die::pair().solid.id() {
            Labels::Pips(Box::new(Die::new(left_handed)))
        } else {
            Labels::Down
        }
    }

    /// Those that name the face on top: for the cube, its pips.
    pub fn on_top(solid: &Solid, left_handed: bool) -> Result<Labels> {
        match Labels::usual(solid, left_handed) {
            Labels::Down => Labels::top(solid),
            pips => Ok(pips),
        }
    }

    pub(super) fn top(solid: &Solid) -> Result<Labels> {
        let normals: Vec<_> =
            solid.map.faces().map(|face| area_vector(&solid.corners(face)).normalize()).collect();
        let slack = (4.0 * solid.tolerance().share()).max(1e-6);
        let opposite = |face: Face| {
            solid.map.faces().find(|other| (normals[face.index()] + normals[other.index()]).norm() < slack)
        };
        let tops = solid.map.faces().map(|face| {
            opposite(face)
                .ok_or_else(|| fault!(OutOfRange: "{} has no top when face {} is down", solid.id(), face.0))
        });
        tops.collect::<Result<_>>().map(Labels::Top)
    }
}

#[derive(Clone)]
pub struct Board {
    pub solid: Solid,
    pub floor: SharedFloor,
    pub(super) fit: Fit,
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

    pub(super) fn check_size(tiles: usize) -> Result<()> {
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
    pub(super) fn is_regular(&self) -> bool {
        self.solid.is_regular() && self.floor.are_regular()
    }

    /// The solid's longest edge, where the tiling's longest side is 1. One that fits no tile keeps its own size.
    pub(super) fn solid_size(&self) -> f64 {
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
    pub(super) fn number_on(&self, face: Face) -> u32 {
        match self.labels {
            Labels::Pips(_) => 7 - self.shown(self.solid.map.dart(face, 0)),
            Labels::Down | Labels::Top(_) => face.0,
        }
    }

    /// The one way in which the solid may start, if there is just one.
    pub(super) fn fixed_start(&self) -> Option<Position> {
        match (self.start, self.orientations.as_deref()) {
            (Some(tile), Some(&[dart])) => Some(Position { tile, dart }),
            _ => None,
        }
    }

    pub(super) fn has_left_handed_die(&self) -> bool {
        matches!(&self.labels, Labels::Pips(die) if die.beside != Die::new(false).beside)
    }

    /// `None` unless the labels are a die's pips.
    pub fn pips(&self, dart: Dart) -> Option<Pips> {
        let Labels::Pips(die) = &self.labels else { return None };
        Some(Pips { top: die.top[dart.index()], north: die.beside[dart.index()][NORTH] })
    }

    /// The darts that can lie on the tile's side 0.
    pub(super) fn darts_on(&self, tile: Tile) -> impl Iterator<Item = Dart> {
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

    /// Whether a route has nothing to visit and nothing to reach.
    pub fn asks_nothing(&self, objective: Objective) -> bool {
        let has_no_end = self.goal.is_none() && self.conditions.end.is_none();
        self.open.values().all(Option::is_none)
            && (objective == Objective::Cycle || objective == Objective::Path && has_no_end)
    }

    pub fn may_start(&self, at: Position) -> bool {
        self.start.is_none_or(|start| start == at.tile)
            && self.orientations.as_ref().is_none_or(|darts| darts.contains(&at.dart))
            && (!self.is_forbidden(at.dart) || self.start_face().is_some())
    }

    /// Whether a route may end so. That a closed one is back at its start is not checked here.
    pub fn may_end(&self, at: Position, objective: Objective) -> bool {
        let goal = match objective {
            Objective::Path | Objective::Tour => self.goal,
            Objective::Maze | Objective::AbbottMaze => self.goal.or(self.start),
            Objective::Cycle | Objective::ClosedTour => None,
        };
        goal.is_none_or(|goal| goal == at.tile)
            && match self.conditions.end {
                Some(face) => face == self.shown(at.dart),
                None => !self.is_forbidden(at.dart),
            }
    }

    /// The route's sum, if one is asked for.
    pub fn cost(&self, route: &BoardRoute) -> Option<u64> {
        let sum = self.conditions.sum.as_ref()?;
        let counted = self.positions(route).into_iter().skip(usize::from(!sum.counts_start));
        Some(counted.map(|at| u64::from(sum.values[&self.shown(at.dart)])).sum())
    }

    /// The start and the position after each move, as far as the moves are valid rolls.
    pub fn positions(&self, route: &BoardRoute) -> Vec<Position> {
        let mut sides = route.sides.iter();
        std::iter::successors(Some(route.start), |&here| self.roll(here, *sides.next()?)).collect()
    }

    /// Checks a route against the rules, by the core's rolling step and nothing of the solvers'.
    pub fn replay(&self, route: &BoardRoute, objective: Objective) -> Result<()> {
        let positions = self.positions(route);
        ensure!(positions.len() == route.sides.len() + 1, "move {} is not a valid roll", positions.len());
        ensure!(self.lies(route.start.dart, route.start.tile.cell), "its first face does not fit");
        ensure!(self.may_start(route.start), "it does not begin at the start");
        let last = positions[route.sides.len()];
        // Whether a tile must be visited exactly once.
        let is_due = |label: &Option<u32>| objective.is_tour() || label.is_some() && !objective.is_maze();
        let mut visited = BTreeSet::new();
        for (moves, here) in positions.iter().enumerate() {
            let place = self.place(here.tile);
            let label = self
                .open
                .get(&here.tile)
                .ok_or_else(|| fault!("after {moves} moves {place:?} is blocked"))?;
            let judged = if objective == Objective::AbbottMaze { moves.checked_sub(1) } else { Some(moves) };
            let fits =
                label.zip(judged).is_none_or(|(label, judged)| label == self.shown(positions[judged].dart));
            ensure!(fits, "after {moves} moves the label of {place:?} does not match");
            let is_between = moves > 0 && moves < route.sides.len();
            ensure!(
                !is_between || !self.is_forbidden(here.dart),
                "after {moves} moves a forbidden face shows"
            );
            let counts = is_due(label) && (moves > 0 || !objective.is_closed());
            ensure!(!counts || visited.insert(here.tile), "after {moves} moves {place:?} is visited again");
        }
        let all_visited = visited.len() == self.open.values().filter(|label| is_due(label)).count();
        let has_moved = !route.sides.is_empty();
        let has_arrived = match objective {
            Objective::Path | Objective::Tour => true,
            Objective::Cycle => has_moved && last == route.start,
            Objective::ClosedTour => has_moved && last.tile == route.start.tile,
            Objective::Maze | Objective::AbbottMaze => {
                has_moved && last.tile == self.goal.unwrap_or(route.start.tile)
            }
        };
        ensure!(
            all_visited && has_arrived && self.may_end(last, objective),
            "it ends before the goal is met"
        );
        Ok(())
    }
}
