//! One set of eight blocks, held against every target.

use super::{Attempt, ColouredBlock};
use rollatlas_core::error::{Locate, Result, fault};

pub fn parse_set<'a>(words: impl IntoIterator<Item = &'a str>) -> Result<[ColouredBlock; 8]> {
    let mut set = Vec::new();
    for (number, word) in (1..).zip(words) {
        set.push(word.parse::<ColouredBlock>().at(|| format!("block {number}"))?);
    }
    set.try_into().map_err(|set: Vec<_>| fault!("a set has 8 blocks, not {}", set.len()))
}

pub struct Survey {
    pub set: [ColouredBlock; 8],
    /// One for each of the 30 colourings.
    pub attempts: Vec<Attempt>,
    /// The target that was asked for, lying as it was typed.
    pub chosen: Option<Attempt>,
}

impl Survey {
    pub fn new(set: [ColouredBlock; 8], target: Option<ColouredBlock>) -> Survey {
        let attempt = |target| Attempt::new(&set, target);
        Survey {
            set,
            attempts: ColouredBlock::all().into_iter().map(attempt).collect(),
            chosen: target.map(attempt),
        }
    }

    pub fn solutions(&self) -> impl Iterator<Item = &Attempt> {
        self.attempts.iter().filter(|attempt| attempt.placed.is_some())
    }

    /// The chosen target, or else the first solution, or else the cube that the most blocks fit.
    pub fn foremost(&self) -> &Attempt {
        let shortfall = |attempt: &&Attempt| {
            let misfits = attempt.rows.iter().filter(|&&row| row == 0).count();
            (attempt.placed.is_none(), !attempt.meets_conditions(), misfits)
        };
        let nearest = || self.attempts.iter().min_by_key(shortfall).expect("there are 30 attempts");
        self.chosen.as_ref().unwrap_or_else(nearest)
    }
}
