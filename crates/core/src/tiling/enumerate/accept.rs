//! The two tests that let each tiling through exactly once.

use super::partial::{Chamber, NONE, PartialSymbol, Table};
use std::cmp::Ordering;

impl<const WORDS: usize> PartialSymbol<WORDS> {
    /// Whether a closed symbol has no proper image, that is, shows all of its tiling's symmetry.
    /// Any image identifies chamber 0 with another, so it is enough to try those foldings.
    pub fn is_minimal(&self) -> bool {
        (1..self.chambers).filter(|&c| self.figure[c] == self.figure[0]).all(|c| !self.folds_onto(c))
    }

    fn folds_onto(&self, chamber: Chamber) -> bool {
        let mut parent = Table::filled(NONE);
        let root = |parent: &Table<Chamber, WORDS>, mut c: Chamber| {
            while parent[c] != NONE {
                c = parent[c];
            }
            c
        };
        // Each entry is a union, and there are fewer unions than chambers.
        let mut pairs = Table::<_, WORDS>::filled((0, chamber));
        let mut read = 0;
        let mut count = 1;
        parent[chamber] = 0;
        while read < count {
            let (a, b) = pairs[read];
            read += 1;
            for step in &self.step {
                if self.figure[step[a]] != self.figure[step[b]] {
                    return false;
                }
                let a = root(&parent, step[a]);
                let b = root(&parent, step[b]);
                if a != b {
                    parent[a.max(b)] = a.min(b);
                    pairs[count] = (a, b);
                    count += 1;
                }
            }
        }
        true
    }

    /// False if some chamber like chamber 0 already has a smaller code, however the patch is
    /// completed. For a closed symbol the answer is exact.
    pub fn may_be_canonical(&self) -> bool {
        let mut codes = Codes::default();
        (1..self.chambers)
            .filter(|&c| self.kind[c] == self.kind[0])
            .all(|c| codes.compare(self, c, 0).is_ge())
    }
}

/// Room in which to number a patch breadth first from two chambers at once. Blank between uses.
pub struct Codes<const WORDS: usize> {
    number: [Table<Chamber, WORDS>; 2],
    pairs: Table<(Chamber, Chamber), WORDS>,
    /// The chambers that all comparisons have read.
    pub chambers_read: u64,
}

impl<const WORDS: usize> Default for Codes<WORDS> {
    fn default() -> Self {
        Codes {
            number: [Table::filled(NONE), Table::filled(NONE)],
            pairs: Table::filled((0, 0)),
            chambers_read: 0,
        }
    }
}

impl<const WORDS: usize> Codes<WORDS> {
    /// Compares the codes of two chambers of one kind, as far as both are defined.
    pub fn compare(&mut self, patch: &PartialSymbol<WORDS>, first: Chamber, second: Chamber) -> Ordering {
        let Codes { number, pairs, chambers_read } = self;
        let mut read = 0;
        let mut count = 1;
        (number[0][first], number[1][second], pairs[0]) = (0, 0, (first, second));
        let mut order = Ordering::Equal;
        'walk: while read < count {
            let (a, b) = pairs[read];
            read += 1;
            for step in &patch.step {
                let a = step[a];
                let b = step[b];
                if a == NONE || b == NONE {
                    break 'walk;
                }
                order = (number[0][a], patch.kind[a]).cmp(&(number[1][b], patch.kind[b]));
                if order.is_ne() {
                    break 'walk;
                }
                if number[0][a] == NONE {
                    (number[0][a], number[1][b], pairs[count]) = (count, count, (a, b));
                    count += 1;
                }
            }
        }
        *chambers_read += u64::from(read);
        for numbered in 0..count {
            let (a, b) = pairs[numbered];
            (number[0][a], number[1][b]) = (NONE, NONE);
        }
        order
    }
}
