//! The two tests that let each tiling through exactly once.

use super::patch::{NONE, Patch, Table};
use std::cmp::Ordering;

impl Patch {
    /// Whether a closed symbol has no proper image, that is, shows all of its tiling's symmetry.
    /// Any image identifies chamber 0 with another, so it is enough to try those foldings.
    pub fn is_minimal(&self) -> bool {
        (1..self.chambers).filter(|&c| self.figure[c] == self.figure[0]).all(|c| !self.folds_onto(c))
    }

    fn folds_onto(&self, chamber: u8) -> bool {
        let mut parent = Table::filled(NONE);
        let root = |parent: &Table, mut c: u8| {
            while parent[c] != NONE {
                c = parent[c];
            }
            c
        };
        // Each entry is a union, and there are fewer unions than chambers.
        let mut pairs = [(0, chamber); 256];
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
        (1..self.chambers)
            .filter(|&c| self.kind[c] == self.kind[0])
            .all(|c| self.compare_with_root(c).is_ge())
    }

    /// Compares breadth-first codes as far as both are defined.
    fn compare_with_root(&self, chamber: u8) -> Ordering {
        let mut number = [Table::filled(NONE), Table::filled(NONE)];
        let mut pairs = [(chamber, 0); 256];
        let mut read = 0;
        let mut count = 1;
        (number[0][chamber], number[1][0]) = (0, 0);
        while read < count {
            let (a, b) = pairs[usize::from(read)];
            read += 1;
            for step in &self.step {
                let a = step[a];
                let b = step[b];
                if a == NONE || b == NONE {
                    return Ordering::Equal;
                }
                let order = (number[0][a], self.kind[a]).cmp(&(number[1][b], self.kind[b]));
                if order.is_ne() {
                    return order;
                }
                if number[0][a] == NONE {
                    (number[0][a], number[1][b], pairs[usize::from(count)]) = (count, count, (a, b));
                    count += 1;
                }
            }
        }
        Ordering::Equal
    }
}
