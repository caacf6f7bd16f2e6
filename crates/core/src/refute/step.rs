//! Finds the next step of a refutation: every seed is tried with few patches before any is tried with more.

use super::case::Case;
use super::darts::Heading;
use super::flood::{Rules, State};
use super::patch::Paving;
use super::proof::{Fork, NamedStar, Namer, Node, Step};
use super::rectangles;
use super::stars::STARS;
use super::tally;
use super::tree::{Closer, Failure, Taste};
use crate::stop::Stop;

/// A seed that stays alive under one taste may still close under another.
const TASTES: [Taste; 3] =
    [Taste { distance: 2, exits: 2 }, Taste { distance: 4, exits: 2 }, Taste { distance: 1, exits: 3 }];

/// The patches that one attempt may search, round after round.
fn allowances() -> impl Iterator<Item = u64> {
    std::iter::successors(Some(16u64), |allowance| allowance.checked_mul(4))
}

/// What a tree grows from.
#[derive(Clone, Copy)]
enum Seed {
    Star(usize),
    /// A star of the type 3³.4², on a cylinder.
    Rows(usize),
    Fork(Heading),
}

pub struct Refuter<'a> {
    namer: Namer<'a>,
    steps_left: u64,
    stop: &'a Stop,
}

impl<'a> Refuter<'a> {
    pub fn new(namer: Namer<'a>, budget: u64, stop: &'a Stop) -> Refuter<'a> {
        Refuter { namer, steps_left: budget, stop }
    }

    pub fn is_spent(&self) -> bool {
        self.steps_left == 0 || self.stop.is_requested()
    }

    /// A step that closes the case, and the cases that it leaves open. The tally takes no patches, and comes last.
    pub fn step(&mut self, case: &Case) -> Option<(Step, Vec<Case>)> {
        self.step_with_trees(case).or_else(|| {
            tally::without_surplus(case, self.namer.darts)?;
            Some((Step::Tally { case: self.namer.heading(*case.headings.first()?), tally: true }, Vec::new()))
        })
    }

    /// Stars come before forks, because they prove more.
    fn step_with_trees(&mut self, case: &Case) -> Option<(Step, Vec<Case>)> {
        let darts = self.namer.darts;
        let rules = Rules::new(darts, &case.live(darts));
        let name = self.namer.heading(*case.headings.first()?);

        let only_rows = case.mixed_stars().all(|star| STARS[star].row_direction().is_some());
        let stars = case.distinct_stars();
        let on_cylinder = |star: usize| only_rows && STARS[star].is_mixed();
        let seed = |&star: &usize| if on_cylinder(star) { Seed::Rows(star) } else { Seed::Star(star) };
        if let Some((place, tree)) =
            self.first_to_close(case, &rules, &stars.iter().map(seed).collect::<Vec<_>>())
        {
            let star = stars[place];
            let step = Step::Star { case: name, star: NamedStar::new(star), rows: on_cylinder(star), tree };
            return Some((step, case.without(star).split(darts)));
        }

        let mut forks = Vec::new();
        let mut rectangles = false;
        let is_on_square = |heading: &Heading| darts[heading.dart].size == 4;
        for heading in case.forks(darts) {
            if rectangles && is_on_square(&heading) {
                continue;
            }
            match self.first_to_close(case, &rules, &[Seed::Fork(heading)]) {
                Some((_, tree)) => forks.push((heading, tree)),
                None if is_on_square(&heading) && rectangles::have_no_forks(case, darts) => rectangles = true,
                None => return None,
            }
        }
        forks.retain(|(heading, _)| !(rectangles && is_on_square(heading)));
        let named =
            forks.into_iter().map(|(heading, tree)| Fork { heading: self.namer.heading(heading), tree });
        Some((Step::Forks { case: name, rectangles, forks: named.collect() }, Vec::new()))
    }

    /// The place and the tree of a seed that closes soonest.
    fn first_to_close(&mut self, case: &Case, rules: &Rules, seeds: &[Seed]) -> Option<(usize, Node)> {
        let mut hopeful: Vec<(usize, Taste)> =
            (0..seeds.len()).flat_map(|place| TASTES.map(|taste| (place, taste))).collect();
        for allowance in allowances() {
            for (place, taste) in std::mem::take(&mut hopeful) {
                match self.attempt(case, rules, seeds[place], taste, allowance.min(self.steps_left)) {
                    Ok(tree) => return Some((place, tree)),
                    Err(Failure::OutOfSteps) if self.is_spent() => return None,
                    Err(Failure::OutOfSteps) => hopeful.push((place, taste)),
                    Err(Failure::Alive) => {}
                }
            }
        }
        None
    }

    fn attempt(
        &mut self,
        case: &Case,
        rules: &Rules,
        seed: Seed,
        taste: Taste,
        allowance: u64,
    ) -> Result<Node, Failure> {
        let round = match seed {
            Seed::Rows(star) => STARS[star].row_direction(),
            _ => None,
        };
        let mut patch = Paving::new(case.stars, round);
        let fork = match seed {
            Seed::Star(star) | Seed::Rows(star) => {
                patch.push_star(star);
                None
            }
            Seed::Fork(heading) => {
                patch.push_at_origin(heading.corner(self.namer.darts));
                Some(State { tile: 0, dart: heading.dart })
            }
        };
        let mut laid = (0..patch.tiles.len()).collect();
        let mut closer = Closer::new(rules, patch, fork, taste, allowance, self.stop);
        let closed = closer.close();
        self.steps_left -= allowance - closer.steps_left;
        closed.map(|(tree, _)| self.namer.node(&tree, &mut laid))
    }
}
