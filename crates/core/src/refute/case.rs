//! A case: the stars that the tiling may still have, and the headings that the component may.

use super::bits::Bits;
use super::darts::{Heading, Merged};
use super::stars::{self, Corner, DIRECTIONS, STARS};
use std::collections::BTreeSet;

#[derive(Clone)]
pub struct Case {
    pub stars: Bits,
    pub headings: BTreeSet<Heading>,
}

impl Case {
    pub fn everything(darts: &[Merged]) -> Case {
        let of = |dart| (0..DIRECTIONS).map(move |direction| Heading { dart, direction });
        Case { stars: (0..STARS.len()).collect(), headings: (0..darts.len()).flat_map(of).collect() }
    }

    /// The rotations that keep the case, the identity first.
    pub fn symmetries(&self) -> Vec<usize> {
        let keeps = |&by: &usize| {
            self.headings.iter().all(|heading| self.headings.contains(&heading.turned(by)))
                && self.stars.iter().all(|star| self.stars.contains(stars::turned(star, by)))
        };
        (0..DIRECTIONS).filter(keeps).collect()
    }

    /// The heading after a roll, if the stars have such an edge at both of its ends.
    fn crossed(&self, darts: &[Merged], from: Heading) -> Option<Heading> {
        let to = from.rolled(darts)?;
        let has = |first: Heading, other: Heading| {
            !(self.stars & first.corner(darts).stars_after(darts[other.dart].size)).is_empty()
        };
        (has(from, to) && has(to, from)).then_some(to)
    }

    fn piece(&self, darts: &[Merged], start: Heading) -> BTreeSet<Heading> {
        let linked = |&heading: &Heading| [heading.state(darts).nth(1), self.crossed(darts, heading)];
        pathfinding::prelude::bfs_reach(start, |heading| linked(heading).into_iter().flatten()).collect()
    }

    /// The cases that are left to refute: one for each piece up to symmetry, if it has a mixed star.
    pub fn split(&self, darts: &[Merged]) -> Vec<Case> {
        self.split_noting(darts, &mut |_, _| {})
    }

    /// Splits the case as [`Case::split`] does. `note` is shown each star that a piece loses, with the corners that the piece has.
    pub fn split_noting(
        &self,
        darts: &[Merged],
        note: &mut dyn FnMut(usize, &BTreeSet<Corner>),
    ) -> Vec<Case> {
        let symmetries = self.symmetries();
        let mut covered = BTreeSet::new();
        let mut cases = Vec::new();
        for &start in &self.headings {
            if covered.contains(&start) {
                continue;
            }
            let headings = self.piece(darts, start);
            for &by in &symmetries {
                covered.extend(headings.iter().map(|heading| heading.turned(by)));
            }
            let corners: BTreeSet<_> = headings.iter().map(|heading| heading.corner(darts)).collect();
            let is_reached = |&star: &usize| STARS[star].0.iter().all(|corner| corners.contains(corner));
            let case = Case { stars: self.stars.iter().filter(is_reached).collect(), headings };
            for star in self.stars.iter().filter(|&star| !case.stars.contains(star)) {
                note(star, &corners);
            }
            if case.mixed_stars().next().is_none() {
                continue;
            }
            if case.stars == self.stars {
                cases.push(case);
            } else {
                cases.extend(case.split_noting(darts, note));
            }
        }
        cases
    }

    pub fn mixed_stars(&self) -> impl Iterator<Item = usize> + use<> {
        self.stars.iter().filter(|&star| STARS[star].is_mixed())
    }

    /// For each heading's index, whether an endless walk without backtracking can start across it.
    pub fn live(&self, darts: &[Merged]) -> Vec<bool> {
        let mut live = vec![false; darts.len() * DIRECTIONS];
        let mut rolls: Vec<(Heading, Heading)> =
            self.headings.iter().filter_map(|&from| Some((from, self.crossed(darts, from)?))).collect();
        loop {
            live.fill(false);
            for (from, _) in &rolls {
                live[from.index()] = true;
            }
            let before = rolls.len();
            rolls.retain(|(_, to)| to.state(darts).skip(1).any(|onward| live[onward.index()]));
            if rolls.len() == before {
                return live;
            }
        }
    }

    /// One star of each orbit under the symmetries.
    pub fn distinct_stars(&self) -> Vec<usize> {
        let symmetries = self.symmetries();
        self.stars
            .iter()
            .filter(|&star| symmetries.iter().all(|&by| stars::turned(star, by) >= star))
            .collect()
    }

    /// One heading of each state with three live sides, up to symmetry.
    pub fn forks(&self, darts: &[Merged]) -> Vec<Heading> {
        let live = self.live(darts);
        let symmetries = self.symmetries();
        let is_fork = |lying: &Heading| lying.state(darts).filter(|side| live[side.index()]).count() >= 3;
        let is_least = |lying: &Heading| {
            lying.state(darts).all(|side| symmetries.iter().all(|&by| side.turned(by) >= *lying))
        };
        self.headings.iter().copied().filter(is_fork).filter(is_least).collect()
    }

    /// The case without a star and its images.
    pub fn without(&self, star: usize) -> Case {
        let mut case = self.clone();
        for by in self.symmetries() {
            case.stars.remove(stars::turned(star, by));
        }
        case
    }
}
