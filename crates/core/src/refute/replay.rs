//! Follows a written refutation step by step, and refuses it unless each step holds.

use super::argument::{Argument, CaseTree, Deduction, Premise, Sieve};
use super::case::Case;
use super::leaves::Walker;
use super::names::Names;
use super::outset::{Outset, kind, outline, sift, vertex_types};
use super::proof::{Fork, NamedStar, Node, Refutation, Rule, Scope, Step};
use super::rectangles;
use super::stars::{Corner, DIRECTIONS, STARS};
use super::tally;
use crate::error::{Locate, Result, ensure, fault};
use crate::roll::Class;
use crate::solid::Solid;
use crate::tiling::Vec2;

impl Names<'_> {
    fn star_step(&self, case: &Case, named: &NamedStar, rows: bool, tree: &Node) -> Result<(CaseTree, Case)> {
        let corners = named.corners();
        let is_named = |&star: &usize| {
            STARS[star].0.len() == corners.len()
                && STARS[star].0.iter().all(|corner| corners.contains(corner))
        };
        let star =
            case.stars.iter().find(is_named).ok_or_else(|| fault!(Damaged: "the case lacks its star"))?;
        let only_rows = case.mixed_stars().chain([star]).all(|mixed| STARS[mixed].row_direction().is_some());
        ensure!(!rows || only_rows, Damaged: "its case is not one of rows");
        let round = STARS[star].row_direction().filter(|_| rows);

        let rest = case.without(star);
        let vertex_type = STARS[star].vertex_type();
        let premise = Premise::Star {
            turns: case.stars.count() - rest.stars.count(),
            has_others: vertex_types(&rest).contains(&vertex_type),
            vertex_type,
            round: round.map(|direction| outline(Vec2::zeros(), Corner { size: 4, direction })[1]),
        };
        Ok((Walker::new(self, case, round, None, premise).search(&corners, tree)?, rest))
    }

    fn fork_step(&self, case: &Case, by_rectangles: bool, forks: &[Fork]) -> Result<Vec<CaseTree>> {
        let darts = &self.darts[..];
        let mut unlisted = case.forks(darts);
        if by_rectangles {
            ensure!(rectangles::have_no_forks(case, darts), Damaged: "a rectangle may hold a fork");
            unlisted.retain(|heading| darts[heading.dart].size != 4);
        }
        let symmetries = case.symmetries();
        let mut trees = Vec::new();
        for Fork { heading, tree } in forks {
            let heading = self.heading(*heading)?;
            ensure!(case.headings.contains(&heading), Damaged: "the case lacks the heading of a fork");
            for side in heading.state(darts) {
                unlisted.retain(|&fork| symmetries.iter().all(|&by| side.turned(by) != fork));
            }
            let beyond = heading.state(darts).map(|side| darts[side.dart].twin.map(|twin| kind(darts, twin)));
            let premise = Premise::Fork { kind: kind(darts, heading.dart), beyond: beyond.collect() };
            let walker = Walker::new(self, case, None, Some(heading), premise);
            trees.push(walker.search(&[heading.corner(darts)], tree)?);
        }
        ensure!(unlisted.is_empty(), Damaged: "it leaves out a fork");
        Ok(trees)
    }

    /// Takes the step's case from the open ones, and adds those that it leaves.
    fn step(&self, step: &Step, open: &mut Vec<Case>) -> Result<Deduction> {
        let (Step::Star { case, .. } | Step::Forks { case, .. } | Step::Tally { case, .. }) = step;
        let heading = self.heading(*case)?;
        let place = open.iter().position(|case| case.headings.contains(&heading));
        let case = open.remove(place.ok_or_else(|| fault!(Damaged: "its case is not open"))?);
        let (trees, sieve, tally) = match step {
            Step::Star { star, rows, tree, .. } => {
                let (tree, rest) = self.star_step(&case, star, *rows, tree)?;
                let (cases, sieve) = sift(&rest, &self.darts);
                open.extend(cases);
                (vec![tree], sieve, None)
            }
            Step::Forks { rectangles, forks, .. } => {
                (self.fork_step(&case, *rectangles, forks)?, Sieve::default(), None)
            }
            Step::Tally { tally: is_claimed, .. } => {
                let tally = tally::without_surplus(&case, &self.darts);
                ensure!(*is_claimed && tally.is_some(), Damaged: "its tally does not hold");
                (Vec::new(), Sieve::default(), tally)
            }
        };
        Ok(Deduction {
            rule: step.rule(),
            possible: vertex_types(&case),
            stars: case.stars.count(),
            is_narrowed: case.headings.len() < self.darts.len() * DIRECTIONS,
            trees,
            sieve,
            tally,
        })
    }
}

impl Refutation {
    /// Its argument, if it proves its claim about this solid, whose outset is given.
    pub fn replay(&self, solid: &Solid, outset: &Outset) -> Result<Argument> {
        ensure!(self.is_about(solid), Damaged: "its faces are not those of {}", solid.id);
        for (tiling, class) in &outset.plain {
            ensure!(*class != Class::Plane, Damaged: "{} rolls the plane on {tiling}", solid.id);
        }
        let has_forks = self.rules().last() >= Some(&Rule::Forks);
        ensure!(!has_forks || self.scope() == Scope::Periodic, Damaged: "forks need a periodic tiling");

        let names = Names::new(&solid.map);
        let mut open = Case::everything(&names.darts).split(&names.darts);
        let replay = |(number, step)| names.step(step, &mut open).at(|| format!("steps[{number}]"));
        let steps = self.steps.iter().enumerate().map(replay).collect::<Result<_>>()?;
        ensure!(open.is_empty(), Damaged: "its steps leave a case open");
        Ok(Argument { scope: self.scope(), steps })
    }
}
