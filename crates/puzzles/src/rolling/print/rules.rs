//! A board's rules in a player's words. They say what [`Board::replay`] checks.

use crate::die;
use crate::rolling::board::{Board, Labels, Objective, Sum};
use rollatlas_core::describe::listed;
use rollatlas_core::roll::Position;
use rollatlas_core::tiling::Tile;

impl Board {
    /// The whole rules, as plain sentences. They take it that the picture marks the start and the
    /// goal, and has north at the top.
    pub fn rules(&self, objective: Objective) -> Vec<String> {
        let mut rules = vec![self.rolling_rule(), self.start_rule(objective), self.task(objective)];
        if self.has_left_handed_die() {
            rules.push(
                "The die is left-handed: 1, 2 and 3 run clockwise round their corner, unlike on most dice."
                    .into(),
            );
        }
        rules.extend(self.label_rule(objective));
        rules.extend(self.free_rule(objective));
        rules.extend(self.conditions.end.map(|face| format!("End with {}.", self.showing([face]))));
        rules.extend(self.never_rule());
        rules.extend(self.score_rule(objective));
        rules
    }

    fn piece(&self) -> &'static str {
        if matches!(self.labels, Labels::Pips(_)) { "die" } else { "solid" }
    }

    /// Where the face is that a label names.
    pub(super) fn label_place(&self) -> &'static str {
        if matches!(self.labels, Labels::Down) { "down" } else { "on top" }
    }

    /// As in "1 or 6 on top".
    fn showing(&self, faces: impl IntoIterator<Item = u32>) -> String {
        let faces = listed(faces.into_iter().map(|face| face.to_string()), "or");
        match self.labels {
            Labels::Pips(_) => format!("{faces} on top"),
            Labels::Top(_) => format!("face {faces} on top"),
            Labels::Down => format!("face {faces} down"),
        }
    }

    fn marked(&self, name: &str, tile: Tile) -> String {
        if !self.is_grid {
            return format!("the {name} tile");
        }
        let (row, column) = die::row_and_column(tile);
        format!("the {name} tile (row {row}, column {column}, counted from 0 at the top left)")
    }

    fn rolling_rule(&self) -> String {
        let solid = &self.solid.map;
        let mut shapes = solid.faces().map(|face| solid.sides(face));
        let first = shapes.next();
        let is_one_shape = shapes.all(|sides| Some(sides) == first)
            && self.open.keys().all(|tile| Some(self.floor.sides(*tile)) == first);
        let fit = if !self.is_regular() {
            " The face that is down must always cover its tile exactly, corner on corner."
        } else if is_one_shape {
            ""
        } else {
            " The face that lands must have the shape of the tile."
        };
        format!(
            "A move tips the {} over an edge onto the next tile; never slide or spin it.{fit} \
             It may not leave the board or enter a blocked tile or a hole.",
            self.piece()
        )
    }

    fn start_rule(&self, objective: Objective) -> String {
        let place = self.start.map_or("any tile".into(), |tile| self.marked("start", tile));
        let mut pose: Vec<String> = self.start_face().map(|face| self.showing([face])).into_iter().collect();
        let north = self.at_start(|dart| self.pips(dart).map(|pips| pips.north)).flatten();
        if let Some(north) = north.filter(|_| self.is_grid) {
            pose.push(format!("{north} facing north (the top of the board)"));
        } else if let Some(side) = self.at_start(|dart| self.solid.map.side(dart)) {
            pose.push(self.edge_pose(side));
        } else if let Some(north) = north {
            pose.push(format!("{north} facing side {} of the tile", die::NORTH));
        }
        if !pose.is_empty() {
            return format!("Start on {place} with {}.", listed(pose, "and"));
        }
        let is_bound =
            objective != Objective::AbbottMaze || !self.conditions.never.is_empty() || !self.is_regular();
        format!("Start on {place}, turned in any way{}.", if is_bound { " that the rules allow" } else { "" })
    }

    /// How the solid is turned at the start. Where it can, it names the face that a first move
    /// would bring down, which a player can see.
    fn edge_pose(&self, side: usize) -> String {
        let by_sides = format!("side {side} of the bottom face on side 0 of the tile");
        let Some(Position { tile, dart }) = self.fixed_start() else { return by_sides };
        let corners = self.floor.tile_polygon(tile);
        let towards = corners[0].lerp(&corners[1], 0.5) - self.floor.tile_centre(tile);
        // Ties between two hours must not be left to rounding.
        let towards = towards.map(|coordinate| (coordinate * 1e9).round() + 0.0);
        let hour = (towards.x.atan2(towards.y).to_degrees() / 30.0).round() as i32;
        let face = self.number_on(self.solid.map.across(dart));
        format!(
            "face {face} rising from the tile's edge at {} o'clock (12 is the top of the board)",
            (hour + 11).rem_euclid(12) + 1
        )
    }

    fn task(&self, objective: Objective) -> String {
        let goal = self.goal.map(|tile| self.marked("goal", tile));
        let ending = goal.as_deref().unwrap_or("any tile");
        match (objective, &goal) {
            (Objective::Path, _) => {
                format!("Stand on every numbered tile exactly once, and end on {ending}.")
            }
            (Objective::Cycle, _) => format!(
                "Stand on every numbered tile exactly once, and end where you began, with the {} turned \
                 just as it was. That return is no second visit.",
                self.piece()
            ),
            (Objective::Tour, _) => format!("Stand on every tile exactly once, and end on {ending}."),
            (Objective::ClosedTour, _) => format!(
                "Stand on every tile exactly once, and then roll back onto the first. The {} need not be \
                 turned as it was.",
                self.piece()
            ),
            (Objective::Maze | Objective::AbbottMaze, Some(goal)) if self.goal != self.start => {
                format!("Reach {goal}. Tiles may be visited any number of times.")
            }
            (Objective::Maze | Objective::AbbottMaze, _) => {
                "Leave the start tile and come back to it. Tiles may be visited any number of times.".into()
            }
        }
    }

    fn label_rule(&self, objective: Objective) -> Option<String> {
        self.open.values().flatten().next()?;
        let piece = self.piece();
        let face = match self.labels {
            Labels::Pips(_) | Labels::Top(_) => "on top",
            Labels::Down => "on the hidden face that is down",
        };
        Some(if objective == Objective::AbbottMaze {
            format!(
                "The {piece} may roll onto a numbered tile only if that number is {face} before the move. \
                 After the move, and at the start, it need not be."
            )
        } else {
            format!(
                "Whenever the {piece} stands on a numbered tile, even at the start, that number must be {face}."
            )
        })
    }

    fn free_rule(&self, objective: Objective) -> Option<String> {
        self.open.values().find(|label| label.is_none())?;
        let visits = match objective {
            Objective::Path | Objective::Cycle => ", and may be crossed any number of times, or left out",
            Objective::Tour | Objective::ClosedTour => ", but must be visited like the others",
            Objective::Maze | Objective::AbbottMaze => "",
        };
        Some(format!("A tile without a number is free: it asks for no particular face{visits}."))
    }

    fn never_rule(&self) -> Option<String> {
        let never = &self.conditions.never;
        never.first()?;
        let asked = [(self.start_face(), "the start"), (self.conditions.end, "the very end")];
        let exceptions: Vec<String> = asked
            .into_iter()
            .filter(|(face, _)| face.is_some_and(|face| never.contains(&face)))
            .map(|(_, moment)| format!("at {moment}"))
            .collect();
        let rule =
            format!("The {} may never stand with {}", self.piece(), self.showing(never.iter().copied()));
        Some(if exceptions.is_empty() {
            format!("{rule}, not even at the start or the end.")
        } else {
            format!("{rule}, except as asked for {}.", listed(exceptions, "and"))
        })
    }

    fn score_rule(&self, objective: Objective) -> Option<String> {
        let Some(Sum { values, is_greatest, counts_start }) = &self.conditions.sum else {
            return objective.is_maze().then(|| "Use as few moves as you can.".into());
        };
        let face = self.label_place();
        let verb = if *is_greatest { "scores" } else { "costs" };
        let price = if values.iter().all(|(face, value)| face == value) {
            format!("the number that is {face} after it")
        } else {
            let prices = values.iter().map(|(face, value)| format!("{face} {verb} {value}"));
            format!("the value of the face that is {face} after it: {}", listed(prices, "and"))
        };
        let start = if *counts_start {
            format!("The face that is {face} at the start counts too")
        } else {
            format!("The start {verb} nothing")
        };
        let aim = match (is_greatest, objective.is_maze()) {
            (false, _) => "Make the total as small as you can",
            (true, false) => "Make the total as large as you can",
            (true, true) => "Use as few moves as you can, and with so few make the total as large as you can",
        };
        Some(format!("Each move {verb} {price}. {start}. {aim}."))
    }
}
