//! How hard a puzzle is: how often the player must choose, and how long a wrong choice looks right.

use serde::Serialize;
use std::fmt::{self, Display};

/// No wrong turn counts for more tiles than this, so that a single long one makes no puzzle hard.
pub const HORIZON: usize = 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

/// A share of moves with a real choice, and a mean depth of their wrong turns.
#[derive(Clone, Copy)]
pub struct Standard {
    pub percent: usize,
    pub tenths_deep: usize,
}

impl Difficulty {
    /// The least that earns the level.
    pub(super) fn threshold(self) -> Standard {
        match self {
            Difficulty::Easy => Standard { percent: 0, tenths_deep: 0 },
            Difficulty::Medium => Standard { percent: 15, tenths_deep: 20 },
            Difficulty::Hard => Standard { percent: 25, tenths_deep: 30 },
        }
    }

    /// A shorter solution does not earn the level, whatever its choices.
    pub(super) fn fewest_moves(self) -> usize {
        match self {
            Difficulty::Easy => 0,
            Difficulty::Medium => 6,
            Difficulty::Hard => 12,
        }
    }

    /// Among fewer real choices, one long wrong turn would make the mean depth alone.
    fn fewest_choices(self) -> usize {
        if self == Difficulty::Hard { 5 } else { 0 }
    }

    /// What the designer aims at.
    pub(super) fn aim(self) -> Standard {
        match self {
            Difficulty::Easy => Standard { percent: 11, tenths_deep: 15 },
            Difficulty::Medium => Standard { percent: 21, tenths_deep: 27 },
            Difficulty::Hard => Standard { percent: 40, tenths_deep: 55 },
        }
    }

    /// Free tiles are the main source of choices, so a harder puzzle may have more.
    pub(super) fn usual_free(self, size: usize) -> usize {
        match self {
            Difficulty::Easy => size / 5,
            Difficulty::Medium => size * 3 / 10,
            Difficulty::Hard => size * 2 / 5,
        }
    }
}

impl Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Difficulty::Easy => "easy",
            Difficulty::Medium => "medium",
            Difficulty::Hard => "hard",
        })
    }
}

/// A move of the solution at which the player could go wrong.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Choice {
    /// The moves made before it.
    pub after: usize,
    /// The most new tiles that a wrong turn here reaches before a visible dead end, up to the horizon.
    pub depth: usize,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Rating {
    pub moves: usize,
    pub choices: Vec<Choice>,
    /// The choices that do not count, because a chain of labels shows the right move.
    pub by_eye: Vec<Choice>,
}

impl Rating {
    pub(super) fn total_depth(&self) -> usize {
        self.choices.iter().map(|choice| choice.depth).sum()
    }

    /// Rounded down to tenths, so that it never looks enough for a level that it misses.
    pub fn mean_depth(&self) -> f64 {
        (10 * self.total_depth() / self.choices.len().max(1)) as f64 / 10.0
    }

    fn meets(&self, standard: Standard) -> bool {
        100 * self.choices.len() >= standard.percent * self.moves
            && 10 * self.total_depth() >= standard.tenths_deep * self.choices.len()
    }

    pub fn level(&self) -> Difficulty {
        let is_earned = |level: &Difficulty| {
            self.moves >= level.fewest_moves()
                && self.choices.len() >= level.fewest_choices()
                && self.meets(level.threshold())
        };
        [Difficulty::Hard, Difficulty::Medium].into_iter().find(is_earned).unwrap_or(Difficulty::Easy)
    }
}

impl Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: a real choice at {} of {} moves", self.level(), self.choices.len(), self.moves)?;
        if !self.by_eye.is_empty() {
            write!(f, ", not counting {} that can be made by eye", self.by_eye.len())?;
        }
        if !self.choices.is_empty() {
            write!(f, "; wrong turns stay plausible for {:.1} tiles on average", self.mean_depth())?;
        }
        Ok(())
    }
}
