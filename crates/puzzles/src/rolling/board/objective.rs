//! The tasks that a board can set.

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Objective {
    /// Visit each labelled tile exactly once. Free tiles are optional and may be repeated.
    Path,
    /// Visit each labelled tile exactly once, and return to the start in the same orientation.
    Cycle,
    /// Reach the goal, repeating tiles at will. A label must show on landing.
    Maze,
    /// Reach the goal, repeating tiles at will. A label must show before the roll onto it.
    AbbottMaze,
    /// Visit each open tile exactly once, free ones too.
    Tour,
    /// Visit each open tile exactly once, and then roll onto the first tile, in any orientation that it allows.
    ClosedTour,
}

impl Objective {
    /// Each task by its name in a board's file. A maze has the paper's rule.
    pub(crate) const TASKS: [(&str, Objective); 5] = [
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
