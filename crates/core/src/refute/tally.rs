//! Shows that every fork is paid for by a dead end in the same rectangle of squares.
//!
//! Take as nodes the components within each rectangle and the states on triangles, and as links the rolls
//! between them. To repeat in two directions, a period needs more links than nodes. That surplus is a
//! sum of scores, one for each component; and no rectangle's components have a positive sum if they
//! reach all the triangles that only they can.

use super::argument::{Account, Ledger, Tally};
use super::case::Case;
use super::darts::Merged;
use super::outset::kind;
use super::rectangles::{self, Rectangle, Tooth};
use std::collections::{BTreeMap, BTreeSet};

/// What a way out is worth, in sixths, by the number of corners at which its tooth is the bridge: the
/// state on a triangle beside m squares has a surplus of at most (m − 1)/m for each of its links.
const SHARES: [i32; 3] = [0, 3, 4];
const NODE: i32 = 6;

/// The most squares of a rectangle whose ledger is told. Such a one is not folded.
const TOLD: usize = 6;

/// The 16 ways to choose one of the two teeth at each corner.
fn bridge_choices([width, height]: [usize; 2]) -> impl Iterator<Item = [Tooth; 4]> {
    let corners = [[0, 0], [width - 1, 0], [width - 1, height - 1], [0, height - 1]];
    (0..16).map(move |bits: usize| {
        std::array::from_fn(|corner| (corners[corner], (corner + 3 * (bits >> corner & 1)) % 4))
    })
}

/// A rectangle with its bridges, and all its components.
fn ledgers(rectangle: &Rectangle) -> impl Iterator<Item = Ledger> + use<> {
    let Rectangle { darts, size, .. } = *rectangle;
    let unscored = |component: Vec<rectangles::SquareState>| {
        let teeth = component.iter().flat_map(|&state @ (place, lower)| {
            let sides = rectangle
                .ways_out(state)
                .filter_map(move |(side, _)| Some((side, darts[darts[lower.dart].round[side]].twin?)));
            sides.map(move |(side, landing)| ((place, side), kind(darts, landing)))
        });
        let squares = component.iter().map(|&(place, lower)| (place, kind(darts, lower.dart)));
        Account { squares: squares.collect(), teeth: teeth.collect(), sixths: 0 }
    };
    let accounts: Vec<Account> = rectangle.components().map(unscored).collect();
    let teeth: Vec<Tooth> = rectangle.teeth().collect();
    bridge_choices(size).map(move |bridges| {
        let share =
            |(tooth, _): &(Tooth, usize)| SHARES[bridges.iter().filter(|bridge| *bridge == tooth).count()];
        let scored = |account: &Account| Account {
            sixths: account.teeth.iter().map(share).sum::<i32>() - NODE,
            ..account.clone()
        };
        Ledger { size, teeth: teeth.clone(), bridges, accounts: accounts.iter().map(scored).collect() }
    })
}

impl Account {
    fn reaches(&self, tooth: Tooth) -> bool {
        self.teeth.iter().any(|reached| reached.0 == tooth)
    }
}

impl Ledger {
    /// The sum of the scores, in sixths.
    pub fn sixths(&self) -> i32 {
        self.accounts.iter().map(|account| account.sixths).sum()
    }

    fn gains(&self) -> Vec<&Account> {
        self.accounts.iter().filter(|account| account.sixths > 0).collect()
    }

    /// More components, so that every tooth but the bridges is reached and the sum is above `floor`.
    fn complete<'a>(&'a self, taken: &[&'a Account], floor: i32) -> Option<Vec<&'a Account>> {
        if taken.iter().map(|account| account.sixths).sum::<i32>() <= floor {
            return None;
        }
        let is_missed = |tooth: &&Tooth| {
            !self.bridges.contains(tooth) && !taken.iter().any(|account| account.reaches(**tooth))
        };
        let Some(&missed) = self.teeth.iter().find(is_missed) else { return Some(taken.to_vec()) };
        let mut helpers = self.accounts.iter().filter(|account| account.reaches(missed));
        helpers.find_map(|helper| self.complete(&[taken, &[helper]].concat(), floor))
    }

    fn has_surplus(&self) -> bool {
        self.complete(&self.gains(), 0).is_some()
    }

    /// With only the components of a best sum, which must not be positive.
    fn best(&self) -> Option<Ledger> {
        let lowest = -NODE * self.teeth.len() as i32;
        let taken = (lowest..0).rev().find_map(|floor| self.complete(&self.gains(), floor))?;
        Some(Ledger { accounts: taken.into_iter().cloned().collect(), ..self.clone() })
    }
}

/// The count, if the rule applies to the case and no rectangle has a surplus.
pub fn without_surplus(case: &Case, darts: &[Merged]) -> Option<Tally> {
    let mut gaining = BTreeSet::new();
    let mut closest = BTreeMap::<[usize; 2], Ledger>::new();
    let holds = rectangles::all(case, darts, |rectangle| {
        let [width, height] = rectangle.size;
        for ledger in ledgers(rectangle).filter(|ledger| !ledger.gains().is_empty()) {
            if ledger.has_surplus() {
                return false;
            }
            gaining.insert([width.max(height), width.min(height)]);
            if width >= height
                && width * height <= TOLD
                && width < rectangles::FOLDED
                && let Some(best) = ledger.best()
                && closest.get(&best.size).is_none_or(|earlier| earlier.sixths() < best.sixths())
            {
                closest.insert(best.size, best);
            }
        }
        true
    });
    holds.then(|| Tally { gaining, closest: closest.into_values().collect() })
}
