//! How long a solver may search, and what it knows when it stops.

use crate::rolling::board::BoardRoute;
use std::time::Instant;

/// Enough that reading the clock costs next to nothing, and few enough that a deadline is kept.
const STEPS_PER_CLOCK_READING: usize = 256;

/// When to give up. Steps are the solver's decisions: unlike time, they are the same on every machine.
#[derive(Clone, Copy)]
pub struct Limit {
    pub deadline: Option<Instant>,
    pub steps: u64,
}

impl Limit {
    pub const NONE: Limit = Limit { deadline: None, steps: u64::MAX };

    pub fn is_late(self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Whether the deadline has passed, for a loop whose steps are too short to read the clock at each.
    pub fn is_late_at(self, step: usize) -> bool {
        step.is_multiple_of(STEPS_PER_CLOCK_READING) && self.is_late()
    }
}

#[derive(Default)]
pub struct Answer {
    /// The first solution, replayed.
    pub route: Option<BoardRoute>,
    pub count: u64,
    /// Whether `count` is all of them. If not and it is 0, the answer is "unknown".
    pub complete: bool,
    /// Whether moves that cost nothing make the cheapest solutions endlessly many.
    pub endless: bool,
    /// Whether the limit came before the route was shown to have the best sum.
    pub may_be_worse: bool,
}

impl Answer {
    pub(super) fn new(route: Option<BoardRoute>, count: u64, complete: bool) -> Answer {
        Answer { route, count, complete, ..Answer::default() }
    }

    pub fn solvable(&self) -> Option<bool> {
        (self.count > 0 || self.complete).then_some(self.count > 0)
    }

    pub fn unique(&self) -> Option<bool> {
        (self.count > 1 && !self.may_be_worse || self.complete).then_some(self.count == 1)
    }
}
